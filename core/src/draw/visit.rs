//! A cluster's way through one tile: transform, project, sift, varyings, paint.

use super::paint;
use super::pass::{Batch, Scratch, Tiling};
use crate::blend::Blend;
use crate::clip;
use crate::mesh::{Geometry, Piece, SLOTS};
use crate::raster::dots;
use crate::raster::edges::{ROWS, Span};
use crate::raster::perspective::Weights;
use crate::raster::sift::{Face, Pending, Sieve, Vertices};
use crate::shader::{Shader, Varying};
use crate::simd;
use crate::tile::Canvas;
use crate::view::{Corner, Projector, Rect};

#[inline(never)]
pub fn visit<G: Geometry, S: Shader, B: Blend>(
    tiling: &mut Tiling<'_>,
    batch: &Batch<'_>,
    mesh: &G,
    shader: &S,
    blend: B,
) {
    let mut varyings = [S::Varyings::ZERO; SLOTS];
    tiling.each_cluster(batch, &mut |tiling,
                                     sieve,
                                     (cluster, mut wanted),
                                     pending| {
        while wanted != 0 {
            let piece = mesh.piece(cluster, wanted);
            let count = prepare(&piece, wanted & piece.taken(), tiling, sieve, pending);
            wanted &= !piece.taken();
            if count == 0 {
                continue;
            }
            let Scratch {
                vertices,
                faces,
                spans,
            } = &mut *tiling.scratch;
            shade_vertices(shader, &piece, &vertices.needed, &mut varyings);
            let canvas = &mut tiling.canvas;
            for face in faces.iter().take(count) {
                let [a, b, c] = face.slots;
                let corners = [vertices.corner(a), vertices.corner(b), vertices.corner(c)];
                let of = |slot: u8| &varyings[usize::from(slot) % SLOTS];
                let values = [of(a), of(b), of(c)];
                if face.kind == 0 && !S::DERIVATIVES && dots::is_flat(corners) {
                    paint::dots(shader, blend, canvas, (corners, values), face.rect);
                } else if face.kind <= Face::LARGE {
                    paint::spans(shader, blend, canvas, &(corners, values), face.rect, spans);
                } else {
                    rare_face(
                        shader,
                        blend,
                        &piece,
                        (sieve, vertices, face),
                        (canvas, spans),
                    );
                }
            }
        }
    });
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
    transform(piece, &sieve.projector, vertices);
    let projected = vertices.project(&sieve.projector, piece.slots());
    let count = sieve
        .sift((piece.triangles(), wanted), vertices, faces, pending)
        .len();
    let stats = &mut *tiling.stats;
    stats.vertices = stats.vertices.wrapping_add(projected);
    stats.triangles = stats.triangles.wrapping_add(count as u32);
    count
}

#[inline(never)]
fn transform<P: Piece>(piece: &P, projector: &Projector, vertices: &mut Vertices) {
    for slot in 0..piece.slots().min(SLOTS) {
        if vertices.needed[slot] != 0 {
            vertices.clips[slot] = projector.transform(piece.position(slot));
        }
    }
}

#[inline(never)]
fn shade_vertices<S: Shader, P: Piece>(
    shader: &S,
    piece: &P,
    needed: &[u8; SLOTS],
    varyings: &mut [S::Varyings; SLOTS],
) {
    for slot in 0..piece.slots().min(SLOTS) {
        if needed[slot] != 0 {
            varyings[slot] = shader.varyings(&piece.vertex(slot));
        }
    }
}

/// A back face, whose normals are reversed, or one that needs clipping.
#[inline(never)]
fn rare_face<S: Shader, B: Blend, P: Piece>(
    shader: &S,
    blend: B,
    piece: &P,
    (sieve, vertices, face): (&Sieve, &Vertices, &Face),
    (canvas, spans): (&mut Canvas<'_>, &mut [Span; ROWS]),
) {
    let mut values = [S::Varyings::ZERO; 3];
    let mut shaded = None;
    each_part(sieve, vertices, face, &mut |part| {
        if shaded.replace(part.back) != Some(part.back) {
            for (value, slot) in values.iter_mut().zip(face.slots) {
                let mut vertex = piece.vertex(usize::from(slot) % SLOTS);
                if part.back {
                    vertex.normal = -vertex.normal;
                }
                *value = shader.varyings(&vertex);
            }
        }
        let mut mixed = values;
        for (mixed, weights) in mixed.iter_mut().zip(part.weights.into_iter().flatten()) {
            let mix = |[a, b, c]: [i32; 3]| weights.mix(a, b.wrapping_sub(a), c.wrapping_sub(a));
            *mixed = Varying::zip(values, &mix);
        }
        paint::spans(
            shader,
            blend,
            canvas,
            &(part.corners, mixed.each_ref()),
            part.rect,
            spans,
        );
    });
}

/// A whole face, or one of the triangles that clipping makes of it.
struct Part<'a> {
    corners: [&'a Corner; 3],
    /// Where its corners lie in the face, if they are not the face's own.
    weights: Option<[Weights; 3]>,
    rect: Rect,
    back: bool,
}

#[inline(never)]
fn each_part(sieve: &Sieve, vertices: &Vertices, face: &Face, paint: &mut dyn FnMut(&Part<'_>)) {
    if face.kind & Face::CLIP == 0 {
        let corners = face.slots.map(|slot| vertices.corner(slot));
        return paint(&Part {
            corners,
            weights: None,
            rect: face.rect,
            back: true,
        });
    }
    let polygon = clip::clip(&sieve.projector, vertices.clips(face.slots));
    let mut fan = polygon.iter().map(|cut| {
        let [second, third] = cut.weights;
        (
            sieve.projector.project(cut.point),
            Weights(second.to_bits(), third.to_bits()),
        )
    });
    let mut ends = [None; 2];
    for next in &mut fan {
        let [Some(hub), Some(previous)] = ends else {
            ends = [ends[1], Some(next)];
            continue;
        };
        ends[1] = Some(next);
        let area = simd::cross(hub.0.at, previous.0.at, next.0.at);
        let (b, c) = if area > 0 {
            (previous, next)
        } else {
            (next, previous)
        };
        let rect =
            Rect::of_centres(simd::extent(hub.0.at, b.0.at, c.0.at)).intersection(sieve.tile);
        if let Some(side) = sieve.sides.of(area)
            && !rect.is_empty()
        {
            let (corners, weights) = ([&hub.0, &b.0, &c.0], Some([hub.1, b.1, c.1]));
            paint(&Part {
                corners,
                weights,
                rect,
                back: side == Face::BACK,
            });
        }
    }
}
