//! Wording that the readers of a file's items share.

use crate::error::Cause;

/// What messages call one of the file's items: by name if it has one, or else by number.
pub fn label(kind: &str, index: usize, name: Option<&str>) -> String {
    match name {
        Some(name) if !name.is_empty() => format!("{kind} {name:?}"),
        _ => format!("{kind} {index}"),
    }
}

/// JSON has no infinity, but a large number becomes one as an `f32`.
pub fn require_finite(owner: &str, finite: bool) -> Result<(), Cause> {
    if finite {
        return Ok(());
    }
    Err(Cause::Malformed(format!(
        "{owner} has a number that is NaN or out of range"
    )))
}
