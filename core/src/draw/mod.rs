//! Draws: what a frame is made of.

mod pass;
pub(crate) mod shade;
mod visit;

pub use pass::{Pass, Stats};
pub(crate) use pass::{Phase, Scratch, Tiling};

use crate::blend::{Blend, Opaque};
use crate::mesh::Geometry;
use crate::raster::sift::Cull;
use crate::shader::Shader;
use crate::view::Placement;

/// Something that a frame can draw: a [`Draw`], a baked model, or several of them.
///
/// It is asked once to be binned and then once for each tile, and must submit the same each time.
/// It may make its draws as it goes, so a thousand of them need no more memory than one.
pub trait Drawable {
    /// Submits its draws, in order.
    fn submit(&self, pass: &mut Pass<'_, '_>);
}

impl<D: Drawable> Drawable for [D] {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        self.iter().for_each(|drawable| drawable.submit(pass));
    }
}

impl<D: Drawable, const N: usize> Drawable for [D; N] {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        self.as_slice().submit(pass);
    }
}

impl<D: Drawable + ?Sized> Drawable for &D {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        D::submit(self, pass);
    }
}

/// A mesh, where it is, and how it is shaded.
///
/// Unless told otherwise it is opaque, leaves out back faces, and draws what is nearer than the
/// pixels already there.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Draw<'a, G, S, B = Opaque> {
    mesh: &'a G,
    placement: Placement<'a>,
    shader: S,
    blend: B,
    cull: Cull,
}

impl<'a, G: Geometry, S: Shader> Draw<'a, G, S> {
    /// `placement` is [`camera.place(transform)`](crate::Camera::place), or just `&camera`.
    pub fn new(mesh: &'a G, placement: impl Into<Placement<'a>>, shader: S) -> Self {
        Self {
            mesh,
            placement: placement.into(),
            shader,
            blend: Opaque,
            cull: Cull::Back,
        }
    }
}

impl<'a, G: Geometry, S: Shader, B: Blend> Draw<'a, G, S, B> {
    /// Leaves out these faces instead.
    pub fn cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    /// Combines colours this way instead.
    pub fn blend<C: Blend>(self, blend: C) -> Draw<'a, G, S, C> {
        let Self {
            mesh,
            placement,
            shader,
            cull,
            ..
        } = self;
        Draw {
            mesh,
            placement,
            shader,
            blend,
            cull,
        }
    }
}

impl<G: Geometry, S: Shader, B: Blend> Drawable for Draw<'_, G, S, B> {
    #[inline(never)]
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let batch = pass::Batch {
            outline: self.mesh.outline(),
            placement: &self.placement,
            cull: self.cull,
        };
        if let Some(tiling) = pass.take(&batch) {
            let mut shader = self.shader.clone();
            shader.prepare(&self.placement);
            visit::visit(tiling, &batch, self.mesh, &shader, self.blend);
        }
    }
}
