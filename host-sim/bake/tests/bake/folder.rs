//! A folder of source files, for the formats that tests write out as text.

use std::fs;

use glam::DVec3;
use smalti_bake::{Error, Options};
use tempfile::TempDir;

use crate::blob::Blob;

pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn try_bake(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Blob, Error> {
        let path = self.0.path().join(name);
        // As in `Fixture::write`.
        fs::remove_file(&path).ok();
        fs::write(&path, bytes).unwrap();
        Options::new().bake(path).map(Blob)
    }

    #[track_caller]
    pub fn bake(&self, name: &str, bytes: impl AsRef<[u8]>) -> Blob {
        self.try_bake(name, bytes).unwrap()
    }

    #[track_caller]
    pub fn assert_refuses(&self, name: &str, bytes: impl AsRef<[u8]>, words: &str) {
        let line = self.try_bake(name, bytes).err().unwrap().to_string();
        assert!(line.contains(name) && line.contains(words), "{line}");
        assert!(
            !line.contains(char::is_control) && line.len() < 1000,
            "{line}"
        );
    }
}

/// The same text as other systems and editors save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let commented = format!("# café\n{text}");
    let marked = format!("\u{feff}{text}");
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.replace('\n', " \n\n  ").into(),
        text.trim_end().into(),
        commented.chars().map(|it| it as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

/// Twice a face's area, along its normal.
pub fn area([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

/// The same faces, to a millionth of the world's size.
#[track_caller]
pub fn assert_same_shape(a: &Blob, b: &Blob) {
    let [a, b] = [a, b].map(Blob::faces);
    assert_eq!(a.len(), b.len());
    let is_near = |a: &[DVec3; 3], b: &[DVec3; 3]| (0..3).all(|it| a[it].distance(b[it]) < 0.016);
    for face in &a {
        assert!(b.iter().any(|other| is_near(face, other)), "{face:?} {b:?}");
    }
}
