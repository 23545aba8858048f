//! Reads the MTL files that an OBJ names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::error::{Cause, Warnings};
use crate::import::{companions, text};
use crate::inputs;

/// A material, and the folder of the file that defines it.
pub struct Definition {
    pub material: tobj::Material,
    pub folder: PathBuf,
}

#[derive(Default)]
pub struct Library {
    definitions: Vec<Definition>,
    by_name: HashMap<String, usize>,
    /// `None` where several names are alike.
    by_loose_name: HashMap<String, Option<usize>>,
    /// A file could not be read, and a warning has said so.
    pub is_incomplete: bool,
}

impl Library {
    /// Takes the arguments of the `mtllib` statements.
    pub fn load(lists: &[String], folder: &Path, warnings: &mut Warnings) -> Result<Self, Cause> {
        let mut library = Self::default();
        let mut paths = Vec::new();
        for name in lists.iter().flat_map(|list| file_names(list, folder)) {
            let path = companions::find(&[folder], &[name]);
            if paths.contains(&path) {
                continue;
            }
            match inputs::read(&path) {
                Ok(bytes) => {
                    let materials = parse(&text::decode(&bytes))
                        .map_err(|fault| Cause::Malformed(format!("{name}: {fault}")))?;
                    for material in materials {
                        library.define(material, path.parent().unwrap_or(folder), warnings);
                    }
                    paths.push(path);
                }
                Err(error) => {
                    let missing = Cause::Companion(name.into(), error);
                    warnings.push(format!("{missing}; the model is drawn without it"));
                    library.is_incomplete = true;
                }
            }
        }
        Ok(library)
    }

    fn define(&mut self, material: tobj::Material, folder: &Path, warnings: &mut Warnings) {
        let (name, number) = (&material.name, self.definitions.len());
        if self.by_name.contains_key(name) {
            warnings.push(format!(
                "material \"{name}\" is defined more than once; the first is used"
            ));
            return;
        }
        self.by_name.insert(name.clone(), number);
        let alike = self.by_loose_name.entry(loose(name));
        alike.and_modify(|it| *it = None).or_insert(Some(number));
        let folder = folder.into();
        self.definitions.push(Definition { material, folder });
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        let exact = self.by_name.get(name).copied();
        let number = exact.or_else(|| *self.by_loose_name.get(&loose(name))?)?;
        Some(&self.definitions[number])
    }
}

/// A name without its case, its spacing or a comment. "#25" is no comment, but "# red" is.
fn loose(name: &str) -> String {
    let words = name.split_whitespace().take_while(|&word| word != "#");
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Spaces part the names in a list, but may also be inside one.
fn file_names<'a>(list: &'a str, folder: &Path) -> Vec<&'a str> {
    if companions::locate(&[folder], list).is_some() {
        return vec![list];
    }
    let list = text::without_comment(list);
    let mut names = Vec::new();
    let mut start = 0;
    for (at, _) in list.match_indices(char::is_whitespace) {
        let name = list[start..at].trim().trim_matches('"');
        let end = name.as_bytes().last_chunk::<4>();
        if end.is_some_and(|end| end.eq_ignore_ascii_case(b".mtl")) {
            names.push(name);
            start = at;
        }
    }
    names.push(list[start..].trim());
    names
}

/// `tobj` gets only the statements that matter, in the one spelling that it takes: it panics on a
/// colour of one number, and refuses a file for a fault in a statement that is never used.
fn parse(source: &str) -> Result<Vec<tobj::Material>, String> {
    let mut plain = String::new();
    for (number, line) in text::lines(source) {
        let statement = respell(line).map_err(|fault| format!("line {number}: {fault}"))?;
        plain.extend([&statement, "\n"]);
    }
    let parsed = tobj::load_mtl_buf(&mut plain.as_bytes());
    Ok(parsed.map_err(|fault| fault.to_string())?.0)
}

fn respell(line: &str) -> Result<String, String> {
    let (keyword, rest) = text::first_word(line);
    let numbers = || -> Result<Vec<_>, _> {
        let words = text::without_comment(rest).split_whitespace();
        let words = words.filter(|&word| word != "-halo");
        words.map(text::finite_number).collect()
    };
    let color = |keyword: &str| match numbers()?[..] {
        [grey] => Ok(format!("{keyword} {grey} {grey} {grey}")),
        [red, green, blue, ..] => Ok(format!("{keyword} {red} {green} {blue}")),
        _ => Err(format!("{keyword} needs one number or three")),
    };
    let scalar = |keyword: &str| match numbers()?[..] {
        [value, ..] => Ok(format!("{keyword} {value}")),
        _ => Err(format!("{keyword} needs a number")),
    };
    match keyword.to_ascii_lowercase().as_str() {
        // A material without a name is never used, but it ends the one before.
        "newmtl" if rest.is_empty() => Ok("newmtl (null)".into()),
        _ if rest.is_empty() => Ok(String::new()),
        "newmtl" => Ok(format!("newmtl {rest}")),
        "kd" if rest.starts_with("spectral") || rest.starts_with("xyz") => {
            Ok(format!("spectral {rest}"))
        }
        "kd" => color("Kd"),
        "ke" => Ok(color("Ke").unwrap_or_default()),
        "ns" => Ok(scalar("Ns").unwrap_or_default()),
        "pm" => Ok(scalar("Pm").unwrap_or_default()),
        "pr" => Ok(scalar("Pr").unwrap_or_default()),
        "d" => scalar("d"),
        "tr" => scalar("Tr"),
        "map_kd" => Ok(format!("map_Kd {rest}")),
        "map_d" => Ok(format!("map_d {rest}")),
        "bump" | "map_bump" | "norm" => Ok(format!("bump {rest}")),
        _ => Ok(String::new()),
    }
}
