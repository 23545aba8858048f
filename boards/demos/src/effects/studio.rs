//! Shapes, paint and buffer sizes that demos share.

use embedded_graphics::prelude::Size;
use smalti::effects::Resolution;
use smalti::{
    Affine, Fragment, I16F16, Mesh, NormalMatrix, Placement, Radiance, Shader, Vec3, Vertex, scalar,
};

use crate::checked;
use crate::lathe::{Lathe, semicircle};

/// What a demo's buffers have room for, if it takes a texel for so many pixels a side.
pub const fn largest(divisor: u32) -> Resolution {
    Resolution::new(Size::new(320, 240), divisor)
}

/// The screen over this divisor, or over a greater one that leaves no more texels than the [`largest`].
pub fn fitting(screen: Size, divisor: u32) -> Resolution {
    let texels = |it: Resolution| it.size().width * it.size().height;
    let mut all = (divisor..=1024).map(|divisor| Resolution::new(screen, divisor));
    let fits = all.find(|&it| texels(it) <= texels(largest(divisor)));
    fits.unwrap_or(largest(divisor))
}

pub const ORB_TRIANGLES: usize = 2 * 11 * 24;
/// A ball of radius one.
pub static ORB: Mesh = ORB_SHAPE.mesh();
static ORB_SHAPE: Lathe<13, 25> = Lathe::new(&semicircle::<15>(), 1).closed_in_bands(4);

pub const BLOCK_TRIANGLES: usize = 12;
/// A cube from -1 to 1.
pub static BLOCK: Mesh = checked(checked(Mesh::new(&CUBE.0, &CUBE.2)).with_normals(&CUBE.1));
static CUBE: ([Vec3; 24], [Vec3; 24], [[u16; 3]; BLOCK_TRIANGLES]) = {
    let mut cube = ([Vec3::ZERO; 24], [Vec3::ZERO; 24], [[0; 3]; 12]);
    let mut vertex = 0;
    while vertex < 24 {
        let (face, corner) = (vertex / 4, vertex % 4);
        let (axis, side) = (face / 2, [1, -1][face % 2]);
        let (mut at, mut out) = ([0; 3], [0; 3]);
        (at[axis], out[axis]) = (side, side);
        at[(axis + 1) % 3] = side * [-1, 1, 1, -1][corner];
        at[(axis + 2) % 3] = [-1, -1, 1, 1][corner];
        cube.0[vertex] = Vec3::ints(at[0], at[1], at[2]);
        cube.1[vertex] = Vec3::ints(out[0], out[1], out[2]);
        let first = 4 * face as u16;
        cube.2[2 * face] = [first, first + 1, first + 2];
        cube.2[2 * face + 1] = [first, first + 2, first + 3];
        vertex += 1;
    }
    cube
};

/// Takes a block or an orb to these half-sizes and this middle.
pub const fn put([width, height, depth]: [f32; 3], [x, y, z]: [f32; 3]) -> Affine {
    (Affine::IDENTITY.stretch(Vec3::from_f32(width, height, depth)))
        .translate(Vec3::from_f32(x, y, z))
}

/// A colour in linear light, which may be beyond white. It is a little dimmer underneath.
#[derive(Clone)]
pub struct Paint(Vec3, NormalMatrix);

impl Paint {
    pub const fn new([r, g, b]: [f32; 3]) -> Self {
        Self(Vec3::from_f32(r, g, b), NormalMatrix::IDENTITY)
    }
}

impl Shader for Paint {
    type Varyings = I16F16;
    type Color = Radiance;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.1 = placement.normal_matrix();
    }

    fn varyings(&self, vertex: &Vertex) -> I16F16 {
        const SKY: Vec3 = Vec3::from_f32(0.03, 0.2, 0.04);
        self.1.apply(vertex.normal).fast_dot(SKY) + const { scalar(0.8) }
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Radiance> {
        let (Vec3 { x, y, z }, light) = (self.0, fragment.varyings);
        Some(Radiance::new([x * light, y * light, z * light]))
    }
}
