//! Tells where and when a scene is from its heading and its setting.

use std::cmp::Reverse;
use std::ops::Range;

use footlights_library::Library;
use footlights_world::{Hour, SceneBrief};

use super::gazetteer::Gazetteer;
use crate::SetFile;

/// The words with which a screenplay's heading gives its time by the scene before.
const SEQUELS: [&str; 5] = ["continuous", "later", "same", "present", "flashback"];
/// A word for a time of day tells nothing before one of these, as in "morning-room".
const NOT_TIMES: [&str; 5] = ["room", "dress", "gown", "coat", "paper"];

pub struct Locale {
    /// The same for every scene in one place, whatever its hour.
    pub name: String,
    /// A place in the library.
    pub kind: String,
    /// The script or the set file tells what kind of place it is.
    pub is_named: bool,
    pub hour: Hour,
}

pub fn choose(brief: &SceneBrief, period: &str, set_file: &SetFile, library: &Library) -> Locale {
    let (heading, setting) = (words(&brief.heading), words(&brief.setting));
    let (gazetteer, slug) = (Gazetteer { library, brief }, Slug::read(&brief.heading, library));
    let (told, indoors) = match &slug {
        // The action of a screenplay differs from scene to scene, and must not change the room.
        Some(slug) => (gazetteer.slugged(&slug.location, slug.indoors), Some(slug.indoors)),
        None => {
            let own = || [heading.clone(), setting.clone()].concat();
            let text = brief.same_as.as_deref().map_or_else(own, words);
            let marks: Vec<_> = set_file.marks.iter().flat_map(|mark| words(&mark.name)).collect();
            let (told, indoors) = gazetteer.described(&[text, marks].concat());
            (gazetteer.town(told, period).filter(|_| indoors != Some(true)).or(told), indoors)
        }
    };
    let told = set_file.stage.place_in(library).or(told);
    let kind = told.or_else(|| gazetteer.suggested(indoors));
    let kind = kind.or_else(|| gazetteer.usual(indoors.unwrap_or(true), period)).cloned().unwrap_or_default();
    let hour = set_file.stage.hour.or_else(|| hour(&heading, library)).or_else(|| hour(&setting, library));
    let name = slug.map_or_else(|| kind.clone(), |slug| slug.location.join(" "));
    Locale { name, kind, is_named: told.is_some(), hour: hour.unwrap_or_default() }
}

/// Whether two headings are the same, or are a screenplay's for one place at different times.
pub fn is_same_place(one: &str, other: &str, library: &Library) -> bool {
    let place = |heading| Slug::read(heading, library).map(|slug| (slug.indoors, slug.location));
    words(one) == words(other) || place(one).is_some_and(|one| Some(one) == place(other))
}

/// Whether a scene's heading or its setting has a phrase.
pub fn is_told(brief: &SceneBrief, phrase: &str) -> bool {
    let phrase = words(phrase);
    let has_it = |text: &&String| words(text).windows(phrase.len().max(1)).any(|run| run == phrase);
    [&brief.heading, &brief.setting].iter().any(has_it)
}

fn hour(text: &[String], library: &Library) -> Option<Hour> {
    let hours = Hour::ALL.into_iter().filter_map(|hour| Some((hour, &library.hour.get(hour.name())?.words)));
    let tells_the_time = |run: &Range<usize>| text.get(run.end).is_none_or(|next| !NOT_TIMES.contains(&next.as_str()));
    first(named(text, hours).filter(|(_, run)| tells_the_time(run)))
}

/// A screenplay's heading, such as "INT. FARMHOUSE - KITCHEN - NIGHT".
struct Slug {
    indoors: bool,
    /// The words between the prefix and the time.
    location: Vec<String>,
}

impl Slug {
    fn read(heading: &str, library: &Library) -> Option<Self> {
        // A remark in brackets, such as a year, does not make it another place.
        let heading = heading.split(['(', '[']).next()?.replace(['–', '—'], " - ").replace("--", " - ");
        let mut parts = heading.split(" - ").map(words);
        let mut location = parts.next()?;
        let indoors = match (location.first()?.as_str(), location.get(1).map(String::as_str)) {
            ("int" | "interior", _) | ("i", Some("e")) => true,
            ("ext" | "exterior" | "est", _) => false,
            _ => return None,
        };
        location.remove(0);
        let is_time =
            |part: &[String]| hour(part, library).is_some() || part.iter().any(|word| SEQUELS.contains(&word.as_str()));
        location.extend(parts.take_while(|part| !is_time(part)).flatten());
        Some(Self { indoors, location })
    }
}

/// Each run of words in `text` that is a phrase of one of the options.
pub fn named<'a, T: Copy>(
    text: &[String],
    options: impl Iterator<Item = (T, impl IntoIterator<Item = &'a String>)>,
) -> impl Iterator<Item = (T, Range<usize>)> {
    options.flat_map(|(option, phrases)| phrases.into_iter().map(move |phrase| (option, words(phrase)))).flat_map(
        move |(option, phrase)| {
            let length = phrase.len();
            let starts = (0..text.len()).filter(move |&start| length > 0 && text[start..].starts_with(&phrase));
            starts.map(move |start| (option, start..start + length))
        },
    )
}

/// The option that is named earliest; of two that start together, the one with the longer phrase.
pub fn first<T>(named: impl Iterator<Item = (T, Range<usize>)>) -> Option<T> {
    named.min_by_key(|(_, run)| (run.start, Reverse(run.end))).map(|(option, _)| option)
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
