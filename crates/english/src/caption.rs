//! Chooses which of the writer's words to show for what is not acted. They are never reworded.

use std::ops::Range;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_script::Form;
use footlights_world::{Act, Intent, Request, Timing};

use crate::direction::{Passage, Standing};
use crate::morphology;
use crate::scene::Reader;
use crate::syntax::{Aspect, Clause, Complement, Link, NounPhrase};

/// In bytes. More than this does not fit on the screen at once.
const LONGEST_CAPTION: usize = 140;
/// A shorter sentence than the first is taken to tell of an event, and in a play a longer one than the second is not.
const BRIEF: usize = LONGEST_CAPTION / 3;
const LONGEST_EVENT: usize = 300;
/// The bytes of description that are shown between two lines of a play, and how far back they are counted.
const MOST_DESCRIPTION: usize = 220;
const MOST_INTENTS_BACK: usize = 60;
/// A parenthetical with no verb and no more words than this is a note for the actor, and no news to a viewer.
const LONGEST_NOTE: usize = 3;

/// A sentence that is being read.
pub(crate) struct Sentence<'t> {
    /// Bytes of the text.
    pub range: Range<usize>,
    pub clauses: &'t [Clause<'t>],
    /// How many intents come before it.
    pub place: usize,
}

impl Sentence<'_> {
    /// The words of `clause` if they make sense alone, or else those of the whole sentence.
    pub fn words_for<'a>(&self, clause: &Clause, text: &'a str) -> &'a str {
        let is_part = is_event(clause) && clause.is_finite() && !clause.subject.is_empty() && self.clauses.len() > 1;
        trimmed(&text[if is_part { clause.range.clone() } else { self.range.clone() }])
    }
}

impl Reader<'_> {
    /// Shows a sentence if its `leftovers`, the clauses that are not acted, are most of it or tell of an event.
    pub(crate) fn caption(&mut self, sentence: &Sentence, leftovers: &[&Clause], passage: &Passage) {
        let words = trimmed(&passage.text.as_str()[sentence.range.clone()]);
        let unread: usize = leftovers.iter().map(|clause| clause.range.len()).sum();
        let is_mostly_unread = self.reading.intents.len() == sentence.place || unread * 2 > sentence.range.len();
        let is_passed_over = !leftovers.is_empty() && self.is_for_the_reader(sentence);
        let is_shown = leftovers.iter().any(|clause| is_mostly_unread || is_event(clause))
            && passage.standing != Standing::Setting
            && !self.is_for_the_company(sentence, passage)
            && !is_passed_over;

        // The stage shows the words of an act that it has no steps for, and the sentence needs showing only once.
        let mut unshown = (!is_shown && !is_passed_over).then_some(words);
        let library = self.lexicon.library;
        let mut is_description = !leftovers.iter().any(|clause| self.is_awaited(clause, sentence));
        for intent in &mut self.reading.intents[sentence.place..] {
            if let Request::Act(act) = &mut intent.request
                && is_captioned(act, library)
            {
                unshown.take().unwrap_or_default().clone_into(&mut act.words);
                let kind = library.action.get(&act.action).map(|action| action.kind);
                let is_atmosphere =
                    words.len() >= BRIEF && matches!(kind, Some(Kind::Cue | Kind::Emote | Kind::Manner));
                is_description &= is_atmosphere || words.len() > LONGEST_EVENT;
            }
        }
        if is_shown {
            self.show(words, is_description, sentence, passage);
        }
    }

    /// Whether a sentence only advises an actor, as "(closer)" does, or the camera, as "ON ADA" does.
    fn is_for_the_company(&self, sentence: &Sentence, passage: &Passage) -> bool {
        let words = &passage.text.as_str()[sentence.range.clone()];
        let is_note = passage.standing == Standing::InSpeech && words.split(' ').count() <= LONGEST_NOTE;
        let is_on_someone = |part: &Complement| match part {
            Complement::Nouns { preposition: Some(_), phrases } => phrases.iter().all(|it| it.head.role().is_some()),
            _ => false,
        };
        let is_shot = self.script.form == Form::Screenplay
            && !words.contains(char::is_lowercase)
            && sentence.clauses.iter().flat_map(|clause| &clause.complements).any(is_on_someone);
        (is_note || is_shot) && sentence.clauses.iter().all(|clause| clause.verb.is_none())
    }

    /// Whether a sentence only adds to a playwright's long description. A minute of those would stop the play, so past
    /// the first few, only what happens is shown. The rest is still reported, and is in the prompt book.
    fn is_for_the_reader(&self, sentence: &Sentence) -> bool {
        let since_a_line =
            self.reading.intents[..sentence.place].iter().rev().take_while(|it| !matches!(it.request, Request::Say(_)));
        let shown = since_a_line.take(MOST_INTENTS_BACK).map(|intent| match &intent.request {
            Request::Caption(words) => words.len(),
            Request::Act(act) if is_captioned(act, self.lexicon.library) => act.words.len(),
            _ => 0,
        });
        self.script.form == Form::Play
            && !sentence.clauses.iter().any(|clause| self.happens(clause, sentence))
            && shown.sum::<usize>() + sentence.range.len() > MOST_DESCRIPTION
    }

    /// Whether a clause tells of something that goes on before the audience, and not of how people or things are.
    fn happens(&self, clause: &Clause, sentence: &Sentence) -> bool {
        let is_an_action = clause.verb.as_ref().is_some_and(|verb| !self.lexicon.patterns(verb.lemma).is_empty());
        let is_a_deed = is_an_action && clause.subject.iter().all(is_someone);
        let is_a_state = clause.has_verb(Class::Be) || clause.has_verb(Class::Have) || clause.unreal;
        let is_now = clause.is_finite() && !clause.has_form(morphology::Form::Past);
        let is_brief = sentence.range.len() < BRIEF;
        // Outside a play, the story is as often told of things, and in words that the actors have no skill for.
        let is_narrative = self.script.form != Form::Play
            && ![Class::Situating, Class::Wearing, Class::Inward].into_iter().any(|class| clause.has_verb(class));
        is_event(clause) && is_now && !is_a_state && (is_brief || is_a_deed || is_narrative)
    }

    /// Whether the scene must wait for a clause to be read. A playwright's long sentences are full of verbs that only
    /// seem to happen: "she is covered by a mantle", "he has acquired an air", "the shutters also stand open".
    fn is_awaited(&self, clause: &Clause, sentence: &Sentence) -> bool {
        let mut subjects = sentence.clauses.iter().flat_map(|clause| &clause.subject).peekable();
        let is_of_things =
            subjects.peek().is_some() && subjects.all(|it| !is_someone(it) || it.head.is(Class::ThingPronoun));
        let first = sentence.clauses.iter().find(|clause| clause.is_finite());
        let opens_with_state = first.is_some_and(|it| it.has_aspect(Aspect::Passive) && !it.has_verb(Class::Conveying));
        let is_how_things_are = clause.has_aspect(Aspect::Perfect)
            || (clause.has_aspect(Aspect::Passive) && !clause.has_verb(Class::Conveying))
            || (clause.subject.is_empty() && (clause.has_verb(Class::Resting) || is_of_things || opens_with_state))
            || sentence.range.len() > LONGEST_EVENT;
        let is_essay = self.script.form == Form::Play && sentence.range.len() >= BRIEF && is_how_things_are;
        self.happens(clause, sentence) && !is_essay
    }

    /// Shows a sentence before its acts, in one caption with the sentence before if that is shown too.
    fn show(&mut self, words: &str, is_description: bool, sentence: &Sentence, passage: &Passage) {
        let origin = self.origin(passage.id, passage.text, sentence.range.clone());
        if let Some(Intent {
            request: Request::Caption(caption), origin: before, is_description: was_description, ..
        }) = self.reading.intents[..sentence.place].last_mut()
            && before.id == origin.id
            && passage.text.as_str()[..sentence.range.start].trim_end().ends_with(caption.as_str())
            && caption.len() + words.len() < LONGEST_CAPTION
        {
            *caption = format!("{caption} {words}");
            before.span.end = origin.span.end;
            *was_description &= is_description;
            return;
        }
        let caption = Intent::new(Request::Caption(words.to_owned()), Timing::After, origin);
        self.reading.intents.insert(sentence.place, Intent { is_description, ..caption });
    }
}

/// Whether a clause tells of something that happens, and does not just add a touch to another.
pub(crate) fn is_event(clause: &Clause) -> bool {
    let is_infinitive = clause.unreal && clause.subject.is_empty() && clause.has_form(morphology::Form::Base);
    let has_object = matches!(clause.complements.first(), Some(Complement::Nouns { preposition: None, .. }));
    let is_deed = clause.is_finite() || (clause.verb.is_some() && has_object && !clause.unreal);
    is_deed && !is_infinitive && !matches!(clause.link, Link::Who | Link::Remark | Link::Apposition)
}

fn is_someone(phrase: &NounPhrase) -> bool {
    phrase.head.name.is_some() || phrase.head.is_any(&[Class::SubjectPronoun, Class::Person, Class::Everyone])
}

/// Whether the stage has no fitting steps for an act, and so shows its words.
fn is_captioned(act: &Act, library: &Library) -> bool {
    library.action.get(&act.action).is_some_and(|action| action.generic || action.steps.is_empty())
}

fn trimmed(words: &str) -> &str {
    words.trim_end_matches([',', '-', '–', '—', ' '])
}
