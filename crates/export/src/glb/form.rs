//! Meshes and their materials.

use footlights_mesh::{Finish, Form, Material, Pattern};
use glam::{Vec3, Vec4};
use serde_json::{Value, json};

use super::file::{File, List, Use};
use super::texture::Texture;

const CLAMP_TO_EDGE: u32 = 33071;

/// The triangles of one material, with only the vertices that they use.
struct Patch {
    material: Material,
    /// Whether the colours are those of the vertices, and the material is white.
    is_tinted: bool,
    /// Each with the material that it first had.
    vertices: Vec<(usize, usize)>,
    indices: Vec<u32>,
}

impl File {
    /// `None` for a form with no triangles.
    pub fn form(&mut self, name: &str, form: &Form) -> Option<usize> {
        let primitives: Vec<_> = patches(form).iter().map(|patch| self.primitive(form, patch)).collect();
        (!primitives.is_empty()).then(|| self.add(List::Meshes, json!({"name": name, "primitives": primitives})))
    }

    fn primitive(&mut self, form: &Form, patch: &Patch) -> Value {
        let used = || patch.vertices.iter().map(|&(vertex, _)| vertex);
        let vertices = || used().map(|at| form.mesh.vertices[at]);
        let mut attributes = json!({
            "POSITION": self.positions(vertices().map(|vertex| vertex.position)),
            "NORMAL": self.accessor(vertices().map(|it| it.normal.normalize_or(Vec3::Y).to_array()), Use::Vertices),
        });
        let texture = Texture::of(&patch.material, &form.drawing);
        if let Some(texture) = &texture {
            let places = vertices().map(|vertex| texture.place(vertex.uv).to_array());
            attributes["TEXCOORD_0"] = self.accessor(places, Use::Vertices).into();
        }
        if patch.is_tinted {
            let tint = |&(vertex, material): &(usize, usize)| {
                let tint = form.tints.get(vertex).copied().unwrap_or(form.mesh.materials[material].colour.extend(1.0));
                (linear(tint) * f32::from(u16::MAX)).round().to_array().map(|channel| channel as u16)
            };
            attributes["COLOR_0"] = self.shares(patch.vertices.iter().map(tint), Use::Vertices).into();
        }
        if !form.ties.is_empty() {
            let ties = || used().map(|at| in_bytes(form.ties[at]));
            attributes["JOINTS_0"] = self.accessor(ties().map(|ties| ties.map(|(bone, _)| bone)), Use::Vertices).into();
            attributes["WEIGHTS_0"] =
                self.shares(ties().map(|ties| ties.map(|(_, share)| share)), Use::Vertices).into();
        }
        let indices = match patch.vertices.len() < usize::from(u16::MAX) {
            true => self.accessor(patch.indices.iter().map(|&index| [index as u16]), Use::Indices),
            false => self.accessor(patch.indices.iter().map(|&index| [index]), Use::Indices),
        };
        let material = self.material(form, &patch.material, texture);
        let mut primitive = json!({"attributes": attributes, "indices": indices, "material": material});
        if !form.targets.is_empty() {
            let targets = form.targets.iter().map(|target| {
                let mut entry = json!({"POSITION": self.positions(used().map(|at| target.positions[at]))});
                if !target.normals.is_empty() {
                    entry["NORMAL"] =
                        self.accessor(used().map(|at| target.normals[at].to_array()), Use::Vertices).into();
                }
                entry
            });
            primitive["targets"] = targets.collect();
        }
        primitive
    }

    fn material(&mut self, form: &Form, material: &Material, texture: Option<Texture>) -> usize {
        let (colour, opacity) =
            (linear(material.colour.extend(1.0)).truncate(), form.mesh.veil.map_or(1.0, |it| it.opacity));
        let factor = if texture.is_some() { Vec3::ONE } else { colour }.extend(opacity);
        let surface = json!({"baseColorFactor": factor, "metallicFactor": 0.0, "roughnessFactor": 1.0});
        let mut entry = json!({"pbrMetallicRoughness": surface, "doubleSided": material.two_sided});
        if material.finish == Finish::Glow {
            entry["emissiveFactor"] = json!(factor.truncate());
            entry["pbrMetallicRoughness"]["baseColorFactor"] = json!(Vec3::ZERO.extend(opacity));
        }
        if opacity < 1.0 || !form.tints.is_empty() {
            entry["alphaMode"] = "BLEND".into();
        }
        let drawing = (material.pattern == Pattern::Drawing).then_some(&form.drawing);
        let description =
            format!("{entry} {:?}", texture.as_ref().map(|_| (material.colour, material.pattern, drawing)));
        if let Some(&known) = self.materials.get(&description) {
            return known;
        }
        if let Some(texture) = texture {
            let slot = match material.finish {
                Finish::Glow => &mut entry["emissiveTexture"],
                _ => &mut entry["pbrMetallicRoughness"]["baseColorTexture"],
            };
            *slot = json!({"index": self.texture(&texture)});
        }
        let index = self.add(List::Materials, entry);
        self.materials.insert(description, index);
        index
    }

    fn texture(&mut self, texture: &Texture) -> usize {
        let view = self.view(&crate::png(&texture.image));
        let mut entry = json!({"source": self.add(List::Images, json!({"bufferView": view, "mimeType": "image/png"}))});
        if !texture.repeats {
            entry["sampler"] = self.add(List::Samplers, json!({"wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE})).into();
        }
        self.add(List::Textures, entry)
    }
}

/// Sorts the triangles of a form by material. Materials that differ only in their ink are one.
///
/// So are all the plain ones of a form that changes its shape. That makes a crowd quick to draw, and keeps a player
/// from judging by its old place that a small patch is out of view.
fn patches(form: &Form) -> Vec<Patch> {
    let is_supple = !(form.ties.is_empty() && form.targets.is_empty() && form.tints.is_empty());
    let look = |material: &Material| {
        let is_plain = matches!(material.pattern, Pattern::Plain | Pattern::Sheen { .. });
        let is_tinted = is_supple && is_plain && material.finish != Finish::Glow;
        let finish = if material.finish == Finish::Glow { Finish::Glow } else { Finish::Cloth };
        let (colour, pattern) =
            if is_tinted { (Vec3::ONE, Pattern::Plain) } else { (material.colour, material.pattern) };
        (Material { pattern, two_sided: material.two_sided, ..Material::new(colour, finish) }, is_tinted)
    };
    let mut looks = Vec::new();
    let place = |look| {
        looks.iter().position(|&known| known == look).unwrap_or_else(|| {
            looks.push(look);
            looks.len() - 1
        })
    };
    let places: Vec<usize> = form.mesh.materials.iter().map(look).map(place).collect();
    let mut corners = vec![Vec::new(); looks.len()];
    for triangle in &form.mesh.triangles {
        let material = usize::from(triangle.material.0);
        corners[places[material]].extend(triangle.corners.map(|corner| (corner as usize, material)));
    }
    let used = looks.into_iter().zip(corners).filter(|(_, corners)| !corners.is_empty());
    used.map(|((material, is_tinted), corners)| {
        let mut vertices = corners.clone();
        vertices.sort_unstable();
        vertices.dedup();
        let indices = corners.iter().map(|corner| vertices.partition_point(|other| other < corner) as u32).collect();
        Patch { material, is_tinted, vertices, indices }
    })
    .collect()
}

/// Shares in 255ths, which must add up exactly. A bone with none must be the first.
fn in_bytes(ties: [(u8, f32); 4]) -> [(u8, u8); 4] {
    let (mut sum, mut given) = (0.0, 0);
    ties.map(|(bone, share)| {
        sum += share;
        let due = (sum * f32::from(u8::MAX)).round() as u8;
        let share = due - std::mem::replace(&mut given, due);
        (if share == 0 { 0 } else { bone }, share)
    })
}

/// The light in an sRGB colour, which is what glTF's factors hold. Opacity is left as it is.
fn linear(colour: Vec4) -> Vec4 {
    let light =
        |level: f32| if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4).min(1.0) };
    colour.truncate().clamp(Vec3::ZERO, Vec3::ONE).map(light).extend(colour.w)
}
