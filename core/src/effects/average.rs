//! The mean of several pictures, taken in the tile.

use super::jitter::{Jittered, Pattern};
use crate::color::Rgba;
use crate::draw::{Pass, Phase, Renderable, settle};
use crate::target::{Canvas, Pixel, Target, is_565};

/// The most pictures whose RGB565 channels add up within a word.
const MOST: u32 = 32;
const SPREAD: u32 = 0x07e0_f81f;

/// The mean of up to 32 pictures, on a target [`WithSums`](crate::target::WithSums). Pictures at
/// several times make motion blur, and from several points of a lens depth of field.
///
/// Each starts from the colours, depth and stencil that the tile had before; earlier attachments are lost.
/// All but the colours end as the last leaves them. Light beyond white is cut.
/// One `Average` cannot hold another.
///
/// ```
/// # use smalti::effects::Average;
/// # use smalti::target::WithSums;
/// # use smalti::{Angle, Camera, Draw, Renderable, Mesh, Pass, Rgba, Affine, Vec3};
/// # let (mesh, camera) = (Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?, Camera::orthographic(smalti::scalar(1.0)));
/// let blurred = Average::new(8, |moment, pass: &mut Pass<'_, '_, WithSums>| {
///     let turn = Affine::IDENTITY.rotate_z(Angle::degrees(moment as i32));
///     Draw::new(&mesh, camera.place(turn), Rgba::WHITE).submit(pass);
/// });
/// # let _: &dyn Renderable<WithSums> = &blurred;
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Average<F> {
    count: u32,
    picture: F,
}

impl<F> Average<F> {
    /// `picture` submits the draws of each, by its number. `count` is kept from 1 to 32.
    pub fn new(count: u32, picture: F) -> Self {
        let count = count.clamp(1, MOST);
        Self { count, picture }
    }
}

impl<T: Target, F: Fn(u32, &mut Pass<'_, '_, T>)> Renderable<T> for Average<F> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        const { assert!(T::PLAN.sums, "an average needs a target `WithSums`") };
        let mut spent = 0;
        for number in 0..self.count {
            if let Phase::Tiling(_, canvas) = &mut pass.walk.phase {
                start::<T>(canvas, number == 0, &mut spent);
            }
            if let Some(gate) = &mut pass.walk.gate {
                gate.forget();
            }
            (self.picture)(number, pass);
            if let Phase::Tiling(_, canvas) = &mut pass.walk.phase {
                add::<T>(canvas, number, self.count);
            }
        }
    }
}

/// Saves the tile before the first picture, and puts it back before each other.
#[inline(never)]
fn start<T: Target>(canvas: &mut Canvas<'_>, is_first: bool, spent: &mut u32) {
    settle::<T>(canvas);
    let Some(planes) = T::PLAN.split(canvas.colors) else {
        return;
    };
    let mut saved: &mut [u8] = bytemuck::must_cast_slice_mut(planes.saved);
    let colors = &mut bytemuck::must_cast_slice_mut(planes.colors)
        [..planes.notes.count as usize * T::PLAN.color];
    for buffer in [
        colors,
        bytemuck::must_cast_slice_mut(canvas.depths),
        canvas.stencils,
    ] {
        match (saved.split_off_mut(..buffer.len()), is_first) {
            (Some(copy), true) => copy.copy_from_slice(buffer),
            (Some(copy), false) => buffer.copy_from_slice(copy),
            (None, _) => {}
        }
    }
    if is_first {
        crate::simd::fill(planes.sums, 0);
        *spent = planes.notes.spent;
    } else {
        crate::simd::fill(planes.attachments, 0);
        (planes.notes.spent, canvas.nearest) = (*spent, None);
    }
}

/// Adds a picture to the sums. After the last, the tile is their mean.
#[inline(never)]
fn add<T: Target>(canvas: &mut Canvas<'_>, number: u32, count: u32) {
    settle::<T>(canvas);
    let Some(planes) = T::PLAN.split(canvas.colors) else {
        return;
    };
    let (pixels, is_last) = (
        bytemuck::cast_slice_mut::<_, T::Pixel>(planes.colors),
        number + 1 == count,
    );
    // Exact for sums below 2^13.
    let inverse = (1u32 << 18).div_ceil(count);
    let mean = |sum: u32| ((sum + count / 2) * inverse) >> 18;
    if is_565::<T>() {
        for (pixel, sum) in bytemuck::cast_slice_mut::<_, u16>(pixels)
            .iter_mut()
            .zip(planes.sums)
        {
            *sum += (u32::from(*pixel) * 0x1_0001) & SPREAD;
            if is_last {
                *pixel = (mean(*sum >> 11 & 0x3ff) << 11
                    | mean(*sum >> 21) << 5
                    | mean(*sum & 0x7ff)) as u16;
            }
        }
        return;
    }
    let sums: &mut [[u16; 4]] = bytemuck::cast_slice_mut(planes.sums);
    for (pixel, sums) in pixels.iter_mut().zip(sums) {
        let Rgba { r, g, b, a } = pixel.color().into();
        for (sum, channel) in sums.iter_mut().zip([r, g, b, a]) {
            *sum += u16::from(channel);
        }
        if is_last {
            let [r, g, b, a] = sums.map(|sum| mean(sum.into()) as u8);
            *pixel = Pixel::from_color(Rgba::new(r, g, b, a));
        }
    }
}

/// Anything, drawn once for each sample of a pattern and averaged, on a target
/// [`WithSums`](crate::target::WithSums). It smooths textures and shading as well as edges.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Supersampled<D, const N: usize> {
    scene: D,
    pattern: Pattern<N>,
}

impl<D, const N: usize> Supersampled<D, N> {
    /// It takes `N` times the work, and `N` times the bins.
    pub const fn new(scene: D, pattern: Pattern<N>) -> Self {
        Self { scene, pattern }
    }
}

impl<T: Target, D: Renderable<T>, const N: usize> Renderable<T> for Supersampled<D, N> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let picture = |number: u32, pass: &mut Pass<'_, '_, T>| {
            Jittered::new(&self.scene, self.pattern.offsets()[number as usize]).submit(pass);
        };
        Average::new(N as u32, picture).submit(pass);
    }
}
