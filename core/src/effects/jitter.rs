//! Samples that lie off the pixels' centres.

use crate::draw::{Pass, Renderable};
use crate::target::Target;

/// A place within a pixel, in sixteenths of one from its centre, right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Offset([i8; 2]);

impl Offset {
    /// Each is kept from -8 to 8.
    pub const fn new(x: i8, y: i8) -> Self {
        const fn within(part: i8) -> i8 {
            if part < -8 {
                -8
            } else if part > 8 {
                8
            } else {
                part
            }
        }
        Self([within(x), within(y)])
    }

    /// Right and down.
    pub const fn sixteenths(self) -> [i8; 2] {
        self.0
    }
}

/// Where a pixel's `N` samples lie: 1 to 32 of them. Every pixel has the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pattern<const N: usize>([Offset; N]);

/// Numbers that depend only on the seed.
struct Dice(u32);

impl Dice {
    const fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let mixed = (self.0 ^ self.0 >> 15).wrapping_mul(0x9e37_79b1);
        ((mixed >> 16) as usize * end) >> 16
    }

    const fn offset(&mut self) -> Offset {
        Offset([self.below(16) as i8 - 8, self.below(16) as i8 - 8])
    }
}

/// So many 32nds of the way through one of a pixel's `cells` along an axis.
const fn in_cell(cell: usize, cells: usize, share: usize) -> i8 {
    ((32 * cell + share + cells) / (2 * cells)) as i8 - 8
}

impl<const N: usize> Pattern<N> {
    /// The most columns that divide the samples into as many rows or more.
    const COLUMNS: usize = {
        let mut columns = N.isqrt();
        while !N.is_multiple_of(columns) {
            columns -= 1;
        }
        columns
    };

    /// The middles of equal cells.
    pub const GRID: Self = Self::cells(None);

    /// A sample in each of `N` rows and each of `N` columns, which suits edges near the axes best.
    pub const ROTATED_GRID: Self = {
        let (mut offsets, mut sample, rows) = ([Offset([0; 2]); N], 0, N / Self::COLUMNS);
        while sample < N {
            let (column, row) = (sample % Self::COLUMNS, sample / Self::COLUMNS);
            let across = column * rows + (rows - 1 - row);
            offsets[sample] = Offset([in_cell(across, N, 16), in_cell(sample, N, 16)]);
            sample += 1;
        }
        Self::new(offsets)
    };

    /// These places.
    pub const fn new(offsets: [Offset; N]) -> Self {
        const { assert!(N >= 1 && N <= 32, "a pattern has 1 to 32 samples") };
        Self(offsets)
    }

    /// Anywhere.
    pub const fn random(seed: u32) -> Self {
        Self::scattered(seed, 1)
    }

    /// Anywhere in each cell of the [grid](Self::GRID).
    pub const fn jittered(seed: u32) -> Self {
        Self::cells(Some(Dice(seed)))
    }

    /// At random, but far from each other and from the next pixel's: a Poisson disc, by best candidates.
    pub const fn poisson(seed: u32) -> Self {
        Self::scattered(seed, 256)
    }

    /// In order.
    pub const fn offsets(&self) -> &[Offset; N] {
        &self.0
    }

    const fn cells(mut dice: Option<Dice>) -> Self {
        let (mut offsets, mut sample) = ([Offset([0; 2]); N], 0);
        while sample < N {
            let [x, y] = match &mut dice {
                Some(dice) => [dice.below(32), dice.below(32)],
                None => [16; 2],
            };
            offsets[sample] = Offset([
                in_cell(sample % Self::COLUMNS, Self::COLUMNS, x),
                in_cell(sample / Self::COLUMNS, N / Self::COLUMNS, y),
            ]);
            sample += 1;
        }
        Self::new(offsets)
    }

    /// Each sample is the loneliest of so many `tries`.
    const fn scattered(seed: u32, tries: usize) -> Self {
        let (mut offsets, mut dice, mut turn, mut best) = ([Offset([0; 2]); N], Dice(seed), 0, 0);
        while turn < N * tries {
            let (sample, candidate) = (turn / tries, dice.offset());
            let room = room(candidate, offsets.split_at(sample).0);
            if turn.is_multiple_of(tries) || room > best {
                (offsets[sample], best) = (candidate, room);
            }
            turn += 1;
        }
        Self::new(offsets)
    }
}

/// The square of the distance to the nearest of `others`, in this pixel or a neighbour.
const fn room(Offset([x, y]): Offset, mut others: &[Offset]) -> i32 {
    const fn apart(a: i8, b: i8) -> i32 {
        (((a - b + 8) & 15) as i32 - 8).pow(2)
    }
    let mut least = i32::MAX;
    while let [Offset([other_x, other_y]), rest @ ..] = others {
        let square = apart(x, *other_x) + apart(y, *other_y);
        (least, others) = (if square < least { square } else { least }, rest);
    }
    least
}

/// Anything, sampled at an offset from each pixel's centre.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Jittered<D> {
    scene: D,
    offset: Offset,
}

impl<D> Jittered<D> {
    /// The picture moves against `offset`.
    pub const fn new(scene: D, offset: Offset) -> Self {
        Self { scene, offset }
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Jittered<D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let outer = *pass.walk.window();
        pass.walk.window().set_jitter(self.offset.0);
        self.scene.submit(pass);
        *pass.walk.window() = outer;
    }
}
