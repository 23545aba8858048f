use embedded_graphics::primitives::PointsIter;
use glam::{DVec2, DVec3, dvec3};
use smalti::effects::{Bloom, Buffers, Resolution, Stage};
use smalti::target::{Hdr, Pixel};
use smalti::{Radiance, Renderable, Rgba};
use smalti_tests::picture::{Picture, assert_identical};

use super::world::*;
use crate::stage::{in_any_tiles, render};

/// A picture of any resolution, from the light at each place of the screen.
fn painted(paint: impl Fn(DVec2) -> DVec3) -> impl Renderable<Hdr> {
    Stage::new(move |tile: Buffers<'_, Hdr>| {
        let (size, area) = (tile.screen(), tile.area());
        for (at, pixel) in area.points().zip(tile.pixels) {
            let light = paint(place((at.x as u32, at.y as u32), [size.width, size.height]));
            *pixel = Hdr::from_color(Radiance::new(light.to_array().map(fixed)));
        }
    })
}

/// Where on the screen a texel's middle is, as a camera would have it.
fn place(texel: (u32, u32), [width, height]: [u32; 2]) -> DVec2 {
    let half = |width: u32, height: u32| DVec2::new(width.into(), height.into()) / 2.0;
    let scale = f64::from(SCREEN.height) / f64::from(height);
    (middle(texel) - half(width, height)) * scale + half(SCREEN.width, SCREEN.height)
}

fn glowing(scene: &dyn Renderable<Hdr>, divisor: u32, levels: u32, memory: usize) -> Picture {
    let resolution = Resolution::new(SCREEN, divisor);
    let mut bloom = Bloom::new(resolution, noise(Bloom::words(resolution)));
    bloom.set_levels(levels);
    bloom.set_strength(fixed(0.5));
    bloom.render(scene, &mut vec![0; memory]).unwrap();
    in_any_tiles(SCREEN, Rgba::BLACK, &[scene, &bloom.apply()])
}

#[test]
fn nothing_changes_when_nothing_is_above_white() {
    let scene = painted(|at| dvec3(at.x / 100.0, at.y / 60.0, 1.0).min(DVec3::ONE));
    let plain = render(SCREEN, None, Rgba::BLACK, &[&scene]);
    assert_identical("glowing", &plain, &glowing(&scene, 2, 6, 16_000));
}

#[test]
fn glow_is_a_mean_of_gaussian_blurs_of_what_is_above_white() {
    let paint = |at: DVec2| match [at.distance(DVec2::new(50.0, 44.0)), at.x, at.y] {
        [..4.0, ..] => dvec3(5.0, 2.0, 0.5),
        [_, 70.0..73.0, 35.0..55.0] => dvec3(0.0, 1.5, 6.0),
        _ => DVec3::splat(0.05),
    };
    let scene = painted(paint);
    for (divisor, levels) in [(1, 4), (2, 3), (1, 2)] {
        let picture = glowing(&scene, divisor, levels, 16_000);
        assert_identical(
            "in less memory",
            &picture,
            &glowing(&scene, divisor, levels, 4000),
        );
        let size = Resolution::new(SCREEN, divisor).size();
        let texel = f64::from(SCREEN.height) / f64::from(size.height);
        let sources: Vec<_> = (pixels().filter(|&(x, y)| x < size.width && y < size.height))
            .map(|at| place(at, [size.width, size.height]))
            .map(|at| (at, (paint(at) - 1.0).max(DVec3::ZERO)))
            .filter(|&(_, beyond)| beyond != DVec3::ZERO)
            .collect();
        let (mut errors, mut bias, mut total) = (0.0, 0.0, 0.0);
        for at in pixels().filter(|&at| paint(middle(at)).max_element() < 1.0) {
            let mut glow = DVec3::ZERO;
            for level in 0..levels {
                // In texels: that of each halving and each doubling, added up.
                let variance = 2.0 * 4f64.powi(level as i32) - 7.0 / 12.0;
                for &(source, beyond) in &sources {
                    let square = source.distance_squared(middle(at)) / (texel * texel);
                    let density = (-square / variance / 2.0).exp() / variance;
                    glow += beyond * density / std::f64::consts::TAU / f64::from(levels);
                }
            }
            let expected = (paint(middle(at)) + glow / 2.0).min(DVec3::ONE);
            let error = light(&picture, at) - expected;
            assert!(error.abs().max_element() < 0.1, "{error} at {at:?}");
            if glow.max_element() > 0.01 {
                errors += error.abs().element_sum();
                bias += error.element_sum();
                total += glow.element_sum() / 2.0;
            }
        }
        // Halving makes a blur depend a little on where its source lies among the texels.
        let (errors, bias) = (errors / total, bias / total);
        assert!(errors < 0.15 && bias.abs() < 0.05, "{errors}, {bias}");
    }
}

#[test]
fn brightest_light_saturates_on_any_screen() {
    let scene = painted(|_| dvec3(64.0, 64.0, 0.0));
    for (width, height, divisor) in [(1, 1, 0), (1024, 1, 2), (3, 1024, u32::MAX), (65, 33, 1)] {
        let screen = (width, height).into();
        let resolution = Resolution::new(screen, divisor);
        let mut bloom = Bloom::new(resolution, noise(Bloom::words(resolution)));
        bloom.set_levels(u32::MAX);
        bloom.set_strength(fixed(1e9));
        bloom.render(&scene, &mut [0; 16_000]).unwrap();
        let picture = render::<Hdr>(screen, None, Rgba::BLACK, &[&bloom.apply()]);
        assert!(picture.pixels().all(|pixel| pixel.0 == [255, 255, 0]));
    }
}
