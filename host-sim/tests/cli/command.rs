//! Runs the command in a folder.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::RgbImage;

use crate::folder::Folder;

impl Folder {
    pub fn contents(&self) -> HashSet<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(self.path())
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    /// With no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_smalti"));
        command
            .args(arguments.split_whitespace())
            .env_remove("DISPLAY")
            .current_dir(self.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a command prints, which must succeed.
    #[track_caller]
    pub fn stdout(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbImage {
        let output = self.run(&format!("render {arguments} --out out.png"));
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
        self.picture("out.png")
    }

    /// Checks for one line with all of `words`, a failing exit and an untouched folder.
    #[track_caller]
    pub fn assert_refuses(&self, arguments: &str, words: &[&str]) {
        let before = self.contents();
        let output = self.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{message}");
        let line = message.strip_suffix('\n').unwrap();
        assert!(
            line.starts_with("error: ") && !line.contains(char::is_control),
            "{message}"
        );
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
        assert_eq!(self.contents(), before);
    }
}
