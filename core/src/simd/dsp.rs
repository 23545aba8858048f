//! Kernels on the Cortex-M DSP extension, which works on both halves of a word at once.
//! It is assembly, because the intrinsics are unstable.

use core::arch::asm;

use super::Pair;

/// One instruction that gives a word.
macro_rules! dsp {
    ($line:literal, $($input:expr),+) => {{
        let output;
        // SAFETY: the build script found the extension, and these instructions touch only their
        // operands and the flags, which `asm!` takes as clobbered.
        unsafe {
            asm!(
                #[cfg(optional_dsp)]
                ".cpu cortex-m33",
                $line, lateout(reg) output, $(in(reg) $input,)+ options(pure, nomem, nostack),
            );
        }
        output
    }};
}

// LLVM finds these three in plain Rust only until it folds a shift into them.
#[inline(always)]
pub fn mul_word(a: i32, b: i16) -> i32 {
    dsp!("smulwb {}, {}, {}", a, b)
}

#[inline(always)]
pub fn mul_top(a: i32, b: i32) -> i32 {
    dsp!("smulwt {}, {}, {}", a, b)
}

#[inline(always)]
pub fn mul_word_add(a: i32, b: i16, sum: i32) -> i32 {
    dsp!("smlawb {}, {}, {}, {}", a, b, sum)
}

#[inline(always)]
pub fn add(a: u32, b: u32) -> u32 {
    dsp!("uadd16 {}, {}, {}", a, b)
}

#[inline(always)]
pub fn sub(a: u32, b: u32) -> u32 {
    dsp!("usub16 {}, {}, {}", a, b)
}

#[inline(always)]
pub fn excess(a: u32, b: u32) -> u32 {
    dsp!("uqsub16 {}, {}, {}", a, b)
}

#[inline(always)]
pub fn pick(excess: u32, new: u32, old: u32) -> u32 {
    let picked;
    // SAFETY: as in `dsp!`.
    unsafe {
        asm!(
            #[cfg(optional_dsp)]
            ".cpu cortex-m33",
            "usub16 {0}, {1}, {0}", "sel {0}, {2}, {3}",
            inout(reg) excess => picked, in(reg) 0, in(reg) old, in(reg) new,
            options(pure, nomem, nostack),
        );
    }
    picked
}

#[inline(always)]
pub fn upper_twice(word: u32) -> u32 {
    dsp!("pkhtb {0}, {1}, {1}, asr #16", word)
}

#[inline(always)]
pub fn lower_twice(half: u16) -> u32 {
    dsp!("pkhbt {0}, {1}, {1}, lsl #16", half)
}

#[inline(always)]
pub fn pair_min(a: Pair, b: Pair) -> Pair {
    Pair(a.0 - excess(a.0, b.0))
}

#[inline(always)]
pub fn pair_max(a: Pair, b: Pair) -> Pair {
    Pair(b.0 + excess(a.0, b.0))
}

#[inline(always)]
pub fn extent(a: Pair, b: Pair, c: Pair) -> (Pair, Pair) {
    let (low, high) = (pair_min(a, b), pair_max(a, b));
    (pair_min(low, c), pair_max(high, c))
}

#[derive(Clone, Copy)]
pub struct Offset(i32);

impl Offset {
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        Self(x & 0xffff | y << 16)
    }

    #[inline(always)]
    pub fn of_upper_halves(x: i32, y: i32) -> Self {
        Self(dsp!("pkhtb {}, {}, {}, asr #16", y, x))
    }

    #[inline(always)]
    pub fn to_words(self) -> [i32; 2] {
        [self.0, 0]
    }

    #[inline(always)]
    pub fn from_words([both, _]: [i32; 2]) -> Self {
        Self(both)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i32 {
        dsp!("smuad {}, {}, {}", self.0, other.0)
    }

    #[inline(always)]
    pub fn dot_add(self, other: Self, sum: i32) -> i32 {
        dsp!("smlad {}, {}, {}, {}", self.0, other.0, sum)
    }

    #[inline(always)]
    pub fn between(from: Pair, to: Pair) -> Self {
        Self(dsp!("ssub16 {}, {}, {}", to.0, from.0))
    }

    #[inline(always)]
    pub fn x(self) -> i32 {
        (self.0 as i16).into()
    }

    #[inline(always)]
    pub fn y(self) -> i32 {
        self.0 >> 16
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> i32 {
        dsp!("smusdx {}, {}, {}", self.0, other.0)
    }
}
