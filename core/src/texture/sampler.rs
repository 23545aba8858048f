use embedded_graphics_core::geometry::Size;
use fixed::types::I12F20;

use super::{Filter, Nearest, Repeat, Texels, Texture, Wrap, Wrapping};
use crate::math::Vec2;

/// Texture coordinates, fine enough to interpolate. (0, 0) is the image's top left corner and
/// (1, 1) its bottom right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Uv {
    /// Across: -1024 to 1024.
    pub u: I12F20,
    /// Down: -1024 to 1024.
    pub v: I12F20,
}

impl From<Vec2> for Uv {
    /// Wraps by an even number of repeats beyond 2048.
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self {
            u: I12F20::wrapping_from_num(vector.x),
            v: I12F20::wrapping_from_num(vector.y),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Uv {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Uv({}/2^20)", [self.u.to_bits(), self.v.to_bits()]);
    }
}

/// A texture and the way to read it. Filter and wrap are types, so only those in use are linked.
///
/// ```
/// # use smalti::texture::{Bilinear, Sampler, Texture, Wrap};
/// # use embedded_graphics_core::geometry::Size;
/// let texture = Texture::rgb565(&[0xf800, 0x001f], Size::new(2, 1))?;
/// let sampler = Sampler::new(texture).filter(Bilinear).wrap(Wrap::Clamp);
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Sampler<T, F = Nearest, W = Repeat> {
    texture: Texture<T>,
    filter: F,
    wrap: W,
}

impl<T: Texels> Sampler<T> {
    /// Takes the nearest texel, and repeats.
    pub const fn new(texture: Texture<T>) -> Self {
        Self {
            texture,
            filter: Nearest,
            wrap: Repeat,
        }
    }
}

impl<T: Texels, F: Filter, W: Wrapping> Sampler<T, F, W> {
    /// With another filter.
    pub const fn filter<G: Filter>(self, filter: G) -> Sampler<T, G, W> {
        Sampler {
            texture: self.texture,
            filter,
            wrap: self.wrap,
        }
    }

    /// With other wrap modes.
    pub const fn wrap<X: Wrapping>(self, wrap: X) -> Sampler<T, F, X> {
        Sampler {
            texture: self.texture,
            filter: self.filter,
            wrap,
        }
    }

    /// The largest level, if it is RGB565 and repeats.
    #[inline(always)]
    pub(crate) fn plain(&self) -> Option<Image<'_>> {
        let plain = self.wrap.modes() == [Wrap::Repeat; 2];
        Some(Image {
            texels: self.texture.texels.as_rgb565().filter(|_| plain)?,
            size: self.texture.size(),
        })
    }

    /// The colour at `uv`, without mipmaps.
    #[inline(always)]
    pub fn sample(&self, uv: Uv) -> T::Color {
        self.sample_with_derivatives(uv, Uv::default(), Uv::default())
    }

    /// The colour at `uv`, which changes by `dx` to the next pixel and by `dy` to the next row.
    #[inline(always)]
    pub fn sample_with_derivatives(&self, uv: Uv, dx: Uv, dy: Uv) -> T::Color {
        self.filter
            .sample((&self.texture, self.wrap.modes()), uv, [dx, dy])
    }
}

impl<T: Texels> From<Texture<T>> for Sampler<T> {
    fn from(texture: Texture<T>) -> Self {
        Self::new(texture)
    }
}

/// RGB565 texels that repeat, for a kernel. Only a [`Texture`] makes one, so each side is 1 to 4096
/// and there are at least as many texels as their product.
#[derive(Clone, Copy)]
pub(crate) struct Image<'a> {
    texels: &'a [u16],
    size: Size,
}

#[allow(dead_code, reason = "not every CPU has kernels for textures")]
impl Image<'_> {
    #[inline(always)]
    pub fn texels(self) -> *const u16 {
        self.texels.as_ptr()
    }

    #[inline(always)]
    pub fn texel(self, index: usize) -> u16 {
        self.texels[index]
    }

    #[inline(always)]
    pub fn width(self) -> u32 {
        self.size.width
    }

    #[inline(always)]
    pub fn height(self) -> u32 {
        self.size.height
    }
}
