use super::style::{Edges, Fill, LineStyle};
use super::{Geometry, Outline};
use crate::sealed::Sealed;

/// The edges of a mesh's triangles. Faces are culled as ever, and an edge that two share is drawn
/// for each. [`HiddenLines`](crate::geometry::HiddenLines) also removes those that the mesh hides.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wireframe<'a, G, L> {
    mesh: &'a G,
    style: L,
}

impl<'a, G: Geometry<Style = Fill>, L: LineStyle> Wireframe<'a, G, L> {
    /// `mesh`, drawn in lines of this style.
    pub const fn new(mesh: &'a G, style: L) -> Self {
        Self { mesh, style }
    }
}

impl<G, L> Sealed for Wireframe<'_, G, L> {}

impl<G: Geometry<Style = Fill>, L: LineStyle> Geometry for Wireframe<'_, G, L> {
    #[doc(hidden)]
    type Style = Edges<L>;
    type Piece<'a>
        = G::Piece<'a>
    where
        Self: 'a;

    fn style(&self) -> Edges<L> {
        Edges(self.style)
    }

    fn outline(&self) -> Outline<'_> {
        self.mesh.outline()
    }

    #[inline(always)]
    fn piece(&self, cluster: u32, wanted: u64) -> G::Piece<'_> {
        self.mesh.piece(cluster, wanted)
    }
}
