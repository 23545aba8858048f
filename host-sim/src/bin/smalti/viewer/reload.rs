//! Bakes a model again when any of its files changes, on a thread, so that the window goes on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};
use std::{fs, panic};

use crate::error::Error;
use crate::stage::LoadedModel;

const POLL_TIME: Duration = Duration::from_millis(200);

/// A file's time and length, if it is there.
type Stamp = Option<(SystemTime, u64)>;
type Stamps = BTreeMap<PathBuf, Stamp>;

pub struct Reloader {
    path: PathBuf,
    options: smalti_bake::Options,
    /// As the files were when the last bake began.
    baked: Stamps,
    /// As the model's folder was then.
    folder: Stamp,
    has_failed: bool,
    /// As the files were at the last look.
    seen: Stamps,
    since_look: Duration,
    baking: Option<JoinHandle<Result<LoadedModel, Error>>>,
}

impl Reloader {
    pub fn new(model: &LoadedModel) -> Self {
        let (path, options) = model.source();
        let mut reloader = Self {
            path: path.to_owned(),
            options: options.clone(),
            baked: Stamps::new(),
            folder: None,
            has_failed: false,
            seen: Stamps::new(),
            since_look: Duration::ZERO,
            baking: None,
        };
        reloader.watch(model.baked().inputs());
        reloader
    }

    /// Gives the outcome of each bake once.
    pub fn poll(&mut self, elapsed: Duration) -> Option<Result<LoadedModel, Error>> {
        if let Some(bake) = self.baking.take_if(|bake| bake.is_finished()) {
            let outcome = bake.join().unwrap_or_else(|it| panic::resume_unwind(it));
            self.has_failed = outcome.is_err();
            if let Ok(model) = &outcome {
                self.watch(model.baked().inputs());
            }
            return Some(outcome);
        }
        self.since_look += elapsed;
        if self.baking.is_none() && self.since_look >= POLL_TIME {
            self.since_look = Duration::ZERO;
            self.look();
        }
        None
    }

    fn look(&mut self) {
        let paths = self.baked.keys();
        let now: Stamps = paths.map(|path| (path.clone(), stamp(path))).collect();
        // The cure for a failure may be a file that was not there, and so is not watched.
        let folder = stamp(&self.path.with_file_name("."));
        let has_changed = now != self.baked || self.has_failed && folder != self.folder;
        // An exporter may still be writing, until two looks agree.
        if has_changed && now == self.seen {
            let (path, options) = (self.path.clone(), self.options.clone());
            self.baking = Some(thread::spawn(move || LoadedModel::open(&path, &options)));
            (self.baked, self.folder) = (now.clone(), folder);
        }
        self.seen = now;
    }

    /// A known file keeps its stamp, so that a save during a bake is not missed.
    fn watch(&mut self, paths: &[PathBuf]) {
        let stamped = paths.iter().map(|path| {
            let known = self.baked.get(path).copied();
            let stamp = known.unwrap_or_else(|| stamp(path));
            (path.clone(), stamp)
        });
        self.baked = stamped.collect();
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok().or_else(|| in_other_case(path))?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The baker would take such a file for one that is missing.
fn in_other_case(path: &Path) -> Option<fs::Metadata> {
    let folded = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
    let entries = fs::read_dir(path.with_file_name(".")).ok()?.flatten();
    let alike = entries
        .map(|it| it.path())
        .filter(|it| folded(it) == folded(path));
    fs::metadata(alike.min()?).ok()
}
