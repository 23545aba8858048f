//! Sorts a piece's triangles into those for this tile, those for later tiles, and those for none.

use core::hint;

use bytemuck::{Pod, Zeroable};

use crate::clip;
use crate::format::Triangle;
use crate::mesh::{GridPoint, Piece, SLOTS};
use crate::simd::{self, Pair, keep_rolled};
use crate::view::{Clip, Corner, PlainLens, Projector, Rect};

/// Which faces a draw leaves out.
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
    /// Both: only lines and points are drawn.
    All,
}

/// The way round that a front face runs, as the viewer sees it. A transform that mirrors a mesh
/// leaves its front the front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Winding {
    #[default]
    CounterClockwise,
    Clockwise,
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
        let front = if matches!(cull, Cull::Front | Cull::All) {
            DROP
        } else {
            0
        };
        let back = if matches!(cull, Cull::Back | Cull::All) {
            DROP
        } else {
            Face::BACK
        };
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
        let side = match area {
            1.. => self.clockwise,
            0 => DROP,
            _ => self.counter_clockwise,
        };
        (side != DROP).then_some(side)
    }

    /// The same for its edges, which show even when it has no area.
    pub fn of_edges(self, area: i32) -> Option<u8> {
        if area == 0 {
            self.of(1).or(self.of(-1))
        } else {
            self.of(area)
        }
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

/// The most pixels a side of a tiny triangle's box.
const TINY: Pair = Pair::new(4, 4);

/// Whether perspective moves nothing in a tiny triangle by a quarter of a pixel.
#[inline(always)]
fn is_flat([a, b, c]: [u32; 3]) -> bool {
    let least = a - (a >> 4);
    (b.wrapping_sub(least) | c.wrapping_sub(least)) < a >> 2
}

/// Finds the position in a slot of the piece.
pub type Locator<'a> = dyn Fn(usize) -> GridPoint + 'a;

/// A piece's vertices, by slot: the fields of each one's [`Corner`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertices {
    at: [Pair; SLOTS],
    depth: [i32; SLOTS],
    w: [u32; SLOTS],
    /// Nonzero for those that the next stage needs.
    pub needed: [u8; SLOTS],
}

/// The `at` of a vertex that needs clipping. No other has the top bit.
pub const OUTSIDE: Pair = Pair(1 << 31);

impl Vertices {
    /// Marks the vertices of the triangles that `wanted` has a bit for, and clears the others.
    #[inline(never)]
    pub fn need(&mut self, triangles: &[Triangle], wanted: u64) {
        *bytemuck::must_cast_mut(&mut self.needed) = [[u8::from(wanted == u64::MAX); 4]; SLOTS / 4];
        if wanted != u64::MAX {
            for (triangles, wanted) in halves(triangles, wanted) {
                each_wanted(triangles, wanted, |triangle, _| self.mark(*triangle));
            }
        }
    }

    /// Projects the needed vertices, leaves none needed, and counts them.
    #[inline(always)]
    pub fn project(&mut self, sieve: &Sieve, piece: &impl Piece) -> u32 {
        match piece.narrow_positions() {
            Some(all) if let Some(lens) = &sieve.plain => self.project_each(all.iter(), |&point| {
                sieve
                    .projector
                    .project_plainly(lens, sieve.projector.transform(GridPoint::Narrow(point)))
            }),
            Some(all) => {
                self.project_each(all.iter(), |&point| sieve.project(GridPoint::Narrow(point)))
            }
            None => self.project_each(0..piece.slots(), |slot| sieve.project(piece.position(slot))),
        }
    }

    #[inline(never)]
    fn project_each<T>(
        &mut self,
        points: impl Iterator<Item = T>,
        project: impl Fn(T) -> Corner,
    ) -> u32 {
        let mut count = 0;
        for (slot, point) in (0..SLOTS).zip(points) {
            keep_rolled();
            if self.needed[slot] != 0 {
                (self.needed[slot], count) = (0, count + 1);
                Corner {
                    at: self.at[slot],
                    depth: self.depth[slot],
                    w: self.w[slot],
                } = project(point);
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
    pub fn at(&self, slot: u8) -> Pair {
        self.at[usize::from(slot) % SLOTS]
    }

    #[inline(always)]
    pub fn corners(&self, [a, b, c]: Triangle) -> [Corner; 3] {
        let corner = |slot: u8| {
            let slot = usize::from(slot) % SLOTS;
            Corner {
                at: self.at[slot],
                depth: self.depth[slot],
                w: self.w[slot],
            }
        };
        [corner(a), corner(b), corner(c)]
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
    /// Present if the whole mesh needs no clipping, and its depth no care.
    pub plain: Option<PlainLens>,
    pub sides: Sides,
    /// What the draw may cover of the screen.
    pub visible: Rect,
    pub tile: Rect,
    /// What it may cover of the tile.
    pub window: Rect,
}

impl Sieve {
    #[inline(always)]
    fn project(&self, point: GridPoint) -> Corner {
        let clip = self.projector.transform(point);
        match self.projector.holds(clip) {
            true => self.projector.project(clip),
            false => Corner {
                at: OUTSIDE,
                depth: 0,
                w: 0,
            },
        }
    }

    /// Lists and counts the wanted triangles that reach the tile, marks their vertices as needed,
    /// and adds those that reach a later tile to `pending`.
    #[inline(never)]
    pub fn sift(
        &self,
        (triangles, wanted): (&[Triangle], u64),
        (vertices, position): (&mut Vertices, &Locator<'_>),
        faces: &mut [Face; SLOTS],
        pending: &mut Pending,
    ) -> usize {
        let (mut count, mut later) = (0, [0; 2]);
        for ((triangles, wanted), later) in halves(triangles, wanted).into_iter().zip(&mut later) {
            each_wanted(triangles, wanted, |triangle, bit| {
                let Some((slots, mut kind, mut rect)) = self.measure(triangle, vertices, position)
                else {
                    return;
                };
                let size = rect.size();
                if !self.window.contains(rect) {
                    hint::cold_path();
                    let keep = |visible| {
                        (*later, pending.rect) = (*later | bit, pending.rect.union(visible))
                    };
                    let Some(inside) = self.divide(rect, keep) else {
                        return;
                    };
                    rect = inside;
                }
                let face = &mut faces[count % SLOTS];
                (face.rect, count) = (rect, count + 1);
                for (stored, slot) in face.slots.iter_mut().zip(slots) {
                    (*stored, vertices.needed[slot]) = (slot as u8, 1);
                }
                let w = |corner: usize| vertices.w[slots[corner]];
                if !(size.at_most(TINY) && is_flat([w(0), w(1), w(2)])) {
                    kind |= Face::LARGE;
                }
                face.kind = kind;
            });
        }
        pending.triangles |= u64::from(later[0]) | u64::from(later[1]) << 32;
        count
    }

    /// The part of `rect` to draw in this tile. If it reaches a later one, `keep` is told of it.
    #[inline(always)]
    pub fn divide(&self, rect: Rect, keep: impl FnOnce(Rect)) -> Option<Rect> {
        let visible = rect.intersection(self.visible);
        if visible.outlasts(self.tile) && !visible.is_empty() {
            keep(visible);
        }
        Some(rect.intersection(self.window)).filter(|inside| !inside.is_empty())
    }

    /// A triangle's slots, kind and whole box, unless it is culled or misses every pixel's centre.
    #[inline(always)]
    fn measure(
        &self,
        triangle: &Triangle,
        vertices: &Vertices,
        position: &Locator<'_>,
    ) -> Option<([usize; 3], u8, Rect)> {
        let slot = |corner: usize| usize::from(triangle[corner]) % SLOTS;
        let (first, second, third) = (slot(0), slot(1), slot(2));
        let (a, b, c) = (vertices.at[first], vertices.at[second], vertices.at[third]);
        if (a.0 | b.0 | c.0) & OUTSIDE.0 != 0 {
            return Some((
                [first, second, third],
                Face::CLIP,
                self.cover_clipped(triangle, position)?,
            ));
        }
        let area = simd::cross(a, b, c);
        let side = self.sides.of(area)?;
        // The last corner stays last.
        let slots = if area < 0 {
            [second, first, third]
        } else {
            [first, second, third]
        };
        let rect = Rect::of_centres(simd::extent(a, b, c));
        (!rect.is_empty()).then_some((slots, side, rect))
    }

    #[cold]
    #[inline(never)]
    fn cover_clipped(&self, triangle: &Triangle, position: &Locator<'_>) -> Option<Rect> {
        clip::cover(&self.projector, self.clips(*triangle, position))
    }

    #[inline(never)]
    pub fn clips(&self, triangle: Triangle, position: &Locator<'_>) -> [Clip; 3] {
        let mut clips = [Clip::default(); 3];
        for (clip, slot) in clips.iter_mut().zip(triangle) {
            keep_rolled();
            *clip = self
                .projector
                .transform(position(usize::from(slot) % SLOTS));
        }
        clips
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
        keep_rolled();
        if wanted & bit != 0 {
            visit(triangle, bit);
        }
        bit <<= 1;
    }
}
