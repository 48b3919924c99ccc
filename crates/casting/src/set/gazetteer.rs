//! Chooses among the library's places, by the words that name one or by what a scene has in it.

use std::cmp::Reverse;

use footlights_library::Library;
use footlights_library::place::{Place, Shelter, Tract};
use footlights_library::thing::{Stands, Thing, suits};
use footlights_world::{SceneBrief, same_name};

use super::locale::{first, is_told, named};

/// How many words after its first clue a setting may go on naming the place.
const NAMING_REACH: usize = 12;
/// What a place is the default for, in place of a period, if it is where a crowd is when nothing tells.
const CROWD: &str = "crowd";

/// The library's places, as one scene may mean them.
pub struct Gazetteer<'a> {
    pub library: &'a Library,
    pub brief: &'a SceneBrief,
}

impl<'a> Gazetteer<'a> {
    /// The place of a screenplay's heading, which goes from the general to the particular: "INT. HOTEL KITCHEN".
    pub fn slugged(&self, location: &[String], indoors: bool) -> Option<&'a String> {
        named(location, self.names(indoors)).max_by_key(|(_, run)| (run.end, run.len())).map(|(kind, _)| kind)
    }

    /// The place of a stage play, which names it before whatever can be seen from it: "A room overlooking the garden."
    /// It comes with whether the scene is indoors, if anything tells.
    pub fn described(&self, text: &[String]) -> (Option<&'a String>, Option<bool>) {
        let clues = self.library.place.values().flat_map(|place| {
            let for_crowds = self.is_busy().then_some(&place.crowd_words);
            [&place.words, &place.hints].into_iter().chain(for_crowds).map(move |words| (place, words))
        });
        let clue = named(text, clues).min_by_key(|(_, run)| (run.start, Reverse(run.end)));
        let Some((place, run)) = clue else { return (None, None) };
        // Long after "a room", a hall or a study is what one of its doors leads to.
        let text = &text[..(run.end + NAMING_REACH).min(text.len())];
        (first(named(text, self.names(is_indoors(place)))), Some(is_indoors(place)))
    }

    /// The place that has districts for two or more of those that a scene is in, or that its people go between.
    pub fn town(&self, told: Option<&String>, period: &str) -> Option<&'a String> {
        let Self { library, brief } = *self;
        let is_gone_to = |tract: &&Tract| {
            let district = tract
                .district
                .as_ref()
                .filter(|_| suits(&tract.periods, period))
                .and_then(|district| library.place.get(district));
            district.into_iter().flat_map(|district| &district.words).any(|name| {
                let is_mentioned = brief.things.iter().any(|mention| same_name(&mention.description.noun, name));
                (is_mentioned || (brief.crowd > 0 && is_told(brief, name))) && library.thing_called(name).is_none()
            })
        };
        let joins = |&(kind, place): &(&String, &Place)| {
            let mut districts: Vec<_> = place.all_tracts().filter(is_gone_to).flat_map(|it| &it.district).collect();
            districts.dedup();
            // Whoever speaks of the park and the station in a parlour is still in the parlour.
            let is_part_of_it = |told| told == kind || place.all_tracts().any(|it| it.district.as_ref() == Some(told));
            districts.len() > 1 && told.map_or(brief.crowd > 0, is_part_of_it)
        };
        library.place.iter().find(joins).map(|(kind, _)| kind)
    }

    /// The open place that a scene's things, crowd and events suggest, unless it is known or likely to be indoors.
    pub fn suggested(&self, indoors: Option<bool>) -> Option<&'a String> {
        let Self { library, brief } = *self;
        let is_shown = |sign: &&String| {
            brief.events.contains(sign) || brief.things.iter().any(|mention| mention.description.names(sign, sign))
        };
        let signs = |place: &Place| {
            let names = if brief.crowd > 0 { place.words.iter().filter(is_shown).count() } else { 0 };
            place.signs.iter().filter(is_shown).count() + 2 * names
        };
        let open = library.place.iter().filter(|(_, place)| !is_indoors(place) && signs(place) > 0);
        let likeliest = open.rev().max_by_key(|(_, place)| signs(place));

        let leaning = |thing: &Thing| match thing.stands {
            _ if thing.is_prop() => 0,
            Stands::Outdoors => 1,
            Stands::Anywhere if brief.crowd > 0 && !thing.is_on_a_wall() => 0,
            _ => -1,
        };
        let things = brief.things.iter().filter_map(|mention| library.thing.get(mention.description.kind.as_ref()?));
        let needs_the_sky = likeliest.is_some_and(|(_, place)| brief.events.iter().any(|it| place.signs.contains(it)));
        let leaning = things.map(leaning).sum::<i32>() + i32::from(brief.crowd > 0 || needs_the_sky);
        // A heading that is returned to must be the same place, whatever is spoken of there.
        if indoors.map_or(leaning <= 0, |indoors| indoors || !self.is_busy()) {
            return None;
        }
        likeliest.map(|(kind, _)| kind).or_else(|| self.usual(false, if brief.crowd > 0 { CROWD } else { "any" }))
    }

    /// The place that stands in when nothing suggests one.
    pub fn usual(&self, indoors: bool, period: &str) -> Option<&'a String> {
        let default_for = |need: &str| {
            let mut places = self.library.place.iter().filter(|(_, place)| is_indoors(place) == indoors);
            places.find(|(_, place)| place.default_for.iter().any(|own| own == need))
        };
        default_for(period).or_else(|| default_for("any")).map(|(kind, _)| kind)
    }

    /// Each place with the phrases that name it indoors, or out. One that is a crowd's word names no other place.
    fn names(&self, indoors: bool) -> impl Iterator<Item = (&'a String, Vec<&'a String>)> {
        let for_crowds = |place: &'a Place| place.crowd_words.iter().filter(|_| self.is_busy());
        let taken: Vec<_> = self.library.place.values().flat_map(for_crowds).collect();
        self.library.place.iter().map(move |(kind, place)| {
            let own = place.words.iter().filter(|word| is_indoors(place) == indoors && !taken.contains(word));
            (kind, own.chain(for_crowds(place)).collect())
        })
    }

    fn is_busy(&self) -> bool {
        self.brief.crowd > 0 || !self.brief.events.is_empty()
    }
}

fn is_indoors(place: &Place) -> bool {
    place.shelter != Shelter::Outdoors
}
