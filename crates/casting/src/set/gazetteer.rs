//! Chooses among the library's places, by the words that name one or by what a scene has in it.

use std::ops::Range;

use footlights_library::Library;
use footlights_library::place::{Place, Shelter, Tract};
use footlights_library::thing::{Class, Stands, Thing, suits};
use footlights_world::{SceneBrief, same_name};

use super::locale::is_told;
use super::wording::Wording;

/// How many words after its first clue a setting may go on naming the place.
const NAMING_REACH: usize = 12;
/// How many words may come between a signpost and its place: "before the old castle".
const SIGNPOST_REACH: usize = 3;
/// What a place is the default for, in place of a period, if it is where a crowd is when nothing tells.
const CROWD: &str = "crowd";
/// The same, if it is where a scene is whose words for its place are not known.
const UNKNOWN: &str = "unknown";
/// How many words may come between a room and the building that it is in: "of the Hills' old farmhouse".
const BUILDING_REACH: usize = 5;
const ANY_PERIOD: &str = "any";

/// The library's places, as one scene may mean them.
pub struct Gazetteer<'a> {
    pub library: &'a Library,
    pub brief: &'a SceneBrief,
    pub period: &'a str,
    /// The scene has the furniture of a room.
    pub is_furnished: bool,
}

/// What some words say of where a scene is.
#[derive(Clone, Copy, Default)]
pub struct Told<'a> {
    pub place: Option<&'a String>,
    pub indoors: Option<bool>,
    /// Whether it is a comfortable home, if they tell.
    pub is_homely: Option<bool>,
}

impl Told<'_> {
    pub fn is_silent(self) -> bool {
        self.indoors.is_none()
    }
}

/// Words that name a place, or hint at it.
type Clue<'a> = (&'a Place, Range<usize>);

impl<'a> Gazetteer<'a> {
    pub fn new(library: &'a Library, brief: &'a SceneBrief, period: &'a str) -> Self {
        let furniture = || things(brief, library).filter(|thing| thing.class == Class::Furniture);
        let count = |stands| furniture().filter(|thing| thing.stands == stands).count();
        Self { library, brief, period, is_furnished: count(Stands::Wall) > count(Stands::Outdoors) + 1 }
    }

    /// The place of a screenplay's heading, which goes from the general to the particular: "INT. HOTEL KITCHEN".
    pub fn slugged(&self, location: &Wording, indoors: bool) -> Told<'a> {
        // "Mrs Hill's house" is not on one.
        let is_owner = |run: &Range<usize>| location.words.get(run.end).is_some_and(|next| next == "s");
        let links = location.runs_of(self.library.signposts("bearings"));
        let last = |mut found: Vec<(&'a String, Range<usize>)>| {
            found.retain(|(_, run)| indoors || !is_owner(run));
            // A "field by the road" is a field.
            let leads_to = |link: &&Range<usize>| {
                location.runs_on((*link).clone()) && found.iter().any(|(_, run)| run.end == link.start)
            };
            let end = links.iter().find(leads_to).map_or(usize::MAX, |link| link.start);
            found.into_iter().filter(|(_, run)| run.start < end).max_by_key(|(_, run)| (run.end, run.len()))
        };
        let insides = self.library.place.iter().filter(|_| indoors).map(|(kind, place)| (kind, &place.inside_words));
        let own = last([location.find(self.names(indoors)), location.find(insides)].concat());
        let by_the_other_side = || match last(location.find(self.names(!indoors)))? {
            // "INT. WOODS" is under the trees, but "INT. PARK AVENUE PENTHOUSE" is not in the street.
            (kind, run) if indoors => (run.len() == location.words.len()).then_some(kind),
            (kind, _) => self.library.place[kind].outside.as_ref(),
        };
        let outsides = self.library.place.iter().filter(|_| !indoors).map(|(kind, place)| (kind, &place.outside_words));
        let place = (own.map(|(kind, _)| self.as_part_of(kind, location, |_| true)))
            .or_else(by_the_other_side)
            .or_else(|| Some(last(location.find(outsides))?.0));
        Told { place, indoors: Some(indoors), is_homely: Some(self.is_homely(location) == Some(true)) }
    }

    /// The place of a stage play, which names it before whatever can be seen from it: "A room overlooking the garden."
    pub fn described(&self, text: &Wording) -> Told<'a> {
        let told = self.chief_clue(text).map_or_else(Told::default, |(place, run)| {
            if is_indoors(place) && self.is_signposted(text, &run, "outside") {
                return Told { place: place.outside.as_ref(), indoors: Some(false), is_homely: None };
            }
            // Long after "a room", a hall or a study is what one of its doors leads to.
            let ends = text.runs_of(self.library.signposts("no-longer")).into_iter().map(|it| it.start);
            let end = ends.filter(|&end| end >= run.end).fold(run.end + NAMING_REACH, usize::min);
            let mut names = text.find(self.names(is_indoors(place))).into_iter();
            let name = names.find(|(_, name)| name.start >= run.start && name.end <= end);
            let named = name.map(|(kind, name)| {
                let is_linked = text.runs_of(self.library.signposts("within")).iter().any(|it| it.start == name.end);
                let follows =
                    |run: &Range<usize>| is_linked && (name.end..=name.end + BUILDING_REACH).contains(&run.start);
                self.as_part_of(kind, text, |run| run.end == name.start || follows(run))
            });
            let indoors = is_indoors(place);
            let place = named.or_else(|| self.named_later(text).filter(|_| indoors));
            Told { place, indoors: Some(indoors), is_homely: self.is_homely(text) }
        });
        match self.town(told.place).filter(|_| told.indoors != Some(true)) {
            Some(town) => Told { place: Some(town), indoors: Some(false), is_homely: None },
            None => told,
        }
    }

    /// What a kind of room is in the building that the text names with it.
    fn as_part_of(&self, kind: &'a String, text: &Wording, is_near: impl Fn(&Range<usize>) -> bool) -> &'a String {
        let mut buildings = text.find(self.names(true)).into_iter().filter(|(_, run)| is_near(run));
        buildings.find_map(|(building, _)| self.library.place[building].rooms.get(kind)).unwrap_or(kind)
    }

    /// What a setting that starts with only "a room" goes on to call it, unless it describes a comfortable one.
    fn named_later(&self, text: &Wording) -> Option<&'a String> {
        let is_its_own = |(kind, run): &(&String, Range<usize>)| {
            // A "barn door" is in no barn.
            let next = text.words.get(run.end).filter(|_| text.runs_on(run.end..run.end + 1));
            !self.library.place[*kind].homely
                && next.is_none_or(|next| self.library.thing_called(next).is_none())
                && self.is_signposted(text, run, "itself")
                && !["elsewhere", "outside"].iter().any(|list| self.is_signposted(text, run, list))
        };
        let names = text.find(self.names(true)).into_iter().filter(|_| !self.says(text, "comfort"));
        names.into_iter().find(is_its_own).map(|(kind, _)| kind)
    }

    fn is_homely(&self, text: &Wording) -> Option<bool> {
        let rooms = self.library.place.values().filter(|place| place.homely).flat_map(|place| &place.words);
        let is_a_home = self.says(text, "home") || !text.runs_of(rooms).is_empty();
        match (self.says(text, "comfort"), self.says(text, "want")) {
            (false, true) => Some(false),
            (is_comfortable, _) => (is_comfortable || is_a_home).then_some(true),
        }
    }

    fn says(&self, text: &Wording, list: &str) -> bool {
        !text.runs_of(self.library.signposts(list)).is_empty()
    }

    /// The first clue, unless it is only an address or a part of the world, and a later one tells more.
    fn chief_clue(&self, text: &Wording) -> Option<Clue<'a>> {
        let clues = self.clues(text);
        let (first, later) = clues.split_first()?;
        let surroundings = text.runs_of(self.library.signposts("surroundings"));
        let is_vague =
            |(place, run): &&Clue| !is_indoors(place) && (surroundings.contains(run) || text.ends_a_name(run.end - 1));
        // "Near the quay, the interior of a shed" is in the shed, whatever furniture it has.
        let insides = text.runs_of(self.library.signposts("inside"));
        let is_inside = |(_, run): &&Clue| {
            run.start < first.1.end + NAMING_REACH && insides.iter().any(|inside| inside.start == run.start)
        };
        if let Some(inside) = later.iter().find(is_inside).filter(|_| !is_indoors(first.0)) {
            return Some(inside.clone());
        }
        let tells_more = |clue: &&Clue| {
            let is_near = self.is_furnished || clue.1.start < first.1.end + 2 * NAMING_REACH;
            is_near
                && is_indoors(clue.0) == self.is_furnished
                && !is_vague(clue)
                && !self.is_signposted(text, &clue.1, "outside")
        };
        Some(later.iter().find(tells_more).filter(|_| is_vague(&first)).unwrap_or(first).clone())
    }

    /// In order. Of "the palace garden" only the garden is a clue, and of "a view of the garden" nothing is.
    fn clues(&self, text: &Wording) -> Vec<Clue<'a>> {
        let phrases = |place: &'a Place| place.words.iter().chain(&place.hints).chain(self.special_words(place));
        let mut clues: Vec<Clue> = Vec::new();
        for (place, run) in text.find(self.library.place.values().map(|place| (place, phrases(place)))) {
            match clues.last_mut() {
                Some((_, last)) if run.start < last.end => {}
                Some(last) if run.start == last.1.end && text.runs_on(run.clone()) => {
                    // In "the kitchen interior", the second word adds nothing.
                    let is_a_hint =
                        text.runs_of(&place.hints).contains(&run) && is_indoors(place) == is_indoors(last.0);
                    *last = if is_a_hint { (last.0, last.1.start..run.end) } else { (place, run) };
                }
                _ => clues.push((place, run)),
            }
        }
        clues.retain(|(_, run)| !self.is_signposted(text, run, "elsewhere"));
        // "Outside a tavern" says more than "outside".
        if clues.get(1).is_some_and(|(_, run)| self.is_signposted(text, run, "outside"))
            && text.runs_of(self.library.signposts("outside")).contains(&clues[0].1)
        {
            clues.remove(0);
        }
        clues
    }

    /// Whether one of a list of signposts leads up to `run`.
    fn is_signposted(&self, text: &Wording, run: &Range<usize>, list: &str) -> bool {
        text.runs_of(self.library.signposts(list)).iter().any(|sign| {
            let between = || &text.words[sign.end..run.start];
            // "Before dawn in the castle" and "from the left a hall" lead up to something else.
            let is_broken = || between().iter().skip(1).any(|word| ["a", "an", "the", "in"].contains(&word.as_str()));
            let is_whole = (sign.end..run.start).all(|at| text.runs_on(at..at + 1) || text.words[at] == "s");
            (sign.end..=sign.end + SIGNPOST_REACH).contains(&run.start)
                && text.runs_on(run.clone())
                && is_whole
                && !is_broken()
        })
    }

    /// The place that the lines most often say that they are spoken in. "This house" tells only that it is indoors.
    pub fn spoken_of(&self) -> Option<&'a String> {
        let count = |place: &Place| self.brief.hints.sayings.iter().filter(|it| place.sayings.contains(it)).count();
        let places = self.library.place.iter().filter(|(_, place)| count(place) > 0);
        let (kind, place) = places.max_by_key(|(_, place)| (count(place), is_indoors(place)))?;
        let fits = if is_indoors(place) { place.hints.is_empty() } else { !self.is_furnished };
        fits.then_some(kind)
    }

    /// The place that has districts for two or more of those that a scene is in, or that its people go between.
    fn town(&self, told: Option<&String>) -> Option<&'a String> {
        let Self { library, brief, period, .. } = *self;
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
        let Self { library, brief, .. } = *self;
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
        let needs_the_sky = likeliest.is_some_and(|(_, place)| brief.events.iter().any(|it| place.signs.contains(it)));
        let leaning = things(brief, library).map(leaning).sum::<i32>() + i32::from(brief.crowd > 0 || needs_the_sky);
        // A heading that is returned to must be the same place, whatever is spoken of there.
        if indoors.map_or(leaning <= 0, |indoors| indoors || !self.is_busy()) {
            return None;
        }
        let need = if brief.crowd > 0 { CROWD } else { ANY_PERIOD };
        likeliest.map(|(kind, _)| kind).or_else(|| self.default_for(need, false))
    }

    /// The place that stands in for one that is told of, but is not known and is not likely to be a home.
    pub fn plain(&self, told: Told) -> Option<&'a String> {
        let indoors = told.indoors?;
        let is_shown = |sign: &String| self.brief.things.iter().any(|it| it.description.kind.as_ref() == Some(sign));
        let homes = self.library.place.values().filter(|place| place.homely);
        let is_homely = told.is_homely.unwrap_or_else(|| !indoors || homes.flat_map(|it| &it.signs).any(is_shown));
        if is_homely { None } else { self.default_for(UNKNOWN, indoors) }
    }

    /// The place that stands in when nothing suggests one.
    pub fn usual(&self, indoors: bool) -> Option<&'a String> {
        self.default_for(self.period, indoors)
    }

    fn default_for(&self, need: &str, indoors: bool) -> Option<&'a String> {
        let billings = &self.brief.hints.billings;
        let is_frequented = |place: &Place| {
            let is_one = |billing: &String| !Wording::of(billing).runs_of(&place.frequenters).is_empty();
            place.frequenters.is_empty() || billings.is_empty() || billings.iter().any(is_one)
        };
        let meeting = |need: &str| {
            let mut places = self.library.place.iter().filter(|(_, place)| is_indoors(place) == indoors);
            places.find(|(_, place)| place.default_for.iter().any(|own| own == need) && is_frequented(place))
        };
        meeting(need).or_else(|| meeting(ANY_PERIOD)).map(|(kind, _)| kind)
    }

    /// Each place with the phrases that name it indoors, or out. A special word of one place names no other.
    fn names(&self, indoors: bool) -> impl Iterator<Item = (&'a String, Vec<&'a String>)> {
        let taken: Vec<_> = self.library.place.values().flat_map(|place| self.special_words(place)).collect();
        self.library.place.iter().map(move |(kind, place)| {
            let own = place.words.iter().filter(|word| !taken.contains(word)).chain(self.period_words(place));
            (kind, own.filter(|_| is_indoors(place) == indoors).chain(self.crowd_words(place)).collect())
        })
    }

    fn special_words(&self, place: &'a Place) -> impl Iterator<Item = &'a String> {
        self.crowd_words(place).iter().chain(self.period_words(place))
    }

    fn crowd_words(&self, place: &'a Place) -> &'a [String] {
        if self.is_busy() { &place.crowd_words } else { &[] }
    }

    fn period_words(&self, place: &'a Place) -> &'a [String] {
        place.period_words.get(self.period).map_or(&[], Vec::as_slice)
    }

    fn is_busy(&self) -> bool {
        self.brief.crowd > 0 || !self.brief.events.is_empty()
    }
}

fn is_indoors(place: &Place) -> bool {
    place.shelter != Shelter::Outdoors
}

fn things<'a>(brief: &'a SceneBrief, library: &'a Library) -> impl Iterator<Item = &'a Thing> {
    brief.things.iter().filter_map(|mention| library.thing.get(mention.description.kind.as_ref()?))
}
