//! `cargo mcu-bench --rp2040`: estimates of cycles, from the crate `rp2040-emu`.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use rp2040_emu::{Config, Emulator};

use crate::firmware::{Features, Firmware, Program};
use crate::grid::{Grid, figure};
use crate::scene::{Scene, Settings};
use crate::{cpu::Cpu, elf, measure, measure::Measurement};

const CAVEAT: &str = "These are an emulator's estimates for one core, with no wait for flash.";
const FLASH_START: u64 = 0x1000_0000;
const CYCLES_PER_MILLISECOND: f64 = 133_000.0;
/// A program that needs more has hung.
const MOST_STEPS: u64 = 2_000_000_000;

/// `bkpt 0xab`, and the semihosting calls that the firmware makes with it.
const SEMIHOSTING: u16 = 0xBEAB;
const OPEN: u32 = 0x01;
const CLOSE: u32 = 0x02;
const WRITE: u32 = 0x05;
const EXIT: u32 = 0x20;

#[derive(Default)]
struct Cost {
    instructions: u64,
    cycles: u64,
}

/// Prints the table. A picture that is not the host's is a failure.
pub fn show(settings: &Settings, markdown: bool) -> Result<()> {
    let build = |features| Firmware::build(Cpu::CortexM0plus, Program::Frame, features);
    let scenes = Scene::load_folder("benches/scenes", settings)?;
    let features = Scene::needs(&scenes, settings.features);
    let on_qemu = build(features)?;
    let firmware = build(Features {
        rp2040: true,
        ..features
    })?;
    let row = |scene: &Scene| {
        let Cost {
            instructions,
            cycles,
        } = estimate(&firmware, &on_qemu, scene)
            .with_context(|| format!("{} on an RP2040", scene.name))?;
        Ok([
            scene.name.clone(),
            figure(cycles.next_multiple_of(1000)),
            format!("{:.2}", cycles as f64 / instructions as f64),
            format!("{:.1}", cycles as f64 / CYCLES_PER_MILLISECOND),
        ])
    };
    let header = [
        "Scene",
        "Cycles (estimate)",
        "Per instruction",
        "ms at 133 MHz (estimate)",
    ];
    let mut grid = Grid::new(1, &header);
    for row in scenes.par_iter().map(row).collect::<Result<Vec<_>>>()? {
        grid.push(row);
    }
    grid.print(markdown, CAVEAT);
    Ok(())
}

fn estimate(firmware: &Firmware, on_qemu: &Firmware, scene: &Scene) -> Result<Cost> {
    let counted = Measurement::take(on_qemu, scene)?;
    let job = scene.job(&firmware.elf, counted.renderer_bytes as u32, false)?;
    let region = FLASH_START..firmware.elf.job_region.start;
    let mut flash = elf::flash_image(&fs::read(&firmware.path)?, region)?;
    flash.extend(job);

    let (cost, output) = run(&flash, firmware.elf.frame_function()?)?;
    let (pixels, _) = measure::decode(&[output], scene.settings.size)?;
    ensure!(
        pixels == scene.host_picture.pixels(),
        "the picture is not the host's"
    );
    // The two firmwares differ only in their addresses.
    let (here, there) = (cost.instructions, counted.instructions);
    ensure!(
        100 * here.abs_diff(there) <= there,
        "it ran {here} instructions, but QEMU counted {there}"
    );
    Ok(cost)
}

/// Gives the cost of the first call of the function at `root`, and all that the firmware wrote.
fn run(flash: &[u8], root: u32) -> Result<(Cost, Vec<u8>)> {
    let mut emulator = Emulator::new(Config::default());
    emulator.load_flash(flash);
    emulator.direct_boot_from_flash(0);
    let Emulator {
        cores: [core, _],
        bus,
        ..
    } = &mut emulator;

    let (mut cost, mut output, mut return_address) = (Cost::default(), Vec::new(), None);
    for _ in 0..MOST_STEPS {
        let pc = core.regs.pc();
        let opcode = bus.read16(pc);
        if opcode == SEMIHOSTING {
            let [_, second, third] = [0, 4, 8].map(|offset| bus.read32(core.reg(1) + offset));
            match core.reg(0) {
                EXIT if second == 0 => return Ok((cost, output)),
                EXIT => bail!("the firmware failed with code {second}"),
                WRITE => output.extend((second..second + third).map(|at| bus.read8(at))),
                OPEN | CLOSE => {}
                call => bail!("the firmware made the semihosting call {call:#x}"),
            }
            // A file's handle, or else success.
            core.set_reg(0, u32::from(core.reg(0) == OPEN));
            core.regs.set_pc(pc + 2);
            continue;
        }
        if pc == root && cost.instructions == 0 {
            return_address = Some(core.regs.lr() & !1);
        }
        return_address.take_if(|address| *address == pc);
        let cycles = core.step(bus);
        if return_address.is_some() {
            // The emulator refills a pipeline of three stages after a branch, and the M0+ has two.
            let is_taken = core.regs.pc() != pc + if opcode < 0xE800 { 2 } else { 4 };
            cost.cycles += u64::from(cycles) - u64::from(is_taken);
            cost.instructions += 1;
        }
    }
    bail!("the firmware hung")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_costs_the_cycles_of_the_cortex_m0plus_manual() {
        let vectors: [u32; 2] = [0x2000_1000, 0x1000_0009];
        let main = [
            0xF000,
            0xF804, // bl root
            0x2020, // movs r0, EXIT
            0x4669, // mov r1, sp
            SEMIHOSTING,
            0xBF00, // nop
        ];
        let root = [
            0x2203, // movs r2, 3: one cycle
            0x9B00, // ldr r3, [sp]: two, three times
            0x3A01, // subs r2, 1: one, three times
            0xD1FC, // bne to the load: two, two and one
            0x4770, // bx lr: two
        ];
        let code: Vec<u16> = [&main[..], &root].concat();
        let flash = [bytemuck::bytes_of(&vectors), bytemuck::cast_slice(&code)].concat();
        let (cost, _) = run(&flash, 0x1000_0014).unwrap();
        assert_eq!((cost.instructions, cost.cycles), (11, 17));
    }
}
