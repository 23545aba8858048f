//! Each kind of anti-aliasing against Mesa with 8x8 samples a pixel, on the stored scenes.

use std::sync::atomic::AtomicU32;

use glam::DVec3;
use image::Rgb;
use smalti::effects::{Fxaa, Pattern, Post, Supersampled, Temporal};
use smalti::materials::VertexColor;
use smalti::state::Cull;
use smalti::target::{Target, WithApron, WithSamples, WithSums};
use smalti::{Camera, Draw, Model, Pass, Renderable, Renderer, Rgba};
use smalti_tests::gl::material::{
    Format, Image, Light, Lighting, Material, Sampling, Source, Surface,
};
use smalti_tests::gl::mesa::Mesa;
use smalti_tests::gl::state::{Compare, Depth, Face};
use smalti_tests::picture::{Picture, save_evidence, widen};
use smalti_tests::stored::{self, SIZE};
use smalti_tests::{gl, glb, scene, slices};

/// Samples along each side of a pixel.
const FINE: u32 = 8;
const FINE_SIZE: [u32; 2] = [FINE * SIZE.width, FINE * SIZE.height];

/// An opaque draw of a stored scene, in OpenGL's terms.
fn convert(draw: &scene::Draw, sun: DVec3) -> gl::Draw {
    let vertex = |&index: &u32| {
        let scene::Vertex {
            position,
            normal,
            uv,
            color,
        } = draw.mesh.vertices[index as usize];
        gl::Vertex {
            position,
            normal,
            uv,
            color,
        }
    };
    let vertices = draw.mesh.triangles.as_flattened().iter().map(vertex);
    let mut converted = gl::Draw::new(gl::Mode::Triangles, vertices.collect());
    let surface = draw
        .material
        .texture
        .as_ref()
        .map_or(Surface::Colors, |texture| {
            let image = Image {
                size: texture.levels[0].dimensions().into(),
                format: Format::Rgba8888,
                levels: vec![texture.levels[0].to_vec()],
                palette: Vec::new(),
            };
            let scene::Texture {
                wrap,
                magnify,
                minify,
                mipmap,
                ..
            } = *texture;
            Surface::Texture(
                image,
                Sampling {
                    wrap,
                    magnify,
                    minify,
                    mipmap,
                },
            )
        });
    let lighting = draw.material.lit.then(|| Lighting {
        ambient: [51; 3],
        lights: vec![Light {
            color: [204; 3],
            source: Source::Directional(sun),
        }],
        specular: [0; 3],
        shininess: 1,
        per_pixel: false,
    });
    converted.material = Material {
        surface,
        lighting,
        ..Material::default()
    };
    converted.pose = draw.pose;
    converted.state.depth = Some(Depth::new(Compare::Less));
    converted.state.cull = (draw.state.cull == scene::Cull::Back).then_some(Face::Back);
    converted.state.viewport.size = FINE_SIZE;
    converted
}

/// Mesa's picture, and its silhouette: the pixels that have some samples covered and some not.
fn truth(mesa: &mut Mesa, name: &str) -> (Picture, Vec<(u32, u32)>) {
    let scene = glb::read(&stored::path(name));
    let samples = mesa.colors(&gl::Scene {
        camera: scene.camera,
        color: [0; 4],
        depth: 1.0,
        stencil: 0,
        draws: scene
            .draws
            .iter()
            .map(|it| convert(it, scene.sun))
            .collect(),
    });
    let mut silhouette = Vec::new();
    let picture = Picture::from_fn(SIZE.width, SIZE.height, |x, y| {
        let mut sums = [0; 4];
        for row in FINE * y..FINE * (y + 1) {
            for &[r, g, b, a] in
                &samples[(row * FINE_SIZE[0] + FINE * x) as usize..][..FINE as usize]
            {
                sums = [
                    sums[0] + u32::from(r),
                    sums[1] + u32::from(g),
                    sums[2] + u32::from(b),
                    sums[3] + u32::from(a),
                ];
            }
        }
        let [r, g, b, a] = sums.map(|sum| ((sum + FINE * FINE / 2) / (FINE * FINE)) as u8);
        if a != 0 && a != 255 {
            silhouette.push((x, y));
        }
        Rgb([r, g, b])
    });
    (picture, silhouette)
}

/// A stored scene, baked. `pierce` is not basic, and a mesh compiles sooner than every shader of a model.
struct Stored<'a> {
    model: Model<'a>,
    camera: Camera,
    scene: scene::Scene,
}

impl Stored<'_> {
    fn new(name: &str) -> Self {
        let model = Model::from_bytes(stored::baked(name).bytes()).unwrap();
        Self {
            camera: model.fit_depth(model.camera(), SIZE),
            model,
            scene: glb::read(&stored::path(name)),
        }
    }
}

impl<T: Target<Pixel = u16>> Renderable<T> for Stored<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        if let Ok(model) = self.model.basic() {
            return model.draw(&self.camera).submit(pass);
        }
        let camera = slices::camera(&self.scene.camera);
        for draw in &self.scene.draws {
            let placement = camera.place(slices::transform(&draw.pose));
            let buffers = slices::Buffers::new(draw);
            Draw::new(&buffers.mesh(), placement, VertexColor)
                .cull(Cull::None)
                .submit(pass);
        }
    }
}

/// In 28 KiB.
fn render<T: Target<Pixel = u16>>(draws: &[&dyn Renderable<T>]) -> Picture {
    let (mut memory, mut pixels) = (
        vec![0; 28 * 1024],
        vec![0; (SIZE.width * SIZE.height) as usize],
    );
    let mut renderer = Renderer::<T>::for_target(SIZE, None, &mut memory).unwrap();
    renderer
        .frame(Rgba::BLACK, &draws)
        .render_to(&mut pixels)
        .unwrap();
    Picture::from_fn(SIZE.width, SIZE.height, |x, y| {
        Rgb(widen(pixels[(y * SIZE.width + x) as usize]))
    })
}

const MODES: [&str; 6] = ["none", "fxaa", "msaa2", "msaa4", "ssaa4", "temporal"];

/// In each of the [`MODES`]. Those that can share a target do, so that it is compiled once.
fn pictures(name: &str) -> [Picture; 6] {
    type Shared = WithApron<4, WithSums>;
    let scene = &Stored::new(name);
    let history: Vec<_> = (0..Temporal::words(SIZE))
        .map(|_| AtomicU32::new(0))
        .collect();
    let (mut temporal, mut settled) = (Temporal::new(SIZE, &history).unwrap(), Picture::default());
    for _ in 0..16 {
        temporal.advance(&scene.camera);
        settled = render::<Shared>(&[&temporal.smooth(scene)]);
    }
    [
        render::<Shared>(&[scene]),
        render::<Shared>(&[scene, &Post::new(Fxaa)]),
        render::<WithSamples<2>>(&[scene]),
        render::<WithSamples<4>>(&[scene]),
        render::<Shared>(&[&Supersampled::new(scene, Pattern::<4>::ROTATED_GRID)]),
        settled,
    ]
}

#[test]
fn silhouettes_have_half_the_error_with_four_samples_and_less_with_fxaa() {
    let mut mesa = Mesa::with_size(FINE_SIZE, false);
    for name in ["cube", "knot", "pierce"] {
        let ((truth, silhouette), pictures) = (truth(&mut mesa, name), pictures(name));
        assert!(silhouette.len() > 400, "{name} has no silhouette");
        // The mean over the channels, out of 255.
        let errors = pictures.each_ref().map(|picture| {
            let each = silhouette
                .iter()
                .flat_map(|&at| [0, 1, 2].map(|i| picture[at][i].abs_diff(truth[at][i])));
            each.map(f64::from).sum::<f64>() / (3 * silhouette.len()) as f64
        });
        println!(
            "{name}, {} pixels: {MODES:?} {errors:.2?}",
            silhouette.len()
        );
        let [none, fxaa, msaa2, msaa4, ssaa4, temporal] = errors;
        let evidence = || {
            save_evidence(
                name,
                &[&truth].into_iter().chain(&pictures).collect::<Vec<_>>(),
            )
        };
        assert!(
            fxaa.max(msaa2) < none && msaa4.max(ssaa4).max(temporal) <= none / 2.0,
            "see {:?}",
            evidence()
        );
    }
}

#[test]
fn the_fan_is_one_flat_colour_in_every_mode() {
    let pictures = pictures("fan");
    let color = pictures[0][(0, 0)];
    assert!(color.0.iter().all(|channel| channel.abs_diff(128) < 8));
    for (mode, picture) in MODES.iter().zip(&pictures) {
        let others = picture.pixels().filter(|&&pixel| pixel != color).count();
        assert_eq!(
            others,
            0,
            "{mode}: see {:?}",
            save_evidence(mode, &[picture])
        );
    }
}
