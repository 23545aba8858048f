//! Reads accessors. The `gltf` crate's iterators trust types, counts and strides, so those are
//! checked here first.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Mat4, Vec4};
use gltf::Accessor;
use gltf::accessor::sparse::{IndexType, Sparse};
use gltf::accessor::util::{ItemIter, SparseIndicesIter};
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;

use super::resources::Resources;
use crate::error::Cause;
use crate::limits;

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

    /// Finite vectors of one of the given shapes, padded with ones. Integers that are not
    /// normalised keep their value.
    pub fn vectors(
        &mut self,
        accessor: &Accessor,
        shapes: &[Dimensions],
    ) -> Result<Rc<[Vec4]>, Cause> {
        if !shapes.contains(&accessor.dimensions()) {
            return Err(fault(accessor, "has the wrong type for its use"));
        }
        if let Some(vectors) = self.vectors.get(&accessor.index()) {
            return Ok(vectors.clone());
        }
        let vectors: Rc<[Vec4]> = match accessor.data_type() {
            DataType::F32 => self.read_vectors::<f32>(accessor, 1.0),
            DataType::I8 => self.read_vectors(accessor, i8::MAX),
            DataType::U8 => self.read_vectors(accessor, u8::MAX),
            DataType::I16 => self.read_vectors(accessor, i16::MAX),
            DataType::U16 => self.read_vectors(accessor, u16::MAX),
            DataType::U32 => Err(fault(
                accessor,
                "holds 32-bit integers, as only indices may",
            )),
        }?
        .into();
        require_finite(accessor, vectors.iter().map(|vector| vector.is_finite()))?;
        self.vectors.insert(accessor.index(), vectors.clone());
        Ok(vectors)
    }

    /// The components of [`Self::vectors`], one after another.
    pub fn numbers(&mut self, accessor: &Accessor, shape: Dimensions) -> Result<Vec<f64>, Cause> {
        let vectors = self.vectors(accessor, &[shape])?;
        let components = |it: &Vec4| it.to_array().into_iter().take(shape.multiplicity());
        Ok(vectors.iter().flat_map(components).map(f64::from).collect())
    }

    /// Finite matrices.
    pub fn matrices(&mut self, accessor: &Accessor) -> Result<Vec<Mat4>, Cause> {
        if (accessor.dimensions(), accessor.data_type()) != (Dimensions::Mat4, DataType::F32) {
            return Err(fault(accessor, "has the wrong type for matrices"));
        }
        let matrices = self.read(accessor, |it: [[f32; 4]; 4]| Mat4::from_cols_array_2d(&it))?;
        require_finite(accessor, matrices.iter().map(Mat4::is_finite))?;
        Ok(matrices)
    }

    fn read_vectors<T: Item + Copy + Into<f32>>(
        &mut self,
        accessor: &Accessor,
        one: T,
    ) -> Result<Vec<Vec4>, Cause> {
        let normalised = accessor.normalized() && accessor.data_type() != DataType::F32;
        let widen = |components: &[T]| {
            let mut vector = Vec4::ONE;
            for (axis, &component) in components.iter().enumerate() {
                let value: f32 = component.into();
                vector[axis] = match normalised {
                    true => (value / one.into()).max(-1.0),
                    false => value,
                };
            }
            vector
        };
        match accessor.dimensions() {
            Dimensions::Scalar => self.read(accessor, |it: T| widen(&[it])),
            Dimensions::Vec2 => self.read(accessor, |it: [T; 2]| widen(&it)),
            Dimensions::Vec3 => self.read(accessor, |it: [T; 3]| widen(&it)),
            _ => self.read(accessor, |it: [T; 4]| widen(&it)),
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
        Ok(match Iter::<T>::new(accessor.clone(), buffer) {
            Some(items) => items.map(convert).collect(),
            // No data means zeros, which is how a morph target that moves nothing is written.
            None => (0..accessor.count()).map(|_| convert(T::zero())).collect(),
        })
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
            self.check_sparse_indices(accessor, &sparse)?;
        }
        Ok(())
    }

    /// The crate's iterator silently skips all that follows an index out of order.
    fn check_sparse_indices(&self, accessor: &Accessor, sparse: &Sparse) -> Result<(), Cause> {
        let (source, view) = (sparse.indices(), sparse.indices().view());
        let bytes = &self.resources.view(&view)?[source.offset()..];
        let stride = view.stride().unwrap_or(source.index_type().size());
        let indices = match source.index_type() {
            IndexType::U8 => SparseIndicesIter::U8(ItemIter::new(bytes, stride)),
            IndexType::U16 => SparseIndicesIter::U16(ItemIter::new(bytes, stride)),
            IndexType::U32 => SparseIndicesIter::U32(ItemIter::new(bytes, stride)),
        };
        let indices = indices.take(sparse.count()).map(|index| index as usize);
        if !indices.chain([accessor.count()]).is_sorted_by(|a, b| a < b) {
            return Err(fault(accessor, "has a sparse index out of order or range"));
        }
        Ok(())
    }
}

fn require_finite(
    accessor: &Accessor,
    mut finite: impl Iterator<Item = bool>,
) -> Result<(), Cause> {
    match finite.position(|finite| !finite) {
        Some(element) => Err(fault(
            accessor,
            &format!("has a NaN or infinity in element {element}"),
        )),
        None => Ok(()),
    }
}

fn fault(accessor: &Accessor, what: &str) -> Cause {
    Cause::Malformed(format!("accessor {} {what}", accessor.index()))
}
