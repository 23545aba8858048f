use smalti::{Color, Fragment, I16F16, NormalMatrix, Placement, Rgba, Shader, Vec3, Vertex};

const SUN: Vec3 = Vec3::ints(1, 3, 2).normalize();
#[derive(Clone)]
pub struct Toon(pub Rgba, pub NormalMatrix);

impl Shader for Toon {
    type Varyings = I16F16;
    type Color = Rgba;
    fn prepare(&mut self, placement: &Placement<'_>) {
        self.1 = placement.normal_matrix();
    }
    fn varyings(&self, vertex: &Vertex) -> I16F16 {
        self.1.apply(vertex.normal).dot(SUN)
    }
    fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Rgba> {
        let band = (fragment.varyings * 3).ceil().max(I16F16::ZERO);
        Some(self.0.dim((band + I16F16::ONE) / 4))
    }
}
