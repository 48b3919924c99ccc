//! Finds what could be a cue at the start of a line. The file's convention decides whether it is one.

use xxhash_rust::xxh3::xxh3_64;

use crate::name;

/// Small words that may stand inside a name, or join two.
pub const LINKS: &[&str] = &["and", "&", "/", "of", "the", "de", "du", "la", "le", "van", "von", "et", "und", "y", "и"];

/// Words that often make a sentence or start one, and are nobody's name by themselves.
#[rustfmt::skip]
const EXCLAMATIONS: &[&str] = &[
    "i", "yes", "no", "oh", "ah", "well", "good", "thanks", "please", "sorry", "now", "never", "nothing", "right",
    "okay", "ok", "hello", "goodbye", "pause", "silence", "beat", "certainly", "indeed", "exactly", "really",
    "perhaps", "quite", "come", "there", "here", "what", "why", "so", "stop", "wait", "look", "listen", "nonsense",
    "true", "hush", "alas", "nay", "ay", "besides", "however",
];

/// Words that label a paragraph or start a direction, and start nobody's name.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "enter", "exit", "exeunt", "re-enter", "manet", "chapter", "part", "note", "footnote", "title", "author",
    "contents", "preface", "introduction",
];

/// Words that show a line such as "Ada says:" to be told, not cued.
const TELLING: &[&str] = &["says", "said", "asks", "asked", "replies", "replied", "reads", "sings", "thinks"];

/// The first part of an abbreviated cue, whose stop does not end it: `K. Hen.`, `Sec. Gent.`
const CUT_TITLES: &[&str] = &["k", "q", "p", "d", "l", "m", "sec", "1", "2", "3", "4"];

/// The most bytes in a direction that follows a name with only a comma: `ADA, rising:`.
const LONGEST_ASIDE: usize = 120;

/// The most words in a name that has no capitals to show where it ends.
const MOST_SMALL_WORDS: usize = 3;

const MOST_WORDS: usize = 6;

/// How a cue is set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub case: Case,
    pub mark: Mark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    /// Some word has no capital: `ada`, `Old woman`.
    Small,
    Initials,
    Capitals,
}

/// What divides the name from the words. The later ones are the surer signs of a cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// A slip for a stop.
    Comma,
    /// A comma and a direction with no brackets, up to a colon or the end of the line.
    Aside,
    Space,
    /// A tab, several spaces or the end of italics, which a file may use in turn with the end of the line.
    Gap,
    /// A direction, which stands in for any other mark.
    Bracket,
    LineEnd,
    Dash,
    Stop,
    Colon,
}

/// It is kept small, as a file may have millions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Candidate {
    pub style: Style,
    /// See [`key`].
    pub key: u64,
    name_end: u8,
    words_start: u8,
}

/// The same for all spellings of a name that [`name::key`] takes for one.
pub fn key(name: &str) -> u64 {
    xxh3_64(name::key(name).as_bytes())
}

impl Style {
    /// Whether a file in this style would also set a cue in the `other`.
    pub fn allows(self, other: Self) -> bool {
        let takes_turns = matches!((self.mark, other.mark), (Mark::LineEnd, Mark::Gap) | (Mark::Gap, Mark::LineEnd));
        let is_spaced = (self.mark, other.mark) == (Mark::Space, Mark::Gap);
        other.case == self.case && (other.mark == self.mark || other.mark == Mark::Bracket || takes_turns || is_spaced)
    }
}

impl Candidate {
    /// `gap` is where the line's first tab or run of spaces stood, before it was cleaned.
    pub fn of(line: &str, gap: Option<usize>) -> Option<Self> {
        let in_case =
            |case| name_ends(line, case).into_iter().rev().filter_map(move |end| Self::ending_at(line, end, case, gap));
        // A comma is the last resort, since it may as well divide two names.
        let mut comma = None;
        for candidate in [Case::Capitals, Case::Initials, Case::Small].into_iter().flat_map(in_case) {
            match candidate.style.mark {
                Mark::Comma | Mark::Aside => comma = comma.or(Some(candidate)),
                _ if candidate.style.case == Case::Small && comma.is_some() => break,
                _ => return Some(candidate),
            }
        }
        comma
    }

    /// In bytes from the start of the line.
    pub fn name_end(&self) -> usize {
        self.name_end.into()
    }

    pub fn words_start(&self) -> usize {
        self.words_start.into()
    }

    fn ending_at(line: &str, name_end: usize, case: Case, gap: Option<usize>) -> Option<Self> {
        let (name, rest) = line.split_at(name_end);
        let is_gap = gap == Some(name_end) && case != Case::Small && !rest.trim_start().starts_with(char::is_lowercase);
        let (mark, words) = match mark(rest) {
            None | Some((Mark::Space, _)) if is_gap => (Mark::Gap, rest.trim_start()),
            mark => mark?,
        };
        let last_word = name.rsplit(' ').next().unwrap_or(name);
        let is_name = match (case, mark) {
            (Case::Small, Mark::Colon) => !name::is_one_of(last_word, TELLING),
            (Case::Small, Mark::Comma | Mark::Aside | Mark::Space) | (Case::Initials, Mark::Aside | Mark::Space) => {
                false
            }
            (Case::Small, _) => !name.contains(char::is_uppercase),
            (_, Mark::Comma | Mark::Aside) => !name.contains(','),
            // The last capital of "ADA I think so" starts the words.
            (Case::Capitals, Mark::Space) => last_word.chars().count() > 1 && !name.contains(','),
            _ => true,
        };
        let first_word = name.split([' ', ',']).next().unwrap_or(name);
        // GOOD DEEDS is somebody, but "Good Heavens." is not.
        let is_shouted_name = case == Case::Capitals && mark > Mark::LineEnd && first_word.len() > 2;
        let is_name = is_name
            && name.contains(char::is_alphabetic)
            && !name::is_one_of(first_word, LABELS)
            && !name.split(", ").any(|part| name::is_one_of(part, EXCLAMATIONS))
            && (is_shouted_name || !name::is_one_of(first_word, EXCLAMATIONS))
            && !(name::is_one_of(last_word, LINKS) && (last_word != name || last_word.len() > 1))
            && !(name::is_abbreviation(last_word) && rest.starts_with('.'));
        let (name_end, words_start) = (name_end.try_into().ok()?, (line.len() - words.len()).try_into().ok()?);
        is_name.then(|| Self { style: Style { case, mark }, key: key(name), name_end, words_start })
    }
}

/// Each place where a name in this case, starting the line, could end.
fn name_ends(line: &str, case: Case) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut at = 0;
    while ends.len() < if case == Case::Small { MOST_SMALL_WORDS } else { MOST_WORDS } {
        let word = first_word(&line[at..]);
        let is_number = word.trim_start_matches('#').starts_with(char::is_numeric);
        let fits = match case {
            Case::Capitals => name::is_capitals(word),
            Case::Initials => word.starts_with(char::is_uppercase),
            Case::Small => word.starts_with(char::is_alphabetic),
        };
        if !(fits || is_number || at > 0 && LINKS.contains(&word)) || at + word.len() > name::LONGEST {
            break;
        }
        at += word.len();
        ends.push(at);
        let rest = &line[at..];
        if at == word.len() && rest.strip_prefix(". ").is_some_and(is_cut) && name::is_one_of(word, CUT_TITLES) {
            ends.clear();
            at += 2;
            continue;
        }
        at += match rest.as_bytes() {
            [b'.', b' ', ..] if runs_on(word, &rest[2..], case) => 2,
            [b',', b' ', ..] if case != Case::Small => 2,
            [b' ', ..] => 1,
            _ => break,
        };
    }
    ends
}

/// Whether a name goes on with `rest` after `word` and its full stop.
fn runs_on(word: &str, rest: &str, case: Case) -> bool {
    let next = first_word(rest);
    let is_initial = word.len() == 1 && (word == "M" || next.len() > 1 && name::is_capitals(next));
    let joins = ["and ", "& "].iter().find_map(|and| rest.strip_prefix(and)).is_some_and(is_cut);
    name::is_abbreviation(word) || is_initial || joins || next == "AND" && case == Case::Capitals
}

/// Whether `text` starts with a capitalised word and a full stop.
fn is_cut(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text[first_word(text).len()..].starts_with('.')
}

fn first_word(text: &str) -> &str {
    let ends_word = |&(at, letter): &(usize, char)| match letter {
        '-' | '\'' | '’' => at == 0 || !text[at + letter.len_utf8()..].starts_with(char::is_alphanumeric),
        _ => {
            !letter.is_ascii_alphanumeric()
                && (letter.is_whitespace() || ".,:;!?()[]\"“”‘—–…：。，、！？（«»*".contains(letter))
                || at > name::LONGEST
        }
    };
    &text[..text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)]
}

/// The mark that `rest` starts with, and the words after it.
fn mark(rest: &str) -> Option<(Mark, &str)> {
    if let Some(words) = rest.strip_prefix(", ") {
        return after_comma(words);
    }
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
    if spaced.starts_with(['(', '[', '（']) {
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

fn after_comma(words: &str) -> Option<(Mark, &str)> {
    let word = first_word(words);
    let mark = match words.chars().next()? {
        '(' | '[' => Mark::Bracket,
        first if first.is_lowercase() && words.find(':').unwrap_or(words.len()) <= LONGEST_ASIDE => Mark::Aside,
        first if first.is_uppercase() && !(word.chars().count() > 1 && name::is_capitals(word)) => Mark::Comma,
        _ => return None,
    };
    Some((mark, words))
}
