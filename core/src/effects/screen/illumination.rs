//! Light that bounces once, gathered a ray at a time over many frames.

use embedded_graphics_core::geometry::Point;
use fixed::types::{I16F16, U0F32};

use super::blur::blur;
use super::depths::Depths;
use super::march::March;
use super::optics::depth;
use super::prepass::{Prepass, Shot, View};
use super::relight::{Factor, Relight};
use super::reprojection::Reprojection;
use super::resolution::{Resolution, Square};
use super::storage::{self, describe, lend, take_mut};
use crate::target::{Pixel, Target};
use crate::{Angle, Error, Renderable, Vec3};

const STEPS: u16 = 10;

/// Red, green and blue factors, and then the frames that they are the mean of.
type Gathered = [u16; 4];

/// Lights each surface by those around it, which shade it and tint it with their colours.
///
/// The picture is taken to be lit by a white sky. Each texel casts one ray a frame, and where that meets
/// a surface, its colour stands in for the sky's. So what is brighter than white casts light.
#[derive(Clone)]
pub struct GlobalIllumination<B> {
    march: March,
    frames: u8,
    /// It seeds the noise.
    frame: u32,
    last: Option<(Resolution, Shot)>,
    buffer: B,
}

describe!(GlobalIllumination: march, frames);

impl GlobalIllumination<()> {
    /// The words of its buffer, for a prepass of this resolution: seventeen bytes a texel.
    pub const fn words(resolution: Resolution) -> usize {
        let texels = resolution.texels();
        storage::words::<[u16; 3]>(texels)
            + storage::words::<u8>(texels)
            + storage::words::<Gathered>(texels)
            + storage::words::<u16>(texels)
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> GlobalIllumination<B> {
    /// Rays go as far as `reach`, and a thing is taken to go on for `thickness` behind its surface. Both
    /// are in the world's units.
    #[inline(always)]
    pub const fn new(reach: I16F16, thickness: I16F16, buffer: B) -> Self {
        Self {
            march: March {
                reach,
                thickness,
                steps: STEPS,
            },
            frames: 16,
            frame: 0,
            last: None,
            buffer,
        }
    }

    /// Takes the mean of about so many frames: at first 16. More are smoother, and slower to follow what
    /// moves.
    pub const fn set_frames(&mut self, frames: u8) {
        self.frames = frames;
    }

    /// Forgets the frames so far, as after a cut.
    pub const fn restart(&mut self) {
        (self.frame, self.last) = (0, None);
    }

    /// Gathers one more frame, after the prepass has been drawn. What it has gathered follows the camera.
    ///
    /// # Errors
    ///
    /// If the buffer is too small, or the prepass keeps no colours.
    pub fn update(&mut self, prepass: &Prepass<impl AsRef<[u32]>>) -> Result<(), Error> {
        let last = self.last.take();
        let Some(view) = prepass.colored_view()? else {
            return Ok(());
        };
        let words = GlobalIllumination::words(view.resolution);
        let mut planes = Planes::new(lend(self.buffer.as_mut(), words)?, view.resolution);
        planes.trace(&view, self.march, self.frame);
        if let Some((_, last)) = last.filter(|&(resolution, _)| resolution == view.resolution) {
            planes.recall(&view, &last, self.frames);
        }
        planes.remember(&view);
        blur(&view.depths, planes.light);
        self.frame = self.frame.wrapping_add(1);
        self.last = Some((view.resolution, *view.shot));
        Ok(())
    }

    /// Lights what the frame has drawn so far, which should be what the prepass drew.
    pub fn apply<'a, T: Target>(
        &'a self,
        prepass: &'a Prepass<impl AsRef<[u32]>>,
    ) -> impl Renderable<T> {
        let filled = self.last.map(|(resolution, _)| resolution);
        Relight::<u16, 3>::new(prepass.view(), filled, self.buffer.as_ref())
    }
}

struct Planes<'a> {
    light: &'a mut [[u16; 3]],
    /// How many frames `light` is the mean of.
    ages: &'a mut [u8],
    history: &'a mut [Gathered],
    history_depths: &'a mut [u16],
}

impl<'a> Planes<'a> {
    fn new(mut buffer: &'a mut [u32], resolution: Resolution) -> Self {
        let (buffer, texels) = (&mut buffer, resolution.texels());
        Self {
            light: take_mut(buffer, texels),
            ages: take_mut(buffer, texels),
            history: take_mut(buffer, texels),
            history_depths: take_mut(buffer, texels),
        }
    }

    /// This frame's light alone.
    fn trace(&mut self, view: &View, march: March, frame: u32) {
        const SKY: [u16; 3] = [u16::ONE; 3];
        let caster = view.caster(march);
        view.depths.map(self.light, SKY, |[x, y], patch| {
            let [height, turn, early] = noise([x, y], frame);
            // From a point to the rest of a ball that it carries, directions are cosine-weighted.
            let direction = (patch.normal() + on_ball(height, turn)).fast_normalize();
            let hit =
                (caster.as_ref()).and_then(|it| it.cast(patch, direction, (early >> 24) as u8));
            hit.and_then(|hit| view.colors.get(hit.index))
                .map_or(SKY, |pixel| {
                    let rgb = pixel.color().rgb();
                    rgb.map(|light| (light.to_bits() >> 4).min(u16::MAX.into()) as u16)
                })
        });
        self.ages.fill(1);
    }

    /// Blends in what each texel's surface had gathered, wherever the `last` camera saw it.
    fn recall(&mut self, view: &View, last: &Shot, frames: u8) {
        let (size, camera) = (view.resolution.size(), &view.shot.camera);
        let rays = camera.rays(size);
        let before = Depths {
            optics: &last.optics,
            plane: self.history_depths,
        };
        let reprojection = Reprojection::new(&last.camera, size);
        let texels = self.light.iter_mut().zip(&mut *self.ages);
        for (index, ((light, age), &own)) in (0..).zip(texels.zip(view.depths.plane)) {
            let texel = Point::new(index % size.width as i32, index / size.width as i32);
            if own > 0
                && let Some((place, nearness)) =
                    reprojection.find(rays.point(texel, depth(own.into())))
                && let square = Square::around(place, last.optics.size)
                && let Some(history) = square.read(self.history)
                && let Some([old @ .., count]) = before.blend(&square, &history, nearness, 1)
            {
                let count = (count + 1).min(frames.max(1).into());
                for (new, old) in light.iter_mut().zip(old) {
                    *new = ((old * (count - 1) + u32::from(*new) + count / 2) / count) as u16;
                }
                *age = count as u8;
            }
        }
    }

    fn remember(&mut self, view: &View) {
        let texels = self.light.iter().zip(&*self.ages);
        for (gathered, (&[r, g, b], &age)) in self.history.iter_mut().zip(texels) {
            *gathered = [r, g, b, age.into()];
        }
        self.history_depths.copy_from_slice(view.depths.plane);
    }
}

/// Three numbers out of 2^32. The first is interleaved gradient noise: the fraction of 52.9829189 times
/// the fraction of `0.06711056 x + 0.00583715 y`. The second's steps, and those from frame to frame, were
/// found by a search for the pairs that vary least once they are blurred and gathered.
#[inline(always)]
fn noise([x, y]: [i32; 2], frame: u32) -> [u32; 3] {
    let ramp = |right: u32, down: u32| {
        ((x as u32).wrapping_mul(right)).wrapping_add((y as u32).wrapping_mul(down))
    };
    let first = (ramp(288_237_660, 25_070_368) >> 16).wrapping_mul(3_472_289);
    let first = first.wrapping_add(frame.wrapping_mul(0xdd53_50c5));
    let second = ramp(0x2c33_108b, 0xf306_ade5).wrapping_add(frame.wrapping_mul(0x4209_92e7));
    [first, second, first.wrapping_mul(7).wrapping_add(second)]
}

/// The sines of 64 even steps of a turn, with 14 fraction bits.
static SINES: [i16; 64] = {
    let (mut sines, mut step) = ([0; 64], 0);
    while step < 64 {
        let angle = Angle::from_turns(U0F32::from_bits((step as u32) << 26));
        sines[step] = (angle.precise_sin_cos().0.to_bits() >> 16) as i16;
        step += 1;
    }
    sines
};

/// A point on a ball of radius one. Even noise covers it evenly.
#[inline(always)]
fn on_ball(height: u32, turn: u32) -> Vec3 {
    let z = (height as i32 >> 24) * 2 + 1;
    let radius = (((1 << 16) - z * z) as u16).isqrt();
    let part = |turn: u32| (i32::from(SINES[(turn >> 26) as usize]) * i32::from(radius)) >> 6;
    let [x, y, z] = [part(turn), part(turn.wrapping_add(1 << 30)), z << 8].map(I16F16::from_bits);
    Vec3::new(x, y, z)
}
