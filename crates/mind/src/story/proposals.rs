//! Puts a proposal to whom it is made, and has it answered: by their player, by chance or by their own mind.

use footlights_world::{PersonId, Time, Turn};
use serde::{Deserialize, Serialize};

use super::turns::{ANSWER, Errand};
use super::{Choice, Input, Story};
use crate::affairs::Control;
use crate::drama::Drama;
use crate::drama::model::{Party, Step};
use crate::formula::Parties;

/// How long a proposal waits for a player before their mind answers it.
const PATIENCE: Time = Time::millis(20_000);

/// A proposal that waits for a player's answer. Nothing else is done in that place meanwhile.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Question {
    action: usize,
    by: PersonId,
    pub of: PersonId,
    lapses: Time,
}

impl Story {
    /// Whether a proposal is waiting for their answer.
    pub fn is_asked(&self, who: PersonId) -> bool {
        self.questions.iter().any(|question| question.of == who)
    }

    /// Whether a proposal is being made to them, which they will then have to answer.
    pub fn is_being_asked(&self, who: PersonId, drama: &Drama) -> bool {
        let proposes = |action: usize| drama.book.actions[action].proposal.is_some();
        self.doings.iter().any(|doing| doing.target == Some(who) && doing.action.is_some_and(proposes))
    }

    pub(super) fn put_question(&mut self, action: usize, by: PersonId, of: PersonId, drama: &Drama) {
        let question = Question { action, by, of, lapses: self.now.time + PATIENCE };
        match self.control(of) {
            // The story controller's script cannot be derailed by an answer.
            _ if self.held(drama).has(of) => {}
            Control::Player if !self.is_asked(of) => self.questions.push(question),
            _ => self.answer_unasked(question, drama),
        }
    }

    /// Has minds answer what their players have not.
    pub(super) fn answer_lapsed(&mut self, drama: &Drama) {
        let (time, minds) = (self.now.time, &self.now.minds);
        let unanswered =
            self.questions.extract_if(.., |it| it.lapses <= time || minds[it.of.0].control != Control::Player);
        for question in unanswered.collect::<Vec<_>>() {
            self.answer_unasked(question, drama);
        }
    }

    fn answer_unasked(&mut self, question: Question, drama: &Drama) {
        let Some(proposal) = &drama.book.actions[question.action].proposal else { return };
        if self.control(question.of) == Control::Random {
            let is_yes = self.now.luck(question.action as u64).about("answer").chance(0.5);
            return self.answer(question, is_yes, "A random player chose it.", drama);
        }
        let is_yes = drama.holds(&proposal.accept, Parties::new(question.of, Some(question.by)), &self.now);
        let why = format!("`{}` {}.", proposal.accept.text(), if is_yes { "holds" } else { "does not hold" });
        self.answer(question, is_yes, &why, drama);
    }

    pub(super) fn answer(&mut self, question: Question, is_yes: bool, why: &str, drama: &Drama) {
        let action = &drama.book.actions[question.action];
        let Some(proposal) = &action.proposal else { return };
        let (what, turn) = if is_yes { (proposal.yes, Turn::Accept) } else { (proposal.no, Turn::Refuse) };
        let name = &drama.names.tags[action.tag];
        self.decide(Some(question.of), turn, name, why);
        let step = Step::Do { what, by: Party::Me, to: None, is_optional: true };
        let errand = Errand::new(question.of, Some(question.by), &[step], ANSWER, format!("It answers `{name}`."));
        self.errands.push(Errand { agreed: proposal.goal.filter(|_| is_yes), ..errand });
    }

    pub(super) fn answer_on_offer(&self, question: &Question, is_yes: bool, drama: &Drama) -> Choice {
        let proposal = drama.book.actions[question.action].proposal.as_ref();
        let tag = proposal.map(|proposal| if is_yes { proposal.yes } else { proposal.no });
        let mut answers =
            drama.book.actions.iter().filter(|action| tag.is_some_and(|it| drama.names.covers(it, action.tag)));
        let label = answers.find_map(|it| it.answer.as_deref().or(it.label.as_deref().filter(|_| Some(it.tag) == tag)));
        let label =
            drama.prompter.fill(label.unwrap_or(if is_yes { "Yes" } else { "No" }), question.of, Some(question.by));
        Choice { label, cost: 0.0, thing: None, input: Input::Answer(is_yes) }
    }
}
