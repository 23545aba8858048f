//! Orders a list of renderables, once for all the tiles of a frame.

use core::marker::PhantomData;

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;

use super::Aabb;
use crate::bins::Table;
use crate::draw::{Admission, Batch, Gate, Pass, Phase, Renderable, Role, Stats};
use crate::error::Error;
use crate::math::wide;
use crate::simd::keep_rolled;
use crate::target::Target;
use crate::tiles::Tiles;
use crate::view::Window;

/// A key is 16 bits of state, 32 of distance and 16 of the item's place in the list.
const MOST_ITEMS: usize = 1 << 16;

/// A list of renderables, in another order. Make one for each frame.
///
/// An item's distance is along its camera's line of sight, to the middle of its mesh's box; if it has
/// several draws, halfway from the nearest to the farthest. Equals keep their order.
///
/// ```
/// # use smalti::cull::{SkipHidden, Sorted};
/// # use smalti::{Angle, Camera, Draw, Renderable, Mesh, Rgba, Affine, Vec3};
/// # let mesh = Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?;
/// # let camera = Camera::perspective(Angle::degrees(60));
/// let draws = [-9, -3, -6].map(|z| {
///     let pose = Affine::IDENTITY.translate(Vec3::ints(0, 0, z));
///     Draw::new(&mesh, camera.place(pose), Rgba::WHITE)
/// });
/// let mut keys = [0; 3];
/// let scene: &dyn Renderable = &SkipHidden::new(Sorted::nearest_first(&draws, &mut keys)?);
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Debug)]
pub struct Sorted<'a, D, T = Rgb565> {
    items: &'a [D],
    keys: &'a [u64],
    target: PhantomData<T>,
}

impl<'a, T: Target, D: Renderable<T>> Sorted<'a, D, T> {
    /// Near to far, so that hidden pixels fail the depth test before they are shaded.
    ///
    /// Only a tie in depth can change: an item that blends, masks, is queried, uses the stencil or
    /// has an unusual depth test keeps its place, and nothing moves past it. So list those last.
    ///
    /// # Errors
    ///
    /// If there are more items than `keys`, which are working memory, or than 65,536.
    pub fn nearest_first(items: &'a [D], keys: &'a mut [u64]) -> Result<Self, Error> {
        Self::by_state(items, keys, |_| 0)
    }

    /// The same, but first by the number that `state` gives each item's shader and textures. That
    /// keeps them in a flash cache, and dear shaders numbered last draw only what is left to see.
    ///
    /// # Errors
    ///
    /// As [`nearest_first`](Self::nearest_first).
    pub fn by_state(
        items: &'a [D],
        keys: &'a mut [u64],
        state: impl Fn(&D) -> u16,
    ) -> Result<Self, Error> {
        Self::by_rank(items, keys, |item| {
            let survey = Survey::of(item);
            let rank = u64::from(state(item)) << 32 | u64::from(survey.distance());
            survey.commutes.then_some(rank)
        })
    }

    /// Far to near, as blending needs. Every item moves.
    ///
    /// # Errors
    ///
    /// As [`nearest_first`](Self::nearest_first).
    pub fn farthest_first(items: &'a [D], keys: &'a mut [u64]) -> Result<Self, Error> {
        Self::by_rank(items, keys, |item| {
            Some(u64::from(!Survey::of(item).distance()))
        })
    }

    /// An item with no rank stays where it is.
    fn by_rank(
        items: &'a [D],
        keys: &'a mut [u64],
        rank: impl Fn(&D) -> Option<u64>,
    ) -> Result<Self, Error> {
        let (given, most) = (items.len(), keys.len().min(MOST_ITEMS));
        if given > most {
            return Err(Error::TooManyToSort { given, most });
        }
        let (keys, mut start) = (&mut keys[..given], 0);
        for (place, item) in items.iter().enumerate() {
            let rank = rank(item);
            keys[place] = rank.unwrap_or(0) << 16 | place as u64;
            if rank.is_none() {
                heapsort(&mut keys[start..place]);
                start = place + 1;
            }
        }
        heapsort(&mut keys[start..]);
        Ok(Self {
            items,
            keys,
            target: PhantomData,
        })
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Sorted<'_, D, T> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        for &key in self.keys {
            keep_rolled();
            self.items[usize::from(key as u16)].submit(pass);
        }
    }
}

/// What an item's draws say of it. Distances are in steps of 2^-14.
struct Survey {
    nearest: i32,
    farthest: i32,
    commutes: bool,
}

impl Survey {
    #[inline(never)]
    fn of<T: Target>(item: &dyn Renderable<T>) -> Self {
        let mut survey = Self {
            nearest: i32::MAX,
            farthest: i32::MIN,
            commutes: true,
        };
        // No draw gets past the survey, so none of these is used.
        let tiles = Tiles::new(Size::new(1, 1), Size::new(1, 1));
        let mut phase = Phase::Binning {
            table: &mut Table::new(&mut [], tiles),
            window: &mut Window::new(tiles.screen),
            stats: &mut Stats::default(),
        };
        item.submit(&mut phase.behind(&mut survey));
        survey
    }

    /// From far behind the eye.
    fn distance(&self) -> u32 {
        self.nearest.midpoint(self.farthest).abs_diff(i32::MIN)
    }
}

impl Gate for Survey {
    fn admit(&mut self, _: &mut Phase<'_, '_>, batch: &Batch<'_>) -> Admission {
        let (camera, (min, max)) = (batch.placement.camera, batch.outline.grid.corners());
        let middle = batch
            .placement
            .transform
            .apply(Aabb::new(min, max).center());
        let ahead = |point| wide::dot(&camera.axes.rows[2], &point);
        let distance = ((ahead(middle.to_bits()) - ahead(camera.eye.to_bits())) >> 32) as i32;
        self.nearest = self.nearest.min(distance);
        self.farthest = self.farthest.max(distance);
        self.commutes &= batch.commutes;
        Admission::Refused
    }

    fn role(&self) -> Role {
        Role::Surveys
    }
}

/// `sort_unstable` would take kilobytes of flash and of stack.
#[inline(never)]
fn heapsort(keys: &mut [u64]) {
    let count = keys.len();
    // The first steps build the heap, and the rest take its greatest key.
    for step in (0..count + count / 2).rev() {
        let mut parent = step.checked_sub(count).unwrap_or_else(|| {
            keys.swap(0, step);
            0
        });
        let heap = &mut keys[..step.min(count)];
        while let Some(&left) = heap.get(2 * parent + 1) {
            let right_is_greater = heap.get(2 * parent + 2).is_some_and(|&right| right > left);
            let child = 2 * parent + 1 + usize::from(right_is_greater);
            if heap[parent] >= heap[child] {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heapsort_orders_any_number_of_keys() {
        let shuffled: [u64; 40] =
            core::array::from_fn(|i| (i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 59);
        for count in 0..=shuffled.len() {
            let (mut keys, mut expected) = (shuffled, shuffled);
            heapsort(&mut keys[..count]);
            expected[..count].sort_unstable();
            assert_eq!(keys, expected);
        }
    }
}
