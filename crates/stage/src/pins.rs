//! Does what the director has pinned.
//!
//! A pin on a direction that moves its person takes over that move. Any other pin is a move of its own.

use footlights_library::Library;
use footlights_library::action::{Kind, Need};
use footlights_script::{Diagnostic, LineId};
use footlights_world::{
    Act, Bearing, Cause, Effect, Facing, Goal, Intent, Line, Origin, PersonId, Pin, Point, Posture, Reference,
    Relation, Request, Step, Target, Time,
};
use serde::{Deserialize, Serialize};

use crate::boards::{Boards, Mark, moves};
use crate::interpret::{Hitch, Job};
use crate::live::Cue;

/// Metres. Someone who is this near to their pin is on it, and a pin this near to a seat is on that.
const ON_IT: f32 = 0.3;
/// How long someone looks the way that they are pinned to face, if no line is longer.
const LOOK_HOLD: Time = Time::millis(3000);
const WHY: &str = "The director has pinned it.";

/// What a pin asks of the walks that someone is about to make.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Course {
    pub to: Option<Point>,
    pub facing: Option<Facing>,
    /// The seat that is nearest to this is the one to take.
    pub seat: Option<Point>,
    /// These two are for the first walk only.
    pub via: Vec<Point>,
    pub length: Option<Time>,
}

/// Keeps the rules off someone who has been pinned.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub line: LineId,
    pub speeches: u32,
    pub has_facing: bool,
}

/// Puts each pin on the intent that it governs. `pins` come with the words that they are at.
pub(crate) fn attach(pins: Vec<(Origin, Pin)>, intents: &mut [Intent], library: &Library) {
    for (origin, mut pin) in pins {
        let is_theirs =
            |intent: &Intent| matches!(&intent.request, Request::Act(act) if act.actor.as_ref() == Some(&pin.who));
        let is_a_move = |intent: &Intent| matches!(&intent.request, Request::Act(act) if library.action.get(&act.action).is_some_and(|it| moves(it.kind)));
        // Words from the middle of a direction can tell one of its moves from the rest.
        let has_the_words =
            |it: &Intent| pin.letters > 0 && (it.origin.span.start..it.origin.span.end).contains(&origin.span.start);
        let of_the_line = || intents.iter().enumerate().filter(|(_, intent)| intent.origin.id == origin.id);
        let own = (of_the_line().find(|(_, intent)| matches!(intent.request, Request::Say(_))))
            .or_else(|| of_the_line().find(|(_, it)| is_theirs(it) && is_a_move(it) && has_the_words(it)))
            .or_else(|| of_the_line().rfind(|(_, intent)| is_theirs(intent) && is_a_move(intent)))
            .or_else(|| of_the_line().find(|(_, intent)| is_theirs(intent)))
            .or_else(|| of_the_line().next())
            .map(|(at, _)| at);
        // Words that ask for nothing, as a description does, are reached when the next thing happens.
        let next = || intents.iter().position(|intent| intent.origin.span.start >= origin.span.start);
        pin.letters = if own.is_some() { pin.letters } else { 0 };
        if let Some(at) = own.or_else(next).or(intents.len().checked_sub(1)) {
            intents[at].pins.push(pin);
        }
    }
}

impl Boards {
    /// Acts a direction as its actor's pin would have it.
    pub fn act_as_pinned(&mut self, act: &Act, pin: &Pin, intent: &Intent, start: Time, library: &Library) -> Cue {
        let (Some(who), Some(action)) = (self.person_called(&pin.who), library.action.get(&act.action)) else {
            return self.act(act, intent, start, library);
        };
        let (mut act, mut course, first) = (act.clone(), self.course(who, pin), self.scene.steps.len());
        let mut start = start + pin.delay;
        match (action.kind, course.to) {
            (Kind::Enter | Kind::Move, _) => {}
            (Kind::Exit | Kind::Sit, Some(point)) => {
                let is_on_the_floor = action.kind == Kind::Sit && !self.is_a_seat(point);
                let relation = if is_on_the_floor { Relation::On } else { Relation::To };
                act.goal = Some(Goal { relation, reference: Reference::Point(point) });
                course =
                    Course { to: course.to.filter(|_| is_on_the_floor), facing: None, seat: Some(point), ..course };
            }
            (Kind::Kneel | Kind::Lie, Some(_)) => {
                start = self.obey(&Pin { delay: Time::ZERO, ..pin.clone() }, intent.origin, start, library);
                (act.goal, course) = (None, Course::default());
            }
            // Business is done where it must be, and they go to their pin after it.
            (_, Some(_)) => course = Course::default(),
            (_, None) => course.facing = None,
        }
        self.actors[who.0].course = Some(course);
        let mut cue = self.act(&act, intent, start, library);
        let left = self.actors[who.0].course.take().unwrap_or_default();
        let is_own = |step: &&mut Step| step.actor == who && !matches!(step.effect, Effect::Swing { .. });
        for step in self.scene.steps[first..].iter_mut().filter(is_own).filter(|step| step.cause != Cause::Pin) {
            (step.cause, step.why) = (Cause::Pin, format!("{} {WHY}", step.why));
        }
        let rest = match action.kind {
            Kind::Exit => return cue,
            Kind::Sit | Kind::Kneel | Kind::Lie => Pin { at: None, via: Vec::new(), ..pin.clone() },
            Kind::Enter | Kind::Move => Pin { via: left.via, length: left.length, ..pin.clone() },
            _ if pin.at.is_none() => Pin { via: left.via, ..pin.clone() },
            _ => pin.clone(),
        };
        let steps = self.scene.steps.len();
        let done = self.obey(&Pin { delay: Time::ZERO, ..rest }, intent.origin, cue.end, library);
        if self.scene.steps.len() > steps {
            cue.end = cue.end.max(done);
        }
        cue
    }

    /// Makes the moves that are pinned to the words of a line.
    pub fn obey_in(&mut self, line: &Line, pins: &[Pin], library: &Library) {
        for pin in pins.iter().filter(|pin| !pin.is_only_timing()) {
            self.obey(pin, line.origin, line.time_of_letter(pin.letters), library);
            if let Some(who) = self.person_called(&pin.who).filter(|_| pin.facing.is_some()) {
                self.actors[who.0].gaze_held_until = self.actors[who.0].gaze_held_until.max(line.end);
            }
        }
    }

    /// Takes someone to their pin, unless they are on it already, and holds them there. Returns when they arrive.
    pub fn obey(&mut self, pin: &Pin, origin: Origin, start: Time, library: &Library) -> Time {
        let Some(who) = self.person_called(&pin.who).filter(|&who| self.player != Some(who) && !pin.is_only_timing())
        else {
            return start;
        };
        let course = self.course(who, pin);
        let mut job = Job { cause: Cause::Pin, ..Job::new(who, origin, WHY.to_owned(), start + pin.delay, library) };
        let outcome = self.follow(course.clone(), &mut job);
        self.actors[who.0].course = None;
        let missed_by = course.to.zip(self.stance(who)).map_or(0.0, |(to, stance)| stance.point().distance(to));
        if outcome.is_err() || missed_by > ON_IT * 1.5 {
            let message = format!("{} cannot get to where they are pinned, as something is in the way", pin.who);
            self.notes.push(Diagnostic::warning(origin.span, message).with_hint("move the pin, or what is on it"));
        }
        if let Some(bearing) = pin.facing.as_ref().filter(|_| self.stance(who).is_some()) {
            let target = if let Bearing::Towards(it) = bearing { self.bind(it, who).ok() } else { None };
            let ahead =
                course.facing.map(|facing| Target::Spot((self.position(who) + facing.direction() * 3.0).extend(1.4)));
            self.look(who, target.or(ahead.filter(|_| !self.is_standing(who))), job.began);
            self.actors[who.0].gaze_held_until = job.clock + LOOK_HOLD;
        }
        let mark = self.stance(who).map(|stance| Mark { at: stance.point(), since: self.story_clock, is_told: true });
        let hold = Hold { line: origin.id, speeches: pin.hold, has_facing: pin.facing.is_some() };
        (self.actors[who.0].mark, self.actors[who.0].hold) = (mark, mark.and(Some(hold)));
        job.clock
    }

    /// Lets go of those who have been held for as many speeches as their pins say.
    pub fn count_speech(&mut self) {
        for actor in &mut self.actors {
            actor.hold = actor.hold.and_then(|hold| Some(Hold { speeches: hold.speeches.checked_sub(1)?, ..hold }));
        }
    }

    fn follow(&mut self, course: Course, job: &mut Job) -> Result<(), Hitch> {
        let (who, Course { to, facing, .. }) = (job.actor, course.clone());
        let is_there = |point: Point| self.stance(who).is_some_and(|stance| stance.point().distance(point) < ON_IT);
        let stays = course.via.is_empty() && to.is_none_or(is_there);
        let action = match to {
            Some(point) if self.place_of(who).floor().distance(point) > 0.0 => "exit",
            Some(point) if self.is_a_seat(point) && !stays => "sit",
            Some(_) if self.stance(who).is_none() => "enter",
            _ if stays && !self.is_standing(who) => return Ok(()),
            _ => {
                let point = to.unwrap_or(self.position(who));
                let is_turn = course.via.is_empty() && self.position(who).distance(point) < 0.05;
                let unpinned = self.stance(who).filter(|_| is_turn).map(|stance| stance.facing);
                self.meet(Need::Standing, job)?;
                self.actors[who.0].course = Some(course);
                job.kind = if is_turn { Kind::Look } else { Kind::Move };
                let facing = facing.or(unpinned).unwrap_or_else(|| self.facing_company(who, point));
                return self.walk_to("walk", point, facing, None, job);
            }
        };
        job.goal = to.map(|point| Target::Spot(point.extend(0.0)));
        if action == "sit" && self.stance(who).is_some_and(|stance| matches!(stance.posture, Posture::Sitting { .. })) {
            self.meet(Need::Standing, job)?;
        }
        self.actors[who.0].course =
            Some(if action == "enter" { course } else { Course { to: None, facing: None, seat: to, ..course } });
        self.run(action, job)
    }

    fn course(&self, who: PersonId, pin: &Pin) -> Course {
        let place = |reference| self.extent(self.bind(reference, who).ok()?).map(|extent| extent.centre);
        let to = pin.at.as_ref().and_then(place);
        let facing = pin.facing.as_ref().and_then(|bearing| match bearing {
            Bearing::Angle(facing) => Some(*facing),
            Bearing::Towards(Reference::Audience) => Some(self.facing_out(to.unwrap_or(self.position(who)))),
            Bearing::Towards(it) => Some(Facing::along(place(it)? - to.unwrap_or(self.position(who)))),
        });
        // An area is a wish and not a spot, so room is found in it.
        let to = if let Some(Reference::Area(_)) = pin.at { to.map(|to| self.spot_with_room(who, to)) } else { to };
        Course { to, facing, seat: None, via: pin.via.clone(), length: pin.length }
    }

    fn is_a_seat(&self, point: Point) -> bool {
        self.things().any(|(_, thing)| !thing.seats.is_empty() && thing.footprint().distance(point) <= 0.0)
    }

    /// Where a walk is to end: where it was going to, unless a pin says otherwise.
    pub fn pinned_end(&self, who: PersonId, point: Point, facing: Facing) -> (Point, Facing) {
        let Some(course) = &self.actors[who.0].course else { return (point, facing) };
        let unpinned = || course.to.map_or(facing, |to| self.facing_company(who, to));
        (course.to.unwrap_or(point), course.facing.unwrap_or_else(unpinned))
    }

    /// The points that someone's next walk is pinned to pass, which are then spent.
    pub fn take_via(&mut self, who: PersonId) -> Vec<Point> {
        let via = self.actors[who.0].course.as_mut().map(|course| std::mem::take(&mut course.via)).unwrap_or_default();
        let floor = self.place_of(who).floor();
        via.into_iter().map(|point| self.spot_with_room(who, floor.nearest(point))).collect()
    }
}
