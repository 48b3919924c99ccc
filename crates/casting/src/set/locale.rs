//! Tells where and when a scene is from its heading and its setting.

use std::cmp::Reverse;

use footlights_library::Library;
use footlights_library::place::{Place, Shelter};
use footlights_world::{Hour, SceneBrief};

use crate::SetFile;

pub struct Locale {
    /// The same for every scene in one place, whatever its hour.
    pub name: String,
    /// A place in the library.
    pub kind: String,
    pub hour: Hour,
}

pub fn choose(brief: &SceneBrief, period: &str, set_file: &SetFile, library: &Library) -> Locale {
    let (heading, setting) = (words(&brief.heading), words(&brief.setting));
    let slug = Slug::read(&brief.heading);
    let marks: Vec<_> = set_file.marks.iter().flat_map(|mark| words(&mark.name)).collect();

    let indoors = slug.as_ref().map(|slug| slug.indoors);
    let possible = |place: &Place| indoors.is_none_or(|indoors| indoors != (place.shelter == Shelter::Outdoors));
    let places = || library.place.iter().filter(|(_, place)| possible(place));
    let named_in = |text: &[String]| first_named(text, places().map(|(kind, place)| (kind, &place.words)));
    // A slug line goes from the general to the particular: "INT. HOTEL - KITCHEN".
    let by_slug = slug.as_ref().and_then(|slug| slug.parts.iter().rev().find_map(|part| named_in(part)));
    let default = |need: &str| places().find(|(_, place)| place.default_for.iter().any(|own| own == need));
    let sort = if indoors == Some(false) { "exterior" } else { "interior" };
    let kind = (set_file.stage.place.as_ref())
        .or(by_slug)
        // The action of a screenplay differs from scene to scene, and must not change the room.
        .or_else(|| [&heading, &setting, &marks].into_iter().filter(|_| slug.is_none()).find_map(|text| named_in(text)))
        .or_else(|| default(&format!("{period} {sort}")).or_else(|| default(sort)).map(|(kind, _)| kind))
        .cloned()
        .unwrap_or_default();

    let hours = || Hour::ALL.into_iter().filter_map(|hour| Some((hour, &library.hour.get(hour.name())?.words)));
    let told = [&heading, &setting].into_iter().find_map(|text| first_named(text, hours()));
    let name = slug.map_or_else(|| kind.clone(), |slug| slug.location());
    Locale { name, kind, hour: set_file.stage.hour.or(told).unwrap_or_default() }
}

/// A screenplay's heading, such as "INT. FARMHOUSE - KITCHEN - NIGHT".
struct Slug {
    indoors: bool,
    /// The words of each part between dashes, but for the last of several, which is the time.
    parts: Vec<Vec<String>>,
}

impl Slug {
    fn read(heading: &str) -> Option<Self> {
        // A remark in brackets, such as a year, does not make it another place.
        let heading = heading.split('(').next().unwrap_or(heading).replace(['–', '—'], " - ").replace("--", " - ");
        let mut parts: Vec<_> = heading.split(" - ").map(words).filter(|part| !part.is_empty()).collect();
        let indoors = match parts.first()?.first()?.as_str() {
            "int" | "interior" | "i" => true,
            "ext" | "exterior" | "est" => false,
            _ => return None,
        };
        if parts[0][0] == "i" && parts[0].get(1).is_none_or(|word| word != "e") {
            return None;
        }
        parts[0].remove(0);
        parts.truncate(parts.len().max(2) - 1);
        Some(Self { indoors, parts })
    }

    fn location(&self) -> String {
        self.parts.concat().join(" ")
    }
}

/// The option with a phrase that comes earliest in `text`; of two that start together, the longer.
fn first_named<'a, T>(text: &[String], options: impl Iterator<Item = (T, &'a Vec<String>)>) -> Option<T> {
    let found = |phrase: &String| {
        let phrase = words(phrase);
        let start = text.windows(phrase.len().max(1)).position(|run| run == phrase)?;
        Some((start, Reverse(phrase.len())))
    };
    let ranked = options.filter_map(|(option, phrases)| Some((phrases.iter().filter_map(found).min()?, option)));
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, option)| option)
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
