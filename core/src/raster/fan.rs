//! What clipping leaves of a triangle, on the screen.

use heapless::Vec;

use super::sift::{self, Locator, Sieve};
use super::weights::Weights;
use crate::clip::{self, Cut, MOST_CORNERS};
use crate::format::Triangle;
use crate::math::wide;
use crate::simd::{self, Offset};
use crate::view::{Clip, Corner, Projector};

/// A corner, and where it lies in the unclipped primitive.
pub type Placed = (Corner, Weights);

/// A convex polygon, but for snapping.
pub struct Fan(Vec<Placed, MOST_CORNERS, u8>);

/// [`Fan::stand_in`].
pub type StandIn = for<'a> fn(&'a Fan, &mut Part<'a>);

/// A clockwise triangle of a polygon's corners.
pub type Part<'a> = [&'a Placed; 3];

impl Fan {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The triangle with this number, and twice its signed area.
    #[inline(never)]
    pub fn part(&self, number: usize) -> Option<(Part<'_>, i32)> {
        let (hub, rest) = self.0.split_first()?;
        let [b, c] = rest.get(number..)?.first_chunk()?;
        Some(([hub, b, c], simd::cross(hub.0.at, b.0.at, c.0.at)))
    }

    /// Makes a part the triangle that it takes its slopes from. Snapping ruins those of one under a quarter of a
    /// pixel thick, so that borrows the largest triangle of the polygon on its longest edge.
    pub fn stand_in<'a>(&'a self, part: &mut Part<'a>) {
        let [a, b, c] = *part;
        let length = |[from, to]: &[&Placed; 2]| {
            let offset = Offset::between(from.0.at, to.0.at);
            offset.x().abs().max(offset.y().abs())
        };
        let edge @ [from, to] = [[a, b], [b, c], [c, a]]
            .into_iter()
            .max_by_key(length)
            .unwrap_or([a, b]);
        let area = |apex: &Placed| simd::cross(from.0.at, to.0.at, apex.0.at);
        *part = match self.0.iter().max_by_key(|apex| area(apex).abs()) {
            _ if simd::cross(a.0.at, b.0.at, c.0.at) >= 4 * length(&edge) => return,
            Some(apex) if area(apex) < 0 => [to, from, apex],
            Some(apex) => [from, to, apex],
            None => return,
        };
    }

    /// Snapping may turn a thin part over, so it is this sum that says which way the polygon faces.
    pub fn area(&self) -> i32 {
        let (mut sum, mut number) = (0i32, 0);
        while let Some((_, area)) = self.part(number) {
            (sum, number) = (sum.saturating_add(area), number + 1);
        }
        sum
    }
}

/// [`straighten`].
pub type Straighten = fn(&Projector, &[Clip; 3], &mut Placed);

/// Makes the weights of a point those of interpolation without perspective between these corners.
pub fn straighten(
    projector: &Projector,
    [_, clips @ ..]: &[Clip; 3],
    (corner, weights): &mut Placed,
) {
    for (weight, clip) in [&mut weights.0, &mut weights.1].into_iter().zip(clips) {
        let w = projector.w(clip.z);
        let scaled = u64::from(weight.unsigned_abs()) * u64::from(w.unsigned_abs());
        let size = wide::quotient(scaled, corner.w.into()).min(i32::MAX as u64) as i32;
        *weight = if *weight ^ w < 0 { -size } else { size };
    }
}

impl Sieve {
    #[inline(never)]
    pub fn fan(
        &self,
        slots: Triangle,
        position: &dyn Locator,
        straighten: Option<Straighten>,
        fan: &mut Fan,
    ) {
        let clips = &sift::clips(&self.projector, slots, position);
        for cut in clip::clip(&self.projector, clips, [&mut Vec::new(), &mut Vec::new()]) {
            simd::keep_rolled();
            // A fan has room for any polygon.
            fan.0.push(self.place(cut, clips, straighten)).ok();
        }
    }

    /// For a point of the primitive with these `clips`.
    #[inline(always)]
    pub fn place(&self, cut: &Cut, clips: &[Clip; 3], straighten: Option<Straighten>) -> Placed {
        let weights = Weights(cut.weights[0].to_bits(), cut.weights[1].to_bits());
        let mut placed = (self.projector.project(cut.point), weights);
        if let Some(straighten) = straighten {
            straighten(&self.projector, clips, &mut placed);
        }
        placed
    }
}
