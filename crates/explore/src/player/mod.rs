//! Plays a role with nobody at the controls: by chance, in search of new stories, or in search of some sort of story.
//!
//! What a player learns comes from the logs of its earlier stories alone, so an exploration can be taken up again.

mod explorer;
mod seeker;
mod steering;

use footlights_mind::{Condition, Control, Drama, Input, Story};
use footlights_world::{Dice, PersonId};

use crate::abstraction;
use crate::log::Log;
use explorer::Explorer;
use seeker::Seeker;
use steering::steer;

/// The label that says, by "yes" or "no", whether a story is one that a search was for.
const SOUGHT: &str = "sought";

pub enum Player {
    /// Nobody: the role is left to its own mind.
    Mind,
    /// The drama's own random player, as with `--random`.
    Random,
    Explorer(Explorer),
    Seeker(Seeker),
}

impl Player {
    pub fn explorer() -> Self {
        Self::Explorer(Explorer::default())
    }

    /// For stories of which a condition comes to `is_wanted` in the end.
    pub fn seeker(condition: Condition, is_wanted: bool) -> Self {
        Self::Seeker(Seeker::new(condition, is_wanted))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Mind => "mind",
            Self::Random => "random",
            Self::Explorer(_) => "explorer",
            Self::Seeker(_) => "search",
        }
    }

    pub fn learns(&self) -> bool {
        matches!(self, Self::Explorer(_) | Self::Seeker(_))
    }

    pub fn learn(&mut self, log: &Log) {
        match self {
            Self::Explorer(explorer) => explorer.learn(log),
            Self::Seeker(seeker) => seeker.learn(log),
            Self::Mind | Self::Random => {}
        }
    }

    /// Plays one story to its end.
    pub fn play(&self, id: String, seed: u64, who: PersonId, drama: &Drama) -> (Story, Log) {
        let (mut story, dice, mut choices) = (Story::new(drama, seed), Dice::new(seed).about("player"), Vec::new());
        // Only a story that is over refuses to be handed on.
        let mut hand = |who, control| _ = story.give(who, Input::Hand(control), drama);
        match self {
            Self::Mind => hand(drama.player(), Control::Mind),
            Self::Random => hand(who, Control::Random),
            Self::Explorer(_) | Self::Seeker(_) => hand(who, Control::Player),
        }
        match self {
            Self::Explorer(explorer) => choices = steer(&mut story, who, drama, dice, &mut explorer.policy(dice)),
            Self::Seeker(seeker) => choices = steer(&mut story, who, drama, dice, &mut seeker.policy(dice)),
            Self::Mind | Self::Random => story.play_out(drama),
        }
        let mut log = abstraction::of_a_story(id, &story.chronicle_so_far());
        (log.choices, log.passages) = (choices, story.passages_played().collect());
        log.labels.insert("player".into(), self.name().into());
        if let Self::Seeker(seeker) = self {
            log.labels.insert(SOUGHT.into(), if seeker.is_after(&story, drama) { "yes" } else { "no" }.into());
        }
        (story, log)
    }
}

pub fn was_sought(log: &Log) -> bool {
    log.label(SOUGHT) == Some("yes")
}
