//! Settles which goals are worked at now, and freezes those that something more pressing has interrupted.

use footlights_world::{PersonId, Turn};

use super::Story;
use super::deliberation::begun_plan;
use crate::affairs::{Company, Control, Intention, Pursuit, Standing};
use crate::drama::Drama;
use crate::drama::names::{BODY, GoalId};
use crate::formula::Parties;

#[derive(Clone, Copy)]
enum Interruption {
    Beat,
    Goal(GoalId),
    Errand(PersonId),
}

impl Story {
    /// Gives each person's conflict sets to the most pressing claims on them. A joint pursuit needs both its parties'.
    pub(super) fn attend(&mut self, drama: &Drama) {
        for at in 0..self.now.pursuits.len() {
            let pursuit = &self.now.pursuits[at];
            let (priority, parties) =
                (&drama.book.goals[pursuit.goal()].priority, Parties::new(pursuit.who, pursuit.other));
            self.now.pursuits[at].priority = drama.number(priority, parties, &self.now);
        }
        let mut order: Vec<_> = (0..self.now.pursuits.len()).collect();
        order.sort_by(|&one, &other| self.now.pursuits[other].priority.total_cmp(&self.now.pursuits[one].priority));

        let mut claims: Vec<(usize, Company, GoalId)> = Vec::new();
        for at in order {
            let pursuit = &self.now.pursuits[at];
            let (set, parties) = (drama.book.goals[pursuit.goal()].conflicts, pursuit.parties());
            let is_resting = pursuit.until > self.now.time && pursuit.standing == Standing::Active;
            let is_ready = (pursuit.innermost().plan.is_some() || is_resting) && pursuit.priority > 0.0;
            let rival = claims.iter().find(|claim| claim.0 == set && claim.1.meets(parties));
            let errand = self.errands.iter().find(|errand| {
                errand.interrupts && set == BODY && parties.has(errand.who) && errand.priority >= pursuit.priority
            });
            if !is_ready || self.is_only_advice(pursuit, drama) {
                self.set_aside(at, None, drama);
            } else if self.held(drama).meets(parties) {
                self.set_aside(at, Some(Interruption::Beat), drama);
            } else if let Some(&(.., goal)) = rival {
                self.set_aside(at, Some(Interruption::Goal(goal)), drama);
            } else if let Some(errand) = errand {
                self.set_aside(at, Some(Interruption::Errand(errand.who)), drama);
            } else {
                claims.push((set, parties, pursuit.goal()));
                self.take_up(at, drama);
            }
        }
    }

    /// Under a player's full control, most goals only coach them.
    fn is_only_advice(&self, pursuit: &Pursuit, drama: &Drama) -> bool {
        let goes_on = |it: &Intention| it.is_joint || drama.book.goals[it.goal].is_reflex;
        self.is_in_full_control(pursuit.who, drama) && !pursuit.intentions.iter().any(goes_on)
    }

    pub(super) fn is_in_full_control(&self, who: PersonId, drama: &Drama) -> bool {
        drama.book.has_full_control && self.now.minds[who.0].control != Control::Mind
    }

    fn set_aside(&mut self, at: usize, cause: Option<Interruption>, drama: &Drama) {
        let pursuit = &mut self.now.pursuits[at];
        let intention = pursuit.innermost();
        let (goal, begun) = (intention.goal, begun_plan(intention, drama));
        let Some((plan, cause)) = begun.zip(cause).filter(|_| pursuit.standing == Standing::Active) else {
            if pursuit.standing == Standing::Active || begun.is_none() {
                pursuit.standing = Standing::Waiting;
            }
            return;
        };
        pursuit.standing = Standing::Frozen;
        let why = match cause {
            Interruption::Beat => "The story controller has started a beat.".to_owned(),
            Interruption::Goal(rival) => format!("`{}` is more pressing.", &drama.names.goals[rival]),
            Interruption::Errand(who) => format!("{} has something more pressing to do.", drama.name(who)),
        };
        for who in pursuit.parties().iter() {
            self.decide(Some(who), Turn::Freeze, &drama.names.goals[goal], why.clone());
        }
        // A beat waits for nothing.
        if !matches!(cause, Interruption::Beat) {
            self.pass_over(at, &plan.freeze, "freezes", drama);
        }
    }

    fn take_up(&mut self, at: usize, drama: &Drama) {
        let pursuit = &mut self.now.pursuits[at];
        let was_frozen = std::mem::replace(&mut pursuit.standing, Standing::Active) == Standing::Frozen;
        let (parties, intention) = (pursuit.parties(), pursuit.innermost_mut());
        if let Some(plan) = begun_plan(intention, drama).filter(|_| was_frozen) {
            intention.resuming = plan.resume.clone();
            let goal = &drama.names.goals[intention.goal];
            parties.iter().for_each(|who| self.decide(Some(who), Turn::Resume, goal, "Nothing is more pressing now."));
        }
    }
}
