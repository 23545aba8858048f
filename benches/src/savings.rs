//! `cargo mcu-bench --savings`: what each way of leaving work undone does to a frame of the city.

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use smalti_demos::internal::{City, Savings};
use smalti_sim::Picture;

use crate::firmware::{Firmware, Program};
use crate::grid::{Grid, figure};
use crate::scene::{Settings, Task};
use crate::{NOT_CYCLES, cpu::Cpu, measure::Measurement};

/// The first of `City::VIEWS`.
const VIEWS: [&str; 3] = ["street", "air", "crossing"];
/// The view from which hints come when they are to be stale.
const NEXT_STREET: u8 = 3;

/// A row's name, its savings, and the view of the frame before if that was another.
fn rows() -> [(&'static str, Savings, Option<u8>); 12] {
    let hidden = Savings::NEAREST_FIRST | Savings::SKIP_HIDDEN;
    let groups = hidden | Savings::BOUNDS;
    let hinted = groups | Savings::HINTS;
    [
        ("none", Savings::NONE, None),
        ("bounds", Savings::BOUNDS, None),
        ("nearest first", Savings::NEAREST_FIRST, None),
        ("by state", Savings::BY_STATE, None),
        ("skip hidden", Savings::SKIP_HIDDEN, None),
        ("detail", Savings::DETAIL, None),
        ("query", Savings::QUERY, None),
        ("nearest first, skip hidden", hidden, None),
        ("nearest first, skip hidden, bounds", groups, None),
        ("those three, stale hints", hinted, Some(NEXT_STREET)),
        ("those three, hints", hinted, None),
        ("those three, hints, detail", hinted | Savings::DETAIL, None),
    ]
}

/// Prints the table. A picture that is not the host's is a failure, and so is too much RAM.
pub fn show(cpu: Cpu, settings: &Settings, markdown: bool) -> Result<()> {
    let firmware = Firmware::build(cpu, Program::City, settings.features)?;
    let in_each_view = |&(name, savings, before): &(&str, Savings, Option<u8>)| {
        let in_view = |(view, place)| {
            count(&firmware, settings, savings, [view, before.unwrap_or(view)])
                .with_context(|| format!("the city's {place} with {name}"))
        };
        (0..).zip(VIEWS).map(in_view).collect::<Result<Vec<_>>>()
    };
    let counts: Vec<_> = rows().par_iter().map(in_each_view).collect::<Result<_>>()?;

    let mut grid = Grid::new(1, &[&["Saving"][..], &VIEWS].concat());
    for (index, ((name, ..), row)) in rows().into_iter().zip(&counts).enumerate() {
        let cells = row.iter().zip(&counts[0]).map(|(&count, &plain)| {
            let change = 100.0 * (count as f64 / plain as f64 - 1.0);
            match index {
                0 => figure(count),
                _ => format!("{} ({change:+.1}%)", figure(count)),
            }
        });
        grid.push([name.to_owned()].into_iter().chain(cells));
    }
    grid.print(markdown, NOT_CYCLES);
    Ok(())
}

/// Fails unless the street, with every saving, is the host's picture.
pub fn check(cpu: Cpu, settings: &Settings) -> Result<String> {
    let firmware = Firmware::build(cpu, Program::City, settings.features)?;
    let count = count(&firmware, settings, Savings(u8::MAX), [0, NEXT_STREET])?;
    Ok(format!(
        "The city matches the host with every saving, in {count} instructions."
    ))
}

fn count(
    firmware: &Firmware,
    settings: &Settings,
    savings: Savings,
    [view, before]: [u8; 2],
) -> Result<u64> {
    let task = Task {
        seconds: Default::default(),
        settings: *settings,
        model: &[],
        variant: u32::from_le_bytes([savings.0, view, before, 0]),
        host_picture: &on_host(settings, savings, view)?,
        buffer_bytes: 0,
    };
    let measurement = Measurement::of(firmware, task)?;
    measurement.require_match()?;
    if settings.memory.is_none() {
        measurement.require_ram()?;
    }
    Ok(measurement.instructions)
}

/// With only those of the savings that may change a pixel.
fn on_host(settings: &Settings, savings: Savings, view: u8) -> Result<Picture> {
    let visible = Savings::NEAREST_FIRST | Savings::BY_STATE | Savings::DETAIL;
    let city = City::new(Savings(savings.0 & visible.0));
    let draw =
        |scene: &dyn smalti::Renderable| smalti_sim::render_scene(scene, &settings.options());
    let picture = city.frame(&City::VIEWS[usize::from(view)], draw);
    picture.map_err(|error| anyhow!("{error}"))
}
