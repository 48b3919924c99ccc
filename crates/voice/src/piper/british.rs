//! British pronunciations, from Misaki's dictionary. A word's own phones are American, and lack the lesser stresses.

use std::sync::LazyLock;

use misaki_rs::lexicon::TokenContext;
use misaki_rs::{Language, Lexicon, data};

use crate::utterance::Spoken;

/// `Lexicon::new` would put the American dictionary in the program too.
static DICTIONARY: LazyLock<Lexicon> = LazyLock::new(|| Lexicon {
    lang: Language::EnglishGB,
    cap_stresses: (0.5, 2.0),
    golds: data::load_gb_gold(),
    silvers: data::load_gb_silver(),
});

/// Misaki's symbols, and eSpeak's for the same.
const SYMBOLS: [(&str, &str); 11] = [
    ("ɪə", "iə"),
    ("ɛː", "eə"),
    ("A", "eɪ"),
    ("I", "aɪ"),
    ("W", "aʊ"),
    ("Y", "ɔɪ"),
    ("Q", "əʊ"),
    ("ʧ", "tʃ"),
    ("ʤ", "dʒ"),
    ("ᵊ", "ə"),
    ("ɾ", "t"),
];

/// In eSpeak's symbols. `runs_on` is whether the next word starts with a vowel, if there is one in the phrase.
pub(super) fn look_up(word: &Spoken, runs_on: Option<bool>) -> Option<String> {
    let spelling = word.spelling.replace('’', "'");
    let spelling = spelling.trim_matches(|it: char| !it.is_alphanumeric());
    let context = TokenContext { future_vowel: runs_on, future_to: false };
    let part = |part: &str| {
        // The dictionary asks for a part of speech, and would otherwise take these for the names of letters.
        let (part, tag) = match part {
            "a" => ("a", "DT"),
            "i" => ("I", "PRP"),
            _ => (part, "IN"),
        };
        let (sounds, _) = DICTIONARY.get_word(part, tag, word.accented.then_some(2.0), Some(&context))?;
        Some(SYMBOLS.iter().fold(sounds, |sounds, (own, espeak)| sounds.replace(own, espeak)))
    };
    let mut sounds: String = spelling.split('-').filter(|it| !it.is_empty()).map(part).collect::<Option<_>>()?;
    // A word that the dictionary spells out, or reads as another, would not fit the lips.
    let is_vowel = |it: char| "aeiouæɐɑɒɔəɛɜɪʊʌ".contains(it);
    let vowels = sounds.split(|it| !is_vowel(it)).filter(|run| !run.is_empty()).count();
    if vowels.abs_diff(word.segments.iter().filter(|it| it.phone.vowel).count()) > 1 {
        return None;
    }
    if sounds.starts_with('ə') && !sounds.starts_with("əʊ") {
        sounds.replace_range(..'ə'.len_utf8(), "ɐ");
    }
    let ends_in_r = word.segments.last().is_some_and(|it| it.name == "r" || it.name == "er");
    sounds.extend((ends_in_r && runs_on == Some(true)).then_some('ɹ'));
    Some(sounds)
}
