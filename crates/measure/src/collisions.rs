//! Finds where a named character's body is inside another, or inside the furniture. A crowd may jostle itself.

use std::collections::BTreeMap;

use footlights_library::action::Kind;
use footlights_world::{
    Body, Effect, Level, PersonId, Point, Posture, Stance, Step, Target, Thing, ThingId, Time, Tracks, Whereabouts,
};

use crate::fault::GLANCE;
use crate::{Fault, FaultKind};

/// Sleeves and skirts give this much, in metres.
const BRUSH: f32 = 0.05;
/// Those who embrace come this much nearer than their bodies would otherwise let them.
const EMBRACE: f32 = 0.2;
/// This near to where they sit down or get up, someone's legs are against their seat.
const BY_THE_SEAT: f32 = 0.6;
/// This far beyond the acting area, as in a doorway, people can still be seen.
const IN_SIGHT: f32 = 1.0;
/// No part of a body is further than this from its hips, along the floor.
const LONGEST_LIMB: f32 = 1.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    Person(PersonId),
    Thing(ThingId),
    Level(usize),
}

/// Someone as they are at one moment.
struct Figure {
    who: PersonId,
    is_named: bool,
    stance: Stance,
    /// Upright cylinders, the trunk first: a point and a radius.
    parts: Vec<(Point, f32)>,
    top: f32,
    /// The parts of the set that they are in, and how deep.
    in_the_set: Vec<(Obstacle, f32)>,
}

/// A stretch of time for which someone is inside an obstacle.
struct Contact {
    start: Time,
    depth: f32,
    at: Point,
}

pub(crate) fn collisions(tracks: &Tracks) -> Vec<Fault> {
    let scene = tracks.scene();
    if scene.company.iter().all(|person| person.group.is_some()) {
        return Vec::new();
    }
    let mut moves = scene.steps.iter().filter(|step| changes_stance(step)).peekable();
    let mut figures: Vec<_> =
        (0..scene.company.len()).map(|who| Figure::of(PersonId(who), Time::ZERO, tracks)).collect();
    let (mut under_way, mut contacts, mut faults) = (Vec::<&Step>::new(), BTreeMap::new(), Vec::new());
    let mut time = Time::ZERO;
    loop {
        under_way.extend(std::iter::from_fn(|| moves.next_if(|step| step.start <= time)));
        under_way.iter().for_each(|step| figures[step.actor.0] = Figure::of(step.actor, time, tracks));
        under_way.retain(|step| step.end > time);

        let overlaps = overlaps(&figures);
        let ended = contacts.extract_if(.., |parties, _| !overlaps.contains_key(parties));
        faults.extend(ended.filter_map(|(parties, contact)| judge(parties, &contact, time, tracks)));
        for (parties, (depth, at)) in overlaps {
            let contact = contacts.entry(parties).or_insert(Contact { start: time, depth, at });
            if depth > contact.depth {
                (contact.depth, contact.at) = (depth, at);
            }
        }
        // While all are still there is nothing new to see.
        time = match moves.peek() {
            _ if !under_way.is_empty() => time + GLANCE,
            Some(next) => next.start,
            None => break,
        };
    }
    faults.extend(contacts.iter().filter_map(|(&parties, contact)| judge(parties, contact, scene.length, tracks)));
    faults
}

fn changes_stance(step: &Step) -> bool {
    matches!(step.effect, Effect::Walk { .. } | Effect::Settle { .. })
}

/// Who is in what, how deep, and where.
fn overlaps(figures: &[Option<Figure>]) -> BTreeMap<(PersonId, Obstacle), (f32, Point)> {
    let (mut named, members): (Vec<&Figure>, Vec<_>) = figures.iter().flatten().partition(|figure| figure.is_named);
    named.sort_by(|one, other| one.stance.at.x.total_cmp(&other.stance.at.x));
    let mut overlaps = BTreeMap::new();
    for (at, &one) in named.iter().enumerate() {
        let point = one.stance.point();
        overlaps.extend(one.in_the_set.iter().map(|&(obstacle, depth)| ((one.who, obstacle), (depth, point))));
        let is_near = |other: &&&Figure| (other.stance.at.x - point.x).abs() < 2.0 * LONGEST_LIMB;
        for &other in named[at + 1..].iter().take_while(is_near).chain(members.iter().filter(is_near)) {
            let depth = one.depth_in(other);
            if depth > BRUSH {
                overlaps.insert((one.who.min(other.who), Obstacle::Person(one.who.max(other.who))), (depth, point));
            }
        }
    }
    overlaps
}

/// The fault that a contact is, unless it is an embrace.
fn judge((who, obstacle): (PersonId, Obstacle), contact: &Contact, end: Time, tracks: &Tracks) -> Option<Fault> {
    let (scene, &Contact { start, depth, at }) = (tracks.scene(), contact);
    let latest_move = |who: PersonId| moves_by(who, start, tracks).last().map(|&(step, _)| step);
    let (kind, who, through) = match obstacle {
        Obstacle::Thing(thing) => (FaultKind::ThroughFurniture, who, &scene.set.things[thing.0].name),
        Obstacle::Level(level) => (FaultKind::ThroughFurniture, who, &scene.set.levels[level].name),
        Obstacle::Person(other) if depth < EMBRACE && touch(who, other, start, end, tracks) => return None,
        Obstacle::Person(other) => {
            // It is laid to whichever of the two is on the move, or else set off later.
            let mut pair = [other, who];
            pair.sort_by_key(|&who| latest_move(who).map(|step| (step.end.min(start), step.start)));
            (FaultKind::ThroughPerson, pair[1], &scene.company[pair[0].0].name)
        }
    };
    let line = latest_move(who).map_or(0, |step| step.origin.line);
    let (who, through) = (scene.company[who.0].name.clone(), Some(through.clone()));
    Some(Fault { kind, scene: scene.number, start, end: end.max(start), line, who, through, metres: depth, at })
}

/// Whether one of two people starts to embrace or touch the other between two times.
fn touch(one: PersonId, other: PersonId, start: Time, end: Time, tracks: &Tracks) -> bool {
    let steps = &tracks.scene().steps;
    let during = steps[steps.partition_point(|step| step.start + GLANCE < start)..].iter();
    during.take_while(|step| step.start <= end).any(|step| {
        let is = |actor, target| step.actor == actor && step.target == Some(Target::Person(target));
        step.kind == Kind::Touch && (is(one, other) || is(other, one))
    })
}

/// The moves that someone has begun by a time.
fn moves_by<'a, 'b>(who: PersonId, time: Time, tracks: &'b Tracks<'a>) -> &'b [(&'a Step, Option<Stance>)] {
    let moves = tracks.moves(who);
    &moves[..moves.partition_point(|(step, _)| step.start <= time)]
}

impl Figure {
    /// `None` for someone who is out of sight.
    fn of(who: PersonId, time: Time, tracks: &Tracks) -> Option<Self> {
        let (scene, stance) = (tracks.scene(), tracks.stance(who, time)?);
        scene.set.places.iter().find(|place| place.floor().distance(stance.point()) < IN_SIGHT)?;
        let body = &scene.company[who.0].body;
        let top = stance.head(body).z + body.head_radius();
        let is_named = scene.company[who.0].group.is_none();
        let mut figure = Self { who, is_named, stance, parts: parts(&stance, body), top, in_the_set: Vec::new() };
        if !is_named {
            return Some(figure);
        }

        let latest = moves_by(who, time, tracks).last().copied();
        let settling = latest.filter(|(step, _)| time < step.end).and_then(|(step, before)| match step.effect {
            Effect::Settle { to } => Some([before.and_then(|it| it.posture.support()), to.posture.support()]),
            _ => None,
        });
        let supports = settling.unwrap_or([stance.posture.support(), None]);
        for (id, thing) in scene.set.inventory() {
            if !thing.is_obstacle() || supports.contains(&Some(id)) {
                continue;
            }
            let depth = figure.depth_in_thing(thing);
            if depth > BRUSH
                && tracks.whereabouts(id, time) != Whereabouts::Gone
                && !(depth < body.radius() && figure.is_by_own_seat(id, time, tracks))
            {
                figure.in_the_set.push((Obstacle::Thing(id), depth));
            }
        }
        if stance.posture == Posture::Standing && settling.is_none() {
            let depths = scene.set.levels.iter().map(|level| level.height_at(stance.point()) - stance.at.z);
            let sunk = depths.enumerate().filter(|&(_, depth)| depth > Level::RISER + BRUSH);
            figure.in_the_set.extend(sunk.map(|(level, depth)| (Obstacle::Level(level), depth)));
        }
        Some(figure)
    }

    fn depth_in(&self, other: &Self) -> f32 {
        if self.stance.at.z >= other.top || other.stance.at.z >= self.top {
            return 0.0;
        }
        let depths = self.parts.iter().flat_map(|&(point, radius)| {
            other.parts.iter().map(move |&(theirs, their_radius)| radius + their_radius - point.distance(theirs))
        });
        depths.fold(0.0, f32::max)
    }

    fn depth_in_thing(&self, thing: &Thing) -> f32 {
        let is_near = thing.at.truncate().distance(self.stance.point()) < thing.size.length() / 2.0 + LONGEST_LIMB;
        if !is_near || thing.at.z >= self.top || thing.at.z + thing.size.z <= self.stance.at.z + BRUSH {
            return 0.0;
        }
        // A sitter's knees go under a table.
        let parts = if let Posture::Sitting { .. } = self.stance.posture { &self.parts[..1] } else { &self.parts };
        parts.iter().map(|&(point, radius)| radius - thing.footprint().distance(point)).fold(0.0, f32::max)
    }

    /// Whether they are about where they have just got up from a piece, or are about to settle on it.
    fn is_by_own_seat(&self, seat: ThingId, time: Time, tracks: &Tracks) -> bool {
        let (moves, begun) = (tracks.moves(self.who), moves_by(self.who, time, tracks).len());
        let stood_at = |&(step, before): &(&Step, Option<Stance>)| match (&step.effect, before) {
            (Effect::Settle { to }, Some(before)) if to.posture.support() == Some(seat) => Some(before.point()),
            (Effect::Settle { to }, Some(before)) if before.posture.support() == Some(seat) => Some(to.point()),
            _ => None,
        };
        // There may be any number of turns between getting up and moving off.
        let is_no_turn =
            |(step, _): &&(&Step, _)| !matches!(&step.effect, Effect::Walk { path, .. } if path.len() == 1);
        let (past, to_come) =
            (moves[..begun].iter().rev().filter(is_no_turn), moves[begun..].iter().filter(is_no_turn));
        let mut places = past.take(3).chain(to_come.take(2)).filter_map(stood_at);
        places.any(|point| point.distance(self.stance.point()) < BY_THE_SEAT)
    }
}

fn parts(stance: &Stance, body: &Body) -> Vec<(Point, f32)> {
    // How far ahead of the hips each is, as a share of the height, and its share of the trunk's radius.
    let parts: &[(f32, f32)] = match stance.posture {
        _ if body.beast.is_some() => &[(0.0, 1.0)],
        Posture::Standing => &[(0.0, 1.0)],
        Posture::Sitting { .. } => &[(0.0, 1.0), (0.16, 0.7)],
        Posture::Kneeling => &[(0.0, 1.0), (-0.14, 0.6)],
        Posture::Lying { .. } => &[(0.0, 1.0), (-0.2, 1.0), (-0.4, 0.7), (0.18, 0.7), (0.36, 0.6)],
    };
    let ahead = stance.facing.direction() * body.height;
    parts.iter().map(|&(along, girth)| (stance.point() + ahead * along, body.radius() * girth)).collect()
}
