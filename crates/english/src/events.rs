//! Reads what befalls a scene: "A train arrives", "It starts to rain", "The stall catches fire".

use footlights_library::action::Kind;
use footlights_library::crowd::Tiding;
use footlights_library::words::{Class, List};
use footlights_script::Form;
use footlights_world::{Befalling, Intent, Origin, Request, Timing};

use crate::ActionReport;
use crate::direction::Passage;
use crate::groups::{Setting, Spot};
use crate::meaning::{Statement, Target};
use crate::morphology;
use crate::reference::Referent;
use crate::scene::Reader;
use crate::syntax::{Aspect, Link};
use crate::term::Term;

/// An event, as one clause tells of it.
pub(crate) struct News<'l> {
    tiding: &'l Tiding,
    is_over: bool,
    /// It is told as how things are: "it is raining".
    is_state: bool,
    setting: Setting,
}

/// An event that the scene has had.
pub(crate) struct Happening {
    pub event: String,
    is_over: bool,
    /// What it happens at.
    landmark: Option<Target>,
}

impl<'l> Reader<'l> {
    pub(crate) fn news(&self, statement: &Statement) -> Option<News<'l>> {
        let (clause, is_prose) = (statement.clause, self.script.form == Form::Prose);
        let is_past = clause.has_form(morphology::Form::Past) && !is_prose;
        if is_past || clause.link == Link::Remark || clause.terms.iter().any(|term| term.is(Class::Not)) {
            return None;
        }
        let is_opening = |term: &&Term| term.name.is_none() && !term.is(Class::Preposition);
        let words: Vec<&Term> = clause.terms.iter().collect();
        let opening = words.iter().copied().take_while(is_opening).count();
        let thing = statement.subject.first().filter(|noun| noun.item().is_some_and(|item| item.is_known));
        self.lexicon.library.tiding.values().find_map(|tiding| {
            let is_subject = |term: &&Term| tiding.subjects.iter().any(|noun| term.noun() == noun || term.word == noun);
            let predicate = match thing.filter(|_| tiding.subjects.is_empty()) {
                Some(thing) => words.iter().position(|term| term.range.start >= thing.phrase.range.end)?,
                None => {
                    words[..opening]
                        .iter()
                        .position(is_subject)
                        .filter(|&at| !words[..at].iter().any(|it| is_verb(it)))?
                        + 1
                }
            };
            let is_under_way =
                self.happenings.iter().rfind(|it| it.event == tiding.event).is_some_and(|it| !it.is_over);
            let is_over = says(&words[predicate..], &tiding.ends);
            let is_told =
                if is_over { is_under_way || tiding.presumed } else { says(&words[predicate..], &tiding.begins) };
            let is_heeded =
                is_prose || !tiding.needs_crowd || self.groups_on_stage().next().is_some() || self.bustle.is_some();
            if !is_told || !is_heeded {
                return None;
            }
            let mut nouns = statement.clone();
            nouns.arguments.retain(|noun| !noun.is_direct() && self.event_called(noun.phrase.head.noun()).is_none());
            let mut setting = self.setting(&nouns, None).unwrap_or_default();
            if let Some(thing) = thing.filter(|_| tiding.subjects.is_empty()) {
                setting.to = Some(Spot::Near(Target::of(thing)));
            }
            let is_state = clause.has_aspect(Aspect::Progressive) || clause.has_verb(Class::Be);
            Some(News { tiding, is_over, is_state: is_state && !is_over, setting })
        })
    }

    pub(crate) fn befall(&mut self, news: &News, words: &str, timing: Timing, origin: Origin, passage: &mut Passage) {
        let (event, is_over) = (&news.tiding.event, news.is_over);
        passage.actions.push(ActionReport { actor: None, kind: Kind::Cue, target: None, to: None, away: false });
        self.note_place(&news.setting);
        let was_over = self.happenings.iter().rfind(|it| it.event == *event).map(|it| it.is_over);
        // One that has a place of its own, as a train has its track, keeps to it.
        let is_free = self.lexicon.library.event.get(event).is_some_and(|event| event.at.is_empty());
        let spot = news.setting.to.as_ref().filter(|_| is_free && !is_over);
        if was_over == Some(is_over) && spot.is_none() {
            return;
        }
        let site = spot.and_then(|spot| self.site(spot, origin));
        let intent = |is_over, timing| {
            let befalling = Befalling { event: event.clone(), site: site.clone(), is_over, words: words.to_owned() };
            Intent::new(Request::Befall(befalling), timing, origin)
        };
        if is_over && was_over.is_none() {
            self.groups.found.push(intent(false, Timing::Already));
        }
        let timing = match news.is_state {
            true if self.has_begun() => Timing::With,
            true => Timing::Already,
            false => timing,
        };
        self.reading.intents.push(intent(is_over, timing));
        self.happenings.push(Happening {
            event: event.clone(),
            is_over,
            landmark: spot.map(|it| it.landmark().clone()),
        });
    }

    /// The event that a noun is for, if the scene has had it or it can be nothing else.
    pub(crate) fn event_called(&self, noun: &str) -> Option<&'l str> {
        let tiding = self.lexicon.library.tiding.values().find(|tiding| tiding.subjects.iter().any(|it| it == noun))?;
        let is_meant =
            self.happenings.iter().any(|it| it.event == tiding.event) || self.lexicon.entry(noun).kind.is_none();
        (is_meant && self.lexicon.entry(noun).as_a(Class::ThingPronoun).is_none()).then_some(&tiding.event)
    }

    /// What an event happens at, where the script has said or it has a place of its own.
    pub(crate) fn scene_of(&self, event: &str) -> Option<Target> {
        let latest = self.happenings.iter().rfind(|it| it.event == event);
        let own = self
            .lexicon
            .library
            .event
            .get(event)?
            .at
            .first()
            .filter(|_| latest.is_some() || self.script.form == Form::Prose);
        let own = own.map(|region| Target {
            referent: Referent::Thing(self.item(region, self.lexicon.entry(""))),
            words: Some(event.to_owned()),
        });
        latest.and_then(|it| it.landmark.clone()).or(own)
    }
}

fn is_verb(term: &Term) -> bool {
    matches!(term.entry.verb, Some((_, morphology::Form::Present))) && term.entry.noun.is_none()
}

/// Whether a predicate starts with one of `phrases`, after any auxiliaries and adverbs.
fn says(predicate: &[&Term], phrases: &List) -> bool {
    let is_idle = |term: &&&Term| {
        term.is_adverb()
            || term.word == "to"
            || term.is_any(&[Class::Be, Class::Have, Class::Filler, Class::Beginning])
            || term.word == "alarm"
    };
    let is_form = |(term, base): (&(&Term, &str), &str)| {
        let (term, word) = *term;
        word == base
            || term.noun() == base
            || term.entry.verb.is_some_and(|(verb, _)| verb == base)
            || morphology::inflections(base).iter().any(|(form, _)| form == word)
    };
    (0..=predicate.iter().take_while(is_idle).count()).any(|start| {
        let words: Vec<_> =
            predicate[start..].iter().flat_map(|term| term.word.split(' ').map(|word| (*term, word))).collect();
        phrases
            .iter()
            .any(|phrase| phrase.split(' ').count() <= words.len() && words.iter().zip(phrase.split(' ')).all(is_form))
    })
}
