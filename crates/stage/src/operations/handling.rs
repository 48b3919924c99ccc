//! Taking, putting and giving.

use footlights_library::action::{Kind, Need, Party};
use footlights_world::{Effect, Facing, Hand, PersonId, Point, Spot, Step, Target, Thing, ThingId, Time, Whereabouts};

use crate::boards::{Boards, cheapest};
use crate::interpret::{Hitch, Job};

/// Someone who is not told where to put a thing will go this far to a table, rather than use the floor.
const HANDY: f32 = 3.5;

/// A hand meeting a thing.
struct Touch {
    thing: ThingId,
    hand: Hand,
    at: Spot,
    to: Whereabouts,
}

impl Boards {
    pub fn check_portable(&self, object: Option<Target>, job: &Job) -> Result<(), Hitch> {
        match object {
            Some(Target::Thing(thing)) if self.thing(thing).grip.is_some() => Ok(()),
            Some(other) => Err(Hitch::new(format!("{} cannot be carried", self.phrase(other)))),
            None => Err(Hitch::new(format!("it is not clear what {} has in hand", self.name(job.actor)))
                .with_hint("name the thing, as in \"takes the letter\"")),
        }
    }

    /// Someone who is off stage takes a thing that is off stage too, and so will come on with it in hand.
    pub fn take_in_the_wings(&mut self, job: &mut Job) -> bool {
        let (who, Some(Target::Thing(thing))) = (job.actor, job.object) else { return false };
        let in_view =
            self.extent(Target::Thing(thing)).is_some_and(|it| self.place_of(who).floor().distance(it.centre) <= 0.0);
        let hand =
            self.free_hand(who).filter(|_| self.stance(who).is_none() && !in_view && self.thing(thing).grip.is_some());
        let Some(hand) = hand else { return false };
        (job.kind, job.clock) = (Kind::Take, job.clock.max(self.actors[who.0].busy_until));
        let to = Whereabouts::Held { by: who, hand };
        let effect =
            Effect::Handle { thing, at: self.position(who).extend(0.8), contact: job.clock, to, flight: Time::ZERO };
        let step = job.step("take-out", job.object, Time::millis(160), effect);
        self.record(Step { hand: Some(hand), ..step });
        true
    }

    pub(super) fn pick_up(&mut self, skill: &str, job: &mut Job) -> Result<(), Hitch> {
        let (who, Some(Target::Thing(thing))) = (job.actor, job.object) else { return Ok(()) };
        let told = job.manner.hand.filter(|&hand| self.holdings(who).all(|(_, full)| full != hand));
        let hand = told
            .or_else(|| self.nearer_hand(who, thing))
            .or_else(|| self.hand_to_take(thing, job))
            .or_else(|| self.free_hand(who))
            .unwrap_or(Hand::Right);
        let to = Whereabouts::Held { by: who, hand };
        match self.now.things[thing.0] {
            Whereabouts::Held { by, .. } if by == who => Ok(()),
            Whereabouts::Held { by, .. } | Whereabouts::Carried { by } if by != who && self.stance(by).is_some() => {
                self.have(by, Need::Holding(Party::Object), job)?;
                self.pass(thing, by, who, job)
            }
            Whereabouts::Resting { at, facing } => {
                // Something that was to be taken out of a pocket may turn out to be across the room.
                self.meet(Need::Reaching(Party::Object), job)?;
                let grip = self.thing(thing).grip.unwrap_or_default();
                let at = at + facing.rotate(grip.truncate()).extend(grip.z);
                let skill = if job.skill(skill)?.is_aimed(job.library) { skill } else { "pick-up" };
                self.look(who, job.object, job.clock);
                self.handle(skill, Touch { thing, hand, at, to }, job)
            }
            _ => {
                let skill = if job.skill(skill)?.is_aimed(job.library) { "take-out" } else { skill };
                self.handle(skill, Touch { thing, hand, at: self.pocket(who, hand), to }, job)
            }
        }
    }

    /// The object of a job, if its actor is holding it.
    pub(super) fn in_hand(&self, job: &Job) -> Option<(ThingId, Hand)> {
        self.holdings(job.actor).find(|&(thing, _)| job.object == Some(Target::Thing(thing)))
    }

    pub(super) fn put_down(&mut self, skill: &str, goal: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let who = job.actor;
        let (Some((thing, hand)), Some(stance)) = (self.in_hand(job), self.stance(who)) else { return Ok(()) };
        match goal {
            Some(Target::Person(other)) if other == who => {
                let to = Whereabouts::Carried { by: who };
                let skill = if job.skill(skill)?.is_aimed(job.library) { "put-away" } else { skill };
                return self.handle(skill, Touch { thing, hand, at: self.pocket(who, hand), to }, job);
            }
            Some(Target::Person(_)) => return self.hand_over(goal, job),
            _ => {}
        }
        let beside = stance.point() + stance.facing.turned(side(hand) * 25.0).direction() * 0.42;
        let rest = match goal {
            Some(Target::Thing(on)) => self.room_on(on, thing, beside),
            _ => None,
        };
        let (rest, grip) = (rest.unwrap_or(self.standing_at(beside).at), self.thing(thing).grip.unwrap_or_default());
        // A sitter makes do with the edge of the table.
        let beyond = (rest.truncate().distance(stance.point()) - self.body(who).arm_length() * 1.5).clamp(0.0, 0.17);
        let nearer = (stance.point() - rest.truncate()).normalize_or_zero() * beyond;
        let rest = if self.is_seated(who) { rest + nearer.extend(0.0) } else { rest };
        // A handle is left towards the hand that lets go of it.
        let to_hand = stance.facing.turned(side(hand) * 115.0);
        let has_handle = grip.truncate().length() > 0.02;
        let facing = if has_handle { to_hand.turned(-Facing::along(grip.truncate()).0) } else { stance.facing };
        let at = rest + facing.rotate(grip.truncate()).extend(grip.z);
        self.look(who, Some(Target::Spot(rest)), job.clock);
        self.handle(skill, Touch { thing, hand, at, to: Whereabouts::Resting { at: rest, facing } }, job)
    }

    pub(super) fn hand_over(&mut self, to: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let (Some(Target::Thing(thing)), Some(Target::Person(receiver))) = (job.object, to) else {
            return Err(Hitch::new(format!("there is nobody for {} to give it to", self.name(job.actor))));
        };
        if receiver == job.actor {
            return Ok(());
        }
        self.pass(thing, job.actor, receiver, job)
    }

    /// A thing goes from one hand to another, half way between the two people.
    fn pass(&mut self, thing: ThingId, giver: PersonId, receiver: PersonId, job: &mut Job) -> Result<(), Hitch> {
        self.have(receiver, Need::FreeHand, job)?;
        let other = if giver == job.actor { receiver } else { giver };
        let mut near = Job { goal: Some(Target::Person(other)), ..job.errand(job.actor, job.why.clone()) };
        self.meet(Need::Reaching(Party::Goal), &mut near)?;
        let heads = [giver, receiver].map(|who| self.stance(who).map(|stance| stance.head(self.body(who))));
        let [Some(one), Some(another)] = heads else { return Err(self.absent(Target::Person(other))) };
        let at = one.midpoint(another) - Spot::Z * 0.55;

        let giving = self.holdings(giver).find(|&(held, _)| held == thing).map_or(Hand::Right, |(_, hand)| hand);
        let taking = self.free_hand(receiver).unwrap_or(Hand::Right);
        let to = Whereabouts::Held { by: receiver, hand: taking };
        let start = near.clock.max(self.actors[giver.0].busy_until).max(self.actors[receiver.0].busy_until);
        let length = self.begin("hand-over", job)?;
        let contact = start + length.scaled(job.skill("hand-over")?.contact);
        for (who, hand, partner, skill, kind) in
            [(giver, giving, receiver, "hand-over", Kind::Give), (receiver, taking, giver, "receive", Kind::Take)]
        {
            let mut part = Job { actor: who, kind, clock: start, ..job.clone() };
            let step = part.step(
                skill,
                Some(Target::Thing(thing)),
                length,
                Effect::Handle { thing, at, contact, to, flight: Time::ZERO },
            );
            self.record(Step { hand: Some(hand), ..step });
            self.look(who, Some(Target::Spot(at)), start);
            self.look(who, Some(Target::Person(partner)), contact);
            self.actors[who.0].partner = Some(partner);
            self.actors[who.0].gaze_held_until = part.clock;
        }
        (job.began, job.clock) = (start, start + length);
        Ok(())
    }

    fn handle(&mut self, skill: &str, Touch { thing, hand, at, to }: Touch, job: &mut Job) -> Result<(), Hitch> {
        let floor = self.stance(job.actor).unwrap_or_default().at.z;
        // Stooping takes longer than reaching.
        let length = self.begin(skill, job)?.scaled(if at.z - floor < 0.4 { 1.35 } else { 1.0 });
        let contact = job.clock + length.scaled(job.skill(skill)?.contact);
        let step = job.step(
            skill,
            Some(Target::Thing(thing)),
            length,
            Effect::Handle { thing, at, contact, to, flight: Time::ZERO },
        );
        self.record(Step { hand: Some(hand), ..step });
        self.look(job.actor, self.partner_of(job.actor).map(Target::Person), job.clock + Time::millis(200));
        self.actors[job.actor.0].gaze_held_until = job.clock;
        Ok(())
    }

    /// The hand that a sitter would use for a thing at their side, if it is free.
    fn nearer_hand(&self, who: PersonId, thing: ThingId) -> Option<Hand> {
        let turn = self.bearing(who, Target::Thing(thing)).filter(|turn| self.is_seated(who) && turn.abs() > 40.0)?;
        let hand = if turn > 0.0 { Hand::Left } else { Hand::Right };
        self.holdings(who).all(|(_, full)| full != hand).then_some(hand)
    }

    fn pocket(&self, who: PersonId, hand: Hand) -> Spot {
        let (stance, body) = (self.stance(who).unwrap_or_default(), self.body(who));
        let hips = stance.head(body).z - body.head_height() + body.hip_height();
        (stance.point() + stance.facing.turned(side(hand) * 55.0).direction() * body.radius()).extend(hips + 0.06)
    }

    /// The nearest thing with a top that the actor could put something on without going out of their way.
    pub fn handy_surface(&self, who: PersonId) -> Option<ThingId> {
        let here = self.position(who);
        let tables = self.things().filter(|(_, thing)| {
            thing.grip.is_none() && thing.surface.is_some_and(|top| top.offset.z < self.body(who).collar_height())
        });
        let distances = tables.map(|(id, thing)| (id, thing.footprint().distance(here)));
        cheapest(distances.filter(|&(_, distance)| distance < HANDY), |&(_, distance)| distance).map(|(id, _)| id)
    }

    /// A free spot for `thing` on top of another, as near as may be to `hand`.
    pub(super) fn room_on(&self, on: ThingId, thing: ThingId, hand: Point) -> Option<Spot> {
        let (table, width) = (self.thing(on), self.thing(thing).size.truncate().max_element());
        let Whereabouts::Resting { at, .. } = self.now.things[on.0] else { return None };
        let seats = table.seats.iter().map(|seat| table.spot(seat.offset));
        let tops = table.surface.into_iter().flat_map(|top| {
            let reach = ((top.size - width) / 2.0).max(Point::ZERO);
            // An oval of spots, which stays on a round table as well as on a square one.
            let ring =
                move |scale: f32| (0..16).map(move |turn| Facing(turn as f32 * 22.5).direction() * reach * scale);
            ring(0.95).chain(ring(0.5)).map(move |offset| table.spot(top.offset + offset.extend(0.0)) + at - table.at)
        });
        let crowding = |spot: Spot| -> f32 {
            let overlap = |(id, other): (ThingId, &Thing)| match self.now.things[id.0] {
                Whereabouts::Resting { at, .. } if other.grip.is_some() && id != on => {
                    ((width + other.size.truncate().max_element()) / 2.0 - at.distance(spot)).max(0.0)
                }
                _ => 0.0,
            };
            self.things().map(overlap).sum()
        };
        cheapest(tops.chain(seats), |&spot| spot.truncate().distance(hand) + crowding(spot) * 3.0)
    }
}

/// Which way a hand is from straight ahead, as the sign of a turn.
pub(super) fn side(hand: Hand) -> f32 {
    match hand {
        Hand::Left => 1.0,
        Hand::Right => -1.0,
        Hand::Both => 0.0,
    }
}
