//! Whole pictures from any target, and small scenes to draw.

use embedded_graphics::geometry::Size;
use embedded_graphics::primitives::PointsIter;
use image::Rgb;
use smalti::target::{Pixel, Target};
use smalti::{Angle, Camera, Frame, Mesh, Renderable, Renderer, Rgba, Vec3, scalar};
use smalti_tests::picture::{Picture, assert_identical};

/// No side is a multiple of four.
pub const SIZE: Size = Size::new(70, 50);

pub static CAMERA: Camera = Camera::perspective(Angle::degrees(40))
    .range(scalar(1.0), scalar(20.0))
    .look_at(Vec3::ints(0, 0, 4), Vec3::ZERO);

/// A square of side two that faces +z.
pub fn square() -> Mesh<'static> {
    const CORNERS: [Vec3; 4] = [
        Vec3::ints(-1, -1, 0),
        Vec3::ints(1, -1, 0),
        Vec3::ints(1, 1, 0),
        Vec3::ints(-1, 1, 0),
    ];
    Mesh::new(&CORNERS, &[[0, 1, 2], [0, 2, 3]]).unwrap()
}

/// Memory that starts full of noise: 28 KiB, or the least for a `tile`, in which bins overflow.
fn memory<T: Target>(size: Size, tile: Option<Size>) -> Vec<u8> {
    let bytes = tile.map_or(28 * 1024, |tile| {
        Renderer::<T>::minimum_for_target(tile.component_min(size))
    });
    let mut memory = vec![0; bytes];
    fastrand::Rng::with_seed(bytes as u64).fill(&mut memory);
    memory
}

fn gather<T: Target, const HALF: bool>(mut frame: Frame<'_, '_, T, HALF>, picture: &mut Picture) {
    while let Some(tile) = frame.next_tile() {
        let area = tile.area();
        assert_eq!(tile.pixels().len(), area.points().count());
        for (at, pixel) in area.points().zip(tile.pixels()) {
            let Rgba { r, g, b, .. } = pixel.color().into();
            picture[(at.x as u32, at.y as u32)] = Rgb([r, g, b]);
        }
    }
}

pub fn render<T: Target>(
    size: Size,
    tile: Option<Size>,
    background: Rgba,
    draws: &[&dyn Renderable<T>],
) -> Picture {
    let (mut memory, mut picture) = (
        memory::<T>(size, tile),
        Picture::new(size.width, size.height),
    );
    let mut renderer = Renderer::<T>::for_target(size, tile, &mut memory).unwrap();
    gather(renderer.frame(background, &draws), &mut picture);
    picture
}

/// The picture, which must be the same in other tiles and on two cores.
#[track_caller]
pub fn in_any_tiles<T: Target>(
    size: Size,
    background: Rgba,
    draws: &[&dyn Renderable<T>],
) -> Picture {
    let picture = render(size, None, background, draws);
    for tile in [
        size,
        Size::new(16, 8),
        Size::new(13, 7),
        Size::new(3, 29),
        Size::new(size.width, 2),
    ] {
        assert_identical(
            &format!("in tiles of {tile}"),
            &picture,
            &render(size, Some(tile), background, draws),
        );
    }
    let (tile, mut halves) = (
        Some(Size::new(22, 10)),
        Picture::new(size.width, size.height),
    );
    let [mut first, mut second] = [0; 2].map(|_| memory::<T>(size, tile));
    let renderer = Renderer::<T>::for_target(size, tile, &mut first).unwrap();
    for mut half in renderer.split(&mut second).unwrap() {
        gather(half.frame(background, &draws), &mut halves);
    }
    assert_identical("on two cores", &picture, &halves);
    picture
}

/// Of any channel of any pixel.
pub fn greatest_difference(a: &Picture, b: &Picture) -> u8 {
    a.iter()
        .zip(b.iter())
        .map(|(a, b)| a.abs_diff(*b))
        .max()
        .unwrap_or(0)
}

/// The mean over every channel, out of 255.
pub fn mean_difference(a: &Picture, b: &Picture) -> f64 {
    let errors = a
        .iter()
        .zip(b.iter())
        .map(|(a, b)| f64::from(a.abs_diff(*b)));
    errors.sum::<f64>() / a.len() as f64
}
