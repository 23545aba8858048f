//! Normal maps and displacement.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use embedded_graphics::geometry::Size;
use glam::{DAffine3, DVec2, DVec3};
use smalti::effects::Displacement;
use smalti::geometry::{Deformed, Emitted, Subdivide, VertexShader};
use smalti::materials::{Light, NormalMapped, Shadow, Tangent, Textured};
use smalti::state::Cull;
use smalti::texture::{Bilinear, Sampler, Texture, Wrap};
use smalti::{
    Affine, Camera, Draw, Error, Fragment, I16F16, Renderable, Rgba, Vec2, Vec3, Vertex, scalar,
};
use smalti_tests::picture::{Picture, lit_pixels};

use crate::casting::{
    Extremes, Grid, Lens, Sheet, View, WORLDS, channels, exact, fixed, poses, rgba, transform,
    views,
};
use crate::stage::{SIZE, in_any_tiles, render};

const SIDE: usize = 64;
const MAP: Size = Size::new_equal(SIDE as u32);
const PAINT: Rgba = Rgba::rgb(230, 160, 90);
const AMBIENT: Rgba = Rgba::rgb(20, 30, 50);
const TINT: Rgba = Rgba::rgb(220, 200, 170);
const GLOSS: Rgba = Rgba::rgb(120, 150, 180);

/// A normal that leans up to 40 degrees, differently along each axis.
fn bump(uv: DVec2) -> DVec3 {
    let DVec2 { x, y } = uv * TAU;
    DVec3::new(0.6 * (x + 1.0).sin(), 0.6 * (y + 0.5).cos(), 1.0).normalize()
}

static BUMPS: LazyLock<Vec<Rgba>> = LazyLock::new(|| {
    let texel = |place: usize| {
        let [x, y] = [place % SIDE, place / SIDE].map(|it| (it as f64 + 0.5) / SIDE as f64);
        rgba(bump(DVec2::new(x, y)) * 127.5 + 127.5)
    };
    (0..SIDE * SIDE).map(texel).collect()
});

/// Lets the same share of the light through everywhere.
#[derive(Clone)]
struct Veil(I16F16);

impl Shadow for Veil {
    type Varyings = ();

    fn varyings(&self, _: &Vertex) {}

    fn light(&self, _: &Fragment<()>) -> I16F16 {
        self.0
    }
}

fn bumpy(
    (grid, pose, camera): (&Grid, Affine, &Camera),
    (light, veil, shininess): (Light, I16F16, u8),
    draw: impl FnOnce(&dyn Renderable<Rgba>) -> Picture,
) -> Picture {
    let mut tangents = vec![Tangent::X; grid.uvs.len()];
    Tangent::generate(&grid.positions, &grid.uvs, &grid.triangles, &mut tangents).unwrap();
    let map = Textured::new(Sampler::new(Texture::rgba(&BUMPS, MAP).unwrap()).filter(Bilinear));
    let shader = NormalMapped::new(PAINT, map, &tangents, AMBIENT, light)
        .gloss(GLOSS, shininess)
        .shadow(Veil(veil));
    draw(&Draw::new(&grid.mesh(), camera.place(pose), shader).cull(Cull::None))
}

#[derive(Clone, Copy)]
struct Bumpy {
    sheet: Sheet,
    view: View,
    /// The texture's coordinates, from the sheet's.
    chart: fn(DVec2) -> DVec2,
    /// Where the lamp is, or else the way to the sun.
    light: Result<DVec3, DVec3>,
    veil: f64,
    shininess: u8,
}

impl Bumpy {
    fn new(view: View, pose: DAffine3) -> Self {
        Self {
            sheet: Sheet::new(0.4, pose),
            view,
            chart: |uv| uv,
            light: Err(DVec3::new(-1.0, 2.0, 2.0)),
            veil: 1.0,
            shininess: 24,
        }
    }

    fn draw(&self, draw: impl FnOnce(&dyn Renderable<Rgba>) -> Picture) -> Picture {
        let mut grid = self.sheet.grid(24);
        for uv in &mut grid.uvs {
            let DVec2 { x, y } = (self.chart)(DVec2::new(uv.x.to_num(), uv.y.to_num()));
            *uv = Vec2::from_f32(x as f32, y as f32);
        }
        let light = match self.light {
            Ok(lamp) => {
                Light::point(fixed(lamp)).attenuation(scalar(0.0), scalar(0.4), scalar(0.0))
            }
            Err(sun) => Light::directional(fixed(sun)),
        };
        bumpy(
            (&grid, transform(self.sheet.pose), &self.view.camera()),
            (
                light.color(TINT),
                I16F16::from_num(self.veil),
                self.shininess,
            ),
            draw,
        )
    }

    /// The map's axes are found here from the surface's own slopes, with no tangent and no handedness.
    #[track_caller]
    fn check(&self) {
        let picture = self.draw(|draw| render(SIZE, None, Rgba::BLACK, &[draw]));
        self.view.assert_sees(&picture, 4.0, |ray| {
            let hit = self.sheet.hit(ray)?;
            let uv = (self.chart)(hit.uv);
            let slopes = [DVec2::X, DVec2::Y].map(|axis| {
                let next = hit.uv + axis * 1e-6;
                let moved = self.sheet.at(next).0 - self.sheet.at(hit.uv).0;
                (
                    self.sheet.pose.transform_vector3(moved),
                    (self.chart)(next) - uv,
                )
            });
            // Charts are turned and mirrored, but not sheared.
            let right = (slopes[0].0 * slopes[0].1.x + slopes[1].0 * slopes[1].1.x).normalize();
            let down = slopes[0].0 * slopes[0].1.y + slopes[1].0 * slopes[1].1.y;
            let side = if hit.is_front { 1.0 } else { -1.0 };
            let up = -down.reject_from(right).normalize();
            let texel = bump(uv);
            let normal =
                ((right * texel.x + up * texel.y) * side + hit.normal * texel.z).normalize();

            let (to_light, strength) = match self.light {
                Ok(lamp) => (
                    (lamp - hit.point).normalize(),
                    2.5 / lamp.distance(hit.point),
                ),
                Err(sun) => (sun.normalize(), 1.0),
            };
            let falling =
                channels(TINT) / 255.0 * normal.dot(to_light).max(0.0) * strength * self.veil;
            let halfway = (to_light - ray.direction).normalize();
            let gleam = normal.dot(halfway).max(0.0).powi(self.shininess.into());
            let diffuse = channels(AMBIENT) / 255.0 + falling;
            let color = channels(PAINT) * diffuse + channels(GLOSS) * falling * gleam;
            Some(color.min(DVec3::splat(255.0)))
        });
    }
}

#[test]
fn bumps_are_lit_as_their_normals_would_be_from_any_camera_and_in_any_pose() {
    for view in views() {
        for pose in poses() {
            Bumpy::new(view, pose).check();
        }
    }
    for (scale, by) in WORLDS {
        let pose = DAffine3::from_translation(by) * DAffine3::from_scale(DVec3::splat(scale));
        Bumpy::new(views()[1].moved(scale, by), pose).check();
    }
}

#[test]
fn mirrored_and_turned_coordinates_and_back_faces_keep_their_bumps() {
    let charts: [fn(DVec2) -> DVec2; 3] = [
        |uv| DVec2::new(1.0 - uv.x, uv.y),
        |uv| DVec2::new(uv.y, uv.x) * 0.5 - 3.0,
        |uv| uv.perp(),
    ];
    for (chart, pose) in charts
        .into_iter()
        .zip(poses())
        .chain([(charts[0], poses()[2])])
    {
        let front = Bumpy {
            chart,
            ..Bumpy::new(views()[1], pose)
        };
        front.check();
        let back = Bumpy {
            view: View::new(Lens::Degrees(40.0), [0.5, 1.0, -3.5]),
            light: Err(DVec3::new(2.0, 1.0, -2.0)),
            ..front
        };
        back.check();
    }
}

#[test]
fn lamps_shadows_and_any_shininess_light_bumps() {
    for (veil, shininess) in [(1.0, 2), (0.5, 10), (1.0, 64), (0.0, 24)] {
        let lit = Bumpy {
            light: Ok(DVec3::new(1.0, 0.5, 1.5)),
            veil,
            shininess,
            ..Bumpy::new(views()[0], poses()[0])
        };
        lit.check();
    }
}

#[test]
fn tiles_change_no_bump() {
    Bumpy::new(views()[2], poses()[1]).draw(|draw| in_any_tiles(SIZE, Rgba::BLACK, &[draw]));
}

#[test]
fn tangents_are_refused_for_a_broken_mesh_and_made_for_one_without_area() {
    let (positions, uvs) = ([Vec3::ZERO, Vec3::Y, Vec3::Z], [Vec2::ZERO; 3]);
    let mut tangents = [Tangent::new(Vec3::Z, true); 3];
    let short = Err(Error::AttributeLength {
        given: 2,
        expected: 3,
    });
    let generate = |uvs, triangle, tangents: &mut [_]| {
        Tangent::generate(&positions, uvs, &[triangle], tangents)
    };
    assert_eq!(generate(&uvs[..2], [0, 1, 2], &mut tangents), short);
    assert_eq!(generate(&uvs, [0, 1, 2], &mut tangents[..2]), short);
    let beyond = Err(Error::Index { place: 1 });
    assert_eq!(generate(&uvs, [0, 3, 2], &mut tangents), beyond);
    assert_eq!(generate(&uvs, [0, 1, 2], &mut tangents), Ok(()));
    assert_eq!(tangents, [Tangent::X; 3]);
}

/// A height from 0 to 1 that bilinear filtering finds exactly, between the middles of the outer texels.
fn saddle(uv: DVec2) -> f64 {
    let DVec2 { x, y } = (uv * 2.0 - 0.5).clamp(DVec2::ZERO, DVec2::ONE);
    x * (1.0 - y) + (1.0 - x) * y * 0.6
}

fn displacement(black: I16F16, white: I16F16) -> impl VertexShader {
    let heights = Texture::luminance(&[0, 255, 153, 0], Size::new_equal(2)).unwrap();
    let heights = Sampler::new(heights).filter(Bilinear).wrap(Wrap::Clamp);
    Displacement::new(heights, black, white)
}

/// Of each pixel, row by row.
fn depths(draw: &dyn Renderable<Rgba>) -> Vec<f64> {
    let mut memory = vec![0; smalti::Renderer::<Rgba>::minimum_for_target(SIZE)];
    let mut renderer = smalti::Renderer::for_target(SIZE, Some(SIZE), &mut memory).unwrap();
    let mut frame = renderer.frame(Rgba::BLACK, draw);
    let tile = frame.next_tile().unwrap();
    tile.depths().map(I16F16::to_num).collect()
}

#[test]
fn a_displaced_mesh_is_where_one_displaced_beforehand_is() {
    let sheet = Sheet::new(0.0, DAffine3::IDENTITY);
    // Normals that fan out, so that each is seen to be followed.
    let fanned = |mut grid: Grid| {
        let fan = |&position| fixed((exact(position) * 0.25 + DVec3::Z).normalize());
        grid.normals = grid.positions.iter().map(fan).collect();
        grid
    };
    let (coarse, mut moved) = (fanned(sheet.grid(1)), fanned(sheet.grid(12)));
    for ((position, &normal), uv) in
        (moved.positions.iter_mut().zip(&moved.normals)).zip(&moved.uvs)
    {
        let height = -0.25 + 0.75 * saddle(DVec2::new(uv.x.to_num(), uv.y.to_num()));
        *position = fixed(exact(*position) + exact(normal) * height);
    }
    let (coarse, moved) = (coarse.mesh(), moved.mesh());
    let fine = Emitted::new(&coarse, Subdivide::new(12)).unwrap();
    let displaced = Deformed::new(&fine, displacement(scalar(-0.25), scalar(0.5)));
    let shader = PAINT;
    for view in views() {
        let camera = view.camera();
        let ours = Draw::new(&displaced, &camera, shader).cull(Cull::None);
        in_any_tiles::<Rgba>(SIZE, Rgba::BLACK, &[&ours]);
        let theirs = depths(&Draw::new(&moved, &camera, shader).cull(Cull::None));
        let [near, far] = view.range;
        let distance = |depth: f64| match view.lens {
            Lens::Degrees(_) => near * far / (far - depth * (far - near)),
            Lens::HalfHeight(_) => near + depth * (far - near),
        };
        let pairs = depths(&ours).into_iter().zip(&theirs);
        let step = |depth: f64| distance(depth) - distance(depth - 1.0 / 65_536.0);
        let astray = pairs.filter(|&(a, &b)| (distance(a) - distance(b)).abs() > 0.02 + step(b));
        let covered = theirs.iter().filter(|&&depth| depth < 1.0).count();
        // An outline may round to another pixel.
        assert!(covered > 700 && astray.count() * 100 < covered, "{view:?}");
    }
}

#[test]
fn extreme_relief_is_drawn() {
    let (mut any, mut drawn) = (Extremes::new(1), 0);
    let small = |draw: &dyn Renderable<Rgba>| render(Size::new(12, 9), None, Rgba::BLACK, &[draw]);
    for round in 0..600 {
        let (grid, pose, camera) = (any.grid(), any.transform(), any.camera());
        let light =
            Light::point(any.vector()).attenuation(any.number(), any.number(), any.number());
        let lighting = (light, any.number(), round as u8);
        drawn += usize::from(lit_pixels(&bumpy((&grid, pose, &camera), lighting, small)) > 0);

        let mesh = grid.mesh();
        let fine = Emitted::new(&mesh, Subdivide::new(2)).unwrap();
        let displaced = Deformed::new(&fine, displacement(any.number(), any.number()));
        small(&Draw::new(&displaced, camera.place(pose), PAINT).cull(Cull::None));
    }
    assert!(drawn > 40, "{drawn}");
}
