//! Boxes on a floor, for the rasterizer and for rays in `f64`.

use embedded_graphics::geometry::Size;
use glam::{DQuat, DVec3};
use smalti::cull::Aabb;
use smalti::target::Target;
use smalti::{Affine, Angle, Camera, Draw, I16F16, Mesh, Pass, Renderable, Shader, Vec3};

pub fn fixed(vector: DVec3) -> Vec3 {
    let [x, y, z] = vector.to_array().map(I16F16::saturating_from_num);
    Vec3::new(x, y, z)
}

pub fn real(Vec3 { x, y, z }: Vec3) -> DVec3 {
    DVec3::new(x.to_num(), y.to_num(), z.to_num())
}

/// From -1 to 1 on each axis. The top comes first.
fn cube() -> &'static Mesh<'static> {
    static CUBE: std::sync::LazyLock<Mesh> = std::sync::LazyLock::new(|| {
        let (mut corners, mut normals, mut triangles) = (vec![], vec![], vec![]);
        for out in [DVec3::Y, DVec3::X, DVec3::Z].map(|it| [it, -it]).concat() {
            let (along, first) = (DVec3::new(out.z, out.x, out.y), corners.len() as u16);
            for (a, b) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                corners.push(fixed(out + a * along + b * out.cross(along)));
                normals.push(fixed(out));
            }
            triangles.extend([[0, 1, 2], [0, 2, 3]].map(|it| it.map(|index| first + index)));
        }
        let mesh = Mesh::new(corners.leak(), triangles.leak()).unwrap();
        mesh.with_normals(normals.leak()).unwrap()
    });
    &CUBE
}

#[derive(Clone, Copy)]
pub struct Block {
    pub middle: DVec3,
    pub half: DVec3,
    /// About the y axis.
    pub degrees: i32,
}

impl Block {
    pub fn new(middle: [f64; 3], half: [f64; 3], degrees: i32) -> Self {
        Self {
            middle: middle.into(),
            half: half.into(),
            degrees,
        }
    }

    /// Its top is at a height of zero.
    pub fn floor(half: f64) -> Self {
        Self::new([0.0, -0.1, 0.0], [half, 0.1, half], 0)
    }

    fn turn(&self) -> DQuat {
        DQuat::from_rotation_y(f64::from(self.degrees).to_radians())
    }

    /// How far along a ray it begins, and its normal there. From inside, that is behind the start.
    fn hit(&self, start: DVec3, along: DVec3) -> Option<(f64, DVec3)> {
        let back = self.turn().inverse();
        let (start, along) = (back * (start - self.middle), back * along);
        let (a, b) = ((-self.half - start) / along, (self.half - start) / along);
        let (entry, exit) = (a.min(b), a.max(b).min_element());
        let axis = entry.max_position();
        let normal = self.turn() * DVec3::AXES[axis] * -along[axis].signum();
        (entry[axis] < exit && exit > 0.0).then_some((entry[axis], normal))
    }
}

/// Its own lengths are a few units. It is drawn `scale` times as large, at `origin`.
#[derive(Clone)]
pub struct World {
    pub blocks: Vec<Block>,
    pub scale: f64,
    pub origin: DVec3,
}

impl World {
    pub fn of(blocks: &[Block]) -> Self {
        Self {
            blocks: blocks.to_vec(),
            scale: 1.0,
            origin: DVec3::ZERO,
        }
    }

    pub fn point(&self, point: DVec3) -> Vec3 {
        fixed(self.origin + point * self.scale)
    }

    /// Undoes [`point`](Self::point).
    pub fn own(&self, point: Vec3) -> DVec3 {
        (real(point) - self.origin) / self.scale
    }

    pub fn length(&self, length: f64) -> I16F16 {
        I16F16::saturating_from_num(length * self.scale)
    }

    pub fn bounds(&self) -> Aabb {
        let (mut least, mut most) = (DVec3::MAX, DVec3::MIN);
        for block in &self.blocks {
            let edges = DVec3::AXES.map(|axis| (block.turn() * (axis * block.half)).abs());
            let reach: DVec3 = edges.iter().sum();
            (least, most) = (
                least.min(block.middle - reach),
                most.max(block.middle + reach),
            );
        }
        Aabb::new(self.point(least), self.point(most))
    }

    /// The first point on a ray, and its normal.
    pub fn hit(&self, start: DVec3, along: DVec3) -> Option<(DVec3, DVec3)> {
        let hits = self.blocks.iter().filter_map(|it| it.hit(start, along));
        let (distance, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((start + along * distance, normal))
    }

    /// Whether nothing lies between a point just above a surface and the end of `path`.
    pub fn is_clear(&self, point: DVec3, normal: DVec3, path: DVec3) -> bool {
        let mut hits = (self.blocks.iter()).filter_map(|it| it.hit(point + normal * 1e-7, path));
        hits.all(|(distance, _)| distance > 1.0)
    }

    pub fn submit<T: Target>(
        &self,
        camera: &Camera,
        shader: &impl Shader,
        pass: &mut Pass<'_, '_, T>,
    ) {
        for block in &self.blocks {
            let pose = (Affine::IDENTITY.stretch(fixed(block.half * self.scale)))
                .rotate_y(Angle::degrees(block.degrees))
                .translate(self.point(block.middle));
            Draw::new(cube(), camera.place(pose), shader.clone()).submit(pass);
        }
    }
}

/// A world through a camera, with one shader.
pub struct Scene<'a, S>(pub &'a World, pub Camera, pub S);

impl<S: Shader> Renderable<smalti::Rgba> for Scene<'_, S> {
    fn submit(&self, pass: &mut Pass<'_, '_, smalti::Rgba>) {
        self.0.submit(&self.1, &self.2, pass);
    }
}

pub const SCREEN: Size = Size::new(110, 82);

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub eye: DVec3,
    pub target: DVec3,
    /// Without perspective.
    pub half_height: Option<f64>,
    pub far: f64,
}

impl View {
    const DEGREES: i32 = 50;

    pub fn camera(&self, world: &World) -> Camera {
        let lens = match self.half_height {
            Some(half) => Camera::orthographic(world.length(half)),
            None => Camera::perspective(Angle::degrees(Self::DEGREES)),
        };
        (lens.range(world.length(0.5), world.length(self.far)))
            .look_at(world.point(self.eye), world.point(self.target))
    }

    /// The point and the normal at a place on the screen.
    fn sees(&self, world: &World, x: f64, y: f64) -> Option<(DVec3, DVec3)> {
        let forward = (self.target - self.eye).normalize();
        let right = forward.cross(DVec3::Y).normalize();
        let (width, height) = (f64::from(SCREEN.width), f64::from(SCREEN.height));
        let aside =
            (right * (2.0 * x - width) + forward.cross(right) * (2.0 * y - height)) / height;
        let hit = match self.half_height {
            Some(half) => world.hit(self.eye + aside * half, forward),
            None => {
                let spread = (f64::from(Self::DEGREES) / 2.0).to_radians().tan();
                world.hit(self.eye, forward + aside * spread)
            }
        };
        hit.filter(|(point, _)| (0.5..self.far).contains(&(*point - self.eye).dot(forward)))
    }

    /// The normal of a pixel that lies within one face, the point at its middle, and those a third of a
    /// pixel to either side, between which its varyings may lie.
    pub fn pixel(&self, world: &World, x: u32, y: u32) -> Option<(DVec3, [DVec3; 3])> {
        let at =
            |dx: f64, dy: f64| self.sees(world, f64::from(x) + 0.5 + dx, f64::from(y) + 0.5 + dy);
        let (middle, normal) = at(0.0, 0.0)?;
        let beside = |dx, dy| {
            let (point, other) = at(dx, dy)?;
            (other == normal && (point - middle).dot(normal).abs() < 1e-6).then_some(point)
        };
        beside(0.0, -0.2).and(beside(0.0, 0.2))?;
        Some((normal, [middle, beside(-0.33, 0.0)?, beside(0.33, 0.0)?]))
    }
}
