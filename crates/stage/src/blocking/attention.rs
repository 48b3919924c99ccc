//! Where people look when the script does not say.

use footlights_library::action::Kind;
use footlights_world::{Cause, Dice, Effect, Facing, Line, PersonId, Target, Time};

use super::{Speaking, rule};
use crate::boards::Boards;
use crate::interpret::Job;

impl Boards {
    /// Everyone looks at the speaker, each in their own time.
    pub(super) fn attend_to(&mut self, speaking: &Speaking) {
        let (speaker, line) = (speaking.speaker(), speaking.line);
        if !self.applies(rule::LOOK_AT_SPEAKER) {
            return;
        }
        self.gaze_while_speaking(line, self.dice.number(line.origin.id.0));
        for listener in self.hearers(speaking) {
            self.glance(listener, Some(Target::Person(speaker)), line.start + self.lag(listener, line), line.end);
            self.listen_out_front(listener, line);
        }
    }

    /// Having seen who is speaking, a listener may take the rest in with their face to the audience. A bystander is
    /// the likelier to, and one who would have to look upstage nearly always does.
    fn listen_out_front(&mut self, listener: PersonId, line: &Line) {
        let (here, mut dice) =
            (self.position(listener), self.dice.number(line.origin.id.0).about(self.name(listener)).about("front"));
        let towards = Facing::along(self.position(line.speakers[0]) - here);
        let out = self.scene.set.shape.nearest_side(towards);
        let closed = (out.turn_to(towards).abs() / 120.0).min(1.0);
        let (chance, heed) = if line.to == Some(listener) { (0.55, 3.5) } else { (0.95, 1.3) };
        let away = line.start + self.lag(listener, line) + Time::from_seconds(heed * dice.between(0.8, 1.3));
        let back = if line.to == Some(listener) { line.end - Time::millis(1200) } else { line.end };
        if away + Time::millis(1200) < back && dice.chance(chance * closed * self.strength(rule::STAY_OPEN)) {
            let ahead = out.turned(out.turn_to(towards).clamp(-90.0, 90.0) * 0.3).direction() * 3.0;
            self.glance(listener, Some(Target::Spot((here + ahead).extend(dice.between(1.0, 1.6)))), away, back);
            if line.to == Some(listener) {
                self.glance(listener, Some(Target::Person(line.speakers[0])), back, line.end);
            }
        }
    }

    pub fn listeners(&self, line: &Line) -> Vec<PersonId> {
        self.others(line.speakers[0]).map(|(other, _)| other).filter(|other| !line.speakers.contains(other)).collect()
    }

    /// How long someone takes to notice that a line has begun.
    pub fn lag(&self, listener: PersonId, line: &Line) -> Time {
        Time::from_seconds(self.dice.number(line.origin.id.0).about(self.name(listener)).between(0.15, 0.6))
    }

    /// A speaker looks at their listener, but now and then looks away to find the next sentence.
    fn gaze_while_speaking(&mut self, line: &Line, dice: Dice) {
        let speaker = line.speakers[0];
        let listener = Some(line.to.map_or(Target::Audience, Target::Person));
        self.glance(speaker, listener, line.start, line.end);

        let (here, mut dice) = (self.position(speaker), dice.about("glances"));
        let bystanders: Vec<_> = self.listeners(line).into_iter().filter(|&other| Some(other) != line.to).collect();
        let mut settled = line.start + Time::millis(2500);
        for pair in line.words.windows(2).filter(|pair| pair[0].text.ends_with(['.', '!', '?', ';'])) {
            let away = line.start + pair[0].end;
            let back = away + Time::from_seconds(dice.between(1.1, 2.2));
            if away < settled || back + Time::millis(800) > line.end || dice.chance(0.35) {
                continue;
            }
            let out_front = self.facing_out(here).turned(dice.between(-25.0, 25.0)).direction() * 3.0;
            let thought = Target::Spot((here + out_front).extend(dice.between(0.9, 1.9)));
            let bystander = dice.pick(&bystanders).filter(|_| dice.chance(0.4));
            self.glance(speaker, Some(bystander.map_or(thought, |&other| Target::Person(other))), away, back);
            self.glance(speaker, listener, back, line.end);
            settled = back + Time::millis(3000);
        }
    }

    /// A look that gives way to any that the script has asked for, and is not made if that lasts beyond `until`.
    fn glance(&mut self, who: PersonId, target: Option<Target>, from: Time, until: Time) {
        let start = from.max(self.actors[who.0].gaze_held_until);
        if start == from || start < until {
            self.look(who, target, start);
        }
    }

    /// Everyone watches whoever is doing something that the script has thought worth mentioning.
    pub fn draw_focus(&mut self, job: &Job, start: Time) {
        let quiet = matches!(job.kind, Kind::Look | Kind::Manner | Kind::Pause) || job.clock == start;
        if quiet || !self.applies(rule::LOOK_AT_SPEAKER) || self.actors[job.actor.0].is_apart {
            return;
        }
        let start = if job.kind == Kind::Enter { (job.clock - Time::millis(1700)).max(start) } else { start };
        for (watcher, _) in self.others(job.actor).collect::<Vec<_>>() {
            let lag = self.dice.number(job.origin.id.0).about(self.name(watcher)).between(0.25, 0.8);
            if self.actors[watcher.0].busy_until <= start {
                self.glance(watcher, Some(Target::Person(job.actor)), start + Time::from_seconds(lag), job.clock);
            }
            if let Some(goal) = job.goal.filter(|&goal| job.kind == Kind::Point && goal != Target::Person(watcher)) {
                self.follow_the_finger(watcher, goal, job.began + Time::from_seconds(lag + 0.4), job);
            }
        }
    }

    fn follow_the_finger(&mut self, watcher: PersonId, goal: Target, time: Time, pointing: &Job) {
        if self.actors[watcher.0].gaze_held_until > time {
            return;
        }
        let why = format!("{} looks where {} points.", self.name(watcher), self.name(pointing.actor));
        let mut job = Job::new(watcher, pointing.origin, why, time, pointing.library);
        (job.kind, job.cause, job.rules) = (Kind::Look, Cause::Stagecraft, vec![rule::LOOK_AT_SPEAKER]);
        let step = job.step("look", Some(goal), Time::millis(1200), Effect::None);
        self.look(watcher, Some(goal), time);
        self.look(watcher, Some(Target::Person(pointing.actor)), step.end);
        self.actors[watcher.0].gaze_held_until = step.end;
        self.record(step);
    }
}
