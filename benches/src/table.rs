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
    /// The smallest useful firmware, on the CPU that it has a goal for.
    pub lit_cube: Option<Firmware>,
}

pub struct Row<'a> {
    pub scene: &'a Scene,
    pub measurement: Measurement,
    pub baseline: Baseline,
}

impl<'a> Results<'a> {
    pub fn take(cpu: Cpu, features: Features, scenes: &'a [Scene]) -> Result<Self> {
        let firmware = Firmware::build(cpu, Program::Frame, Scene::needs(scenes, features))?;
        let row = |scene: &'a Scene| {
            let measurement = Measurement::take(&firmware, scene);
            Ok(Row {
                scene,
                measurement: measurement.with_context(|| scene.on(cpu))?,
                baseline: Baseline::find(cpu, &scene.name)?,
            })
        };
        let has_cube = cpu == lit_cube::CPU && !features.scalar;
        let cube = has_cube.then(|| lit_cube::run(cpu, features)).transpose()?;
        Ok(Self {
            rows: scenes.par_iter().map(row).collect::<Result<_>>()?,
            lit_cube: cube,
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
        let size = |name: &str, firmware: &Firmware| (name.to_owned(), firmware.elf.code_bytes);
        let cube = self
            .lit_cube
            .iter()
            .map(|it| size("bytes of the lit cube's code", it));
        counts
            .chain([size("bytes of code", &self.firmware)])
            .chain(cube)
            .collect()
    }
}

/// The same scenes with other features, each of which takes a firmware of its own.
pub struct Variants<'a> {
    scalar: Results<'a>,
    ram_loops: Results<'a>,
}

/// Prints the table, which in the manual has columns for the variants. Only a wrong picture is a failure.
pub fn show(cpus: &[Cpu], settings: &Settings, markdown: bool) -> Result<()> {
    let scenes = Scene::load_folder("benches/scenes", settings)?;
    let measure = |&cpu: &Cpu| {
        let take = |features| Results::take_matching(cpu, features, &scenes);
        let variants = || -> Result<_> {
            Ok(Variants {
                scalar: take(Features::SCALAR)?,
                ram_loops: take(Features::RAM_LOOPS)?,
            })
        };
        Ok((
            take(settings.features)?,
            markdown.then(variants).transpose()?,
        ))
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

/// Each CPU's results. Either all have their variants, or none.
pub fn grid(all: &[(&Results, Option<&Variants>)]) -> Grid {
    let variant = |name| all.iter().any(|it| it.1.is_some()).then_some(name);
    let mut header = vec!["CPU", "Scene", "Best peer", "Ours"];
    header.extend(variant("Scalar / ours"));
    header.extend([
        "Budget",
        "Used",
        "Peer",
        "Peer / ours",
        "Peer's RAM",
        "RAM",
        "Code",
    ]);
    header.extend(variant("Hot loops"));
    let mut grid = Grid::new(3, &header);
    for &(results, variants) in all {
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
            cells.extend(
                variants.map(|it| times(it.scalar.rows[index].measurement.instructions, ours)),
            );
            cells.extend([figure(budget), percent(ours, budget)]);
            cells.extend(peer.map_or_else(Default::default, |peer| {
                let (count, ram) = (peer.instructions, peer.ram_bytes.map(figure));
                [figure(count), times(count, ours), ram.unwrap_or_default()]
            }));
            cells.push(figure(row.measurement.ram_bytes));
            if index == 0 {
                cells.extend(sizes(
                    &results.firmware,
                    variants.map(|it| &it.ram_loops.firmware),
                ));
            }
            grid.push(cells);
        }
        if let Some(cube) = &results.lit_cube {
            let sizes = sizes(cube, variants.and_then(|it| it.ram_loops.lit_cube.as_ref()));
            let mut cells = vec![cpu.to_string(), "lit cube".to_owned()];
            cells.resize(header.len() - sizes.len(), String::new());
            grid.push(cells.into_iter().chain(sizes));
        }
    }
    grid
}

fn sizes(firmware: &Firmware, with_ram_loops: Option<&Firmware>) -> Vec<String> {
    let loops = with_ram_loops.map(|it| it.elf.ram_code_bytes());
    [firmware.elf.code_bytes]
        .into_iter()
        .chain(loops)
        .map(figure)
        .collect()
}
