//! Finds the slips of the pen that a remark is about and what each was meant to be, and mends them.

use std::ops::Range;
use std::sync::Arc;

use footlights_english::UnknownWord;
use serde::Deserialize;
use ts_rs::TS;

use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Request;
use crate::studio::Studio;

/// What comes before and after the right word, in the hints that give one.
const GUESSES: [(&str, &str); 3] =
    [("did you mean ", "?"), ("it is taken for ", ""), ("write ", " if they are the same person")];
const QUOTES: [char; 2] = ['"', '`'];

/// Unlike typing, it is undone by itself.
#[derive(Deserialize, TS)]
pub struct Respell {
    document: String,
    /// Where the wrong word starts, in UTF-16 units.
    offset: usize,
    wrong: String,
    right: String,
}

impl Request for Respell {
    type Reply = Correction;

    fn answer(self, studio: &Arc<Studio>) -> Result<Correction, Refusal> {
        let Self { document, offset, wrong, right } = self;
        let old = studio.with_project(|project| project.document(&document).cloned())?;
        let before = String::from_utf16_lossy(&old.text.encode_utf16().take(offset).collect::<Vec<_>>());
        let after = old.text.strip_prefix(&before).and_then(|rest| rest.strip_prefix(&wrong));
        let after = after.ok_or_else(|| Refusal::stale(format!("“{wrong}” is no longer there")))?;
        studio.rewrite(&format!("mending “{wrong}”"), &old, &[&before, &right, after].concat())
    }
}

/// Bytes of `quotation`, each with what to put there. The `unknown` words are those of its direction.
pub fn misprints(
    message: &str,
    hint: Option<&str>,
    quotation: &str,
    unknown: &[UnknownWord],
) -> Vec<(Range<usize>, String)> {
    let guess = hint.and_then(|hint| GUESSES.iter().find_map(|(lead, end)| hint.strip_prefix(lead)?.strip_suffix(end)));
    // A message quotes the wrong word, unless that is the value or the name that it points at.
    let quoted = [message, quotation].into_iter().find_map(|text| text.split(QUOTES).nth(1));
    let wrong = quoted.or_else(|| quotation.split(['(', '^']).next().filter(|it| !it.contains('='))).map(str::trim);
    let guessed = wrong.zip(guess.map(|guess| guess.trim_matches(QUOTES)));
    let nearest = unknown.iter().filter_map(|it| Some((it.word.as_str(), it.nearest.as_deref()?)));
    let mut found: Vec<(Range<usize>, String)> = Vec::new();
    for (wrong, right) in guessed.into_iter().chain(nearest) {
        if let Some(bytes) = find_word(quotation, wrong).filter(|bytes| found.iter().all(|it| it.0 != *bytes)) {
            found.push((bytes, in_case_of(wrong, right)));
        }
    }
    found
}

fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let is_whole = |bytes: &Range<usize>| {
        !text[..bytes.start].ends_with(char::is_alphanumeric) && !text[bytes.end..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(word).map(|(at, _)| at..at + word.len()).filter(|bytes| !bytes.is_empty()).find(is_whole)
}

fn in_case_of(model: &str, word: &str) -> String {
    match (model.starts_with(char::is_uppercase), model.contains(char::is_lowercase)) {
        (true, true) => as_a_name(word),
        (true, false) => word.to_uppercase(),
        (false, _) => word.to_owned(),
    }
}

/// As a sentence has it: `MRS O'HARA` is `Mrs O'Hara`.
pub fn as_a_name(name: &str) -> String {
    let capitalised = |word: &str| {
        let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
        initial.to_uppercase() + &rest.to_lowercase()
    };
    let words = name.split_inclusive([' ', '-', '\'', '’']);
    words.map(|word| if word.trim() == "S" { word.to_lowercase() } else { capitalised(word) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(quotation: &str, message: &str, hint: &str) -> String {
        let mut text = quotation.to_owned();
        for (bytes, right) in misprints(message, Some(hint), quotation, &[]) {
            text.replace_range(bytes, &right);
        }
        text
    }

    #[test]
    fn a_name_is_mended_in_the_writers_own_case() {
        assert_eq!(mended("O'Harra", "nobody in the cast is called O'Harra", "did you mean O'HARA?"), "O'Hara");
        let hint = "write \"MARGOT\" if they are the same person";
        assert_eq!(mended("MARGOTT (V.O.)", "MARGOTT looks like a misspelling", hint), "MARGOT (V.O.)");
    }

    #[test]
    fn only_the_word_that_is_quoted_is_mended() {
        assert_eq!(mended("rules = [\"rule\"]", "there is no `rule`", "did you mean `ruse`?"), "rules = [\"ruse\"]");
        assert_eq!(mended("is tall", "this is a description", "say who does what"), "is tall");
    }
}
