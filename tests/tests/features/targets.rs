//! The buffers that a tile may have, and images as targets and backgrounds.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use glam::DVec3;
use smalti::materials::{Textured, VertexColor};
use smalti::state::{AlphaBlend, Compare, Stencil, StencilOp};
use smalti::target::{DepthOnly, NoDepth, Target, WithStencil};
use smalti::texture::Texture;
use smalti::{Affine, Camera, Draw, Error, Model, Renderable, Renderer, Rgba, Vec3};
use smalti_tests::judge::{Route, Verdict};
use smalti_tests::picture::narrow;
use smalti_tests::scene::{self, shapes};
use smalti_tests::{baked, slices};

use crate::stage::{
    FLAT, SIZE, Shot, TILE, View, WIDTH, buffers, panel, pixels, seeds, whole_screen,
};

const RED: Rgba = Rgba::rgb(255, 0, 0);
const BLUE: Rgba = Rgba::rgb(0, 0, 255);

fn assert_takes<T: Target>(bytes_a_pixel: usize) {
    let minimum = |height| Renderer::<T>::minimum_for_target(Size::new(32, height));
    assert_eq!(minimum(20) - minimum(10), 320 * bytes_a_pixel);
    let (mut memory, tile) = (vec![0; minimum(10)], Some(Size::new(32, 10)));
    assert!(Renderer::<T>::for_target(SIZE, tile, &mut memory).is_ok());
    let (given, minimum) = (minimum(10) - 1, minimum(10));
    let error = Renderer::<T>::for_target(SIZE, tile, &mut memory[1..]).err();
    assert_eq!(error, Some(Error::Memory { given, minimum }));
    // The renderer's own choice of tile must fit too.
    let mut memory = vec![0; 12_000];
    for length in (Renderer::<T>::minimum_for_target(Size::new(8, 8))..12_000).step_by(7) {
        assert!(Renderer::<T>::for_target(SIZE, None, &mut memory[..length]).is_ok());
    }
}

#[test]
fn a_target_takes_memory_only_for_the_buffers_that_it_has() {
    assert_takes::<Rgb565>(4);
    assert_takes::<Rgba>(6);
    assert_takes::<DepthOnly>(2);
    assert_takes::<NoDepth>(2);
    assert_takes::<WithStencil>(5);
    assert_takes::<WithStencil<DepthOnly>>(3);
    assert_takes::<NoDepth<WithStencil<Rgba>>>(5);
}

fn onlooker() -> Camera {
    View(scene::Camera::looking(
        DVec3::new(1.0, 1.5, 2.2),
        DVec3::ZERO,
    ))
    .camera()
}

#[test]
fn every_target_has_the_same_picture_in_the_buffers_that_it_has() {
    let (data, camera) = (buffers(shapes::torus(8)), onlooker());
    let mesh = data.mesh();
    let draw = Draw::new(&mesh, &camera, VertexColor);
    let (full, short) = (
        Shot::of(&[&draw]),
        Shot::over::<Rgb565>(Rgba::BLACK, &[&draw]),
    );
    let narrowed = |shot: &Shot| -> Vec<_> {
        shot.colors
            .iter()
            .map(|it| narrow([it.r, it.g, it.b]))
            .collect()
    };
    assert!(narrowed(&full) == narrowed(&short) && full.depths == short.depths);
    assert!(full.lit().len() > 3000 && full.stencils.is_empty());
    assert!(
        full.colors
            .iter()
            .any(|it| it.a < 128 && it.r & 7 != it.r >> 5)
    );

    let depth_only = Shot::over::<DepthOnly>(Rgba::BLACK, &[&draw]);
    assert!(depth_only.colors.is_empty() && depth_only.depths == full.depths);

    let stencilled = Shot::over::<WithStencil<Rgba>>(Rgba::BLACK, &[&draw]);
    assert!(stencilled.colors == full.colors && stencilled.depths == full.depths);
    assert_eq!(stencilled.stencils, vec![0; full.colors.len()]);
}

#[test]
fn depths_run_from_zero_at_the_near_plane_to_one_at_the_far() {
    let data = panel([0.0, 0.0], [64.0, 96.0]);
    let mesh = data.mesh();
    for distance in [1, 25, 50, 99] {
        let placement = FLAT.place(Affine::IDENTITY.translate(Vec3::ints(0, 0, 50 - distance)));
        let shot = Shot::over::<DepthOnly>(RED, &[&Draw::new(&mesh, placement, VertexColor)]);
        let [drawn, cleared] = [0, 127].map(|x| shot.depths[x].to_num::<f64>());
        // One step for storing it, and one for reading it back.
        assert!(
            (drawn - f64::from(distance) / 100.0).abs() <= 2.0 / 65536.0,
            "{drawn}"
        );
        assert_eq!(cleared, 1.0);
    }
}

#[test]
fn a_missing_buffer_passes_every_test() {
    let data = whole_screen();
    let mesh = data.mesh();
    let behind = FLAT.place(Affine::IDENTITY.translate(-Vec3::Z));
    let near = Draw::new(&mesh, &FLAT, RED);
    let never =
        Stencil::new(Compare::Never, 1).ops(StencilOp::Invert, StencilOp::Keep, StencilOp::Keep);
    let far = Draw::new(&mesh, behind, BLUE).stencil(never);
    let shot = Shot::over::<NoDepth>(Rgba::BLACK, &[&near, &far]);
    assert!(shot.depths.is_empty() && shot.stencils.is_empty());
    assert_eq!(shot.colors, vec![BLUE; pixels().count()]);
}

fn with_renderer<T: Target, R>(run: impl FnOnce(&mut Renderer<'_, T>) -> R) -> R {
    run(&mut Renderer::for_target(SIZE, Some(TILE), &mut [0xa5; 12_000]).unwrap())
}

#[test]
fn a_rendered_image_is_a_texture_the_same_way_up() {
    let (data, screen, camera) = (buffers(shapes::torus(8)), whole_screen(), onlooker());
    let (mesh, screen) = (data.mesh(), screen.mesh());
    let draw = Draw::new(&mesh, &camera, VertexColor);

    let mut texels = vec![RED; pixels().count()];
    with_renderer(|it: &mut Renderer<Rgba>| it.frame(BLUE, &draw).render_to(&mut texels)).unwrap();
    let texture = Textured::new(Texture::rgba(&texels, SIZE).unwrap());
    let shot = Shot::of(&[&Draw::new(&screen, &FLAT, texture)]);
    assert!(shot.colors == Shot::over::<Rgba>(BLUE, &[&draw]).colors);

    let mut texels = vec![0; pixels().count()];
    with_renderer(|it: &mut Renderer| it.frame(BLUE, &draw).render_to(&mut texels)).unwrap();
    let texture = Textured::new(Texture::rgb565(&texels, SIZE).unwrap());
    let shot = Shot::over::<Rgb565>(RED, &[&Draw::new(&screen, &FLAT, texture)]);
    assert!(shot.colors == Shot::over::<Rgb565>(BLUE, &[&draw]).colors);
}

#[test]
fn an_image_of_another_size_is_an_error() {
    let outcome = with_renderer(|it: &mut Renderer| it.frame(RED, &()).render_over(&mut [0; 5]));
    let (given, expected) = (5, pixels().count());
    assert_eq!(outcome, Err(Error::ImageSize { given, expected }));
}

#[test]
fn a_frame_blends_over_an_existing_background() {
    let data = panel([20.0, 10.0], [70.0, 50.0]);
    let mesh = data.mesh();
    let glass = Draw::new(&mesh, &FLAT, Rgba::new(255, 0, 0, 51)).blend(AlphaBlend);
    let draws: [&dyn Renderable<Rgba>; 1] = [&glass];
    let backdrop = |(x, y): (i32, i32)| Rgba::rgb(0, x as u8 / 3 * 5, y as u8 / 2 * 5);
    let expected = pixels().map(|pixel @ (x, y)| match backdrop(pixel) {
        Rgba { g, b, .. } if (20..90).contains(&x) && (10..60).contains(&y) => {
            Rgba::rgb(51, g / 5 * 4, b / 5 * 4)
        }
        untouched => untouched,
    });
    let expected: Vec<_> = expected.collect();

    let mut image: Vec<_> = pixels().map(backdrop).collect();
    with_renderer(|it| it.frame(BLUE, &draws).render_over(&mut image)).unwrap();
    assert!(image == expected);

    let mut checked = 0;
    with_renderer(|renderer| {
        let mut frame = renderer.frame(BLUE, &draws);
        while let Some(tile) = frame.next_tile_over(|tile| {
            let points = tile.area().points();
            for (pixel, Point { x, y }) in tile.pixels_mut().iter_mut().zip(points) {
                assert_eq!(std::mem::replace(pixel, backdrop((x, y))), BLUE);
            }
        }) {
            for (color, Point { x, y }) in tile.colors().zip(tile.area().points()) {
                assert_eq!(color, expected[(y * WIDTH + x) as usize]);
                checked += 1;
            }
        }
    });
    assert_eq!(checked, expected.len());
}

#[test]
fn a_baked_model_is_right_on_an_rgba_target() {
    let (mut verdict, mut finer) = (Verdict::default(), 0);
    for (seed, mut dice) in seeds(8) {
        dice.route = Route::Baked;
        let scene = scene::Scene {
            size: [SIZE.width, SIZE.height],
            ..dice.still_life()
        }
        .rounded();
        let blob = baked::bake(&scene);
        let model = Model::from_bytes(blob.bytes()).unwrap();
        let camera = model.fit_depth(model.camera(), SIZE);
        let shot = Shot::over::<Rgba>(
            slices::setup(&scene).background.into(),
            &[&model.draw(&camera)],
        );
        verdict.judge(
            &format!("baked on Rgba {seed}"),
            &scene,
            Route::Baked,
            &shot.picture(),
        );
        finer += shot
            .colors
            .iter()
            .filter(|it| it.g & 3 != it.g >> 6)
            .count();
    }
    assert!(finer > 5000, "only {finer} pixels are finer than RGB565");
    verdict.assert_right();
}
