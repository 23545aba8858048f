//! Holds the kernels for four samples a pixel equal to their scalar forms.

use bytemuck::Zeroable;
use fixed::types::I16F16;

use super::large::{measure, scalar_rim};
use super::patch::{COLUMNS, Masks, Patch, scalar_cover};
use super::{slices, touched};
use crate::mesh::SLOTS;
use crate::raster::asm::samples as tuned;
use crate::raster::lanes::{LANE_WORDS, Lanes};
use crate::raster::level::Rows;
use crate::raster::perspective::{Perspective, Quick};
use crate::raster::runs::{Runs, pitch};
use crate::raster::segments::Strip;
use crate::raster::sift::{self, Face, Sieve, Sifting};
use crate::raster::vertices::Vertices;
use crate::raster::{Shape, affine, tuned::sift_samples};
use crate::simd::check::Cases;
use crate::simd::{self, Pair};
use crate::view::Rect;
use crate::words;

/// Sifts some triangles both ways, and then takes each face through both paths both ways.
pub fn check_faces(
    (sieve, vertices): (&Sieve, &Vertices),
    state: Sifting<'_>,
    cases: &mut Cases,
) -> Result<(), &'static str> {
    sifted::<2>(sieve, vertices, state).ok_or("sift_samples")?;
    let (faces, count) = sifted::<4>(sieve, vertices, state).ok_or("sift_samples")?;
    for face in faces.iter().take(count.min(4)) {
        match cases.up_to(3) {
            0 => check_face::<0>(face, vertices, cases),
            1 => check_face::<1>(face, vertices, cases),
            2 => check_face::<2>(face, vertices, cases),
            _ => check_face::<3>(face, vertices, cases),
        }?;
    }
    Ok(())
}

/// As far as the first triangle that needs clipping.
fn sifted<const N: usize>(
    sieve: &Sieve,
    vertices: &Vertices,
    state: Sifting<'_>,
) -> Option<([Face; SLOTS], usize)> {
    let [ours, theirs] = [sift_samples::<N>, sift::scalar_sift::<N>].map(|sift| {
        let (mut state, mut vertices, mut faces) = (state, *vertices, [Face::zeroed(); SLOTS]);
        if state.wanted != 0 {
            sift(sieve, &mut state, &mut vertices, &mut faces);
        }
        let rest = (
            state.wanted,
            state.later,
            state.later_rect,
            *vertices.needed(),
        );
        (faces, state.count, rest)
    });
    let listed = [&ours.0, &theirs.0].map(bytemuck::bytes_of);
    (listed[0] == listed[1] && (ours.1, ours.2) == (theirs.1, theirs.2)).then_some((ours.0, ours.1))
}

fn check_face<const LANES: usize>(
    face: &Face,
    vertices: &Vertices,
    cases: &mut Cases,
) -> Result<(), &'static str> {
    let shift = 2 + cases.up_to(14);
    let values: &mut [[I16F16; LANES]; SLOTS] = &mut core::array::from_fn(|_| {
        core::array::from_fn(|_| I16F16::from_bits(cases.word() as i32 >> shift))
    });
    let [mut ours, mut theirs] = [Patch::NONE; 2];
    let is_small = tuned::plan(face, vertices, values, &mut ours);
    let parts = |it: &Patch<_>| (it.corners, it.depth, it.tilt.0, it.values);
    if is_small != theirs.plan::<4>(face, vertices, values).is_ok()
        || (is_small && parts(&ours) != parts(&theirs))
    {
        return Err("plan");
    }
    if is_small {
        check_cover(&ours.corners, cases).ok_or("cover")?;
    }
    check_rim::<LANES>(face, vertices, words::of_mut(values), cases).ok_or("rim")
}

/// Any part of its box.
fn check_cover(corners @ &[a, b, c]: &[Pair; 3], cases: &mut Cases) -> Option<()> {
    let mut rect = touched::<4>(simd::extent(a, b, c));
    let mut less_than = |end: i32| cases.up_to(end as u32 - 1) as i32;
    rect.low.0 += Pair::new(less_than(rect.size().x()), less_than(rect.size().y()) / 2).0;
    let most = Pair::new(COLUMNS - less_than(3), 1 + less_than(40));
    rect.high = simd::pair_min(rect.high, Pair(rect.low.0 + most.0));
    let ([mut ours, mut theirs], rows): ([Masks; 2], _) = ([[0; _]; 2], rect.size().y() as usize);
    let level = tuned::cover(corners, rect, &mut ours);
    (level == scalar_cover::<4>(corners, rect, &mut theirs) && ours[..rows] == theirs[..rows])
        .then_some(())
}

fn check_rim<const LANES: usize>(
    face: &Face,
    vertices: &Vertices,
    values: &[i32],
    cases: &mut Cases,
) -> Option<()> {
    let (corners, Rect { low, high }) = (vertices.corners(face.slots()), face.rect);
    let (shape, columns) = (&Shape::new(&corners), [low.x(), high.x()]);
    let count = (face.rect.size().y() as usize).min(slices::ROWS);
    let rows = &mut [[Pair(0); 4]; slices::ROWS][..count];
    let [inner, outer] = &mut [[[0; 2]; slices::ROWS]; 2];
    if LANES == 0 || !slices::walk(corners.map(|corner| corner.at), low.y(), rows) {
        return Some(());
    }
    measure(rows, columns, inner, outer);
    let mut each: [_; LANES] =
        core::array::from_fn(|lane| core::array::from_fn(|at| values[lane * LANE_WORDS + at] >> 2));
    let ratios = [0; 2].map(|_| (1 << 30) >> cases.up_to(4));
    let (perspective, survey) =
        Perspective::new((shape, ratios), low.y(), &mut each, [true, false]);
    let strip = &Strip {
        rows: Rows {
            spans: &inner[..count],
            index: -low.x(),
            depth: affine::depth_plane(&corners, shape, low.y()),
        },
        columns,
        perspective,
        survey,
    };
    let [ours, theirs] = [true, false].map(|is_tuned| {
        let (mut digest, room) = (0i32, &mut [0; 45]);
        let sink = &mut |words: &[i32], _: &[i32], _| {
            // A rim's runs have no steps.
            for word in words.chunks(pitch(LANES)).flat_map(|run| &run[..3 + LANES]) {
                digest = digest.wrapping_mul(31).wrapping_add(*word);
            }
        };
        let lanes = &mut Lanes {
            values: &mut [],
            constants: &[],
            each: &mut each,
            runs: Runs::new(face.rect, [room, &mut []], sink),
        };
        match is_tuned {
            true => tuned::rim::<LANES>(strip, (rows.as_flattened(), outer), lanes),
            false => scalar_rim::<4, Quick>(strip, rows, outer, lanes),
        }
        lanes.runs.flush();
        digest
    });
    (ours == theirs).then_some(())
}
