//! Looks, gestures and feelings: what changes nothing but what the audience knows.

use footlights_library::action::{Kind, Need};
use footlights_world::{Effect, Facing, Hand, Manner, Relation, Stance, Step, Target, Time};

use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

/// How long it takes the audience to see a look or a feeling.
const MOMENT: Time = Time::millis(900);
/// In degrees: the furthest round that someone can look without turning.
const NECK: f32 = 105.0;
const PAUSE: Time = Time::millis(1500);
/// How long a look that the script asks for is kept, whoever speaks. A thing is sooner seen.
const LOOK_HOLD: Time = Time::millis(3000);

impl Boards {
    pub(super) fn regard(&mut self, at: Option<Target>, job: &mut Job) {
        let who = job.actor;
        let at = at
            .or(job.object)
            .filter(|&at| at != Target::Person(who))
            .or_else(|| self.partner_of(who).map(Target::Person));
        let here = self.position(who);
        let seen = match (job.relation, at.and_then(|at| self.extent(at))) {
            (Relation::AwayFrom, Some(extent)) => {
                let away = Facing::along(here - extent.centre).lerp(self.facing_out(here), 0.45);
                Some(Target::Spot((here + away.direction() * 3.0).extend(0.8)))
            }
            (_, Some(_)) => at,
            // Someone who has gone is looked for where they went.
            (_, None) => at.and_then(|at| match at {
                Target::Person(gone) => Some(Target::Spot(self.position(gone).extend(1.5))),
                _ => None,
            }),
        };
        // Several who are told to look do not all do it on the same frame.
        let lag = Time::from_seconds(self.dice.number(job.origin.id.0).about(self.name(who)).between(0.0, 0.25));
        self.look(who, seen, job.clock + lag);
        let hold = if matches!(seen, Some(Target::Thing(_))) { LOOK_HOLD.scaled(0.45) } else { LOOK_HOLD };
        self.actors[who.0].gaze_held_until = job.clock + hold;
        if let Some(Target::Person(other)) = at {
            self.actors[who.0].partner = Some(other);
        }
        // A neck does not go all the way round. A turn that cannot be made leaves the look as it is.
        if let Some(at) =
            at.filter(|&at| seen == Some(at) && self.bearing(who, at).is_some_and(|turn| turn.abs() > NECK))
        {
            let mut body = job.errand(who, format!("{} must turn to see {}.", self.name(who), self.phrase(at)));
            body.kind = Kind::Look;
            _ = self.turn("turn", Some(at), &mut body);
        }
        let step = job.step("look", at, MOMENT, Effect::None);
        self.record(step);
    }

    /// The feeling itself is shown by the interpreter, over the whole of the action.
    pub(super) fn show_feeling(&mut self, moments: f32, job: &mut Job) {
        let length = if job.kind == Kind::Manner || self.stance(job.actor).is_none() {
            Time::ZERO
        } else {
            MOMENT.scaled(moments)
        };
        let step = job.step("feel", None, length, Effect::None);
        self.record(step);
    }

    pub fn play(&mut self, name: &str, at: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        self.meet(Need::OnStage, job)?;
        let (who, skill, length) = (job.actor, job.skill(name)?, self.length_of(name, job)?);
        let using = |party: Option<Target>| self.holdings(who).find(|&(thing, _)| party == Some(Target::Thing(thing)));
        let using = using(job.tool).or_else(|| using(job.object)).map(|(_, hand)| hand);
        // Two who do a thing together do it with their right hands, whichever they write with.
        let is_shared = job.kind == Kind::Touch && self.holdings(who).all(|(_, full)| full == Hand::Left);
        let hand = match skill.hands {
            0 => None,
            1 => using.or(is_shared.then_some(Hand::Right)).or(self.free_hand(who)).or(Some(Hand::Right)),
            _ => using.or(Some(Hand::Both)),
        };
        let claimed = if skill.hands > 1 { Some(Hand::Both) } else { hand };
        job.clock = job.clock.max(self.actors[who.0].claims.free_for(skill, claimed));

        let aimed = skill.is_aimed(job.library);
        let is_for_someone = aimed && matches!(job.kind, Kind::Point | Kind::Gesture);
        let at = at.or_else(|| self.partner_of(who).filter(|_| is_for_someone).map(Target::Person));
        let at = at.filter(|&at| at != Target::Person(who) && self.extent(at).is_some());
        if at.is_some() {
            self.look(who, at, job.clock);
            self.actors[who.0].gaze_held_until = job.clock + length;
            self.look(who, self.partner_of(who).map(Target::Person), job.clock + length);
        }
        let ahead =
            |stance: Stance| Target::Spot(stance.head(self.body(who)) + stance.facing.direction().extend(-0.1) * 3.0);
        let at = at.or_else(|| self.stance(who).filter(|_| aimed).map(ahead));
        let step = Step { hand, ..job.step(name, at, length, Effect::None) };
        self.record_claiming(step, skill);
        Ok(())
    }

    pub fn pause(&self, manner: &Manner) -> Time {
        PAUSE.scaled(1.0 / (self.tempo * manner.tempo).max(0.2))
    }
}
