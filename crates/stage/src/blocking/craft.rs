//! The rules that keep a good stage picture while people talk.

use footlights_library::action::Kind;
use footlights_library::stagecraft::Register;
use footlights_world::{Facing, PersonId, Point, Relation, Screen, Step, Target, Time};

use super::picture::{COVER, DOOR_ROOM};
use super::spots::depth_behind;
use super::{Deed, Distance, LONG_LINE, Move, Speaking, rule};
use crate::boards::{Boards, cheapest};
use crate::interpret::Job;

/// How far, in degrees, the body may be from where it should face before a talker turns, and a bystander.
const SLACK: f32 = 42.0;
const BYSTANDER_SLACK: f32 = 62.0;
/// The share of the seats that may lose a speaker's face before something is done about it.
const MOST_HIDDEN: f32 = 0.22;
/// Someone further off than this is in another part of the scene, and is not upstaging anyone.
const UPSTAGING_RANGE: f32 = 3.6;
/// The share of someone's personal space within which another is on top of them.
const CROWDING: f32 = 0.8;
/// The least time between two turns that are only for the talk.
const BETWEEN_TURNS: Time = Time::millis(2000);

impl Boards {
    /// Has anyone who is standing just inside an entrance make way for whoever is about to use it.
    pub fn make_way(&mut self, inside: Point, job: &Job) {
        let is_in_the_way = |&other: &PersonId| {
            self.applies(rule::CLEAR_DOORS) && self.can_be_moved(other) && self.position(other).distance(inside) < 0.9
        };
        for other in self.others(job.actor).map(|(other, _)| other).filter(is_in_the_way).collect::<Vec<_>>() {
            let why = format!("{} makes way for {}.", self.name(other), self.name(job.actor));
            let aside = Move::new(other, self.spot_clear_of(other, inside, DOOR_ROOM + 0.3), why);
            self.make(aside, rule::CLEAR_DOORS, job.origin, job.clock, job.library);
        }
    }
}

/// A speaker who has been left in a doorway comes into the room.
pub(super) fn leave_the_doorway(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let speaker = speaking.speaker();
    let room = DOOR_ROOM * 0.6 * boards.strength(rule::CLEAR_DOORS);
    let door = boards.doorways().find(|door| door.distance(boards.position(speaker)) < room)?;
    // Someone who is about to go out is in the right place.
    let is_going = boards.actors[speaker.0].next_move.is_some_and(|(kind, soon)| kind == Kind::Exit && soon < 6);
    let why = format!("{} comes away from the door, to keep it clear.", boards.name(speaker));
    (boards.is_at_liberty(speaker, speaking.line.start) && !is_going)
        .then(|| Move::new(speaker, boards.spot_clear_of(speaker, door, DOOR_ROOM + 0.3), why))
}

/// Anyone whom some business has left on top of the speaker steps back, unless there has just been a touch.
pub(super) fn give_room(boards: &Boards, speaking: &Speaking, moved: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let touched = |step: &Step| step.kind == Kind::Touch && step.end + Time::millis(2500) > line.start;
    if speaking.say.manner.register != Register::Open || boards.scene.steps.iter().rev().take(12).any(touched) {
        return None;
    }
    let crowding = boards.heeded_listeners(line).into_iter().find(|&other| {
        !moved.contains(&other)
            && boards.position(other).distance(boards.position(speaker))
                < boards.personal_space(speaker, other) * CROWDING
            && boards.is_at_liberty(other, line.start + Time::millis(1000))
    })?;
    let room = boards.personal_space(speaker, crowding) + 0.25;
    let why = format!("{} gives {} room.", boards.name(crowding), boards.name(speaker));
    Some(Move::new(crowding, boards.spot_clear_of(crowding, boards.position(speaker), room), why))
}

/// Of two who are talking, the one who is upstage comes level when they next speak. So nobody moves on another's line,
/// unless the speaker is being made to turn their back for a long one.
pub(super) fn come_level(boards: &Boards, speaking: &Speaking, moved: &[PersonId]) -> Option<Move> {
    let (speaker, listener) = (speaking.speaker(), boards.duologue(speaking).filter(|_| moved.is_empty())?);
    let weight = boards.strength(rule::NO_UPSTAGING) * boards.scene.set.shape.frontality();
    let upstages = |one, other| {
        let apart = boards.position(one) - boards.position(other);
        apart.y * weight > apart.x.abs().max(0.6)
            && apart.length() < UPSTAGING_RANGE
            && boards.is_at_liberty(one, speaking.line.start)
    };
    let (who, other, reason) = match () {
        () if upstages(speaker, listener) => {
            (speaker, listener, "comes down level with {other}, so as not to upstage them")
        }
        () if speaking.length() < LONG_LINE => return None,
        () if upstages(listener, speaker) => (listener, speaker, "comes down, so that {other} need not speak upstage"),
        () => return None,
    };
    let (here, theirs) = (boards.position(who), boards.position(other));
    let side = if here.x < theirs.x { -1.0 } else { 1.0 };
    // Coming half way is enough to open the other up, and leaves the picture its depth.
    let across = (here.x - theirs.x).abs().max(boards.talking_distance(who, other));
    let point = boards.spot_near(who, theirs + Point::new(side * across, across * 0.4));
    let why = format!("{} {}.", boards.name(who), reason.replace("{other}", boards.name(other)));
    (point.distance(here) > 0.4).then(|| {
        Move::towards(who, Target::Person(other), (point, boards.open_out(Facing::along(theirs - point))), why)
    })
}

pub(super) fn come_in_from_the_edge(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let speaker = speaking.speaker();
    let (here, floor) = (boards.position(speaker), boards.place_of(speaker).floor());
    let edge = floor.half.x * (1.0 - 0.25 * boards.strength(rule::FAVOUR_CENTRE));
    let is_out = (here.x - floor.centre.x).abs() > edge && speaking.length() > LONG_LINE;
    (is_out && boards.is_at_liberty(speaker, speaking.line.start)).then(|| {
        let point = boards.spot_near(speaker, here.with_x(floor.centre.x + (here.x - floor.centre.x) * 0.6));
        let why = format!("{} comes in towards the centre to speak.", boards.name(speaker));
        Move::new(speaker, (point, boards.facing_company(speaker, point)), why)
    })
}

/// Anyone who stands between or below the two who are talking drops upstage, unless their part is larger than both.
pub(super) fn give_the_stage(boards: &Boards, speaking: &Speaking, moved: &[PersonId]) -> Option<Move> {
    let (speaker, listener, line) = (speaking.speaker(), boards.duologue(speaking)?, speaking.line);
    let pair = [speaker, listener].map(|who| boards.position(who));
    let rank = |who: PersonId| boards.scene.company[who.0].importance;
    let room = 0.5 * boards.strength(rule::IMPORTANCE_DOWNSTAGE) * boards.scene.set.shape.frontality();
    let is_next = |who: PersonId| boards.next_speakers.iter().take(4).any(|&next| next == who);
    let between = boards.heeded_listeners(line).into_iter().find(|&other| {
        other != listener
            && room > 0.0
            && !is_next(other)
            && pair[0].distance(pair[1]) < UPSTAGING_RANGE
            && !moved.contains(&other)
            && rank(other) > rank(speaker).min(rank(listener))
            && (-1.5..room).contains(&depth_behind(pair, boards.position(other)))
            && boards.is_at_liberty(other, line.start)
    })?;
    let [name, one, another] = [between, speaker, listener].map(|who| boards.name(who));
    let to = boards.spot_behind(between, pair);
    let way = if to.0.y > boards.position(between).y { "drops upstage" } else { "moves aside" };
    let why = format!("{name} {way}, giving the stage to {one} and {another}.");
    Some(Move { after: Time::millis(300), ..Move::new(between, to, why) })
}

/// A speaker who is covered counter-crosses. If they cannot, or it is not enough, whoever covers them steps aside.
pub(super) fn uncover_the_speaker(boards: &Boards, speaking: &Speaking, moved: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let stance = boards.stance(speaker).filter(|_| !boards.actors[speaker.0].is_apart)?;
    let (hidden, face) = (boards.hidden_share(speaker, &stance), stance.head(boards.body(speaker)));
    let hides = |other: PersonId| {
        boards
            .stance(other)
            .map_or(0.0, |theirs| boards.house.share_hidden_by(face, &Screen::of(&theirs, boards.body(other))))
    };
    let is_in_line = |other: PersonId| {
        let apart = boards.position(other) - stance.point();
        boards.scene.set.shape.frontality() == 1.0 && apart.y < -COVER && apart.x.abs() < COVER * 0.6
    };
    let listeners = boards.heeded_listeners(line);
    let is_covered = listeners.iter().any(|&other| boards.is_standing(other) && is_in_line(other));
    if hidden * boards.strength(rule::COUNTER_CROSS) <= MOST_HIDDEN && !is_covered {
        return None;
    }
    let is_free = |&who: &PersonId| {
        let actor = &boards.actors[who.0];
        !moved.contains(&who) && boards.can_be_moved(who) && !actor.is_apart && actor.busy_until < line.end
    };
    let worst = |among: &mut dyn Iterator<Item = PersonId>| {
        cheapest(among.filter(|&other| hides(other) > 0.0 || is_in_line(other)), |&other| -hides(other))
    };
    if is_free(&speaker) {
        let to = boards.spot_in_view(speaker);
        let by = worst(&mut listeners.iter().copied()).map_or("the set", |other| boards.name(other));
        let why = format!("{} is covered by {by}, and counter-crosses.", boards.name(speaker));
        if to.0 != stance.point() {
            return Some(Move::new(speaker, to, why));
        }
    }
    let other = worst(&mut listeners.iter().copied().filter(is_free))?;
    let why = format!("{} is covering {}, and steps aside.", boards.name(other), boards.name(speaker));
    Some(Move::new(other, boards.spot_in_view(other), why))
}

pub(super) fn turn_to_speak(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let target = line.to.map_or(Target::Audience, Target::Person);
    let why = format!("{} turns to speak to {}, staying open.", boards.name(speaker), boards.phrase(target));
    turn(boards, speaker, target, SLACK, line.start).map(|to| Move::towards(speaker, target, to, why))
}

pub(super) fn turn_to_listen(boards: &Boards, speaking: &Speaking, moved: &[PersonId]) -> Option<Move> {
    let (speaker, line) = (speaking.speaker(), speaking.line);
    let hearers = if boards.is_private(speaking) { boards.hearers(speaking) } else { boards.heeded_listeners(line) };
    hearers.into_iter().filter(|listener| !moved.contains(listener)).find_map(|listener| {
        let (after, is_addressed) = (boards.lag(listener, line).scaled(2.0), line.to == Some(listener));
        let slack = if is_addressed { SLACK } else { BYSTANDER_SLACK } / boards.strength(rule::LOOK_AT_SPEAKER);
        let to = turn(boards, listener, Target::Person(speaker), slack, line.start + after);
        let why = format!("{} turns to listen to {}.", boards.name(listener), boards.name(speaker));
        to.filter(|_| is_addressed || line.start + after < line.end)
            .map(|to| Move { after, ..Move::towards(listener, Target::Person(speaker), to, why) })
    })
}

/// The turn on the spot that faces a target and stays open, if it is worth making.
fn turn(boards: &Boards, who: PersonId, target: Target, slack: f32, time: Time) -> Option<(Point, Facing)> {
    let (stance, actor) = (boards.stance(who)?, &boards.actors[who.0]);
    let facing = match target {
        Target::Audience => boards.facing_out(stance.point()),
        _ => boards.open_out(Facing::along(boards.extent(target)?.centre - stance.point())),
    };
    let last_turn =
        actor.moves.last().map(|&(step, _)| &boards.scene.steps[step]).filter(|step| step.kind == Kind::Look);
    let is_rested =
        last_turn.is_none_or(|step| step.start + BETWEEN_TURNS.scaled(boards.strength(rule::NO_SNAPPING)) < time);
    let is_free =
        boards.is_standing(who) && boards.takes_direction(who) && actor.gaze_held_until.max(actor.busy_until) <= time;
    (is_free && is_rested && stance.facing.turn_to(facing).abs() > slack).then_some((stance.point(), facing))
}

/// Goes to talk to someone, and says so if it is to spare them getting up.
pub(super) fn go_to(boards: &Boards, who: PersonId, other: PersonId, near: Distance, why: String) -> Option<Move> {
    let to = boards.spot_by(who, Target::Person(other), Relation::To, near)?;
    let mut going = Move::towards(who, Target::Person(other), to, why);
    if !boards.is_standing(other) && boards.applies(rule::STAY_SEATED) {
        (going.why, going.also) =
            (format!("{} {} stays seated.", going.why, boards.name(other)), Some(rule::STAY_SEATED));
    }
    // Someone who is tied to a place goes as far as they may.
    let here = boards.position(who);
    if near == Distance::Talking && boards.strays(who, to.0) {
        let mut ways = (1..8).rev().map(|eighths| here.lerp(to.0, eighths as f32 / 8.0));
        let point = boards
            .spot_near(who, ways.find(|&point| !boards.strays(who, point + (to.0 - here).normalize_or_zero() * 0.3))?);
        let to = (point, boards.open_out(Facing::along(boards.position(other) - point)));
        going.deed = Deed::Go { to, target: Some(Target::Person(other)) };
        return (point.distance(here) > 0.8).then_some(going);
    }
    (to.0.distance(here) > 0.35).then_some(going)
}
