//! Ten times the work may cost at most twelve times the instructions, in the same RAM.

use anyhow::{Context, Result, ensure};
use embedded_graphics_core::geometry::Size;
use rayon::prelude::*;
use tempfile::TempDir;

use crate::enlarge::{Glb, Spread};
use crate::findings::Findings;
use crate::grid::{Grid, figure, times};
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
    let [few, many] = dense.each_ref().map(|it| it.baked.model().triangle_count());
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

pub fn check(firmware: &Firmware, pairs: &[Pair], findings: &mut Findings) -> Result<()> {
    let subject = |pair: &Pair| format!("{} on {}", pair.name, firmware.cpu);
    let measure = |pair: &Pair| {
        let take = |scene| Measurement::take(firmware, scene).with_context(|| subject(pair));
        Ok((take(&pair.scenes[0])?, take(&pair.scenes[1])?))
    };
    let measured: Vec<_> = pairs.par_iter().map(measure).collect::<Result<_>>()?;
    let mut grid = Grid::new(1, &["Work", "Once", "Ten times", "Growth"]);
    for (pair, (small, large)) in pairs.iter().zip(measured) {
        let (once, tenfold) = (small.instructions, large.instructions);
        grid.push([
            pair.name.to_owned(),
            figure(once),
            figure(tenfold),
            times(tenfold, once),
        ]);
        let checks = [
            small.require_match(),
            large.require_match(),
            large.require_ram(),
            require_growth(once, tenfold),
        ];
        findings.require_all(&subject(pair), checks);
    }
    findings.say(format!("\n{}", grid.text()));
    Ok(())
}

fn require_growth(once: u64, tenfold: u64) -> Result<()> {
    ensure!(
        tenfold <= MOST_GROWTH * once,
        "{tenfold} instructions are over {MOST_GROWTH} times {once}"
    );
    Ok(())
}
