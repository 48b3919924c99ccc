//! Reads where a group does something, and with whom.

use footlights_library::action::Kind;
use footlights_library::scenery::Locution;
use footlights_library::thing::{Purpose, Thing};
use footlights_library::words::{self, Class, Frame};
use footlights_script::Form;
use footlights_world::{Description, Goal, Origin, Reference, Relation, Site};

use crate::meaning::{Deed, Fit, Statement, Target, area_of, is_manner, placing};
use crate::reference::{Argument, Item, Referent};
use crate::scene::Reader;

/// What the nouns of a clause are to a group.
#[derive(Debug, Clone, Default)]
pub(crate) struct Setting {
    pub partner: Option<Target>,
    pub from: Option<Spot>,
    pub to: Option<Spot>,
    /// The words for the place that it all happens in.
    pub place: Option<String>,
    /// It is done "through" or "across" somewhere, or else "past" or "by".
    pub passes: bool,
    pub goes_by: bool,
}

/// A site, before the people in it are settled.
#[derive(Debug, Clone)]
pub(crate) enum Spot {
    By(Relation, Target),
    Near(Target),
    Around(Target),
    Between(Target, Target),
}

impl Spot {
    pub fn landmark(&self) -> &Target {
        let (Self::By(_, landmark) | Self::Near(landmark) | Self::Around(landmark) | Self::Between(landmark, _)) = self;
        landmark
    }
}

impl Reader<'_> {
    /// The nouns of a clause in the sense that `fit` found, if any. It is `None` if they do not suit that sense.
    pub(crate) fn setting(&self, statement: &Statement, fit: Option<&Fit>) -> Option<Setting> {
        let sense = fit.map(|fit| fit.sense);
        let (is_journey, frame) = (sense.is_some_and(|it| it.journey), sense.and_then(|it| it.object));
        let goes_by = statement.clause.particles().any(|word| word.is(Class::Passing));
        let mut setting = Setting { passes: goes_by, goes_by, ..Setting::default() };
        for (index, noun) in statement.arguments.iter().enumerate() {
            if fit.is_some_and(|fit| fit.spelt.contains(&index)) {
                // "Get off the train" is a verb, and says where from as well.
                let vehicle = self.event_called(noun.phrase.head.noun()).and_then(|event| self.scene_of(event));
                match sense.and_then(|it| it.kind).zip(vehicle) {
                    Some((Kind::Enter, vehicle)) => setting.from = Some(Spot::By(Relation::Beside, vehicle)),
                    Some((Kind::Exit, vehicle)) => setting.to = Some(Spot::By(Relation::To, vehicle)),
                    _ => {}
                }
                continue;
            }
            let is_direct = fit.map_or(noun.is_direct(), |fit| fit.is_object(noun));
            let Some(target) = self.landmark(noun, statement) else {
                // "Play football" is playing, but in a screenplay "make way" and its like are as often idioms.
                let is_spare = noun.referent == Referent::EachOther
                    || noun.phrase.head.is(Class::Time)
                    || self.script.form == Form::Prose;
                if is_direct && !is_spare {
                    return None;
                }
                continue;
            };
            let is_someone = target.person().is_some();
            let is_place = target.item().is_some_and(|item| self.is_a_place(&item.description));
            let is_region = target.item().is_some_and(|it| {
                self.lexicon.glossary.regions.contains(&*it.description.noun)
                    && !self.lexicon.glossary.resorts.contains(&*it.description.noun)
            });
            let has = |class| noun.preposition.is_some_and(|word| word.is(class));
            let is_at = noun.preposition.is_some_and(|word| word.word == "at");
            let is_within = has(Class::Through)
                || is_at
                || matches!(noun.relation(), Some(words::Relation::In | words::Relation::On));
            if is_place && (is_within || is_direct || has(Class::Around)) {
                setting.place = setting.place.or_else(|| target.item().map(|item| item.description.noun.clone()));
            }
            let is_aimed = fit.is_some_and(|fit| fit.named.contains(&index)) || is_direct;
            let spot = match noun.relation() {
                _ if is_aimed && frame == Some(Frame::Person) && !is_place => None,
                _ if is_direct && is_someone && !is_journey => None,
                _ if is_direct && (frame == Some(Frame::Goal) || is_place || is_someone) => {
                    Some(Spot::By(Relation::To, target.clone()))
                }
                _ if is_direct && self.script.form == Form::Prose => continue,
                _ if is_direct => return None,
                _ if is_journey && has(Class::Through) && is_region && !has(Class::Passing) => {
                    Some(Spot::By(Relation::In, target.clone()))
                }
                _ if is_journey && (has(Class::Passing) || has(Class::Through)) => {
                    setting.passes = true;
                    setting.goes_by |= !has(Class::Through);
                    continue;
                }
                _ if has(Class::Between) => Some(match setting.to.take() {
                    Some(Spot::Near(first)) => Spot::Between(first, target.clone()),
                    _ => Spot::Near(target.clone()),
                }),
                _ if is_place && (has(Class::Around) || has(Class::Through)) => {
                    Some(Spot::By(Relation::In, target.clone()))
                }
                _ if has(Class::Around) => Some(Spot::Around(target.clone())),
                _ if has(Class::Near) || has(Class::Through) => Some(Spot::Near(target.clone())),
                Some(words::Relation::From | words::Relation::AwayFrom)
                    if frame == Some(Frame::Person) && !is_place && is_journey =>
                {
                    None
                }
                Some(words::Relation::From | words::Relation::AwayFrom) => {
                    setting.from = Some(Spot::By(Relation::Beside, target));
                    continue;
                }
                Some(words::Relation::With) if is_someone => None,
                Some(words::Relation::To | words::Relation::Towards) if !is_journey && is_someone => None,
                Some(words::Relation::To)
                    if !is_journey && !is_place && is_at && sense.is_some_and(|it| it.kind == Some(Kind::Look)) =>
                {
                    None
                }
                Some(words::Relation::Towards) if !is_journey && !target.item().is_some_and(|item| item.is_fixed) => {
                    continue;
                }
                Some(_) if self.event_called(noun.phrase.head.noun()).is_some() => Some(Spot::Near(target.clone())),
                relation => match relation.and_then(placing) {
                    Some(relation) => Some(Spot::By(relation, target.clone())),
                    None => continue,
                },
            };
            // "By the tree in the park" is by the tree, and "in the park to the pond" ends at the pond.
            let is_vaguer = is_place && is_within && setting.to.is_some();
            match spot {
                Some(spot) if !is_vaguer => setting.to = Some(spot),
                Some(_) => {}
                None => setting.partner = setting.partner.or(Some(target)),
            }
        }
        setting.to = setting.to.or_else(|| area_of(statement, None).map(|area| Spot::By(Relation::To, area)));
        Some(setting)
    }

    /// Where and to whom a group does what one person's `deed` would be.
    pub(super) fn setting_of(&self, deed: &Deed, statement: &Statement) -> Setting {
        let mut shorter = statement.clone();
        let is_actor = |noun: &Argument| noun.people().iter().any(|role| deed.actors.contains(role));
        shorter.arguments.retain(|noun| !noun.is_direct() && !is_actor(noun));
        let mut setting = self.setting(&shorter, None).unwrap_or_default();
        let goal = deed.goal.clone().filter(|(_, goal)| goal.words.is_some()).and_then(|(relation, goal)| {
            let noun = statement.arguments.iter().find(|noun| noun.referent == goal.referent && goal.item().is_some());
            Some((relation, noun.map_or(Some(goal), |noun| self.landmark(noun, statement))?))
        });
        let is_door =
            |spot: &Spot| spot.landmark().item().is_some_and(|item| self.entry_of(item).is_some_and(Thing::is_doorway));
        match (deed.kind, goal) {
            (Kind::Enter, goal) => {
                let way =
                    goal.filter(|(_, way)| way.referent != Referent::Place).map(|(_, way)| Spot::By(Relation::To, way));
                setting.to = setting.to.filter(|to| {
                    !is_door(to) && way.as_ref().is_none_or(|way| way.landmark().referent != to.landmark().referent)
                });
                setting.to = setting.to.filter(|_| self.script.form == Form::Prose);
                (setting.from, setting.partner) = (way, None);
            }
            (Kind::Exit, goal) => {
                let way =
                    goal.filter(|(_, way)| way.referent != Referent::Place).map(|(_, way)| Spot::By(Relation::To, way));
                setting = Setting { to: way, ..Setting::default() };
            }
            (Kind::Move, Some((Relation::AwayFrom, goal))) => setting.from = Some(Spot::By(Relation::Beside, goal)),
            (Kind::Move, Some((relation, goal)))
                if goal.referent != Referent::Place && (goal.person().is_some() || setting.to.is_none()) =>
            {
                (setting.to, setting.partner) = (Some(Spot::By(relation, goal)), None);
            }
            (
                Kind::Look | Kind::Point | Kind::Gesture | Kind::Emote,
                Some((Relation::To | Relation::Towards, goal)),
            ) if goal.referent != Referent::Place => {
                setting.to = setting.to.filter(|to| to.landmark().words != goal.words);
                setting.partner = Some(goal);
            }
            _ => setting.partner = deed.object.clone().filter(|it| it.person().is_some()).or(setting.partner),
        }
        setting
    }

    /// Someone, or something that a group can be placed by. A region of the set is known only by its name.
    fn landmark(&self, noun: &Argument, statement: &Statement) -> Option<Target> {
        let (phrase, head) = (noun.phrase, noun.phrase.head);
        if !noun.people().is_empty() {
            return Some(Target::of(noun));
        }
        // What has befallen the scene is no fireplace.
        if let Some(event) = self.event_called(head.noun()) {
            return self.scene_of(event);
        }
        let is_name = |word: &&&crate::term::Term| {
            let is_size = matches!(self.lexicon.phrasebook.get(&word.word), Some(Locution::Size(_)));
            !is_size
                && !word.is_any(&[Class::Quality, Class::Colour, Class::Degree])
                && !self.lexicon.glossary.is_epithet(&word.word)
                && !self.tells_bustle(&word.word)
        };
        let words: Vec<&str> =
            phrase.modifiers.iter().filter(is_name).map(|word| &*word.word).chain([head.noun()]).collect();
        let is_definite = self.is_definite(phrase, statement.text) && phrase.owner.is_none();
        let is_prose = self.script.form == Form::Prose;
        let is_listed = self.lexicon.glossary.places.contains(head.noun());
        // The grammar takes the letter of "zone A" for an article.
        let letter = match &statement.text.as_bytes()[phrase.range.end..] {
            [b' ', letter @ b'A'..=b'Z', rest @ ..]
                if is_prose && rest.first().is_none_or(|it| !it.is_ascii_alphanumeric()) =>
            {
                Some(char::from(*letter))
            }
            _ => None,
        };
        let item = match &noun.referent {
            _ if letter.is_some() => {
                self.item(&format!("{} {}", words.join(" "), letter?).to_lowercase(), self.lexicon.entry(""))
            }
            Referent::Thing(item) if item.is_fixed && (is_listed || head.entry.kind.is_none() || words.len() == 1) => {
                item.clone()
            }
            Referent::Thing(item) if item.is_fixed => {
                Item { description: Description { noun: words.join(" "), ..item.description.clone() }, ..item.clone() }
            }
            Referent::Thing(item) if item.is_known && is_definite && item.description.kind.is_some() => item.clone(),
            Referent::Spot(Reference::Area(_) | Reference::Audience) if words.len() == 1 => {
                return Some(Target::of(noun));
            }
            Referent::Spot(_) if words.len() == 1 && !is_listed => return None,
            Referent::Body { .. } | Referent::EachOther | Referent::Oneself => return None,
            _ if !is_prose
                && !self.lexicon.glossary.regions.contains(head.noun())
                && (self.script.form != Form::Play || !is_definite || noun.referent == Referent::Place) =>
            {
                return None;
            }
            _ if is_manner(noun)
                || head.is_any(&[Class::Abstract, Class::Time, Class::Cue, Class::Here, Class::Person])
                    && words.len() == 1
                    && !is_listed =>
            {
                return None;
            }
            _ if is_listed
                || is_definite
                || head.name.is_some()
                || (head.is_unknown() && phrase.range != head.range && !head.is_plural() && !noun.is_direct()) =>
            {
                let name = if head.name.is_some() { head.word.clone() } else { words.join(" ") };
                let name = if is_listed
                    && !self.lexicon.glossary.places.contains(name.as_str())
                    && words.len() > 1
                    && self.lexicon.glossary.places.contains(words[0])
                {
                    words[0].to_owned()
                } else {
                    name
                };
                self.item(&name, self.lexicon.entry(""))
            }
            _ => return None,
        };
        Some(Target {
            referent: Referent::Thing(item),
            words: Some(
                statement.text[phrase.modifiers.first().unwrap_or(&head).range.start..phrase.range.end].to_owned(),
            ),
        })
    }

    /// Whether a spot is somewhere to stay, and no way off.
    pub(super) fn is_on_the_set(&self, spot: &Spot) -> bool {
        let is_fixture = |item: &Item| self.entry_of(item).is_some_and(|thing| !thing.is_doorway());
        matches!(spot, Spot::By(Relation::To | Relation::Towards, goal) if goal.item().is_some_and(is_fixture) || goal.person().is_some())
    }

    fn is_a_place(&self, thing: &Description) -> bool {
        let last = thing.noun.rsplit(' ').next().unwrap_or_default();
        thing.kind.is_none() && [&thing.noun, last].iter().any(|noun| self.lexicon.glossary.places.contains(noun))
    }

    fn entry_of(&self, item: &Item) -> Option<&Thing> {
        self.lexicon.thing_for(&item.description)
    }

    /// Tells those who choose the place what a sentence calls it.
    pub(crate) fn note_place(&mut self, setting: &Setting) {
        let place =
            setting.place.as_ref().filter(|it| self.script.form == Form::Prose && !self.inventory.setting.contains(it));
        self.inventory.setting.extend(place.cloned());
    }

    /// Notes the place if a clause of prose says only that people are in it: "Ada and Ben are in the park".
    pub(crate) fn note_whereabouts(&mut self, statement: &Statement) -> bool {
        let is_told = self.script.form == Form::Prose
            && statement.clause.has_verb(Class::Be)
            && statement.clause.qualities().next().is_none()
            && statement.arguments.len() == 1
            && !statement.actors.is_empty();
        let setting = self.setting(statement, None).filter(|setting| is_told && setting.place.is_some());
        setting.inspect(|setting| self.note_place(setting)).is_some()
    }

    /// Settles a spot, and sees that the set has what it is told by.
    pub(crate) fn site(&mut self, spot: &Spot, origin: Origin) -> Option<Site> {
        let is_ground = matches!(spot, Spot::By(Relation::In | Relation::On, _));
        let mut landmark = |target| self.provide(target, is_ground, origin);
        Some(match spot {
            Spot::By(relation, target) => Site::By(Goal { relation: *relation, reference: landmark(target)? }),
            Spot::Near(target) => Site::Near(landmark(target)?),
            Spot::Around(target) => Site::Around(landmark(target)?),
            Spot::Between(one, other) => Site::Between(landmark(one)?, landmark(other)?),
        })
    }

    /// Sees that someone or something is there. What `is_ground` is a region, and needs no stand-in.
    pub(super) fn provide(&mut self, target: &Target, is_ground: bool, origin: Origin) -> Option<Reference> {
        match (target.person(), target.item()) {
            (Some(role), _) if role.is_group() => self.introduce_group(role, origin),
            (Some(role), _) => self.bring_on(role, origin),
            (_, Some(item)) => {
                let description = &item.description;
                let is_region =
                    self.is_a_place(description) || self.lexicon.glossary.regions.contains(description.noun.as_str());
                let needs_shape = description.kind.is_none() && !is_ground && !is_region;
                let mention = self.inventory.entry(description);
                mention.purpose = mention.purpose.or(needs_shape.then_some(Purpose::Landmark));
            }
            _ => {}
        }
        self.reference(target)
    }
}
