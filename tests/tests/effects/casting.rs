//! Cameras and surfaces in `f64`, and rays cast at them.

use glam::{DAffine3, DVec2, DVec3};
use smalti::{Affine, Angle, Camera, I16F16, Mat3, Mesh, Rgba, Vec2, Vec3};
use smalti_tests::picture::{Picture, save_evidence};

pub fn fixed(vector: DVec3) -> Vec3 {
    let [x, y, z] = vector.to_array().map(I16F16::from_num);
    Vec3::new(x, y, z)
}

pub fn exact(Vec3 { x, y, z }: Vec3) -> DVec3 {
    DVec3::new(x.to_num(), y.to_num(), z.to_num())
}

pub fn transform(pose: DAffine3) -> Affine {
    let [x, y, z, origin] = pose.to_cols_array_2d().map(|it| fixed(it.into()));
    Affine::new(Mat3::from_columns(x, y, z), origin)
}

/// From channels of 0 to 255.
pub fn rgba(color: DVec3) -> Rgba {
    let [r, g, b] = color.round().to_array().map(|it| it as u8);
    Rgba::rgb(r, g, b)
}

pub fn channels(Rgba { r, g, b, .. }: Rgba) -> DVec3 {
    DVec3::new(r.into(), g.into(), b.into())
}

#[derive(Clone, Copy, Debug)]
pub enum Lens {
    Degrees(f64),
    HalfHeight(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub lens: Lens,
    pub eye: DVec3,
    pub target: DVec3,
    pub up: DVec3,
    pub range: [f64; 2],
}

/// It starts at `origin`, and `direction` has a length of one.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl View {
    /// At the origin, a little tilted.
    pub fn new(lens: Lens, eye: [f64; 3]) -> Self {
        Self {
            lens,
            eye: eye.into(),
            target: DVec3::ZERO,
            up: DVec3::new(0.25, 1.0, 0.0),
            range: [0.25, 40.0],
        }
    }

    /// The same picture of a world that has been evenly scaled and moved.
    pub fn moved(self, scale: f64, by: DVec3) -> Self {
        Self {
            lens: match self.lens {
                Lens::HalfHeight(half) => Lens::HalfHeight(half * scale),
                lens => lens,
            },
            eye: self.eye * scale + by,
            target: self.target * scale + by,
            range: self.range.map(|distance| distance * scale),
            ..self
        }
    }

    pub fn camera(&self) -> Camera {
        let lens = match self.lens {
            Lens::Degrees(it) => Camera::perspective(Angle::radians(it.to_radians() as f32)),
            Lens::HalfHeight(half) => Camera::orthographic(I16F16::from_num(half)),
        };
        let [near, far] = self.range.map(I16F16::from_num);
        lens.range(near, far)
            .look_at_with_up(fixed(self.eye), fixed(self.target), fixed(self.up))
    }

    /// Right, down and forward.
    fn axes(&self) -> [DVec3; 3] {
        let forward = (exact(fixed(self.target)) - exact(fixed(self.eye))).normalize();
        let right = forward.cross(self.up).normalize();
        [right, forward.cross(right), forward]
    }

    /// Through a place that is so many half heights right of the screen's middle, and below.
    pub fn ray(&self, place: DVec2) -> Ray {
        let [right, down, forward] = self.axes();
        let aside = right * place.x + down * place.y;
        let (origin, direction) = match self.lens {
            Lens::Degrees(it) => (self.eye, forward + aside * (it.to_radians() / 2.0).tan()),
            Lens::HalfHeight(half) => (self.eye + aside * half, forward),
        };
        let direction = direction.normalize();
        Ray { origin, direction }
    }

    /// The place whose [`ray`](Self::ray) meets a point.
    pub fn place(&self, point: DVec3) -> DVec2 {
        let [x, y, z] = self.axes().map(|axis| axis.dot(point - self.eye));
        DVec2::new(x, y)
            / match self.lens {
                Lens::Degrees(it) => z * (it.to_radians() / 2.0).tan(),
                Lens::HalfHeight(half) => half,
            }
    }

    /// Fails unless each channel is within `levels` of what `cast` sees within a third of a pixel, and a
    /// tenth of the pixels are compared. Those where it sees `None` are not.
    #[track_caller]
    pub fn assert_sees(&self, picture: &Picture, levels: f64, cast: impl Fn(Ray) -> Option<DVec3>) {
        let size = DVec2::new(picture.width().into(), picture.height().into());
        let mut compared = 0;
        for (x, y, pixel) in picture.enumerate_pixels() {
            let seen = [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(right, down)| {
                let at = DVec2::new(x.into(), y.into()) + 0.5;
                let at = at + DVec2::new(right.into(), down.into()) / 3.0;
                cast(self.ray((2.0 * at - size) / size.y))
            });
            let Some(seen) = seen.into_iter().collect::<Option<Vec<_>>>() else {
                continue;
            };
            let least = seen.iter().fold(DVec3::MAX, |a, &b| a.min(b));
            let most = seen.iter().fold(DVec3::MIN, |a, &b| a.max(b));
            let color = DVec3::from(pixel.0.map(f64::from));
            assert!(
                (least - color).max(color - most).max_element() <= levels,
                "({x}, {y}) is {color}, not {least:.1} to {most:.1}, from {self:?}; see {}",
                save_evidence("cast", &[picture]).display()
            );
            compared += 1;
        }
        assert!(
            10 * compared >= picture.len() / 3,
            "{compared} from {self:?}"
        );
    }
}

/// A part of a ball around the z axis, or a flat square: two units a side, and facing +z at the origin.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// One over the radius.
    pub curvature: f64,
    pub pose: DAffine3,
}

/// Where a ray meets a [`Sheet`], in the world.
pub struct Hit {
    pub point: DVec3,
    /// On the ray's side.
    pub normal: DVec3,
    pub is_front: bool,
    /// From (0, 0) at the sheet's top left to (1, 1).
    pub uv: DVec2,
}

impl Sheet {
    pub fn new(curvature: f64, pose: DAffine3) -> Self {
        Self { curvature, pose }
    }

    /// A point and its normal, before the pose.
    pub fn at(&self, uv: DVec2) -> (DVec3, DVec3) {
        let flat = DVec2::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
        let aside = flat * self.curvature;
        let out = (1.0 - aside.length_squared()).sqrt();
        let sag = self.curvature * flat.length_squared() / (1.0 + out);
        (flat.extend(-sag), aside.extend(out))
    }

    /// `None` too beside its rim and its outline, where triangles stray from it.
    pub fn hit(&self, ray: Ray) -> Option<Hit> {
        let back = self.pose.inverse();
        let from = back.transform_point3(ray.origin);
        let along = back.transform_vector3(ray.direction);
        // It is where `curvature * |p|^2 + 2 z` is zero.
        let a = self.curvature * along.length_squared();
        let b = self.curvature * from.dot(along) + along.z;
        let c = self.curvature * from.length_squared() + 2.0 * from.z;
        let root = (b * b - a * c).sqrt();
        let (local, distance) = [c / (root - b), c / (-root - b)]
            .into_iter()
            .map(|distance| (from + along * distance, distance))
            .find(|&(at, distance)| distance > 0.0 && at.abs().max_element() < 1.02)?;
        let uv = DVec2::new(1.0 + local.x, 1.0 - local.y) / 2.0;
        let normal = (back.matrix3.transpose() * self.at(uv).1).normalize();
        let facing = -normal.dot(ray.direction);
        (local.abs().max_element() < 0.995 && facing.abs() > 0.15).then(|| Hit {
            point: ray.origin + ray.direction * distance,
            normal: normal * facing.signum(),
            is_front: facing > 0.0,
            uv,
        })
    }

    /// In so many squares a side.
    pub fn grid(&self, cells: u16) -> Grid {
        let (mut grid, stride) = (Grid::default(), cells + 1);
        for vertex in 0..stride * stride {
            let (column, row) = (vertex % stride, vertex / stride);
            let uv = DVec2::new(column.into(), row.into()) / f64::from(cells);
            let (position, normal) = self.at(uv);
            grid.positions.push(fixed(position));
            grid.normals.push(fixed(normal));
            grid.uvs.push(Vec2::from_f32(uv.x as f32, uv.y as f32));
            if column < cells && row < cells {
                let below = vertex + stride;
                (grid.triangles)
                    .extend([[vertex, below, below + 1], [vertex, below + 1, vertex + 1]]);
            }
        }
        grid
    }
}

#[derive(Clone, Default)]
pub struct Grid {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u16; 3]>,
}

impl Grid {
    pub fn mesh(&self) -> Mesh<'_> {
        let mesh = Mesh::new(&self.positions, &self.triangles).unwrap();
        let mesh = mesh.with_normals(&self.normals).unwrap();
        mesh.with_uvs(&self.uvs).unwrap()
    }
}

/// Plain, askew, wide and close, narrow and far, and without perspective.
pub fn views() -> [View; 5] {
    [
        View::new(Lens::Degrees(40.0), [0.0, 0.0, 3.5]),
        View::new(Lens::Degrees(40.0), [2.0, -1.5, 2.5]),
        View::new(Lens::Degrees(110.0), [0.25, 0.5, 1.0]),
        View::new(Lens::Degrees(4.0), [-10.0, 8.0, 30.0]),
        View::new(Lens::HalfHeight(1.25), [1.0, 2.0, 4.0]),
    ]
}

/// Plain; turned and unevenly scaled; and mirrored.
pub fn poses() -> [DAffine3; 3] {
    let turned = DAffine3::from_rotation_z(0.7) * DAffine3::from_rotation_y(0.25);
    [
        DAffine3::IDENTITY,
        turned * DAffine3::from_scale(DVec3::new(1.5, 0.75, 0.5)),
        turned * DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0)),
    ]
}

/// A tiny world, and a huge one far from the origin: the scale and the move.
pub const WORLDS: [(f64, DVec3); 2] = [
    (1.0 / 16.0, DVec3::ZERO),
    (512.0, DVec3::new(20_000.0, -9000.0, 0.0)),
];

/// Numbers at and near the ends of their range, and ordinary ones.
pub struct Extremes(fastrand::Rng);

impl Extremes {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn number(&mut self) -> I16F16 {
        let (any, usual) = (
            self.0.i32(..) >> self.0.u32(..32),
            self.0.i32(-1 << 17..1 << 17),
        );
        let choices = [
            i32::MIN,
            i32::MAX,
            0,
            1,
            any,
            any,
            usual,
            usual,
            usual,
            usual,
        ];
        I16F16::from_bits(choices[self.0.usize(..choices.len())])
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    pub fn transform(&mut self) -> Affine {
        match self.0.bool() {
            true => Affine::IDENTITY,
            false => Affine::IDENTITY
                .stretch(self.vector())
                .translate(self.vector()),
        }
    }

    pub fn camera(&mut self) -> Camera {
        let lens = match self.0.bool() {
            true => Camera::perspective(Angle::fraction(self.number().to_bits(), 1 << 18)),
            false => Camera::orthographic(self.number()),
        };
        let lens = match self.0.bool() {
            true => lens.range(I16F16::ZERO, I16F16::MAX),
            false => lens.range(self.number(), self.number()),
        };
        lens.look_at(self.vector(), Vec3::ZERO)
    }

    /// A few triangles, with some senseless normals.
    pub fn grid(&mut self) -> Grid {
        let mut grid = Sheet::new(0.5, DAffine3::IDENTITY).grid(2);
        for vertex in [0, 4] {
            grid.normals[vertex] = self.vector();
        }
        grid.positions[8] = self.vector();
        grid
    }
}
