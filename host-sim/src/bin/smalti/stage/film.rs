//! A turntable, a clip or a demo as a GIF that loops.

use std::path::Path;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame};
use smalti_sim::internal::{save, to_image};

use super::{Shot, Subject};
use crate::error::Error;

/// A GIF is made in memory, at up to a megabyte a frame.
const MOST_FRAMES: u32 = 2000;
/// How long a turn takes, and how much of a demo is filmed.
const USUAL_SECONDS: f64 = 4.0;
/// The palette of a frame is learnt from every tenth pixel.
const PALETTE_STRIDE: i32 = 10;

/// The frames of a GIF.
#[derive(Clone, Copy, Debug)]
pub struct Film {
    first: Shot,
    frames: u32,
    fps: u32,
    /// The subject's time from the first frame until the GIF starts again.
    seconds: f64,
    /// The length of the clip, within which its time wraps.
    lap: Option<f64>,
    turntable: bool,
}

impl Film {
    /// Starts from `first`. A clip is spread over the frames so that it loops without a jump; on a
    /// turntable it plays a whole number of times in the turn.
    pub fn new(
        subject: &Subject,
        first: Shot,
        turntable: bool,
        fps: u32,
        frames: Option<u32>,
    ) -> Result<Self, Error> {
        let lap = subject.model().and_then(|it| it.clip_seconds(first.clip));
        let rate = f64::from(fps.max(1));
        let asked = frames.map_or(USUAL_SECONDS, |frames| f64::from(frames) / rate);
        let seconds = match lap {
            Some(lap) if turntable && lap > 0.0 => (asked / lap).round().max(1.0) * lap,
            Some(lap) if !turntable => lap,
            _ => asked,
        };
        match frames.unwrap_or((seconds * rate).round() as u32).max(1) {
            frames @ ..=MOST_FRAMES => Ok(Self {
                first,
                frames,
                fps: fps.max(1),
                seconds,
                lap: lap.filter(|&lap| lap > 0.0),
                turntable,
            }),
            frames => Err(Error::TooManyFrames {
                frames,
                limit: MOST_FRAMES,
            }),
        }
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Draws it, and calls `progress` after each frame. If it fails, no file is made or changed.
    pub fn save_gif(
        &self,
        subject: &mut Subject,
        path: &Path,
        progress: &dyn Fn(),
    ) -> Result<(), Error> {
        let mut gif = Vec::new();
        let mut encoder = GifEncoder::new_with_speed(&mut gif, PALETTE_STRIDE);
        encoder.set_repeat(Repeat::Infinite)?;
        for number in 0..self.frames {
            let image = DynamicImage::from(to_image(&subject.picture(&self.shot(number))?));
            let frame = Frame::from_parts(image.into_rgba8(), 0, 0, self.delay(number));
            encoder.encode_frame(frame)?;
            progress();
        }
        drop(encoder);
        Ok(save(path, &gif)?)
    }

    fn shot(&self, number: u32) -> Shot {
        let part = f64::from(number) / f64::from(self.frames);
        let seconds = self.first.seconds + part * self.seconds;
        Shot {
            seconds: self.lap.map_or(seconds, |lap| seconds % lap),
            turns: if self.turntable { part } else { 0.0 },
            ..self.first
        }
    }

    /// A GIF counts hundredths of a second, so delays vary to keep the rate on average.
    fn delay(&self, number: u32) -> Delay {
        let start = |number: u32| number * 100 / self.fps;
        Delay::from_numer_denom_ms(10 * (start(number + 1) - start(number)), 1)
    }
}
