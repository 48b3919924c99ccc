//! The animation graph of a scene, after Chen, Wong and Liu: its moments, and the situations that start at each.
//!
//! It is a view of the performance, and is never stored.

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_script::Span;

use crate::{Cause, Origin, PASSERS_BY, PersonId, PlayedScene, Route, Step, Target, Time, Timing};

/// What starts within this long of a moment starts at it.
const TOGETHER: Time = Time::millis(250);

#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    /// In order. Each leads to the next.
    pub moments: Vec<TimeNode>,
    /// In order of starting.
    pub situations: Vec<SituationNode>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TimeNode {
    pub start: Time,
    /// How it follows the one before. The opening is [`Timing::Already`].
    pub timing: Timing,
    /// Indices into the graph's situations.
    pub situations: std::ops::Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum NodeSort {
    /// A group is seen for the first time.
    Creation,
    /// A group that has been seen is given something new to do.
    Control,
    /// People with names do something by themselves.
    #[default]
    Individual,
    Event,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SituationNode {
    pub sort: NodeSort,
    /// The name of a group or an event, or those of some people.
    pub subject: String,
    pub people: Vec<PersonId>,
    /// A behaviour, an action or a skill in the library; or whether an event "begins" or "ends".
    pub doing: String,
    /// The same, for a sentence: "cheering for Group1 at the fountain".
    pub telling: String,
    pub partner: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub route: Route,
    pub start: Time,
    pub arrived: Option<Time>,
    pub end: Time,
    timing: Timing,
    pub origin: Origin,
    /// The writer's words, if any asked for it.
    pub words: String,
    /// The indices of the situations that its people were last in.
    pub follows: Vec<usize>,
    /// The index of the event that it is a reaction to.
    pub reacts_to: Option<usize>,
}

impl NodeSort {
    pub const ALL: [Self; 4] = [Self::Creation, Self::Control, Self::Individual, Self::Event];

    pub fn name(self) -> &'static str {
        match self {
            Self::Creation => "creation",
            Self::Control => "control",
            Self::Individual => "individual",
            Self::Event => "event",
        }
    }
}

impl Graph {
    pub fn of(scene: &PlayedScene, library: &Library) -> Self {
        let mut situations: Vec<_> =
            events(scene).chain(passers_by(scene)).chain(groups(scene, library)).chain(individuals(scene)).collect();
        situations.sort_by_key(|node| (node.start, node.origin.span.start, node.sort != NodeSort::Event));
        let (mut last_in, mut events) = (vec![None; scene.company.len()], BTreeMap::new());
        for (index, node) in situations.iter_mut().enumerate() {
            node.follows = node.people.iter().filter_map(|who| last_in[who.0].replace(index)).collect();
            node.follows.sort_unstable();
            node.follows.dedup();
            match node.sort {
                NodeSort::Event => _ = events.insert(node.origin.span, index),
                NodeSort::Control if node.follows.is_empty() => node.sort = NodeSort::Creation,
                NodeSort::Control => node.reacts_to = events.get(&node.origin.span).copied(),
                _ => {}
            }
            if node.reacts_to.is_none() && node.subject != PASSERS_BY && node.doing != ENDS {
                node.words = words_of(node.origin, scene);
            }
        }
        Self { moments: moments(&situations), situations }
    }
}

const BEGINS: &str = "begins";
const ENDS: &str = "ends";

fn moments(situations: &[SituationNode]) -> Vec<TimeNode> {
    let mut moments: Vec<TimeNode> = Vec::new();
    for (index, node) in situations.iter().enumerate() {
        // People take a little while to notice an event, but their reaction is part of its moment.
        let is_part_of = |moment: &&mut TimeNode| {
            node.start - moment.start <= TOGETHER || node.reacts_to.is_some_and(|it| moment.situations.contains(&it))
        };
        if let Some(moment) = moments.last_mut().filter(is_part_of) {
            moment.situations.end = index + 1;
            continue;
        }
        let timing = match node.timing {
            _ if node.start <= TOGETHER => Timing::Already,
            told @ (Timing::Later(_) | Timing::OnArrival) if node.reacts_to.is_none() => told,
            _ => Timing::After,
        };
        moments.push(TimeNode { start: node.start, timing, situations: index..index + 1 });
    }
    moments
}

fn events(scene: &PlayedScene) -> impl Iterator<Item = SituationNode> {
    scene.incidents.iter().flat_map(|incident| {
        let node = |doing: &str, start, timing| SituationNode {
            sort: NodeSort::Event,
            subject: incident.event.clone(),
            doing: doing.to_owned(),
            telling: doing.to_owned(),
            start,
            end: incident.end.min(scene.length),
            timing,
            origin: incident.origin,
            ..SituationNode::default()
        };
        let end = (incident.end < scene.length).then(|| node(ENDS, incident.end, Timing::After));
        [node(BEGINS, incident.start, incident.timing)].into_iter().chain(end)
    })
}

/// No sentence directs them, so the stage has no record of them until they react to something.
fn passers_by(scene: &PlayedScene) -> Option<SituationNode> {
    let people = (0..scene.company.len()).filter(|&who| scene.company[who].group.as_deref() == Some(PASSERS_BY));
    let people: Vec<_> = people.map(PersonId).collect();
    let first = scene.situations.iter().find(|situation| situation.group == PASSERS_BY);
    let end = first.map_or(scene.length, |situation| situation.start);
    (!people.is_empty() && end > Time::ZERO).then(|| SituationNode {
        sort: NodeSort::Control,
        subject: PASSERS_BY.to_owned(),
        people,
        doing: "pass".to_owned(),
        telling: "coming and going".to_owned(),
        end,
        ..SituationNode::default()
    })
}

fn groups(scene: &PlayedScene, library: &Library) -> impl Iterator<Item = SituationNode> {
    scene.situations.iter().map(|situation| SituationNode {
        sort: NodeSort::Control,
        subject: situation.group.clone(),
        people: situation.members.clone(),
        doing: situation.doing.name().to_owned(),
        telling: situation.telling(library),
        partner: situation.partner.clone(),
        from: situation.from.clone(),
        to: situation.to.clone(),
        route: situation.route,
        start: situation.start,
        arrived: Some(situation.arrived),
        end: situation.end,
        timing: situation.timing,
        origin: situation.origin,
        ..SituationNode::default()
    })
}

/// A node for each clause that has people do something, from the first step that it needs to its last.
fn individuals(scene: &PlayedScene) -> impl Iterator<Item = SituationNode> {
    let mut clauses: BTreeMap<Span, Vec<&Step>> = BTreeMap::new();
    for step in scene.steps.iter().filter(|step| matches!(step.cause, Cause::Direction | Cause::Need)) {
        clauses.entry(step.origin.span).or_default().push(step);
    }
    clauses.into_values().filter_map(|steps| {
        let asked = || steps.iter().filter(|step| step.cause == Cause::Direction);
        let main = asked().rev().max_by_key(|step| step.end - step.start)?;
        let mut people: Vec<_> = asked().map(|step| step.actor).collect();
        people.sort_unstable();
        people.dedup();
        let names: Vec<_> = people.iter().map(|who| scene.company[who.0].name.as_str()).collect();
        let doing = match main.kind {
            Kind::Enter => "enter",
            Kind::Exit => "exit",
            _ => &main.skill,
        };
        let partner = match main.target {
            Some(Target::Person(who)) => {
                Some(scene.company[who.0].group.as_ref().unwrap_or(&scene.company[who.0].name).as_str())
            }
            target => target.and_then(|target| scene.name_of(target)),
        };
        let node = SituationNode {
            subject: names.join(", "),
            people,
            doing: doing.to_owned(),
            telling: doing.replace('-', " ") + &partner.map(|it| format!(" ({it})")).unwrap_or_default(),
            partner: partner.map(str::to_owned),
            start: steps.iter().map(|step| step.start).min()?,
            end: steps.iter().map(|step| step.end).max()?,
            origin: main.origin,
            ..SituationNode::default()
        };
        (!words_of(main.origin, scene).is_empty()).then_some(node)
    })
}

/// The words of the direction that `origin` is in, as far as it reaches.
fn words_of(origin: Origin, scene: &PlayedScene) -> String {
    let is_its = |span: Span| origin.line > 0 && span.range().contains(&origin.span.range().start);
    let Some(passage) = scene.script.iter().find(|it| !it.offsets.is_empty() && is_its(it.origin.span)) else {
        return String::new();
    };
    let (first, last) = (passage.word_at(origin.span.start), passage.word_at(origin.span.end.saturating_sub(1)));
    passage.words().take(last + 1).skip(first).collect::<Vec<_>>().join(" ")
}
