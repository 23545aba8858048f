//! What clipping leaves of a triangle, on the screen.

use heapless::Vec;

use super::sift::{Locator, Sieve};
use super::weights::Weights;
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
pub type StandIn = for<'a> fn(&'a Fan, [&'a Placed; 3]) -> [&'a Placed; 3];

impl Fan {
    pub const EMPTY: Self = Self(Vec::new());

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
    pub fn stand_in<'a>(&'a self, part @ [a, b, c]: [&'a Placed; 3]) -> [&'a Placed; 3] {
        let length = |[from, to]: &[&Placed; 2]| {
            let offset = Offset::between(from.0.at, to.0.at);
            offset.x().abs().max(offset.y().abs())
        };
        let edge @ [from, to] = [[a, b], [b, c], [c, a]]
            .into_iter()
            .max_by_key(length)
            .unwrap_or([a, b]);
        let area = |apex: &Placed| simd::cross(from.0.at, to.0.at, apex.0.at);
        match self.0.iter().max_by_key(|apex| area(apex).abs()) {
            _ if simd::cross(a.0.at, b.0.at, c.0.at) >= 4 * length(&edge) => part,
            Some(apex) if area(apex) < 0 => [to, from, apex],
            Some(apex) => [from, to, apex],
            None => part,
        }
    }

    /// Snapping may turn a thin part over, so it is this sum that says which way the polygon faces.
    pub fn area(&self) -> i32 {
        self.parts()
            .fold(0, |sum, (_, area)| sum.saturating_add(area))
    }
}

impl Sieve {
    /// With `linear`, weights are those of interpolation without perspective.
    #[inline(never)]
    pub fn fan(&self, slots: Triangle, position: &Locator<'_>, linear: bool, fan: &mut Fan) {
        let clips = self.clips(slots, position);
        for cut in &clip::clip(&self.projector, clips) {
            simd::keep_rolled();
            // A fan has room for any polygon.
            fan.0.push(self.place(cut, linear.then_some(&clips))).ok();
        }
    }

    /// `linear` has the primitive's own corners, if its weights are to be without perspective.
    #[inline(always)]
    pub fn place(&self, cut: &Cut, linear: Option<&[Clip; 3]>) -> Placed {
        let corner = self.projector.project(cut.point);
        let weight = |i: usize| match linear {
            None => cut.weights[i].to_bits(),
            Some(clips) => {
                let scaled = i64::from(cut.weights[i].to_bits())
                    * i64::from(self.projector.w(clips[i + 1].z));
                wide::saturate(scaled / i64::from(corner.w))
            }
        };
        (corner, Weights(weight(0), weight(1)))
    }
}
