//! The names that an author has given, each of which stands for its index.

use std::collections::BTreeMap;

pub(crate) type PlaceId = usize;
pub(crate) type ThingId = usize;
pub(crate) type GoalId = usize;
/// An action, a sort of action, a beat, or one of the events that need no action.
pub(crate) type Tag = usize;

pub(crate) const ARRIVE: Tag = 0;
pub(crate) const LEAVE: Tag = 1;
pub(crate) const MEET: Tag = 2;
pub(crate) const SAY: Tag = 3;
/// The conflict set that goals are in unless they say otherwise.
pub(crate) const BODY: usize = 0;

#[derive(Debug, Clone)]
pub(crate) struct Names {
    pub roles: Register,
    pub places: Register,
    pub things: Register,
    pub facts: Register,
    pub goals: Register,
    pub rules: Register,
    pub tags: Register,
    /// For each tag, the sorts that it is of.
    pub sorts: Vec<Vec<Tag>>,
}

/// The names of one sort of thing, in the order in which they were given.
#[derive(Debug, Clone)]
pub(crate) struct Register {
    pub noun: &'static str,
    names: Vec<String>,
    indices: BTreeMap<String, usize>,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            roles: Register::of("role", []),
            places: Register::of("place", []),
            things: Register::of("thing", []),
            facts: Register::of("fact", []),
            goals: Register::of("goal", []),
            rules: Register::of("rule", []),
            tags: Register::of("action, sort or beat", ["arrive", "leave", "meet", "say"]),
            sorts: Vec::new(),
        }
    }
}

impl Names {
    /// Whether an event is what `tag` names, or of that sort.
    pub fn covers(&self, tag: Tag, event: Tag) -> bool {
        tag == event || self.sorts.get(event).is_some_and(|sorts| sorts.contains(&tag))
    }
}

impl Register {
    pub fn of<'a>(noun: &'static str, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut register = Self { noun, names: Vec::new(), indices: BTreeMap::new() };
        names.into_iter().for_each(|name| _ = register.enter(name));
        register
    }

    /// The index of a name, which is new unless it has been entered before.
    pub fn enter(&mut self, name: &str) -> usize {
        *self.indices.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn all(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }
}

impl std::ops::Index<usize> for Register {
    type Output = str;

    fn index(&self, index: usize) -> &str {
        &self.names[index]
    }
}
