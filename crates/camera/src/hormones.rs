//! Gerber's stimulation and inhibition. Each shot and each feeling leaves doses that sway the next choices, and fade.

use footlights_world::{CameraAngle, CameraMove, PersonId, Time};

use crate::location::Location;
use crate::proposal::{MASTER, Proposal};

/// A size that a style leans against by this much is never chosen.
const BANNED: f32 = -9.0;
const PUSH_IN: &str = "push-in";
/// After this many seconds with no master, the wish for one outweighs the usual shot.
const BEARINGS: f32 = 55.0;

#[derive(Debug, Clone)]
struct Dose<'a> {
    /// A size, an angle or a move.
    feature: &'a str,
    /// It acts only on shots of this person.
    of: Option<PersonId>,
    strength: f32,
    given: Time,
    half_life: f32,
    /// A feeling that lasts renews its dose, and does not add to it.
    feeling: Option<&'a str>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Hormones<'a> {
    doses: Vec<Dose<'a>>,
    last_master: Time,
}

impl Dose<'_> {
    fn at(&self, time: Time) -> f32 {
        self.strength * 0.5f32.powf((time - self.given).seconds().max(0.0) / self.half_life.max(0.1))
    }
}

impl<'a> Hormones<'a> {
    pub fn give(&mut self, feature: &'a str, of: Option<PersonId>, strength: f32, half_life: f32, given: Time) {
        self.doses.retain(|dose| dose.at(given).abs() > 0.02);
        self.doses.push(Dose { feature, of, strength, given, half_life, feeling: None });
    }

    /// Doses what someone's feeling at the moment `at` favours.
    pub fn feel(&mut self, who: PersonId, at: Time, now: Time, location: &Location<'a>) {
        self.feel_about(who, who, at, now, location);
    }

    /// The same for shots of `who`, as `observer` feels. Whoever makes them feel small looms, and the reverse.
    pub fn feel_about(&mut self, observer: PersonId, who: PersonId, at: Time, now: Time, location: &Location<'a>) {
        let Some(felt) = location.feeling(observer, at) else { return };
        for (name, influence) in location.library.influence.iter().filter(|(_, it)| it.feelings.contains(&felt.feeling))
        {
            self.doses.retain(|dose| (dose.feeling, dose.of) != (Some(name), Some(who)));
            self.doses.extend(influence.favours.iter().map(|(feature, strength)| Dose {
                feature: match feature.as_str() {
                    "low" if who != observer => "high",
                    "high" if who != observer => "low",
                    own => own,
                },
                of: Some(who),
                strength: strength * felt.strength * location.style.feeling,
                given: now,
                half_life: influence.half_life,
                feeling: Some(name),
            }));
        }
    }

    /// Inhibits the like of a shot that has ended, and stimulates the reverse that would match it.
    pub fn remember(&mut self, shot: &Proposal<'a>, other: Option<PersonId>, now: Time) {
        self.give(shot.size, shot.chief(), -0.16, 16.0, now);
        self.give(shot.size, None, -0.1, 12.0, now);
        if shot.people.len() == 1 && other.is_some() && shot.size != MASTER {
            self.give(shot.size, other, 0.3, 3.0, now);
        }
        for feature in shot.angles().chain((shot.movement == Some(CameraMove::PushIn)).then_some(PUSH_IN)) {
            self.give(feature, None, -0.3, 7.0, now);
        }
        if shot.size == MASTER {
            self.doses.retain(|dose| dose.feature != MASTER || dose.strength < 0.0);
            self.last_master = now;
        }
    }

    fn level(&self, feature: &str, of: Option<PersonId>, now: Time, location: &Location) -> f32 {
        let doses = self.doses.iter().filter(|dose| dose.feature == feature && dose.of.is_none_or(|_| dose.of == of));
        doses.map(|dose| dose.at(now)).sum::<f32>() + location.style.favours.get(feature).copied().unwrap_or_default()
    }

    /// The proposals as they are swayed, best first. Each gets any angle or move that is stimulated.
    pub fn rank(&self, mut proposals: Vec<Proposal<'a>>, now: Time, location: &Location) -> Vec<Proposal<'a>> {
        let is_banned = |size: &str| location.style.favours.get(size).is_some_and(|&leaning| leaning <= BANNED);
        proposals.retain(|proposal| proposal.size == MASTER || !is_banned(proposal.size));
        for proposal in &mut proposals {
            let chief = proposal.chief();
            let level = |feature| self.level(feature, chief, now, location);
            proposal.rank += level(proposal.size);
            if proposal.size == MASTER {
                proposal.rank += ((now - self.last_master).seconds() / BEARINGS).powi(2).min(1.3);
            } else if chief.is_some() {
                let (low, high) = (level("low"), level("high"));
                proposal.angle =
                    (low.max(high) > 0.0).then_some(if low > high { CameraAngle::Low } else { CameraAngle::High });
                proposal.is_tilted = level("tilted") > 0.0;
                let push = level(PUSH_IN) + if proposal.likes_push_in { 0.25 } else { -0.25 };
                proposal.movement = (push > 0.0).then_some(CameraMove::PushIn);
            }
        }
        proposals.sort_by(|one, other| other.rank.total_cmp(&one.rank));
        proposals
    }
}
