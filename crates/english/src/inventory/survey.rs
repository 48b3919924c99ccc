//! Goes through a description of the set, and tells which places are said of which things.

use footlights_library::scenery::{Article, Side};
use footlights_library::thing::Thing;
use footlights_world::{Description, Goal, Mention, Placing, Reference, Relation};

use super::landmark::Located;
use super::phrase::{Noun, Object, Phrase, Place, Region};
use crate::reference::Item;
use crate::scene::Reader;

/// How many things a plural with no number stands for.
pub(super) const SOME: usize = 2;

/// What a sentence has said so far. Things are given by their indices among the mentions.
#[derive(Default)]
struct Survey {
    /// The things of the list that is being read.
    listed: Vec<usize>,
    /// Those of them that a place would be said of, if it came next.
    targets: Vec<usize>,
    /// The things that come after a "with".
    companions: Option<Vec<usize>>,
    /// The places that come before their things: "On the left, a sofa".
    fronted: Vec<Located>,
    /// The things after those places have begun.
    is_fronting_over: bool,
    /// The last subject is nothing that can be built, so what is said of it is passed over.
    is_foreign: bool,
}

impl Reader<'_> {
    pub(super) fn survey(&mut self, phrases: &[Phrase]) {
        let mut survey = Survey::default();
        let mut at = 0;
        while let Some(phrase) = phrases.get(at) {
            let (before, after) = (&phrases[..at], &phrases[at + 1..]);
            at += 1;
            match phrase {
                Phrase::Thing(noun) if noun.is_cue && matches!(after.first(), Some(Phrase::Unknown)) => {}
                Phrase::Thing(noun) => self.add_thing(noun, before, after, &mut survey),
                Phrase::Place(place) => self.add_place(place, before, after, &mut survey),
                Phrase::Facing(object) => {
                    let facing = self.outlook(object, &survey.targets);
                    self.amend(&survey.targets, |mention| mention.facing = facing.or(mention.facing));
                }
                &Phrase::Colour(colour) if is_predicate(before) => {
                    self.amend(&survey.targets, |mention| mention.description.colour = Some(colour));
                }
                &Phrase::Size(size) if is_predicate(before) => {
                    self.amend(&survey.targets, |mention| mention.description.size = Some(size));
                }
                Phrase::With if !survey.targets.is_empty() || survey.is_foreign => survey.companions = Some(Vec::new()),
                // "A chair, and a table with books, stand on the left" is said of both.
                Phrase::Stands => {
                    survey.companions = None;
                    let is_unplaced = |&index: &usize| !is_placed(&self.inventory.mentions[index]);
                    if !survey.is_foreign && survey.listed.iter().all(is_unplaced) {
                        survey.targets.clone_from(&survey.listed);
                    }
                }
                Phrase::Semicolon | Phrase::Room => survey = Survey::default(),
                Phrase::There => (survey.listed, survey.targets, survey.companions) = Default::default(),
                Phrase::Stranger if survey.companions.is_some() => {}
                Phrase::Stranger => {
                    (survey.targets, survey.is_foreign, survey.is_fronting_over) = (Vec::new(), true, true);
                }
                // "Near the bed, which stands in the corner, is a chair" does not put the chair in the corner.
                Phrase::Which if survey.targets.is_empty() => at += length_of_aside(after),
                Phrase::Unknown => at += length_of_aside(after),
                _ => {}
            }
        }
    }

    fn add_thing(&mut self, noun: &Noun, before: &[Phrase], after: &[Phrase], survey: &mut Survey) {
        if matches!(before.last(), Some(Phrase::Stands)) && !survey.targets.is_empty() {
            // "It is a large red table" brings in no second one.
            let said = &noun.description;
            return self.amend(&survey.targets, |Mention { description, .. }| {
                (description.colour, description.size) =
                    (said.colour.or(description.colour), said.size.or(description.size));
            });
        }
        let is_set_off = matches!(before, [.., Phrase::Comma] | [.., Phrase::Comma, Phrase::And]);
        if is_set_off && (noun.article != Article::Bare || survey.is_foreign) {
            survey.companions = None;
        }
        if self.is_contained(noun, after) {
            return;
        }
        if let Some(companions) = &mut survey.companions {
            return companions.extend(self.accompany(noun, &survey.targets));
        }
        let things = self.things_meant(&restricted(noun, after), count_of(noun, after, &survey.fronted), &[]);
        survey.fronted.iter().for_each(|&place| self.put(&things, place));
        // In "on the right, a stove and two chairs", the chairs keep the stove company and do not line the wall.
        let has_seats =
            |index: &usize| self.lexicon.thing_for(&self.inventory.mentions[*index].description).map(Thing::has_seats);
        if let (Some(&first), Some(Located::Region(_))) = (survey.listed.first(), survey.fronted.last())
            && (has_seats(&first), things.first().and_then(has_seats)) == (Some(false), Some(true))
            && !after.first().is_some_and(is_place)
        {
            self.amend(&things, |mention| {
                (mention.wall, mention.placed) = (None, Some(Placing::By(Side::Beside, first)))
            });
        }
        let is_unplaced = |&index: &usize| !is_placed(&self.inventory.mentions[index]);
        if is_set_off || !survey.targets.iter().all(is_unplaced) {
            survey.targets.clear();
        }
        survey.targets.extend(&things);
        survey.listed.extend(&things);
        (survey.is_fronting_over, survey.is_foreign) = (true, false);
        self.bring_to_mind(&things);
    }

    /// Adds what comes after the "with" of "a table with two chairs and a lamp".
    fn accompany(&mut self, noun: &Noun, heads: &[usize]) -> Vec<usize> {
        let entry = self.lexicon.thing_for(&noun.description);
        let mut companions = Vec::new();
        for &head in heads {
            let of_head = self.lexicon.thing_for(&self.inventory.mentions[head].description);
            let has_top = of_head.is_some_and(|head| head.surface.is_some());
            let side = match entry.zip(of_head) {
                // A window with curtains is one thing, and so is a bookcase with books.
                Some((own, head)) if own == head || (own.is_prop() && !has_top && !head.has_seats()) => continue,
                Some((own, _)) if own.is_prop() => Side::On,
                Some((own, _)) if own.has_seats() && has_top => Side::At,
                Some(_) => Side::Beside,
                None => continue,
            };
            let things = self.things_meant(noun, count_of(noun, &[], &[]), &[]);
            self.put(&things, Located::Placed(Placing::By(side, head)));
            companions.extend(things);
        }
        companions
    }

    fn add_place(&mut self, place: &Place, before: &[Phrase], after: &[Phrase], survey: &mut Survey) {
        let is_placed = survey.targets.iter().any(|&index| is_placed(&self.inventory.mentions[index]));
        let is_first = survey.targets.is_empty() && !survey.is_foreign;
        if is_first || !survey.is_fronting_over || leads_its_thing(place, before, after, is_placed) {
            if survey.is_fronting_over {
                *survey = Survey::default();
            }
            let place = self.locate(place, &[]);
            return survey.fronted.push(place);
        }
        // In "a table with a lamp on it, left", the lamp is on the table and the table is on the left.
        let is_on_it = matches!(place, Place::By(_, Object::Thing(noun)) if noun.article == Article::It);
        let things = survey.companions.as_ref().filter(|_| is_on_it).unwrap_or(&survey.targets);
        if things.is_empty() {
            return;
        }
        let place = self.locate(place, things);
        match (place, before, after) {
            // "Doors left and right" has one in each place.
            (Located::Region(_), [.., Phrase::Place(Place::Region(_)), Phrase::And], _) if things.len() > 1 => {
                self.amend(&things[1..], |mention| (mention.description.area, mention.wall) = (None, None));
                self.put(&things[1..], place);
            }
            (Located::Placed(_), ..) if !survey.fronted.is_empty() => {
                self.amend(things, |mention| (mention.description.area, mention.wall) = (None, None));
                self.put(things, place);
            }
            _ => self.put(things, place),
        }
    }

    /// "A fire burns in the stove" asks for no fireplace.
    fn is_contained(&self, noun: &Noun, after: &[Phrase]) -> bool {
        let is_furniture =
            |noun: &Noun| self.lexicon.thing_for(&noun.description).is_some_and(|it| it.surface.is_some());
        let next = after.iter().find(|phrase| !matches!(phrase, Phrase::Stands));
        matches!(next, Some(Phrase::Place(Place::By(Side::In, Object::Thing(other)))) if is_furniture(noun) && is_furniture(other))
    }

    /// Lets later sentences, of either sort, call these things "it".
    fn bring_to_mind(&mut self, things: &[usize]) {
        things.iter().rev().for_each(|&index| self.inventory.notice(index));
        self.inventory.just_described = things.len();
        let Some(&first) = things.first() else { return };
        let Description { noun, colour, .. } = &self.inventory.mentions[first].description;
        let item = self.item(noun, self.lexicon.entry(noun));
        let mention = Some(first).filter(|_| things.len() == 1);
        let description = Description { mention, colour: *colour, ..item.description.clone() };
        self.discourse.remember(&Item { description, plural: things.len() > 1, ..item }, true);
    }

    pub(super) fn amend(&mut self, things: &[usize], change: impl Fn(&mut Mention)) {
        things.iter().for_each(|&index| change(&mut self.inventory.mentions[index]));
    }
}

pub(super) fn is_placed(mention: &Mention) -> bool {
    mention.placed.is_some() || mention.wall.is_some() || mention.description.area.is_some()
}

pub(super) fn is_place(phrase: &Phrase) -> bool {
    matches!(phrase, Phrase::Place(_))
}

/// Whether an adjective after these phrases is said of their subject: "the table is large and red".
fn is_predicate(before: &[Phrase]) -> bool {
    let is_adjective = |phrase: &&Phrase| matches!(phrase, Phrase::Colour(_) | Phrase::Size(_) | Phrase::And);
    matches!(before.iter().rfind(|phrase| !is_adjective(phrase)), Some(Phrase::Stands))
}

/// Whether a place in the middle of a list belongs to the thing after it, and not to the one before.
fn leads_its_thing(place: &Place, before: &[Phrase], after: &[Phrase], last_is_placed: bool) -> bool {
    let mut rest = after.iter().skip_while(|phrase| is_place(phrase));
    let is_next =
        matches!(rest.clone().next(), Some(Phrase::Thing(_) | Phrase::Stands | Phrase::There | Phrase::Stranger));
    let is_soon =
        matches!(rest.find(|it| !is_place(it) && !matches!(it, Phrase::Comma)), Some(Phrase::Thing(_) | Phrase::There));
    match before.last() {
        _ if matches!(place, Place::By(_, Object::Thing(noun)) if noun.is_relative) => true,
        Some(Phrase::And) => is_next || is_soon,
        Some(Phrase::Comma) => is_next || (is_soon && last_is_placed && !matches!(place, Place::Region(_))),
        _ => false,
    }
}

/// How many phrases are passed over after a word that is not understood.
fn length_of_aside(after: &[Phrase]) -> usize {
    let ends = |at: &usize| match &after[*at..] {
        [Phrase::And, Phrase::Thing(noun), ..] => matches!(noun.article, Article::New | Article::Another),
        [Phrase::Comma | Phrase::Semicolon | Phrase::There, ..] => true,
        _ => false,
    };
    (0..after.len()).find(ends).unwrap_or(after.len())
}

pub(super) fn count_of(noun: &Noun, after: &[Phrase], fronted: &[Located]) -> usize {
    let is_pair = |phrase: &Phrase| {
        matches!(phrase, Phrase::Place(Place::Flanking(_) | Place::Region(Region { is_either: true, .. })))
    };
    let is_flanking =
        |place: &Located| matches!(place, Located::Flanking(_) | Located::Region(Region { is_either: true, .. }));
    let next = after.iter().find(|phrase| !matches!(phrase, Phrase::Stands | Phrase::Comma));
    let is_doubled = next.is_some_and(is_pair) || fronted.iter().any(is_flanking);
    noun.count.unwrap_or(if noun.plural || is_doubled { SOME } else { 1 })
}

/// The noun with the place that tells which one it is: "the chair by the window is red".
fn restricted(noun: &Noun, after: &[Phrase]) -> Noun {
    let mut noun = noun.clone();
    match after {
        [Phrase::Place(Place::Region(region)), Phrase::Stands | Phrase::Facing(_), ..]
            if noun.article == Article::Known =>
        {
            noun.description.area = Some(region.area);
        }
        [Phrase::Place(Place::By(_, Object::Thing(other))), Phrase::Stands | Phrase::Facing(_), ..] => {
            let reference = Reference::Thing(other.description.clone());
            noun.description.near = Some(Box::new(Goal { relation: Relation::Beside, reference }));
        }
        _ => {}
    }
    noun
}
