//! What members do with their hands, heads and eyes: their skills, their turns at talking, and what they look at.

use footlights_library::group::{Motion, Outlook, Posture};
use footlights_library::skill::Skill;
use footlights_world::{self as world, Doing, PersonId, Point, Target, Time};

use super::Marshal;
use super::troupe::Focus;

/// Business is looked at in one tick of so many.
const EVERY: u64 = 3;
/// A skill starts this long before the last is over, when there is to be no pause, so that the body does not sag between.
const OVERLAP: Time = Time::millis(350);
/// The chance that each of several listeners shows that they are listening.
const ANSWERS: f32 = 0.4;
/// Metres within which a group notices what another is up to.
const EYESHOT: f32 = 10.0;

/// What some of a troupe do: a part in the library, or an action that each has been asked for.
#[derive(Debug, Clone, Default)]
pub(super) struct Part<'a> {
    pub skills: Vec<&'a String>,
    pub pause: [f32; 2],
    pub answers: &'a [String],
    pub on_the_way: bool,
    /// With none, they stay as they are.
    pub posture: Option<Posture>,
}

impl<'a> Marshal<'a> {
    /// The parts of a troupe's active members, and of its passive ones.
    pub(super) fn parts(&self, index: usize) -> [Part<'a>; 2] {
        let (behaviour, troupe) = (self.behaviour(index), &self.crowd.troupes[index]);
        if let Doing::Severally(action) = &troupe.order.doing {
            let mut part = self.part_in(action);
            part.skills.retain(|_| troupe.situation.is_some());
            return [part.clone(), part];
        }
        let passive = if behaviour.passive.share > 0.0 { &behaviour.passive } else { &behaviour.active };
        [&behaviour.active, passive].map(|part| Part {
            skills: part.skills.iter().collect(),
            pause: part.pause,
            answers: &part.answers,
            on_the_way: part.on_the_way,
            posture: Some(part.posture),
        })
    }

    pub(super) fn do_business(&mut self, index: usize) {
        if !self.crowd.ticks.is_multiple_of(EVERY) {
            return;
        }
        let (now, parts, motion) = (self.clock(), self.parts(index), self.motion(index));
        let mut knots: Vec<Vec<PersonId>> = Vec::new();
        for who in self.crowd.troupes[index].members.clone() {
            let member = &self.crowd.members[who.0];
            if !self.is_steered(who) || !member.is_on() || member.is_lent {
                continue;
            }
            let (part, knot) = (&parts[usize::from(member.slot.is_passive)], member.slot.knot);
            let is_engaged = self.is_engaged(index, who, part, motion);
            if is_engaged && !part.answers.is_empty() {
                knots.resize(knots.len().max(knot + 1), Vec::new());
                knots[knot].push(who);
            } else if is_engaged && member.free_at <= now + OVERLAP + Time::millis(250) {
                self.next_skill(index, who, part);
            }
            if now >= self.crowd.members[who.0].next_glance {
                self.glance(index, who);
            }
        }
        let turns = &mut self.crowd.troupes[index].turns;
        turns.resize(turns.len().max(knots.len()), Default::default());
        for (knot, people) in knots.iter().enumerate().filter(|(_, people)| people.len() > 1) {
            if self.crowd.troupes[index].turns[knot].1 <= now + Time::millis(250) {
                self.next_turn(index, knot, people, &parts[0]);
            }
        }
    }

    fn is_engaged(&self, index: usize, who: PersonId, part: &Part, motion: Motion) -> bool {
        let member = &self.crowd.members[who.0];
        let is_down = member.posture != world::Posture::Standing;
        let is_settled =
            part.posture.is_none_or(|it| is_down == (it != Posture::Standing)) && self.clock() >= member.settling_until;
        let keeps_moving =
            matches!(motion, Motion::Shift | Motion::Wheel { .. } | Motion::Spar | Motion::Quarrel | Motion::Tag);
        let is_under_way = self.crowd.troupes[index].arrived.is_some() && keeps_moving;
        let is_going_off = member.exit.is_some() && !self.behaviour(index).motion.travels();
        is_settled && (member.is_in_place || part.on_the_way || is_under_way || is_going_off)
    }

    fn next_skill(&mut self, index: usize, who: PersonId, part: &Part) {
        let (now, mut dice, member) = (self.clock(), self.luck(who, "business"), &self.crowd.members[who.0]);
        let last = member.last_skill.and_then(|step| self.boards.scene.steps.get(step)).map(|step| &step.skill);
        let fresh: Vec<_> = part.skills.iter().copied().filter(|&skill| Some(skill) != last).collect();
        let Some(&skill) = dice.pick(&fresh).or(part.skills.first()) else { return };
        // Nobody starts in step with the rest, and a long pause is waited out rather than planned ahead.
        let pause = dice.between(part.pause[0], part.pause[1]) * if last.is_none() { dice.share() } else { 1.0 };
        if pause > 1.0 && !std::mem::replace(&mut self.crowd.members[who.0].has_paused, true) {
            self.crowd.members[who.0].free_at = now + Time::from_seconds(pause);
            return;
        }
        let member = &mut self.crowd.members[who.0];
        let start = match last {
            _ if std::mem::take(&mut member.has_paused) => now,
            Some(_) => (member.free_at - OVERLAP + Time::from_seconds(pause)).max(now),
            None => now + Time::from_seconds(dice.between(0.0, 0.6)),
        };
        let target = self.object_of(index, who);
        self.record_skill(who, skill, target, start);
    }

    /// Gives the floor to someone who has not just had it, and has the rest attend to them.
    fn next_turn(&mut self, index: usize, knot: usize, people: &[PersonId], part: &Part) {
        let (last, until) = self.crowd.troupes[index].turns[knot];
        let mut dice = self.luck(people[0], "turn");
        let side = |who: &PersonId| self.crowd.members[who.0].slot.is_opposite;
        let has_sides = self.motion(index) == Motion::Quarrel && people.len() > 3;
        let opponents = |of: Option<PersonId>| {
            let is_other = |who: &PersonId| of.is_none_or(|of| *who != of && (!has_sides || side(who) != side(&of)));
            people.iter().copied().filter(is_other).collect::<Vec<_>>()
        };
        let Some(&speaker) = dice.pick(&opponents(last)).or(people.first()) else { return };
        let (Some(&listener), Some(&skill)) = (dice.pick(&opponents(Some(speaker))), dice.pick(&part.skills)) else {
            return;
        };

        let ready = if last.is_some() { until } else { self.clock() + Time::from_seconds(dice.between(0.0, 0.5)) };
        let start = ready.max(self.clock()).max(self.crowd.members[speaker.0].free_at - OVERLAP);
        let end = self.record_skill(speaker, skill, Some(Target::Person(listener)), start);
        self.crowd.troupes[index].turns[knot] =
            (Some(speaker), end + Time::from_seconds(dice.between(part.pause[0], part.pause[1])));

        let skill = self.library.skill.get(skill);
        let contact = |skill: Option<&Skill>| Time::from_seconds(skill.map_or(0.0, |it| it.seconds * it.contact));
        let is_felt = skill.is_some_and(|skill| skill.is_aimed(self.library)) && people.len() == 2;
        for &who in people {
            self.record_gaze(who, Some(Target::Person(if who == speaker { listener } else { speaker })));
            self.crowd.members[who.0].next_glance = end + Time::from_seconds(dice.between(-1.0, 3.0));
            let answers = who != speaker && (people.len() == 2 || dice.chance(ANSWERS));
            if let Some(answer) = dice.pick(part.answers).filter(|_| answers) {
                let late = Time::from_seconds(if is_felt { 0.0 } else { dice.between(0.0, 1.2) });
                let at = (start + contact(skill) - contact(self.library.skill.get(answer)) + late).max(start);
                if self.crowd.members[who.0].free_at <= at + OVERLAP {
                    self.record_skill(who, answer, Some(Target::Person(speaker)), at);
                }
            }
        }
    }

    /// People look at their troupe's focus, and now and then at whatever else is going on.
    fn glance(&mut self, index: usize, who: PersonId) {
        let (now, at, mut dice) = (self.clock(), self.mover(who).at, self.luck(who, "glance"));
        let is_ahead =
            |point: Point| (point - at).normalize_or_zero().dot(self.crowd.members[who.0].facing.direction()) > -0.25;
        let others = (0..self.crowd.troupes.len()).filter(|&other| other != index);
        let sights = others.filter_map(|other| {
            let one = *dice.number(other as u64).pick(&self.crowd.troupes[other].members)?;
            let there = self.place_of(one).filter(|&there| is_ahead(there))?;
            Some((self.behaviour(other).draws * (1.0 - there.distance(at) / EYESHOT), Target::Person(one)))
        });
        let incidents =
            self.boards.scene.incidents.iter().filter(|it| it.start <= now && now < it.start + Time::millis(12_000));
        let incidents = incidents.filter(|it| is_ahead(it.at)).map(|it| (1.0, Target::Spot(it.at.extend(1.5))));
        let sight = sights.chain(incidents).max_by(|one, other| one.0.total_cmp(&other.0));
        let is_absorbed = self.behaviour(index).draws;
        let sight = sight.filter(|&(draw, _)| dice.chance(draw * (1.0 - is_absorbed) * 0.8)).map(|(_, target)| target);

        let heeds =
            self.behaviour(index).facing == Outlook::Focus || !matches!(self.crowd.troupes[index].focus, Focus::Stage);
        let own = self.object_of(index, who).filter(|_| heeds && is_ahead(self.crowd.troupes[index].looks_to));
        let talker = self.crowd.troupes[index].turns.get(self.crowd.members[who.0].slot.knot).and_then(|turn| turn.0);
        let target = match talker {
            Some(talker) if talker == who => self.crowd.members[who.0].gaze,
            _ => sight.or(talker.map(Target::Person)).or(own),
        };
        self.record_gaze(who, target);
        self.crowd.members[who.0].next_glance = now + Time::from_seconds(dice.between(1.5, 4.5));
    }

    /// Whom or what a member's gestures are for.
    fn object_of(&self, index: usize, who: PersonId) -> Option<Target> {
        let troupe = &self.crowd.troupes[index];
        match &troupe.focus {
            Focus::People(people) => self
                .luck(who, "object")
                .pick(people)
                .filter(|&&it| self.mover(it).is_present)
                .map(|&it| Target::Person(it)),
            Focus::Ground(solid) => Some(Target::Spot(solid.centre.extend(1.2))),
            Focus::Stage => self.speaker().filter(|&speaker| speaker != who).map(Target::Person),
        }
    }

    /// Whoever has the line, or had it last, if they are on stage.
    pub(super) fn speaker(&self) -> Option<PersonId> {
        let line = self.boards.scene.lines.iter().rfind(|line| line.start <= self.clock())?;
        line.speakers.first().copied().filter(|&who| self.mover(who).is_present)
    }
}
