//! Chooses the sense of a verb: one that fits exactly, or else one that fits loosely, or else what any verb would mean.

use std::cmp::Reverse;

use footlights_library::action::Kind;
use footlights_library::words::{self, ANY_VERB, Class};
use footlights_script::Form;
use footlights_world::Relation;

use super::fragment::BE_AT;
use super::frame::area_of;
use super::pattern::Fit;
use super::{Deed, Statement, Target, manner};
use crate::morphology;
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::{Aspect, Verb};
use crate::token::Shape;

/// The verb whose senses say what becomes of someone who "is carried off" or "is shown in".
const CONVEYED: &str = "walk";
const HIDE: &str = "hide";
const STAND: &str = "stand";

impl<'l> Reader<'l> {
    pub(super) fn deeds_of_verb(&self, statement: &Statement, verb: &Verb) -> Option<Vec<Deed<'l>>> {
        let clause = statement.clause;
        let is_past = clause.has_form(morphology::Form::Past) && self.script.form != Form::Prose;
        // A screenplay's perfect tells what happened before the scene; a play's, what happened during the last line.
        let is_history = verb.aspect == Aspect::Perfect && self.script.form == Form::Screenplay;
        if let Some(deed) = self.deed_of_escort(statement) {
            return Some(vec![deed]);
        }
        if let Some(deed) = self.being_in_area(statement, verb).filter(|_| !is_past) {
            return Some(vec![deed]);
        }
        if verb.aspect == Aspect::Passive && verb.term.is(Class::Conveying) {
            let deeds = self.deeds_of_sense(statement, CONVEYED);
            return deeds.filter(|deeds| deeds.iter().all(|deed| matches!(deed.kind, Kind::Enter | Kind::Exit)));
        }
        if is_past || is_history || verb.aspect == Aspect::Passive {
            return None;
        }
        let mut nouns = statement.arguments.iter().filter(|noun| noun.relation() != Some(words::Relation::With));
        if verb.term.is(Class::Light)
            && let Some(deed) = nouns.find_map(|noun| self.deed_of_noun(statement, noun))
        {
            return Some(vec![deed]);
        }
        let mut deeds =
            self.deeds_of_sense(statement, verb.lemma).or_else(|| self.deeds_of_any_verb(statement, verb))?;
        for deed in &mut deeds {
            let is_posture = matches!(deed.kind, Kind::Sit | Kind::Stand | Kind::Kneel | Kind::Lie);
            // In "everyone looks at Ada", Ada does not.
            let other = deed.object.as_ref().or(deed.goal.as_ref().map(|(_, goal)| goal)).and_then(Target::person);
            if deed.actors.len() > 1 && !deed.is_mutual {
                deed.actors.retain(|&actor| Some(actor) != other);
            }
            deed.is_state |=
                is_posture && clause.particles().next().is_none() && self.is_lasting(statement, verb, deed.action);
            if deed.kind == Kind::Move && verb.term.is(Class::Following) {
                *deed = self.going_after(deed.clone(), statement)?;
            }
            if deed.kind == Kind::Exit && self.only_hides(deed, verb) {
                *deed = Deed { actors: deed.actors.clone(), ..self.plain_deed(HIDE, statement)? };
            }
        }
        deeds.retain(|deed| !self.is_there_already(deed));
        let mut deeds: Vec<_> = deeds.into_iter().flat_map(|deed| self.keeping_station(deed, statement)).collect();
        deeds.extend(self.accompanying_deeds(statement, &deeds));
        Some(deeds)
    }

    /// "Ada is down left", "Ben stands R.C."
    fn being_in_area(&self, statement: &Statement, verb: &Verb) -> Option<Deed<'l>> {
        let is_seated = statement.actors.iter().any(|&actor| self.presence.is_seated(actor));
        let is_placing = verb.lemma == STAND || (verb.term.is(Class::Be) && !is_seated);
        let is_bare = statement.arguments.is_empty() && statement.clause.qualities().next().is_none();
        let goal = Some((Relation::To, area_of(statement, None).filter(|_| is_placing && is_bare)?));
        Some(Deed { goal, is_state: true, ..self.plain_deed(BE_AT, statement)? })
    }

    /// Someone who "retires" to nowhere in particular, and goes on to speak, has only got out of the others' way.
    fn only_hides(&self, exit: &Deed, verb: &Verb) -> bool {
        self.lexicon.entry(verb.lemma).is(Class::Retreat)
            && exit.goal.is_none()
            && exit.actors.first().is_some_and(|&actor| self.traffic.is_needed(actor))
    }

    /// Whoever "crosses right and stands over his spade" has brought it along, and makes no second cross.
    fn is_there_already(&self, deed: &Deed) -> bool {
        let goal = deed.goal.as_ref().and_then(|(_, goal)| goal.item());
        let is_portable = goal.is_some_and(|item| item.is_known && !item.is_fixed);
        let has_moved = || {
            self.latest_acts().next().is_some_and(|(place, act)| {
                place + 1 == self.reading.intents.len()
                    && self.kind_of(act) == Some(Kind::Move)
                    && deed.actors.iter().any(|&actor| act.actor.as_deref() == Some(self.cast.name(actor)))
            })
        };
        deed.kind == Kind::Move && deed.is_state && is_portable && has_moved()
    }

    /// The fits of the patterns for `lemma`, the fullest first.
    pub(crate) fn fits(&self, statement: &Statement, lemma: &str) -> Vec<Fit<'l>> {
        let patterns = self.lexicon.patterns(lemma).iter();
        let mut fits: Vec<_> = patterns.filter_map(|pattern| self.fit(pattern, statement)).collect();
        fits.sort_by_key(|fit| Reverse(fit.score));
        fits
    }

    /// Whether a clause fits a pattern that must not be taken at its word.
    pub(super) fn is_idiom(&self, statement: &Statement, verb: &Verb) -> bool {
        self.fits(statement, verb.lemma).iter().any(|fit| fit.sense.action.is_none())
    }

    pub(super) fn deeds_of_sense(&self, statement: &Statement, lemma: &str) -> Option<Vec<Deed<'l>>> {
        let mut fits = self.fits(statement, lemma);
        fits.truncate(fits.iter().take_while(|fit| fit.sense.action.is_some()).count());
        // Someone on stage who "returns to her place" is not coming on.
        let is_within =
            statement.actors.iter().all(|&actor| self.presence.is_on(actor) && !self.presence.is_first_seen(actor))
                && statement.arguments.iter().any(|noun| noun.preposition.is_some_and(|word| word.word == "to"))
                && !statement.clause.has_verb(Class::Summons);
        let is_possible = |deeds: &Vec<Deed>| !is_within || deeds.iter().all(|deed| deed.kind != Kind::Enter);
        let exact = fits.iter().filter_map(|fit| self.frame(fit, statement)).find(is_possible);
        exact.or_else(|| fits.into_iter().find_map(|fit| self.frame(&self.loosened(fit, statement), statement)))
    }

    /// `fit`, made to account for objects that its sense has no need of: "repeats the word", "paces the room".
    fn loosened(&self, mut fit: Fit<'l>, statement: &Statement) -> Fit<'l> {
        let action = self.lexicon.action_of(fit.sense);
        let has_particle = statement.clause.particles().next().is_some();
        let is_spare = |noun: &Argument| {
            let head = noun.phrase.head;
            let is_known_thing = noun.item().is_some_and(|item| item.is_known);
            (head.is(Class::Time) && noun.phrase.owner.is_none())
                || head.shape == Shape::Quotation
                || match action.map(|action| action.kind) {
                    Some(Kind::Manner) => !is_known_thing && !matches!(noun.referent, Referent::Body { .. }),
                    Some(Kind::Move) => {
                        let is_fixed = noun.item().is_some_and(|item| item.is_fixed);
                        matches!(noun.referent, Referent::Place | Referent::Spot(_)) || (has_particle && is_fixed)
                    }
                    Some(Kind::Look) => has_particle && noun.referent == Referent::Place,
                    Some(Kind::Emote | Kind::Gesture) => head.entry.act.is_some() || manner::is_manner(noun),
                    _ => false,
                }
        };
        let spare = statement.arguments.iter().enumerate().filter(|(_, noun)| noun.is_direct() && is_spare(noun));
        fit.named.extend(spare.map(|(index, _)| index));
        fit
    }

    /// What a known verb means when no sense of its own fits: at least that something is done to its object.
    fn deeds_of_any_verb(&self, statement: &Statement, verb: &Verb) -> Option<Vec<Deed<'l>>> {
        use Class::*;
        let objects = statement.arguments.iter().filter(|noun| noun.is_direct() && !noun.phrase.head.is(Time));
        let is_made_to_act = verb.term.is(Causing) && objects.clone().all(|noun| !noun.people().is_empty());
        if objects.clone().next().map_or(verb.term.is(Staying), |_| is_made_to_act) {
            return Some(Vec::new());
        }
        let is_bodily = verb.term.entry.verb.is_some() && !verb.term.is_any(&[Inward, Perceiving, Wearing, Intending]);
        if self.is_idiom(statement, verb) || !is_bodily {
            return None;
        }
        let is_sure = |deed: &Deed| deed.object.as_ref().and_then(Target::item).is_none_or(|item| item.is_known);
        let deeds = self.deeds_of_sense(statement, ANY_VERB).filter(|deeds| deeds.iter().all(is_sure))?;
        Some(deeds.into_iter().map(|deed| Deed { is_guess: true, ..deed }).collect())
    }

    /// Whether a posture is one that the actors are found in. A scene may open with "Ada sits at her desk".
    fn is_lasting(&self, statement: &Statement, verb: &Verb, action: &str) -> bool {
        let is_first_sight = statement.actors.iter().all(|&actor| self.presence.is_first_seen(actor));
        let sets_scene = is_first_sight && statement.names_actors && self.script.form != Form::Prose;
        // Only the posture's own verb can tell a state: "rises" and "falls" are events.
        verb.aspect == Aspect::Progressive || (sets_scene && verb.lemma == action)
    }

    /// What goes with the verb's own deed: "with a sigh", or the "to Ada" of "singing to Ada".
    pub(super) fn accompanying_deeds(&self, statement: &Statement, deeds: &[Deed]) -> Vec<Deed<'l>> {
        let with = statement.arguments.iter().filter(|argument| argument.relation() == Some(words::Relation::With));
        let is_new = |deed: &Deed| deeds.iter().all(|own| own.action != deed.action);
        let mut more: Vec<Deed> = with.filter_map(|noun| self.deed_of_noun(statement, noun)).collect();
        more.retain(|deed| matches!(deed.kind, Kind::Emote | Kind::Gesture) && is_new(deed));
        if !deeds.is_empty() && deeds.iter().all(|deed| deed.kind == Kind::Manner) {
            more.extend(statement.arguments.iter().find_map(|argument| self.address(statement, argument)));
        }
        more
    }
}
