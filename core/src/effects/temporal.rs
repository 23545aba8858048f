//! Anti-aliasing over frames.

use core::sync::atomic::AtomicU32;

use embedded_graphics_core::geometry::Size;

use super::history::{self, History};
use super::jitter::{Jittered, Offset};
use super::motion::Motion;
use super::post::Post;
use super::resolve::{Resolve, SCENERY};
use crate::draw::{Pass, Phase, Renderable};
use crate::error::Error;
use crate::math::Affine;
use crate::state::depth;
use crate::target::{Canvas, Target};
use crate::view::Camera;

/// The centre, and each of these and its opposite, make a lattice with a sample in each of 15 rows and
/// columns.
const LATTICE: [[i8; 2]; 7] = [[5, 5], [6, -6], [1, 4], [7, -2], [4, 1], [2, -7], [3, -3]];
const SAMPLES: u32 = 2 * LATTICE.len() as u32 + 1;

/// Temporal anti-aliasing, on a target [`WithApron<1>`](crate::target::WithApron). Each frame is sampled
/// at another place within the pixels, and blended with the last, which is found again by each pixel's
/// velocity and clamped to the colours around it.
///
/// The camera's motion is worked out from depth, for a view of the whole screen. What
/// [moves](Self::moving) by itself needs a velocity buffer: if the target has
/// [attachments](crate::target::WithAttachments), that is their last word, which shaders must leave zero.
///
/// Light beyond white is cut, so map tones first. Alpha is the last frame's. Two cores can share one.
///
/// ```
/// # use core::sync::atomic::AtomicU32;
/// # use embedded_graphics_core::geometry::Size;
/// # use smalti::effects::Temporal;
/// # use smalti::target::{WithApron, WithAttachments};
/// # use smalti::{Angle, Camera, Draw, Mesh, Renderer, Rgba, Affine, Vec3};
/// # const SIZE: Size = Size::new(32, 24);
/// # let mesh = Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?;
/// # let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(0, 0, 3), Vec3::ZERO);
/// # let (mut memory, mut image) = ([0; 8192], [0; 32 * 24]);
/// # let pose = |frame| Affine::IDENTITY.rotate_z(Angle::degrees(frame));
/// static HISTORY: [AtomicU32; Temporal::words(SIZE)] = [const { AtomicU32::new(0) }; _];
/// let mut renderer = Renderer::<WithApron<1, WithAttachments<1>>>::for_target(SIZE, None, &mut memory)?;
/// let mut temporal = Temporal::new(SIZE, &HISTORY)?;
/// for frame in 0..16 {
///     temporal.advance(&camera);
///     let draw = Draw::new(&mesh, camera.place(pose(frame)), Rgba::WHITE);
///     let scene = temporal.moving(draw, pose(frame - 1), pose(frame));
///     renderer.frame(Rgba::BLACK, &temporal.smooth(scene)).render_to(&mut image)?;
/// }
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Temporal<'h> {
    /// The last frame's, and this one's.
    histories: [History<'h>; 2],
    /// Likewise. `None` until the first frame.
    cameras: Option<[Camera; 2]>,
    scenery: Motion,
    /// Since the first, which is zero.
    frame: u32,
}

impl<'h> Temporal<'h> {
    /// The length of the history for a screen: two words a pixel.
    pub const fn words(size: Size) -> usize {
        History::words(size, 2)
    }

    /// For a screen of this size. The history needs no clearing.
    ///
    /// # Errors
    ///
    /// If a side is not 1 to 1024, or the history has too few [words](Self::words).
    pub fn new(size: Size, history: &'h [AtomicU32]) -> Result<Self, Error> {
        Ok(Self {
            histories: History::several(size, history)?,
            cameras: None,
            scenery: Motion::NONE,
            frame: 0,
        })
    }

    /// Call it before each frame, with that frame's camera, and draw all of its tiles.
    pub fn advance(&mut self, camera: &Camera) {
        self.frame = self.cameras.map_or(0, |_| self.frame.wrapping_add(1));
        self.cameras = Some([self.cameras.map_or(*camera, |[_, last]| last), *camera]);
        self.scenery = self.motion(Affine::IDENTITY, Affine::IDENTITY);
        self.histories.swap(0, 1);
    }

    /// Forgets the past, as at a cut. The next frame is as it would be with no anti-aliasing.
    pub fn restart(&mut self) {
        (self.cameras, self.frame) = (None, 0);
    }

    /// `scene`, jittered and then blended with the past. Draw it once a frame, and text after it.
    pub fn smooth<T: Target>(&self, scene: impl Renderable<T>) -> impl Renderable<T> {
        let [x, y] = match self.frame % SAMPLES {
            0 => [0; 2],
            turn if turn % 2 == 1 => LATTICE[turn as usize / 2],
            turn => LATTICE[turn as usize / 2 - 1].map(|part| -part),
        };
        Smooth {
            scene: Jittered::new(scene, Offset::new(x, y)),
            resolve: Post::new(Resolve {
                histories: self.histories,
                scenery: &self.scenery,
                // Until it is small enough, every frame so far has the same.
                share: 256 / (self.frame.min(255) as i32 + 1),
                rounding: history::rounding(self.frame),
            }),
        }
    }

    /// A part of the scene that has gone from the transform `last` to `now` since the last frame. It
    /// writes the velocities of its opaque draws, and cannot hold another.
    pub fn moving<T: Target, D: Renderable<T>>(
        &self,
        scene: D,
        last: Affine,
        now: Affine,
    ) -> impl Renderable<T> + use<T, D> {
        const {
            assert!(
                T::PLAN.attachments > 0,
                "velocities need a target `WithAttachments`"
            )
        };
        Moving {
            scene,
            motion: self.motion(last, now),
        }
    }

    fn motion(&self, last: Affine, now: Affine) -> Motion {
        self.cameras
            .as_ref()
            .map_or(Motion::NONE, |[before, camera]| {
                Motion::new(
                    before.place(last),
                    camera.place(now),
                    self.histories[0].size,
                )
            })
    }
}

/// Opaque draws zero their pixels' attachments. So it knows its own, whatever their shaders.
struct Moving<D> {
    scene: D,
    motion: Motion,
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Moving<D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        if let Phase::Tiling(_, canvas) = &mut pass.walk.phase {
            claim::<T>(canvas, None);
        }
        self.scene.submit(pass);
        if let Phase::Tiling(_, canvas) = &mut pass.walk.phase {
            claim::<T>(canvas, Some(&self.motion));
        }
    }
}

/// Gives the pixels that have no velocity yet that of `motion`, or else the scenery's.
#[inline(never)]
fn claim<T: Target>(canvas: &mut Canvas<'_>, motion: Option<&Motion>) {
    let Some(planes) = T::PLAN.split(canvas.colors) else {
        return;
    };
    for (index, words) in planes
        .attachments
        .chunks_exact_mut(T::PLAN.attachments)
        .enumerate()
    {
        if let [.., word @ 0] = words {
            *word = motion.map_or(SCENERY, |motion| {
                let depth = depth::from_level(canvas.depths.get(index).copied().unwrap_or(0));
                motion.at(canvas.place.point(index as u32), depth).to_word()
            });
        }
    }
}

struct Smooth<'a, D> {
    scene: Jittered<D>,
    resolve: Post<Resolve<'a>>,
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Smooth<'_, D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.scene.submit(pass);
        self.resolve.submit(pass);
    }
}
