//! A piece's vertices on the screen.

use bytemuck::{Pod, Zeroable};

use super::tuned::{project_narrow, project_wide};
use crate::format::Triangle;
use crate::mesh::{GridPoint, Piece, SLOTS};
use crate::simd::{Pair, keep_rolled};
use crate::view::{Corner, Plain, Projector};

/// Finds the position in a slot of the piece.
pub trait Locator {
    fn locate(&self, slot: usize) -> [i32; 3];
}

impl<F: Fn(usize) -> GridPoint> Locator for F {
    fn locate(&self, slot: usize) -> [i32; 3] {
        self(slot).wide()
    }
}

/// By slot: the fields of each one's [`Corner`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertices {
    pub(super) at: [Pair; SLOTS],
    depth: [i32; SLOTS],
    pub(super) w: [u32; SLOTS],
    /// A byte for each: zero or `NEEDED`.
    needed: [u32; SLOTS / 4],
}

/// The `at` of a vertex that needs clipping. No other has the top bit. Its depth and `w` are
/// meaningless.
pub const OUTSIDE: Pair = Pair(1 << 31);

const NEEDED: u8 = 0xff;

impl Vertices {
    /// Marks the vertices of the triangles that `wanted` has a bit for, clears the others, and counts
    /// them. There are `count` in all.
    #[inline(never)]
    #[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.need"))]
    pub fn need(&mut self, triangles: &[Triangle], wanted: u64, count: usize) -> u32 {
        if wanted == u64::MAX {
            self.set_all(NEEDED);
            return count as u32;
        }
        cfg_select! {
            helium => { super::asm::need(self, triangles, wanted) }
            _ => { self.scalar_need(triangles, wanted) }
        }
    }

    #[inline(always)]
    #[cfg(any(not(helium), feature = "kernel-check"))]
    pub(super) fn scalar_need(&mut self, triangles: &[Triangle], wanted: u64) -> u32 {
        self.set_all(0);
        // 64-bit masks are slow on these CPUs.
        let wanted = [wanted as u32, (wanted >> 32) as u32];
        for half in crate::simd::rolled(2) {
            let (mut wanted, mut number) = (wanted[half], 32 * half);
            while wanted != 0 {
                keep_rolled();
                // Without the instruction, counting zeros takes longer than stepping over them.
                if cfg!(no_clz) {
                    if let Some(&triangle) = triangles.get(number).filter(|_| wanted & 1 != 0) {
                        self.mark(slots(triangle));
                    }
                    (wanted, number) = (wanted >> 1, number + 1);
                } else {
                    if let Some(&triangle) =
                        triangles.get(number + wanted.trailing_zeros() as usize)
                    {
                        self.mark(slots(triangle));
                    }
                    wanted &= wanted - 1;
                }
            }
        }
        // Each byte of the sum is at most sixteen.
        let mut sum = 0;
        for words in self.needed.as_chunks::<4>().0 {
            keep_rolled();
            sum = words
                .iter()
                .fold(sum, |sum, word| sum + (word & 0x0101_0101));
        }
        sum.wrapping_mul(0x0101_0101) >> 24
    }

    #[inline(never)]
    fn set_all(&mut self, need: u8) {
        self.needed = [crate::simd::opaque(i32::from_ne_bytes([need; 4])) as u32; SLOTS / 4];
    }

    /// Not zero for the slots that the next stage needs.
    #[inline(always)]
    pub fn needed(&self) -> &[u8; SLOTS] {
        bytemuck::must_cast_ref(&self.needed)
    }

    /// Projects the needed vertices, and leaves none needed. It may overwrite `spare`.
    #[inline(always)]
    pub fn project(
        &mut self,
        (projector, plain): (&Projector, Option<&Plain>),
        piece: &impl Piece,
        spare: &mut [[i32; 3]; SLOTS],
    ) {
        match (piece.narrow_positions(), plain) {
            (Some(points), Some(plain)) => project_narrow(self, points, plain),
            _ => {
                let points = &mut spare[..piece.slots().min(SLOTS)];
                for (slot, (point, &needed)) in points.iter_mut().zip(self.needed()).enumerate() {
                    keep_rolled();
                    if needed != 0 {
                        *point = piece.position(slot).wide();
                    }
                }
                match plain {
                    Some(plain) => project_wide(self, points, plain),
                    None => self.project_any(points, projector),
                }
            }
        }
        self.set_all(0);
    }

    #[inline(never)]
    fn project_any(&mut self, points: &[[i32; 3]], projector: &Projector) {
        self.project_each(points, |point| {
            let clip = projector.transform(&point);
            projector.holds(clip).then(|| projector.project(clip))
        });
    }

    #[inline(always)]
    fn project_each<T: Copy>(&mut self, points: &[T], project: impl Fn(T) -> Option<Corner>) {
        for (slot, &point) in (0..SLOTS).zip(points) {
            keep_rolled();
            if self.needed()[slot] != 0 {
                match project(point) {
                    Some(Corner { at, depth, w }) => {
                        (self.at[slot], self.depth[slot], self.w[slot]) = (at, depth, w)
                    }
                    None => self.at[slot] = OUTSIDE,
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, [a, b, c]: [usize; 3]) {
        let needed: &mut [u8; SLOTS] = bytemuck::must_cast_mut(&mut self.needed);
        (needed[a], needed[b], needed[c]) = (NEEDED, NEEDED, NEEDED);
    }

    #[inline(always)]
    pub fn corners(&self, [a, b, c]: [usize; 3]) -> [Corner; 3] {
        let corner = |slot: usize| Corner {
            at: self.at[slot],
            depth: self.depth[slot],
            w: self.w[slot],
        };
        [corner(a), corner(b), corner(c)]
    }
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.project_narrow"))]
#[cfg(any(not(asm_stages), feature = "kernel-check"))]
pub fn scalar_project_narrow(vertices: &mut Vertices, points: &[[i16; 3]], plain: &Plain) {
    vertices.project_each(points, |point| plain.project(GridPoint::Narrow(point)));
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.project_wide"))]
#[cfg(any(not(asm_stages), feature = "kernel-check"))]
pub fn scalar_project_wide(vertices: &mut Vertices, points: &[[i32; 3]], plain: &Plain) {
    vertices.project_each(points, |point| plain.project(GridPoint::Wide(point)));
}

/// Each is less than `SLOTS`.
#[inline(always)]
pub fn slots([a, b, c]: Triangle) -> [usize; 3] {
    [
        usize::from(a) % SLOTS,
        usize::from(b) % SLOTS,
        usize::from(c) % SLOTS,
    ]
}
