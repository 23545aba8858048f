//! Targets with room for [effects](crate::effects). They nest in any order.

use core::marker::PhantomData;

use embedded_graphics_core::pixelcolor::Rgb565;

use super::{Plan, Target};
use crate::sealed::Sealed;

macro_rules! extras {
    ($($(#[$doc:meta])* $name:ident$(<$count:ident>)?: $plan:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<$(const $count: usize,)? T = Rgb565>(PhantomData<T>);

        impl<$(const $count: usize,)? T> Sealed for $name<$($count,)? T> {}

        impl<$(const $count: usize,)? T: Target> Target for $name<$($count,)? T> {
            type Pixel = T::Pixel;
            type Base = T::Base;

            const PLAN: Plan = $plan;
        }
    )+};
}

extras! {
    /// The target `T` with `N` more words a pixel, which shaders [fill](crate::Shader::attach): a
    /// G-buffer, velocities, or the numbers of objects. They start as zeros.
    WithAttachments<N>: Plan { attachments: T::PLAN.attachments + N, ..T::PLAN };

    /// The target `T`, drawn `N` pixels beyond each side of a tile and then cropped, so that a
    /// [`Filter`](crate::effects::Filter) can read so far around a pixel. `N` is at most 16.
    ///
    /// A [`Query`](crate::state::Query) counts a fragment once for each tile that draws it.
    WithApron<N>: {
        assert!(N <= 16, "an apron is at most 16 pixels");
        Plan { apron: N as u32, ..T::PLAN }
    };

    /// The target `T` with order-independent transparency: each pixel keeps its `K` nearest fragments
    /// of draws that use [`AlphaBlend`](crate::state::AlphaBlend) and write no depth, and blends them from
    /// back to front. `K` is 1 to 16.
    ///
    /// Past `K`, the farthest is blended at once. So none is lost, and only the order among those
    /// behind the nearest `K` may be wrong. For that, draw what is opaque first.
    ///
    /// A draw whose depth test passes farther fragments is blended at once, beneath the layers; draw it
    /// [`WithoutExtras`](crate::effects::WithoutExtras) to have it on top. Layers hold no light beyond white.
    WithLayers<K>: {
        assert!(K >= 1 && K <= 16, "there are 1 to 16 layers");
        Plan { layers: K, ..T::PLAN }
    };

    /// The target `T` with multisampling: coverage, depth and stencil are tested at `N` samples of a
    /// rotated grid, and shaders still run once a pixel. `N` is 2 or 4.
    ///
    /// A finished tile, and any stage, sees the samples' mean colour and the first one's depth and
    /// stencil. Lines and points cover whole pixels, a [`Query`](crate::state::Query) counts a fragment
    /// that passes at any sample, and nothing is culled for being hidden. It cannot have attachments or
    /// blocks.
    WithSamples<N>: {
        assert!(N == 2 || N == 4, "there are 2 or 4 samples");
        Plan { samples: N, ..T::PLAN }
    };

    /// The target `T` with room for an [`Average`](crate::effects::Average) of pictures.
    WithSums: Plan { sums: true, ..T::PLAN };

    /// The target `T` with room for [`Coarse`](crate::effects::Coarse) shaders. It is quickest with
    /// tiles whose sides are multiples of four.
    WithBlocks: Plan { blocks: true, ..T::PLAN };
}
