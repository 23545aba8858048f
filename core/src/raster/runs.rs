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

/// How a run's varyings change to the next column and to the next row.
pub type Derivatives<V> = [V; 2];

/// Shades runs. Each has derivatives, or none has.
pub type Sink<'a, V> = dyn FnMut(&[Run<V>], &[Derivatives<V>]) + 'a;

/// The runs that wait. `D` is `RUNS` if they need derivatives, and otherwise zero.
pub struct Runs<'a, V, const D: usize> {
    count: usize,
    /// The index that raster pixel (0, 0) would have.
    origin: i32,
    pub stride: i32,
    sink: &'a mut Sink<'a, V>,
    list: [Run<V>; RUNS],
    derivatives: [Derivatives<V>; D],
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
            derivatives: [[V::ZERO; 2]; D],
        }
    }

    /// Where a raster pixel is in the tile's buffers, or would be.
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> i32 {
        self.origin + y * self.stride + x
    }

    #[inline(always)]
    pub fn push(&mut self, run: Run<V>, derivatives: impl FnOnce() -> Derivatives<V>) {
        *self.next(derivatives) = run;
    }

    /// Adds a run, for the caller to fill in.
    #[inline(always)]
    pub fn next(&mut self, derivatives: impl FnOnce() -> Derivatives<V>) -> &mut Run<V> {
        let mut count = self.count;
        if count >= RUNS {
            core::hint::cold_path();
            self.flush();
            count = 0;
        }
        if let Some(slot) = self.derivatives.get_mut(count) {
            *slot = derivatives();
        }
        self.count = count + 1;
        &mut self.list[count]
    }

    #[inline(never)]
    pub fn flush(&mut self) {
        (self.sink)(&self.list[..self.count.min(RUNS)], &self.derivatives);
        self.count = 0;
    }
}
