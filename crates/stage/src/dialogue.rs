//! Lines, and the stagecraft that goes with them: who looks at whom, who turns, and who closes a gap.

use footlights_library::Library;
use footlights_library::action::{Kind, Need};
use footlights_script::Voice;
use footlights_world::{Dice, Facing, Line, Origin, PersonId, Point, Relation, Say, Step, Target, Time, Word};

use crate::Blocking;
use crate::boards::Boards;
use crate::interpret::{Hitch, Job};
use crate::live::Cue;
use crate::spots::{COVER, Distance, depth_behind, open_out};

/// The breath before a reply, and between two runs of one speech.
const REPLY: Time = Time::millis(380);
/// The least time that a line is given, so that even one word can be read.
const SHORTEST: Time = Time::millis(900);
/// How far, in degrees, the body may be from where it should face before a speaker or a listener turns.
const SPEAKER_SLACK: f32 = 38.0;
const LISTENER_SLACK: f32 = 62.0;
/// Two people further apart than this are calling across the room.
const EARSHOT: f32 = 3.6;
/// Two people nearer than this are on top of each other.
const PERSONAL_SPACE: f32 = 1.02;

impl Boards {
    pub fn say(&mut self, say: &Say, origin: Origin, start: Time, library: &Library) -> Cue {
        let speakers: Vec<_> = say.speakers.iter().filter_map(|name| self.person_called(name)).collect();
        let Some(&speaker) = speakers.first() else { return Cue::between(start, start) };
        let mut job = Job::new(speaker, origin, String::new(), start, library);
        let seen = say.voice == Voice::OnStage && self.meet(Need::OnStage, &mut job).is_ok();
        let start = job.clock.on_grid();

        // Feeling changes the pace of speech less than that of movement: the words must still be read.
        let stretch = (self.tempo / self.tempo_of(&say.manner, library)).sqrt() / self.tempo;
        let retime =
            |word: &Word| Word { start: word.start.scaled(stretch), end: word.end.scaled(stretch), ..word.clone() };
        let words: Vec<_> = say.words.iter().map(retime).collect();
        let end = start + words.last().map_or(Time::ZERO, |word| word.end);

        let named = say.to.as_deref().and_then(|name| self.person_called(name));
        let named = named.filter(|&to| to != speaker && self.stance(to).is_some());
        let to = named.or_else(|| self.partner_of(speaker)).filter(|_| seen);
        let line = Line { speakers, opens_speech: say.opens_speech, voice: say.voice, to, start, end, words, origin };
        for &who in &line.speakers {
            self.feel(who, &say.manner, start, end);
        }
        if seen && !line.words.is_empty() {
            self.converse(&line, library);
        }
        let least = if line.words.is_empty() { Time::ZERO } else { SHORTEST };
        self.scene.lines.push(line);
        Cue::between(start, (end + REPLY.scaled(1.0 / self.tempo)).max(start + least))
    }

    fn converse(&mut self, line: &Line, library: &Library) {
        let speaker = line.speakers[0];
        if let Some(to) = line.to {
            self.actors[speaker.0].partner = Some(to);
        }
        // Whoever speaks next is answering this speaker, unless they say otherwise.
        let listeners: Vec<_> = self.others(speaker).map(|(other, _)| other).collect();
        for &listener in &listeners {
            self.actors[listener.0].partner = Some(speaker);
        }
        if self.blocking == Blocking::Literal {
            return;
        }
        let dice = self.dice.number(line.origin.id.0);
        // A rule that cannot be followed is let go: the writer did not ask for it.
        for rule in [Self::ease_apart, Self::place_speaker, Self::give_the_stage] {
            let _ = rule(self, line, library);
        }
        self.gaze_while_speaking(line, dice);
        for listener in listeners.into_iter().filter(|listener| !line.speakers.contains(listener)) {
            let lag = Time::from_seconds(dice.about(self.name(listener)).between(0.15, 0.6));
            self.glance(listener, Some(Target::Person(speaker)), line.start + lag, line.end);
            let why = format!("{} turns to listen to {}.", self.name(listener), self.name(speaker));
            let mut job = Job::new(listener, line.origin, why, line.start + lag.scaled(2.0), library);
            if job.clock < line.end || line.to == Some(listener) {
                let slack = if line.to == Some(listener) { SPEAKER_SLACK + 10.0 } else { LISTENER_SLACK };
                let _ = self.square_up(speaker, slack, &mut job);
            }
        }
    }

    /// Has anyone whom some business has left on top of the speaker step back, unless they have just touched.
    fn ease_apart(&mut self, line: &Line, library: &Library) -> Result<(), Hitch> {
        let speaker = line.speakers[0];
        let touched = |step: &Step| step.kind == Kind::Touch && step.end + Time::millis(2500) > line.start;
        if self.blocking < Blocking::Full || self.scene.steps.iter().rev().take(12).any(touched) {
            return Ok(());
        }
        let here = self.position(speaker);
        let crowding = self.others(speaker).filter(|&(other, stance)| {
            stance.point().distance(here) < PERSONAL_SPACE && self.is_at_liberty(other, line.start + Time::millis(1000))
        });
        for (other, _) in crowding.collect::<Vec<_>>() {
            let why = format!("{} gives {} room.", self.name(other), self.name(speaker));
            let mut job = Job::new(other, line.origin, why, line.start, library);
            if let Some((point, facing)) = self.spot_by(other, Target::Person(speaker), Relation::To, Distance::Talking)
            {
                self.walk_to("walk", point, facing, None, &mut job)?;
            }
        }
        Ok(())
    }

    /// Has the speaker go to the one they are speaking to, get into view, or at least turn to them.
    fn place_speaker(&mut self, line: &Line, library: &Library) -> Result<(), Hitch> {
        let speaker = line.speakers[0];
        let mut job = Job::new(speaker, line.origin, String::new(), line.start, library);
        let (name, here) = (self.name(speaker).to_owned(), self.position(speaker));
        let may_move = self.blocking == Blocking::Full && self.is_at_liberty(speaker, line.start);
        let long_enough = line.end - line.start > Time::millis(2000) && self.is_duologue(line);

        let awkward = |to: PersonId| match self.position(to) - here {
            apart if apart.length() > EARSHOT => Some((to, "who is too far off to talk to")),
            apart if apart.y > apart.x.abs().max(0.5) => Some((to, "so as not to talk upstage")),
            _ => None,
        };
        if let Some((to, reason)) = line.to.filter(|_| may_move && long_enough).and_then(awkward) {
            let target = Target::Person(to);
            job.why = format!("{name} goes to {}, {reason}.", self.name(to));
            let spot = self.spot_by(speaker, target, Relation::To, Distance::Talking);
            return spot.map_or(Ok(()), |(point, facing)| self.walk_to("walk", point, facing, Some(target), &mut job));
        }
        let covers =
            |other: Point| other.y < here.y && (other.x - here.x).abs() < COVER * 0.7 && other.distance(here) > COVER;
        if may_move && self.others(speaker).any(|(other, stance)| self.is_standing(other) && covers(stance.point())) {
            job.why = format!("{name} moves to where the audience can see who is speaking.");
            let (point, facing) = self.spot_in_view(speaker);
            return self.walk_to("walk", point, facing, None, &mut job);
        }
        let Some(to) = line.to else { return Ok(()) };
        job.why = format!("{name} turns to speak to {}.", self.name(to));
        self.square_up(to, SPEAKER_SLACK, &mut job)
    }

    /// Has anyone who stands between the two who are talking drop upstage.
    fn give_the_stage(&mut self, line: &Line, library: &Library) -> Result<(), Hitch> {
        let speaker = line.speakers[0];
        let Some(to) = line.to.filter(|_| self.blocking == Blocking::Full && self.is_duologue(line)) else {
            return Ok(());
        };
        let pair = [speaker, to].map(|who| self.position(who));
        let between = self.others(speaker).filter(|&(other, stance)| {
            other != to && depth_behind(pair, stance.point()) < 0.5 && self.is_at_liberty(other, line.start)
        });
        for (other, _) in between.collect::<Vec<_>>() {
            let why = format!("{} gives the stage to {} and {}.", self.name(other), self.name(speaker), self.name(to));
            let mut job = Job::new(other, line.origin, why, line.start + Time::millis(500), library);
            let (point, facing) = self.spot_behind(other, pair);
            self.walk_to("walk", point, facing, None, &mut job)?;
            self.actors[other.0].stance_held_until = job.clock + Time::millis(8000);
        }
        Ok(())
    }

    /// Whether the talk will stay with these two for long enough to be worth arranging the stage for.
    fn is_duologue(&self, line: &Line) -> bool {
        let theirs = |who: &PersonId| line.speakers.contains(who) || line.to == Some(*who);
        line.end - line.start > Time::millis(6000)
            || self.next_speakers.len() >= 2 && self.next_speakers[..2].iter().all(theirs)
    }

    /// Turns the job's actor to someone, if they are further off it than `slack` degrees.
    fn square_up(&mut self, other: PersonId, slack: f32, job: &mut Job) -> Result<(), Hitch> {
        let who = job.actor;
        let Some(stance) = self.stance(who).filter(|_| self.is_standing(who)) else { return Ok(()) };
        let facing = open_out(Facing::along(self.position(other) - stance.point()));
        let turned_away = self.actors[who.0].gaze_held_until > job.clock;
        if turned_away || self.actors[who.0].busy_until > job.clock || stance.facing.turn_to(facing).abs() < slack {
            return Ok(());
        }
        job.kind = Kind::Look;
        self.walk_to("turn", stance.point(), facing, Some(Target::Person(other)), job)
    }

    /// Whether the rules may move someone: they are standing idle, and not where a direction has just put them.
    fn is_at_liberty(&self, who: PersonId, time: Time) -> bool {
        let actor = &self.actors[who.0];
        self.is_standing(who) && actor.busy_until.max(actor.stance_held_until) <= time
    }

    /// A speaker looks at their listener, but now and then looks away to find the next sentence.
    fn gaze_while_speaking(&mut self, line: &Line, dice: Dice) {
        let speaker = line.speakers[0];
        let listener = Some(line.to.map_or(Target::Audience, Target::Person));
        self.glance(speaker, listener, line.start, line.end);

        let (here, mut dice) = (self.position(speaker), dice.about("glances"));
        let bystanders: Vec<_> =
            self.others(speaker).map(|(other, _)| other).filter(|&other| Some(other) != line.to).collect();
        let mut settled = line.start + Time::millis(2500);
        for pair in line.words.windows(2).filter(|pair| pair[0].text.ends_with(['.', '!', '?', ';'])) {
            let away = line.start + pair[0].end;
            let back = away + Time::from_seconds(dice.between(1.1, 2.2));
            if away < settled || back + Time::millis(800) > line.end || dice.chance(0.35) {
                continue;
            }
            let out_front = Facing(dice.between(-25.0, 25.0)).direction() * 3.0;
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
        if quiet || self.blocking == Blocking::Literal {
            return;
        }
        let start = if job.kind == Kind::Enter { job.clock - Time::millis(1700) } else { start };
        for (watcher, _) in self.others(job.actor).collect::<Vec<_>>() {
            let lag = self.dice.number(job.origin.id.0).about(self.name(watcher)).between(0.25, 0.8);
            if self.actors[watcher.0].busy_until <= start {
                self.glance(
                    watcher,
                    Some(Target::Person(job.actor)),
                    start.max(Time::ZERO) + Time::from_seconds(lag),
                    job.clock,
                );
            }
        }
    }
}
