//! STL, binary and text.

use glam::DVec3;
use smalti_bake::ErrorKind;

use crate::folder::{Folder, area, assert_same_shape, savings};

type Face = [[f64; 3]; 3];

const TETRAHEDRON: [Face; 4] = [
    [[0., 0., 0.], [0., 1., 0.], [1., 0., 0.]],
    [[0., 0., 0.], [1., 0., 0.], [0., 0., 1.]],
    [[0., 0., 0.], [0., 0., 1.], [0., 1., 0.]],
    [[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]],
];

fn text(faces: &[Face]) -> String {
    let facet = |face: &Face| {
        let corners = face.map(|[x, y, z]| format!("vertex {x:e} {y:e} {z:e}\n"));
        let corners = corners.concat();
        format!("facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet\n")
    };
    let facets: String = faces.iter().map(facet).collect();
    format!("solid\n{facets}endsolid\n")
}

fn binary(comment: &str, faces: &[Face]) -> Vec<u8> {
    let mut bytes = format!("{comment:80}").into_bytes();
    bytes.extend((faces.len() as u32).to_le_bytes());
    for face in faces {
        let numbers = [f64::NAN; 3].iter().chain(face.as_flattened());
        bytes.extend(numbers.flat_map(|&it| (it as f32).to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

#[test]
fn binary_bakes_like_text_whatever_its_comment() {
    let folder = Folder::new();
    let expected = folder.bake("a.stl", text(&TETRAHEDRON));
    assert_eq!(expected.faces().len(), 4);
    for comment in ["", "solid part\n", "{", "v 1 2 3\n"] {
        let blob = folder.bake("no extension", binary(comment, &TETRAHEDRON));
        assert_eq!(blob.0.bytes(), expected.0.bytes());
    }
}

#[test]
fn text_bakes_alike_however_it_is_saved() {
    let folder = Folder::new();
    let clean = text(&TETRAHEDRON);
    let expected = folder.bake("a.stl", &clean);
    let others = [
        clean.to_uppercase(),
        clean.replace("endsolid", "end solid part"),
        clean.replace("normal 0 0 0", "normal -1.#IND nan 7"),
        text(&TETRAHEDRON[..1]) + &text(&TETRAHEDRON[1..]),
    ];
    for file in savings(&clean).into_iter().chain(others.map(Vec::from)) {
        assert_eq!(folder.bake("A.STL", file).0.bytes(), expected.0.bytes());
    }
}

#[test]
fn text_keeps_its_shape_in_any_unit_and_place() {
    let folder = Folder::new();
    let expected = folder.bake("a.stl", text(&TETRAHEDRON));
    for (scale, offset) in [(1e-20, 0.0), (1e20, 0.0), (0.1, 1e8)] {
        let moved = TETRAHEDRON.map(|face| face.map(|it| it.map(|axis| axis * scale + offset)));
        assert_same_shape(&folder.bake("a.stl", text(&moved)), &expected);
    }
}

#[test]
fn z_is_up() {
    let floor = Folder::new().bake("a.stl", text(&TETRAHEDRON[..1]));
    assert!(area(floor.faces()[0]).normalize().distance(DVec3::NEG_Y) < 1e-6);
}

#[test]
fn only_a_closed_outward_solid_hides_its_backs() {
    let two_sided = |faces| Folder::new().bake("a.stl", text(faces)).materials()[0].two_sided;
    let inside_out = TETRAHEDRON.map(|[a, b, c]| [a, c, b]);
    let mixed = [&inside_out[..1], &TETRAHEDRON[1..]].concat();
    assert_eq!(two_sided(&TETRAHEDRON), 0);
    assert_eq!(
        [&TETRAHEDRON[1..], &inside_out, &mixed].map(two_sided),
        [1; 3]
    );
}

#[test]
fn trailing_bytes_are_left_out() {
    let file = [binary("solid part", &TETRAHEDRON), vec![7; 60]].concat();
    let blob = Folder::new().bake("a.Stl", file);
    assert_eq!(blob.faces().len(), 4);
    blob.assert_warns("60 bytes");
}

#[test]
fn every_truncation_is_refused() {
    let folder = Folder::new();
    let [binary, text] = [
        binary("solid part", &TETRAHEDRON),
        text(&TETRAHEDRON).into(),
    ];
    for length in 5..binary.len() {
        let error = folder.try_bake("a.stl", &binary[..length]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Truncated, "{error}");
    }
    for length in 5..text.len() - 1 {
        let error = folder.try_bake("a.stl", &text[..length]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Truncated, "{error}");
    }
}

#[test]
fn faults_are_named() {
    let folder = Folder::new();
    let mut faces = TETRAHEDRON;
    faces[1][0][2] = f64::NAN;
    folder.assert_refuses("a.stl", binary("", &faces), "triangle 2");
    folder.assert_refuses("a.stl", text(&faces), "line 11");
    let short = text(&TETRAHEDRON).replacen("vertex 0e0 1e0 0e0\n", "", 1);
    folder.assert_refuses("a.stl", short, "facet at line 2");
    let mut boastful = binary("", &TETRAHEDRON);
    boastful[80..84].fill(0xff);
    folder.assert_refuses("a.stl", boastful, "4 of its 4294967295 triangles");
}
