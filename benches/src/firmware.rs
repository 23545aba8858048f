//! Builds the firmware. Cargo keeps each build, and no model is part of one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, process::Command};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::{cpu::Cpu, elf::Elf, qemu, repository};

/// Which build of the firmware crate.
#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    /// The one that is measured.
    Frame,
    /// One core's half of that frame.
    Half,
    /// Both halves at once, on a Cortex-M33 with two cores.
    Cores,
    /// A frame of the city, which is in the firmware.
    City,
    /// The comparison of each kernel with its scalar form.
    Kernels,
}

impl Program {
    /// The binary, its extra feature, and the suffix of its ELF's name.
    fn recipe(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Frame => ("frame", "", ""),
            Self::Half => ("half", "", "-half"),
            Self::Cores => ("cores", "", "-cores"),
            Self::City => ("city", "", "-city"),
            Self::Kernels => ("kernels", "kernel-check", "-kernels"),
        }
    }
}

/// A program that is ready to run.
pub struct Firmware {
    pub cpu: Cpu,
    pub program: Program,
    pub path: PathBuf,
    pub elf: Elf,
}

impl Firmware {
    pub fn build(cpu: Cpu, program: Program) -> Result<Self> {
        Self::build_from(cpu, program, program.recipe())
    }

    /// The same with panic messages, built only to explain a panic.
    pub fn with_messages(&self) -> Result<Self> {
        let (binary, _, suffix) = self.program.recipe();
        let recipe = (binary, "panic-messages", &*format!("{suffix}-messages"));
        Self::build_from(self.cpu, self.program, recipe)
    }

    fn build_from(cpu: Cpu, program: Program, recipe: (&str, &str, &str)) -> Result<Self> {
        qemu::require(cpu)?;
        require_target(cpu.rust_target())?;

        let (binary, feature, suffix) = recipe;
        let target_dir = repository().join("target/firmware");
        fs::create_dir_all(&target_dir)
            .with_context(|| format!("cannot create {}", target_dir.display()))?;
        // Builds for one Rust target share an output path: hold it until it is copied.
        let lock = File::create(target_dir.join("runner.lock"))?;
        lock.lock()?;

        cargo_build(cpu, binary, feature, &target_dir)?;
        let built = target_dir.join(cpu.rust_target()).join("release");
        let bytes = fs::read(built.join(binary))?;
        let path = target_dir.join(format!("{cpu}{suffix}.elf"));
        // Renamed into place, because another run's QEMU may be reading it.
        let copy = NamedTempFile::new_in(&target_dir)?;
        fs::write(&copy, &bytes)?;
        copy.persist(&path)?;

        let elf = Elf::parse(&bytes).with_context(|| path.display().to_string())?;
        Ok(Self {
            cpu,
            program,
            path,
            elf,
        })
    }
}

fn cargo_build(cpu: Cpu, binary: &str, feature: &str, target_dir: &Path) -> Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(repository().join("benches/firmware"))
        .args(["build", "--quiet", "--release", "--color", "never"])
        .args(["--bin", binary, "--target", cpu.rust_target()])
        .args(["--features", &format!("{cpu},{feature}")])
        .arg("--target-dir")
        .arg(target_dir)
        // This outranks RUSTFLAGS and every config file, even when empty.
        .env("CARGO_ENCODED_RUSTFLAGS", cpu.rust_flag())
        .env("CARGO_INCREMENTAL", "0");
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_PROFILE_") {
            cargo.env_remove(name);
        }
    }

    let output = cargo.output().context("cannot run cargo")?;
    if !output.status.success() {
        let log = target_dir.join("build.log");
        fs::write(&log, &output.stderr)?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let first_error = messages.lines().find(|line| line.starts_with("error"));
        bail!(
            "the {cpu} firmware does not build: {} (see {})",
            first_error.unwrap_or("cargo failed"),
            log.display()
        );
    }
    Ok(())
}

fn require_target(target: &str) -> Result<()> {
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--print", "target-libdir", "--target", target])
        .output()
        .context("cannot run rustc")?;
    let libraries = fs::read_dir(String::from_utf8_lossy(&output.stdout).trim());
    let has_core = libraries.is_ok_and(|entries| {
        entries
            .flatten()
            .any(|entry| entry.file_name().to_string_lossy().starts_with("libcore-"))
    });
    ensure!(
        has_core,
        "the Rust target {target} is missing: install it with `rustup target add {target}`"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_target_names_its_install_command() {
        let error = require_target("thumbv0-none-eabi").unwrap_err().to_string();
        assert!(error.contains("`rustup target add thumbv0-none-eabi`"));
    }
}
