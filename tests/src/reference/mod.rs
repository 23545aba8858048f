//! A slow renderer in `f64` that shares no code, and little method, with Smalti.
//!
//! It gives the colour at any point of the screen, by taking every triangle there through the
//! pipeline in order. Nothing is clipped or stepped: see [`triangle`].

mod sampler;
pub mod triangle;

use glam::{DVec2, DVec4};
use image::Rgb;
use triangle::Triangle;

use crate::picture::Picture;
use crate::scene::{Blend, Color, Scene};

/// The side in pixels of the cells by which triangles are looked up.
const CELL: u32 = 4;

/// The choices that OpenGL leaves to a renderer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// How light and colour meet.
    pub gouraud: Gouraud,
    /// Vertices ahead of the eye move to the nearest multiple of this many pixels.
    pub snap: Option<f64>,
    /// It changes no colour: it only decides what is a close call.
    pub precision: Precision,
}

/// What is interpolated across a lit triangle. They differ where vertices have unlike colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gouraud {
    /// The colour and the light, each by itself.
    Light,
    /// Their product, as in fixed-function OpenGL.
    #[default]
    Product,
}

/// How far another renderer may be from the truth when it decides whether a fragment is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Precision {
    /// In pixels, for a vertex.
    pub position: f64,
    /// Out of the range from the near plane to the far one.
    pub depth: f64,
    /// Out of one.
    pub alpha: f64,
}

/// What is seen at a point.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Red, green and blue, 0 to 255.
    pub color: [f64; 3],
    /// Whether any fragment was drawn.
    pub covered: bool,
    /// Whether a depth or alpha test that counts here was closer than the [`Precision`], or a surface
    /// is [edge-on](Triangle::is_edge_on).
    pub close_call: bool,
}

/// A scene that is ready to be sampled.
pub struct Reference<'a> {
    scene: &'a Scene,
    precision: Precision,
    triangles: Vec<Triangle<'a>>,
    /// For each cell, the triangles that may reach it, in order.
    cells: Vec<Vec<usize>>,
}

impl<'a> Reference<'a> {
    /// Runs the vertex stage.
    pub fn new(scene: &'a Scene, rules: Rules) -> Self {
        let assemble = |draw| triangle::assemble(scene, draw, rules);
        let triangles: Vec<_> = scene.draws.iter().flat_map(assemble).collect();
        let [columns, rows] = scene.size.map(|side| side.div_ceil(CELL));
        let mut cells = vec![Vec::new(); (columns * rows) as usize];
        for (index, triangle) in triangles.iter().enumerate() {
            let [[left, top], [right, bottom]] = triangle.bounds().map(|it| cell(scene, it));
            for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
                cells[(y * columns + x) as usize].push(index);
            }
        }
        Self {
            scene,
            precision: rules.precision,
            triangles,
            cells,
        }
    }

    /// At `point`, in pixels from the top left corner: the first pixel's centre is (0.5, 0.5).
    /// `level_bias` is added to every mipmap level.
    pub fn sample(&self, point: DVec2, level_bias: f64) -> Sample {
        let [red, green, blue] = self.scene.background;
        let mut color = unit([red, green, blue, 255]);
        let (mut depth, mut depth_doubt) = (1.0, 0.0);
        let (mut covered, mut doubtful, mut depth_ties) = (false, false, false);

        let [x, y] = cell(self.scene, point);
        for &index in &self.cells[(y * self.scene.size[0].div_ceil(CELL) + x) as usize] {
            let triangle = &self.triangles[index];
            if !triangle.covers(point) {
                continue;
            }
            let here = triangle.depth(point);
            if !(0.0..=1.0).contains(&here) {
                continue;
            }
            let doubt = self.precision.depth + self.precision.position * triangle.depth_slope();
            let tie = depth < 1.0 && (here - depth).abs() < doubt + depth_doubt;
            depth_ties |= tie;
            if here >= depth {
                continue;
            }
            let fragment = shade(triangle, point, level_bias);
            let cutoff = f64::from(triangle.draw.material.cutoff) / 255.0;
            doubtful |= triangle.is_edge_on(point);
            doubtful |= cutoff > 0.0 && (fragment.w - cutoff).abs() < self.precision.alpha;
            if cutoff > 0.0 && fragment.w < cutoff {
                continue;
            }
            covered = true;
            match triangle.draw.state.blend {
                Blend::Alpha => color = color.lerp(fragment, fragment.w),
                Blend::Replace => {
                    (color, depth, depth_doubt) = (fragment, here, doubt);
                    // A clear winner hides whatever was in doubt behind it.
                    depth_ties = tie;
                }
            }
        }
        Sample {
            color: (color.truncate() * 255.0).to_array(),
            covered,
            close_call: doubtful || depth_ties,
        }
    }

    /// The samples at the pixels' centres.
    pub fn picture(&self) -> Picture {
        let [width, height] = self.scene.size;
        Picture::from_fn(width, height, |x, y| {
            Rgb(self
                .sample(centre(x, y), 0.0)
                .color
                .map(|channel| channel.round() as u8))
        })
    }
}

/// Where a pixel is sampled.
pub fn centre(x: u32, y: u32) -> DVec2 {
    DVec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

/// The cell nearest to `point`.
fn cell(scene: &Scene, point: DVec2) -> [u32; 2] {
    [0, 1].map(|axis| (point[axis] as u32).min(scene.size[axis] - 1) / CELL)
}

fn shade(triangle: &Triangle, point: DVec2, level_bias: f64) -> DVec4 {
    let weights = triangle.weights(point);
    let light = triangle.mix(weights, |corner| corner.light);
    let color = triangle.mix(weights, |corner| corner.color) * DVec4::new(light, light, light, 1.0);
    let Some(texture) = &triangle.draw.material.texture else {
        return color;
    };
    let uv = |weights| triangle.mix(weights, |corner| corner.uv);
    color
        * sampler::sample(
            texture,
            uv(weights),
            triangle.slopes(point).map(uv),
            level_bias,
        )
}

fn unit(color: Color) -> DVec4 {
    DVec4::from_array(color.map(f64::from)) / 255.0
}
