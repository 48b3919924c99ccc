//! Finds the things that a description of the set speaks of, and puts them where it says.

use footlights_library::scenery::{Article, Locution, Side};
use footlights_world::{Area, Outlook, Placing, Wall};

use super::phrase::{Noun, Object, Place, Region, merged};
use super::survey::{count_of, is_placed};
use crate::scene::Reader;

/// A place, with its landmarks found.
#[derive(Clone, Copy)]
pub(super) enum Located {
    Region(Region),
    Placed(Placing),
    Flanking(usize),
    Nowhere,
}

impl Reader<'_> {
    /// Finds the landmarks of a place that is said of `subjects`.
    pub(super) fn locate(&mut self, place: &Place, subjects: &[usize]) -> Located {
        let mut landmark = |noun| self.things_meant(noun, count_of(noun, &[], &[]), subjects);
        let located = match place {
            Place::Floor => Some(Located::Placed(Placing::Floor)),
            Place::By(side, Object::Thing(noun)) => {
                landmark(noun).first().map(|&other| Located::Placed(Placing::By(*side, other)))
            }
            Place::By(side, Object::Person(role)) => {
                self.inventory.stations.get(role).map(|&other| Located::Placed(Placing::By(*side, other)))
            }
            Place::By(..) => None,
            Place::Flanking(noun) => landmark(noun).first().copied().map(Located::Flanking),
            Place::Between(one, other) => {
                let each = |noun| {
                    if other.is_some() {
                        landmark(noun).into_iter().take(1)
                    } else {
                        landmark(noun).into_iter().take(2)
                    }
                };
                match [one].into_iter().chain(other).flat_map(each).collect::<Vec<_>>()[..] {
                    [one, other] => Some(Located::Placed(Placing::Between(one, other))),
                    [only] => Some(Located::Placed(Placing::By(Side::Beside, only))),
                    _ => None,
                }
            }
            &Place::Region(region) => Some(Located::Region(self.inventory.echoed(region))),
        };
        located.unwrap_or(Located::Nowhere)
    }

    pub(super) fn put(&mut self, things: &[usize], place: Located) {
        for (nth, &index) in things.iter().enumerate() {
            // In "a lamp on a table, left", it is the table that is on the left.
            let index = match (place, self.inventory.mentions[index].placed) {
                (Located::Region(_), Some(Placing::By(Side::On, under)))
                    if !is_placed(&self.inventory.mentions[under]) =>
                {
                    under
                }
                _ => index,
            };
            let mention = &mut self.inventory.mentions[index];
            let is_left = nth % 2 == 1;
            match place {
                // Whatever has been moved is wherever the action has left it.
                _ if mention.handled => {}
                Located::Region(mut region) => {
                    if region.is_either {
                        region.area.across = Some(if is_left { Region::SIDE } else { -Region::SIDE });
                    }
                    let area = merged(mention.description.area.unwrap_or_default(), region.area);
                    mention.description.area = Some(area).filter(|area| *area != Area::default());
                    mention.wall = region.wall.filter(|&wall| wall != Wall::Any).or(mention.wall).or(region.wall);
                }
                Located::Placed(Placing::By(_, other)) if other == index => {}
                Located::Placed(placing) => mention.placed = Some(placing),
                Located::Flanking(other) => {
                    mention.placed = Some(Placing::By(if is_left { Side::Left } else { Side::Right }, other));
                }
                Located::Nowhere => {}
            }
        }
    }

    pub(super) fn outlook(&mut self, object: &Object, subjects: &[usize]) -> Option<Outlook> {
        match object {
            Object::Thing(noun) => self.things_meant(noun, 1, subjects).first().copied().map(Outlook::Thing),
            // Someone who has not been put anywhere will be near the middle.
            Object::Person(role) => Some(match self.inventory.stations.get(role) {
                Some(&station) => Outlook::Thing(station),
                None => Outlook::Area(Area { across: Some(0.0), up: Some(0.0) }),
            }),
            &Object::Area(area) => Some(Outlook::Area(area)),
            Object::Audience => Some(Outlook::Audience),
        }
    }

    /// The `count` things that a noun phrase means, which are new unless it points back at some other than `subjects`.
    pub(super) fn things_meant(&mut self, noun: &Noun, count: usize, subjects: &[usize]) -> Vec<usize> {
        let inventory = &self.inventory;
        let mut description = noun.description.clone();
        description.owner = noun.owner.map(|role| self.cast.name(role).to_owned());
        if description.noun.is_empty() {
            let mut recent = inventory.recent().filter(|index| !subjects.contains(index));
            let is_fixed = |&index: &usize| {
                self.lexicon.thing_for(&inventory.mentions[index].description).is_some_and(|it| !it.is_prop())
            };
            let landmark = recent.clone().find(is_fixed).filter(|_| !subjects.is_empty());
            let Some(last) = landmark.or(recent.next()) else { return Vec::new() };
            if noun.article == Article::It {
                return vec![last];
            }
            let like = &inventory.mentions[last].description;
            (description.noun, description.kind) = (like.noun.clone(), like.kind.clone());
        }
        let mut known = inventory.meant(&description, &noun.qualifiers);
        let sort = self.lexicon.phrasebook.get(&description.noun);
        if sort == Some(Locution::Fitting) && !known.is_empty() {
            return known.into_iter().take(1).filter(|index| !subjects.contains(index)).collect();
        }
        let count =
            if matches!(sort, Some(Locution::Fitting | Locution::Pair)) { noun.count.unwrap_or(1) } else { count };
        known.retain(|index| !subjects.contains(index));
        // "Door left" is a new door, but "left of door" is one that is known.
        let points_back = match noun.article {
            Article::Known | Article::They | Article::Other => true,
            Article::Bare => !subjects.is_empty() && noun.count.is_none(),
            _ => false,
        };
        if noun.article == Article::Other && known.len() > usize::from(subjects.is_empty()) {
            known.drain(..usize::from(known.len() > 1));
        } else if !points_back || noun.article == Article::Other {
            known.clear();
        }
        if known.is_empty() {
            return (0..count).map_while(|_| self.inventory.introduce(&description, &noun.qualifiers)).collect();
        }
        known.truncate(if noun.plural { usize::MAX } else { 1 });
        // Furniture that a description goes by has to be built with the rest of it.
        let is_fixed = self.lexicon.thing_for(&description).is_some_and(|it| !it.is_prop());
        self.amend(&known, |mention| mention.described |= is_fixed);
        known
    }
}
