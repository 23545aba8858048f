//! Bytes as a baked model.

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::primitives::Rectangle;
use smalti::{Error, Model, Windowed};

use crate::frames::{Sample, Screen, Tiling, assert_tiles_agree};

const SCREEN: Screen = Screen {
    size: Size::new(22, 14),
    clear: Sample::EMPTY,
};

/// Neither side is a multiple of a bin's, or divides the screen's.
const TILING: Tiling = Tiling {
    tile: Some(Size::new(13, 9)),
    spare: 0,
};

/// It overhangs the screen on two sides.
const VIEWPORT: Rectangle = Rectangle::new(Point::new(-9, 3), Size::new(27, 30));

/// Loads a model and draws it from its own camera: in a viewport, and then with the depth range
/// fitted. Gives the number of pixels that then stand out from the first.
///
/// # Errors
///
/// The loader's.
pub fn check(bytes: &[u8]) -> Result<usize, Error> {
    let mut words = vec![0u32; bytes.len().div_ceil(4)];
    let aligned = &mut bytemuck::cast_slice_mut(&mut words)[..bytes.len()];
    aligned.copy_from_slice(bytes);
    let model = Model::from_bytes(aligned)?;

    let fitted = model.fit_depth(model.camera(), SCREEN.size);
    assert!(fitted.near() < fitted.far(), "{fitted:?} sees nothing");
    let own = model.camera();
    let windowed = Windowed::new(model.draw(&own)).viewport(VIEWPORT);
    assert_tiles_agree::<Rgb565>(SCREEN, TILING, &[&windowed]);
    Ok(assert_tiles_agree::<Rgb565>(
        SCREEN,
        TILING,
        &[&model.draw(&fitted)],
    ))
}
