//! Takes out of a direction what it says to the camera, and leaves the rest to be acted.
//!
//! `jargon` matches the library's phrases, `order` finds them in a sentence, `sighting` settles who or what they are of,
//! and `picture` reads the names of files.

mod jargon;
mod order;
mod picture;
mod sighting;

use std::borrow::Cow;
use std::ops::Range;

use footlights_library::camera_phrase::{CameraPhrase, Need, Vantage};
use footlights_script::{Diagnostic, Direction, Form, LineId, Text};
use footlights_world::{CameraCue, CameraOrder, Framing, Mention, Reference, Timing, TransitionKind};

pub(crate) use self::jargon::Jargon;
use self::jargon::{Context, is_in_capitals};
use self::order::Order;
use self::sighting::Sighting;
use crate::direction::{MOST_WORDS_IN_A_SENTENCE, Passage, Standing};
use crate::lexicon::Lexicon;
use crate::scene::Reader;
use crate::token::{Shape, Token, tokenize};

/// What one sentence leaves for the next to know of the camera.
#[derive(Default)]
pub(crate) struct Viewfinder {
    /// The direction that is about to be read is labelled as a shot.
    pub is_labelled: bool,
    /// The last shot has named no subject, and takes that of the next sentence.
    is_waiting: bool,
}

impl Reader<'_> {
    /// Reads a sentence, in which there may be words for the camera.
    pub(crate) fn read_with_camera(&mut self, tokens: &[Token], passage: &mut Passage) {
        let is_labelled = std::mem::take(&mut self.viewfinder.is_labelled);
        if tokens.len() > MOST_WORDS_IN_A_SENTENCE {
            return self.read_sentence(tokens, passage);
        }
        let mut context = match (self.script.form, passage.standing) {
            _ if is_labelled && is_in_capitals(tokens) => Context::Certain,
            (Form::Play, _) | (_, Standing::InSpeech) => Context::Theatre,
            _ => Context::Narrative,
        };
        let (mut rest, mut is_first) = (Cow::Borrowed(tokens), true);
        while let Some(order) = self.next_order(&rest, passage, context) {
            (self.viewfinder.is_waiting, passage.is_framed) = (false, true);
            rest = Cow::Owned(self.take_order(&order, &rest, passage));
            (context, is_first) = (Context::Clause, false);
        }
        if is_first && (is_labelled || self.viewfinder.is_waiting || self.is_subheading(tokens, passage)) {
            rest = Cow::Owned(self.take_subject(tokens, is_labelled, passage));
        }
        let first = self.reading.intents.len();
        self.read_sentence(&rest, passage);
        // In "we follow her as she crosses", the cross goes with the shot and not with the line before.
        if let Some(intent) = self.reading.intents.get_mut(first).filter(|it| !is_first && it.timing == Timing::With) {
            intent.timing = Timing::After;
        }
        passage.is_framed = false;
    }

    /// Reads `CUT TO:` and its like, or a shot that is set out as one of them.
    pub(crate) fn read_transition(&mut self, Direction { id, text, .. }: &Direction) {
        let (tokens, mut passage) = (tokenize(text.as_str(), self.lexicon), Passage::new(*id, text, Standing::Alone));
        let order = self.order_at(&tokens, 0, text.as_str(), Context::Certain);
        match order.filter(|order| order.asked.subject != Need::Required) {
            Some(order) if order.asked.transition.is_none() => drop(self.take_order(&order, &tokens, &mut passage)),
            order => {
                // Whatever else leads "TO:" somewhere is a cut. "CURTAIN" and "THE END" are not for the camera.
                let leads_on = tokens.iter().rfind(|it| !it.word.is_empty()).is_some_and(|last| last.word == "to");
                let kind = order.and_then(|order| order.asked.transition).or(leads_on.then_some(TransitionKind::Cut));
                let origin = self.origin(*id, text, 0..text.as_str().len());
                self.reading.camera.extend(kind.map(|kind| CameraCue { order: CameraOrder::Transition(kind), origin }));
            }
        }
    }

    /// Reads words that are known to be a shot and nothing else.
    pub(crate) fn read_pinned_shot(mut self, words: &str) -> Result<(Framing, Vec<Mention>), String> {
        let text = Text::verbatim(words, 0);
        let (tokens, mut passage) = (tokenize(words, self.lexicon), Passage::new(LineId(0), &text, Standing::Alone));
        if self.take_picture(&tokens, &passage).len() == tokens.len() {
            let mut rest = tokens;
            while let Some(order) = self.next_order(&rest, &passage, Context::Certain) {
                rest = self.take_order(&order, &rest, &mut passage);
            }
            if self.reading.camera.is_empty() && self.reading.diagnostics.is_empty() {
                self.take_subject(&rest, false, &mut passage);
            }
        }
        if let Some(trouble) = self.reading.diagnostics.into_iter().next() {
            return Err(trouble.message.split(", so ").next().unwrap_or_default().to_owned());
        }
        let framing = self.reading.camera.iter().find_map(CameraCue::framing);
        let framing = framing.ok_or("it names no shot, and nobody and nothing that is known")?;
        // A pin gives nobody anything to do, so what it is of is left where it can be seen.
        let things = self.inventory.mentions.into_iter().map(|mention| Mention { carried_by: None, ..mention });
        Ok((Framing { words: words.to_owned(), ..framing.clone() }, things.collect()))
    }

    /// Reads what comes before an order, and asks for that. Returns what is left to be read.
    fn take_order(&mut self, order: &Order, tokens: &[Token], passage: &mut Passage) -> Vec<Token> {
        let (asked, text) = (&order.asked, passage.text);
        let before = &tokens[..order.tokens.start];
        let before = &before[..before.iter().rposition(|token| !self.is_joint(token)).map_or(0, |last| last + 1)];
        let after = &tokens[order.tokens.end..];
        let after = &after[marks(after)..];
        let is_bare = after.iter().all(|token| token.shape.is_punctuation());
        let is_afterthought = is_bare && !before.is_empty() && is_dash(&tokens[before.len()], text.as_str());
        let is_named_first = is_afterthought && !order.is_linked && self.is_only_a_sight(before, passage);
        if !is_named_first {
            self.read_sentence(before, passage);
        }

        let mut range = tokens[if is_named_first { 0 } else { order.tokens.start }].range.start
            ..tokens[order.tokens.end - 1].range.end;
        if let Some(order) =
            asked.transition.map(CameraOrder::Transition).or(asked.releases.then_some(CameraOrder::Release))
        {
            self.reading.camera.push(CameraCue { order, origin: self.origin(passage.id, text, range.clone()) });
        }
        if asked.releases {
            return after.to_vec();
        }
        let owner = order.owner.clone().and_then(|owner| self.owner(&tokens[owner], passage));
        let Sighting { mut subjects, size, end, rest, unseen } =
            self.sight(if is_named_first { before } else { after }, asked, passage);
        range.end = range.end.max(end);
        let origin = self.origin(passage.id, text, range.clone());
        let says_how = asked.angle.is_some() || asked.movement.is_some() || asked.subject == Need::Optional;
        let is_of_nothing = subjects.is_empty() && !says_how && asked.vantage.is_none();
        if let Some(unseen) = unseen.clone().filter(|_| asked.subject != Need::Incidental) {
            let outcome = if is_of_nothing { "this shot is not taken" } else { "the camera chooses what to show" };
            self.report_unseen(unseen, outcome, text);
        }
        if is_of_nothing && (unseen.is_some() || asked.subject == Need::Incidental && asked.size.is_none()) {
            return rest;
        }

        let mut framing = Framing { size, angle: asked.angle, movement: asked.movement, ..Framing::default() };
        if let Some(vantage) = asked.vantage {
            let role =
                owner.map(|role| self.cast.name(role).to_owned()).or_else(|| self.onlooker(order, &mut subjects));
            *if vantage == Vantage::Eyes { &mut framing.viewer } else { &mut framing.shoulder } = role;
        }
        self.viewfinder.is_waiting =
            subjects.is_empty() && is_bare && (order.is_linked || asked.subject == Need::Implied);
        text.as_str()[range].clone_into(&mut framing.words);
        let framing = Framing { subjects, ..framing };
        match self.reading.camera.last_mut().filter(|last| last.origin.id == passage.id && before.is_empty()) {
            // "CLOSE ON ADA - LOW ANGLE" is one shot.
            Some(CameraCue { order: CameraOrder::Shot(last), origin: last_origin })
                if is_bare && !order.is_linked && is_dash(&tokens[0], text.as_str()) =>
            {
                amend(last, framing);
                (last_origin.span.end, self.viewfinder.is_waiting) = (origin.span.end, false);
            }
            _ => self.reading.camera.push(CameraCue { order: CameraOrder::Shot(Box::new(framing)), origin }),
        }
        rest
    }

    /// Whose view it is, where no owner is named. "POV - ADA" is what she sees, but "POV - the door" is what whoever
    /// was last spoken of does.
    fn onlooker(&self, order: &Order, subjects: &mut Vec<Reference>) -> Option<String> {
        if let ([Reference::Person(name)], false) = (&subjects[..], order.is_linked) {
            let name = name.clone();
            subjects.clear();
            return Some(name);
        }
        self.last_in_mind(subjects)
    }

    fn report_unseen(&mut self, words: Range<usize>, outcome: &str, text: &Text) {
        let written = &text.as_str()[words.clone()];
        let message = format!("\"{written}\" is not someone or something in the scene, so {outcome}");
        let note = Diagnostic::note(text.span_of(words), message);
        self.reading.diagnostics.push(note.with_hint("name one of the cast, a prop or a piece of the set"));
    }

    /// Makes what a sentence opens with the subject of the shot that is waiting for one, or else of a new one.
    fn take_subject(&mut self, tokens: &[Token], is_labelled: bool, passage: &mut Passage) -> Vec<Token> {
        let is_waiting = std::mem::take(&mut self.viewfinder.is_waiting) && !is_labelled;
        let waiting = self.reading.camera.last().and_then(CameraCue::framing).filter(|_| is_waiting).cloned();
        let size = waiting.as_ref().and_then(|framing| framing.size.clone());
        let like = self.lexicon.library.camera_phrase.values().find(|phrase| size.is_some() && phrase.size == size);
        let size_for_prop = like.and_then(|phrase| phrase.size_for_prop.clone());
        let asked = CameraPhrase { size, size_for_prop, subject: Need::Incidental, ..CameraPhrase::default() };
        let Sighting { mut subjects, size, end, rest, .. } = self.sight(tokens, &asked, passage);
        let vantage = waiting.as_ref().and_then(|framing| framing.viewer.clone().or(framing.shoulder.clone()));
        subjects.retain(|subject| Some(subject) != vantage.clone().map(Reference::Person).as_ref());
        passage.is_framed = !subjects.is_empty();
        match self.reading.camera.last_mut() {
            Some(CameraCue { order: CameraOrder::Shot(last), .. }) if waiting.is_some() => {
                if !subjects.is_empty() {
                    (last.subjects, last.size) = (subjects, size);
                }
            }
            _ if subjects.is_empty() && !is_labelled => {}
            _ => {
                let range =
                    tokens[0].range.start..if subjects.is_empty() { tokens[tokens.len() - 1].range.end } else { end };
                let words = passage.text.as_str()[range.clone()].to_owned();
                let order = CameraOrder::Shot(Box::new(Framing { size, subjects, words, ..Framing::default() }));
                self.reading.camera.push(CameraCue { order, origin: self.origin(passage.id, passage.text, range) });
            }
        }
        rest
    }

    /// Whether a paragraph of a screenplay is only a name or a thing in capitals, which heads a shot of that.
    fn is_subheading(&mut self, tokens: &[Token], passage: &Passage) -> bool {
        let text = passage.text.as_str();
        let is_whole = tokens[0].range.start == 0 && tokens.last().is_some_and(|last| last.range.end == text.len());
        self.script.form == Form::Screenplay
            && passage.standing == Standing::Alone
            && is_whole
            && !text.contains(char::is_lowercase)
            && text.ends_with(char::is_alphabetic)
            && self.is_only_a_sight(tokens, passage)
    }
}

/// Whether a line that is typed by itself opens with words for the camera.
pub(crate) fn opens_with_order(line: &str, lexicon: &Lexicon) -> bool {
    lexicon.jargon.phrase(&tokenize(line, lexicon), line, Context::Narrative).is_some()
}

fn amend(framing: &mut Framing, more: Framing) {
    framing.words = format!("{} - {}", framing.words, more.words);
    (framing.angle, framing.movement) = (framing.angle.or(more.angle), framing.movement.or(more.movement));
    framing.size = framing.size.take().or(more.size);
    framing.viewer = framing.viewer.take().or(more.viewer);
    framing.shoulder = framing.shoulder.take().or(more.shoulder);
}

/// How many dashes, colons and commas `tokens` start with.
fn marks(tokens: &[Token]) -> usize {
    tokens.iter().take_while(|token| matches!(token.shape, Shape::Comma | Shape::Semicolon)).count()
}

/// A dash or a bracket.
fn is_dash(token: &Token, text: &str) -> bool {
    token.shape == Shape::Comma && &text[token.range.clone()] != ","
}
