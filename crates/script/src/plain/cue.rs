//! Finds what could be a cue at the start of a line. The file's convention decides whether it is one.

use crate::name;

/// Small words that may stand inside a name, or join two.
const LINKS: &[&str] = &["and", "&", "/", "of", "the", "de", "du", "la", "le", "van", "von"];

/// Words that often make a sentence by themselves, or label a paragraph, and are nobody's name.
const NOT_NAMES: &[&str] = &[
    "i",
    "yes",
    "no",
    "oh",
    "ah",
    "well",
    "good",
    "thanks",
    "please",
    "sorry",
    "now",
    "never",
    "nothing",
    "right",
    "okay",
    "ok",
    "hello",
    "goodbye",
    "pause",
    "silence",
    "beat",
    "enter",
    "exit",
    "exeunt",
    "re-enter",
    "chapter",
    "part",
    "note",
    "title",
    "author",
    "contents",
    "preface",
    "introduction",
];

const MOST_WORDS: usize = 6;

/// How a cue is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub case: Case,
    pub mark: Mark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Initials,
    Capitals,
}

/// What divides the name from the words. The later ones are the surer signs of a cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Space,
    /// A direction, which stands in for any other mark.
    Bracket,
    LineEnd,
    Dash,
    Stop,
    Colon,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    pub style: Style,
    /// See [`name::key`].
    pub key: String,
    /// In bytes from the start of the line.
    pub name_end: usize,
    pub words_start: usize,
}

impl Style {
    /// Whether a file in this style would also set a cue in the `other`.
    pub fn allows(self, other: Self) -> bool {
        other == self || other == Self { mark: Mark::Bracket, ..self }
    }
}

impl Candidate {
    pub fn of(line: &str) -> Option<Self> {
        [Case::Capitals, Case::Initials].into_iter().find_map(|case| {
            let ends = name_ends(line, case);
            ends.into_iter().rev().find_map(|end| Self::ending_at(line, end, case))
        })
    }

    fn ending_at(line: &str, name_end: usize, case: Case) -> Option<Self> {
        let (name, rest) = line.split_at(name_end);
        let (mark, words) = mark(rest)?;
        let last_word = name.rsplit(' ').next().unwrap_or(name);
        let is_name = match (case, mark) {
            (Case::Initials, Mark::Space) => false,
            // The last capital of "ADA I think so" starts the words.
            (Case::Capitals, Mark::Space) => last_word.chars().count() > 1 && !name.contains(','),
            _ => true,
        };
        let first_word = name.split([' ', ',']).next().unwrap_or(name);
        let is_name = is_name
            && name.contains(char::is_alphabetic)
            && !name::is_one_of(first_word, NOT_NAMES)
            && !name::is_one_of(last_word, LINKS)
            && !(name::is_abbreviation(last_word) && rest.starts_with('.'));
        let words_start = line.len() - words.len();
        is_name.then(|| Self { style: Style { case, mark }, key: name::key(name), name_end, words_start })
    }
}

/// Each place where a name in this case, starting the line, could end.
fn name_ends(line: &str, case: Case) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut at = 0;
    while ends.len() < MOST_WORDS {
        let word = first_word(&line[at..]);
        let is_number = word.trim_start_matches('#').starts_with(char::is_numeric);
        let fits = match case {
            Case::Capitals => name::is_capitals(word),
            Case::Initials => word.starts_with(char::is_uppercase),
        };
        if !(fits || is_number || at > 0 && LINKS.contains(&word)) || at + word.len() > name::LONGEST {
            break;
        }
        at += word.len();
        ends.push(at);
        let rest = &line[at..];
        let next = first_word(rest.get(2..).unwrap_or_default());
        let is_initial = word.len() == 1 && (word == "M" || next.len() > 1 && name::is_capitals(next));
        let runs_on = name::is_abbreviation(word)
            || is_initial
            || name::is_one_of(next, &["and"]) && case == Case::Capitals && name::is_capitals(next);
        at += match rest.as_bytes() {
            [b'.', b' ', ..] if runs_on => 2,
            [b',', b' ', ..] => 2,
            [b' ', ..] => 1,
            _ => break,
        };
    }
    ends
}

fn first_word(text: &str) -> &str {
    let ends_word = |&(at, letter): &(usize, char)| match letter {
        '-' | '\'' | '’' => at == 0 || !text[at + letter.len_utf8()..].starts_with(char::is_alphanumeric),
        _ => letter.is_whitespace() || ".,:;!?()[]\"“”‘—–…：。，、！？（«»*".contains(letter) || at > name::LONGEST,
    };
    &text[..text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)]
}

/// The mark that `rest` starts with, and the words after it.
fn mark(rest: &str) -> Option<(Mark, &str)> {
    let spaced = rest.trim_start();
    if matches!(spaced, "" | ".") {
        return Some((Mark::LineEnd, ""));
    }
    if let Some(words) = spaced.strip_prefix([':', '：']) {
        return Some((if words.is_empty() { Mark::LineEnd } else { Mark::Colon }, words));
    }
    let unstopped = spaced.strip_prefix('.').unwrap_or(spaced);
    if let Some(words) = ["--", "—", "–", "- "].iter().find_map(|dash| unstopped.strip_prefix(dash)) {
        return Some((Mark::Dash, words));
    }
    if let Some(words) = rest.strip_prefix('.').filter(|words| words.starts_with([' ', '(', '['])) {
        return Some((Mark::Stop, words));
    }
    if spaced.starts_with(['(', '[']) {
        // "ADA (forty, in black) comes in" is a direction.
        let runs_on = spaced.split_once(')').is_some_and(|(_, after)| {
            spaced.starts_with('(') && after.trim_start_matches([' ', ',']).starts_with(char::is_lowercase)
        });
        return (!runs_on).then_some((Mark::Bracket, spaced));
    }
    let starts_sentence = spaced.trim_start_matches(['"', '“', '\'', '‘', '’']).starts_with(char::is_uppercase);
    let word = first_word(spaced);
    let is_more_name = word.chars().count() > 1 && name::is_capitals(word);
    (rest.starts_with(' ') && starts_sentence && !is_more_name).then_some((Mark::Space, spaced))
}
