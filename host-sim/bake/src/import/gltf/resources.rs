//! The bytes that a document refers to: its binary chunk, data URIs and files beside it.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use data_url::DataUrl;
use gltf::Document;
use gltf::buffer::{Source, View};
use percent_encoding::percent_decode_str;

use crate::error::Cause;
use crate::import::companions;
use crate::inputs;
use crate::limits;

pub struct Resources<'a> {
    folder: &'a Path,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> Resources<'a> {
    /// Reads every buffer.
    pub fn load(
        document: &Document,
        binary_chunk: Option<&'a [u8]>,
        folder: &'a Path,
    ) -> Result<Self, Cause> {
        let mut resources = Self {
            folder,
            buffers: Vec::new(),
        };
        let mut total = 0;
        for buffer in document.buffers() {
            let mut label = format!("buffer {}", buffer.index());
            let bytes = match buffer.source() {
                Source::Bin => Cow::Borrowed(binary_chunk.ok_or_else(|| {
                    Cause::Malformed(format!("{label} has neither a URI nor a binary chunk"))
                })?),
                Source::Uri(uri) => {
                    label = with_file_name(label, uri);
                    Cow::Owned(resources.fetch(&label, uri)?)
                }
            };
            let (length, stated) = (bytes.len(), buffer.length());
            if length < stated {
                return Err(Cause::Truncated(format!(
                    "{label} has {length} of its {stated} bytes"
                )));
            }
            total += length as u64;
            limits::FILE_BYTES.check("the model", total)?;
            resources.buffers.push(bytes);
        }
        Ok(resources)
    }

    /// The content of a URI. Only a file that cannot be read is a [`Cause::Companion`].
    pub fn fetch(&self, label: &str, uri: &str) -> Result<Vec<u8>, Cause> {
        match DataUrl::process(uri) {
            Ok(data) => match data.decode_to_vec() {
                Ok((bytes, _fragment)) => Ok(bytes),
                Err(error) => Err(Cause::Malformed(format!("{label} has bad base64: {error}"))),
            },
            Err(_) => self
                .file(uri)
                .map_err(|error| Cause::Companion(label.into(), error)),
        }
    }

    fn file(&self, uri: &str) -> io::Result<Vec<u8>> {
        let decoded = percent_decode_str(uri).decode_utf8_lossy();
        // Some exporters write a name as it is, even one with a percent sign.
        inputs::read(&companions::find(&[self.folder], &[&decoded, uri]))
    }

    pub fn buffer(&self, index: usize) -> &[u8] {
        &self.buffers[index]
    }

    pub fn view(&self, view: &View) -> Result<&[u8], Cause> {
        let buffer = self.buffer(view.buffer().index());
        let rest = buffer.get(view.offset()..);
        rest.and_then(|rest| rest.get(..view.length()))
            .ok_or_else(|| {
                Cause::Malformed(format!(
                    "buffer view {} reaches outside its buffer",
                    view.index()
                ))
            })
    }
}

/// Adds the URI to a label, unless it is the data itself.
pub fn with_file_name(label: String, uri: &str) -> String {
    if uri.starts_with("data:") {
        label
    } else {
        format!("{label} ({uri})")
    }
}
