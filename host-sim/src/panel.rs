//! A model of an SPI panel: what its glass shows, given the bytes that it was sent.

use embedded_graphics_core::geometry::{OriginDimensions, Size};
use embedded_graphics_core::primitives::{PointsIter, Rectangle};

use crate::picture::Picture;

// The commands of the MIPI Display Command Set that change the picture.
const RESET: u8 = 0x01;
const SLEEP: u8 = 0x10;
const WAKE: u8 = 0x11;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_OFF: u8 = 0x28;
const DISPLAY_ON: u8 = 0x29;
const COLUMNS: u8 = 0x2a;
const ROWS: u8 = 0x2b;
const WRITE: u8 = 0x2c;
const ADDRESS_MODE: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3a;

// The bits of the address mode.
const MIRROR_ROWS: u8 = 0x80;
const MIRROR_COLUMNS: u8 = 0x40;
const EXCHANGE: u8 = 0x20;
const BGR: u8 = 0x08;

/// How a panel is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Glass {
    memory: Size,
    visible: Rectangle,
    inverted: bool,
    bgr: bool,
}

impl Glass {
    /// Shows the `visible` part of a controller's `memory`, which is 240x320 in an ST7789.
    ///
    /// # Panics
    ///
    /// If that part does not lie within the memory.
    pub const fn new(memory: Size, visible: Rectangle) -> Self {
        const fn fits(start: i32, length: u32, room: u32) -> bool {
            start >= 0 && start as u64 + length as u64 <= room as u64
        }
        let Rectangle { top_left, size } = visible;
        assert!(
            fits(top_left.x, size.width, memory.width)
                && fits(top_left.y, size.height, memory.height),
            "the visible part must lie within the memory"
        );
        Self {
            memory,
            visible,
            inverted: false,
            bgr: false,
        }
    }

    /// Whether colours are right only with inversion on. By default they are right with it off.
    pub const fn inverted(self, inverted: bool) -> Self {
        Self { inverted, ..self }
    }

    /// Whether colours are right only in blue, green, red order. By default red comes first.
    pub const fn bgr(self, bgr: bool) -> Self {
        Self { bgr, ..self }
    }
}

/// That of the visible part.
impl OriginDimensions for Glass {
    fn size(&self) -> Size {
        self.visible.size
    }
}

/// Something that a real panel would show as a wrong picture, or as none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misuse {
    /// It was never woken, or never switched on.
    #[error("the panel is asleep or switched off")]
    Dark,
    /// Pixels came before the format was set to sixteen bits.
    #[error("the pixel format is not RGB565")]
    Format,
    /// A window is empty, or leaves the controller's memory.
    #[error("a window lies outside the panel's memory")]
    Window,
    /// A window was sent more pixels than it holds, or half of one.
    #[error("the pixels do not fit their window")]
    Length,
}

/// A controller such as the ST7789, ILI9341 or GC9A01, and its glass.
///
/// A test's mock of the bus hands it each byte, and then looks at the picture.
///
/// ```
/// use embedded_graphics_core::{prelude::*, primitives::Rectangle};
/// use smalti_sim::{Glass, Misuse, Panel};
///
/// let visible = Rectangle::new(Point::zero(), Size::new(2, 1));
/// let mut panel = Panel::new(Glass::new(Size::new(240, 320), visible));
/// assert_eq!(panel.picture(), Err(Misuse::Dark));
///
/// let bytes: [(u8, &[u8]); 6] = [
///     (0x11, &[]),                       // Wake
///     (0x29, &[]),                       // Switch on
///     (0x3a, &[0x55]),                   // RGB565
///     (0x2a, &[0, 0, 0, 1]),             // Columns 0 to 1
///     (0x2b, &[0, 0, 0, 0]),             // Row 0
///     (0x2c, &[0xf8, 0x00, 0x00, 0x1f]), // Red and blue
/// ];
/// for (command, data) in bytes {
///     panel.command(command);
///     panel.data(data);
/// }
/// assert_eq!(panel.picture()?.pixels(), [0xf800, 0x001f]);
/// # Ok::<(), Misuse>(())
/// ```
#[derive(Clone, Debug)]
pub struct Panel {
    glass: Glass,
    memory: Vec<u16>,
    registers: Registers,
    /// The last command, and the data that has followed it but is not yet in memory.
    command: u8,
    data: Vec<u8>,
    /// How many pixels of the window have been written.
    written: u32,
    misuse: Option<Misuse>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Registers {
    awake: bool,
    on: bool,
    inverted: bool,
    is_565: bool,
    mode: u8,
    /// The first and the last of each.
    columns: [u32; 2],
    rows: [u32; 2],
}

impl Panel {
    /// As it is at power-on, with a pattern in its memory.
    pub fn new(glass: Glass) -> Self {
        let pixels = 0..glass.memory.width * glass.memory.height;
        Self {
            glass,
            memory: pixels
                .map(|index| (index.wrapping_mul(0x9e37_79b1) >> 16) as u16)
                .collect(),
            registers: Registers::default(),
            command: 0,
            data: Vec::new(),
            written: 0,
            misuse: None,
        }
    }

    /// Takes a byte that came with the D/C pin low.
    pub fn command(&mut self, command: u8) {
        if self.command == WRITE && !self.data.is_empty() {
            self.misuse.get_or_insert(Misuse::Length);
        }
        (self.command, self.written) = (command, 0);
        self.data.clear();
        let registers = &mut self.registers;
        match command {
            RESET => *registers = Registers::default(),
            SLEEP | WAKE => registers.awake = command == WAKE,
            INVERSION_OFF | INVERSION_ON => registers.inverted = command == INVERSION_ON,
            DISPLAY_OFF | DISPLAY_ON => registers.on = command == DISPLAY_ON,
            _ => {}
        }
    }

    /// Takes bytes that came with the D/C pin high.
    pub fn data(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.data.push(byte);
            let word = |upper, lower| u16::from_be_bytes([upper, lower]);
            let range = |a, b, c, d| [word(a, b).into(), word(c, d).into()];
            match (self.command, &self.data[..]) {
                (COLUMNS, &[a, b, c, d]) => self.registers.columns = range(a, b, c, d),
                (ROWS, &[a, b, c, d]) => self.registers.rows = range(a, b, c, d),
                (ADDRESS_MODE, &[mode]) => self.registers.mode = mode,
                (PIXEL_FORMAT, &[format]) => self.registers.is_565 = format & 7 == 5,
                (WRITE, &[upper, lower]) => {
                    self.data.clear();
                    if let Err(misuse) = self.write(word(upper, lower)) {
                        self.misuse.get_or_insert(misuse);
                    }
                }
                _ => {}
            }
        }
    }

    fn write(&mut self, pixel: u16) -> Result<(), Misuse> {
        let Registers {
            mode,
            columns,
            rows,
            is_565,
            ..
        } = self.registers;
        let Size { width, height } = self.glass.memory;
        let (across, down) = if mode & EXCHANGE == 0 {
            (width, height)
        } else {
            (height, width)
        };
        if !is_565 {
            return Err(Misuse::Format);
        }
        if columns[0] > columns[1] || rows[0] > rows[1] || columns[1] >= across || rows[1] >= down {
            return Err(Misuse::Window);
        }
        let length = columns[1] - columns[0] + 1;
        let (column, row) = (
            columns[0] + self.written % length,
            rows[0] + self.written / length,
        );
        if row > rows[1] {
            return Err(Misuse::Length);
        }
        let (x, y) = if mode & EXCHANGE == 0 {
            (column, row)
        } else {
            (row, column)
        };
        let x = if mode & MIRROR_COLUMNS == 0 {
            x
        } else {
            width - 1 - x
        };
        let y = if mode & MIRROR_ROWS == 0 {
            y
        } else {
            height - 1 - y
        };
        self.memory[(y * width + x) as usize] = pixel;
        self.written += 1;
        Ok(())
    }

    /// What the glass shows, with the memory's first row at the top.
    ///
    /// # Errors
    ///
    /// The first misuse so far.
    pub fn picture(&self) -> Result<Picture, Misuse> {
        let (glass, registers) = (self.glass, self.registers);
        match self.misuse {
            Some(misuse) => return Err(misuse),
            None if !(registers.awake && registers.on) => return Err(Misuse::Dark),
            None => {}
        }
        let shown = glass.visible.points().map(|at| {
            let stored = self.memory[at.y as usize * glass.memory.width as usize + at.x as usize];
            let lit = if registers.inverted == glass.inverted {
                stored
            } else {
                !stored
            };
            match (registers.mode & BGR != 0) == glass.bgr {
                true => lit,
                false => lit << 11 | lit & 0x07e0 | lit >> 11,
            }
        });
        Ok(Picture::new(glass.visible.size, shown.collect()))
    }
}
