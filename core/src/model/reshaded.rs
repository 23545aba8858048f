//! A model that is lit in the program's own way.

use core::fmt;

use super::{Kind, ModelDraw, Surface};
use crate::draw::{Pass, Renderable};
use crate::format::{Part, alpha, topology};
use crate::shader::Shader;
use crate::target::Target;

/// What [`ModelDraw::shade`] gives.
#[derive(Clone, Copy)]
pub struct Reshaded<'a, K: Kind, F> {
    draw: ModelDraw<'a, K>,
    shade: F,
}

impl<'a, K: Kind> ModelDraw<'a, K> {
    /// Draws each lit surface with what `shade` makes of it, in place of the model's own lighting. Unlit
    /// materials, lines and points stay as they are, and so do levels of detail and the order of parts.
    pub fn shade<S: Shader, F: Fn(Surface<'a>) -> S>(self, shade: F) -> Reshaded<'a, K, F> {
        Reshaded { draw: self, shade }
    }
}

impl<'a, K: Kind, S: Shader, F: Fn(Surface<'a>) -> S> Reshaded<'a, K, F> {
    #[inline(never)]
    fn submit_part<T: Target>(&self, part: &Part, pass: &mut Pass<'_, '_, T>) {
        let records = &self.draw.model.records;
        self.draw.stand(part, pass, |stand, mesh, material| {
            let shader = || (self.shade)(Surface::new(records, mesh, material));
            if material.lit == 0 || mesh.topology != topology::TRIANGLES {
                stand.general(records, mesh, material);
            } else if material.alpha_mode == alpha::BLEND {
                stand.blended(shader);
            } else {
                stand.opaque(shader);
            }
        });
    }
}

impl<'a, T: Target, K: Kind, S: Shader, F: Fn(Surface<'a>) -> S> Renderable<T>
    for Reshaded<'a, K, F>
{
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.draw.in_order(|part| self.submit_part(part, pass));
    }
}

impl<K: Kind, F> fmt::Debug for Reshaded<'_, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reshaded({:?})", self.draw.model)
    }
}

#[cfg(feature = "defmt")]
impl<K: Kind, F> defmt::Format for Reshaded<'_, K, F> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Reshaded({})", self.draw.model);
    }
}
