//! The pixels on which two right renderers may disagree: on edges, and where depths tie.
//!
//! Mesa finds them, by drawing each primitive alone and slightly moved. Smalti has no say.

use glam::{DVec2, DVec3};

use super::mesa::Mesa;
use super::state::{Compare, Depth, State};
use super::{Draw, Mode, SIZE, Scene, Vertex};
use crate::scene::WHITE;

/// How far an edge may move, in pixels: Smalti's vertices have four sub-pixel bits.
pub const SNAP: f64 = 1.0 / 16.0;

/// How far a depth may be off, in 16-bit steps. Smalti keeps two steps clear at the far end, and
/// each renderer rounds.
pub const DEPTH_STEPS: f64 = 4.0;

/// No move, and then to the four corners of a square.
pub fn shifts(reach: f64) -> [DVec2; 5] {
    [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| glam::ivec2(x, y).as_dvec2() * reach)
}

/// What two right renderers may disagree on at a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// Nothing.
    None,
    /// The depth. A line's last pixel may lie past its end: Mesa extrapolates, and Smalti stops.
    Depth,
    /// Whether it is drawn at all.
    All,
}

/// The doubt at each pixel.
pub fn find(mesa: &mut Mesa, scene: &Scene) -> Vec<Doubt> {
    let pixels = (SIZE[0] * SIZE[1]) as usize;
    let mut doubts = vec![Doubt::None; pixels];
    // The least and greatest depth that each primitive may have at each pixel.
    let mut layers = vec![Vec::new(); pixels];
    let mut seen = Vec::new();
    for draw in &scene.draws {
        mark_vertices(mesa, scene, draw, &mut doubts);
    }
    for draw in &scene.draws {
        for (mode, corners) in primitives(draw) {
            // The same primitive again has the very same depths, so that tie is not in doubt.
            let identity = identity(draw, &corners);
            if seen.contains(&identity) {
                continue;
            }
            seen.push(identity);
            let alone = alone(scene, draw, mode, corners);
            let mut moves = shifts(SNAP).to_vec();
            if mode == Mode::Lines {
                // Only a move along an axis takes an end across the tip of a pixel's diamond.
                moves.extend([DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|it| it * SNAP));
            }
            let tries: Vec<_> = moves.iter().map(|&it| mesa.draw(&alone, it)).collect();
            for at in 0..pixels {
                let hits = tries.iter().filter(|it| it.colors[at] == WHITE).count();
                let mut open = hits % tries.len() != 0;
                if hits == tries.len() && draw.state.depth.is_some() {
                    let depths = tries.iter().map(|it| it.depths[at]);
                    let low = depths.clone().fold(f64::MAX, f64::min) - DEPTH_STEPS;
                    let high = depths.fold(f64::MIN, f64::max) + DEPTH_STEPS;
                    let ties = |[from, to]: [f64; 2]| low <= to && from <= high;
                    let rival = |&layer| ties(layer) || doubts[at] == Doubt::Depth;
                    open = ties([scene.depth * 65535.0; 2]) || layers[at].iter().any(rival);
                    layers[at].push([low, high]);
                }
                if open {
                    doubts[at] = Doubt::All;
                }
            }
        }
    }
    doubts
}

/// Adds the doubts around each vertex, which moving a primitive does not show.
fn mark_vertices(mesa: &mut Mesa, scene: &Scene, draw: &Draw, doubts: &mut [Doubt]) {
    let (width, doubt) = match draw.mode {
        Mode::Points => return,
        // A sharp tip can slip between all five tries.
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => (2.0, Doubt::All),
        // OpenGL moves a line of even width by half a pixel before it finds the ends; Mesa does not.
        _ if draw.width % 2.0 == 0.0 => (draw.width + 2.0, Doubt::All),
        _ => (draw.width + 1.0, Doubt::Depth),
    };
    let mut dots = alone(scene, draw, Mode::Points, draw.stream());
    dots.draws[0].width = width;
    for (found, color) in doubts.iter_mut().zip(mesa.draw(&dots, DVec2::ZERO).colors) {
        if color == WHITE {
            *found = doubt.max(*found);
        }
    }
}

/// All that decides where a primitive's fragments lie.
fn identity(draw: &Draw, corners: &[Vertex]) -> impl PartialEq + use<> {
    let positions: Vec<DVec3> = corners.iter().map(|it| it.position).collect();
    let bias = draw.state.depth.map(|it| (it.units, it.slope));
    let (pose, viewport) = (draw.pose.matrix(), draw.state.viewport);
    (positions, pose, viewport, draw.width, bias)
}

/// One primitive in white, with no test in its way.
fn alone(scene: &Scene, draw: &Draw, mode: Mode, mut corners: Vec<Vertex>) -> Scene {
    corners.iter_mut().for_each(|it| it.color = WHITE);
    let depth = draw.state.depth.map(|depth| Depth {
        compare: Compare::Always,
        write: true,
        ..depth
    });
    let draw = Draw {
        width: draw.width,
        pose: draw.pose,
        state: State {
            depth,
            viewport: draw.state.viewport,
            ..State::default()
        },
        ..Draw::new(mode, corners)
    };
    Scene {
        color: [0; 4],
        draws: vec![draw],
        ..*scene
    }
}

/// A draw's primitives, in any winding.
fn primitives(draw: &Draw) -> Vec<(Mode, Vec<Vertex>)> {
    let mut stream = draw.stream();
    if draw.mode == Mode::LineLoop {
        stream.extend(stream.first().copied());
    }
    let (mode, parts): (_, Vec<Vec<Vertex>>) = match draw.mode {
        Mode::Points => (Mode::Points, stream.chunks(1).map(Vec::from).collect()),
        Mode::Lines => (Mode::Lines, stream.chunks(2).map(Vec::from).collect()),
        Mode::LineStrip | Mode::LineLoop => {
            (Mode::Lines, stream.windows(2).map(Vec::from).collect())
        }
        Mode::Triangles => (Mode::Triangles, stream.chunks(3).map(Vec::from).collect()),
        Mode::TriangleStrip => (Mode::Triangles, stream.windows(3).map(Vec::from).collect()),
        Mode::TriangleFan => {
            let blade = |rim: &[Vertex]| vec![stream[0], rim[0], rim[1]];
            (Mode::Triangles, stream[1..].windows(2).map(blade).collect())
        }
    };
    parts.into_iter().map(|part| (mode, part)).collect()
}
