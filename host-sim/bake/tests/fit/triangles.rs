//! Simplification.

use std::collections::HashMap;

use glam::{DVec3, Vec3};
use serde_json::json;
use smalti_bake::Options;

use crate::bake;
use crate::blob::Blob;
use crate::fixture::{Fixture, plain_image};

/// The corners of the 8 * 4^`splits` faces of a ball. None straddles the plane x = 0.
fn ball(splits: u32) -> Vec<[f32; 3]> {
    let octant = |signs: u32| {
        let [x, y, z] =
            [0, 1, 2].map(|axis| Vec3::AXES[axis] * [1.0, -1.0][signs as usize >> axis & 1]);
        if signs.count_ones().is_multiple_of(2) {
            [x, y, z]
        } else {
            [x, z, y]
        }
    };
    let mut faces: Vec<_> = (0..8).map(octant).collect();
    for _ in 0..splits {
        let split = |[a, b, c]: [Vec3; 3]| {
            let [ab, bc, ca] = [a + b, b + c, c + a].map(Vec3::normalize);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        faces = faces.into_iter().flat_map(split).collect();
    }
    faces.as_flattened().iter().map(Vec3::to_array).collect()
}

fn is_on_the_right(face: &[[f32; 3]]) -> bool {
    face.iter().any(|corner| corner[0] > 0.0)
}

fn volume(blob: &Blob) -> f64 {
    let faces = blob.faces().into_iter();
    let enclosed: f64 = faces.map(|[a, b, c]| a.dot(b.cross(c))).sum();
    enclosed / 6.0
}

#[track_caller]
fn assert_closed(blob: &Blob) {
    let mut edges = HashMap::new();
    let bits = |point: DVec3| point.to_array().map(f64::to_bits);
    for [a, b, c] in blob.faces().into_iter().map(|face| face.map(bits)) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from, to)).or_insert(0) += 1;
            *edges.entry((to, from)).or_insert(0) -= 1;
        }
    }
    assert!(edges.values().all(|&unmatched| unmatched == 0));
}

#[test]
fn unindexed_ball_keeps_its_shape_and_is_named() {
    let mut file = Fixture::new(&ball(4));
    file.json["meshes"][0]["name"] = "Ball".into();
    let blob = bake(&file, Options::new().max_triangles(300));
    assert_eq!(blob.faces().len(), 300);
    assert_closed(&blob);
    assert!((0.9..1.02).contains(&(volume(&blob) / volume(&file.bake()))));
    blob.assert_warns("\"Ball\" is simplified from 2048 to 300 triangles");
    let again = bake(&file, Options::new().max_triangles(300));
    assert_eq!(blob.0.bytes(), again.0.bytes());
}

#[test]
fn flat_normals_simplify_as_none_do() {
    let corners = ball(3);
    let normals = corners.as_chunks::<3>().0.iter().flat_map(|face| {
        let [a, b, c] = face.map(Vec3::from);
        [(b - a).cross(c - a).normalize().to_array(); 3]
    });
    let mut file = Fixture::new(&corners);
    let without = bake(&file, Options::new().simplify(0.25));
    file.attribute("NORMAL", &normals.collect::<Vec<_>>());
    let with = bake(&file, Options::new().simplify(0.25));
    assert_eq!(with.faces().len(), 128);
    assert_eq!(with.0.bytes(), without.0.bytes());
}

#[test]
fn border_between_materials_does_not_crack() {
    let corners = ball(4);
    let (right, left): (Vec<_>, Vec<_>) = corners.chunks(3).partition(|it| is_on_the_right(it));
    let mut file = Fixture::new(&right.concat());
    let first = file.primitive().clone();
    file.attribute("POSITION", &left.concat());
    file.primitive()["material"] = file.push("materials", json!({"doubleSided": true})).into();
    file.json["meshes"][0]["primitives"] = json!([first, file.primitive().clone()]);
    let blob = bake(&file, Options::new().max_triangles(50));
    assert_eq!((blob.parts().len(), blob.faces().len()), (2, 50));
    assert_closed(&blob);
}

#[test]
fn no_triangle_crosses_a_texture_seam() {
    let corners = ball(4);
    let mut file = Fixture::textured(&plain_image([255; 4]));
    let uvs = corners
        .chunks(3)
        .flat_map(|face| [[0.25 + 0.5 * f32::from(is_on_the_right(face)), 0.5]; 3]);
    file.attribute("POSITION", &corners);
    file.attribute("TEXCOORD_0", &uvs.collect::<Vec<_>>());
    let blob = bake(&file, Options::new().max_triangles(50));
    assert_eq!(blob.faces().len(), 50);
    assert_closed(&blob);
    let vertices: Vec<_> = blob
        .positions(&blob.meshes()[0])
        .into_iter()
        .zip(blob.uvs())
        .collect();
    let side = |u: f64| {
        vertices
            .iter()
            .filter(move |(_, uv)| uv[0] == u)
            .map(|(at, _)| at.x)
    };
    assert_eq!(
        side(0.25).fold(f64::MIN, f64::max),
        side(0.75).fold(f64::MAX, f64::min)
    );
}

#[test]
fn every_instance_counts_and_the_densest_object_gives_most() {
    let mut file = Fixture::new(&ball(0));
    let coarse = file.json["meshes"][0].clone();
    file.attribute("POSITION", &ball(4));
    let coarse = file.push("meshes", coarse);
    file.root_node(json!({"mesh": 0, "translation": [3, 0, 0]}));
    file.root_node(json!({"mesh": coarse, "translation": [6, 0, 0]}));
    let blob = bake(&file, Options::new().max_triangles(408).simplify(0.9));
    let counts = blob
        .parts()
        .iter()
        .map(|part| blob.meshes()[part.mesh as usize].triangles.count);
    assert_eq!(counts.collect::<Vec<_>>(), [200, 200, 8]);
}

#[test]
fn budget_that_is_met_changes_nothing() {
    let file = Fixture::new(&ball(2));
    let blob = bake(&file, Options::new().max_triangles(128).simplify(1.0));
    assert_eq!(blob.0.bytes(), file.bake().0.bytes());
    assert!(blob.0.warnings().is_empty());
}

#[test]
fn object_never_vanishes_and_a_missed_budget_is_said() {
    for file in [Fixture::new(&ball(2)), Fixture::triangle()] {
        let blob = bake(&file, Options::new().simplify(0.0));
        assert!((1..=8).contains(&blob.faces().len()));
        blob.assert_warns("cannot be simplified to 0 triangles");
    }
}

#[test]
fn share_out_of_range_is_an_error() {
    let file = Fixture::triangle();
    let path = file.write("model.glb", file.glb());
    for share in [-0.1, 1.5, f32::NAN] {
        let error = Options::new().simplify(share).bake(&path).unwrap_err();
        assert!(error.to_string().contains("from 0 to 1"), "{error}");
    }
}

#[test]
fn model_with_levels_draws_fewer_triangles_when_it_is_small() {
    let file = Fixture::new(&ball(4));
    let drawn = |options| {
        let blob = bake(&file, options);
        let (model, size) = (blob.0.model(), (12, 12).into());
        assert_eq!(model.triangle_count(), 2048);
        let camera = model.fit_depth(model.camera(), size);
        let (draw, mut memory) = (model.draw(&camera), vec![0; 1 << 16]);
        let mut renderer = smalti::Renderer::new(size, &mut memory).unwrap();
        let frame = renderer.frame(smalti::Rgba::BLACK, &draw);
        frame.render_to(&mut [0; 144]).unwrap().vertices
    };
    let (full, coarse) = (drawn(Options::new()), drawn(Options::new().levels(4)));
    assert!(0 < coarse && coarse < full / 4, "{coarse} of {full}");
}
