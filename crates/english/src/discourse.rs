//! What has lately been spoken of, which is what pronouns can mean.

use std::collections::BTreeMap;

use crate::cast::RoleId;
use crate::reference::Item;

/// Anything further back than this many people or things is forgotten.
const MEMORY: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct Discourse {
    /// Whose speech the direction is in; or else who spoke last, if the direction can be about them.
    pub speakers: Vec<RoleId>,
    /// Who made the speech before.
    pub answered: Option<RoleId>,
    /// Whom the speech is said to.
    pub addressee: Option<RoleId>,
    /// The last subject that this direction stated.
    pub topic: Vec<RoleId>,
    /// Those whom this direction has named, the latest first.
    pub named: Vec<RoleId>,
    /// Those who have spoken or been named in the scene, the latest first.
    pub recent: Vec<RoleId>,
    /// The last two to be called by name, in the order of the text: the former and the latter.
    pub order: Vec<RoleId>,
    /// Those who, in this direction, last went along with someone.
    pub escorts: Vec<RoleId>,
    /// The latest first.
    things: Vec<Recollection>,
    /// What each person last took, and has not parted with.
    pub held: BTreeMap<RoleId, Item>,
    /// The noun for the last thing to be handled, if it was put down.
    pub put_down: Option<String>,
    /// The last thing that the dialogue named, since the last direction to name any.
    pub spoken_of: Option<Item>,
    /// The last subject was a plural that means nobody in the cast, and "they" will mean the same.
    pub has_plural_stranger: bool,
    /// This direction has had an object that could not be resolved, and "it" may well mean that.
    pub has_unknown_object: bool,
    /// This direction has someone come in.
    pub has_entrance: bool,
    /// The groups that have been spoken of, the latest first, each with the direction that did so.
    groups: Vec<(RoleId, usize)>,
    /// No one person has been named since the last of those.
    pub is_of_group: bool,
    direction: usize,
}

#[derive(Clone)]
struct Recollection {
    item: Item,
    direction: usize,
    /// It was acted on, and was not just where something happened.
    was_object: bool,
}

impl Discourse {
    pub fn open_direction(&mut self) {
        self.direction += 1;
        (self.has_plural_stranger, self.has_unknown_object) = (false, false);
        self.topic.clear();
        self.named.clear();
        self.escorts.clear();
    }

    pub fn notice(&mut self, role: RoleId) {
        self.is_of_group = role.is_group();
        if role.is_group() {
            self.groups.retain(|&(other, _)| other != role);
            self.groups.insert(0, (role, self.direction));
            return self.groups.truncate(MEMORY);
        }
        for list in [&mut self.named, &mut self.recent] {
            list.retain(|&other| other != role);
            list.insert(0, role);
            list.truncate(MEMORY);
        }
    }

    /// The groups that a pronoun could mean. Unless it `reaches_back`, they are those of this direction and the last.
    pub fn groups(&self, reaches_back: bool) -> impl Iterator<Item = RoleId> {
        self.groups.iter().filter(move |it| reaches_back || it.1 + 1 >= self.direction).map(|&(role, _)| role)
    }

    /// Whether the last to be named was one of a group.
    pub fn is_of_member(&self) -> bool {
        !self.is_of_group && self.recent.first().is_some_and(|role| role.is_member())
    }

    pub fn hear_name(&mut self, role: RoleId) {
        let former = self.order.iter().copied().rfind(|&other| other != role);
        self.order = former.into_iter().chain([role]).collect();
    }

    pub fn remember(&mut self, item: &Item, was_object: bool) {
        self.things.insert(0, Recollection { item: item.clone(), direction: self.direction, was_object });
        self.things.truncate(MEMORY);
        self.spoken_of = None;
    }

    /// Whoever has put a thing down and gone elsewhere is no longer dealing with it.
    pub fn move_on(&mut self) {
        let Some(noun) = self.put_down.take() else { return };
        for thing in self.things.iter_mut().filter(|thing| thing.direction == self.direction) {
            thing.was_object &= thing.item.description.noun != noun;
        }
    }

    /// The thing in this direction that "it" or "them" means: furniture for a place, or else what was acted on.
    pub fn thing_here(&self, is_place: bool, plural: bool) -> Option<&Item> {
        let here = self.things.iter().filter(|thing| thing.direction == self.direction && thing.item.plural >= plural);
        let suits = |thing: &&Recollection| if is_place { thing.item.is_fixed } else { thing.was_object };
        here.clone().find(suits).or(here.clone().next()).map(|thing| &thing.item)
    }

    /// The thing that "it" or "them" means, where this direction names none. One that `is_handled` has to be on
    /// stage, so it may have been named long ago.
    pub fn thing_before(&self, actor: Option<RoleId>, plural: bool, is_handled: bool) -> Option<&Item> {
        let handled =
            self.things.iter().find(|thing| thing.was_object && thing.item.is_known && thing.item.plural >= plural);
        let is_fresh = |thing: &&Recollection| thing.direction + 2 >= self.direction;
        let held = actor.and_then(|actor| self.held.get(&actor));
        let [fresh, stale] = [handled.filter(is_fresh), handled].map(|thing| thing.map(|thing| &thing.item));
        let mut candidates = [self.spoken_of.as_ref(), held, fresh, stale.filter(|_| is_handled)].into_iter().flatten();
        candidates.find(|item| item.plural >= plural).filter(|_| !self.has_unknown_object)
    }
}
