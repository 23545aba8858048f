//! Multisampling, against exact coverage and against supersampling at the same places.

use std::cell::Cell;

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::Rgb565;
use smalti::effects::{Offset, Pattern, Supersampled};
use smalti::geometry::{Stroke, Wireframe};
use smalti::state::{
    Additive, AlphaBlend, AlphaToCoverage, Compare, Cull, Depth, Stencil, StencilOp,
};
use smalti::target::{Target, WithApron, WithLayers, WithSamples, WithStencil, WithSums};
use smalti::{
    Affine, Angle, Camera, Draw, Fragment, I16F16, Mesh, Rgba, Shader, Vec3, Vertex, scalar,
};
use smalti_tests::picture::{Picture, assert_identical, lit_pixels};

use crate::stage::{CAMERA, SIZE, greatest_difference, in_any_tiles, render, square};

/// In sixteenths of a pixel from its centre.
const TWO: [[i8; 2]; 2] = [[-4, -4], [4, 4]];
const FOUR: [[i8; 2]; 4] = [[-2, -6], [6, -2], [-6, 2], [2, 6]];

type Four = WithSamples<4, WithStencil<Rgba>>;

const RED: Rgba = Rgba::new(255, 0, 0, 255);
const BLUE: Rgba = Rgba::new(0, 0, 255, 255);

/// On a screen of 64 by 64, a unit is 256 sixteenths of a pixel.
const SQUARE_SCREEN: Size = Size::new(64, 64);
static FLAT_CAMERA: Camera =
    Camera::orthographic(scalar(2.0)).look_at(Vec3::ints(0, 0, 4), Vec3::ZERO);

/// In sixteenths of a pixel from the top left corner of that screen.
type Corner = [i32; 2];

/// Slivers, specks, level edges and large triangles, with many corners and edges on samples.
fn triangles(seed: u64) -> Vec<[Corner; 3]> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let triangle = |_| {
        let sides = [0; 2].map(|_| [6, 40, 130, 250, 900][dice.usize(..5)]);
        let (middle, grid) = ([0; 2].map(|_| dice.i32(0..1024)), 1 << dice.u32(..3));
        [0; 3].map(|_| {
            [0, 1]
                .map(|axis| (middle[axis] + dice.i32(-sides[axis]..sides[axis])) / grid * grid + 2)
        })
    };
    (0..24).map(triangle).collect()
}

/// By the top-left rule.
fn covers([a, b, c]: [Corner; 3], point: Corner) -> bool {
    let side =
        |[a, b, p]: [Corner; 3]| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    let [b, c] = if side([a, b, c]) < 0 { [c, b] } else { [b, c] };
    [[a, b], [b, c], [c, a]].into_iter().all(|[from, to]| {
        let owns_ties = (to[1], from[0]) < (from[1], to[0]);
        side([from, to, point]) + i32::from(owns_ties) > 0
    })
}

/// Draws random triangles with `draw`. `red` gives a pixel's from how often each sample is covered.
fn assert_coverage(
    places: &[[i8; 2]],
    draw: impl Fn(&Mesh<'_>) -> Picture,
    red: impl Fn(&[usize]) -> usize,
) {
    for seed in 0..12 {
        let triangles = triangles(seed);
        let points: Vec<_> = (triangles.as_flattened().iter())
            .map(|[x, y]| [x - 512, 512 - y].map(|it| I16F16::from_bits(it << 8)))
            .map(|[x, y]| Vec3::new(x, y, I16F16::ZERO))
            .collect();
        let indices: Vec<_> = (0..24).map(|it| [0, 1, 2].map(|at| 3 * it + at)).collect();
        let picture = draw(&Mesh::new(&points, &indices).unwrap());
        for (x, y, pixel) in picture.enumerate_pixels() {
            let hits = |place: &[i8; 2]| {
                let point = [(x, place[0]), (y, place[1])]
                    .map(|(pixel, by)| 16 * pixel as i32 + 8 + i32::from(by));
                triangles.iter().filter(|it| covers(**it, point)).count()
            };
            let hits: Vec<_> = places.iter().map(hits).collect();
            assert_eq!(usize::from(pixel[0]), red(&hits), "seed {seed} at {x}, {y}");
        }
    }
}

#[test]
fn each_covered_sample_is_hit_once() {
    let draw = |mesh: &Mesh<'_>| {
        let step = Rgba::new(8, 0, 0, 255);
        let draw = Draw::new(mesh, &FLAT_CAMERA, step).cull(Cull::None);
        in_any_tiles::<Four>(SQUARE_SCREEN, Rgba::BLACK, &[&draw.blend(Additive)])
    };
    assert_coverage(&FOUR, draw, |hits| 2 * hits.iter().sum::<usize>());
}

#[test]
fn opaque_pixels_are_the_mean_of_their_samples() {
    fn draw<T: Target>(mesh: &Mesh<'_>) -> Picture {
        let draw = Draw::new(mesh, &FLAT_CAMERA, RED).cull(Cull::None);
        in_any_tiles::<T>(SQUARE_SCREEN, Rgba::BLACK, &[&draw])
    }
    let red = |hits: &[usize]| {
        let covered = hits.iter().filter(|&&hits| hits > 0).count();
        let level = (31 * covered + hits.len() / 2) / hits.len();
        usize::from(Rgba::from(Rgb565::new(level as u8, 0, 0)).r)
    };
    assert_coverage(&TWO, draw::<WithSamples<2>>, red);
    assert_coverage(&FOUR, draw::<WithApron<1, WithSamples<4>>>, red);
}

/// A square of side two in `cuts` by `cuts` cells.
fn sheet(cuts: u16) -> (Vec<Vec3>, Vec<[u16; 3]>) {
    let along =
        |step: u16| I16F16::from(2 * i16::try_from(step).unwrap()) / i32::from(cuts) - I16F16::ONE;
    let grid = |side: u16| (0..side * side).map(move |it| (it % side, it / side));
    let cell = |(x, y)| {
        let (low, high) = (y * (cuts + 1) + x, (y + 1) * (cuts + 1) + x);
        [[low, low + 1, high + 1], [low, high + 1, high]]
    };
    let point = |(x, y)| Vec3::new(along(x), along(y), I16F16::ZERO);
    (
        grid(cuts + 1).map(point).collect(),
        grid(cuts).flat_map(cell).collect(),
    )
}

/// Shows x and y, and notes how far beyond a sheet's they ever are, and how often it runs.
#[derive(Clone, Copy)]
struct Ramp<'a>(&'a Cell<(I16F16, u32)>);

impl Shader for Ramp<'_> {
    type Varyings = [I16F16; 2];
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> [I16F16; 2] {
        [vertex.position.x, vertex.position.y].map(|it| it * 127)
    }

    fn fragment(&self, fragment: &Fragment<[I16F16; 2]>) -> Option<Rgba> {
        let ([x, y], (most, count)) = (fragment.varyings, self.0.get());
        self.0.set((most.max(x.abs()).max(y.abs()), count + 1));
        let [r, g] = [x, y].map(|it| (it.to_num::<i32>() + 128) as u8);
        Some(Rgba::new(r, g, 255, 255))
    }
}

#[test]
fn crossing_and_clipped_surfaces_look_as_if_supersampled() {
    let pattern = Pattern::new(FOUR.map(|[x, y]| Offset::new(x, y)));
    for cuts in [1, 7] {
        let ((points, indices), seen) = (sheet(cuts), &Cell::default());
        let mesh = Mesh::new(&points, &indices).unwrap();
        let floor = (Affine::IDENTITY.scale(scalar(5.0)))
            .rotate_x(Angle::degrees(-80))
            .rotate_z(Angle::degrees(9))
            .translate(Vec3::new(I16F16::ZERO, scalar(-0.5), I16F16::ZERO));
        let turned = |degrees| {
            Affine::IDENTITY
                .rotate_y(Angle::degrees(degrees))
                .rotate_z(Angle::degrees(20))
        };
        let draws = [floor, turned(40), turned(-30)]
            .map(|it| Draw::new(&mesh, CAMERA.place(it), Ramp(seen)));
        let picture = in_any_tiles::<WithSamples<4>>(SIZE, Rgba::BLACK, &[&draws]);
        assert!(seen.get().0 < scalar(127.02), "{}", seen.get().0);

        let supersampled = Supersampled::new(&draws, pattern);
        let truth = render::<WithSums>(SIZE, None, Rgba::BLACK, &[&supersampled]);
        let plain = render::<Rgb565>(SIZE, None, Rgba::BLACK, &[&draws]);
        let wrong = |picture: &Picture| {
            let channels = picture.iter().zip(truth.iter());
            channels.filter(|(a, b)| a.abs_diff(**b) > 9).count()
        };
        let (ours, theirs) = (wrong(&picture), wrong(&plain));
        assert!(theirs > 200 && ours < theirs / 10, "{ours} and {theirs}");
    }
}

#[test]
fn a_triangle_is_shaded_once_a_pixel() {
    let (points, seen) = ([Vec3::X, Vec3::Y, Vec3::ints(-1, -1, 0)], &Cell::default());
    let mesh = Mesh::new(&points, &[[0, 1, 2]]).unwrap();
    for scale in [0.3, 1.3] {
        let place = CAMERA.place(Affine::IDENTITY.scale(scalar(scale)));
        let draw = Draw::new(&mesh, place, Ramp(seen));
        let picture = render::<WithSamples<4>>(SIZE, None, Rgba::BLACK, &[&draw]);
        assert_eq!(seen.take().1 as usize, lit_pixels(&picture));
    }
}

#[test]
fn stencil_and_depth_are_kept_for_each_sample() {
    let (mesh, turn) = (square(), Affine::IDENTITY.rotate_y(Angle::degrees(50)));
    let shape = |color| Draw::new(&mesh, CAMERA.place(turn), color);
    let expected = render::<Four>(SIZE, None, Rgba::BLACK, &[&shape(RED)]);
    let (keep, replace) = (StencilOp::Keep, StencilOp::Replace);
    let mark = Stencil::new(Compare::Always, 1).ops(keep, keep, replace);
    let backdrop = CAMERA.place(Affine::IDENTITY.scale(scalar(9.0)));
    let through = Draw::new(&mesh, backdrop, RED)
        .depth(Depth::OFF)
        .stencil(Stencil::new(Compare::Equal, 1));
    let marked = shape(BLUE).depth(Depth::OFF).stencil(mark);
    let stencilled = in_any_tiles::<Four>(SIZE, Rgba::BLACK, &[&marked, &through]);
    assert_identical("through a stencil", &expected, &stencilled);
    for depth in [
        Depth::new(Compare::Equal).bias(0, I16F16::ZERO),
        Depth::new(Compare::Less).bias(0, -I16F16::ONE),
    ] {
        let again = shape(RED).depth(depth);
        let picture = render::<Four>(SIZE, None, Rgba::BLACK, &[&shape(BLUE), &again]);
        assert_identical("drawn again", &expected, &picture);
    }
}

#[test]
fn alpha_becomes_coverage_in_any_order() {
    let mesh = square();
    let behind = CAMERA.place(Affine::IDENTITY.translate(-Vec3::Z));
    let behind = Draw::new(&mesh, behind, BLUE);
    for (a, samples) in [(0, 0), (60, 1), (127, 2), (128, 2), (200, 3), (255, 4)] {
        let veil = Draw::new(&mesh, &CAMERA, Rgba { a, ..RED }).blend(AlphaToCoverage);
        let picture = render::<Four>(SIZE, None, Rgba::BLACK, &[&veil, &behind]);
        let share = |samples: u32| ((255 * samples + 2) / 4) as u8;
        assert_eq!(picture[(35, 25)].0, [share(samples), 0, share(4 - samples)]);
        let plain = render::<Rgba>(SIZE, None, Rgba::BLACK, &[&veil, &behind]);
        assert_eq!(plain[(35, 25)][0], if a < 128 { 0 } else { 255 });
    }
}

#[test]
fn layers_are_sorted_for_each_sample() {
    fn draw<T: Target>(order: [usize; 2]) -> Picture {
        let mesh = square();
        let panes = order.map(|number| {
            let place = (Affine::IDENTITY.rotate_z(Angle::degrees(20 + 30 * number as i32)))
                .translate(Vec3::ints(0, 0, number as i16 - 1));
            let color = Rgba {
                a: 150,
                ..[RED, BLUE][number]
            };
            Draw::new(&mesh, CAMERA.place(place), color).blend(AlphaBlend)
        });
        in_any_tiles::<T>(SIZE, Rgba::BLACK, &[&panes])
    }
    let layered = draw::<WithLayers<4, Four>>([1, 0]);
    assert_identical("in order", &layered, &draw::<WithLayers<4, Four>>([0, 1]));
    assert!(greatest_difference(&layered, &draw::<Four>([0, 1])) <= 2);
    assert!(greatest_difference(&layered, &draw::<Four>([1, 0])) > 50);
}

#[test]
fn lines_cover_whole_pixels() {
    let mesh = square();
    let wires = Wireframe::new(&mesh, Stroke::THIN);
    let place = CAMERA.place(Affine::IDENTITY.rotate_z(Angle::degrees(20)));
    let draw = Draw::new(&wires, place, RED);
    let plain = render::<Rgb565>(SIZE, None, Rgba::BLACK, &[&draw]);
    let picture = in_any_tiles::<WithSamples<2>>(SIZE, Rgba::BLACK, &[&draw]);
    assert!(lit_pixels(&plain) > 100);
    assert_identical("lines", &plain, &picture);
}
