//! Lays sections out one after another.

use bytemuck::Pod;
use smalti::format::{Header, Section};

use crate::error::Cause;

pub struct Writer(Vec<u8>);

impl Writer {
    /// Starts with room for the header.
    pub fn new() -> Self {
        Self(vec![0; size_of::<Header>()])
    }

    /// An offset past 32 bits wraps here, and [`Self::size`] then refuses the model.
    pub fn section<T: Pod>(&mut self, elements: &[T]) -> Section {
        let offset = self.0.len() as u32;
        self.0.extend_from_slice(bytemuck::cast_slice(elements));
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        Section {
            offset,
            count: elements.len() as u32,
        }
    }

    /// A section of what `element` makes of each item.
    pub fn each<I, T: Pod>(&mut self, items: &[I], element: impl Fn(&I) -> T) -> Section {
        self.section(&items.iter().map(element).collect::<Vec<_>>())
    }

    pub fn size(&self) -> Result<u32, Cause> {
        u32::try_from(self.0.len())
            .map_err(|_| Cause::TooLarge("the baked model passes 4 GiB".into()))
    }

    pub fn finish(mut self, header: &Header) -> Vec<u8> {
        self.0[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(header));
        self.0
    }
}
