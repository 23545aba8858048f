//! Shows how baking scales: `cargo run -p smalti-bake --example stl_scaling`.
//!
//! Writes binary STL files of 100,000 and 1,000,000 triangles, and bakes each in a process of its
//! own. Processor time and peak memory come from Linux's `/proc`.

use std::error::Error;
use std::f32::consts::TAU;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::{array, env};

use glam::Vec3;

type Outcome<T> = Result<T, Box<dyn Error>>;
/// Gives one triangle, by its number, of a model of so many.
type Shape = fn(u32, u32) -> [Vec3; 3];

const SHAPES: [(&str, Shape); 3] = [("torus", torus), ("soup", soup), ("fan", fan)];
const SIZES: [u32; 2] = [100_000, 1_000_000];
/// The unit of time in `/proc`.
const TICKS_PER_SECOND: f64 = 100.0;

fn main() -> Outcome<()> {
    if let Some(path) = env::args_os().nth(1) {
        return bake_and_report(path.as_ref());
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("model.stl");
    println!("shape  triangles  CPU seconds  peak MiB");
    for (name, shape) in SHAPES {
        let mut costs = Vec::new();
        for count in SIZES {
            write(&path, shape, count)?;
            let (seconds, mebibytes) = measure(&path)?;
            println!("{name:5} {count:10} {seconds:12.2} {mebibytes:9.1}");
            costs.push((seconds, mebibytes));
        }
        let (time, memory) = (costs[1].0 / costs[0].0, costs[1].1 / costs[0].1);
        println!("{name:5} {:>10} {time:12.1} {memory:9.1}", "ratio");
    }
    Ok(())
}

/// Closed and bumpy, like a scan.
fn torus(number: u32, count: u32) -> [Vec3; 3] {
    let rings = if count == SIZES[0] { 250 } else { 1000 };
    let sides = count / 2 / rings;
    let (ring, side) = (number / 2 / sides, number / 2 % sides);
    let halves = [[(0, 0), (1, 0), (1, 1)], [(0, 0), (1, 1), (0, 1)]];
    halves[number as usize % 2].map(|(along, around)| {
        let u = ((ring + along) % rings) as f32 / rings as f32 * TAU;
        let v = ((side + around) % sides) as f32 / sides as f32 * TAU;
        let tube = 1.0 + 0.1 * (9.0 * u).sin() * (7.0 * v).sin();
        let reach = 3.0 + tube * v.cos();
        Vec3::new(reach * u.cos(), reach * u.sin(), tube * v.sin())
    })
}

/// No two triangles touch, and their order is random.
fn soup(number: u32, _: u32) -> [Vec3; 3] {
    let mut random = fastrand::Rng::with_seed(number.into());
    let mut point = || Vec3::new(random.f32(), random.f32(), random.f32());
    let place = point() * 100.0;
    array::from_fn(|_| place + point())
}

/// Every triangle has the same first corner.
fn fan(number: u32, count: u32) -> [Vec3; 3] {
    let rim = |step: u32| {
        let angle = (step % count) as f32 / count as f32 * TAU;
        Vec3::new(angle.cos(), angle.sin(), 0.0)
    };
    [Vec3::ZERO, rim(number), rim(number + 1)]
}

fn write(path: &Path, shape: Shape, count: u32) -> Outcome<()> {
    let triangles = (0..count).map(|number| stl_io::Triangle {
        normal: stl_io::Normal::default(),
        vertices: shape(number, count).map(|it| stl_io::Vertex::new(it.to_array())),
    });
    let mut file = BufWriter::new(File::create(path)?);
    stl_io::write_stl(&mut file, triangles)?;
    Ok(file.flush()?)
}

/// Processor seconds and peak MiB.
fn measure(path: &Path) -> Outcome<(f64, f64)> {
    let output = Command::new(env::current_exe()?).arg(path).output()?;
    let report = String::from_utf8(output.stdout)?;
    let Some((seconds, mebibytes)) = report.trim().split_once(' ') else {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    };
    Ok((seconds.parse()?, mebibytes.parse()?))
}

fn bake_and_report(path: &Path) -> Outcome<()> {
    smalti_bake::Options::new().bake(path)?;
    let stat = fs::read_to_string("/proc/self/stat")?;
    let (_, fields) = stat
        .rsplit_once(')')
        .ok_or("no fields in /proc/self/stat")?;
    // In user and in system mode.
    let ticks = fields.split_whitespace().skip(11).take(2);
    let ticks = ticks.map(str::parse::<f64>).sum::<Result<f64, _>>()?;
    let status = fs::read_to_string("/proc/self/status")?;
    let mut words = status.split_whitespace().skip_while(|&it| it != "VmHWM:");
    let kibibytes: f64 = words
        .nth(1)
        .ok_or("no peak in /proc/self/status")?
        .parse()?;
    println!("{} {}", ticks / TICKS_PER_SECOND, kibibytes / 1024.0);
    Ok(())
}
