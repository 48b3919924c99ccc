//! The small chores of writing a sentence.

/// "Ada", "Ada and Ben", "Ada, Ben and Cy".
pub(super) fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(super) fn sentence(words: &str) -> String {
    format!("{}.", capitalised(words))
}

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "Miss Grey", for the cue MISS GREY.
pub(super) fn proper(name: &str) -> String {
    name.to_lowercase().split_inclusive([' ', '-']).map(capitalised).collect()
}

pub(super) fn with_article(noun: &str) -> String {
    if is_plural(noun) {
        return noun.to_owned();
    }
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// The form of "be" that goes with a noun phrase.
pub(super) fn is_or_are(noun: &str) -> &'static str {
    if is_plural(noun) { "are" } else { "is" }
}

fn is_plural(noun: &str) -> bool {
    noun.rsplit(' ').next().is_some_and(|head| {
        head.starts_with(char::is_lowercase) && head.ends_with('s') && !head.ends_with("ss") && !head.ends_with("us")
    })
}

pub(super) fn number(count: usize) -> String {
    const NAMES: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    NAMES.get(count).map_or_else(|| count.to_string(), |&name| name.to_owned())
}
