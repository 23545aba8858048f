//! Bytes as a baked model.

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use embedded_graphics_core::primitives::Rectangle;
use smalti::model::Pose;
use smalti::{Draw, Error, Model, Windowed, scalar};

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

    check_pose(&model)?;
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

/// A posed model's shaders are those of a still one, so its parts are drawn in one colour.
fn check_pose(model: &Model) -> Result<(), Error> {
    let mut memory = vec![0; model.pose_bytes()];
    let mut pose = Pose::new(model, &mut memory)?;
    for clip in model.clips().take(4) {
        pose.mix(clip, clip.looped(scalar(0.4)), scalar(0.7));
    }
    let posed = pose.model();
    let camera = posed.fit_depth(posed.camera(), SCREEN.size);
    for part in posed.parts().take(4) {
        let draw = Draw::new(part.mesh(), camera.place(part.transform()), Rgb565::RED);
        assert_tiles_agree::<Rgb565>(SCREEN, TILING, &[&draw]);
    }
    Ok(())
}
