//! `cargo mcu-bench --lights`: `room` under 32 point lights, with deferred and with forward shading.

#[path = "../firmware/src/lights_scene.rs"]
mod lights_scene;

use anyhow::{Context, Result, anyhow, ensure};
use embedded_graphics_core::pixelcolor::Rgb565;
use lights_scene::{DEFERRED, FORWARD, LIGHTS, POINTS, Room};
use smalti::effects::Lights;
use smalti::target::WithAttachments;
use smalti_sim::Picture;

use crate::effects::{on_host, sound};
use crate::firmware::{Firmware, Program};
use crate::grid::{Grid, figure};
use crate::scene::{Settings, Task};
use crate::{NOT_CYCLES, cpu::Cpu, measure::Measurement, repository};

/// For deferred shading on a Cortex-M33, which must also take at most half of forward's.
const MOST_INSTRUCTIONS: u64 = 40_000_000;

struct Counts {
    deferred: Measurement,
    forward: Measurement,
    /// The share of the screen that is not black under the point lights alone.
    lit: f64,
}

/// Prints the table, and then fails as [`check`] does.
pub fn show(cpu: Cpu, settings: &Settings, markdown: bool) -> Result<()> {
    let counts = Counts::take(cpu, settings)?;
    let mut grid = Grid::new(1, &["Shading", "Instructions", "RAM", "Stack"]);
    for (name, it) in [("deferred", &counts.deferred), ("forward", &counts.forward)] {
        let figures = [it.instructions, it.ram_bytes, it.stack_bytes].map(figure);
        grid.push([name.to_owned()].into_iter().chain(figures));
    }
    grid.print(markdown, &format!("{}\n{NOT_CYCLES}", counts.summary()));
    counts.require_bounds(cpu, settings)
}

/// Fails unless both pictures are the host's and half of the screen is lit; and with the default settings,
/// unless both fit 32 KiB and a Cortex-M33 meets the bounds on deferred shading.
pub fn check(cpu: Cpu, settings: &Settings) -> Result<String> {
    let counts = Counts::take(cpu, settings)?;
    counts.require_bounds(cpu, settings)?;
    Ok(counts.summary())
}

impl Counts {
    fn take(cpu: Cpu, settings: &Settings) -> Result<Self> {
        let firmware = Firmware::build(cpu, Program::Lights, settings.features)?;
        let baked = smalti_bake::Options::new().bake(repository().join("benches/scenes/room.glb"));
        let baked = baked.map_err(|error| anyhow!("{error}"))?;
        let (model, size) = (baked.model(), settings.size);
        let camera = model.fit_depth(model.camera(), size);
        let room = &Room(&model, &camera, &LIGHTS);
        let measure = |variant, host_picture: Picture| {
            let task = Task {
                settings: *settings,
                model: baked.bytes(),
                variant,
                seconds: Default::default(),
                host_picture: &host_picture,
                buffer_bytes: 0,
            };
            sound(&firmware, task)
        };
        let lamps_alone = &Room(&model, &camera, &Lights::new(&POINTS));
        let lamplit = on_host::<WithAttachments<1>>(lamps_alone, size)?;
        let lit = lamplit.pixels().iter().filter(|&&it| it != 0).count();
        Ok(Self {
            deferred: measure(DEFERRED, on_host::<WithAttachments<1>>(room, size)?)
                .with_context(|| format!("deferred shading on {cpu}"))?,
            forward: measure(FORWARD, on_host::<Rgb565>(room, size)?)
                .with_context(|| format!("forward shading on {cpu}"))?,
            lit: lit as f64 / lamplit.pixels().len() as f64,
        })
    }

    fn summary(&self) -> String {
        format!(
            "{} point lights light {:.0}% of the room. Deferred shading takes {} instructions, {:.2} of forward's.",
            POINTS.len(),
            100.0 * self.lit,
            figure(self.deferred.instructions),
            self.deferred.instructions as f64 / self.forward.instructions as f64,
        )
    }

    fn require_bounds(&self, cpu: Cpu, settings: &Settings) -> Result<()> {
        ensure!(self.lit >= 0.5, "less than half of the room is lit");
        let is_default =
            settings.tile.is_none() && settings.memory.is_none() && !settings.features.scalar;
        let (count, most) = (
            self.deferred.instructions,
            MOST_INSTRUCTIONS.min(self.forward.instructions / 2),
        );
        ensure!(
            count <= most || !(is_default && cpu == Cpu::CortexM33),
            "deferred shading takes {count} instructions on {cpu}: more than {most}"
        );
        Ok(())
    }
}
