//! The figures beside the panel.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::Viewer;
use super::canvas::{
    ACCENT, BRIGHT, CARD, Canvas, DIM, LETTER, LINE, RULE, area, shortened, text_width,
};
use crate::stage::{Subject, View};
use crate::text::{grouped, printable};

pub const WIDTH: i32 = 250;
const MARGIN: i32 = 13;
const INSIDE: i32 = WIDTH - 2 * MARGIN;

pub fn paint(viewer: &Viewer, canvas: &mut Canvas, place: Rectangle) {
    canvas.fill(place, CARD);
    let at = place.top_left + Point::new_equal(MARGIN);
    canvas.bold(&shortened(viewer.subject.name(), INSIDE), at, BRIGHT);
    let at = at + Point::new(0, LINE + 2);
    let rows = &mut Rows { canvas, at };
    model(viewer, rows);
    clock(viewer, rows);
    view(viewer, rows);
    panel(viewer, rows);
    frame(viewer, rows);
}

fn model(viewer: &Viewer, rows: &mut Rows<'_>) {
    let Some(model) = viewer.subject.model() else {
        return;
    };
    let summary = model.summary();
    rows.figure("triangles", &grouped(summary.triangles));
    rows.figure("flash", &format!("{} B", grouped(summary.flash_bytes)));
    if model.has_clips() {
        rows.figure("pose", &format!("{} B", grouped(summary.pose_bytes)));
    }
    if let count @ 1.. = model.baked().warnings().len() {
        rows.figure("warnings (see terminal)", &grouped(count));
    }
}

fn clock(viewer: &Viewer, rows: &mut Rows<'_>) {
    let (seconds, clips) = (viewer.shown.seconds, viewer.subject.model());
    let clips = clips.map_or(&[][..], |model| model.clips());
    let state = if viewer.is_playing {
        "playing"
    } else {
        "paused"
    };
    if let Subject::Demo(_) = viewer.subject {
        rows.heading("Time", &format!("{seconds:.2} s, {state}"));
    } else if let Some(number) = viewer.shown.clip
        && let Some((name, lap)) = clips.get(number)
    {
        rows.heading(&format!("Clip {number}"), &printable(name));
        rows.figure(state, &format!("{seconds:.2} of {lap:.2} s"));
        rows.progress(seconds / lap);
    } else if !clips.is_empty() {
        rows.heading("Clip", "none; Tab plays one");
    }
}

fn view(viewer: &Viewer, rows: &mut Rows<'_>) {
    let name = match viewer.shown.view {
        View::Color if viewer.shown.dither => "colour, dithered",
        View::Color => "colour",
        View::Depth => "depth",
        View::Overdraw => "overdraw",
        View::Wireframe => "wireframe",
        View::Tiles => "primitives a tile",
    };
    rows.heading("View", name);
    if !viewer.drawn.finding.is_empty() {
        rows.figure("", &viewer.drawn.finding);
    }
    match viewer.shown.view {
        View::Overdraw => rows.legend(["1", "2", "3", "4", "5", "6+"]),
        View::Tiles => rows.legend(["few", "", "", "", "", "most"]),
        _ => {}
    }
}

fn panel(viewer: &Viewer, rows: &mut Rows<'_>) {
    let (panel, size) = (viewer.shown.panel, viewer.shown.size);
    rows.heading("Panel", &format!("{} {}", panel.name, sides(size)));
    rows.figure("", &panel.to_string());
    let label = match viewer.keeps_to_bus {
        true => "bus allows",
        false => "bus (ignored)",
    };
    rows.figure(label, &format!("{:.1} frames/s", panel.frame_rate(size)));
}

fn frame(viewer: &Viewer, rows: &mut Rows<'_>) {
    let frame = &viewer.drawn.frame;
    let (stats, tile) = (frame.stats, sides(frame.tiles[0].area.size));
    rows.heading("Frame", &format!("in {} B", grouped(frame.memory)));
    rows.figure("tiles", &format!("{} of {tile}", grouped(stats.tiles)));
    for (label, count) in [
        ("clusters", stats.clusters),
        ("  culled", stats.clusters_culled),
        ("  bin entries", stats.bin_entries),
        ("  loaded by tiles", stats.visits),
        ("vertices transformed", stats.vertices),
        ("primitives in tiles", stats.primitives),
    ] {
        rows.figure(label, &grouped(count));
    }
}

fn sides(Size { width, height }: Size) -> String {
    format!("{width}x{height}")
}

/// Writes downwards.
struct Rows<'a> {
    canvas: &'a mut Canvas,
    at: Point,
}

impl Rows<'_> {
    fn heading(&mut self, title: &str, value: &str) {
        let rule = area(self.at.x, self.at.y + 5, INSIDE, 1);
        self.canvas.fill(rule, RULE);
        self.at.y += 13;
        self.canvas.bold(title, self.at, ACCENT);
        self.end_row(title, value);
    }

    fn figure(&mut self, label: &str, value: &str) {
        self.canvas.text(label, self.at, DIM);
        self.end_row(label, value);
    }

    fn end_row(&mut self, label: &str, value: &str) {
        let value = shortened(value, INSIDE - text_width(label) - LETTER);
        let right = Point::new(INSIDE - text_width(&value), 0);
        self.canvas.text(&value, self.at + right, BRIGHT);
        self.at.y += LINE;
    }

    fn progress(&mut self, part: f64) {
        let Point { x, y } = self.at;
        let done = (part.min(1.0) * f64::from(INSIDE)) as i32;
        self.canvas.fill(area(x, y + 2, INSIDE, 4), RULE);
        self.canvas.fill(area(x, y + 2, done, 4), ACCENT);
        self.at.y += LINE / 2;
    }

    fn legend(&mut self, labels: [&str; View::HEAT.len()]) {
        let width = INSIDE / labels.len() as i32;
        for ((place, label), color) in (0..).zip(labels).zip(View::HEAT) {
            let (x, y) = (self.at.x + place * width, self.at.y + 1);
            self.canvas.fill(area(x, y, width, LINE - 2), color.into());
            let at = Point::new(x + (width - text_width(label)) / 2, y + 1);
            let ink = if place == 0 { BRIGHT } else { Rgb888::BLACK };
            self.canvas.text(label, at, ink);
        }
        self.at.y += LINE;
    }
}
