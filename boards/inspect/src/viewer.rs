//! Looks at a board's panel, and compares it with the simulator.

use anyhow::{Result, bail, ensure};
use embedded_graphics_core::geometry::{OriginDimensions, Point, Size};
use embedded_graphics_core::primitives::{PointsIter, Rectangle};
use smalti_sim::{Panel, Picture};

use crate::boards::Board;
use crate::emulator::Command;

const COLUMNS: u8 = 0x2a;
const ROWS: u8 = 0x2b;
const WRITE: u8 = 0x2c;
const TEARING_ON: u8 = 0x35;

pub struct Viewer {
    board: &'static Board,
    panel: Panel,
    /// Whether the panel has been told to signal the start of each scan.
    pub signals_scans: bool,
}

impl Viewer {
    pub fn new(board: &'static Board) -> Self {
        Self {
            board,
            panel: Panel::new(board.glass),
            signals_scans: false,
        }
    }

    pub fn receive(&mut self, commands: &[Command]) {
        for Command { code, data } in commands {
            self.signals_scans |= *code == TEARING_ON && data == &[0];
            self.panel.command(*code);
            self.panel.data(data);
        }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        Rectangle::new(Point::zero(), self.board.screen()).points()
    }

    /// Whether there is glass at the middle of a pixel.
    fn shows(&self, at: Point) -> bool {
        let side = self.board.screen().width as i32;
        let [x, y] = [at.x, at.y].map(|it| 2 * it + 1 - side);
        !self.board.is_round || x * x + y * y <= side * side
    }

    /// The right way up, and black where there is no glass.
    pub fn picture(&self) -> Result<Picture> {
        let shown = self.panel.picture()?;
        let width = shown.size().width as i32;
        let pixels = self.points().map(|at| match self.board.is_sideways {
            _ if !self.shows(at) => 0,
            true => shown.pixels()[(at.x * width + width - 1 - at.y) as usize],
            false => shown.pixels()[(at.y * width + at.x) as usize],
        });
        Ok(Picture::new(self.board.screen(), pixels.collect()))
    }

    pub fn compare(&self, expected: &Picture) -> Result<()> {
        let picture = self.picture()?;
        let pairs = self
            .points()
            .zip(picture.pixels().iter().zip(expected.pixels()));
        let mut wrong =
            pairs.filter(|&(at, (shown, expected))| self.shows(at) && shown != expected);
        if let Some((at, (shown, expected))) = wrong.next() {
            let count = wrong.count() + 1;
            bail!(
                "{count} pixels are not the simulator's: that at {at} is {shown:04x}, not {expected:04x}"
            );
        }
        Ok(())
    }
}

pub fn count_windows(commands: &[Command]) -> usize {
    commands.iter().filter(|it| it.code == WRITE).count()
}

/// Each window must be as wide as the screen, and below the last.
pub fn check_bands(commands: &[Command], screen: Size) -> Result<()> {
    let mut next_row = 0;
    for Command { code, data } in commands {
        if let &[a, b, c, d] = &data[..] {
            let [first, last] = [[a, b], [c, d]].map(|it| u32::from(u16::from_be_bytes(it)));
            if *code == COLUMNS {
                ensure!(
                    [first, last] == [0, screen.width - 1],
                    "a window is not a band"
                );
            } else if *code == ROWS {
                ensure!(first >= next_row, "the band at row {first} is out of order");
                next_row = last + 1;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::BOARDS;

    const INVERSION_ON: u8 = 0x21;

    fn command(code: u8, data: &[u8]) -> Command {
        let data = data.to_vec();
        Command { code, data }
    }

    fn red_band(top: u8) -> Vec<Command> {
        vec![
            command(COLUMNS, &[0, 0, 0, 239]),
            command(ROWS, &[0, top, 0, top + 119]),
            command(WRITE, &[0xf8, 0].repeat(240 * 120)),
        ]
    }

    fn is_red(inversion: u8, bands: &[u8]) -> bool {
        let mut viewer = Viewer::new(&BOARDS[1]);
        viewer.receive(&[0x11, 0x29, inversion].map(|code| command(code, &[])));
        viewer.receive(&[command(0x3a, &[0x55])]);
        bands.iter().for_each(|&top| viewer.receive(&red_band(top)));
        let red = Picture::new(Size::new(240, 240), vec![0xf800; 240 * 240]);
        viewer.compare(&red).is_ok()
    }

    #[test]
    fn wrong_inversion_and_a_dropped_window_are_noticed() {
        assert!(is_red(INVERSION_ON, &[0, 120]));
        assert!(!is_red(INVERSION_ON - 1, &[0, 120]));
        assert!(!is_red(INVERSION_ON, &[0]));
    }

    #[test]
    fn bands_must_be_whole_and_in_scan_order() {
        let check =
            |tops: [u8; 2], width| check_bands(&tops.map(red_band).concat(), Size::new(width, 240));
        assert!(check([0, 120], 240).is_ok());
        assert!(check([120, 0], 240).is_err());
        assert!(check([0, 120], 320).is_err());
    }
}
