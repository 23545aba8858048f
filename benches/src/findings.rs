//! What the checks of one CPU have to say. It is kept until they end, as CPUs run side by side.

use anyhow::{Context, Error, Result};

#[derive(Default)]
pub struct Findings {
    pub text: String,
    pub failures: Vec<Error>,
}

impl Findings {
    pub fn say(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    pub fn require(&mut self, check: Result<()>) {
        self.failures.extend(check.err());
    }

    pub fn require_all(&mut self, subject: &str, checks: impl IntoIterator<Item = Result<()>>) {
        for check in checks {
            self.require(check.with_context(|| subject.to_owned()));
        }
    }

    /// For a check that describes its success.
    pub fn report(&mut self, check: Result<String>) {
        let check = check.map(|line| self.say(line));
        self.require(check);
    }
}
