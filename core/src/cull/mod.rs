//! Ways to leave work undone. Each is asked for, and linked only then.
//!
//! | | Leaves out | The picture |
//! |---|---|---|
//! | [`Bounded`] | a group that is out of view, and its walk in the tiles that it misses | is the same |
//! | [`SkipHidden`] | clusters and groups behind what a tile has already drawn | is the same |
//! | [`Visibility`] | the binning of a group that was hidden last frame | is the same |
//! | [`Sorted`] | the shading of pixels that something nearer would cover | is the same, but for ties in depth |
//! | [`Lod`] | triangles too small to see | is that of the level chosen |

mod aabb;
mod bounded;
mod coarse;
mod detail;
mod hidden;
mod sorted;

pub use aabb::Aabb;
pub use bounded::{Bounded, Visibility};
pub use detail::Lod;
pub use hidden::SkipHidden;
pub use sorted::Sorted;
