//! The small chores of writing a sentence.

use footlights_library::Library;
use footlights_library::people::{Gender, plain_words};

/// "Ada", "Ada and Ben", "Ada, Ben and Cy".
pub(crate) fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(crate) fn sentence(words: &str) -> String {
    format!("{}.", capitalised(words))
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "Miss Grey", for the cue MISS GREY.
pub(crate) fn proper(name: &str) -> String {
    name.to_lowercase().split_inclusive([' ', '-']).map(capitalised).collect()
}

/// What a sentence calls a role: "Miss Grey", but "the old man".
pub(crate) fn name_in_prose(name: &str, library: &Library) -> String {
    // A namesake in the second play of a file is numbered.
    let name = name.split(" (").next().unwrap_or(name);
    let words = plain_words(name);
    let has_article = words.len() > 1 && ["the", "a", "an"].contains(&words[0].as_str());
    let bare = if has_article { name.split_once(' ').map_or(name, |(_, rest)| rest) } else { name };
    let is_kind = words.last().and_then(|last| library.folk_called(last)).is_some_and(|folk| !folk.kin);
    let is_naming = |word: &String| {
        library.is_given_name(word) || word.ends_with("'s") || library.folk_called(word).is_some_and(|it| it.title)
    };
    if is_kind && !words[..words.len() - 1].iter().any(is_naming) {
        return format!("the {}", bare.to_lowercase());
    }
    let bare = if bare.contains(char::is_lowercase) { bare.to_owned() } else { proper(bare) };
    format!("{}{}", if has_article { "the " } else { "" }, bare.replace(" Of ", " of "))
}

/// The pronoun that a slot such as `their` stands for.
pub(crate) fn pronoun(slot: &str, gender: Gender) -> Option<&'static str> {
    let [male, female] = match slot {
        "they" => ["he", "she"],
        "them" => ["him", "her"],
        "their" => ["his", "her"],
        "themself" => ["himself", "herself"],
        _ => return None,
    };
    Some(if gender == Gender::Male { male } else { female })
}

/// Puts words in each `{slot}` of a `pattern`, with a capital where they open a sentence after the first.
/// There is no result if any slot has no words.
pub(crate) fn filled(pattern: &str, mut words_for: impl FnMut(&str) -> Option<String>) -> Option<String> {
    let (mut text, mut rest) = (String::new(), pattern);
    while let Some((before, (slot, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?))) {
        text.push_str(before);
        let (words, opens) = (words_for(slot)?, [". ", "! ", "? "].iter().any(|stop| text.ends_with(stop)));
        text.push_str(&if opens { capitalised(&words) } else { words });
        rest = after;
    }
    Some(text + rest)
}

/// With a printer's dashes, apostrophes and quotation marks.
pub(crate) fn typeset(text: &str) -> String {
    let (mut set, mut before) = (String::new(), ' ');
    let text = text.replace("---", "—").replace("--", "—").replace("——", "—");
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let opens = (before.is_whitespace() || "([—“‘".contains(before))
            && letters.peek().is_some_and(|it| !it.is_whitespace());
        before = match letter {
            '"' if opens => '“',
            '"' => '”',
            // One that opens a word more often stands for a letter, as in 'tis, than opens a quotation.
            '\'' => '’',
            _ if letter.is_control() => ' ',
            _ => letter,
        };
        set.push(before);
    }
    set
}

/// Typeset to go inside double quotation marks.
pub(crate) fn quotable(text: &str) -> String {
    typeset(text).replace('“', "‘").replace('”', "’")
}

pub(crate) fn with_article(noun: &str) -> String {
    if is_plural(noun) {
        return noun.to_owned();
    }
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// The form of "be" that goes with a noun phrase.
pub(crate) fn is_or_are(noun: &str) -> &'static str {
    if is_plural(noun) { "are" } else { "is" }
}

fn is_plural(noun: &str) -> bool {
    noun.rsplit(' ').next().is_some_and(|head| {
        head.starts_with(char::is_lowercase) && head.ends_with('s') && !head.ends_with("ss") && !head.ends_with("us")
    })
}

pub(crate) fn number(count: usize) -> String {
    const NAMES: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    NAMES.get(count).map_or_else(|| count.to_string(), |&name| name.to_owned())
}
