//! Models that `smalti-bake` has prepared, drawn where they lie in flash.

mod depth;
mod draw;
mod general;
mod records;
mod validate;

use core::fmt;

pub use draw::ModelDraw;
use embedded_graphics_core::geometry::Size;
use records::Records;

use crate::error::Error;
use crate::format::Part;
use crate::math::{Angle, Mat3, Quat, Transform, Vec3};
use crate::view::Camera;

/// The bytes of a baked model, aligned for [`Model::from_bytes`]. The path is as for
/// `include_bytes!`.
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
#[derive(Clone, Copy)]
pub struct Model<'a> {
    records: Records<'a>,
    pose: Option<Transform>,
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
            pose: None,
        })
    }

    /// The same model, moved. Its camera and its lights stay where they are.
    pub fn at(self, pose: Transform) -> Self {
        Self {
            pose: Some(pose),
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
        camera
            .pose(vector(baked.eye), Quat::from_xyzw(baked.orientation))
            .range(baked.near, baked.far)
    }

    /// `camera`, with its near and far planes pulled in to what it sees of this model on a screen of
    /// this size. Sixteen bits of depth are few, and this spends them where the model is. Anything
    /// else that the camera is to draw must lie within the same range.
    pub fn fit_depth(&self, camera: Camera, screen: Size) -> Camera {
        depth::fit(self, camera, screen)
    }

    /// The model as a frame takes it: opaque parts in order, then blended ones from back to front.
    pub fn draw<'d>(&'d self, camera: &'d Camera) -> ModelDraw<'d> {
        ModelDraw::new(self, camera)
    }

    /// How many triangles it draws.
    pub fn triangles(&self) -> u64 {
        let mesh = |part: &Part| self.records.meshes.get(part.mesh as usize);
        self.records
            .parts
            .iter()
            .filter_map(mesh)
            .map(|mesh| u64::from(mesh.triangles.count))
            .sum()
    }

    fn transform(&self, part: &Part) -> Transform {
        let linear = Mat3 {
            rows: bytemuck::cast(part.linear),
            exponent: part.exponent,
        };
        let transform = Transform::new(linear, vector(part.translation));
        self.pose
            .as_ref()
            .map_or(transform, |pose| transform.then(pose))
    }
}

fn vector([x, y, z]: [fixed::types::I16F16; 3]) -> Vec3 {
    Vec3::new(x, y, z)
}

impl fmt::Debug for Model<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Model({} parts, {} triangles)",
            self.records.parts.len(),
            self.triangles()
        )
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Model<'_> {
    fn format(&self, out: defmt::Formatter<'_>) {
        let parts = self.records.parts.len();
        defmt::write!(
            out,
            "Model({=usize} parts, {=u64} triangles)",
            parts,
            self.triangles()
        );
    }
}
