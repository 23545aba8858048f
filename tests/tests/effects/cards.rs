//! A card before a wall, and the reference's pictures of it, for the effects that keep a history.

use std::sync::atomic::AtomicU32;

use embedded_graphics::primitives::PointsIter;
use glam::{DQuat, DVec2, DVec3};
use image::{Rgb, RgbaImage};
use smalti::effects::{Buffers, Stage};
use smalti::materials::Textured;
use smalti::target::{Pixel, Target, WithApron, WithAttachments, WithSums};
use smalti::texture::Texture;
use smalti::{Camera, Draw, Pass, Renderable, Rgba};
use smalti_tests::picture::{Picture, narrow};
use smalti_tests::reference::{Reference, Rules, centre};
use smalti_tests::scene::{self, Format, Material, Scene, shapes};
use smalti_tests::slices;

use crate::stage::{SIZE, render};

pub type Tile = WithApron<1, WithAttachments<1, WithSums>>;

/// The pixels that a length of one takes, at a distance of one.
const GAIN: f64 = 25.0 * 1.732_050_807_568_877;
/// The length of a pixel at the origin, from where the camera starts.
pub const PIXEL: f64 = 4.0 / GAIN;

/// How far texels may be from their true places, in pixels.
pub const DRIFT: f64 = 0.25;

/// It starts full of noise.
pub fn history(words: usize) -> Vec<AtomicU32> {
    (0..words).map(|_| fastrand::u32(..).into()).collect()
}

/// A square with `cells` of two colours along each side.
fn board(cells: u32, colors: [[u8; 3]; 2], half_side: f64, middle: DVec3) -> scene::Draw {
    let image = RgbaImage::from_fn(cells, cells, |x, y| {
        let [r, g, b] = colors[((x + y) % 2) as usize];
        image::Rgba([r, g, b, 255])
    });
    let material = Material::textured(scene::Texture::new(image, Format::Rgb565));
    let mut draw = scene::Draw::new(shapes::sheet(1), material);
    draw.pose = scene::Pose {
        scale: DVec3::splat(half_side),
        rotation: DQuat::from_rotation_z(0.2),
        translation: middle,
    };
    draw
}

/// A card of about 26 pixels with `cells` along a side, at `middle` and before a wall.
pub fn card_before_wall(cells: u32, middle: DVec3, wall: [[u8; 3]; 2]) -> Scene {
    let mut camera = scene::Camera::looking(DVec3::Z * 4.0, DVec3::ZERO);
    (camera.near, camera.far) = (1.0, 20.0);
    let draws = vec![
        board(32, wall, 12.0, DVec3::NEG_Z * 3.0),
        board(cells, [[250, 240, 200], [160, 20, 20]], 1.2, middle),
    ];
    Scene {
        size: SIZE.into(),
        ..Scene::new(camera, draws)
    }
}

pub const PLAIN: [[u8; 3]; 2] = [[20, 40, 90]; 2];
pub const CHEQUERED: [[u8; 3]; 2] = [[10, 20, 60], [200, 220, 250]];

/// One of a scene's draws.
pub struct Board<'a>(pub &'a scene::Draw, pub Camera);

impl<T: Target> Renderable<T> for Board<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let Self(draw, camera) = self;
        let image = &draw.material.texture.as_ref().unwrap().levels[0];
        let texels: Vec<_> = image
            .pixels()
            .map(|it| narrow([it[0], it[1], it[2]]))
            .collect();
        let texture = Texture::rgb565(&texels, image.dimensions().into()).unwrap();
        let (buffers, pose) = (slices::Buffers::new(draw), slices::transform(&draw.pose));
        Draw::new(&buffers.mesh(), camera.place(pose), Textured::new(texture)).submit(pass);
    }
}

pub fn boards(scene: &Scene, camera: Camera) -> [Board<'_>; 2] {
    [0, 1].map(|number| Board(&scene.draws[number], camera))
}

pub fn plain(scene: &Scene) -> Picture {
    render::<Tile>(
        SIZE,
        None,
        Rgba::BLACK,
        &[&boards(scene, slices::camera(&scene.camera))],
    )
}

/// The mean of the reference's pictures of these scenes, each sampled so far from the pixels' centres.
pub fn mean(views: &[(Scene, DVec2)]) -> Picture {
    let references: Vec<_> = (views.iter())
        .map(|(scene, offset)| (Reference::new(scene, Rules::default()), *offset))
        .collect();
    Picture::from_fn(SIZE.width, SIZE.height, |x, y| {
        let colors =
            (references.iter()).map(|(it, offset)| it.sample(centre(x, y) + offset, 0.0).color);
        let sum: DVec3 = colors.map(DVec3::from_array).sum();
        Rgb((sum / views.len() as f64)
            .round()
            .to_array()
            .map(|it| it as u8))
    })
}

/// How far a pixel is outside the range of the same in `others`, in its worst channel.
pub fn beyond(picture: &Picture, others: &[Picture], at: (u32, u32)) -> u8 {
    let each = (0..3).map(|channel| {
        let (own, levels) = (
            picture[at][channel],
            others.iter().map(|it| it[at][channel]),
        );
        own.abs_diff(own.clamp(levels.clone().min().unwrap(), levels.max().unwrap()))
    });
    each.max().unwrap()
}

/// The means of `views`, moved up to `far` each way.
pub fn shifted(views: &[(Scene, DVec2)], far: f64) -> Vec<Picture> {
    let moved = |i: u32| {
        let by = (DVec2::new((i % 3).into(), (i / 3).into()) - 1.0) * far;
        let views = views
            .iter()
            .map(|(scene, offset)| (scene.clone(), offset + by));
        mean(&views.collect::<Vec<_>>())
    };
    (0..9).map(moved).collect()
}

/// Every other column is `level`, and the rest are black and white in turn, so that nothing is clamped.
pub fn stripes<T: Target>(level: u8) -> impl Renderable<T> {
    Stage::new(move |buffers: Buffers<'_, T::Pixel>| {
        for (at, pixel) in buffers.area().points().zip(buffers.pixels) {
            let level = [0, level, 255, level][at.x as usize % 4];
            *pixel = Pixel::from_color(Rgba::rgb(level, level, level));
        }
    })
}
