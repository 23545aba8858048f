//! A shader with its varyings interpolated another way.

use core::convert::identity;

use embedded_graphics_core::geometry::Point;
use fixed::types::I16F16;

use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::varying::{Constant, Linear};
use crate::view::Placement;

macro_rules! interpolated {
    ($($(#[$doc:meta])* $name:ident: $varyings:ty, $wrap:expr, $unwrap:expr, compact: $compact:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name<S>(pub(super) S);

        impl<S: Shader> Shader for $name<S> {
            type Varyings = $varyings;
            type Color = S::Color;

            const DERIVATIVES: bool = S::DERIVATIVES;
            const WRITES_DEPTH: bool = S::WRITES_DEPTH;
            const COMPACT: bool = $compact;
            const COARSE: bool = S::COARSE;

            #[inline(always)]
            fn attach(&self, fragment: &Fragment<Self::Varyings>, words: &mut [u32]) {
                self.0.attach(&fragment.map($unwrap), words);
            }

            #[inline(always)]
            fn block(&self, at: Point) -> u32 {
                self.0.block(at)
            }

            fn prepare(&mut self, placement: &Placement<'_>) {
                self.0.prepare(placement);
            }

            #[inline(always)]
            fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
                $wrap(self.0.varyings(vertex))
            }

            #[inline(always)]
            fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<S::Color> {
                self.0.fragment(&fragment.map($unwrap))
            }

            #[inline(always)]
            fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
                self.0.depth(&fragment.map($unwrap))
            }
        }
    )+};
}

interpolated! {
    /// The shader of a draw with [flat varyings](crate::Draw::flat_varyings).
    FlatVaryings: Constant<S::Varyings>, Constant, |it| it.0, compact: S::COMPACT;
    /// The shader of a [screen-linear](crate::Draw::screen_linear) draw.
    ScreenLinear: Linear<S::Varyings>, Linear, |it| it.0, compact: S::COMPACT;
    /// The shader of a [compact](crate::Draw::compact) draw.
    Compact: S::Varyings, identity, identity, compact: true;
}
