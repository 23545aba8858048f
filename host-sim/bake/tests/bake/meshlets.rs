//! Meshlets, and the bounds by which the renderer skips them.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::DVec3;
use smalti::format::{Bounds, MESHLET_TRIANGLES, MESHLET_VERTICES, Meshlet};

use crate::blob::{Blob, vector};
use crate::fixture::{Fixture, sheet};

/// A sphere with random bumps. Its poles have faces of no area.
fn bumpy_sphere(side: u32, bumps: f32, rng: &mut Rng) -> Fixture {
    let mut file = sheet(side, |u, v| {
        let radius = 1.0 + bumps * rng.f32() * (v * PI).sin();
        let ring = radius * (v * PI).sin();
        [
            ring * (u * TAU).cos(),
            ring * (u * TAU).sin(),
            radius * (v * PI).cos(),
        ]
    });
    // Without normals to part them, neighbouring faces share vertices.
    file.material()["extensions"]["KHR_materials_unlit"] = serde_json::json!({});
    file
}

/// Both narrow and wide ones.
fn spheres(rng: &mut Rng) -> Vec<Blob> {
    let shapes = [
        (14, 0.0),
        (15, 0.05),
        (30, 0.0),
        (40, 0.02),
        (60, 0.01),
        (25, 0.5),
    ];
    let blobs = shapes.map(|(side, bumps)| bumpy_sphere(side, bumps, rng).bake());
    assert!(
        [0, 1]
            .iter()
            .all(|&wide| blobs.iter().any(|blob| blob.meshes()[0].wide == wide))
    );
    blobs.into()
}

fn sphere_of(meshlet: &Meshlet) -> (DVec3, f64) {
    let sum = vector(meshlet.bounds.min) + vector(meshlet.bounds.max);
    (
        (sum * 128.0).floor() / 256.0,
        f64::from(meshlet.radius) / 256.0,
    )
}

fn holds(bounds: &Bounds, point: DVec3) -> bool {
    let point = (point * 256.0).floor() / 256.0;
    point.cmpge(vector(bounds.min)).all() && point.cmple(vector(bounds.max)).all()
}

#[test]
fn meshlets_hold_every_triangle_within_the_limits() {
    let blob = bumpy_sphere(30, 0.1, &mut Rng::with_seed(1)).bake();
    let mesh = &blob.meshes()[0];
    let (mut vertices, mut triangles) = (0, 0);
    for (meshlet, _) in blob.meshlets(mesh) {
        assert_eq!(
            (meshlet.first_vertex, meshlet.first_triangle),
            (vertices, triangles)
        );
        assert!((1..=MESHLET_VERTICES).contains(&usize::from(meshlet.vertex_count)));
        assert!((1..=MESHLET_TRIANGLES).contains(&usize::from(meshlet.triangle_count)));
        vertices += u32::from(meshlet.vertex_count);
        triangles += u32::from(meshlet.triangle_count);
    }
    assert_eq!((vertices, triangles), (mesh.positions.count, 2 * 30 * 30));
}

#[test]
fn boxes_and_spheres_hold_their_vertices() {
    for blob in spheres(&mut Rng::with_seed(2)) {
        let mesh = &blob.meshes()[0];
        for (meshlet, faces) in blob.meshlets(mesh) {
            let (center, radius) = sphere_of(&meshlet);
            for &corner in faces.as_flattened() {
                assert!(holds(&meshlet.bounds, corner) && holds(&mesh.bounds, corner));
                assert!(corner.distance(center) <= radius);
            }
        }
    }
}

#[test]
fn cone_never_culls_a_face_that_is_turned_to_the_eye() {
    let rng = &mut Rng::with_seed(3);
    let (mut views, mut culled) = (0, 0);
    for blob in spheres(rng) {
        for (meshlet, faces) in blob.meshlets(&blob.meshes()[0]) {
            let (center, radius) = sphere_of(&meshlet);
            let (axis, sine) = (vector(meshlet.cone_axis), meshlet.cone_sine.to_num::<f64>());
            assert!(axis.length() <= 1.0);
            for _ in 0..2000 {
                let direction = DVec3::from([(); 3].map(|()| rng.f64() - 0.5)).normalize();
                let eye = center + direction * radius * 1e4f64.powf(rng.f64());
                views += 1;
                if (center - eye).dot(axis) >= sine * center.distance(eye) + radius {
                    culled += 1;
                    assert!(
                        faces
                            .iter()
                            .all(|&[a, b, c]| (b - a).cross(c - a).dot(eye - a) <= 0.0)
                    );
                }
            }
        }
    }
    assert!(
        culled * 10 > views,
        "only {culled} of {views} views were culled"
    );
}

#[test]
fn two_sided_meshlets_have_no_cone() {
    let mut file = Fixture::triangle();
    let sine = |blob: Blob| blob.meshlets(&blob.meshes()[0])[0].0.cone_sine.to_bits();
    assert_eq!(sine(file.bake()), 1);
    file.material()["doubleSided"] = true.into();
    assert_eq!(sine(file.bake()), i8::MAX);
}

#[test]
fn blended_triangles_keep_their_order() {
    let rng = &mut Rng::with_seed(4);
    let layers =
        (0..300).flat_map(|layer| [(); 3].map(|()| [rng.f32(), rng.f32(), layer as f32 / 1e4]));
    let mut file = Fixture::new(&layers.collect::<Vec<_>>());
    file.material()["alphaMode"] = "BLEND".into();
    let faces = file.bake().faces();
    assert_eq!(faces.len(), 300);
    assert!(faces.is_sorted_by_key(|face| face[0].z));
}
