//! The smallest useful firmware: it is measured for its size, and run to show that it draws.

use anyhow::{Context, Result, anyhow, ensure};
use smalti_sim::Options;

use crate::firmware::{Features, Firmware, Program};
use crate::{cpu::Cpu, cube_scene, measure, qemu};

/// The CPU on which its size is recorded.
pub const CPU: Cpu = Cpu::CortexM4;

/// Gives the firmware, if it draws the host's picture.
pub fn run(cpu: Cpu, features: Features) -> Result<Firmware> {
    let firmware = Firmware::build(cpu, Program::LitCube, features)?;
    compare(&firmware).with_context(|| format!("the lit cube on {cpu}"))?;
    Ok(firmware)
}

fn compare(firmware: &Firmware) -> Result<()> {
    let options = Options::new(cube_scene::SIZE);
    let host = smalti_sim::render_scene(&cube_scene::draw(cube_scene::TURN), &options);
    let host = host.map_err(|error| anyhow!("{error}"))?;
    let (pixels, _) = measure::decode(&[qemu::run(firmware, &[])?], cube_scene::SIZE)?;
    ensure!(pixels.iter().any(|&pixel| pixel != 0), "nothing was drawn");
    ensure!(pixels == host.pixels(), "the picture is not the host's");
    Ok(())
}
