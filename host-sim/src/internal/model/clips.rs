//! Finds the clip that `--clip` names.

use smalti::Model;

/// What was asked for, and the names that the model has.
#[derive(Debug, thiserror::Error)]
#[error("there is no clip {0:?}; {clips}", clips = list(.1))]
pub struct UnknownClip(String, Vec<String>);

/// The number of the clip that has this name, or else this number.
pub fn find_clip(model: &Model<'_>, wanted: &str) -> Result<usize, UnknownClip> {
    let names = Vec::from_iter(model.clips().map(|clip| clip.name().to_owned()));
    let numbered = wanted.parse().ok().filter(|&it| it < names.len());
    let found = names.iter().position(|name| name == wanted).or(numbered);
    found.ok_or_else(|| UnknownClip(wanted.to_owned(), names))
}

fn list(names: &[String]) -> String {
    let numbered = names.iter().enumerate();
    let list = Vec::from_iter(numbered.map(|(number, name)| format!("{number} {name:?}")));
    match list.is_empty() {
        true => "the model has none".into(),
        false => format!("the clips are {}", list.join(", ")),
    }
}
