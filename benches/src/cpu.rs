//! The emulated CPUs: how to compile for each, and which QEMU machine runs it.

use std::fmt;

use clap::ValueEnum;

/// A CPU. Its name is also its feature in the firmware and its key in the baselines.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Cpu {
    CortexM0plus,
    CortexM4,
    CortexM33,
    CortexM55,
    Rv32imac,
}

impl Cpu {
    pub const ALL: &[Self] = &[
        Self::CortexM0plus,
        Self::CortexM4,
        Self::CortexM33,
        Self::CortexM55,
        Self::Rv32imac,
    ];

    pub fn rust_target(self) -> &'static str {
        match self {
            Self::CortexM0plus => "thumbv6m-none-eabi",
            Self::CortexM4 => "thumbv7em-none-eabihf",
            Self::CortexM33 | Self::CortexM55 => "thumbv8m.main-none-eabihf",
            Self::Rv32imac => "riscv32imac-unknown-none-elf",
        }
    }

    /// The Armv8-M target assumes neither DSP nor Helium, so those CPUs are named.
    pub fn rust_flag(self) -> &'static str {
        match self {
            Self::CortexM33 => "-Ctarget-cpu=cortex-m33",
            Self::CortexM55 => "-Ctarget-cpu=cortex-m55",
            _ => "",
        }
    }

    /// The emulator's program, and the Debian package that holds it.
    pub fn emulator(self) -> (&'static str, &'static str) {
        match self {
            Self::Rv32imac => ("qemu-system-riscv32", "qemu-system-misc"),
            _ => ("qemu-system-arm", "qemu-system-arm"),
        }
    }

    pub fn machine_arguments(self) -> &'static [&'static str] {
        match self {
            Self::CortexM0plus => &["-machine", "mps2-an385"],
            Self::CortexM4 => &["-machine", "mps2-an386"],
            Self::CortexM33 => &["-machine", "mps2-an505"],
            Self::CortexM55 => &["-machine", "mps3-an547"],
            Self::Rv32imac => &["-machine", "virt", "-m", "128M", "-bios", "none"],
        }
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let value = self.to_possible_value().expect("no variant is skipped");
        formatter.pad(value.get_name())
    }
}
