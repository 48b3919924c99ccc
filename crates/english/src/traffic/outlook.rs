//! What the rest of a scene shows of each person, which is how a vague entrance or exit is settled.
//!
//! Whoever speaks after "They exit" was not one of them, and whoever next enters was.

use std::collections::BTreeMap;

use footlights_script::{Element, Part, Scene, Text, Voice};

use super::movement::{self, Movement, Party, Way};
use crate::cast::{Cast, RoleId};
use crate::habits::Habits;
use crate::lexicon::Lexicon;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// They speak on stage, leave it, or are said to stay.
    There,
    Enters,
    /// A group that they belong to enters.
    MayEnter,
    /// They are in a direction that could mean anything.
    Named,
}

/// Everything is placed by its offset in the source.
#[derive(Default)]
pub struct Outlook {
    /// By where the direction starts.
    movements: BTreeMap<u32, Vec<Movement>>,
    signs: BTreeMap<RoleId, Vec<(u32, Sign)>>,
    vague_entrances: Vec<u32>,
    exits: Vec<u32>,
}

impl Outlook {
    pub fn of(scene: &Scene, lexicon: &Lexicon, cast: &Cast, habits: Habits) -> Self {
        let mut outlook = Self::default();
        for element in &scene.elements {
            match element {
                Element::Direction(direction) => outlook.note(&direction.text, lexicon, cast, habits),
                Element::Speech(speech) => {
                    let speakers = speech.speakers.iter().filter_map(|name| cast.person(name));
                    // In a modern play, the direction may be "returning" or "in the doorway".
                    let mut sign = Sign::There;
                    for part in &speech.parts {
                        match part {
                            Part::Words(words) if speech.voice == Voice::OnStage => {
                                outlook.mark(speakers.clone(), words.text.span().start, sign);
                            }
                            Part::Words(_) => {}
                            Part::Direction(direction) => {
                                outlook.note(&direction.text, lexicon, cast, habits);
                                sign = if habits.opens_bare { sign } else { Sign::Named };
                            }
                        }
                    }
                }
                Element::Transition(_) | Element::Title(_) => {}
            }
        }
        outlook
    }

    pub fn take_movements(&mut self, direction: &Text) -> Vec<Movement> {
        self.movements.remove(&direction.span().start).unwrap_or_default()
    }

    /// Everyone of whom there is any sign.
    pub fn people(&self) -> impl Iterator<Item = RoleId> {
        self.signs.keys().copied()
    }

    pub fn next_sign(&self, role: RoleId, after: u32) -> Option<Sign> {
        self.next(role, after).map(|(_, sign)| sign)
    }

    /// Whether no later entrance could bring on `role` before they are next seen.
    pub fn is_last_chance_to_enter(&self, role: RoleId, offset: u32) -> bool {
        self.next(role, offset)
            .is_some_and(|(at, sign)| sign == Sign::There && !any_between(&self.vague_entrances, offset, at))
    }

    /// Whether no later exit could take off `role` before they next enter.
    pub fn is_last_chance_to_leave(&self, role: RoleId, offset: u32) -> bool {
        self.next(role, offset).is_some_and(|(at, sign)| sign == Sign::Enters && !any_between(&self.exits, offset, at))
    }

    pub fn next(&self, role: RoleId, after: u32) -> Option<(u32, Sign)> {
        let signs = self.signs.get(&role)?;
        signs.get(signs.partition_point(|&(offset, _)| offset <= after)).copied()
    }

    fn note(&mut self, direction: &Text, lexicon: &Lexicon, cast: &Cast, habits: Habits) {
        let (mut movements, named) = movement::read(direction, lexicon, cast);
        // A modern direction is a sentence, which the grammar reads better.
        movements.retain(|movement| habits.opens_bare || movement.is_plain && movement.way != Way::Back);
        for Movement { way, offset, party, .. } in &movements {
            let sign = if *way == Way::On { Sign::Enters } else { Sign::There };
            self.mark(party.named.iter().copied().filter(|_| *way != Way::Back), *offset, sign);
            self.mark(party.except.iter().copied(), *offset, Sign::There);
            if *way == Way::On {
                self.mark(party.companions.iter().copied(), *offset, Sign::Enters);
                let members = party.groups.iter().flat_map(|group| &group.members);
                self.mark(members.copied(), *offset, Sign::MayEnter);
                self.vague_entrances.extend(party.is_vague().then_some(offset));
            } else {
                self.exits.push(*offset);
            }
        }
        let offset = direction.span().start;
        if movements.is_empty() && !habits.opens_bare {
            self.mark(named.into_iter(), offset, Sign::Named);
        } else if movements.is_empty() && !named.is_empty() {
            let (party, sentence) = (Party { shown: named, ..Party::default() }, 0..direction.as_str().len());
            movements.push(Movement { way: Way::On, offset, sentence, is_plain: false, party });
        }
        if !movements.is_empty() {
            self.movements.insert(direction.span().start, movements);
        }
    }

    fn mark(&mut self, roles: impl Iterator<Item = RoleId>, offset: u32, sign: Sign) {
        roles.for_each(|role| self.signs.entry(role).or_default().push((offset, sign)));
    }
}

fn any_between(offsets: &[u32], start: u32, end: u32) -> bool {
    offsets.get(offsets.partition_point(|&offset| offset <= start)).is_some_and(|&offset| offset < end)
}
