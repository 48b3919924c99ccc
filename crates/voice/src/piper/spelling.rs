//! Writes phones as eSpeak would, since that is what Piper's voices were taught to read.

use footlights_world::Segment;

use super::{PiperConfig, british};
use crate::utterance::Spoken;

/// The numbers of the symbols for a phrase; and where among them each word starts, and the last ends.
pub(super) fn spell(phrase: &[Spoken], config: &PiperConfig) -> (Vec<i32>, Vec<usize>) {
    let number = |symbol: char| config.phoneme_id_map.get(symbol.encode_utf8(&mut [0; 4]))?.first().copied();
    let blank = number('_').unwrap_or(0);
    // A symbol that a voice lacks is left out.
    let write =
        |symbols: &mut Vec<i32>, text: &str| symbols.extend(text.chars().filter_map(number).flat_map(|it| [it, blank]));
    let is_american = config.espeak.voice.eq_ignore_ascii_case("en-us");

    let (mut symbols, mut edges) = (vec![number('^').unwrap_or(blank), blank], vec![1]);
    for (at, word) in phrase.iter().enumerate() {
        write(&mut symbols, if at > 0 { " " } else { "" });
        write(&mut symbols, &transcribe(word, phrase.get(at + 1), is_american));
        // Even a word with no symbols has something to take its time.
        symbols.extend((edges.last() == Some(&symbols.len())).then_some(blank));
        edges.push(symbols.len());
    }
    write(&mut symbols, &phrase[phrase.len() - 1].mark.unwrap_or(',').to_string());
    symbols.push(number('$').unwrap_or(blank));
    (symbols, edges)
}

fn transcribe(word: &Spoken, next: Option<&Spoken>, is_american: bool) -> String {
    let runs_on = next.map(|next| next.segments[0].phone.vowel);
    let british = if is_american { None } else { british::look_up(word, runs_on) };
    british.unwrap_or_else(|| from_phones(word, runs_on == Some(true), is_american))
}

/// The phones are American. A British voice drops each r that no vowel follows, and changes the vowel before it.
fn from_phones(word: &Spoken, runs_on: bool, is_american: bool) -> String {
    let is_vowel = |segment: Option<&Segment>| segment.is_some_and(|it| it.phone.vowel);
    let (mut text, mut segments) = (String::new(), word.segments.iter().enumerate());
    while let Some((at, segment)) = segments.next() {
        let after = |places: usize| word.segments.get(at + places);
        let is_linked = |places: usize| after(places).map_or(runs_on, |it| it.phone.vowel);
        let spellings = segment.phone.american.as_ref().filter(|_| is_american).unwrap_or(&segment.phone.ipa);
        let has_r = !is_american && after(1).is_some_and(|it| it.name == "r") && !is_vowel(after(2));
        let is_alone = word.segments.iter().filter(|it| it.phone.vowel).count() == 1;

        if segment.stressed {
            text.push(if text.contains('ˈ') { 'ˌ' } else { 'ˈ' });
        }
        if let Some(spelling) = spellings.with_r.as_ref().filter(|_| has_r) {
            text.push_str(spelling);
            text.extend(is_linked(2).then_some('ɹ'));
            segments.next();
            continue;
        }
        text.push_str(match (segment.name, &spellings.unstressed) {
            // The vowel of "father" is that of "lot" only in America.
            ("aa", _) if is_broad(&word.spelling) => "ɑː",
            ("ax", _) if word.segments.len() == 1 => "ɐ",
            ("ax", _) if after(1).is_none() && runs_on && is_alone => "ɪ",
            (name, Some(weak)) if !segment.stressed && (!is_alone || name == "er") => weak,
            _ => &spellings.usual,
        });
        text.extend((segment.name == "er" && is_linked(1)).then_some('ɹ'));
    }
    text
}

fn is_broad(spelling: &str) -> bool {
    !spelling.contains('o') && !["wa", "wha", "qua"].iter().any(|rounded| spelling.contains(rounded))
}
