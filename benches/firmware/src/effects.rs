//! The target and the effects that this firmware's features choose.

use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::Renderable;

type Smooth = cfg_select! {
    feature = "msaa2" => { smalti::target::WithSamples<2, Rgb565> }
    feature = "msaa4" => { smalti::target::WithSamples<4, Rgb565> }
    feature = "ssaa4" => { smalti::target::WithSums<Rgb565> }
    feature = "fxaa" => { smalti::target::WithApron<4, Rgb565> }
    _ => { Rgb565 }
};

/// What models are drawn into.
pub type Target = cfg_select! {
    feature = "oit" => { smalti::target::WithLayers<4, Smooth> }
    _ => { Smooth }
};

/// `scene`, with the effects that are more than a target.
#[inline(always)]
pub fn around(scene: impl Renderable<Target>) -> impl Renderable<Target> {
    cfg_select! {
        feature = "ssaa4" => {
            smalti::effects::Supersampled::new(scene, smalti::effects::Pattern::<4>::ROTATED_GRID)
        }
        feature = "fxaa" => { (scene, smalti::effects::Post::new(smalti::effects::Fxaa)) }
        _ => { scene }
    }
}
