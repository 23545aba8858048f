//! What the viewer shows, and how that changes with time and the mouse.

use std::f64::consts::PI;
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use embedded_graphics_core::geometry::Size;
use glam::DVec2;
use smalti_demos::Buttons;
use smalti_sim::Picture;

use super::reload::Reloader;
use crate::error::Error;
use crate::stage::{Drawn, LoadedModel, Orbit, Shot, Subject};

const NOTICE_TIME: Duration = Duration::from_secs(4);
const TURN_SECONDS: f64 = 8.0;
/// In radians a second.
const ARROW_SPEED: f64 = 2.0;
/// For each notch of the wheel.
const ZOOM_STEP: f64 = 1.15;

/// The viewer, without its window.
pub struct Viewer {
    pub(super) subject: Subject,
    /// What is asked for.
    pub(super) shot: Shot,
    /// What is on the panel, and what it was drawn with.
    pub(super) drawn: Drawn,
    pub(super) shown: Shot,
    /// The camera that it started with.
    pub(super) home: Option<Orbit>,
    pub(super) is_playing: bool,
    pub(super) is_turning: bool,
    pub(super) keeps_to_bus: bool,
    pub(super) shows_help: bool,
    pub(super) shows_sidebar: bool,
    pub(super) is_closed: bool,
    /// A passing message, and how much longer it stays.
    pub(super) notice: Option<(String, Duration)>,
    /// Why the file on disk is not what is shown.
    pub(super) fault: Option<String>,
    /// Whether the window looks different from when it was last painted.
    pub(super) is_stale: bool,
    /// Where screenshots go.
    pub(super) folder: PathBuf,
    log: Vec<String>,
    reloader: Option<Reloader>,
    /// The frames for which the bus has had time.
    frames_due: f64,
}

impl Viewer {
    /// Draws the first frame. Screenshots will go to `folder`.
    pub fn new(mut subject: Subject, shot: Shot, folder: PathBuf) -> Result<Self, Error> {
        Ok(Self {
            drawn: subject.draw(&shot)?,
            reloader: subject.model().map(Reloader::new),
            subject,
            shot,
            shown: shot,
            home: shot.orbit,
            is_playing: true,
            is_turning: false,
            keeps_to_bus: true,
            shows_help: false,
            shows_sidebar: true,
            is_closed: false,
            notice: None,
            fault: None,
            is_stale: true,
            folder,
            log: Vec::new(),
            frames_due: 1.0,
        })
    }

    /// What is on the panel.
    pub fn picture(&self) -> &Picture {
        &self.drawn.picture
    }

    /// Whether a key has asked it to end.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The lines for the terminal since the last call: screenshots, reloads and their errors.
    pub fn take_log(&mut self) -> Vec<String> {
        mem::take(&mut self.log)
    }

    /// Lets time pass with these buttons held, and draws a frame if one is wanted and the bus has
    /// had time for it. The buttons steer a demo, or turn a model.
    pub fn advance(&mut self, elapsed: Duration, buttons: Buttons) {
        let seconds = elapsed.as_secs_f64();
        self.reload(elapsed);
        if let Some((_, left)) = &mut self.notice {
            *left = left.saturating_sub(elapsed);
        }
        self.is_stale |= self.notice.take_if(|(_, left)| left.is_zero()).is_some();
        if self.is_playing {
            self.seek(seconds);
        }
        if self.is_turning {
            self.shot.turns = (self.shot.turns + seconds / TURN_SECONDS).fract();
        }
        if let Subject::Demo(_) = self.subject {
            self.shot.buttons = buttons;
        } else if buttons != Buttons::default() {
            let axis = |more, less| f64::from(i8::from(more) - i8::from(less));
            let way = DVec2::new(
                axis(buttons.right, buttons.left),
                axis(buttons.down, buttons.up),
            );
            self.move_camera(|orbit| orbit.turn(way * ARROW_SPEED * seconds));
        }

        let rate = self.shot.panel.frame_rate(self.shot.size);
        // What is left of a frame carries over; time spent idle does not.
        self.frames_due = self.frames_due.min(1.0) + seconds * rate;
        if self.shot != self.shown && (self.frames_due >= 1.0 || !self.keeps_to_bus) {
            self.frames_due = (self.frames_due - 1.0).max(0.0);
            self.redraw();
        }
    }

    /// Drags the model round, by so many of the panel's pixels right and down.
    pub fn orbit(&mut self, by: [f64; 2]) {
        let half_turn = self.screen().min_element();
        self.move_camera(|orbit| orbit.turn(DVec2::from(by) * PI / half_turn));
    }

    /// Drags the model along, by so many of the panel's pixels right and down.
    pub fn pan(&mut self, by: [f64; 2]) {
        let screen = self.screen();
        self.move_camera(|orbit| orbit.pan(by.into(), screen));
    }

    /// Moves closer, by so many notches of a wheel.
    pub fn zoom(&mut self, notches: f64) {
        self.move_camera(|orbit| orbit.zoom(ZOOM_STEP.powf(notches)));
    }

    /// Moves the clock of a clip, which loops, or of a demo.
    pub(super) fn seek(&mut self, by: f64) {
        let seconds = self.shot.seconds + by;
        self.shot.seconds = match (&self.subject, self.clip_seconds()) {
            (Subject::Demo(_), _) => seconds.max(0.0),
            (_, Some(lap)) if lap > 0.0 => seconds.rem_euclid(lap),
            _ => 0.0,
        };
    }

    pub(super) fn clip_seconds(&self) -> Option<f64> {
        self.subject.model()?.clip_seconds(self.shot.clip)
    }

    /// A shot that cannot be drawn gives way to the last that could.
    pub(super) fn redraw(&mut self) {
        match self.subject.draw(&self.shot) {
            Ok(drawn) => (self.drawn, self.shown) = (drawn, self.shot),
            Err(error) => {
                self.shot = self.shown;
                self.notify(error.to_string());
            }
        }
        self.is_stale = true;
    }

    pub(super) fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), NOTICE_TIME));
        self.is_stale = true;
    }

    /// In the terminal too.
    pub(super) fn announce(&mut self, text: String) {
        self.log.push(text.clone());
        self.notify(text);
    }

    fn screen(&self) -> DVec2 {
        let Size { width, height } = self.shot.size;
        DVec2::new(width.into(), height.into())
    }

    fn move_camera(&mut self, change: impl FnOnce(&mut Orbit)) {
        match self.subject.orbit() {
            Some(own) => change(self.shot.orbit.get_or_insert(own)),
            None => self.notify("A demo has its own camera. `smalti view MODEL` orbits a file."),
        }
    }

    fn reload(&mut self, elapsed: Duration) {
        match self.reloader.as_mut().and_then(|it| it.poll(elapsed)) {
            Some(Ok(model)) => self.replace_model(model),
            Some(Err(error)) if self.fault != Some(error.to_string()) => {
                self.log.push(format!("error: {error}"));
                (self.fault, self.is_stale) = (Some(error.to_string()), true);
            }
            _ => {}
        }
    }

    fn replace_model(&mut self, model: LoadedModel) {
        if let Some(earlier) = self.subject.model() {
            model.adopt(earlier, &mut self.shot);
        }
        let warnings = model.baked().warnings().iter();
        self.log.extend(warnings.map(|it| format!("warning: {it}")));
        self.announce(format!("Reloaded {}", model.name()));
        (self.subject, self.fault) = (Subject::Model(Box::new(model)), None);
        self.redraw();
    }
}
