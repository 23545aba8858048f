//! `cargo mcu-bench --effects`: what anti-aliasing and layers cost.

use anyhow::{Context, Result, ensure};
use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use embedded_graphics_core::primitives::PointsIter;
use rayon::prelude::*;
use smalti::target::Target;
use smalti::{Renderable, Renderer};
use smalti_sim::Picture;
use smalti_sim::internal::{AntiAliasing, Effects};

use crate::firmware::{Features, Firmware, Program};
use crate::grid::{Grid, figure};
use crate::scene::{Scene, Settings, Task};
use crate::{NOT_CYCLES, cpu::Cpu, measure::Measurement, repository};

const SCENES: [&str; 4] = ["cube", "knot", "room", "glass"];
/// On these scenes, `msaa4` may take so many times the instructions of `none`.
const MSAA_SCENES: [&str; 2] = ["knot", "room"];
const MSAA_COST: f64 = 2.5;

/// Prints the table of flags. A picture that is not the host's is a failure, and so is too much RAM.
pub fn show(cpu: Cpu, settings: &Settings, markdown: bool) -> Result<()> {
    let smoothed = AntiAliasing::ALL.map(|aa| Effects { aa, oit: false });
    let layered = Effects {
        oit: true,
        ..Effects::NONE
    };
    let (mut grid, mut plain) = (Grid::new(1, &[&["Flag"][..], &SCENES].concat()), None);
    for effects in smoothed.into_iter().chain([layered]) {
        let counts = count_scenes(cpu, settings, effects, &SCENES)?;
        let plain: &Vec<u64> = plain.get_or_insert(counts.clone());
        let cell = |(&count, &plain): (&u64, &u64)| {
            format!("{} ({:.1}x)", figure(count), count as f64 / plain as f64)
        };
        let flag = if effects.oit {
            "`--oit`".into()
        } else {
            format!("`--aa {}`", effects.aa.name())
        };
        grid.push([flag].into_iter().chain(counts.iter().zip(plain).map(cell)));
    }
    grid.print(markdown, NOT_CYCLES);
    Ok(())
}

/// Fails unless `msaa4` is the host's picture in 32 KiB, and within its cost.
pub fn check_msaa(cpu: Cpu, settings: &Settings) -> Result<String> {
    let msaa = Effects {
        aa: AntiAliasing::Msaa4,
        oit: false,
    };
    let [plain, smooth] =
        [Effects::NONE, msaa].map(|it| count_scenes(cpu, settings, it, &MSAA_SCENES));
    let pairs = smooth?.into_iter().zip(plain?);
    let cost = pairs
        .map(|(smooth, plain)| smooth as f64 / plain as f64)
        .fold(0.0, f64::max);
    ensure!(
        cost <= MSAA_COST,
        "msaa4 costs {cost:.2} times none: more than {MSAA_COST}"
    );
    Ok(format!("msaa4 costs at most {cost:.2} times none."))
}

fn count_scenes(
    cpu: Cpu,
    settings: &Settings,
    effects: Effects,
    names: &[&str],
) -> Result<Vec<u64>> {
    let features = Features {
        effects,
        basic: true,
        ..settings.features
    };
    let (settings, firmware) = (
        Settings {
            features,
            ..*settings
        },
        Firmware::build(cpu, Program::Frame, features)?,
    );
    let count = |name: &&str| {
        let scene = Scene::load(
            &repository().join(format!("benches/scenes/{name}.glb")),
            &settings,
        )?;
        let measurement =
            sound(&firmware, scene.task()).with_context(|| format!("{name} with {effects:?}"))?;
        Ok(measurement.instructions)
    };
    names.par_iter().map(count).collect()
}

/// A frame that is the host's picture and, unless it is given its memory, fits 32 KiB.
pub fn sound(firmware: &Firmware, task: Task) -> Result<Measurement> {
    let measurement = Measurement::of(firmware, task)?;
    measurement.require_match()?;
    if task.settings.memory.is_none() {
        measurement.require_ram()?;
    }
    Ok(measurement)
}

pub fn on_host<T: Target<Pixel = u16>>(scene: &dyn Renderable<T>, size: Size) -> Result<Picture> {
    let mut memory = vec![0; 64 * 1024];
    let mut pixels = vec![0; (size.width * size.height) as usize];
    let (mut renderer, draws) = (Renderer::for_target(size, None, &mut memory)?, [scene]);
    let mut frame = renderer.frame(Rgb565::BLACK, &draws);
    while let Some(tile) = frame.next_tile() {
        for (at, &pixel) in tile.area().points().zip(tile.pixels()) {
            pixels[(at.y * size.width as i32 + at.x) as usize] = pixel;
        }
    }
    Ok(Picture::new(size, pixels))
}
