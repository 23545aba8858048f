//! Draws a scene with Smalti's meshes of slices and its built-in materials.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use glam::{DQuat, DVec3};
use smalti::fixed::types::{I2F30, U0F32};
use smalti::materials::{Lit, Masked, Product, Sun, Textured, VertexColor};
use smalti::state::{AlphaBlend, Cull};
use smalti::texture::{Bilinear, Filtering, Sampler, TexelFilter, Texture, Trilinear, Wrap};
use smalti::{
    Affine, Angle, Camera, Draw, I16F16, Mesh, Pass, Placement, Quat, Renderable, Rgba, Shader,
    Vec2, Vec3,
};

use crate::picture::{Picture, Setup, narrow};
use crate::scene::{self, Blend, Filter, Format, Lens, Scene, WHITE};

/// The scene's screen and background, with the default tiles and memory.
pub fn setup(scene: &Scene) -> Setup {
    Setup {
        background: Rgb565::from(RawU16::new(narrow(scene.background))),
        ..Setup::new(scene.size.into())
    }
}

/// Smalti's picture of the scene.
pub fn draw(scene: &Scene, setup: Setup) -> Picture {
    let camera = camera(&scene.camera);
    let sun = Sun::new(vector(scene.sun));
    let buffers: Vec<_> = scene.draws.iter().map(Buffers::new).collect();
    let draws: Vec<_> = (scene.draws.iter().zip(&buffers))
        .map(|(draw, buffers)| Converted {
            draw,
            buffers,
            mesh: buffers.mesh(),
            placement: camera.place(transform(&draw.pose)),
            sun,
        })
        .collect();
    setup.draw(&[&draws.as_slice()])
}

/// The nearest vector.
pub fn vector(vector: DVec3) -> Vec3 {
    let [x, y, z] = vector.to_array().map(I16F16::from_num);
    Vec3::new(x, y, z)
}

/// The nearest rotation.
pub fn rotation(rotation: DQuat) -> Quat {
    Quat::from_xyzw(rotation.to_array().map(I2F30::from_num))
}

/// The nearest angle.
pub fn angle(degrees: f64) -> Angle {
    Angle::from_turns(U0F32::wrapping_from_num(degrees / 360.0))
}

/// The same pose.
pub fn transform(pose: &scene::Pose) -> Affine {
    Affine::IDENTITY
        .stretch(vector(pose.scale))
        .rotate(rotation(pose.rotation))
        .translate(vector(pose.translation))
}

/// The same camera.
pub fn camera(camera: &scene::Camera) -> Camera {
    let lens = match camera.lens {
        Lens::Perspective { degrees } => Camera::perspective(angle(degrees)),
        Lens::Orthographic { half_height } => Camera::orthographic(I16F16::from_num(half_height)),
    };
    lens.pose(vector(camera.eye), rotation(camera.orientation))
        .range(I16F16::from_num(camera.near), I16F16::from_num(camera.far))
}

/// The same colour.
pub fn color([red, green, blue, alpha]: scene::Color) -> Rgba {
    Rgba::new(red, green, blue, alpha)
}

/// A draw's vertices and texels, in Smalti's formats.
pub struct Buffers {
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<Rgba>,
    triangles: Vec<[u16; 3]>,
    rgba: Vec<Rgba>,
    rgb565: Vec<u16>,
}

impl Buffers {
    /// For a draw of at most 65,536 vertices.
    pub fn new(draw: &scene::Draw) -> Self {
        let vertices = || draw.mesh.vertices.iter();
        let short = |index: u32| u16::try_from(index).expect("a 16-bit index");
        let levels = draw.material.texture.iter().flat_map(|texture| {
            let count = texture.mipmap.map_or(1, |_| texture.levels.len());
            &texture.levels[..count]
        });
        let rgba: Vec<_> = levels
            .flat_map(|level| level.pixels())
            .map(|it| color(it.0))
            .collect();
        Self {
            positions: vertices().map(|it| vector(it.position)).collect(),
            normals: vertices().map(|it| vector(it.normal)).collect(),
            uvs: vertices()
                .map(|it| Vec2::new(I16F16::from_num(it.uv.x), I16F16::from_num(it.uv.y)))
                .collect(),
            colors: vertices()
                .map(|it| color(draw.material.color.unwrap_or(it.color)))
                .collect(),
            triangles: draw.mesh.triangles.iter().map(|it| it.map(short)).collect(),
            rgb565: rgba.iter().map(|it| narrow([it.r, it.g, it.b])).collect(),
            rgba,
        }
    }

    /// With every attribute.
    pub fn mesh(&self) -> Mesh<'_> {
        Mesh::new(&self.positions, &self.triangles)
            .and_then(|mesh| mesh.with_normals(&self.normals))
            .and_then(|mesh| mesh.with_uvs(&self.uvs))
            .and_then(|mesh| mesh.with_colors(&self.colors))
            .expect("a valid mesh")
    }
}

struct Converted<'a> {
    draw: &'a scene::Draw,
    buffers: &'a Buffers,
    mesh: Mesh<'a>,
    placement: Placement<'a>,
    sun: Sun,
}

impl Renderable for Converted<'_> {
    /// Picks the most special shader that fits, so that scenes reach each of them.
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let material = &self.draw.material;
        let Some(texture) = &material.texture else {
            return match material.color {
                Some(flat) => self.submit_with(color(flat), pass),
                None => self.submit_with(VertexColor, pass),
            };
        };
        let size = texture.levels[0].dimensions().into();
        let rgb565 = Sampler::new(Texture::rgb565(&self.buffers.rgb565, size).expect("texels"));
        let rgba = Sampler::new(Texture::rgba(&self.buffers.rgba, size).expect("texels"));
        let wrap = texture.wrap.map(wrap_mode);
        let filtering = Filtering::new(
            filter(texture.magnify),
            filter(texture.minify),
            texture.mipmap.map(filter),
        );
        let general = Textured::new(rgba.filter(filtering).wrap(wrap));
        if material.color != Some(WHITE) {
            return self.submit_with(Product::new(general, VertexColor), pass);
        }
        let both = (texture.magnify == texture.minify).then_some(texture.minify);
        match (texture.format, both, texture.mipmap, wrap) {
            (Format::Rgb565, Some(Filter::Nearest), None, [Wrap::Repeat, Wrap::Repeat]) => {
                self.submit_with(Textured::new(rgb565), pass);
            }
            (Format::Rgb565, Some(Filter::Linear), None, _) => {
                self.submit_with(Textured::new(rgb565.filter(Bilinear).wrap(wrap)), pass);
            }
            (Format::Rgb565, ..) => {
                self.submit_with(Textured::new(rgb565.filter(filtering).wrap(wrap)), pass);
            }
            (_, Some(Filter::Linear), Some(Filter::Linear), [across, down]) if across == down => {
                self.submit_with(Textured::new(rgba.filter(Trilinear).wrap(across)), pass);
            }
            _ => self.submit_with(general, pass),
        }
    }
}

impl Converted<'_> {
    /// The rare combinations share one shader, which halves the time that this takes to compile.
    fn submit_with(&self, surface: impl Shader, pass: &mut Pass<'_, '_>) {
        let scene::Material { lit, cutoff, .. } = self.draw.material;
        let sun = if lit {
            self.sun
        } else {
            self.sun.ambient(I16F16::ONE)
        };
        let general = Masked::new(Lit::new(surface.clone(), sun), cutoff);
        match (self.draw.state.blend, lit, cutoff) {
            (Blend::Replace, false, 0) => self.shaded(surface).submit(pass),
            (Blend::Replace, true, 0) => self.shaded(Lit::new(surface, sun)).submit(pass),
            (Blend::Replace, ..) => self.shaded(general).submit(pass),
            (Blend::Alpha, false, 0) => self.shaded(surface).blend(AlphaBlend).submit(pass),
            (Blend::Alpha, ..) => self.shaded(general).blend(AlphaBlend).submit(pass),
        }
    }

    fn shaded<S: Shader>(&self, shader: S) -> Draw<'_, Mesh<'_>, S> {
        Draw::new(&self.mesh, self.placement, shader).cull(match self.draw.state.cull {
            scene::Cull::Back => Cull::Back,
            scene::Cull::Front => Cull::Front,
            scene::Cull::None => Cull::None,
        })
    }
}

fn filter(filter: Filter) -> TexelFilter {
    match filter {
        Filter::Nearest => TexelFilter::Nearest,
        Filter::Linear => TexelFilter::Linear,
    }
}

fn wrap_mode(wrap: scene::Wrap) -> Wrap {
    match wrap {
        scene::Wrap::Repeat => Wrap::Repeat,
        scene::Wrap::Mirror => Wrap::Mirror,
        scene::Wrap::Clamp => Wrap::Clamp,
    }
}
