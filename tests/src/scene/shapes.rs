//! Meshes for scenes. Each is about two units across, and has every attribute.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::{Mesh, Vertex};

/// A square from -1 to 1 that faces +z, in `cells` by `cells` pieces.
pub fn sheet(cells: u32) -> Mesh {
    surface(cells, cells, |uv| {
        (
            DVec3::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0),
            DVec3::Z,
        )
    })
}

/// A square that reaches `half` from the origin and faces +y. Its texture repeats `repeats` times.
pub fn floor(cells: u32, half: f64, repeats: f64) -> Mesh {
    let mut mesh = sheet(cells);
    for Vertex {
        position,
        normal,
        uv,
        ..
    } in &mut mesh.vertices
    {
        *position = DVec3::new(position.x, 0.0, -position.y) * half;
        *normal = DVec3::Y;
        *uv *= repeats;
    }
    mesh
}

/// A cube from -1 to 1, each side in `cells` by `cells` pieces.
pub fn cube(cells: u32) -> Mesh {
    let mut cube = Mesh::default();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [normal, right, up] = [0, 1, 2].map(|next| DVec3::AXES[(axis + next) % 3]);
        let (side, first) = (sheet(cells), cube.vertices.len() as u32);
        cube.triangles.extend(
            side.triangles
                .iter()
                .map(|it| it.map(|index| first + index)),
        );
        cube.vertices
            .extend(side.vertices.iter().map(|vertex| Vertex {
                position: (normal + right * vertex.position.x) * sign + up * vertex.position.y,
                normal: normal * sign,
                ..*vertex
            }));
    }
    cube
}

/// A ball of radius one.
pub fn sphere(rings: u32) -> Mesh {
    surface(2 * rings, rings, |uv| {
        let normal = around(uv.x) * (uv.y * PI).sin() + DVec3::Y * (uv.y * PI).cos();
        (normal, normal)
    })
}

/// A ring about the y axis.
pub fn torus(rings: u32) -> Mesh {
    surface(2 * rings, rings, |uv| {
        let normal = around(uv.x) * (uv.y * TAU).sin() + DVec3::Y * (uv.y * TAU).cos();
        (around(uv.x) + normal * 0.4, normal)
    })
}

/// Triangles that share no vertex.
pub fn soup(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Mesh {
    let mut mesh = Mesh::default();
    for corners @ [a, b, c] in triangles {
        let (first, normal) = (
            mesh.vertices.len() as u32,
            (b - a).cross(c - a).normalize_or(DVec3::Z),
        );
        mesh.triangles.push([first, first + 1, first + 2]);
        for (position, uv) in corners.into_iter().zip([DVec2::ZERO, DVec2::X, DVec2::Y]) {
            mesh.vertices.push(vertex(position, normal, uv));
        }
    }
    mesh
}

/// The same mesh with its inside as its front.
pub fn inside_out(mut mesh: Mesh) -> Mesh {
    mesh.triangles
        .iter_mut()
        .for_each(|triangle| triangle.reverse());
    mesh.vertices
        .iter_mut()
        .for_each(|vertex| vertex.normal = -vertex.normal);
    mesh
}

fn around(turns: f64) -> DVec3 {
    let (sin, cos) = (turns * TAU).sin_cos();
    DVec3::new(sin, 0.0, cos)
}

/// A grid over a function from texture coordinates to a position and a normal.
fn surface(columns: u32, rows: u32, at: impl Fn(DVec2) -> (DVec3, DVec3)) -> Mesh {
    let mut mesh = Mesh::default();
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |it| (row, it))) {
        let uv = DVec2::new(
            f64::from(column) / f64::from(columns),
            f64::from(row) / f64::from(rows),
        );
        let (position, normal) = at(uv);
        let here = mesh.vertices.len() as u32;
        mesh.vertices.push(vertex(position, normal, uv));
        if row < rows && column < columns {
            let below = here + columns + 1;
            mesh.triangles
                .extend([[here, below, here + 1], [here + 1, below, below + 1]]);
        }
    }
    mesh
}

/// Colours span each channel's whole range, where overshoot would wrap.
fn vertex(position: DVec3, normal: DVec3, uv: DVec2) -> Vertex {
    let color = [uv.x, uv.y, 1.0 - uv.x.max(uv.y) / 2.0, 1.0 - uv.x].map(|it| (it * 255.0) as u8);
    Vertex {
        position,
        normal,
        uv,
        color,
    }
}
