//! What a shader may have interpolated.

use fixed::FixedI32;

use crate::math::{Vec2, Vec3};
use crate::texture::Uv;
use crate::words::{Words, made_of_words};

/// Values that can be interpolated: any signed 32-bit fixed-point number, vectors, [`Uv`], and
/// arrays and tuples of them. Each number must stay within half of its type's range.
pub trait Varying: Words {
    /// Every number is zero.
    const ZERO: Self;

    /// Whether all of it is interpolated without perspective.
    #[doc(hidden)]
    const LINEAR: bool = false;

    /// Whether any of it is [`Constant`].
    #[doc(hidden)]
    const HAS_CONSTANTS: bool = false;

    /// Whether it is one [`Constant`].
    #[doc(hidden)]
    const IS_CONSTANT: bool = false;

    /// Applies `lane` to the bits of each number, taken from all of `inputs` at once.
    #[doc(hidden)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self;

    /// This, with its [`Constant`] parts taken from `last`.
    #[doc(hidden)]
    #[inline(always)]
    fn with_constants(self, last: Self) -> Self {
        let _ = last;
        self
    }

    /// The first corner's values, and the other two's differences from them.
    #[doc(hidden)]
    #[inline(always)]
    fn basis([&a, &b, &c]: [&Self; 3]) -> [Self; 3] {
        let (a, b) = (a.with_constants(c), b.with_constants(c));
        let from_first = |to| Self::zip([to, a], &|[to, from]| to.wrapping_sub(from));
        [a, from_first(b), from_first(c)]
    }

    #[doc(hidden)]
    #[inline(always)]
    fn advance(self, step: Self, steps: i32) -> Self {
        Self::zip([self, step], &|[from, step]| {
            from.wrapping_add(step.wrapping_mul(steps))
        })
    }
}

/// `array::map` for small arrays, always inlined.
#[inline(always)]
pub(crate) fn pick<T: Copy, U: Varying, const N: usize>(
    inputs: [T; N],
    part: impl Fn(T) -> U,
) -> [U; N] {
    let mut parts = [U::ZERO; N];
    for i in 0..N {
        parts[i] = part(inputs[i]);
    }
    parts
}

impl<F> Varying for FixedI32<F> {
    const ZERO: Self = Self::from_bits(0);

    #[inline(always)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
        let mut bits = [0; N];
        for i in 0..N {
            bits[i] = inputs[i].to_bits();
        }
        Self::from_bits(lane(bits))
    }
}

impl Varying for () {
    const ZERO: Self = ();

    #[inline(always)]
    fn zip<const N: usize>(_: [Self; N], _: &impl Fn([i32; N]) -> i32) {}
}

impl<V: Varying, const M: usize> Varying for [V; M] {
    const ZERO: Self = [V::ZERO; M];
    const HAS_CONSTANTS: bool = V::HAS_CONSTANTS;

    #[inline(always)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
        let mut zipped = Self::ZERO;
        for (i, element) in zipped.iter_mut().enumerate() {
            *element = V::zip(pick(inputs, |input| input[i]), lane);
        }
        zipped
    }

    #[inline(always)]
    fn with_constants(mut self, last: Self) -> Self {
        for (element, last) in self.iter_mut().zip(last) {
            *element = element.with_constants(last);
        }
        self
    }
}

macro_rules! varying_struct {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Varying for $name {
            const ZERO: Self = Self { $($field: Varying::ZERO),+ };

            #[inline(always)]
            fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
                Self { $($field: Varying::zip(pick(inputs, |input| input.$field), lane)),+ }
            }
        }
    )+};
}

varying_struct!(Vec2 { x, y } Vec3 { x, y, z } Uv { u, v });

macro_rules! varying_tuple {
    ($(($($part:ident $index:tt),+))+) => {$(
        impl<$($part: Varying),+> Varying for ($($part,)+) {
            const ZERO: Self = ($($part::ZERO,)+);
            const HAS_CONSTANTS: bool = $($part::HAS_CONSTANTS)||+;

            #[inline(always)]
            fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
                ($($part::zip(pick(inputs, |input| input.$index), lane),)+)
            }

            #[inline(always)]
            fn with_constants(self, last: Self) -> Self {
                ($(self.$index.with_constants(last.$index),)+)
            }
        }
    )+};
}

varying_tuple!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// A varying that is not interpolated: every fragment has that of its primitive's last vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Constant<V>(pub V);

impl<V: Varying> Varying for Constant<V> {
    const ZERO: Self = Self(V::ZERO);
    const HAS_CONSTANTS: bool = true;
    const IS_CONSTANT: bool = true;

    #[inline(always)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
        Self(V::zip(pick(inputs, |input| input.0), lane))
    }

    #[inline(always)]
    fn with_constants(self, last: Self) -> Self {
        last
    }

    #[inline(always)]
    fn advance(self, _: Self, _: i32) -> Self {
        self
    }
}

/// All of a shader's varyings, interpolated without perspective.
#[derive(Clone, Copy, Debug)]
pub struct Linear<V>(pub(crate) V);

impl<V: Varying> Varying for Linear<V> {
    const ZERO: Self = Self(V::ZERO);
    const LINEAR: bool = true;
    const HAS_CONSTANTS: bool = V::HAS_CONSTANTS;

    #[inline(always)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
        Self(V::zip(pick(inputs, |input| input.0), lane))
    }

    #[inline(always)]
    fn with_constants(self, last: Self) -> Self {
        Self(self.0.with_constants(last.0))
    }
}

made_of_words! {
    [V: Words] Constant<V>;
    [V: Words] Linear<V>;
}
