//! Builds the firmware. Cargo keeps each build, and no model is part of one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, process::Command};

use anyhow::{Context, Result, bail, ensure};
use smalti_sim::internal::{AntiAliasing, Effects};
use tempfile::NamedTempFile;

use crate::{cpu::Cpu, elf::Elf, qemu, repository};

/// Which build of the firmware crate.
#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    /// The one that is measured.
    Frame,
    /// A frame of a clip.
    Posed,
    /// One core's half of that frame.
    Half,
    /// Both halves at once, on a Cortex-M33 with two cores.
    Cores,
    /// A frame of the city, which is in the firmware.
    City,
    /// A frame of an effect's demo.
    Demo,
    /// A frame under a stage that has a history, or no flag of its own.
    Stages,
    /// A lit cube, and as little else as can show it.
    LitCube,
    /// A model under 32 point lights, deferred or forward.
    Lights,
    /// The comparison of each kernel with its scalar form.
    Kernels,
}

impl Program {
    fn binary(self) -> &'static str {
        match self {
            Self::Frame => "frame",
            Self::Posed => "posed",
            Self::Half => "half",
            Self::Cores => "cores",
            Self::City => "city",
            Self::Demo => "demo",
            Self::Stages => "stages",
            Self::LitCube => "lit_cube",
            Self::Lights => "lights",
            Self::Kernels => "kernels",
        }
    }

    /// A profile of its own would build the procedural macros again.
    fn optimisation(self) -> &'static str {
        match self {
            Self::LitCube => "profile.release.opt-level='z'",
            _ => "profile.release.opt-level=3",
        }
    }

    fn feature(self) -> Option<&'static str> {
        match self {
            Self::City => Some("city"),
            Self::Demo => Some("demos"),
            Self::Kernels => Some("kernel-check"),
            _ => None,
        }
    }
}

/// The choices that make another firmware of the same program.
#[derive(clap::Args, Clone, Copy, PartialEq)]
pub struct Features {
    /// Turn the CPU's back end off, and run the kernels' scalar forms
    #[arg(long, conflicts_with_all = ["check", "record", "markdown"])]
    pub scalar: bool,
    /// Run the hot loops from RAM, which they take beyond the 32 KiB
    #[arg(long, conflicts_with_all = ["check", "record", "markdown"])]
    pub ram_loops: bool,
    #[command(flatten)]
    pub effects: Effects,
    /// Only the shaders of `Model::basic`.
    #[arg(skip)]
    pub basic: bool,
    #[arg(skip)]
    pub panic_messages: bool,
    /// The memory map of that chip.
    #[arg(skip)]
    pub rp2040: bool,
}

impl Features {
    pub const NONE: Self = Self {
        scalar: false,
        ram_loops: false,
        effects: Effects::NONE,
        basic: false,
        panic_messages: false,
        rp2040: false,
    };
    pub const SCALAR: Self = Self {
        scalar: true,
        ..Self::NONE
    };
    pub const RAM_LOOPS: Self = Self {
        ram_loops: true,
        ..Self::NONE
    };

    /// As the firmware's manifest has them.
    fn names(self) -> Vec<&'static str> {
        let all = [
            (self.basic, "basic"),
            (
                self.effects.aa != AntiAliasing::None,
                self.effects.aa.name(),
            ),
            (self.effects.oit, "oit"),
            (self.ram_loops, "ram-loops"),
            (self.panic_messages, "panic-messages"),
            (self.rp2040, "rp2040"),
        ];
        all.iter().filter(|it| it.0).map(|it| it.1).collect()
    }
}

/// A program that is ready to run.
pub struct Firmware {
    pub cpu: Cpu,
    pub program: Program,
    pub features: Features,
    pub path: PathBuf,
    pub elf: Elf,
}

impl Firmware {
    /// The same with panic messages, built only to explain a panic.
    pub fn with_messages(&self) -> Result<Self> {
        let features = Features {
            panic_messages: true,
            ..self.features
        };
        Self::build(self.cpu, self.program, features)
    }

    pub fn build(cpu: Cpu, program: Program, features: Features) -> Result<Self> {
        qemu::require(cpu)?;
        require_target(cpu.rust_target())?;

        let (binary, mut names) = (program.binary(), features.names());
        let target_dir = repository().join("target/firmware");
        let suffixes = ((program != Program::Frame).then_some(binary).into_iter())
            .chain(names.iter().copied())
            .chain(features.scalar.then_some("scalar"));
        let suffix: String = suffixes.flat_map(|it| ["-", it]).collect();
        let path = target_dir.join(format!("{cpu}{suffix}.elf"));
        names.extend(program.feature());

        fs::create_dir_all(&target_dir)
            .with_context(|| format!("cannot create {}", target_dir.display()))?;
        // Builds for one Rust target share an output path: hold it until it is copied.
        let lock = File::create(target_dir.join("runner.lock"))?;
        lock.lock()?;

        cargo_build(cpu, program, &names.join(","), features.scalar, &target_dir)?;
        let built = target_dir.join(cpu.rust_target()).join("release");
        let bytes = fs::read(built.join(binary))?;
        // Renamed into place, because another run's QEMU may be reading it.
        let copy = NamedTempFile::new_in(&target_dir)?;
        fs::write(&copy, &bytes)?;
        copy.persist(&path)?;

        let elf = Elf::parse(&bytes).with_context(|| path.display().to_string())?;
        Ok(Self {
            cpu,
            program,
            features,
            path,
            elf,
        })
    }
}

fn cargo_build(
    cpu: Cpu,
    program: Program,
    features: &str,
    scalar: bool,
    target_dir: &Path,
) -> Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(repository().join("benches/firmware"))
        .args(["build", "--quiet", "--release", "--color", "never"])
        .args(["--config", program.optimisation()])
        .args(["--bin", program.binary(), "--target", cpu.rust_target()])
        .args(["--features", &format!("{cpu},{features}")])
        .arg("--target-dir")
        .arg(target_dir)
        // This outranks RUSTFLAGS and every config file, even when empty.
        .env("CARGO_ENCODED_RUSTFLAGS", cpu.rust_flag())
        .env("CARGO_INCREMENTAL", "0");
    match scalar {
        true => cargo.env("SMALTI_SCALAR", "1"),
        false => cargo.env_remove("SMALTI_SCALAR"),
    };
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
