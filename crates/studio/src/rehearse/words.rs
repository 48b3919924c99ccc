//! Checks a line that was typed against the line that was written.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CheckedWord {
    pub text: String,
    pub verdict: WordVerdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WordVerdict {
    Right,
    Dropped,
    Added,
}

/// The words of both, in order. Capitals and punctuation are not heard, and so do not count.
pub fn check(written: &str, typed: &str) -> Vec<CheckedWord> {
    let (written, mut typed) = (words(written), words(typed));
    // This bounds the table, and whoever typed more has the line wrong anyway.
    typed.truncate(2 * written.len() + 20);
    // How many words the two have in common from each pair of places on.
    let mut common = vec![vec![0_u32; typed.len() + 1]; written.len() + 1];
    for (one, other) in (0..written.len()).rev().flat_map(|one| (0..typed.len()).rev().map(move |it| (one, it))) {
        common[one][other] = match written[one].1 == typed[other].1 {
            true => common[one + 1][other + 1] + 1,
            false => common[one + 1][other].max(common[one][other + 1]),
        };
    }
    let (mut checked, mut one, mut other) = (Vec::new(), 0, 0);
    loop {
        let (text, verdict) = match (written.get(one), typed.get(other)) {
            (Some(word), Some(said)) if word.1 == said.1 => (word.0, WordVerdict::Right),
            (Some(word), Some(_)) if common[one + 1][other] > common[one][other + 1] => (word.0, WordVerdict::Dropped),
            (_, Some(said)) => (said.0, WordVerdict::Added),
            (Some(word), None) => (word.0, WordVerdict::Dropped),
            (None, None) => return checked,
        };
        one += usize::from(verdict != WordVerdict::Added);
        other += usize::from(verdict != WordVerdict::Dropped);
        checked.push(CheckedWord { text: text.to_owned(), verdict });
    }
}

/// Each word, with the letters that it is compared by.
fn words(line: &str) -> Vec<(&str, String)> {
    let letters = |word: &str| word.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let pieces = line.split_whitespace().flat_map(|word| word.split_inclusive(['-', '–', '—']));
    pieces.map(|word| (word, letters(word))).filter(|(_, letters): &(_, String)| !letters.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(written: &str, typed: &str) -> String {
        let mark = |word: CheckedWord| match word.verdict {
            WordVerdict::Right => word.text,
            WordVerdict::Dropped => format!("-{}", word.text),
            WordVerdict::Added => format!("+{}", word.text),
        };
        check(written, typed).into_iter().map(mark).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_the_words_count() {
        assert_eq!(marked("It isn’t half-past — yet!", "it isn't half past yet"), "It isn’t half- past yet!");
    }

    #[test]
    fn one_slip_does_not_put_the_rest_out() {
        assert_eq!(marked("Has the post come?", "well has the mail come"), "+well Has the +mail -post come?");
        assert_eq!(marked("No, no, never.", "no never"), "No, -no, never.");
        assert_eq!(marked("Go.", ""), "-Go.");
    }
}
