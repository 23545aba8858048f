//! Lights what deferred draws have left in a tile.

use embedded_graphics_core::geometry::Point;

use super::clusters::{CELL, Cell, Cluster};
use super::lights::Lights;
use super::normal::unpack;
use super::site::{Candidates, Eye, Facing, shade};
use crate::color::{Radiance, Rgba};
use crate::draw::{Pass, Renderable};
use crate::effects::stage::{Buffers, Stage};
use crate::simd::keep_rolled;
use crate::target::{Pixel, Target};
use crate::view::{Camera, Rays, Window};

/// Lights each pixel that a [`Deferred`](super::Deferred) draw has left, once, and with only the lights
/// that come near it. Other pixels stay as they are, and later draws go on top.
///
/// It needs a target [`WithAttachments`](crate::target::WithAttachments), and the camera of the draws:
/// a pixel's place in the world is found from its depth. On an [`Hdr`](crate::target::Hdr) target it
/// works in linear light.
///
/// ```
/// use smalti::effects::{Deferred, Forward, Lighting, Lights, PointLight};
/// use smalti::target::WithAttachments;
/// # use smalti::state::AlphaBlend;
/// # use smalti::{Camera, Draw, Renderable, Mesh, Rgba, Vec3, scalar};
/// # let (wall, camera) = (Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?, Camera::orthographic(smalti::scalar(1.0)));
/// # let pane = wall;
///
/// let lamps = [PointLight::new(Vec3::ints(0, 1, 1), scalar(3.0), Rgba::rgb(255, 160, 60))];
/// let lights = Lights::new(&lamps).ambient(Rgba::rgb(20, 20, 40));
/// let glass = Forward::new(Rgba::new(200, 255, 240, 90), &lights);
/// let scene: &dyn Renderable<WithAttachments<1>> = &(
///     Draw::new(&wall, &camera, Deferred::new(Rgba::WHITE)),
///     Lighting::new(&camera, &lights),
///     Draw::new(&pane, &camera, glass).blend(AlphaBlend),
/// );
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lighting<'a> {
    camera: &'a Camera,
    lights: &'a Lights<'a>,
}

impl<'a> Lighting<'a> {
    /// It belongs in the same viewport as the draws, and lights only that.
    pub const fn new(camera: &'a Camera, lights: &'a Lights<'a>) -> Self {
        Self { camera, lights }
    }

    #[inline(never)]
    fn light_tile<T: Target>(&self, mut tile: Buffers<'_, T::Pixel>, window: &Window) {
        let (rays, area) = (&Rays::new(self.camera, window), tile.area());
        let [low, high] = tile.visible;
        let start = low.component_max(area.top_left);
        let end = high.component_min(area.top_left + area.size);
        for y in (start.y..end.y).step_by(CELL.y as usize) {
            for x in (start.x..end.x).step_by(CELL.x as usize) {
                let first = Point::new(x, y);
                let last = (first + CELL).component_min(end) - Point::new(1, 1);
                self.light_cell::<T>(&mut tile, rays, [first, last]);
            }
        }
    }

    #[inline(never)]
    fn light_cell<T: Target>(
        &self,
        tile: &mut Buffers<'_, T::Pixel>,
        rays: &Rays<'_>,
        [first, last]: [Point; 2],
    ) {
        let (area, (levels, words)) = (tile.area(), tile.surfaces.planes());
        let width = (last.x + 1 - first.x) as usize;
        let rows = (first.y..last.y + 1).map(|y| {
            let Point { x, y: down } = Point::new(first.x, y) - area.top_left;
            let start = (down * area.size.width as i32 + x) as usize;
            (y, start..start + width)
        });
        let (mut least, mut most) = (u16::MAX, 0);
        for (_, row) in rows.clone() {
            for &level in &levels[row] {
                (least, most) = (least.min(level), most.max(level));
            }
        }
        let work = &mut Work {
            cell: Cell::new((rays, self.lights.points), [first, last], [least, most]),
            lights: self.lights,
            eye: Eye::of(self.camera),
            known: 0,
            facing: Facing::default(),
        };
        let places = &mut [[0; 4]; CELL.x as usize][..width];
        for (y, row) in rows {
            rays.row(Point::new(first.x, y), &levels[row.clone()], places);
            let words = &words[row.start * T::PLAN.attachments..];
            work.light_row::<T>(&mut tile.pixels[row], words, places);
        }
    }
}

/// What the rows of a cell share.
struct Work<'a> {
    cell: Cell<'a>,
    lights: &'a Lights<'a>,
    eye: Eye,
    /// The last word, from which `facing` comes.
    known: u32,
    facing: Facing,
}

impl Work<'_> {
    #[inline(always)]
    fn light_row<T: Target>(
        &mut self,
        pixels: &mut [T::Pixel],
        words: &[u32],
        places: &[[i32; 4]],
    ) {
        let mut at = 0;
        while let Some(place) = places.get(at) {
            let words = &words[at * T::PLAN.attachments..];
            if words[0] == 0 {
                at += 1;
                continue;
            }
            if words[0] != self.known {
                self.face(words[0]);
            }
            let run = (&mut pixels[at..], words, &places[at..]);
            let setting = (self.lights, &self.eye, &self.facing);
            let cluster = &self.cell.cluster(place[3]);
            at += match cluster.list().filter(|_| !self.facing.is_glossy()) {
                Some(list) => light_run::<T, false>(run, setting, (cluster, list)),
                None => light_run::<T, true>(run, setting, (cluster, cluster)),
            };
        }
    }

    #[cold]
    #[inline(never)]
    fn face(&mut self, word: u32) {
        let (normal, gloss) = unpack(word);
        (self.known, self.facing) = (word, Facing::new(self.lights, normal, gloss));
    }
}

/// Lights the first pixel, and those after it that have its word and its cluster, and counts them.
#[inline(never)]
fn light_run<T: Target, const GLOSSY: bool>(
    (pixels, words, places): (&mut [T::Pixel], &[u32], &[[i32; 4]]),
    (lights, eye, &facing): (&Lights<'_>, &Eye, &Facing),
    (&cluster, candidates): (&Cluster<'_>, impl Candidates),
) -> usize {
    let (first, mut count) = (words[0], 0);
    let words = words.chunks_exact(T::PLAN.attachments);
    for ((pixel, &[x, y, z, distance]), words) in pixels.iter_mut().zip(places).zip(words) {
        keep_rolled();
        if words[0] != first || !cluster.holds(distance) {
            break;
        }
        let (site, setting) = ((pixel.color(), [x, y, z], &facing), (lights, eye));
        *pixel = match T::Pixel::LINEAR {
            true => Pixel::from_color(shade::<Radiance, GLOSSY>(site, setting, candidates)),
            false => Pixel::from_color(shade::<Rgba, GLOSSY>(site, setting, candidates)),
        };
        count += 1;
    }
    debug_assert!(count > 0, "a pixel is outside its cell's distances");
    count.max(1)
}

impl<T: Target> Renderable<T> for Lighting<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        const {
            assert!(
                T::PLAN.attachments > 0 && T::DEPTH && T::COLOR,
                "lighting needs a target `WithAttachments`, with colour and depth"
            )
        };
        let window = &{ *pass.walk.window() };
        Stage::new(|tile: Buffers<'_, T::Pixel>| self.light_tile::<T>(tile, window)).submit(pass);
    }
}
