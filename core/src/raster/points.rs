//! Points: squares of one depth, on the pixels whose centres they hold.

use fixed::types::I16F16;

use super::runs::{Detail, Run, Runs};
use crate::simd::{Pair, mul_high};
use crate::varying::Varying;
use crate::view::{Corner, Rect, SUBPIXEL_BITS};

pub struct Square {
    /// In sub-pixels, like `side`.
    left: i32,
    top: i32,
    /// 1 to 4096.
    side: i32,
    depth: i32,
}

impl Square {
    /// `size` is at most 256.
    pub fn new(centre: Corner, size: I16F16) -> Option<Self> {
        let side = (size.to_bits() + (1 << 11)) >> 12;
        let (left, top) = (centre.at.x() - side / 2, centre.at.y() - side / 2);
        // One that leaves the guard band is far off any screen.
        let fits = left.min(top) >= 0 && left.max(top) + side < 0x7ff0;
        (side > 0 && fits).then_some(Self {
            left,
            top,
            side,
            depth: centre.depth,
        })
    }

    pub fn rect(&self) -> Rect {
        let Self {
            left, top, side, ..
        } = *self;
        Rect::of_centres((Pair::new(left, top), Pair::new(left + side, top + side)))
    }

    /// `basis` has the varyings at the top left, and their changes across and down the whole square.
    pub fn emit<V: Varying>(&self, basis: [V; 3], rect: Rect, runs: &mut Runs<'_>) {
        let per_subpixel = (1 << 30) / self.side;
        let part = |of: V, subpixels: i32| {
            V::zip([of], &|[whole]| {
                mul_high(whole, subpixels.min(self.side) * per_subpixel) << 2
            })
        };
        let [corner, across, down] = basis;
        let (dx, dy) = (
            part(across, 1 << SUBPIXEL_BITS),
            part(down, 1 << SUBPIXEL_BITS),
        );
        // Stepping from the square's own first pixel makes every tile agree.
        let first = self.rect().low;
        let lead = |pixel: i32, edge: i32| (pixel << SUBPIXEL_BITS) - edge;
        let value = corner
            .advance(part(across, lead(first.x(), self.left)), 1)
            .advance(part(down, lead(first.y(), self.top)), 1)
            .advance(dx, rect.low.x() - first.x());
        for y in rect.low.y()..rect.high.y() {
            let (start, end) = (
                runs.index(rect.low.x(), y) as u32,
                runs.index(rect.high.x(), y) as u32,
            );
            let value = value.advance(dy, y - first.y());
            let run = Run {
                start,
                end,
                depth: self.depth,
                value,
                depth_step: 0,
                step: dx,
            };
            runs.push(
                run,
                Detail {
                    derivatives: [dx, dy],
                    ..Detail::NONE
                },
            );
        }
    }
}
