//! Seeded parts for scenes.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DQuat, DVec2, DVec3};
use image::{Rgba, RgbaImage};
use proptest::test_runner::{Config, RngSeed};

use crate::judge::{Route, Verdict};
use crate::scene::{
    Blend, Camera, Color, Cull, Draw, Filter, Format, Lens, Material, Mesh, Pose, Scene, Texture,
    Wrap, shapes,
};

/// `usual` cases, times the environment's `SMALTI_EFFORT` for a longer search.
pub fn cases(usual: u32) -> u32 {
    let effort = std::env::var("SMALTI_EFFORT");
    usual * effort.map_or(1, |it| it.parse().expect("SMALTI_EFFORT is a whole number"))
}

/// For a property: the same cases on every run, so that a failure needs no file to come back.
pub fn seeded(usual: u32) -> Config {
    Config {
        cases: cases(usual),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    }
}

/// Fails unless Smalti draws each of `count` seeded scenes rightly by `route`.
#[track_caller]
pub fn assert_all_right(name: &str, route: Route, count: u32, make: impl Fn(&mut Dice) -> Scene) {
    let mut verdict = Verdict::default();
    let family = name
        .bytes()
        .fold(0, |hash: u32, byte| hash.rotate_left(5) ^ u32::from(byte));
    for seed in 0..cases(count) {
        let mut dice = Dice::new(u64::from(family) << 32 | u64::from(seed));
        dice.route = route;
        verdict.draw(
            &format!("{name} {route:?} {seed}"),
            &make(&mut dice).rounded(),
            route,
        );
    }
    verdict.assert_right();
}

/// A source of random values that is the same on every run.
pub struct Dice {
    /// For whole numbers.
    pub rng: fastrand::Rng,
    /// What the scenes are for: a GLB file cannot say everything.
    pub route: Route,
}

impl Dice {
    /// For scenes of slices.
    pub fn new(seed: u64) -> Self {
        Self {
            rng: fastrand::Rng::with_seed(seed),
            route: Route::Slices,
        }
    }

    /// Evenly spread.
    pub fn number(&mut self, range: Range<f64>) -> f64 {
        range.start + self.rng.f64() * (range.end - range.start)
    }

    /// With each power of ten as likely as the next.
    pub fn magnitude(&mut self, range: Range<f64>) -> f64 {
        self.number(range.start.ln()..range.end.ln()).exp()
    }

    /// One of these.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Within `reach` of the origin on each axis.
    pub fn point(&mut self, reach: f64) -> DVec3 {
        [(); 3].map(|()| self.number(-reach..reach)).into()
    }

    /// Of length one.
    pub fn direction(&mut self) -> DVec3 {
        self.point(1.0).normalize()
    }

    /// Any.
    pub fn rotation(&mut self) -> DQuat {
        DQuat::from_axis_angle(self.direction(), self.number(0.0..TAU))
    }

    /// Bright enough to tell from black, and partly clear.
    pub fn color(&mut self) -> Color {
        [(); 4].map(|()| self.rng.u8(64..))
    }

    /// A mesh with triangles from screen-sized to smaller than a pixel.
    pub fn shape(&mut self) -> Mesh {
        let detail = self.pick(&[1, 2, 3, 8]);
        let mut mesh = match self.rng.u8(..4) {
            0 => shapes::sheet(detail),
            1 => shapes::cube(detail),
            2 => shapes::sphere(3 * detail),
            _ => shapes::torus(3 * detail),
        };
        let (repeats, shift) = (self.magnitude(0.3..5.0), self.number(-2.0..1.0));
        for vertex in &mut mesh.vertices {
            vertex.uv = vertex.uv * repeats + DVec2::splat(shift);
        }
        mesh
    }

    /// Noise of any size, format, filter and wrap.
    pub fn texture(&mut self) -> Texture {
        let filters = [Filter::Nearest, Filter::Linear];
        let mipmap = self.pick(&[None, None, Some(Filter::Nearest), Some(Filter::Linear)]);
        let format = self.pick(&[Format::Rgb565, Format::Rgba8888]);
        // The baker makes its own mipmaps. Only those of even, opaque images have one right answer.
        let plain = self.route == Route::Baked && mipmap.is_some();
        let sides: &[u32] = if plain {
            &[1, 2, 8, 32]
        } else {
            &[1, 2, 3, 5, 8, 13, 32]
        };
        let image = RgbaImage::from_fn(self.pick(sides), self.pick(sides), |_, _| {
            let [red, green, blue, alpha] = self.rng.u32(..).to_le_bytes();
            Rgba([red, green, blue, if plain { 255 } else { alpha }])
        });
        let wraps = [Wrap::Repeat, Wrap::Repeat, Wrap::Mirror, Wrap::Clamp];
        let (wrap, filter) = (self.pick(&wraps), self.pick(&filters));
        let mixed = self.rng.u8(..3) == 0;
        Texture {
            wrap: [wrap, if mixed { self.pick(&wraps) } else { wrap }],
            magnify: filter,
            minify: if mixed { self.pick(&filters) } else { filter },
            mipmap,
            ..Texture::new(image, format)
        }
    }

    /// Any that discards nothing.
    pub fn material(&mut self) -> Material {
        let material = match self.rng.u8(..7) {
            0 | 1 => Material::flat(self.color()),
            2 => Material::default(),
            3 => Material {
                color: self.rng.bool().then(|| self.color()),
                ..Material::textured(self.texture())
            },
            _ => Material::textured(self.texture()),
        };
        Material {
            lit: self.rng.bool(),
            ..material
        }
    }

    /// An opaque shape within about three units of the origin.
    pub fn object(&mut self) -> Draw {
        let mut draw = Draw::new(self.shape(), self.material());
        draw.pose = Pose {
            scale: DVec3::splat(self.magnitude(0.3..1.3)),
            rotation: self.rotation(),
            translation: self.point(1.0),
        };
        draw.state.cull = match self.route {
            Route::Slices => self.pick(&[Cull::Back, Cull::Back, Cull::None, Cull::Front]),
            Route::Baked => self.pick(&[Cull::Back, Cull::Back, Cull::None]),
        };
        draw
    }

    /// A few objects, which mostly pierce each other.
    pub fn objects(&mut self) -> Vec<Draw> {
        (0..self.rng.u8(2..5)).map(|_| self.object()).collect()
    }

    /// An object that is blended.
    pub fn glass(&mut self) -> Draw {
        let mut draw = self.object();
        draw.state.blend = Blend::Alpha;
        draw
    }

    /// Looks towards the origin from `distance` away, at any roll.
    pub fn orbit(&mut self, distance: f64) -> Camera {
        let camera = Camera::looking(self.direction() * distance, self.point(0.5));
        Camera {
            lens: Lens::Perspective {
                degrees: self.number(30.0..80.0),
            },
            near: distance / 8.0,
            far: distance * 4.0,
            ..camera.rolled(self.number(0.0..TAU))
        }
    }

    /// With any sun, on a small screen of any shape.
    pub fn scene(&mut self, camera: Camera, draws: Vec<Draw>) -> Scene {
        Scene {
            size: [self.rng.u32(60..160), self.rng.u32(60..120)],
            sun: self.direction(),
            ..Scene::new(camera, draws)
        }
    }

    /// A few objects, seen from outside.
    pub fn still_life(&mut self) -> Scene {
        let (distance, draws) = (self.number(2.5..6.0), self.objects());
        let camera = self.orbit(distance);
        self.scene(camera, draws)
    }
}
