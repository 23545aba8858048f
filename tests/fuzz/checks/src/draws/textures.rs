//! Textures of every format and of any shape, cut from one block of noise.

use std::sync::LazyLock;

use bytemuck::Pod;
use embedded_graphics_core::geometry::Size;
use smalti::texture::{
    Anisotropic, Bilinear, CubeMap, Filter, Filtering, Nearest, Sampler, TexelFilter, Texels,
    Texture, Trilinear, Uv, Wrap,
};
use smalti::{Error, Fragment, Rgba, Vec3};

use super::input::Input;

/// A texture of any type: what it shows at a fragment's coordinates, or in its direction.
pub type Lookup = Box<dyn Fn(&Fragment<(Uv, Vec3)>) -> Rgba>;

static NOISE: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let noise = |i: u32| (i + 1).wrapping_mul(0x9e37_79b9).rotate_left(i);
    (0..1 << 15).map(noise).collect()
});

/// No more than is asked for, so that a read past the end fails the slice's own debug check.
fn noise<T: Pod>(count: usize) -> &'static [T] {
    &bytemuck::cast_slice(&NOISE)[..count]
}

#[derive(Clone, Copy)]
pub struct Image {
    size: Size,
    mipmaps: bool,
    pub wrap: [Wrap; 2],
}

impl Image {
    pub fn new(input: &mut Input) -> Self {
        let [short, other] = [(); 2].map(|()| input.pick(&[4, 2, 1, 3, 8, 16, 5, 13]));
        let long = input.pick(&[255, 256, 1024, 2048, 4095, 4096]);
        Self {
            size: match input.below(16) {
                14 => Size::new(long, short.min(4)),
                15 => Size::new(short.min(4), long),
                _ => Size::new(short, other),
            },
            mipmaps: input.any(),
            wrap: [(); 2].map(|()| input.pick(&[Wrap::Repeat, Wrap::Mirror, Wrap::Clamp])),
        }
    }

    pub fn rgb565(self) -> Texture<&'static [u16]> {
        fits(Texture::rgb565(noise(self.blocks(1)), self.size))
    }

    pub fn rgba(self) -> Texture<&'static [Rgba]> {
        fits(Texture::rgba(noise(self.blocks(1)), self.size))
    }

    /// How many squares of this side cover its levels.
    fn blocks(self, side: u32) -> usize {
        let Size { width, height } = self.size;
        let last = if self.mipmaps {
            width.max(height).ilog2()
        } else {
            0
        };
        let across = |length: u32, level: u32| (length >> level).max(1).div_ceil(side) as usize;
        (0..=last)
            .map(|level| across(width, level) * across(height, level))
            .sum()
    }

    pub fn lookup(self, input: &mut Input) -> Lookup {
        use TexelFilter::{Linear, Nearest as Near};
        let [magnify, minify] = [(); 2].map(|()| input.pick(&[Near, Linear]));
        let mipmap = input.pick(&[None, Some(Near), Some(Linear)]);
        let filter = Filtering::new(magnify, minify, mipmap);
        let (size, texels) = (self.size, self.blocks(1));
        match input.below(16) {
            0 => self.flat(self.rgb565(), filter),
            1 => self.flat(self.rgba(), filter),
            2 => self.flat(self.rgb565().precise(), Bilinear),
            3 => self.flat(fits(Texture::rgba4444(noise(texels), size)), Trilinear),
            4 => self.flat(fits(Texture::luminance(noise(texels), size)), Nearest),
            5 => self.flat(fits(Texture::alpha(noise(texels), size)), Nearest),
            6 => {
                let texture = Texture::palette8(noise(texels), noise(256), size);
                self.flat(fits(texture), Bilinear)
            }
            7 => {
                let texture = Texture::palette4(noise(texels.div_ceil(2)), noise(16), size);
                self.flat(fits(texture), filter)
            }
            8 | 9 => self.flat(fits(Texture::bc1(noise(self.blocks(4)), size)), filter),
            10 | 11 => self.flat(self.rgba(), Anisotropic::new(input.any())),
            12 => self.flat(self.rgb565(), Anisotropic::new(input.any())),
            13 => cube(self.square().rgb565(), Anisotropic::new(input.any())),
            _ => cube(self.square().rgba(), filter),
        }
    }

    fn square(self) -> Self {
        let size = Size::new_equal(self.size.width.min(self.size.height));
        Self { size, ..self }
    }

    fn flat(
        self,
        texture: Texture<impl Texels + 'static>,
        filter: impl Filter + 'static,
    ) -> Lookup {
        let sampler = Sampler::new(texture).filter(filter).wrap(self.wrap);
        Box::new(move |at| {
            sampler
                .sample_with_derivatives(at.varyings.0, at.dx.0, at.dy.0)
                .into()
        })
    }
}

fn cube(face: Texture<impl Texels + 'static>, filter: impl Filter + 'static) -> Lookup {
    let cube = fits(CubeMap::new([face; 6])).filter(filter);
    Box::new(move |at| {
        cube.sample_with_derivatives(at.varyings.1, at.dx.1, at.dy.1)
            .into()
    })
}

fn fits<T>(texture: Result<T, Error>) -> T {
    texture.expect("the texels match the size")
}
