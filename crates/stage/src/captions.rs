//! Shows the words that cannot be acted, and settles how long the scene waits for them.
//!
//! What happens is always shown in full. A description runs over whatever follows, and gives way to what happens.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_script::Diagnostic;
use footlights_world::{Act, Caption, Cause, Intent, Origin, Request, Time};

use crate::boards::Boards;
use crate::live::Cue;

const MOST_WORDS: usize = 26;
/// A caption this short is taken in at a glance, and does not hold up the scene.
const GLANCE: usize = 5;
const SECONDS_A_WORD: f32 = 0.24;
/// How long a card stays up once it has been read, and how long if another is waiting.
const LINGER: Time = Time::millis(1200);
const CHANGE: Time = Time::millis(600);
/// The least that the scene waits for a caption, and the most for a description.
const MOMENT: Time = Time::millis(300);
const LOOK: Time = Time::millis(2000);
/// A stage that has been still and silent for this long goes on under its captions, and an empty one sooner.
const LULL: Time = Time::millis(5000);
const EMPTY_LULL: Time = Time::millis(3000);
/// How far the scene may get ahead of them.
const OVERRUN: Time = Time::millis(8000);
const UNFINISHED: char = '…';

impl Boards {
    /// Shows words that tell of something that happens.
    pub fn caption(&mut self, text: &str, origin: Origin, start: Time) -> Cue {
        let read = self.prompt(text, origin, start).end;
        Cue::between(start, read.min(self.lull_ends().max(self.soonest_after_captions(start))))
    }

    /// Shows the words of an act. A light, a sound or a look that is told at length is part of a description.
    pub fn caption_act(&mut self, act: &Act, origin: Origin, start: Time, library: &Library) -> Cue {
        let kind = library.action.get(&act.action).map(|action| action.kind);
        let is_atmosphere = matches!(kind, Some(Kind::Cue | Kind::Look | Kind::Emote | Kind::Manner));
        if is_atmosphere && act.words.split_whitespace().count() > MOST_WORDS {
            return self.describe(&act.words, origin, start);
        }
        self.caption(&act.words, origin, start)
    }

    /// Shows words that the scene must wait for, however long it has been still.
    pub fn prompt(&mut self, text: &str, origin: Origin, start: Time) -> Cue {
        let words = self.yet_to_show(text, origin);
        if words.is_empty() {
            return Cue::between(start, start);
        }
        self.leave_off_describing(start);
        let mut read = start;
        for card in cards(&words) {
            let from = self.put_up(card, origin, start);
            read = from + if words.len() <= GLANCE { MOMENT } else { reading_time(card.len()) };
        }
        Cue::between(start, read)
    }

    /// Shows as much of a description as can be shown while it is still to the point.
    pub fn describe(&mut self, text: &str, origin: Origin, start: Time) -> Cue {
        let (words, first) = (self.yet_to_show(text, origin), self.screen_is_free(start));
        for card in cards(&words) {
            if self.screen_is_free(start) > start + OVERRUN {
                self.leave_to_the_book(origin);
                break;
            }
            let from = self.put_up(card, origin, start);
            self.describing_from.get_or_insert(from);
        }
        let seen = first + if words.len() <= GLANCE { MOMENT } else { LOOK.min(reading_time(words.len())) };
        // Even one that is left out takes a frame, so that what follows has a beat of its own.
        Cue::between(start, seen.min(self.lull_ends()).max(start + Time::millis(80)))
    }

    /// The cue that a caption gives to `next`. What is acted of its own words is seen while they are read.
    pub fn cue_under(&self, caption: &Intent, cue: Cue, next: &Intent) -> Cue {
        let (whole, part) = (caption.origin.span, next.origin.span);
        let is_its_own = matches!(caption.request, Request::Caption(_))
            && matches!(next.request, Request::Act(_) | Request::Ensemble(_) | Request::Befall(_))
            && (whole.start..whole.end).contains(&part.start);
        let first = self.cards_of(caption.origin, cue.start).first().filter(|_| is_its_own);
        first.map_or(cue, |first| Cue { end: cue.end.min(self.soonest_after_captions(first.start)), ..cue })
    }

    /// The last cards, if they are of the words at `origin` and go up no sooner than `start`.
    pub fn cards_of(&self, origin: Origin, start: Time) -> &[Caption] {
        let captions = &self.scene.captions;
        let own = captions.iter().rev().take_while(|card| card.origin == origin && card.start >= start).count();
        &captions[captions.len() - own..]
    }

    /// Withdraws the cards of description that would keep the curtain from falling at `end`.
    pub fn wind_up_captions(&mut self, end: Time) {
        self.leave_off_describing(end.max(self.stirred_until() + LULL));
    }

    /// One sentence may ask for several things that cannot be done, and one that is planned again may have been begun.
    fn yet_to_show<'a>(&self, text: &'a str, origin: Origin) -> Vec<&'a str> {
        let rest = match self.scene.captions.last() {
            Some(last) if last.origin.id == origin.id && text.ends_with(&last.text) => "",
            Some(last) if last.origin == origin => text.split_once(&last.text).map_or(text, |(_, rest)| rest),
            _ => text,
        };
        rest.split_whitespace().collect()
    }

    /// Gives the moment at which the card goes up.
    fn put_up(&mut self, card: &[&str], origin: Origin, due: Time) -> Time {
        let start = self.screen_is_free(due);
        if let Some(last) = self.scene.captions.last_mut() {
            last.end = last.end.min(start);
        }
        let end = start + reading_time(card.len()) + LINGER;
        self.scene.captions.push(Caption { text: card.join(" "), start, end, origin });
        start
    }

    fn screen_is_free(&self, due: Time) -> Time {
        let Some(last) = self.scene.captions.last() else { return due };
        let least = (reading_time(last.text.split(' ').count()) + CHANGE).max(LINGER);
        due.max(last.end.min(last.start + least))
    }

    /// Withdraws the cards of description that have not gone up by `time`.
    fn leave_off_describing(&mut self, time: Time) {
        let Some(from) = self.describing_from.take() else { return };
        let kept = self.scene.captions.partition_point(|card| card.start < from || card.start <= time);
        for card in self.scene.captions.split_off(kept) {
            self.leave_to_the_book(card.origin);
        }
    }

    fn leave_to_the_book(&mut self, origin: Origin) {
        let begun = self.scene.captions.last_mut().filter(|last| last.origin == origin);
        if let Some(last) = begun.filter(|last| !last.text.ends_with(['.', '!', '?', UNFINISHED])) {
            last.text = format!("{}{UNFINISHED}", last.text.trim_end_matches([',', ';', ':']));
        }
        let message = "the scene does not wait for all of this description, so it is left to the prompt book";
        if self.notes.last().is_none_or(|last| last.span != origin.span) {
            self.notes.push(Diagnostic::note(origin.span, message));
        }
    }

    fn soonest_after_captions(&self, start: Time) -> Time {
        self.scene.captions.last().map_or(start, |last| last.end - OVERRUN).max(start + MOMENT)
    }

    /// When the audience will have waited long enough.
    fn lull_ends(&self) -> Time {
        self.stirred_until() + if self.now.people.iter().any(Option::is_some) { LULL } else { EMPTY_LULL }
    }

    /// When the last line or deed is over.
    fn stirred_until(&self) -> Time {
        let steps = self.scene.steps.iter();
        let deeds =
            steps.filter(|step| step.kind != Kind::Look && !matches!(step.cause, Cause::Character | Cause::Group));
        deeds.map(|step| step.end).chain(self.scene.lines.iter().map(|line| line.end)).max().unwrap_or_default()
    }
}

fn reading_time(words: usize) -> Time {
    Time::from_seconds(words as f32 * SECONDS_A_WORD)
}

/// Splits a long caption, at its punctuation where it can.
fn cards<'a>(mut words: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let mut cards = Vec::new();
    while words.len() > MOST_WORDS {
        let most = MOST_WORDS.min(words.len() - GLANCE);
        let is_break = |word: &str, marks: &[char]| word.ends_with(marks) && !may_be_title(word);
        let after = |marks: &[char]| (GLANCE..most).rev().find(|&count| is_break(words[count - 1], marks));
        let count = after(&['.', '!', '?', ';']).or_else(|| after(&[',', ':'])).unwrap_or(most.min(words.len() / 2));
        let (card, rest) = words.split_at(count);
        cards.push(card);
        words = rest;
    }
    cards.extend((!words.is_empty()).then_some(words));
    cards
}

/// "Mrs." ends no sentence.
fn may_be_title(word: &str) -> bool {
    word.len() <= 4 && word.starts_with(char::is_uppercase) && word.ends_with('.')
}
