//! Copies of a draw, and windows around anything.

use embedded_graphics_core::primitives::Rectangle;

use super::{Draw, Pass, Renderable, Site};
use crate::math::Affine;
use crate::mesh::Geometry;
use crate::shader::Shader;
use crate::state::{Blend, DepthTest, StencilTest};
use crate::target::Target;
use crate::view::Placement;

/// Copies of a draw, from [`Draw::instances`]. They take no memory each, and a tile does not ask
/// for the transforms of those that miss it.
#[derive(Clone, Copy, Debug)]
pub struct Instances<D, F> {
    pub(super) draw: D,
    pub(super) count: u32,
    pub(super) transform: F,
}

impl<T, G, S, B, Z, N, F> Renderable<T> for Instances<Draw<'_, G, S, B, Z, N>, F>
where
    T: Target,
    G: Geometry,
    S: Shader,
    B: Blend,
    Z: DepthTest,
    N: StencilTest,
    F: Fn(u32) -> Affine,
{
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let (whole, clusters) = (
            self.draw.site.placement,
            self.draw.site.mesh.outline().clusters,
        );
        for instance in 0..self.count {
            if !pass.walk.skip(clusters) {
                let transform = (self.transform)(instance).then(&whole.transform);
                let placement = Placement {
                    transform,
                    instance,
                    ..whole
                };
                let Draw {
                    site,
                    shader,
                    state,
                } = &self.draw;
                Site { placement, ..*site }.submit(pass, state, || shader.clone());
            }
        }
    }
}

/// Anything, drawn into a part of the screen. Rectangles are in the screen's pixels, y down.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Windowed<D> {
    scene: D,
    viewport: Option<Rectangle>,
    scissor: Option<Rectangle>,
}

impl<D> Windowed<D> {
    /// `scene`, as yet on the whole screen.
    pub const fn new(scene: D) -> Self {
        Self {
            scene,
            viewport: None,
            scissor: None,
        }
    }

    /// Has cameras take `area` for their screen, and draws nothing outside it. It may reach beyond
    /// the real one; each side counts as 2048 at most.
    pub fn viewport(self, area: Rectangle) -> Self {
        Self {
            viewport: Some(area),
            ..self
        }
    }

    /// Draws nothing outside `area`, and moves nothing.
    pub fn scissor(self, area: Rectangle) -> Self {
        Self {
            scissor: Some(area),
            ..self
        }
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Windowed<D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let outer = *pass.walk.window();
        let window = pass.walk.window();
        if let Some(area) = self.viewport {
            window.set_viewport(area);
        }
        if let Some(area) = self.scissor {
            window.scissor(area);
        }
        self.scene.submit(pass);
        *pass.walk.window() = outer;
    }
}
