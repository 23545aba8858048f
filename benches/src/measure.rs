//! One scene on one CPU: the figures and the picture, decoded from the firmware's output.

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, pod_read_unaligned};
use embedded_graphics_core::geometry::Size;
use serde::Serialize;
use smalti_sim::Picture;

use crate::firmware::{Firmware, Program};
use crate::protocol::{CALIBRATION_INSTRUCTIONS, Report, TileHeader};
use crate::{qemu, scene::Scene};

pub const RAM_LIMIT_BYTES: u64 = 32_768;
/// More than any frame's stack leaves.
const FIRST_MEMORY_BYTES: u32 = 30 * 1024;

#[derive(Serialize)]
pub struct Measurement {
    pub instructions: u64,
    /// The sum of the next three.
    pub ram_bytes: u64,
    pub renderer_bytes: u64,
    pub static_bytes: u64,
    pub stack_bytes: u64,
    pub code_bytes: u64,
    pub model_bytes: usize,
    pub matches_host: bool,
    pub differing_pixels: usize,
    #[serde(skip)]
    pub picture: Picture,
}

impl Measurement {
    /// Unless told how much, gives the renderer what a first run shows the stack to leave.
    pub fn take(firmware: &Firmware, scene: &Scene) -> Result<Self> {
        if let Some(memory) = scene.settings.memory {
            return Self::with_memory(firmware, scene, memory);
        }
        let mut memory = FIRST_MEMORY_BYTES;
        loop {
            let measurement = Self::with_memory(firmware, scene, memory)?;
            match measurement.ram_bytes.checked_sub(RAM_LIMIT_BYTES) {
                None | Some(0) => return Ok(measurement),
                Some(excess) => memory = memory.saturating_sub(excess.next_multiple_of(64) as u32),
            }
        }
    }

    fn with_memory(firmware: &Firmware, scene: &Scene, memory: u32) -> Result<Self> {
        let size = scene.settings.size;
        let output = run_and_explain_panics(firmware, &scene.job(&firmware.elf, memory, false)?)?;
        let (pixels, report) = decode(&output, size)?;
        let pairs = pixels.iter().zip(scene.host_picture.pixels());
        let differing_pixels = pairs.filter(|(emulated, host)| emulated != host).count();

        let renderer_bytes = u64::from(memory);
        let static_bytes = firmware.elf.static_bytes;
        let stack_bytes = u64::from(report.stack_bytes);
        Ok(Self {
            instructions: instructions(&report)?,
            ram_bytes: renderer_bytes + static_bytes + stack_bytes,
            renderer_bytes,
            static_bytes,
            stack_bytes,
            code_bytes: firmware.elf.code_bytes,
            model_bytes: scene.baked.bytes().len(),
            matches_host: differing_pixels == 0,
            differing_pixels,
            picture: Picture::new(size, pixels),
        })
    }

    pub fn require_match(&self) -> Result<()> {
        ensure!(
            self.matches_host,
            "the picture differs from the host's in {} of its pixels",
            self.differing_pixels
        );
        Ok(())
    }
}

/// The measured firmware has no panic messages, so a panic is repeated in one that has.
fn run_and_explain_panics(firmware: &Firmware, job: &[u8]) -> Result<Vec<u8>> {
    qemu::run(firmware, job).map_err(|error| {
        if !error.is::<qemu::Panic>() {
            return error;
        }
        Firmware::build(firmware.cpu, Program::FrameWithMessages)
            .and_then(|talkative| qemu::run(&talkative, job))
            .err()
            .filter(anyhow::Error::is::<qemu::Panic>)
            .unwrap_or(error)
    })
}

fn instructions(report: &Report) -> Result<u64> {
    (report.frame_ticks * u64::from(CALIBRATION_INSTRUCTIONS))
        .checked_div(report.calibration_ticks.into())
        .context("the emulated clock did not run")
}

/// Puts the tiles together, and insists that they cover each pixel once.
fn decode(mut output: &[u8], size: Size) -> Result<(Vec<u16>, Report)> {
    let (width, height) = (size.width as usize, size.height as usize);
    let mut screen = vec![None; width * height];
    while output.len() > size_of::<Report>() {
        let header: TileHeader = take(&mut output)?;
        let [left, top] = header.top_left.map(|position| position as usize);
        let [columns, rows] = header.size.map(|length| length as usize);
        ensure!(
            left + columns <= width && top + rows <= height,
            "the firmware sent a tile that leaves the screen"
        );
        for y in top..top + rows {
            for x in left..left + columns {
                let earlier = screen[y * width + x].replace(take(&mut output)?);
                ensure!(earlier.is_none(), "the firmware sent pixel {x},{y} twice");
            }
        }
    }
    let pixels = screen.into_iter().collect::<Option<_>>();
    let pixels = pixels.context("the firmware's tiles do not cover the screen")?;
    Ok((pixels, take(&mut output)?))
}

fn take<T: Pod>(output: &mut &[u8]) -> Result<T> {
    let bytes = output.split_off(..size_of::<T>());
    bytes
        .map(pod_read_unaligned)
        .context("the firmware's output is cut short")
}

#[cfg(test)]
mod tests {
    use bytemuck::{bytes_of, cast_slice};

    use super::*;

    const REPORT: Report = Report {
        frame_ticks: 1 << 32,
        calibration_ticks: 64_000,
        stack_bytes: 900,
    };

    /// The output for tiles of one column and two rows.
    fn output(columns: &[(u32, [u16; 2])]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (left, pixels) in columns {
            bytes.extend(bytes_of(&TileHeader {
                top_left: [*left, 0],
                size: [1, 2],
            }));
            bytes.extend(cast_slice::<u16, u8>(pixels));
        }
        bytes.extend(bytes_of(&REPORT));
        bytes
    }

    fn complaint(output: &[u8]) -> String {
        let error = decode(output, Size::new(2, 2)).err();
        error.expect("a refusal").to_string()
    }

    #[test]
    fn tiles_land_where_their_headers_say() {
        let output = output(&[(1, [2, 4]), (0, [1, 3])]);
        let (pixels, report) = decode(&output, Size::new(2, 2)).unwrap();
        assert_eq!(pixels, [1, 2, 3, 4]);
        assert_eq!(report.stack_bytes, 900);
    }

    #[test]
    fn tiles_must_cover_the_screen_exactly() {
        assert!(complaint(&output(&[(0, [0; 2])])).contains("do not cover"));
        assert!(complaint(&output(&[(0, [0; 2]), (0, [0; 2])])).contains("twice"));
        assert!(complaint(&output(&[(2, [0; 2])])).contains("leaves the screen"));
    }

    #[test]
    fn truncated_output_is_refused() {
        let whole = output(&[(0, [0; 2]), (1, [0; 2])]);
        assert!(complaint(&whole[..whole.len() - 1]).contains("cut short"));
    }

    #[test]
    fn a_tick_may_be_a_fraction_of_instructions() {
        assert_eq!(instructions(&REPORT).unwrap(), (1 << 32) * 125 / 4);
    }
}
