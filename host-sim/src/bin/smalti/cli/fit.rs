//! The baker's options, which every command that takes a model has.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use smalti_bake::{Options, TextureFormat};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Baking")]
pub struct Fit {
    /// Simplify the scene to at most so many triangles
    #[arg(long, value_name = "COUNT")]
    max_triangles: Option<u32>,
    /// Simplify the scene to this share of its triangles, from 0 to 1
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    simplify: Option<f32>,
    /// Add levels of detail, each with about half the triangles of the last
    #[arg(long, value_name = "COUNT")]
    levels: Option<u32>,
    /// Shrink each texture until no side is longer than this
    #[arg(long, value_name = "TEXELS")]
    max_texture: Option<u32>,
    /// Store every texture in this format [default: auto]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = texture_format())]
    texture_format: Option<TextureFormat>,
    /// Give every texture mipmaps [default: as the model's samplers ask]
    #[arg(long)]
    mipmaps: bool,
    /// Give no texture mipmaps
    #[arg(long, conflicts_with = "mipmaps")]
    no_mipmaps: bool,
    /// Leave out nodes, skins, morph targets and clips
    #[arg(long)]
    still: bool,
    /// Bake for the Pbr material, with glTF's emission and maps, as --shading pbr does
    #[arg(long)]
    pbr: bool,
}

impl Fit {
    pub fn options(&self) -> Options {
        fn set<T>(options: Options, value: Option<T>, with: fn(Options, T) -> Options) -> Options {
            value.into_iter().fold(options, with)
        }
        let mipmaps = (self.mipmaps || self.no_mipmaps).then_some(self.mipmaps);
        let mut options = set(Options::new(), self.max_triangles, Options::max_triangles);
        options = set(options, self.simplify, Options::simplify);
        options = set(options, self.levels, Options::levels);
        options = set(options, self.max_texture, Options::max_texture);
        options = set(options, self.texture_format, Options::texture_format);
        options = set(options, mipmaps, Options::mipmaps);
        options.pbr(self.pbr).still(self.still)
    }
}

fn texture_format() -> impl TypedValueParser<Value = TextureFormat> {
    // clap keeps the names for as long as the program runs.
    let names = TextureFormat::ALL
        .iter()
        .map(|format| &*format.to_string().leak());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<TextureFormat>())
}
