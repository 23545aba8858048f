//! What is seen where nothing is drawn.

use embedded_graphics_core::geometry::Size;
use fixed::types::I16F16;

use crate::materials::Surroundings;
use crate::state::{Compare, Depth};
use crate::target::Target;
use crate::{
    Affine, Angle, Camera, Draw, Fragment, Mesh, Pass, Renderable, Shader, Vec3, Vertex, scalar,
};

/// Seen from within. It is large beside the nearest plane that a camera can have, so the widest lens cuts
/// nothing off.
static CUBE: Mesh = {
    const CORNERS: [Vec3; 8] = [
        Vec3::ints(-16, -16, -16),
        Vec3::ints(16, -16, -16),
        Vec3::ints(-16, 16, -16),
        Vec3::ints(16, 16, -16),
        Vec3::ints(-16, -16, 16),
        Vec3::ints(16, -16, 16),
        Vec3::ints(-16, 16, 16),
        Vec3::ints(16, 16, 16),
    ];
    #[rustfmt::skip]
    const TRIANGLES: [[u16; 3]; 12] = [
        [0, 1, 3], [0, 3, 2], [5, 4, 6], [5, 6, 7], [4, 0, 2], [4, 2, 6],
        [1, 5, 7], [1, 7, 3], [4, 5, 1], [4, 1, 0], [2, 3, 7], [2, 7, 6],
    ];
    match Mesh::new(&CORNERS, &TRIANGLES) {
        Ok(mesh) => mesh,
        Err(_) => panic!("the cube names a corner that it lacks"),
    }
};

/// Draws [`Surroundings`] behind everything, whatever the camera's range. Without perspective, every
/// pixel looks the same way and has the same colour.
///
/// It fills the pixels whose depth is still 1, and leaves that. So it is quickest after the opaque
/// draws, and must come before those that write no depth.
pub struct Skybox<'a, E, const DITHER: bool = false> {
    camera: Camera,
    sky: Sky<'a, E>,
}

impl<'a, E: Surroundings> Skybox<'a, E> {
    /// `surroundings`, as `camera` sees them.
    pub fn new(camera: &Camera, surroundings: &'a E) -> Self {
        // A lens narrower than about 0.003 degrees sees one direction too.
        let zoom = camera
            .projection(Size::new(1, 1))
            .transpose()
            .apply(Vec3::Y);
        let (camera, parallel) = match camera.is_perspective() && zoom.length() < I16F16::MAX {
            true => (*camera, None),
            false => (
                const { Camera::perspective(Angle::degrees(90)) },
                Some(camera.forward()),
            ),
        };
        Self {
            camera: camera.range(I16F16::DELTA, const { scalar(32.0) }),
            sky: Sky {
                surroundings,
                parallel,
            },
        }
    }

    /// As [`Draw::dither`].
    pub const fn dither(self) -> Skybox<'a, E, true> {
        Skybox {
            camera: self.camera,
            sky: self.sky,
        }
    }
}

impl<T: Target, E: Surroundings, const DITHER: bool> Renderable<T> for Skybox<'_, E, DITHER> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let around = Affine::IDENTITY.translate(self.camera.eye());
        let draw = Draw::new(&CUBE, self.camera.place(around), self.sky)
            .depth(Depth::new(Compare::LessOrEqual).write(false))
            .compact();
        if DITHER {
            draw.dither().submit(pass);
        } else {
            draw.submit(pass);
        }
    }
}

struct Sky<'a, E> {
    surroundings: &'a E,
    /// The direction of every ray, without perspective.
    parallel: Option<Vec3>,
}

impl<E: Surroundings> Shader for Sky<'_, E> {
    #[doc(hidden)]
    type Varyings = Vec3;
    type Color = E::Color;

    const WRITES_DEPTH: bool = true;

    /// Long, so that a narrow lens has bits to spare.
    fn varyings(&self, vertex: &Vertex) -> Vec3 {
        self.parallel.unwrap_or(vertex.position) * I16F16::const_from_int(256)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Vec3>) -> Option<E::Color> {
        Some(self.surroundings.color(fragment.varyings))
    }

    #[inline(always)]
    fn depth(&self, _: &Fragment<Vec3>) -> I16F16 {
        I16F16::ONE
    }
}

impl<E> Clone for Sky<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Sky<'_, E> {}

impl<E, const DITHER: bool> Clone for Skybox<'_, E, DITHER> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E, const DITHER: bool> Copy for Skybox<'_, E, DITHER> {}

impl<E, const DITHER: bool> core::fmt::Debug for Skybox<'_, E, DITHER> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Skybox").finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<E, const DITHER: bool> defmt::Format for Skybox<'_, E, DITHER> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Skybox");
    }
}
