//! Two triangles, displaced by a height map and shaded into a texture, a quarter of it each frame.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, Size};
use smalti::effects::{Displacement, TextureSpace};
use smalti::geometry::{Deformed, Emitted, Subdivide};
use smalti::materials::LightMap;
use smalti::texture::{Bilinear, Luminance, Sampler, Texture};
use smalti::{
    Affine, Angle, Camera, Draw, Error, Fragment, I16F16, Mesh, Pass, Renderable, Rgba, Shader,
    Vec2, Vec3, Vertex, scalar,
};

use crate::sky::mix;
use crate::wave::{phase, wave};
use crate::{Demo, Input, checked};

const SIDE: usize = 128;
const SIZE: Size = Size::new_equal(SIDE as u32);
const CHART: TextureSpace = TextureSpace::new(SIZE);
const SEA: Rgb565 = Rgb565::new(2, 22, 18);

static SQUARE: Mesh = {
    const CORNERS: [Vec3; 4] = [
        Vec3::ints(-1, 0, -1),
        Vec3::ints(-1, 0, 1),
        Vec3::ints(1, 0, 1),
        Vec3::ints(1, 0, -1),
    ];
    const UVS: [Vec2; 4] = [
        Vec2::ints(0, 0),
        Vec2::ints(0, 1),
        Vec2::ints(1, 1),
        Vec2::ints(1, 0),
    ];
    let mesh = checked(Mesh::new(&CORNERS, &[[0, 1, 2], [0, 2, 3]]));
    checked(checked(mesh.with_normals(&[Vec3::Y; 4])).with_uvs(&UVS))
};

static RELIEF: Texture<Luminance> = checked(Texture::luminance(HEIGHTS.as_flattened(), SIZE));
/// A cone, with ridges that cross. The sea is at zero.
static HEIGHTS: [[u8; SIDE]; SIDE] = {
    const fn waves<const PERIOD: usize>() -> [i32; PERIOD] {
        let (mut table, mut at) = ([0; PERIOD], 0);
        while at < PERIOD {
            table[at] = wave(at as u32, PERIOD as u32).to_bits() >> 8;
            at += 1;
        }
        table
    }
    let (sines, mut heights, mut at) = (waves::<256>(), [[0; SIDE]; SIDE], 0);
    while at < SIDE * SIDE {
        let (x, y) = (at % SIDE, at / SIDE);
        let cone = 250 - 9 * (x.abs_diff(64).pow(2) + y.abs_diff(64).pow(2)).isqrt() as i32 / 2;
        let bend = (sines[(5 * y + 40) % 256] + 256) as usize / 6;
        let ridges = sines[(4 * x + y + bend) % 256].abs() + sines[(3 * y + 254 * x) % 256].abs();
        let rubble = sines[(19 * x + 2 * bend) % 256] * sines[(17 * y + 5 * x) % 256] / 256;
        let height = (cone + 30) * (700 - ridges + rubble / 7) / 700 - 30;
        heights[y][x] = if height < 0 { 0 } else { height as u8 };
        at += 1;
    }
    heights
};

/// The ground's colour at a texel, under a sun in this direction.
#[derive(Clone)]
struct Ground(Vec3);

impl Shader for Ground {
    type Varyings = ();
    type Color = Rgba;

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, fragment: &Fragment<()>) -> Option<Rgba> {
        const BANDS: [Rgba; 5] = [
            Rgba::rgb(240, 220, 160),
            Rgba::rgb(90, 170, 70),
            Rgba::rgb(50, 120, 70),
            Rgba::rgb(160, 140, 130),
            Rgba::WHITE,
        ];
        let Point { x, y } = fragment.position;
        let at = |x: i32, y: i32| i16::from(HEIGHTS[y as usize % SIDE][x as usize % SIDE]);
        let height = at(x, y);
        if height == 0 {
            return Some(SEA.into());
        }
        let normal = Vec3::ints(at(x - 1, y) - at(x + 1, y), 12, at(x, y - 1) - at(x, y + 1));
        let light = normal
            .fast_normalize()
            .fast_dot(self.0)
            .clamp(I16F16::ZERO, I16F16::ONE);
        let along = (height * 5).min(1023);
        let band = usize::from(along as u16 / 256);
        let color = mix(BANDS[band], BANDS[band + 1], i32::from(along % 256));
        let shade = 190 - (light * 190).to_num::<i32>();
        Some(mix(color, Rgba::rgb(10, 20, 60), shade))
    }
}

/// The camera and the sun go round an island.
#[derive(Clone, Debug)]
pub struct Island {
    millis: u32,
    frames: u32,
    texels: [u16; CHART.texels()],
}

impl Island {
    fn camera(&self) -> Camera {
        const LENS: Camera = Camera::perspective(Angle::degrees(36))
            .span_shorter_side()
            .range(scalar(0.5), scalar(8.0));
        let turn = Affine::IDENTITY.rotate_y(phase(self.millis, 30_000));
        let eye = turn.apply(const { Vec3::from_f32(0.0, 1.5, 2.1) });
        LENS.look_at(eye, const { Vec3::from_f32(0.0, 0.1, 0.0) })
    }

    fn shade(&mut self, chart: TextureSpace, memory: &mut [u8]) -> Result<(), Error> {
        let turn = Affine::IDENTITY.rotate_y(phase(self.millis, 19_000));
        let ground = Ground(turn.apply(const { Vec3::from_f32(-0.7, 0.65, 0.3) }));
        chart.render::<Rgb565>(&SQUARE, &self.camera(), ground, &mut self.texels, memory)
    }
}

struct Scene<'a>(Camera, Texture<&'a [u16]>);

impl Renderable for Scene<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let fine = checked(Emitted::new(&SQUARE, Subdivide::new(28)));
        let heights = Sampler::new(RELIEF).filter(Bilinear);
        let raised = Deformed::new(
            &fine,
            Displacement::new(heights, I16F16::ZERO, const { scalar(0.66) }),
        );
        Draw::new(&raised, &self.0, LightMap::new(self.1).filter(Bilinear)).submit(pass);
    }
}

impl Demo for Island {
    const NAME: &'static str = "island";

    type Target = Rgb565;

    fn new(_: Size) -> Self {
        Self {
            millis: 0,
            frames: 0,
            texels: [0; _],
        }
    }

    fn advance(&mut self, input: &Input) {
        (self.millis, self.frames) = (input.millis, self.frames.wrapping_add(1));
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        self.shade(CHART.part(self.frames, 4), memory)
    }

    fn settle(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        self.frames = 0;
        self.shade(CHART, memory)
    }

    fn background(&self) -> Rgb565 {
        SEA
    }

    fn scene(&self) -> impl Renderable + '_ {
        Scene(self.camera(), checked(Texture::rgb565(&self.texels, SIZE)))
    }
}
