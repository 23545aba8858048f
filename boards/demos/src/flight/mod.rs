//! A paper plane in a river valley at sunset.

mod pilot;
mod props;
mod shaders;
#[cfg(test)]
mod tests;
mod valley;

use embedded_graphics::mono_font::ascii::FONT_7X13_BOLD;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use pilot::{Pilot, RING_SPACING, route};
use props::{PLANE, RING, SPARK_COUNT, SPARKS, SUN_DISC};
use shaders::{Facets, Glow, Pines, fog};
use smalti::geometry::Deformed;
use smalti::materials::{Lit, Sun};
use smalti::output::Tile;
use smalti::state::{AlphaBlend, Cull};
use smalti::{
    Affine, Angle, Camera, Draw, I16F16, Mat3, Pass, Renderable, Rgba, Vec3, Vertex, scalar,
};
use valley::{GROUND, LAP, STRIP, STRIPS, WOODS, along};

use crate::label::Label;
use crate::sky::{Sky, mix};
use crate::wave::degrees;
use crate::{Demo, Input};

const LENS: Camera = Camera::perspective(Angle::degrees(62))
    .span_shorter_side()
    .range(scalar(1.0), scalar(160.0));
/// How long ago the plane was where the camera is.
const CHASE_MILLIS: u32 = 384;

const HAZE: Rgba = Rgba::rgb(255, 190, 140);
const STRIPS_IN_VIEW: u32 = 21;
/// The farthest hills rise into haze of their own colour, so they are not seen to appear.
static SKY: Sky = Sky::new(&[
    (0, HAZE),
    (141, HAZE),
    (156, Rgba::rgb(245, 135, 130)),
    (178, Rgba::rgb(140, 90, 165)),
    (210, Rgba::rgb(50, 50, 130)),
    (255, Rgba::rgb(20, 24, 80)),
]);
const GOLD: Rgba = Rgba::rgb(255, 215, 70);
const LIGHT: Sun = Sun::new(Vec3::ints(2, 3, 2));
const AMBIENT: I16F16 = scalar(0.55);

/// A flight through rings. The buttons steer; left alone, the plane flies itself.
#[derive(Clone, Debug)]
pub struct Flight {
    size: Size,
    pilot: Pilot,
    /// The camera's place in the lap. Distances along the valley are in milliseconds of flight, too.
    millis: u32,
    camera: Camera,
    plane: Affine,
    rings: [Vec3; 3],
    /// From each wing tip in turn, youngest first.
    sparks: [Vec3; SPARK_COUNT],
}

impl Flight {
    /// Where the plane is: x to the right, y up and -z ahead.
    fn position(&self) -> Vec3 {
        self.plane.translation
    }

    /// Sprites are measured in pixels, so vertex shaders size them to the screen.
    fn submit_lights(&self, pass: &mut Pass<'_, '_>) {
        let at = |place| self.camera.place(Affine::new(Mat3::IDENTITY, place));
        let thousandth = I16F16::from_num(self.size.width.min(self.size.height)) / 1000;
        let sun = Deformed::new(&SUN_DISC, |mut vertex: Vertex| {
            vertex.point_size = thousandth * 280;
            vertex
        })
        .reach(I16F16::ZERO);
        Draw::new(&sun, at(self.camera.eye()), Glow::SUN)
            .blend(AlphaBlend)
            .submit(pass);

        let sparks = Deformed::new(&SPARKS, |mut vertex: Vertex| {
            vertex.position = self.sparks[vertex.index] - self.position();
            vertex.point_size = thousandth * (SPARK_COUNT - vertex.index + 8) as i32;
            vertex
        })
        .reach(const { scalar(8.0) });
        Draw::new(&sparks, at(self.position()), Glow::SPARK)
            .blend(AlphaBlend)
            .submit(pass);
    }
}

impl Demo for Flight {
    const NAME: &'static str = "flight";

    type Target = Rgb565;

    fn new(size: Size) -> Self {
        let mut flight = Self {
            size,
            pilot: Pilot::default(),
            millis: 0,
            camera: LENS,
            plane: Affine::IDENTITY,
            rings: [Vec3::ZERO; 3],
            sparks: [Vec3::ZERO; SPARK_COUNT],
        };
        flight.advance(&Input::at(0));
        flight
    }

    fn advance(&mut self, input: &Input) {
        self.pilot.fly(input);
        // Counted from the camera, so that nothing in view lies before the lap's start.
        self.millis = input.millis.wrapping_sub(CHASE_MILLIS) % LAP;
        let (now, lane) = (self.millis + CHASE_MILLIS, self.pilot.lane());
        let place = along(now, lane);
        let course = along(
            now + 256,
            lane + self.pilot.drift() * const { scalar(0.25) },
        ) - place;
        let bank = -degrees(course.x * 14);
        self.plane = Affine::IDENTITY
            .rotate_z(bank)
            .rotate_x(degrees(course.y * 12))
            .rotate_y(-degrees(course.x * 10))
            .translate(place);

        let eye = along(self.millis, lane * const { scalar(0.75) }) + Vec3::ints(0, 3, 0);
        let up = Vec3::new(course.x / 16, I16F16::ONE, I16F16::ZERO);
        let target = place + const { Vec3::from_f32(0.0, 1.5, -1.0) };
        self.camera = LENS.look_at_with_up(eye, target, up);

        let first = (self.millis / RING_SPACING + 1) * RING_SPACING;
        self.rings = [0, 1, 2]
            .map(|ring| first + ring * RING_SPACING)
            .map(|at| along(at, route(at)));
        self.sparks = core::array::from_fn(|spark| self.plane.apply(props::spark(spark, now)));
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(HAZE.r >> 3, HAZE.g >> 2, HAZE.b >> 3)
    }

    fn scene(&self) -> impl Renderable + '_ {
        self
    }

    fn overlay(&self, tile: &mut Tile<'_>) {
        let badge = Rectangle::new(
            Point::new(self.size.width as i32 / 2 - 40, 6),
            Size::new(80, 17),
        );
        if !tile.meets(badge) {
            return;
        }
        let Ok(()) = tile
            .translucent(110)
            .fill_solid(&badge, Rgb565::new(3, 4, 9));
        let (label, centre) = (Label::new(&FONT_7X13_BOLD, Rgb565::WHITE), badge.center());
        match self.pilot.score() {
            None => label.text("AUTOPILOT", centre, tile),
            Some(score) => {
                label.text("RINGS", centre - Point::new(15, 0), tile);
                label.number(score, centre + Point::new(22, 0), tile);
            }
        }
    }
}

#[doc(hidden)]
impl Renderable for Flight {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let camera = &self.camera;
        let at = |place| camera.place(Affine::new(Mat3::IDENTITY, place));
        // From near to far, so that hidden pixels are not shaded.
        Draw::new(&PLANE, camera.place(self.plane), Facets::default())
            .cull(Cull::None)
            .submit(pass);
        for ring in self.rings {
            // Fog takes the colour and the shadows away alike.
            let fog = fog(camera.eye().z - ring.z);
            let light = LIGHT.ambient(AMBIENT + (I16F16::ONE - AMBIENT) * fog / 256);
            let gold = Lit::new(mix(GOLD, HAZE, fog), light);
            Draw::new(&RING, camera.place(props::RING_POSE.translate(ring)), gold).submit(pass);
        }
        for strip in (self.millis / STRIP..).take(STRIPS_IN_VIEW as usize) {
            let middle = valley::depth(strip * STRIP + STRIP / 2);
            let pines = Pines::new(camera.eye().z - middle);
            let (laps, strip) = (strip / STRIPS as u32, strip as usize % STRIPS);
            let placement = at(Vec3::new(
                I16F16::ZERO,
                I16F16::ZERO,
                valley::depth(laps * LAP),
            ));
            Draw::new(&WOODS[strip], placement, pines)
                .screen_linear()
                .submit(pass);
            Draw::new(&GROUND[strip], placement, Facets::default()).submit(pass);
        }
        SKY.submit(camera, pass);
        self.submit_lights(pass);
    }
}
