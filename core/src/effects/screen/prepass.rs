//! The scene, drawn before its frame.

use super::depths::Depths;
use super::march::{Caster, March};
use super::optics::{Optics, nearness};
use super::ray::Extent;
use super::resolution::{Mapping, Resolution};
use super::storage::{self, describe, lend, take, take_mut};
use crate::target::{Hdr, Pixel, Target};
use crate::{Camera, Error, Renderable, Renderer, Rgba};

/// The whole screen's depths, and perhaps its colours, for the screen-space effects to share.
///
/// Its buffer is any words, lent or owned, such as `&mut [u32]` or an array. They need no clearing.
/// Until it has been drawn, effects change nothing.
///
/// ```
/// # use embedded_graphics_core::geometry::Size;
/// # use smalti::{Angle, Camera, Draw, Mesh, Renderable, Rgba, Vec3, scalar};
/// use smalti::effects::{AmbientOcclusion, Prepass, Resolution};
/// use smalti::target::DepthOnly;
/// # let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(2, 2, 4), Vec3::ZERO);
/// # let (scene, mut memory) = (Draw::new(&Mesh::CUBE, &camera, Rgba::WHITE), [0; 24 * 1024]);
///
/// const HALF: Resolution = Resolution::new(Size::new(128, 128), 2);
/// let mut prepass = Prepass::new(HALF, [0; Prepass::words(HALF)]);
/// let mut occlusion = AmbientOcclusion::new(scalar(0.5), [0; AmbientOcclusion::words(HALF)]);
///
/// prepass.render::<DepthOnly>(&camera, &scene, &mut memory)?;
/// occlusion.update(&prepass)?;
/// let shaded: &dyn Renderable = &(scene, occlusion.apply(&prepass));
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone)]
pub struct Prepass<B> {
    resolution: Resolution,
    has_colors: bool,
    shot: Option<Shot>,
    buffer: B,
}

describe!(Prepass: resolution, has_colors);

/// How it was last drawn.
#[derive(Clone, Copy)]
pub struct Shot {
    pub camera: Camera,
    pub optics: Optics,
    pub mapping: Mapping,
    pub extent: Option<Extent>,
}

/// What a prepass holds.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub resolution: Resolution,
    pub shot: &'a Shot,
    pub depths: Depths<'a>,
    /// Empty, unless it keeps them.
    pub colors: &'a [Hdr],
}

impl<'a> View<'a> {
    /// Nothing if there is nothing for rays to meet.
    pub fn caster(&self, march: March) -> Option<Caster<'a>> {
        Some(Caster::new(march, self.depths, self.shot.extent?))
    }
}

impl Prepass<()> {
    /// The words of its buffer: two bytes a texel.
    pub const fn words(resolution: Resolution) -> usize {
        storage::words::<u16>(resolution.texels())
    }

    /// The same [with colours](Self::with_colors): six bytes a texel.
    pub const fn words_with_colors(resolution: Resolution) -> usize {
        Self::words(resolution) + storage::words::<Hdr>(resolution.texels())
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Prepass<B> {
    /// It keeps only depths.
    #[inline(always)]
    pub const fn new(resolution: Resolution, buffer: B) -> Self {
        Self {
            resolution,
            has_colors: false,
            shot: None,
            buffer,
        }
    }

    /// It keeps colours too, with any light beyond white.
    #[inline(always)]
    pub const fn with_colors(resolution: Resolution, buffer: B) -> Self {
        Self {
            resolution,
            has_colors: true,
            shot: None,
            buffer,
        }
    }

    /// Draws what `camera` sees of a scene, in a renderer's `memory`. Any target with depth will do:
    /// without colours [`DepthOnly`](crate::target::DepthOnly) is the quickest, and the frame's own takes
    /// no more flash.
    ///
    /// # Errors
    ///
    /// If the buffer or the memory is too small, or a side of the screen is not 1 to 1024.
    pub fn render<T: Target>(
        &mut self,
        camera: &Camera,
        scene: &dyn Renderable<T>,
        memory: &mut [u8],
    ) -> Result<(), Error> {
        self.shot = None;
        let (size, texels) = (self.resolution.size(), self.resolution.texels());
        let spans_shorter_side = *camera == camera.span_shorter_side();
        let mapping = self.resolution.mapping(spans_shorter_side)?;
        let words = match self.has_colors {
            true => Prepass::words_with_colors(self.resolution),
            false => Prepass::words(self.resolution),
        };
        let buffer = &mut lend(self.buffer.as_mut(), words)?;
        let mut renderer = Renderer::<T>::for_target(size, None, memory)?;
        // A target may lack either.
        buffer.fill(0);
        let (depths, colors) = (take_mut(buffer, texels), take_mut(buffer, texels));

        let mut frame = renderer.frame(Rgba::BLACK, scene);
        while let Some(tile) = frame.next_tile() {
            let (corner, columns) = (tile.area().top_left, tile.area().size.width as usize);
            let (mut tile_depths, mut tile_colors) = (tile.depths(), tile.colors());
            for y in (corner.y as u32..).take(tile.area().size.height as usize) {
                let start = (y * size.width) as usize + corner.x as usize;
                let row = start..start + columns;
                for (texel, depth) in depths[row.clone()].iter_mut().zip(&mut tile_depths) {
                    *texel = nearness(depth) as u16;
                }
                let row: &mut [Hdr] = colors.get_mut(row).unwrap_or_default();
                for (texel, color) in row.iter_mut().zip(&mut tile_colors) {
                    *texel = Hdr::from_color(color);
                }
            }
        }
        let (optics, plane) = (&Optics::new(camera, size, mapping.spanned), &*depths);
        self.shot = Some(Shot {
            camera: *camera,
            optics: *optics,
            extent: Extent::of(&Depths { optics, plane }),
            mapping,
        });
        Ok(())
    }
}

impl<B: AsRef<[u32]>> Prepass<B> {
    /// Nothing until it has been drawn.
    pub(super) fn view(&self) -> Option<View<'_>> {
        let (shot, texels) = (self.shot.as_ref()?, self.resolution.texels());
        let (buffer, optics) = (&mut self.buffer.as_ref(), &shot.optics);
        let plane = take(buffer, texels);
        Some(View {
            resolution: self.resolution,
            shot,
            depths: Depths { optics, plane },
            colors: take(buffer, if self.has_colors { texels } else { 0 }),
        })
    }

    /// The same, for an effect that reads colours.
    pub(super) fn colored_view(&self) -> Result<Option<View<'_>>, Error> {
        (self.has_colors.then(|| self.view())).ok_or(Error::NoColors)
    }
}
