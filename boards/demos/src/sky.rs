//! A dome whose colour changes with height.

use smalti::{
    Camera, Cull, Draw, Drawable, Fragment, I16F16, Mat3, Mesh, Pass, Rgba, Shader, Transform,
    Vec3, Vertex,
};

use crate::lathe::{Lathe, semicircle};

static DOME: Mesh = SHAPE.mesh();
static SHAPE: Lathe<5, 9> = Lathe::new(&semicircle::<7>(), 1);

/// Colours from straight down, through the horizon at 128, to straight up.
pub struct Sky([Rgba; 256]);

impl Sky {
    /// Blends between colours at rising heights, of which the first is 0 and the last 255.
    pub const fn new(stops: &[(usize, Rgba)]) -> Self {
        let mut colors = [Rgba::BLACK; 256];
        let (mut height, mut stop) = (0, 0);
        while height < colors.len() {
            if height > stops[stop + 1].0 {
                stop += 1;
            }
            let ((low, below), (high, above)) = (stops[stop], stops[stop + 1]);
            colors[height] = mix(below, above, (256 * (height - low) / (high - low)) as i32);
            height += 1;
        }
        Self(colors)
    }

    /// Draws it around the camera, just within the far plane.
    pub fn submit(&self, camera: &Camera, pass: &mut Pass<'_, '_>) {
        let radius = camera.far() - camera.near();
        let around = Transform::new(
            Mat3::from_scale(Vec3::new(radius, radius, radius)),
            camera.eye(),
        );
        Draw::new(&DOME, camera.place(around), self)
            .cull(Cull::Front)
            .dither()
            .submit(pass);
    }
}

impl Shader for &Sky {
    type Varyings = I16F16;
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> I16F16 {
        (vertex.position.y + I16F16::ONE) * 128
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Rgba> {
        Some(self.0[fragment.varyings.to_num::<i32>().clamp(0, 255) as usize])
    }
}

/// The opaque colour that lies `amount` out of 256 of the way between two.
pub const fn mix(from: Rgba, to: Rgba, amount: i32) -> Rgba {
    const fn channel(from: u8, to: u8, amount: i32) -> u8 {
        (from as i32 + (((to as i32 - from as i32) * amount) >> 8)) as u8
    }
    Rgba::rgb(
        channel(from.r, to.r, amount),
        channel(from.g, to.g, amount),
        channel(from.b, to.b, amount),
    )
}
