//! What the page asks for when something has been dragged.

use std::sync::Arc;

use footlights_world::{PersonId, Point, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::people::Wish;
use super::{Subject, nth};
use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct CorrectPlan {
    scene: usize,
    /// That of the plan which it was made on.
    revision: u64,
    time: f64,
    change: PlanChange,
}

/// Each `index` is a place in the scene's own list. What is not given stays as it is.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum PlanChange {
    Person {
        index: usize,
        at: Option<[f32; 2]>,
        facing: Option<f32>,
    },
    Step {
        index: usize,
        via: Option<Vec<[f32; 2]>>,
        at: Option<[f32; 2]>,
    },
    Thing {
        index: usize,
        at: [f32; 2],
        facing: Option<f32>,
    },
    /// With no index it is a new one, and with no size a mark.
    Region {
        index: Option<usize>,
        name: String,
        at: [f32; 2],
        size: Option<[f32; 2]>,
    },
    Shot {
        index: usize,
        at: [f32; 2],
    },
    Unpin {
        of: PlanPart,
        index: usize,
    },
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
enum PlanPart {
    Person,
    Step,
    Thing,
    Region,
    Shot,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanCorrection {
    #[serde(flatten)]
    correction: Correction,
    /// The moment at which its effect is best seen, if that is not the one at which it was made.
    shows_at: Option<f64>,
}

/// A change that is ready to be saved.
pub struct Rewrite {
    /// To follow "Undo".
    pub label: String,
    /// The whole of the set file.
    pub text: String,
    pub sight: Sight,
}

/// Where to look for the effect of a change. Each offset is the byte of the script at which a pin's words start.
#[derive(Clone, Copy)]
pub enum Sight {
    Here,
    Arrival { who: PersonId, offset: u32 },
    Walk { who: PersonId, offset: u32 },
    Shot { offset: u32 },
}

impl Request for CorrectPlan {
    type Reply = PlanCorrection;

    fn answer(self, studio: &Arc<Studio>) -> Result<PlanCorrection, Refusal> {
        let stale = || Refusal::stale("the play changed while that was being moved").with_hint("try again");
        let draft = Some(studio.fresh_draft()?).filter(|it| it.papers.revision == self.revision).ok_or_else(stale)?;
        let subject = Subject::of(&draft, self.scene)?;
        let time = Time::from(self.time.clamp(0.0, subject.scene.length.into()));
        let Rewrite { label, text, sight } = self.change.written(subject, time)?;
        let correction = studio
            .correct(&label, |draft, _| (draft.papers.revision == self.revision).then_some(text).ok_or_else(stale))?;
        let shows_at = studio.fresh_draft().ok().and_then(|it| sight.moment(Subject::of(&it, self.scene).ok()?, time));
        Ok(PlanCorrection { correction, shows_at: shows_at.map(f64::from) })
    }
}

impl PlanChange {
    fn written(self, subject: Subject, time: Time) -> Result<Rewrite, Refusal> {
        let person = |index| nth(&subject.scene.company, index).map(|_| PersonId(index));
        match self {
            Self::Person { index, at, facing } => {
                subject.place_person(person(index)?, time, &Wish { at: at.map(Point::from), facing, via: None })
            }
            Self::Step { index, via, at } => {
                let via = via.map(|via| via.into_iter().map(Point::from).collect());
                subject.shape_walk(index, &Wish { at: at.map(Point::from), facing: None, via })
            }
            Self::Thing { index, at, facing } => subject.move_thing(index, at.into(), facing),
            Self::Region { index, name, at, size } => subject.set_mark(index, &name, at.into(), size.map(Point::from)),
            Self::Shot { index, at } => subject.place_camera(index, time, at.into()),
            Self::Unpin { of: PlanPart::Person, index } => subject.unpin_person(person(index)?, time),
            Self::Unpin { of: PlanPart::Step, index } => subject.unpin_walk(index),
            Self::Unpin { of: PlanPart::Thing, index } => subject.put_back(index),
            Self::Unpin { of: PlanPart::Region, index } => subject.remove_mark(index),
            Self::Unpin { of: PlanPart::Shot, index } => subject.unpin_shot(index),
        }
    }
}

impl Sight {
    fn moment(self, subject: Subject, now: Time) -> Option<Time> {
        let tenure = |who, offset: u32| {
            subject.tenures().into_iter().filter(|it| it.who == who).min_by_key(|it| it.offset.abs_diff(offset))
        };
        match self {
            Self::Here => None,
            Self::Arrival { who, offset } => {
                // They may be off again at once, and the pin should still be seen to hold.
                tenure(who, offset).map(|it| it.arrival.min(it.during.end - Time::millis(20)).max(it.during.start))
            }
            Self::Walk { who, offset } => {
                let walk = &subject.scene.steps[tenure(who, offset)?.first_cross?];
                (now >= walk.end).then_some(walk.start)
            }
            Self::Shot { offset } => {
                let call = subject.scene.camera_calls.iter().min_by_key(|it| it.origin.span.start.abs_diff(offset))?;
                (!(call.start..call.end).contains(&now)).then(|| call.start.towards(call.end, 0.5))
            }
        }
    }
}

impl<'a> Subject<'a> {
    /// The set file as it stands.
    pub(super) fn text(self) -> &'a str {
        self.draft.production.set_file().text()
    }
}

impl Rewrite {
    pub fn in_view(label: String, text: String) -> Self {
        Self { label, text, sight: Sight::Here }
    }
}

pub fn not_pinned(name: &str) -> Refusal {
    Refusal::new(format!("{name} is not pinned here"))
}
