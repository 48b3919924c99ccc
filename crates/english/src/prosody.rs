//! Times the words of a line: a phrase by its syllables and stresses, and the words in it by their phones.
//!
//! The pace is about 170 words a minute with the pauses, at which a viewer can follow the line as a subtitle.

use footlights_library::Library;
use footlights_library::words::Class;
use footlights_world::{Syllable, Time, Vowel, Word};

use crate::lexicon::Lexicon;
use crate::pronunciation::pronounce;

/// What any word takes beyond its syllables, so that a run of short words is not gabbled.
const ONSET: Time = Time::millis(35);
const WEAK_SYLLABLE: Time = Time::millis(145);
const STRESSED_SYLLABLE: Time = Time::millis(255);
/// What an accent adds to a word, and what ending a phrase does.
const LINGERING: Time = Time::millis(50);
const PAUSE_AT_COMMA: Time = Time::millis(200);
const PAUSE_AT_DASH: Time = Time::millis(320);
const PAUSE_AT_STOP: Time = Time::millis(450);
/// Speakers do not run on for longer than this without leaning on a word.
const MOST_WORDS_IN_A_PHRASE: usize = 8;

/// The words of `line`, timed from its start.
pub(crate) fn time_words(line: &str, lexicon: &Lexicon) -> Vec<Word> {
    let (mut words, pauses): (Vec<Word>, Vec<Time>) = line.split_whitespace().map(|text| sound(text, lexicon)).unzip();
    accent(&mut words, &pauses);

    let (mut now, mut first) = (Time::ZERO, 0);
    for run in pauses.split_inclusive(|&pause| pause > Time::ZERO) {
        let (phrase, pause) = (&mut words[first..first + run.len()], run[run.len() - 1]);
        let lingering = if pause > Time::ZERO { LINGERING } else { Time::ZERO };
        let length = phrase.iter().map(length_of).fold(lingering, |sum, length| sum + length);
        share_out(phrase, now, length, lexicon.library);
        (now, first) = (now + length + pause, first + run.len());
    }
    words
}

/// What a word adds to the length of its phrase.
fn length_of(word: &Word) -> Time {
    let onset = if word.syllables.is_empty() { Time::ZERO } else { ONSET };
    let syllables = word.syllables.iter().map(|it| if it.stressed { STRESSED_SYLLABLE } else { WEAK_SYLLABLE });
    syllables.chain(word.accented.then_some(LINGERING)).fold(onset, |sum, length| sum + length)
}

/// Divides the time of a phrase as a speaker does, who hurries over small words and draws out the last.
fn share_out(phrase: &mut [Word], start: Time, length: Time, library: &Library) {
    const DRAWN_OUT: f32 = 0.1;
    let last = phrase.iter().rposition(|word| !word.syllables.is_empty());
    let weight = |(at, word): (usize, &Word)| match word.weight(library) {
        weight if Some(at) == last => weight + DRAWN_OUT,
        weight if word.syllables.iter().any(|syllable| syllable.stressed) => weight,
        weight => weight * 0.85,
    };
    let weights: Vec<f32> = phrase.iter().enumerate().map(weight).collect();
    let (whole, mut so_far) = (weights.iter().sum::<f32>().max(f32::EPSILON), 0.0);
    for (word, weight) in phrase.iter_mut().zip(weights) {
        word.start = start + length.scaled(so_far / whole);
        so_far += weight;
        word.end = start + length.scaled(so_far / whole);
    }
}

/// A word, not yet timed, and the pause after it.
fn sound(text: &str, lexicon: &Lexicon) -> (Word, Time) {
    let lower = text.to_lowercase().replace('’', "'");
    let entry = lexicon.entry(lower.trim_matches(|c: char| !c.is_alphanumeric()));
    let mut phones = pronounce(text);
    let mut syllables = syllables_of(&phones, lexicon.library);
    if let [only] = &mut syllables[..]
        && entry.is(Class::Weak)
    {
        (only.stressed, phones) = (false, phones.replace('1', ""));
    }
    let pause = if lower.ends_with('.') && entry.is(Class::Abbreviation) { Time::ZERO } else { pause_after(text) };
    (Word { text: text.to_owned(), syllables, phones, ..Word::default() }, pause)
}

fn pause_after(text: &str) -> Time {
    let marks = text.chars().rev().take_while(|c| !c.is_alphanumeric());
    let pauses = marks.map(|mark| match mark {
        '.' | '!' | '?' | '…' | '。' | '！' | '？' | '؟' | '।' => PAUSE_AT_STOP,
        ';' | ':' | '-' | '–' | '—' => PAUSE_AT_DASH,
        ',' | '、' | '，' | '،' => PAUSE_AT_COMMA,
        _ => Time::ZERO,
    });
    pauses.max().unwrap_or_default()
}

/// Accents one word of each phrase: one written in capitals, or else the last that has a stress.
fn accent(words: &mut [Word], pauses: &[Time]) {
    let mut start = 0;
    for end in 1..=words.len() {
        if pauses[end - 1] == Time::ZERO && end < words.len() && end - start < MOST_WORDS_IN_A_PHRASE {
            continue;
        }
        let weight = |word: &Word| {
            let shouted = word.text.chars().filter(|c| c.is_uppercase()).count() > 1;
            (shouted, word.syllables.iter().any(|syllable| syllable.stressed))
        };
        let spoken = words[start..end].iter_mut().filter(|word| !word.syllables.is_empty());
        if let Some(word) = spoken.max_by_key(|word| weight(word)) {
            word.accented = true;
        }
        start = end;
    }
}

/// One for each vowel. Only the first stress counts, as the dictionary does not tell the lesser ones from it.
fn syllables_of(phones: &str, library: &Library) -> Vec<Syllable> {
    let (mut syllables, mut labial) = (Vec::<Syllable>::new(), false);
    for written in phones.split(' ') {
        let Some(phone) = library.phone.get(written.trim_end_matches('1')) else { continue };
        if phone.vowel {
            let stressed = written.ends_with('1') && syllables.iter().all(|syllable| !syllable.stressed);
            syllables.push(Syllable { vowel: Vowel::of(phone), stressed, labial });
        }
        labial = phone.closure >= 1.0;
    }
    // A hiss or a hum takes time too.
    if syllables.is_empty() && !phones.is_empty() {
        syllables.push(Syllable { vowel: Vowel::Ih, stressed: true, labial });
    }
    syllables
}
