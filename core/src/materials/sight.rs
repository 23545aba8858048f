//! The line from the eye to a vertex, which reflection and refraction bend.

use fixed::types::I16F16;

use crate::{Affine, Camera, NormalMatrix, Vec3, Vertex};

/// A mesh as a camera sees it, along the world's axes.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Sight {
    /// From the mesh's space to offsets from the eye.
    from_eye: Affine,
    normals: NormalMatrix,
    /// The direction of every ray, without perspective.
    parallel: Option<Vec3>,
    /// Takes the far plane to between 64 and 128, or as near as 2^-2 to 2^14 can.
    exponent: i32,
}

impl Sight {
    /// Stands in until a shader is prepared.
    pub const UNPLACED: Self = Self {
        from_eye: Affine::IDENTITY,
        normals: NormalMatrix::IDENTITY,
        parallel: None,
        exponent: 0,
    };

    pub fn new(camera: &Camera, transform: &Affine) -> Self {
        let zeros = camera.far().to_bits().leading_zeros() as i32;
        Self {
            from_eye: transform.translate(-camera.eye()),
            normals: NormalMatrix::new(&transform.linear),
            parallel: (!camera.is_perspective()).then(|| camera.forward()),
            exponent: (zeros - 9).clamp(-2, 14),
        }
    }

    pub fn offset(&self, vertex: &Vertex) -> Vec3 {
        self.from_eye.apply(vertex.position)
    }

    /// A normal of the mesh, in the world.
    pub fn turn(&self, normal: Vec3) -> Vec3 {
        self.normals.apply(normal)
    }

    /// An offset, scaled so that it interpolates as finely in a small world as in a large one.
    pub fn scaled(&self, offset: Vec3) -> Vec3 {
        offset * I16F16::from_bits(1 << (16 + self.exponent))
    }

    /// The direction in which the eye sees an offset. It is linear in the offset, and fits a varying.
    pub fn ray(&self, offset: Vec3) -> Vec3 {
        match self.parallel {
            Some(forward) => forward * I16F16::const_from_int(256),
            None => held(self.scaled(offset)),
        }
    }
}

/// Within a varying's range, however it is then turned.
pub(super) fn held(vector: Vec3) -> Vec3 {
    from_bits(to_bits(vector).map(|part| part.clamp(-1 << 29, (1 << 29) - 1)))
}

#[inline(always)]
pub(super) const fn to_bits(Vec3 { x, y, z }: Vec3) -> [i32; 3] {
    [x.to_bits(), y.to_bits(), z.to_bits()]
}

#[inline(always)]
pub(super) const fn from_bits([x, y, z]: [i32; 3]) -> Vec3 {
    Vec3::new(
        I16F16::from_bits(x),
        I16F16::from_bits(y),
        I16F16::from_bits(z),
    )
}
