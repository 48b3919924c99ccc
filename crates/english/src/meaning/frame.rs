//! Fills in the object and the goal of a sense from its clause.

use footlights_library::action::{Kind, Party};
use footlights_library::thing::Thing;
use footlights_library::words::{self, Class, Frame};
use footlights_script::Form;
use footlights_world::{Description, Reference, Relation};

use super::pattern::Fit;
use super::{Deed, Statement, Target, manner, placing};
use crate::reference::{Argument, Item, Referent};
use crate::scene::Reader;
use crate::syntax::Complement;
use crate::term::Term;

const TURN: &str = "turn";

/// The nouns of a clause, as one sense sees them.
struct Parts<'a, 't> {
    /// Those objects of the verb that can be acted on.
    objects: Vec<&'a Argument<'t>>,
    phrases: Vec<&'a Argument<'t>>,
}

impl<'l> Reader<'l> {
    /// The deeds that a clause asks for in the sense that `fit` found; `None` if its nouns do not suit that sense.
    pub(super) fn frame(&self, fit: &Fit<'l>, statement: &Statement) -> Option<Vec<Deed<'l>>> {
        let mut parts = Parts { objects: Vec::new(), phrases: Vec::new() };
        for (index, argument) in statement.arguments.iter().enumerate() {
            let is_named = fit.named.contains(&index);
            let is_touched = fit.sense.object == Some(Frame::Person) && Target::of(argument).person().is_some();
            // The door of "knocks at the door" is what the business is with.
            let is_used = is_named && fit.sense.object == Some(Frame::Thing) && self.is_used(fit, argument, statement);
            if !fit.is_object(argument) && !is_used {
                parts.phrases.push(argument);
            } else if !is_named && fit.sense.object.is_none() {
                return None;
            } else if !is_named || self.is_somewhere(argument) || (is_touched && argument.phrase.owner.is_some()) {
                parts.objects.push(argument);
            }
        }
        let deed = self.deed(fit.sense, statement)?;
        match (fit.sense.object, deed.kind) {
            (Some(Frame::Thing), _) => self.handling(deed, fit, &parts),
            (Some(Frame::Gift), _) => self.giving(deed, &parts),
            (Some(Frame::Person), _) => self.touching(deed, fit, &parts).map(|deed| vec![deed]),
            (_, Kind::Enter | Kind::Exit) => self.passage(deed, statement, &parts).map(|deed| vec![deed]),
            // Whoever "waits for the train" does not hold up the scene.
            (_, Kind::Pause) => {
                parts.phrases.iter().all(|noun| noun.relation() != Some(words::Relation::Towards)).then(|| vec![deed])
            }
            (_, Kind::Manner | Kind::Stand | Kind::Use) => Some(vec![deed]),
            _ => self.aiming(deed, fit, statement, &parts).map(|deed| vec![deed]),
        }
    }

    /// Whether a phrase that a pattern names is the only thing that business of its sense could be with.
    fn is_used(&self, fit: &Fit, phrase: &Argument, statement: &Statement) -> bool {
        let action = self.lexicon.action_of(fit.sense);
        action.is_some_and(|action| action.kind == Kind::Use)
            && phrase.item().is_some()
            && !statement.arguments.iter().any(|noun| fit.is_object(noun))
    }

    /// What "it" is in "goes to the window and opens it", whatever they may have in their hand.
    fn just_gone_to(&self, deed: &Deed, noun: &Argument) -> Option<&Item> {
        let is_opened = matches!(deed.kind, Kind::Open | Kind::Close) && noun.phrase.head.is(Class::ThingPronoun);
        let (_, last) =
            self.latest_acts().next().filter(|(_, act)| is_opened && self.kind_of(act) == Some(Kind::Move))?;
        let Reference::Thing(goal) = &last.goal.as_ref()?.reference else { return None };
        let opens = |kind: &String| {
            self.lexicon
                .library
                .thing
                .get(kind)
                .is_some_and(|it| it.hinges.iter().any(|hinge| hinge.names.contains(&goal.noun)))
        };
        let item = self.discourse.thing_here(true, false).filter(|item| item.description.noun == goal.noun)?;
        item.description.kind.as_ref().is_some_and(opens).then_some(item)
    }

    /// Taking, putting and other business: a deed for each thing.
    fn handling(&self, mut deed: Deed<'l>, fit: &Fit, parts: &Parts) -> Option<Vec<Deed<'l>>> {
        if deed.kind == Kind::Put {
            let place = parts.phrases.iter().find(|phrase| phrase.relation().and_then(placing).is_some());
            deed.goal = place.and_then(|phrase| self.goal(phrase));
            if place.is_some() && deed.goal.is_none() && self.script.form == Form::Screenplay {
                return None;
            }
        }
        if parts.objects.is_empty() && fit.sense.alone {
            return Some(vec![deed]);
        }
        // "The light" that is switched on is a lamp.
        let is_effect = |noun: &&Argument| {
            noun.phrase.head.is(Class::Cue) && noun.item().is_some_and(|item| item.description.kind.is_none())
        };
        let names_effect = fit.sense.implies.is_some() && !fit.named.is_empty() && parts.objects.iter().all(is_effect);
        if parts.objects.is_empty() || names_effect {
            let noun = fit.sense.implies.as_ref()?;
            let held = deed.actors.first().and_then(|actor| self.discourse.held.get(actor));
            // Whoever "turns off the light" does not do it to the letter in their hand.
            let held = held
                .filter(|held| self.gives_light(held) || !self.gives_light(&self.item(noun, self.lexicon.entry(noun))));
            let item = held.cloned().unwrap_or_else(|| self.item(noun, self.lexicon.entry(noun)));
            let words = held.map(|item| item.words.clone());
            return Some(vec![Deed { object: Some(Target { referent: Referent::Thing(item), words }), ..deed }]);
        }
        if let [noun] = parts.objects[..]
            && let Some(item) = self.just_gone_to(&deed, noun)
        {
            let object = Some(Target { referent: Referent::Thing(item.clone()), words: Some(item.words.clone()) });
            return Some(vec![Deed { object, ..deed }]);
        }
        let is_set_on_something =
            matches!(&deed.goal, Some((Relation::On | Relation::In, goal)) if goal.item().is_some());
        if let [noun] = parts.objects[..]
            && let Some(item) = noun.item().filter(|item| item.is_fixed && matches!(deed.kind, Kind::Take | Kind::Put))
            && (!fit.particles.is_empty() || noun.phrase.head.is_plural() || is_set_on_something)
            && !self.is_kind(noun, Thing::is_doorway)
        {
            // The log that is picked up is not the one that the library has for sitting on.
            let description = Description { kind: None, ..item.description.clone() };
            let referent = Referent::Thing(Item { description, is_fixed: false, ..item.clone() });
            return Some(vec![Deed { object: Some(Target { referent, ..Target::of(noun) }), ..deed }]);
        }
        // A door is not read by "looking through" it.
        let is_fixed = |noun: &&Argument| {
            noun.item().is_some_and(|item| item.is_fixed && !self.gives_light(item)) && !noun.is_direct()
        };
        self.for_each_thing(&deed, &parts.objects)
            .filter(|_| fit.sense.implies.is_none() || !parts.objects.iter().any(is_fixed))
    }

    fn giving(&self, mut deed: Deed<'l>, parts: &Parts) -> Option<Vec<Deed<'l>>> {
        let (receivers, things): (Vec<&Argument>, _) = parts.objects.iter().partition(|noun| !noun.people().is_empty());
        let to = parts.phrases.iter().find(|phrase| phrase.relation() == Some(words::Relation::To));
        let receiver = match receivers.first().or(to) {
            Some(receiver) => Some(Target::of(receiver)).filter(|target| target.person().is_some())?,
            None => Target::implied(self.partner_of(&deed.actors)?),
        };
        deed.goal = Some((Relation::To, receiver));
        self.for_each_thing(&deed, &things)
    }

    fn for_each_thing(&self, deed: &Deed<'l>, things: &[&Argument]) -> Option<Vec<Deed<'l>>> {
        let must_move = matches!(deed.kind, Kind::Take | Kind::Put | Kind::Give);
        let suits =
            |noun: &&&Argument| noun.item().is_some_and(|item| self.is_solid(item) && !(must_move && item.is_fixed));
        things.first().filter(suits)?;
        Some(things.iter().filter(suits).map(|noun| Deed { object: Some(Target::of(noun)), ..deed.clone() }).collect())
    }

    fn touching(&self, mut deed: Deed<'l>, fit: &Fit, parts: &Parts) -> Option<Deed<'l>> {
        let is_person = |noun: &&&Argument| Target::of(noun).person().is_some();
        let is_reciprocal = parts.objects.iter().all(|noun| noun.referent == Referent::EachOther);
        let is_partner = |noun: &&&Argument| !fit.named.is_empty() || noun.relation() == Some(words::Relation::With);
        // In "lays her hand on her arm", the hand is her own.
        let is_own = |noun: &&Argument| matches!(noun.referent, Referent::Body { own: true, .. });
        let is_means = fit.named.len() > 1 && parts.objects.iter().all(is_own);
        if let Some(person) = parts.phrases.iter().find(is_person).filter(|_| is_means) {
            deed.object = Some(Target::of(person));
        } else if let Some(person) = parts.objects.iter().chain(parts.phrases.iter().filter(is_partner)).find(is_person)
        {
            let is_sound = parts.objects.iter().all(|noun| is_person(&noun));
            deed.object = Some(Target::of(person)).filter(|_| is_sound);
        } else if is_reciprocal && let [_, partner] = deed.actors[..] {
            (deed.is_mutual, deed.object) = (true, Some(Target::implied(partner)));
        } else if parts.objects.is_empty() && self.is_for_two(deed.action) {
            deed.object = self.partner_of(&deed.actors).map(Target::implied);
        }
        deed.object.is_some().then_some(deed)
    }

    /// Whether the action has a part for its object too, as shaking hands has.
    fn is_for_two(&self, action: &str) -> bool {
        let action = self.lexicon.library.action.get(action);
        action.is_some_and(|action| action.steps.iter().any(|step| step.by != Party::Actor && step.together))
    }

    /// An entrance or an exit: by which way, and with whom.
    fn passage(&self, mut deed: Deed<'l>, statement: &Statement, parts: &Parts) -> Option<Deed<'l>> {
        let is_way = |noun: &&&Argument| {
            let is_place = matches!(noun.referent, Referent::Spot(Reference::Area(_)) | Referent::Place);
            is_place || self.is_kind(noun, Thing::is_doorway)
        };
        let is_taken = |noun: &Argument| {
            !noun.people().is_empty() || (noun.item().is_some() && statement.clause.has_verb(Class::Conveying))
        };
        if parts.objects.iter().any(|noun| !is_way(&noun) && !is_taken(noun)) {
            return None;
        }
        // To go "into the room", with no more said of it, is not to leave the stage.
        if let ([], [only], Kind::Exit) = (&parts.objects[..], &parts.phrases[..], deed.kind)
            && only.relation() == Some(words::Relation::In)
            && only.phrase.head.is(Class::Here)
            && only.phrase.head.word == only.phrase.head.noun()
            && only.phrase.modifiers.is_empty()
            && only.phrase.owner.is_none()
            && only.phrase.area.is_none()
        {
            return None;
        }
        let way = parts.objects.iter().chain(&parts.phrases).find(is_way).map(|noun| Target::of(noun));
        deed.goal = area_of(statement, None).or(way).map(|way| (Relation::To, way));

        // The "in" of "shows in the doctor" is taken for a preposition.
        let with = parts
            .phrases
            .iter()
            .filter(|phrase| matches!(phrase.relation(), Some(words::Relation::With | words::Relation::In)));
        for &companion in parts.objects.iter().chain(with).flat_map(|noun| noun.people()) {
            let can_go = if deed.kind == Kind::Exit {
                !self.presence.must_enter(companion)
            } else {
                !self.presence.is_on(companion)
            };
            if can_go && !deed.actors.contains(&companion) {
                deed.actors.push(companion);
            }
        }
        Some(deed)
    }

    /// Moving, looking, sitting and the like, which may have somewhere or someone to do it to.
    fn aiming(&self, mut deed: Deed<'l>, fit: &Fit, statement: &Statement, parts: &Parts) -> Option<Deed<'l>> {
        let is_reciprocal = statement.arguments.iter().any(|noun| noun.referent == Referent::EachOther);
        if is_reciprocal && let [_, partner] = deed.actors[..] {
            return Some(Deed { is_mutual: true, goal: Some((Relation::To, Target::implied(partner))), ..deed });
        }
        if parts.objects.first().is_some_and(|noun| !self.is_somewhere(noun)) {
            return None;
        }
        if deed.kind == Kind::Move && !deed.is_state {
            let with = parts.phrases.iter().filter(|phrase| phrase.relation() == Some(words::Relation::With));
            deed.actors.extend(with.flat_map(|noun| noun.people()).filter(|role| !statement.actors.contains(role)));
        }
        // Whoever is "brought to the window" goes there too.
        let led = parts.objects.first().map(|noun| noun.people()).filter(|people| !people.is_empty());
        if let Some(led) = led.filter(|_| deed.kind == Kind::Move && statement.clause.has_verb(Class::Conveying))
            && let Some(goal) = parts.phrases.iter().find_map(|phrase| self.goal(phrase))
        {
            deed.actors.extend(led.iter().filter(|role| !statement.actors.contains(role)));
            return Some(Deed { goal: Some(goal), ..deed });
        }
        let says_away = statement.clause.particles().any(|particle| particle.word == "away");
        let is_away = says_away || fit.sense.relation == Some(words::Relation::AwayFrom);
        deed.goal = self.stated_goal(&deed, parts, is_away);
        if deed.goal.is_some() || !matches!(deed.kind, Kind::Move | Kind::Look | Kind::Point | Kind::Lie | Kind::Sit) {
            return Some(deed);
        }
        let is_lost = |noun: &&Argument| {
            let is_aside = manner::is_manner(noun)
                || noun.phrase.head.is(Class::Time)
                || noun.relation() == Some(words::Relation::With);
            matches!(noun.referent, Referent::Thing(_) | Referent::Other) && !is_aside
        };
        if deed.kind != Kind::Sit && self.script.form == Form::Screenplay && parts.phrases.iter().any(is_lost) {
            return None;
        }
        let area = area_of(statement, (deed.kind == Kind::Move && !is_away).then_some(fit));
        let partner = self.partner_of(&deed.actors).filter(|_| is_away).map(Target::implied);
        deed.goal = area.map(|area| (Relation::To, area)).or(partner.map(|partner| (Relation::AwayFrom, partner)));
        Some(deed)
    }

    fn stated_goal(&self, deed: &Deed, parts: &Parts, is_away: bool) -> Option<(Relation, Target)> {
        let (is_look, is_turn) = (deed.kind == Kind::Look, deed.action == TURN);
        let end = end_of_way(&parts.phrases).filter(|_| !is_look && !is_away);
        let placed = end.iter().chain(&parts.phrases).find_map(|phrase| match phrase.relation()? {
            // Whoever stares "before her" is staring at nobody.
            _ if phrase.preposition?.is_any(&[Class::Before, Class::Ahead])
                && phrase.phrase.head.is(Class::ObjectPronoun)
                && is_look =>
            {
                None
            }
            words::Relation::In if phrase.phrase.head.is(Class::Clothing) && !is_look => None,
            // Whoever turns "on his stool" is sitting on it.
            words::Relation::On | words::Relation::In if is_turn && self.is_kind(phrase, Thing::has_seats) => None,
            words::Relation::From | words::Relation::On if is_away => Some((Relation::AwayFrom, self.goal(phrase)?.1)),
            relation => placing(relation).and_then(|_| self.goal(phrase)),
        });
        // Someone who "crosses the room to the desk" is going to the desk.
        let object = parts.objects.first().filter(|noun| noun.referent != Referent::Place || placed.is_none());
        object.map(|noun| (if is_away { Relation::AwayFrom } else { Relation::To }, Target::of(noun))).or(placed)
    }

    pub(super) fn goal(&self, phrase: &Argument) -> Option<(Relation, Target)> {
        let relation = phrase.relation().and_then(placing).unwrap_or(Relation::To);
        self.is_somewhere(phrase).then(|| (relation, Target::of(phrase)))
    }
}

/// The last of several places that a move goes by: "behind him to the door", "over the wall down into the ditch".
fn end_of_way<'a, 't>(phrases: &[&'a Argument<'t>]) -> Option<&'a Argument<'t>> {
    let (first, later) = phrases.split_first()?;
    let is_heading = |phrase: &Argument| phrase.preposition.is_some_and(|word| word.is(Class::Heading));
    // "The door to the garden" and "the chair to the left of it" are each one place.
    let only_tells_which = |phrase: &Argument| {
        phrase.referent == Referent::Place
            || (is_heading(first) && phrase.preposition.is_some_and(|word| word.word == "to"))
    };
    later.iter().copied().rfind(|phrase| is_heading(phrase) && !only_tells_which(phrase))
}

/// The part of the stage that a clause names by itself. For a `moving` verb, "up" and "down" are such parts.
pub(crate) fn area_of(statement: &Statement, moving: Option<&Fit>) -> Option<Target> {
    let is_heading =
        |word: &Term| moving.is_some_and(|fit| !fit.particles.contains(&word.range.start)) && !word.is(Class::Body);
    let areas = statement.clause.complements.iter().filter_map(|complement| match complement {
        Complement::Area(word) => Some(word),
        Complement::Particle(word) if is_heading(word) => Some(word),
        _ => None,
    });
    areas.rev().find_map(|word| {
        let words = Some(statement.text[word.range.clone()].to_owned());
        Some(Target { referent: Referent::Spot(Reference::Area(word.area?)), words })
    })
}
