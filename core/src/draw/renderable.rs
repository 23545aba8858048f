//! What a frame takes, and the containers that are such a thing.

use embedded_graphics_core::pixelcolor::Rgb565;

use super::Pass;
use crate::target::Target;

/// Something that a frame can draw into the target `T`: a [`Draw`](super::Draw), a baked model, an effect,
/// or several. A tuple of up to eight, an array, a slice or an `Option` draws its members in order.
///
/// It is asked once to be binned and then once for each tile, and must submit the same each time.
/// It may make its draws as it goes, so a thousand of them need no more memory than one.
///
/// ```
/// use smalti::{Camera, Draw, Mesh, Pass, Renderable, Rgba, Affine, Vec3};
///
/// /// A row of cubes.
/// struct Fence<'a>(&'a Camera);
///
/// impl Renderable for Fence<'_> {
///     fn submit(&self, pass: &mut Pass<'_, '_>) {
///         for post in -20..20 {
///             let place = Affine::IDENTITY.translate(Vec3::ints(3 * post, 0, -30));
///             Draw::new(&Mesh::CUBE, self.0.place(place), Rgba::WHITE).submit(pass);
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be drawn into the target `{T}`",
    note = "a mesh is drawn by `Draw::new(&mesh, &camera, shader)`, and a model by `model.draw(&camera)`"
)]
pub trait Renderable<T: Target = Rgb565> {
    /// Submits its draws, in order.
    fn submit(&self, pass: &mut Pass<'_, '_, T>);
}

impl<T: Target, D: Renderable<T> + ?Sized> Renderable<T> for &D {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        D::submit(self, pass);
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for [D] {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.iter().for_each(|member| member.submit(pass));
    }
}

impl<T: Target, D: Renderable<T>, const N: usize> Renderable<T> for [D; N] {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.as_slice().submit(pass);
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Option<D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        if let Some(member) = self {
            member.submit(pass);
        }
    }
}

/// Nothing: a frame of it has only its background.
impl<T: Target> Renderable<T> for () {
    fn submit(&self, _: &mut Pass<'_, '_, T>) {}
}

macro_rules! tuples {
    ($(($($member:ident $place:tt),+))+) => {$(
        impl<T: Target, $($member: Renderable<T>),+> Renderable<T> for ($($member,)+) {
            fn submit(&self, pass: &mut Pass<'_, '_, T>) {
                $(self.$place.submit(pass);)+
            }
        }
    )+};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
