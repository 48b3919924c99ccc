//! The ground plan: what it shows of a scene, and the corrections that are made by dragging things about on it.

mod anchoring;
mod cameras;
mod change;
mod furniture;
mod people;
mod pinning;
mod scenery;
mod traffic;

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_world::{PlayedScene, Point, Tracks};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Refusal;
use crate::counter::{Counter, Request};
use crate::draft::Draft;
use crate::project::Kind;
use crate::studio::Studio;

pub fn offer(counter: &mut Counter) {
    counter.offer::<AskPlan>();
    counter.offer::<cameras::AskPlanShots>();
    counter.offer::<change::CorrectPlan>();
}

#[derive(Deserialize, TS)]
struct AskPlan {
    scene: usize,
}

/// A whole scene from above, so that playing it asks nothing more of the server.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Plan {
    scene: usize,
    revision: u64,
    is_in_feet: bool,
    can_move_things: bool,
    can_pin: bool,
    #[serde(flatten)]
    ground: scenery::PlanGround,
    things: Vec<scenery::PlanThing>,
    people: Vec<traffic::PlanPerson>,
}

/// One scene of a draft.
#[derive(Clone, Copy)]
struct Subject<'a> {
    draft: &'a Draft,
    index: usize,
    scene: &'a PlayedScene,
}

impl Request for AskPlan {
    type Reply = Plan;

    fn answer(self, studio: &Arc<Studio>) -> Result<Plan, Refusal> {
        let draft = studio.draft()?;
        let subject = Subject::of(&draft, self.scene)?;
        let tracks = Tracks::new(subject.scene);
        Ok(Plan {
            scene: self.scene,
            revision: draft.papers.revision,
            is_in_feet: subject.scene.set.unit == footlights_world::Unit::Feet,
            can_move_things: draft.papers.first(Kind::Set).is_some(),
            can_pin: draft.production.script().is_some(),
            ground: subject.ground(),
            things: subject.things(&tracks),
            people: subject.people(&tracks),
        })
    }
}

impl<'a> Subject<'a> {
    fn of(draft: &'a Draft, index: usize) -> Result<Self, Refusal> {
        Ok(Self { draft, index, scene: draft.scene(index)? })
    }
}

/// To the centimetre, which halves what is sent.
fn rounded(point: Point) -> [f32; 2] {
    point.to_array().map(|metres| (metres * 100.0).round() / 100.0)
}

/// The member of one of a scene's lists that the page means.
fn nth<T>(list: &[T], index: usize) -> Result<&T, Refusal> {
    list.get(index).ok_or_else(|| Refusal::stale("that is no longer on the plan"))
}
