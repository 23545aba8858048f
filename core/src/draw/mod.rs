//! Draws: what a frame is made of.

mod apron;
mod culler;
mod extras;
mod groups;
mod interpolation;
mod layers;
mod pass;
mod renderable;
mod samples;
pub(crate) mod shade;
mod site;
#[cfg(vectors)]
mod staged;
mod stats;
mod visit;

pub use groups::{Instances, Windowed};
pub use interpolation::{Compact, FlatVaryings, ScreenLinear};
pub use pass::Pass;
pub(crate) use pass::{Admission, Batch, Gate, Phase, Role, Scratch, Tiling, Walk};
pub use renderable::Renderable;
pub(crate) use site::Site;
pub use stats::Stats;

use crate::math::Affine;
use crate::mesh::Geometry;
use crate::raster::sift::{Cull, Winding};
use crate::shader::Shader;
use crate::state::{
    Blend, ColorMask, Counted, DepthTest, Dither, Nearer, NoStencil, Opaque, Query, State,
    StencilTest,
};
use crate::target::{Canvas, Target};
use crate::view::Placement;

/// Brings a tile's colours up to date with what its other planes hold.
#[inline(always)]
pub(crate) fn settle<T: Target>(canvas: &mut Canvas<'_>) {
    if const { T::PLAN.samples > 1 } {
        samples::resolve::<T>(canvas);
    } else if T::PLAN.layers > 0 {
        layers::flatten::<T>(canvas);
    }
}

/// A mesh, where it is, how it is shaded, and the state that it is drawn with.
///
/// Unless told otherwise it is opaque, leaves out back faces, and draws what is nearer than the
/// pixels already there.
///
/// ```
/// use smalti::state::{AlphaBlend, Cull};
/// use smalti::{Affine, Angle, Camera, Draw, Mesh, Renderable, Rgba, Vec3};
///
/// let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(0, 0, 6), Vec3::ZERO);
/// let ball = Draw::new(&Mesh::SPHERE, &camera, Rgba::RED);
/// let beside = Affine::IDENTITY.translate(Vec3::X);
/// let glass = Draw::new(&Mesh::CUBE, camera.place(beside), Rgba::new(0, 0, 255, 96))
///     .blend(AlphaBlend)
///     .cull(Cull::None);
/// let scene: &dyn Renderable = &(ball, glass); // for `Renderer::frame`
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Draw<'a, G, S, B = Opaque, Z = Nearer, N = NoStencil> {
    site: Site<'a, G>,
    shader: S,
    state: State<B, Z, N>,
}

impl<G, S: Clone, B: Copy, Z: Copy, N: Copy> Clone for Draw<'_, G, S, B, Z, N> {
    fn clone(&self) -> Self {
        Self {
            site: self.site,
            shader: self.shader.clone(),
            state: self.state,
        }
    }
}

impl<G, S: Copy, B: Copy, Z: Copy, N: Copy> Copy for Draw<'_, G, S, B, Z, N> {}

impl<'a, G: Geometry, S: Shader> Draw<'a, G, S> {
    /// `placement` is [`camera.place(transform)`](crate::Camera::place), or just `&camera`.
    pub fn new(mesh: &'a G, placement: impl Into<Placement<'a>>, shader: S) -> Self {
        let site = Site {
            mesh,
            placement: placement.into(),
            cull: Cull::Back,
            front: Winding::CounterClockwise,
        };
        Self {
            site,
            shader,
            state: State::with(Opaque),
        }
    }
}

impl<'a, G, S, Z, N> Draw<'a, G, S, Opaque, Z, N> {
    /// Blends with what is behind. Unless it is given a [`depth`](Self::depth) test, it then leaves
    /// depth as it is.
    pub fn blend<B: Blend>(self, blend: B) -> Draw<'a, G, S, B, Z, N> {
        self.map_blend(|_| blend)
    }
}

impl<'a, G, S, B, Z, N> Draw<'a, G, S, B, Z, N> {
    /// Leaves out these faces instead.
    pub fn cull(mut self, cull: Cull) -> Self {
        self.site.cull = cull;
        self
    }

    /// Takes faces that run this way as the front.
    pub fn front_face(mut self, front: Winding) -> Self {
        self.site.front = front;
        self
    }

    /// Tests and writes depth this way instead.
    pub fn depth<Y: DepthTest>(self, depth: Y) -> Draw<'a, G, S, B, Y, N> {
        let Self {
            site,
            shader,
            state: State { blend, stencil, .. },
        } = self;
        Draw {
            site,
            shader,
            state: State {
                blend,
                depth,
                stencil,
            },
        }
    }

    /// Tests and writes the stencil: one setting, or a pair for front and back faces.
    pub fn stencil<M: StencilTest>(self, stencil: M) -> Draw<'a, G, S, B, Z, M> {
        let Self {
            site,
            shader,
            state: State { blend, depth, .. },
        } = self;
        Draw {
            site,
            shader,
            state: State {
                blend,
                depth,
                stencil,
            },
        }
    }

    /// Writes only those of red, green, blue and alpha that are `true`.
    pub fn color_mask(self, written: [bool; 4]) -> Draw<'a, G, S, ColorMask<B>, Z, N> {
        self.map_blend(|blend| ColorMask::new(blend, written))
    }

    /// Hides the steps of an RGB565 target in an ordered pattern. For an RGB565 texture to gain by
    /// it, make that [`precise`](crate::texture::Texture::precise).
    pub fn dither(self) -> Draw<'a, G, S, Dither<B>, Z, N> {
        self.map_blend(Dither)
    }

    /// Adds the fragments that it draws to `query`. To ask whether something would show without
    /// drawing it, query its box with a [`color_mask`](Self::color_mask) and no depth writes.
    pub fn query(self, query: &Query) -> Draw<'a, G, S, Counted<'_, B>, Z, N> {
        self.map_blend(|blend| Counted(blend, query))
    }

    /// Gives every fragment the varyings of its primitive's last vertex, as GLSL's `flat` does. It makes
    /// no normals: a face is lit as that vertex is.
    pub fn flat_varyings(self) -> Draw<'a, G, FlatVaryings<S>, B, Z, N> {
        self.map_shader(FlatVaryings)
    }

    /// Interpolates varyings evenly across the screen, without perspective.
    pub fn screen_linear(self) -> Draw<'a, G, ScreenLinear<S>, B, Z, N> {
        self.map_shader(ScreenLinear)
    }

    /// Links only the path that can draw any triangle, and no kernels: for a few large triangles in
    /// little flash. Small ones take several times as long. Depth and varyings may round differently
    /// from those of a draw that is not compact.
    pub fn compact(self) -> Draw<'a, G, Compact<S>, B, Z, N> {
        self.map_shader(Compact)
    }

    /// Draws it `count` times. `transform` places each copy, by its number, before the draw's own
    /// transform; a shader finds that number in [`Placement::instance`].
    pub fn instances<F: Fn(u32) -> Affine>(self, count: u32, transform: F) -> Instances<Self, F> {
        Instances {
            draw: self,
            count,
            transform,
        }
    }

    fn map_shader<R>(self, change: impl FnOnce(S) -> R) -> Draw<'a, G, R, B, Z, N> {
        Draw {
            site: self.site,
            shader: change(self.shader),
            state: self.state,
        }
    }

    fn map_blend<C>(self, change: impl FnOnce(B) -> C) -> Draw<'a, G, S, C, Z, N> {
        let Self {
            site,
            shader,
            state:
                State {
                    blend,
                    depth,
                    stencil,
                },
        } = self;
        Draw {
            site,
            shader,
            state: State {
                blend: change(blend),
                depth,
                stencil,
            },
        }
    }
}

impl<T, G, S, B, Z, N> Renderable<T> for Draw<'_, G, S, B, Z, N>
where
    T: Target,
    G: Geometry,
    S: Shader,
    B: Blend,
    Z: DepthTest,
    N: StencilTest,
{
    #[inline(never)]
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.site.submit(pass, &self.state, || self.shader.clone());
    }
}
