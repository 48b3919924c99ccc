//! One posed frame as binary glTF 2.0: the triangles that the film is drawn from, and the camera that sees them.

mod texture;

use footlights_mesh::{Drawing, Finish, Lens, Material, Mesh, Scene, Vertex};
use glam::{Affine3A, Vec3};
use serde_json::{Value, json};

use texture::Texture;

// The format's own codes.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const CLAMP_TO_EDGE: u32 = 33071;

/// The bytes of a `.glb` file. Picture space is glTF's own, so nothing is turned. Every node is a root.
pub fn glb(scene: &Scene, lens: &Lens, aspect: f32) -> Vec<u8> {
    let mut file = File::default();
    file.add_model("Set", &scene.set, Affine3A::IDENTITY, &Drawing::default());
    for model in &scene.models {
        file.add_model(&model.name, &model.mesh, model.placement, &model.drawing);
    }
    file.nodes.push(json!({
        "name": "Camera", "camera": 0, "translation": lens.eye.to_array(), "rotation": lens.rotation().normalize().to_array(),
    }));
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Footlights"},
        "scene": 0,
        "scenes": [{"nodes": Vec::from_iter(0..file.nodes.len())}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": lens.field, "aspectRatio": aspect, "znear": 0.1, "zfar": 500.0}}],
    });
    let buffers = Vec::from_iter((!file.data.is_empty()).then(|| json!({"byteLength": file.data.len()})));
    let lists = [
        ("nodes", file.nodes),
        ("meshes", file.meshes),
        ("materials", file.materials),
        ("textures", file.textures),
        ("samplers", file.samplers),
        ("images", file.images),
        ("accessors", file.accessors),
        ("bufferViews", file.views),
        ("buffers", buffers),
    ];
    // The format allows no empty list.
    for (name, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        document[name] = list.into();
    }
    container(document.to_string().into_bytes(), file.data)
}

#[derive(Default)]
struct File {
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    textures: Vec<Value>,
    samplers: Vec<Value>,
    images: Vec<Value>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    data: Vec<u8>,
}

/// The triangles of one material, with only the vertices that they use.
struct Patch {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl File {
    fn add_model(&mut self, name: &str, mesh: &Mesh, placement: Affine3A, drawing: &Drawing) {
        let patches = patches(mesh);
        let primitives: Vec<Value> =
            patches.iter().map(|(material, patch)| self.primitive(patch, material, drawing)).collect();
        if primitives.is_empty() {
            return;
        }
        let (_, rotation, translation) = placement.to_scale_rotation_translation();
        let mesh = push(&mut self.meshes, json!({"name": name, "primitives": primitives}));
        self.nodes.push(json!({
            "name": name, "mesh": mesh, "translation": translation.to_array(), "rotation": rotation.normalize().to_array(),
        }));
    }

    fn primitive(&mut self, patch: &Patch, material: &Material, drawing: &Drawing) -> Value {
        let positions = || patch.vertices.iter().map(|vertex| vertex.position);
        let position = self.attribute(positions().map(|position| position.to_array()));
        self.accessors[position]["min"] = json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
        self.accessors[position]["max"] = json!(positions().fold(Vec3::MIN, Vec3::max).to_array());
        let normal = self.attribute(patch.vertices.iter().map(|vertex| vertex.normal.normalize_or(Vec3::Y).to_array()));
        let mut attributes = json!({"POSITION": position, "NORMAL": normal});

        let texture = Texture::of(material, drawing);
        if let Some(texture) = &texture {
            attributes["TEXCOORD_0"] =
                self.attribute(patch.vertices.iter().map(|one| texture.place(one.uv).to_array())).into();
        }
        let view = self.view(patch.indices.iter().flat_map(|index| index.to_le_bytes()), Some(INDEX_BUFFER));
        let indices =
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": patch.indices.len(), "type": "SCALAR"});
        let indices = push(&mut self.accessors, indices);
        json!({"attributes": attributes, "indices": indices, "material": self.material(material, texture)})
    }

    fn material(&mut self, material: &Material, texture: Option<Texture>) -> usize {
        let colour = material.colour.to_array().map(linear);
        let mut surface = json!({"metallicFactor": 0.0, "roughnessFactor": 1.0});
        match texture {
            Some(texture) => surface["baseColorTexture"] = json!({"index": self.texture(&texture)}),
            None => surface["baseColorFactor"] = json!([colour[0], colour[1], colour[2], 1.0]),
        }
        let mut entry = json!({"pbrMetallicRoughness": surface, "doubleSided": material.two_sided});
        if material.finish == Finish::Glow {
            entry["emissiveFactor"] = json!(colour);
        }
        push(&mut self.materials, entry)
    }

    fn texture(&mut self, texture: &Texture) -> usize {
        let view = self.view(crate::png(&texture.image), None);
        let image = push(&mut self.images, json!({"bufferView": view, "mimeType": "image/png"}));
        let mut entry = json!({"source": image});
        if !texture.repeats {
            entry["sampler"] = push(&mut self.samplers, json!({"wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE})).into();
        }
        push(&mut self.textures, entry)
    }

    fn attribute<const N: usize>(&mut self, values: impl ExactSizeIterator<Item = [f32; N]>) -> usize {
        let count = values.len();
        let view = self.view(values.flatten().flat_map(f32::to_le_bytes), Some(VERTEX_BUFFER));
        push(
            &mut self.accessors,
            json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": format!("VEC{N}")}),
        )
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.data.len();
        self.data.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.data.len() - start});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        push(&mut self.views, view)
    }
}

/// Sorts the triangles of `mesh` by material. Materials that differ only in their ink are one.
fn patches(mesh: &Mesh) -> Vec<(&Material, Patch)> {
    let look = |material: &Material| (material.colour, material.finish, material.pattern, material.two_sided);
    let first_like: Vec<usize> = (mesh.materials.iter().enumerate())
        .map(|(at, material)| mesh.materials[..at].iter().position(|other| look(other) == look(material)).unwrap_or(at))
        .collect();
    let mut corners = vec![Vec::new(); mesh.materials.len()];
    for triangle in &mesh.triangles {
        corners[first_like[usize::from(triangle.material.0)]].extend(triangle.corners);
    }
    let used = mesh.materials.iter().zip(corners).filter(|(_, corners)| !corners.is_empty());
    used.map(|(material, corners)| {
        let mut kept = corners.clone();
        kept.sort_unstable();
        kept.dedup();
        let indices = corners.iter().map(|corner| kept.partition_point(|other| other < corner) as u32).collect();
        (material, Patch { vertices: kept.iter().map(|&corner| mesh.vertices[corner as usize]).collect(), indices })
    })
    .collect()
}

/// Adds `entry` to `list`, and gives its index.
fn push(list: &mut Vec<Value>, entry: Value) -> usize {
    list.push(entry);
    list.len() - 1
}

/// The light in one channel of an sRGB colour, which is what glTF's factors hold.
fn linear(channel: f32) -> f32 {
    let channel = channel.clamp(0.0, 1.0);
    if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4).min(1.0) }
}

fn container(mut document: Vec<u8>, data: Vec<u8>) -> Vec<u8> {
    document.resize(document.len().next_multiple_of(4), b' ');
    let mut chunks = Vec::new();
    for (name, bytes) in [(b"JSON", document), (b"BIN\0", data)].into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
        chunks.extend([(bytes.len() as u32).to_le_bytes(), *name].as_flattened());
        chunks.extend(bytes);
    }
    let header = [*b"glTF", 2u32.to_le_bytes(), (12 + chunks.len() as u32).to_le_bytes()];
    [header.as_flattened(), &chunks].concat()
}
