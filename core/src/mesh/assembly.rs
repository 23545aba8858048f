//! Primitive assembly: which vertices make each triangle, line or point.

use super::style::{Fill, Style};
use crate::error::Error;
use crate::sealed::Sealed;

/// How a [`Mesh`](super::Mesh)'s vertices are joined.
pub trait Assembly: Copy + Sealed {
    #[doc(hidden)]
    type Style: Style;

    #[doc(hidden)]
    fn style(&self) -> Self::Style;

    #[doc(hidden)]
    fn count(&self) -> usize;

    /// For a `number` below the count. A line or a point repeats its last vertex.
    #[doc(hidden)]
    fn primitive(&self, number: usize) -> [u32; 3];
}

impl Sealed for &[[u16; 3]] {}

impl Assembly for &[[u16; 3]] {
    type Style = Fill;

    fn style(&self) -> Fill {
        Fill
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn primitive(&self, number: usize) -> [u32; 3] {
        self.get(number)
            .map_or([0; 3], |&[a, b, c]| [a.into(), b.into(), c.into()])
    }
}

/// The order in which vertices are taken.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Indices<'a> {
    /// Each once, as they lie.
    Sequential,
    /// As listed.
    U16(&'a [u16]),
    /// As listed, of more than 65,536.
    U32(&'a [u32]),
}

impl Indices<'_> {
    #[inline(always)]
    const fn get(&self, place: usize) -> u32 {
        match *self {
            Self::U16(list) if place < list.len() => list[place] as u32,
            Self::U32(list) if place < list.len() => list[place],
            _ => place as u32,
        }
    }
}

/// How vertices make triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Triangles {
    /// Three each.
    List,
    /// Each vertex with the two before it. All face the way that the first does.
    Strip,
    /// Each vertex with the one before it and the first of all.
    Fan,
}

/// How vertices make lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Lines {
    /// Two each.
    List,
    /// Each vertex with the one before it.
    Strip,
    /// A strip, and back to the first.
    Loop,
}

#[derive(Clone, Copy, Debug)]
pub enum Topology {
    Triangles(Triangles),
    Lines(Lines),
    Points,
}

/// The assembly of a mesh of strips, fans, lines or points.
#[derive(Clone, Copy, Debug)]
pub struct Assembled<'a, St = Fill> {
    topology: Topology,
    indices: Indices<'a>,
    count: usize,
    style: St,
}

impl<'a, St: Style> Assembled<'a, St> {
    pub(super) const fn new(
        topology: Topology,
        indices: Indices<'a>,
        vertices: usize,
        style: St,
    ) -> Result<Self, Error> {
        let length = match indices {
            Indices::Sequential => vertices,
            Indices::U16(list) => list.len(),
            Indices::U32(list) => list.len(),
        };
        let (count, whole) = match topology {
            Topology::Triangles(Triangles::List) => (length / 3, length % 3 == 0),
            Topology::Triangles(_) => (length.saturating_sub(2), length > 2),
            Topology::Lines(Lines::List) => (length / 2, length % 2 == 0),
            Topology::Lines(Lines::Strip) => (length.saturating_sub(1), length > 1),
            Topology::Lines(Lines::Loop) => (length, length > 1),
            Topology::Points => (length, true),
        };
        if length > 0 && !whole {
            return Err(Error::Incomplete { vertices: length });
        }
        let mut place = 0;
        while place < length {
            if indices.get(place) as usize >= vertices {
                return Err(Error::Index { place });
            }
            place += 1;
        }
        Ok(Self {
            topology,
            indices,
            count,
            style,
        })
    }
}

impl<St> Sealed for Assembled<'_, St> {}

impl<St: Style> Assembly for Assembled<'_, St> {
    type Style = St;

    fn style(&self) -> St {
        self.style
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn primitive(&self, n: usize) -> [u32; 3] {
        let [a, b, c] = match self.topology {
            Topology::Triangles(Triangles::List) => [3 * n, 3 * n + 1, 3 * n + 2],
            Topology::Triangles(Triangles::Strip) => [n + n % 2, n + 1 - n % 2, n + 2],
            Topology::Triangles(Triangles::Fan) => [0, n + 1, n + 2],
            Topology::Lines(Lines::List) => [2 * n, 2 * n + 1, 2 * n + 1],
            Topology::Lines(Lines::Loop) if n + 1 == self.count => [n, 0, 0],
            Topology::Lines(_) => [n, n + 1, n + 1],
            Topology::Points => [n; 3],
        };
        [
            self.indices.get(a),
            self.indices.get(b),
            self.indices.get(c),
        ]
    }
}
