//! What a player can do with whatever they point out on the stage.

use footlights_library::action::Kind;
use footlights_stage::Impulse;
use footlights_world::{PersonId, PlayedScene, Point, Posture, Target, ThingId, Time, Tracks, Whereabouts};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::cue::Task;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "RehearsalDeed")]
pub struct Deed {
    pub verb: Verb,
    pub aim: Aim,
    /// The index in the set of what is put down or given.
    pub prop: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "RehearsalVerb")]
pub enum Verb {
    Go,
    Look,
    Point,
    Take,
    Put,
    Give,
    Sit,
    Stand,
}

/// Indices are into the scene's company and set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "RehearsalAim")]
pub enum Aim {
    Floor { at: [f32; 2] },
    Person { index: usize },
    Thing { index: usize },
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "RehearsalChoice")]
pub struct Choice {
    pub label: String,
    pub deed: Deed,
}

/// What makes sense for someone as things stand at `time`, the likeliest first.
pub fn choices(who: PersonId, aim: Aim, scene: &PlayedScene, time: Time) -> Vec<Choice> {
    let tracks = Tracks::new(scene);
    let (Some(stance), Some(target)) = (tracks.stance(who, time), aim.target(scene)) else { return Vec::new() };
    let things = &scene.set.things;
    let held_by = |holder: PersonId| {
        let is_held = |&prop: &usize| matches!(tracks.whereabouts(ThingId(prop), time), Whereabouts::Held { by, .. } if by == holder);
        (0..things.len()).filter(is_held).map(|prop| (prop, &things[prop].name)).collect::<Vec<_>>()
    };
    let mut choices = Vec::new();
    let mut offer = |verb, aim, prop, label| choices.push(Choice { label, deed: Deed { verb, aim, prop } });
    let name = match (target, scene.name_of(target)) {
        (Target::Thing(_), Some(name)) => format!("the {name}"),
        (_, name) => name.unwrap_or_default().to_owned(),
    };
    match target {
        Target::Person(other) if other == who => {}
        Target::Person(other) => {
            offer(Verb::Go, aim, None, format!("Go to {name}"));
            for (prop, own) in held_by(who) {
                offer(Verb::Give, aim, Some(prop), format!("Give {name} the {own}"));
            }
            for (index, theirs) in held_by(other) {
                offer(Verb::Take, Aim::Thing { index }, None, format!("Take the {theirs}"));
            }
        }
        Target::Thing(id) => {
            let thing = &things[id.0];
            // What lies on a table is too small for a finger to be sure of.
            let lies_on_it = |&prop: &usize| match tracks.whereabouts(ThingId(prop), time) {
                Whereabouts::Resting { at, .. } if things[prop].grip.is_some() => {
                    prop == id.0 || (thing.surface.is_some() && thing.footprint().distance(at.truncate()) <= 0.0)
                }
                _ => false,
            };
            for (prop, own) in held_by(who).into_iter().filter(|_| thing.surface.is_some()) {
                offer(Verb::Put, aim, Some(prop), format!("Put the {own} on {name}"));
            }
            for index in (0..things.len()).filter(lies_on_it) {
                offer(Verb::Take, Aim::Thing { index }, None, format!("Pick up the {}", things[index].name));
            }
            if !thing.seats.is_empty() && !matches!(stance.posture, Posture::Sitting { on, .. } if on == Some(id)) {
                offer(Verb::Sit, aim, None, format!("Sit on {name}"));
            }
            offer(Verb::Go, aim, None, format!("Go to {name}"));
        }
        _ => {
            offer(Verb::Go, aim, None, "Go there".to_owned());
            for (prop, own) in held_by(who) {
                offer(Verb::Put, aim, Some(prop), format!("Put the {own} down there"));
            }
        }
    }
    if target == Target::Person(who) {
        for (prop, own) in held_by(who) {
            offer(Verb::Put, Aim::Floor { at: stance.point().into() }, Some(prop), format!("Put the {own} down"));
        }
    } else {
        let at = if name.is_empty() { "there".to_owned() } else { format!("at {name}") };
        offer(Verb::Look, aim, None, format!("Look {at}"));
        offer(Verb::Point, aim, None, format!("Point {at}"));
    }
    if stance.posture != Posture::Standing {
        offer(Verb::Stand, aim, None, "Stand up".to_owned());
    }
    choices
}

impl Deed {
    /// `None` if it is of someone or something that the scene has not.
    pub fn impulse(self, scene: &PlayedScene) -> Option<Impulse<'static>> {
        let target = self.aim.target(scene)?;
        let prop = || Aim::Thing { index: self.prop? }.target(scene);
        let (action, object, goal) = match (self.verb, target) {
            (Verb::Go, Target::Spot(spot)) => return Some(Impulse::Go(spot.truncate())),
            (Verb::Go, _) => ("cross", None, Some(target)),
            (Verb::Look, _) => ("look", None, Some(target)),
            (Verb::Point, _) => ("point", None, Some(target)),
            (Verb::Take, _) => ("take", Some(target), None),
            (Verb::Put, _) => ("put", Some(prop()?), Some(target)),
            (Verb::Give, _) => ("give", Some(prop()?), Some(target)),
            (Verb::Sit, _) => ("sit", None, Some(target)),
            (Verb::Stand, _) => ("stand", None, None),
        };
        Some(Impulse::Act { action, object, goal })
    }

    /// Whether it is a way of doing what a cue asks. A move to the wrong place is one, and is left to the notes.
    pub fn answers(self, task: Task, scene: &PlayedScene) -> bool {
        let Task::Business { kind, target } = task else { return false };
        let is_as_meant = target.is_none() || target == self.aim.target(scene);
        match self.verb {
            Verb::Go => kind == Kind::Move,
            Verb::Look => kind == Kind::Look,
            Verb::Point => kind == Kind::Point,
            Verb::Take => kind == Kind::Take && is_as_meant,
            Verb::Put => kind == Kind::Put,
            Verb::Give => kind == Kind::Give && is_as_meant,
            Verb::Sit => kind == Kind::Sit,
            Verb::Stand => kind == Kind::Stand,
        }
    }
}

impl Aim {
    fn target(self, scene: &PlayedScene) -> Option<Target> {
        match self {
            Self::Person { index } => (index < scene.company.len()).then_some(Target::Person(PersonId(index))),
            Self::Thing { index } => (index < scene.set.things.len()).then_some(Target::Thing(ThingId(index))),
            Self::Floor { at } => {
                let wanted = Some(Point::from(at)).filter(|point| point.is_finite())?;
                let nearest = scene.set.places.iter().map(|place| place.floor().nearest(wanted));
                let point = nearest.min_by(|one, other| one.distance(wanted).total_cmp(&other.distance(wanted)))?;
                Some(Target::Spot(point.extend(scene.set.height_at(point))))
            }
        }
    }
}
