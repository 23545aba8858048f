//! The feature `ram-loops`: the start-up code copies the hot loops to RAM, and they draw the same.

use anyhow::{Result, ensure};

use crate::firmware::{Features, Firmware};
use crate::{cpu::Cpu, lit_cube};

/// Every function that is linked from these modules must be in RAM.
const HOT_MODULES: [&str; 2] = ["smalti::kernels::", "smalti::raster::dsp::"];

pub fn check(cpu: Cpu) -> Result<String> {
    let Firmware { elf, .. } = lit_cube::run(cpu, Features::RAM_LOOPS)?;
    let is_hot = |name: &str| HOT_MODULES.iter().any(|module| name.starts_with(module));
    let hot: Vec<_> = elf.functions.iter().filter(|it| is_hot(&it.name)).collect();
    ensure!(!hot.is_empty(), "the lit cube on {cpu} has no kernel");
    for function in hot {
        let (name, is_in_ram) = (
            &function.name,
            elf.ram_code.contains(&u64::from(function.start)),
        );
        ensure!(is_in_ram, "with `ram-loops` on {cpu}, {name} is not in RAM");
    }
    let bytes = elf.ram_code_bytes();
    Ok(format!(
        "The lit cube matches the host with {bytes} bytes of loops in RAM."
    ))
}
