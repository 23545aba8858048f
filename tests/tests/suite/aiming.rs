//! The ways to aim a camera and set its lens, and their awkward cases.

use glam::{DMat3, DQuat, DVec3};
use smalti::{Angle, Camera, I16F16, Rgba, Vec3};
use smalti_tests::judge::Route;
use smalti_tests::picture::{Picture, Setup, assert_identical, lit_pixels};
use smalti_tests::scene::{self, Draw, Lens, Material, Scene, WHITE, shapes};
use smalti_tests::slices::{self, Buffers, vector};

#[test]
fn look_at_keeps_up_at_the_top_even_when_looking_along_it() {
    let flag = shapes::soup([[
        DVec3::X,
        DVec3::new(0.0, 0.3, -0.7),
        DVec3::new(-0.2, 0.9, 0.4),
    ]]);
    let mut draw = Draw::new(flag, Material::flat(WHITE));
    draw.state.cull = scene::Cull::None;
    let cases = [
        (DVec3::new(1.0, 2.0, 3.0), DVec3::Y, DVec3::Y),
        (DVec3::new(1.0, 2.0, 3.0), DVec3::NEG_X * 50.0, DVec3::NEG_X),
        (DVec3::Y * 3.0, DVec3::Y, DVec3::NEG_Z),
        (DVec3::Y * -3.0, DVec3::Y, DVec3::NEG_Z),
        (DVec3::Z * 3.0, DVec3::Z, DVec3::Y),
        (DVec3::Z * -3.0, DVec3::ZERO, DVec3::Y),
    ];
    for (eye, up, top) in cases {
        let (back, right) = (eye.normalize(), top.cross(eye).normalize());
        let orientation = DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back));
        let camera = scene::Camera {
            orientation,
            ..scene::Camera::looking(eye, DVec3::ZERO)
        };
        let expected = Route::Slices.draw(&Scene::new(camera, vec![draw.clone()]));
        assert!(lit_pixels(&expected) > 100);

        let camera = Camera::perspective(Angle::degrees(60)).look_at_with_up(
            vector(eye),
            Vec3::ZERO,
            vector(up),
        );
        assert_identical(
            "look at",
            &expected,
            &silhouette(&draw, &camera, [160, 120]),
        );
    }
}

#[test]
fn a_field_of_view_can_span_the_shorter_side() {
    let ball = Draw::new(shapes::sphere(8), Material::flat(WHITE));
    let lens = Lens::Orthographic { half_height: 1.0 };
    let camera = slices::camera(&scene::Camera {
        lens,
        ..scene::Camera::looking(DVec3::Z * 3.0, DVec3::ZERO)
    });
    let area = |camera: Camera, size| lit_pixels(&silhouette(&ball, &camera, size));
    let square = area(camera, [40, 40]);
    assert_eq!(
        [[90, 40], [40, 90]].map(|size| area(camera.span_shorter_side(), size)),
        [square; 2]
    );
    assert!(area(camera, [40, 90]) > 2 * square);
}

fn silhouette(draw: &Draw, camera: &Camera, size: [u32; 2]) -> Picture {
    let (buffers, white) = (Buffers::new(draw), Rgba::WHITE);
    Setup::new(size.into())
        .draw(&[&smalti::Draw::new(&buffers.mesh(), camera, white).cull(smalti::state::Cull::None)])
}

#[test]
fn a_cameras_range_is_never_empty() {
    let (deep, flat) = (
        Camera::perspective(Angle::degrees(60)),
        Camera::orthographic(I16F16::ONE),
    );
    let ends = [I16F16::MIN, I16F16::ZERO, I16F16::ONE, I16F16::MAX];
    for (near, far) in ends
        .into_iter()
        .flat_map(|near| ends.map(|far| (near, far)))
    {
        let (deep, flat) = (deep.range(near, far), flat.range(near, far));
        assert!(deep.near() > 0 && deep.near() < deep.far() && flat.near() < flat.far());
        assert!(near >= far || (flat.near(), flat.far()) == (near, far));
    }
}
