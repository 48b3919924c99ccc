//! The rules that keep a good stage picture while people talk. Each proposes moves, with its reason.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_world::{Cause, Facing, Line, PersonId, Point, Relation, Step, Target, Time};

use crate::Blocking;
use crate::boards::Boards;
use crate::interpret::Job;
use crate::spots::{COVER, Distance, depth_behind, open_out};

/// How far, in degrees, the body may be from where it should face before a talker turns, and a bystander.
const SLACK: f32 = 42.0;
const BYSTANDER_SLACK: f32 = 62.0;
/// Two people further apart than this are calling across the room.
const EARSHOT: f32 = 3.6;
/// Two people nearer than this are on top of each other.
const PERSONAL_SPACE: f32 = 1.02;
/// A line this long is worth arranging the stage for.
const LONG_LINE: Time = Time::millis(6000);
/// How long the rules leave someone where one of them has put them.
const SETTLED: Time = Time::millis(6000);

/// Gives the next move that the rule asks for, by someone who is not among those who have `moved` for it.
type Rule = fn(&Boards, &Line, moved: &[PersonId]) -> Option<Move>;

/// In order of precedence, since someone who is moving for one rule is not free for the next.
const RULES: [(Blocking, Rule); 6] = [
    (Blocking::Full, give_room),
    (Blocking::Full, join_the_listener),
    (Blocking::Full, take_the_stage),
    (Blocking::Full, come_into_view),
    (Blocking::Full, give_the_stage),
    (Blocking::Rules, face_the_talk),
];

struct Move {
    who: PersonId,
    to: (Point, Facing),
    target: Option<Target>,
    /// From the start of the line.
    after: Time,
    why: String,
}

impl Move {
    fn new(who: PersonId, to: (Point, Facing), why: String) -> Self {
        Self { who, to, target: None, after: Time::ZERO, why }
    }
}

impl Boards {
    pub fn apply_stagecraft(&mut self, line: &Line, library: &Library) {
        for (needed, rule) in RULES {
            let mut moved = Vec::new();
            // Each move changes where the next can go, so the rule is asked again after every one.
            while self.blocking >= needed
                && let Some(next) = rule(self, line, &moved).filter(|next| !moved.contains(&next.who))
            {
                let Move { who, to: (point, facing), target, after, why } = next;
                moved.push(who);
                let mut job = Job::new(who, line.origin, why, line.start + after, library);
                job.cause = Cause::Stagecraft;
                if point == self.position(who) {
                    job.kind = Kind::Look;
                }
                // A move that cannot be made is let go, as the writer did not ask for it.
                if self.walk_to("walk", point, facing, target, &mut job).is_ok() && job.kind == Kind::Move {
                    self.actors[who.0].stance_held_until = job.clock + SETTLED;
                }
            }
        }
    }

    /// Whether someone is standing idle, and not where a direction or a rule has just put them.
    fn is_at_liberty(&self, who: PersonId, time: Time) -> bool {
        let actor = &self.actors[who.0];
        self.is_standing(who) && actor.busy_until.max(actor.stance_held_until) <= time
    }

    /// The one who is spoken to, if the talk will stay with the two of them for a while.
    fn duologue(&self, line: &Line) -> Option<PersonId> {
        let theirs = |who: &PersonId| line.speakers.contains(who) || line.to == Some(*who);
        let goes_on = self.next_speakers.get(..2).is_some_and(|next| next.iter().all(theirs));
        line.to.filter(|_| goes_on || line.end - line.start > LONG_LINE)
    }
}

/// Anyone whom some business has left on top of the speaker steps back, unless there has just been a touch.
fn give_room(boards: &Boards, line: &Line, moved: &[PersonId]) -> Option<Move> {
    let speaker = line.speakers[0];
    let touched = |step: &Step| step.kind == Kind::Touch && step.end + Time::millis(2500) > line.start;
    if boards.scene.steps.iter().rev().take(12).any(touched) {
        return None;
    }
    let crowding = boards.listeners(line).into_iter().find(|&other| {
        !moved.contains(&other)
            && boards.position(other).distance(boards.position(speaker)) < PERSONAL_SPACE
            && boards.is_at_liberty(other, line.start + Time::millis(1000))
    });
    let step_back = |other| {
        let to = boards.spot_clear_of(other, boards.position(speaker), PERSONAL_SPACE + 0.25);
        Move::new(other, to, format!("{} gives {} room.", boards.name(other), boards.name(speaker)))
    };
    crowding.map(step_back)
}

fn join_the_listener(boards: &Boards, line: &Line, _: &[PersonId]) -> Option<Move> {
    let speaker = line.speakers[0];
    let has_time = boards.is_at_liberty(speaker, line.start) && line.end - line.start > Time::millis(2000);
    let join = |listener| {
        let reason = match boards.position(listener) - boards.position(speaker) {
            apart if apart.length() > EARSHOT => "who is too far off to talk to",
            apart if apart.y > apart.x.abs().max(0.5) => "so as not to talk upstage",
            _ => return None,
        };
        let target = Target::Person(listener);
        let to = boards.spot_by(speaker, target, Relation::To, Distance::Talking)?;
        let why = format!("{} goes to {}, {reason}.", boards.name(speaker), boards.name(listener));
        Some(Move { target: Some(target), ..Move::new(speaker, to, why) })
    };
    boards.duologue(line).filter(|_| has_time).and_then(join)
}

/// A soliloquy is spoken from the middle of the stage.
fn take_the_stage(boards: &Boards, line: &Line, _: &[PersonId]) -> Option<Move> {
    let speaker = line.speakers[0];
    if line.to.is_some() || line.end - line.start < LONG_LINE || !boards.is_at_liberty(speaker, line.start) {
        return None;
    }
    let to = boards.spot_in_company(speaker);
    let worth_it = to.0.distance(boards.position(speaker)) > 1.5;
    let why = format!("{} is alone, and takes the stage.", boards.name(speaker));
    worth_it.then(|| Move::new(speaker, to, why))
}

fn come_into_view(boards: &Boards, line: &Line, _: &[PersonId]) -> Option<Move> {
    let (speaker, here) = (line.speakers[0], boards.position(line.speakers[0]));
    let covers = |&other: &PersonId| {
        let apart = boards.position(other) - here;
        boards.is_standing(other) && apart.y < 0.0 && apart.x.abs() < COVER * 0.7 && apart.length() > COVER
    };
    if !boards.is_at_liberty(speaker, line.start) || !boards.listeners(line).iter().any(covers) {
        return None;
    }
    let why = format!("{} moves to where the audience can see who is speaking.", boards.name(speaker));
    Some(Move::new(speaker, boards.spot_in_view(speaker), why))
}

/// Anyone who stands between the two who are talking drops upstage.
fn give_the_stage(boards: &Boards, line: &Line, moved: &[PersonId]) -> Option<Move> {
    let (speaker, listener) = (line.speakers[0], boards.duologue(line)?);
    let pair = [speaker, listener].map(|who| boards.position(who));
    let between = boards.listeners(line).into_iter().find(|&other| {
        other != listener
            && !moved.contains(&other)
            && depth_behind(pair, boards.position(other)) < 0.5
            && boards.is_at_liberty(other, line.start)
    });
    let drop_back = |other| {
        let [other_name, one, another] = [other, speaker, listener].map(|who| boards.name(who));
        let why = format!("{other_name} gives the stage to {one} and {another}.");
        Move { after: Time::millis(500), ..Move::new(other, boards.spot_behind(other, pair), why) }
    };
    between.map(drop_back)
}

/// The speaker turns to the listener and the listeners to the speaker, all staying open to the audience.
fn face_the_talk(boards: &Boards, line: &Line, moved: &[PersonId]) -> Option<Move> {
    let speaker = line.speakers[0];
    let turn = |who: PersonId, target: Target, verb: &str, slack: f32, after: Time| {
        let (stance, actor) = (boards.stance(who)?, &boards.actors[who.0]);
        let facing = open_out(Facing::along(boards.extent(target)?.centre - stance.point()));
        let free = !moved.contains(&who)
            && boards.is_standing(who)
            && actor.gaze_held_until.max(actor.busy_until) <= line.start + after;
        (free && stance.facing.turn_to(facing).abs() > slack).then(|| {
            let why = format!("{} turns to {verb} to {}.", boards.name(who), boards.phrase(target));
            Move { who, to: (stance.point(), facing), target: Some(target), after, why }
        })
    };
    let listens = |listener| {
        let (after, addressed) = (boards.lag(listener, line).scaled(2.0), line.to == Some(listener));
        let slack = if addressed { SLACK } else { BYSTANDER_SLACK };
        turn(listener, Target::Person(speaker), "listen", slack, after)
            .filter(|_| addressed || line.start + after < line.end)
    };
    let speaks = turn(speaker, line.to.map_or(Target::Audience, Target::Person), "speak", SLACK, Time::ZERO);
    speaks.or_else(|| boards.listeners(line).into_iter().find_map(listens))
}
