//! Numbers from a fuzzer's bytes. When those run out, the rest are zero.

use arbitrary::{Arbitrary, Unstructured};
use smalti::fixed::types::{I2F30, U0F32};
use smalti::{Angle, I16F16, Quat, Rgba, Vec3};

pub const ONE: i32 = 1 << 16;

/// Most values are plausible, or nothing would reach the screen; a share of them may be anything.
pub struct Input<'a> {
    bytes: Unstructured<'a>,
    wildness: u8,
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes: Unstructured::new(bytes),
            wildness: 0,
        }
    }

    /// Chooses that share anew, so that one part of a draw can be wild while the rest shows it.
    pub fn part(&mut self) -> &mut Self {
        self.wildness = self.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 24, 48, 96, 224]);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.bytes.arbitrary().unwrap_or_default()
    }

    /// `count` is 1 to 256.
    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.any::<u8>()) % count
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn wild(&mut self) -> bool {
        !self.any::<u8>() < self.wildness
    }

    /// From `low` to `high` if plausible. It takes as many bytes either way, so that a mutation
    /// changes one value and not all that follow.
    pub fn int(&mut self, low: i32, high: i32) -> i32 {
        let (wild, way, bits) = (self.wild(), self.any::<u8>(), self.any::<i32>());
        let span = i64::from(high) - i64::from(low);
        let within = |steps: i64, of: i64| (i64::from(low) + span * steps / of) as i32;
        let shift = way % 32;
        match (wild, way / 32) {
            // Round numbers make ties, and edges through the centres of pixels.
            (false, 0) => within(i64::from(bits & 0xff) % 13, 12),
            (false, _) => within(i64::from(bits as u32 >> 8), (1 << 24) - 1),
            (true, 0) => i32::MAX - (bits & 1),
            (true, 1) => i32::MIN + (bits & 1),
            (true, 2) => (1i32 << shift).wrapping_add(bits % 2),
            (true, 3) => (-1i32 << shift).wrapping_add(bits % 2),
            (true, 4) => bits,
            (true, _) => bits >> shift,
        }
    }

    /// The bounds are in whole units.
    pub fn number(&mut self, low: i32, high: i32) -> I16F16 {
        I16F16::from_bits(self.int(low * ONE, high * ONE))
    }

    pub fn vector(&mut self, reach: i32) -> Vec3 {
        let [x, y, z] = [(); 3].map(|()| self.number(-reach, reach));
        Vec3::new(x, y, z)
    }

    pub fn direction(&mut self) -> Vec3 {
        let vector = self.vector(1);
        if self.wild() {
            vector
        } else {
            vector.normalize()
        }
    }

    /// The bounds are in degrees, below 180.
    pub fn angle(&mut self, low: i32, high: i32) -> Angle {
        const DEGREE: i32 = (u32::MAX / 360) as i32;
        let turns = self.int(low * DEGREE, high * DEGREE);
        Angle::from_turns(U0F32::from_bits(turns as u32))
    }

    pub fn rotation(&mut self) -> Quat {
        if self.any() {
            Quat::from_xyzw([(); 4].map(|()| I2F30::from_bits(self.int(-1 << 30, 1 << 30))))
        } else {
            Quat::from_axis_angle(self.vector(1), self.angle(-179, 179))
        }
    }

    pub fn color(&mut self) -> Rgba {
        let [r, g, b, a] = self.any::<[u8; 4]>().map(|channel| !channel);
        Rgba::new(r, g, b, a)
    }
}
