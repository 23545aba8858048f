//! Holds the staged pixel loop equal to the plain one.

use core::marker::PhantomData;

use embedded_graphics_core::pixelcolor::Rgb565;

use super::{PIXELS, Tiles};
use crate::color::{Color, Rgba};
use crate::math::Vec2;
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::simd::check::Cases;
use crate::state::{Additive, AlphaBlend, Blend, Multiply, Opaque, Premultiplied};
use crate::stretch::check::check_stretch;

/// The stages with each preset and each kind of colour: alone, and around a shader.
pub fn check_stages(cases: &mut Cases) -> Result<u32, &'static str> {
    fn with<C: Color>(blend: impl Blend, cases: &mut Cases) -> Result<u32, &'static str> {
        check_stretch::<C>(&blend, cases)?;
        let shader = Noise::<C>::new(cases);
        let mut tiles = Tiles::new(cases);
        // Only a stretch that nothing hides is staged.
        let clear = cases.up_to(PIXELS as u32 / 2) as usize;
        tiles.tuned.depths[clear..].fill(0);
        tiles.plain.depths[clear..].fill(0);
        tiles
            .draw((&shader, blend), None, cases)
            .ok_or("each_stretch")?;
        Ok(2)
    }
    fn both(blend: impl Blend, cases: &mut Cases) -> Result<u32, &'static str> {
        Ok(with::<Rgba>(blend, cases)? + with::<Rgb565>(blend, cases)?)
    }
    Ok(both(Opaque, cases)?
        + both(AlphaBlend, cases)?
        + both(Premultiplied, cases)?
        + both(Additive, cases)?
        + both(Multiply, cases)?)
}

/// A shader whose colour, and whether it discards, depend on all that a fragment is told.
#[derive(Clone)]
struct Noise<C> {
    /// A fragment is discarded if these bits of its hash are all set.
    discards: u32,
    color: PhantomData<C>,
}

impl<C> Noise<C> {
    fn new(cases: &mut Cases) -> Self {
        Self {
            discards: [1 << 9, 7 << 9, !0][cases.up_to(2) as usize],
            color: PhantomData,
        }
    }
}

impl<C: Color> Shader for Noise<C> {
    type Varyings = Vec2;
    type Color = C;

    fn varyings(&self, _: &Vertex) -> Vec2 {
        Vec2::ZERO
    }

    fn fragment(&self, fragment: &Fragment<Vec2>) -> Option<C> {
        let (Vec2 { x, y }, at) = (fragment.varyings, fragment.position);
        let inputs = [
            x.to_bits(),
            y.to_bits(),
            at.x,
            at.y,
            fragment.depth.to_bits(),
        ];
        let hash = inputs
            .iter()
            .fold(fragment.front_facing.into(), |hash: u32, &input| {
                (hash ^ input as u32)
                    .wrapping_mul(0x9e37_79b9)
                    .rotate_left(15)
            });
        (hash & self.discards != self.discards).then(|| C::from_rgba(bytemuck::must_cast(hash)))
    }
}
