//! Chooses a part's level of detail.

use super::{Kind, Model};
use crate::cull::Aabb;
use crate::format::Part;
use crate::math::{Vec3, curves, wide};
use crate::view::{Camera, Window};

/// The coarsest mesh, from the part's `finest` on, that strays by no more than a pixel where the
/// part's box is nearest. Turning the camera changes no level.
#[inline(never)]
pub fn choose<K: Kind>(
    model: &Model<'_, K>,
    (part, finest): (&Part, usize),
    camera: &Camera,
    window: &Window,
) -> usize {
    let (meshes, Some(mesh)) = (model.records.meshes, model.mesh(part, finest)) else {
        return finest;
    };
    let length = |vector: Vec3| curves::direction(vector).1.to_bits();
    let around = Aabb::of(&mesh).moved(&model.transform(part));
    let diagonal = length(around.diagonal());
    let distance = match camera.is_perspective() {
        true => length(around.center() - camera.eye()) - diagonal / 2,
        false => 1 << 16,
    };
    if distance <= 0 {
        return finest;
    }
    // Errors are in steps of the baked mesh, whose box may since have been bent and scaled.
    let baked = &meshes[finest].bounds;
    let side = |axis: usize| {
        (baked.max[axis]
            .to_bits()
            .abs_diff(baked.min[axis].to_bits()))
        .into()
    };
    let steps = length(Vec3::from_bits([side(0), side(1), side(2)]));
    let zoom = i64::from(camera.zoom.mantissa >> 16) * i64::from(window.size.y());
    let across = wide::quotient(diagonal as u64 * zoom as u64, distance as u64);
    // The zoom is over half the height.
    let pixels = wide::narrow(across as i64, camera.zoom.exponent + 16 - 1).saturating_add(1);
    let is_fine = |error: u16| error != 0 && i32::from(error) <= steps / pixels;
    let coarser = meshes[finest..meshes.len() - 1].iter();
    finest + coarser.take_while(|mesh| is_fine(mesh.coarser)).count()
}
