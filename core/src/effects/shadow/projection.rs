//! What the kinds of map have in common.

use embedded_graphics_core::geometry::Size;
use fixed::types::I16F16;

use super::filter::Face;
use super::taps::Width;
use crate::{Affine, Camera, Mat3, Varying, Vec3};

/// How a map lies over the world: [`Directional`](super::Directional), [`Cascades`](super::Cascades),
/// [`Spot`](super::Spot) or [`Omnidirectional`](super::Omnidirectional).
pub trait Projection: Kind {}

/// What a user asks for, before the map's size is known.
pub trait Kind: Copy {
    /// The squares that the map has.
    const FACES: usize;

    type Fitted: Fitted;

    fn fit(&self, quality: Quality) -> Self::Fitted;
}

/// A projection onto texels.
pub trait Fitted: Copy {
    type Varyings<F: Width>: Varying;

    /// What draws a face.
    fn camera(&self, face: usize) -> Camera;

    /// The origin and the axes of its own space, in which lengths are the world's.
    fn space(&self) -> (Vec3, &Mat3);

    /// From a point and a [`short`] normal in that space.
    fn varyings<F: Width>(&self, point: [i32; 3], normal: [i32; 3]) -> Self::Varyings<F>;

    fn light<F: Width>(&self, faces: Faces<'_>, varyings: Self::Varyings<F>) -> I16F16;

    /// From a mesh's space to its own.
    fn following(&self, to_world: &Affine) -> Affine {
        let (origin, &axes) = self.space();
        (to_world.translate(-origin)).then(&Affine::new(axes, Vec3::ZERO))
    }
}

/// All that a fit depends on, besides the light.
#[derive(Clone, Copy)]
pub struct Quality {
    /// 32 to 1024.
    pub side: i32,
    /// 1 to 9.
    pub taps: i32,
    pub bias: Bias,
}

/// With eight fraction bits.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bias {
    /// Texels towards the light: 0 to 64.
    pub constant: i32,
    /// Times what a plane needs: 0 to 4.
    pub slope: i32,
}

/// Steps of depth that rounding may put between a surface and its own texels.
pub const ROUNDING: i32 = 2;

impl Bias {
    /// How many texels to lift a surface along its `normal`, which is in the light's axes, so that no
    /// tap finds the surface itself. It has eight fraction bits, and is below 2^12.
    ///
    /// Taps that `follow` the surface need only a little.
    #[inline(always)]
    pub fn lift<F: Width>(self, normal: [i32; 3], follow: bool) -> i32 {
        // An eighth of a texel covers the rounding of the casters' vertices.
        let reach = if follow { 192 } else { 128 * F::TAPS + 32 };
        (((normal[0].abs() + normal[1].abs()) >> 4) * ((reach * self.slope) >> 8)) >> 12
    }
}

/// A map's squares, one after another.
#[derive(Clone, Copy)]
pub struct Faces<'a> {
    pub depths: &'a [u16],
    pub side: u16,
}

impl<'a> Faces<'a> {
    #[inline(always)]
    pub fn face(self, number: usize) -> Face<'a> {
        let Self { depths, side } = self;
        let depths = depths
            .get(number * usize::from(side).pow(2)..)
            .unwrap_or_default();
        Face { depths, side }
    }
}

/// The axes of a camera that looks in a direction: right, down and forward.
#[derive(Clone, Copy)]
pub struct Axes {
    forward: Vec3,
    pub from_world: Mat3,
}

impl Axes {
    pub fn new(forward: Vec3) -> Self {
        let forward = forward.normalize();
        let unit = Camera::orthographic(I16F16::ONE).look_at(Vec3::ZERO, forward);
        Self {
            forward,
            from_world: unit.projection(Size::new_equal(1)),
        }
    }

    /// Gives a camera these axes.
    pub fn aim(&self, lens: Camera, eye: Vec3) -> Camera {
        lens.look_at(eye, eye + self.forward)
    }

    #[inline(always)]
    pub fn turn(&self, vector: Vec3) -> [i32; 3] {
        bits(self.from_world.apply(vector))
    }
}

/// A factor with 30 significant bits.
#[derive(Clone, Copy)]
pub struct Gain {
    mantissa: i32,
    shift: u32,
}

impl Gain {
    /// For a `numerator` below 2^30. Neither is zero.
    pub fn new(numerator: u32, denominator: u32) -> Self {
        let shift = (29 + denominator.ilog2()).saturating_sub(numerator.ilog2());
        Self {
            mantissa: ((u64::from(numerator) << shift) / u64::from(denominator)) as i32,
            shift,
        }
    }

    #[inline(always)]
    pub fn times(self, value: i32) -> i64 {
        (i64::from(value) * i64::from(self.mantissa)) >> self.shift
    }
}

/// The nearest that a varying can hold.
#[inline(always)]
pub fn narrow(value: i64) -> i32 {
    value.clamp(-(1 << 30), (1 << 30) - 1) as i32
}

/// With no part beyond one.
#[inline(always)]
pub fn short([x, y, z]: [i32; 3]) -> [i32; 3] {
    let part = |part: i32| part.clamp(-(1 << 16), (1 << 16) - 1);
    [part(x), part(y), part(z)]
}

#[inline(always)]
pub fn bits(Vec3 { x, y, z }: Vec3) -> [i32; 3] {
    [x.to_bits(), y.to_bits(), z.to_bits()]
}

#[inline(always)]
pub fn vector([x, y, z]: [i32; 3]) -> Vec3 {
    let part = I16F16::from_bits;
    Vec3::new(part(x), part(y), part(z))
}

/// A normal as a varying: 256 times as long, which outweighs rounding.
#[inline(always)]
pub fn lengthen([x, y, z]: [i32; 3]) -> Vec3 {
    vector([x << 8, y << 8, z << 8])
}

/// Undoes [`lengthen`].
#[inline(always)]
pub fn shorten(normal: Vec3) -> [i32; 3] {
    let [x, y, z] = bits(normal);
    short([x >> 8, y >> 8, z >> 8])
}
