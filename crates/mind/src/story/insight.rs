//! Lays a character's mind open for its author: what they are after, what they feel and why, and why they did a thing.

use footlights_world::{Decision, PersonId, Stirring, Time, Turn};
use serde::{Deserialize, Serialize};

use super::Story;
use crate::affairs::{Event, Pursuit, Standing};
use crate::affect::{Appraisal, Heart, Prospect, mood_at};
use crate::drama::Drama;
use crate::drama::model::{Destination, Step, admits};

/// How far back a chain of reasons is followed.
const MOST_REASONS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub struct Insight {
    /// The most pressing first.
    pub aims: Vec<Aim>,
    /// The strongest first.
    pub emotions: Vec<Felt>,
    pub mood: Option<String>,
    pub rules: Vec<Reaction>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Aim {
    /// The goal, and then each that is pursued for the sake of the one before.
    pub goals: Vec<String>,
    pub priority: f32,
    /// "active", "waiting" or "frozen".
    pub standing: &'static str,
    /// The steps of its plan that are still to be taken.
    pub steps: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Felt {
    pub emotion: String,
    pub intensity: f32,
    /// Each with what is left of it.
    pub causes: Vec<(String, f32)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reaction {
    pub rule: String,
    pub is_on: bool,
    pub fired: Option<Time>,
}

/// How an event struck someone.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Appraised {
    /// That of the stirrings that came of it.
    number: u32,
    event: Event,
    /// How desirable, praiseworthy and attractive it was, and how fortunate for another.
    amounts: [f32; 4],
    prospect: Option<String>,
}

impl Appraised {
    pub fn new(number: u32, event: Event, appraisal: &Appraisal) -> Self {
        let prospect = appraisal.prospect.as_ref().map(|(name, prospect)| match prospect {
            Prospect::Likely(likely) => format!("`{name}` is {:.0}% likely", likely * 100.0),
            Prospect::Settled(true) => format!("`{name}` has come true"),
            Prospect::Settled(false) => format!("`{name}` has not come true"),
        });
        let amounts = [appraisal.desirable, appraisal.praise, appraisal.attraction, appraisal.fortune];
        Self { number, event, amounts, prospect }
    }

    fn terms(&self) -> impl Iterator<Item = String> {
        let amounts = ["desirable", "praise", "attraction", "fortune"].into_iter().zip(self.amounts);
        amounts.filter(|it| it.1 != 0.0).map(|(name, it)| format!("{name} {it:+.2}")).chain(self.prospect.clone())
    }
}

impl Story {
    pub fn insight(&self, who: PersonId, drama: &Drama) -> Insight {
        let heart = &self.now.minds[who.0].heart;
        let own = self.now.pursuits.iter().filter(|pursuit| pursuit.parties().has(who));
        let mut aims: Vec<_> = own.map(|pursuit| aim(pursuit, drama)).collect();
        aims.sort_by(|one, other| other.priority.total_cmp(&one.priority));
        let felt = |(emotion, intensity): (&str, f32)| {
            let stirrings = heart.stirrings().iter().filter(|it| it.emotion == emotion && it.intensity > 0.0);
            let causes = stirrings.map(|it| (self.cause_of(it, drama), it.intensity)).collect();
            Felt { emotion: emotion.to_owned(), intensity, causes }
        };
        let mut emotions: Vec<_> = heart.emotions().map(felt).collect();
        emotions.sort_by(|one, other| other.intensity.total_cmp(&one.intensity));
        let rules = self.rules[who.0].iter().enumerate();
        let rules = rules.filter(|&(index, _)| admits(&drama.book.rules[index].trigger.roles, who));
        let rules = rules.map(|(index, it)| Reaction {
            rule: drama.names.rules[index].to_owned(),
            is_on: it.is_on,
            fired: it.fired,
        });
        let mood = mood_at(heart.mood, drama.library).map(|(name, _)| name.to_owned());
        Insight { aims, emotions, mood, rules: rules.collect() }
    }

    /// The decision at an index of the chronicle, and then each earlier one that the last came of.
    pub fn reasons(&self, index: usize) -> Vec<(usize, &Decision)> {
        let decisions = &self.chronicle.decisions;
        let cause = |&at: &usize| {
            let effect = &decisions[at];
            let is_cause = |earlier: &Decision| match (effect.turn, earlier.turn) {
                (Turn::Start | Turn::Resume, Turn::Adopt) if earlier.about == effect.about => true,
                (Turn::Start | Turn::Resume, _) | (_, Turn::Freeze | Turn::Resume | Turn::Drop) => false,
                _ => effect.why.contains(&format!("`{}`", earlier.about)),
            };
            // Two who have one plan take it up in the name of one of them.
            let own = decisions[..at].iter().rposition(|earlier| earlier.who == effect.who && is_cause(earlier));
            own.or_else(|| decisions[..at].iter().rposition(is_cause))
        };
        let chain = std::iter::successors((index < decisions.len()).then_some(index), cause);
        chain.take(MOST_REASONS).map(|at| (at, &decisions[at])).collect()
    }

    fn cause_of(&self, stirring: &Stirring, drama: &Drama) -> String {
        let appraisals: Vec<_> = self.appraised.iter().filter(|it| it.number == stirring.event).collect();
        let is_bodily = drama.library.emotion.get(&stirring.emotion).is_some_and(|emotion| emotion.bodily);
        match (appraisals.first(), &stirring.topic) {
            (Some(Appraised { event, .. }), _) => {
                let terms = Vec::from_iter(appraisals.iter().flat_map(|it| it.terms())).join(", ");
                format!("`{}`, by {}: {terms}", &drama.names.tags[event.tag], drama.name(event.doer))
            }
            (None, _) if is_bodily => "the state of their body".to_owned(),
            (None, _) if stirring.event == Heart::EXPRESSED => "the expression that their player has chosen".to_owned(),
            (None, topic) => format!("a memory{}", topic.as_ref().map_or(String::new(), |it| format!(" of {it}"))),
        }
    }
}

fn aim(pursuit: &Pursuit, drama: &Drama) -> Aim {
    let (names, intention) = (&drama.names, pursuit.innermost());
    let written = |step: usize| match drama.book.steps[step] {
        Step::Do { what, .. } => names.tags[what].to_owned(),
        Step::Go { to: Destination::Place(place), .. } => format!("go {}", &names.places[place]),
        Step::Go { to: Destination::Person(_), .. } => "go to someone".to_owned(),
        Step::Go { to: Destination::Away, .. } => "go away".to_owned(),
        Step::Wait(length) => format!("wait {}", length.seconds()),
        Step::Pursue(goal) => format!("pursue {}", &names.goals[goal]),
    };
    Aim {
        goals: pursuit.intentions.iter().map(|it| names.goals[it.goal].to_owned()).collect(),
        priority: pursuit.priority,
        standing: match pursuit.standing {
            Standing::Active => "active",
            Standing::Waiting => "waiting",
            Standing::Frozen => "frozen",
        },
        steps: intention.resuming.clone().chain(intention.steps.clone()).map(written).collect(),
    }
}
