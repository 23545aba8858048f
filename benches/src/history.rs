//! `cargo mcu-bench --stages`: `knot` with temporal anti-aliasing, through a lens, and outlined.

#[path = "../firmware/src/stages_scene.rs"]
mod stages_scene;

use std::sync::atomic::AtomicU32;

use anyhow::{Context, Result, anyhow};
use embedded_graphics_core::geometry::Size;
use smalti::Renderable;
use smalti::effects::{Accumulation, Temporal};
use smalti::target::Target;
use smalti_sim::Picture;
use stages_scene::Screen;

use crate::effects::{on_host, sound};
use crate::firmware::{Firmware, Program};
use crate::grid::{Grid, figure};
use crate::scene::{Settings, Task};
use crate::{NOT_CYCLES, cpu::Cpu, repository};

struct Host<'a>(Size, &'a mut Result<Picture>);

impl Screen for Host<'_> {
    fn show<T: Target<Pixel = u16>>(self, scene: &dyn Renderable<T>) {
        *self.1 = on_host(scene, self.0);
    }
}

/// Prints the table. A picture that is not the host's is a failure, and so is too much RAM.
pub fn show(cpu: Cpu, settings: &Settings, markdown: bool) -> Result<()> {
    let (firmware, size) = (
        Firmware::build(cpu, Program::Stages, settings.features)?,
        settings.size,
    );
    let baked = smalti_bake::Options::new().bake(repository().join("benches/scenes/knot.glb"));
    let baked = baked.map_err(|error| anyhow!("{error}"))?;
    let model = baked.model().basic()?;
    let stages = [
        ("`Temporal`", Temporal::words(size)),
        ("`Accumulation`, with a `Lens`", Accumulation::words(size)),
        ("`Average` of eight, with a `Lens`", 0),
        ("`Outline`", 0),
    ];
    let mut grid = Grid::new(1, &["Stage", "Instructions", "RAM", "History"]);
    for (variant, (name, words)) in (0..).zip(stages) {
        let history: Vec<_> = (0..words).map(|_| AtomicU32::new(0)).collect();
        let mut picture = Err(anyhow!("no frame was drawn"));
        for number in [0, 1] {
            stages_scene::frame(
                (variant, number),
                (&model, size),
                &history,
                Host(size, &mut picture),
            )?;
        }
        let task = Task {
            settings: *settings,
            model: baked.bytes(),
            variant,
            seconds: Default::default(),
            host_picture: &picture?,
            buffer_bytes: 0,
        };
        let it = sound(&firmware, task).with_context(|| format!("{name} on {cpu}"))?;
        let figures = [it.instructions, it.ram_bytes, 4 * words as u64].map(figure);
        grid.push([name.to_owned()].into_iter().chain(figures));
    }
    grid.print(markdown, NOT_CYCLES);
    Ok(())
}
