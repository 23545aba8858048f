//! Rules for the crate's modules, checked on its source.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files = paths.flat_map(|path| match path.is_dir() {
        true => files_in(&path),
        false => vec![path],
    });
    files
        .filter(|path| path.extension().is_some_and(|it| it == "rs"))
        .collect()
}

/// Comments may link to anything.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().filter_map(|line| line.split("//").next());
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|name| !name.is_empty())
}

/// The first name of a path, or of each path in a group.
fn heads(path: &str) -> Vec<&str> {
    let (mut starts, mut depth) = (vec![0], 0);
    for (at, letter) in path.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' => depth -= 1,
            ',' if depth == 1 && !path[at + 1..].trim_start().starts_with('}') => starts.push(at),
            _ => {}
        }
        if depth == 0 {
            break;
        }
    }
    let head = |start: usize| names(&path[start..]).next();
    starts.into_iter().filter_map(head).collect()
}

/// The place in `lib.rs` of each module, and of the module that each export comes from.
fn ranks(root: &str) -> HashMap<&str, usize> {
    let modules = root.lines().filter(|line| !line.starts_with(' '));
    let modules = modules.filter_map(|line| names(line).skip_while(|&it| it != "mod").nth(1));
    let mut ranks: HashMap<_, _> = modules.zip(1..).collect();
    for export in root.split("\npub use ").skip(1) {
        let path: Vec<_> = names(export.split(';').next().unwrap()).collect();
        // Another crate stands above them all.
        let rank = ranks.get(path[0]).copied().unwrap_or(0);
        for name in path {
            ranks.entry(name).or_insert(rank);
        }
    }
    ranks
}

#[test]
fn a_module_imports_only_those_above_it() {
    let source = source();
    let root = code_of(&source.join("lib.rs"));
    let (ranks, mut imports, mut wrong) = (ranks(&root), 0, Vec::new());
    for file in files_in(&source) {
        let place = file.strip_prefix(&source).unwrap().with_extension("");
        let modules: Vec<_> = place.iter().filter(|&it| it != "mod").collect();
        if modules == ["lib"] {
            continue;
        }
        let (own, code) = (ranks[modules[0].to_str().unwrap()], code_of(&file));
        let after = |prefix: &str| code.split(prefix).skip(1).flat_map(heads).collect();
        let mut imported: Vec<_> = after("crate::");
        // From a module within the file, as many `super`s end short of the root.
        let climbed: Vec<_> = after(&"super::".repeat(modules.len()));
        let is_module = |name: &&str| root.contains(&format!("mod {name};"));
        imported.extend(climbed.into_iter().filter(is_module));
        for name in imported {
            imports += 1;
            if ranks.get(name).is_none_or(|&rank| rank > own) {
                wrong.push(format!("{} imports {name}", place.display()));
            }
        }
    }
    assert!(imports > 500, "only {imports} imports were found");
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each has its rows under Unsafe code in `docs/architecture.md`.
#[test]
fn few_modules_allow_unsafe_code() {
    let mut allowing = files_in(&source());
    allowing.retain(|file| code_of(file).contains("unsafe_code"));
    allowing.sort();
    let expected = [
        "kernels/mod.rs",
        "lib.rs",
        "raster/asm/mod.rs",
        "simd/mod.rs",
        "stretch/helium.rs",
        "texture/mod.rs",
        "words.rs",
    ];
    assert_eq!(allowing, expected.map(|file| source().join(file)));
}
