//! Where the counted frame's instructions go, by function and by address.

use std::collections::BTreeMap;
use std::{cmp::Reverse, fmt, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::measure::Measurement;
use crate::{elf::function_at, firmware::Firmware, qemu, scene::Scene, trace};

/// The firmware's function that holds the whole counted frame.
const FRAME_FUNCTION: &str = "draw_frame";

/// The clock's count also holds its own start and stop, and is rounded to a tick.
const CLOCK_TOLERANCE: u64 = 200;

#[derive(Serialize)]
pub struct Profile {
    instructions: u64,
    /// The most costly first.
    functions: Vec<FunctionCost>,
    elf: PathBuf,
    #[serde(skip)]
    by_address: BTreeMap<u32, u64>,
}

#[derive(Serialize)]
struct FunctionCost {
    name: String,
    address: u32,
    /// Its own and those of what is inlined in it, without those of what it calls.
    instructions: u64,
    calls: u64,
}

impl Profile {
    /// Traces the frame, and checks the total against the one that was `measured`.
    pub fn take(firmware: &Firmware, scene: &Scene, measured: &Measurement) -> Result<Self> {
        let clocked = measured.instructions;
        let symbols = &firmware.elf.functions;
        let root = symbols.iter().find(|it| it.name == FRAME_FUNCTION);
        let root = root.with_context(|| format!("the firmware has no {FRAME_FUNCTION}"))?;
        let job = scene.job(&firmware.elf, measured.renderer_bytes as u32, true)?;
        let counts = qemu::trace(firmware, &job, |log| trace::count(log, symbols, root.start))?;

        let instructions: u64 = counts.instructions.values().sum();
        ensure!(
            instructions.abs_diff(clocked) <= CLOCK_TOLERANCE,
            "the trace has {instructions} instructions, but the clock counted {clocked}"
        );

        let mut functions: Vec<_> = (symbols.iter().zip(counts.calls))
            .map(|(symbol, calls)| FunctionCost {
                name: symbol.name.clone(),
                address: symbol.start,
                instructions: 0,
                calls,
            })
            .collect();
        for (&address, count) in &counts.instructions {
            let index = function_at(symbols, address)
                .with_context(|| format!("no function holds the address {address:#x}"))?;
            functions[index].instructions += count;
        }
        functions.retain(|function| function.instructions > 0);
        functions.sort_by_key(|function| Reverse(function.instructions));

        Ok(Self {
            instructions,
            functions,
            elf: firmware.path.clone(),
            by_address: counts.instructions,
        })
    }

    /// `# ELF`, then `address count` for each instruction that ran. Addresses are written
    /// as objdump writes them, so that the two can be joined.
    pub fn address_listing(&self) -> String {
        let lines = self.by_address.iter();
        let lines = lines.map(|(address, count)| format!("{address:x} {count}\n"));
        format!("# {}\n{}", self.elf.display(), lines.collect::<String>())
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "instructions   share     calls  per call   address  function"
        )?;
        for function in &self.functions {
            let FunctionCost {
                name,
                address,
                instructions,
                calls,
            } = function;
            let share = 100.0 * *instructions as f64 / self.instructions as f64;
            let per_call = *instructions as f64 / (*calls).max(1) as f64;
            writeln!(
                out,
                "{instructions:>12} {share:>6.1}% {calls:>9} {per_call:>9.1} {address:>9x}  {name}"
            )?;
        }
        write!(out, "{:>12}  in all", self.instructions)
    }
}
