//! Records people as skinned puppets, and animals as meshes that change their shape.

use std::sync::Arc;

use footlights_figure::mask::Mask;
use footlights_figure::person::{Detail, Puppet};
use footlights_figure::rig::{Face, Pose};
use footlights_mesh::{Curve, Drawing, Form, Node, Role, Travel};
use footlights_world::PersonId;
use glam::{Affine3A, Vec3};

use super::Moment;
use super::morphs::Fit;
use crate::Player;
use crate::beast::Beast;
use crate::course::Course;

const ROUGHNESS_IN_A_CROWD: f32 = 14.0;
const SKIRTS: Fit = Fit { tolerance: 0.004, most_targets: 32 };
const ANIMAL: Fit = Fit { tolerance: 0.004, most_targets: 40 };
const ANIMAL_IN_A_FLOCK: Fit = Fit { tolerance: 0.01, most_targets: 8 };
/// In radii of the head.
const MUZZLE: Fit = Fit { tolerance: 0.02, most_targets: 8 };
/// In the units of the drawing.
const FEATURES: Fit = Fit { tolerance: 0.003, most_targets: 48 };

pub fn person(player: &Player, who: PersonId, moments: &[Moment]) -> Vec<Node> {
    let (course, dressing) = (player.course(who), &player.figures[who.0]);
    let detail = if course.person().group.is_some() { Detail::Light } else { Detail::Full };
    let outfit_at = |moment: &Moment| course.seen(moment.time).map(|_| dressing.wearing_at(moment.time));
    let mut firsts: Vec<&Moment> = Vec::new();
    for moment in moments.iter().filter(|moment| outfit_at(moment).is_some()) {
        if firsts.iter().all(|first| outfit_at(first) != outfit_at(moment)) {
            firsts.push(moment);
        }
    }
    let dressed = |(at, first): (usize, &Moment)| {
        let pose = |moment: &Moment| {
            (outfit_at(moment) == outfit_at(first)).then(|| player.actor(who).pose(course, moment.time))
        };
        let poses: Vec<_> = moments.iter().map(|moment| (moment.clock, pose(moment))).collect();
        let name =
            format!("{}{}", course.person().name, if at == 0 { String::new() } else { format!(" ({})", at + 1) });
        rig(&Puppet::new(&dressing.figure_at(first.time, detail)), name, &poses)
    };
    firsts.into_iter().enumerate().map(dressed).collect()
}

/// Its root goes along the ground under the hips.
fn rig(puppet: &Puppet, name: String, poses: &[(f32, Option<Pose>)]) -> Node {
    let root = |pose: &Pose| Affine3A::from_translation(pose.joints.hips.position * Vec3::new(1.0, 0.0, 1.0));
    let (seen, roughness) = (seen(poses), if puppet.is_fine() { 1.0 } else { ROUGHNESS_IN_A_CROWD });
    let mut travels = vec![Travel::default(); puppet.bones.len()];
    for (time, pose) in &seen {
        let placements = puppet.placements(pose);
        for ((bone, travel), &placement) in puppet.bones.iter().zip(&mut travels).zip(&placements) {
            travel.go(*time, bone.parent.map_or(root(pose), |parent| placements[parent]).inverse() * placement);
        }
    }
    let bones = puppet.bones.iter().zip(travels).zip(0..);
    let mut bones: Vec<_> = bones
        .map(|((bone, travel), index)| {
            Node::new(&bone.name, travel.thinned(roughness), Role::Bone { index, rest: bone.rest })
        })
        .collect();

    // Bones alone place a tied mesh. But three.js skips one that seems to be out of view, going by its node.
    bones[0].children.push(part(&name, "body", Role::Model { form: puppet.body().into(), weights: Curve::default() }));
    if puppet.is_fine() {
        bones[0].children.extend(skirts(puppet, &seen).map(|role| part(&name, "skirts", role)));
        let (faces, (head, mask)): (Vec<_>, _) =
            (seen.iter().map(|(time, pose)| (*time, pose.face)).collect(), puppet.head());
        let (drawing, features) = face(&mask, &name, &faces);
        let head = Role::Model { form: Form { drawing, ..head }.into(), weights: Puppet::jaw(&faces) };
        bones[puppet.head_bone()].children.extend([part(&name, "head", head)].into_iter().chain(features));
    }
    for parent in puppet.bones.iter().rev().filter_map(|bone| bone.parent) {
        let child = bones.pop();
        bones[parent].children.splice(..0, child);
    }
    let travel: Travel = poses.iter().map(|(time, pose)| (*time, pose.as_ref().map(root))).collect();
    Node { children: bones, ..Node::new(name, travel.thinned(roughness), Role::Rig) }
}

fn skirts(puppet: &Puppet, poses: &[(f32, Pose)]) -> Option<Role> {
    let skirts = puppet.skirts()?;
    let mut form = skirts.form.clone();
    for (vertex, position) in form.mesh.vertices.iter_mut().zip(puppet.unposed(&skirts, &poses.first()?.1)) {
        vertex.position = position;
    }
    Some(SKIRTS.positions(form, poses, |pose| puppet.unposed(&skirts, pose)))
}

/// What is painted on the skin, and the features that move over it. There must be at least one face.
fn face(mask: &Mask, name: &str, faces: &[(f32, Face)]) -> (Drawing, Vec<Node>) {
    let (skin, features) = mask.divide(faces.iter().map(|&(_, face)| face));
    let fit = Fit { tolerance: FEATURES.tolerance * mask.unit(), ..FEATURES };
    let nodes = features.iter().map(|features| {
        let role = fit.positions(mask.form(features, &faces[0].1), faces, |face| mask.positions(features, face));
        part(name, features.name, role)
    });
    (skin, nodes.collect())
}

/// `None` if it is never seen.
pub fn animal<'a>(beast: &Beast<'a>, course: Course<'_, 'a>, moments: &[Moment]) -> Option<Node> {
    let pose =
        |&Moment { clock, time }| (clock, course.tracks.stance(course.who, time).map(|_| beast.pose(course, time)));
    let poses: Vec<_> = moments.iter().map(pose).collect();
    let (seen, creature, name) = (seen(&poses), beast.creature(), &course.person().name);
    let (first, is_member) = (seen.first()?.1, course.person().group.is_some());

    let faces: Vec<_> = seen.iter().map(|(time, pose)| (*time, pose.face)).collect();
    let (drawing, eyes) = match is_member {
        true => (creature.drawing(&Face::default()), Vec::new()),
        false => face(&creature.mask(&first), name, &faces),
    };
    let form = Form { mesh: creature.head_alone(&first), drawing, ..Form::default() };
    let head = MUZZLE.meshes(form, &seen, |pose| Arc::new(creature.head_alone(pose)));
    let travel = seen.iter().map(|(time, pose)| (*time, Some(pose.placement.inverse() * creature.head_in(pose))));
    let head = Node { children: eyes, ..Node::new(format!("{name} head"), travel.collect(), head) };

    let form = Form { mesh: creature.body_alone(&first), ..Form::default() };
    let fit = if is_member { ANIMAL_IN_A_FLOCK } else { ANIMAL };
    let body = part(name, "body", fit.meshes(form, &seen, |pose| Arc::new(creature.body_alone(pose))));
    let travel = poses.iter().map(|(time, pose)| (*time, pose.map(|pose| pose.placement))).collect();
    Some(Node { children: vec![body, head], ..Node::new(name, travel, Role::Holder) })
}

fn seen<T: Copy>(poses: &[(f32, Option<T>)]) -> Vec<(f32, T)> {
    poses.iter().filter_map(|&(time, pose)| Some((time, pose?))).collect()
}

fn part(owner: &str, name: &str, role: Role) -> Node {
    Node::new(format!("{owner} {name}"), Travel::default(), role)
}
