//! The bytes of a model, and of the buffers and images that it names.

use std::path::{Component, Path, PathBuf};

use base64::Engine;
use gltf::buffer::{Source, View};
use gltf::{Document, Glb, Gltf};

use super::Fault;
use crate::{fence, files};

/// Of any one file, and of a model's buffers together.
const MAX_BYTES: usize = 64 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub(super) struct Files {
    folder: PathBuf,
    buffers: Vec<Vec<u8>>,
}

impl Files {
    /// `blob` is the buffer that a GLB holds itself.
    pub fn new(folder: &Path, document: &Document, mut blob: Option<Vec<u8>>) -> Result<Self, Fault> {
        let mut files = Self { folder: folder.to_owned(), buffers: Vec::new() };
        for buffer in document.buffers() {
            files.buffers.push(match buffer.source() {
                Source::Bin => blob.take().ok_or("it is damaged: its buffer is missing")?,
                Source::Uri(uri) => files.fetch(uri)?,
            });
            if files.buffers.iter().map(Vec::len).sum::<usize>() > MAX_BYTES {
                return Err(format!("its buffers come to more than {} MiB", MAX_BYTES >> 20));
            }
        }
        Ok(files)
    }

    /// The files beside the model that have its buffers and images.
    pub fn named_in(&self, document: &Document) -> impl Iterator<Item = PathBuf> {
        let root = document.as_json();
        let uris = root.buffers.iter().map(|it| &it.uri).chain(root.images.iter().map(|it| &it.uri)).flatten();
        uris.filter(|uri| !uri.starts_with("data:")).map(|uri| self.folder.join(name_in(uri)))
    }

    pub fn buffer(&self, index: usize) -> Option<&[u8]> {
        self.buffers.get(index).map(Vec::as_slice)
    }

    pub fn view(&self, view: &View) -> Option<&[u8]> {
        self.buffer(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
    }

    /// The bytes that are spelt out in a `data:` address, or else those of a file beside the model.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, Fault> {
        if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            let decoded = base64::engine::general_purpose::STANDARD.decode(data);
            return decoded.map_err(|error| format!("it is damaged: {error}"));
        }
        let name = name_in(uri);
        read_within(&self.folder, &name).map_err(|fault| format!("it needs {name}, but {fault}"))
    }
}

fn name_in(uri: &str) -> String {
    urlencoding::decode(uri).unwrap_or(uri.into()).replace('\\', "/")
}

/// Reads a file in `folder` or below it. A library that is passed from hand to hand has no business elsewhere.
pub(super) fn read_within(folder: &Path, name: &str) -> Result<Vec<u8>, Fault> {
    let name = name.replace('\\', "/");
    let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if name.contains(':') || !Path::new(&name).components().all(goes_down) {
        return Err("it must be in the folder of the file that names it, or below".into());
    }
    let path = folder.join(name);
    if fence::bars(&path) {
        return Err(fence::OUTSIDE.into());
    }
    if !path.is_file() {
        return Err(format!("there is no file {}", path.display()));
    }
    files::read_up_to(&path, MAX_BYTES, "a model").map_err(|error| error.to_string())
}

pub(super) fn parse(bytes: &[u8]) -> Result<Gltf, Fault> {
    let damaged = |error: &dyn std::error::Error| format!("it is damaged, or is not glTF 2.0: {error}");
    let (json, blob) = match bytes.strip_prefix(b"glTF") {
        None => (bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).into(), None),
        // The `gltf` crate does not check that the length in the header covers the header.
        Some([_, _, _, _, 0..12, 0, 0, 0, ..]) => return Err("it is damaged: its header is wrong".into()),
        Some(_) => Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin)).map_err(|error| damaged(&error))?,
    };
    let root = gltf::json::Root::from_slice(&json).map_err(|error| damaged(&error))?;
    let is_known = |name: &&String| gltf::json::extensions::ENABLED_EXTENSIONS.contains(&name.as_str());
    if let Some(extension) = root.extensions_required.iter().find(|name| !is_known(name)) {
        return Err(format!("it needs {extension}; export it without compression or extensions"));
    }
    // Nor, before it looks them up, that the positions of a mesh are there, or that an image has any source.
    let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    let has_source = |image: &gltf::json::Image| match image.buffer_view {
        Some(_) => image.mime_type.is_some(),
        None => image.uri.is_some(),
    };
    if attributes.any(|index| index.value() >= root.accessors.len()) || !root.images.iter().all(has_source) {
        return Err("it is damaged: it names data that it does not have".into());
    }
    let document = Document::from_json(root).map_err(|error| damaged(&error))?;
    Ok(Gltf { document, blob: blob.map(Into::into) })
}
