//! The rule by which an RGB565 picture matches one that another renderer drew.

use image::Rgb;

use crate::picture::Picture;

/// Pixels are far apart when a channel differs by more than this.
const FAR: u8 = 24;

/// Three measures of how pictures differ, or the limits on them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// The share of pixels that are far from the reference's.
    pub differ: f64,
    /// The share that are far from all nine reference pixels around them.
    pub wrong: f64,
    /// The mean channel error, out of 255, where the reference is lit and the pixel is not far.
    pub mean: f64,
}

/// How a picture stands against its reference.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// What was measured.
    pub found: Measures,
    /// What is allowed.
    pub limit: Measures,
}

impl Comparison {
    /// `mipmapped` widens the limits, since renderers may estimate the level differently.
    pub fn new(reference: &Picture, picture: &Picture, mipmapped: bool) -> Self {
        assert_eq!(reference.dimensions(), picture.dimensions());
        let (width, height) = reference.dimensions();
        let beside = |x: u32, y: u32, right: i32, down: i32| {
            let x = x.saturating_add_signed(right).min(width - 1);
            reference[(x, y.saturating_add_signed(down).min(height - 1))]
        };
        let (mut differ, mut wrong, mut moved) = (0, 0, [0, 0]);
        let (mut close, mut error) = (0, 0);
        for (x, y, &expected) in reference.enumerate_pixels() {
            let actual = picture[(x, y)];
            moved[0] += u32::from(far(expected, beside(x, y, -1, 0)));
            moved[1] += u32::from(far(expected, beside(x, y, 0, -1)));
            if far(expected, actual) {
                differ += 1;
                wrong += u32::from((0..9).all(|i| far(beside(x, y, i % 3 - 1, i / 3 - 1), actual)));
            } else if expected.0 != [0; 3] {
                close += 1;
                error += errors(expected, actual).map(u32::from).iter().sum::<u32>();
            }
        }
        let share = |count: u32| f64::from(count) / f64::from(width * height);
        let slack: f64 = if mipmapped { 4.0 } else { 1.0 };
        Self {
            found: Measures {
                differ: share(differ),
                wrong: share(wrong),
                mean: match close {
                    0 => 255.0,
                    _ => f64::from(error) / f64::from(3 * close),
                },
            },
            limit: Measures {
                // A quarter of what moving the reference by one pixel would change.
                differ: slack * share(moved[0].max(moved[1])) / 4.0,
                wrong: slack * 0.0005,
                mean: 5.0 * slack.sqrt(),
            },
        }
    }

    /// Whether every measure is within its limit.
    pub fn passes(&self) -> bool {
        let Self { found, limit } = self;
        found.differ <= limit.differ && found.wrong <= limit.wrong && found.mean <= limit.mean
    }
}

fn errors(a: Rgb<u8>, b: Rgb<u8>) -> [u8; 3] {
    [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]))
}

fn far(a: Rgb<u8>, b: Rgb<u8>) -> bool {
    errors(a, b).iter().any(|&error| error > FAR)
}
