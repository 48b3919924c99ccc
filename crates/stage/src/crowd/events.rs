//! Records what befalls a scene, and has people react.

use footlights_library::action::Kind;
use footlights_library::event::{Event, Reaction};
use footlights_library::group::Motion;
use footlights_steering::Solid;
use footlights_world::{
    Befalling, Cause, Description, Doing, Ensemble, Felt, Incident, PASSERS_BY, PersonId, Point, Reference, Route,
    Site, Target, Time, Timing,
};

use super::troupe::Cueing;
use super::whereabouts::Locus;
use super::{Marshal, STAND, WALK};
use crate::interpret::{Hitch, Job};

/// The end of what lasts the scene, until the scene's length is known.
const UNENDING: Time = Time::millis(1000 * 3600 * 1000);
/// How far people keep from what they flee.
const DANGER: f32 = 2.2;
/// The seconds that it takes to see what is happening and act on it.
const DOUBLE_TAKE: f32 = 1.2;

impl Marshal<'_> {
    /// Gives the moment at which the event has been seen.
    pub(super) fn befall(&mut self, befalling: &Befalling, cueing: &Cueing) -> Result<Time, Hitch> {
        let name = &befalling.event;
        let event = self
            .library
            .event
            .get(name)
            .ok_or_else(|| Hitch::new(format!("the library has no event called \"{name}\"")))?;
        let (now, at) = (self.clock(), self.scene_of(befalling, event, cueing)?);
        let (origin, timing) = (cueing.origin, cueing.timing);
        let incidents = &mut self.boards.scene.incidents;
        let running = incidents.iter().rposition(|it| it.event == *name && it.end > now);
        if befalling.is_over {
            // What is only said to end must have been there all along.
            match running {
                Some(running) => incidents[running].end = now,
                None => incidents
                    .insert(0, Incident { event: name.clone(), at, timing, start: Time::ZERO, end: now, origin }),
            }
            event.look.train.iter().for_each(|_| self.pull_out());
            self.resume(name);
            return Ok(now + Time::from_seconds(event.onset));
        }
        let end = event.seconds.map_or(UNENDING, |seconds| now + Time::from_seconds(event.onset + seconds));
        incidents.push(Incident { event: name.clone(), at, timing, start: now, end, origin });
        self.pull_in(event);
        if !cueing.is_opening {
            self.react(befalling, event, at, cueing);
        }
        Ok(now + Time::from_seconds(event.onset + 2.0))
    }

    fn scene_of(&self, befalling: &Befalling, event: &Event, cueing: &Cueing) -> Result<Point, Hitch> {
        let told = befalling.site.as_ref().filter(|_| !self.crowd.members.is_empty());
        let told = told.map(|site| self.locate(site, PersonId(0))).transpose()?;
        let floor = self.boards.scene.set.places[0].floor();
        Ok(match told.or_else(|| self.first_on_set(&event.at, None)).map(|it| (it.locus, it.landmark())) {
            Some((Locus::By(solid, gap @ 1.0.., _), _)) => solid.centre - Point::Y * (solid.circumradius() + gap),
            Some((_, Some(solid))) => solid.centre,
            _ => {
                let upstage = Solid::disc(floor.centre + Point::Y * floor.half.y * 0.4, floor.half.min_element() * 0.6);
                self.open_spot(&upstage, self.boards.dice.number(cueing.origin.id.0))
            }
        })
    }

    fn react(&mut self, befalling: &Befalling, event: &Event, at: Point, cueing: &Cueing) {
        let (now, reaction) = (self.clock(), &event.reaction);
        let notice = (event.onset * 0.4).min(3.0);
        let why = format!("They are aware of the {}.", befalling.event);
        let cueing =
            Cueing { why, timing: Timing::With, is_reaction: true, delay: notice + DOUBLE_TAKE, ..cueing.clone() };
        let behaviour = reaction.behaviour.as_ref().and_then(|name| self.library.behaviour.get_key_value(name));
        let is_fled = behaviour.is_some_and(|(_, it)| it.motion == Motion::Flee);
        self.crowd.shunned.extend(is_fled.then_some(Solid::disc(at, DANGER)));

        for index in 0..self.crowd.troupes.len() {
            let troupe = self.crowd.troupes[index].clone();
            let leaves_off = reaction.leaving.is_empty() || reaction.leaving.contains(&troupe.behaviour);
            let is_newly_told = troupe.start == now && cueing.origin.id == troupe.cueing.origin.id;
            let Some((name, _)) = behaviour.filter(|_| leaves_off && !is_newly_told && !troupe.members.is_empty())
            else {
                continue;
            };
            let goes_off = reaction.clears
                || troupe.order.group.name == PASSERS_BY
                || matches!(troupe.order.route, Route::Off | Route::Past);
            let order = Ensemble {
                partner: (is_fled || !event.at.is_empty()).then_some(Reference::Point(at)),
                route: if goes_off { Route::Off } else { Route::Within },
                ..self.plain_order(troupe.order.group.name.clone(), &troupe.members, name)
            };
            // Those who have no more to do in the scene were waiting to catch it.
            let is_done = self.crowd.calls.get(&order.group.name).is_none_or(|&calls| calls == 0);
            let is_named = troupe.members.iter().any(|who| self.boards.scene.company[who.0].group.is_none());
            let boards = is_done
                && !is_named
                && troupe.behaviour != STAND
                && self.ways_off() < self.crowd.gates.len()
                && event.look.train.is_some();
            let train = Reference::Thing(Description { noun: befalling.event.clone(), ..Description::default() });
            let (name, order) = match boards {
                true => (
                    WALK,
                    Ensemble {
                        doing: Doing::Together(WALK.to_owned()),
                        partner: None,
                        route: Route::Off,
                        to: Some(Site::Near(train)),
                        ..order
                    },
                ),
                false => (name.as_str(), order),
            };
            // Nothing in such an order can be missing from the set.
            if let Ok(reacting) = self.muster(&order, name, &cueing) {
                let was = troupe
                    .resumes
                    .map_or((Box::new(troupe.order), troupe.cueing), |(_, order, cueing)| (order, cueing));
                self.crowd.troupes[reacting].resumes =
                    (!reaction.clears && !boards).then(|| (befalling.event.clone(), was.0, was.1));
                self.crowd.awaited.push(reacting);
            }
        }
        for who in (0..self.crowd.members.len()).map(PersonId) {
            let late = self.luck(who, "noticing").between(0.0, 0.5) + self.mover(who).at.distance(at) * 0.02;
            self.notice(who, reaction, at, now + Time::from_seconds(notice + late), &cueing);
        }
    }

    /// Has one person look, start and feel it.
    fn notice(&mut self, who: PersonId, reaction: &Reaction, at: Point, time: Time, cueing: &Cueing) {
        let (mut dice, target) = (self.luck(who, "reacting"), Some(Target::Spot(at.extend(1.5))));
        let skill = dice.pick(&reaction.skills).filter(|_| dice.chance(0.7));
        if self.is_steered(who) && self.mover(who).is_present {
            let member = &mut self.crowd.members[who.0];
            (member.gaze, member.next_glance) = (target, time + Time::millis(2000));
            if let Some(skill) = skill.filter(|_| member.free_at <= time) {
                self.record_skill(who, skill, target, time);
            }
        } else if self.boards.stance(who).is_some() {
            let job = Job::new(who, cueing.origin, cueing.why.clone(), time, self.library);
            let mut job = Job { kind: Kind::Emote, cause: Cause::Need, ..job };
            // A start that cannot be made is no loss.
            _ = skill.map(|skill| self.boards.play(skill, target, &mut job));
        } else {
            return;
        }
        self.boards.look(who, target, time);
        if let Some(feeling) = reaction.feeling.clone() {
            self.boards.scene.feelings.push(Felt {
                who,
                feeling,
                strength: dice.between(0.5, 0.9),
                start: time,
                end: time + Time::millis(6000),
            });
        }
    }

    /// Sends those whom an event has interrupted back to what they were at.
    fn resume(&mut self, event: &str) {
        self.crowd
            .shunned
            .retain(|ground| self.boards.scene.incidents.iter().any(|it| it.at == ground.centre && it.event != event));
        for index in 0..self.crowd.troupes.len() {
            let Some((_, mut order, cueing)) = self.crowd.troupes[index].resumes.take_if(|(cause, ..)| cause == event)
            else {
                continue;
            };
            if order.group.name != PASSERS_BY {
                order.group = self.group(order.group.name.clone(), &self.crowd.troupes[index].members);
            }
            let why = format!("The {event} is over. {}", cueing.why);
            let cueing = Cueing {
                why,
                timing: Timing::With,
                is_opening: false,
                is_reaction: true,
                delay: DOUBLE_TAKE,
                ..cueing
            };
            // Those who have had other orders since have nothing to go back to.
            _ = self.direct(&Ensemble { from: None, route: Route::Within, ..*order }, &cueing);
        }
    }
}
