//! Records a set's doors and props, and its flames, water and trains.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use footlights_figure::scenery::Scenery;
use footlights_mesh::{Form, Mesh, Node, Role};
use footlights_world::ThingId;
use glam::{Affine3A, Vec3};

use super::Moment;
use super::morphs::Fit;
use crate::Player;

const HINGED: Fit = Fit { tolerance: 0.001, most_targets: 12 };

pub fn all(player: &Player, scenery: &Scenery, moments: &[Moment]) -> Vec<Node> {
    let mut nodes = Vec::new();
    for id in (0..player.tracks.scene().set.things.len()).map(ThingId) {
        nodes.extend(leaves(player, scenery, id, moments));
        nodes.extend(cradle(player, scenery, id, moments));
        nodes.extend(prop(player, scenery, id, moments));
    }
    nodes.extend(stirring(player, scenery, moments));
    nodes
}

fn leaves(player: &Player, scenery: &Scenery, id: ThingId, moments: &[Moment]) -> Vec<Node> {
    let leaves = scenery.leaves(id, |_| None).into_iter().enumerate().map(|(hinge, leaf)| {
        let role = opening(player, id, hinge, moments, |openness| {
            scenery.leaves(id, |_| Some(openness)).swap_remove(hinge).mesh
        });
        Node::new(leaf.name, [(0.0, Some(leaf.placement))].into_iter().collect(), role)
    });
    leaves.collect()
}

fn cradle(player: &Player, scenery: &Scenery, id: ThingId, moments: &[Moment]) -> Option<Node> {
    let model = |moment: &Moment| {
        player.journeys.last_rest(id, moment.time).and_then(|(at, facing)| scenery.cradle(id, at, facing))
    };
    let first = moments.iter().find_map(model)?;
    let travel = moments.iter().map(|moment| (moment.clock, model(moment).map(|model| model.placement))).collect();
    Some(Node::new(format!("{} cradle", first.name), travel, Role::rigid(Mesh::clone(&first.mesh))))
}

fn prop(player: &Player, scenery: &Scenery, id: ThingId, moments: &[Moment]) -> Option<Node> {
    let shut = scenery.prop(id, 0.0)?;
    let placement = |moment: &Moment| {
        player
            .prop_placement(id, moment.time)
            .map(|(placement, size)| placement * Affine3A::from_scale(Vec3::splat(size)))
    };
    moments.iter().find_map(placement)?;
    let role =
        opening(player, id, 0, moments, |openness| scenery.prop(id, openness).unwrap_or_else(|| Arc::clone(&shut)));
    let travel = moments.iter().map(|moment| (moment.clock, placement(moment))).collect();
    Some(Node::new(&player.tracks.scene().set.things[id.0].name, travel, role))
}

/// `mesh` gives a thing at any openness of one of its hinges.
fn opening(player: &Player, id: ThingId, hinge: usize, moments: &[Moment], mesh: impl Fn(f32) -> Arc<Mesh>) -> Role {
    let states: Vec<_> = moments.iter().map(|it| (it.clock, player.tracks.openness(id, hinge, it.time))).collect();
    let form = Form { mesh: Mesh::clone(&mesh(states[0].1)), ..Form::default() };
    HINGED.meshes(form, &states, |&openness| mesh(openness))
}

/// A piece keeps the paint that it is first seen in.
fn stirring(player: &Player, scenery: &Scenery, moments: &[Moment]) -> Vec<Node> {
    let (mut nodes, mut roles) = (BTreeMap::<_, Node>::new(), HashMap::new());
    for (at, moment) in moments.iter().enumerate() {
        let pieces = scenery.pieces(&player.tracks.scene().incidents, moment.time).into_iter();
        let pieces: BTreeMap<_, _> = pieces.map(|piece| ((piece.key, piece.mesh.triangles.len()), piece)).collect();
        for (&key, piece) in &pieces {
            let node = nodes.entry(key).or_insert_with(|| {
                let role =
                    roles.entry(std::ptr::from_ref(piece.mesh)).or_insert_with(|| Role::rigid(piece.mesh.clone()));
                let travel = (at > 0).then_some((0.0, None)).into_iter().collect();
                Node { name: piece.name.to_owned(), travel, role: role.clone(), children: Vec::new() }
            });
            node.travel.go(moment.clock, piece.placement);
        }
        nodes
            .iter_mut()
            .filter(|(key, _)| !pieces.contains_key(key))
            .for_each(|(_, node)| node.travel.hide(moment.clock));
    }
    nodes.into_values().map(|node| Node::new(node.name, node.travel, node.role)).collect()
}
