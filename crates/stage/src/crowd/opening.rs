//! Sets the scene with the groups that are there when it opens, and with its passers-by.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::Library;
use footlights_world::{
    Doing, Ensemble, Facing, Group, Intent, PASSERS_BY, PersonId, Reference, Request, Route, Time, Timing,
};

use super::gates::Passage;
use super::muster::RINGSIDE;
use super::troupe::Cueing;
use super::whereabouts::as_start;
use super::{Crowd, Marshal, STAND};
use crate::boards::Boards;
use crate::opening::is_event;

/// The share of the passers-by who are in sight at first.
const ABROAD: f32 = 0.8;

/// What the crowd is to have ready when the curtain rises.
#[derive(Debug, Default)]
pub(crate) struct Discovery {
    /// Those of the first moment, which are under way already.
    under_way: Vec<Intent>,
    /// Later ones that say where their group starts from.
    waiting: Vec<Intent>,
    watched: BTreeMap<String, f32>,
    calls: BTreeMap<String, usize>,
}

impl Discovery {
    /// Takes from a scene's intents those that it opens with.
    pub fn take_from(intents: &mut Vec<Intent>, library: &Library) -> Self {
        let first = intents.iter().position(|intent| is_event(intent, library)).unwrap_or(intents.len());
        let together =
            intents.iter().skip(first + 1).take_while(|it| matches!(it.timing, Timing::With | Timing::Already));
        let opens_with_a_group =
            intents.get(first).is_some_and(|it| order_of(it).is_some() && !matches!(it.timing, Timing::Later(_)));
        let last = if opens_with_a_group { first + 1 + together.count() } else { first };

        let watched = intents.iter().filter_map(order_of).filter_map(|order| match &order.partner {
            Some(Reference::Group(group)) => Some((group.name.clone(), RINGSIDE)),
            _ => None,
        });
        let watched = watched.collect();
        let mut met = BTreeSet::new();
        let mut is_new =
            |order: &Ensemble| order.group.members.iter().filter(|&name| met.insert(name.clone())).count() > 0;
        let mut to_come = BTreeSet::new();
        let is_under_way = |intent: &mut Intent| match &intent.request {
            Request::Ensemble(order) => {
                // Nobody can be found following a group that has yet to come on.
                let is_early = groups_in(intent).any(|group| to_come.contains(&group.name));
                let is_there = (is_within(order) || order.is_lasting) && !is_early;
                to_come.extend((!is_there).then(|| order.group.name.clone()));
                is_there && (is_new(order) || intent.timing == Timing::Already)
            }
            Request::Befall(befalling) => intent.timing == Timing::Already && !befalling.is_over,
            _ => false,
        };
        let under_way: Vec<_> = intents.extract_if(..last, is_under_way).collect();
        let is_waiting = |intent: &&Intent| match &intent.request {
            Request::Ensemble(order) => {
                is_new(order) && ((is_within(order) && order.from.is_some()) || order.route == Route::Off)
            }
            _ => false,
        };
        let mut calls = BTreeMap::new();
        intents.iter().flat_map(groups_in).for_each(|group| *calls.entry(group.name.clone()).or_default() += 1);
        Self { calls, waiting: intents.iter().filter(is_waiting).cloned().collect(), under_way, watched }
    }

    /// The names of those whom the crowd will place.
    pub fn names(&self) -> BTreeSet<&str> {
        let orders = self.under_way.iter().filter_map(order_of);
        let partners = orders.clone().filter_map(|order| match &order.partner {
            Some(Reference::Person(name)) => Some(name),
            _ => None,
        });
        orders.flat_map(|order| &order.group.members).chain(partners).map(String::as_str).collect()
    }
}

fn order_of(intent: &Intent) -> Option<&Ensemble> {
    if let Request::Ensemble(order) = &intent.request { Some(order) } else { None }
}

/// The group that an intent is for, and any that it has to do with.
pub(super) fn groups_in(intent: &Intent) -> impl Iterator<Item = &Group> {
    let others = match &intent.request {
        Request::Ensemble(order) => [order.partner.as_ref(), order.to.as_ref().map(|site| site.landmarks()[0])],
        Request::Act(act) => [act.object.as_ref(), act.goal.as_ref().map(|goal| &goal.reference)],
        _ => [None, None],
    };
    let others =
        others.into_iter().flatten().filter_map(|it| if let Reference::Group(group) = it { Some(group) } else { None });
    order_of(intent).map(|order| &order.group).into_iter().chain(others)
}

fn is_within(order: &Ensemble) -> bool {
    order.route == Route::Within
}

impl Crowd {
    /// Gives back the intents that could not be set up, to be reported in their turn.
    pub fn open(&mut self, discovery: Discovery, boards: &mut Boards, library: &Library) -> Vec<Intent> {
        let is_passing = |who: &PersonId| boards.scene.company[who.0].group.as_deref() == Some(PASSERS_BY);
        let passers: Vec<_> = (0..boards.actors.len()).map(PersonId).filter(is_passing).collect();
        (self.watched, self.calls) = (discovery.watched, discovery.calls);
        if discovery.under_way.is_empty() && discovery.waiting.is_empty() && passers.is_empty() {
            return Vec::new();
        }
        let mut marshal = self.marshal(boards, library);
        marshal.see_the_cast();
        let opening = |intent: &Intent| Cueing { is_opening: true, ..Cueing::of(intent) };
        let mut unacted = discovery.under_way;
        unacted.retain(|intent| match &intent.request {
            Request::Ensemble(order) => marshal.direct(order, &opening(intent)).is_err(),
            Request::Befall(befalling) => marshal.befall(befalling, &opening(intent)).is_err(),
            _ => true,
        });
        for (intent, order) in discovery.waiting.iter().filter_map(|intent| Some((intent, order_of(intent)?))) {
            let standing = Ensemble {
                to: order.from.as_ref().map(as_start),
                ..Ensemble::new(order.group.clone(), Doing::Together(STAND.to_owned()))
            };
            if marshal.is_absent(&marshal.boards.people_called(&order.group.members)) {
                // If the place is not on the set, that is reported when their turn comes.
                _ = marshal.muster(&standing, STAND, &opening(intent).incidental());
            }
        }
        let place = &marshal.boards.scene.set.places[0];
        if library.is_private(&place.kind) && !passers.is_empty() {
            marshal.entertain(&passers);
        } else {
            marshal.fill_with(&passers);
        }
        marshal.raise_curtain();
        unacted
    }
}

impl Marshal<'_> {
    /// Puts those of a troupe who were due straight into their places.
    pub(super) fn discover_in_places(&mut self, index: usize) {
        let parts = self.parts(index);
        for who in self.crowd.troupes[index].members.clone() {
            let member = &self.crowd.members[who.0];
            if matches!(member.passage, Passage::Due(_))
                || (member.is_on() && self.boards.scene.company[who.0].group.is_some())
            {
                let slot = member.slot;
                self.appear(who, slot.at, slot.facing);
                let posture = parts[usize::from(slot.is_passive)].posture.filter(|_| !self.motion(index).travels());
                self.adopt(who, self.stance_for(who, posture.unwrap_or_default()));
            }
        }
    }

    /// Those who crowd a private room are its guests, and stay. Coming and going, they would only queue at its door.
    fn entertain(&mut self, guests: &[PersonId]) {
        let order = Ensemble { is_lasting: true, ..self.plain_order(PASSERS_BY.to_owned(), guests, "chat") };
        let why = "The room is full.".to_owned();
        _ = self.muster(&order, "chat", &Cueing { why, is_incidental: true, is_opening: true, ..Cueing::default() });
    }

    fn fill_with(&mut self, passers: &[PersonId]) {
        let order = Ensemble { is_lasting: true, ..self.plain_order(PASSERS_BY.to_owned(), passers, "pass") };
        let why = "The place is not empty.".to_owned();
        let cueing = Cueing { why, is_incidental: true, ..Cueing::default() };
        let Ok(index) = self.muster(&order, "pass", &cueing) else { return };
        self.crowd.awaited.push(index);
        for &who in passers {
            let mut dice = self.luck(who, "abroad");
            let at = self.open_spot(self.terrain.floor(), dice.about("spot"));
            let has_room =
                self.crowd.throng.movers.iter().all(|other| !other.is_present || other.at.distance(at) > 0.7);
            let exit = dice.bits() as usize % self.ways_off();
            self.crowd.members[who.0].passage = Passage::Off;
            if has_room && dice.chance(ABROAD) {
                self.plan_crossing(who, exit, dice);
                let (gate, member) = (&self.crowd.gates[exit], &mut self.crowd.members[who.0]);
                (member.errand, member.waits_until) = (member.exit.map_or(Some(at), |_| member.errand), Time::ZERO);
                let onward = (gate.mouth(at.y) - at).normalize_or_zero();
                let velocity = onward * member.exit.map_or(0.0, |_| member.speed);
                self.appear(who, at, Facing::along(onward));
                self.crowd.throng.movers[who.0].velocity = velocity;
            }
        }
    }

    /// Turns everyone as they would be by now, and makes that the opening of the scene.
    fn raise_curtain(&mut self) {
        for index in 0..self.crowd.troupes.len() {
            self.crowd.troupes[index].looks_to = self.focus_of(index);
            for who in self.crowd.troupes[index].members.clone() {
                if !self.mover(who).is_present || self.crowd.members[who.0].is_lent {
                    continue;
                }
                let at = self.mover(who).at;
                let aim = self.aim(index, who);
                let onward = (aim.to.distance(at) > 1.0).then(|| Facing::along(aim.to - at));
                let member = &mut self.crowd.members[who.0];
                member.facing = onward.or(aim.facing).filter(|_| member.slot.seat.is_none()).unwrap_or(member.facing);
                self.begin_trail(who);
                self.boards.scene.opening.people[who.0] = self.stance(who);
            }
        }
        self.report_back();
    }
}
