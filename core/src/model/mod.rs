//! Models that `smalti-bake` has prepared, drawn where they lie in flash.

mod basic;
mod clip;
mod depth;
mod detail;
mod draw;
mod flexed;
mod general;
mod kind;
mod lamps;
mod light;
mod part;
mod physical;
mod pose;
mod posed;
mod records;
mod reshaded;
mod rig;
mod source;
mod stand;
mod surface;
mod texture;
mod validate;

use core::fmt;

use basic::Quick;
pub use clip::Clip;
pub use draw::ModelDraw;
use embedded_graphics_core::geometry::Size;
use fixed::types::I16F16;
pub use kind::{Basic, Kind, Still};
pub use light::ModelLight;
pub use part::Part;
pub use pose::{Node, Pose};
pub use posed::Posed;
use records::{Records, vector};
pub use reshaded::Reshaded;
pub use surface::Surface;

use crate::cull::Aabb;
use crate::error::Error;
use crate::format::{self, topology};
use crate::math::{Affine, Angle, Quat, Vec3};
use crate::view::Camera;

/// The bytes of a baked model, aligned for [`Model::from_bytes`]. The path is as for
/// `include_bytes!`. For what a build script has baked of `fox.glb`, it is
/// `concat!(env!("OUT_DIR"), "/fox.smalti")`.
#[macro_export]
macro_rules! include_model {
    ($path:expr $(,)?) => {{
        #[repr(C, align(4))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static MODEL: &Aligned<[u8]> = &Aligned(*include_bytes!($path));
        &MODEL.0
    }};
}

/// A baked scene: meshes, textures, materials, lights and a camera.
///
/// It stands as its source file had it. A [`Pose`] moves its nodes and plays its clips.
///
/// The baker gives it a world of its own, whose origin is the model's middle and whose units are
/// small: [`bounds`](Self::bounds) runs to thousands. Either use its [`camera`](Self::camera), or bring
/// it into your world with [`to_source`](Self::to_source).
///
/// ```
/// # use embedded_graphics_core::geometry::Size;
/// use smalti::{Affine, Angle, Model, Renderer, Rgba, include_model};
///
/// // After `smalti_bake::Options::new().build("sprout.glb")` in build.rs, the folder is `OUT_DIR`.
/// let bytes = include_model!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sprout.smalti"));
/// let model = Model::from_bytes(bytes)?;
///
/// let mut memory = [0; 24 * 1024];
/// let mut renderer = Renderer::new(Size::new(64, 64), &mut memory)?;
/// let turned = model.at(Affine::IDENTITY.rotate_y(Angle::degrees(30)));
/// let camera = turned.fit_depth(model.camera(), renderer.size());
/// let scene = turned.draw(&camera);
/// let mut image = [0; 64 * 64];
/// renderer.frame(Rgba::BLACK, &scene).render_to(&mut image)?;
/// assert!(image.iter().any(|&pixel| pixel != 0));
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Model<'a, K: Kind = Still> {
    records: Records<'a>,
    place: Option<Affine>,
    kind: K,
}

impl<'a> Model<'a> {
    /// Checks a baked model, which reads all of it once. Nothing is copied.
    ///
    /// # Errors
    ///
    /// If the bytes are misaligned, or not a whole and valid model of a known version.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let records = Records::new(bytes)?;
        validate::validate(&records)?;
        Ok(Self {
            records,
            place: None,
            kind: Still,
        })
    }

    /// The same model, for a program that is short of flash: drawing it links only the quick shaders,
    /// and no mipmaps. It draws the same picture, on an RGB565 target only.
    ///
    /// # Errors
    ///
    /// Unless each part is an opaque colour, an unlit translucent one, or an opaque texture that repeats
    /// and has one filter and no mipmaps or tint; with no vertex colours, lines, points or levels of
    /// detail, and under at most one white directional light.
    pub fn basic(self) -> Result<Model<'a, Basic>, Error> {
        let Self { records, place, .. } = self;
        let is_basic = |part: &format::Part| {
            let mesh = records.meshes.get(part.mesh as usize);
            let material = records.materials.get(part.material as usize);
            mesh.filter(|mesh| mesh.coarser == 0)
                .zip(material)
                .and_then(|(mesh, material)| Quick::new(&records, mesh, material))
                .is_some()
        };
        match records.parts.iter().position(|part| !is_basic(part)) {
            Some(part) => Err(Error::NotBasic { part }),
            None => Ok(Model {
                records,
                place,
                kind: Basic,
            }),
        }
    }
}

impl<'a, K: Kind> Model<'a, K> {
    /// The same model, moved from where it was baked. Its camera and its lights stay where they are.
    pub fn at(self, place: Affine) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }

    /// The camera of the source file, or one that frames the model if that had none.
    pub fn camera(&self) -> Camera {
        let baked = &self.records.header.camera;
        let camera = match baked.field_of_view.to_bits() {
            0 => Camera::orthographic(baked.half_height),
            _ => Camera::perspective(Angle::from_turns(baked.field_of_view)),
        };
        let camera = if baked.spans_shorter_side == 1 {
            camera.span_shorter_side()
        } else {
            camera
        };
        let camera = camera.pose(vector(baked.eye), Quat::from_xyzw(baked.orientation));
        self.kind.carry(camera.range(baked.near, baked.far))
    }

    /// `camera`, with its near and far planes pulled in to what it sees of this model on a screen of
    /// this size. Sixteen bits of depth are few, and this spends them where the model is. Anything
    /// else that the camera is to draw must lie within the same range.
    pub fn fit_depth(&self, camera: Camera, screen: Size) -> Camera {
        depth::fit(self, camera, screen)
    }

    /// The model as a frame takes it: opaque parts in order, then blended ones from back to front.
    pub fn draw<'d>(&'d self, camera: &'d Camera) -> ModelDraw<'d, K> {
        ModelDraw::new(self, camera)
    }

    /// Its directional lights, and then its point and spot lights.
    pub fn lights(&self) -> impl Iterator<Item = ModelLight<'a>> + use<'a, K> {
        ModelLight::all(&self.records)
    }

    /// The light that reaches all of it: red, green and blue, from 0 to 1.
    pub fn ambient(&self) -> [I16F16; 3] {
        self.records.header.ambient
    }

    /// How many triangles it draws, at its finest level of detail.
    pub fn triangle_count(&self) -> u64 {
        let mesh = |part: &format::Part| self.records.meshes.get(part.mesh as usize);
        self.records
            .parts
            .iter()
            .filter_map(mesh)
            .filter(|mesh| mesh.topology == topology::TRIANGLES)
            .map(|mesh| u64::from(mesh.triangles.count))
            .sum()
    }

    /// Its parts that are made of triangles.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_, K>> {
        let Records {
            parts,
            meshes,
            materials,
            ..
        } = self.records;
        parts.iter().filter_map(move |part| {
            let index = self.kind.mesh_of(part);
            let record = meshes
                .get(index)
                .filter(|mesh| mesh.topology == topology::TRIANGLES)?;
            Some(Part {
                mesh: self.mesh(part, index)?,
                transform: self.transform(part),
                records: &self.records,
                material: materials.get(part.material as usize)?,
                record,
            })
        })
    }

    /// A box around it, in the world. As baked, every model lies within 8,000 of the origin.
    pub fn bounds(&self) -> Aabb {
        let boxes = self.records.parts.iter().filter_map(|part| {
            let mesh = self.mesh(part, self.kind.mesh_of(part))?;
            Some(Aabb::of(&mesh).moved(&self.transform(part)))
        });
        boxes
            .reduce(Aabb::union)
            .unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO))
    }

    #[inline(always)]
    fn mesh(&self, part: &format::Part, index: usize) -> Option<K::Mesh<'_>> {
        let baked = self.records.mesh(self.records.meshes.get(index)?)?;
        Some(self.kind.mesh(part, index, baked))
    }

    #[inline(never)]
    fn transform(&self, part: &format::Part) -> Affine {
        let transform = self.kind.transform(part);
        (self.place.as_ref()).map_or(transform, |place| transform.then(place))
    }
}

impl<K: Kind> fmt::Debug for Model<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Model({} parts, {} triangles)",
            self.records.parts.len(),
            self.triangle_count()
        )
    }
}

#[cfg(feature = "defmt")]
impl<K: Kind> defmt::Format for Model<'_, K> {
    fn format(&self, out: defmt::Formatter<'_>) {
        let parts = self.records.parts.len();
        defmt::write!(
            out,
            "Model({=usize} parts, {=u64} triangles)",
            parts,
            self.triangle_count()
        );
    }
}
