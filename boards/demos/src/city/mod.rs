//! A city at night, drawn with any choice of the savings in [`smalti::cull`].

mod shapes;

use core::array;
use core::ops::BitOr;

use shapes::{
    BUILDINGS, FACADES, GROUND, HALF_WIDTH, HEIGHTS, PAVING, PITCH, SIDE, TREE_HEIGHT, TREE_LEVELS,
    TREES,
};
use smalti::cull::{Aabb, Bounded, SkipHidden, Sorted, Visibility};
use smalti::materials::{Lit, Sun, Textured};
use smalti::state::Query;
use smalti::{Affine, Angle, Camera, Draw, Mat3, Pass, Renderable, Rgba, Vec3, scalar};

/// Which savings a [`City`] is drawn with: a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Savings(pub u8);

impl Savings {
    /// Every draw, in the order of the map.
    pub const NONE: Self = Self(0);
    /// Boxes around districts, and around each block's buildings and its trees.
    pub const BOUNDS: Self = Self(1);
    /// Sorted from near to far.
    pub const NEAREST_FIRST: Self = Self(2);
    /// The same, but each district's buildings before its trees.
    pub const BY_STATE: Self = Self(4);
    /// The hierarchical depth test.
    pub const SKIP_HIDDEN: Self = Self(8);
    /// With `BOUNDS`, last frame's answers as hints.
    pub const HINTS: Self = Self(16);
    /// Simpler trees in the distance.
    pub const DETAIL: Self = Self(32);
    /// The trees' pixels are counted.
    pub const QUERY: Self = Self(64);

    /// Whether it has any of these.
    pub const fn has(self, savings: Self) -> bool {
        self.0 & savings.0 != 0
    }
}

impl BitOr for Savings {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

const DISTRICTS: usize = 4;
/// Blocks along a district's side.
const BLOCKS: i16 = SIDE / 2;
/// In a district: each block's buildings, and its trees.
const LOTS: usize = 2 * (BLOCKS * BLOCKS) as usize;
/// From a block's middle to its trees.
const KERB: i16 = 12;
const TALLEST: i16 = HEIGHTS[2];
const SUN: Sun = Sun::new(Vec3::ints(3, 5, 2)).ambient(scalar(0.4));
const LEAVES: Rgba = Rgba::rgb(70, 160, 80);

/// 36 blocks of four buildings and four trees: 289 draws and 29,090 triangles. Draw it over black.
#[derive(Debug)]
pub struct City {
    savings: Savings,
    visibility: [[Visibility; LOTS]; DISTRICTS],
    /// With [`Savings::QUERY`], the trees' fragments.
    pub foliage: Query,
}

impl City {
    /// From a street, where most is hidden; from the air, where all is in view; straight down at one
    /// crossing; and from the next street.
    pub const VIEWS: [Camera; 4] = [
        view(Vec3::ints(1, 2, 90), Vec3::ints(-8, 7, 40)),
        view(Vec3::ints(0, 190, 30), Vec3::ints(0, 0, 2)),
        view(Vec3::ints(0, 34, 1), Vec3::ZERO),
        view(Vec3::ints(-31, 2, 90), Vec3::ints(-22, 7, 40)),
    ];

    /// As yet with no hints.
    pub const fn new(savings: Savings) -> Self {
        Self {
            savings,
            visibility: [const { [const { Visibility::new() }; LOTS] }; DISTRICTS],
            foliage: Query::new(),
        }
    }

    /// Sorts the city for one frame, and hands it to `draw`.
    pub fn frame<R>(&self, camera: &Camera, draw: impl FnOnce(&dyn Renderable) -> R) -> R {
        let view = &View { city: self, camera };
        let lots: [[Lot; LOTS]; DISTRICTS] = array::from_fn(|district| {
            array::from_fn(|lot| Lot {
                view,
                district: district as u8,
                lot: lot as u8,
            })
        });
        let (mut lot_keys, mut district_keys) = ([[0; LOTS]; DISTRICTS], [0; DISTRICTS]);
        let mut number = 0..;
        let districts = lot_keys.each_mut().map(|keys| {
            let number = number.next().unwrap_or_default();
            let lots = view.order(&lots[number], keys, |lot| lot.has_trees().into());
            District {
                view,
                number: number as u8,
                lots,
            }
        });
        let districts = view.order(&districts, &mut district_keys, |_| 0);
        let ground = Draw::new(&GROUND, camera, Textured::new(PAVING));
        let all: [&dyn Renderable; 2] = [&districts, &ground];
        match self.savings.has(Savings::SKIP_HIDDEN) {
            true => draw(&SkipHidden::new(all)),
            false => draw(&all),
        }
    }
}

const fn view(eye: Vec3, target: Vec3) -> Camera {
    Camera::perspective(Angle::degrees(60))
        .range(scalar(2.0), scalar(300.0))
        .look_at(eye, target)
}

struct View<'a> {
    city: &'a City,
    camera: &'a Camera,
}

impl View<'_> {
    fn uses(&self, savings: Savings) -> bool {
        self.city.savings.has(savings)
    }

    fn order<'a, D: Renderable, const N: usize>(
        &self,
        items: &'a [D; N],
        keys: &'a mut [u64; N],
        state: impl Fn(&D) -> u16,
    ) -> List<'a, D> {
        let sorted = if self.uses(Savings::BY_STATE) {
            Sorted::by_state(items, keys, state).ok()
        } else if self.uses(Savings::NEAREST_FIRST) {
            Sorted::nearest_first(items, keys).ok()
        } else {
            None
        };
        sorted.map_or(List::Plain(items), List::Sorted)
    }

    /// Submits what stands within `reach` of a point on the ground, and up to `height`.
    fn group(
        &self,
        ((x, z), reach, height): ((i16, i16), i16, i16),
        visibility: Option<&Visibility>,
        content: &dyn Renderable,
        pass: &mut Pass<'_, '_>,
    ) {
        if !self.uses(Savings::BOUNDS) {
            return content.submit(pass);
        }
        let (low, high) = (
            Vec3::ints(x - reach, 0, z - reach),
            Vec3::ints(x + reach, height, z + reach),
        );
        let group = Bounded::new(Aabb::new(low, high), self.camera, content);
        match visibility.filter(|_| self.uses(Savings::HINTS)) {
            Some(visibility) => group.track(visibility).submit(pass),
            None => group.submit(pass),
        }
    }
}

enum List<'a, D> {
    Plain(&'a [D]),
    Sorted(Sorted<'a, D>),
}

impl<D: Renderable> Renderable for List<'_, D> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        match self {
            Self::Plain(items) => items.submit(pass),
            Self::Sorted(items) => items.submit(pass),
        }
    }
}

/// One of four points around the origin, each `distance` along both axes.
fn quarter(number: u8, distance: i16) -> (i16, i16) {
    let side = |bit: u8| {
        if number & bit == 0 {
            -distance
        } else {
            distance
        }
    };
    (side(1), side(2))
}

struct District<'a> {
    view: &'a View<'a>,
    number: u8,
    lots: List<'a, Lot<'a>>,
}

const DISTRICT_REACH: i16 = BLOCKS * PITCH / 2;

impl Renderable for District<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let extent = (
            quarter(self.number, DISTRICT_REACH),
            DISTRICT_REACH,
            TALLEST,
        );
        self.view.group(extent, None, &self.lots, pass);
    }
}

/// A block's four buildings, or its four trees.
struct Lot<'a> {
    view: &'a View<'a>,
    district: u8,
    lot: u8,
}

impl Lot<'_> {
    fn has_trees(&self) -> bool {
        self.lot % 2 == 1
    }

    fn middle(&self) -> (i16, i16) {
        let ((x, z), block) = (
            quarter(self.district, DISTRICT_REACH),
            i16::from(self.lot / 2),
        );
        let offset = |place: i16| (place - BLOCKS / 2) * PITCH;
        (x + offset(block % BLOCKS), z + offset(block / BLOCKS))
    }
}

impl Renderable for Lot<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let extent = match self.has_trees() {
            true => (self.middle(), KERB + 1, TREE_HEIGHT),
            false => (self.middle(), 2 * HALF_WIDTH, TALLEST),
        };
        let visibility = &self.view.city.visibility[usize::from(self.district)];
        let visibility = visibility.get(usize::from(self.lot));
        self.view.group(extent, visibility, &Contents(self), pass);
    }
}

struct Contents<'a>(&'a Lot<'a>);

impl Renderable for Contents<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let &Lot {
            view,
            district,
            lot,
        } = self.0;
        let (x, z) = self.0.middle();
        for corner in 0..4 {
            let place = |distance| {
                let (east, south) = quarter(corner, distance);
                let at = Vec3::ints(x + east, 0, z + south);
                view.camera.place(Affine::new(Mat3::IDENTITY, at))
            };
            if !self.0.has_trees() {
                let kind = usize::from(district + lot / 2 * 5 + corner * corner * 7 + corner / 2);
                let facade = Lit::new(Textured::new(FACADES[kind % 2]), SUN);
                Draw::new(&BUILDINGS[kind % 3], place(HALF_WIDTH), facade).submit(pass);
                continue;
            }
            let placement = place(KERB);
            let mesh = match view.uses(Savings::DETAIL) {
                true => TREE_LEVELS.select(&placement).copied(),
                false => TREES.first(),
            };
            if let Some(mesh) = mesh {
                let tree = Draw::new(mesh, placement, Lit::new(LEAVES, SUN));
                match view.uses(Savings::QUERY) {
                    true => tree.query(&view.city.foliage).submit(pass),
                    false => tree.submit(pass),
                }
            }
        }
    }
}
