//! The animation graph of each scene, as JSON.

use footlights_library::Library;
use footlights_world::{Graph, PlayedScene, Route, SituationNode, Time, TimeNode, Timing};
use serde::Serialize;

/// The version of the report. Fields may be added to it without a new one.
const FORMAT: u32 = 1;

#[derive(Debug, Serialize)]
pub struct Graphs<'a> {
    format: u32,
    scenes: Vec<Scene<'a>>,
}

#[derive(Debug, Serialize)]
struct Scene<'a> {
    number: usize,
    heading: &'a str,
    start: Time,
    end: Time,
    time_nodes: Vec<Moment>,
    situation_nodes: Vec<Situation<'a>>,
}

#[derive(Debug, Serialize)]
struct Moment {
    id: usize,
    time: Time,
    cue: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<Time>,
    situations: Vec<usize>,
}

#[derive(Debug, Serialize)]
struct Situation<'a> {
    id: usize,
    sort: &'static str,
    subject: String,
    members: Vec<&'a str>,
    doing: String,
    partner: Option<String>,
    from: Option<String>,
    to: Option<String>,
    route: Route,
    start: Time,
    arrived: Option<Time>,
    end: Time,
    line: u32,
    words: String,
    follows: Vec<usize>,
    reacts_to: Option<usize>,
}

impl<'a> Graphs<'a> {
    /// Each scene comes with the moment at which it opens. Times are the production's, and ids count from 1 in a scene.
    pub fn of(scenes: &[(Time, &'a PlayedScene)], library: &Library) -> Self {
        let scene = |&(opens, scene): &(Time, &'a PlayedScene)| {
            let Graph { moments, situations } = Graph::of(scene, library);
            Scene {
                number: scene.number,
                heading: &scene.heading,
                start: opens,
                end: opens + scene.length,
                time_nodes: moments.into_iter().zip(1..).map(|(node, id)| Moment::of(node, id, opens)).collect(),
                situation_nodes: situations
                    .into_iter()
                    .zip(1..)
                    .map(|(node, id)| Situation::of(node, id, opens, scene))
                    .collect(),
            }
        };
        Self { format: FORMAT, scenes: scenes.iter().map(scene).collect() }
    }
}

impl Moment {
    fn of(node: TimeNode, id: usize, opens: Time) -> Self {
        let (cue, seconds) = match node.timing {
            Timing::Already => ("opening", None),
            Timing::After | Timing::With => ("then", None),
            Timing::Later(wait) => ("later", Some(wait)),
            Timing::OnArrival => ("on-arrival", None),
        };
        Self {
            id,
            time: opens + node.start,
            cue,
            seconds,
            situations: node.situations.map(|index| index + 1).collect(),
        }
    }
}

impl<'a> Situation<'a> {
    fn of(node: SituationNode, id: usize, opens: Time, scene: &'a PlayedScene) -> Self {
        Self {
            id,
            sort: node.sort.name(),
            subject: node.subject,
            members: node.people.iter().map(|who| scene.company[who.0].name.as_str()).collect(),
            doing: node.doing,
            partner: node.partner,
            from: node.from,
            to: node.to,
            route: node.route,
            start: opens + node.start,
            arrived: node.arrived.map(|time| opens + time),
            end: opens + node.end,
            line: node.origin.line,
            words: node.words,
            follows: node.follows.iter().map(|index| index + 1).collect(),
            reacts_to: node.reacts_to.map(|index| index + 1),
        }
    }
}
