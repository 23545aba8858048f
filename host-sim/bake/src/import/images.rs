//! Decodes a model's images, within the limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use crate::error::Cause;
use crate::limits;
use crate::scene::Image;

/// Decodes a PNG or JPEG that is to join the images in `earlier`.
pub fn decode(label: String, bytes: &[u8], earlier: &[Image]) -> Result<Image, Cause> {
    let explain = |error| match error {
        ImageError::Unsupported(error) => {
            Cause::Unsupported(format!("{label} is not a usable PNG or JPEG: {error}"))
        }
        ImageError::Limits(error) => Cause::TooLarge(format!("{label}: {error}")),
        error => Cause::Malformed(format!("{label}: {error}")),
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let decoder = reader
        .map_err(Cause::Read)?
        .into_decoder()
        .map_err(explain)?;

    let count = area(decoder.dimensions());
    let earlier: u64 = earlier
        .iter()
        .map(|image| area(image.pixels.dimensions()))
        .sum();
    limits::IMAGE_PIXELS.check(&label, count)?;
    limits::MODEL_PIXELS.check("the model", earlier + count)?;

    let pixels = DynamicImage::from_decoder(decoder)
        .map_err(explain)?
        .into_rgba8();
    Ok(Image { label, pixels })
}

fn area((width, height): (u32, u32)) -> u64 {
    u64::from(width) * u64::from(height)
}
