//! Draws that pass a target's extras by.

use crate::draw::{Pass, Phase, Renderable, settle};
use crate::target::Target;

/// Anything, drawn as on the target without its extras: with one sample a pixel, no layers and no
/// attachments. Where it passes its depth test, it goes over all the layers so far, as a dial should.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WithoutExtras<D>(D);

impl<D> WithoutExtras<D> {
    /// Around `scene`.
    pub const fn new(scene: D) -> Self {
        Self(scene)
    }
}

impl<T: Target, D: Renderable<T::Base>> Renderable<T> for WithoutExtras<D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        if let Phase::Tiling(_, canvas) = &mut pass.walk.phase {
            settle::<T>(canvas);
        }
        self.0.submit(&mut pass.walk.retarget());
    }
}
