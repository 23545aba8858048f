//! Runs the `smalti` command as a user does.

mod bake;
mod command;
mod folder;
mod gif;
mod lighting;
mod render;
mod stage;
mod view;
mod views;
