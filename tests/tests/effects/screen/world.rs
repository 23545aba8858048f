//! Boxes, both to draw and to cast rays at.

use embedded_graphics::geometry::Size;
use glam::{DVec2, DVec3, dvec3};
use smalti::effects::{Prepass, Resolution};
use smalti::{Angle, Camera, Draw, I16F16, Mesh, Pass, Radiance, Renderable, Rgba, Vec3};
use smalti_tests::picture::Picture;

/// Neither side is a multiple of two or three.
pub const SCREEN: Size = Size::new(121, 91);

pub fn fixed(value: f64) -> I16F16 {
    I16F16::saturating_from_num(value)
}

pub fn vector(value: DVec3) -> Vec3 {
    Vec3::new(fixed(value.x), fixed(value.y), fixed(value.z))
}

/// A pixel in linear light.
pub fn light(picture: &Picture, at: (u32, u32)) -> DVec3 {
    let [r, g, b] = picture[at].0;
    linear(Rgba::rgb(r, g, b))
}

pub fn linear(color: Rgba) -> DVec3 {
    DVec3::from_array(Radiance::from(color).rgb().map(|light| light.to_num()))
}

pub fn pixels() -> impl Iterator<Item = (u32, u32)> {
    (0..SCREEN.height).flat_map(|y| (0..SCREEN.width).map(move |x| (x, y)))
}

/// The middle of a pixel.
pub fn middle((x, y): (u32, u32)) -> DVec2 {
    DVec2::new(x.into(), y.into()) + 0.5
}

/// A pixel's middle, and places around it as far as `radius`.
pub fn around(at: (u32, u32), radius: f64) -> impl Iterator<Item = DVec2> {
    let ring = (0..16)
        .map(move |n| DVec2::from_angle(f64::from(n) * std::f64::consts::FRAC_PI_8) * radius);
    let offsets = ring.flat_map(|offset| [offset, offset / 2.0]);
    (offsets.chain([DVec2::ZERO])).map(move |offset| middle(at) + offset)
}

/// Words that start full of noise.
pub fn noise(words: usize) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(words as u64);
    (0..words).map(|_| random.u32(..)).collect()
}

/// Cosine-weighted, and evenly spread.
pub fn hemisphere(normal: DVec3, count: u32) -> impl Iterator<Item = DVec3> {
    let (u, v) = normal.any_orthonormal_pair();
    (0..count).map(move |n| {
        let area = (f64::from(n) + 0.5) / f64::from(count);
        let aside = DVec2::from_angle(2.399_963 * f64::from(n)) * area.sqrt();
        u * aside.x + v * aside.y + normal * (1.0 - area).sqrt()
    })
}

pub struct Block {
    pub ends: [DVec3; 2],
    pub color: Rgba,
}

pub fn block(low: [f64; 3], high: [f64; 3], color: Rgba) -> Block {
    let ends = [low, high].map(DVec3::from_array);
    Block { ends, color }
}

/// Its top is at a height of zero.
pub fn floor(color: Rgba) -> Block {
    block([-8.0, -1.0, -8.0], [8.0, 0.0, 8.0], color)
}

#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub at: DVec3,
    pub target: DVec3,
    /// It sees as much at the target either way.
    pub perspective: bool,
    pub degrees: i32,
    /// The units in which the scene is drawn, to each of those in which it is described.
    pub scale: f64,
}

/// With and without perspective, and in worlds from a tenth of a unit to a baked model's size.
pub fn eyes(at: [f64; 3], target: [f64; 3]) -> [Eye; 5] {
    let kinds = [
        (true, 1.0),
        (false, 1.0),
        (true, 1e3),
        (false, 1e3),
        (true, 0.02),
    ];
    kinds.map(|(perspective, scale)| Eye {
        at: at.into(),
        target: target.into(),
        perspective,
        degrees: 44,
        scale,
    })
}

impl Eye {
    /// At the target.
    fn half_height(&self) -> f64 {
        self.at.distance(self.target) * (f64::from(self.degrees) / 2.0).to_radians().tan()
    }

    pub fn length(&self, length: f64) -> I16F16 {
        fixed(length * self.scale)
    }

    pub fn camera(&self) -> Camera {
        let lens = match self.perspective {
            true => Camera::perspective(Angle::degrees(self.degrees)),
            false => Camera::orthographic(self.length(self.half_height())),
        };
        let near = if self.perspective { 0.5 } else { -8.0 };
        lens.range(self.length(near), self.length(24.0)).look_at(
            vector(self.at * self.scale),
            vector(self.target * self.scale),
        )
    }

    /// Its origin and direction.
    pub fn ray(&self, place: DVec2) -> (DVec3, DVec3) {
        let forward = (self.target - self.at).normalize();
        let right = forward.cross(DVec3::Y).normalize();
        let size = DVec2::new(SCREEN.width.into(), SCREEN.height.into());
        let offset = (2.0 * place - size) / size.y * self.half_height();
        let aside = right * offset.x + forward.cross(right) * offset.y;
        match self.perspective {
            true => (self.at, (self.target + aside - self.at).normalize()),
            false => (self.at + aside - 8.0 * forward, forward),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub block: usize,
    pub distance: f64,
    /// Just off the surface.
    pub point: DVec3,
    pub normal: DVec3,
}

pub struct World<'a> {
    pub blocks: &'a [Block],
    pub eye: Eye,
    pub camera: Camera,
    /// Each block's vertices, face by face.
    corners: Vec<Vec<Vec3>>,
    normals: Vec<Vec3>,
    triangles: Vec<[u16; 3]>,
}

impl<'a> World<'a> {
    pub fn new(blocks: &'a [Block], eye: Eye) -> Self {
        let (mut shape, mut normals) = (Vec::new(), Vec::new());
        for normal in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let u = dvec3(normal.z, normal.x, normal.y);
            let v = normal.cross(u);
            shape.extend([-u - v, u - v, u + v, v - u].map(|aside| (normal + aside + 1.0) / 2.0));
            normals.extend([vector(normal); 4]);
        }
        let corners = |&Block { ends: [a, b], .. }| {
            let corner = |&share: &DVec3| vector((a + (b - a) * share) * eye.scale);
            shape.iter().map(corner).collect()
        };
        let quad = |face: u16| [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|it| 4 * face + it));
        Self {
            blocks,
            eye,
            camera: eye.camera(),
            corners: blocks.iter().map(corners).collect(),
            normals,
            triangles: (0..6).flat_map(quad).collect(),
        }
    }

    pub fn mesh(&self, block: usize) -> Mesh<'_> {
        let mesh = Mesh::new(&self.corners[block], &self.triangles).unwrap();
        mesh.with_normals(&self.normals).unwrap()
    }

    pub fn prepass(&self, divisor: u32) -> Prepass<Vec<u32>> {
        let resolution = Resolution::new(SCREEN, divisor);
        let words = noise(Prepass::words_with_colors(resolution));
        let mut prepass = Prepass::with_colors(resolution, words);
        prepass
            .render(&self.camera, self, &mut [0; 16_000])
            .unwrap();
        prepass
    }

    pub fn cast(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        let hits = self.blocks.iter().enumerate().filter_map(|(block, it)| {
            let [a, b] = it.ends.map(|end| (end - origin) / direction);
            let (entries, exit) = (a.min(b), a.max(b).min_element());
            let (distance, axis) = (entries.max_element(), entries.max_position());
            let normal = DVec3::AXES[axis] * -direction[axis].signum();
            (0.0 < distance && distance < exit).then_some(Hit {
                block,
                distance,
                point: origin + direction * distance + normal * 1e-9,
                normal,
            })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// What is at a place of the screen.
    pub fn seen(&self, place: DVec2) -> Option<Hit> {
        let (origin, direction) = self.eye.ray(place);
        self.cast(origin, direction)
    }
}

impl Renderable<Rgba> for World<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, Rgba>) {
        for (number, block) in self.blocks.iter().enumerate() {
            Draw::new(&self.mesh(number), &self.camera, block.color).submit(pass);
        }
    }
}
