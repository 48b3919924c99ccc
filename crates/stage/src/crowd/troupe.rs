//! A group at one behaviour, from when it is mustered until its last member is taken from it.

use footlights_steering::Solid;
use footlights_world::{Dice, Ensemble, Intent, Origin, PersonId, Point, Request, Time, Timing};
use serde::{Deserialize, Serialize};

use super::formation::Slot;
use super::road::Road;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Troupe {
    pub order: Ensemble,
    pub cueing: Cueing,
    /// Its index among the scene's situations, while that lasts.
    pub situation: Option<usize>,
    /// A behaviour in the library. After a journey, it is no longer the one that was ordered.
    pub behaviour: String,
    pub members: Vec<PersonId>,
    pub focus: Focus,
    /// Where its focus is at this tick.
    pub looks_to: Point,
    /// The middle of its ground, and how far that reaches.
    pub centre: Point,
    pub radius: f32,
    /// The ground that other groups keep off.
    pub claim: Option<Solid>,
    pub bound: Bound,
    pub road: Road,
    pub start: Time,
    pub arrived: Option<Time>,
    /// How many seconds it is watched for after that.
    pub dwell: f32,
    /// When it leaves off of its own accord.
    pub until: Option<Time>,
    /// For each knot, who has the floor and until when.
    pub turns: Vec<(Option<PersonId>, Time)>,
    /// When its motion next changes: the queue moves up, or someone else may be "it".
    pub next_change: Time,
    /// What its members were doing before an event interrupted them, with that event.
    pub resumes: Option<(String, Box<Ensemble>, Cueing)>,
    pub dice: Dice,
}

/// What set a troupe going.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Cueing {
    pub origin: Origin,
    pub timing: Timing,
    /// A sentence for the writer.
    pub why: String,
    /// The curtain is down, so people are simply put where they are wanted.
    pub is_opening: bool,
    /// It is only there to serve another, and is no situation of its own.
    pub is_incidental: bool,
    /// The writer did not ask for it, and so is not told if it goes badly.
    pub is_reaction: bool,
    /// The seconds before anyone acts on it.
    pub delay: f32,
}

/// What a troupe attends to.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) enum Focus {
    /// Whoever has the stage.
    #[default]
    Stage,
    Ground(Solid),
    People(Vec<PersonId>),
}

/// Where a troupe that travels is bound for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) enum Bound {
    #[default]
    Nowhere,
    /// The places that it will take up.
    Places(Vec<Slot>),
    /// An index among the gates.
    Off(usize),
    /// From one spot to another of some ground, for as long as it goes on.
    About(Solid),
    /// Round and round the outline of a solid.
    Round(Solid),
}

impl Cueing {
    pub fn of(intent: &Intent) -> Self {
        let words = match &intent.request {
            Request::Ensemble(order) => &order.words,
            Request::Befall(befalling) => &befalling.words,
            _ => "",
        };
        let why = match words.trim_end_matches(['.', ',', ';']) {
            "" => "The script implies this.".to_owned(),
            words => format!("The script says \"{words}\"."),
        };
        Self { origin: intent.origin, timing: intent.timing, why, ..Self::default() }
    }

    pub fn incidental(&self) -> Self {
        Self { is_incidental: true, ..self.clone() }
    }
}
