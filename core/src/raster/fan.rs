//! What clipping leaves of a triangle, on the screen.

use heapless::Vec;

use super::lanes::Lane;
use super::sift::{self, Locator, Sieve};
use super::weights::Weights;
use super::{Shape, nearest_first};
use crate::clip::{self, Cut, MOST_CORNERS};
use crate::format::Triangle;
use crate::math::wide;
use crate::simd::{self, Offset};
use crate::view::{Clip, Corner};

/// A corner, and where it lies in the unclipped primitive.
pub type Placed = (Corner, Weights);

/// A convex polygon, but for snapping.
pub struct Fan(Vec<Placed, MOST_CORNERS, u8>);

/// [`Fan::stand_in`].
pub type StandIn = for<'a> fn(&'a Fan, [&'a Placed; 3]) -> Part;

/// A clockwise triangle of a polygon's corners, with the nearest first.
pub struct Part {
    pub corners: [Corner; 3],
    weights: [Weights; 3],
    shape: Shape,
}

impl Part {
    #[inline(always)]
    pub fn new(placed: [&Placed; 3]) -> Self {
        let [a, b, c] = nearest_first(placed, |placed| placed.0.w);
        let corners = [a.0, b.0, c.0];
        Self {
            shape: Shape::new(&corners),
            corners,
            weights: [a.1, b.1, c.1],
        }
    }

    /// Turns the unclipped triangle's bases into its own, and gives its shape.
    #[inline(always)]
    pub fn rebase(&self, lanes: &mut [Lane]) -> &Shape {
        for lane in lanes {
            simd::keep_rolled();
            let basis = [lane[0], lane[1], lane[2]];
            for i in simd::rolled(3) {
                lane[i] = self.weights[i].mix(basis);
            }
            (lane[1], lane[2]) = (lane[1].wrapping_sub(lane[0]), lane[2].wrapping_sub(lane[0]));
        }
        &self.shape
    }
}

impl Fan {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Its triangles, and twice the signed area of each.
    pub fn parts(&self) -> impl Iterator<Item = ([&Placed; 3], i32)> {
        self.0
            .get(1..)
            .unwrap_or_default()
            .array_windows()
            .map(|[b, c]| {
                let hub = &self.0[0];
                ([hub, b, c], simd::cross(hub.0.at, b.0.at, c.0.at))
            })
    }

    /// What a clockwise part takes its slopes from. Snapping ruins those of one under a quarter of a
    /// pixel thick, so that borrows the largest triangle of the polygon on its longest edge.
    pub fn stand_in<'a>(&'a self, part @ [a, b, c]: [&'a Placed; 3]) -> Part {
        let length = |[from, to]: &[&Placed; 2]| {
            let offset = Offset::between(from.0.at, to.0.at);
            offset.x().abs().max(offset.y().abs())
        };
        let edge @ [from, to] = [[a, b], [b, c], [c, a]]
            .into_iter()
            .max_by_key(length)
            .unwrap_or([a, b]);
        let area = |apex: &Placed| simd::cross(from.0.at, to.0.at, apex.0.at);
        Part::new(match self.0.iter().max_by_key(|apex| area(apex).abs()) {
            _ if simd::cross(a.0.at, b.0.at, c.0.at) >= 4 * length(&edge) => part,
            Some(apex) if area(apex) < 0 => [to, from, apex],
            Some(apex) => [from, to, apex],
            None => part,
        })
    }

    /// Snapping may turn a thin part over, so it is this sum that says which way the polygon faces.
    pub fn area(&self) -> i32 {
        self.parts().fold(0, |sum, (_, area)| {
            simd::keep_rolled();
            sum.saturating_add(area)
        })
    }
}

impl Sieve {
    /// With `linear`, weights are those of interpolation without perspective.
    #[inline(never)]
    pub fn fan(&self, slots: Triangle, position: &dyn Locator, linear: bool, fan: &mut Fan) {
        let clips = sift::clips(&self.projector, slots, position);
        for cut in clip::clip(&self.projector, &clips, [&mut Vec::new(), &mut Vec::new()]) {
            simd::keep_rolled();
            // A fan has room for any polygon.
            fan.0.push(self.place(cut, linear.then_some(&clips))).ok();
        }
    }

    /// `linear` has the primitive's own corners, if its weights are to be without perspective.
    #[inline(always)]
    pub fn place(&self, cut: &Cut, linear: Option<&[Clip; 3]>) -> Placed {
        let corner = self.projector.project(cut.point);
        let mut weights = [cut.weights[0].to_bits(), cut.weights[1].to_bits()];
        if let Some([_, clips @ ..]) = linear {
            for i in simd::rolled(2) {
                let (weight, w) = (&mut weights[i], self.projector.w(clips[i].z));
                let scaled = u64::from(weight.unsigned_abs()) * u64::from(w.unsigned_abs());
                let size = wide::quotient(scaled, corner.w.into()).min(i32::MAX as u64) as i32;
                *weight = if *weight ^ w < 0 { -size } else { size };
            }
        }
        (corner, Weights(weights[0], weights[1]))
    }
}
