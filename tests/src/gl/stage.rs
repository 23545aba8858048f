//! Seeded parts for scenes, laid out on the screen so that they overlap and are seen.

use std::ops::Range;

use glam::{DVec2, DVec3, dvec2};

use super::state::{Compare, Depth, Rect};
use super::{Draw, Mode, Scene, Vertex};
use crate::random::Dice;
use crate::scene::{Camera, Color, Lens};

/// A random camera, and things for it to look at.
pub struct Stage {
    /// For every other choice.
    pub dice: Dice,
    /// Sees from 1 to 10.
    pub camera: Camera,
    /// What the next vertices are laid out in.
    pub viewport: Rect,
    /// How far from the eye they are.
    pub distances: Range<f64>,
    /// How far from the viewport's middle they may be; 1 is its edge.
    pub spread: f64,
}

impl Stage {
    /// Where the corners of a [backdrop](Self::backdrop) are seen.
    pub const BACKDROP: [DVec2; 3] = [dvec2(-1.1, -1.1), dvec2(3.5, -1.1), dvec2(-1.1, 3.5)];

    /// One in four is orthographic.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut camera = dice.orbit(4.0);
        (camera.near, camera.far) = (1.0, 10.0);
        if dice.rng.u8(..4) == 0 {
            let half_height = dice.number(1.0..3.0);
            camera.lens = Lens::Orthographic { half_height };
        }
        Self {
            dice,
            camera,
            viewport: Rect::default(),
            distances: 2.0..6.0,
            spread: 1.1,
        }
    }

    /// The draws over a random colour, cleared to the far plane.
    pub fn scene(&mut self, draws: Vec<Draw>) -> Scene {
        Scene {
            camera: self.camera,
            color: self.color(),
            depth: 1.0,
            stencil: 0,
            draws,
        }
    }

    /// Any, with the ends of each channel's range more likely than the rest.
    pub fn color(&mut self) -> Color {
        [(); 4].map(|()| self.dice.rng.i32(-16..272).clamp(0, 255) as u8)
    }

    /// Any opaque one.
    pub fn rgb(&mut self) -> [u8; 3] {
        let [red, green, blue, _] = self.color();
        [red, green, blue]
    }

    /// What is seen at `spot` in the viewport, from -1 to 1 with y up, at a distance.
    pub fn unproject(&self, spot: DVec2, distance: f64) -> DVec3 {
        let [width, height] = self.viewport.size.map(f64::from);
        let top = match self.camera.lens {
            // What is behind the eye has no place on the screen: keep it out to the side.
            Lens::Perspective { degrees } => {
                distance.abs().max(1.0) * (degrees / 2.0).to_radians().tan()
            }
            Lens::Orthographic { half_height } => half_height,
        };
        let seen = DVec3::new(spot.x * top * width / height, spot.y * top, -distance);
        self.camera.eye + self.camera.orientation * seen
    }

    /// A vertex there, with random attributes.
    pub fn vertex_at(&mut self, spot: DVec2, distance: f64) -> Vertex {
        // Both 16.16 and `f32` hold these, so that both renderers are given the same.
        let round = |vector: DVec3| (vector * 65536.0).round() / 65536.0;
        Vertex {
            position: round(self.unproject(spot, distance)),
            normal: round(self.dice.direction()),
            uv: round(self.dice.point(1.5)).truncate(),
            color: self.color(),
        }
    }

    /// Vertices for `count` primitives, with the state in which nearer things hide farther ones.
    ///
    /// There are no slivers and no short lines: on those a sixteenth of a pixel changes every
    /// attribute, and perhaps the facing.
    pub fn draw(&mut self, mode: Mode, count: usize) -> Draw {
        let length = match mode {
            Mode::Points | Mode::LineLoop => count,
            Mode::Lines => 2 * count,
            Mode::LineStrip => count + 1,
            Mode::Triangles => 3 * count,
            Mode::TriangleStrip | Mode::TriangleFan => count + 2,
        };
        let mut spots: Vec<DVec2> = Vec::new();
        while spots.len() < length {
            let spot = self.dice.point(self.spread).truncate();
            let apart = |other: DVec2| spot.distance(other) > 0.6;
            let broad = |a: DVec2, b: DVec2| (a - spot).perp_dot(b - spot).abs() > 0.6;
            let fits = match (mode, spots.as_slice()) {
                (Mode::Points, _) | (_, []) => true,
                (Mode::LineLoop, &[first, .., last]) => apart(first) && apart(last),
                (Mode::Triangles, &[.., a, b]) if spots.len() % 3 == 2 => broad(a, b),
                (Mode::TriangleStrip, &[.., a, b]) | (Mode::TriangleFan, &[a, .., b]) => {
                    broad(a, b) && apart(a) && apart(b)
                }
                (_, &[.., last]) => apart(last),
            };
            if fits {
                spots.push(spot);
            } else if self.dice.rng.u8(..32) == 0 {
                // The last corners may leave no room for another.
                spots.pop();
            }
        }
        let vertex = |spot| {
            let distance = self.dice.number(self.distances.clone());
            self.vertex_at(spot, distance)
        };
        let mut draw = Draw::new(mode, spots.into_iter().map(vertex).collect());
        draw.state.viewport = self.viewport;
        draw.state.depth = Some(Depth::new(Compare::Less));
        draw
    }

    /// Separate triangles.
    pub fn triangles(&mut self, count: usize) -> Draw {
        self.draw(Mode::Triangles, count)
    }

    /// Whether the camera sees three corners run counter-clockwise.
    pub fn faces_the_eye(&self, corners: &[Vertex]) -> bool {
        let [a, b, c] = [0, 1, 2].map(|at| corners[at].position);
        let back = match self.camera.lens {
            Lens::Perspective { .. } => self.camera.eye - a,
            Lens::Orthographic { .. } => self.camera.orientation * DVec3::Z,
        };
        (b - a).cross(c - a).dot(back) > 0.0
    }

    /// One triangle that fills the viewport, with no depth test.
    pub fn backdrop(&mut self) -> Draw {
        let corners = Self::BACKDROP.map(|spot| self.vertex_at(spot, 4.0));
        let mut draw = Draw::new(Mode::Triangles, corners.to_vec());
        draw.state.viewport = self.viewport;
        draw
    }

    /// The same primitives, through indices into shuffled vertices.
    pub fn indexed(&mut self, mut draw: Draw) -> Draw {
        let stream = draw.stream();
        let mut indices: Vec<_> = (0..stream.len() as u16).collect();
        self.dice.rng.shuffle(&mut indices);
        for (&index, vertex) in indices.iter().zip(stream) {
            draw.vertices[usize::from(index)] = vertex;
        }
        draw.indices = Some(indices);
        draw
    }

    /// Of any shape, and often partly off the screen.
    pub fn rect(&mut self) -> Rect {
        let rng = &mut self.dice.rng;
        Rect {
            corner: [rng.i32(-25..50), rng.i32(-20..35)],
            size: [rng.u32(50..140), rng.u32(45..100)],
        }
    }
}
