//! The ways from triangles to runs that a draw links.
//!
//! Up to three lanes have loops of their own, which keep them in registers. All others share one
//! set that counts lanes as it goes. Depth is the same either way.

use super::dots::{self, MOST_DOTS};
use super::edges::{ROWS, Span};
use super::fan::{Fan, StandIn};
use super::lanes::Lanes;
use super::segments::{self, Describer, Strip};
use super::sift::Face;
use super::small::{self, Rows, SMALL_ROWS, Stop};
use super::tuned;
use super::vertices::Vertices;
use crate::varying::Varying;

/// How many runs may wait, on the paths for so many lanes and on those for any.
pub const RUNS: usize = SMALL_ROWS;
pub const RUNS_OF_ANY: usize = MOST_DOTS;

#[derive(Clone, Copy)]
pub struct Paths {
    pub tiny: for<'f> fn(&'f [Face], &Vertices, &mut Lanes<'_>) -> &'f [Face],
    pub small: for<'f> fn(&'f [Face], &Vertices, &mut Lanes<'_>, &mut [Span; ROWS]) -> Stop<'f>,
    pub large: Large,
    /// Whether to interpolate without perspective.
    pub linear: bool,
    /// Present if runs need details.
    pub stand_in: Option<StandIn>,
}

#[derive(Clone, Copy)]
pub enum Large {
    /// There are no lanes.
    Plain(fn(&Rows<'_>, &mut Lanes<'_>)),
    Curved {
        mild: Option<fn(&Strip<'_>, &mut Lanes<'_>)>,
        any: fn(&Strip<'_>, &mut Lanes<'_>, Option<Describer>),
        describer: Option<Describer>,
    },
}

impl Paths {
    /// Whether varyings have loops of their own.
    pub const fn are_own<V: Varying>(detailed: bool) -> bool {
        V::COUNT <= 3 && !V::HAS_CONSTANTS && !detailed
    }

    pub const fn new<V: Varying>(detailed: bool) -> Self {
        let paths = match V::COUNT {
            _ if !Self::are_own::<V>(detailed) => Self {
                tiny: dots::emit_any,
                small: small::emit_any,
                large: match V::COUNT {
                    0 => Large::Plain(small::emit_planes),
                    _ => Large::Curved {
                        mild: None,
                        any: segments::emit_any,
                        describer: if detailed {
                            Some(segments::describe)
                        } else {
                            None
                        },
                    },
                },
                linear: false,
                stand_in: if detailed { Some(Fan::stand_in) } else { None },
            },
            0 => Self {
                large: Large::Plain(tuned::depth_rows),
                ..Self::own::<0>()
            },
            1 => Self::own::<1>(),
            2 => Self::own::<2>(),
            _ => Self::own::<3>(),
        };
        Self {
            linear: V::LINEAR,
            ..paths
        }
    }

    const fn own<const N: usize>() -> Self {
        Self {
            tiny: tuned::dots::<N>,
            small: tuned::small::<N>,
            large: Large::Curved {
                mild: Some(tuned::segments::<N>),
                any: segments::emit_any,
                describer: None,
            },
            linear: false,
            stand_in: None,
        }
    }
}
