//! The feature `ram-loops`: the start-up code copies the hot loops to RAM, and they draw the same.

use anyhow::{Context, Result, ensure};

use crate::firmware::{Features, Firmware, Program};
use crate::{cpu::Cpu, measure::Measurement, scene::Scene};

/// The assembly stages and the pixel loops. Each must be linked, and be wholly in RAM.
fn hot_modules(cpu: Cpu) -> [&'static str; 2] {
    let stages = match cpu {
        Cpu::CortexM0plus => "smalti::raster::asm::thumb1::",
        Cpu::CortexM4 | Cpu::CortexM33 => "smalti::raster::asm::dsp::",
        Cpu::CortexM55 => "smalti::raster::asm::helium::",
        Cpu::Rv32imac => "smalti::raster::asm::rv32::",
    };
    [stages, "smalti::kernels::"]
}

pub fn check(cpu: Cpu, scenes: &[Scene]) -> Result<String> {
    let features = Scene::needs(scenes, Features::RAM_LOOPS);
    let firmware = &Firmware::build(cpu, Program::Frame, features)?;
    let elf = &firmware.elf;
    for module in hot_modules(cpu) {
        let functions = elf.functions.iter();
        let hot: Vec<_> = functions.filter(|it| it.name.starts_with(module)).collect();
        ensure!(!hot.is_empty(), "{cpu} links nothing of {module}");
        for function in hot {
            ensure!(
                elf.ram_code.contains(&u64::from(function.start)),
                "with `ram-loops` on {cpu}, {} is not in RAM",
                function.name
            );
        }
    }
    for scene in scenes {
        let outcome = Measurement::take(firmware, scene).and_then(|it| it.require_match());
        outcome.with_context(|| format!("{} with `ram-loops`", scene.on(cpu)))?;
    }
    let bytes = elf.ram_code_bytes();
    Ok(format!(
        "The scenes match the host with {bytes} bytes of loops in RAM."
    ))
}
