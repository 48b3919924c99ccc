//! One of a crowd: how they pursue the aim that their troupe gives them.

use footlights_library::action::Kind;
use footlights_library::group::{self, Motion};
use footlights_steering::steerings::{approach, keep_station, round_patch, walk_along};
use footlights_steering::{Course, Solid};
use footlights_world::{Dice, Facing, PASSERS_BY, PersonId, Point, Posture, Stance, Target, Time};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::formation::Slot;
use super::gates::Passage;
use super::record::Trail;
use super::troupe::Cueing;
use super::{Marshal, TICK};
use crate::boards::cheapest;
use crate::operations::before_seat;

/// Someone is in their place when they are this near it, and goes back to it when they are this far.
const IN_PLACE: f32 = 0.09;
const DISPLACED: f32 = 0.34;
/// From this far off their place, people face as they will there, and not the way that they are going.
const SIDLE: f32 = 0.7;
/// Degrees: how wrongly someone must be facing to turn, and the most that they turn in a second.
const ASKEW: f32 = 32.0;
const TURN_RATE: f32 = 300.0;
/// How many ticks go by between one look at the way ahead and the next.
const REVIEW: u64 = 6;
/// Someone who has got no further for this many seconds stops going round groups, and goes through.
const EXCUSE_ME: f32 = 2.5;
/// How much more readily than others a passer-by gives way.
const MEEKNESS: f32 = 4.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Member {
    pub troupe: Option<usize>,
    pub slot: Slot,
    /// Where they are making for, in a motion that has them leave their slot.
    pub errand: Option<Point>,
    /// How far to the left of their troupe's road they keep, and how far behind its head.
    pub rank: Vec2,
    /// Whom they walk with, and how far apart.
    pub companion: Option<(PersonId, f32)>,
    /// Metres a second.
    pub speed: f32,
    /// They stay as they are until then.
    pub waits_until: Time,
    pub passage: Passage,
    /// The gate that they go off by, when they come to it.
    pub exit: Option<usize>,
    pub facing: Facing,
    pub posture: Posture,
    /// They are sitting down or getting up until then.
    pub settling_until: Time,
    pub is_in_place: bool,
    /// They were last moved by the rest of the stage, which knows how they stand.
    pub is_lent: bool,
    pub is_entering: bool,
    pub trail: Trail,
    /// The feeling that they have shown since a moment, with its strength.
    pub feeling: Option<(String, f32, Time)>,
    /// When they may start another skill, and the step of the last.
    pub free_at: Time,
    pub last_skill: Option<usize>,
    /// The pause before their next skill is being waited out.
    pub has_paused: bool,
    pub gaze: Option<Target>,
    pub next_glance: Time,
    /// What they turn to for a while, whichever way their place faces.
    pub regard: Option<(Point, Time)>,
    course: Course,
    progress: Progress,
    /// Degrees a second.
    turning: f32,
}

/// How someone is getting on towards a goal.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Progress {
    goal: Point,
    nearest: f32,
    /// Seconds since they last got any nearer.
    stalled: f32,
}

/// What a member is to do at this tick.
#[derive(Debug, Clone, Copy)]
pub(super) struct Aim {
    pub to: Point,
    /// The velocity of that point, for one that is to be kept up with.
    pub drift: Option<Vec2>,
    pub speed: f32,
    /// The way to face there.
    pub facing: Option<Facing>,
    /// It is a point on the way, and no place to slow down for.
    pub is_through: bool,
}

impl Aim {
    pub fn at(to: Point, speed: f32, facing: Option<Facing>) -> Self {
        Self { to, drift: None, speed, facing, is_through: false }
    }

    pub fn through(to: Point, speed: f32) -> Self {
        Self { is_through: true, ..Self::at(to, speed, None) }
    }
}

impl Member {
    pub fn is_on(&self) -> bool {
        !matches!(self.passage, Passage::Off | Passage::Due(_))
    }

    pub fn has_reached(&self, goal: Point) -> bool {
        self.is_in_place && self.progress.goal == goal
    }

    /// Whether they have come as near as they ever will: someone else has their place, or it is walled in.
    fn makes_do(&mut self, at: Point, goal: Point) -> bool {
        let (progress, distance) = (&mut self.progress, at.distance(goal));
        let patience = if distance < 1.5 { 1.8 } else { 12.0 };
        let is_new = progress.goal.distance(goal) > 0.15;
        self.is_in_place &= !is_new;
        if is_new || (distance < progress.nearest - 0.08 && progress.stalled < patience) {
            *progress = Progress { goal, nearest: distance, stalled: 0.0 };
        } else if self.is_in_place && progress.stalled < patience {
            progress.nearest = f32::MAX;
        } else {
            progress.stalled += TICK;
        }
        progress.stalled >= patience
    }

    fn turn_towards(&mut self, wanted: Facing, is_walking: bool) {
        let turn = self.facing.turn_to(wanted);
        let is_content = !is_walking && turn.abs() < if self.turning == 0.0 { ASKEW } else { 3.0 };
        let rate = (turn * 4.5).clamp(-TURN_RATE, TURN_RATE);
        self.turning = if is_content { 0.0 } else { self.turning.midpoint(rate) };
        self.facing = self.facing.turned(self.turning * TICK);
    }
}

impl Marshal<'_> {
    /// Sets the velocity that a member wishes for, and turns them. With no aim they stay as they are.
    pub(super) fn pursue(&mut self, who: PersonId, aim: Option<Aim>, posture: Option<group::Posture>) {
        if self.crowd.members[who.0].is_lent {
            self.take_back(who);
        }
        let (now, speed) = (self.clock(), self.crowd.members[who.0].speed);
        let aim = self.pass_gates(who, speed).or(aim);
        let mover = *self.mover(who);
        let member = &mut self.crowd.members[who.0];
        if !mover.is_present {
            return;
        }
        let distance = aim.map_or(0.0, |aim| aim.to.distance(mover.at));
        if let Some(aim) = aim {
            let stops = aim.drift.is_none() && !aim.is_through;
            let makes_do = member.makes_do(mover.at, aim.to);
            let is_seated = matches!(member.posture, Posture::Sitting { on: Some(on), .. } if member.slot.seat.is_some_and(|it| it.0 == on));
            let makes_do = makes_do || (is_seated && distance < 0.9);
            member.is_in_place =
                stops && (makes_do || distance < if member.is_in_place { DISPLACED } else { IN_PLACE });
        }
        let is_going = aim.is_some() && !member.is_in_place;
        if aim.is_some() && now >= member.settling_until {
            let is_ready = !is_going && member.trail.is_idle() && member.turning == 0.0;
            match posture.filter(|_| is_ready) {
                _ if is_going => self.take_posture(who, group::Posture::Standing),
                Some(posture) => self.take_posture(who, posture),
                None => {}
            }
        }

        let member = &self.crowd.members[who.0];
        let is_afoot = member.posture == Posture::Standing && now >= member.settling_until;
        let wish = aim.filter(|_| is_going && is_afoot).map_or(Vec2::ZERO, |aim| self.wish(who, &aim));
        let is_meek = self.boards.scene.company[who.0].group.as_deref() == Some(PASSERS_BY);
        let mover = &mut self.crowd.throng.movers[who.0];
        mover.wish = wish;
        mover.deference = if !is_afoot {
            0.0
        } else if is_meek {
            MEEKNESS
        } else {
            1.0
        };
        mover.stopping_in =
            aim.filter(|it| it.drift.is_none() && !it.is_through).map_or(f32::MAX, |it| distance / it.speed);
        if !is_afoot {
            mover.velocity = Vec2::ZERO;
            return;
        }
        let heading = mover.velocity + wish * 0.6;
        let regard = self.crowd.members[who.0].regard.filter(|&(_, until)| now < until && !is_going);
        let placed = regard.map(|(point, _)| Facing::along(point - mover.at));
        let placed = placed.or(aim.and_then(|aim| aim.facing)).filter(|_| distance < SIDLE || !is_going);
        let wanted = placed.or((wish != Vec2::ZERO && heading.length() > 0.3).then(|| Facing::along(heading)));
        let member = &mut self.crowd.members[who.0];
        member.turn_towards(wanted.unwrap_or(member.facing), is_going);
    }

    fn wish(&mut self, who: PersonId, aim: &Aim) -> Vec2 {
        let mover = *self.mover(who);
        let member = &mut self.crowd.members[who.0];
        let is_in_doorway = member.passage != Passage::On;
        if !is_in_doorway && (self.crowd.ticks + who.0 as u64).is_multiple_of(REVIEW) {
            member.course.review(&mover, aim.to, &self.terrain);
        }
        let corner = member.course.next_corner(mover.at).filter(|_| !is_in_doorway);
        let companion = member.companion;
        let by_way_of = self.way_round_others(who, corner.unwrap_or(aim.to)).filter(|_| !is_in_doorway).or(corner);
        let wish = match (by_way_of.or(aim.is_through.then_some(aim.to)), aim.drift) {
            (Some(point), _) => (point - mover.at).normalize_or_zero() * aim.speed,
            (None, Some(drift)) => keep_station(mover.at, aim.to, drift, aim.speed),
            (None, None) => approach(mover.at, aim.to, aim.speed),
        };
        let is_with =
            |(other, _): &(PersonId, f32)| self.mover(*other).wish != Vec2::ZERO && aim.to.distance(mover.at) > 1.5;
        match companion.filter(is_with).filter(|_| !is_in_doorway) {
            Some((other, apart)) => walk_along(mover.at, wish, self.mover(other), apart),
            None => wish,
        }
    }

    /// Nobody cuts through another group if there is room to go round it.
    fn way_round_others(&self, who: PersonId, target: Point) -> Option<Point> {
        let (mover, own) = (self.mover(who), self.crowd.members[who.0].troupe);
        if self.crowd.members[who.0].progress.stalled > EXCUSE_ME {
            return None;
        }
        let is_porous = |index: usize| self.behaviour(index).spacing > 1.5 && self.motion(index) == Motion::Still;
        let others = self
            .crowd
            .troupes
            .iter()
            .enumerate()
            .filter(|&(index, it)| Some(index) != own && it.arrived.is_some() && !is_porous(index));
        let claims = others.filter_map(|(_, troupe)| troupe.claim).chain(self.crowd.shunned.iter().copied());
        let patches = claims.map(|claim| Solid::disc(claim.centre, claim.circumradius() + mover.radius + 0.2));
        let ways = patches.filter_map(|patch| Some((patch.distance(mover.at), round_patch(mover.at, target, &patch)?)));
        let (_, ways) = ways.min_by(|one, other| one.0.total_cmp(&other.0))?;
        ways.into_iter().find(|&point| self.terrain.is_clear(mover.at, point, mover.radius + 0.1))
    }

    fn take_posture(&mut self, who: PersonId, wanted: group::Posture) {
        let (wanted, skill, kind) = match (self.crowd.members[who.0].posture, wanted) {
            (Posture::Standing, group::Posture::Standing)
            | (Posture::Sitting { .. }, group::Posture::Sitting)
            | (Posture::Kneeling, group::Posture::Kneeling)
            | (Posture::Lying { .. }, group::Posture::Lying) => return,
            (Posture::Standing, group::Posture::Sitting) => (wanted, "sit", Kind::Sit),
            (Posture::Standing, group::Posture::Kneeling) => (wanted, "kneel", Kind::Kneel),
            (Posture::Standing, group::Posture::Lying) => (wanted, "lie", Kind::Lie),
            _ => (group::Posture::Standing, "rise", Kind::Stand),
        };
        let to = self.stance_for(who, wanted);
        self.record_settling(who, to, skill, kind);
        self.adopt(who, to);
    }

    /// How someone would be in a posture: on the seat that they are at, off the one that they are on, or where they are.
    pub(super) fn stance_for(&self, who: PersonId, posture: group::Posture) -> Stance {
        let (member, now) = (&self.crowd.members[who.0], self.stance(who).unwrap_or_default());
        let seat = member.slot.seat.filter(|_| member.slot.at.distance(now.point()) < 0.5);
        let posture = match (posture, seat, now.posture) {
            (group::Posture::Sitting, Some((thing, nth)), _) => {
                return self.boards.seated_on(who, thing, &self.boards.thing(thing).seats[nth]);
            }
            (
                group::Posture::Standing,
                _,
                Posture::Sitting { on: Some(on), .. } | Posture::Lying { on: Some(on), .. },
            ) => {
                let before = self.boards.thing(on).seats.iter().map(|seat| before_seat(self.boards.thing(on), seat));
                let at =
                    cheapest(before, |at| at.distance(now.point())).unwrap_or_else(|| self.standing_room(now.point()));
                return Stance { at: at.extend(now.at.z), posture: Posture::Standing, ..now };
            }
            (group::Posture::Standing, ..) => Posture::Standing,
            (group::Posture::Sitting, ..) => Posture::Sitting { on: None, height: 0.0 },
            (group::Posture::Kneeling, ..) => Posture::Kneeling,
            (group::Posture::Lying, ..) => Posture::Lying { on: None, height: 0.0 },
        };
        Stance { posture, ..now }
    }

    /// Puts someone in a stance, from which any walk of theirs will start.
    pub(super) fn adopt(&mut self, who: PersonId, stance: Stance) {
        let member = &mut self.crowd.members[who.0];
        (self.crowd.throng.movers[who.0].at, member.facing, member.posture) =
            (stance.point(), stance.facing, stance.posture);
        self.begin_trail(who);
    }

    /// Takes up where the rest of the stage has left someone.
    fn take_back(&mut self, who: PersonId) {
        let Some(stance) = self.boards.stance(who) else {
            self.crowd.members[who.0].is_lent = false;
            return;
        };
        self.appear(who, stance.point(), stance.facing);
        self.crowd.members[who.0].posture = stance.posture;
    }

    /// Lets someone who is in a troupe do or say something of their own. A named character then leaves it, as does
    /// anyone who `goes` somewhere.
    pub(super) fn lend(&mut self, name: &str, goes: bool) {
        let Some(who) = self.boards.person_called(name).filter(|who| self.crowd.members[who.0].troupe.is_some()) else {
            return;
        };
        self.end_trail(who, false);
        self.leave_off_skill(who);
        self.crowd.members[who.0].is_lent = true;
        if goes || self.boards.scene.company[who.0].group.is_none() {
            self.dismiss(who);
        }
    }

    pub(super) fn stance(&self, who: PersonId) -> Option<Stance> {
        let (member, at) = (&self.crowd.members[who.0], self.place_of(who)?);
        let at = (at.extend(self.boards.scene.set.height_at(at)) * 1000.0).round() / 1000.0;
        Some(Stance { at, facing: Facing((member.facing.0 * 10.0).round() / 10.0), posture: member.posture })
    }

    pub(super) fn cueing_of(&self, who: PersonId) -> Option<&Cueing> {
        Some(&self.crowd.troupes[self.crowd.members[who.0].troupe?].cueing)
    }

    /// Chance that is someone's own, at this tick.
    pub(super) fn luck(&self, who: PersonId, subject: &str) -> Dice {
        self.boards
            .dice
            .about(subject)
            .number(self.boards.scene.company[who.0].seed.into())
            .number(who.0 as u64)
            .number(self.crowd.ticks)
    }
}
