//! Clauses with no verb: "To Ada", "With a bow", "At the window".

use footlights_library::action::Kind;
use footlights_library::thing::{self, Thing};
use footlights_library::words::{self, Class, Sense};
use footlights_script::Form;
use footlights_world::{Reference, Relation};

use super::frame::area_of;
use super::{COLOUR, Deed, Meaning, Statement, Target, manner, placing};
use crate::cast::RoleId;
use crate::morphology;
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::Aspect;
use crate::term::Term;

/// The actions that a fragment can ask for, having no verb to name one.
const ADDRESS: &str = "look";
pub(super) const BE_AT: &str = "cross";
const HOLD: &str = "take";
const PAUSE: &str = "pause";

impl<'l> Reader<'l> {
    /// The deeds of a verbless clause about people, if every part of it is understood.
    pub(super) fn deeds_of_fragment(&self, statement: &Statement) -> Option<Vec<Deed<'l>>> {
        let clause = statement.clause;
        if statement.arguments.iter().any(|noun| self.is_heard_through(noun, &statement.actors)) {
            return Some(vec![Deed { is_off_stage: true, ..self.plain_deed(COLOUR, statement)? }]);
        }
        // "On her knees" and "in tears" have left out their "is".
        let is_posture = |deeds: &Vec<Deed>| deeds.iter().all(|deed| deed.kind != Kind::Move);
        let is_placed = statement.arguments.first().is_some_and(|noun| !noun.is_direct() && !manner::is_manner(noun))
            && clause.qualities().next().is_none();
        if let Some(deeds) = self.deeds_of_sense(statement, "be").filter(|deeds| is_placed && is_posture(deeds)) {
            return Some(deeds);
        }
        let area = area_of(statement, None);
        let mut deeds: Vec<Deed> = Vec::new();
        let mut has_manner = clause.qualities().any(|word| !word.is(Class::Degree));
        let is_whole =
            |deed: &Deed| deed.kind != Kind::Look || deed.goal.is_some() || clause.particles().next().is_some();
        for noun in statement.subject.iter().filter(|noun| noun.people().is_empty()).chain(&statement.arguments) {
            let is_act = noun.relation() != Some(words::Relation::In) || self.delivery.is_some();
            if let Some(deed) = self.deed_of_noun(statement, noun).filter(|deed| is_act && is_whole(deed)) {
                deeds.push(deed);
            } else if noun.preposition.is_some_and(|word| word.is(Class::After)) && noun.referent == Referent::Other {
                // "After a moment", "after some thought".
                deeds.extend(self.plain_deed(PAUSE, statement));
            } else if manner::is_manner(noun) || noun.referent == Referent::Oneself || self.tells_delivery(noun) {
                has_manner = true;
            } else if self.is_circumstance(noun) {
                continue;
            } else if deeds.last().is_none_or(|deed| deed.goal.is_none() && deed.object.is_none()) {
                // What someone is "pleased with" or "angry at" is not where they are.
                let is_cause = has_manner && !noun.is_direct();
                let situation = || self.situation(statement, noun).filter(|_| !is_cause);
                match self.address(statement, noun).or_else(situation) {
                    None if !is_cause => return None,
                    deed => deeds.extend(deed),
                }
            }
        }
        if let Some(area) = area.filter(|_| deeds.is_empty()) {
            deeds.push(Deed { goal: Some((Relation::To, area)), is_state: true, ..self.plain_deed(BE_AT, statement)? });
        }
        if has_manner && deeds.iter().all(|deed| deed.kind != Kind::Emote) {
            deeds.insert(0, self.plain_deed(COLOUR, statement)?);
        }
        let is_understood = clause.particles().next().is_none() || !deeds.is_empty();
        // "At the table" does not get anyone out of their chair.
        let is_seated = statement.actors.iter().any(|&actor| self.presence.is_seated(actor));
        deeds.retain(|deed| deed.kind != Kind::Move || !is_seated);
        is_understood.then_some(deeds)
    }

    /// Whether a phrase such as "behind the door" tells what stands between the stage and the speakers.
    fn is_heard_through(&self, noun: &Argument, speakers: &[RoleId]) -> bool {
        let is_beyond = noun.preposition.is_some_and(|word| {
            ["outside", "beyond", "through"].contains(&&*word.word) || word.word.ends_with("behind")
        });
        let is_barrier = noun.referent == Referent::Place
            || self.is_kind(noun, |thing| matches!(thing.class, thing::Class::Doorway | thing::Class::Fixture));
        is_beyond && is_barrier && self.delivery.is_some() && !speakers.iter().any(|&role| self.presence.is_on(role))
    }

    /// Whether a phrase in a speech tells how it is said, though it names no feeling: "with an effort", "in her ear".
    fn tells_delivery(&self, noun: &Argument) -> bool {
        let head = noun.phrase.head;
        let is_abstract = noun.referent == Referent::Other && head.entry.is_known() && !head.is(Class::Time);
        self.delivery.is_some()
            && match noun.relation() {
                Some(words::Relation::With) => is_abstract && !head.is(Class::Person),
                Some(words::Relation::In) => is_abstract || head.noun() == "ear",
                Some(words::Relation::From) => noun.referent == Referent::Place,
                _ => false,
            }
    }

    /// Whether a phrase only tells when, or in whose company: "after a minute", "with Ben", "from the doorway".
    fn is_circumstance(&self, noun: &Argument) -> bool {
        noun.phrase.head.is(Class::Time)
            || match noun.relation() {
                Some(words::Relation::With) => matches!(noun.referent, Referent::People(_) | Referent::Body { .. }),
                Some(words::Relation::From) => self.is_kind(noun, |thing| !thing.is_prop()),
                Some(_) => noun.referent == Referent::Place,
                None => false,
            }
    }

    /// The act that a noun names: "a bow", "a glance at Ada", "a burst of laughter".
    pub(super) fn deed_of_noun(&self, statement: &Statement, noun: &Argument) -> Option<Deed<'l>> {
        let head = noun.phrase.head;
        let whole = noun.phrase.of.as_ref().filter(|_| head.is(Class::Part));
        let act = |term: &Term| self.lexicon.entry(&term.word).act.filter(|_| term.name.is_none());
        let sense = act(head).or_else(|| act(whole?.head)).or_else(|| self.sense_as_verb(noun, statement));
        let mut deed = self.deed(sense?, statement)?;
        let is_aimed = |other: &&Argument| {
            other.relation().is_none_or(|relation| placing(relation).is_some()) || !other.people().is_empty()
        };
        let others = statement.arguments.iter().filter(|other| other.phrase.range != noun.phrase.range);
        let goal = others.filter(is_aimed).find_map(|other| self.goal(other));
        match deed.kind {
            Kind::Touch => deed.object = Some(goal.filter(|(_, target)| target.person().is_some())?.1),
            Kind::Pause => {}
            _ => deed.goal = goal,
        }
        Some(deed)
    }

    /// Most verbs of the body lend themselves as nouns: "gives him a shove", "with a stamp".
    fn sense_as_verb(&self, noun: &Argument, statement: &Statement) -> Option<&'l Sense> {
        let head = noun.phrase.head;
        let has_article = noun.phrase.range.start < head.range.start && noun.phrase.owner.is_none();
        let is_free = has_article && !head.entry.is_thing() && !head.is_any(&[Class::Cue, Class::Body, Class::Part]);
        let (lemma, _) = head.entry.verb.filter(|&(_, form)| is_free && form == morphology::Form::Base)?;
        let senses = self.lexicon.patterns(lemma).iter().filter(|it| it.steps.is_empty()).map(|it| it.sense);
        let is_bodily = |deed: Deed| match deed.kind {
            // "Makes a rush for the door".
            Kind::Move => statement.clause.has_verb(Class::Light),
            kind => matches!(kind, Kind::Touch | Kind::Gesture | Kind::Emote | Kind::Manner),
        };
        senses.into_iter().find(|sense| self.deed(sense, statement).is_some_and(is_bodily))
    }

    /// "To Ada".
    pub(super) fn address(&self, statement: &Statement, noun: &Argument) -> Option<Deed<'l>> {
        let is_to = noun.preposition.is_some_and(|word| word.word == "to");
        let can_hear = matches!(noun.referent, Referent::People(_) | Referent::Spot(Reference::Audience));
        let goal = (is_to && can_hear).then(|| (Relation::To, Target::of(noun)))?;
        Some(Deed { goal: Some(goal), ..self.plain_deed(ADDRESS, statement)? })
    }

    /// "At the window", "with a letter".
    fn situation(&self, statement: &Statement, noun: &Argument) -> Option<Deed<'l>> {
        if noun.relation()? == words::Relation::With {
            let object = self.is_kind(noun, Thing::is_prop).then(|| Target::of(noun))?;
            return Some(Deed { object: Some(object), is_state: true, ..self.plain_deed(HOLD, statement)? });
        }
        let relation = noun.relation().and_then(placing)?;
        let is_area = matches!(noun.referent, Referent::Spot(Reference::Area(_)));
        let is_someone =
            !noun.people().is_empty() || (Target::of(noun).person().is_some() && relation == Relation::Beside);
        let is_by_person = is_someone && relation != Relation::To && self.script.form == Form::Play;
        let is_somewhere = is_area || is_by_person || self.is_kind(noun, |thing| !thing.is_prop());
        let goal = is_somewhere.then(|| (relation, Target::of(noun)))?;
        Some(Deed { goal: Some(goal), is_state: true, ..self.plain_deed(BE_AT, statement)? })
    }

    /// Where an activity that cannot be acted puts its actors: "is laying tea on the table".
    pub(crate) fn station(&self, statement: &Statement, meaning: &Meaning) -> Option<Deed<'l>> {
        let (clause, actors) = (statement.clause, &statement.actors);
        let verb = clause.verb.as_ref().filter(|verb| matches!(verb.aspect, Aspect::Simple | Aspect::Progressive))?;
        let is_activity = match meaning {
            Meaning::Deeds(deeds) => deeds.iter().all(|deed| deed.kind == Kind::Use && deed.bidding.is_none()),
            Meaning::Unread => clause.is_finite() && !verb.term.is(Class::Be),
            _ => false,
        };
        let is_under_way = |&actor| verb.aspect == Aspect::Progressive || self.presence.is_first_seen(actor);
        let is_free = |&actor| !self.presence.is_seated(actor) && !self.presence.must_enter(actor);
        if !is_activity
            || actors.is_empty()
            || actors.iter().any(|actor| actor.is_group())
            || !actors.iter().all(|actor| is_under_way(actor) && is_free(actor))
        {
            return None;
        }
        let place = statement.arguments.iter().find(|noun| {
            let is_at = noun.preposition.is_some_and(|word| word.word == "at")
                || matches!(
                    noun.relation(),
                    Some(words::Relation::On | words::Relation::Beside | words::Relation::Behind)
                );
            is_at && self.is_kind(noun, |thing| !thing.is_prop())
        })?;
        let relation = place.relation().and_then(placing).filter(|&relation| relation != Relation::On);
        let goal = Some((relation.unwrap_or(Relation::To), Target::of(place)));
        Some(Deed { goal, is_state: true, ..self.plain_deed(BE_AT, statement)? })
    }
}
