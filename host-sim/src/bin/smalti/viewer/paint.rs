//! Lays out the window: the panel, a sidebar, a line of status, and the help.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use smalti_sim::internal::to_image;

use super::canvas::{
    ACCENT, ALARM, BRIGHT, CARD, Canvas, DIM, LETTER, LINE, RULE, area, shortened, text_width,
};
use super::keys::HELP;
use super::{Viewer, sidebar};
use crate::stage::{Subject, View};

const MARGIN: i32 = 16;
const STATUS_HEIGHT: i32 = 26;
/// The room for the panel in a new window: twice 320x240.
const USUAL_ROOM: Size = Size::new(640, 480);
/// A larger panel is shrunk, so that a new window fits a laptop's screen.
const MOST_ROOM: Size = Size::new(1024, 720);

impl Viewer {
    /// A size for a new window.
    pub fn window_size(&self) -> Size {
        let room = self.picture().size().component_max(USUAL_ROOM);
        let around = Size::new(sidebar::WIDTH as u32, STATUS_HEIGHT as u32);
        room.component_min(MOST_ROOM) + Size::new_equal(2 * MARGIN as u32) + around
    }

    /// All that a window of this size shows.
    pub fn paint(&self, size: Size) -> Canvas {
        let mut canvas = Canvas::new(size);
        let stage = self.stage(size);
        self.paint_panel(&mut canvas, stage);
        if self.shows_sidebar {
            let (left, height) = (stage.size.width as i32, stage.size.height as i32);
            sidebar::paint(self, &mut canvas, area(left, 0, sidebar::WIDTH, height));
        }
        self.paint_status(&mut canvas);
        if let Some(fault) = &self.fault {
            paint_fault(&mut canvas, stage, fault);
        }
        if self.shows_help {
            paint_help(&mut canvas, stage);
        }
        canvas
    }

    /// How many of a window's pixels one of the panel's spans: a whole number, unless below one.
    pub(super) fn magnification(&self, window: Size) -> f64 {
        let (room, panel) = (
            self.stage(window).offset(-MARGIN).size,
            self.picture().size(),
        );
        let fit = |room: u32, panel: u32| f64::from(room.max(1)) / f64::from(panel);
        let fit = fit(room.width, panel.width).min(fit(room.height, panel.height));
        if fit < 1.0 { fit } else { fit.floor() }
    }

    /// What the sidebar and the status leave of a window.
    fn stage(&self, window: Size) -> Rectangle {
        let width = window.width as i32 - i32::from(self.shows_sidebar) * sidebar::WIDTH;
        area(0, 0, width, window.height as i32 - STATUS_HEIGHT)
    }

    fn paint_panel(&self, canvas: &mut Canvas, stage: Rectangle) {
        let (scale, size) = (self.magnification(canvas.size()), self.picture().size());
        let scaled = |at: Point| {
            let [x, y] = [at.x, at.y].map(|it| (f64::from(it) * scale) as i32);
            Point::new(x, y)
        };
        let corner = (Point::zero() + stage.size - scaled(Point::zero() + size)) / 2;
        let image = to_image(self.picture());
        for (x, y, &image::Rgb([red, green, blue])) in image.enumerate_pixels() {
            let at = Point::new(x as i32, y as i32);
            if self.shown.panel.has_pixel(size, at) {
                let block = Size::new_equal(scale.ceil() as u32);
                let block = Rectangle::new(corner + scaled(at), block);
                canvas.fill(block, Rgb888::new(red, green, blue));
            }
        }
        if self.shown.view != View::Tiles {
            return;
        }
        for tile in self.drawn.frame.tiles.iter().filter(|it| it.primitives > 0) {
            let (label, room) = (
                tile.primitives.to_string(),
                scaled(Point::zero() + tile.area.size),
            );
            let at = corner + scaled(tile.area.top_left) + Point::new(4, 3);
            if room.x > text_width(&label) + 4 && room.y > LINE {
                canvas.bold(&label, at + Point::new(1, 1), CARD);
                canvas.bold(&label, at, BRIGHT);
            }
        }
    }

    fn paint_status(&self, canvas: &mut Canvas) {
        let (width, height) = (canvas.size().width as i32, canvas.size().height as i32);
        let top = height - STATUS_HEIGHT;
        canvas.fill(area(0, top, width, STATUS_HEIGHT), CARD);
        canvas.fill(area(0, top, width, 1), RULE);
        let hint = match self.subject {
            Subject::StillLife => "H help    Drag to orbit    Tab demos    1-5 views    P panels",
            Subject::Demo(_) => "H help    Arrows buttons    Tab next demo    Space pause",
            Subject::Model(_) => {
                "H help    Drag to orbit    Wheel to zoom    1-5 views    P panels"
            }
        };
        let (text, color) = match &self.notice {
            Some((notice, _)) => (notice.as_str(), ACCENT),
            None => (hint, DIM),
        };
        let text = shortened(text, width - 2 * MARGIN);
        canvas.text(&text, Point::new(MARGIN, top + 7), color);
    }
}

fn paint_fault(canvas: &mut Canvas, stage: Rectangle, fault: &str) {
    const MOST_LINES: usize = 6;
    let width = stage.size.width as i32;
    let letters: Vec<char> = fault.chars().collect();
    let lines = letters.chunks(((width - 2 * MARGIN) / LETTER).max(1) as usize);
    let lines = lines.take(MOST_LINES);
    canvas.fill(area(0, 0, width, (lines.len() as i32 + 2) * LINE), ALARM);
    let mut at = Point::new(MARGIN, LINE / 2);
    canvas.bold("Still showing the last model that baked", at, BRIGHT);
    for line in lines {
        at.y += LINE;
        canvas.text(&String::from_iter(line), at, BRIGHT);
    }
}

fn paint_help(canvas: &mut Canvas, stage: Rectangle) {
    let widest = |column: fn(&(&'static str, &'static str)) -> &'static str| {
        let widths = HELP.iter().map(|row| text_width(column(row)));
        widths.max().unwrap_or(0)
    };
    let keys = widest(|row| row.0) + 3 * LETTER;
    let width = keys + widest(|row| row.1) + 3 * MARGIN;
    let height = HELP.len() as i32 * LINE + 3 * MARGIN;
    let corner = (stage.center() - Point::new(width, height) / 2).component_max(Point::zero());
    let card = area(corner.x, corner.y, width, height);
    canvas.fill(card.offset(1), RULE);
    canvas.fill(card, CARD);
    let mut at = corner + Point::new_equal(3 * MARGIN / 2);
    for (key, action) in HELP {
        canvas.bold(key, at, ACCENT);
        canvas.text(action, at + Point::new(keys, 0), BRIGHT);
        at.y += LINE;
    }
}
