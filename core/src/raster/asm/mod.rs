//! The hot stages in assembly. Each back end has the same kernels, and each `.s` file names its scalar
//! form, whose reads and writes it keeps to. A kernel's arguments are laid out as a *job*.
#![expect(unsafe_code, reason = "see Unsafe code in docs/architecture.md")]

#[cfg(all(dsp, not(helium)))]
mod dsp;
mod faces;
#[cfg(helium)]
mod helium;
#[cfg(dsp)]
mod mainline;
mod outlet;
#[cfg(rv32)]
mod rv32;
#[cfg(thumb1)]
mod thumb1;

cfg_select! {
    helium => { use helium as cpu; }
    dsp => { use dsp as cpu; }
    rv32 => { use rv32 as cpu; }
    thumb1 => { use thumb1 as cpu; }
}

pub use cpu::{segments, sift};
#[cfg(sample_kernels)]
pub use dsp::{samples, sift_samples};
pub use faces::{dots, small};
#[cfg(helium)]
pub use helium::need;
#[cfg(dsp)]
pub use mainline::depth_rows;
#[cfg(thumb1)]
pub use thumb1::walk;

use super::sift::Face;
use super::vertices::Vertices;
use crate::mesh::SLOTS;
use crate::view::Plain;

// What the assembly takes for granted.
const _: () =
    assert!(SLOTS == 64 && size_of::<Vertices>() == 13 * SLOTS && size_of::<Face>() == 12);
const _: () = assert!(size_of::<Plain>() == 4 * 21);

/// Takes one point or more.
#[cfg(not(thumb1))]
type Projection<T> = unsafe extern "C" fn(&mut Vertices, *const [T; 3], usize, &Plain);
#[cfg(thumb1)]
type Projection<T> = unsafe extern "C" fn(&mut Vertices, *const [T; 3], usize, &Plain, &[u8; 256]);

#[inline(always)]
pub fn project_narrow(vertices: &mut Vertices, points: &[[i16; 3]], plain: &Plain) {
    project(cpu::project_narrow, vertices, points, plain);
}

#[inline(always)]
pub fn project_wide(vertices: &mut Vertices, points: &[[i32; 3]], plain: &Plain) {
    project(cpu::project_wide, vertices, points, plain);
}

#[inline(always)]
fn project<T>(kernel: Projection<T>, vertices: &mut Vertices, points: &[[T; 3]], plain: &Plain) {
    if points.is_empty() {
        return;
    }
    // SAFETY: it reads so many points, and writes within `vertices`.
    unsafe {
        kernel(
            vertices,
            points.as_ptr(),
            points.len().min(SLOTS),
            plain,
            #[cfg(thumb1)]
            &crate::simd::BYTE_ZEROS,
        );
    }
}
