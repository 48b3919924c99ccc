//! Takes out of a direction what it says to the camera, and leaves the rest to be acted.
//!
//! `jargon` finds the phrases, `sighting` settles who or what they are of, and `picture` reads the names of files.

mod jargon;
mod picture;
mod sighting;

use std::borrow::Cow;
use std::ops::Range;

use footlights_library::camera_phrase::{CameraPhrase, Need, Vantage};
use footlights_library::words::Class;
use footlights_script::{Diagnostic, Direction, Form, LineId, Text};
use footlights_world::{CameraCue, CameraOrder, Framing, Reference, SceneBrief, TransitionKind};

pub(crate) use self::jargon::Jargon;
use self::jargon::{Context, is_in_capitals};
use self::sighting::Sighting;
use crate::direction::{MOST_WORDS_IN_A_SENTENCE, Passage, Standing};
use crate::scene::Reader;
use crate::token::{Shape, Token, tokenize};

/// How many words may come between a move and the link to where it ends: "up from the muddy road to Ada".
const LONGEST_PATH: usize = 10;

/// What one sentence leaves for the next to know of the camera.
#[derive(Default)]
pub(crate) struct Viewfinder {
    /// The direction that is about to be read is labelled as a shot.
    pub is_labelled: bool,
    /// The last shot has named no subject, and takes that of the next sentence.
    is_waiting: bool,
}

/// Some phrases in a row, and what they ask for together: "WIDE - LOW ANGLE".
struct Order {
    /// Its size and the rest, with none of its patterns.
    asked: CameraPhrase,
    /// Among the tokens of its sentence, with any link to its subject.
    tokens: Range<usize>,
    owner: Option<Range<usize>>,
    /// It ends with a word that leads to a subject.
    is_linked: bool,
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
        self.read_sentence(&rest, passage);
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

    /// Reads words that are known to be a shot and nothing else. What it is of is added to the scene's things.
    pub(crate) fn read_pinned_shot(mut self, words: &str, brief: &mut SceneBrief) -> Result<Framing, String> {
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
        for mention in self.inventory.mentions {
            if brief.things.iter().all(|known| known.description.noun != mention.description.noun) {
                brief.things.push(footlights_world::Mention { carried_by: None, ..mention });
            }
        }
        Ok(Framing { words: words.to_owned(), ..framing.clone() })
    }

    /// The first order that opens one of the clauses of a sentence.
    fn next_order(&mut self, tokens: &[Token], passage: &Passage, context: Context) -> Option<Order> {
        let text = passage.text.as_str();
        let first = tokens.iter().position(|token| !token.shape.is_punctuation())?;
        (first..tokens.len()).find_map(|at| {
            let context = match tokens[first..at].last() {
                None => context,
                // "ADA - CLOSE".
                Some(before) if is_dash(before, text) && is_in_capitals(&tokens[at..]) => Context::Theatre,
                Some(before) if self.is_joint(before) || tokens[at].word == "we" => Context::Clause,
                Some(_) => return None,
            };
            let order = self.order_at(tokens, at, text, context)?;
            let is_meant = match order.asked.subject {
                Need::Required => self.names_a_sight(&tokens[order.tokens.end..], passage),
                // A play opens by telling what "we see", and means its set.
                Need::Incidental if order.asked.transition.is_none() => {
                    passage.standing != Standing::Setting
                        && !(self.script.form == Form::Play && self.roll_calls.is_empty())
                }
                _ => true,
            };
            is_meant.then_some(order)
        })
    }

    fn order_at(&self, tokens: &[Token], start: usize, text: &str, context: Context) -> Option<Order> {
        let jargon = &self.lexicon.jargon;
        let mut order = Order { asked: CameraPhrase::default(), tokens: start..start, owner: None, is_linked: false };
        let mut next = Some((start, jargon.phrase(&tokens[start..], text, context)?));
        while let Some((at, (phrase, fit))) = next {
            order.add(phrase);
            order.owner = fit.owner.map(|owner| at + owner.start..at + owner.end).or(order.owner);
            order.tokens.end = at + fit.length;
            order.is_linked = jargon.link.length(&tokens[order.tokens.end - 1..order.tokens.end]) > 0;
            let at = order.tokens.end + marks(&tokens[order.tokens.end..]);
            let context =
                if is_in_capitals(&tokens[at..]) || context == Context::Certain { context } else { Context::Theatre };
            let is_more = |(more, _): &(&CameraPhrase, _)| more.subject != Need::Required && !more.releases;
            let more = jargon.phrase(&tokens[at..], text, context).filter(is_more);
            next = more.filter(|_| !order.asked.releases).map(|more| (at, more));
        }
        let mut at = order.tokens.end + jargon.filler.run(&tokens[order.tokens.end..]);
        let is_link = |at: &usize| jargon.link.length(&tokens[*at..]) > 0;
        if !is_link(&at) && jargon.path.length(&tokens[at..]) > 0 && order.asked.subject != Need::Incidental {
            let way = tokens[at..].iter().take(LONGEST_PATH).take_while(|token| !token.shape.is_punctuation()).count();
            at = (at..at + way).find(is_link).unwrap_or(at + jargon.path.run(&tokens[at..]));
        }
        at += if is_link(&(at + marks(&tokens[at..]))) { marks(&tokens[at..]) } else { 0 };
        let link = jargon.link.length(&tokens[at..]);
        (order.tokens.end, order.is_linked) = (at + link, order.is_linked || link > 0);
        Some(order)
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
            let message = format!(
                "\"{}\" is not someone or something in the scene, so {outcome}",
                &text.as_str()[unseen.clone()]
            );
            let note = Diagnostic::note(text.span_of(unseen), message);
            self.reading.diagnostics.push(note.with_hint("name one of the cast, a prop or a piece of the set"));
        }
        if is_of_nothing && (unseen.is_some() || asked.subject == Need::Incidental && asked.size.is_none()) {
            return rest;
        }

        let mut framing = Framing { size, angle: asked.angle, movement: asked.movement, ..Framing::default() };
        if let Some(vantage) = asked.vantage {
            // "POV - ADA" is what she sees, and "POV - the door" is what whoever was last spoken of does.
            let is_theirs = owner.is_none() && matches!(subjects[..], [Reference::Person(_)]) && !order.is_linked;
            let named = subjects
                .pop_if(|_| is_theirs)
                .and_then(|it| if let Reference::Person(name) = it { Some(name) } else { None });
            let last = || self.last_in_mind(&subjects);
            let role = owner.map(|role| self.cast.name(role).to_owned()).or(named).or_else(last);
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
                let range = tokens[0].range.start..end.max(tokens[0].range.end);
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

    /// Whether a clause may start after this token.
    fn is_joint(&self, token: &Token) -> bool {
        let links = [Class::And, Class::Then, Class::While, Class::When, Class::Meanwhile];
        token.shape.is_punctuation() || links.into_iter().any(|class| self.lexicon.entry(&token.word).is(class))
    }
}

/// Whether a line that is typed by itself opens with words for the camera.
pub(crate) fn opens_with_order(line: &str, lexicon: &crate::lexicon::Lexicon) -> bool {
    let phrase = lexicon.jargon.phrase(&tokenize(line, lexicon), line, Context::Narrative);
    phrase.is_some()
}

impl Order {
    /// Of two phrases that disagree, the first is heeded.
    fn add(&mut self, more: &CameraPhrase) {
        let asked = &mut self.asked;
        if self.tokens.is_empty() || asked.subject == Need::Incidental || more.subject == Need::Optional {
            asked.subject = more.subject;
        }
        if asked.size.is_none() {
            (asked.size, asked.size_for_prop) = (more.size.clone(), more.size_for_prop.clone());
        }
        (asked.angle, asked.movement) = (asked.angle.or(more.angle), asked.movement.or(more.movement));
        (asked.transition, asked.vantage) = (asked.transition.or(more.transition), asked.vantage.or(more.vantage));
        asked.releases |= more.releases;
    }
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
