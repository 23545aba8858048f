//! Wraps, filters, texel formats, sprites and cube maps.

use std::f64::consts::TAU;

use glam::DVec2;
use image::{Rgba, RgbaImage};
use smalti_tests::gl::material::{Format, Image, Sampling, Surface, level_size};
use smalti_tests::gl::stage::Stage;
use smalti_tests::gl::trial::{Standard, Trial};
use smalti_tests::gl::{Draw, Mode, SIZE, Scene};
use smalti_tests::scene::{self, Filter, Wrap};

const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp];
const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];
const FORMATS: [Format; 8] = [
    Format::Rgb565,
    Format::Rgba4444,
    Format::Rgba8888,
    Format::L8,
    Format::A8,
    Format::Palette4,
    Format::Palette8,
    Format::Bc1,
];

fn sampling(filter: Filter, mipmap: Option<Filter>, wrap: Wrap) -> Sampling {
    Sampling {
        wrap: [wrap; 2],
        magnify: filter,
        minify: filter,
        mipmap,
    }
}

/// Random bytes in every level, which are texels in any format.
fn noise(stage: &mut Stage, format: Format, size: [u32; 2]) -> Image {
    let level = |level| {
        let mut bytes = vec![0; format.bytes(level_size(size, level))];
        stage.dice.rng.fill(&mut bytes);
        bytes
    };
    Image {
        size,
        format,
        levels: (0..=(size[0] | size[1]).ilog2() as usize)
            .map(level)
            .collect(),
        palette: (0..256).map(|_| stage.color()).collect(),
    }
}

/// Patches of 4x4 texels, with true mipmaps.
fn patches(stage: &mut Stage, size: [u32; 2]) -> Image {
    let colors: Vec<_> = (0..size[0] * size[1]).map(|_| stage.color()).collect();
    let texel = |x, y| Rgba(colors[(y / 4 * size[0] + x / 4) as usize]);
    let image = RgbaImage::from_fn(size[0], size[1], texel);
    let levels = scene::Texture::new(image, scene::Format::Rgba8888).levels;
    Image {
        size,
        format: Format::Rgba8888,
        levels: levels.iter().map(|it| it.to_vec()).collect(),
        palette: Vec::new(),
    }
}

/// Fills the screen at any angle, with `texels` of the largest level to a pixel.
fn wall(stage: &mut Stage, image: Image, sampling: Sampling, texels: f64) -> Draw {
    let mut draw = stage.backdrop();
    let turn = DVec2::from_angle(stage.dice.number(0.0..TAU)) * texels;
    let [screen, size] = [SIZE, image.size].map(|it| DVec2::from(it.map(f64::from)));
    for (vertex, spot) in draw.vertices.iter_mut().zip(Stage::BACKDROP) {
        vertex.uv = turn.rotate(spot * screen / 2.0) / size + 0.5;
    }
    draw.material.surface = Surface::Texture(image, sampling);
    draw
}

#[test]
fn every_pair_of_wraps_agrees_at_any_size() {
    let mut trial = Trial::new("wraps", Standard::Pictures { mipmapped: false });
    for wrap in WRAPS
        .into_iter()
        .flat_map(|it| WRAPS.map(|down| [it, down]))
    {
        for filter in FILTERS {
            trial.judge((wrap, filter), 3, |stage| {
                let size = [(); 2].map(|()| stage.dice.pick(&[1, 2, 3, 5, 8, 13]));
                let image = noise(stage, Format::Rgba8888, size);
                let sampling = Sampling {
                    wrap,
                    ..sampling(filter, None, Wrap::Repeat)
                };
                let draw = wall(stage, image, sampling, 0.3);
                stage.scene(vec![draw])
            });
        }
    }
    trial.finish(8000);
}

/// The scales keep clear of those at which a renderer's estimate would decide the filter or level.
#[test]
fn every_pair_of_filters_agrees_at_every_scale() {
    let mut trial = Trial::new("filters", Standard::Pictures { mipmapped: false });
    for mipmap in [None, Some(Filter::Nearest), Some(Filter::Linear)] {
        for (magnify, minify) in FILTERS
            .into_iter()
            .flat_map(|it| FILTERS.map(|to| (it, to)))
        {
            for texels in [0.3, 0.85, 1.2, 1.7, 2.4] {
                trial.judge((magnify, minify, mipmap, texels), 1, |stage| {
                    let sampling = Sampling {
                        magnify,
                        ..sampling(minify, mipmap, Wrap::Repeat)
                    };
                    let image = patches(stage, [32, 64]);
                    let draw = wall(stage, image, sampling, texels);
                    stage.scene(vec![draw])
                });
            }
        }
    }
    trial.finish(8000);
}

/// `repeats` scales the coordinates.
fn filter_in_perspective(trial: &mut Trial, mipmap: Option<Filter>, repeats: f64) {
    for filter in FILTERS {
        trial.judge((filter, mipmap), 12, |stage| {
            let size = [(); 2].map(|()| stage.dice.pick(&[16, 24, 32]));
            let sampling = sampling(filter, mipmap, stage.dice.pick(&WRAPS));
            let mut draw = stage.triangles(4);
            draw.vertices.iter_mut().for_each(|it| it.uv *= repeats);
            draw.material.surface = Surface::Texture(patches(stage, size), sampling);
            stage.scene(vec![draw])
        });
    }
}

/// With no mipmaps, a patch smaller than a pixel is noise in both pictures, so these stay larger.
#[test]
fn either_filter_agrees_in_perspective() {
    let mut trial = Trial::new("perspective", Standard::Pictures { mipmapped: false });
    filter_in_perspective(&mut trial, None, 0.25);
    trial.finish(2000);
}

#[test]
fn every_mipmap_filter_agrees_in_perspective() {
    let mut trial = Trial::new("mipmaps", Standard::Pictures { mipmapped: true });
    for mipmap in FILTERS {
        filter_in_perspective(&mut trial, Some(mipmap), 1.0);
    }
    trial.finish(2000);
}

#[test]
fn every_format_decodes_alike_under_either_filter() {
    let mut trial = Trial::new("formats", Standard::Pictures { mipmapped: false });
    for format in FORMATS {
        for filter in FILTERS {
            trial.judge((format, filter), 3, |stage| {
                let size = [(); 2].map(|()| stage.dice.pick(&[4, 7, 10, 16]));
                let image = noise(stage, format, size);
                let draw = wall(stage, image, sampling(filter, None, Wrap::Repeat), 0.2);
                stage.scene(vec![draw])
            });
        }
    }
    trial.finish(8000);
}

/// The levels are unrelated, and each is drawn texel for pixel.
#[test]
fn every_texel_of_every_level_of_every_format_agrees() {
    let mut trial = Trial::new("levels", Standard::Pixels);
    for format in FORMATS {
        for level in 0..6 {
            trial.judge((format, level), 2, |stage| {
                let size = stage.dice.pick(&[[32, 32], [32, 8], [20, 36], [37, 21]]);
                let shown = DVec2::from(level_size(size, level).map(f64::from));
                let mut draw = stage.backdrop();
                for (vertex, spot) in draw.vertices.iter_mut().zip(Stage::BACKDROP) {
                    vertex.uv = spot * DVec2::from(SIZE.map(f64::from)) / 2.0 / shown;
                }
                let sampling = sampling(Filter::Nearest, Some(Filter::Nearest), Wrap::Repeat);
                draw.material.surface = Surface::Texture(noise(stage, format, size), sampling);
                stage.scene(vec![draw])
            });
        }
    }
    trial.finish(8000);
}

#[test]
fn a_sprite_shows_its_whole_texture_upright() {
    let mut trial = Trial::new("sprites", Standard::Pictures { mipmapped: false });
    for filter in FILTERS {
        trial.judge(filter, 8, |stage| {
            stage.spread = 0.9;
            let mut draw = stage.draw(Mode::Points, 8);
            draw.width = stage.dice.pick(&[13.0, 20.0, 27.5]);
            let image = noise(stage, Format::Rgba8888, [4, 4]);
            draw.material.surface = Surface::Texture(image, sampling(filter, None, Wrap::Clamp));
            stage.scene(vec![draw])
        });
    }
    trial.finish(1000);
}

/// A wide view of the cube from inside, which takes in several faces.
fn sky(stage: &mut Stage, face: fn(&mut Stage) -> Image, sampling: Sampling) -> Scene {
    let (mut draw, turn) = (stage.backdrop(), stage.dice.rotation());
    for (vertex, spot) in draw.vertices.iter_mut().zip(Stage::BACKDROP) {
        vertex.normal = turn * spot.extend(0.6) / 4.0;
    }
    draw.material.surface = Surface::Cube((0..6).map(|_| face(stage)).collect(), sampling);
    stage.scene(vec![draw])
}

#[test]
fn a_cube_map_is_read_in_the_same_direction() {
    let mut trial = Trial::new("cube maps", Standard::Pictures { mipmapped: false });
    for filter in FILTERS {
        trial.judge(filter, 16, |stage| {
            let face = |stage: &mut Stage| noise(stage, Format::Rgba8888, [4, 4]);
            sky(stage, face, sampling(filter, None, Wrap::Clamp))
        });
    }
    trial.finish(8000);
}

#[test]
fn a_cube_map_takes_the_same_mipmaps() {
    let mut trial = Trial::new("cube mipmaps", Standard::Pictures { mipmapped: true });
    trial.judge((), 8, |stage| {
        let trilinear = sampling(Filter::Linear, Some(Filter::Linear), Wrap::Clamp);
        sky(stage, |stage| patches(stage, [128, 128]), trilinear)
    });
    trial.finish(8000);
}
