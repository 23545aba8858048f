//! Ten times the work may cost at most twelve times the instructions, in the same RAM.

use anyhow::{Context, Result, ensure};
use embedded_graphics_core::geometry::Size;
use tempfile::TempDir;

use crate::enlarge::{Glb, Spread};
use crate::scene::{Scene, Settings};
use crate::{firmware::Firmware, measure::Measurement, repository};

const MOST_GROWTH: u64 = 12;
/// Ten times the pixels of 320x240, in the same shape.
const LARGE_SCREEN: Size = Size::new(1012, 759);

/// A scene, and one with ten times as much of something.
pub struct Pair {
    name: &'static str,
    scenes: [Scene; 2],
}

pub fn pairs(settings: &Settings) -> Result<Vec<Pair>> {
    let folder = TempDir::new().context("cannot create a temporary folder")?;
    let stored = |name: &str| repository().join(format!("benches/scenes/{name}.glb"));
    let load = |glb: Glb| {
        let path = folder.path().join("scene.glb");
        std::fs::write(&path, glb.bytes())?;
        Scene::load(&path, settings)
    };
    let cubes = |spread| -> Result<_> {
        let copies = |count| load(Glb::read(&stored("cube"))?.copied(count, spread)?);
        Ok([copies(100)?, copies(1000)?])
    };

    let dense = [
        Scene::load(&stored("dense"), settings)?,
        load(Glb::read(&stored("dense"))?.subdivided()?)?,
    ];
    let [few, many] = dense.each_ref().map(|it| it.baked.model().triangles());
    ensure!(many >= 10 * few, "{few} triangles became only {many}");
    let large = Settings {
        size: LARGE_SCREEN,
        ..*settings
    };
    let room = [
        Scene::load(&stored("room"), settings)?,
        Scene::load(&stored("room"), &large)?,
    ];
    let pairs = [
        ("dense: triangles", dense),
        ("room: pixels", room),
        ("cubes in rows", cubes(Spread::Rows)?),
        ("cubes shuffled", cubes(Spread::Shuffled)?),
    ];
    Ok(pairs.map(|(name, scenes)| Pair { name, scenes }).into())
}

/// Prints what each pair costs, and gives every check.
pub fn check(firmware: &Firmware, pairs: &[Pair]) -> Result<Vec<Result<()>>> {
    let cpu = firmware.cpu;
    println!("\n{cpu}, ten times the work");
    println!("                         once    ten times  growth     RAM");
    let mut outcomes = Vec::new();
    for Pair { name, scenes } in pairs {
        let subject = || format!("{name} on {cpu}");
        let [small, large] = scenes.each_ref().map(|it| Measurement::take(firmware, it));
        let (small, large) = (small.with_context(subject)?, large.with_context(subject)?);
        let (once, tenfold) = (small.instructions, large.instructions);
        let growth = tenfold as f64 / once as f64;
        println!(
            "{name:<16} {once:>12} {tenfold:>12} {growth:>6.2}x {:>7}",
            large.ram_bytes
        );
        let checks = [
            small.require_match(),
            large.require_match(),
            large.require_ram(),
            require_growth(once, tenfold),
        ];
        outcomes.extend(checks.map(|check| check.with_context(subject)));
    }
    Ok(outcomes)
}

fn require_growth(once: u64, tenfold: u64) -> Result<()> {
    ensure!(
        tenfold <= MOST_GROWTH * once,
        "{tenfold} instructions are over {MOST_GROWTH} times {once}"
    );
    Ok(())
}
