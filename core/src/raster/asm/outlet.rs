//! How a kernel hands its runs on.

use core::ptr;

use crate::raster::runs::Runs;

/// Where runs go. A kernel calls `flush` with its next run's place if that is beyond `last`, and goes
/// on from the place that it gives.
#[repr(C)]
pub struct Outlet<'a> {
    pub next: *mut i32,
    last: *mut i32,
    runs: *mut Runs<'a>,
    flush: unsafe extern "C" fn(*mut Runs<'a>, *mut i32) -> *mut i32,
}

impl<'a> Outlet<'a> {
    /// Leaves at least `least` words free from `last`.
    #[inline(always)]
    pub fn new(runs: &mut Runs<'a>, least: usize) -> Self {
        unsafe extern "C" fn flush(runs: *mut Runs<'_>, next: *mut i32) -> *mut i32 {
            // SAFETY: nothing else uses the runs while a kernel has them.
            let runs = unsafe { &mut *runs };
            runs.advance_to(next);
            runs.flush();
            runs.places(0).0
        }
        let (next, last) = runs.places(least);
        Self {
            next,
            last,
            runs: ptr::from_mut(runs),
            flush,
        }
    }
}
