//! The lists and the binary data of a file.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum List {
    Accessors,
    BufferViews,
    Buffers,
    Cameras,
    Images,
    Materials,
    Meshes,
    Nodes,
    Samplers,
    Skins,
    Textures,
}

/// What data is for. The numbers are the format's own, and it has none for the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Vertices = 34962,
    Indices = 34963,
    Animation,
    Skin,
}

/// A type of number that the format has.
pub trait Component: Copy {
    const CODE: u32;
    fn bytes(self) -> impl IntoIterator<Item = u8>;
}

macro_rules! components {
    ($($number:ty: $code:literal),*) => {$(
        impl Component for $number {
            const CODE: u32 = $code;
            fn bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }
        }
    )*};
}

components!(u8: 5121, i16: 5122, u16: 5123, u32: 5125, f32: 5126);

#[derive(Default)]
pub struct File {
    lists: BTreeMap<List, Vec<Value>>,
    data: Vec<u8>,
    /// The keys of animations, which can all share one view. They are put after the rest of the data.
    keys: Vec<u8>,
    key_view: Option<usize>,
    /// The materials that there are, by their descriptions.
    pub materials: HashMap<String, usize>,
}

impl File {
    /// Gives the index of the entry.
    pub fn add(&mut self, list: List, entry: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(entry);
        list.len() - 1
    }

    pub fn entry(&mut self, list: List, index: usize) -> &mut Value {
        &mut self.lists.entry(list).or_default()[index]
    }

    /// About how many bytes it has so far.
    pub fn size(&self) -> usize {
        const BYTES_AN_ENTRY: usize = 120;
        self.data.len() + self.keys.len() + BYTES_AN_ENTRY * self.lists.values().map(Vec::len).sum::<usize>()
    }

    pub fn camera(&mut self, name: &str, field: f32, aspect: f32) -> usize {
        let lens = json!({"yfov": field, "aspectRatio": aspect, "znear": 0.1, "zfar": 500.0});
        self.add(List::Cameras, json!({"name": name, "type": "perspective", "perspective": lens}))
    }

    pub fn accessor<T: Component, const N: usize>(
        &mut self,
        values: impl IntoIterator<Item = [T; N]>,
        purpose: Use,
    ) -> usize {
        let bytes: Vec<u8> = values.into_iter().flatten().flat_map(T::bytes).collect();
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let mut entry = json!({"componentType": T::CODE, "count": bytes.len() / size_of::<[T; N]>(), "type": kind});
        if purpose == Use::Animation {
            self.key_view = self.key_view.or_else(|| Some(self.add(List::BufferViews, Value::Null)));
            (entry["bufferView"], entry["byteOffset"]) = (self.key_view.into(), append(&mut self.keys, &bytes).into());
        } else {
            let view = self.view(&bytes);
            if purpose != Use::Skin {
                self.entry(List::BufferViews, view)["target"] = (purpose as u32).into();
            }
            entry["bufferView"] = view.into();
        }
        self.add(List::Accessors, entry)
    }

    /// For whole numbers that stand for shares of the largest.
    pub fn shares<T: Component, const N: usize>(
        &mut self,
        values: impl IntoIterator<Item = [T; N]>,
        purpose: Use,
    ) -> usize {
        let accessor = self.accessor(values, purpose);
        self.entry(List::Accessors, accessor)["normalized"] = true.into();
        accessor
    }

    pub fn positions(&mut self, positions: impl Iterator<Item = Vec3> + Clone) -> usize {
        let accessor = self.accessor(positions.clone().map(|position| position.to_array()), Use::Vertices);
        self.entry(List::Accessors, accessor)["min"] = json!(positions.clone().fold(Vec3::MAX, Vec3::min));
        self.entry(List::Accessors, accessor)["max"] = json!(positions.fold(Vec3::MIN, Vec3::max));
        accessor
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let start = append(&mut self.data, bytes);
        self.add(List::BufferViews, json!({"buffer": 0, "byteOffset": start, "byteLength": bytes.len()}))
    }

    /// The bytes of the file, in pieces. `document` has whatever is in no list.
    pub fn finish(mut self, mut document: Value) -> Vec<Vec<u8>> {
        let length = self.data.len() + self.keys.len();
        if let Some(view) = self.key_view {
            *self.entry(List::BufferViews, view) =
                json!({"buffer": 0, "byteOffset": self.data.len(), "byteLength": self.keys.len()});
        }
        if length > 0 {
            self.add(List::Buffers, json!({"byteLength": length}));
        }
        (document["asset"], document["scene"]) = (json!({"version": "2.0", "generator": "Footlights"}), 0.into());

        let mut text =
            serde_json::to_vec(&Document { rest: document, lists: self.lists }).expect("its keys are all words");
        text.resize(text.len().next_multiple_of(4), b' ');
        let heading = |length: usize, name: &[u8]| [&(length as u32).to_le_bytes(), name].concat();
        let mut pieces = vec![heading(text.len(), b"JSON"), text];
        if length > 0 {
            pieces.extend([heading(length, b"BIN\0"), self.data, self.keys]);
        }
        let whole = 12 + pieces.iter().map(Vec::len).sum::<usize>() as u32;
        pieces.insert(0, [*b"glTF", 2u32.to_le_bytes(), whole.to_le_bytes()].concat());
        pieces
    }
}

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    rest: Value,
    #[serde(flatten)]
    lists: BTreeMap<List, Vec<Value>>,
}

/// Gives where the bytes start, which is always a multiple of four.
fn append(data: &mut Vec<u8>, bytes: &[u8]) -> usize {
    let start = data.len();
    data.extend(bytes);
    data.resize(data.len().next_multiple_of(4), 0);
    start
}
