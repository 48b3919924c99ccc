//! Goes over goals: which have ended, and which plan each is to have.

use footlights_world::{PersonId, Time, Turn};

use super::turns::{Errand, TRANSITION};
use super::{PULSE, Story};
use crate::affairs::{Intention, Pursuit, Standing};
use crate::drama::Drama;
use crate::drama::model::{Means, Plan, Steps};
use crate::drama::names::GoalId;
use crate::formula::Parties;

/// How many changes one pursuit may go through in a moment, and how many pursuits one person may have.
const MOST_CHANGES: usize = 64;
const MOST_PURSUITS: usize = 64;
/// How many times they may all be gone over before anyone acts.
const MOST_ROUNDS: usize = 8;

impl Story {
    pub(super) fn adopt(&mut self, who: PersonId, goal: GoalId, other: Option<PersonId>, why: &str, drama: &Drama) {
        let other = other.filter(|&other| other != who).or_else(|| drama.other_than(who));
        let is_held = |it: &Pursuit| it.depth_of(goal, who).is_some() && (it.other == other || Some(it.who) == other);
        let own = self.now.pursuits.iter().filter(|it| it.who == who).count();
        if own < MOST_PURSUITS && !self.now.pursuits.iter().any(is_held) {
            let (id, intentions) = (self.next_serial(), vec![intention(goal, drama)]);
            let (standing, until) = (Standing::Waiting, Time::ZERO);
            self.now.pursuits.push(Pursuit { id, who, other, intentions, priority: 0.0, standing, until });
            self.decide(Some(who), Turn::Adopt, &drama.names.goals[goal], why);
        }
    }

    /// A goal that is part of another is as good as failed for that one.
    pub(super) fn drop_goal(&mut self, who: PersonId, goal: GoalId, why: &str, drama: &Drama) {
        self.laters.retain(|later| later.who != who || later.goal != goal);
        let held: Vec<_> = self.now.pursuits.iter().filter_map(|it| Some((it.id, it.depth_of(goal, who)?))).collect();
        for (id, depth) in held {
            self.conclude(id, depth, Turn::Drop, why, drama);
        }
    }

    pub(super) fn pursue_part(&mut self, at: usize, goal: GoalId, drama: &Drama) {
        let pursuit = &mut self.now.pursuits[at];
        let (who, whole) = (pursuit.who, &drama.names.goals[pursuit.innermost().goal]);
        pursuit.intentions.push(intention(goal, drama));
        self.decide(Some(who), Turn::Adopt, &drama.names.goals[goal], format!("It is part of `{whole}`."));
    }

    /// Brings every pursuit to where it has a plan with a step to take, or has to wait, or is over.
    pub(super) fn deliberate(&mut self, drama: &Drama) {
        for _ in 0..MOST_ROUNDS {
            let decided = self.chronicle.decisions.len();
            for id in Vec::from_iter(self.now.pursuits.iter().map(|pursuit| pursuit.id)) {
                (0..MOST_CHANGES).take_while(|_| self.review(id, drama)).for_each(drop);
            }
            // The end of one goal may be the end of another that has been gone over already.
            if self.chronicle.decisions[decided..].iter().all(|it| !matches!(it.turn, Turn::Succeed | Turn::Fail)) {
                break;
            }
        }
    }

    /// Makes the first change that a pursuit is due for, and says whether it may be due for more.
    fn review(&mut self, id: u32, drama: &Drama) -> bool {
        let Some(at) = self.pursuit_numbered(id) else { return false };
        let (pursuit, time) = (&self.now.pursuits[at], self.now.time);
        let parties = Parties::new(pursuit.who, pursuit.other);
        for (depth, intention) in pursuit.intentions.iter().enumerate() {
            let goal = &drama.book.goals[intention.goal];
            for (condition, turn) in [(&goal.succeeds, Turn::Succeed), (&goal.fails, Turn::Fail)] {
                if let Some(condition) = condition.as_ref().filter(|it| drama.holds(it, parties, &self.now)) {
                    self.conclude(id, depth, turn, &format!("`{}` holds.", condition.text()), drama);
                    return true;
                }
            }
            let begun = begun_plan(intention, drama);
            if begun.is_some_and(|plan| !drama.allows(&plan.when, parties, &self.now)) {
                self.unwind(at, depth, "The plan that it was part of no longer fits.", drama);
                return true;
            }
        }

        let (innermost, depth) = (pursuit.innermost(), pursuit.intentions.len() - 1);
        let goal = &drama.book.goals[innermost.goal];
        if pursuit.until > time {
            return false;
        }
        match &goal.means {
            Means::Parts { goals, .. } => self.pursue_part(at, goals[innermost.part], drama),
            Means::Plans(plans) if innermost.began.is_none() => return self.choose_plan(at, plans, drama),
            Means::Plans(_) if !innermost.steps.is_empty() || !innermost.resuming.is_empty() => return false,
            Means::Plans(_) if goal.repeats => self.go_round_again(at, drama),
            Means::Plans(_) => self.conclude(id, depth, Turn::Succeed, "Its plan has run to its end.", drama),
        }
        true
    }

    /// Until a step of it is taken, the choice is made afresh at each moment. This says whether the goal has failed.
    fn choose_plan(&mut self, at: usize, plans: &[Plan], drama: &Drama) -> bool {
        let pursuit = &self.now.pursuits[at];
        let (parties, intention) = (Parties::new(pursuit.who, pursuit.other), pursuit.innermost());
        let untried = plans.iter().enumerate().filter(|(index, _)| !intention.failed.contains(index));
        let mut ranked: Vec<_> =
            untried.map(|(index, it)| (drama.number(&it.rank, parties, &self.now), index)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let chosen = ranked.into_iter().map(|it| it.1).find(|&it| drama.allows(&plans[it].when, parties, &self.now));

        let has_failed = chosen.is_none() && !intention.failed.is_empty();
        if has_failed && !drama.book.goals[intention.goal].repeats {
            self.conclude(
                pursuit.id,
                pursuit.intentions.len() - 1,
                Turn::Fail,
                "Every plan that fits has failed.",
                drama,
            );
            return true;
        }
        let intention = self.now.pursuits[at].innermost_mut();
        intention.plan = chosen;
        intention.steps = chosen.map_or(0..0, |plan| plans[plan].start.start..plans[plan].steps.end);
        if has_failed {
            self.go_round_again(at, drama);
        }
        false
    }

    fn go_round_again(&mut self, at: usize, drama: &Drama) {
        let began = self.now.pursuits[at].innermost().began.unwrap_or(self.now.time);
        self.end_plan(at, drama);
        let pursuit = &mut self.now.pursuits[at];
        // A plan that takes no time would otherwise go round for ever.
        pursuit.until = began + PULSE;
        let intention = pursuit.innermost_mut();
        (intention.part, intention.failed) = (0, Vec::new());
    }

    pub(super) fn fail_plan(&mut self, at: usize, drama: &Drama) {
        let intention = self.now.pursuits[at].innermost_mut();
        intention.failed.extend(intention.plan);
        self.end_plan(at, drama);
    }

    fn end_plan(&mut self, at: usize, drama: &Drama) {
        let pursuit = &mut self.now.pursuits[at];
        pursuit.until = Time::ZERO;
        let intention = pursuit.innermost_mut();
        let begun = begun_plan(intention, drama);
        (intention.plan, intention.began, intention.steps, intention.resuming) = (None, None, 0..0, 0..0);
        if let Some(plan) = begun {
            self.pass_over(at, &plan.finish, "finishes", drama);
        }
    }

    /// Gives up all that is below `depth`, and the plan that is there.
    fn unwind(&mut self, at: usize, depth: usize, why: &str, drama: &Drama) {
        while self.now.pursuits[at].intentions.len() > depth + 1 {
            self.end_plan(at, drama);
            let (who, part) = (self.now.pursuits[at].who, self.now.pursuits[at].innermost().goal);
            self.now.pursuits[at].intentions.pop();
            self.decide(Some(who), Turn::Drop, &drama.names.goals[part], why);
        }
        self.end_plan(at, drama);
    }

    /// Ends the goal that is at `depth` in a pursuit, and lets the one above it know.
    fn conclude(&mut self, id: u32, depth: usize, turn: Turn, why: &str, drama: &Drama) {
        let Some(at) = self.pursuit_numbered(id).filter(|&at| depth < self.now.pursuits[at].intentions.len()) else {
            return;
        };
        self.unwind(at, depth, "The goal that it was part of has ended.", drama);
        let pursuit = &mut self.now.pursuits[at];
        let (parties, goal) = (Parties::new(pursuit.who, pursuit.other), pursuit.innermost().goal);
        let (name, goal) = (&drama.names.goals[goal], &drama.book.goals[goal]);
        pursuit.intentions.pop();
        self.decide(Some(parties.me), turn, name, why);
        match depth {
            0 => drop(self.now.pursuits.remove(at)),
            _ => self.report_to_whole(at, turn == Turn::Succeed, name, drama),
        }
        match turn {
            Turn::Succeed => self.bring_about(&goal.on_success, parties, name, drama),
            Turn::Fail => self.bring_about(&goal.on_failure, parties, name, drama),
            _ => {}
        }
    }

    fn report_to_whole(&mut self, at: usize, has_succeeded: bool, part: &str, drama: &Drama) {
        let pursuit = &mut self.now.pursuits[at];
        let (id, depth, whole) = (pursuit.id, pursuit.intentions.len() - 1, pursuit.innermost_mut());
        let goal = &drama.book.goals[whole.goal];
        match &goal.means {
            Means::Plans(_) if has_succeeded => {}
            Means::Plans(_) => self.fail_plan(at, drama),
            Means::Parts { goals, needs_all } if has_succeeded == *needs_all && whole.part + 1 < goals.len() => {
                whole.part += 1;
            }
            Means::Parts { .. } if goal.repeats => self.go_round_again(at, drama),
            Means::Parts { .. } if has_succeeded => {
                self.conclude(id, depth, Turn::Succeed, &format!("`{part}` has succeeded."), drama);
            }
            Means::Parts { .. } => self.conclude(id, depth, Turn::Fail, &format!("`{part}` has failed."), drama),
        }
    }

    /// Has the steps of a transition taken before anything else is.
    pub(super) fn pass_over(&mut self, at: usize, steps: &Steps, verb: &str, drama: &Drama) {
        let pursuit = &self.now.pursuits[at];
        if !steps.is_empty() {
            let why = format!("It is how `{}` {verb}.", &drama.names.goals[pursuit.innermost().goal]);
            let errand = Errand::new(pursuit.who, pursuit.other, &drama.book.steps[steps.clone()], TRANSITION, why);
            self.errands.push(errand.lapsing(self.now.time));
        }
    }

    fn pursuit_numbered(&self, id: u32) -> Option<usize> {
        self.now.pursuits.iter().position(|pursuit| pursuit.id == id)
    }
}

fn intention(goal: GoalId, drama: &Drama) -> Intention {
    Intention { goal, is_joint: drama.book.goals[goal].is_joint, ..Intention::default() }
}

pub(super) fn plan_of<'d>(intention: &Intention, drama: &'d Drama) -> Option<&'d Plan> {
    match &drama.book.goals[intention.goal].means {
        Means::Plans(plans) => plans.get(intention.plan?),
        Means::Parts { .. } => None,
    }
}

/// Its plan, once a step of that has been taken.
pub(super) fn begun_plan<'d>(intention: &Intention, drama: &'d Drama) -> Option<&'d Plan> {
    plan_of(intention, drama).filter(|_| intention.began.is_some())
}
