//! Fixed-point angles, vectors, quaternions and matrices.
//!
//! Everything here is `const`, and saturates instead of overflowing. `f32` is only converted, at
//! the boundary; with literal arguments the compiler does it.

mod affine;
mod angle;
mod convert;
pub(crate) mod curves;
pub(crate) mod direction;
mod matrix;
mod normal;
mod quat;
pub(crate) mod real;
mod vector;
pub(crate) mod wide;

pub use affine::Affine;
pub use angle::Angle;
pub use convert::scalar;
pub use matrix::Mat3;
pub use normal::NormalMatrix;
pub use quat::Quat;
pub use vector::{Vec2, Vec3};
