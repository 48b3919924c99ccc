//! The few words that say who speaks a quotation: "said Ada", "he whispered", "Ben turned and asked".

use std::ops::Range;

use super::sentences;
use crate::name;

/// Verbs that say only that someone speaks.
#[rustfmt::skip]
const SAYING: &[&str] = &[
    "say", "ask", "reply", "answer", "add", "continue", "remark", "observe", "repeat", "begin", "tell", "explain",
    "declare", "announce", "inquire", "enquire", "respond", "return", "suggest", "admit", "agree", "insist", "offer",
    "interrupt", "resume", "rejoin", "conclude", "state", "note", "echo", "go", "put", "promise", "venture", "urge",
];

/// Verbs that also say how, and so are kept as a direction.
#[rustfmt::skip]
const MANNERS: &[&str] = &[
    "whisper", "shout", "cry", "call", "exclaim", "mutter", "murmur", "mumble", "scream", "yell", "snap", "sigh",
    "laugh", "sob", "growl", "hiss", "gasp", "roar", "demand", "plead", "beg", "protest", "retort", "stammer", "groan",
    "grumble", "sing", "bellow", "shriek", "snarl", "sneer", "warn", "order", "breathe", "chuckle", "wail", "bark",
];

const IRREGULAR: &[(&str, &str)] =
    &[("said", "say"), ("began", "begin"), ("told", "tell"), ("sang", "sing"), ("went", "go")];

const DETERMINERS: &[&str] = &["the", "a", "an", "his", "her", "their", "my", "our", "another"];

/// What "says" things in writing.
const INSCRIBED: &[&str] =
    &["sign", "note", "letter", "label", "card", "message", "screen", "notice", "headline", "text"];

/// Words that end the description of a person: "said the porter at the gate".
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "and", "as", "at", "to", "in", "with", "from", "who", "while", "when", "after", "before", "but", "then", "again",
    "on", "over", "under", "through", "without", "by", "for", "now", "so", "still", "finally",
];

/// The most words in a name or description.
const NAME_WORDS: usize = 4;

/// Ranges are of the paragraph.
pub struct Tag {
    /// All that is taken out of the narration.
    pub range: Range<usize>,
    pub subject: Subject,
    /// How it is said: "whispered", "angrily".
    pub manner: Vec<Range<usize>>,
    /// What the speaker does meanwhile: "opening the door".
    pub business: Range<usize>,
}

#[derive(Clone)]
pub enum Subject {
    /// A name, or a description without its article.
    Named(Range<usize>),
    He,
    She,
    /// "I", who tells the story.
    Narrator(Range<usize>),
}

struct Word<'a> {
    text: &'a str,
    range: Range<usize>,
    /// Punctuation follows it.
    ends_phrase: bool,
}

impl Tag {
    /// The tag that starts the narration in `range`, which follows the words `said`.
    pub fn after(paragraph: &str, range: Range<usize>, said: &str) -> Option<Self> {
        let sentence = sentences(&paragraph[range.clone()]).next()?;
        let range = range.start..range.start + sentence.end;
        let words = words(paragraph, range.clone());
        let (subject, verb, length) = if is_verb(words.first()?.text) {
            let particle = usize::from(words.get(1).is_some_and(|word| matches!(word.text, "on" | "in" | "out")));
            let (subject, length) = subject(&words[1 + particle..])?;
            (subject, &words[0], 1 + particle + length)
        } else {
            let (subject, length) = subject(&words)?;
            let verb = (length..words.len()).find(|&index| !words[index].text.ends_with("ly"))?;
            let particle = usize::from(words.get(verb + 1).is_some_and(|word| word.text == "on"));
            (subject, &words[verb], verb + 1 + particle)
        };
        // After a full stop, "Ben laughed." is the next thing that happens.
        let is_joined = !said.ends_with('.') || said.ends_with("..") || words[0].text.starts_with(char::is_lowercase);
        let is_plain = matches!(stem(verb.text, SAYING), Some("say" | "ask" | "reply")) && length == words.len();
        let is_motion = matches!(stem(verb.text, SAYING), Some("go" | "put" | "return" | "offer" | "begin"))
            && words[0].text.starts_with(char::is_uppercase)
            && !said.ends_with(',');
        if !(is_verb(verb.text) && (is_joined || is_plain) && !is_motion
            || said.ends_with(',') && length <= NAME_WORDS + 1)
        {
            return None;
        }
        let phrase = (length - 1..words.len())
            .find(|&index| words[index].ends_phrase || words.get(index + 1).is_some_and(|next| next.text == "and"));
        let (how, rest) = words[length..].split_at(phrase.map_or(words.len(), |last| last + 1) - length);
        Some(Self { range, subject, manner: manner(verb, how), business: business(rest) })
    }

    /// The tag that ends the narration in `range`.
    pub fn before(paragraph: &str, range: Range<usize>) -> Option<Self> {
        let lead = paragraph[range.clone()].trim_end();
        let range = range.start + sentences(lead).last()?.start..range.start + lead.len();
        let words = words(paragraph, range.clone());
        let verb = words.iter().rposition(|word| is_verb(word.text)).filter(|_| !lead.ends_with(['.', '!', '?']))?;
        let is_marked = lead.ends_with([',', ':']);
        // The subject may follow an opening phrase: "At last, Ben said".
        let starts =
            (0..verb).filter(|&index| index == 0 || words[index - 1].ends_phrase || is_link(words[index - 1].text));
        let (start, (subject, length)) =
            starts.into_iter().find_map(|index| Some((index, subject(&words[index..verb])?)))?;
        let is_inscribed = words[start..verb].iter().rev().take(3).any(|word| name::is_one_of(word.text, INSCRIBED));
        let is_bare = words[start + length..verb].iter().all(|word| word.text.ends_with("ly"));
        let is_described = name::is_one_of(words[start].text, DETERMINERS);
        if is_inscribed && !words[verb - 1].text.starts_with("and")
            || !is_marked && (verb + 1 < words.len() || is_described || !is_bare && words[verb - 1].text != "and")
        {
            return None;
        }
        let mut manner = manner(&words[verb], &words[verb + 1..]);
        if is_bare {
            manner.extend(words[start + length..verb].iter().map(|adverb| adverb.range.clone()));
            return Some(Self { range, subject, manner, business: 0..0 });
        }
        // What comes before "and said" stays in the narration.
        let kept = words[..verb].iter().rposition(|word| !matches!(word.text, "and" | "then"))?;
        Some(Self { range: words[kept].range.end..range.end, subject, manner, business: 0..0 })
    }
}

/// Who the sentence in `range` starts with.
pub fn opening_subject(paragraph: &str, range: Range<usize>) -> Option<Subject> {
    let words = words(paragraph, range);
    let start = usize::from(words.first().is_some_and(|word| is_link(word.text)));
    subject(&words[start..]).map(|(subject, _)| subject)
}

/// The subject that starts `words`, and how many of them it takes.
fn subject(words: &[Word]) -> Option<(Subject, usize)> {
    let first = words.first()?;
    match first.text {
        "he" | "He" => return Some((Subject::He, 1)),
        "she" | "She" => return Some((Subject::She, 1)),
        "I" => return Some((Subject::Narrator(first.range.clone()), 1)),
        word if is_link(word) || name::is_one_of(word, &["it", "they", "we", "you", "there", "this", "that"]) => {
            return None;
        }
        _ => {}
    }
    let start = usize::from(name::is_one_of(first.text, DETERMINERS));
    let is_titled = words.get(1).is_some_and(|next| next.text.starts_with(char::is_uppercase));
    let start = start.max(usize::from(matches!(first.text, "old" | "young" | "little" | "poor") && is_titled));
    let is_name = words.get(start)?.text.starts_with(char::is_uppercase);
    let belongs = |index: usize| {
        let word = words[index].text;
        let is_acting =
            is_verb(word) || is_link(word) || ["ly", "ed", "ing", "s"].iter().any(|ending| word.ends_with(ending));
        (index == start || !words[index - 1].ends_phrase)
            && if is_name {
                word.starts_with(char::is_uppercase) && word != "I"
            } else {
                start > 0 && (index == start || !is_acting)
            }
    };
    let end = (start..words.len().min(start + NAME_WORDS)).take_while(|&index| belongs(index)).last()?;
    let is_owner = ["'s", "’s"].iter().any(|ending| words[end].text.ends_with(ending));
    (!is_owner).then(|| (Subject::Named(words[start].range.start..words[end].range.end), end + 1))
}

fn manner(verb: &Word, how: &[Word]) -> Vec<Range<usize>> {
    let verb = stem(verb.text, MANNERS).map(|_| verb.range.clone());
    // "told Ben" and "asked her" name only who hears it.
    let how = Some(how).filter(|how| {
        how.first().is_some_and(|word| is_link(word.text) || word.text.ends_with("ly") || word.text.ends_with("ing"))
    });
    verb.into_iter().chain(how.map(span)).collect()
}

fn business(words: &[Word]) -> Range<usize> {
    span(&words[words.iter().take_while(|word| matches!(word.text, "and" | "as" | "while")).count()..])
}

fn span(words: &[Word]) -> Range<usize> {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.range.start..last.range.end)
}

fn words(paragraph: &str, range: Range<usize>) -> Vec<Word<'_>> {
    let mut at = range.start;
    let words = paragraph[range].split(' ').filter_map(|piece| {
        let is_mark = |letter: char| !letter.is_alphanumeric();
        let text = piece.trim_matches(is_mark);
        let start = at + piece.len() - piece.trim_start_matches(is_mark).len();
        at += piece.len() + 1;
        let ends_phrase = piece.ends_with(is_mark) && !name::is_abbreviation(text);
        (!text.is_empty()).then(|| Word { text, range: start..start + text.len(), ends_phrase })
    });
    words.collect()
}

fn is_link(word: &str) -> bool {
    name::is_one_of(word, LINKS)
}

fn is_verb(word: &str) -> bool {
    stem(word, SAYING).or(stem(word, MANNERS)).is_some()
}

/// The verb of `verbs` of which `word` is the past or present tense.
fn stem(word: &str, verbs: &[&'static str]) -> Option<&'static str> {
    let irregular = IRREGULAR.iter().find(|(past, _)| *past == word).map(|&(_, verb)| verb);
    verbs.iter().copied().find(|&verb| {
        let doubled =
            |ending: &str| ending.strip_suffix("ed").is_some_and(|letter| letter.len() == 1 && verb.ends_with(letter));
        let is_regular =
            word.strip_prefix(verb).is_some_and(|ending| matches!(ending, "s" | "es" | "d" | "ed") || doubled(ending));
        let has_y = verb
            .strip_suffix('y')
            .and_then(|stem| word.strip_prefix(stem))
            .is_some_and(|ending| matches!(ending, "ies" | "ied"));
        is_regular || has_y || irregular == Some(verb) || word == verb && matches!(verb, "say" | "ask" | "put")
    })
}
