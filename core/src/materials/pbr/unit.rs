//! Directions with 14 fraction bits. Each is only as exact as its use needs, as there are two at each pixel.

use core::hint::cold_path;

use crate::Vec3;

/// The fraction bits of an interpolated normal.
pub const NORMAL_BITS: u32 = 29;

#[inline(always)]
fn bits(vector: Vec3) -> [i32; 3] {
    [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits()]
}

/// Of a vector whose parts are at most 2^15.
#[inline(always)]
pub fn square([x, y, z]: [i32; 3]) -> u32 {
    (x * x) as u32 + (y * y) as u32 + (z * z) as u32
}

/// With 14 fraction bits.
#[inline(always)]
pub fn cosine(a: [i32; 3], b: [i32; 3]) -> i32 {
    (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) >> 14
}

/// The same direction, with a longest part of 2^14 to 2^15. Zero stays zero, here and below.
#[inline(always)]
pub fn shortened(vector: Vec3) -> [i32; 3] {
    let [x, y, z] = bits(vector);
    let zeros = ((x ^ x >> 31) | (y ^ y >> 31) | (z ^ z >> 31) | 1).leading_zeros();
    let short = |part: i32| (part << (zeros - 1)) >> 16;
    [short(x), short(y), short(z)]
}

/// Of length one to about 2^-12.
#[inline(always)]
pub fn exact(vector: Vec3) -> [i32; 3] {
    let [x, y, z] = bits(vector.fast_normalize());
    [x >> 2, y >> 2, z >> 2]
}

/// Of length one to 2^-8.
#[inline(always)]
pub fn rough(vector: Vec3) -> [i32; 3] {
    /// `2^28 / sqrt(n)` in the middle of 1,024 even steps of a word `n`. The first 64 are not needed.
    static INVERSE_ROOTS: [i16; 1024] = {
        let (mut table, mut index) = ([0; 1024], 64);
        while index < table.len() {
            table[index] = ((1 << 35) / (2 * index as u64 + 1)).isqrt() as i16;
            index += 1;
        }
        table
    };
    let short @ [x, y, z] = shortened(vector);
    let factor = i32::from(INVERSE_ROOTS[square(short) as usize >> 22]);
    [(x * factor) >> 14, (y * factor) >> 14, (z * factor) >> 14]
}

/// Of length one to 2^-10. It is quick if `normal`, with [`NORMAL_BITS`], is nearly so already.
#[inline(always)]
pub fn of_normal(normal: Vec3) -> [i32; 3] {
    let [x, y, z] = bits(normal);
    let short @ [x, y, z] = [x >> 16, y >> 16, z >> 16];
    let lack = (1 << 15) - (square(short) >> 11) as i32;
    if !(-1 << 12..1 << 12).contains(&lack) {
        cold_path();
        return exact(normal);
    }
    // Three terms of the series for `1 / sqrt(1 - lack)`, with 14 fraction bits.
    let factor = i32::from(((1 << 14) + ((lack * ((1 << 17) + 3 * lack)) >> 19)) as i16);
    [(x * factor) >> 13, (y * factor) >> 13, (z * factor) >> 13]
}
