//! `defmt::Format` for public types whose contents would say nothing in a log.

use crate::cull::{Lod, Sorted};
use crate::draw::{Instances, Pass};
use crate::geometry::Billboards;
use crate::mesh::{Assembled, Deformed, Emitted};
use crate::render::{Frame, HalfRenderer, Renderer};
use crate::target::{DepthOnly, NoDepth, Target, WithStencil};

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
    [] Billboards;
    [G, V] Deformed<'_, G, V>;
    [] DepthOnly;
    [A, P, St, const N: usize] Emitted<'_, A, P, St, N>;
    [T: Target, const HALF: bool] Frame<'_, '_, T, HALF>;
    [T] HalfRenderer<'_, T>;
    [D, F] Instances<D, F>;
    [L, const N: usize] Lod<L, N>;
    [T] NoDepth<T>;
    [T] Pass<'_, '_, T>;
    [T] Renderer<'_, T>;
    [D, T] Sorted<'_, D, T>;
    [T] WithStencil<T>;
}
