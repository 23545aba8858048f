//! A model under the stages that no flag and no demo has. The runner and the firmware both compile this.

use core::sync::atomic::AtomicU32;

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::effects::{Accumulation, Average, Lens, Outline, Post, Temporal};
use smalti::model::Basic;
use smalti::target::{Target, WithApron, WithSums};
use smalti::{Error, Model, Pass, Renderable, Rgba};

/// Where a frame goes.
pub trait Screen {
    /// Draws all of its tiles.
    fn show<T: Target<Pixel = u16>>(self, scene: &dyn Renderable<T>);
}

/// Draws the frame that has this `number`, with the `history` that those before it have left.
pub fn frame(
    (stage, number): (u32, u32),
    (model, size): (&Model<Basic>, Size),
    history: &[AtomicU32],
    screen: impl Screen,
) -> Result<(), Error> {
    let camera = model.fit_depth(model.camera(), size);
    let lens = Lens::new(camera.near() / 50, camera.near(), 8);
    match stage {
        0 => {
            let mut temporal = Temporal::new(size, history)?;
            (0..=number).for_each(|_| temporal.advance(&camera));
            screen.show::<WithApron<1>>(&temporal.smooth(model.draw(&camera)));
        }
        1 => {
            let mut mean = Accumulation::new(size, history)?;
            (0..=number).for_each(|_| mean.advance());
            screen.show::<Rgb565>(&(model.draw(&lens.camera(&camera, number)), &mean));
        }
        2 => screen.show(&Average::new(
            8,
            |number, pass: &mut Pass<'_, '_, WithSums>| {
                model.draw(&lens.camera(&camera, number)).submit(pass);
            },
        )),
        _ => {
            let ink = Outline::new(Rgba::WHITE, &camera, camera.near() / 20);
            screen.show::<WithApron<1>>(&(model.draw(&camera), Post::new(ink)));
        }
    }
    Ok(())
}
