//! Sends each face of a piece down the path that suits it.

use bytemuck::{Pod, Zeroable};

use super::dots::{self, DOTS, Dot};

use super::edges::{ROWS, Span};
use super::perspective::Weights;
use super::runs::Runs;
use super::sift::{Face, Locator, Sieve, Vertices};
use super::{Triangle, of, spans};

use crate::mesh::SLOTS;
use crate::simd::{self, keep_rolled};
use crate::varying::Varying;
use crate::view::{Corner, Rect};

/// Working memory for one triangle.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Buffers {
    spans: [Span; ROWS],
    dots: [Dot; DOTS],
}

/// Fills in the varyings of the marked slots, for a front face or (`true`) a back face.
pub type Source<'a, V> = dyn FnMut(&[u8], bool, &mut [V; SLOTS]) + 'a;

/// The faces of a piece that reach the tile.
pub struct Faces<'a> {
    pub sieve: &'a Sieve,
    pub faces: &'a [Face],
    pub position: &'a Locator<'a>,
}

impl Faces<'_> {
    /// Makes runs of them, in order. Their vertices are marked as needed.
    #[inline(never)]
    pub fn emit<V: Varying, const D: usize>(
        &self,
        vertices: &Vertices,
        (values, source): (&mut [V; SLOTS], &mut Source<'_, V>),
        buffers: &mut Buffers,
        runs: &mut Runs<'_, V, D>,
    ) {
        // Back faces have other normals, so varyings are found again whenever the side changes.
        let mut side = None;
        let mut turn = |back: bool, values: &mut [V; SLOTS], runs: &mut Runs<'_, V, D>| {
            if side.replace(back) != Some(back) {
                runs.turn(back);
                source(&vertices.needed, back, values);
            }
        };
        let mut faces = self.faces;
        while let [face, rest @ ..] = faces {
            if face.kind & Face::CLIP == 0 {
                turn(face.kind & Face::BACK != 0, values, runs);
                if face.kind & Face::LARGE == 0 {
                    let layout = (runs.index(0, 0), runs.stride);
                    let count;
                    (faces, count) =
                        dots::cover((faces, face.kind), vertices, &layout, &mut buffers.dots);
                    dots::emit(&buffers.dots[..DOTS.min(count)], vertices, values, runs);
                } else {
                    faces = larger(faces, face.kind, vertices, values, &mut buffers.spans, runs);
                }
                continue;
            }
            let clip = match (V::LINEAR, D > 0) {
                (false, false) => Self::clip::<false, false>,
                (false, true) => Self::clip::<false, true>,
                (true, false) => Self::clip::<true, false>,
                (true, true) => Self::clip::<true, true>,
            };
            clip(self, face, &mut |part| {
                turn(part.back, values, runs);
                let basis = V::basis(of(values, face.slots));
                let mut mixed = basis;
                for (mixed, weights) in mixed.iter_mut().zip(part.weights) {
                    keep_rolled();
                    *mixed = V::zip(basis, &|basis| weights.mix(basis));
                }
                let triangle = Triangle {
                    corners: part.corners,
                    values: mixed.each_ref(),
                };
                spans::emit_any(
                    &part.outline,
                    &triangle,
                    part.rect,
                    &mut buffers.spans,
                    runs,
                );
            });
            faces = rest;
        }
    }

    /// Clips a face, and fans what is left into triangles.
    #[inline(never)]
    fn clip<const LINEAR: bool, const SLOPES: bool>(
        &self,
        face: &Face,
        emit: &mut dyn FnMut(&Part),
    ) {
        let fan = self.sieve.fan(face.slots, self.position, LINEAR);
        let total = fan.area();
        let Some(side) = self.sieve.sides.of(total) else {
            return;
        };
        for ([a, b, c], area) in fan.parts() {
            keep_rolled();
            let (b, c) = if total > 0 { (b, c) } else { (c, b) };
            let rect = Rect::of_centres(simd::extent(a.0.at, b.0.at, c.0.at))
                .intersection(self.sieve.window);
            if area.signum() == total.signum() && !rect.is_empty() {
                let outline = [a.0, b.0, c.0];
                let [a, b, c] = if SLOPES {
                    fan.stand_in([a, b, c])
                } else {
                    [a, b, c]
                };
                let (corners, weights) = ([a.0, b.0, c.0], [a.1, b.1, c.1]);
                emit(&Part {
                    outline,
                    corners,
                    weights,
                    rect,
                    back: side == Face::BACK,
                });
            }
        }
    }
}

/// One of the triangles that clipping makes of a face.
struct Part {
    outline: [Corner; 3],
    /// Those that its varyings are found from: the same, unless it is a sliver.
    corners: [Corner; 3],
    /// Where its corners lie in the face.
    weights: [Weights; 3],
    rect: Rect,
    back: bool,
}

/// Makes runs of `faces` for as long as they are of this `kind`, and gives the rest.
#[inline(never)]
fn larger<'f, V: Varying, const D: usize>(
    mut faces: &'f [Face],
    kind: u8,
    vertices: &Vertices,
    values: &[V; SLOTS],
    buffer: &mut [Span; ROWS],
    runs: &mut Runs<'_, V, D>,
) -> &'f [Face] {
    while let [face, rest @ ..] = faces
        && face.kind == kind
    {
        let triangle = Triangle {
            corners: vertices.corners(face.slots),
            values: of(values, face.slots),
        };
        spans::emit(triangle, face.rect, buffer, runs);
        faces = rest;
    }
    faces
}
