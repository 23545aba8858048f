//! Seeded cameras and placements against the reference, through slices and through baked models.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::DVec3;
use smalti_tests::judge::{Route, Verdict};
use smalti_tests::random::{Dice, assert_all_right};
use smalti_tests::scene::{Camera, Cull, Draw, Lens, Material, Scene, shapes};

/// In flat colours too, since those are held to a sub-pixel rather than a quarter of a pixel.
#[track_caller]
fn assert_right_by_both_routes(name: &str, make: impl Fn(&mut Dice) -> Scene) {
    assert_all_right(name, Route::Slices, 24, &make);
    assert_all_right(&format!("{name} flat"), Route::Slices, 12, |dice| {
        let mut scene = make(dice);
        for draw in &mut scene.draws {
            draw.material = Material::flat(dice.color());
        }
        scene
    });
    assert_all_right(name, Route::Baked, 12, &make);
}

fn over_a_floor(dice: &mut Dice, height: f64, pitch: f64) -> Scene {
    let floor = shapes::floor(dice.pick(&[1, 2, 9]), 100.0, dice.magnitude(10.0..500.0));
    let eye = dice.point(60.0).with_y(height);
    let (sin, cos) = dice.number(0.0..TAU).sin_cos();
    let camera = Camera::looking(eye, eye + DVec3::new(sin, pitch, cos));
    let camera = Camera {
        near: height / 2.0,
        far: dice.pick(&[30.0, 400.0]),
        ..camera.rolled(dice.number(0.0..TAU))
    };
    let draws = vec![Draw::new(floor, dice.material())];
    dice.scene(camera, draws)
}

#[test]
fn objects_are_right_from_any_side_and_roll() {
    assert_right_by_both_routes("orbit", Dice::still_life);
}

#[test]
fn meshes_are_right_from_inside() {
    assert_right_by_both_routes("inside", |dice| {
        let walls = match dice.rng.bool() {
            true => shapes::cube(dice.pick(&[1, 4])),
            false => shapes::sphere(dice.pick(&[4, 14])),
        };
        let mut room = Draw::new(shapes::inside_out(walls), dice.material());
        room.pose.scale = DVec3::splat(4.0);
        let camera = Camera::looking(dice.point(2.0), dice.point(2.0));
        let draws = vec![dice.object(), room];
        dice.scene(camera, draws)
    });
}

#[test]
fn floors_are_right_at_a_grazing_angle() {
    assert_right_by_both_routes("grazing", |dice| {
        let (height, pitch) = (dice.magnitude(0.05..2.0), dice.number(-0.4..0.2));
        over_a_floor(dice, height, pitch)
    });
}

#[test]
fn a_surface_is_right_with_the_eye_almost_on_it() {
    assert_right_by_both_routes("touching", |dice| {
        let (height, mut object) = (dice.magnitude(0.002..0.05), dice.object());
        object.mesh = Rc::new(shapes::cube(dice.pick(&[1, 8])));
        object.state.cull = Cull::Back;
        let matrix = object.pose.matrix();
        let eye = matrix.transform_point3(dice.point(0.9).with_y(1.0 + height));
        let camera = Camera::looking(eye, matrix.transform_point3(dice.point(1.0)));
        dice.scene(
            Camera {
                near: height / 8.0,
                ..camera
            },
            vec![object],
        )
    });
}

#[test]
fn near_and_far_planes_cut_objects_where_they_should() {
    assert_right_by_both_routes("cut", |dice| {
        let (camera, draws) = (dice.orbit(2.0), dice.objects());
        let near = dice.number(0.8..1.4);
        let far = near * dice.number(2.0..2.5);
        dice.scene(
            Camera {
                near,
                far,
                ..camera
            },
            draws,
        )
    });
}

#[test]
fn very_narrow_fields_of_view_are_right() {
    assert_right_by_both_routes("narrow", |dice| {
        let degrees = dice.magnitude(0.1..5.0);
        let distance = dice.number(1.0..4.0) / degrees.to_radians();
        let camera = Camera {
            lens: Lens::Perspective { degrees },
            near: distance * 0.75,
            ..dice.orbit(distance)
        };
        let draws = dice.objects();
        dice.scene(camera, draws)
    });
}

#[test]
fn very_wide_fields_of_view_are_right() {
    assert_right_by_both_routes("wide", |dice| {
        let lens = Lens::Perspective {
            degrees: dice.number(130.0..176.0),
        };
        let camera = Camera {
            lens,
            near: 0.02,
            ..dice.orbit(1.2)
        };
        let draws = dice.objects();
        dice.scene(camera, draws)
    });
}

#[test]
fn orthographic_views_are_right_at_any_zoom() {
    assert_right_by_both_routes("orthographic", |dice| {
        let lens = Lens::Orthographic {
            half_height: dice.magnitude(0.05..6.0),
        };
        let distance = dice.magnitude(1.0..50.0);
        let (camera, draws) = (
            Camera {
                lens,
                ..dice.orbit(distance)
            },
            dice.objects(),
        );
        dice.scene(camera, draws)
    });
}

#[test]
fn tiny_worlds_are_right() {
    assert_right_by_both_routes("tiny", |dice| {
        dice.still_life()
            .relocated(dice.magnitude(0.0005..0.01), DVec3::ZERO)
    });
}

#[test]
fn huge_worlds_are_right() {
    assert_right_by_both_routes("huge", |dice| {
        dice.still_life()
            .relocated(dice.magnitude(300.0..1300.0), DVec3::ZERO)
    });
}

#[test]
fn worlds_far_from_the_origin_are_right() {
    assert_right_by_both_routes("far", |dice| {
        dice.still_life().relocated(1.0, dice.point(32_000.0))
    });
}

#[test]
fn meshes_far_from_their_own_origin_are_right() {
    assert_right_by_both_routes("offset", |dice| {
        let mut scene = dice.still_life();
        for Draw { mesh, pose, .. } in &mut scene.draws {
            let offset = dice.point(200.0);
            Rc::make_mut(mesh)
                .vertices
                .iter_mut()
                .for_each(|vertex| vertex.position += offset);
            pose.translation -= pose.matrix().transform_vector3(offset);
        }
        scene
    });
}

#[test]
fn mirrored_and_unevenly_scaled_meshes_are_lit_rightly() {
    assert_right_by_both_routes("stretched", |dice| {
        let mut scene = dice.still_life();
        for draw in &mut scene.draws {
            let uneven = dice.rng.u8(..4) > 0;
            for axis in 0..3 {
                let stretch = if uneven {
                    dice.magnitude(0.05..2.0)
                } else {
                    1.0
                };
                draw.pose.scale[axis] *= stretch * dice.pick(&[-1.0, 1.0]);
            }
            draw.material.lit = true;
        }
        scene
    });
}

#[test]
fn long_triangles_through_every_clipping_plane_are_right() {
    assert_right_by_both_routes("soup", |dice| {
        let draws = [(); 6].map(|()| {
            let corners = [(); 3].map(|()| dice.direction() * dice.magnitude(1.0..300.0));
            let mut draw = Draw::new(shapes::soup([corners]), dice.material());
            draw.state.cull = dice.pick(&[Cull::None, Cull::None, Cull::Back]);
            draw
        });
        let camera = dice.orbit(3.0);
        dice.scene(camera, draws.into())
    });
}

#[test]
fn floors_are_right_across_the_widest_screen() {
    assert_all_right("widest", Route::Slices, 4, |dice| Scene {
        size: [1024, 96],
        ..over_a_floor(dice, 0.5, -0.2)
    });
}

#[test]
fn the_judge_notices_half_a_pixel_and_a_missing_triangle() {
    let eye = DVec3::new(2.0, 2.0, 3.0);
    let ball = Draw::new(
        shapes::sphere(12),
        Material::flat([255, 200, 100, 255]).lit(),
    );
    let scene = Scene::new(Camera::looking(eye, DVec3::ZERO), vec![ball]).rounded();
    let passes = |other: &Scene| {
        let mut verdict = Verdict::default();
        verdict.judge(
            "spoilt on purpose",
            &scene,
            Route::Slices,
            &Route::Slices.draw(other),
        );
        verdict.is_clean()
    };
    assert!(passes(&scene));

    let mut shifted = scene.clone();
    let pixel = 2.0 * eye.length() * 30f64.to_radians().tan() / 120.0;
    shifted.camera.eye += scene.camera.orientation * DVec3::X * pixel / 2.0;
    assert!(!passes(&shifted));

    let mut holed = scene.clone();
    Rc::make_mut(&mut holed.draws[0].mesh)
        .triangles
        .remove(4 * 48 + 4);
    assert!(!passes(&holed));
}
