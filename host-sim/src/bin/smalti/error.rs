//! What can go wrong between a model and its picture.

use std::io;

use smalti_sim::internal::{UnknownClip, UnknownDemo};

/// It displays as one line.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Renderer(#[from] smalti::Error),
    #[error(transparent)]
    Bake(#[from] smalti_bake::Error),
    #[error(transparent)]
    Save(#[from] io::Error),
    #[error(transparent)]
    UnknownDemo(#[from] UnknownDemo),
    #[error(transparent)]
    UnknownClip(#[from] UnknownClip),
    /// What is named here cannot be done to a scene made in code.
    #[error("{0} needs a MODEL")]
    NeedsModel(&'static str),
    #[error("--eye and --target are the same point")]
    EyeAtTarget,
    #[error("--eye or --target is too far from the model to see it")]
    TooFar,
    #[error("{frames} frames are more than the limit of {limit}; give --frames or a lower --fps")]
    TooManyFrames { frames: u32, limit: u32 },
    #[error("cannot encode the GIF: {0}")]
    Gif(#[from] image::ImageError),
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    #[error("the window failed: {0}")]
    Window(String),
}
