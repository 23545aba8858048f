//! Reads the values of flags.

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888, RgbColor};
use smalti_sim::internal::MOST_MEMORY;

use crate::stage::Preset;

pub fn point(text: &str) -> Result<[f64; 3], &'static str> {
    let finite = |text: &str| text.parse().ok().filter(|it: &f64| it.is_finite());
    three(text, finite).ok_or("expected three numbers, such as 0,1.5,-4")
}

/// The nearest that RGB565 has.
pub fn color(text: &str) -> Result<Rgb565, &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text).chars();
    let digits: Option<Vec<u8>> = digits.map(|it| Some(it.to_digit(16)? as u8)).collect();
    let channels = match (&*text.to_ascii_lowercase(), digits.as_deref()) {
        ("black", _) => return Ok(Rgb565::BLACK),
        ("white", _) => return Ok(Rgb565::WHITE),
        // Without its sign, 255 would be read as 225555.
        (_, Some(&[r, g, b])) if text.starts_with('#') => Some([r, g, b].map(|digit| digit * 17)),
        (_, Some(&[r, s, g, h, b, c])) => Some([r << 4 | s, g << 4 | h, b << 4 | c]),
        _ => three(text, |number| number.parse().ok()),
    };
    let [r, g, b] = channels.ok_or("expected RRGGBB, #RGB, R,G,B from 0 to 255, black or white")?;
    Ok(Rgb888::new(r, g, b).into())
}

pub fn memory() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(..=MOST_MEMORY as u64)
}

pub fn panel() -> impl TypedValueParser<Value = Preset> {
    let described = Preset::ALL.map(|panel| {
        let (size, rate) = (panel.size, panel.frame_rate(panel.size));
        let (width, height) = (size.width, size.height);
        PossibleValue::new(panel.name)
            .help(format!("{width}x{height}, {panel}: {rate:.1} frames/s"))
    });
    PossibleValuesParser::new(described).try_map(|name| {
        let found = Preset::ALL
            .into_iter()
            .find(|panel| panel.name.eq_ignore_ascii_case(&name));
        found.ok_or("there is no such panel")
    })
}

fn three<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; 3]> {
    let values: Option<Vec<T>> = text.split(',').map(|it| read(it.trim())).collect();
    values?.try_into().ok()
}
