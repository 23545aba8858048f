//! Nodes that clips and firmware move.

use glam::{DQuat, DVec3, Quat, dvec3};
use serde_json::json;
use smalti::model::Pose;
use smalti::{Angle, Error, I16F16, Vec3, scalar};
use smalti_bake::Options;

use crate::fixture::{Fixture, TRIANGLE};
use crate::probe::{assert_at, exact, front, played, to_source};
use crate::rigs::{arm, clip, triangle};

#[test]
fn lines_steps_and_splines_pass_where_gltf_says() {
    let ends = [[0.0, 0.0, 0.0], [4.0, 2.0, 0.0]];
    let spline = [
        [0.0; 3],
        ends[0],
        [0.0, 6.0, 0.0],
        [0.0; 3],
        ends[1],
        [0.0; 3],
    ];
    let hermite = |t: f64| {
        dvec3(4.0, 2.0, 0.0) * (3.0 * t * t - 2.0 * t.powi(3))
            + dvec3(0.0, 12.0, 0.0) * (t.powi(3) - 2.0 * t * t + t)
    };
    let cases: [(_, &[_], &dyn Fn(f64) -> DVec3); 3] = [
        ("LINEAR", &ends, &|t| dvec3(4.0, 2.0, 0.0) * t),
        ("STEP", &ends, &|t| dvec3(4.0, 2.0, 0.0) * t.floor()),
        ("CUBICSPLINE", &spline, &hermite),
    ];
    for (interpolation, keys, offset) in cases {
        let mut file = Fixture::triangle();
        clip(
            &mut file,
            (0, "translation", interpolation),
            &[1.0, 3.0],
            keys,
        );
        let baked = file.bake().0;
        for seconds in [-1.0, 0.0, 1.0, 1.3, 2.0, 2.99, 3.0, 50.0] {
            let share = ((seconds - 1.0) / 2.0f64).clamp(0.0, 1.0);
            assert_at(&played(&baked, seconds), &triangle(|it| it + offset(share)));
        }
    }
}

#[test]
fn a_wide_turn_keeps_an_even_pace_and_goes_the_short_way() {
    let mut file = Fixture::triangle();
    let keys = [Quat::IDENTITY, -Quat::from_rotation_z(3.0)].map(|it| it.to_array());
    clip(&mut file, (0, "rotation", "LINEAR"), &[0.0, 3.0], &keys);
    let baked = file.bake().0;
    for seconds in [0.1, 0.7, 1.5, 2.2, 3.0] {
        assert_at(
            &played(&baked, seconds),
            &triangle(|it| DQuat::from_rotation_z(seconds) * it),
        );
    }
}

#[test]
fn a_tree_plays_alike_in_any_unit_and_far_from_the_origin() {
    for (unit, far) in [(1.0, 0.0), (1e-5, 0.0), (3000.0, 0.0), (0.01, 4e6)] {
        let mut file = Fixture::triangle();
        let keys = [Quat::IDENTITY, Quat::from_rotation_z(1.0)].map(|it| it.to_array());
        clip(&mut file, (1, "rotation", "LINEAR"), &[0.0, 1.0], &keys);
        file.json["nodes"] = json!([
            {"mesh": 0, "translation": [2, 0, 0], "scale": [1, 3, 1]},
            {"children": [0], "translation": [far, 0.0, -far], "scale": [unit, unit, unit]},
            {"children": [1]},
        ]);
        file.json["scenes"][0]["nodes"] = json!([2]);
        let place = |it: DVec3| {
            DQuat::from_rotation_z(0.5) * (it * dvec3(1.0, 3.0, 1.0) + DVec3::X * 2.0) * unit
                + dvec3(far, 0.0, -far)
        };
        assert_at(&played(&file.bake().0, 0.5), &triangle(place));
    }
}

/// A triangle that rises from 2 to 3 above a parent this thin, and undoes that parent's scale.
fn above_a_slab(thickness: f32) -> Fixture {
    let mut file = Fixture::triangle();
    file.json["nodes"] = json!([
        {"mesh": 0, "name": "Cup", "translation": [0, 2.0 / thickness, 0], "scale": [1, 1.0 / thickness, 1]},
        {"children": [0], "scale": [1, thickness, 1]},
    ]);
    file.json["scenes"][0]["nodes"] = json!([1]);
    let keys = [2.0, 3.0].map(|height| [0.0, height / thickness, 0.0]);
    clip(&mut file, (0, "translation", "LINEAR"), &[0.0, 1.0], &keys);
    file
}

#[test]
fn a_child_of_a_flattened_node_keeps_its_place_or_is_warned_of() {
    for thickness in [0.5, 0.05, 0.001] {
        let baked = above_a_slab(thickness).bake().0;
        assert!(baked.warnings().is_empty());
        assert_at(&played(&baked, 0.5), &triangle(|it| it + DVec3::Y * 2.5));
    }
    above_a_slab(1e-6)
        .bake()
        .assert_warns("\"Cup\" goes too far out or is scaled too unevenly");
}

#[test]
fn a_skin_keeps_its_shape_below_joints_that_stretch_in_turn() {
    let mut file = arm(json!({}));
    for (node, scale) in [(1, [1.0, 1.0, 9.0]), (2, [1.0, 1.0, 9.0])] {
        clip(
            &mut file,
            (node, "scale", "LINEAR"),
            &[0.0, 1.0],
            &[[1.0; 3], scale],
        );
    }
    assert_at(&played(&file.bake().0, 0.5), &triangle(|it| it));
}

#[test]
fn the_camera_may_fly_far_from_the_model() {
    let mut file = Fixture::triangle();
    file.camera([0.0, 0.0, 5.0], 0.1);
    let keys = [[0.0, 0.0, 5.0], [0.0, 0.0, 100.0]];
    clip(&mut file, (1, "translation", "LINEAR"), &[0.0, 1.0], &keys);
    let baked = file.bake().0;
    front(&baked, |model, pose| {
        pose.play(model.clips().next().unwrap(), I16F16::ONE);
        let eye = to_source(&baked, pose.model().camera().eye());
        assert!(eye.distance(DVec3::Z * 100.0) < 0.01, "{eye}");
    });
}

#[test]
fn a_node_that_rests_at_no_size_can_grow() {
    let mut file = Fixture::triangle();
    file.json["nodes"][0]["scale"] = json!([0, 0, 0]);
    clip(
        &mut file,
        (0, "scale", "LINEAR"),
        &[0.0, 1.0],
        &[[0.0; 3], [500.0; 3]],
    );
    assert_at(
        &played(&file.bake().0, 0.01),
        &triangle(|it| it * 500.0 * 655.0 / 65536.0),
    );
}

fn gauge() -> Fixture {
    let mut file = Fixture::triangle();
    let turned = Quat::from_rotation_z(0.5).to_array();
    file.json["nodes"] = json!([
        {"mesh": 0, "name": "Needle", "translation": [5, 0, 0], "rotation": turned},
        {"children": [0], "scale": [0.01, 0.01, 0.01]},
    ]);
    file.json["scenes"][0]["nodes"] = json!([1]);
    file
}

#[test]
fn firmware_moves_a_named_node_from_where_it_rests() {
    let baked = gauge().bake().0;
    assert_eq!(
        (baked.model().node("needle"), baked.model().node("")),
        (None, None)
    );
    let seen = front(&baked, |model, pose| {
        let needle = model.node("Needle").unwrap();
        // Twice, as in a loop of frames.
        for _ in 0..2 {
            pose.set_rotation(
                needle,
                smalti::Quat::from_axis_angle(Vec3::Y, Angle::degrees(30)),
            );
            pose.set_translation(needle, Vec3::from_f32(0.0, 0.25, 0.0));
            pose.set_scale(needle, Vec3::ints(2, 1, 1));
        }
    });
    let turn = DQuat::from_rotation_z(0.5) * DQuat::from_rotation_y(30f64.to_radians());
    assert_at(
        &seen,
        &triangle(|it| (turn * (it * dvec3(2.0, 1.0, 1.0)) + dvec3(5.0, 0.25, 0.0)) * 0.01),
    );
}

#[test]
fn clips_have_names_and_fade_into_each_other() {
    let mut file = Fixture::triangle();
    clip(
        &mut file,
        (0, "translation", "LINEAR"),
        &[0.0, 2.0],
        &[[0.0; 3], [2.0, 0.0, 0.0]],
    );
    clip(
        &mut file,
        (0, "translation", "STEP"),
        &[0.0],
        &[[0.0, 4.0, 0.0]],
    );
    file.json["animations"][1]["name"] = "Up".into();
    let baked = file.bake().0;
    let seen = front(&baked, |model, pose| {
        let [along, up] = ["translation", "Up"].map(|name| model.clip(name).unwrap());
        assert_eq!(
            (
                along.duration(),
                along.looped(scalar(-0.5)),
                up.looped(scalar(3.0))
            ),
            (scalar(2.0), scalar(1.5), I16F16::ZERO)
        );
        pose.play(up, I16F16::ZERO);
        pose.play(along, along.looped(scalar(5.0)));
        pose.mix(up, I16F16::ZERO, scalar(0.25));
    });
    assert_at(&seen, &triangle(|it| it + dvec3(0.75, 1.0, 0.0)));
    let clips = baked.summary().clips;
    assert_eq!((&*clips[1].name, clips[0].seconds), ("Up", 2.0));
}

#[test]
fn the_camera_rides_on_its_node() {
    let mut file = Fixture::triangle();
    file.camera([0.0, 0.0, 5.0], 0.1);
    let keys = [Quat::IDENTITY, Quat::from_rotation_y(1.0)].map(|it| it.to_array());
    file.push("nodes", json!({"children": [1]}));
    file.json["scenes"][0]["nodes"] = json!([0, 2]);
    clip(&mut file, (2, "rotation", "LINEAR"), &[0.0, 1.0], &keys);
    let baked = file.bake().0;
    front(&baked, |model, pose| {
        pose.play(model.clips().next().unwrap(), I16F16::ONE);
        let (camera, back) = (
            pose.model().camera(),
            DQuat::from_rotation_y(1.0) * DVec3::Z,
        );
        assert!(to_source(&baked, camera.eye()).distance(back * 5.0) < 1e-3);
        assert!(exact(camera.forward()).distance(-back) < 1e-3);
    });
}

#[test]
fn a_pose_states_the_memory_that_it_needs() {
    let baked = gauge().bake().0;
    let (model, minimum) = (baked.model(), baked.model().pose_bytes());
    let given = minimum - 1;
    assert_eq!(
        Pose::new(&model, &mut vec![0; given]).err(),
        Some(Error::Memory { given, minimum })
    );
}

#[test]
fn a_model_that_cannot_move_has_no_rig_and_poses_at_rest() {
    let file = gauge();
    let still = Options::new()
        .still(true)
        .bake(file.write("gauge.glb", file.glb()))
        .unwrap();
    let unnamed = Fixture::new(&TRIANGLE).bake().0;
    assert_eq!(
        (still.model().pose_bytes(), unnamed.model().pose_bytes()),
        (0, 0)
    );
    assert_at(&front(&unnamed, |_, _| {}), &triangle(|it| it));
}
