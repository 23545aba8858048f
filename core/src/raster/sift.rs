//! Sorts a piece's triangles into those for this tile, those for later tiles, and those for none.

use bytemuck::{Pod, Zeroable};

use crate::clip;
use crate::format::Triangle;
use crate::mesh::SLOTS;
use crate::simd::{self, Pair};
use crate::view::{Clip, Corner, Projector, Rect};

/// Which faces a draw leaves out. A front face runs counter-clockwise as the viewer sees it; a
/// transform that mirrors a mesh leaves its front the front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cull {
    /// Those that face away.
    #[default]
    Back,
    /// Those that face the viewer.
    Front,
    /// None.
    None,
}

/// What becomes of triangles that run each way on the screen: a [`Face::kind`], or `DROP`.
#[derive(Clone, Copy)]
pub struct Sides {
    clockwise: u8,
    counter_clockwise: u8,
}

const DROP: u8 = 0x80;

impl Sides {
    pub fn new(cull: Cull, mirrored: bool) -> Self {
        let front = if cull == Cull::Front { DROP } else { 0 };
        let back = if cull == Cull::Back { DROP } else { Face::BACK };
        let (clockwise, counter_clockwise) = if mirrored {
            (front, back)
        } else {
            (back, front)
        };
        Self {
            clockwise,
            counter_clockwise,
        }
    }

    /// Zero or [`Face::BACK`] for a triangle of this signed area, unless it is dropped.
    #[inline(always)]
    pub fn of(self, area: i32) -> Option<u8> {
        let side = if area > 0 {
            self.clockwise
        } else {
            self.counter_clockwise
        };
        (area != 0 && side != DROP).then_some(side)
    }
}

/// A triangle that reaches the tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Face {
    /// Clockwise on the screen, unless it is to be clipped.
    pub slots: Triangle,
    /// Zero for a tiny front face, or some of the flags.
    pub kind: u8,
    /// Its pixels in the tile lie in here.
    pub rect: Rect,
}

impl Face {
    pub const LARGE: u8 = 1;
    pub const BACK: u8 = 2;
    pub const CLIP: u8 = 4;
}

/// The most pixels a side for the path that tests every pixel of a triangle's box.
const TINY: Pair = Pair::new(4, 4);

/// A piece's vertices, by slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertices {
    pub corners: [Corner; SLOTS],
    pub clips: [Clip; SLOTS],
    /// Nonzero for those that the next stage needs.
    pub needed: [u8; SLOTS],
}

impl Vertices {
    /// Marks the vertices of the triangles that `wanted` has a bit for, and clears the others.
    #[inline(never)]
    pub fn need(&mut self, triangles: &[Triangle], wanted: u64) {
        self.needed = [u8::from(wanted == u64::MAX); SLOTS];
        if wanted != u64::MAX {
            for (triangles, wanted) in halves(triangles, wanted) {
                each_wanted(triangles, wanted, |triangle, _| self.mark(*triangle));
            }
        }
    }

    /// Projects the needed vertices among the first `slots`, leaves none needed, and counts them.
    #[inline(never)]
    pub fn project(&mut self, projector: &Projector, slots: usize) -> u32 {
        let mut count = 0;
        let vertices = self
            .corners
            .iter_mut()
            .zip(&self.clips)
            .zip(&mut self.needed);
        for ((corner, &clip), needed) in vertices.take(slots) {
            if *needed != 0 {
                (*needed, count) = (0, count + 1);
                if projector.holds(clip) {
                    *corner = projector.project(clip);
                } else {
                    corner.at = Corner::OUTSIDE;
                }
            }
        }
        count
    }

    #[inline(always)]
    fn mark(&mut self, [a, b, c]: Triangle) {
        self.needed[usize::from(a) % SLOTS] = 1;
        self.needed[usize::from(b) % SLOTS] = 1;
        self.needed[usize::from(c) % SLOTS] = 1;
    }

    #[inline(always)]
    pub fn corner(&self, slot: u8) -> &Corner {
        &self.corners[usize::from(slot) % SLOTS]
    }

    pub fn clips(&self, triangle: Triangle) -> [Clip; 3] {
        triangle.map(|slot| self.clips[usize::from(slot) % SLOTS])
    }
}

/// Triangles of a cluster that later tiles need.
#[derive(Clone, Copy)]
pub struct Pending {
    pub triangles: u64,
    /// Holds them.
    pub rect: Rect,
}

impl Pending {
    pub const NONE: Self = Self {
        triangles: 0,
        rect: Rect::EMPTY,
    };
}

/// What one draw's triangles are sifted by, in one tile.
pub struct Sieve {
    pub projector: Projector,
    pub sides: Sides,
    pub screen: Rect,
    pub tile: Rect,
}

impl Sieve {
    /// Lists the wanted triangles that reach the tile, marks their vertices as needed, and adds
    /// those that reach a later tile to `pending`.
    #[inline(never)]
    pub fn sift<'f>(
        &self,
        (triangles, wanted): (&[Triangle], u64),
        vertices: &mut Vertices,
        faces: &'f mut [Face; SLOTS],
        pending: &mut Pending,
    ) -> &'f [Face] {
        let mut count = 0;
        for (half, (triangles, wanted)) in halves(triangles, wanted).into_iter().enumerate() {
            let mut later = 0;
            each_wanted(triangles, wanted, |&triangle, bit| {
                let Some(mut face) = self.measure(triangle, vertices) else {
                    return;
                };
                if !self.tile.contains(face.rect) {
                    let visible = face.rect.intersection(self.screen);
                    if !visible.is_empty() && visible.outlasts(self.tile) {
                        later |= bit;
                        pending.rect = pending.rect.union(visible);
                    }
                    face.rect = face.rect.intersection(self.tile);
                    if face.rect.is_empty() {
                        return;
                    }
                }
                vertices.mark(triangle);
                faces[count % SLOTS] = face;
                count += 1;
            });
            pending.triangles |= u64::from(later) << (32 * half);
        }
        &faces[..count.min(SLOTS)]
    }

    /// The triangle with its whole box, unless it is culled or misses every pixel's centre.
    #[inline(always)]
    fn measure(&self, triangle: Triangle, vertices: &Vertices) -> Option<Face> {
        let [first, second, third] = triangle;
        let at = |slot| vertices.corner(slot).at;
        let (a, b, c) = (at(first), at(second), at(third));
        if (a.0 | b.0 | c.0) & Corner::OUTSIDE.0 != 0 {
            let rect = clip::cover(&self.projector, vertices.clips(triangle))?;
            return Some(Face {
                slots: triangle,
                kind: Face::CLIP,
                rect,
            });
        }
        let area = simd::cross(a, b, c);
        let side = self.sides.of(area)?;
        let rect = Rect::of_centres(simd::extent(a, b, c));
        (!rect.is_empty()).then(|| Face {
            slots: if area > 0 {
                triangle
            } else {
                [first, third, second]
            },
            kind: if rect.size().at_most(TINY) {
                side
            } else {
                side | Face::LARGE
            },
            rect,
        })
    }
}

/// 64-bit masks are slow on these CPUs, so loops take 32 triangles at a time.
#[inline(always)]
fn halves(triangles: &[Triangle], wanted: u64) -> [(&[Triangle], u32); 2] {
    let (first, second) = triangles.split_at(triangles.len().min(32));
    [
        (first, wanted as u32),
        (&second[..second.len().min(32)], (wanted >> 32) as u32),
    ]
}

#[inline(always)]
fn each_wanted(triangles: &[Triangle], wanted: u32, mut visit: impl FnMut(&Triangle, u32)) {
    let mut bit = 1;
    for triangle in triangles {
        if wanted & bit != 0 {
            visit(triangle, bit);
        }
        bit <<= 1;
    }
}
