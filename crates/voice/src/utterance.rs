//! A sentence or so of a line: what is spoken, and kept, as one piece.

use std::f32::consts::TAU;

use footlights_library::Library;
use footlights_world::{Dice, Segment, Time, Word};

use crate::{Clip, Colour, Fault, breath, pitch};

/// What makes the sound of words, in a voice of its own.
pub trait Engine {
    /// Samples a second.
    fn rate(&self) -> u32;

    /// What its resonances must be multiplied by, for it to sound as it is meant to.
    fn timbre(&self) -> f32 {
        1.0
    }

    /// Speaks words that have no pause among them, each at its time. Gives too the time at which the sound starts.
    fn speak(&self, phrase: &[Spoken]) -> Result<(f32, Vec<f32>), Fault>;
}

/// A word that has a sound.
#[derive(Debug, Clone, PartialEq)]
pub struct Spoken<'l> {
    /// There is always one.
    pub segments: Vec<Segment<'l>>,
    pub spelling: String,
    pub accented: bool,
    /// The stop, comma, question mark or exclamation mark that ends it.
    pub mark: Option<char>,
}

/// Its `Debug` form has all that its sound depends on, but for the engine.
#[derive(Debug, Clone, PartialEq)]
pub struct Utterance<'l> {
    /// Timed from the start of its sound.
    phrases: Vec<Vec<Spoken<'l>>>,
    /// When its sound ends.
    end: Time,
    colour: Colour,
}

impl<'l> Utterance<'l> {
    /// How long the sound may start before the first word, and go on after the last.
    pub const MARGIN: Time = Time::millis(250);
    /// A sentence with fewer words than this is kept with the next, so that the two have one level and one pitch.
    const FEW_WORDS: usize = 8;
    /// These bound the memory that any line takes.
    const MANY_WORDS: usize = 40;
    const LONGEST_WORD: Time = Time::millis(20_000);

    /// The utterances of a line, each with the moment of the line at which its sound starts.
    pub fn all_of(words: &[Word], colour: &Colour, library: &'l Library) -> Vec<(Time, Self)> {
        let (mut utterances, mut first) = (Vec::new(), 0);
        for (at, word) in words.iter().enumerate() {
            let count = at + 1 - first;
            let gap = words.get(at + 1).map(|next| next.start - word.end);
            let is_sentence = count >= Self::FEW_WORDS && mark_of(word).is_some_and(|mark| mark != ',');
            let is_long = count >= Self::MANY_WORDS || word.end - words[first].start > Self::LONGEST_WORD;
            if is_sentence || is_long || gap.is_none_or(|gap| gap > Self::LONGEST_WORD) {
                let start = words[first].start - Self::MARGIN;
                let is_cut = gap.is_none() && word.is_broken_off();
                utterances.extend(Self::new(&words[first..=at], start, is_cut, colour, library).map(|it| (start, it)));
                first = at + 1;
            }
        }
        utterances
    }

    fn new(words: &[Word], start: Time, is_cut: bool, colour: &Colour, library: &'l Library) -> Option<Self> {
        let spoken = |word: &Word| {
            let length = (word.end - word.start).min(Self::LONGEST_WORD);
            let moved = Word { start: word.start - start, end: word.start - start + length, ..word.clone() };
            let segments = Some(moved.segments(library)).filter(|segments| !segments.is_empty())?;
            Some(Spoken { segments, spelling: word.text.to_lowercase(), accented: word.accented, mark: mark_of(word) })
        };
        let phrases = words.chunk_by(|word, next| next.start <= word.end);
        let phrases = phrases.map(|phrase| phrase.iter().filter_map(spoken).collect::<Vec<_>>());
        let phrases: Vec<_> = phrases.filter(|phrase| !phrase.is_empty()).collect();
        let end = phrases.last()?.last()?.end() + if is_cut { Time::millis(20) } else { Self::MARGIN };
        Some(Self { phrases, end, colour: colour.clone() })
    }

    pub fn length(&self) -> Time {
        self.end
    }

    pub fn speak(&self, engine: &dyn Engine) -> Result<Clip, Fault> {
        // Sound that is played faster has higher resonances. It is spoken that much slower, so as to end up on time.
        let timbre = self.colour.timbre * engine.timbre();
        let mut clip = Clip::silence(self.end.seconds() * timbre, engine.rate());
        for phrase in &self.phrases {
            let (start, samples) =
                engine.speak(&phrase.iter().map(|word| word.stretched(timbre)).collect::<Vec<_>>())?;
            clip.add((start * clip.rate as f32).round() as isize, &samples);
        }
        clip.rate = (clip.rate as f32 * timbre).round() as u32;

        let (colour, notes) = (&self.colour, self.notes());
        if colour.breath < 1.0 {
            pitch::bend(&mut clip, |time, semitones| {
                let note = notes[..notes.partition_point(|&(start, _)| start <= time)].last().or(notes.first());
                let melody = note.map_or(semitones * colour.range, |&(_, note)| note);
                melody + colour.pitch - 12.0 * timbre.log2() + colour.tremor * (TAU * 5.6 * time).sin()
            });
        }
        breath::add(&mut clip, colour.breath.clamp(0.0, 1.0), dice_for(&self.phrases[0]));
        colour.finish(&mut clip);
        clip.trim(0.0, clip.seconds());
        Ok(clip)
    }

    /// When each note of the tune starts, which is a little before its vowel. The last is the key note.
    fn notes(&self) -> Vec<(f32, f32)> {
        let vowels = self.phrases.iter().flatten().flat_map(|word| &word.segments).filter(|it| it.phone.vowel);
        let starts = vowels.map(|vowel| vowel.start.seconds() - 0.05);
        let mut notes: Vec<_> = starts.zip(self.colour.tune.iter().copied().cycle()).collect();
        notes.last_mut().into_iter().for_each(|(_, note)| *note = 0.0);
        notes
    }
}

impl Spoken<'_> {
    pub(crate) fn start(&self) -> Time {
        self.segments[0].start
    }

    pub(crate) fn end(&self) -> Time {
        self.segments[self.segments.len() - 1].end
    }

    fn stretched(&self, by: f32) -> Self {
        let mut word = self.clone();
        word.segments.iter_mut().for_each(|it| (it.start, it.end) = (it.start.scaled(by), it.end.scaled(by)));
        word
    }
}

/// The same words always have the same chance.
pub(crate) fn dice_for(phrase: &[Spoken]) -> Dice {
    phrase.iter().fold(Dice::new(0), |dice, word| dice.about(&word.spelling))
}

fn mark_of(word: &Word) -> Option<char> {
    let ending = &word.text[word.text.trim_end_matches(|it: char| !it.is_alphanumeric()).len()..];
    let marks = [('?', "?？؟"), ('!', "!！"), (',', "-–—…,;:、，،"), ('.', ".。।")];
    marks.into_iter().find(|(_, forms)| ending.contains(|it| forms.contains(it))).map(|(mark, _)| mark)
}
