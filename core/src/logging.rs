//! `Debug` and `defmt::Format` for public types whose contents would say nothing in a log.

use core::fmt;

use crate::draw::Pass;
use crate::effects::{Buffers, PixelRef};
use crate::model::{Kind, Part};
use crate::render::Frame;
use crate::target::Target;

macro_rules! debug_by_name {
    ($([$($generics:tt)*] $name:ident<$($argument:tt),+>;)+) => {$(
        impl<$($generics)*> fmt::Debug for $name<$($argument),+> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

debug_by_name! {
    [P] Buffers<'_, P>;
    [T: Target, const HALF: bool] Frame<'_, '_, T, HALF>;
    [K: Kind] Part<'_, K>;
    [T] Pass<'_, '_, T>;
    [P] PixelRef<'_, P>;
}

#[cfg(feature = "defmt")]
mod formats {
    use super::{Buffers, Frame, Kind, Part, Pass, PixelRef, Target};
    use crate::cull::{Lod, Sorted};
    use crate::draw::Instances;
    use crate::effects::{Average, Stage, Surfaces};
    use crate::geometry::{Assembled, Billboards, Deformed, Emitted};
    use crate::render::{HalfRenderer, Renderer};
    use crate::target::{DepthOnly, NoDepth, WithStencil};

    macro_rules! by_name {
        ($([$($generics:tt)*] $name:ident $(<$($argument:tt),+>)?;)+) => {$(
            impl<$($generics)*> defmt::Format for $name $(<$($argument),+>)? {
                fn format(&self, out: defmt::Formatter<'_>) {
                    defmt::write!(out, "{=str}", stringify!($name));
                }
            }
        )+};
    }

    by_name! {
        [St] Assembled<'_, St>;
        [F] Average<F>;
        [] Billboards;
        [P] Buffers<'_, P>;
        [G, V] Deformed<'_, G, V>;
        [] DepthOnly;
        [A, P, St, const N: usize] Emitted<'_, A, P, St, N>;
        [T: Target, const HALF: bool] Frame<'_, '_, T, HALF>;
        [T] HalfRenderer<'_, T>;
        [D, F] Instances<D, F>;
        [L, const N: usize] Lod<L, N>;
        [T] NoDepth<T>;
        [K: Kind] Part<'_, K>;
        [T] Pass<'_, '_, T>;
        [P] PixelRef<'_, P>;
        [T] Renderer<'_, T>;
        [D, T] Sorted<'_, D, T>;
        [F] Stage<F>;
        [] Surfaces<'_>;
        [T] WithStencil<T>;
    }
}
