//! Groups and passers-by. Their moves are not planned one by one, as a named character's are, but stepped all together.
//!
//! An ensemble is `muster`ed into a `troupe`, whose `roll` says who is in it. `whereabouts` and `siting` find it
//! ground, and `formation` a place on that for each. At every tick its `motion` gives each an aim, or else its
//! `journey` does: along a `road`, `roaming`, in `pursuit` or `passing`. The `member` pursues that, coming and going by
//! the `gates`, while `business` adds their skills and looks. `record` and `situations` write it all down.
//! `severally` has a group do what one person could, `events` has it react, and `opening` sets the scene with it.
//! `seating` and `trains` give it furniture to sit on and carriages to board.

mod business;
mod events;
mod formation;
mod gates;
mod journey;
mod member;
mod motion;
mod muster;
mod opening;
mod passing;
mod pursuit;
mod record;
mod road;
mod roaming;
mod roll;
mod seating;
mod severally;
mod siting;
mod situations;
mod trains;
mod troupe;
mod whereabouts;

use std::collections::BTreeMap;
use std::sync::Arc;

use footlights_library::Library;
use footlights_library::group::Behaviour;
use footlights_steering::{Mover, Solid, Terrain, Throng};
use footlights_world::{Intent, PersonId, Point, Request, Time, Timing};
use serde::{Deserialize, Serialize};

use gates::Gate;
use member::Member;
pub(crate) use opening::Discovery;
use troupe::{Cueing, Troupe};

use crate::boards::{Boards, moves};
use crate::live::Cue;

const TICKS_A_SECOND: u32 = 12;
const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;
/// Once nothing has stirred for this many ticks, only one in so many is played. Attendants stand for hours.
const DOZE: u64 = 6;
/// The longest that a line waits for a group to reach its places, and that anything else does.
const LINE_WAITS: Time = Time::millis(3000);
const SCENE_WAITS: Time = Time::millis(90_000);
/// The seconds that it takes to take in each of several things that are going on at once.
const GLANCE: f32 = 3.5;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Crowd {
    ticks: u64,
    stirred_at: u64,
    /// Both are indexed like the company, since members must keep clear of named characters too.
    throng: Throng,
    members: Vec<Member>,
    troupes: Vec<Troupe>,
    /// The troupes that the next cue waits for.
    awaited: Vec<usize>,
    /// The names of groups that others will stand round, with the metres that must be left for that.
    watched: BTreeMap<String, f32>,
    /// How many of the intents to come are for each group, or have it for a partner.
    calls: BTreeMap<String, usize>,
    /// Ground that nobody will take, because something has befallen it.
    shunned: Vec<Solid>,
    gates: Vec<Gate>,
    #[serde(skip)]
    terrain: Option<Arc<Terrain>>,
}

/// The crowd, with all that it needs at hand to be moved.
pub(crate) struct Marshal<'a> {
    crowd: &'a mut Crowd,
    boards: &'a mut Boards,
    library: &'a Library,
    terrain: Arc<Terrain>,
}

impl Crowd {
    /// Whether there has been any group in the scene.
    pub fn is_mustered(&self) -> bool {
        !self.troupes.is_empty()
    }

    pub fn is_awaited(&self) -> bool {
        !self.awaited.is_empty()
    }

    pub fn marshal<'a>(&'a mut self, boards: &'a mut Boards, library: &'a Library) -> Marshal<'a> {
        let terrain = Arc::clone(self.terrain.get_or_insert_with(|| {
            if self.gates.is_empty() {
                self.gates = Gate::all(boards);
            }
            Arc::new(gates::terrain(&self.gates, boards))
        }));
        self.members.resize_with(boards.actors.len(), Member::default);
        self.throng.movers.resize(boards.actors.len(), Mover::default());
        Marshal { crowd: self, boards, library, terrain }
    }
}

impl<'a> Marshal<'a> {
    /// Carries out an intent, if it is for a group or is an event. Else it frees whoever the intent is for.
    pub fn carry_out(&mut self, intent: &Intent, start: Time) -> Option<Cue> {
        self.run_to(start);
        self.see_the_cast();
        let cueing = Cueing::of(intent);
        for group in opening::groups_in(intent) {
            self.crowd.calls.entry(group.name.clone()).and_modify(|calls| *calls = calls.saturating_sub(1));
        }
        let (outcome, words) = match &intent.request {
            Request::Ensemble(order) => (self.direct(order, &cueing), &order.words),
            Request::Befall(befalling) => (self.befall(befalling, &cueing), &befalling.words),
            Request::Act(act) => {
                let goes = self.library.action.get(&act.action).is_some_and(|action| moves(action.kind));
                act.actor.iter().for_each(|name| self.lend(name, goes));
                self.report_back();
                return None;
            }
            Request::Say(say) => {
                say.speakers.iter().for_each(|name| self.lend(name, false));
                self.report_back();
                return None;
            }
            Request::Caption(_) | Request::Inward(_) => return None,
        };
        self.report_back();
        Some(match outcome {
            Ok(end) => Cue::between(start, end),
            Err(hitch) => {
                self.boards.notes.push(hitch.into_note(intent.origin.span));
                self.boards.caption(words, intent.origin, start)
            }
        })
    }

    /// When the groups that were last directed have been seen enough for `next` to start; or nothing, if that is not
    /// known by `until`. `cued` is when they were directed.
    pub fn see_out(&mut self, next: Option<&Intent>, cued: Time, until: Option<Time>) -> Option<Time> {
        let (timing, request) = (next.map(|next| next.timing), next.map(|next| &next.request));
        if let Some(Timing::With | Timing::Later(_)) = timing {
            self.crowd.awaited.retain(|_| timing == Some(Timing::With));
            return Some(cued);
        }
        let patience = cued + if matches!(request, Some(Request::Say(_))) { LINE_WAITS } else { SCENE_WAITS };
        loop {
            let awaited = self.crowd.awaited.iter().map(|&index| &self.crowd.troupes[index]);
            // There is nothing to see of those who have gone, and what the writer asks for does not wait for a reaction.
            let is_lull = matches!(request, None | Some(Request::Befall(_)));
            let awaited = awaited.filter(|troupe| is_lull || !troupe.cueing.is_reaction);
            let seen = awaited.filter(|troupe| !troupe.members.is_empty()).map(|troupe| {
                troupe.arrived.map_or(patience, |arrived| arrived + Time::from_seconds(self.dwell(troupe, next)))
            });
            if seen.max().is_none_or(|seen| self.clock() >= seen) {
                self.crowd.awaited.clear();
                return Some(self.clock());
            }
            if until.is_some_and(|until| self.clock() >= until) {
                return None;
            }
            self.run_to((self.clock() + Time::millis(100)).on_grid());
        }
    }

    /// The seconds for which a troupe that has arrived is watched before `next`.
    fn dwell(&self, troupe: &Troupe, next: Option<&Intent>) -> f32 {
        let survey = if troupe.order.is_lasting { GLANCE * (self.crowd.awaited.len() + 2) as f32 } else { 0.0 };
        match next.map(|next| (next.timing, &next.request)) {
            None => troupe.dwell.max(survey),
            Some((Timing::OnArrival, _)) => 0.0,
            Some((_, Request::Ensemble(_) | Request::Befall(_))) => troupe.dwell.max(survey - GLANCE * 2.0),
            _ if troupe.until.is_some() => troupe.dwell * 0.7,
            // A named character leaves the group to speak, and so must be seen in it first.
            Some((_, Request::Say(say))) if troupe.order.group.members.contains(&say.speakers[0]) => {
                troupe.dwell.min(GLANCE)
            }
            Some((_, Request::Say(_))) => 0.0,
            Some(_) => troupe.dwell.min(GLANCE),
        }
    }

    /// Steps the crowd on. It never goes back.
    pub fn run_to(&mut self, time: Time) {
        while self.clock() < time {
            let Crowd { ticks, stirred_at, .. } = *self.crowd;
            if self.crowd.is_mustered() && (ticks < stirred_at + DOZE || ticks.is_multiple_of(DOZE)) {
                self.tick();
            }
            self.crowd.ticks += 1;
        }
        self.report_back();
    }

    fn tick(&mut self) {
        self.see_the_cast();
        for index in 0..self.crowd.troupes.len() {
            if !self.crowd.troupes[index].members.is_empty() {
                self.lead(index);
                self.do_business(index);
            }
        }
        self.crowd.throng.step(TICK, &self.terrain);
        for who in (0..self.crowd.members.len()).map(PersonId) {
            self.take_note(who);
        }
    }

    /// Puts those who are not under the crowd's direction into it, as bodies to be gone round.
    fn see_the_cast(&mut self) {
        let (now, next) = (self.clock(), Time::of_frame(self.crowd.ticks + 1, TICKS_A_SECOND));
        for who in (0..self.crowd.members.len()).map(PersonId) {
            if self.is_steered(who) {
                continue;
            }
            let mover = self.boards.stance_at(who, next).map_or_else(Mover::default, |stance| {
                let before = self.boards.stance_at(who, now).unwrap_or(stance);
                let body = Solid::person(&stance, self.boards.body(who));
                let velocity = (stance.point() - before.point()) / TICK;
                self.crowd.members[who.0].facing = stance.facing;
                Mover { velocity, deference: 0.0, ..Mover::standing(body.centre, body.reach() + 0.05) }
            });
            if mover.is_moving() || self.crowd.members[who.0].troupe.is_some() {
                self.stir();
            }
            self.crowd.throng.movers[who.0] = mover;
            self.crowd.members[who.0].is_lent = true;
        }
    }

    /// Whether the crowd moves someone. A member may still be finishing what they were asked to do alone.
    fn is_steered(&self, who: PersonId) -> bool {
        self.crowd.members[who.0].troupe.is_some() && self.boards.actors[who.0].busy_until <= self.clock()
    }

    /// Tells the rest of the stage where the members are, and what ground they have taken.
    fn report_back(&mut self) {
        for who in (0..self.crowd.members.len()).map(PersonId) {
            if self.is_steered(who) && !self.crowd.members[who.0].is_lent {
                self.boards.now.people[who.0] = self.stance(who);
            }
        }
        let settled = self.crowd.troupes.iter().filter(|troupe| troupe.claim.is_some());
        let places = settled.flat_map(|troupe| &troupe.members).map(|who| self.crowd.members[who.0].slot.at);
        self.boards.crowd_ground = places.collect();
    }

    fn stir(&mut self) {
        self.crowd.stirred_at = self.crowd.ticks;
    }

    fn clock(&self) -> Time {
        Time::of_frame(self.crowd.ticks, TICKS_A_SECOND)
    }

    fn mover(&self, who: PersonId) -> &Mover {
        &self.crowd.throng.movers[who.0]
    }

    /// Where someone is, if they are on stage.
    fn place_of(&self, who: PersonId) -> Option<Point> {
        Some(self.mover(who)).filter(|mover| mover.is_present).map(|mover| mover.at)
    }

    /// The middle of those of some people who are on stage.
    fn middle_of(&self, people: &[PersonId]) -> Option<Point> {
        middle(people.iter().filter_map(|&who| self.place_of(who)))
    }

    /// What a troupe is at. One that the library has lost since the stage was saved just stands by.
    fn behaviour(&self, index: usize) -> &'a Behaviour {
        let known = self.library.behaviour.get(&self.crowd.troupes[index].behaviour);
        known.unwrap_or_else(|| &Library::builtin().behaviour[STAND])
    }
}

/// What a group does that has been told nothing else.
const STAND: &str = "stand";
const WALK: &str = "walk";

fn middle(points: impl IntoIterator<Item = Point>) -> Option<Point> {
    let (sum, count) = points.into_iter().fold((Point::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn mean(figures: impl IntoIterator<Item = f32>) -> Option<f32> {
    middle(figures.into_iter().map(Point::splat)).map(|mean| mean.x)
}
