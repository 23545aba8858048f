//! What a panel holds, and so what a frame has to send.

use core::mem;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;

use super::layout::Layout;
use super::outcome::{Sent, StreamError};
use crate::draw::Stats;
use crate::output::Tile;
use crate::render::Frame;
use crate::simd::keep_rolled;
use crate::target::Target;

#[derive(Debug)]
pub struct Ledger<'b> {
    pub layout: Layout,
    /// Of what the panel holds of each tile, or `UNKNOWN`.
    pub hashes: Option<&'b mut [u32]>,
    /// All that the next frame sends, if not the whole screen.
    pub only: Option<Rectangle>,
    /// Whether the last frame ended well. One that fails or is dropped leaves this false.
    pub is_sound: bool,
    /// That frame's screen and tile.
    grid: (Size, Size),
}

const UNKNOWN: u32 = 0;

/// A part of a tile that the panel lacks.
#[derive(Clone, Copy)]
pub struct Due {
    pub part: Rectangle,
    /// The tile's number, and what to note once it is sent.
    number: usize,
    hash: u32,
}

impl Ledger<'_> {
    pub const NEW: Self = Self {
        layout: Layout {
            origin: Point::zero(),
            scale: 1,
            alignment: 1,
            round: false,
        },
        hashes: None,
        only: None,
        is_sound: false,
        grid: (Size::zero(), Size::zero()),
    };

    /// Gives the area that a frame is to send, with a buffer of `room` pixels.
    pub fn begin<E>(
        &mut self,
        grid @ (screen, tile): (Size, Size),
        room: usize,
    ) -> Result<Rectangle, StreamError<E>> {
        let is_known = mem::take(&mut self.is_sound) & (mem::replace(&mut self.grid, grid) == grid);
        let only = self.only.take().filter(|_| is_known);
        let minimum = (tile.width * tile.height * self.layout.scale.pow(2)) as usize;
        if room < minimum {
            return Err(StreamError::Buffer { minimum });
        }
        if !self.layout.aligns(screen, tile) {
            return Err(StreamError::Alignment);
        }
        let minimum =
            (screen.width.div_ceil(tile.width) * screen.height.div_ceil(tile.height)) as usize;
        match &mut self.hashes {
            Some(hashes) if hashes.len() < minimum => return Err(StreamError::Hashes { minimum }),
            Some(hashes) if !is_known => hashes.fill(UNKNOWN),
            _ => {}
        }
        Ok(only.map_or(Rectangle::new(Point::zero(), screen), |area| {
            within(area, screen)
        }))
    }

    /// Draws the next tile that shows within `wanted`, and says what is due of it.
    pub fn render<'t, T: Target, const HALF: bool>(
        &self,
        frame: &'t mut Frame<'_, '_, T, HALF>,
        wanted: Rectangle,
        under: &mut dyn FnMut(&mut Tile<'_, T>),
        over: &mut dyn FnMut(&mut Tile<'_, T>),
    ) -> Option<(Tile<'t, T>, Option<Due>)> {
        let (screen, size) = self.grid;
        let (area, part) = loop {
            let area = frame.next_area()?;
            if let Some(part) = self.layout.visible(screen, area.intersection(&wanted)) {
                break (area, part);
            }
        };
        let mut tile = frame.draw::<false>(area, under)?;
        over(&mut tile);
        let (column, row) = (
            area.top_left.x as u32 / size.width,
            area.top_left.y as u32 / size.height,
        );
        let number = (row * screen.width.div_ceil(size.width) + column) as usize;
        let mut due = Due {
            part,
            number,
            hash: UNKNOWN,
        };
        if let Some(hashes) = &self.hashes {
            let now = hash(bytemuck::cast_slice(tile.pixels));
            if hashes.get(number) == Some(&now) {
                return Some((tile, None));
            }
            // If only a part is sent, the panel holds some of each picture.
            if wanted.intersection(&area) == area {
                due.hash = now;
            }
        }
        Some((tile, Some(due)))
    }

    /// Notes that what was due has been sent as these bytes.
    pub fn note(&mut self, due: Due, bytes: &[u8], sent: &mut Sent) {
        if let Some(hash) = self.hashes.as_mut().and_then(|all| all.get_mut(due.number)) {
            *hash = due.hash;
        }
        (sent.windows, sent.bytes) = (sent.windows + 1, sent.bytes + bytes.len() as u32);
    }

    pub fn end(&mut self, sent: Sent, stats: Stats) -> Sent {
        self.is_sound = true;
        Sent { stats, ..sent }
    }
}

/// Unlike an intersection, this cannot overflow.
fn within(Rectangle { top_left, size }: Rectangle, screen: Size) -> Rectangle {
    let range = |start: i32, length: u32, side: u32| {
        let [start, end] =
            [start, start.saturating_add_unsigned(length)].map(|at| at.clamp(0, side as i32));
        (start, end.abs_diff(start))
    };
    let ((x, width), (y, height)) = (
        range(top_left.x, size.width, screen.width),
        range(top_left.y, size.height, screen.height),
    );
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

/// Never `UNKNOWN`. The shift brings a word's upper bits down, so that no two changes simply cancel.
#[inline(never)]
fn hash(bytes: &[u8]) -> u32 {
    let mix = |hash: u32, word: u32| {
        let product = (hash ^ word).wrapping_mul(0x9e37_79b1);
        product ^ product >> 15
    };
    let (first, words, last) = bytemuck::pod_align_to::<u8, u32>(bytes);
    let (blocks, rest) = words.as_chunks::<16>();
    let mut hash = 1;
    for part in [first, bytemuck::must_cast_slice(rest), last] {
        for &byte in part {
            keep_rolled();
            hash = mix(hash, byte.into());
        }
    }
    for block in blocks {
        keep_rolled();
        hash = block.iter().fold(hash, |hash, &word| mix(hash, word));
    }
    hash.max(UNKNOWN + 1)
}
