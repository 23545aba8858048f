//! A cluster's way through one tile: project, sift, varyings, runs.

use super::pass::{Batch, Scratch, Tiling};
use super::shade::shade;
use crate::mesh::{Geometry, Kind, Piece, SLOTS, Style};
use crate::raster::faces::Faces;
use crate::raster::marks::Marks;
use crate::raster::runs::{RUNS, Runs, Sink, Waiting};
use crate::raster::sift::Sieve;
use crate::shader::Shader;
use crate::simd::keep_rolled;
use crate::state::{Blend, DepthTest, State, StencilTest};
use crate::target::{Canvas, Target};
use crate::varying::Varying;

/// Draws what the tile needs of a draw.
#[inline(always)]
pub fn visit<T: Target, G: Geometry, S: Shader, B: Blend, Z: DepthTest, N: StencilTest>(
    (tiling, canvas): (&mut Tiling<'_>, &mut Canvas<'_>),
    batch: &Batch<'_>,
    mesh: &G,
    shader: &S,
    state: &State<B, Z, N>,
) {
    let source = &mut |piece: &G::Piece<'_>,
                       needed: &[u8],
                       back: bool,
                       values: &mut [S::Varyings; SLOTS]| {
        for (slot, (&needed, value)) in needed.iter().zip(values).take(piece.slots()).enumerate() {
            keep_rolled();
            if needed != 0 {
                *value = shader.varyings(&piece.vertex(slot, back));
            }
        }
    };
    let sink = &mut |waiting: &Waiting<'_, S::Varyings>| match G::Style::SMOOTH {
        true => shade::<T, S, B, Z, N, true>(shader, state, canvas, waiting),
        false => shade::<T, S, B, Z, N, false>(shader, state, canvas, waiting),
    };
    if const { S::DERIVATIVES || Z::BIASED || G::Style::SMOOTH } {
        rasterize::<G, _, RUNS>(tiling, batch, mesh, source, sink);
    } else {
        rasterize::<G, _, 0>(tiling, batch, mesh, source, sink);
    }
}

/// Fills in the varyings of those slots of a piece that are marked, for a front or a back face.
type Source<'a, P, V> = dyn FnMut(&P, &[u8], bool, &mut [V; SLOTS]) + 'a;

#[inline(never)]
fn rasterize<'a, 'g, G: Geometry, V: Varying, const D: usize>(
    tiling: &mut Tiling<'_>,
    batch: &Batch<'_>,
    mesh: &'g G,
    source: &mut Source<'_, G::Piece<'g>, V>,
    sink: &'a mut Sink<'a, V>,
) {
    let mut values = [V::ZERO; SLOTS];
    let mut runs = Runs::<V, D>::new(tiling.tile, sink);
    tiling.each_cluster(batch, &mut |tiling, sieve, (cluster, mut left), pending| {
        while left != 0 {
            let piece = mesh.piece(cluster, left);
            let wanted = left & piece.taken() & piece.present();
            left &= !piece.taken();
            project(&piece, wanted, tiling, sieve);
            let position = &|slot| piece.position(slot);
            let source =
                &mut |needed: &[u8], back, values: &mut _| source(&piece, needed, back, values);
            let Scratch {
                vertices,
                faces,
                raster,
            } = &mut *tiling.scratch;
            let primitives = (piece.triangles(), wanted);
            let count = if const { matches!(G::Style::KIND, Kind::Triangles) } {
                let count = sieve.sift(primitives, (vertices, position), faces, pending);
                let faces = Faces {
                    sieve,
                    faces: &faces[..count.min(SLOTS)],
                    position,
                };
                faces.emit(vertices, (&mut values, source), raster, &mut runs);
                count
            } else {
                let size = &|slot| piece.vertex(slot, false).point_size;
                let marks = Marks {
                    sieve,
                    style: mesh.style(),
                    position,
                    size,
                };
                marks.emit(
                    primitives,
                    vertices,
                    (&mut values, source),
                    pending,
                    &mut runs,
                )
            };
            tiling.stats.primitives = tiling.stats.primitives.wrapping_add(count as u32);
        }
    });
    runs.flush();
}

#[inline(never)]
fn project<P: Piece>(piece: &P, wanted: u64, tiling: &mut Tiling<'_>, sieve: &Sieve) {
    let vertices = &mut tiling.scratch.vertices;
    vertices.need(piece.triangles(), wanted);
    let projected = vertices.project(sieve, piece);
    tiling.stats.vertices = tiling.stats.vertices.wrapping_add(projected);
}
