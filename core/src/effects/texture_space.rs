//! Shading into a texture, which later frames only look up.
//!
//! The mesh is drawn laid flat at its texture coordinates, while its shader is told of the vertices as they
//! really are.

use core::ops::Range;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use fixed::types::I16F16;

use super::{Filter, PixelRef, Post};
use crate::geometry::{Assembly, Deformed, Fill};
use crate::state::Cull;
use crate::target::{Pixel, Target, WithApron};
use crate::texture::Uv;
use crate::{
    Affine, Camera, Draw, Error, Fragment, Mesh, Placement, Renderer, Rgba, Shader, Vec2, Vec3,
    Vertex, Windowed, scalar,
};

/// How many texels a chart grows by. A bilinear sample reads one beyond it, and two at a sharp corner.
const GUTTER: usize = 2;

/// Runs a shader once for each texel of a mesh, into the caller's buffer. A
/// [`LightMap`](crate::materials::LightMap) then shows that for as many frames as it holds good, and a host
/// program bakes one this way.
///
/// Coordinates lie between 0 and 1, and no two triangles share a texel. Each chart is grown by two texels
/// so that it shows no seam: keep charts four apart, and none thinner than one. Other texels are left as
/// they are, so meshes can share a texture.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct TextureSpace<'a> {
    size: Size,
    uvs: Option<&'a [Vec2]>,
    part: u32,
    /// At least one, and more than `part`.
    parts: u32,
}

impl<'a> TextureSpace<'a> {
    /// For a texture of this size, up to 1024x1024, at the mesh's texture coordinates.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            uvs: None,
            part: 0,
            parts: 1,
        }
    }

    /// At these coordinates instead, one for each vertex. The shader still gets the mesh's.
    pub const fn with_uvs(self, uvs: &'a [Vec2]) -> Self {
        Self {
            uvs: Some(uvs),
            ..self
        }
    }

    /// Only one of so many bands of rows. They are counted round and round, so `number` may be the frame's.
    pub const fn part(self, number: u32, parts: u32) -> Self {
        let parts = if parts == 0 { 1 } else { parts };
        Self {
            part: number % parts,
            parts,
            ..self
        }
    }

    /// The length of its buffer.
    pub const fn texels(&self) -> usize {
        (self.size.width as usize).saturating_mul(self.size.height as usize)
    }

    /// Shades the front of `mesh` as a [`Draw`] would, with a [`Renderer`] in `memory`. `T` is `Rgb565` or
    /// [`Rgba`]. What depends on the eye, such as a highlight, stays where `placement`'s camera saw it.
    ///
    /// # Errors
    ///
    /// If the size is out of range, there are not [so many](Self::texels) `texels`, the coordinates are not
    /// the mesh's in number, or the memory is too small.
    pub fn render<'p, T: Target>(
        &self,
        mesh: &Mesh<'_, impl Assembly<Style = Fill>>,
        placement: impl Into<Placement<'p>>,
        mut shader: impl Shader,
        texels: &mut [T::Pixel],
        memory: &mut [u8],
    ) -> Result<(), Error> {
        let mut renderer = Renderer::<WithApron<GUTTER, T>>::for_target(self.size, None, memory)?;
        self.check(mesh.vertex_count(), texels.len())?;
        shader.prepare(&placement.into());

        let (width, height) = (self.size.width as i32, self.size.height as i32);
        let camera = Camera::orthographic(I16F16::from_num(height) / 2)
            .range(const { scalar(-1.0) }, I16F16::ONE);
        // This is within reach of any mesh, and has room on each side.
        let middle = mesh.vertex(0).position * (I16F16::ONE / 2);
        let flat = Deformed::new(mesh, |vertex| self.flatten(vertex, middle)).reach(I16F16::MAX);
        let place = camera.place(Affine::IDENTITY.translate(-middle));
        let shader = &shader;
        let draw = Draw::new(&flat, place, Unflattened { mesh, shader }).cull(Cull::None);

        let rows = self.rows();
        let band = |margin: i32| {
            let size = Size::new(width as u32, (rows.end - rows.start + 2 * margin) as u32);
            Rectangle::new(Point::new(0, rows.start - margin), size)
        };
        let charts = Windowed::new(draw).scissor(band(GUTTER as i32));
        let gutters = Windowed::new(Post::new(Gutter)).scissor(band(0));
        let scene = (charts, gutters);
        let mut frame = renderer.frame(Rgba::BLACK, &scene);
        while let Some(tile) = frame.next_tile_over(|tile| {
            for (own, whole) in spans(tile.area(), &rows, width) {
                tile.pixels_mut()[own].copy_from_slice(&texels[whole]);
            }
        }) {
            for (own, whole) in spans(tile.area(), &rows, width) {
                texels[whole].copy_from_slice(&tile.pixels()[own]);
            }
        }
        Ok(())
    }

    fn check(&self, vertices: usize, texels: usize) -> Result<(), Error> {
        match self.uvs {
            Some(uvs) if uvs.len() != vertices => Err(Error::AttributeLength {
                given: uvs.len(),
                expected: vertices,
            }),
            _ if texels != self.texels() => Err(Error::ImageSize {
                given: texels,
                expected: self.texels(),
            }),
            _ => Ok(()),
        }
    }

    fn rows(&self) -> Range<i32> {
        let row = |part: u32| u64::from(self.size.height) * u64::from(part) / u64::from(self.parts);
        row(self.part) as i32..row(self.part + 1) as i32
    }

    /// In texels around the `middle` of the texture, with y up.
    fn flatten(&self, mut vertex: Vertex, middle: Vec3) -> Vertex {
        let own = self.uvs.and_then(|uvs| uvs.get(vertex.index));
        let Uv { u, v } = own.map_or(vertex.uv, |&uv| uv.into());
        let place = |at, side: u32| {
            (I16F16::from_num(at) - I16F16::ONE / 2).saturating_mul_int(side as i32)
        };
        let (right, down) = (place(u, self.size.width), place(v, self.size.height));
        vertex.position = middle + Vec3::new(right, down.saturating_neg(), I16F16::ZERO);
        vertex
    }
}

/// Each of a tile's rows that is among `rows`: where it lies in the tile, and in a texture so wide.
fn spans(
    tile: Rectangle,
    rows: &Range<i32>,
    width: i32,
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let (Point { x, y }, across) = (tile.top_left, tile.size.width as i32);
    let span = move |start: i32| start as usize..(start + across) as usize;
    (y.max(rows.start)..rows.end.min(y + tile.size.height as i32))
        .map(move |row| (span((row - y) * across), span(row * width + x)))
}

/// A shader that has been prepared, given the mesh's own vertices in place of the flat ones.
struct Unflattened<'a, A, S> {
    mesh: &'a Mesh<'a, A>,
    shader: &'a S,
}

impl<A, S> Clone for Unflattened<'_, A, S> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<A: Assembly, S: Shader> Shader for Unflattened<'_, A, S> {
    #[doc(hidden)]
    type Varyings = S::Varyings;
    type Color = S::Color;

    const DERIVATIVES: bool = S::DERIVATIVES;

    #[inline(always)]
    fn varyings(&self, flat: &Vertex) -> S::Varyings {
        self.shader.varyings(&self.mesh.vertex(flat.index))
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<S::Varyings>) -> Option<S::Color> {
        // A mirrored chart is laid face down.
        let mut fragment = *fragment;
        fragment.front_facing = true;
        self.shader.fragment(&fragment)
    }
}

/// Gives a texel that was not drawn the colour of the nearest that was.
struct Gutter;

impl<P: Pixel> Filter<P> for Gutter {
    type Color = P::Color;

    const REACH: u32 = GUTTER as u32;

    #[inline(always)]
    fn color(&self, texel: PixelRef<'_, P>) -> Option<P::Color> {
        /// Nearest first. Each is tried in four quarter turns.
        const STEPS: [(i16, i16); 6] = [(1, 0), (1, 1), (2, 0), (2, 1), (1, 2), (2, 2)];
        let is_drawn = |texel: &PixelRef<'_, P>| texel.depth() < I16F16::ONE;
        if is_drawn(&texel) {
            return None;
        }
        let around = STEPS
            .iter()
            .flat_map(|&(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]);
        let nearest = around.map(|(x, y)| texel.beside(x, y)).find(is_drawn);
        nearest.map(|texel| texel.color())
    }
}
