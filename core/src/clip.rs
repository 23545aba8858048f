//! Cuts triangles at the near and far planes and at the guard band.
//!
//! The screen's own edges need no cutting: tiles scissor. An edge is always cut from its inner end
//! outwards, against the same planes in the same order, so triangles that share it agree.

use fixed::types::I3F29;
use heapless::Vec;

use crate::simd::keep_rolled;
use crate::view::{Clip, Projector, Rect};

/// A triangle cut by six planes has at most nine corners; the rest is room for rounding, which
/// can make a sliver cross a plane twice.
pub const MOST_CORNERS: usize = 12;

pub type Polygon = Vec<Cut, MOST_CORNERS, u8>;

/// A corner of a clipped triangle.
#[derive(Clone, Copy)]
pub struct Cut {
    pub point: Clip,
    /// How much of the triangle's second and third vertex it is.
    pub weights: [I3F29; 2],
}

/// What is left of a triangle. The projector holds every corner.
#[cold]
pub fn clip(projector: &Projector, [a, b, c]: [Clip; 3]) -> Polygon {
    let (zero, one) = (I3F29::ZERO, I3F29::ONE);
    let mut polygon = Polygon::from_array([
        Cut {
            point: a,
            weights: [zero, zero],
        },
        Cut {
            point: b,
            weights: [one, zero],
        },
        Cut {
            point: c,
            weights: [zero, one],
        },
    ]);
    for plane in 0..6 {
        keep_rolled();
        cut(&mut polygon, &|point| inside(projector, plane, point));
    }
    for corner in &mut polygon {
        keep_rolled();
        settle(projector, corner);
    }
    polygon
}

/// What is left of a line. The projector holds both ends.
#[cold]
pub fn segment(projector: &Projector, from: Clip, to: Clip) -> Option<[Cut; 2]> {
    let (zero, one) = (I3F29::ZERO, I3F29::ONE);
    let [mut a, mut b] = [
        Cut {
            point: from,
            weights: [zero; 2],
        },
        Cut {
            point: to,
            weights: [one, zero],
        },
    ];
    for plane in 0..6 {
        keep_rolled();
        match (
            inside(projector, plane, a.point),
            inside(projector, plane, b.point),
        ) {
            (..0, ..0) => return None,
            (below @ ..0, above) => a = between((&b, above), (&a, below)),
            (above, below @ ..0) => b = between((&a, above), (&b, below)),
            _ => {}
        }
    }
    settle(projector, &mut a);
    settle(projector, &mut b);
    Some([a, b])
}

/// How far a point is inside one of the six planes.
#[inline(always)]
fn inside(projector: &Projector, plane: u8, Clip { x, y, z }: Clip) -> i64 {
    match plane {
        0 => i64::from(z) - i64::from(projector.near),
        1 => i64::from(projector.far) - i64::from(z),
        _ => {
            let side = i64::from(if plane < 4 { x } else { y });
            i64::from(projector.guard(z)) + if plane.is_multiple_of(2) { side } else { -side }
        }
    }
}

/// Brings a corner that rounding left outside back in.
fn settle(projector: &Projector, Cut { point, .. }: &mut Cut) {
    point.z = point.z.min(projector.far).max(projector.near);
    let guard = projector.guard(point.z);
    (point.x, point.y) = (
        point.x.min(guard).max(-guard),
        point.y.min(guard).max(-guard),
    );
}

/// Keeps the part of `polygon` where `inside`, which is below 2^32 in magnitude, is not negative.
#[inline(never)]
fn cut(polygon: &mut Polygon, inside: &dyn Fn(Clip) -> i64) {
    let crossed = polygon.iter().any(|corner| inside(corner.point) < 0);
    let (true, Some(last)) = (crossed, polygon.last()) else {
        return;
    };
    let mut kept = Polygon::new();
    let mut previous = (last, inside(last.point));
    for corner in polygon.iter() {
        let current = (corner, inside(corner.point));
        let crossing = match (previous.1, current.1) {
            (1.., ..=-1) => Some(between(previous, current)),
            (..=-1, 1..) => Some(between(current, previous)),
            _ => None,
        };
        for corner in crossing
            .into_iter()
            .chain((current.1 >= 0).then_some(*corner))
        {
            // Only a polygon with no width can be full, and that loses no pixel.
            kept.push(corner).ok();
        }
        previous = current;
    }
    *polygon = kept;
}

#[inline(never)]
fn between((inner, above): (&Cut, i64), (outer, below): (&Cut, i64)) -> Cut {
    // 0 to 1, with 31 fraction bits.
    let along = (((above as u64) << 31) / (above - below) as u64) as i64;
    let mix = |from: i32, to: i32| {
        let step = ((i64::from(to) - i64::from(from)) * along + (1 << 30)) >> 31;
        from.wrapping_add(step as i32)
    };
    let (from, to) = (inner.point, outer.point);
    let weight =
        |i: usize| I3F29::from_bits(mix(inner.weights[i].to_bits(), outer.weights[i].to_bits()));
    Cut {
        point: Clip {
            x: mix(from.x, to.x),
            y: mix(from.y, to.y),
            z: mix(from.z, to.z),
        },
        weights: [weight(0), weight(1)],
    }
}

/// The pixels that a triangle may cover once it is clipped, found without clipping it.
#[cold]
pub fn cover(projector: &Projector, [a, b, c]: [Clip; 3]) -> Option<Rect> {
    let each = |pick: fn(i32, i32) -> i32| Clip {
        x: pick(a.x, pick(b.x, c.x)),
        y: pick(a.y, pick(b.y, c.y)),
        z: pick(a.z, pick(b.z, c.z)),
    };
    projector.cover((each(i32::min), each(i32::max)), 0)
}
