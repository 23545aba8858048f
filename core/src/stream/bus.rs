//! What carries pixels to a panel.

use embedded_graphics_core::primitives::Rectangle;

/// A bus whose transfers are futures. Pixels come as RGB565 with the upper byte first, row by row.
#[expect(async_fn_in_trait, reason = "a bus stays on one core")]
pub trait Bus {
    /// Why a transfer failed.
    type Error;

    /// Waits until the panel starts a refresh. It is called once a frame, when the first pixels are ready.
    async fn wait_for_refresh(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Has the panel take the next pixels for this area.
    async fn window(&mut self, area: Rectangle) -> Result<(), Self::Error>;

    /// Sends the window's pixels, and ends when the bus is idle. The next tile is rendered after its first
    /// poll, which should start the DMA.
    async fn pixels(&mut self, bytes: &[u8]) -> Result<(), Self::Error>;
}

/// A bus without futures. Pixels come as RGB565 with the upper byte first, row by row.
pub trait BlockingBus {
    /// Why a transfer failed.
    type Error;

    /// As [`Bus::wait_for_refresh`].
    fn wait_for_refresh(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Sends the pixels of a window, and returns when the bus is idle. It calls `meanwhile` once its DMA
    /// runs, or never if it has none.
    fn send(
        &mut self,
        area: Rectangle,
        bytes: &[u8],
        meanwhile: impl FnOnce(),
    ) -> Result<(), Self::Error>;
}
