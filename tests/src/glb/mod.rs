//! Scenes to and from GLB files.

mod read;
mod write;

use glam::DVec3;
pub use read::read;
pub use write::write;

use crate::scene::{Blend, Color, Draw, Scene};

/// Puts the draws in a model's order: blended ones last, by their boxes' middles from back to front.
pub fn sort(scene: &mut Scene) {
    let back = scene.camera.orientation * DVec3::Z;
    let key = |draw: &Draw| {
        let positions = || draw.mesh.vertices.iter().map(|vertex| vertex.position);
        let ends =
            positions().fold(DVec3::MAX, DVec3::min) + positions().fold(DVec3::MIN, DVec3::max);
        match draw.state.blend {
            Blend::Replace => f64::NEG_INFINITY,
            Blend::Alpha => draw.pose.matrix().transform_point3(ends / 2.0).dot(back),
        }
    };
    scene.draws.sort_by(|a, b| key(a).total_cmp(&key(b)));
}

/// glTF's colours are linear; a scene's are sRGB-encoded.
fn to_linear(color: Color) -> [f32; 4] {
    let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
    let decode = |value: f32| match value {
        ..=0.04045 => value / 12.92,
        _ => ((value + 0.055) / 1.055).powf(2.4).min(1.0),
    };
    [decode(red), decode(green), decode(blue), alpha]
}

fn from_linear([red, green, blue, alpha]: [f32; 4]) -> Color {
    let encode = |value: f32| match value {
        ..=0.003_130_8 => value * 12.92,
        _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    };
    [encode(red), encode(green), encode(blue), alpha].map(|it| (it * 255.0).round() as u8)
}
