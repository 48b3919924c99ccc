//! Every measure of a production, for the whole and for each scene.

use footlights_world::{PlayedScene, Time};
use serde::Serialize;

use crate::trace::part_of;
use crate::{Fault, Movement, Sightlines, Spacing, Trace, faults};

/// Times are on the production's clock.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Measures {
    /// Whether there is no fault, and the speakers are seldom enough hidden.
    pub passes: bool,
    pub player: Option<String>,
    #[serde(flatten)]
    pub whole: Figures,
    pub scenes: Vec<SceneMeasures>,
    pub faults: Vec<Fault>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SceneMeasures {
    pub number: usize,
    pub heading: String,
    pub opens: Time,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Figures {
    pub length: Time,
    #[serde(flatten)]
    pub spacing: Spacing,
    pub sightlines: Sightlines,
    pub movement: Movement,
    pub fault_count: usize,
}

impl Measures {
    /// `scenes` come with the times at which they open. `player` is the name of a role.
    pub fn of(scenes: &[(Time, &PlayedScene)], player: Option<&str>) -> Self {
        let mut measures = Self { player: player.map(str::to_owned), ..Self::default() };
        for &(opens, scene) in scenes {
            let (alone, mut faults) = ([(opens, scene)], faults(scene));
            let (cast, frames) = Trace::sample(&alone, |person| person.group.is_none());
            let mut figures = Figures {
                length: scene.length,
                spacing: Spacing::of(frames, player.and_then(|player| part_of(player, &cast))),
                sightlines: Sightlines::of(scene),
                movement: Movement::of(scene),
                fault_count: faults.len(),
            };
            let stretches = (faults.iter_mut().map(|fault| [&mut fault.start, &mut fault.end]))
                .chain(figures.sightlines.worst.iter_mut().map(|masking| [&mut masking.start, &mut masking.end]))
                .chain(figures.movement.longest_stillness.iter_mut().map(|lull| [&mut lull.start, &mut lull.end]));
            stretches.flatten().for_each(|time| *time += opens);

            measures.whole.add(&figures);
            measures.faults.append(&mut faults);
            measures.scenes.push(SceneMeasures {
                number: scene.number,
                heading: scene.heading.clone(),
                opens,
                figures,
            });
        }
        let hidden = measures.whole.sightlines.hidden.value().unwrap_or(0.0);
        measures.passes = measures.faults.is_empty() && hidden < Sightlines::MOST_HIDDEN;
        measures
    }
}

impl Figures {
    fn add(&mut self, other: &Self) {
        self.length += other.length;
        self.spacing += other.spacing;
        self.sightlines += &other.sightlines;
        self.movement += &other.movement;
        self.fault_count += other.fault_count;
    }
}
