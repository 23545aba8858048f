//! What rasterizing makes: runs of pixels along which everything steps evenly.
//!
//! They are shaded a few at a time. So a shader's only loop is a short one with every register to
//! itself, and the code that makes runs is shared by all shaders with the same varyings.

use crate::varying::Varying;
use crate::view::Rect;

/// The most runs that wait to be shaded.
pub const RUNS: usize = 16;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Run<V> {
    /// Its first pixel's place in the tile's buffers.
    pub start: u32,
    /// The place after its last. Steps are meaningless if it has only one.
    pub end: u32,
    pub depth: i32,
    pub value: V,
    pub depth_step: i32,
    pub step: V,
}

impl<V: Varying> Run<V> {
    /// Leaves out its first pixels, which lie in another tile.
    #[inline(always)]
    pub fn skip(&mut self, pixels: i32) {
        self.start = self.start.wrapping_add_signed(pixels);
        self.depth = self
            .depth
            .wrapping_add(self.depth_step.wrapping_mul(pixels));
        self.value = self.value.advance(self.step, pixels);
    }
}

/// What only some draws need to know of a run.
#[derive(Clone, Copy)]
pub struct Detail<V> {
    /// How its varyings change to the next column and to the next row.
    pub derivatives: [V; 2],
    /// The greater of its depth's two changes.
    pub depth_slope: u32,
    /// How much of each pixel it covers, out of 256.
    pub coverage: u32,
}

impl<V: Varying> Detail<V> {
    pub const NONE: Self = Self {
        derivatives: [V::ZERO; 2],
        depth_slope: 0,
        coverage: 256,
    };

    /// A triangle's.
    #[inline(always)]
    pub fn new(derivatives: [V; 2], [dx, dy]: [i32; 2]) -> Self {
        Self {
            derivatives,
            depth_slope: dx.unsigned_abs().max(dy.unsigned_abs()),
            ..Self::NONE
        }
    }
}

/// Runs to be shaded, all of front faces or all of back ones.
pub struct Waiting<'a, V> {
    pub runs: &'a [Run<V>],
    /// One for each run, or none at all.
    pub details: &'a [Detail<V>],
    pub back: bool,
}

pub type Sink<'a, V> = dyn FnMut(&Waiting<'_, V>) + 'a;

/// The runs that wait. `D` is `RUNS` if they need details, and otherwise zero.
pub struct Runs<'a, V, const D: usize> {
    count: usize,
    /// The index that raster pixel (0, 0) would have.
    origin: i32,
    pub stride: i32,
    sink: &'a mut Sink<'a, V>,
    list: [Run<V>; RUNS],
    details: [Detail<V>; D],
    back: bool,
}

impl<'a, V: Varying, const D: usize> Runs<'a, V, D> {
    #[inline(always)]
    pub fn new(tile: Rect, sink: &'a mut Sink<'a, V>) -> Self {
        let stride = tile.size().x();
        let blank = Run {
            start: 0,
            end: 0,
            depth: 0,
            value: V::ZERO,
            depth_step: 0,
            step: V::ZERO,
        };
        Self {
            count: 0,
            origin: -tile.low.y() * stride - tile.low.x(),
            stride,
            sink,
            list: [blank; RUNS],
            details: [Detail::NONE; D],
            back: false,
        }
    }

    /// Where a raster pixel is in the tile's buffers, or would be.
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> i32 {
        self.origin + y * self.stride + x
    }

    #[inline(always)]
    pub fn push(&mut self, run: Run<V>, detail: impl FnOnce() -> Detail<V>) {
        *self.next(detail) = run;
    }

    /// Adds a run, for the caller to fill in.
    #[inline(always)]
    pub fn next(&mut self, detail: impl FnOnce() -> Detail<V>) -> &mut Run<V> {
        let mut count = self.count;
        if count >= RUNS {
            core::hint::cold_path();
            self.flush();
            count = 0;
        }
        if let Some(slot) = self.details.get_mut(count) {
            *slot = detail();
        }
        self.count = count + 1;
        &mut self.list[count]
    }

    /// Has the runs that follow be of front or of `back` faces.
    #[inline(always)]
    pub fn turn(&mut self, back: bool) {
        if self.back != back {
            self.flush();
            self.back = back;
        }
    }

    #[inline(never)]
    pub fn flush(&mut self) {
        (self.sink)(&Waiting {
            runs: &self.list[..self.count.min(RUNS)],
            details: &self.details,
            back: self.back,
        });
        self.count = 0;
    }
}
