//! Lists the things that a scene speaks of, for those who furnish it.

use std::collections::BTreeMap;

use footlights_library::action::Kind;
use footlights_library::words::{self, Class};
use footlights_world::{Description, Goal, Mention, Reference, Relation};

use crate::cast::RoleId;
use crate::direction::Standing;
use crate::meaning::{Deed, Meaning, Statement, placing};
use crate::reference::{Argument, Item, Referent};
use crate::scene::Reader;
use crate::syntax::{Complement, Link, NounPhrase};

/// The action of bringing a thing out from about one's person.
const TAKE_OUT: &str = "take-out";

#[derive(Default)]
pub(crate) struct Inventory {
    pub mentions: Vec<Mention>,
    /// Indices into `mentions`, by the kind of thing or else its noun.
    by_sort: BTreeMap<String, Vec<usize>>,
}

/// More things of one sort than this are taken to be the same few, spoken of in other ways.
const MOST_OF_A_SORT: usize = 8;
/// How many things back a shortened name can reach.
const MOST_RECALLED: usize = 32;

impl Inventory {
    /// The longer name by which the scene knows a thing: after "a cigarette case", "the case" is that one.
    pub fn full_name(&self, noun: &str) -> Option<&str> {
        let mut nouns = self.mentions.iter().rev().take(MOST_RECALLED).map(|mention| mention.description.noun.as_str());
        nouns.find(|full| full.rsplit(' ').next() == Some(noun))
    }

    /// The entry for a thing, which is a new one only if none so far could be it.
    fn mention(&mut self, description: &Description) -> &mut Mention {
        fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
            one.is_none() || other.is_none() || one == other
        }
        let sort = self.by_sort.entry(description.kind.as_ref().unwrap_or(&description.noun).clone()).or_default();
        let is_same = |&&index: &&usize| {
            let known = &self.mentions[index].description;
            agree(&known.colour, &description.colour)
                && agree(&known.area, &description.area)
                && agree(&known.owner, &description.owner)
        };
        let found = sort.iter().find(is_same).or(sort.get(MOST_OF_A_SORT - 1)).copied();
        let index = found.unwrap_or_else(|| {
            sort.push(self.mentions.len());
            self.mentions.push(Mention { description: description.clone(), ..Mention::default() });
            self.mentions.len() - 1
        });
        let mention = &mut self.mentions[index];
        mention.description.colour = mention.description.colour.or(description.colour);
        mention.description.area = mention.description.area.or(description.area);
        mention
    }
}

impl<'l> Reader<'l> {
    /// Notes what a clause says of things, and gives its meaning in the light of that.
    pub(crate) fn take_stock(
        &mut self,
        statement: &Statement,
        meaning: Meaning<'l>,
        standing: Standing,
    ) -> Meaning<'l> {
        self.note_things(statement, &meaning, standing);
        meaning
    }

    /// The thing that a noun phrase speaks of.
    pub(crate) fn thing_meant(&self, phrase: &NounPhrase, owner: Option<RoleId>, text: &str) -> Item {
        let head = phrase.head;
        let full_name = self.inventory.full_name(head.noun()).filter(|_| phrase.modifiers.is_empty());
        let known = full_name.map(|noun| self.item(noun, self.lexicon.entry(noun))).filter(|item| !item.is_fixed);
        let mut item = known.unwrap_or_else(|| self.item(head.noun(), head.entry));
        item.description.colour = phrase.modifiers.iter().find_map(|word| word.entry.as_a(Class::Colour)?.colour);
        item.description.area = phrase.area;
        item.description.owner = owner.map(|role| self.cast.name(role).to_owned());
        let start = phrase.modifiers.first().unwrap_or(&head).range.start;
        Item { words: text[start..phrase.range.end].to_owned(), plural: head.is_plural(), ..item }
    }

    /// Notes each thing in a clause, where it is, and who has it.
    fn note_things(&mut self, statement: &Statement, meaning: &Meaning, standing: Standing) {
        let deeds = match meaning {
            Meaning::Deeds(deeds) => &deeds[..],
            // Clothes are for casting, and what is only supposed or intended need not be there.
            Meaning::Portrayal => return,
            _ if statement.clause.link == Link::Remark
                || (statement.clause.unreal && statement.clause.verb.is_none()) =>
            {
                return;
            }
            _ => &[],
        };
        let nouns: Vec<&Argument> = statement.subject.iter().chain(&statement.arguments).collect();
        let is_heard = statement.clause.verb.as_ref().is_some_and(|verb| verb.term.is(Class::Hearing));
        // "The door" is there even if nobody opens it, but "a toast" may be no thing at all.
        let is_doubtful = standing != Standing::Setting
            && (matches!(meaning, Meaning::Unreal)
                || (matches!(meaning, Meaning::Unread) && !statement.actors.is_empty()));
        let is_there = |noun: &Argument| {
            let is_simile = noun.preposition.is_some_and(|word| word.word == "like");
            !is_heard && !is_simile && (!is_doubtful || self.is_definite(noun.phrase, statement.text))
        };
        let are_there: Vec<bool> = nouns.iter().copied().map(is_there).collect();
        let is_moved = deeds.iter().any(|deed| matches!(deed.kind, Kind::Put | Kind::Give));
        let area = statement.clause.complements.iter().find_map(|part| match part {
            Complement::Area(word) if deeds.is_empty() => word.area,
            _ => None,
        });
        for (index, noun) in nouns.iter().enumerate().filter(|&(index, _)| are_there[index]) {
            let Some(item) = noun.item().filter(|item| item.description.kind.is_some()) else { continue };
            let place = nouns.get(index + 1).filter(|_| !is_moved).and_then(|next| whereabouts(next));
            let spot = if let Some(Reference::Area(area)) = place.as_ref().map(|goal| &goal.reference) {
                Some(*area)
            } else {
                None
            };
            let area = item.description.area.or(spot).or(area.filter(|_| index == 0));
            let mention = self.inventory.mention(&Description { area, ..item.description.clone() });
            if !mention.handled && mention.placed.is_none() && spot.is_none() {
                mention.placed = place;
            }
        }
        deeds.iter().for_each(|deed| self.follow_things(deed, &statement.arguments));
    }

    fn follow_things(&mut self, deed: &Deed, arguments: &[Argument]) {
        let Some(&actor) = deed.actors.first() else { return };
        if let Some(item) = deed.goal.as_ref().and_then(|(_, goal)| goal.item()).filter(|item| item.is_known) {
            self.inventory.mention(&item.description);
        }
        if deed.kind == Kind::Enter {
            let with = arguments.iter().filter(|noun| noun.relation() == Some(words::Relation::With));
            for item in with.filter_map(Argument::item).filter(|item| item.is_known && !item.is_fixed) {
                self.burdens.push((actor, item.description.clone()));
                let mention = self.inventory.mention(&item.description);
                if !std::mem::replace(&mut mention.handled, true) {
                    (mention.carried_by, mention.placed) = (Some(self.cast.name(actor).to_owned()), None);
                }
                self.discourse.held.insert(actor, item.clone());
            }
        }
        let Some(item) = deed.object.as_ref().and_then(|object| object.item()) else { return };
        let steps = self.lexicon.library.action.get(deed.action).map_or(0, |action| action.steps.len());
        if steps == 0 {
            return;
        }
        let mention = self.inventory.mention(&item.description);
        if matches!(deed.kind, Kind::Open | Kind::Close) {
            return;
        }
        let from = arguments.iter().find(|noun| noun.relation() == Some(words::Relation::From));
        let giver = from.and_then(|noun| noun.people().first().copied());
        let is_fetched =
            deed.kind == Kind::Take && deed.action != TAKE_OUT && !deed.is_state && !self.presence.must_enter(actor);
        let bearer = giver.or((!is_fetched && mention.placed.is_none()).then_some(actor));
        if !std::mem::replace(&mut mention.handled, true) {
            mention.carried_by = bearer.map(|role| self.cast.name(role).to_owned());
        }
        let receiver = deed.goal.as_ref().and_then(|(_, goal)| goal.person()).filter(|_| deed.kind == Kind::Give);
        self.discourse.held.retain(|_, held| held.description.noun != item.description.noun);
        if deed.kind != Kind::Put {
            self.discourse.held.insert(receiver.unwrap_or(actor), item.clone());
        }
    }
}

/// Where a phrase says that the thing before it is: "on the table", "from the shelf".
fn whereabouts(phrase: &Argument) -> Option<Goal> {
    let reference = match &phrase.referent {
        Referent::Thing(item) if item.description.kind.is_some() => Reference::Thing(item.description.clone()),
        Referent::Spot(spot @ (Reference::Area(_) | Reference::Floor)) => spot.clone(),
        _ => return None,
    };
    let relation = match phrase.relation()? {
        words::Relation::From => Relation::On,
        words::Relation::To if phrase.preposition?.word == "at" || matches!(reference, Reference::Area(_)) => {
            Relation::Beside
        }
        words::Relation::To | words::Relation::Towards | words::Relation::AwayFrom => return None,
        other => placing(other)?,
    };
    Some(Goal { relation, reference })
}
