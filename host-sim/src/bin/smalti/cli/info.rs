//! `smalti info`.

use std::iter;
use std::path::PathBuf;

use clap::Args;
use smalti_bake::summary::Summary;

use super::fit::Fit;
use super::{Outcome, terminal};
use crate::text::{grouped, printable};

#[derive(Args)]
pub struct Info {
    /// A glTF, GLB, OBJ, STL or baked file
    model: PathBuf,
    /// Print JSON, for a program to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    fit: Fit,
}

impl Info {
    pub fn run(&self) -> Outcome {
        let baked = self.fit.options().bake(&self.model)?;
        let summary = baked.summary();
        terminal::print(&match self.json {
            true => json(&summary)?,
            false => text(&summary),
        })?;
        terminal::warn(baked.warnings());
        Ok(())
    }
}

fn json(summary: &Summary) -> serde_json::Result<String> {
    // JSON lets some control codes and marks of direction stand in a string, but a terminal obeys them.
    let escape = |character: char| {
        let text = String::from(character);
        match character == '\n' || printable(&text) == text {
            true => text,
            false => String::from_iter(text.encode_utf16().map(|unit| format!("\\u{unit:04x}"))),
        }
    };
    let json = serde_json::to_string_pretty(summary)?;
    Ok(json.chars().map(escape).collect())
}

fn text(summary: &Summary) -> String {
    let mut totals = format!(
        "Triangles  {}\nFlash      {} bytes",
        grouped(summary.triangles),
        grouped(summary.flash_bytes),
    );
    if summary.pose_bytes > 0 {
        totals += &format!("\nPose       {} bytes of RAM", grouped(summary.pose_bytes));
    }
    let clips = summary.clips.iter();
    let clips = clips.map(|clip| [named(&clip.name), format!("{:.2}", clip.seconds)]);
    let nodes = Vec::from_iter(summary.nodes.iter().map(|name| named(name)));
    let sections = [
        Some(totals),
        parts(summary),
        materials(summary),
        textures(summary),
        table("Clip", ["name", "seconds"], clips),
        (!nodes.is_empty()).then(|| format!("Named nodes: {}", nodes.join(", "))),
    ];
    Vec::from_iter(sections.into_iter().flatten()).join("\n\n")
}

fn parts(summary: &Summary) -> Option<String> {
    let rows = summary.parts.iter().map(|part| {
        let levels = iter::once(&part.triangles).chain(&part.levels);
        let levels = Vec::from_iter(levels.map(|&count| grouped(count)));
        let draws = match (part.lines, part.points) {
            (0, 0) => format!("{} triangles", levels.join(" / ")),
            (lines, 0) => format!("{} lines", grouped(lines)),
            (_, points) => format!("{} points", grouped(points)),
        };
        let (vertices, material) = (grouped(part.vertices), part.material.to_string());
        [named(&part.name), draws, vertices, material]
    });
    table("Part", ["name", "draws", "vertices", "material"], rows)
}

fn materials(summary: &Summary) -> Option<String> {
    let rows = summary.materials.iter().map(|material| {
        let lit = if material.lit { "lit" } else { "unlit" };
        let sides = if material.two_sided {
            ", two-sided"
        } else {
            ""
        };
        let maps = [
            ("normal", material.normal_map),
            ("metallic-roughness", material.metallic_roughness_map),
            ("emissive", material.emissive_map),
            ("occlusion", material.occlusion_map),
        ];
        let maps = maps.map(|(name, map)| map.map(|it| format!(", {name} map {it}")));
        let maps = String::from_iter(maps.into_iter().flatten());
        [
            named(&material.name),
            format!("#{:08x}", u32::from_be_bytes(material.color)),
            material.texture.map_or("-".into(), |it| it.to_string()),
            format!("{}, {lit}{sides}{maps}", material.alpha),
        ]
    });
    table("Material", ["name", "colour", "texture", "shading"], rows)
}

fn textures(summary: &Summary) -> Option<String> {
    let rows = summary.textures.iter().map(|texture| {
        [
            format!("{}x{}", texture.width, texture.height),
            texture.format.to_string(),
            texture.levels.to_string(),
            grouped(texture.flash_bytes),
        ]
    });
    table("Texture", ["size", "format", "levels", "bytes"], rows)
}

fn named(name: &str) -> String {
    match name {
        "" => "-".into(),
        _ => printable(name),
    }
}

/// With the rows numbered under `title`, or `None` if there are none.
fn table<const N: usize>(
    title: &str,
    heads: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Option<String> {
    /// A longer cell pushes only its own row out of line.
    const WIDEST: usize = 48;
    let numbered = rows.enumerate().map(|(at, row)| (at.to_string(), row));
    let head = (title.to_owned(), heads.map(String::from));
    let rows = Vec::from_iter(iter::once(head).chain(numbered));
    let widths: [usize; N] = std::array::from_fn(|column| {
        let lengths = rows.iter().map(|(_, row)| row[column].chars().count());
        lengths.max().unwrap_or(0).min(WIDEST)
    });
    let lines = rows.iter().map(|(number, row)| {
        let cells = iter::zip(row, widths).map(|(cell, width)| format!("{cell:width$}"));
        let line = format!("{number:9}  {}", Vec::from_iter(cells).join("  "));
        line.trim_end().to_owned()
    });
    (rows.len() > 1).then(|| Vec::from_iter(lines).join("\n"))
}
