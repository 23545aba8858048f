//! The bins: one table, in drawing order, of the clusters that some tile still needs.
//!
//! Bins of triangles would outgrow the framebuffer that they replace. An entry here is a rectangle
//! and a mask of the cluster's triangles that are still to draw, and both shrink at each visit.
//! When the table is full, neighbours merge into runs of clusters. A run has no masks, but knows for
//! each quarter of its members which tile next needs one, and that tile culls them again. That is
//! slower, and draws the same.
//!
//! Records of bounded groups grow from the table's other end, and take at most half of it.

mod entry;
mod groups;
mod table;

pub use entry::{Blocks, Entry, after};
pub use groups::{Group, Groups};
pub use table::{LEAST_ENTRIES, Table};
