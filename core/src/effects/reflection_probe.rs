//! A cube map that is drawn at run time.

use embedded_graphics_core::geometry::Size;
use fixed::types::I16F16;

use crate::target::Target;
use crate::texture::{CubeMap, Texture};
use crate::{Angle, Camera, Error, Pass, Renderable, Renderer, Rgba, Vec3};

/// Forward and up for each face of a [`CubeMap`].
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::ints(-1, 0, 0), Vec3::Y),
    (Vec3::Y, Vec3::ints(0, 0, -1)),
    (Vec3::ints(0, -1, 0), Vec3::Z),
    (Vec3::Z, Vec3::Y),
    (Vec3::ints(0, 0, -1), Vec3::Y),
];

/// Draws the scene around a point into the caller's RGB565 texels, for a
/// [`Mirror`](crate::materials::Mirror) there to reflect.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct ReflectionProbe {
    lens: Camera,
    position: Vec3,
    side: u16,
    background: Rgba,
}

impl ReflectionProbe {
    /// At `position`, with faces of `side` texels a side: 1 to 1024. It sees from 0.1 to 100, over black.
    pub const fn new(position: Vec3, side: u16) -> Self {
        Self {
            lens: const { Camera::perspective(Angle::degrees(90)) },
            position,
            side,
            background: Rgba::BLACK,
        }
    }

    /// As [`Camera::range`].
    pub const fn range(self, near: I16F16, far: I16F16) -> Self {
        let lens = self.lens.range(near, far);
        Self { lens, ..self }
    }

    /// Over this colour.
    pub const fn background(self, background: Rgba) -> Self {
        Self { background, ..self }
    }

    /// The length of its buffer: six faces.
    pub const fn texels(&self) -> usize {
        (self.side as usize * self.side as usize).saturating_mul(6)
    }

    /// Draws some `faces`, with a [`Renderer`] in `memory`, and leaves the others. They are counted round
    /// and round, so `0..6` draws all, and `[frame_number]` one each frame.
    ///
    /// `scene` submits what a camera sees, as a [`Renderable`] does.
    ///
    /// # Errors
    ///
    /// If the side is out of range, there are not [so many](Self::texels) `texels`, or the memory is too
    /// small.
    pub fn render<T: Target<Pixel = u16>>(
        &self,
        faces: impl IntoIterator<Item = usize>,
        texels: &mut [u16],
        memory: &mut [u8],
        scene: impl Fn(&Camera, &mut Pass<'_, '_, T>),
    ) -> Result<(), Error> {
        let mut renderer = Renderer::for_target(self.size(), None, memory)?;
        let length = self.face_length(texels)?;
        for face in faces {
            let face = face % FACES.len();
            let (view, image) = (
                View(self.camera(face), &scene),
                &mut texels[face * length..][..length],
            );
            renderer.frame(self.background, &view).render_to(image)?;
            // A cube map's faces read the right way round from outside.
            for row in image.chunks_exact_mut(self.side.into()) {
                row.reverse();
            }
        }
        Ok(())
    }

    /// What has been drawn into `texels`.
    ///
    /// # Errors
    ///
    /// If the side is out of range, or there are not [so many](Self::texels) `texels`.
    pub fn cube_map<'t>(&self, texels: &'t [u16]) -> Result<CubeMap<&'t [u16]>, Error> {
        let length = self.face_length(texels)?;
        let face = |face: usize| Texture::rgb565(&texels[face * length..][..length], self.size());
        CubeMap::new([face(0)?, face(1)?, face(2)?, face(3)?, face(4)?, face(5)?])
    }

    fn size(&self) -> Size {
        Size::new_equal(self.side.into())
    }

    fn face_length(&self, texels: &[u16]) -> Result<usize, Error> {
        match (texels.len(), self.texels()) {
            (given, expected) if given == expected => Ok(given / FACES.len()),
            (given, expected) => Err(Error::ImageSize { given, expected }),
        }
    }

    fn camera(&self, face: usize) -> Camera {
        let (forward, up) = FACES[face];
        let (eye, target) = (self.position, self.position + forward);
        self.lens.look_at_with_up(eye, target, up)
    }
}

struct View<'a, F>(Camera, &'a F);

impl<T: Target, F: Fn(&Camera, &mut Pass<'_, '_, T>)> Renderable<T> for View<'_, F> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.1(&self.0, pass);
    }
}
