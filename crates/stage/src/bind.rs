//! Late binding: finds what a description means, as things stand when its intent runs.

use footlights_library::action::Kind;
use footlights_world::{
    Act, Area, Description, PersonId, Point, Reference, Target, Thing, ThingId, name_key, same_name,
};

use crate::boards::{Boards, cheapest};
use crate::interpret::Hitch;

/// How much of the half-width and half-depth the outermost areas of the stage lie at.
const AREA_REACH: f32 = 0.66;
/// How many steps back "the other" looks for the one that it is not.
const RECENT_STEPS: usize = 40;

// What each way of not fitting a description costs, in metres that the actor would sooner walk.
const OUT_OF_SIGHT: f32 = 1000.0;
const SAME_AGAIN: f32 = 30.0;
const ANOTHERS: f32 = 20.0;
const MISNAMED: f32 = 10.0;
const UNNAMED: f32 = 8.0;
/// For each unit of red, green or blue.
const MISCOLOURED: f32 = 40.0;
/// For each metre of width.
const MISSIZED: f32 = 40.0;
/// For each metre from where it is said to be.
const ASTRAY: f32 = 4.0;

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
            Reference::Group(group) => {
                let present = group.members.iter().filter_map(|name| self.person_called(name));
                let present = present.filter(|&who| who != actor && self.stance(who).is_some());
                let nearest = cheapest(present, |&who| self.position(who).distance(self.position(actor)));
                Target::Person(nearest.ok_or_else(|| Hitch::new(format!("{} is not on stage", group.name)))?)
            }
            Reference::Pocket => Target::Person(actor),
        })
    }

    /// What a description means to the camera, which has nobody's pockets or feet to go by.
    pub fn bind_for_camera(&self, reference: &Reference, near: Option<PersonId>) -> Result<Target, Hitch> {
        let anyone = (0..self.actors.len()).map(PersonId).min_by_key(|&who| self.stance(who).is_none());
        match (near.or(anyone), reference) {
            (Some(who), _) => self.bind(reference, who),
            (None, Reference::Thing(it)) => (self.things().find(|(_, thing)| answers(thing, it)))
                .map(|(thing, _)| Target::Thing(thing))
                .ok_or_else(|| Hitch::new(format!("there is no {} on the set", it.noun))),
            (None, _) => Err(Hitch::new("nobody is in this scene")),
        }
    }

    /// The mark that a direction calls a part of the stage by. The director's "centre" is not everyone's, and their
    /// "terrace" is on the stage.
    pub fn mark_named(&self, act: &Act, kind: Kind) -> Option<Target> {
        let is_open = act.goal.as_ref().map_or(kind == Kind::Move, |goal| matches!(goal.reference, Reference::Area(_)));
        if !is_open {
            return None;
        }
        let words: Vec<_> = act.words.split_whitespace().collect();
        let runs = (1..=3).flat_map(|length| words.windows(length)).map(|run| name_key(&run.concat()));
        let marks = &self.scene.set.marks;
        let named = runs.filter_map(|run| marks.iter().position(|mark| name_key(&mark.name) == run));
        named.max_by_key(|&mark| marks[mark].name.len()).map(Target::Mark)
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
        let last_used = description.other.then(|| self.last_used(description, actor)).flatten();
        let landmarks = description.near.as_ref().map_or_else(Vec::new, |near| self.landmarks(&near.reference, actor));
        let misfit = |&(thing, _): &(ThingId, &Thing)| {
            let is_ruled_out = Some(thing) == last_used;
            self.misfit(thing, description, &landmarks, actor) + if is_ruled_out { SAME_AGAIN } else { 0.0 }
        };
        let thing = cheapest(self.things().filter(|(_, thing)| answers(thing, description)), misfit);
        let mark = || self.scene.set.marks.iter().position(|mark| same_name(&mark.name, &description.noun));
        thing.map(|(thing, _)| Target::Thing(thing)).or_else(|| mark().map(Target::Mark))
    }

    /// How badly a thing of the right kind fits the rest of a description. Of two that fit, the nearer is meant.
    fn misfit(&self, id: ThingId, description: &Description, landmarks: &[Point], actor: PersonId) -> f32 {
        let Some(extent) = self.extent(Target::Thing(id)) else { return OUT_OF_SIGHT };
        let thing = self.thing(id);
        if description.mention.is_some() && thing.mention == description.mention {
            return f32::MIN;
        }
        let keeper = self.now.things[id.0].keeper().map(|by| self.name(by)).or(thing.carried_by.as_deref());
        let from_area = description.area.map(|area| extent.centre.distance(self.point_in(area, actor)));
        let from_landmark = landmarks.iter().map(|landmark| landmark.distance(extent.centre)).min_by(f32::total_cmp);
        let astray = from_landmark.or(from_area).map(|distance| distance * ASTRAY);
        let colour = description.colour.map_or(0.0, |colour| colour.rgb().distance(thing.colour.rgb()) * MISCOLOURED);
        let size = description.size.map_or(0.0, |size| (1.0 - size).signum() * thing.size.x * MISSIZED);
        let is_called_so = thing.name.to_lowercase().ends_with(&description.noun);
        let faults = [
            (description.owner.is_some() && description.owner.as_deref() != keeper, ANOTHERS),
            (!is_called_so && !same_name(&thing.name, &description.noun), MISNAMED),
            (!thing.named, UNNAMED),
        ];
        let faults: f32 = faults.into_iter().filter_map(|(is_so, cost)| is_so.then_some(cost)).sum();
        astray.unwrap_or_else(|| extent.centre.distance(self.position(actor))) + colour + size + faults
    }

    /// Everywhere that could be meant by the "window" of "the chair by the window".
    fn landmarks(&self, reference: &Reference, actor: PersonId) -> Vec<Point> {
        let is_vague =
            |it: &Description| it.mention.is_none() && it.area.is_none() && it.colour.is_none() && it.size.is_none();
        let targets: Vec<_> = match reference {
            Reference::Thing(it) if is_vague(it) => {
                self.things().filter(|(_, thing)| answers(thing, it)).map(|(id, _)| Target::Thing(id)).collect()
            }
            _ => self.bind(reference, actor).into_iter().collect(),
        };
        targets.into_iter().filter_map(|target| Some(self.extent(target)?.centre)).collect()
    }

    /// What "the other" is other than: the one that the actor has, or that was last used, or that anyone has.
    fn last_used(&self, description: &Description, actor: PersonId) -> Option<ThingId> {
        let in_use = |who: PersonId| {
            let seat = self.stance(who).and_then(|stance| stance.posture.support());
            self.holdings(who).map(|(thing, _)| thing).chain(seat)
        };
        let used = self.scene.steps.iter().rev().take(RECENT_STEPS).filter_map(|step| match step.target {
            Some(Target::Thing(thing)) => Some(thing),
            _ => None,
        });
        let anyones = (0..self.actors.len()).map(PersonId).flat_map(in_use);
        in_use(actor).chain(used).chain(anyones).find(|&thing| answers(self.thing(thing), description))
    }
}

/// "The table" may be a side table that the writer has spoken of, but not one that only furnishes the room.
fn answers(thing: &Thing, description: &Description) -> bool {
    description.names(&thing.name, &thing.kind)
        || (thing.named && description.names_part_of(thing))
        || (thing.named && description.includes(&thing.name, &thing.kind))
}
