//! Reads a direction, sentence by sentence: who each clause is about, what it means, and what is left to caption.

use std::ops::Range;

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_script::{Diagnostic, Form, LineId, Text};
use footlights_world::{Origin, Timing};

use crate::caption::{Sentence, is_event};
use crate::cast::RoleId;
use crate::grammar::parse;
use crate::lexicon::Choice;
use crate::meaning::{Meaning, Statement};
use crate::morphology;
use crate::presence::Whereabouts;
use crate::reference::Argument;
use crate::scene::Reader;
use crate::subject::Thread;
use crate::syntax::{Clause, Link};
use crate::term::terms;
use crate::token::{Token, sentences, tokenize};
use crate::{ActionReport, CameraReport, DirectionReport, UnknownWord};

pub(crate) const MOST_WORDS_IN_A_SENTENCE: usize = 300;

/// Where a direction stands, which tells whom it is about and whether it can be captioned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    InSpeech,
    Alone,
    Setting,
}

/// A direction that is being read.
pub(crate) struct Passage<'a> {
    pub id: LineId,
    pub text: &'a Text,
    pub standing: Standing,
    pub actions: Vec<ActionReport>,
    unread: Vec<String>,
    unknown: Vec<UnknownWord>,
    /// The subject of the sentence before.
    pub topic: Option<Vec<RoleId>>,
    /// The words that are being read go with a shot, and may do no more than describe it.
    pub is_framed: bool,
}

impl<'a> Passage<'a> {
    pub fn new(id: LineId, text: &'a Text, standing: Standing) -> Self {
        let (actions, unread, unknown, topic) = Default::default();
        Self { id, text, standing, actions, unread, unknown, topic, is_framed: false }
    }
}

impl Reader<'_> {
    pub(crate) fn read_direction(&mut self, id: LineId, text: &Text, standing: Standing) {
        let (mut passage, cues) = (Passage::new(id, text, standing), self.reading.camera.len());
        self.discourse.open_direction();
        let tokens = tokenize(text.as_str(), self.lexicon);
        self.discourse.has_entrance = self.tells_of_entrance(&tokens);
        for sentence in sentences(self.take_picture(&tokens, &passage)) {
            self.gloss_sentence(sentence, text);
            self.read_with_camera(sentence, &mut passage);
        }
        self.presence.settle();
        let camera: Vec<_> = self.reading.camera[cues..].iter().map(CameraReport::of).collect();
        if standing != Standing::Setting || !passage.actions.is_empty() || !camera.is_empty() {
            let (span, source) = (text.span(), &self.script.source);
            self.reading.directions.push(DirectionReport {
                line: source.line_of(span.start),
                end_line: source.line_of(span.end.saturating_sub(1).max(span.start)),
                offset: span.start,
                text: text.as_str().to_owned(),
                actions: passage.actions,
                camera,
                unread: passage.unread,
                unknown: passage.unknown,
            });
        }
    }

    /// Whether some word could ask for an entrance, with the word after it if need be: "enters", "comes in".
    fn tells_of_entrance(&self, tokens: &[Token]) -> bool {
        tokens.iter().enumerate().any(|(at, token)| {
            let next = tokens.get(at + 1).map(|next| Choice::Word(next.word.clone()));
            let patterns =
                self.lexicon.entry(&token.word).verb.map_or(&[][..], |(verb, _)| self.lexicon.patterns(verb));
            patterns.iter().any(|pattern| {
                let fits = match &pattern.steps[..] {
                    [] => true,
                    [step] => next.as_ref().is_some_and(|next| step.contains(next)),
                    _ => false,
                };
                let action = || self.lexicon.library.action.get(pattern.sense.action.as_ref()?);
                fits && action().is_some_and(|action| action.kind == Kind::Enter)
            })
        })
    }

    pub(crate) fn read_sentence(&mut self, tokens: &[Token], passage: &mut Passage) {
        let first_word = tokens.iter().find(|token| !token.shape.is_punctuation());
        let Some(range) = first_word.zip(tokens.last()).map(|(first, last)| first.range.start..last.range.end) else {
            return;
        };
        let place = self.reading.intents.len();
        if tokens.iter().filter(|token| !token.shape.is_punctuation()).count() > MOST_WORDS_IN_A_SENTENCE {
            let message = format!("a sentence of more than {MOST_WORDS_IN_A_SENTENCE} words is not read");
            let warning = Diagnostic::warning(passage.text.span_of(range.clone()), message);
            self.report_unread(range.clone(), warning.with_hint("break it into shorter ones"), passage);
            let clause = &Clause { range: range.clone(), ..Clause::default() };
            return self.caption(&Sentence { range, clauses: &[], place }, &[clause], passage);
        }
        let tokens = &self.take_cues(tokens, passage.text);
        let is_only_a_cue = tokens.iter().all(|token| token.shape.is_punctuation());
        if is_only_a_cue
            || (passage.standing != Standing::InSpeech && self.note_bustle(tokens))
            || self.describe_set(tokens, passage.text, passage.standing)
        {
            return self.gloss_scenery(tokens, passage.text);
        }
        let terms = self.recognise_people(terms(tokens, self.lexicon, &self.cast));
        let terms = self.settle_names(terms, passage.text);
        let grouped = self.recognise_groups(tokens, &terms);
        let terms = self.best_reading(terms, grouped, passage);
        let sentence = Sentence { range, clauses: &parse(&terms), place };
        self.last_exit = None;
        let leftovers = self.read_clauses(&sentence, passage);
        self.caption(&sentence, &leftovers, passage);
    }

    /// Returns those that are left over.
    fn read_clauses<'t>(&mut self, sentence: &Sentence<'t>, passage: &mut Passage) -> Vec<&'t Clause<'t>> {
        let (text, clauses) = (passage.text.as_str(), sentence.clauses);
        let (mut leftovers, mut thread, mut marks) = (Vec::new(), Thread::default(), Vec::new());
        for (index, clause) in clauses.iter().enumerate() {
            let statement = self.statement(clauses, index, &mut thread, text, passage);
            let timing = self.timing(clauses, index);
            marks.push(self.mark(passage));
            let first = self.reading.intents.len();
            if self.tells_arrival(clause) {
                // It may come after the clause that waits for it.
                let is_last = index > 0 && index + 1 == clauses.len();
                self.await_arrival(if is_last { marks[index - 1].intents } else { first });
                continue;
            }
            // "Suddenly" and "slowly" are nothing to act by themselves.
            let is_adverb = clause.terms.iter().all(|term| term.is_adverb()) && index + 1 < clauses.len();
            if is_adverb && statement.actors.iter().all(|actor| actor.is_group()) && self.script.form == Form::Prose {
                continue;
            }
            if !self.read_statement(&statement, sentence.words_for(clause, text), timing, passage) {
                leftovers.push(clause);
            }
            self.cue_clause(clause, first);
        }
        marks.push(self.mark(passage));
        self.put_in_order(clauses, &marks, passage);
        passage.topic = thread.topic();
        leftovers
    }

    /// Asks for what a clause means, which `words` can stand for. Returns `false` if it is left over.
    fn read_statement(&mut self, statement: &Statement, words: &str, timing: Timing, passage: &mut Passage) -> bool {
        let clause = statement.clause;
        let origin = self.origin(passage.id, passage.text, clause.range.clone());
        // "(Calling after him as he is at the door)" brings nobody back.
        let has_left = |&role: &RoleId| self.presence.whereabouts(role) == Whereabouts::Gone;
        if clause.link == Link::While && clause.has_verb(Class::Be) && statement.actors.first().is_some_and(has_left) {
            return true;
        }
        let meaning = self.interpret(statement);
        let station = self.station(statement, &meaning);
        let meaning = self.take_stock(statement, meaning, passage.standing);
        self.note_looks(statement, &meaning);
        self.gloss_clause(statement, &meaning, passage.text);
        let is_sighting = self.is_sighting(statement, &meaning, passage.standing);
        if let Some(station) = station.filter(|_| is_sighting) {
            self.imply(&station, origin);
        }
        if is_sighting && !matches!(meaning, Meaning::Deeds(_)) {
            statement.subject.iter().flat_map(Argument::people).for_each(|&role| self.presence.discover(role));
        }
        match &meaning {
            Meaning::Deeds(deeds) => {
                let is_acted = self.enact(deeds, words, timing, origin, passage);
                if !is_acted && deeds.iter().all(|deed| deed.bidding.is_some()) {
                    passage.unread.push(statement.text[clause.range.clone()].to_owned());
                }
                is_acted
            }
            Meaning::Event(news) => {
                self.befall(news, words, timing, origin, passage);
                true
            }
            Meaning::Portrayal | Meaning::Scenery => true,
            // What is tried or refused is part of the story, but "without a word" and "to sit" are not.
            Meaning::Unreal => !is_event(clause) && clause.link != Link::Remark,
            Meaning::Unread if passage.is_framed && only_describes(statement) => true,
            Meaning::Unread => {
                let salvaged = self.salvage(statement);
                self.enact(&salvaged, words, timing, origin, passage);
                self.report_unread(clause.range.clone(), self.explain(statement, passage.text), passage);
                if passage.standing != Standing::Setting {
                    passage.unknown.extend(self.unknown_words(clause.terms.iter(), statement.text));
                }
                false
            }
        }
    }

    /// Whether a clause that is not acted still shows that its subject is there.
    fn is_sighting(&self, statement: &Statement, meaning: &Meaning, standing: Standing) -> bool {
        let clause = statement.clause;
        let is_now =
            clause.verb.as_ref().is_none_or(|verb| verb.form != morphology::Form::Past) && clause.link != Link::Remark;
        // A play's setting goes on to describe people who have yet to come on.
        let is_described = standing == Standing::Setting
            && !matches!(meaning, Meaning::Scenery)
            && !clause.verb.as_ref().is_some_and(|verb| verb.form == morphology::Form::Gerund);
        is_now && !is_described
    }

    fn report_unread(&mut self, range: Range<usize>, diagnostic: Diagnostic, passage: &mut Passage) {
        if passage.standing != Standing::Setting {
            passage.unread.push(passage.text.as_str()[range].to_owned());
            self.reading.diagnostics.push(diagnostic);
        }
    }

    pub(crate) fn origin(&self, id: LineId, text: &Text, range: Range<usize>) -> Origin {
        let span = text.span_of(range);
        Origin { id, line: self.script.source.line_of(span.start), span }
    }
}

/// "On the table", "the fire burning low": nobody in it does anything.
fn only_describes(statement: &Statement) -> bool {
    statement.clause.verb.is_none() || (!statement.clause.is_finite() && statement.actors.is_empty())
}
