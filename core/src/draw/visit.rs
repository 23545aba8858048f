//! A cluster's way through one tile: project, sift, varyings, runs.

use super::pass::{Batch, Scratch, Tiling};
use super::shade::shade;
use crate::blend::Blend;
use crate::mesh::{Geometry, Piece, SLOTS};
use crate::raster::faces;
use crate::raster::runs::{RUNS, Runs, Sink};
use crate::raster::sift::{Pending, Sieve};
use crate::shader::Shader;
use crate::simd::keep_rolled;
use crate::tile::Canvas;
use crate::varying::Varying;

/// Draws what the tile needs of a draw.
#[inline(always)]
pub fn visit<G: Geometry, S: Shader, B: Blend>(
    (tiling, canvas): (&mut Tiling<'_>, &mut Canvas<'_>),
    batch: &Batch<'_>,
    mesh: &G,
    shader: &S,
    blend: B,
) {
    let source =
        &mut |piece: &G::Piece<'_>, slots: &[u8], back: bool, values: &mut [S::Varyings; SLOTS]| {
            shade_vertices(shader, piece, (slots, back), values);
        };
    let sink = &mut |runs: &[_], derivatives: &[_]| shade(shader, blend, canvas, runs, derivatives);
    if S::DERIVATIVES {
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
    tiling.each_cluster(batch, &mut |tiling,
                                     sieve,
                                     (cluster, mut wanted),
                                     pending| {
        while wanted != 0 {
            let piece = mesh.piece(cluster, wanted);
            let count = prepare(&piece, wanted & piece.taken(), tiling, sieve, pending);
            wanted &= !piece.taken();
            let Scratch {
                vertices,
                faces,
                raster,
            } = &mut *tiling.scratch;
            let piece_faces = faces::Faces {
                sieve,
                faces: &faces[..count.min(SLOTS)],
                position: &|slot| piece.position(slot),
            };
            let source =
                &mut |slots: &[u8], back, values: &mut _| source(&piece, slots, back, values);
            piece_faces.emit(vertices, (&mut values, source), raster, &mut runs);
        }
    });
    runs.flush();
}

/// Lists the piece's faces in the tile, and counts them. It is the same for every shader.
#[inline(never)]
fn prepare<P: Piece>(
    piece: &P,
    wanted: u64,
    tiling: &mut Tiling<'_>,
    sieve: &Sieve,
    pending: &mut Pending,
) -> usize {
    let Scratch {
        vertices, faces, ..
    } = &mut *tiling.scratch;
    vertices.need(piece.triangles(), wanted);
    let projected = vertices.project(sieve, piece);
    let position = &|slot| piece.position(slot);
    let count = sieve.sift(
        (piece.triangles(), wanted),
        (vertices, position),
        faces,
        pending,
    );
    let stats = &mut *tiling.stats;
    stats.vertices = stats.vertices.wrapping_add(projected);
    stats.triangles = stats.triangles.wrapping_add(count as u32);
    count
}

#[inline(always)]
fn shade_vertices<S: Shader, P: Piece>(
    shader: &S,
    piece: &P,
    (needed, back): (&[u8], bool),
    values: &mut [S::Varyings; SLOTS],
) {
    for (slot, (&needed, value)) in needed.iter().zip(values).take(piece.slots()).enumerate() {
        keep_rolled();
        if needed != 0 {
            *value = shader.varyings(&piece.vertex(slot, back));
        }
    }
}
