//! Tells where and when a scene is: from its heading and its setting, or else from what goes before and what is said.

use footlights_library::Library;
use footlights_library::place::Place;
use footlights_world::{Hour, SceneBrief};

use super::gazetteer::{Gazetteer, Told};
use super::hour;
use super::wording::{Wording, words};
use crate::SetFile;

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
    let gazetteer = Gazetteer::new(library, brief, period);
    let marks = set_file.marks.iter().map(|mark| format!(", {}", mark.name));
    let own = brief.scenery() + &marks.collect::<String>();
    let (mut told, mut slug) = read(&own, &gazetteer);
    let suggested = gazetteer.suggested(told.indoors);
    let carries_on = told.is_silent() && suggested.is_none();
    if carries_on {
        let mut earlier = brief.hints.earlier.iter().map(|text| read(text, &gazetteer));
        (told, slug) = earlier.find(|(told, _)| !told.is_silent()).unwrap_or((told, slug));
    }
    // "Another part of the castle" is still on its walls, if the scene before was.
    if library.signposts("another-part").any(|phrase| is_told(brief, phrase)) {
        let last = brief.hints.earlier.first().and_then(|text| read(text, &gazetteer).0.place);
        let outside = told.place.and_then(|kind| library.place[kind].outside.as_ref());
        told.place = last.filter(|_| last == outside).or(told.place);
    }
    let named = set_file.stage.place_in(library).or(told.place);
    let spoken_of = || gazetteer.spoken_of().filter(|_| told.is_silent());
    let kind = named.or(suggested).or_else(spoken_of).or_else(|| gazetteer.plain(told));
    let kind = kind.or_else(|| gazetteer.usual(told.indoors.unwrap_or(true)));
    let kind = kind.cloned().unwrap_or_default();

    let earlier = brief.hints.earlier.iter().filter(|_| carries_on || slug.is_some());
    let texts = [&brief.heading, &brief.setting].into_iter().chain(earlier);
    let hour = (set_file.stage.hour)
        .or_else(|| texts.into_iter().find_map(|text| hour::told(text, library)))
        .or_else(|| hour::greeted(&brief.hints.sayings, library));
    let name = slug.map_or_else(|| kind.clone(), |slug| slug.location.join(" "));
    Locale { name, kind, is_named: named.is_some(), hour: hour.unwrap_or_default() }
}

/// The place that a [`SceneBrief::scenery`] names, by its words alone. If that may be a room, it is taken to be.
pub fn named_in<'a>(scenery: &str, period: &str, library: &'a Library) -> Option<&'a Place> {
    let brief = SceneBrief::default();
    let gazetteer = |is_furnished| Gazetteer { library, brief: &brief, period, is_furnished };
    library.place.get([true, false].into_iter().find_map(|it| read(scenery, &gazetteer(it)).0.place)?)
}

/// Whether two headings are the same, or are a screenplay's for one place at different times.
pub fn is_same_place(one: &str, other: &str, library: &Library) -> bool {
    let place = |heading| Slug::read(heading, library).map(|slug| (slug.indoors, slug.location));
    words(one) == words(other) || place(one).is_some_and(|one| Some(one) == place(other))
}

/// Whether a scene's heading or its setting has a phrase.
pub fn is_told(brief: &SceneBrief, phrase: &str) -> bool {
    [&brief.heading, &brief.setting].iter().any(|text| !Wording::of(text).runs_of([phrase]).is_empty())
}

fn read<'a>(scenery: &str, gazetteer: &Gazetteer<'a>) -> (Told<'a>, Option<Slug>) {
    let (heading, setting) = scenery.split_once('\n').unwrap_or((scenery, ""));
    // The action of a screenplay differs from scene to scene, and must not change the room.
    let slug = Slug::read(heading, gazetteer.library);
    let told = match &slug {
        Some(slug) => gazetteer.slugged(&Wording::of(&slug.wording), slug.indoors),
        None => {
            // A heading that only hints at a place may be a title, which says less than the setting does.
            let [whole, below] = [scenery, setting].map(|text| gazetteer.described(&Wording::of(text)));
            let is_a_title = whole.place.is_none() && whole.indoors == Some(false) && !below.is_silent();
            if is_a_title { below } else { whole }
        }
    };
    (told, slug)
}

/// A screenplay's heading, such as "INT. FARMHOUSE - KITCHEN - NIGHT".
struct Slug {
    indoors: bool,
    /// The words between the prefix and the time.
    location: Vec<String>,
    /// The same, with a comma between its parts.
    wording: String,
}

impl Slug {
    fn read(heading: &str, library: &Library) -> Option<Self> {
        // A remark in brackets, such as a year, does not make it another place.
        let heading = heading.split(['(', '[']).next()?.replace(['–', '—'], " - ").replace("--", " - ");
        let mut parts = heading.split(" - ");
        let mut location = words(parts.next()?);
        let indoors = match (location.first()?.as_str(), location.get(1).map(String::as_str)) {
            ("int" | "interior", _) | ("i", Some("e")) => true,
            ("ext" | "exterior" | "est", _) => false,
            _ => return None,
        };
        location.remove(0);
        let is_sequel = |part: &str| !Wording::of(part).runs_of(library.signposts("sequel")).is_empty();
        let rest = parts.take_while(|part| hour::told(part, library).is_none() && !is_sequel(part));
        let wording = rest.fold(location.join(" "), |wording, part| format!("{wording}, {}", words(part).join(" ")));
        Some(Self { indoors, location: words(&wording), wording })
    }
}
