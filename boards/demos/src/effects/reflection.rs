//! A ball of chrome that mirrors the beads around it, and one of glass that bends what lies behind.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::effects::{ReflectionProbe, TextureSpace};
use smalti::materials::{Fresnel, Lit, Mirror, Refractive, Sun, Textured};
use smalti::texture::{Bilinear, Sampler, Texture};
use smalti::{
    Affine, Angle, Camera, Color, Draw, Error, I16F16, Mesh, Pass, Renderable, Renderer, Rgba,
    Vec3, scalar,
};

use super::terrace::{FLOOR, MIST, Paving, sky};
use crate::lathe::{Lathe, semicircle};
use crate::wave::{phase, wave};
use crate::{Demo, Input, checked};

/// Of the two balls and the beads.
const _: () = assert!(2 * 11 * 24 + (1 + BEADS.len()) * 2 * 7 * 14 >= 1000);

static BALL: Mesh = BALL_SHAPE.mesh();
static BALL_SHAPE: Lathe<13, 25> = Lathe::new(&semicircle::<15>(), 1).closed_in_bands(4);
static BEAD: Mesh = BEAD_SHAPE.mesh();
static BEAD_SHAPE: Lathe<9, 15> = Lathe::new(&semicircle::<11>(), 1).closed_in_bands(4);
const BEADS: [Rgba; 3] = [
    Rgba::rgb(255, 60, 70),
    Rgba::rgb(255, 205, 40),
    Rgba::rgb(40, 225, 150),
];
const SKYLIGHT: Sun = Sun::new(Vec3::ints(-2, 4, 1)).ambient(scalar(0.5));

const PROBE_SIDE: u16 = 64;
const PROBE: ReflectionProbe = ReflectionProbe::new(Vec3::Y, PROBE_SIDE).background(MIST);
/// Nothing moves above the chrome ball or below it, so its other faces take turns.
const TURNS: [[usize; 2]; 2] = [[0, 1], [4, 5]];
const FLOOR_SIZE: Size = Size::new_equal(256);
const BAKERY: TextureSpace = TextureSpace::new(FLOOR_SIZE);
const BEHIND_SIZE: Size = Size::new_equal(48);

/// Where everything is.
#[derive(Clone, Debug)]
struct Layout {
    camera: Camera,
    /// From the same place, it sees only what is behind the glass.
    through_glass: Camera,
    glass: Affine,
    beads: [Affine; BEADS.len()],
}

impl Layout {
    fn at(millis: u32) -> Self {
        let around = |turn: Angle, at: Vec3| Affine::IDENTITY.rotate_y(turn).apply(at);
        let ball = |radius, at| Affine::IDENTITY.scale(radius).translate(at);
        let eye = around(
            phase(millis, 60_000),
            const { Vec3::from_f32(0.0, 1.75, 5.0) },
        );
        let turn = phase(millis, 14_000) + Angle::degrees(-48);
        let glass = around(turn, const { Vec3::from_f32(0.0, 0.4, 1.6) });
        let bead = |number: usize| {
            let mut at = around(
                turn + Angle::degrees(90 + 90 * number as i32),
                Vec3::Z * scalar(1.6),
            );
            at.y = scalar(1.1) + wave(millis.wrapping_add(1500 * number as u32), 4500) / 2;
            ball(scalar(0.27), at)
        };
        const LENS: Camera = Camera::perspective(Angle::degrees(42)).span_shorter_side();
        const ZOOM: Camera = Camera::perspective(Angle::degrees(15));
        Self {
            camera: (LENS.range(I16F16::ONE, scalar(12.0)))
                .look_at(eye, Vec3::from_f32(0.0, 0.85, 0.0)),
            through_glass: (ZOOM.range((glass - eye).length() - scalar(0.4), scalar(12.0)))
                .look_at(eye, glass),
            glass: ball(scalar(0.4), glass),
            beads: core::array::from_fn(bead),
        }
    }

    fn beads(&self, camera: &Camera, pass: &mut Pass<'_, '_>) {
        for (pose, color) in self.beads.into_iter().zip(BEADS) {
            bead(camera, pose, color, pass);
        }
    }
}

fn bead(camera: &Camera, pose: Affine, color: Rgba, pass: &mut Pass<'_, '_>) {
    Draw::new(&BEAD, camera.place(pose), Lit::new(color, SKYLIGHT)).submit(pass);
}

/// The floor and the sky, in a picture of this size.
fn backdrop<'a>(floor: &'a [u16], camera: &'a Camera, size: Size) -> impl Renderable + 'a {
    let floor = Sampler::new(checked(Texture::rgb565(floor, FLOOR_SIZE))).filter(Bilinear);
    // Its light is baked in, but only a lit texture is filtered by a kernel.
    let floor = Lit::new(
        Textured::new(floor),
        const { SKYLIGHT.ambient(I16F16::ONE) },
    );
    (Draw::new(&FLOOR, camera, floor), sky(camera, size))
}

/// Three textures are drawn before the frame: the floor's once, two of the probe's faces each time, and the
/// picture behind the glass.
pub struct Reflection {
    layout: Layout,
    size: Size,
    /// Which of `TURNS` is next.
    turn: usize,
    floor: [u16; BAKERY.texels()],
    probe: [u16; PROBE.texels()],
    behind: [u16; (BEHIND_SIZE.width * BEHIND_SIZE.height) as usize],
}

impl Reflection {
    fn draw_probe(&mut self, faces: &[usize], memory: &mut [u8]) -> Result<(), Error> {
        let scene = |camera: &Camera, pass: &mut Pass<'_, '_>| {
            bead(camera, self.layout.glass, Rgba::rgb(170, 190, 225), pass);
            self.layout.beads(camera, pass);
            backdrop(&self.floor, camera, Size::new_equal(PROBE_SIDE.into())).submit(pass);
        };
        PROBE.render(faces.iter().copied(), &mut self.probe, memory, scene)
    }
}

/// The beads, and the chrome ball as this mesh and with these texels of the probe.
struct Balls<'a>(&'a Layout, &'a Camera, &'a Mesh<'a>, &'a [u16]);

impl Renderable for Balls<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let Self(layout, camera, mesh, probe) = *self;
        layout.beads(camera, pass);
        let around = checked(PROBE.cube_map(probe));
        let steel = |to| around.sample(to).dim(const { scalar(0.8) });
        let resting = camera.place(Affine::IDENTITY.translate(Vec3::Y));
        Draw::new(mesh, resting, Mirror::new(&steel)).submit(pass);
    }
}

impl Renderable for Reflection {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let (layout, camera) = (&self.layout, &self.layout.camera);
        let behind = checked(Texture::rgb565(&self.behind, BEHIND_SIZE));
        let bent = Refractive::new(behind, &layout.through_glass, scalar(1.5), scalar(0.36));
        let glass = Fresnel::new(
            bent.filter(Bilinear),
            Rgba::rgb(215, 230, 255),
            scalar(0.08),
        );
        Draw::new(&BEAD, camera.place(layout.glass), glass).submit(pass);
        Balls(layout, camera, &BALL, &self.probe).submit(pass);
        backdrop(&self.floor, camera, self.size).submit(pass);
    }
}

impl Demo for Reflection {
    const NAME: &'static str = "reflection";

    type Target = Rgb565;

    #[inline(always)]
    fn new(size: Size) -> Self {
        Self {
            layout: Layout::at(0),
            size,
            turn: 0,
            floor: [0; _],
            probe: [0; _],
            behind: [0; _],
        }
    }

    fn advance(&mut self, input: &Input) {
        self.layout = Layout::at(input.millis);
    }

    fn settle(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        BAKERY.render::<Rgb565>(&FLOOR, &self.layout.camera, Paving, &mut self.floor, memory)?;
        self.turn = 0;
        self.draw_probe(&[0, 1, 2, 3, 4, 5], memory)
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        self.draw_probe(&TURNS[self.turn], memory)?;
        self.turn = (self.turn + 1) % TURNS.len();
        let camera = &self.layout.through_glass;
        let scene = (
            Balls(&self.layout, camera, &BEAD, &self.probe),
            backdrop(&self.floor, camera, BEHIND_SIZE),
        );
        let mut renderer = Renderer::new(BEHIND_SIZE, memory)?;
        renderer.frame(MIST, &scene).render_to(&mut self.behind)?;
        Ok(())
    }

    fn background(&self) -> Rgb565 {
        MIST.to_rgb565()
    }

    fn scene(&self) -> impl Renderable + '_ {
        self
    }
}
