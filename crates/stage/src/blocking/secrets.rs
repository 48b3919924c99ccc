//! Asides, whispers and eavesdropping: whatever not everyone on stage is meant to hear or see.

use footlights_library::stagecraft::Register;
use footlights_world::{Facing, PersonId, Point, Relation, Target, Time};

use super::craft::go_to;
use super::spots::rings;
use super::{Distance, Move, Speaking, rule};
use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

/// An aside shorter than this is thrown over the shoulder.
const QUIP: Time = Time::millis(1600);

impl Boards {
    /// Those who are meant to hear a line.
    pub fn hearers(&self, speaking: &Speaking) -> Vec<PersonId> {
        if self.is_private(speaking) { speaking.line.to.into_iter().collect() } else { self.listeners(speaking.line) }
    }

    pub(super) fn is_private(&self, speaking: &Speaking) -> bool {
        match speaking.say.manner.register {
            Register::Open => self.actors[speaking.speaker().0].is_apart,
            Register::Aside => self.applies(rule::ASIDE),
            Register::Whisper => self.applies(rule::WHISPER),
        }
    }

    /// Takes the actor behind the thing named, or else to the edge of things, to look on unseen.
    pub fn withdraw(&mut self, skill: &str, cover: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let who = job.actor;
        let behind = cover.and_then(|cover| self.spot_by(who, cover, Relation::Behind, Distance::Talking));
        let point = behind.map_or_else(|| self.spot_apart(who), |(point, _)| point);
        if self.applies(rule::EAVESDROP) {
            job.cite(rule::EAVESDROP, format!("{} will stay apart, looking on.", self.name(who)));
            self.actors[who.0].is_apart = true;
        }
        let facing = self.open_out(Facing::along(self.place_of(who).centre - point));
        self.walk_to(skill, point, facing, cover, job)
    }

    /// Beside anyone else who is hiding, or else in a far corner upstage.
    fn spot_apart(&self, who: PersonId) -> Point {
        let (here, floor) = (self.position(who), self.place_of(who).floor());
        if let Some((_, fellow)) = self.others(who).find(|(other, _)| self.actors[other.0].is_apart) {
            return self.best(who, rings(fellow.point(), &[0.85, 1.1]), |point| -point.distance(floor.centre));
        }
        let edge = (-8..=8).flat_map(|up| [-0.85, -0.7, 0.7, 0.85].map(|across| Point::new(across, up as f32 * 0.1)));
        self.best(who, edge.map(|share| floor.centre + floor.half * share), |point| {
            let nearest = self.others(who).map(|(_, other)| other.point().distance(point)).fold(4.0, f32::min);
            point.distance(here) * 0.3 - nearest * 2.0 - (point.y - floor.centre.y) * 0.5
        })
    }

    /// Someone who is hiding is found out when they speak to the company, or it to them.
    pub(super) fn come_out_of_hiding(&mut self, speaking: &Speaking) {
        let Some(listener) = speaking.line.to.filter(|_| speaking.say.manner.register == Register::Open) else {
            return;
        };
        if !self.actors[listener.0].is_apart || !self.actors[speaking.speaker().0].is_apart {
            [speaking.speaker(), listener].iter().for_each(|who| self.actors[who.0].is_apart = false);
        }
    }
}

pub(super) fn take_aside(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let is_aside = speaking.say.manner.register == Register::Aside && line.to.is_none();
    if !is_aside || !boards.can_be_moved(speaker) || boards.actors[speaker.0].busy_until > line.start + QUIP {
        return None;
    }
    let (here, name) = (boards.position(speaker), boards.name(speaker));
    let out = boards.facing_out(here);
    if speaking.length() < QUIP || boards.actors[speaker.0].is_apart {
        return Some(Move::towards(speaker, Target::Audience, (here, out), format!("{name} turns out for an aside.")));
    }
    let stride = boards.strength(rule::ASIDE) * if speaking.length() > QUIP.scaled(3.0) { 1.4 } else { 0.8 };
    let floor = boards.place_of(speaker).floor();
    let point = boards.best(speaker, rings(here, &[0.5, 0.9, 1.4, 1.9]).chain([here]), |point| {
        let nearest = boards.others(speaker).map(|(_, other)| other.point().distance(point)).fold(2.0, f32::min);
        let brink = (floor.distance(point) + 0.7).max(0.0);
        ((point - here).dot(out.direction()) - stride).abs() * 3.0 + point.distance(here) * 0.5 + brink * 8.0
            - nearest * 2.0
    });
    Some(Move::towards(
        speaker,
        Target::Audience,
        (point, out),
        format!("{name} comes down and faces out for an aside."),
    ))
}

pub(super) fn close_in(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let listener = line.to.filter(|_| speaking.say.manner.register != Register::Open)?;
    let is_far = boards.position(listener).distance(boards.position(speaker)) * boards.strength(rule::WHISPER) > 1.15;
    // If the speaker is sitting, it is the listener who must come to hear.
    let pairs = [(speaker, listener), (listener, speaker)].into_iter();
    let mut free = pairs.filter(|&(who, _)| boards.can_be_moved(who) && boards.actors[who.0].busy_until < line.end);
    let (who, other) = free.next().filter(|_| is_far)?;
    let why = format!("{} closes in on {}, so that nobody else hears.", boards.name(who), boards.name(other));
    go_to(boards, who, other, Distance::Reach, why)
}
