//! What the places that a script names come to on this set.

use footlights_steering::Solid;
use footlights_world::{Facing, Goal, PersonId, Point, Reference, Relation, Site, Target};

use super::siting::FOOTING;
use super::{Marshal, mean, middle};
use crate::boards::cheapest;
use crate::interpret::Hitch;

/// Where a group is wanted.
#[derive(Debug, Clone, Copy)]
pub(super) enum Locus {
    At(Point),
    Within(Solid),
    /// So many metres from something, and by choice on one side of it.
    By(Solid, f32, Option<Facing>),
    Round(Solid),
    /// The gap between two things.
    Between(Solid),
    AwayFrom(Point),
    /// By any thing of the set that has room.
    Anywhere,
}

/// A locus, with what the writer calls it.
#[derive(Debug, Clone)]
pub(super) struct Whereabouts {
    pub locus: Locus,
    pub name: Option<String>,
}

impl Whereabouts {
    pub fn unnamed(locus: Locus) -> Self {
        Self { locus, name: None }
    }

    /// The thing or the ground that it goes by.
    pub fn landmark(&self) -> Option<Solid> {
        match self.locus {
            Locus::By(solid, ..) | Locus::Round(solid) | Locus::Within(solid) | Locus::Between(solid) => Some(solid),
            Locus::At(point) => Some(Solid::disc(point, 0.0)),
            Locus::AwayFrom(_) | Locus::Anywhere => None,
        }
    }
}

impl Marshal<'_> {
    /// What a site comes to on this set, as `who` would understand it.
    pub(super) fn locate(&self, site: &Site, who: PersonId) -> Result<Whereabouts, Hitch> {
        if let Some((name, at)) = self.train_at(site) {
            return Ok(Whereabouts {
                locus: Locus::By(Solid::disc(at, 2.0), 1.0, None),
                name: Some(format!("the {name}")),
            });
        }
        let (reference, relation) = match site {
            Site::By(goal) => (&goal.reference, goal.relation),
            Site::Near(reference) | Site::Around(reference) | Site::Between(reference, _) => (reference, Relation::To),
        };
        let (solid, name, is_ground) = self.extent_of(reference, who)?;
        let beside = Facing(if solid.centre.x > self.terrain.floor().centre.x { 270.0 } else { 90.0 });
        let locus = match (site, relation) {
            (Site::Between(_, other), _) => {
                let (other, others_name, _) = self.extent_of(other, who)?;
                let rims = [(solid, other), (other, solid)]
                    .map(|(it, to)| to.centre - it.away(to.centre) * it.distance(to.centre));
                let gap = Solid::disc(rims[0].midpoint(rims[1]), rims[0].distance(rims[1]) / 2.0);
                let name = name.zip(others_name).map(|(one, other)| format!("{one} and {other}"));
                return Ok(Whereabouts { locus: Locus::Between(gap), name });
            }
            (Site::Around(_), _) => Locus::Round(solid),
            (Site::Near(_), _) => Locus::By(solid, 1.3, None),
            (_, Relation::AwayFrom) => Locus::AwayFrom(solid.centre),
            (_, Relation::InFrontOf) => Locus::By(solid, 0.8, Some(Facing::FRONT)),
            (_, Relation::Behind) => Locus::By(solid, 0.7, Some(Facing(180.0))),
            (_, Relation::Beside) => Locus::By(solid, 0.7, Some(beside)),
            _ if is_ground && solid.reach() > 0.0 => Locus::Within(solid),
            _ if is_ground => Locus::At(solid.centre),
            _ => Locus::By(solid, 0.7, None),
        };
        Ok(Whereabouts { locus, name })
    }

    /// The ground that something covers, its name, and whether it can be stood on.
    pub(super) fn extent_of(
        &self,
        reference: &Reference,
        who: PersonId,
    ) -> Result<(Solid, Option<String>, bool), Hitch> {
        if let Some((name, people)) = self.people_in(reference) {
            let ground = self.ground_of(&people).ok_or_else(|| Hitch::new(format!("{name} is not on stage")))?;
            return Ok((ground, Some(name), false));
        }
        let target = self.boards.bind(reference, who)?;
        let footprint = match target {
            Target::Mark(mark) => Some(self.boards.scene.set.marks[mark].footprint()),
            _ => self.boards.extent(target),
        };
        let name = self.boards.scene.name_of(target).map(|name| format!("the {}", name.replace('-', " ")));
        let footprint = footprint.ok_or_else(|| Hitch::new(format!("{} is gone", self.boards.phrase(target))))?;
        Ok((Solid::block(footprint), name, target.thing().is_none()))
    }

    pub(super) fn people_in(&self, reference: &Reference) -> Option<(String, Vec<PersonId>)> {
        match reference {
            Reference::Person(name) => Some((name.clone(), vec![self.boards.person_called(name)?])),
            Reference::Group(group) => Some((group.name.clone(), self.boards.people_called(&group.members))),
            _ => None,
        }
    }

    /// The ground that some people have, or are on their way to.
    pub(super) fn ground_of(&self, people: &[PersonId]) -> Option<Solid> {
        let troupe = self.crowd.members[people.first()?.0].troupe.map(|index| &self.crowd.troupes[index]);
        if let Some(troupe) = troupe.filter(|troupe| troupe.claim.is_some() && troupe.members.len() <= people.len()) {
            return Some(Solid::disc(troupe.centre, troupe.radius));
        }
        self.ground_under(people)
    }

    /// The ground that some people are on at this moment.
    pub(super) fn ground_under(&self, people: &[PersonId]) -> Option<Solid> {
        let places = || people.iter().filter_map(|&who| self.place_of(who).or_else(|| self.due_at(who)));
        let centre = middle(places())?;
        let spread = mean(places().map(|place| place.distance(centre)))?;
        Some(Solid::disc(centre, spread * 1.5 + FOOTING))
    }

    /// The first of some marks or things that the set has; of several alike, the one that the script names, or is nearest.
    pub(super) fn first_on_set(&self, names: &[String], near: Option<Point>) -> Option<Whereabouts> {
        let (set, near) = (&self.boards.scene.set, near.unwrap_or(self.terrain.floor().centre));
        let (name, locus) = names.iter().find_map(|name| {
            let mark = cheapest(set.marks.iter().filter(|mark| mark.name == *name), |mark| mark.at.distance(near));
            let mark = mark.map(|mark| {
                if mark.size.is_some() { Locus::Within(Solid::block(mark.footprint())) } else { Locus::At(mark.at) }
            });
            let things = set.things.iter().filter(|thing| thing.kind == name.replace(' ', "-") || thing.name == *name);
            let thing =
                cheapest(things, |thing| thing.at.truncate().distance(near) - if thing.named { 1000.0 } else { 0.0 });
            Some((name, mark.or(thing.map(|thing| Locus::By(Solid::block(thing.footprint()), 0.7, None)))?))
        })?;
        Some(Whereabouts { locus, name: Some(format!("the {name}")) })
    }
}

/// To go away from a place, one must start at it.
pub(super) fn as_start(site: &Site) -> Site {
    match site {
        Site::By(goal) if goal.relation == Relation::AwayFrom => {
            Site::By(Goal { relation: Relation::To, ..goal.clone() })
        }
        _ => site.clone(),
    }
}
