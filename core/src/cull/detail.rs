//! Levels of detail, chosen by how large something looks.

use fixed::types::I16F16;

use super::Aabb;
use crate::math::Vec3;
use crate::math::wide::{self, Scaled};
use crate::view::Placement;

/// Versions of one thing, from the finest to the coarsest: meshes, models, or anything else.
///
/// Its apparent size is its box's diagonal over the camera's height in view, at the box's distance
/// from the eye. So turning the camera changes no level, and neither does the screen's size.
///
/// A choice made in [`submit`](crate::Renderable::submit) is made again for each tile. Make it once a
/// frame, or inside a [`Bounded`](super::Bounded) group, which few tiles enter.
///
/// ```
/// # use smalti::cull::{Aabb, Lod};
/// # use smalti::{Angle, Camera, Affine, Vec3, scalar};
/// const TREE: Lod<&str, 2> = Lod::new(
///     Aabb::new(Vec3::ints(-1, 0, -1), Vec3::ints(1, 4, 1)),
///     [(scalar(0.25), "branches"), (scalar(0.05), "a cone")],
/// );
/// let camera = Camera::perspective(Angle::degrees(60));
/// let at = |z| camera.place(Affine::IDENTITY.translate(Vec3::ints(0, 0, z)));
/// assert_eq!(TREE.select(&at(-10)), Some(&"branches"));
/// assert_eq!(TREE.select(&at(-40)), Some(&"a cone"));
/// assert_eq!(TREE.select(&at(-90)), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lod<L, const N: usize> {
    middle: Vec3,
    diagonal: Vec3,
    levels: [(I16F16, L); N],
}

impl<L, const N: usize> Lod<L, N> {
    /// Each level comes with the least apparent size at which it is used. Zero is any size.
    pub const fn new(bounds: Aabb, levels: [(I16F16, L); N]) -> Self {
        Self {
            middle: bounds.center(),
            diagonal: bounds.diagonal(),
            levels,
        }
    }

    /// The first level that it looks large enough for, or `None` if it is too small for all.
    pub fn select(&self, placement: &Placement<'_>) -> Option<&L> {
        let size = squared_size(self.middle, self.diagonal, placement);
        let square = |least: I16F16| i64::from(least.to_bits().max(0)).pow(2);
        let (_, level) = self
            .levels
            .iter()
            .find(|(least, _)| size >= square(*least))?;
        Some(level)
    }
}

/// The square of an apparent size, with 32 fraction bits: it takes no root.
#[inline(never)]
fn squared_size(middle: Vec3, diagonal: Vec3, placement: &Placement<'_>) -> i64 {
    let Placement {
        camera, transform, ..
    } = placement;
    let over = squared(transform.linear.apply(diagonal));
    let under = squared(match camera.perspective {
        true => transform.apply(middle) - camera.eye,
        false => Vec3::X,
    });
    // Each has fifteen bits, so the product fits 46.
    let (ratio, zoom) = (
        over.mantissa / (under.mantissa >> 15),
        camera.zoom.mantissa >> 16,
    );
    let product = i64::from(ratio) * i64::from(zoom * zoom);
    // The zoom is over half the height, which takes two off.
    let exponent = (over.exponent - under.exponent - 15) + 2 * (camera.zoom.exponent + 16) + 32 - 2;
    match wide::width(product as u64) + exponent {
        ..63 => wide::shift(product, exponent),
        _ => i64::MAX,
    }
}

fn squared(vector: Vec3) -> Scaled {
    let square = |part: i32| u64::from(part.unsigned_abs()).pow(2);
    let [x, y, z] = vector.to_bits();
    Scaled::new(square(x) + square(y) + square(z), -32)
}
