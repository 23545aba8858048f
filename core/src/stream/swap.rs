//! Whole framebuffers, for a panel that scans one.

use core::mem;

use heapless::Vec;

/// Two or three framebuffers, of which the one that is shown is never lent to draw on.
///
/// Each call is short, so a lock around it can be shared with the interrupt that starts a refresh. With
/// two buffers, rendering waits for each refresh. With three it never waits, and the newest frame wins.
///
/// ```
/// # use smalti::stream::SwapChain;
/// let [mut first, mut second] = [[0u16; 4]; 2];
/// let mut chain = SwapChain::double([&mut first, &mut second]);
///
/// let back = chain.take().unwrap();
/// back.fill(7); // or `frame.render_to(back)`
/// chain.present(back);
/// assert!(chain.take().is_none());
///
/// assert_eq!(chain.flip(), [7; 4]);
/// ```
#[derive(Debug)]
pub struct SwapChain<'b, P = u16> {
    shown: &'b mut [P],
    /// Finished, and waiting for a refresh.
    ready: Option<&'b mut [P]>,
    free: Vec<&'b mut [P], 2, u8>,
}

impl<'b, P> SwapChain<'b, P> {
    /// The first is shown first.
    pub fn double([shown, back]: [&'b mut [P]; 2]) -> Self {
        Self {
            shown,
            ready: None,
            free: Vec::from_array([back]),
        }
    }

    /// The first is shown first.
    pub fn triple([shown, back, spare]: [&'b mut [P]; 3]) -> Self {
        Self {
            shown,
            ready: None,
            free: Vec::from_array([back, spare]),
        }
    }

    /// Lends a buffer to draw on, unless each is shown, waiting or lent.
    pub fn take(&mut self) -> Option<&'b mut [P]> {
        self.free.pop()
    }

    /// Takes back a buffer that it lent, to show from the next refresh.
    pub fn present(&mut self, buffer: &'b mut [P]) {
        if let Some(passed_over) = self.ready.replace(buffer) {
            self.free.push(passed_over).ok();
        }
    }

    /// Gives the buffer to scan until the next call. Call it when a refresh has ended.
    pub fn flip(&mut self) -> &[P] {
        if let Some(ready) = self.ready.take() {
            self.free.push(mem::replace(&mut self.shown, ready)).ok();
        }
        self.shown
    }
}

#[cfg(feature = "defmt")]
impl<P> defmt::Format for SwapChain<'_, P> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "SwapChain({=usize} free)", self.free.len());
    }
}
