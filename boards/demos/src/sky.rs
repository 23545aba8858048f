//! A dome whose colour changes with height.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use smalti::state::Cull;
use smalti::{
    Affine, Camera, Draw, Fragment, I16F16, Mat3, Mesh, Pass, Renderable, Rgba, Shader, Vec3,
    Vertex,
};

use crate::lathe::{Lathe, semicircle};

static DOME: Mesh = SHAPE.mesh();
static SHAPE: Lathe<5, 9> = Lathe::new(&semicircle::<7>(), 1);

/// Colours from straight down, through the horizon at 128, to straight up. Each is dithered already,
/// for a square of four pixels a side.
pub struct Sky([[[u16; 4]; 4]; 256]);

impl Sky {
    /// Blends between colours at rising heights, of which the first is 0 and the last 255.
    pub const fn new(stops: &[(usize, Rgba)]) -> Self {
        let mut colors = [[[0; 4]; 4]; 256];
        let (mut height, mut stop) = (0, 0);
        while height < colors.len() {
            if height > stops[stop + 1].0 {
                stop += 1;
            }
            let ((low, below), (high, above)) = (stops[stop], stops[stop + 1]);
            let amount = 256 * (height - low) / (high - low);
            colors[height] = dither(mix(below, above, amount as i32));
            height += 1;
        }
        Self(colors)
    }

    /// Draws it around the camera, just within the far plane.
    pub fn submit(&self, camera: &Camera, pass: &mut Pass<'_, '_>) {
        let radius = camera.far() - camera.near();
        let around = Affine::new(
            Mat3::from_scale(Vec3::new(radius, radius, radius)),
            camera.eye(),
        );
        Draw::new(&DOME, camera.place(around), self)
            .cull(Cull::Front)
            .submit(pass);
    }
}

impl Shader for &Sky {
    type Varyings = I16F16;
    type Color = Rgb565;

    /// A little short of both ends, so that rounding takes no pixel beyond them.
    fn varyings(&self, vertex: &Vertex) -> I16F16 {
        vertex.position.y * 127 + I16F16::const_from_int(128)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Rgb565> {
        let (height, at) = ((fragment.varyings.to_bits() >> 16) as u8, fragment.position);
        let square = &self.0[usize::from(height)];
        Some(RawU16::new(square[at.y as usize % 4][at.x as usize % 4]).into())
    }
}

/// Pixels whose mean is the colour.
const fn dither(Rgba { r, g, b, .. }: Rgba) -> [[u16; 4]; 4] {
    const RANKS: [u16; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    const fn cut(channel: u8, most: u16, rank: u16) -> u16 {
        (channel as u16 * most + 16 * rank + 8) / 255
    }
    let (mut square, mut place) = ([[0; 4]; 4], 0);
    while place < RANKS.len() {
        let rank = RANKS[place];
        square[place / 4][place % 4] =
            cut(r, 31, rank) << 11 | cut(g, 63, rank) << 5 | cut(b, 31, rank);
        place += 1;
    }
    square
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
