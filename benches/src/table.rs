//! The benchmark scenes on each CPU: the table, and `--record`.

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::firmware::{Features, Firmware, Program};
use crate::grid::{Grid, figure, percent, times};
use crate::measure::Measurement;
use crate::recorded::Recorded;
use crate::scene::{Scene, Settings};
use crate::{NOT_CYCLES, baselines::Baseline, cpu::Cpu, lit_cube};

/// The benchmark scenes on one CPU.
pub struct Results<'a> {
    pub firmware: Firmware,
    pub rows: Vec<Row<'a>>,
    /// The code of the smallest useful firmware, on the CPU that it has a goal for.
    pub lit_cube_bytes: Option<u64>,
}

pub struct Row<'a> {
    pub scene: &'a Scene,
    pub measurement: Measurement,
    pub baseline: Baseline,
}

impl<'a> Results<'a> {
    pub fn take(cpu: Cpu, features: Features, scenes: &'a [Scene]) -> Result<Self> {
        let firmware = Firmware::build(cpu, Program::Frame, features)?;
        let row = |scene: &'a Scene| {
            let measurement = Measurement::take(&firmware, scene);
            Ok(Row {
                scene,
                measurement: measurement.with_context(|| scene.on(cpu))?,
                baseline: Baseline::find(cpu, &scene.name)?,
            })
        };
        let has_cube = cpu == lit_cube::CPU && features == Features::default();
        let cube = has_cube.then(|| lit_cube::run(cpu, features)).transpose()?;
        Ok(Self {
            rows: scenes.par_iter().map(row).collect::<Result<_>>()?,
            lit_cube_bytes: cube.map(|firmware| firmware.elf.code_bytes),
            firmware,
        })
    }

    /// The same, if every picture is the host's.
    fn take_matching(cpu: Cpu, features: Features, scenes: &'a [Scene]) -> Result<Self> {
        let results = Self::take(cpu, features, scenes)?;
        for row in &results.rows {
            let outcome = row.measurement.require_match();
            outcome.with_context(|| row.scene.on(cpu))?;
        }
        Ok(results)
    }

    /// What is recorded: each scene's instructions, and then the bytes of code.
    pub fn figures(&self) -> Vec<(String, u64)> {
        let counts = self.rows.iter();
        let counts = counts.map(|row| (row.scene.name.clone(), row.measurement.instructions));
        let sizes = [
            Some(("bytes of code".to_owned(), self.firmware.elf.code_bytes)),
            (self.lit_cube_bytes).map(|bytes| ("bytes of the lit cube's code".to_owned(), bytes)),
        ];
        counts.chain(sizes.into_iter().flatten()).collect()
    }
}

/// Prints the table. Only a wrong picture is a failure.
///
/// The manual's has a column for the scalar forms, which takes a second firmware for each CPU.
pub fn show(cpus: &[Cpu], settings: &Settings, markdown: bool) -> Result<()> {
    let scenes = Scene::load_folder("benches/scenes", settings)?;
    let measure = |&cpu: &Cpu| {
        let take = |features| Results::take_matching(cpu, features, &scenes);
        let scalar = markdown.then(|| take(Features::SCALAR)).transpose()?;
        Ok((take(settings.features)?, scalar))
    };
    let all: Vec<_> = cpus.par_iter().map(measure).collect::<Result<_>>()?;
    let all: Vec<_> = all.iter().map(|it| (&it.0, it.1.as_ref())).collect();
    grid(&all).print(markdown, NOT_CYCLES);
    Ok(())
}

/// Rewrites these CPUs' rows of `recorded.tsv`.
pub fn record(cpus: &[Cpu], settings: &Settings) -> Result<()> {
    let mut recorded = Recorded::load()?;
    let scenes = Scene::load_folder("benches/scenes", settings)?;
    let take = |&cpu: &Cpu| Results::take_matching(cpu, settings.features, &scenes);
    let all: Vec<_> = cpus.par_iter().map(take).collect::<Result<_>>()?;
    for results in &all {
        recorded.replace(results.firmware.cpu, results.figures());
    }
    let all: Vec<_> = all.iter().map(|results| (results, None)).collect();
    grid(&all).print(false, NOT_CYCLES);
    recorded.save()
}

/// Each CPU's results, beside those of its scalar forms if they are given.
pub fn grid(all: &[(&Results, Option<&Results>)]) -> Grid {
    let mut header = vec!["CPU", "Scene", "Best peer", "Ours"];
    if all.iter().any(|(_, scalar)| scalar.is_some()) {
        header.push("Scalar / ours");
    }
    header.extend([
        "Budget",
        "Used",
        "Peer",
        "Peer / ours",
        "Peer's RAM",
        "RAM",
        "Code",
    ]);
    let mut grid = Grid::new(3, &header);
    for (results, scalar) in all {
        let cpu = results.firmware.cpu;
        for (index, row) in results.rows.iter().enumerate() {
            let (ours, budget) = (row.measurement.instructions, row.baseline.budget);
            let peer = row.baseline.best_peer.as_ref();
            let mut cells = vec![
                cpu.to_string(),
                row.scene.name.clone(),
                peer.map_or("none".to_owned(), |peer| peer.name.clone()),
                figure(ours),
            ];
            cells.extend(scalar.map(|it| times(it.rows[index].measurement.instructions, ours)));
            cells.extend([figure(budget), percent(ours, budget)]);
            cells.extend(peer.map_or_else(Default::default, |peer| {
                let count = peer.instructions;
                [
                    figure(count),
                    times(count, ours),
                    peer.ram_bytes.map(figure).unwrap_or_default(),
                ]
            }));
            cells.push(figure(row.measurement.ram_bytes));
            cells.extend((index == 0).then(|| figure(results.firmware.elf.code_bytes)));
            grid.push(cells);
        }
        if let Some(bytes) = results.lit_cube_bytes {
            let mut cells = vec![cpu.to_string(), "lit cube".to_owned()];
            cells.resize(header.len() - 1, String::new());
            grid.push(cells.into_iter().chain([figure(bytes)]));
        }
    }
    grid
}
