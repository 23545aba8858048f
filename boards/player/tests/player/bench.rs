//! SPI and pins that lead to a model of the panel.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use embedded_hal::digital::{self, OutputPin};
use embedded_hal::spi::{self, ErrorKind};
use smalti_player::models::ST7789;
use smalti_player::{Clock, Glass, Panel, Wire};
use smalti_sim::Picture;

/// Off the middle of the controller's memory, as on the ESP32-C6 board.
pub const SIZE: Size = Size::new(172, 320);
const OFFSET: u16 = 34;

struct Wires {
    model: smalti_sim::Panel,
    is_selected: bool,
    is_data: bool,
    /// Bytes that have been written but are not out yet.
    in_flight: Vec<u8>,
    /// How many more DMA transfers succeed.
    sound_transfers: usize,
}

/// The far end of the wires.
#[derive(Clone)]
pub struct Bench(Arc<Mutex<Wires>>);

impl Bench {
    pub fn start<'t>() -> (Self, Panel<'t, Self, Pin, ST7789>) {
        let visible = Rectangle::new(Point::new(OFFSET.into(), 0), SIZE);
        let real = smalti_sim::Glass::new(Size::new(240, 320), visible).inverted(true);
        let bench = Self(Arc::new(Mutex::new(Wires {
            model: smalti_sim::Panel::new(real),
            is_selected: false,
            is_data: false,
            in_flight: Vec::new(),
            sound_transfers: usize::MAX,
        })));
        let wire = Wire {
            spi: bench.clone(),
            hertz: 8_000_000,
            select: Pin(bench.clone(), |wires, is_high| wires.is_selected = !is_high),
            data: Pin(bench.clone(), |wires, is_high| wires.is_data = is_high),
        };
        let glass = Glass {
            offset: (OFFSET, 0),
            inverted: true,
            ..Glass::plain(SIZE.width as u16, SIZE.height as u16)
        };
        // A millisecond passes at each look.
        static MICROS: AtomicU64 = AtomicU64::new(0);
        let clock = Clock(|| MICROS.fetch_add(1000, Ordering::Relaxed));
        let panel = Panel::start(wire, None, ST7789, glass, clock).unwrap();
        (bench, panel)
    }

    pub fn picture(&self) -> Picture {
        self.0.lock().unwrap().model.picture().unwrap()
    }

    /// Has one DMA transfer fail, after so many more.
    pub fn fail_after(&self, transfers: usize) {
        self.0.lock().unwrap().sound_transfers = transfers;
    }
}

pub struct Pin(Bench, fn(&mut Wires, bool));

impl Pin {
    fn set(&self, is_high: bool) -> Result<(), Infallible> {
        let wires = &mut self.0.0.lock().unwrap();
        assert!(wires.in_flight.is_empty(), "a pin moved while SPI was busy");
        self.1(wires, is_high);
        Ok(())
    }
}

impl digital::ErrorType for Pin {
    type Error = Infallible;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(false)
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(true)
    }
}

impl spi::ErrorType for Bench {
    type Error = ErrorKind;
}

impl spi::SpiBus for Bench {
    fn write(&mut self, bytes: &[u8]) -> Result<(), ErrorKind> {
        self.0.lock().unwrap().in_flight.extend(bytes);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        let wires = &mut *self.0.lock().unwrap();
        assert!(wires.is_selected, "the panel is not listening");
        let bytes = std::mem::take(&mut wires.in_flight);
        match wires.is_data {
            true => wires.model.data(&bytes),
            false => bytes.into_iter().for_each(|byte| wires.model.command(byte)),
        }
        Ok(())
    }

    fn read(&mut self, _: &mut [u8]) -> Result<(), ErrorKind> {
        unreachable!("the panel has no MISO")
    }

    fn transfer(&mut self, read: &mut [u8], _: &[u8]) -> Result<(), ErrorKind> {
        self.read(read)
    }

    fn transfer_in_place(&mut self, bytes: &mut [u8]) -> Result<(), ErrorKind> {
        self.read(bytes)
    }
}

impl embedded_hal_async::spi::SpiBus for Bench {
    /// Reads its bytes late, as DMA does.
    async fn write(&mut self, bytes: &[u8]) -> Result<(), ErrorKind> {
        embassy_futures::yield_now().await;
        let mut wires = self.0.lock().unwrap();
        let left = wires.sound_transfers.checked_sub(1);
        wires.sound_transfers = left.unwrap_or(usize::MAX);
        left.ok_or(ErrorKind::Other)?;
        wires.in_flight.extend(bytes);
        Ok(())
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        spi::SpiBus::flush(self)
    }

    async fn read(&mut self, bytes: &mut [u8]) -> Result<(), ErrorKind> {
        spi::SpiBus::read(self, bytes)
    }

    async fn transfer(&mut self, read: &mut [u8], _: &[u8]) -> Result<(), ErrorKind> {
        spi::SpiBus::read(self, read)
    }

    async fn transfer_in_place(&mut self, bytes: &mut [u8]) -> Result<(), ErrorKind> {
        spi::SpiBus::read(self, bytes)
    }
}
