//! From light beyond white to a display's range.

use fixed::types::I16F16;

use super::post::{Filter, PixelRef};
use crate::color::{Hdr, Radiance};

/// How light is brought to between black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ToneCurve {
    /// What is beyond white is white.
    Clamp,
    /// `x / (1 + x)`: gentle, and never quite white.
    Reinhard,
    /// `x (2.51 x + 0.03) / (x (2.43 x + 0.59) + 0.14)`, Narkowicz's fit to ACES: more contrast.
    Filmic,
}

/// A filter for an [`Hdr`] target: exposure, and then a curve for each channel. The tile's colours are
/// sRGB-encoded as they leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToneMap {
    curve: ToneCurve,
    exposure: I16F16,
}

impl ToneMap {
    /// Light is multiplied by `exposure` first.
    pub const fn new(curve: ToneCurve, exposure: I16F16) -> Self {
        Self { curve, exposure }
    }

    /// Of 0 to 64.
    #[inline(always)]
    fn channel(&self, light: I16F16) -> I16F16 {
        let light = light.to_bits() as u32;
        let (over, under) = match self.curve {
            ToneCurve::Clamp => return I16F16::from_bits(light.min(1 << 16) as i32),
            ToneCurve::Reinhard => (light, light + (1 << 16)),
            ToneCurve::Filmic => {
                // It is white from 7.3 on. `x` has 14 fraction bits, the sums 10, and the products 24.
                let x = light.min(15 << 15) >> 2;
                let times_x =
                    |factor: u32, term: u32| x * ((x * factor + (term << 14) + (1 << 13)) >> 14);
                (times_x(2570, 31), times_x(2488, 604) + 2_348_810)
            }
        };
        // As many bits of each as leave the quotient sixteen.
        let lead = over.leading_zeros().min(16);
        let quotient = (over << lead) / (under >> (16 - lead)).max(1);
        I16F16::from_bits(quotient.min(1 << 16) as i32)
    }
}

impl Filter<Hdr> for ToneMap {
    type Color = Radiance;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, Hdr>) -> Option<Radiance> {
        let exposed = pixel.color().times(self.exposure).rgb();
        Some(Radiance::new(exposed.map(|light| self.channel(light))))
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for ToneMap {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(
            out,
            "ToneMap({}, {=i32}/2^16)",
            self.curve,
            self.exposure.to_bits()
        );
    }
}
