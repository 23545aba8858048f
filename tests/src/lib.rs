//! What the tests in `tests/suite` are made of.
//!
//! A [`scene::Scene`] is plain data. [`reference`](mod@reference) draws it in `f64`; [`slices`] and
//! [`baked`] draw it with Smalti, by its two routes; and [`judge`] says whether they agree.
//! [`rule`] compares pictures with those that Mesa drew of the stored scenes.
//! With the feature `mesa`, `gl` has Mesa itself judge each piece of OpenGL ES state.

pub mod baked;
#[cfg(feature = "mesa")]
pub mod gl;
pub mod glb;
pub mod judge;
#[cfg(doctest)]
mod manual;
pub mod picture;
pub mod random;
pub mod reference;
pub mod rule;
pub mod scene;
pub mod slices;
pub mod stored;
