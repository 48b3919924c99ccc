//! A group that is asked for what one person could do: "the boys laugh", "all kneel".

use footlights_library::action::{Action, Kind, Operation, Party};
use footlights_library::group::Posture;
use footlights_world::{Doing, Ensemble, Felt, PersonId, Route, Situation, Time};

use super::business::Part;
use super::troupe::Cueing;
use super::{Marshal, STAND, WALK};
use crate::interpret::{Hitch, action_called};

/// How long it takes to see that everyone has done a thing.
const SECONDS: f32 = 2.5;

impl<'a> Marshal<'a> {
    pub(super) fn do_severally(&mut self, order: &Ensemble, name: &str, cueing: &Cueing) -> Result<Time, Hitch> {
        let (_, action) = action_called(name, self.library)?;
        let part = self.part_in(name);
        let feeling = order.manner.feeling.as_ref().or(action.feeling.as_ref());
        if matches!(action.kind, Kind::Enter | Kind::Exit | Kind::Move)
            && action.steps.iter().any(|it| it.operation != Operation::GiveGround)
        {
            let route = match action.kind {
                Kind::Enter => Route::On,
                Kind::Exit => Route::Off,
                _ => order.route,
            };
            let mut order = Ensemble { doing: Doing::Together(WALK.to_owned()), route, ..order.clone() };
            order.manner.gait = order.manner.gait.or_else(|| action.steps.first()?.skill.clone());
            return self.direct(&order, cueing);
        }
        let changes_them = part.posture.is_some() || (action.kind == Kind::Look && part.skills.is_empty());
        if action.generic || (part.skills.is_empty() && feeling.is_none() && !changes_them) {
            return Err(Hitch::beyond_us("a group has no skill for this"));
        }
        if !changes_them && self.can_stay(order) {
            let skills: Vec<_> = part.skills.into_iter().cloned().collect();
            return Ok(self.interject(order, &skills, feeling, 0.0, cueing));
        }
        let mut order = order.clone();
        order.manner.feeling = feeling.cloned();
        // Those who lie down need more room than they had.
        let index = self.muster(&order, if part.posture == Some(Posture::Lying) { "rest" } else { STAND }, cueing)?;
        self.crowd.troupes[index].dwell = SECONDS;
        self.crowd.awaited.push(index);
        Ok(self.clock())
    }

    /// What it is for one of a crowd to do an action. Any tool is mimed.
    pub(super) fn part_in(&self, name: &str) -> Part<'a> {
        let Some(action) = self.library.action.get(name) else { return Part::default() };
        let posture = match action.kind {
            Kind::Sit => Some(Posture::Sitting),
            Kind::Kneel => Some(Posture::Kneeling),
            Kind::Lie => Some(Posture::Lying),
            Kind::Stand => Some(Posture::Standing),
            _ => None,
        };
        let shown = |action: &'a Action| {
            let own = action.steps.iter().filter(|task| task.by == Party::Actor);
            own.filter(|task| matches!(task.operation, Operation::Play | Operation::GiveGround))
        };
        let within = shown(action).filter_map(|task| self.library.action.get(task.act.as_ref()?)).flat_map(shown);
        let skills = shown(action).chain(within).filter_map(|task| task.skill.as_ref()).collect();
        Part { skills, pause: [0.2, 1.6], posture, ..Part::default() }
    }

    /// Whether an order is for a moment, and for people who are all there and in troupes already.
    pub(super) fn can_stay(&self, order: &Ensemble) -> bool {
        let is_there = |who: PersonId| self.crowd.members[who.0].troupe.is_some() && self.crowd.members[who.0].is_on();
        let is_plain = !order.is_lasting && order.to.is_none() && order.route == Route::Within;
        is_plain && self.boards.people_called(&order.group.members).into_iter().all(is_there)
    }

    /// Has each use some skills for so many seconds, or else once, without leaving what they were at.
    /// It gives the moment at which that has been seen.
    pub(super) fn interject(
        &mut self,
        order: &Ensemble,
        skills: &[String],
        feeling: Option<&String>,
        seconds: f32,
        cueing: &Cueing,
    ) -> Time {
        let (now, members) = (self.clock(), self.boards.people_called(&order.group.members));
        let target =
            order.partner.as_ref().zip(members.first()).and_then(|(partner, &who)| self.boards.bind(partner, who).ok());
        let (first, mut end) = (self.boards.scene.steps.len(), now + Time::from_seconds(SECONDS));
        for &who in &members {
            let mut dice = self.luck(who, "interjecting");
            self.leave_off_skill(who);
            let start = now + Time::from_seconds(dice.between(0.0, 0.6));
            let mut clock = start;
            while let Some(skill) =
                dice.pick(skills).filter(|_| clock == start || (clock - now).seconds() < seconds - 1.0)
            {
                clock = self.record_skill(who, skill, target, clock).max(clock + Time::millis(300));
            }
            if let Some(extent) = target.and_then(|target| self.boards.extent(target)) {
                self.record_gaze(who, target);
                let member = &mut self.crowd.members[who.0];
                (member.next_glance, member.regard) = (clock, Some((extent.centre, clock + Time::millis(1500))));
            }
            end = end.max(clock.min(now + Time::from_seconds(seconds.max(SECONDS))));
            if let Some(feeling) = order.manner.feeling.as_ref().or(feeling).cloned() {
                let (strength, end) =
                    (order.manner.strength * dice.between(0.75, 1.15), clock.max(end) + Time::millis(2000));
                self.boards.scene.feelings.push(Felt { who, feeling, strength, start, end });
            }
        }
        for step in &mut self.boards.scene.steps[first..] {
            (step.origin, step.why) = (cueing.origin, cueing.why.clone());
        }
        if !cueing.is_incidental {
            let partner = target.and_then(|target| self.boards.scene.name_of(target)).map(str::to_owned);
            let partner = order.partner.as_ref().and_then(|it| self.people_in(it)).map(|(name, _)| name).or(partner);
            self.boards.scene.situations.push(Situation { partner, end, ..self.situation(order, &members, cueing) });
        }
        end
    }
}
