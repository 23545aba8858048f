//! Triangles in homogeneous screen coordinates.
//!
//! A vertex is `(x * w, y * w, w)`. The screen point `(x, y, 1)` is a sum of the three vertices, and
//! its ray meets the triangle, ahead of the eye, exactly when no factor of that sum is negative. So
//! triangles that reach behind the eye need no clipping.

use std::ops::{Add, Mul};

use glam::{DVec2, DVec3, DVec4};

use super::{Gouraud, Rules, unit};
use crate::scene::{Cull, Draw, Lens, Scene};

/// A shaded vertex.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// Which of the mesh's vertices it is.
    pub index: usize,
    /// Where it is on the screen, times `w`; and `w`.
    pub(super) at: DVec3,
    /// Its depth, 0 at the near plane and 1 at the far one, times `w`.
    pub(super) depth: f64,
    pub(super) color: DVec4,
    pub(super) light: f64,
    pub(super) uv: DVec2,
}

/// A triangle that was not culled.
pub struct Triangle<'a> {
    pub(super) draw: &'a Draw,
    corners: [Corner; 3],
    /// The dot product of each with `(x, y, 1)` has the sign of that corner's factor.
    edges: [DVec3; 3],
    /// The dot product with `(x, y, 1)` is the depth.
    depth: DVec3,
}

/// Transforms, culls and lights a draw's triangles.
pub fn assemble<'a>(
    scene: &'a Scene,
    draw: &'a Draw,
    rules: Rules,
) -> impl Iterator<Item = Triangle<'a>> {
    let matrix = draw.pose.matrix();
    let normals = matrix.matrix3.inverse().transpose();
    let mirrored = matrix.matrix3.determinant() < 0.0;
    let vertices = &draw.mesh.vertices;
    let projected: Vec<_> = vertices
        .iter()
        .map(|it| project(scene, matrix.transform_point3(it.position), rules.snap))
        .collect();

    draw.mesh.triangles.iter().filter_map(move |indices| {
        let [a, b, c] = indices.map(|index| projected[index as usize].0);
        let volume = a.dot(b.cross(c));
        // Rows run downwards, so counter-clockwise is negative.
        let front = (volume < 0.0) != mirrored;
        let culled = if front { Cull::Front } else { Cull::Back };
        if volume == 0.0 || a == b || b == c || c == a || draw.state.cull == culled {
            return None;
        }
        let corners = indices.map(|index| {
            let index = index as usize;
            let (vertex, (at, depth)) = (vertices[index], projected[index]);
            let normal = (normals * vertex.normal).normalize() * if front { 1.0 } else { -1.0 };
            let light = match draw.material.lit {
                true => 0.2 + 0.8 * normal.dot(scene.sun.normalize()).max(0.0),
                false => 1.0,
            };
            let color = unit(draw.material.color.unwrap_or(vertex.color));
            let (color, light) = match rules.gouraud {
                Gouraud::Light => (color, light),
                Gouraud::Product => (color * DVec4::new(light, light, light, 1.0), 1.0),
            };
            Corner {
                index,
                at,
                depth,
                color,
                light,
                uv: vertex.uv,
            }
        });
        let edges = [b.cross(c), c.cross(a), a.cross(b)].map(|edge| edge * volume.signum());
        let depth = (0..3).map(|i| edges[i] * corners[i].depth).sum::<DVec3>() / volume.abs();
        let visible = corners.iter().any(|corner| corner.depth >= 0.0);
        visible.then_some(Triangle {
            draw,
            corners,
            edges,
            depth,
        })
    })
}

/// A point of the world as [`Corner::at`] and [`Corner::depth`].
fn project(scene: &Scene, point: DVec3, snap: Option<f64>) -> (DVec3, f64) {
    let camera = &scene.camera;
    let view = camera.orientation.inverse() * (point - camera.eye);
    let along = (-view.z - camera.near) / (camera.far - camera.near);
    let (half_height, w, depth) = match camera.lens {
        Lens::Perspective { degrees } => (
            (degrees.to_radians() / 2.0).tan(),
            -view.z,
            along * camera.far,
        ),
        Lens::Orthographic { half_height } => (half_height, 1.0, along),
    };
    let middle = DVec2::from_array(scene.size.map(f64::from)) / 2.0;
    let offset = DVec2::new(view.x, -view.y) * middle.y / half_height;
    let at = match (middle * w + offset, snap) {
        (at, Some(step)) if w > 0.0 => (at / w / step).round() * step * w,
        (at, _) => at,
    };
    (at.extend(w), depth)
}

impl Triangle<'_> {
    /// The least and the greatest corner of a box on the screen that holds it.
    pub(super) fn bounds(&self) -> [DVec2; 2] {
        if self.corners.iter().any(|corner| corner.at.z <= 0.0) {
            return [DVec2::NEG_INFINITY, DVec2::INFINITY];
        }
        let [a, b, c] = self
            .corners
            .map(|corner| corner.at.truncate() / corner.at.z);
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// Whether the point's ray meets it. A point on an edge counts if that is a left or a top edge.
    pub fn covers(&self, point: DVec2) -> bool {
        self.edges
            .iter()
            .all(|edge| (edge.dot(point.extend(1.0)), edge.x, edge.y) > (0.0, 0.0, 0.0))
    }

    /// From 0 at the near plane to 1 at the far one, as OpenGL spaces it.
    pub fn depth(&self, point: DVec2) -> f64 {
        self.depth.dot(point.extend(1.0))
    }

    /// How much the depth changes, at most, in a step of one pixel along each axis.
    pub(super) fn depth_slope(&self) -> f64 {
        self.depth.x.abs() + self.depth.y.abs()
    }

    /// Whether the point is within a pixel of its plane's horizon. One pixel then spans all distances
    /// from there on, and slopes mean nothing.
    pub fn is_edge_on(&self, point: DVec2) -> bool {
        let horizon: DVec3 = self.edges.iter().sum();
        horizon.dot(point.extend(1.0)) < horizon.x.abs() + horizon.y.abs()
    }

    /// How much of each corner the point where the ray meets its plane is.
    pub fn weights(&self, point: DVec2) -> DVec3 {
        let factors = self.factors(point.extend(1.0));
        factors / factors.element_sum()
    }

    /// The derivatives of the weights, to the right and downwards.
    pub fn slopes(&self, point: DVec2) -> [DVec3; 2] {
        let (weights, sum) = (
            self.weights(point),
            self.factors(point.extend(1.0)).element_sum(),
        );
        [DVec3::X, DVec3::Y].map(|step| {
            let change = self.factors(step);
            (change - weights * change.element_sum()) / sum
        })
    }

    /// The weighted sum of something that each corner has.
    pub fn mix<T: Mul<f64, Output = T> + Add<Output = T>>(
        &self,
        weights: DVec3,
        value: impl Fn(&Corner) -> T,
    ) -> T {
        let [a, b, c] = &self.corners;
        value(a) * weights.x + value(b) * weights.y + value(c) * weights.z
    }

    fn factors(&self, point: DVec3) -> DVec3 {
        let [a, b, c] = self.edges;
        DVec3::new(a.dot(point), b.dot(point), c.dot(point))
    }
}
