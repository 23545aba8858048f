//! Bakes small glTF files, which the tests build, and reads the records back.

mod blob;
mod faults;
mod files;
mod fixture;
mod geometry;
mod materials;
mod meshlets;
mod view;
