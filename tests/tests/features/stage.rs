//! One small screen, and ways to see what is drawn on it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use embedded_graphics::prelude::*;
use glam::{DVec2, DVec3};
use smalti::target::{Pixel, Target};
use smalti::texture::Uv;
use smalti::{
    Camera, Fragment, I16F16, Renderable, Renderer, Rgba, Shader, Vec2, Vec3, Vertex, scalar,
};
use smalti_tests::picture::{Picture, assert_identical};
use smalti_tests::random::{Dice, cases};
use smalti_tests::scene::{self, Lens, Material, shapes};
use smalti_tests::slices::{self, Buffers};

pub const WIDTH: i32 = 128;
pub const HEIGHT: i32 = 96;
pub const SIZE: Size = Size::new(WIDTH as u32, HEIGHT as u32);
/// Divides neither the screen nor a dither's pattern.
pub const TILE: Size = Size::new(37, 23);

/// Sees a pixel for each unit, and a depth of a hundredth of the distance.
pub static FLAT: Camera = Camera::orthographic(scalar(48.0)).range(scalar(0.0), scalar(100.0));

/// What [`FLAT`] shows at a place on the screen, half-way to its far plane.
pub fn at(x: f64, y: f64) -> Vec3 {
    slices::vector(DVec3::new(x - 64.0, 48.0 - y, -50.0))
}

pub fn fixed(value: f64) -> I16F16 {
    I16F16::from_num(value)
}

pub fn real(vector: Vec3) -> DVec3 {
    [vector.x, vector.y, vector.z].map(I16F16::to_num).into()
}

pub fn channels(color: impl Into<Rgba>) -> [f64; 4] {
    let Rgba { r, g, b, a } = color.into();
    [r, g, b, a].map(f64::from)
}

/// So many seeded cases, each with its number.
pub fn seeds(count: u32) -> impl Iterator<Item = (u32, Dice)> {
    (0..cases(count)).map(|seed| (seed, Dice::new(seed.into())))
}

/// Every pixel of the screen, in reading order.
pub fn pixels() -> impl Iterator<Item = (i32, i32)> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

pub fn centre((x, y): (i32, i32)) -> DVec2 {
    DVec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

pub fn buffers(mesh: scene::Mesh) -> Buffers {
    Buffers::new(&scene::Draw::new(mesh, Material::default()))
}

/// A rectangle of the screen for [`FLAT`], with a texture once across it.
pub fn panel([left, top]: [f64; 2], [width, height]: [f64; 2]) -> Buffers {
    let mut sheet = shapes::sheet(1);
    for vertex in &mut sheet.vertices {
        vertex.position = real(at(left + width * vertex.uv.x, top + height * vertex.uv.y));
    }
    buffers(sheet)
}

pub fn whole_screen() -> Buffers {
    panel([0.0; 2], [WIDTH.into(), HEIGHT.into()])
}

pub fn uv(at: DVec2) -> Uv {
    Vec2::new(fixed(at.x), fixed(at.y)).into()
}

/// Drawn with [`Additive`](smalti::state::Additive), it leaves the number of hits in red.
pub fn counter() -> Rgba {
    Rgba::rgb(1, 0, 0)
}

/// A whole frame's buffers, in reading order. Those that the target lacks are empty.
pub struct Shot {
    pub colors: Vec<Rgba>,
    pub depths: Vec<I16F16>,
    pub stencils: Vec<u8>,
}

impl Shot {
    /// In these tiles, with `spare` bytes more than their minimum, which start full of noise.
    pub fn tiled<T: Target>(
        (tile, spare): (Size, usize),
        background: Rgba,
        draws: &[&dyn Renderable<T>],
    ) -> Self {
        let mut memory = vec![0; Renderer::<T>::minimum_for_target(tile) + spare];
        fastrand::Rng::with_seed(spare as u64).fill(&mut memory);
        let mut renderer = Renderer::<T>::for_target(SIZE, Some(tile), &mut memory).unwrap();
        let mut frame = renderer.frame(background, &draws);
        let (mut colors, mut depths, mut stencils) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(tile) = frame.next_tile() {
            let area = tile.area();
            let own = tile.pixels().iter().map(|pixel| pixel.color().into());
            scatter(&mut colors, area.points(), own);
            scatter(&mut depths, area.points(), tile.depths());
            scatter(
                &mut stencils,
                area.points(),
                tile.stencils().iter().copied(),
            );
        }
        Self {
            colors,
            depths,
            stencils,
        }
    }

    /// Draws twice, and fails unless one large tile and many small ones agree.
    #[track_caller]
    pub fn over<T: Target>(background: Rgba, draws: &[&dyn Renderable<T>]) -> Self {
        let shot = Self::tiled((SIZE, 4096), background, draws);
        shot.assert_same("tiles", &Self::tiled((TILE, 0), background, draws));
        shot
    }

    /// The same in eight bits a channel, over black.
    #[track_caller]
    pub fn of(draws: &[&dyn Renderable<Rgba>]) -> Self {
        Self::over(Rgba::BLACK, draws)
    }

    pub fn color(&self, (x, y): (i32, i32)) -> Rgba {
        self.colors[(y * WIDTH + x) as usize]
    }

    /// The pixels that are not black.
    pub fn lit(&self) -> BTreeSet<(i32, i32)> {
        pixels()
            .filter(|&pixel| self.color(pixel) != Rgba::BLACK)
            .collect()
    }

    pub fn picture(&self) -> Picture {
        Picture::from_fn(SIZE.width, SIZE.height, |x, y| {
            let Rgba { r, g, b, .. } = self.color((x as i32, y as i32));
            image::Rgb([r, g, b])
        })
    }

    #[track_caller]
    pub fn assert_same(&self, name: &str, other: &Self) {
        if self.colors != other.colors {
            assert_identical(name, &self.picture(), &other.picture());
            panic!("{name}: alpha differs");
        }
        assert!(self.depths == other.depths, "{name}: depths differ");
        assert!(self.stencils == other.stencils, "{name}: stencils differ");
    }

    /// Fails unless the top left corner is lit where `rows` have a `#`, and nothing else is.
    #[track_caller]
    pub fn assert_shows(&self, rows: &[&str]) {
        let lit = self.lit();
        let mark = |x, y| if lit.contains(&(x, y)) { '#' } else { '.' };
        let ours: Vec<String> = (0..rows.len() as i32)
            .map(|y| (0..rows[0].len() as i32).map(|x| mark(x, y)).collect())
            .collect();
        assert!(ours == rows, "drawn instead:\n{}", ours.join("\n"));
        assert_eq!(lit.len(), rows.concat().matches('#').count());
    }
}

fn scatter<E: Clone + Default>(
    whole: &mut Vec<E>,
    points: impl Iterator<Item = Point>,
    values: impl ExactSizeIterator<Item = E>,
) {
    if values.len() > 0 {
        whole.resize((WIDTH * HEIGHT) as usize, E::default());
    }
    for (Point { x, y }, value) in points.zip(values) {
        whole[(y * WIDTH + x) as usize] = value;
    }
}

/// A fragment, in plain numbers.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub pixel: (i32, i32),
    /// In the mesh's space, like `normal`.
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
    /// Of `uv`, across and down.
    pub slopes: [DVec2; 2],
    pub front_facing: bool,
}

/// A shader that keeps its fragments.
#[derive(Clone, Default)]
pub struct Probe(Rc<RefCell<Vec<Seen>>>);

impl Probe {
    /// The fragments of a draw that was given a clone of this.
    pub fn watch(&self, draw: &dyn Renderable<Rgba>) -> Vec<Seen> {
        self.watch_all(&[draw])
    }

    pub fn watch_all(&self, draws: &[&dyn Renderable<Rgba>]) -> Vec<Seen> {
        Shot::tiled((TILE, 0), Rgba::BLACK, draws);
        self.0.take()
    }
}

impl Shader for Probe {
    type Varyings = (Vec3, Vec3, Uv);
    type Color = Rgba;

    const DERIVATIVES: bool = true;

    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        (vertex.position, vertex.normal, vertex.uv)
    }

    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let plain = |uv: Uv| DVec2::new(uv.u.to_num(), uv.v.to_num());
        self.0.borrow_mut().push(Seen {
            pixel: (fragment.position.x, fragment.position.y),
            position: real(fragment.varyings.0),
            normal: real(fragment.varyings.1),
            uv: plain(fragment.varyings.2),
            slopes: [plain(fragment.dx.2), plain(fragment.dy.2)],
            front_facing: fragment.front_facing,
        });
        Some(Rgba::WHITE)
    }
}

/// A perspective camera in `f64`, on this screen.
pub struct View(pub scene::Camera);

impl View {
    pub fn camera(&self) -> Camera {
        slices::camera(&self.0)
    }

    /// Pixels for a unit at a distance of one.
    fn focus(&self) -> f64 {
        let Lens::Perspective { degrees } = self.0.lens else {
            panic!("a view has perspective");
        };
        f64::from(HEIGHT) / 2.0 / (degrees / 2.0).to_radians().tan()
    }

    /// How far ahead a point is.
    pub fn distance(&self, point: DVec3) -> f64 {
        (point - self.0.eye).dot(self.0.orientation * DVec3::NEG_Z)
    }

    pub fn project(&self, point: DVec3) -> DVec2 {
        let local = self.0.orientation.inverse() * (point - self.0.eye);
        DVec2::new(64.0, 48.0) + DVec2::new(local.x, -local.y) * self.focus() / -local.z
    }

    /// The direction from the eye through a place on the screen.
    pub fn ray(&self, place: DVec2) -> DVec3 {
        (self.0.orientation * DVec3::new(place.x - 64.0, 48.0 - place.y, -self.focus())).normalize()
    }
}
