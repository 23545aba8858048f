//! A frame's counters.

/// What a frame has done so far. Work that several tiles repeat is counted each time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Stats {
    /// Clusters submitted: meshlets, or 64 triangles of a [`Mesh`](crate::Mesh).
    pub clusters: u32,
    /// Those culled by their bounds or their mesh's, before any vertex was read.
    pub clusters_culled: u32,
    /// Entries of the bin table in use. If there are fewer than clusters left after culling, more
    /// memory would make the frame quicker.
    pub bin_entries: u32,
    /// Tiles finished.
    pub tiles: u32,
    /// Times that a tile loaded a cluster.
    pub visits: u32,
    /// Vertices transformed.
    pub vertices: u32,
    /// Triangles, lines and points that reached a tile.
    pub primitives: u32,
}
