//! Where the counted frame's instructions go, by stage, by function and by address.

use std::collections::BTreeMap;
use std::{cmp::Reverse, fmt, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::grid::{Grid, figure, percent};
use crate::measure::Measurement;
use crate::stages::{Sources, Stage};
use crate::{elf::function_at, firmware::Firmware, qemu, scene::Scene, trace};

/// The clock's count also holds its own start and stop, and is rounded to a tick.
const CLOCK_TOLERANCE: u64 = 200;

#[derive(Serialize)]
pub struct Profile {
    instructions: u64,
    /// Those of them that ran from RAM.
    instructions_in_ram: u64,
    #[serde(flatten)]
    work: Work,
    stages: Vec<StageCost>,
    /// The most costly first.
    functions: Vec<FunctionCost>,
    elf: PathBuf,
    #[serde(skip)]
    by_address: BTreeMap<u32, u64>,
}

#[derive(Clone, Copy, Serialize)]
struct Work {
    /// Those transformed, each as often as a tile needed it.
    vertices: u64,
    /// Those that reached a tile, once for each tile.
    triangles: u64,
    /// Those of the screen.
    pixels: u64,
}

impl Work {
    /// Instructions per vertex, triangle and pixel, where there is any.
    fn rates(self, instructions: u64) -> [Option<f64>; 3] {
        let units = [self.vertices, self.triangles, self.pixels];
        units.map(|count| (count > 0).then(|| instructions as f64 / count as f64))
    }
}

#[derive(Serialize)]
struct StageCost {
    name: Stage,
    instructions: u64,
    per_vertex: Option<f64>,
    per_triangle: Option<f64>,
    per_pixel: Option<f64>,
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
        let root = firmware.elf.frame_function()?;
        let job = scene.job(&firmware.elf, measured.renderer_bytes as u32, true)?;
        let sources = Sources::load(&firmware.path)?;
        let stage_at = |address| {
            let symbol = function_at(symbols, address).map_or("", |index| &symbols[index].name);
            sources.stage_at(address, symbol)
        };
        let counts = qemu::trace(firmware, &job, |log| {
            trace::count(log, symbols, root, &stage_at)
        })?;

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

        let work = Work {
            vertices: measured.vertices,
            triangles: measured.primitives,
            pixels: measured.picture.pixels().len() as u64,
        };
        let stages = Stage::ALL
            .into_iter()
            .zip(counts.stages)
            .map(|(name, instructions)| {
                let [per_vertex, per_triangle, per_pixel] = work.rates(instructions);
                StageCost {
                    name,
                    instructions,
                    per_vertex,
                    per_triangle,
                    per_pixel,
                }
            });

        let in_ram = counts
            .instructions
            .iter()
            .filter(|it| firmware.elf.ram_code.contains(&u64::from(*it.0)));

        Ok(Self {
            instructions,
            instructions_in_ram: in_ram.map(|it| it.1).sum(),
            work,
            stages: stages.collect(),
            functions,
            elf: firmware.path.clone(),
            by_address: counts.instructions,
        })
    }

    fn stage_grid(&self) -> Grid {
        let header = [
            "stage",
            "instructions",
            "share",
            "per vertex",
            "per triangle",
            "per pixel",
        ];
        let mut grid = Grid::new(1, &header);
        let stages = self
            .stages
            .iter()
            .map(|it| (it.name.into(), it.instructions));
        for (name, count) in stages.chain([("in all", self.instructions)]) {
            let cells = [
                name.to_owned(),
                figure(count),
                percent(count, self.instructions),
            ];
            let rates = self
                .work
                .rates(count)
                .map(|it| it.map_or(String::new(), |it| format!("{it:.1}")));
            grid.push(cells.into_iter().chain(rates));
        }
        grid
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
        let Work {
            vertices,
            triangles,
            pixels,
        } = self.work;
        writeln!(
            out,
            "{vertices} vertices, {triangles} triangles, {pixels} pixels"
        )?;
        if self.instructions_in_ram > 0 {
            let share = percent(self.instructions_in_ram, self.instructions);
            writeln!(out, "{share} of the instructions ran from RAM")?;
        }
        writeln!(out, "{}", self.stage_grid().text())?;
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
