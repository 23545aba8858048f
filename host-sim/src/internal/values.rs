//! Reads the values of flags.

use embedded_graphics_core::geometry::Size;

/// A demo counts milliseconds in 32 bits.
const LATEST_SECONDS: f64 = u32::MAX as f64 / 1000.0;

/// Reads a size such as `320x240`.
pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    let sides = text.split_once(['x', 'X']);
    let size = sides
        .and_then(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)));
    size.ok_or("expected WIDTHxHEIGHT in pixels, such as 320x240")
}

/// Reads seconds such as `2.5`, and gives the nearest number of milliseconds.
pub fn parse_time(text: &str) -> Result<u32, String> {
    match text.parse::<f64>() {
        Ok(seconds @ 0.0..=LATEST_SECONDS) => Ok((seconds * 1000.0).round() as u32),
        _ => Err(format!("expected seconds from 0 to {LATEST_SECONDS}")),
    }
}
