//! The animation graph, with the way from each of its nodes to the inspector.

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_world::{Cause, Graph, NodeSort, PlayedScene, SituationNode, Timing};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::wording::spaced;
use super::{Inspected, InspectedKind};
use crate::Refusal;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskGraph {
    scene: usize,
}

#[derive(Serialize, TS)]
pub struct AnimationGraph {
    moments: Vec<GraphMoment>,
    /// In order of starting.
    nodes: Vec<GraphNode>,
}

#[derive(Serialize, TS)]
struct GraphMoment {
    start: f64,
    /// How it follows the one before.
    cue: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct GraphNode {
    moment: usize,
    subject: String,
    /// A group's `creation` or `control`, an `individual` or an `event`.
    sort: &'static str,
    telling: String,
    people: usize,
    start: f64,
    end: f64,
    /// Indices into the nodes.
    follows: Vec<usize>,
    reacts_to: Option<usize>,
    of: Option<Inspected>,
}

impl Request for AskGraph {
    type Reply = AnimationGraph;

    fn answer(self, studio: &Arc<Studio>) -> Result<AnimationGraph, Refusal> {
        let draft = studio.draft()?;
        let scene = draft.scene(self.scene)?;
        let Graph { moments, situations } = Graph::of(scene, draft.production.entries());
        let nodes = situations.into_iter().enumerate().map(|(index, node)| GraphNode {
            moment: moments.partition_point(|moment| moment.situations.end <= index),
            of: record_of(&node, scene),
            subject: if node.sort == NodeSort::Event { spaced(&node.subject) } else { node.subject },
            sort: node.sort.name(),
            telling: node.telling,
            people: node.people.len(),
            start: node.start.into(),
            end: node.end.into(),
            follows: node.follows,
            reacts_to: node.reacts_to,
        });
        let nodes = nodes.collect();
        let moments = moments.iter().map(|it| GraphMoment { start: it.start.into(), cue: cue_in_words(it.timing) });
        Ok(AnimationGraph { moments: moments.collect(), nodes })
    }
}

pub fn cue_in_words(timing: Timing) -> String {
    match timing {
        Timing::Already => "at the opening".to_owned(),
        Timing::With => "meanwhile".to_owned(),
        Timing::After => "then".to_owned(),
        Timing::Later(by) => format!("after {} s", by.seconds()),
        Timing::OnArrival => "on arrival".to_owned(),
    }
}

fn record_of(node: &SituationNode, scene: &PlayedScene) -> Option<Inspected> {
    let (kind, index) = match node.sort {
        NodeSort::Event => (InspectedKind::Incident, scene.incidents.iter().position(|it| it.origin == node.origin)),
        NodeSort::Individual => {
            let index = scene.steps.iter().rposition(|it| it.origin == node.origin && it.cause == Cause::Direction);
            (InspectedKind::Step, index)
        }
        NodeSort::Creation | NodeSort::Control => {
            let index = scene.situations.iter().position(|it| it.group == node.subject && it.start == node.start);
            (InspectedKind::Situation, index)
        }
    };
    Some(kind.at(index?))
}
