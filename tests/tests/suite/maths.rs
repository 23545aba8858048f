//! Angles, vectors, rotations, matrices and cameras against `f64`.

use std::f64::consts::TAU;
use std::hint::black_box;

use glam::{DMat3, DQuat, DVec3};
use micromath::Quaternion;
use micromath::vector::{F32x2, F32x3};
use smalti::fixed::types::{I2F30, U0F32};
use smalti::{Affine, Angle, Camera, I16F16, Mat3, NormalMatrix, Quat, Vec2, Vec3, scalar};
use smalti_tests::random::{Dice, cases};
use smalti_tests::scene::Pose;
use smalti_tests::slices::{self, angle, rotation, vector};

/// A step of `I16F16`.
const STEP: f64 = 1.0 / 65536.0;
/// The error of a rotation, or of a matrix beside its largest entry: eight of 30 bits' steps.
const FINE: f64 = 1.0 / (1 << 27) as f64;

fn real(Vec3 { x, y, z }: Vec3) -> DVec3 {
    [x, y, z].map(I16F16::to_num).into()
}

fn real_rotation(rotation: Quat) -> DQuat {
    DQuat::from_array(rotation.to_xyzw().map(I2F30::to_num))
}

/// A vector that `Vec3` holds exactly.
fn exact(dice: &mut Dice, reach: f64) -> DVec3 {
    let reach = dice.magnitude(0.01..reach);
    real(vector(dice.point(reach)))
}

fn each_seed(check: impl Fn(&mut Dice)) {
    (0..cases(2000)).for_each(|seed| check(&mut Dice::new(seed.into())));
}

#[track_caller]
fn assert_near(actual: Vec3, expected: DVec3, error: f64) {
    let expected = expected.clamp(DVec3::splat(-32768.0), DVec3::splat(32768.0 - STEP));
    assert!(
        real(actual).abs_diff_eq(expected, error),
        "{} is not within {error} of {expected}",
        real(actual)
    );
}

#[track_caller]
fn assert_same_rotation(actual: Quat, expected: DQuat, error: f64) {
    let actual = real_rotation(actual);
    assert!(
        actual.abs_diff_eq(expected, error) || actual.abs_diff_eq(-expected, error),
        "{actual} is not {expected}"
    );
}

#[test]
fn sine_and_cosine_are_within_their_stated_error() {
    let eighths = (0..8u32).flat_map(|i| [u32::MAX, 0, 1].map(|near| (i << 29).wrapping_add(near)));
    for bits in (0..u32::MAX).step_by(40_009).chain(eighths) {
        let turns = U0F32::from_bits(bits);
        let (sin, cos) = Angle::from_turns(turns).precise_sin_cos();
        let (true_sin, true_cos) = (turns.to_num::<f64>() * TAU).sin_cos();
        let error = (sin.to_num::<f64>() - true_sin)
            .abs()
            .max((cos.to_num::<f64>() - true_cos).abs());
        assert!(error <= FINE, "{turns} turns");
    }
}

#[test]
fn angles_wrap_at_a_full_turn() {
    assert_eq!(Angle::degrees(360), Angle::ZERO);
    assert_eq!(Angle::degrees(-90), Angle::degrees(270));
    assert_eq!(
        Angle::degrees(270) + Angle::degrees(180),
        Angle::degrees(90)
    );
    assert_eq!(Angle::ZERO - Angle::degrees(45), -Angle::degrees(45));
    assert_eq!(Angle::fraction(9000, 4000), Angle::degrees(90));
    assert_eq!(Angle::fraction(7, 0), Angle::ZERO);
    assert_eq!(Angle::degrees(i32::MIN), Angle::degrees(i32::MIN % 360));
    assert_eq!(
        Angle::degrees(90).precise_sin_cos(),
        (I2F30::ONE, I2F30::ZERO)
    );
}

#[test]
fn vector_arithmetic_is_right_to_a_step_and_saturates() {
    each_seed(|dice| {
        let (a, b) = (exact(dice, 32_000.0), exact(dice, 32_000.0));
        let (p, q) = (vector(a), vector(b));
        assert_near(p + q, a + b, 0.0);
        assert_near(p - q, a - b, 0.0);
        assert_near(p * q.x, a * b.x, STEP);
        assert_near(p.cross(q), a.cross(b), STEP);
        assert_near(p.normalize(), a.normalize_or_zero(), STEP);
        assert_near(
            Vec3::new(p.dot(q), p.length(), q.length()),
            DVec3::new(a.dot(b), a.length(), b.length()),
            STEP,
        );
    });
    assert_eq!(Vec3::ZERO.normalize(), Vec3::ZERO);
    assert_eq!(
        -(Vec2::ints(1, 2) + Vec2::ints(3, 5)) * scalar(2.0),
        Vec2::ints(-8, -14)
    );
}

#[test]
fn rotations_turn_compose_and_undo() {
    each_seed(|dice| {
        let (axis, degrees) = (exact(dice, 1000.0), dice.number(-720.0..720.0));
        let first = Quat::from_axis_angle(vector(axis), angle(degrees));
        let true_first = DQuat::from_axis_angle(axis.normalize(), degrees.to_radians());
        assert_same_rotation(first, true_first, FINE);

        let (true_second, point) = (dice.rotation(), exact(dice, 10_000.0));
        let (second, both) = (rotation(true_second), true_second * true_first);
        assert_same_rotation(first.then(second), both, 2.0 * FINE);
        assert_eq!(second * first, first.then(second));
        assert_same_rotation(first * first.inverse(), DQuat::IDENTITY, FINE);
        assert_near(
            second.rotate(vector(point)),
            true_second * point,
            STEP + point.length() * 2.0 * FINE,
        );
    });
    assert_eq!(
        Quat::from_axis_angle(Vec3::ZERO, Angle::degrees(70)),
        Quat::IDENTITY
    );
    assert_eq!(Quat::from_xyzw([I2F30::ZERO; 4]), Quat::IDENTITY);
}

#[test]
fn a_rotation_built_up_over_many_frames_drifts_only_by_its_rounding() {
    let axis = Vec3::ints(1, 2, 3);
    let step = Quat::from_axis_angle(axis, Angle::fraction(1, 1024));
    let total = (0..1024 * 50).fold(Quat::IDENTITY, |total, _| total.then(step));
    assert_same_rotation(total, DQuat::IDENTITY, 1024.0 * 50.0 * FINE);
}

#[test]
fn matrices_apply_compose_and_transpose() {
    each_seed(|dice| {
        let [(first, true_first), (second, true_second)] = [(); 2].map(|()| {
            let [x, y, z] = [(); 3].map(|()| exact(dice, 100.0));
            (
                Mat3::from_columns(vector(x), vector(y), vector(z)),
                DMat3::from_cols(x, y, z),
            )
        });
        let point = exact(dice, 100.0);
        assert_near(first.apply(vector(point)), true_first * point, STEP);
        assert_near(
            first.transpose().apply(vector(point)),
            true_first.transpose() * point,
            STEP,
        );
        let both = true_second * true_first;
        let largest = both.abs().to_cols_array().into_iter().fold(0.0, f64::max);
        assert_near(
            (second * first).apply(vector(point)),
            both * point,
            STEP + largest * point.length() * FINE,
        );
    });
}

#[test]
fn a_matrix_keeps_its_precision_far_outside_the_range_of_a_number() {
    let turned = Affine::IDENTITY.rotate_x(Angle::degrees(20));
    let scaled = |from: Affine, factor| (0..6).fold(from, |it, _| it.scale(scalar(factor)));
    let point = Vec3::ints(100, 200, 300);
    for (out, back) in [(4096.0, 1.0 / 4096.0), (1.0 / 4096.0, 4096.0)] {
        assert_near(
            scaled(scaled(turned, out), back).apply(point),
            real(turned.apply(point)),
            STEP,
        );
    }
}

#[test]
fn transforms_apply_their_steps_in_order() {
    each_seed(|dice| {
        let [first, second] = [(); 2].map(|()| Pose {
            scale: exact(dice, 4.0),
            rotation: dice.rotation(),
            translation: exact(dice, 100.0),
        });
        let point = exact(dice, 100.0);
        let both = slices::transform(&second) * slices::transform(&first);
        let expected = (second.matrix() * first.matrix()).transform_point3(point);
        assert_near(both.apply(vector(point)), expected, 2.0 * STEP);
    });
    let (quarter, start) = (Angle::degrees(90), Affine::IDENTITY);
    assert_eq!(start.rotate_x(quarter).apply(Vec3::Y), Vec3::Z);
    assert_eq!(start.rotate_y(quarter).apply(Vec3::Z), Vec3::X);
    assert_eq!(
        start.translate(Vec3::X).rotate_z(quarter).apply(Vec3::ZERO),
        Vec3::Y
    );
}

#[test]
fn a_turn_about_an_axis_is_right_at_any_angle() {
    each_seed(|dice| {
        let turn = Angle::from_turns(U0F32::from_bits(dice.rng.u32(..)));
        let (radians, point) = (turn.turns().to_num::<f64>() * TAU, exact(dice, 100.0));
        let turns = [Affine::rotate_x, Affine::rotate_y, Affine::rotate_z];
        for (rotate, axis) in turns.into_iter().zip(DVec3::AXES) {
            let actual = rotate(Affine::IDENTITY, turn).apply(vector(point));
            assert_near(actual, DMat3::from_axis_angle(axis, radians) * point, STEP);
        }
    });
}

#[test]
fn normals_stay_at_right_angles_under_any_scale() {
    // A step of the 8-bit colour that the normal will light.
    const ERROR: f64 = 1.0 / 255.0;
    each_seed(|dice| {
        let (size, even) = (dice.magnitude(0.01..1000.0), dice.rng.bool());
        let scale = [(); 3].map(|()| {
            size * dice.pick(&[-1.0, 1.0]) * if even { 1.0 } else { dice.magnitude(0.1..1.0) }
        });
        let pose = Pose {
            scale: real(vector(scale.into())),
            rotation: dice.rotation(),
            ..Pose::default()
        };
        let normals = NormalMatrix::new(&slices::transform(&pose).linear);
        let (normal, light) = (dice.direction(), dice.direction());
        let expected = (pose.matrix().matrix3.inverse().transpose() * normal).normalize();
        assert_near(normals.apply(vector(normal)), expected, ERROR);
        match normals.pull_back(vector(light)) {
            Some(local) => assert!((real(local).dot(normal) - light.dot(expected)).abs() < ERROR),
            None => assert!(!even),
        }
    });
}

#[test]
fn a_camera_looks_at_its_target() {
    each_seed(|dice| {
        let (eye, target) = (exact(dice, 32_000.0), exact(dice, 32_000.0));
        let lens = Camera::perspective(Angle::degrees(60));
        let camera = lens.look_at(vector(eye), vector(target));
        assert_near(camera.eye(), eye, 0.0);
        assert_near(camera.forward(), (target - eye).normalize(), STEP);
        let turn = dice.rotation();
        assert_near(
            lens.pose(Vec3::ZERO, rotation(turn)).forward(),
            turn * DVec3::NEG_Z,
            STEP,
        );
    });
}

#[test]
fn constants_equal_what_is_made_at_run_time() {
    const fn make(degrees: i32, x: f32) -> (Affine, Camera) {
        let (angle, point) = (Angle::degrees(degrees), Vec3::from_f32(x, 2.0, -0.25));
        let turn = Quat::from_axis_angle(point.cross(Vec3::Y).normalize(), Angle::radians(x));
        let pose = Affine::IDENTITY
            .stretch(point)
            .rotate(turn)
            .translate(point);
        (
            pose,
            Camera::perspective(angle)
                .range(scalar(x), scalar(9.0))
                .look_at(point, Vec3::X),
        )
    }
    assert_eq!(const { make(50, 0.7) }, make(black_box(50), black_box(0.7)));
}

#[test]
fn floats_convert_to_the_nearest_number() {
    each_seed(|dice| {
        let floats = (dice.direction() * dice.magnitude(1e-6..1e5)).as_vec3();
        assert_near(floats.to_array().into(), floats.into(), STEP / 2.0);
        let radians = dice.number(-20.0..20.0) as f32;
        let error = (Angle::radians(radians) - angle(f64::from(radians).to_degrees())).turns();
        // An `f32` has 24 bits, of up to four turns.
        assert!(error.min(error.wrapping_neg()) < 4.0 / f64::from(1 << 23));
    });
    assert_eq!(
        [f32::NAN, f32::INFINITY, -1e9].map(scalar),
        [I16F16::ZERO, I16F16::MAX, I16F16::MIN]
    );
    assert_eq!(Angle::radians(f32::NAN), Angle::ZERO);
}

#[test]
fn a_float_quaternion_of_any_length_gives_its_rotation() {
    each_seed(|dice| {
        let turn = dice.rotation();
        let [x, y, z, w] = (turn * dice.magnitude(1e-4..1e6)).as_quat().to_array();
        assert_same_rotation(Quat::from_f32(x, y, z, w), turn, f32::EPSILON.into());
    });
    assert_eq!(Quat::from_f32(f32::NAN, 0.0, 0.0, 0.0), Quat::IDENTITY);
}

#[test]
fn micromath_values_convert_both_ways() {
    let sensed = F32x3 {
        x: 0.5,
        y: -2.0,
        z: 9.75,
    };
    assert_near(sensed.into(), DVec3::new(0.5, -2.0, 9.75), 0.0);
    assert_eq!(F32x3::from(Vec3::from(sensed)), sensed);
    assert_eq!(Vec2::from(F32x2 { x: 3.0, y: -4.0 }), Vec2::ints(3, -4));

    // micromath puts `w` first.
    let turn = Quat::from(Quaternion::new(0.8, 0.2, -0.4, 0.4));
    assert_same_rotation(
        turn,
        DQuat::from_xyzw(0.2, -0.4, 0.4, 0.8),
        f32::EPSILON.into(),
    );
    assert_same_rotation(
        Quaternion::from(turn).into(),
        real_rotation(turn),
        f32::EPSILON.into(),
    );
}
