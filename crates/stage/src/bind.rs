//! Late binding: finds what a description means, as things stand when its intent runs.

use footlights_world::{Area, Description, PersonId, Point, Reference, Target, ThingId, Whereabouts, same_name};

use crate::boards::{Boards, cheapest};
use crate::interpret::Hitch;

/// How much of the half-width and half-depth the outermost areas of the stage lie at.
const AREA_REACH: f32 = 0.66;

impl Boards {
    /// The actor stands for their own pocket.
    pub fn bind(&self, reference: &Reference, actor: PersonId) -> Result<Target, Hitch> {
        let here = self.position(actor);
        let ahead = here + self.stance(actor).unwrap_or_default().facing.direction() * 0.45;
        Ok(match reference {
            Reference::Person(name) => Target::Person(
                self.person_called(name).ok_or_else(|| Hitch::new(format!("{name} is not in this scene")))?,
            ),
            Reference::Thing(description) => self.find(description, actor).ok_or_else(|| {
                Hitch::new(format!("there is no {} on the set", description.noun))
                    .with_hint(format!("add a [[mark]] or a [[prop]] called \"{}\" to the set file", description.noun))
            })?,
            Reference::Area(area) => Target::Spot(self.point_in(*area, actor).extend(1.4)),
            Reference::Point(point) => Target::Spot(point.extend(1.4)),
            Reference::Audience => Target::Audience,
            Reference::Above => Target::Spot((here + (ahead - here) * 3.0).extend(3.4)),
            Reference::Floor => Target::Spot(ahead.extend(0.0)),
            Reference::Pocket => Target::Person(actor),
        })
    }

    /// What an area leaves open stays as it is for the actor.
    fn point_in(&self, area: Area, actor: PersonId) -> Point {
        let floor = self.place_of(actor).floor();
        let here = self.stance(actor).map_or(floor.centre, |stance| stance.point());
        let along = |share: Option<f32>, axis: usize| {
            share.map_or(here[axis], |share| floor.centre[axis] + share * floor.half[axis] * AREA_REACH)
        };
        Point::new(along(area.across, 0), along(area.up, 1))
    }

    fn find(&self, description: &Description, actor: PersonId) -> Option<Target> {
        let fits = self.things().filter(|(_, thing)| {
            same_name(&thing.name, &description.noun) || description.kind.as_ref() == Some(&thing.kind)
        });
        let thing = cheapest(fits, |&(thing, _)| self.misfit(thing, description, actor));
        let mark = || self.scene.set.marks.iter().position(|mark| same_name(&mark.name, &description.noun));
        thing.map(|(thing, _)| Target::Thing(thing)).or_else(|| mark().map(Target::Mark))
    }

    /// How badly a thing of the right kind fits the rest of a description. Of two that fit, the nearer is meant.
    fn misfit(&self, id: ThingId, description: &Description, actor: PersonId) -> f32 {
        let Some(extent) = self.extent(Target::Thing(id)) else { return 1000.0 };
        let thing = self.thing(id);
        let keeper = match self.now.things[id.0] {
            Whereabouts::Held { by, .. } | Whereabouts::Carried { by } => Some(self.name(by)),
            _ => thing.carried_by.as_deref(),
        };
        let from = description.area.map_or(self.position(actor), |area| self.point_in(area, actor));
        let colour = description.colour.map_or(0.0, |colour| colour.rgb().distance(thing.colour.rgb()) * 40.0);
        let owner = if description.owner.is_some() && description.owner.as_deref() != keeper { 20.0 } else { 0.0 };
        let name = if same_name(&thing.name, &description.noun) { 0.0 } else { 10.0 };
        extent.centre.distance(from) + colour + owner + name
    }
}
