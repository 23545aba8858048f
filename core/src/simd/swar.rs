//! Colour kernels that keep several channels in one word.

/// RGB565 with green moved to the upper half, which leaves five spare bits above each channel.
pub const SPREAD: u32 = 0x07e0_f81f;
/// Half a step of each spread channel, after a weight out of 32.
pub const SPREAD_HALF: u32 = 16 << 21 | 16 << 11 | 16;
/// Every other byte.
const EVEN: u32 = 0x00ff_00ff;
const EVEN_HALF: u32 = 0x0080_0080;

#[inline(always)]
pub fn spread(color: u16) -> u32 {
    (u32::from(color) | u32::from(color) << 16) & SPREAD
}

#[inline(always)]
pub fn gather(weighed: u32) -> u16 {
    let channels = weighed >> 5 & SPREAD;
    (channels | channels >> 16) as u16
}

#[inline(always)]
pub fn weigh(sum: u32, channels: u32, weight: u32) -> u32 {
    channels.wrapping_mul(weight).wrapping_add(sum)
}

#[inline(always)]
pub fn dim_565(color: u16, light: u32) -> u16 {
    gather(weigh(SPREAD_HALF, spread(color), light))
}

#[inline(always)]
pub fn blend_565(color: u16, behind: u16, alpha: u32) -> u16 {
    gather(weigh(
        weigh(SPREAD_HALF, spread(color), alpha),
        spread(behind),
        32 - alpha,
    ))
}

#[inline(always)]
pub fn add_565(a: u16, b: u16) -> u16 {
    let sum = spread(a) + spread(b);
    // Each channel's carry, made into all its bits. Green has one more than the others.
    let carries = sum & 0x0801_0020;
    let channels = (sum | (carries - (carries >> 5)) | (carries >> 6 & 1 << 21)) & SPREAD;
    (channels | channels >> 16) as u16
}

#[inline(always)]
pub fn mix_565(colors: [u16; 4], weights: [u32; 4]) -> u16 {
    let add = |sum, i: usize| weigh(sum, spread(colors[i]), weights[i]);
    gather(add(add(add(add(SPREAD_HALF, 0), 1), 2), 3))
}

#[inline(always)]
pub fn dim_8888(color: u32, light: u32) -> u32 {
    let red_blue = weigh(EVEN_HALF, color & EVEN, light) >> 8 & EVEN;
    let green = weigh(0x80, color >> 8 & 0xff, light) & 0xff00;
    red_blue | green | color & 0xff00_0000
}

#[inline(always)]
pub fn mix_8888(colors: [u32; 4], weights: [u32; 4]) -> u32 {
    let half = |shift: u32| {
        let add = |sum, i: usize| weigh(sum, colors[i] >> shift & EVEN, weights[i]);
        add(add(add(add(EVEN_HALF, 0), 1), 2), 3)
    };
    half(0) >> 8 & EVEN | half(8) & !EVEN
}
