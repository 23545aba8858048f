//! What each key does.

use clap::ValueEnum;
use smalti_sim::internal::demo_names;

use super::Viewer;
use crate::screenshot;
use crate::stage::{Preset, RunningDemo, Subject, View};
use crate::text::printable;

pub const ESCAPE: char = '\x1b';
const STEP_SECONDS: f64 = 1.0 / 30.0;

/// The help overlay's rows. An empty one parts two groups.
pub const HELP: &[(&str, &str)] = &[
    ("drag", "orbit"),
    ("right or Shift drag", "pan"),
    ("wheel  +  -", "zoom"),
    ("arrows", "a demo's buttons, or orbit"),
    ("T", "turntable"),
    ("R", "reset the camera"),
    ("", ""),
    ("Space", "play or pause"),
    (",  .", "step back or on"),
    ("Tab  N", "next clip or demo"),
    ("", ""),
    ("1  2  3", "colour, depth, overdraw"),
    ("4  5", "wireframe, tiles"),
    ("P", "next panel"),
    ("B", "keep to the bus's frame rate"),
    ("D", "dither"),
    ("I", "statistics"),
    ("", ""),
    ("S", "screenshot"),
    ("H  ?  F1", "this help"),
    ("Q  Esc", "quit"),
];

impl Viewer {
    /// Takes a typed character, a tab or an escape.
    pub fn press(&mut self, key: char) {
        let has_model = self.subject.model().is_some();
        match key.to_ascii_lowercase() {
            '+' | '=' => self.zoom(1.0),
            '-' | '_' => self.zoom(-1.0),
            't' | 'd' if !has_model => self.notify("That key needs a model: `smalti view MODEL`."),
            't' => self.is_turning ^= true,
            'd' => self.shot.dither ^= true,
            'r' => (self.shot.orbit, self.shot.turns, self.is_turning) = (self.home, 0.0, false),
            ' ' => self.is_playing ^= true,
            ',' => self.step(-STEP_SECONDS),
            '.' => self.step(STEP_SECONDS),
            '\t' | 'n' if has_model => self.next_clip(),
            '\t' | 'n' => self.next_demo(),
            digit @ '1'..='5' => self.choose(View::value_variants()[digit as usize - '1' as usize]),
            'p' => self.next_panel(),
            'b' => self.keeps_to_bus ^= true,
            'i' => self.shows_sidebar ^= true,
            's' => self.screenshot(),
            'h' | '?' => self.shows_help ^= true,
            ESCAPE if self.shows_help => self.shows_help = false,
            'q' | ESCAPE => self.is_closed = true,
            _ => return,
        }
        // A key's effect waits for no bus, and one that fails takes no other's with it.
        self.redraw();
    }

    fn step(&mut self, by: f64) {
        self.is_playing = false;
        self.seek(by);
    }

    fn choose(&mut self, view: View) {
        match view.needs_model() && self.subject.model().is_none() {
            true => self.notify("That view needs a model: `smalti view MODEL`."),
            false => self.shot.view = view,
        }
    }

    /// After the last comes the model at rest.
    fn next_clip(&mut self) {
        let count = self.subject.model().map_or(0, |model| model.clips().len());
        if count == 0 {
            return self.notify("This model has no clips.");
        }
        let next = self.shot.clip.map_or(0, |number| number + 1);
        (self.shot.clip, self.shot.seconds) = ((next < count).then_some(next), 0.0);
    }

    /// After the last comes the built-in scene.
    fn next_demo(&mut self) {
        let names = demo_names();
        let current = names.iter().position(|&it| it == self.subject.name());
        let next = names.get(current.map_or(0, |place| place + 1));
        let demo = next.and_then(|name| RunningDemo::new(name, self.shot.size).ok());
        (self.subject, self.shot.seconds) = (demo.map_or(Subject::StillLife, Subject::Demo), 0.0);
    }

    fn next_panel(&mut self) {
        let current = Preset::ALL.iter().position(|&it| it == self.shot.panel);
        let next = Preset::ALL[current.map_or(0, |place| place + 1) % Preset::ALL.len()];
        (self.shot.panel, self.shot.size) = (next, next.size);
    }

    fn screenshot(&mut self) {
        self.redraw();
        let outcome = match screenshot::save(self.picture(), &self.folder) {
            Ok(path) => format!("Saved {}", printable(&path.to_string_lossy())),
            Err(error) => format!("error: {error}"),
        };
        self.announce(outcome);
    }
}
