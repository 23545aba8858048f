//! Calls the kernels that draw a list of faces.

use super::cpu;
use super::outlet::Outlet;
use crate::mesh::SLOTS;
use crate::raster::edges::{ROWS, Span};
use crate::raster::lanes::Lanes;
use crate::raster::runs::pitch;
use crate::raster::sift::Face;
use crate::raster::small::Stop;
use crate::raster::vertices::Vertices;

#[repr(C)]
pub struct FacesJob<'a> {
    outlet: Outlet<'a>,
    /// The next, and the end.
    faces: [*const Face; 2],
    vertices: *const Vertices,
    values: *const i32,
    origin: i32,
    stride: i32,
    #[cfg(thumb1)]
    tables: &'static crate::simd::Tables,
    #[cfg(helium)]
    tables: &'static super::helium::Tables,
}

pub struct FacesKernel {
    /// Gives [`Stop::at_large`].
    pub draw: unsafe extern "C" fn(&mut FacesJob<'_>) -> bool,
    /// The most runs that it writes before it looks for room again.
    pub runs: usize,
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.dots"))]
pub fn dots<'f, const N: usize>(
    faces: &'f [Face],
    vertices: &Vertices,
    lanes: &mut Lanes<'_>,
) -> &'f [Face] {
    each_face::<N>(cpu::dots::<N>(), faces, vertices, lanes).rest
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.small"))]
pub fn small<'f, const N: usize>(
    faces: &'f [Face],
    vertices: &Vertices,
    lanes: &mut Lanes<'_>,
    _: &mut [Span; ROWS],
) -> Stop<'f> {
    each_face::<N>(cpu::small::<N>(), faces, vertices, lanes)
}

#[inline(always)]
fn each_face<'f, const N: usize>(
    FacesKernel { draw, runs }: FacesKernel,
    faces: &'f [Face],
    vertices: &Vertices,
    lanes: &mut Lanes<'_>,
) -> Stop<'f> {
    assert!(lanes.values.len() >= N * SLOTS);
    let (drawn, at_large) = call_with_faces(faces, vertices, lanes, runs * pitch(N), draw);
    let rest = faces.get(drawn..).unwrap_or_default();
    Stop { rest, at_large }
}

/// The part that is the same for any number of lanes.
#[inline(never)]
fn call_with_faces(
    faces: &[Face],
    vertices: &Vertices,
    Lanes { values, runs, .. }: &mut Lanes<'_>,
    room: usize,
    kernel: unsafe extern "C" fn(&mut FacesJob<'_>) -> bool,
) -> (usize, bool) {
    assert!(!faces.is_empty());
    let (range, (origin, stride)) = (faces.as_ptr_range(), (runs.index(0, 0), runs.stride));
    let job = &mut FacesJob {
        outlet: Outlet::new(runs, room),
        faces: [range.start, range.end],
        vertices,
        values: values.as_ptr(),
        origin,
        stride,
        #[cfg(thumb1)]
        tables: &crate::simd::TABLES,
        #[cfg(helium)]
        tables: &super::helium::TABLES,
    };
    // SAFETY: slots are cut to six bits, and a face has no more runs than its box has room for:
    // `sift` alone makes faces, and a kernel looks at a box that is not tiny before it draws.
    let (answer, drawn) = unsafe { (kernel(job), job.faces[0].offset_from_unsigned(range.start)) };
    runs.advance_to(job.outlet.next);
    (drawn, answer)
}
