//! The way back from a baked world to that of the source file.

use super::{Kind, Model};
use crate::format::Source;
use crate::math::{Affine, Mat3, Vec3};

impl<K: Kind> Model<'_, K> {
    /// From the baked world to the source file's units and origin, to put the model among things of your
    /// own: `model.at(model.to_source().then(&place))`. It divides in floating point, so keep the result.
    ///
    /// The source's coordinates must fit a [`Vec3`]. The model's camera, and its point and spot lights,
    /// stay in the baked world.
    pub fn to_source(&self) -> Affine {
        let sources: &[Source] = self.records.table(self.records.header.source);
        sources.first().map_or(Affine::IDENTITY, |source| {
            let unit = f64::from_le_bytes(source.scale).recip().to_bits();
            let mantissa = (unit & ((1 << 52) - 1) | 1 << 52) as i64;
            let exponent = (unit >> 52 & 0x7ff) as i32 - 1075;
            let diagonal = [[mantissa, 0, 0], [0, mantissa, 0], [0, 0, mantissa]];
            let origin = (source.origin).map(|axis| (f64::from_le_bytes(axis) * 65536.0) as i32);
            Affine::new(
                Mat3::from_wide(&diagonal, exponent),
                Vec3::from_bits(origin),
            )
        })
    }
}
