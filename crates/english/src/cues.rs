//! Takes the measured phrases out of a sentence: "after ten seconds", "for a minute", "at two metres", "on her left".
//!
//! They may stand almost anywhere, and the grammar has no use for them. What they say goes to the intents of the clause
//! that they were in.

use footlights_library::crowd::Measure;
use footlights_library::words::Class;
use footlights_script::{Diagnostic, Form, Text};
use footlights_world::{Intent, Request, Route, Time, Timing};

use crate::groups::number;
use crate::scene::Reader;
use crate::syntax::Clause;
use crate::term::joined;
use crate::token::Token;

/// In seconds. A longer time is a jump in the story, and nobody wants to watch it pass.
const LONGEST_WAIT: f32 = 120.0;
/// In metres.
const FOLLOWING_DISTANCES: (f32, f32) = (0.5, 30.0);

/// What the sentence that is being read says of when things happen, and of how far apart.
#[derive(Default)]
pub(crate) struct Cues {
    /// Each with the byte of the text that it is next to, in the clause that it is for.
    times: Vec<(usize, Cue)>,
    /// The timing of whatever is next asked for.
    pending: Option<Timing>,
    /// The distance and the angle that a follower keeps.
    pub keeping: (Option<f32>, Option<f32>),
    /// Where in the source it starts.
    pub sentence_start: u32,
}

#[derive(Clone, Copy)]
enum Cue {
    Starts(Timing),
    /// What comes next starts this long after.
    Lasts(Time),
}

impl Reader<'_> {
    /// The tokens of a sentence, without those phrases.
    pub(crate) fn take_cues(&mut self, tokens: &[Token], text: &Text) -> Vec<Token> {
        let start = tokens.first().map_or(0, |first| text.span_of(first.range.clone()).start);
        self.cues = Cues { pending: self.cues.pending, sentence_start: start, ..Cues::default() };
        let is_following = tokens.iter().any(|token| self.lexicon.entry(&token.word).is(Class::Following));
        let (mut kept, mut at): (Vec<Token>, _) = (Vec::new(), 0);
        while let Some(token) = tokens.get(at) {
            let rest = &tokens[at..];
            if let Some((cue, length)) = self.time_told(rest) {
                let is_link = |last: &Token| {
                    last.shape.is_punctuation() || self.lexicon.entry(&last.word).is_any(&[Class::And, Class::Then])
                };
                let next = rest[length..].iter().find(|next| !next.shape.is_punctuation());
                let last = kept.iter().rfind(|last| !last.shape.is_punctuation());
                let neighbour = if kept.last().is_none_or(is_link) { next.or(last) } else { last };
                let cue = cue.or_else(|| {
                    let message = format!(
                        "a wait of more than {LONGEST_WAIT} seconds is not played, so the scene goes straight on"
                    );
                    self.reading
                        .diagnostics
                        .push(Diagnostic::note(text.span_of(token.range.start..rest[length - 1].range.end), message));
                    None
                });
                match (neighbour, cue) {
                    (Some(word), Some(cue)) if !self.lexicon.entry(&word.word).is(Class::Then) || next.is_some() => {
                        self.cues.times.push((word.range.start, cue))
                    }
                    (_, Some(Cue::Starts(timing))) => self.cues.pending = Some(timing),
                    _ => {}
                }
                at += length;
            } else if let Some(length) = self.keeping_told(rest, is_following) {
                at += length;
            } else {
                kept.push(token.clone());
                at += 1;
            }
        }
        kept
    }

    /// The cue that `tokens` start with, which is `None` if it is too long to play, and how many of them it takes.
    fn time_told(&self, tokens: &[Token]) -> Option<(Option<Cue>, usize)> {
        let is_prose = self.script.form == Form::Prose;
        let words = tokens.iter().take_while(|token| !token.shape.is_punctuation()).count();
        let is_last = words > 0 && tokens[words..].iter().all(|token| token.shape.is_punctuation());
        if is_prose && is_last && words <= 4 && self.lexicon.entry(&joined(&tokens[..words])).is(Class::Meanwhile) {
            return Some((Some(Cue::Starts(Timing::With)), words));
        }
        let lead = tokens.first().map(|first| first.word.as_str()).filter(|word| ["after", "for"].contains(word));
        let mut at = usize::from(lead.is_some());
        let (seconds, length) = self.measured(&tokens[at..], |measure| measure.seconds)?;
        at += length;
        let is_later = |&length: &usize| {
            tokens.get(at..at + length).is_some_and(|it| self.lexicon.entry(&joined(it)).is(Class::Later))
        };
        let tail = (1..=2).find(is_later);
        // In a play, "after a minute" is a way of saying "presently".
        let is_counted = tokens[..at].iter().all(|token| token.word != "a");
        let is_played = seconds <= LONGEST_WAIT;
        let time = Time::from_seconds(seconds.min(LONGEST_WAIT));
        let cue = match (lead, tail) {
            _ if !(is_prose || is_counted && is_played && self.delivery.is_none()) => return None,
            (Some("for"), _) if is_prose => Cue::Lasts(time),
            (Some("after"), _) | (None, Some(_)) => Cue::Starts(Timing::Later(time)),
            _ => return None,
        };
        Some((is_played.then_some(cue), at + tail.unwrap_or(0)))
    }

    /// Notes the distance or the side that `tokens` start with, and says how many of them it takes.
    fn keeping_told(&mut self, tokens: &[Token], is_following: bool) -> Option<usize> {
        let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
        let lead = match [word(0), word(1), word(2), word(3)] {
            ["at", "a" | "an", "distance" | "angle", "of"] => 4,
            ["at", ..] => 1,
            _ => 0,
        };
        if let Some((metres, length)) = self.measured(&tokens[lead..], |measure| measure.metres) {
            let is_behind = word(lead + length) == "behind";
            let ends = tokens.get(lead + length + 1).is_none_or(|next| next.shape.is_punctuation());
            let is_told = is_following || (is_behind && self.script.form == Form::Prose);
            self.cues.keeping.0 = Some(is_told.then(|| metres.clamp(FOLLOWING_DISTANCES.0, FOLLOWING_DISTANCES.1))?);
            return Some(lead + length + usize::from(is_behind && ends));
        }
        if !is_following {
            return None;
        }
        if let Some((degrees, length)) = self.measured(&tokens[lead..], |measure| measure.degrees) {
            self.cues.keeping.1 = Some(degrees.min(360.0));
            return Some(lead + length);
        }
        let is_owned =
            self.lexicon.entry(word(1)).is(Class::Possessive) || (word(1) == "the" && self.script.form == Form::Prose);
        let across = self.lexicon.entry(word(2)).as_a(Class::Area)?.across.filter(|&across| across != 0.0)?;
        let angle =
            (["on", "to", "at"].contains(&word(0)) && is_owned).then(|| self.cues.keeping.1.map_or(90.0, f32::abs))?;
        self.cues.keeping.1 = Some(angle.copysign(across));
        Some(3 + usize::from(word(3) == "side"))
    }

    /// "About ten more seconds", "half a minute", "a few paces": the amount, and how many tokens it takes.
    fn measured(&self, tokens: &[Token], unit: impl Fn(&Measure) -> Option<f32>) -> Option<(f32, usize)> {
        let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
        let start = usize::from(
            self.lexicon.entry(word(0)).is(Class::Roughly) && !self.lexicon.glossary.measures.contains_key(word(1)),
        );
        let (count, length) = number(tokens.get(start..)?, self.lexicon).or_else(|| {
            match [word(start), word(start + 1), word(start + 2)] {
                ["half", "a", _] => Some((0.5, 2)),
                ["a", "few", _] => Some((3.0, 2)),
                ["a", "couple", "of"] => Some((2.0, 3)),
                ["several" | "some", ..] => Some((5.0, 1)),
                ["a" | "another", ..] => Some((1.0, 1)),
                _ => None,
            }
        })?;
        let at = start + length + usize::from(word(start + length) == "more");
        Some((count as f32 * unit(self.lexicon.glossary.measures.get(word(at))?)?, at + 1))
    }

    /// Whether a clause says only that another waits for someone to get there: "when they arrive".
    pub(crate) fn tells_arrival(&self, clause: &Clause) -> bool {
        let is_timely = clause.opens_with(Class::When)
            || clause.opens_with(Class::After)
            || clause.terms.first().is_some_and(|it| it.word == "once");
        let is_bare = !clause
            .complements
            .iter()
            .any(|it| matches!(it, crate::syntax::Complement::Particle(_) | crate::syntax::Complement::Quality(_)));
        let is_under_way = |intent: &Intent| match &intent.request {
            Request::Ensemble(ensemble) => ensemble.route != Route::Off,
            Request::Act(act) => {
                self.script.form == Form::Prose && self.kind_of(act) == Some(footlights_library::action::Kind::Move)
            }
            _ => false,
        };
        let earlier =
            self.reading.intents.iter().rev().find(|intent| intent.origin.span.start < self.cues.sentence_start);
        let is_of_people = clause
            .subject
            .iter()
            .all(|it| it.head.name.is_some() || it.head.is_any(&[Class::SubjectPronoun, Class::Everyone]));
        is_timely && is_bare && is_of_people && clause.has_verb(Class::Arriving) && earlier.is_some_and(is_under_way)
    }

    /// Has the intents from `first` on wait for an arrival, or the next to be asked for if there are none yet.
    pub(crate) fn await_arrival(&mut self, first: usize) {
        self.cues.pending = Some(Timing::OnArrival);
        self.cue_from(first);
    }

    /// Gives the intents of a clause, from `first` on, the timing that was told for it.
    pub(crate) fn cue_clause(&mut self, clause: &Clause, first: usize) {
        let own: Vec<_> =
            self.cues.times.extract_if(.., |(at, _)| *at < clause.range.end).map(|(_, cue)| cue).collect();
        let starts = own.iter().find_map(|cue| if let Cue::Starts(timing) = cue { Some(*timing) } else { None });
        self.cues.pending = starts.or(self.cues.pending);
        self.cue_from(first);
        for cue in own {
            if let Cue::Lasts(time) = cue {
                self.cues.pending = Some(Timing::Later(time));
                if let Some(Intent { request: Request::Ensemble(ensemble), .. }) = self.reading.intents.last_mut() {
                    ensemble.is_lasting = true;
                }
            }
        }
    }

    fn cue_from(&mut self, first: usize) {
        let Some((before, [own, rest @ ..])) = self.reading.intents.split_at_mut_checked(first) else { return };
        own.timing = match (self.cues.pending.take(), before.last().map(|last| &last.request)) {
            (None, _) => return,
            (Some(Timing::With), _) if own.timing == Timing::Already => return,
            // A wait is counted from the start of what goes before, and nobody means that of a speech.
            (Some(Timing::Later(wait)), Some(Request::Say(say))) => {
                Timing::Later(wait + say.words.last().map_or(Time::ZERO, |word| word.end))
            }
            (Some(timing), _) => timing,
        };
        rest.iter_mut().filter(|it| it.timing == Timing::Already).for_each(|it| it.timing = Timing::With);
    }

    /// A speech ends any wait that nothing has taken up.
    pub(crate) fn cue_speech(&mut self, first: usize) {
        self.cue_from(first);
        self.cues.pending = None;
    }
}
