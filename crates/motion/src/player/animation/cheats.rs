//! Hides whatever a shot takes out of its way, for as long as that shot lasts, so that its camera has a clear view.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use footlights_mesh::{Mesh, Node, Role, Travel};
use footlights_world::{PersonId, Struck};
use glam::Affine3A;

use crate::striking::{Strikes, goes_with};

/// What one shot leaves out.
#[derive(Debug, Clone)]
pub struct Cheat {
    /// By the clock of the keys. Each starts as the one before ends.
    pub seconds: Range<f32>,
    pub cleared: Vec<PersonId>,
    pub struck: Vec<Struck>,
}

/// The set, with a node apart for the triangles that are struck in each choice of shots.
pub fn set(whole: &Arc<Mesh>, cheats: &[Cheat]) -> Vec<Node> {
    let (mut struck_in, strikes) = (vec![Vec::new(); whole.triangles.len()], Strikes::default());
    for (shot, cheat) in cheats.iter().enumerate().filter(|(_, cheat)| !cheat.struck.is_empty()) {
        let left = strikes.without(Arc::clone(whole), &cheat.struck);
        let mut left = left.triangles.iter().peekable();
        for (triangle, shots) in whole.triangles.iter().zip(&mut struck_in) {
            shots.extend(left.next_if_eq(&triangle).is_none().then_some(shot));
        }
    }
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    struck_in.into_iter().zip(&whole.triangles).for_each(|(shots, &it)| parts.entry(shots).or_default().push(it));
    let part = |(shots, triangles): (Vec<usize>, _)| {
        let node = Node::new("Set", Travel::default(), Role::rigid(whole.part(triangles).0));
        hidden(node, cheats, |shot| shots.binary_search(&shot).is_ok())
    };
    parts.into_iter().map(part).collect()
}

/// A door or a prop goes by where it is as each shot starts.
pub fn thing(node: Node, cheats: &[Cheat]) -> Node {
    let keys = node.travel.position.keys();
    let is_gone = |cheat: &Cheat| {
        let key = keys.get(keys.partition_point(|&(time, _)| time <= cheat.seconds.start).saturating_sub(1));
        key.is_some_and(|&(_, position)| goes_with(&cheat.struck, position))
    };
    let gone: Vec<_> = cheats.iter().map(is_gone).collect();
    hidden(node, cheats, |shot| gone[shot])
}

pub fn person(node: Node, who: PersonId, cheats: &[Cheat]) -> Node {
    hidden(node, cheats, |shot| cheats[shot].cleared.contains(&who))
}

/// The hiding is done by a parent, so that someone who has cameras of their own can easily undo it.
fn hidden(node: Node, cheats: &[Cheat], is_gone_in: impl Fn(usize) -> bool) -> Node {
    if !(0..cheats.len()).any(&is_gone_in) {
        return node;
    }
    let state =
        |(shot, cheat): (usize, &Cheat)| (cheat.seconds.start, (!is_gone_in(shot)).then_some(Affine3A::IDENTITY));
    let (name, travel) = (format!("Cheat {}", node.name), cheats.iter().enumerate().map(state).collect());
    Node { children: vec![node], ..Node::new(name, travel, Role::Holder) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn someone_is_hidden_for_just_the_shots_that_they_are_cleared_from() {
        let shot = |start: f32, cleared: &[PersonId]| Cheat {
            seconds: start..start + 2.0,
            cleared: cleared.into(),
            struck: Vec::new(),
        };
        let cheats = [shot(0.0, &[]), shot(2.0, &[PersonId(1)]), shot(4.0, &[])];
        assert!(person(Node::default(), PersonId(0), &cheats).children.is_empty());
        let scale = person(Node::default(), PersonId(1), &cheats).travel.scale;
        let keys: Vec<_> = scale.keys().iter().map(|(time, scale)| (time.round(), scale.x.round())).collect();
        assert_eq!(keys, [(0.0, 1.0), (2.0, 1.0), (2.0, 0.0), (4.0, 0.0), (4.0, 1.0)]);
    }
}
