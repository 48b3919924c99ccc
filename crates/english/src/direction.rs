//! Reads a direction, sentence by sentence: who each clause is about, what it means, and what is left to caption.

use std::ops::Range;

use footlights_library::words::Class;
use footlights_script::{Diagnostic, Form, LineId, Text};
use footlights_world::{Origin, Timing};

use crate::caption::{Sentence, is_event};
use crate::cast::RoleId;
use crate::grammar::parse;
use crate::meaning::{Meaning, Statement, attribute};
use crate::morphology;
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::{Clause, Link};
use crate::term::{Name, Term, terms};
use crate::token::{Shape, Token, sentences, tokenize};
use crate::{ActionReport, DirectionReport, UnknownWord};

const MOST_WORDS_IN_A_SENTENCE: usize = 300;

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
    topic: Option<Subject>,
}

/// Whom a clause is about. There are no people in it if it is about something else.
#[derive(Clone, Default)]
struct Subject {
    people: Vec<RoleId>,
}

impl Reader<'_> {
    pub(crate) fn read_direction(&mut self, id: LineId, text: &Text, standing: Standing) {
        let (actions, unread, unknown, topic) = Default::default();
        let mut passage = Passage { id, text, standing, actions, unread, unknown, topic };
        self.discourse.open_direction();
        for sentence in sentences(&tokenize(text.as_str(), self.lexicon)) {
            self.read_sentence(sentence, &mut passage);
        }
        self.presence.settle();
        if standing != Standing::Setting || !passage.actions.is_empty() {
            let (span, source) = (text.span(), &self.script.source);
            self.reading.directions.push(DirectionReport {
                line: source.line_of(span.start),
                end_line: source.line_of(span.end.saturating_sub(1).max(span.start)),
                text: text.as_str().to_owned(),
                actions: passage.actions,
                unread: passage.unread,
                unknown: passage.unknown,
            });
        }
    }

    fn read_sentence(&mut self, tokens: &[Token], passage: &mut Passage) {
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
        if self.describe_set(tokens, passage.standing) {
            return;
        }
        let terms = self.recognise_people(terms(tokens, self.lexicon, &self.cast));
        let sentence = Sentence { range, clauses: &parse(&terms), place };
        self.last_exit = None;
        let leftovers = self.read_clauses(&sentence, passage);
        self.caption(&sentence, &leftovers, passage);
    }

    /// Returns those that are left over.
    fn read_clauses<'t>(&mut self, sentence: &Sentence<'t>, passage: &mut Passage) -> Vec<&'t Clause<'t>> {
        let (text, clauses) = (passage.text.as_str(), sentence.clauses);
        let mut leftovers = Vec::new();
        // The subject of the main clause, and of the last clause, which may be a subordinate one.
        let (mut main, mut last): (Option<Subject>, Option<Subject>) = (None, None);
        // People who have been named and are yet to get their verb, as in "Ada, a tall woman, sits".
        let mut waiting: Option<Subject> = None;
        for (index, clause) in clauses.iter().enumerate() {
            let stated = self.resolve_subject(clause, text);
            let is_predicate = clause.is_finite() && !matches!(clause.link, Link::Who | Link::Remark);
            let awaited = waiting.take_if(|_| is_predicate).filter(|_| stated.is_empty() && clause.link == Link::Bare);
            let names_actors = !stated.is_empty() || awaited.is_some();
            let carried = if clause.set_off || clause.link == Link::Opening { main.clone().or(last) } else { last };
            let own =
                self.anticipated(&clauses[index..]).or_else(|| self.own_subject(clause, &stated, passage.standing));
            if own.is_some() && !matches!(clause.link, Link::While | Link::Who | Link::Remark | Link::Apposition) {
                main.clone_from(&own);
            }
            if clause.verb.is_none() && !stated.is_empty() && clause.link != Link::Apposition {
                waiting = own.clone().filter(|own| !own.people.is_empty()).or(waiting);
            }
            let subject = own
                .or(awaited)
                .or(carried)
                .unwrap_or_else(|| main.insert(self.unstated_subject(&clauses[index..], passage)).clone());
            if let Some(first) = stated.first() {
                self.discourse.has_plural_stranger = subject.people.is_empty() && first.phrase.head.is_plural();
            }
            if !stated.is_empty() && !subject.people.is_empty() {
                self.discourse.topic.clone_from(&subject.people);
            }
            let arguments = self.resolve_arguments(clause, &subject.people, text);
            let actors = subject.people.clone();
            let statement = Statement { text, clause, subject: stated, actors, names_actors, arguments };
            let timing = timing(clause, clauses[..index].last(), index);
            if !self.read_statement(&statement, sentence.words_for(clause, text), timing, passage) {
                leftovers.push(clause);
            }
            last = Some(subject);
        }
        passage.topic = main.or(last);
        leftovers
    }

    /// Asks for what a clause means, which `words` can stand for. Returns `false` if it is left over.
    fn read_statement(&mut self, statement: &Statement, words: &str, timing: Timing, passage: &mut Passage) -> bool {
        let clause = statement.clause;
        let origin = self.origin(passage.id, passage.text, clause.range.clone());
        let meaning = self.interpret(statement);
        let station = self.station(statement, &meaning);
        let meaning = self.take_stock(statement, meaning, passage.standing);
        self.note_looks(statement, &meaning);
        let is_sighting = self.is_sighting(statement, &meaning, passage.standing);
        if let Some(station) = station.filter(|_| is_sighting) {
            self.imply(&station, origin);
        }
        if is_sighting && !matches!(meaning, Meaning::Deeds(_)) {
            statement.subject.iter().flat_map(Argument::people).for_each(|&role| self.presence.discover(role));
        }
        match &meaning {
            Meaning::Deeds(deeds) => self.enact(deeds, words, timing, origin, passage),
            Meaning::Portrayal | Meaning::Scenery => true,
            // What is tried or refused is part of the story, but "without a word" and "to sit" are not.
            Meaning::Unreal => !is_event(clause),
            Meaning::Unread => {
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

    /// The "he" of "As he goes, Ben waves", where that is the first of `clauses`.
    fn anticipated(&self, clauses: &[Clause]) -> Option<Subject> {
        let [first, main, ..] = clauses else { return None };
        let ([pronoun], [name]) = (&first.subject[..], &main.subject[..]) else { return None };
        let (gender, role) = pronoun.head.entry.as_a(Class::SubjectPronoun)?.gender.zip(name.head.role())?;
        let is_meant = first.link == Link::While && main.link == Link::Bare && self.cast.gender(role) == Some(gender);
        is_meant.then(|| Subject { people: vec![role] })
    }

    /// The subject that a clause gives itself, by stating one or by pointing back at someone.
    fn own_subject(&mut self, clause: &Clause, stated: &[Argument], standing: Standing) -> Option<Subject> {
        if matches!(clause.link, Link::Who | Link::Apposition) {
            return Some(Subject {
                people: self.discourse.named.first().or(self.discourse.speakers.first()).copied().into_iter().collect(),
            });
        }
        let summons = clause.verb.as_ref().and_then(|verb| verb.term.entry.as_a(Class::Summons));
        if stated.is_empty() {
            return summons.filter(|summons| summons.plural).map(|_| Subject { people: self.everyone() });
        }
        let mut people = Vec::new();
        for noun in stated {
            // Whoever is told to enter is a person, whatever they are called.
            let head = noun.phrase.head;
            let is_person =
                head.name == Some(Name::Unknown) || (head.is_any(&[Class::Person, Class::Title]) && !head.is_plural());
            let joins =
                summons.is_some() && is_person && noun.people().is_empty() && self.script.form != Form::Screenplay;
            let newcomer = joins.then(|| self.cast.join(&head.word)).flatten();
            for &role in noun.people().iter().chain(&newcomer) {
                if !people.contains(&role) {
                    people.push(role);
                }
            }
        }
        // In a speech, "a low voice" and "a shrug" are the speaker's.
        let is_speakers = people.is_empty() && clause.verb.is_none() && standing == Standing::InSpeech;
        (!is_speakers).then_some(Subject { people })
    }

    /// The subject of the first of `clauses`, which opens a sentence without one.
    fn unstated_subject(&mut self, clauses: &[Clause], passage: &Passage) -> Subject {
        let is_finite = clauses.first().is_some_and(Clause::is_finite);
        let mut following =
            clauses.iter().skip(1).take_while(|clause| matches!(clause.link, Link::Bare | Link::Apposition));
        if let Some(main) = following
            .find(|clause| clause.is_finite() || clause.subject.iter().any(|noun| noun.head.name.is_some()))
            .filter(|_| !is_finite)
        {
            let stated = self.resolve_subject(main, passage.text.as_str());
            if let Some(subject) = self.own_subject(main, &stated, passage.standing) {
                return subject;
            }
        }
        let speakers = Subject { people: self.discourse.speakers.clone() };
        let is_narrative = self.script.form == Form::Screenplay || passage.standing == Standing::Setting;
        match (&passage.topic, passage.standing) {
            (Some(topic), Standing::InSpeech) if !is_finite || topic.people.is_empty() => speakers,
            (_, Standing::Alone | Standing::Setting) if is_narrative && !is_finite => Subject::default(),
            (Some(topic), _) => topic.clone(),
            (None, Standing::Alone | Standing::Setting) if is_narrative => Subject::default(),
            (None, _) => speakers,
        }
    }

    /// Keeps what a clause says of how people look: "her tall brother BEN", "ADA, 40", "she wears black".
    fn note_looks(&mut self, statement: &Statement, meaning: &Meaning) {
        let clause = statement.clause;
        for noun in statement.subject.iter().chain(&statement.arguments) {
            let is_adjective = |word: &&&Term| word.shape == Shape::Lower || word.word.contains('-');
            let first = noun.phrase.modifiers.first().filter(is_adjective);
            if let (Some(first), Some(role)) = (first, noun.phrase.head.role()) {
                self.describe(role, &statement.text[first.range.start..noun.phrase.head.range.start]);
            }
        }
        if let Some(noun) = attribute(statement) {
            let owner = match &noun.referent {
                Referent::Body { other, .. } => *other,
                _ => self.owners(noun.phrase, &[]).1,
            };
            let words: Vec<_> = clause.qualities().chain([noun.phrase.head]).map(|term| &*term.word).collect();
            owner.into_iter().for_each(|role| self.describe(role, &words.join(" ")));
        } else if let (Meaning::Portrayal, [role]) = (meaning, &statement.actors[..]) {
            let copula = clause.verb.as_ref().filter(|verb| verb.term.is(Class::Be)).map(|verb| verb.term.range.end);
            let verb = clause.verb.as_ref().map(|verb| verb.term.range.start);
            self.describe(*role, &statement.text[copula.or(verb).unwrap_or(clause.range.start)..clause.range.end]);
        }
    }

    fn describe(&mut self, role: RoleId, phrase: &str) {
        self.cast.infer_gender(role, phrase);
        // Casting believes the first that is said, but prose is written a sentence at a time, with second thoughts.
        let looks = self.looks.entry(role).or_default();
        looks.insert(if self.script.form == Form::Prose { 0 } else { looks.len() }, phrase.trim().to_owned());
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

/// Whether a clause goes on with the one before it, which is the `index`th of the sentence.
fn timing(clause: &Clause, before: Option<&Clause>, index: usize) -> Timing {
    let Some(before) = before else { return Timing::After };
    let follows_leading_while = index == 1 && before.link == Link::While;
    let trails = clause.link == Link::Bare && !clause.is_finite() && before.is_finite();
    if clause.link == Link::While || follows_leading_while || trails { Timing::With } else { Timing::After }
}
