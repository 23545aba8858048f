//! Picks the shader for a draw of triangles.

use bytemuck::Pod;
use smalti::geometry::Assembled;
use smalti::materials::{Fog, Fogged, Highlight, Light, Masked, Shaded, Textured, VertexColor};
use smalti::texture::{CubeMap, Filtering, Sampler, TexelFilter, Texels, Texture, Wrap};
use smalti::{Error, Fragment, I16F16, Mesh, Pass, Rgba, Shader, Vec3, Vertex};

use super::{Converted, Target, state};
use crate::gl::material::{self as gl, Falloff, Format, Image, Sampling, Source, Surface};
use crate::gl::state::Interpolation;
use crate::scene::{self, Filter};
use crate::slices::{angle, color, vector};

/// The triangles of one draw, waiting for a shader.
struct Job<'a, 'p, 'q> {
    converted: &'a Converted<'a>,
    mesh: &'a Mesh<'a, Assembled<'a>>,
    pass: &'a mut Pass<'p, 'q, Target>,
}

impl Converted<'_> {
    pub(super) fn shade(&self, mesh: &Mesh<'_, Assembled<'_>>, pass: &mut Pass<'_, '_, Target>) {
        let (material, state) = (&self.draw.material, &self.draw.state);
        let smooth = state.interpolation == Interpolation::Smooth;
        let job = Job {
            converted: self,
            mesh,
            pass,
        };
        let flat = |rgba: &scene::Color| color(*rgba);
        let (lighting, fog) = (&material.lighting, material.fog.map(fog));
        match (&material.surface, lighting, fog, material.cutoff) {
            (Surface::Colors, None, None, 0) if !smooth => self.colored(mesh, pass),
            _ if !smooth => panic!("only colours are built with {:?}", state.interpolation),
            (Surface::Colors, None, None, 0) => job.special(VertexColor),
            (Surface::Colors, None, None, cutoff) => job.general(Masked::new(VertexColor, cutoff)),
            (Surface::Colors, None, Some(fog), 0) => job.general(Fogged::new(VertexColor, fog)),
            (Surface::Flat(rgba), None, None, 0) => job.special(flat(rgba)),
            (Surface::Flat(rgba), None, Some(fog), 0) => job.general(Fogged::new(flat(rgba), fog)),
            (Surface::Flat(rgba), Some(lighting), None, 0) => job.lit(flat(rgba), lighting),
            (Surface::Texture(image, sampling), None, None, 0) => job.decode(image, sampling),
            (Surface::Cube(faces, sampling), None, None, 0) => job.cube(faces, sampling),
            _ => panic!("this material is not built"),
        }
    }
}

impl Job<'_, '_, '_> {
    fn general(self, shader: impl Shader) {
        let draw = self.converted.start(self.mesh, shader);
        state::general(draw, &self.converted.draw.state, self.pass);
    }

    fn special(self, shader: impl Shader) {
        let draw = self.converted.start(self.mesh, shader);
        state::special(draw, &self.converted.draw.state, self.pass);
    }

    fn lit(self, surface: Rgba, lighting: &gl::Lighting) {
        let lights: Vec<_> = lighting.lights.iter().map(light).collect();
        let shaded = Shaded::new(surface, opaque(lighting.ambient), &lights);
        let gleam = Highlight::blinn_phong(opaque(lighting.specular), lighting.shininess.into());
        match (lighting.per_pixel, lighting.specular) {
            (false, [0, 0, 0]) => self.general(shaded),
            (false, _) => self.general(shaded.highlight(gleam)),
            (true, _) => self.general(shaded.highlight(gleam).per_pixel()),
        }
    }

    fn decode(self, image: &Image, sampling: &Sampling) {
        let size = image.size.into();
        let palette: Vec<_> = image.palette.iter().copied().map(color).collect();
        match image.format {
            Format::Rgb565 => self.textured(Texture::rgb565(&texels(image), size), sampling),
            Format::Rgba4444 => self.textured(Texture::rgba4444(&texels(image), size), sampling),
            Format::Rgba8888 => self.textured(Texture::rgba(&texels(image), size), sampling),
            Format::L8 => self.textured(Texture::luminance(&texels(image), size), sampling),
            Format::A8 => self.textured(Texture::alpha(&texels(image), size), sampling),
            Format::Bc1 => self.textured(Texture::bc1(&texels(image), size), sampling),
            Format::Palette4 => {
                self.textured(Texture::palette4(&nibbles(image), &palette, size), sampling);
            }
            Format::Palette8 => {
                self.textured(Texture::palette8(&texels(image), &palette, size), sampling);
            }
        }
    }

    fn textured<T: Texels>(self, texture: Result<Texture<T>, Error>, sampling: &Sampling) {
        self.general(Textured::new(sampler(texture, sampling)));
    }

    fn cube(self, faces: &[Image], sampling: &Sampling) {
        let stored: Vec<Vec<Rgba>> = faces.iter().map(texels).collect();
        let face = |at: usize| Texture::rgba(&stored[at], faces[at].size.into()).expect("a face");
        let cube = CubeMap::new(std::array::from_fn(face)).expect("a cube");
        self.general(Sky(cube.filter(filtering(sampling))));
    }
}

/// A cube map, in the direction of the normal.
#[derive(Clone)]
struct Sky<'a>(CubeMap<&'a [Rgba], Filtering>);

impl Shader for Sky<'_> {
    type Varyings = Vec3;
    type Color = Rgba;

    const DERIVATIVES: bool = true;

    /// Lengthened, since a varying is good to only a few hundred steps.
    fn varyings(&self, vertex: &Vertex) -> Vec3 {
        vertex.normal * I16F16::from_num(256)
    }

    fn fragment(&self, at: &Fragment<Vec3>) -> Option<Rgba> {
        Some(self.0.sample_with_derivatives(at.varyings, at.dx, at.dy))
    }
}

/// Every level, one after another.
pub fn texels<T: Pod>(image: &Image) -> Vec<T> {
    let bytes = image.levels.concat();
    let texels = bytes.chunks(size_of::<T>());
    texels.map(bytemuck::pod_read_unaligned).collect()
}

/// The same for indices of four bits, where a level may start in the middle of a byte.
fn nibbles(image: &Image) -> Vec<u8> {
    let levels = image.levels.iter().enumerate().flat_map(|(level, bytes)| {
        let [width, height] = gl::level_size(image.size, level);
        let halves = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        halves.take((width * height) as usize)
    });
    let indices: Vec<_> = levels.collect();
    let pack = |pair: &[u8]| pair[0] << 4 | pair.get(1).unwrap_or(&0);
    indices.chunks(2).map(pack).collect()
}

pub fn sampler<T: Texels>(
    texture: Result<Texture<T>, Error>,
    sampling: &Sampling,
) -> Sampler<T, Filtering, [Wrap; 2]> {
    let wrap = sampling.wrap.map(|wrap| match wrap {
        scene::Wrap::Repeat => Wrap::Repeat,
        scene::Wrap::Mirror => Wrap::Mirror,
        scene::Wrap::Clamp => Wrap::Clamp,
    });
    let sampler = Sampler::new(texture.expect("a valid texture"));
    sampler.filter(filtering(sampling)).wrap(wrap)
}

fn filtering(sampling: &Sampling) -> Filtering {
    let filter = |filter| match filter {
        Filter::Nearest => TexelFilter::Nearest,
        Filter::Linear => TexelFilter::Linear,
    };
    let (magnify, minify) = (filter(sampling.magnify), filter(sampling.minify));
    Filtering::new(magnify, minify, sampling.mipmap.map(filter))
}

fn light(light: &gl::Light) -> Light {
    let white = match light.source {
        Source::Directional(toward) => Light::directional(vector(toward)),
        Source::Point {
            position,
            attenuation,
            spot,
        } => {
            let [constant, linear, quadratic] = attenuation.map(I16F16::from_num);
            let position = vector(position);
            let cone = |spot: gl::Spot| {
                let (axis, edge) = (vector(spot.direction), angle(spot.degrees));
                Light::spot(position, axis, edge, spot.exponent.into())
            };
            (spot.map_or(Light::point(position), cone)).attenuation(constant, linear, quadratic)
        }
    };
    white.color(opaque(light.color))
}

fn fog(fog: gl::Fog) -> Fog {
    let (color, number) = (opaque(fog.color), I16F16::from_num::<f64>);
    match fog.falloff {
        Falloff::Linear(start, end) => Fog::linear(color, number(start), number(end)),
        Falloff::Exp(density) => Fog::exponential(color, number(density)),
        Falloff::Exp2(density) => Fog::exponential_squared(color, number(density)),
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    Rgba::rgb(red, green, blue)
}
