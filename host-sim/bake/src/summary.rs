//! What a baked model holds, and what it costs.

use std::fmt;

use serde::Serialize;
use smalti::Model;
use smalti::format::rig::{self, Rig};
use smalti::format::{self, Mesh, Source, alpha, texel, topology};

use crate::options::TextureFormat;
use crate::sections::Sections;

/// What [`Baked::summary`](crate::Baked::summary) gives. Names are the source file's, and may have any characters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Those that are drawn, at the finest level of detail.
    pub triangles: u64,
    /// The length of the baked model.
    pub flash_bytes: usize,
    /// The RAM that a `Pose` of it needs.
    pub pose_bytes: usize,
    /// In the order in which they are drawn.
    pub parts: Vec<Part>,
    /// Those that parts name.
    pub materials: Vec<Material>,
    /// Those that materials name.
    pub textures: Vec<Texture>,
    /// Its animations.
    pub clips: Vec<Clip>,
    /// The names by which firmware can find nodes.
    pub nodes: Vec<String>,
    #[serde(skip)]
    origin: [f64; 3],
    #[serde(skip)]
    scale: f64,
}

/// One material's share of one object.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// The object's.
    pub name: String,
    /// Which of the materials.
    pub material: usize,
    /// At the finest level of detail.
    pub triangles: u32,
    /// A part has triangles, lines or points.
    pub lines: u32,
    /// Likewise.
    pub points: u32,
    /// Those that two meshlets share count twice.
    pub vertices: u32,
    /// The triangles of each coarser level of detail.
    pub levels: Vec<u32>,
}

/// How a part is shaded.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Material {
    /// Empty if it has none.
    pub name: String,
    /// Red, green, blue and alpha, in sRGB.
    pub color: [u8; 4],
    /// Which of the textures.
    pub texture: Option<usize>,
    /// What its alpha does.
    pub alpha: AlphaMode,
    /// Whether lights shade it.
    pub lit: bool,
    /// Whether back faces are drawn.
    pub two_sided: bool,
    /// From 0 to 1.
    pub metallic: f64,
    /// From 0 to 1.
    pub roughness: f64,
    /// Linear red, green and blue. Only a model that is baked [for `Pbr`](crate::Options::pbr) has
    /// emission or maps.
    pub emission: [f64; 3],
    /// Which of the textures holds its normals.
    pub normal_map: Option<usize>,
    /// Which multiplies `metallic` and `roughness`.
    pub metallic_roughness_map: Option<usize>,
    /// Which multiplies `emission`.
    pub emissive_map: Option<usize>,
    /// Which holds its ambient occlusion.
    pub occlusion_map: Option<usize>,
}

/// What a material's alpha does. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// It decides whether a fragment is drawn.
    Mask,
    /// It mixes a fragment with what is behind.
    Blend,
}

impl fmt::Display for AlphaMode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Opaque => "opaque",
            Self::Mask => "mask",
            Self::Blend => "blend",
        })
    }
}

/// An image, as it is stored.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Texture {
    /// Of its largest level.
    pub width: u16,
    /// Of its largest level.
    pub height: u16,
    /// Never [`TextureFormat::Auto`].
    pub format: TextureFormat,
    /// 1 without mipmaps.
    pub levels: u16,
    /// With its mipmaps and its palette.
    pub flash_bytes: usize,
}

/// An animation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Clip {
    /// Empty if it has none.
    pub name: String,
    /// How long it is.
    pub seconds: f64,
}

impl Summary {
    pub(crate) fn new(model: &Model<'_>, blob: Sections<'_>) -> Self {
        let header = blob.header();
        let source = blob.read::<Source>(header.source).first();
        let names = source.map(|it| blob.text(it.names)).unwrap_or_default();
        let names: Vec<_> = names.split('\0').collect();
        let name = |index: usize| names.get(index).copied().unwrap_or_default().to_owned();
        let meshes = blob.read::<Mesh>(header.meshes);

        let part = |part: &format::Part| {
            let from = &meshes[part.mesh as usize..];
            let count = |kind| from[0].triangles.count * u32::from(from[0].topology == kind);
            let levels = from.windows(2).take_while(|pair| pair[0].coarser != 0);
            Part {
                name: name(part.mesh as usize),
                material: part.material as usize,
                triangles: count(topology::TRIANGLES),
                lines: count(topology::LINES),
                points: count(topology::POINTS),
                vertices: from[0].positions.count,
                levels: levels.map(|pair| pair[1].triangles.count).collect(),
            }
        };
        let material = |(index, record)| {
            let maps = blob.read::<format::Maps>(header.maps).get(index);
            Material::new(name(meshes.len() + index), record, maps)
        };
        let clip = |clip: smalti::model::Clip| Clip {
            name: clip.name().into(),
            seconds: clip.duration().to_num(),
        };
        let nodes = blob
            .read::<Rig>(header.rig)
            .iter()
            .flat_map(|it| blob.read::<rig::Node>(it.nodes));
        Self {
            triangles: model.triangle_count(),
            flash_bytes: header.size as usize,
            pose_bytes: model.pose_bytes(),
            parts: blob.read(header.parts).iter().map(part).collect(),
            materials: blob
                .read(header.materials)
                .iter()
                .enumerate()
                .map(material)
                .collect(),
            textures: blob
                .read(header.textures)
                .iter()
                .map(Texture::new)
                .collect(),
            clips: model.clips().map(clip).collect(),
            nodes: nodes
                .map(|node| blob.text(node.name))
                .filter(|it| !it.is_empty())
                .collect(),
            origin: source.map_or([0.0; 3], |it| it.origin.map(f64::from_le_bytes)),
            scale: source.map_or(1.0, |it| f64::from_le_bytes(it.scale)),
        }
    }

    /// Where a point of the source file is in the model's world.
    pub fn to_world(&self, point: [f64; 3]) -> [f64; 3] {
        std::array::from_fn(|axis| (point[axis] - self.origin[axis]) * self.scale)
    }
}

impl Material {
    fn new(name: String, record: &format::Material, maps: Option<&format::Maps>) -> Self {
        let texture = |index: u32| (index != format::NO_TEXTURE).then_some(index as usize);
        Self {
            name,
            color: record.color,
            texture: texture(record.texture),
            alpha: match record.alpha_mode {
                alpha::OPAQUE => AlphaMode::Opaque,
                alpha::MASK => AlphaMode::Mask,
                _ => AlphaMode::Blend,
            },
            lit: record.lit == 1,
            two_sided: record.two_sided == 1,
            metallic: f64::from(record.metallic) / 255.0,
            roughness: f64::from(record.roughness) / 255.0,
            emission: maps.map_or([0.0; 3], |it| it.emission.map(|part| part.to_num())),
            normal_map: maps.and_then(|it| texture(it.normal.texture)),
            metallic_roughness_map: maps.and_then(|it| texture(it.metallic_roughness.texture)),
            emissive_map: maps.and_then(|it| texture(it.emissive.texture)),
            occlusion_map: maps.and_then(|it| texture(it.occlusion.texture)),
        }
    }
}

impl Texture {
    fn new(record: &format::Texture) -> Self {
        let (format, element_bytes) = match record.format {
            texel::RGB565 => (TextureFormat::Rgb565, 2),
            texel::RGBA8888 => (TextureFormat::Rgba8888, 4),
            texel::RGBA4444 => (TextureFormat::Rgba4444, 2),
            texel::PALETTE8 => (TextureFormat::Palette8, 1),
            texel::PALETTE4 => (TextureFormat::Palette4, 1),
            texel::LUMINANCE => (TextureFormat::Luminance, 1),
            texel::BC1 => (TextureFormat::Bc1, 8),
            _ => unreachable!("a model with another format does not load"),
        };
        Self {
            width: record.width,
            height: record.height,
            format,
            levels: record.levels,
            flash_bytes: record.texels.count as usize * element_bytes
                + record.palette.count as usize * size_of::<format::Color>(),
        }
    }
}
