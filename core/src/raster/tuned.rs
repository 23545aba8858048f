//! The hot stages, in the form that suits this CPU. `check` holds each equal to its scalar form.

#[cfg(dsp)]
pub use super::asm::depth_rows;
#[cfg(sample_kernels)]
pub use super::asm::sift_samples;
#[cfg(thumb1)]
pub use super::asm::walk;
#[cfg(asm_stages)]
pub use super::asm::{dots, project_narrow, project_wide, segments, sift, small};
#[cfg(not(thumb1))]
pub use super::edges::walk;
#[cfg(not(dsp))]
pub use super::level::emit_depth as depth_rows;
#[cfg(not(sample_kernels))]
pub use super::sift::scalar_sift as sift_samples;
#[cfg(not(asm_stages))]
pub use super::{
    dots::emit as dots,
    segments::emit as segments,
    small::emit as small,
    vertices::{scalar_project_narrow as project_narrow, scalar_project_wide as project_wide},
};

#[cfg(not(asm_stages))]
#[inline(always)]
pub fn sift(
    sieve: &super::sift::Sieve,
    state: &mut super::sift::Sifting<'_>,
    vertices: &mut super::vertices::Vertices,
    faces: &mut [super::sift::Face; crate::mesh::SLOTS],
) {
    super::sift::scalar_sift::<1>(sieve, state, vertices, faces);
}
