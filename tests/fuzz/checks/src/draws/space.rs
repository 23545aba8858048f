//! Cameras and transforms.

use smalti::{Affine, Camera, I16F16, Mat3, Vec3};

use super::input::{Input, ONE};

pub fn camera(input: &mut Input) -> Camera {
    let mut lens = if input.one_in(3) {
        Camera::orthographic(input.number(1, 4))
    } else {
        Camera::perspective(input.angle(40, 120))
    };
    if input.any() {
        let near = I16F16::from_bits(input.int(ONE / 64, 2 * ONE));
        lens = lens.range(near, input.number(3, 15));
    }
    if input.one_in(4) {
        lens = lens.span_shorter_side();
    }
    let eye = input.vector(3);
    match input.below(8) {
        0..2 => lens.look_at(Vec3::ints(0, 0, 3), Vec3::ZERO),
        2..6 => lens.look_at(eye, Vec3::ZERO),
        6 => lens.look_at_with_up(eye, input.vector(1), input.vector(1)),
        _ => lens.pose(eye, input.rotation()),
    }
}

pub fn transform(input: &mut Input) -> Affine {
    (0..input.below(4)).fold(Affine::IDENTITY, |so_far, _| match input.below(5) {
        0 => so_far.translate(input.vector(1)),
        1 => so_far.rotate(input.rotation()),
        2 => so_far.stretch(input.vector(2)),
        3 => {
            // Again and again, to reach the ends of a matrix's exponent.
            let times = if input.wild() { input.below(12) } else { 1 };
            let factor = input.number(0, 3);
            (0..times).fold(so_far, |scaled, _| scaled.scale(factor))
        }
        _ => {
            let [x, y, z] = [(); 3].map(|()| input.vector(1));
            so_far.then(&Affine::new(Mat3::from_columns(x, y, z), Vec3::ZERO))
        }
    })
}
