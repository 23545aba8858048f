//! Where a pixel's surface was in the last frame, from its depth and two placements.

use embedded_graphics_core::geometry::{Point, Size};
use fixed::types::I16F16;

use crate::math::real::{Real, Vector, cross, dot};
use crate::math::wide;
use crate::simd::Reciprocal;
use crate::view::{Camera, Placement};

/// The fraction bits of a [`Velocity`].
pub const FRACTION: u32 = 6;

/// How far a surface has moved since the last frame, right and down. Each is within 256 pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Velocity(pub [i32; 2]);

impl Velocity {
    pub const STILL: Self = Self([0; 2]);
    /// Of what was behind the eye, or too far off.
    pub const UNKNOWN: Self = Self([-1 << 14; 2]);

    /// Its second bit is set.
    #[inline(always)]
    pub fn to_word(self) -> u32 {
        let [x, y] = self.0.map(|part| part as u32 & 0x7fff);
        x << 17 | y << 2 | 2
    }

    #[inline(always)]
    pub fn from_word(word: u32) -> Self {
        Self([word as i32 >> 17, (word << 15) as i32 >> 17])
    }
}

/// The velocities of one rigid thing.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motion {
    /// From `(x, y, depth, 1)` to the last frame's `(x w, y w, w)`, in which `x` and `y` are one at
    /// 1024 pixels from the screen's middle. `None` if nothing has moved.
    rows: Option<[[i32; 4]; 3]>,
    /// In the steps of a velocity.
    middle: [i32; 2],
}

impl Motion {
    pub const NONE: Self = Self {
        rows: None,
        middle: [0; 2],
    };

    pub fn new(last: Placement<'_>, now: Placement<'_>, screen: Size) -> Self {
        let has_moved = (last.camera, last.transform) != (now.camera, now.transform);
        Self {
            rows: has_moved.then(|| rows(&last, &now, screen)),
            middle: [screen.width, screen.height].map(|side| (side as i32 - 1) << (FRACTION - 1)),
        }
    }

    #[inline(always)]
    pub fn is_still(&self) -> bool {
        self.rows.is_none()
    }

    /// For a pixel of a screen of up to 1024 a side.
    #[inline(never)]
    pub fn at(&self, position: Point, depth: I16F16) -> Velocity {
        let Some(rows) = &self.rows else {
            return Velocity::STILL;
        };
        let x = (position.x << FRACTION) - self.middle[0];
        let y = (position.y << FRACTION) - self.middle[1];
        let apply = |&[a, b, c, offset]: &[i32; 4]| {
            wide::product(a, x)
                + wide::product(b, y)
                + wide::product(c, depth.to_bits())
                + (i64::from(offset) << 16)
        };
        let (across, down, w) = (apply(&rows[0]), apply(&rows[1]), apply(&rows[2]));
        if across.abs().max(down.abs()) >= w {
            return Velocity::UNKNOWN;
        }
        let excess = (wide::width(w as u64) - 30).max(0);
        let Reciprocal { mantissa, zeros } = Reciprocal::of((w >> excess) as u32);
        let divided = |side: i64| {
            let side = ((side >> excess) as i32) << (zeros - 2);
            (crate::simd::mul_high(side, mantissa) + (1 << 11)) >> 12
        };
        match [x - divided(across), y - divided(down)] {
            parts @ [-0x3fff..0x4000, -0x3fff..0x4000] => Velocity(parts),
            _ => Velocity::UNKNOWN,
        }
    }
}

/// Goes from the screen back to the mesh by `now`, and on to the screen by `last`. For what is scaled
/// flat there is no way back, and every `w` is zero.
fn rows(last: &Placement<'_>, now: &Placement<'_>, screen: Size) -> [[i32; 4]; 3] {
    const O: Real = Real::ZERO;
    let one = Real::new(1, 0);
    let ((columns, origin), (last_columns, last_origin)) = (view(now), view(last));
    let cofactors = [0, 1, 2].map(|i| cross(&columns[(i + 1) % 3], &columns[(i + 2) % 3]));
    let volume = dot(&cofactors[0], &columns[0]);
    if volume.mantissa == 0 {
        return [[0; 4]; 3];
    }
    let turned = |vector: &Vector| {
        let in_mesh = cofactors.map(|row| dot(&row, vector) * volume.inverse());
        [0, 1, 2].map(|i| dot(&last_columns.map(|column| column[i]), &in_mesh))
    };
    let (origin, pixel) = (turned(&origin), gain(now.camera, screen).inverse());

    // What each input adds to the point in the camera's space, and to that point's divisor.
    let [near, far] = [now.camera.near(), now.camera.far()].map(Real::from);
    let (depth, constant) = match now.camera.is_perspective() {
        true => (
            ([O; 3], far.inverse() - near.inverse()),
            ([O, O, one], near.inverse()),
        ),
        false => (([O, O, far - near], O), ([O, O, near], one)),
    };
    let gain = gain(last.camera, screen);
    let columns =
        [([pixel, O, O], O), ([O, pixel, O], O), depth, constant].map(|(point, divisor)| {
            let point = turned(&point);
            let [x, y, z] = [0, 1, 2].map(|i| point[i] + (last_origin[i] - origin[i]) * divisor);
            [
                x * gain,
                y * gain,
                if last.camera.is_perspective() {
                    z
                } else {
                    divisor
                },
            ]
        });
    let largest = columns
        .as_flattened()
        .iter()
        .fold(O.exponent, |most, it| most.max(it.exponent));
    [0, 1, 2].map(|i| {
        columns.map(|column| wide::narrow(column[i].mantissa.into(), column[i].exponent - largest))
    })
}

/// Where the mesh's axes and its origin are in the camera's space.
fn view(placement: &Placement<'_>) -> ([Vector; 3], Vector) {
    let Placement {
        camera, transform, ..
    } = placement;
    let linear = transform.linear.then(&camera.axes).transpose();
    let entry = |entry: i32| Real::new(entry.into(), linear.exponent - 30);
    let (origin, eye) = (transform.translation.to_bits(), camera.eye().to_bits());
    let along = |axis| Real::new(wide::dot(&axis, &origin) - wide::dot(&axis, &eye), -46);
    (
        linear.rows.map(|column| column.map(entry)),
        camera.axes.rows.map(along),
    )
}

/// The 1024s of pixels that a length of one takes; with perspective, at a distance of one.
fn gain(camera: &Camera, screen: Size) -> Real {
    let side = match camera.span_shorter_side() == *camera {
        true => screen.width.min(screen.height),
        false => screen.height,
    };
    Real::new(
        i64::from(camera.zoom.mantissa) * i64::from(side),
        camera.zoom.exponent - 11,
    )
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::math::{Affine, Angle, Vec3};

    const SCREEN: Size = Size::new(240, 321);

    /// The pixel and the depth at which a point of the mesh is seen.
    fn seen(
        Placement {
            camera, transform, ..
        }: Placement<'_>,
        point: [f64; 3],
    ) -> [f64; 3] {
        let real = |bits: i32, exponent: i32| f64::from(bits) * 2f64.powi(exponent);
        let times = |row: [i32; 3], exponent, vector: [f64; 3]| -> f64 {
            (0..3)
                .map(|i| real(row[i], exponent - 30) * vector[i])
                .sum()
        };
        let from_eye = [0, 1, 2].map(|i| {
            let origin = transform.translation.to_bits()[i] - camera.eye.to_bits()[i];
            times(transform.linear.rows[i], transform.linear.exponent, point) + real(origin, -16)
        });
        let [x, y, z] = camera.axes.rows.map(|row| times(row, 0, from_eye));
        let [near, far] = [camera.near(), camera.far()].map(I16F16::to_num::<f64>);
        let (w, depth) = match camera.perspective {
            true => (z, (1.0 - near / z) / (1.0 - near / far)),
            false => (1.0, (z - near) / (far - near)),
        };
        let gain = real(camera.zoom.mantissa, camera.zoom.exponent) * 120.0 / w;
        [119.5 + x * gain, 160.0 + y * gain, depth]
    }

    #[test]
    fn a_velocity_leads_to_where_the_point_was_at_any_scale() {
        for (unit, perspective) in [
            (0.01, true),
            (1.0, true),
            (900.0, true),
            (0.01, false),
            (900.0, false),
        ] {
            let length = |value: f64| I16F16::from_num(value * unit);
            let at = |x, y, z| Vec3::new(length(x), length(y), length(z));
            let camera = |zoom: i32, eye| {
                let lens = match perspective {
                    true => Camera::perspective(Angle::degrees(zoom)),
                    false => Camera::orthographic(length(f64::from(zoom) / 20.0)),
                };
                lens.span_shorter_side()
                    .range(length(1.0), length(30.0))
                    .look_at(eye, at(20.0, 0.0, 0.0))
            };
            let pose = |degrees, x| {
                let mirrored = Affine::IDENTITY.stretch(at(1.0, -0.5, 2.0));
                mirrored
                    .rotate_y(Angle::degrees(degrees))
                    .translate(at(x, 0.0, 0.0))
            };
            let cameras = [
                camera(60, at(21.0, 1.0, 6.0)),
                camera(55, at(20.5, 1.2, 5.0)),
            ];
            let (last, now) = (
                cameras[0].place(pose(30, 20.0)),
                cameras[1].place(pose(40, 20.3)),
            );
            let motion = Motion::new(last, now, SCREEN);
            for corner in 0..8 {
                let mut point = [1, 2, 4].map(|bit| if corner & bit == 0 { -0.7 } else { 0.8 });
                // Slides the point to a pixel's centre.
                let [x, y, _] = seen(now, point).map(f64::round);
                for _ in 0..40 {
                    let from = seen(now, point);
                    let [a, b] = [0, 1].map(|axis| {
                        let mut moved = point;
                        moved[axis] += 1e-3;
                        let to = seen(now, moved);
                        [0, 1].map(|i| (to[i] - from[i]) * 1e3)
                    });
                    let (right, down, area) = (x - from[0], y - from[1], a[0] * b[1] - a[1] * b[0]);
                    point[0] += (right * b[1] - down * b[0]) / area;
                    point[1] += (down * a[0] - right * a[1]) / area;
                }
                let (was, depth) = (seen(last, point), I16F16::from_num(seen(now, point)[2]));
                let velocity = motion.at(Point::new(x as i32, y as i32), depth);
                assert!(Velocity::from_word(velocity.to_word()) == velocity);
                for (found, exact) in velocity.0.into_iter().zip([x - was[0], y - was[1]]) {
                    let found = f64::from(found) / 64.0;
                    assert!(
                        (found - exact).abs() < 0.02,
                        "{unit}: {found} is not {exact}"
                    );
                }
            }
        }
    }
}
