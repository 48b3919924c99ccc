//! The things that a scene has spoken of so far, and which of them a description could mean.

use std::collections::BTreeMap;

use footlights_library::Colour;
use footlights_world::{Area, Description, Mention, Placing, Reference, Wall};

use super::phrase::Region;
use crate::cast::RoleId;

/// More things of one sort than this are taken to be the same few, spoken of in other ways.
const MOST_OF_A_SORT: usize = 8;
/// No stage has room for more described things than this.
const MOST_DESCRIBED: usize = 120;
/// How many things back a shortened name or a pronoun can reach.
const MOST_RECALLED: usize = 32;
/// Areas that differ by more than this share of the stage are not the same place.
const SAME_AREA: f32 = 0.5;
/// How many landmarks are followed to tell roughly where a thing is.
const LONGEST_CHAIN: usize = 4;

#[derive(Default)]
pub(crate) struct Inventory {
    pub mentions: Vec<Mention>,
    /// Sentences among the directions that tell what place this is.
    pub setting: Vec<String>,
    /// What told the place of an earlier scene that has the same set.
    pub same_as: Option<String>,
    /// What each person was last put at or on, so that a chair can face them.
    pub(super) stations: BTreeMap<RoleId, usize>,
    /// The side of the stage that was last spoken of, with its wall if that was.
    last_side: (Option<f32>, Option<Wall>),
    /// How many things the last sentence ended by describing.
    pub(super) just_described: usize,
    /// The things of the sentence that is being read have been noted already.
    pub(super) is_surveyed: bool,
    /// The mentions that are described, with the words that tell each from its like: "oak", "wicker".
    described: BTreeMap<usize, Vec<String>>,
    /// The other mentions, by the kind of thing or else its noun.
    by_sort: BTreeMap<String, Vec<usize>>,
    /// The latest first.
    recent: Vec<usize>,
}

impl Inventory {
    /// The longer name by which the scene knows a thing: after "a cigarette case", "the case" is that one.
    pub fn full_name(&self, noun: &str) -> Option<&str> {
        let mut nouns = self.mentions.iter().rev().take(MOST_RECALLED).map(|mention| mention.description.noun.as_str());
        nouns.find(|full| full.rsplit([' ', '-']).next() == Some(noun))
    }

    /// The index of a thing that a direction speaks of, which is a new one only if none so far could be it.
    pub(super) fn mention(&mut self, description: &Description) -> usize {
        let like = self.meant(description, &[]);
        let known = if description.other { like.get(1) } else { like.first() };
        let sort = self.by_sort.entry(sort_of(description).clone()).or_default();
        let index = known.or(sort.get(MOST_OF_A_SORT - 1)).copied().unwrap_or_else(|| {
            sort.push(self.mentions.len());
            let description = Description { near: None, ..description.clone() };
            self.mentions.push(Mention { description, ..Mention::default() });
            self.mentions.len() - 1
        });
        let Mention { description: known, described, placed, .. } = &mut self.mentions[index];
        known.colour = known.colour.or(description.colour);
        known.size = known.size.or(description.size);
        if !*described || placed.is_none() {
            known.area = known.area.or(description.area);
        }
        index
    }

    pub fn entry(&mut self, description: &Description) -> &mut Mention {
        let index = self.mention(description);
        &mut self.mentions[index]
    }

    /// Adds a thing that a description of the set puts there, unless the stage is full.
    pub(super) fn introduce(&mut self, description: &Description, qualifiers: &[String]) -> Option<usize> {
        let index = (self.described.len() < MOST_DESCRIBED).then_some(self.mentions.len())?;
        let description = Description { near: None, other: false, mention: None, ..description.clone() };
        self.mentions.push(Mention { description, described: true, ..Mention::default() });
        self.described.insert(index, qualifiers.to_vec());
        Some(index)
    }

    pub(super) fn has_room_for(&self, things: usize) -> bool {
        self.described.len() + things <= MOST_DESCRIBED
    }

    /// The described thing that a description singles out, if it does. Otherwise the stage must choose.
    pub(super) fn settle(&self, description: &Description, qualifiers: &[String]) -> Option<usize> {
        match self.meant(description, qualifiers)[..] {
            [only] if self.mentions[only].described && !description.other => Some(only),
            _ => None,
        }
    }

    /// The things that fit a description equally and best, the last spoken of first.
    pub(super) fn meant(&self, description: &Description, qualifiers: &[String]) -> Vec<usize> {
        if let Some(index) = description.mention {
            return vec![index];
        }
        let of_the_sort = self.by_sort.get(sort_of(description)).into_iter().flatten();
        let candidates = self.described.keys().chain(of_the_sort);
        let mut fits: Vec<_> =
            candidates.filter_map(|&index| Some((self.misfit(index, description, qualifiers)?, index))).collect();
        let best = fits.iter().map(|fit| fit.0).fold(f32::INFINITY, f32::min);
        fits.retain(|fit| fit.0 <= best);
        fits.sort_by_key(|&(_, index)| self.recent.iter().position(|&recent| recent == index).unwrap_or(usize::MAX));
        fits.into_iter().map(|(_, index)| index).collect()
    }

    /// Makes a thing the one that "it" or "the chair" most likely means.
    pub(super) fn notice(&mut self, index: usize) {
        self.recent.retain(|&other| other != index);
        self.recent.insert(0, index);
        self.recent.truncate(MOST_RECALLED);
    }

    pub(super) fn recent(&self) -> impl Iterator<Item = usize> + Clone {
        self.recent.iter().copied()
    }

    /// A region with "the same side" and "the other side" worked out. It becomes the one that they go by.
    pub(super) fn echoed(&mut self, mut region: Region) -> Region {
        if let (Some(echo), (Some(across), wall)) = (region.echo, self.last_side) {
            region.area.across = Some(across * echo);
            let side_wall = if across * echo > 0.0 { Wall::Left } else { Wall::Right };
            region.wall =
                region.wall.or(wall.filter(|wall| matches!(wall, Wall::Left | Wall::Right)).and(Some(side_wall)));
        }
        if region.area.across.is_some_and(|across| across != 0.0) {
            self.last_side = (region.area.across, region.wall);
        }
        region
    }

    /// How much a description says that is not known of a thing; `None` if it cannot be that thing.
    fn misfit(&self, index: usize, wanted: &Description, qualifiers: &[String]) -> Option<f32> {
        let known = &self.mentions[index].description;
        let name = match (&known.noun, sort_of(known)) {
            (name, kind) if *name == wanted.noun || wanted.includes(name, kind) => 0.0,
            (name, kind) if wanted.names(name, kind) => 0.25,
            _ => return None,
        };
        let colour = compare(wanted.colour, known.colour, |one, other| match one == other {
            true => Some(0.0),
            false => is_shade_of(one, other).then_some(0.25),
        })?;
        let size = compare(wanted.size, known.size, |one, other| ((one > 1.0) == (other > 1.0)).then_some(0.0))?;
        let owner = compare(wanted.owner.as_ref(), known.owner.as_ref(), |one, other| (one == other).then_some(0.0))?;
        let (area, own_area) = (wanted.area.unwrap_or_default(), self.rough_area(index));
        let along = |one: f32, other: f32| Some((one - other).abs()).filter(|&apart| apart <= SAME_AREA);
        let area = compare(area.across, own_area.across, along)? + compare(area.up, own_area.up, along)?;
        let is_astray = wanted.near.as_ref().is_some_and(|near| !self.is_by(index, &near.reference));
        let own = self.described.get(&index).map_or(&[][..], Vec::as_slice);
        let unsaid = qualifiers.iter().filter(|&word| !own.contains(word)).count();
        Some(name + colour + size + owner + area + f32::from(is_astray) + unsaid as f32)
    }

    /// Where a thing is said to be, or else where what it stands by is.
    fn rough_area(&self, index: usize) -> Area {
        let next = |&index: &usize| match self.mentions[index].placed {
            Some(Placing::By(_, landmark)) => Some(landmark),
            _ => None,
        };
        let mut chain = std::iter::successors(Some(index), next).take(LONGEST_CHAIN);
        chain.find_map(|index| self.mentions[index].description.area).unwrap_or_default()
    }

    /// Whether a thing was placed by another, or the other by it.
    fn is_by(&self, index: usize, other: &Reference) -> bool {
        let Reference::Thing(other) = other else { return false };
        let is_placed_by = |one: usize, other: usize| self.mentions[one].landmarks().any(|landmark| landmark == other);
        self.meant(other, &[]).into_iter().any(|other| is_placed_by(index, other) || is_placed_by(other, index))
    }
}

fn sort_of(description: &Description) -> &String {
    description.kind.as_ref().unwrap_or(&description.noun)
}

/// What it costs to take a thing for one with a `wanted` property, which `differ` tells if the thing's own is known.
fn compare<T>(wanted: Option<T>, own: Option<T>, differ: impl Fn(T, T) -> Option<f32>) -> Option<f32> {
    match (wanted, own) {
        (None, _) => Some(0.0),
        (Some(_), None) => Some(1.0),
        (Some(wanted), Some(own)) => differ(wanted, own),
    }
}

/// Whether two colours have the same hue, as red and dark red do.
fn is_shade_of(one: Colour, other: Colour) -> bool {
    const LEAST_CHROMA: f32 = 0.03;
    const SAME_HUE: f32 = 0.25;
    let [one, other] = [one, other].map(|colour| colour.rgb() - colour.rgb().element_sum() / 3.0);
    one.length().min(other.length()) > LEAST_CHROMA && one.angle_between(other) < SAME_HUE
}
