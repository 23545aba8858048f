//! The scene's first camera.

use glam::{DAffine3, DQuat};
use gltf::Document;

use super::nodes::{Tree, node_label};
use crate::error::Cause;
use crate::scene::{Camera, Lens};

pub fn first(document: &Document, tree: &Tree) -> Result<Option<Camera>, Cause> {
    for (place, node) in &tree.shown {
        if let Some(camera) = node.camera() {
            let source = &document.as_json().cameras[camera.index()];
            let mut camera = read(source, tree.transforms[*place], &node_label(node))?;
            camera.node = Some(*place);
            return Ok(Some(camera));
        }
    }
    Ok(None)
}

/// Takes the raw record, because the crate's wrapper panics if `type` names an absent lens.
fn read(source: &gltf::json::Camera, transform: DAffine3, node: &str) -> Result<Camera, Cause> {
    use gltf::json::camera::Type;
    use gltf::json::validation::Checked::Valid;

    let fault = |what| Cause::Malformed(format!("the camera of {node} {what}"));
    let (lens, near, far) = match (source.type_, &source.perspective, &source.orthographic) {
        (Valid(Type::Perspective), Some(lens), _) => {
            if !(lens.yfov > 0.0 && lens.yfov < std::f32::consts::PI) {
                return Err(fault("needs a yfov between 0 and pi radians"));
            }
            let far = lens.zfar.unwrap_or(f32::INFINITY);
            (
                Lens::Perspective {
                    radians: lens.yfov.into(),
                },
                lens.znear,
                far,
            )
        }
        (Valid(Type::Orthographic), _, Some(lens)) => {
            if !lens.ymag.is_normal() {
                return Err(fault("needs a finite ymag other than 0"));
            }
            (
                Lens::Orthographic {
                    half_height: lens.ymag.abs().into(),
                },
                lens.znear,
                lens.zfar,
            )
        }
        _ => return Err(fault("lacks the projection that its type names")),
    };
    if !(near >= 0.0 && far > near) {
        return Err(fault("needs 0 <= znear < zfar"));
    }
    Ok(Camera {
        eye: transform.translation,
        orientation: orientation(transform).ok_or_else(|| fault("is scaled to nothing"))?,
        lens,
        near: near.into(),
        far: far.into(),
        node: None,
    })
}

/// The rotation that keeps a transform's line of sight and its up, without scale or mirroring.
fn orientation(transform: DAffine3) -> Option<DQuat> {
    let back = transform.matrix3.z_axis.try_normalize()?;
    let right = transform.matrix3.y_axis.cross(back).try_normalize()?;
    Some(DQuat::from_rotation_axes(right, back.cross(right), back).normalize())
}
