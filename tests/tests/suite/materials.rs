//! Every built-in material, filter and wrap against the reference.

use glam::DVec3;
use image::{Rgba, RgbaImage};
use smalti_tests::glb;
use smalti_tests::judge::{Route, Verdict};
use smalti_tests::picture::widen;
use smalti_tests::random::{Dice, assert_all_right};
use smalti_tests::scene::{
    Blend, Camera, Draw, Filter, Format, Lens, Material, Scene, Texture, Wrap, shapes,
};

const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];
const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp];

/// A floor that is magnified near the eye and minified far from it, with (0, 0) in view.
fn receding(texture: Texture) -> Scene {
    let mut floor = shapes::floor(1, 8.0, 16.0);
    floor
        .vertices
        .iter_mut()
        .for_each(|vertex| vertex.uv -= glam::DVec2::new(8.5, 13.0));
    let camera = Camera::looking(DVec3::new(0.8, 0.8, 7.0), DVec3::new(0.5, 0.0, 5.0));
    Scene {
        size: [96, 72],
        ..Scene::new(camera, vec![Draw::new(floor, Material::textured(texture))])
    }
    .rounded()
}

fn noise(width: u32, height: u32) -> RgbaImage {
    let mut dice = Dice::new(width.into());
    RgbaImage::from_fn(width, height, |_, _| {
        Rgba((dice.rng.u32(..) | 255 << 24).to_le_bytes())
    })
}

fn assert_textures_right(name: &str, textures: impl Iterator<Item = Texture>) {
    let mut verdict = Verdict::default();
    for (index, texture) in textures.enumerate() {
        let scene = receding(texture);
        for route in [Route::Slices, Route::Baked] {
            verdict.draw(&format!("{name} {index} {route:?}"), &scene, route);
        }
    }
    verdict.assert_right();
}

#[test]
fn every_filter_is_right_in_both_formats() {
    let textures = (0..24).map(|i| Texture {
        magnify: FILTERS[i % 2],
        minify: FILTERS[i / 2 % 2],
        mipmap: FILTERS.get(i / 4 % 3).copied(),
        ..Texture::new(noise(16, 8), [Format::Rgb565, Format::Rgba8888][i / 12])
    });
    assert_textures_right("filter", textures);
}

#[test]
fn every_pair_of_wraps_is_right_on_an_odd_texture() {
    let textures = (0..18).map(|i| Texture {
        wrap: [WRAPS[i % 3], WRAPS[i / 3 % 3]],
        magnify: FILTERS[i / 9],
        minify: FILTERS[i / 9],
        ..Texture::new(noise(5, 7), Format::Rgb565)
    });
    assert_textures_right("wrap", textures);
}

#[test]
fn the_longest_textures_are_right() {
    let textures = [(4096, 2), (2, 4096)]
        .into_iter()
        .map(|(width, height)| Texture {
            magnify: Filter::Linear,
            minify: Filter::Linear,
            mipmap: Some(Filter::Linear),
            ..Texture::new(noise(width, height), Format::Rgba8888)
        });
    assert_textures_right("longest", textures);
}

#[test]
fn alpha_masks_cut_holes_that_hide_nothing() {
    for route in [Route::Slices, Route::Baked] {
        assert_all_right("mask", route, 24, |dice| {
            let mut scene = dice.still_life();
            for draw in scene.draws.iter_mut().step_by(2) {
                draw.material.cutoff = dice.rng.u8(40..200);
            }
            scene
        });
    }
}

#[test]
fn blended_objects_tint_what_is_behind_them() {
    assert_all_right("blend", Route::Slices, 40, |dice| {
        let mut scene = dice.still_life();
        scene.background = widen(dice.rng.u16(..));
        // Anywhere in the order: what follows glass shows that it left the depth alone.
        scene
            .draws
            .insert(dice.rng.usize(..=scene.draws.len()), dice.glass());
        scene
    });
}

#[test]
fn a_models_blended_parts_are_drawn_last_and_back_to_front() {
    let mut verdict = Verdict::default();
    for seed in 0..8 {
        let mut dice = Dice {
            route: Route::Baked,
            ..Dice::new(seed)
        };
        let mut scene = dice.still_life();
        // More panes than are sorted at once.
        for _ in 0..40 {
            let mut pane = Draw::new(shapes::sheet(1), Material::flat(dice.color()));
            pane.pose.scale = DVec3::splat(0.3);
            pane.pose.rotation = scene.camera.orientation;
            pane.pose.translation = dice.point(1.5);
            pane.state.blend = Blend::Alpha;
            scene.draws.insert(0, pane);
        }
        let mut scene = scene.rounded();
        let picture = Route::Baked.draw(&scene);
        glb::sort(&mut scene);
        verdict.judge(&format!("panes {seed}"), &scene, Route::Baked, &picture);
    }
    verdict.assert_right();
}

#[test]
fn a_texture_drawn_texel_for_pixel_comes_out_unchanged() {
    for (filter, (width, height)) in FILTERS
        .into_iter()
        .flat_map(|it| [(it, (16, 16)), (it, (125, 63))])
    {
        let texture = Texture {
            magnify: filter,
            minify: filter,
            ..Texture::new(noise(width, height), Format::Rgb565)
        };
        let expected = image::DynamicImage::from(texture.levels[0].clone()).into_rgb8();
        let mut sheet = Draw::new(shapes::sheet(1), Material::textured(texture));
        sheet.pose.scale = DVec3::new(width.into(), height.into(), 1.0);
        let lens = Lens::Orthographic {
            half_height: height.into(),
        };
        let camera = Camera {
            lens,
            ..Camera::looking(DVec3::Z, DVec3::ZERO)
        };
        let scene = Scene {
            size: [width, height],
            ..Scene::new(camera, vec![sheet])
        };
        let name = format!("texel for pixel {filter:?} {width}");
        smalti_tests::picture::assert_identical(&name, &expected, &Route::Slices.draw(&scene));
    }
}
