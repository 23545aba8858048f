//! Blends a pixel with its past, for temporal anti-aliasing.

use embedded_graphics_core::geometry::Point;

use super::history::{self, History};
use super::motion::{FRACTION, Motion, Velocity};
use super::post::{Filter, PixelRef};
use crate::color::{Color, Rgba};
use crate::simd::keep_rolled;
use crate::target::Pixel;

/// The least share of a new frame in a pixel, out of 256. Each resampling blurs a little, so it grows
/// with speed, and is greatest from an eighth of a pixel a frame.
const STILL_SHARE: i32 = 16;
const MOVING_SHARE: i32 = 112;

/// A past so far outside the colours around a pixel is of something that has gone, and is dropped.
const STRAY: i32 = 24;

/// In the velocity buffer, what only the camera moves. Zero is too, but may yet be claimed.
pub const SCENERY: u32 = 1;

pub struct Resolve<'a> {
    /// The last frame's, and this one's: eight bits a channel, under the pixel's [`pace`].
    pub histories: [History<'a>; 2],
    pub scenery: &'a Motion,
    /// Of this frame, out of 256.
    pub share: i32,
    pub rounding: i32,
}

impl<P: Pixel> Filter<P> for Resolve<'_> {
    type Color = Rgba;

    const REACH: u32 = 1;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<Rgba> {
        let (at, [_, next]) = (pixel.position(), &self.histories);
        next.holds(at).then_some(())?;
        let mut is_flat = true;
        each_neighbour(&pixel, |other| is_flat &= other.is_like(&pixel));
        // An edge moves with the nearer of its sides.
        let mut nearest = pixel;
        if !(is_flat || self.scenery.is_still() && pixel.attachments().is_empty()) {
            each_neighbour(&pixel, |other| {
                if other.depth() < nearest.depth() {
                    nearest = other;
                }
            });
        }
        let velocity = match nearest.attachments().last() {
            Some(&word) if word > SCENERY => Velocity::from_word(word),
            _ if self.scenery.is_still() => Velocity::STILL,
            _ => self.scenery.at(nearest.position(), nearest.depth()),
        };
        let (own, pace) = (channels(pixel.color().into()), pace(velocity));
        let past = if is_flat || self.share == 256 {
            None
        } else {
            self.past(at, velocity, pace)
        };
        let blended = past.and_then(|past| {
            let [least, most] = range(&pixel);
            let stray = |i: usize| (least[i] - (past[i] >> 8)).max((past[i] >> 8) - most[i]);
            (stray(0).max(stray(1)).max(stray(2)) <= STRAY).then_some(())?;
            let speed = velocity.0[0].abs() + velocity.0[1].abs();
            let share = (STILL_SHARE + 12 * speed).min(MOVING_SHARE).max(self.share);
            let channel = |i: usize| {
                let past = past[i].max(least[i] << 8).min(most[i] << 8);
                (past * (256 - share) + (own[i] << 8) * share + self.rounding) >> 16
            };
            Some([channel(0), channel(1), channel(2)])
        });
        let [r, g, b] = blended.unwrap_or(own);
        next.store(at, (r | g << 8 | b << 16) as u32 | pace << 24);
        Some(history::nearest::<P>(blended?, pixel.color()))
    }
}

impl Resolve<'_> {
    /// In 256ths, the last frame's colour of the surface at a pixel, if it was in sight.
    #[inline(always)]
    fn past(&self, at: Point, velocity: Velocity, pace: u32) -> Option<[i32; 3]> {
        const HALF: i32 = 1 << (FRACTION - 1);
        let (last, [x, y]) = (&self.histories[0], velocity.0);
        let back = Point::new((HALF - x) >> FRACTION, (HALF - y) >> FRACTION);
        let from = at + back;
        let word = (velocity != Velocity::UNKNOWN && last.holds(from)).then(|| last.load(from))?;
        // What went at another pace was another surface, which hid this one.
        let apart = |shift: u32| (word >> 24 >> shift & 15).abs_diff(pace >> shift & 15);
        if apart(0) > 1 || apart(4) > 1 {
            return None;
        }
        Some(
            match [-x - (back.x << FRACTION), -y - (back.y << FRACTION)] {
                [0, 0] => channels(Rgba::from_word(word)).map(|channel| channel << 8),
                rest => resample(last, from, rest),
            },
        )
    }
}

/// In 256ths, the colour at up to half a pixel from `middle`, by cubics through 4x4 pixels. Straight
/// lines would blur it more with every frame, and parabolas leave a trail.
#[inline(never)]
fn resample(history: &History<'_>, middle: Point, [x, y]: [i32; 2]) -> [i32; 3] {
    // Each pixel along an axis, and its weight out of 256.
    let taps = |middle: i32, off: i32, side: u32| {
        let (way, [before, after, beyond]) = (
            off.signum(),
            CUBIC[(off.unsigned_abs() as usize).min(32)].map(i32::from),
        );
        let at = |steps: i32| (middle + steps * way).max(0).min(side as i32 - 1);
        [
            (at(-1), -before),
            (middle, 256 + before - after + beyond),
            (at(1), after),
            (at(2), -beyond),
        ]
    };
    let columns = taps(middle.x, x, history.size.width);
    let mut sum = [128; 3];
    for (row, down) in taps(middle.y, y, history.size.height) {
        keep_rolled();
        for (column, across) in columns.into_iter().filter(|_| down != 0) {
            let word = history.load(Point::new(column, row));
            for (sum, channel) in sum.iter_mut().zip(channels(Rgba::from_word(word))) {
                *sum += channel * (across * down);
            }
        }
    }
    sum.map(|sum| sum >> 8)
}

/// The sizes of Lagrange's weights for the pixels at -1, 1 and 2, by 64ths of the way from 0 to 1.
static CUBIC: [[u8; 3]; 33] = {
    const fn weight(product: usize) -> u8 {
        ((product + 3 * 1024) / (6 * 1024)) as u8
    }
    let (mut table, mut t) = ([[0; 3]; 33], 0);
    while t <= 32 {
        table[t] = [
            weight(t * (64 - t) * (128 - t)),
            weight(3 * t * (64 + t) * (128 - t)),
            weight(t * (64 + t) * (64 - t)),
        ];
        t += 1;
    }
    table
};

/// Four bits for each part of a velocity, which go up by one each time that it doubles from an eighth
/// of a pixel.
#[inline(always)]
fn pace(velocity: Velocity) -> u32 {
    let code = |part: i32| {
        let eighths = (part.unsigned_abs() >> (FRACTION - 3)).min(127);
        (8 + (32 - eighths.leading_zeros() as i32) * part.signum()) as u32
    };
    match velocity {
        Velocity::STILL => 0x88,
        Velocity([x, y]) => code(x) << 4 | code(y),
    }
}

#[inline(always)]
fn channels(Rgba { r, g, b, .. }: Rgba) -> [i32; 3] {
    [r.into(), g.into(), b.into()]
}

/// The least and the most of each channel in the 3x3 pixels around one.
#[inline(always)]
fn range<P: Pixel>(pixel: &PixelRef<'_, P>) -> [[i32; 3]; 2] {
    let is_565 = size_of::<P>() == 2;
    let parts = |color: P::Color| match is_565 {
        true => [0xf800, 0x07e0, 0x001f].map(|mask| color.to_word() & mask),
        false => [0xff, 0xff00, 0xff_0000].map(|mask| Into::<Rgba>::into(color).to_word() & mask),
    };
    let [mut least, mut most] = [parts(pixel.color()); 2];
    each_neighbour(pixel, |other| {
        for (i, part) in parts(other.color()).into_iter().enumerate() {
            (least[i], most[i]) = (least[i].min(part), most[i].max(part));
        }
    });
    [least, most].map(|[r, g, b]| match is_565 {
        true => channels(P::Color::from_word(r | g | b).into()),
        false => channels(Rgba::from_word(r | g | b)),
    })
}

#[inline(always)]
fn each_neighbour<'a, P: Pixel>(pixel: &PixelRef<'a, P>, mut visit: impl FnMut(PixelRef<'a, P>)) {
    let (above, below) = (pixel.beside(0, -1), pixel.beside(0, 1));
    for row in [&above, pixel, &below] {
        visit(row.beside(-1, 0));
        visit(row.beside(1, 0));
    }
    visit(above);
    visit(below);
}
