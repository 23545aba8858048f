//! FXAA and outlines.

use embedded_graphics::geometry::Size;
use embedded_graphics::primitives::PointsIter;
use glam::DVec2;
use smalti::effects::{Buffers, Fxaa, Outline, Post, Stage};
use smalti::target::{Hdr, Pixel, Target, WithApron, WithAttachments};
use smalti::{Affine, Angle, Camera, Draw, Fragment, I16F16, Rgba, Shader, Vec3, Vertex, scalar};
use smalti_tests::picture::{Picture, assert_identical};

use crate::stage::{CAMERA, SIZE, in_any_tiles, render, square};

/// A picture of `color` at each pixel's centre, from the screen's middle: as it is, and after FXAA.
fn smoothed<T: Target>(color: impl Fn(DVec2) -> Rgba) -> [Picture; 2] {
    let paint = Stage::new(|buffers: Buffers<'_, T::Pixel>| {
        for (at, pixel) in buffers.area().points().zip(buffers.pixels) {
            *pixel = Pixel::from_color(color(centre(at.x as u32, at.y as u32)));
        }
    });
    [
        render::<T>(SIZE, None, Rgba::BLACK, &[&paint]),
        in_any_tiles::<T>(SIZE, Rgba::BLACK, &[&paint, &Post::new(Fxaa)]),
    ]
}

fn centre(x: u32, y: u32) -> DVec2 {
    let Size { width, height } = SIZE;
    DVec2::new(x.into(), y.into()) + 0.5 - DVec2::new(width.into(), height.into()) / 2.0
}

fn white_if(inside: bool) -> Rgba {
    if inside { Rgba::WHITE } else { Rgba::BLACK }
}

#[test]
fn fxaa_takes_a_third_or_more_off_the_error_of_a_straight_edge_at_any_slope() {
    for degrees in [8, 17, 30, 41, 57, 80, 101, 150, 200, 263, 290, 349] {
        let normal = DVec2::from_angle(f64::from(degrees).to_radians());
        let inside = |point: DVec2| point.dot(normal) > 0.2;
        let error = |picture: Picture| -> f64 {
            let each = picture.enumerate_pixels().map(|(x, y, pixel)| {
                let sample = |i: u32| DVec2::new((i % 8).into(), (i / 8).into()) / 8.0 - 0.4375;
                let covered = (0..64)
                    .filter(|&i| inside(centre(x, y) + sample(i)))
                    .count();
                (f64::from(pixel[1]) / 255.0 - covered as f64 / 64.0).abs()
            });
            each.sum()
        };
        let [before, after] = smoothed::<WithApron<4>>(|at| white_if(inside(at))).map(error);
        println!("{degrees} degrees: {before:.1} to {after:.1}");
        assert!(
            after < before * 2.0 / 3.0,
            "{degrees} degrees: from {before} to {after}"
        );
    }
}

#[test]
fn fxaa_leaves_gradients_and_edges_along_the_axes() {
    let [before, after] = smoothed::<WithApron<4>>(|at| match at.x > 3.0 {
        true => Rgba::WHITE,
        false => Rgba::rgb((90.0 + 2.0 * at.x + at.y) as u8, (60.0 - at.y) as u8, 40),
    });
    assert_identical("fxaa of no steps", &before, &after);
}

#[test]
fn fxaa_finds_the_same_steps_in_any_kind_of_pixel() {
    let disc = |at: DVec2| white_if(at.length() < 21.3);
    let [_, short] = smoothed::<WithApron<4>>(disc);
    let [_, long] = smoothed::<WithApron<4, Rgba>>(disc);
    let [_, linear] = smoothed::<WithApron<4, Hdr>>(disc);
    assert!(
        long.iter()
            .filter(|level| (1..255).contains(*level))
            .count()
            > 3 * 80
    );
    for ((&short, &long), &linear) in short.iter().zip(long.iter()).zip(linear.iter()) {
        assert!(short.abs_diff(long) <= 12, "{short} is not {long}");
        let light = (f64::from(linear) / 255.0).powf(2.2);
        assert!(
            (255.0 * light - f64::from(long)).abs() < 4.0,
            "{linear} is not {long} in light"
        );
    }
}

const INK: Rgba = Rgba::rgb(255, 0, 0);

/// A square, with its number as its attachment and as its green.
#[derive(Clone)]
struct Numbered(u8);

impl Shader for Numbered {
    type Varyings = ();
    type Color = Rgba;

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, _: &Fragment<()>) -> Option<Rgba> {
        Some(Rgba::rgb(0, 64 * self.0, 0))
    }

    fn attach(&self, _: &Fragment<()>, words: &mut [u32]) {
        words[0] = self.0.into();
    }
}

/// For each pixel, the number of the square that is seen, and whether it is outlined.
fn outlined(
    camera: &Camera,
    poses: &[Affine],
    outline: Outline,
) -> impl Fn(i32, i32) -> (u8, bool) + use<> {
    type Inked = WithApron<1, WithAttachments<1>>;
    let mesh = square();
    let draw = |(number, &pose)| Draw::new(&mesh, camera.place(pose), Numbered(number));
    let draws: Vec<_> = (1..).zip(poses).map(draw).collect();
    let plain = render::<Inked>(SIZE, None, Rgba::BLACK, &[&draws.as_slice()]);
    let inked = in_any_tiles::<Inked>(SIZE, Rgba::BLACK, &[&draws.as_slice(), &Post::new(outline)]);
    move |x, y| {
        let at = (
            (x.max(0) as u32).min(SIZE.width - 1),
            (y.max(0) as u32).min(SIZE.height - 1),
        );
        (plain[at][1] / 64, inked[at][0] == 255)
    }
}

/// That just those pixels are outlined for which `parts` holds of their square and a neighbour's.
#[track_caller]
fn count_outline(seen: impl Fn(i32, i32) -> (u8, bool), parts: impl Fn(u8, u8) -> bool) -> usize {
    let pixels = (0..SIZE.height as i32).flat_map(|y| (0..SIZE.width as i32).map(move |x| (x, y)));
    let mut count = 0;
    for (x, y) in pixels {
        let (own, is_inked) = seen(x, y);
        let others = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| seen(x, y).0);
        assert_eq!(
            is_inked,
            others.iter().any(|&other| parts(own, other)),
            "at ({x}, {y})"
        );
        count += usize::from(is_inked);
    }
    count
}

#[test]
fn an_outline_is_on_the_near_side_of_steps_of_more_than_its_size_at_any_distance() {
    let flat = Camera::orthographic(scalar(2.0)).look_at(CAMERA.eye(), Vec3::ZERO);
    for (camera, back) in [(CAMERA, 0), (CAMERA, -8), (flat, -8)] {
        for gap in [0.27, 0.33] {
            let wall = Affine::IDENTITY
                .scale(scalar(20.0))
                .translate(Vec3::ints(0, 0, back));
            let card = (Affine::IDENTITY.rotate_z(Angle::degrees(20)))
                .translate(Vec3::ints(0, 0, back) + Vec3::Z * scalar(gap));
            let seen = outlined(
                &camera,
                &[wall, card],
                Outline::new(INK, &camera, scalar(0.3)),
            );
            let count = count_outline(seen, |own, other| gap > 0.3 && own > other);
            assert_eq!(count > 30, gap > 0.3);
        }
    }
}

#[test]
fn no_slope_is_outlined_but_where_it_ends() {
    let outline = Outline::new(INK, &CAMERA, scalar(0.02));
    for (tilt, roll) in [(0, 0), (40, 10), (70, 45), (80, 90), (88, 200), (90, 305)] {
        let floor = (Affine::IDENTITY.scale(scalar(9.0)))
            .rotate_x(Angle::degrees(-tilt))
            .translate(Vec3::Y * scalar(-0.4))
            .rotate_z(Angle::degrees(roll));
        let seen = outlined(&CAMERA, &[floor], outline);
        assert!(
            (0..50)
                .filter(|&i| seen(i + 10, i).0 + seen(60 - i, i).0 > 0)
                .count()
                > 10
        );
        count_outline(seen, |own, other| own > other);
    }
}

#[test]
fn an_outline_parts_unlike_attachments_at_one_depth() {
    let wall = Affine::IDENTITY.scale(scalar(9.0));
    let decal = (Affine::IDENTITY.rotate_z(Angle::degrees(20))).translate(Vec3::Z * scalar(0.01));
    let outline = Outline::new(INK, &CAMERA, scalar(0.3));
    let seen = outlined(&CAMERA, &[wall, decal], outline.between(0));
    assert!(count_outline(seen, |own, other| own > other) > 100);
    count_outline(
        outlined(&CAMERA, &[wall, decal], outline.between(7)),
        |_, _| false,
    );
}

#[test]
fn any_step_and_range_make_an_outline() {
    let ends = [I16F16::MIN, scalar(0.0), I16F16::DELTA, I16F16::MAX];
    for i in 0..128 {
        let camera = if i < 64 {
            CAMERA
        } else {
            Camera::orthographic(scalar(1.0))
        };
        let camera = camera.range(ends[i % 4], ends[i / 4 % 4]);
        let outline = Post::new(Outline::new(INK, &camera, ends[i / 16 % 4]));
        let mesh = square();
        let draws = [(1, 1), (2, 0)].map(|(number, z)| {
            let pose = Affine::IDENTITY
                .scale(I16F16::from(number))
                .translate(Vec3::ints(z, 0, z));
            Draw::new(&mesh, CAMERA.place(pose), Numbered(number))
        });
        let size = Size::new(20, 14);
        let picture = render::<WithApron<1, WithAttachments<1>>>(
            size,
            None,
            Rgba::BLACK,
            &[&draws, &outline],
        );
        assert_eq!(picture[(16, 7)][0], 0);
    }
}
