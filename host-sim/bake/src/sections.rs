//! Reads a model's sections back, and checks the one that firmware takes on trust.

use bytemuck::Pod;
use smalti::format::{Header, Map, Maps, NO_TEXTURE, Section, filter, wrap};

/// The aligned bytes of a model that `Model::from_bytes` accepts.
#[derive(Clone, Copy)]
pub struct Sections<'a>(pub &'a [u8]);

impl<'a> Sections<'a> {
    pub fn header(self) -> &'a Header {
        bytemuck::from_bytes(&self.0[..size_of::<Header>()])
    }

    /// Empty if it is not within the model.
    pub fn read<T: Pod>(self, Section { offset, count }: Section) -> &'a [T] {
        let model = &self.0[..self.header().size as usize];
        let rest = model.get(offset as usize..).unwrap_or_default();
        let bytes = rest.get(..(count as usize).saturating_mul(size_of::<T>()));
        bytemuck::try_cast_slice(bytes.unwrap_or_default()).unwrap_or_default()
    }

    pub fn text(self, section: Section) -> String {
        String::from_utf8_lossy(self.read(section)).into()
    }

    /// Any maps are safe to draw, so firmware does not spend flash on this.
    pub fn has_valid_maps(self) -> bool {
        let header = self.header();
        let is_valid = |map: Map| {
            (map.texture == NO_TEXTURE || map.texture < header.textures.count)
                && map.wrap.iter().all(|&mode| mode <= wrap::CLAMP)
                && map.magnify.max(map.minify) <= filter::LINEAR
                && map.mipmap <= filter::NONE
                && map.reserved == [0; 3]
        };
        let all = self.read::<Maps>(header.maps);
        let mut each = (all.iter())
            .flat_map(|it| [it.normal, it.metallic_roughness, it.emissive, it.occlusion]);
        [0, header.materials.count].contains(&header.maps.count)
            && all.len() == header.maps.count as usize
            && each.all(is_valid)
    }
}
