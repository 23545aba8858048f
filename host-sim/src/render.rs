//! Pulls a frame's tiles, as firmware does, and lays them into a picture.

use std::any::Any;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use embedded_graphics_core::primitives::{PointsIter, Rectangle};
use smalti::output::Tile;
use smalti::target::{Pixel, Target};
use smalti::{Error, I16F16, Model, Renderable, Renderer, Rgba, Stats};
use smalti_demos::{Demo, Input};

use crate::options::Options;
use crate::picture::Picture;

/// Draws a scene into the default target, RGB565 with depth: one draw, a tuple of them, and so on. The
/// [crate's example](crate) does.
///
/// # Errors
///
/// If the size or the tile is out of range, or the memory is too small for it.
pub fn render_scene(scene: &dyn Renderable, options: &Options) -> Result<Picture, Error> {
    Ok(capture_scene(scene, options)?.picture)
}

/// Draws a model at rest, with its own camera and lights, as `smalti render` does. For another camera
/// or a pose, give [`render_scene`] the model's draw.
///
/// ```
/// use embedded_graphics_core::geometry::Size;
/// use smalti_sim::{Options, render_model};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("triangle.obj");
/// # std::fs::write(&path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")?;
/// let baked = smalti_bake::Options::new().bake(path)?;
/// let picture = render_model(&baked.model(), &Options::new(Size::new(240, 240)))?;
/// assert!(picture.pixels().iter().any(|&pixel| pixel != 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`render_scene`].
pub fn render_model(model: &Model<'_>, options: &Options) -> Result<Picture, Error> {
    let camera = model.fit_depth(model.camera(), options.size);
    render_scene(&model.draw(&camera), options)
}

/// Draws the frame that a demo shows after all of `inputs`.
///
/// ```
/// use embedded_graphics_core::geometry::Size;
/// use smalti_demos::{Input, Watch};
/// use smalti_sim::{Options, render_demo};
///
/// let options = Options::new(Size::new(240, 240));
/// let later = render_demo::<Watch>(&[Input::at(1000)], &options)?;
/// assert_ne!(later, render_demo::<Watch>(&[], &options)?);
/// # Ok::<(), smalti::Error>(())
/// ```
///
/// # Errors
///
/// As for [`render_scene`].
pub fn render_demo<D: Demo>(inputs: &[Input], options: &Options) -> Result<Picture, Error> {
    let mut demo = new_demo::<D>(options.size);
    inputs.iter().for_each(|input| demo.advance(input));
    Ok(capture_demo(&mut *demo, true, options)?.picture)
}

/// All that a frame leaves behind.
#[derive(Clone, Debug)]
pub struct Capture {
    /// As the panel takes it.
    pub picture: Picture,
    /// Row by row, from 0 at the near plane to 1 where nothing was drawn.
    pub depths: Vec<I16F16>,
    /// In reading order; there is at least one.
    pub tiles: Vec<TileLoad>,
    /// The whole frame's.
    pub stats: Stats,
    /// The bytes that the renderer had.
    pub memory: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct TileLoad {
    pub area: Rectangle,
    /// The triangles, lines and points that reached it.
    pub primitives: u32,
}

/// As [`render_scene`], into any target.
pub fn capture_scene<T: Target>(
    scene: &dyn Renderable<T>,
    options: &Options,
) -> Result<Capture, Error> {
    capture(Rgb565::BLACK, scene, &|_| {}, options)
}

pub fn new_demo<D: Demo>(size: Size) -> Box<D> {
    // The renderer refuses a larger screen, and says why.
    Box::new(D::new(size.component_min(Size::new(1024, 1024))))
}

pub fn capture_demo<D: Demo>(
    demo: &mut D,
    is_first: bool,
    options: &Options,
) -> Result<Capture, Error> {
    let memory = &mut options.pass_memory::<D::Target>();
    if is_first {
        demo.settle(memory)?;
    }
    demo.prepare(memory)?;
    let overlay = &|tile: &mut Tile<'_, D::Target>| demo.overlay(tile);
    capture(demo.background(), &demo.scene(), overlay, options)
}

/// Draws a frame over `background`, unless the options have one, and lets `overlay` paint on each
/// finished tile.
fn capture<T: Target>(
    background: Rgb565,
    scene: &dyn Renderable<T>,
    overlay: &dyn Fn(&mut Tile<'_, T>),
    options: &Options,
) -> Result<Capture, Error> {
    let size = options.size;
    let mut memory = vec![0; options.memory_bytes::<T>()];
    let mut renderer = Renderer::<T>::for_target(size, options.tile, &mut memory)?;

    let count = (size.width * size.height) as usize;
    let (mut pixels, mut depths) = (vec![0; count], vec![I16F16::ONE; count]);
    let (mut tiles, mut counted) = (Vec::new(), 0);
    let mut frame = renderer.frame(options.background.unwrap_or(background), scene);
    while let Some(mut tile) = frame.next_tile() {
        overlay(&mut tile);
        let area = tile.area();
        for ((at, pixel), depth) in area.points().zip(tile.pixels()).zip(tile.depths()) {
            let index = (at.y * size.width as i32 + at.x) as usize;
            (pixels[index], depths[index]) = (to_panel(*pixel, at), depth);
        }
        let primitives = frame.stats().primitives.wrapping_sub(counted);
        counted = frame.stats().primitives;
        tiles.push(TileLoad { area, primitives });
    }
    Ok(Capture {
        picture: Picture::new(size, pixels),
        depths,
        tiles,
        stats: frame.stats(),
        memory: memory.len(),
    })
}

/// As a panel takes it. Eight bits a channel are dithered.
fn to_panel<P: Pixel>(pixel: P, at: Point) -> u16 {
    match (&pixel as &dyn Any).downcast_ref::<Rgba>() {
        Some(color) => u16::from_color(color.dithered(at)),
        None => u16::from_color(pixel.color()),
    }
}
