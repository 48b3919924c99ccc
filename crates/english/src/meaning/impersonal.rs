//! Clauses with no person to do them: "A pause", "A bell rings", "There is a desk".

use footlights_library::action::Kind;
use footlights_library::thing::Thing;
use footlights_library::words::Class;
use footlights_world::{Intent, Request};

use super::{Meaning, Statement, manner};
use crate::morphology::Form;
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::{Aspect, Complement, Link};
use crate::term::Term;

const CUE: &str = "cue";
const OPEN: &str = "open";

impl<'l> Reader<'l> {
    /// A clause that is a light cue and nothing else, whatever its grammar: "It grows dark", "Lights up".
    pub(super) fn light_cue(&self, statement: &Statement) -> Option<Meaning<'l>> {
        // In "Ada turns, and fades", the subject is carried over; and in a speech, "dark" is how it is said.
        let has_subject = statement.clause.verb.is_none() || !statement.clause.subject.is_empty();
        let stands_alone = has_subject && (self.delivery.is_none() || statement.clause.verb.is_some());
        let is_nobodys = statement.subject.iter().all(|noun| noun.people().is_empty());
        let words = statement.text.get(statement.clause.range.clone()).filter(|_| stands_alone)?;
        self.lexicon.library.light_cue_in(words).filter(|call| call.is_whole && is_nobodys)?;
        Some(Meaning::Deeds(vec![self.plain_deed(CUE, statement)?]))
    }

    /// The meaning of a clause that is about no person: a pause, a cue or a part of the set.
    pub(super) fn impersonal(&self, statement: &Statement) -> Option<Meaning<'l>> {
        let clause = statement.clause;
        let verb = clause.verb.as_ref();
        let names_nothing = statement.subject.is_empty() && clause.link != Link::Apposition;
        // "Voices off", or the end of "a knock, outside, is heard".
        let is_noise =
            verb.is_none() && clause.qualities().any(|word| word.is(Class::Cue) && manner::is_off_stage(statement));
        let is_heard = clause.has_verb(Class::Hearing) && clause.has_aspect(Aspect::Passive);
        let is_cue = |intent: &Intent| matches!(&intent.request, Request::Act(act) if act.action == CUE);
        if names_nothing && is_heard && self.reading.intents.last().is_some_and(is_cue) {
            return Some(Meaning::Scenery);
        }
        if names_nothing && (is_noise || (is_heard && statement.actors.is_empty())) {
            return self.plain_deed(CUE, statement).map(|cue| Meaning::Deeds(vec![cue]));
        }
        let first = statement.subject.first().or(statement.arguments.first().filter(|_| verb.is_none()))?;
        if !first.people().is_empty() || clause.link == Link::Apposition {
            return None;
        }
        if let Some(pause) = self.deed_of_noun(statement, first).filter(|deed| deed.kind == Kind::Pause) {
            return Some(Meaning::Deeds(vec![pause]));
        }
        // In a speech, "Rings" and "Knocks" are verbs, and another reading will find that.
        if self.delivery.is_some()
            && clause.terms.len() == 1
            && verb.is_none()
            && self.is_intransitive(first.phrase.head)
        {
            return Some(Meaning::Unread);
        }
        if self.is_scenery(statement, first) || self.is_part_of_entrance(statement, first) {
            return Some(Meaning::Scenery);
        }
        // "A burst of firing" is a sound, and so is "a roar of laughter" that is nobody's.
        let is_sound = |word: &Term| {
            let is_voiced =
                word.entry.act.and_then(|act| self.deed(act, statement)).is_some_and(|it| it.kind == Kind::Emote);
            word.is(Class::Cue) || (is_voiced && statement.actors.is_empty() && !word.is(Class::Abstract))
        };
        let whole = first.phrase.of.as_ref().filter(|_| first.item().is_none_or(|item| !item.is_known));
        let is_cue = first.is_direct()
            && first.phrase.owner.is_none()
            && (is_sound(first.phrase.head) || whole.is_some_and(|whole| is_sound(whole.head)));
        // "There is a rustling of paper".
        let is_stirring = first.phrase.head.form() == Some(Form::Gerund) && first.referent == Referent::Other;
        let is_cue = is_cue || (is_stirring && clause.has_verb(Class::Be) && !first.phrase.head.is(Class::Quality));
        let sounds = clause.has_verb(Class::Sounding)
            && first.item().is_some()
            && !statement.arguments.iter().any(Argument::is_direct);
        self.plain_deed(CUE, statement).filter(|_| is_heard || is_cue || sounds).map(|cue| Meaning::Deeds(vec![cue]))
    }

    /// Whether a clause says only where or how the thing that is its `subject` is.
    fn is_scenery(&self, statement: &Statement, subject: &Argument) -> bool {
        let clause = statement.clause;
        let is_thing =
            subject.is_direct() && subject.item().map_or(subject.referent == Referent::Place, |item| item.is_known);
        let Some(verb) = &clause.verb else {
            let has_area = clause.complements.iter().any(|part| matches!(part, Complement::Area(_)));
            let is_placed = !statement.arguments.is_empty() || subject.phrase.area.is_some() || has_area;
            return is_thing && is_placed && !statement.arguments.iter().any(Argument::is_direct);
        };
        let is_lasting = verb.term.is_any(&[Class::Be, Class::Have, Class::Situating]) || self.is_posture(verb.lemma);
        // "The curtain falls" is a cue, though a person who falls is lying down.
        let is_cue = subject.phrase.head.is(Class::Cue) && !verb.term.is(Class::Be) && statement.arguments.is_empty();
        is_thing && is_lasting && !is_cue
    }

    /// In "The door opens, and Ada enters", it is she who opens it, as everyone does who comes in by a door.
    fn is_part_of_entrance(&self, statement: &Statement, subject: &Argument) -> bool {
        let Some(verb) = &statement.clause.verb else { return false };
        let opens = self.fits(statement, verb.lemma).iter().any(|fit| fit.sense.action.as_deref() == Some(OPEN));
        self.discourse.has_entrance && opens && self.is_kind(subject, Thing::is_doorway)
    }

    /// Whether a word could be a verb that needs no object, as "rings" could and "lights" could not.
    fn is_intransitive(&self, word: &Term) -> bool {
        let Some((lemma, Form::Present)) = word.entry.verb else { return false };
        self.lexicon
            .patterns(lemma)
            .iter()
            .any(|pattern| pattern.steps.is_empty() && (pattern.sense.object.is_none() || pattern.sense.alone))
    }

    /// Whether a verb is one of standing, sitting or lying, which things do too.
    fn is_posture(&self, verb: &str) -> bool {
        let plain = self.lexicon.patterns(verb).iter().filter(|pattern| pattern.steps.is_empty());
        let mut actions = plain.filter_map(|pattern| self.lexicon.action_of(pattern.sense));
        actions.any(|action| matches!(action.kind, Kind::Sit | Kind::Stand | Kind::Lie))
    }
}
