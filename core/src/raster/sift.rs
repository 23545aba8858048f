//! Sorts a piece's triangles into those for this tile, those for later tiles, and those for none.

use bytemuck::{Pod, Zeroable};

pub use super::vertices::Locator;
use super::vertices::{self, Vertices};
use super::{samples, tuned};
use crate::clip;
use crate::format::Triangle;
use crate::mesh::{Outline, SLOTS};
use crate::simd;
use crate::view::{Clip, Plain, Projector, Rect};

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
pub enum Winding {
    /// As in OpenGL and glTF.
    #[default]
    CounterClockwise,
    /// As in Direct3D.
    Clockwise,
}

/// What becomes of triangles that run each way on the screen: a [`Face::kind`], or `DROP`.
#[derive(Clone, Copy)]
pub struct Sides {
    pub(super) clockwise: u8,
    pub(super) counter_clockwise: u8,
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
    /// From the lowest byte: three slots, and some of the flags. The slots run clockwise on the
    /// screen, unless it is to be clipped.
    word: u32,
    /// Its pixels in the tile lie in here.
    pub rect: Rect,
}

impl Face {
    pub const LARGE: u8 = 1;
    pub const BACK: u8 = 2;
    pub const CLIP: u8 = 4;
    /// It is large, and has pixels outside `rect`.
    pub const CUT: u8 = 8;

    #[inline(always)]
    fn new([a, b, c]: [usize; 3], kind: u8, rect: Rect) -> Self {
        let word = (a | b << 8 | c << 16) as u32 | u32::from(kind) << 24;
        Self { word, rect }
    }

    #[inline(always)]
    pub fn slots(&self) -> [usize; 3] {
        let slot = |corner: u32| (self.word >> (8 * corner)) as usize % SLOTS;
        [slot(0), slot(1), slot(2)]
    }

    pub fn triangle(&self) -> Triangle {
        let [a, b, c, _] = self.word.to_le_bytes();
        [a, b, c]
    }

    /// Its flags: none for a tiny front face.
    #[inline(always)]
    pub fn kind(&self) -> u8 {
        (self.word >> 24) as u8
    }

    #[inline(always)]
    pub fn has(&self, flag: u8) -> bool {
        self.word & u32::from(flag) << 24 != 0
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
    /// Present if there is perspective, and depth needs no care.
    pub plain: Option<Plain>,
    pub sides: Sides,
    /// What the draw may cover of the screen.
    pub visible: Rect,
    pub tile: Rect,
    /// What it may cover of the tile.
    pub window: Rect,
}

/// Up to 32 triangles on their way through the sieve: wider masks are slow on these CPUs.
#[derive(Clone, Copy)]
pub struct Sifting<'a> {
    pub triangles: &'a [Triangle],
    /// A bit for each that is still to be sifted.
    pub wanted: u32,
    /// A bit for each that reaches a later tile, and what holds them.
    pub later: u32,
    pub later_rect: Rect,
    /// How many faces are listed.
    pub count: usize,
}

impl Sieve {
    /// Finds the quickest form of its projection, for a mesh with this outline.
    pub fn quicken(&mut self, outline: &Outline<'_>) {
        self.plain = self.projector.plain();
        if let Some(plain) = &mut self.plain
            && outline.meshlets.len() > 1
        {
            plain.trust(self.projector.enclose(&outline.grid.bounds));
        }
    }

    /// Lists and counts the wanted triangles that reach the tile, marks their vertices as needed,
    /// and adds those that reach a later tile to `pending`.
    ///
    /// With several samples a pixel, `N`, no face is said to be large or cut.
    #[inline(never)]
    pub fn sift<const N: usize>(
        &self,
        (triangles, wanted): (&[Triangle], u64),
        (vertices, position): (&mut Vertices, &dyn Locator),
        faces: &mut [Face; SLOTS],
        pending: &mut Pending,
    ) -> usize {
        let mut state = Sifting {
            triangles: &[],
            wanted: 0,
            later: 0,
            later_rect: pending.rect,
            count: 0,
        };
        let mut later = [pending.triangles as u32, (pending.triangles >> 32) as u32];
        let wanted = [wanted as u32, (wanted >> 32) as u32];
        for half in simd::rolled(2) {
            let Some(rest @ [_, ..]) = triangles.get(32 * half..) else {
                break;
            };
            let (triangles, later) = (&rest[..rest.len().min(32)], &mut later[half]);
            (state.triangles, state.later) = (triangles, *later);
            state.wanted = wanted[half] & u32::MAX >> (32 - triangles.len());
            while state.wanted != 0 {
                if const { N == 1 } {
                    tuned::sift(self, &mut state, vertices, faces);
                } else {
                    tuned::sift_samples::<N>(self, &mut state, vertices, faces);
                }
                if state.wanted != 0 {
                    self.sift_clipped::<N>(&mut state, (vertices, position), faces);
                }
            }
            *later = state.later;
        }
        *pending = Pending {
            triangles: u64::from(later[0]) | u64::from(later[1]) << 32,
            rect: state.later_rect,
        };
        state.count
    }

    /// Takes the first triangle that is wanted, by the box of what clipping may leave of it.
    #[cold]
    #[inline(never)]
    fn sift_clipped<const N: usize>(
        &self,
        state: &mut Sifting<'_>,
        (vertices, position): (&mut Vertices, &dyn Locator),
        faces: &mut [Face; SLOTS],
    ) {
        let bit = state.wanted & state.wanted.wrapping_neg();
        state.wanted ^= bit;
        if let Some(&triangle) = state.triangles.get(31 - simd::leading_zeros(bit) as usize)
            && let Some(rect) = clip::cover(
                &self.projector,
                &clips(&self.projector, triangle, position),
                samples::reach(N),
            )
            && let Some(rect) = self.divide(rect, |visible| state.keep(bit, visible))
        {
            let slots = vertices::slots(triangle);
            faces[state.count % SLOTS] = Face::new(slots, Face::CLIP, rect);
            state.count += 1;
            vertices.mark(slots);
        }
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
}

/// A triangle's corners before division.
#[inline(never)]
pub fn clips(projector: &Projector, triangle: Triangle, position: &dyn Locator) -> [Clip; 3] {
    let mut clips = [Clip::default(); 3];
    for i in simd::rolled(3) {
        clips[i] = projector.transform(&position.locate(usize::from(triangle[i]) % SLOTS));
    }
    clips
}

impl Sifting<'_> {
    #[inline(always)]
    fn keep(&mut self, bit: u32, visible: Rect) {
        (self.later, self.later_rect) = (self.later | bit, self.later_rect.union(visible));
    }
}

/// Goes on until a triangle needs clipping.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.sift"))]
#[cfg(any(not(sample_kernels), feature = "kernel-check"))]
pub fn scalar_sift<const N: usize>(
    sieve: &Sieve,
    state: &mut Sifting<'_>,
    vertices: &mut Vertices,
    faces: &mut [Face; SLOTS],
) {
    let (mut bit, mut count, wanted) = (1, state.count, core::mem::take(&mut state.wanted));
    for &triangle in state.triangles {
        simd::keep_rolled();
        'sifted: {
            if wanted & bit == 0 {
                break 'sifted;
            }
            let [first, second, third] = vertices::slots(triangle);
            let (a, b, c) = (vertices.at[first], vertices.at[second], vertices.at[third]);
            if (a.0 | b.0 | c.0) & vertices::OUTSIDE.0 != 0 {
                (state.wanted, state.count) = (wanted & bit.wrapping_neg(), count);
                return;
            }
            // The last corner stays last.
            let (slots, mut kind) = match simd::cross(a, b, c) {
                ..0 => ([second, first, third], sieve.sides.counter_clockwise),
                0 => break 'sifted,
                _ => ([first, second, third], sieve.sides.clockwise),
            };
            if kind == DROP {
                break 'sifted;
            }
            let mut rect = samples::touched::<N>(simd::extent(a, b, c));
            if rect.is_empty() {
                break 'sifted;
            }
            let w = |corner: usize| vertices.w[slots[corner]];
            if N == 1 && !is_tiny(rect, || [w(0), w(1), w(2)]) {
                kind |= Face::LARGE;
            }
            if !sieve.window.contains(rect) {
                core::hint::cold_path();
                let Some(inside) = sieve.divide(rect, |visible| state.keep(bit, visible)) else {
                    break 'sifted;
                };
                (rect, kind) = (inside, kind | ((kind & Face::LARGE) * Face::CUT));
            }
            (faces[count % SLOTS], count) = (Face::new(slots, kind, rect), count + 1);
            vertices.mark(slots);
        }
        bit <<= 1;
    }
    state.count = count;
}

/// Whether a triangle's box is at most four pixels a side, and perspective moves nothing in it by a
/// quarter of a pixel.
#[inline(always)]
#[cfg(any(not(sample_kernels), feature = "kernel-check"))]
fn is_tiny(rect: Rect, w: impl FnOnce() -> [u32; 3]) -> bool {
    rect.size().at_most(simd::Pair::new(4, 4)) && {
        let [a, b, c] = w();
        let least = c - (c >> 4);
        (a.wrapping_sub(least) | b.wrapping_sub(least)) < c >> 2
    }
}
