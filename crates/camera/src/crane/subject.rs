//! Chooses whom and what a shot from the crane has to hold.

use footlights_world::{Dice, Doing, Footprint, Incident, PASSERS_BY, PersonId, Point, Situation, Spot, Time};
use glam::{Vec2, Vec3};

use super::{Crane, WITNESSES, centre};
use crate::rota::Topic;

/// How many of a group a closer shot holds, and within how many metres of the first.
const A_FEW: (usize, f32) = (4, 2.2);
/// Those who come within so many metres of an incident, or of those whom they have to do with, share the frame.
const CONCERNED: f32 = 11.0;
/// A shot of a group holds those within so many metres of its heart. Any more is the business of a shot of the whole.
const HEART: f32 = 6.5;

/// What a shot has to hold.
pub(super) struct Subject<'s> {
    pub size: &'s str,
    pub people: Vec<PersonId>,
    /// Spots that must be in frame besides. A camera that has any stays where it is.
    pub ground: Vec<Spot>,
    pub why: String,
}

impl Crane<'_, '_> {
    pub(super) fn subject(&self, topic: Topic, start: Time, end: Time) -> Subject<'static> {
        match topic {
            Topic::Whole => self.whole(start, end),
            Topic::Group(situation) => self.group(situation, start, end),
            Topic::Few(situation) => self.few(situation, start, end),
            Topic::Incident(incident) => self.incident(incident, end),
        }
    }

    fn whole(&self, start: Time, end: Time) -> Subject<'static> {
        let (scene, halfway) = (self.tracks.scene(), start.towards(end, 0.5));
        let is_passing = |who: &PersonId| scene.company[who.0].group.as_deref() == Some(PASSERS_BY);
        let present = scene.everyone().filter(|&who| self.tracks.on_stage(who, halfway));
        let people: Vec<_> = present.filter(|who| !is_passing(who)).collect();
        // Enough of the place is seen to tell what it is, however little of it they take up.
        let middle = centre(people.iter().filter_map(|&who| self.tracks.head(who, halfway))).map(Vec3::truncate);
        let half = (self.floor.half * if people.is_empty() { 0.8 } else { 0.45 }).min(Vec2::new(12.0, 6.0));
        let middle = middle
            .unwrap_or(self.floor.centre)
            .clamp(self.floor.centre - self.floor.half + half, self.floor.centre + self.floor.half - half);
        let corners = Footprint { centre: middle, half, ..self.floor }.corners();
        let skyline = (middle + Point::Y * half.y).extend(self.room.x.min(4.5));
        let why = if start == Time::ZERO { "It shows where we are, and who is there." } else { "It shows the whole." };
        let ground = corners.into_iter().map(|corner| corner.extend(0.0)).chain([skyline]).collect();
        Subject { size: "establishing", people, ground, why: why.to_owned() }
    }

    fn group(&self, situation: &Situation, start: Time, end: Time) -> Subject<'static> {
        let (scene, halfway) = (self.tracks.scene(), start.towards(end, 0.5));
        let middle = |people: &[PersonId]| centre(people.iter().filter_map(|&who| self.tracks.head(who, halfway)));
        let is_partner = |name: &str| situation.partner.as_deref() == Some(name);
        let named = scene.everyone().filter(|who| is_partner(&scene.company[who.0].name));
        let theirs = scene.situations.iter().rfind(|other| other.start <= halfway && is_partner(&other.group));
        let partners = theirs.map_or_else(|| named.collect(), |theirs| theirs.members.clone());
        let apart = middle(&situation.members).zip(middle(&partners)).map(|(own, other)| own.distance(other));
        let partners = partners.into_iter().filter(|_| apart.is_some_and(|apart| apart < CONCERNED));
        let mut people: Vec<_> = situation.members.iter().copied().chain(partners).collect();
        people.sort();
        people.dedup();
        let heads: Vec<_> = people.iter().filter_map(|&who| Some((who, self.tracks.head(who, halfway)?))).collect();
        let company = |spot: &Spot| heads.iter().filter(|(_, head)| head.distance(*spot) < HEART).count();
        let tried = heads.iter().step_by(heads.len().div_ceil(WITNESSES).max(1)).map(|&(_, head)| head);
        // Of a great crowd it takes the front, so that the rest is behind them.
        let worth = |spot: &Spot| company(spot) as f32 * (1.0 - 0.4 * self.upstage(*spot));
        let heart = tried.chain(middle(&people)).max_by(|one, other| worth(one).total_cmp(&worth(other)));
        if let Some(heart) = heart.filter(|heart| company(heart) * 5 < heads.len() * 4) {
            people = heads.iter().filter(|(_, head)| head.distance(heart) < HEART).map(|&(who, _)| who).collect();
        }
        Subject { size: "group", people, ground: Vec::new(), why: self.telling(situation) }
    }

    /// Neighbours who keep together, and who have their faces to the house.
    fn few(&self, situation: &Situation, start: Time, end: Time) -> Subject<'static> {
        let times = [start, start.towards(end, 0.5), end];
        let places = |who: PersonId| times.map(|time| self.tracks.head(who, time).unwrap_or_default());
        let staying =
            situation.members.iter().filter(|&&who| times.iter().all(|&time| self.tracks.on_stage(who, time)));
        let people: Vec<_> = staying.map(|&who| (who, places(who))).collect();
        let near = |own: &[Spot; 3]| {
            let gap =
                |other: &[Spot; 3]| own.iter().zip(other).map(|(own, other)| own.distance(*other)).fold(0.0, f32::max);
            let mut near: Vec<_> =
                people.iter().map(|(who, other)| (gap(other), *who)).filter(|it| it.0 < A_FEW.1).collect();
            near.sort_by(|one, other| one.0.total_cmp(&other.0));
            near.into_iter().take(A_FEW.0).map(|(_, who)| who).collect::<Vec<_>>()
        };
        let mut dice = Dice::new(start.ticks() as u64).about(&situation.group);
        let tries = (0..WITNESSES).filter_map(|_| {
            let (who, own) = dice.pick(&people)?;
            let (few, facing) = (near(own), self.tracks.stance(*who, times[1])?.facing);
            let screened = self.location.furniture.hides(own[1] + Vec3::new(0.0, -7.0, 1.0), own[1]);
            Some((
                few.len() as f32 - 1.5 * facing.direction().y - self.upstage(own[1]) - 3.0 * f32::from(screened)
                    + dice.share(),
                few,
            ))
        });
        match tries.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|(_, few)| few.len() > 1) {
            Some((_, people)) => Subject { size: "few", people, ground: Vec::new(), why: self.telling(situation) },
            None => self.group(situation, start, end),
        }
    }

    fn incident(&self, incident: &Incident, end: Time) -> Subject<'static> {
        let reach =
            |who: PersonId| Some((self.tracks.head(who, incident.start)?.truncate().distance(incident.at), who));
        let everyone = self.tracks.scene().everyone();
        let mut near: Vec<_> = everyone.filter(|&who| self.tracks.on_stage(who, end)).filter_map(reach).collect();
        near.sort_by(|one, other| one.0.total_cmp(&other.0));
        let people = near.into_iter().take(2 * A_FEW.0).filter(|it| it.0 < CONCERNED).map(|(_, who)| who).collect();
        let half = self.floor.half.x.min(6.0);
        let ground = [(-half, 0.0, 0.0), (half, 0.0, 0.0), (0.0, -half / 2.0, 0.0), (0.0, 0.0, self.room.x.min(4.0))];
        let ground = ground.map(|offset| incident.at.extend(0.0) + Vec3::from(offset)).to_vec();
        Subject { size: "event", people, ground, why: format!("It shows the {}.", incident.event.replace('-', " ")) }
    }

    /// From -1 at the front of the acting area to 1 at the back.
    fn upstage(&self, spot: Spot) -> f32 {
        ((spot.y - self.floor.centre.y) / self.floor.half.y).clamp(-1.0, 1.0)
    }

    fn telling(&self, situation: &Situation) -> String {
        match situation.doing {
            Doing::Together(_) => format!("They are {}.", situation.doing.telling(self.location.library)),
            Doing::Severally(_) => format!("They {}.", situation.doing.telling(self.location.library)),
        }
    }
}
