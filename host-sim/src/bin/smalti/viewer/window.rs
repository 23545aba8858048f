//! Carries a window's events to a [`Viewer`], and its pixels back.

use std::mem;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use embedded_graphics_core::geometry::{OriginDimensions, Size};
use minifb::{InputCallback, Key, MouseButton, MouseMode, ScaleMode, Window, WindowOptions};
use smalti_demos::Buttons;

use super::Viewer;
use super::keys::ESCAPE;
use crate::error::Error;

const POLLS_A_SECOND: usize = 120;

/// Shows a viewer until it is closed, and hands each line of its log to `log`.
/// The error is [`Error::NoDisplay`] if no window can be opened.
pub fn open_window(viewer: &mut Viewer, log: &dyn Fn(&str)) -> Result<(), Error> {
    let mut canvas = viewer.paint(viewer.window_size());
    let Size { width, height } = canvas.size();
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let title = match viewer.subject.model() {
        Some(model) => format!("{} - Smalti", model.name()),
        None => "Smalti".into(),
    };
    let mut window = Window::new(&title, width as usize, height as usize, options).map_err(
        |error| match error {
            minifb::Error::WindowCreate(reason) => Error::NoDisplay(reason),
            error => Error::NoDisplay(error.to_string()),
        },
    )?;
    window.set_target_fps(POLLS_A_SECOND);
    let (sender, presses) = mpsc::channel();
    window.set_input_callback(Box::new(Keyboard(sender)));

    let (mut grip, mut then, mut idle_polls) = (None, Instant::now(), 0);
    while window.is_open() && !viewer.is_closed() {
        let (width, height) = window.get_size();
        let size = Size::new(width.max(1) as u32, height.max(1) as u32);
        grip = follow_mouse(&window, viewer, size, grip);
        let buttons = follow_keys(&window, viewer, &presses);
        let now = Instant::now();
        viewer.advance(now - mem::replace(&mut then, now), buttons);
        viewer.take_log().iter().for_each(|line| log(line));

        if mem::take(&mut viewer.is_stale) || size != canvas.size() {
            (canvas, idle_polls) = (viewer.paint(size), 0);
        }
        // Nothing tells when the window is uncovered, so even a still picture is sent now and then.
        if idle_polls % (POLLS_A_SECOND / 5) == 0 {
            let (width, height) = (size.width as usize, size.height as usize);
            let sent = window.update_with_buffer(canvas.pixels(), width, height);
            sent.map_err(|error| Error::Window(error.to_string()))?;
        } else {
            window.update();
        }
        idle_polls += 1;
    }
    Ok(())
}

/// `grip` is where a held mouse was at the last poll, and the result where it is now.
fn follow_mouse(
    window: &Window,
    viewer: &mut Viewer,
    size: Size,
    grip: Option<(f32, f32)>,
) -> Option<(f32, f32)> {
    if let Some((_, wheel)) = window.get_scroll_wheel() {
        // Systems differ in how far a notch scrolls, but none gives less than one.
        viewer.zoom(wheel.clamp(-1.0, 1.0).into());
    }
    let [left, middle, right] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
        .map(|button| window.get_mouse_down(button));
    let now = window.get_mouse_pos(MouseMode::Pass);
    let now = now.filter(|_| left || middle || right)?;
    if let Some(then) = grip.filter(|&then| then != now) {
        let scale = viewer.magnification(size);
        let by = [now.0 - then.0, now.1 - then.1].map(|it| f64::from(it) / scale);
        let shift = window.is_key_down(Key::LeftShift) || window.is_key_down(Key::RightShift);
        match left && !shift {
            true => viewer.orbit(by),
            false => viewer.pan(by),
        }
    }
    Some(now)
}

fn follow_keys(window: &Window, viewer: &mut Viewer, presses: &Receiver<Press>) -> Buttons {
    let mut down = window.get_keys();
    for press in presses.try_iter() {
        match press {
            Press::Character(character) => viewer.press(character),
            Press::Key(Key::Tab) => viewer.press('\t'),
            Press::Key(Key::Escape) => viewer.press(ESCAPE),
            Press::Key(Key::F1) => viewer.press('?'),
            Press::Key(key) => down.push(key),
        }
    }
    Buttons {
        left: down.contains(&Key::Left),
        right: down.contains(&Key::Right),
        up: down.contains(&Key::Up),
        down: down.contains(&Key::Down),
    }
}

enum Press {
    /// As the keyboard's layout has it.
    Character(char),
    Key(Key),
}

/// Queues presses, because polling misses a key that is down for less than a frame.
struct Keyboard(Sender<Press>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        // Only some systems send control characters, and all send their keys.
        if let Some(character) = char::from_u32(code).filter(|it| !it.is_control()) {
            self.0.send(Press::Character(character)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        if is_down {
            self.0.send(Press::Key(key)).ok();
        }
    }
}
