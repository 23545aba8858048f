//! Wireframes with their hidden lines removed.

use fixed::types::I16F16;

use crate::color::Rgba;
use crate::draw::{Draw, Pass, Renderable};
use crate::mesh::{Fill, Geometry, LineStyle, Wireframe};
use crate::shader::Shader;
use crate::state::{AlphaBlend, Compare, Cull, Depth};
use crate::target::Target;
use crate::view::Placement;

/// A mesh's edges, without those that it hides. Its faces write depth and no colour, so draw it
/// before anything that they should hide too.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HiddenLines<'a, G, S, L> {
    mesh: &'a G,
    placement: Placement<'a>,
    shader: S,
    style: L,
}

impl<'a, G: Geometry<Style = Fill>, S: Shader, L: LineStyle> HiddenLines<'a, G, S, L> {
    /// As [`Draw::new`], in lines of this style.
    pub fn new(mesh: &'a G, placement: impl Into<Placement<'a>>, shader: S, style: L) -> Self {
        Self {
            mesh,
            placement: placement.into(),
            shader,
            style,
        }
    }
}

impl<T: Target, G: Geometry<Style = Fill>, S: Shader, L: LineStyle> Renderable<T>
    for HiddenLines<'_, G, S, L>
{
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        // A line's pixels lie up to this far from its edge, over a face that may slope towards the eye.
        let slope = self.style.size().max(I16F16::ONE) / 2 + I16F16::ONE;
        let faces = Draw::new(self.mesh, self.placement, Rgba::BLACK).cull(Cull::None);
        faces
            .color_mask([false; 4])
            .depth(Depth::new(Compare::Less).bias(2, slope))
            .submit(pass);
        let edges = Wireframe::new(self.mesh, self.style);
        let edges = Draw::new(&edges, self.placement, self.shader.clone()).cull(Cull::None);
        match L::SMOOTH {
            true => edges.blend(AlphaBlend).submit(pass),
            false => edges.submit(pass),
        }
    }
}
