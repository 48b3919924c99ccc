//! Lists the things that a scene speaks of, for those who furnish it.
//!
//! A `description` of the set goes through `word`, `phrase`, `survey` and `landmark`. The things in any other sentence
//! are noted here, once the grammar has read it. Both end up in the `ledger`.

mod description;
mod figures;
mod heading;
mod landmark;
mod ledger;
mod people;
mod phrase;
mod revival;
mod survey;
mod word;

use footlights_library::action::{Action, Kind, Party};
use footlights_library::scenery::{Article, Locution, Side};
use footlights_library::thing::{Purpose, Thing};
use footlights_library::words::{self, Class};
use footlights_world::{Description, Goal, Hand, Mention, Placing, Reference, Relation};

pub(crate) use self::ledger::Inventory;
pub(crate) use self::word::Phrasebook;
use crate::cast::RoleId;
use crate::direction::Standing;
use crate::meaning::{Deed, Meaning, Statement, Target};
use crate::reference::{Argument, Item, Referent};
use crate::scene::Reader;
use crate::syntax::{Complement, Link, NounPhrase};

/// The action of bringing a thing out from about one's person.
const TAKE_OUT: &str = "take-out";

impl<'l> Reader<'l> {
    /// Notes what a clause says of things, and gives its meaning in the light of that.
    pub(crate) fn take_stock(
        &mut self,
        statement: &Statement,
        mut meaning: Meaning<'l>,
        standing: Standing,
    ) -> Meaning<'l> {
        if matches!(meaning, Meaning::Unread) && has_looks(statement) {
            return Meaning::Portrayal;
        }
        if matches!(meaning, Meaning::Unread) && self.note_whereabouts(statement) {
            return Meaning::Scenery;
        }
        if let Meaning::Deeds(deeds) = &mut meaning {
            deeds.iter_mut().for_each(|deed| self.single_out(deed, &statement.arguments));
        }
        self.note_things(statement, &meaning, standing);
        meaning
    }

    /// The thing that a noun phrase speaks of.
    pub(crate) fn thing_meant(&self, phrase: &NounPhrase, owner: Option<RoleId>, text: &str) -> Item {
        let head = phrase.head;
        let full_name = self.inventory.full_name(head.noun()).filter(|_| phrase.modifiers.is_empty());
        // "The wheel" is the spinning-wheel, but "the mirror" need not be the hand-mirror, nor "the table" the tea table.
        let is_meant = |item: &Item| !head.entry.is_thing() || !(item.is_fixed || item.words.contains('-'));
        let known = full_name.map(|noun| self.item(noun, self.lexicon.entry(noun))).filter(is_meant);
        let mut item = known.unwrap_or_else(|| self.item(head.noun(), head.entry));

        let description = &mut item.description;
        let mut qualifiers = Vec::new();
        for word in &phrase.modifiers {
            match (self.lexicon.phrasebook.get(&word.word), word.entry.as_a(Class::Colour)) {
                (Some(Locution::Size(size)), _) => description.size = Some(size),
                (Some(Locution::Across(across)), _) => description.area.get_or_insert_default().across = Some(across),
                (Some(Locution::Up(up)), _) => description.area.get_or_insert_default().up = Some(up),
                (None, Some(colour)) => description.colour = description.colour.or(colour.colour),
                (None, None) if word.area.is_none() => qualifiers.push(word.word.clone()),
                _ => {}
            }
        }
        description.other = text[phrase.range.start..head.range.start].split(' ').any(|word| {
            let locution = self.lexicon.phrasebook.get(&word.to_lowercase());
            matches!(locution, Some(Locution::Article(Article::Another | Article::Other)))
        });
        description.area = phrase.area.or(description.area);
        description.owner = owner.filter(|role| !role.is_group()).map(|role| self.cast.name(role).to_owned());
        description.mention = self.inventory.settle(description, &qualifiers);
        let start = phrase.modifiers.first().unwrap_or(&head).range.start;
        Item { words: text[start..phrase.range.end].to_owned(), plural: head.is_plural(), ..item }
    }

    /// Sees that a thing which a shot is of is there to be seen: in someone's hand if it is theirs, or else on the set.
    /// Returns whether it is new to the scene, and so can be given to them.
    pub(crate) fn put_in_view(&mut self, item: &Item, holder: Option<&str>) -> bool {
        let thing = self.inventory.mention(&item.description);
        self.inventory.notice(thing);
        let mention = &mut self.inventory.mentions[thing];
        let is_new = !item.is_fixed && !std::mem::replace(&mut mention.handled, true) && !mention.described;
        if is_new && mention.placed.is_none() {
            mention.carried_by = holder.map(str::to_owned);
        }
        is_new
    }

    /// Adds to a deed what the words after its nouns say of them: "the chair by the window", "in his left hand".
    fn single_out(&self, deed: &mut Deed, arguments: &[Argument]) {
        if deed.kind == Kind::Take {
            deed.manner.hand = arguments.iter().find_map(hand);
        }
        let goal = deed.goal.as_ref().map(|(_, goal)| goal.referent.clone());
        let targets = deed.object.iter_mut().chain(deed.goal.as_mut().map(|(_, goal)| goal));
        for Target { referent, .. } in targets {
            let after = arguments.iter().skip_while(|noun| noun.referent != *referent).nth(1);
            let landmark = after.filter(|noun| Some(&noun.referent) != goal.as_ref() && side(noun).is_some());
            let Referent::Thing(Item { description, .. }) = referent else { continue };
            let reference = match landmark.map(|noun| &noun.referent) {
                Some(Referent::Thing(other)) if other.is_known => Reference::Thing(other.description.clone()),
                Some(Referent::People(people)) if people.len() == 1 && !people[0].is_group() => {
                    Reference::Person(self.cast.name(people[0]).to_owned())
                }
                _ => {
                    // The grammar may have given the thing its area after it was first looked for.
                    description.mention = self.inventory.settle(description, &[]);
                    continue;
                }
            };
            description.near = Some(Box::new(Goal { relation: Relation::Beside, reference }));
            description.mention = self.inventory.settle(description, &[]);
        }
    }

    /// Notes each thing in a clause, where it is, and who has it.
    fn note_things(&mut self, statement: &Statement, meaning: &Meaning, standing: Standing) {
        let deeds = match meaning {
            // A group sees to its own landmarks, and mimes whatever it handles.
            Meaning::Deeds(deeds) if !deeds.is_empty() && deeds.iter().all(|deed| deed.bidding.is_some()) => return,
            Meaning::Event(_) => return,
            Meaning::Deeds(deeds) => &deeds[..],
            // Clothes are for casting, and what is only supposed or intended need not be there.
            Meaning::Portrayal => return,
            _ if self.inventory.is_surveyed => return,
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
            let targets = deeds.iter().flat_map(|deed| deed.object.iter().chain(deed.goal.iter().map(|(_, it)| it)));
            let is_acted_on = targets.into_iter().any(|target| target.referent == noun.referent);
            let is_simile = noun.preposition.is_some_and(|word| word.word == "like");
            let is_a_figure = is_simile || (!is_acted_on && self.is_only_a_word(noun, statement.text));
            !is_heard && !is_a_figure && (!is_doubtful || self.is_definite(noun.phrase, statement.text))
        };
        let are_there: Vec<bool> = nouns.iter().copied().map(is_there).collect();
        let is_moved = deeds.iter().any(|deed| matches!(deed.kind, Kind::Put | Kind::Give));
        let area = statement.clause.complements.iter().find_map(|part| match part {
            Complement::Area(word) if deeds.is_empty() => word.area,
            _ => None,
        });
        for (index, noun) in nouns.iter().enumerate().filter(|&(index, _)| are_there[index]) {
            let Some(item) = noun.item().filter(|item| item.description.kind.is_some()) else { continue };
            let next = nouns.get(index + 1).filter(|_| !is_moved);
            let spot = next.and_then(|next| match next.referent {
                Referent::Spot(Reference::Area(area)) if next.relation().is_some() => Some(area),
                _ => None,
            });
            let area = item.description.area.or(spot).or(area.filter(|_| index == 0));
            let thing = self.inventory.mention(&Description { area, ..item.description.clone() });
            let placing = next.and_then(|next| self.whereabouts(next)).filter(|it| *it != Placing::By(Side::On, thing));
            self.inventory.notice(thing);
            let mention = &mut self.inventory.mentions[thing];
            if !mention.handled && mention.placed.is_none() && !(mention.described && item.is_fixed) {
                mention.placed = placing;
            }
        }
        deeds
            .iter()
            .filter(|deed| deed.bidding.is_none())
            .for_each(|deed| self.follow_things(deed, &statement.arguments));
    }

    /// Where a phrase says that the thing before it is: "on the table", "from the shelf".
    fn whereabouts(&mut self, phrase: &Argument) -> Option<Placing> {
        match (&phrase.referent, side(phrase)?) {
            (Referent::Spot(Reference::Floor), _) => Some(Placing::Floor),
            (Referent::Thing(item), side) if item.description.kind.is_some() => {
                Some(Placing::By(side, self.inventory.mention(&item.description)))
            }
            _ => None,
        }
    }

    pub(crate) fn gives_light(&self, item: &Item) -> bool {
        let entry = item.description.kind.as_ref().and_then(|kind| self.lexicon.library.thing.get(kind));
        entry.is_some_and(|entry| entry.light.is_some())
    }

    /// Notes what an unknown thing is needed for. Only "the" tells that it is there: one may "go to ground".
    fn note_stand_in(&mut self, deed: &Deed, arguments: &[Argument]) {
        let Some((relation, goal)) = &deed.goal else { return };
        let Some(item) = goal.item().filter(|item| item.description.kind.is_none()) else { return };
        let purpose = match (deed.kind, relation) {
            (Kind::Sit, Relation::On | Relation::In) => Purpose::Seat,
            (Kind::Lie, Relation::On | Relation::In) => Purpose::Bed,
            (Kind::Put, Relation::On) => Purpose::Surface,
            (Kind::Move, Relation::To | Relation::Beside | Relation::Behind) => Purpose::Landmark,
            _ => return,
        };
        let phrase = arguments.iter().find(|noun| noun.referent == goal.referent);
        if phrase.is_some_and(|noun| noun.words.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "))) {
            let mention = self.inventory.entry(&item.description);
            mention.purpose = mention.purpose.filter(|&earlier| earlier != Purpose::Landmark).or(Some(purpose));
        }
    }

    /// Sees that a desk or a table has a chair at it, for someone who sits there.
    fn provide_chair(&mut self, table: usize) {
        const CHAIR: &str = "chair";
        let entry = |mention: &Mention| self.lexicon.library.thing.get(mention.description.kind.as_ref()?);
        let mentions = &self.inventory.mentions;
        let is_a_table =
            entry(&mentions[table]).is_some_and(|it| it.surface.is_some() && !it.has_seats() && it.size.z < 1.0);
        let is_at_it = |it: &Mention| it.landmarks().any(|by| by == table) && entry(it).is_some_and(Thing::has_seats);
        if !is_a_table || mentions.iter().any(is_at_it) {
            return;
        }
        let chair = Description { noun: CHAIR.into(), kind: Some(CHAIR.into()), ..Description::default() };
        let placed = Some(Placing::By(Side::At, table));
        self.inventory.mentions.push(Mention { description: chair, placed, ..Mention::default() });
    }

    /// Sees that there is a pen for someone who writes, and a sword for each of two who fence.
    fn provide_tool(&mut self, deed: &Deed, action: &Action) {
        const POCKET_SIZED: f32 = 0.2;
        let (tools, library) = (&action.resources.tool, self.lexicon.library);
        let Some((kind, thing)) = tools.first().and_then(|kind| library.thing.get_key_value(kind)) else { return };
        let is_tool = |description: &Description| {
            description.kind.as_ref().is_some_and(|kind| library.serves_as_any(kind, tools))
        };
        let named = deed.object.as_ref().and_then(Target::item).map(|item| &item.description).filter(|it| is_tool(it));
        let is_personal = deed.kind == Kind::Touch || thing.size.max_element() < POCKET_SIZED;
        let partner = deed.object.as_ref().and_then(Target::person);
        let partner =
            partner.filter(|_| action.tasks().any(|task| task.by != Party::Actor && task.with == Some(Party::Tool)));
        for role in deed.actors.iter().copied().chain(partner) {
            let name = Some(self.cast.name(role).to_owned());
            let is_to_hand =
                |it: &&Mention| is_tool(&it.description) && (it.carried_by.is_none() || it.carried_by == name);
            if self.inventory.mentions.iter().rev().find(is_to_hand).is_some_and(|it| named.is_none() || it.handled) {
                continue;
            }
            let noun = kind.replace('-', " ");
            let own = Description {
                noun,
                kind: Some(kind.clone()),
                owner: name.clone().filter(|_| is_personal),
                ..Description::default()
            };
            let mention = self.inventory.entry(named.unwrap_or(&own));
            mention.handled = thing.is_prop();
            mention.carried_by = name.filter(|_| is_personal && mention.placed.is_none() && !mention.described);
        }
    }

    fn follow_things(&mut self, deed: &Deed, arguments: &[Argument]) {
        let Some(&actor) = deed.actors.first() else { return };
        if deed.kind == Kind::Move && deed.goal.as_ref().is_some_and(|(_, goal)| goal.item().is_some()) {
            self.discourse.move_on();
        }
        if let Some(item) = deed.goal.as_ref().and_then(|(_, goal)| goal.item()).filter(|item| item.is_known) {
            let thing = self.inventory.mention(&item.description);
            if matches!(deed.kind, Kind::Move | Kind::Sit | Kind::Kneel | Kind::Lie) {
                self.inventory.stations.extend(deed.actors.iter().map(|&actor| (actor, thing)));
            }
            if deed.kind == Kind::Sit && deed.goal.as_ref().is_some_and(|(relation, _)| *relation == Relation::To) {
                self.provide_chair(thing);
            }
        }
        self.note_stand_in(deed, arguments);
        if deed.kind == Kind::Enter {
            let with = arguments.iter().filter(|noun| noun.relation() == Some(words::Relation::With));
            for item in with.filter_map(Argument::item).filter(|item| item.is_known && !item.is_fixed) {
                self.burdens.push((actor, item.description.clone()));
                let mention = self.inventory.entry(&item.description);
                if !std::mem::replace(&mut mention.handled, true) {
                    (mention.carried_by, mention.placed) = (Some(self.cast.name(actor).to_owned()), None);
                }
                self.discourse.held.insert(actor, item.clone());
            }
        }
        let Some(action) = self.lexicon.library.action.get(deed.action) else { return };
        self.provide_tool(deed, action);
        let Some(item) = deed.object.as_ref().and_then(|object| object.item()) else { return };
        if matches!(deed.kind, Kind::Open | Kind::Close) || self.gives_light(item) {
            self.inventory.mention(&item.description);
        }
        if !action.handles_object() || item.is_fixed && !matches!(deed.kind, Kind::Take | Kind::Put | Kind::Give) {
            return;
        }
        // An unknown word with no article is more often no thing at all: "gets ready", "gets rid of it".
        let is_bare = |noun: &Argument| noun.phrase.head.noun() == item.description.noun && noun.phrase.is_bare();
        if !item.is_known && arguments.iter().any(is_bare) {
            return;
        }
        let mention = self.inventory.entry(&item.description);
        let from = arguments.iter().find(|noun| noun.relation() == Some(words::Relation::From));
        let giver = from.and_then(|noun| noun.people().first().copied()).filter(|role| !role.is_group());
        let is_fetched =
            deed.kind == Kind::Take && deed.action != TAKE_OUT && !deed.is_state && !self.presence.must_enter(actor);
        let bearer = giver.or((!is_fetched && mention.placed.is_none() && !mention.described).then_some(actor));
        if !std::mem::replace(&mut mention.handled, true) {
            mention.carried_by = bearer.map(|role| self.cast.name(role).to_owned());
        }
        let receiver = deed.goal.as_ref().and_then(|(_, goal)| goal.person()).filter(|_| deed.kind == Kind::Give);
        self.discourse.held.retain(|_, held| held.description.noun != item.description.noun);
        self.discourse.put_down = (deed.kind == Kind::Put).then(|| item.description.noun.clone());
        if deed.kind != Kind::Put {
            self.discourse.held.insert(receiver.unwrap_or(actor), item.clone());
        }
    }
}

/// "Ben has red hair", "he has a beard".
fn has_looks(statement: &Statement) -> bool {
    let has = statement.clause.verb.as_ref().is_some_and(|verb| verb.term.is(Class::Have));
    let is_look = |noun: &Argument| noun.is_direct() && noun.phrase.owner.is_none() && noun.phrase.head.is(Class::Body);
    has && statement.actors.len() == 1 && !statement.arguments.is_empty() && statement.arguments.iter().all(is_look)
}

/// The side of its noun that a phrase puts the thing before it on.
fn side(phrase: &Argument) -> Option<Side> {
    Some(match phrase.relation()? {
        _ if ["under", "beneath"].contains(&&*phrase.preposition?.word) => Side::Under,
        words::Relation::From | words::Relation::On => Side::On,
        words::Relation::In => Side::In,
        words::Relation::To if phrase.preposition?.word == "at" => Side::At,
        words::Relation::Beside => Side::Beside,
        words::Relation::Behind => Side::Behind,
        words::Relation::InFrontOf => Side::InFront,
        _ => return None,
    })
}

/// The hand that "in his left hand" names.
fn hand(phrase: &Argument) -> Option<Hand> {
    let is_own_hand =
        phrase.phrase.head.noun() == "hand" && matches!(phrase.referent, Referent::Body { own: true, .. });
    let across = phrase.phrase.area.filter(|_| is_own_hand)?.across?;
    Some(if across > 0.0 { Hand::Left } else { Hand::Right })
}
