//! Levels of detail, chosen by how large something looks.

use fixed::types::I16F16;

use super::Aabb;
use crate::math::Vec3;
use crate::math::wide::Scaled;
use crate::view::Placement;

/// Versions of one thing, from the finest to the coarsest: meshes, models, or anything else.
///
/// Its apparent size is its box's diagonal over the camera's height in view, at the box's distance
/// from the eye. So turning the camera changes no level, and neither does the screen's size.
///
/// ```
/// # use smalti::cull::{Aabb, Lod};
/// # use smalti::{Angle, Camera, Transform, Vec3, scalar};
/// const TREE: Lod<&str, 2> = Lod::new(
///     Aabb::new(Vec3::ints(-1, 0, -1), Vec3::ints(1, 4, 1)),
///     [(scalar(0.25), "branches"), (scalar(0.05), "a cone")],
/// );
/// let camera = Camera::perspective(Angle::degrees(60));
/// let at = |z| camera.place(Transform::IDENTITY.translate(Vec3::ints(0, 0, z)));
/// assert_eq!(TREE.select(&at(-10)), Some(&"branches"));
/// assert_eq!(TREE.select(&at(-40)), Some(&"a cone"));
/// assert_eq!(TREE.select(&at(-90)), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lod<L, const N: usize> {
    bounds: Aabb,
    levels: [(I16F16, L); N],
}

impl<L, const N: usize> Lod<L, N> {
    /// Each level comes with the least apparent size at which it is used. Zero is any size.
    pub const fn new(bounds: Aabb, levels: [(I16F16, L); N]) -> Self {
        Self { bounds, levels }
    }

    /// The first level that it looks large enough for, or `None` if it is too small for all.
    pub fn select(&self, placement: &Placement<'_>) -> Option<&L> {
        let look = Look::new(&self.bounds, placement);
        let (_, level) = self.levels.iter().find(|(least, _)| look.reaches(*least))?;
        Some(level)
    }
}

/// The square of an apparent size, as a fraction: comparing these takes no root and no division.
struct Look {
    over: Scaled,
    under: Scaled,
}

impl Look {
    #[inline(never)]
    fn new(bounds: &Aabb, placement: &Placement<'_>) -> Self {
        let Placement {
            camera, transform, ..
        } = placement;
        let size = squared(transform.linear.apply(bounds.diagonal()));
        let distance = match camera.perspective {
            true => transform.apply(bounds.middle()) - camera.eye,
            false => Vec3::X,
        };
        let (zoom, under) = (product(camera.zoom, camera.zoom), squared(distance));
        Self {
            over: product(size, zoom),
            // The zoom is over half the height.
            under: Scaled {
                exponent: under.exponent + 2,
                ..under
            },
        }
    }

    #[inline(never)]
    fn reaches(&self, size: I16F16) -> bool {
        let least = product(
            squared(Vec3::new(size, I16F16::ZERO, I16F16::ZERO)),
            self.under,
        );
        size <= 0 || (self.over.exponent, self.over.mantissa) >= (least.exponent, least.mantissa)
    }
}

fn squared(vector: Vec3) -> Scaled {
    let square = |part: i32| u64::from(part.unsigned_abs()).pow(2);
    Scaled::new(vector.to_bits().map(square).iter().sum(), -32)
}

fn product(a: Scaled, b: Scaled) -> Scaled {
    Scaled::new(
        a.mantissa as u64 * b.mantissa as u64,
        a.exponent + b.exponent,
    )
}
