//! `recorded.tsv`: the counts and code sizes that a change may not worsen unnoticed.

use std::collections::BTreeMap;
use std::{fmt, fs, path::PathBuf, str::FromStr};

use anyhow::{Context, Result, bail, ensure};

use crate::{cpu::Cpu, repository};

const HEADER: &str = "cpu\tfigure\tvalue";
const MOST_RISE_PERCENT: u64 = 2;

/// By CPU, then by the figure's name.
#[derive(Default)]
pub struct Recorded(BTreeMap<String, BTreeMap<String, u64>>);

impl Recorded {
    pub fn load() -> Result<Self> {
        let read = || fs::read_to_string(path())?.parse();
        read().with_context(|| path().display().to_string())
    }

    pub fn save(&self) -> Result<()> {
        fs::write(path(), self.to_string()).with_context(|| path().display().to_string())
    }

    /// Forgets this CPU's other figures.
    pub fn replace(&mut self, cpu: Cpu, figures: Vec<(String, u64)>) {
        self.0.insert(cpu.to_string(), BTreeMap::from_iter(figures));
    }

    pub fn get(&self, cpu: Cpu, figure: &str) -> Option<u64> {
        self.0.get(&cpu.to_string())?.get(figure).copied()
    }

    pub fn require_no_rise(&self, cpu: Cpu, figure: &str, value: u64) -> Result<()> {
        let Some(recorded) = self.get(cpu, figure) else {
            bail!("{figure} on {cpu}: not recorded; run `cargo mcu-bench --record`");
        };
        ensure!(
            100 * value <= (100 + MOST_RISE_PERCENT) * recorded,
            "{figure} on {cpu}: {value} is more than {MOST_RISE_PERCENT}% over the recorded {recorded}"
        );
        Ok(())
    }
}

fn path() -> PathBuf {
    repository().join("benches/recorded.tsv")
}

impl FromStr for Recorded {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut recorded = Self::default();
        for line in text.lines().filter(|&line| line != HEADER) {
            let [cpu, figure, value] = line.split('\t').collect::<Vec<_>>()[..] else {
                bail!("not three columns: {line}");
            };
            let value = value.parse().with_context(|| line.to_owned())?;
            let figures = recorded.0.entry(cpu.to_owned()).or_default();
            figures.insert(figure.to_owned(), value);
        }
        Ok(recorded)
    }
}

impl fmt::Display for Recorded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADER}")?;
        for (cpu, figures) in &self.0 {
            for (figure, value) in figures {
                writeln!(out, "{cpu}\t{figure}\t{value}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "cpu\tfigure\tvalue\ncortex-m4\tknot\t1000\nrv32imac\tknot\t7\n";

    fn judge(figure: &str, value: u64) -> Result<()> {
        TEXT.parse::<Recorded>()?
            .require_no_rise(Cpu::CortexM4, figure, value)
    }

    #[test]
    fn a_rise_of_more_than_two_percent_fails_by_name() {
        assert!(judge("knot", 1).is_ok() && judge("knot", 1020).is_ok());
        let complaint = judge("knot", 1021).unwrap_err().to_string();
        assert!(complaint.starts_with("knot on cortex-m4: 1021"));
    }

    #[test]
    fn a_figure_that_was_never_recorded_fails() {
        assert!(judge("cube", 1).is_err());
    }

    #[test]
    fn recording_one_cpu_keeps_the_others() {
        let mut recorded: Recorded = TEXT.parse().unwrap();
        recorded.replace(Cpu::Rv32imac, vec![("cube".to_owned(), 9)]);
        assert_eq!(recorded.to_string(), TEXT.replace("knot\t7", "cube\t9"));
    }

    #[test]
    fn a_damaged_row_is_refused() {
        assert!("cortex-m4\tknot".parse::<Recorded>().is_err());
        assert!("cortex-m4\tknot\tmany".parse::<Recorded>().is_err());
    }
}
