//! The kinds of model. Each is a type, so a program links only those that it draws.

use super::records::{self, Records};
use crate::format::Part;
use crate::math::{Affine, Vec3};
use crate::mesh::{BakedMesh, Fill, Geometry};
use crate::sealed::Sealed;
use crate::view::Camera;

/// How a [`Model`](super::Model) is drawn: [`Still`], [`Basic`] or [`Posed`](super::Posed).
pub trait Kind: Copy + Sealed {
    #[doc(hidden)]
    const BASIC: bool = false;

    #[doc(hidden)]
    type Mesh<'a>: Geometry<Style = Fill> + Copy
    where
        Self: 'a;

    /// Which of the model's meshes is the part's finest.
    #[doc(hidden)]
    #[inline(always)]
    fn mesh_of(&self, part: &Part) -> usize {
        part.mesh as usize
    }

    /// What becomes of the model's mesh of that `index` in this part.
    #[doc(hidden)]
    fn mesh<'a>(&'a self, part: &Part, index: usize, baked: BakedMesh<'a>) -> Self::Mesh<'a>;

    /// From that mesh's space to the model's world.
    #[doc(hidden)]
    #[inline(always)]
    fn transform(&self, part: &Part) -> Affine {
        records::transform(part.linear, part.exponent, part.translation)
    }

    /// Of that mesh's box.
    #[doc(hidden)]
    #[inline(always)]
    fn middle(&self, records: &Records<'_>, part: &Part) -> Vec3 {
        let mesh = records.meshes.get(part.mesh as usize);
        mesh.map_or(Vec3::ZERO, |mesh| {
            let (min, max) = (mesh.bounds.min, mesh.bounds.max);
            let middle = |axis: usize| {
                (i32::from(min[axis].to_bits()) + i32::from(max[axis].to_bits())) << 7
            };
            Vec3::from_bits([middle(0), middle(1), middle(2)])
        })
    }

    /// The model's camera, wherever its node now is.
    #[doc(hidden)]
    #[inline(always)]
    fn carry(&self, camera: Camera) -> Camera {
        camera
    }
}

macro_rules! unposed {
    ($($(#[$doc:meta])* $name:ident, basic: $basic:literal;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name;

        impl Sealed for $name {}

        impl Kind for $name {
            const BASIC: bool = $basic;

            type Mesh<'a> = BakedMesh<'a>;

            #[inline(always)]
            fn mesh<'a>(&'a self, _: &Part, _: usize, baked: BakedMesh<'a>) -> BakedMesh<'a> {
                baked
            }
        }
    )+};
}

unposed! {
    /// At rest, with any material.
    Still, basic: false;
    /// At rest, with the few shaders of [`Model::basic`](super::Model::basic).
    Basic, basic: true;
}
