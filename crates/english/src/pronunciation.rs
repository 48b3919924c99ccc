//! Gives the phones of a written word, from Flite's dictionary and its rules for numbers and for unknown words.

use std::sync::{Arc, LazyLock};

use deunicode::deunicode_char;
use flite_rs::language::Language;
use flite_rs::{Engine, Utterance, normalize};

static ENGLISH: LazyLock<Arc<Language>> = LazyLock::new(|| Engine::new().language());

/// No word is longer. What is, is spoken only this far.
const MOST_LETTERS: usize = 64;

/// The phones of `written`, as a word of a performance has them. It may have punctuation, and be in any alphabet.
pub fn pronounce(written: &str) -> String {
    let latin = romanise(written);
    let is_part = |it: char| it.is_ascii_alphanumeric() || "'$%&".contains(it);
    // Points, commas and colons belong to a number, and part anything else.
    let has_figures = latin.contains(|it: char| it.is_ascii_digit());
    let parts = latin.split(|it: char| !(is_part(it) || has_figures && ".,:".contains(it)));
    let words = parts.map(|part| part.trim_matches(['.', ',', ':', '\''])).filter(|part| !part.is_empty());
    let phones: Vec<_> = words.flat_map(spell_out).flat_map(|word| phones_of(&word)).collect();
    phones.iter().map(|phone| phone.trim_end_matches('0')).collect::<Vec<_>>().join(" ")
}

/// In lower-case ASCII.
fn romanise(written: &str) -> String {
    /// Hebrew and Arabic leave their vowels unwritten.
    const ABJADS: std::ops::Range<char> = '\u{590}'..'\u{780}';
    let mut latin = String::new();
    for (at, letter) in written.chars().take(MOST_LETTERS).enumerate() {
        // A picture or a sign would be spelt as its name.
        let is_spoken = letter.is_alphanumeric() || letter.is_ascii() || letter == '’';
        latin.push_str(deunicode_char(letter).filter(|_| is_spoken).unwrap_or(" "));
        if ABJADS.contains(&letter) && letter.is_alphabetic() && at % 2 == 0 {
            latin.push('a');
        }
    }
    latin.to_lowercase()
}

/// The words that a number or an abbreviation stands for.
fn spell_out(part: &str) -> Vec<String> {
    let word = |word: &str| vec![word.to_owned()];
    match part {
        "mr" => return word("mister"),
        "mrs" => return word("missus"),
        "dr" => return word("doctor"),
        "st" => return word("saint"),
        "&" => return word("and"),
        _ if part.bytes().all(|it| it.is_ascii_lowercase() || it == b'\'') => return word(part),
        _ => {}
    }
    let mut utterance = Utterance::new();
    let tokens = utterance.create_relation("Token");
    let token = utterance.append(tokens, None);
    utterance.set_str(token, "name", part);
    normalize::token_to_words(&ENGLISH, &mut utterance, token).into_iter().map(|word| word.name).collect()
}

fn phones_of(word: &str) -> Vec<&'static str> {
    if let Some(phones) = ENGLISH.lexicon.lookup(word, None) {
        return phones;
    }
    let Some((stem, ending)) = word.rsplit_once('\'') else { return ENGLISH.lts.predict(word) };
    let mut phones = phones_of(stem);
    let last = phones.last().copied().unwrap_or_default();
    phones.extend_from_slice(match (ending, last) {
        ("s", "s" | "z" | "sh" | "zh" | "ch" | "jh") => &["ih", "z"],
        ("s", "p" | "t" | "k" | "f" | "th") => &["s"],
        ("s", _) => &["z"],
        ("ll", _) if last.starts_with(['a', 'e', 'i', 'o', 'u']) => &["l"],
        ("ll", _) => &["ax", "l"],
        ("ve", _) => &["v"],
        ("re", _) => &["r"],
        ("m", _) => &["m"],
        // In verse, the apostrophe is for a dropped letter: "lov'd", "e'er".
        ("d", _) if stem.len() > 2 && !ENGLISH.lexicon.contains(stem) => return phones_of(&format!("{stem}ed")),
        ("d", _) => &["d"],
        _ => return phones_of(&word.replace('\'', "")),
    });
    phones
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn words_are_sounded_as_they_are_read_aloud() {
        let line = "Hello, Mrs. Zorbling's 21st a I I'm you'll we're haven't won't he'd they've that's lov'd 'twas \
                    $3.50 1984 well--perhaps café Привет ... 🎭";
        let sounded: String =
            line.split(' ').map(|word| format!("{word}: {}", pronounce(word)).trim().to_owned() + "\n").collect();
        expect![[r#"
            Hello,: hh ax l ow1
            Mrs.: m ih1 s ax s
            Zorbling's: z ao1 r b ax l ih ng z
            21st: t w eh1 n t iy f er1 s t
            a: ax
            I: ay1
            I'm: ay1 m
            you'll: y uw1 l
            we're: w iy1 r
            haven't: hh ae1 v ax n t
            won't: w ow1 n t
            he'd: hh iy1 d
            they've: dh ey1 v
            that's: dh ae1 t s
            lov'd: l ah1 v d
            'twas: t w aa1 z
            $3.50: th r iy1 d aa1 l er z f ih1 f t iy s eh1 n t s
            1984: n ay1 n t iy1 n ey1 t iy f ao1 r
            well--perhaps: w eh1 l p er hh ae1 p s
            café: k ax f ey1
            Привет: p r ih v ax t
            ...:
            🎭:
        "#]]
        .assert_eq(&sounded);
    }
}
