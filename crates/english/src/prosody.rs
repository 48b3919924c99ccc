//! Times the words of a line from their spelling: syllables, stresses, and pauses at punctuation.
//!
//! The pace is about 170 words a minute with the pauses, at which a viewer can follow the line as a subtitle.

use footlights_library::words::Class;
use footlights_world::{Syllable, Time, Vowel, Word};

use crate::lexicon::Lexicon;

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

    let mut now = Time::ZERO;
    for (word, pause) in words.iter_mut().zip(pauses) {
        word.start = now;
        now += if word.syllables.is_empty() { Time::ZERO } else { ONSET };
        for syllable in &word.syllables {
            now += if syllable.stressed { STRESSED_SYLLABLE } else { WEAK_SYLLABLE };
        }
        for lingers in [word.accented, pause > Time::ZERO] {
            now += if lingers { LINGERING } else { Time::ZERO };
        }
        word.end = now;
        now += pause;
    }
    words
}

/// A word, not yet timed, and the pause after it.
fn sound(text: &str, lexicon: &Lexicon) -> (Word, Time) {
    let lower = text.to_lowercase().replace('’', "'");
    let bare = lower.trim_matches(|c: char| !c.is_alphanumeric());
    let mut syllables = Vec::new();
    for part in bare.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|part| !part.is_empty()) {
        let first = syllables.len();
        syllables.extend(syllables_of(&part.replace('\'', "")));
        let part_syllables = &mut syllables[first..];
        if !part_syllables.is_empty() && (part_syllables.len() > 1 || !lexicon.entry(part).is(Class::Weak)) {
            part_syllables[stress_of(part, part_syllables.len())].stressed = true;
        }
    }
    let pause = if lower.ends_with('.') && lexicon.entry(bare).is(Class::Abbreviation) {
        Time::ZERO
    } else {
        pause_after(text)
    };
    (Word { text: text.to_owned(), start: Time::ZERO, end: Time::ZERO, syllables, accented: false }, pause)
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

/// Which of `count` syllables has the stress, by the commonest rules of English.
fn stress_of(word: &str, count: usize) -> usize {
    const BEFORE_THE_ENDING: [&str; 7] = ["tion", "tions", "sion", "ic", "ics", "cious", "cial"];
    const WEAK_PREFIXES: [&str; 12] = ["be", "de", "re", "ex", "en", "con", "dis", "mis", "for", "ab", "ag", "un"];
    if BEFORE_THE_ENDING.iter().any(|ending| word.ends_with(ending)) {
        return count.saturating_sub(2);
    }
    if count > 3 {
        return count - 3;
    }
    usize::from(count > 1 && WEAK_PREFIXES.iter().any(|prefix| word.starts_with(prefix)))
}

/// The syllables of a run of lower-case letters and digits, without stress.
fn syllables_of(word: &str) -> Vec<Syllable> {
    let letters: Vec<char> = word.chars().collect();
    let mut syllables = Vec::new();
    let mut labial = false;
    let mut at = 0;
    while let Some(&letter) = letters.get(at) {
        let run = letters[at..].iter().take(3).take_while(|&&c| vowel_of(c).is_some()).count();
        let is_glide = letter == 'y' && at == 0 && run > 1;
        if run == 0 || is_glide {
            labial |= "bmpбмпβμπ".contains(letter);
            syllables.extend(unspelt_syllable(letter, at));
            at += 1;
            continue;
        }
        if syllables.is_empty() || !is_silent_ending(&letters, at) {
            syllables.push(Syllable { vowel: shape_of(&letters[at..at + run]), stressed: false, labial });
        }
        labial = false;
        at += run;
    }
    if syllables.is_empty() {
        syllables.push(Syllable { vowel: Vowel::Ih, stressed: false, labial });
    }
    syllables
}

/// A syllable for a digit, or for a character of a script whose vowels are not known here.
fn unspelt_syllable(letter: char, at: usize) -> Option<Syllable> {
    /// Scripts from here on, such as kana, hanzi and hangul, mostly write a syllable with one character.
    const FIRST_SYLLABIC: char = '\u{2e80}';
    /// Scripts from here on are not Latin, Greek or Cyrillic, and take about two characters for a syllable.
    const FIRST_UNKNOWN: char = '\u{530}';
    const SHAPES: [Vowel; 5] = [Vowel::Aa, Vowel::Ih, Vowel::Oh, Vowel::Ee, Vowel::Ou];
    let sounds = letter.is_numeric() || letter >= FIRST_SYLLABIC || (letter >= FIRST_UNKNOWN && at.is_multiple_of(2));
    sounds.then(|| Syllable { vowel: SHAPES[letter as usize % SHAPES.len()], stressed: false, labial: false })
}

/// The e of "make", "makes" and "walked", but not of "table", "horses" or "wanted".
fn is_silent_ending(letters: &[char], at: usize) -> bool {
    let syllabic_l = matches!(letters[..at], [.., before, 'l'] if vowel_of(before).is_none() && before != 'l');
    match (&letters[..at], &letters[at..]) {
        _ if syllabic_l => false,
        (_, ['e'] | ['e', 'l', 'y']) => true,
        ([.., before], ['e', 'd']) => !"td".contains(*before),
        ([.., before], ['e', 's']) => !"sxzcgh".contains(*before),
        _ => false,
    }
}

fn shape_of(vowels: &[char]) -> Vowel {
    match vowels {
        ['o', 'o' | 'u', ..] | ['e', 'u', ..] => Vowel::Ou,
        ['a', 'u', ..] => Vowel::Oh,
        ['a', 'i' | 'y', ..] => Vowel::Ee,
        ['e', 'e' | 'a', ..] => Vowel::Ih,
        _ => vowels.first().copied().and_then(vowel_of).unwrap_or(Vowel::Ih),
    }
}

fn vowel_of(letter: char) -> Option<Vowel> {
    const LETTERS: [(&str, Vowel); 5] = [
        ("aàáâãäåæаяαά", Vowel::Aa),
        ("eèéêëěеэєεέ", Vowel::Ee),
        ("iyìíîïýиыіїιίηήυύ", Vowel::Ih),
        ("oòóôõöøœоёοόωώ", Vowel::Oh),
        ("uùúûüůую", Vowel::Ou),
    ];
    LETTERS.iter().find(|(letters, _)| letters.contains(letter)).map(|&(_, vowel)| vowel)
}
