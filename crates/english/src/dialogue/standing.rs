//! How things stand at the end of the scene: what is on, by and before what, and how people feel.

use footlights_library::action::Kind;
use footlights_library::words::Relation;
use footlights_world::{Area, Facing, Felt, Footprint, Hand, PersonId, Point, Stance, Target, Thing, ThingId};
use footlights_world::{Time, Whereabouts};

use super::Prompter;

/// Metres between two things that are by each other.
const NEAR: f32 = 1.2;
/// The middle of the stage takes up this share of it, each way from the centre line.
const CENTRE: f32 = 0.3;
/// How far, in degrees, from straight ahead something may be and still be faced.
const FACED: f32 = 50.0;

impl<'a> Prompter<'a> {
    pub(super) fn now(&self) -> Time {
        self.scene.length
    }

    pub(super) fn thing(&self, thing: ThingId) -> &'a Thing {
        &self.scene.set.things[thing.0]
    }

    pub(super) fn things(&self) -> impl Iterator<Item = ThingId> {
        (0..self.scene.set.things.len()).map(ThingId).filter(|&thing| self.whereabouts(thing) != Whereabouts::Gone)
    }

    pub(super) fn whereabouts(&self, thing: ThingId) -> Whereabouts {
        self.tracks.whereabouts(thing, self.now())
    }

    pub(super) fn stance(&self, who: PersonId) -> Option<Stance> {
        self.tracks.stance(who, self.now())
    }

    pub(super) fn holdings(&self, who: PersonId, time: Time) -> impl Iterator<Item = (ThingId, Hand)> {
        self.things().filter_map(move |thing| match self.tracks.whereabouts(thing, time) {
            Whereabouts::Held { by, hand } if by == who => Some((thing, hand)),
            _ => None,
        })
    }

    /// The floor that a target covers, if it is on stage.
    pub(super) fn extent(&self, target: Target) -> Option<Footprint> {
        match target {
            Target::Person(who) => self.stance(who).map(|stance| {
                let half = Point::splat(self.scene.company[who.0].body.radius());
                Footprint { centre: stance.point(), half, facing: stance.facing }
            }),
            Target::Thing(thing) => match self.whereabouts(thing) {
                Whereabouts::Resting { at, facing } => {
                    Some(Footprint { centre: at.truncate(), facing, ..self.thing(thing).footprint() })
                }
                Whereabouts::Held { by, .. } | Whereabouts::Carried { by } => self.extent(Target::Person(by)),
                Whereabouts::Gone => None,
            },
            _ => self.tracks.spot(target, self.now()).map(|spot| Footprint {
                centre: spot.truncate(),
                half: Point::ZERO,
                facing: Facing::FRONT,
            }),
        }
    }

    /// What someone sits or lies on, or a thing rests on.
    pub(super) fn support(&self, target: Target) -> Option<ThingId> {
        match target {
            Target::Person(who) => self.stance(who)?.posture.support(),
            Target::Thing(thing) => self.support_at(thing, self.whereabouts(thing)),
            _ => None,
        }
    }

    pub(super) fn support_at(&self, thing: ThingId, whereabouts: Whereabouts) -> Option<ThingId> {
        let Whereabouts::Resting { at, .. } = whereabouts else { return None };
        let bears = |&other: &ThingId| {
            let under = self.thing(other);
            other != thing
                && under.grip.is_none()
                && under.at.z + 0.1 < at.z
                && at.z < under.at.z + under.size.z + 0.1
                && under.footprint().distance(at.truncate()) < 0.02
        };
        self.things().filter(bears).max_by(|&one, &other| self.thing(one).at.z.total_cmp(&self.thing(other).at.z))
    }

    /// Whether `target` is on, by, behind or in front of `landmark`.
    pub(super) fn is_placed(&self, target: Target, relation: Relation, landmark: Target) -> bool {
        let (Some(own), Some(other)) = (self.extent(target), self.extent(landmark)) else { return false };
        let is_borne = matches!(landmark, Target::Thing(thing) if self.support(target) == Some(thing));
        let is_near = gap(&own, &other) < NEAR && !is_borne;
        target != landmark
            && match relation {
                Relation::On | Relation::In => is_borne,
                Relation::Behind | Relation::InFrontOf => is_near && side_of(&other, own.centre) == relation,
                Relation::AwayFrom => !is_near && !is_borne,
                _ => is_near,
            }
    }

    /// The bigger piece of the set that best tells where a target is, and on which side of that it is.
    pub(super) fn landmark(&self, target: Target) -> Option<(Relation, ThingId)> {
        let own = self.extent(target)?;
        let bulk = |thing: ThingId| self.thing(thing).size.element_product();
        let is_landmark = |&thing: &ThingId| {
            let Thing { solid, doorway, at, .. } = self.thing(thing);
            match target {
                Target::Thing(own) if self.thing(own).doorway.is_some() => false,
                Target::Thing(own) => *solid && at.z < 0.1 && bulk(thing) > bulk(own) * 1.2,
                _ => (*solid && at.z < 0.1) || doorway.is_some(),
            }
        };
        let gaps = self.things().filter(is_landmark).map(|thing| (thing, gap(&own, &self.thing(thing).footprint())));
        let (thing, _) = gaps.filter(|&(_, gap)| gap < NEAR * 0.75).min_by(|one, other| one.1.total_cmp(&other.1))?;
        Some((side_of(&self.thing(thing).footprint(), own.centre), thing))
    }

    /// Which third of the stage a point is in, each way: -1, 0 or 1.
    pub(super) fn third(&self, point: Point) -> Point {
        let floor = self.scene.set.places[0].floor();
        ((point - floor.centre) / floor.half).map(|share| if share.abs() < CENTRE { 0.0 } else { share.signum() })
    }

    pub(super) fn is_in(&self, target: Target, area: Area) -> bool {
        let agrees = |asked: Option<f32>, third: f32| {
            asked.is_none_or(|share| if share.abs() < CENTRE { third == 0.0 } else { third == share.signum() })
        };
        let third = self.extent(target).map(|extent| self.third(extent.centre));
        third.is_some_and(|third| agrees(area.across, third.x) && agrees(area.up, third.y))
    }

    /// How far `target` would have to turn to face `other`, if it faces that more or less.
    pub(super) fn turn_to_face(&self, target: Target, other: Target) -> Option<f32> {
        let (own, faced) = (self.extent(target)?, self.extent(other)?);
        let way = faced.centre - own.centre;
        Some(own.facing.turn_to(Facing::along(way)).abs()).filter(|&turn| turn < FACED && way.length() > 0.2)
    }

    /// The feeling that someone was last said to have. The manner of a single act passes with it.
    pub(super) fn mood(&self, who: PersonId) -> Option<&'a Felt> {
        let is_shown = |felt: &Felt| {
            let mut steps = self.scene.steps.iter().filter(|step| step.actor == who && step.kind == Kind::Emote);
            felt.start == Time::ZERO || steps.any(|step| (felt.start..felt.end).contains(&step.start))
        };
        let feelings = || self.scene.feelings.iter().rev().filter(|felt| felt.who == who);
        feelings().find(|felt| is_shown(felt)).or_else(|| feelings().find(|felt| felt.end >= self.now()))
    }
}

fn gap(one: &Footprint, other: &Footprint) -> f32 {
    one.distance(other.nearest(one.centre))
}

fn side_of(landmark: &Footprint, point: Point) -> Relation {
    let local = Facing(-landmark.facing.0).rotate(point - landmark.centre);
    let beyond = local.abs() - landmark.half;
    match beyond.y > beyond.x {
        true if local.y < 0.0 => Relation::InFrontOf,
        true => Relation::Behind,
        false => Relation::Beside,
    }
}
