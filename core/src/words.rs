//! Sees any varyings as plain words, so that one rasterizer serves every shader.
#![expect(unsafe_code, reason = "see Unsafe code in docs/architecture.md")]

use core::mem::MaybeUninit;
use core::slice;

use fixed::FixedI32;

use crate::math::{Vec2, Vec3};
use crate::texture::Uv;

/// Made of 32-bit words and nothing else.
///
/// # Safety
///
/// It has no padding, is aligned to at most four bytes, and any bits are a value of it.
pub unsafe trait Words: Copy {
    /// How many.
    const COUNT: usize = size_of::<Self>() / 4;
}

/// For types whose fields are all `Words`: those need no padding, in any order.
macro_rules! made_of_words {
    ($([$($generics:tt)*] $name:ty;)+) => {$(
        // SAFETY: each field is a word, or is made of them.
        #[allow(unsafe_code, reason = "see `Words`")]
        unsafe impl<$($generics)*> $crate::words::Words for $name {}
    )+};
}
pub(crate) use made_of_words;

made_of_words! {
    [] ();
    [] Vec2;
    [] Vec3;
    [] Uv;
    [F] FixedI32<F>;
    [A: Words, const N: usize] [A; N];
    [A: Words, B: Words] (A, B);
    [A: Words, B: Words, C: Words] (A, B, C);
    [A: Words, B: Words, C: Words, D: Words] (A, B, C, D);
}

#[inline(always)]
pub fn of_mut<T: Words>(value: &mut T) -> &mut [i32] {
    if const { T::COUNT == 0 || align_of::<T>() != 4 } {
        return &mut [];
    }
    // SAFETY: `T` is this many aligned words, and stays valid whatever is written to them.
    unsafe { slice::from_raw_parts_mut((&raw mut *value).cast(), T::COUNT) }
}

/// Clears a value where it lies, sooner than the compiler's routine does.
#[inline(always)]
pub fn zeroed<T: Words>(room: &mut MaybeUninit<T>) -> &mut T {
    const { assert!(align_of::<T>() == 4) };
    // SAFETY: `T` is this many aligned words, all of which are set, and any bits will do.
    unsafe {
        crate::simd::fill_new(
            slice::from_raw_parts_mut(room.as_mut_ptr().cast(), T::COUNT),
            0,
        );
        room.assume_init_mut()
    }
}

/// As many whole values as the words hold. `T` is not empty.
#[inline(always)]
pub fn as_values<T: Words>(words: &[i32]) -> &[T] {
    // SAFETY: the values lie within the words, which are aligned enough, and any bits will do.
    unsafe { slice::from_raw_parts(words.as_ptr().cast(), words.len() / T::COUNT) }
}

/// The value that the words start with. Panics if they are too few.
#[inline(always)]
pub fn first_mut<T: Words>(words: &mut [i32]) -> &mut T {
    // SAFETY: as in `as_values`.
    unsafe { &mut *words[..T::COUNT].as_mut_ptr().cast() }
}
