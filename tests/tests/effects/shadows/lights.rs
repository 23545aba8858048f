//! The kinds of light, and the judging of a picture against rays cast towards one.

use embedded_graphics::geometry::{Point, Size};
use glam::DVec3;
use smalti::cull::Aabb;
use smalti::effects::shadow::{Projection, ShadowCamera, Taps};
use smalti::{Angle, I16F16, Renderable, Rgba};
use smalti_tests::picture::{Picture, save_evidence};

use super::any::{self, AnyShadow, Casters, Drawn, Grey};
use super::world::{SCREEN, Scene, View, World, fixed};
use crate::stage::render;

/// Not a grey.
pub const BACKGROUND: Rgba = Rgba::rgb(0, 0, 255);

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Sun(DVec3),
    Cascades(DVec3, View),
    /// It points at the origin, and is 40 degrees wide on either side.
    Spot(DVec3),
    Lamp(DVec3),
}

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub source: Source,
    pub taps: usize,
    pub side: usize,
    pub memory: usize,
    pub bias: Option<[I16F16; 2]>,
    /// For the sun, instead of the whole world.
    pub fitted: Option<Aabb>,
}

impl Source {
    pub const REACH: f64 = 16.0;

    pub fn with(self, taps: usize) -> Setup {
        Setup {
            source: self,
            taps,
            side: 160,
            memory: 28 * 1024,
            bias: None,
            fitted: None,
        }
    }

    /// From a point to the light.
    pub fn path(self, point: DVec3) -> DVec3 {
        match self {
            Self::Sun(toward) | Self::Cascades(toward, _) => toward.normalize() * 1e4,
            Self::Spot(position) | Self::Lamp(position) => position - point,
        }
    }

    pub fn shines_on(self, point: DVec3) -> bool {
        match self {
            Self::Spot(position) => position.angle_between(position - point) < 40f64.to_radians(),
            _ => true,
        }
    }
}

impl Setup {
    pub fn draw(self, world: &World) -> Drawn {
        let casters: Casters = &|camera, pass| world.submit(camera, &Rgba::WHITE, pass);
        let reach = world.length(Source::REACH);
        let sun = |toward| {
            ShadowCamera::directional(fixed(toward), self.fitted.unwrap_or(world.bounds()))
        };
        match self.source {
            Source::Sun(toward) => self.filtered(sun(toward), casters),
            Source::Cascades(toward, view) => self.filtered(
                sun(toward).cascades::<3>(&view.camera(world), SCREEN),
                casters,
            ),
            Source::Spot(at) => {
                let spot =
                    ShadowCamera::spot(world.point(at), fixed(-at), Angle::degrees(40), reach);
                self.filtered(spot, casters)
            }
            Source::Lamp(at) => self.filtered(ShadowCamera::point(world.point(at), reach), casters),
        }
    }

    pub fn filtered(
        self,
        camera: ShadowCamera<impl Projection + 'static>,
        casters: Casters,
    ) -> Drawn {
        let camera = (self.bias).map_or(camera, |[constant, slope]| camera.bias(constant, slope));
        macro_rules! any_of {
            ($($taps:literal)+) => {
                match self.taps {
                    $($taps => any::draw(camera.filter(Taps::<$taps>), (self.side, self.memory), casters),)+
                    taps => panic!("no filter has {taps} taps"),
                }
            };
        }
        any_of!(1 2 3 4 5 6 7 8 9)
    }

    /// From a point to those a texel to its right and below it, in the coarsest map that it uses.
    pub fn texel(self, drawn: &Drawn, world: &World, point: DVec3) -> [DVec3; 2] {
        let (size, side) = (Size::new_equal(drawn.side as u32), drawn.side as f64);
        let off_centre = |camera: &&smalti::Camera| {
            let place = camera.to_screen(world.point(point), size);
            place.map_or(f64::MAX, |(place, _)| {
                let [x, y] = [place.x, place.y].map(|it| (it.to_num::<f64>() - side / 2.0).abs());
                x.max(y)
            })
        };
        let mut cameras = drawn.cameras.iter();
        let camera = match self.source {
            Source::Cascades(..) => {
                let unblended = side / 2.0 - side / 16.0 - self.taps as f64 - 2.0;
                cameras.find(|it| off_centre(it) < unblended)
            }
            _ => cameras.min_by(|a, b| off_centre(a).total_cmp(&off_centre(b))),
        };
        let camera = camera.or(drawn.cameras.last()).unwrap();
        let near = |x, y| world.own(camera.rays(size).point(Point::new(x, y), I16F16::ZERO));
        let growth = match camera.is_perspective() {
            true => {
                let ahead =
                    (point - world.own(camera.eye())).dot(super::world::real(camera.forward()));
                ahead * world.scale / camera.near().to_num::<f64>()
            }
            false => 1.0,
        };
        [near(31, 0), near(0, 31)].map(|end| (end - near(0, 0)) / 31.0 * growth)
    }

    /// Whether a ray-cast shadow on the plane through `point` has an edge within two texels and the
    /// filter's radius, along each of the map's axes.
    fn is_near_an_edge(self, drawn: &Drawn, world: &World, point: DVec3, normal: DVec3) -> bool {
        let is_lit = |point| world.is_clear(point, normal, self.source.path(point));
        let ([right, down], own) = (self.texel(drawn, world, point), is_lit(point));
        let steps = [-6, 6, -5, 5, -4, 4, -3, 3, -2, 2, -1, 1, 0]
            .map(|step| f64::from(step) / 6.0 * (2.0 + self.taps as f64 / 2.0));
        steps.iter().any(|&x| {
            steps.iter().any(|&y| {
                let beside = point + right * x + down * y;
                let path = self.source.path(beside);
                is_lit(beside + path * ((point - beside).dot(normal) / path.dot(normal))) != own
            })
        })
    }

    /// Fails unless the picture is fully lit or dark as rays say, but near edges. Gives the numbers of
    /// pixels that are rightly dark and rightly lit.
    #[track_caller]
    pub fn judge(self, world: &World, view: View) -> [usize; 2] {
        let drawn = self.draw(world);
        let picture = with_scene(&drawn, world, view.camera(world), picture);
        let mut right = [0; 2];
        for (x, y, pixel) in picture.enumerate_pixels() {
            let Some((normal, points @ [middle, ..])) = view.pixel(world, x, y) else {
                continue;
            };
            let path = self.source.path(middle);
            if path.normalize().dot(normal) < 0.017 || !self.source.shines_on(middle) {
                continue;
            }
            let is_lit = world.is_clear(middle, normal, path);
            let asked = drawn.map.at(world.point(middle), fixed(normal));
            if pixel.0 == [255 * u8::from(is_lit); 3] && asked == f64::from(is_lit) {
                right[usize::from(is_lit)] += 1;
                continue;
            }
            assert!(
                (points.iter()).any(|&point| self.is_near_an_edge(&drawn, world, point, normal)),
                "{self:?} at a scale of {}: ({x}, {y}) is {pixel:?} and {asked} when asked, but \
                 a ray says {is_lit}; see {}",
                world.scale,
                save_evidence("shadows", &[&picture]).display()
            );
        }
        right
    }
}

pub fn picture(scene: &dyn Renderable<Rgba>) -> Picture {
    render(SCREEN, None, BACKGROUND, &[scene])
}

/// Hands `look` the world with its light as grey.
pub fn with_scene<R>(
    drawn: &Drawn,
    world: &World,
    camera: smalti::Camera,
    look: fn(&dyn Renderable<Rgba>) -> R,
) -> R {
    let map = drawn.map.clone();
    match map.lanes() {
        3 => look(&Scene(world, camera, Grey(AnyShadow::<3>(map)))),
        _ => look(&Scene(world, camera, Grey(AnyShadow::<6>(map)))),
    }
}
