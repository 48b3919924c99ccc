//! Chooses which of the writer's words to show for what is not acted. They are never reworded.

use std::ops::Range;

use footlights_script::Form;
use footlights_world::{Intent, Request, Timing};

use crate::direction::{Passage, Standing};
use crate::morphology;
use crate::scene::Reader;
use crate::syntax::{Clause, Complement, Link};

/// In bytes. More than this does not fit on the screen at once.
const LONGEST_CAPTION: usize = 140;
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
        let is_shown = leftovers.iter().any(|clause| is_mostly_unread || is_event(clause))
            && passage.standing != Standing::Setting
            && !self.is_for_the_company(sentence, passage);

        // The stage shows the words of an act that it has no steps for, and the sentence needs showing only once.
        let mut unshown = (!is_shown).then_some(words);
        let actions = &self.lexicon.library.action;
        for intent in &mut self.reading.intents[sentence.place..] {
            if let Request::Act(act) = &mut intent.request
                && actions.get(&act.action).is_some_and(|action| action.generic || action.steps.is_empty())
            {
                unshown.take().unwrap_or_default().clone_into(&mut act.words);
            }
        }
        if is_shown {
            self.show(words, sentence, passage);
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

    /// Shows a sentence before its acts, in one caption with the sentence before if that is shown too.
    fn show(&mut self, words: &str, sentence: &Sentence, passage: &Passage) {
        let origin = self.origin(passage.id, passage.text, sentence.range.clone());
        if let Some(Intent { request: Request::Caption(caption), origin: before, .. }) =
            self.reading.intents[..sentence.place].last_mut()
            && before.id == origin.id
            && passage.text.as_str()[..sentence.range.start].trim_end().ends_with(caption.as_str())
            && caption.len() + words.len() < LONGEST_CAPTION
        {
            *caption = format!("{caption} {words}");
            before.span.end = origin.span.end;
            return;
        }
        self.insert(sentence.place, Request::Caption(words.to_owned()), Timing::After, origin);
    }
}

/// Whether a clause tells of something that happens, and does not just add a touch to another.
pub(crate) fn is_event(clause: &Clause) -> bool {
    let is_infinitive = clause.unreal && clause.subject.is_empty() && clause.has_form(morphology::Form::Base);
    let has_object = matches!(clause.complements.first(), Some(Complement::Nouns { preposition: None, .. }));
    let is_deed = clause.is_finite() || (clause.verb.is_some() && has_object && !clause.unreal);
    is_deed && !is_infinitive && !matches!(clause.link, Link::Who | Link::Remark | Link::Apposition)
}

fn trimmed(words: &str) -> &str {
    words.trim_end_matches([',', '-', '–', '—', ' '])
}
