//! The manual's examples, and programs that must not compile.

#[doc = include_str!("../../docs/getting-started.md")]
struct GettingStarted;

#[doc = include_str!("../../docs/shaders-and-state.md")]
struct ShadersAndState;

#[doc = include_str!("../../docs/culling.md")]
struct Culling;

#[doc = include_str!("../../docs/assets.md")]
struct Assets;

#[doc = include_str!("../../docs/effects/tile.md")]
#[doc = include_str!("../../docs/effects/shadows.md")]
#[doc = include_str!("../../docs/effects/surfaces.md")]
#[doc = include_str!("../../docs/effects/pbr.md")]
#[doc = include_str!("../../docs/effects/screen-space.md")]
struct Effects;

#[doc = include_str!("../../docs/displays.md")]
struct Displays;

#[doc = include_str!("../../docs/demos.md")]
struct Demos;

/// A tile's bytes may be read until the next tile is asked for:
///
/// ```
/// fn send(frame: &mut smalti::Frame<'_, '_>) -> Option<u8> {
///     let bytes = frame.next_tile()?.encode(smalti::output::Rgb565Be);
///     let sent = bytes[0];
///     frame.next_tile();
///     Some(sent)
/// }
/// ```
///
/// A sink that reads them later, as DMA might, cannot be written:
///
/// ```compile_fail,E0499
/// fn send(frame: &mut smalti::Frame<'_, '_>) -> Option<u8> {
///     let bytes = frame.next_tile()?.encode(smalti::output::Rgb565Be);
///     frame.next_tile();
///     let sent = bytes[0];
///     Some(sent)
/// }
/// ```
struct ATileIsNotReusedWhileItIsSent;

/// Nor can a program reach a streamer's buffer:
///
/// ```compile_fail,E0506
/// let mut buffer = [0; 64];
/// let mut streamer = smalti::stream::Streamer::new(&mut buffer);
/// buffer[0] = 1;
/// streamer.forget();
/// ```
struct AStreamersBufferIsItsOwn;

/// A target without colour would leave the image as it was, and report no error:
///
/// ```compile_fail,E0080
/// # use embedded_graphics::geometry::Size;
/// use smalti::{Renderer, Rgba, target::DepthOnly};
/// let mut memory = [0; 8192];
/// let mut renderer = Renderer::<DepthOnly>::for_target(Size::new(8, 8), None, &mut memory).unwrap();
/// renderer.frame(Rgba::BLACK, &()).render_to(&mut [0; 64]).unwrap();
/// ```
struct DepthsAreNotRenderedToAnImage;
