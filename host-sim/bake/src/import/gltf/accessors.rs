//! Reads accessors. The `gltf` crate's iterators trust types, counts and strides, so those are
//! checked here first.

use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec4;
use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;

use super::resources::Resources;
use crate::{Cause, limits};

pub struct Accessors<'a> {
    resources: &'a Resources<'a>,
    /// Exporters often give many primitives one large set of attributes.
    vectors: HashMap<usize, Rc<[Vec4]>>,
    elements_read: u64,
}

impl<'a> Accessors<'a> {
    pub fn new(resources: &'a Resources<'a>) -> Self {
        Self {
            resources,
            vectors: HashMap::new(),
            elements_read: 0,
        }
    }

    pub fn indices(&mut self, accessor: &Accessor) -> Result<Vec<u32>, Cause> {
        match (accessor.dimensions(), accessor.data_type()) {
            (Dimensions::Scalar, DataType::U8) => self.read::<u8, _>(accessor, u32::from),
            (Dimensions::Scalar, DataType::U16) => self.read::<u16, _>(accessor, u32::from),
            (Dimensions::Scalar, DataType::U32) => self.read::<u32, _>(accessor, u32::from),
            _ => Err(fault(accessor, "has the wrong type for indices")),
        }
    }

    /// Finite vectors of one of the given shapes, padded with ones.
    pub fn vectors(
        &mut self,
        accessor: &Accessor,
        shapes: &[Dimensions],
    ) -> Result<Rc<[Vec4]>, Cause> {
        if !shapes.contains(&accessor.dimensions()) {
            return Err(fault(accessor, "has the wrong type for its attribute"));
        }
        if let Some(vectors) = self.vectors.get(&accessor.index()) {
            return Ok(vectors.clone());
        }
        let vectors: Rc<[Vec4]> = match accessor.dimensions() {
            Dimensions::Vec2 => self.read_vectors::<2>(accessor),
            Dimensions::Vec3 => self.read_vectors::<3>(accessor),
            _ => self.read_vectors::<4>(accessor),
        }?
        .into();
        if let Some(element) = vectors.iter().position(|vector| !vector.is_finite()) {
            return Err(fault(
                accessor,
                &format!("has a NaN or infinity in element {element}"),
            ));
        }
        self.vectors.insert(accessor.index(), vectors.clone());
        Ok(vectors)
    }

    fn read_vectors<const N: usize>(&mut self, accessor: &Accessor) -> Result<Vec<Vec4>, Cause>
    where
        [f32; N]: Item,
        [u16; N]: Item,
        [u8; N]: Item,
    {
        match (accessor.data_type(), accessor.normalized()) {
            (DataType::F32, _) => self.read(accessor, |it: [f32; N]| widen(it, 1.0)),
            (DataType::U16, true) => self.read(accessor, |it: [u16; N]| widen(it, u16::MAX)),
            (DataType::U8, true) => self.read(accessor, |it: [u8; N]| widen(it, u8::MAX)),
            _ => Err(fault(
                accessor,
                "holds neither floats nor normalised unsigned integers",
            )),
        }
    }

    fn read<T: Item, U>(
        &mut self,
        accessor: &Accessor,
        convert: impl Fn(T) -> U,
    ) -> Result<Vec<U>, Cause> {
        if accessor.count() == 0 {
            return Ok(Vec::new());
        }
        self.check_layout(accessor)?;
        self.elements_read = self.elements_read.saturating_add(accessor.count() as u64);
        limits::ACCESSOR_ELEMENTS.check("the model", self.elements_read)?;

        let buffer = |buffer: gltf::Buffer| Some(self.resources.buffer(buffer.index()));
        let items = Iter::<T>::new(accessor.clone(), buffer);
        Ok(items
            .ok_or_else(|| fault(accessor, "has no data"))?
            .map(convert)
            .collect())
    }

    fn check_layout(&self, accessor: &Accessor) -> Result<(), Cause> {
        let check = |view: View, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size);
            if stride < size || count == 0 {
                return Err(fault(accessor, "has an impossible stride or count"));
            }
            let end = offset as u128 + stride as u128 * (count as u128 - 1) + size as u128;
            if end > self.resources.view(&view)?.len() as u128 {
                return Err(fault(accessor, "reaches outside its buffer view"));
            }
            Ok(())
        };
        if let Some(view) = accessor.view() {
            check(view, accessor.offset(), accessor.count(), accessor.size())?;
        }
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            let index_size = indices.index_type().size();
            check(indices.view(), indices.offset(), sparse.count(), index_size)?;
            check(
                values.view(),
                values.offset(),
                sparse.count(),
                accessor.size(),
            )?;
        }
        Ok(())
    }
}

fn widen<T: Into<f32> + Copy, const N: usize>(components: [T; N], one: T) -> Vec4 {
    let mut vector = Vec4::ONE;
    for (axis, component) in components.into_iter().enumerate() {
        vector[axis] = component.into() / one.into();
    }
    vector
}

fn fault(accessor: &Accessor, what: &str) -> Cause {
    Cause::Malformed(format!("accessor {} {what}", accessor.index()))
}
