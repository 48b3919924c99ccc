//! A tree of nodes, with one animation that moves them all.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use footlights_mesh::{Blend, Curve, Form, Node, Role, Travel};
use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::file::{File, List, Use};

/// The only way to change a camera's field. A program that lacks it keeps the first.
const POINTER: &str = "KHR_animation_pointer";

/// A file that is being put together. It keeps nothing of a node but its bytes.
#[derive(Default)]
pub struct Animation {
    file: File,
    roots: Vec<usize>,
    channels: Vec<Value>,
    samplers: Vec<Value>,
    has_pointers: bool,
}

/// A node that has been added.
#[derive(Debug, Clone, Copy)]
pub struct Added(usize);

/// What has been met on the way through some nodes.
#[derive(Default)]
struct Met {
    /// By the addresses of their forms.
    meshes: HashMap<*const Form, Option<usize>>,
    /// Those of the present rig: each bone with its node and its place at rest, and the nodes that are tied to them.
    bones: Vec<(u8, usize, Vec3)>,
    tied: Vec<usize>,
}

impl Animation {
    /// Adds nodes with all that is under them.
    pub fn add(&mut self, nodes: &[Node], parent: Option<Added>) -> Vec<Added> {
        let mut met = Met::default();
        nodes.iter().map(|node| Added(self.node(node, parent.map(|it| it.0), &mut met))).collect()
    }

    /// About how many bytes the file has so far.
    pub fn size(&self) -> usize {
        self.file.size()
    }

    pub fn finish(mut self, name: &str, seconds: f32, mut out: impl Write) -> io::Result<()> {
        // An animation lasts until its last key, and nothing else need be moving by then.
        let clock = self.node(&Node { name: "Clock".into(), ..Node::default() }, None, &mut Met::default());
        self.vectors(
            clock,
            "translation",
            &[(0.0, Vec3::ZERO), (seconds, Vec3::ZERO)].into_iter().collect(),
            Vec3::ZERO,
        );

        let mut document = json!({"scenes": [{"name": name, "nodes": self.roots}], "animations": [{"name": name}]});
        document["animations"][0]["channels"] = self.channels.into();
        document["animations"][0]["samplers"] = self.samplers.into();
        if self.has_pointers {
            document["extensionsUsed"] = json!([POINTER]);
        }
        self.file.finish(document).iter().try_for_each(|piece| out.write_all(piece))
    }

    fn node(&mut self, node: &Node, parent: Option<usize>, met: &mut Met) -> usize {
        let index = self.file.add(List::Nodes, json!({"name": node.name}));
        match parent.map(|parent| &mut self.file.entry(List::Nodes, parent)["children"]) {
            Some(Value::Array(children)) => children.push(index.into()),
            Some(children) => *children = json!([index]),
            None => self.roots.push(index),
        }
        self.travel(index, &node.travel);
        for child in &node.children {
            self.node(child, Some(index), met);
        }
        match &node.role {
            Role::Holder => {}
            Role::Rig => self.skin(&node.name, met),
            &Role::Bone { index: bone, rest } => met.bones.push((bone, index, rest)),
            Role::Model { form, weights } => self.model(index, &node.name, form, weights, met),
            Role::Camera { field, aspect, live } => {
                self.camera(index, &node.name, field, *aspect);
                self.set(index, "extras", json!({"start": live.start, "end": live.end}));
            }
        }
        index
    }

    fn travel(&mut self, node: usize, travel: &Travel) {
        self.vectors(node, "translation", &travel.position, Vec3::ZERO);
        self.vectors(node, "scale", &travel.scale, Vec3::ONE);
        if let Some((_, first)) = travel.rotation.keys().first().filter(|(_, first)| *first != Quat::IDENTITY) {
            self.set(node, "rotation", json!(first));
        }
        self.channel(json!({"node": node, "path": "rotation"}), &travel.rotation, |file, keys| {
            file.shares(keys.iter().map(|(_, turn)| turn.to_array().map(in_16_bits)), Use::Animation)
        });
    }

    fn vectors(&mut self, node: usize, path: &str, curve: &Curve<Vec3>, usual: Vec3) {
        if let Some((_, first)) = curve.keys().first().filter(|(_, first)| !first.abs_diff_eq(usual, 1e-5)) {
            self.set(node, path, json!(first));
        }
        self.channel(json!({"node": node, "path": path}), curve, |file, keys| {
            file.accessor(keys.iter().map(|(_, vector)| vector.to_array()), Use::Animation)
        });
    }

    fn model(&mut self, node: usize, name: &str, form: &Arc<Form>, weights: &Curve<Vec<f32>>, met: &mut Met) {
        let Some(mesh) = *met.meshes.entry(Arc::as_ptr(form)).or_insert_with(|| self.file.form(name, form)) else {
            return;
        };
        self.set(node, "mesh", mesh.into());
        met.tied.extend((!form.ties.is_empty()).then_some(node));
        if let Some((_, first)) = weights.keys().first().filter(|_| !form.targets.is_empty()) {
            self.file.entry(List::Meshes, mesh)["weights"] = json!(first);
            self.channel(json!({"node": node, "path": "weights"}), weights, |file, keys| {
                file.shares(keys.iter().flat_map(|(_, weights)| weights).map(|&it| [in_16_bits(it)]), Use::Animation)
            });
        }
    }

    fn skin(&mut self, name: &str, met: &mut Met) {
        let mut bones = std::mem::take(&mut met.bones);
        bones.sort_by_key(|&(bone, ..)| bone);
        let unbind = bones.iter().map(|&(.., rest)| Mat4::from_translation(-rest).to_cols_array());
        let (unbind, joints) = (self.file.accessor(unbind, Use::Skin), Vec::from_iter(bones.iter().map(|it| it.1)));
        let skin = self.file.add(List::Skins, json!({"name": name, "joints": joints, "inverseBindMatrices": unbind}));
        met.tied.drain(..).for_each(|node| self.set(node, "skin", skin.into()));
    }

    fn camera(&mut self, node: usize, name: &str, field: &Curve<f32>, aspect: f32) {
        let Some(&(_, first)) = field.keys().first() else { return };
        let camera = self.file.camera(name, first, aspect);
        self.set(node, "camera", camera.into());
        self.has_pointers |= field.keys().len() > 1;
        let pointer = json!({POINTER: {"pointer": format!("/cameras/{camera}/perspective/yfov")}});
        self.channel(json!({"path": "pointer", "extensions": pointer}), field, |file, keys| {
            file.accessor(keys.iter().map(|&(_, field)| [field]), Use::Animation)
        });
    }

    /// What never changes needs none.
    fn channel<T: Blend>(
        &mut self,
        target: Value,
        curve: &Curve<T>,
        values: impl FnOnce(&mut File, &[(f32, T)]) -> usize,
    ) {
        let keys @ [(start, _), .., (end, _)] = curve.keys() else { return };
        let input = self.file.accessor(keys.iter().map(|&(time, _)| [time]), Use::Animation);
        self.file.entry(List::Accessors, input)["min"] = json!([start]);
        self.file.entry(List::Accessors, input)["max"] = json!([end]);
        self.channels.push(json!({"sampler": self.samplers.len(), "target": target}));
        self.samplers.push(json!({"input": input, "output": values(&mut self.file, keys)}));
    }

    fn set(&mut self, node: usize, property: &str, value: Value) {
        self.file.entry(List::Nodes, node)[property] = value;
    }
}

/// For a number from -1 to 1.
fn in_16_bits(share: f32) -> i16 {
    (share * f32::from(i16::MAX)).round() as i16
}
