//! Has the next step of each errand and active pursuit taken, the most pressing first, wherever the floor is free.

use std::collections::VecDeque;

use footlights_world::{PersonId, Time, Turn};
use serde::{Deserialize, Serialize};

use super::Story;
use super::deliberation::plan_of;
use crate::affairs::{Company, Pursuit, Standing};
use crate::drama::Drama;
use crate::drama::model::{Destination, Party, Step};
use crate::drama::names::{GoalId, PlaceId};

/// The priorities of an answer to a proposal, of a plan's transition and of a player's choice. No goal's is as high.
pub(super) const ANSWER: f32 = 4e9;
pub(super) const TRANSITION: f32 = 3e9;
pub(super) const CHOICE: f32 = 2e9;
/// A reaction that has waited this long for the floor is no longer one.
const STALE: Time = Time::millis(12_000);

/// A few steps that are a goal of the moment.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Errand {
    pub who: PersonId,
    pub other: Option<PersonId>,
    pub steps: VecDeque<Step>,
    /// A player's own words, which are said in place of any steps.
    pub words: Option<String>,
    /// Those words are a direction.
    #[serde(default)]
    pub is_mimed: bool,
    pub priority: f32,
    pub interrupts: bool,
    /// It is given up if it has not been started by then.
    pub lapses: Option<Time>,
    pub until: Time,
    /// What the other takes up with them when it is done.
    pub agreed: Option<GoalId>,
    pub why: String,
}

/// Whom a step is taken for, and why.
pub(super) struct Charge<'a> {
    pub me: PersonId,
    pub other: Option<PersonId>,
    /// The other has the same plan.
    pub is_joint: bool,
    pub authority: Authority,
    pub why: &'a dyn Fn() -> String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Authority {
    Mind,
    Player,
    Controller,
}

pub(super) enum Attempt {
    /// The step is done with, or will be by then.
    Taken(Time),
    /// It has been set about, and is to be tried again.
    Begun,
    Blocked,
    Failed,
}

#[derive(Clone, Copy)]
enum Bidder {
    Errand(usize),
    Pursuit(usize),
}

impl Errand {
    pub fn new(who: PersonId, other: Option<PersonId>, steps: &[Step], priority: f32, why: String) -> Self {
        let (steps, until) = (steps.iter().copied().collect(), Time::ZERO);
        let (words, is_mimed, interrupts, lapses, agreed) = Default::default();
        Self { who, other, steps, words, is_mimed, priority, interrupts, lapses, until, agreed, why }
    }

    pub fn lapsing(self, from: Time) -> Self {
        Self { lapses: Some(from + STALE), ..self }
    }

    fn is_done(&self, time: Time) -> bool {
        self.steps.is_empty() && self.words.is_none() && self.until <= time
    }
}

impl Charge<'_> {
    pub fn party(&self, party: Party) -> Option<PersonId> {
        match party {
            Party::Me => Some(self.me),
            Party::Other => self.other,
            Party::Role(who) => Some(who),
        }
    }
}

impl Story {
    /// Stops and says so as soon as anything has come to an end, since goals must then be gone over again.
    pub(super) fn take_turns(&mut self, drama: &Drama) -> bool {
        let (time, held) = (self.now.time, self.held(drama));
        let errands = self.errands.iter().enumerate().filter(|(_, it)| it.until <= time && !held.has(it.who));
        let errands = errands.map(|(at, errand)| (self.urgency(errand), errand.who, Bidder::Errand(at)));
        let may_bid = |it: &Pursuit| it.standing == Standing::Active && it.until <= time && !self.is_pausing(it.who);
        let pursuits = self.now.pursuits.iter().enumerate().filter(|(_, pursuit)| may_bid(pursuit));
        let mut bids: Vec<_> =
            errands.chain(pursuits.map(|(at, it)| (it.priority, it.who, Bidder::Pursuit(at)))).collect();
        // Of two who are as eager, the one who has waited longer goes first.
        let waited = |who: PersonId| self.within[who.0].last_turn;
        bids.sort_by(|one, other| other.0.total_cmp(&one.0).then(waited(one.1).cmp(&waited(other.1))));
        bids.into_iter().any(|(.., bidder)| match bidder {
            Bidder::Errand(at) => self.run_errand(at, drama),
            Bidder::Pursuit(at) => self.follow_plan(at, drama),
        })
    }

    /// A player's choice does not come between a deed and the reactions to it.
    fn urgency(&self, errand: &Errand) -> f32 {
        let is_reaction = |it: &&Errand| it.lapses.is_some() && self.now.are_together(it.who, errand.who);
        let reactions = self.errands.iter().filter(|_| errand.priority == CHOICE).filter(is_reaction);
        reactions.map(|reaction| reaction.priority.next_down()).fold(errand.priority, f32::min)
    }

    /// Where there is a player, plans hold back for an instant after each deed, so that the turn can be offered.
    fn is_pausing(&self, who: PersonId) -> bool {
        self.now.minds[who.0].place.is_some_and(|place| self.floors[place] == self.now.time && self.is_watched(place))
    }

    /// Clears away the errands that are over. This comes before goals are gone over, which they may have held up.
    pub(super) fn close_errands(&mut self, drama: &Drama) {
        let time = self.now.time;
        let is_over = |errand: &mut Errand| errand.is_done(time) || errand.lapses.is_some_and(|lapses| lapses < time);
        for Errand { who, other, agreed, .. } in self.errands.extract_if(.., is_over).collect::<Vec<_>>() {
            if let Some((goal, proposer)) = agreed.zip(other) {
                self.adopt(proposer, goal, Some(who), &format!("{} has agreed to it.", drama.name(who)), drama);
            }
        }
    }

    fn run_errand(&mut self, at: usize, drama: &Drama) -> bool {
        let Errand { who: me, other, priority, .. } = self.errands[at];
        if self.errands[at].words.is_some() && self.has_the_floor(me, Authority::Player) {
            let words = self.errands[at].words.take().unwrap_or_default();
            self.errands[at].until =
                if self.errands[at].is_mimed { self.mime(me, &words, drama) } else { self.say(me, &words, drama) };
        }
        let (why, authority) =
            (self.errands[at].why.clone(), if priority == CHOICE { Authority::Player } else { Authority::Mind });
        let charge = Charge { me, other, is_joint: false, authority, why: &|| why.clone() };
        while let Some(&step) = self.errands[at].steps.front().filter(|_| self.errands[at].until <= self.now.time) {
            let attempt = self.attempt(step, &charge, drama);
            let errand = &mut self.errands[at];
            match attempt {
                Attempt::Taken(until) => (errand.until, errand.lapses, _) = (until, None, errand.steps.pop_front()),
                Attempt::Begun => {
                    errand.lapses = None;
                    return false;
                }
                Attempt::Blocked => return false,
                Attempt::Failed => errand.steps.clear(),
            }
        }
        self.errands[at].is_done(self.now.time)
    }

    fn follow_plan(&mut self, at: usize, drama: &Drama) -> bool {
        let pursuit = &self.now.pursuits[at];
        let (me, other, goal) = (pursuit.who, pursuit.other, &drama.names.goals[pursuit.innermost().goal]);
        let why = || format!("It is the next step towards `{goal}`.");
        let charge = Charge { me, other, is_joint: pursuit.partner().is_some(), authority: Authority::Mind, why: &why };
        if pursuit.innermost().plan.is_none() {
            return false;
        }
        while self.now.pursuits[at].until <= self.now.time {
            let intention = self.now.pursuits[at].innermost();
            let Some(step) = intention.resuming.clone().chain(intention.steps.clone()).next() else {
                self.begin_plan(at, self.chronicle.decisions.len(), drama);
                return true;
            };
            let (step, decided) = (drama.book.steps[step], self.chronicle.decisions.len());
            let attempt = self.attempt(step, &charge, drama);
            if matches!(attempt, Attempt::Taken(_) | Attempt::Begun) {
                if self.chronicle.decisions.len() > decided {
                    let company =
                        self.now.everyone().filter(|&who| self.now.minds[who.0].place == self.now.minds[me.0].place);
                    company.for_each(|who| self.within[who.0].owes_a_turn = false);
                }
                self.begin_plan(at, decided, drama);
            }
            let pursuit = &mut self.now.pursuits[at];
            match attempt {
                Attempt::Taken(until) => pursuit.until = until,
                Attempt::Begun | Attempt::Blocked => return false,
                Attempt::Failed => {
                    self.fail_plan(at, drama);
                    return true;
                }
            }
            let intention = pursuit.innermost_mut();
            intention.resuming.next().or_else(|| intention.steps.next());
            if let Step::Pursue(part) = step {
                self.pursue_part(at, part, drama);
                return true;
            }
        }
        false
    }

    /// Notes that a plan is under way, and puts that in the record before what its first step has `decided`.
    fn begin_plan(&mut self, at: usize, decided: usize, drama: &Drama) {
        let time = self.now.time;
        let pursuit = &mut self.now.pursuits[at];
        let (who, priority, intention) = (pursuit.who, pursuit.priority, pursuit.innermost_mut());
        intention.began.get_or_insert(time);
        if std::mem::replace(&mut intention.last_plan, intention.plan) != intention.plan {
            let (goal, number) = (&drama.names.goals[intention.goal], intention.plan.unwrap_or_default() + 1);
            let context = plan_of(intention, drama).and_then(|plan| plan.when.as_ref());
            let fits = context.map_or(String::new(), |when| format!(", as `{}` holds", when.text()));
            let why =
                format!("At priority {priority:.0} it is the most pressing of its set. Plan {number} fits best{fits}.");
            self.decide(Some(who), Turn::Start, goal, why);
            self.chronicle.decisions[decided..].rotate_right(1);
        }
    }

    pub(super) fn attempt(&mut self, step: Step, charge: &Charge, drama: &Drama) -> Attempt {
        let time = self.now.time;
        match step {
            // Time on the road does not count.
            _ if self.now.minds[charge.me.0].journey.is_some() => Attempt::Blocked,
            Step::Pursue(_) => Attempt::Taken(time),
            Step::Wait(length) => Attempt::Taken((time + length).on_grid()),
            Step::Go { by, to } => match (charge.party(by), self.destination(to, charge)) {
                (Some(who), Some(to)) => {
                    let partner = charge.other.filter(|_| charge.is_joint && by == Party::Me);
                    self.go(Company::from_iter([who]).and(partner), who, to, charge, drama)
                }
                _ => Attempt::Failed,
            },
            Step::Do { .. } if let Some(rejoining) = self.rejoin(charge, drama) => rejoining,
            Step::Do { what, by, to, is_optional } => {
                let impossible = if is_optional { Attempt::Taken(time) } else { Attempt::Failed };
                let Some(doer) = charge.party(by) else { return impossible };
                if !self.has_the_floor(doer, charge.authority) {
                    return Attempt::Blocked;
                }
                let opposite = if doer == charge.me { charge.other } else { Some(charge.me) };
                let target = to.map_or(opposite, |to| charge.party(to));
                self.act(what, doer, target, charge, drama).map_or(impossible, Attempt::Taken)
            }
        }
    }

    /// The inner none is nowhere.
    fn destination(&self, to: Destination, charge: &Charge) -> Option<Option<PlaceId>> {
        match to {
            Destination::Place(place) => Some(Some(place)),
            Destination::Person(party) => self.now.minds[charge.party(party)?.0].bound_for().map(Some),
            Destination::Away => Some(None),
        }
    }

    /// Partners whom an interruption has parted come together again before they go on.
    fn rejoin(&mut self, charge: &Charge, drama: &Drama) -> Option<Attempt> {
        let partner = charge.other.filter(|&other| charge.is_joint && !self.now.are_together(charge.me, other))?;
        let why = || format!("{} is there, and they have a plan together.", drama.name(charge.me));
        Some(match self.now.minds[charge.me.0].place {
            Some(place) => {
                self.go(Company::from_iter([partner]), partner, Some(place), &Charge { why: &why, ..*charge }, drama)
            }
            None => Attempt::Failed,
        })
    }

    /// Whether someone could start something now. One who is away always could, and will find nothing to do.
    pub(super) fn has_the_floor(&self, who: PersonId, authority: Authority) -> bool {
        let mind = &self.now.minds[who.0];
        mind.journey.is_none() && mind.place.is_none_or(|place| self.is_free(place, authority))
    }

    pub(super) fn is_free(&self, place: PlaceId, authority: Authority) -> bool {
        let is_asked_here = || self.questions.iter().any(|it| self.now.minds[it.of.0].place == Some(place));
        let is_reserved = || self.beat.as_ref().is_some_and(|beat| beat.place == place) || is_asked_here();
        self.floors[place] <= self.now.time && (authority == Authority::Controller || !is_reserved())
    }
}
