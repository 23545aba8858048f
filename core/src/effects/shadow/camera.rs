//! A light's view of what casts its shadows.

use embedded_graphics_core::geometry::Size;
use fixed::types::I16F16;

use super::filter::EMPTY;
use super::projection::{Bias, Faces, Fitted, Projection, Quality};
use super::{Cascades, Directional, Kernel, Omnidirectional, ShadowMap, Spot, Taps};
use crate::cull::Aabb;
use crate::target::DepthOnly;
use crate::{Angle, Camera, Error, Pass, Renderable, Renderer, Rgba, Vec3};

const SHORTEST_SIDE: usize = 32;
const LONGEST_SIDE: usize = 1024;

/// Draws a [`ShadowMap`], and says how it is filtered.
///
/// The map's resolution is the greatest that its buffer holds: see [`texels`](Self::texels).
///
/// ```
/// use smalti::effects::shadow::{Directional, ShadowCamera};
/// use smalti::{Draw, Mesh, Renderable, Rgba, Vec3, cull::Aabb};
///
/// let (mut depths, mut memory) = ([0; ShadowCamera::<Directional>::texels(64)], [0; 24 * 1024]);
/// let map = ShadowCamera::directional(Vec3::Y, Aabb::of(&Mesh::SPHERE)).render(
///     &mut depths,
///     &mut memory,
///     |camera, pass| Draw::new(&Mesh::SPHERE, camera, Rgba::BLACK).submit(pass),
/// )?;
/// // `materials::Shadowed` asks the same at each pixel.
/// assert_eq!(map.light_at(Vec3::ints(0, -2, 0), Vec3::Y), 0);
/// assert_eq!(map.light_at(Vec3::ints(3, -2, 0), Vec3::Y), 1);
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct ShadowCamera<P, F = Taps<3>> {
    projection: P,
    filter: F,
    bias: Bias,
}

impl ShadowCamera<Directional> {
    /// For a light that shines from the direction `toward`, fitted around the `casters`. The box need
    /// not hold what only receives shadows, such as the ground.
    pub const fn directional(toward: Vec3, casters: Aabb) -> Self {
        Self::new(Directional { toward, casters })
    }
}

impl<F: Kernel> ShadowCamera<Directional, F> {
    /// With one to four maps for what `camera` sees of a large scene, each about three times as coarse
    /// as the last. Shadows may end beyond the camera's far plane, so a nearer one makes them finer.
    pub fn cascades<const N: usize>(
        self,
        camera: &Camera,
        screen: Size,
    ) -> ShadowCamera<Cascades<N>, F> {
        ShadowCamera {
            projection: Cascades::new(self.projection, camera, screen),
            filter: self.filter,
            bias: self.bias,
        }
    }
}

impl ShadowCamera<Spot> {
    /// For a light that shines from `position` to `cutoff`, of 1 to 80 degrees, either side of
    /// `direction`. What lies from a 64th of `reach` to `reach` ahead casts shadows.
    pub const fn spot(position: Vec3, direction: Vec3, cutoff: Angle, reach: I16F16) -> Self {
        Self::new(Spot {
            position,
            direction,
            cutoff,
            reach,
        })
    }
}

impl ShadowCamera<Omnidirectional> {
    /// Six maps for a light that shines every way from `position`. What lies from a 64th of `reach` to
    /// `reach` away casts shadows.
    pub const fn point(position: Vec3, reach: I16F16) -> Self {
        Self::new(Omnidirectional { position, reach })
    }
}

impl<P: Projection> ShadowCamera<P> {
    const fn new(projection: P) -> Self {
        let bias = Bias {
            constant: 128,
            slope: 256,
        };
        Self {
            projection,
            filter: Taps,
            bias,
        }
    }

    /// The length of the buffer for maps with a `side` of 32 to 1024 texels.
    pub const fn texels(side: usize) -> usize {
        side.saturating_mul(side).saturating_mul(P::FACES)
    }
}

impl<P: Projection, F: Kernel> ShadowCamera<P, F> {
    /// With another filter than `Taps::<3>`.
    pub const fn filter<G: Kernel>(self, filter: G) -> ShadowCamera<P, G> {
        ShadowCamera {
            projection: self.projection,
            filter,
            bias: self.bias,
        }
    }

    /// Moves receivers `constant` texels towards the light (0 to 64, by default a half), and off their
    /// own surface by `slope` times what a plane needs under the filter (0 to 4, by default 1).
    ///
    /// More takes the acne off coarse meshes with smooth normals, and loses the shadows of small things.
    pub const fn bias(self, constant: I16F16, slope: I16F16) -> Self {
        const fn limited(value: I16F16, most: i32) -> i32 {
            match value.to_bits() >> 8 {
                ..0 => 0,
                value if value > most << 8 => most << 8,
                value => value,
            }
        }
        let bias = Bias {
            constant: limited(constant, 64),
            slope: limited(slope, 4),
        };
        Self { bias, ..self }
    }

    /// Draws into `depths` what `casters` submits for the camera that it is given, which is once for each
    /// face. `memory` is a [`Renderer`]'s, and is free again afterwards.
    ///
    /// # Errors
    ///
    /// If `depths` is too short for a side of 32, or `memory` for a renderer.
    pub fn render<'a>(
        &self,
        depths: &'a mut [u16],
        memory: &mut [u8],
        casters: impl Fn(&Camera, &mut Pass<'_, '_, DepthOnly>),
    ) -> Result<ShadowMap<'a, P, F>, Error> {
        let (fitted, side) = self.fit(depths)?;
        let mut renderer = Renderer::for_target(Size::new_equal(side.into()), None, memory)?;
        for (face, texels) in (0..P::FACES).zip(depths.chunks_exact_mut(usize::from(side).pow(2))) {
            draw(&mut renderer, &Seen(&fitted.camera(face), &casters), texels);
        }
        Ok(ShadowMap::new(fitted, Faces { depths, side }))
    }

    /// The map that it has [rendered](Self::render) into `depths` before, perhaps on a host.
    ///
    /// # Errors
    ///
    /// If `depths` is too short for a side of 32.
    pub fn map<'a>(&self, depths: &'a [u16]) -> Result<ShadowMap<'a, P, F>, Error> {
        let (fitted, side) = self.fit(depths)?;
        Ok(ShadowMap::new(fitted, Faces { depths, side }))
    }

    fn fit(&self, depths: &[u16]) -> Result<(P::Fitted, u16), Error> {
        let side = (depths.len() / P::FACES).isqrt().min(LONGEST_SIDE);
        if side < SHORTEST_SIDE {
            return Err(Error::Memory {
                given: size_of_val(depths),
                minimum: size_of::<u16>() * ShadowCamera::<P>::texels(SHORTEST_SIDE),
            });
        }
        let quality = Quality {
            side: side as i32,
            taps: F::TAPS,
            bias: self.bias,
        };
        Ok((self.projection.fit(quality), side as u16))
    }
}

struct Seen<'a>(
    &'a Camera,
    &'a dyn Fn(&Camera, &mut Pass<'_, '_, DepthOnly>),
);

impl Renderable<DepthOnly> for Seen<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, DepthOnly>) {
        self.1(self.0, pass);
    }
}

#[inline]
fn draw(renderer: &mut Renderer<'_, DepthOnly>, casters: &Seen<'_>, texels: &mut [u16]) {
    let side = renderer.size().width as usize;
    let mut frame = renderer.frame(Rgba::BLACK, casters);
    while let Some(tile) = frame.next_tile() {
        let (area, mut depths) = (tile.area(), tile.depths());
        let (left, top) = (area.top_left.x as usize, area.top_left.y as usize);
        let rows = texels.chunks_exact_mut(side).skip(top);
        for row in rows.take(area.size.height as usize) {
            for (texel, depth) in row[left..][..area.size.width as usize]
                .iter_mut()
                .zip(&mut depths)
            {
                *texel = depth.to_bits().min(EMPTY) as u16;
            }
        }
    }
}
