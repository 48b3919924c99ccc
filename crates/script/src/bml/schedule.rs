//! Works out when each behaviour happens, from its sync points and its block's constraints.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::xml::{Element, Node};

/// Each with how far through a behaviour it comes.
#[rustfmt::skip]
const POINTS: [(&str, f32); 8] = [
    ("start", 0.0), ("ready", 0.2), ("attackPeak", 0.2), ("strokeStart", 0.3), ("stroke", 0.45), ("strokeEnd", 0.6),
    ("relax", 0.8), ("end", 1.0),
];
const SECONDS_A_WORD: f32 = 0.38;
/// A reference to a later behaviour is settled a round later than that is. A circle of them never would be.
const ROUNDS: usize = 8;
const LATEST: f32 = 86_400.0;

/// Times are in seconds.
pub(super) struct Timed<'a> {
    pub element: &'a Element<'a>,
    pub block: &'a Element<'a>,
    pub start: f32,
    pub end: f32,
}

/// A behaviour whose time is being worked out.
struct Slot<'a> {
    element: &'a Element<'a>,
    length: f32,
    /// Its own sync marks, with how far through it each comes.
    marks: HashMap<Cow<'a, str>, f32>,
    /// How far through it a point is, and when that is to come.
    ties: Vec<(f32, Cow<'a, str>)>,
    start: f32,
}

/// The behaviours in order of starting. The blocks start `together`, or else each when the one before is over.
pub(super) fn schedule<'a>(blocks: &[&'a Element<'a>], together: bool) -> Vec<Timed<'a>> {
    let mut timed: Vec<Timed> = Vec::new();
    let mut opens = 0.0;
    for &block in blocks {
        let first = timed.len();
        timed.extend(solve(block).into_iter().map(|Slot { element, length, start, .. }| Timed {
            element,
            block,
            start: opens + start,
            end: opens + start + length,
        }));
        opens = if together { 0.0 } else { timed[first..].iter().fold(opens, |opens, it| it.end.max(opens)) };
    }
    // Of those that start together a speech goes first, so that the rest are done meanwhile, and a look goes last.
    let rank = |it: &Timed| (it.element.name != "speech", it.element.name.starts_with("gaze"));
    timed.sort_by(|one, other| one.start.total_cmp(&other.start).then(rank(one).cmp(&rank(other))));
    timed
}

fn solve<'a>(block: &'a Element<'a>) -> Vec<Slot<'a>> {
    let children =
        block.elements().flat_map(|it| if it.name == "required" { it.elements().collect() } else { vec![it] });
    let (constraints, behaviours): (Vec<_>, Vec<_>) = children.partition(|it| it.name == "constraint");
    let mut slots: Vec<_> = behaviours.into_iter().map(Slot::of).collect();
    let ids: HashMap<_, _> =
        slots.iter().enumerate().filter_map(|(at, slot)| Some((slot.element.attribute("id")?, at))).collect();
    let point = |slots: &[Slot], reference: &str| {
        let mut parts = reference.trim().rsplit(':');
        let (point, &at) = (parts.next()?, ids.get(parts.next()?)?);
        Some((at, slots[at].share(point)?))
    };
    for constraint in constraints.iter().flat_map(|constraint| constraint.elements()) {
        let mut syncs = constraint.all("sync").filter_map(|sync| sync.attribute("ref"));
        let Some(time) = constraint.attribute("ref").or_else(|| syncs.next()) else { continue };
        for (at, share) in syncs.filter_map(|sync| point(&slots, &sync)).collect::<Vec<_>>() {
            slots[at].ties.push((share, time.clone()));
        }
    }
    for at in (0..ROUNDS).flat_map(|_| 0..slots.len()).collect::<Vec<_>>() {
        let when = |written: &str| {
            let (reference, offset) = split_offset(written);
            let time = point(&slots, reference).map(|(at, share)| slots[at].start + slots[at].length * share);
            Some(time.or_else(|| reference.parse().ok())? + offset).filter(|time| time.abs() < LATEST)
        };
        let mut times = slots[at].ties.iter().filter_map(|(share, written)| Some((*share, when(written)?)));
        let Some((share, time)) = times.next() else { continue };
        let stretched = times.next_back().filter(|last| last.0 > share).map(|last| (last.1 - time) / (last.0 - share));
        let length = stretched.map_or(slots[at].length, |length| length.clamp(0.0, LATEST));
        (slots[at].start, slots[at].length) = (time - length * share, length);
    }
    let early = slots.iter().fold(0.0, |earliest, slot| slot.start.min(earliest));
    slots.iter_mut().for_each(|slot| slot.start -= early);
    slots
}

/// "s1:end + 0.5" is "s1:end" and 0.5.
fn split_offset(written: &str) -> (&str, f32) {
    let offset = written.rfind(['+', '-']).filter(|&at| written[..at].contains(':')).and_then(|at| {
        let seconds: f32 = written[at..].replace(' ', "").parse().ok()?;
        Some((written[..at].trim(), seconds))
    });
    offset.unwrap_or((written.trim(), 0.0))
}

impl<'a> Slot<'a> {
    fn of(element: &'a Element<'a>) -> Self {
        let (mut words, mut marks) = (0, Vec::new());
        for node in element.child("text").iter().flat_map(|text| &text.children) {
            match node {
                Node::Text { text, .. } => words += text.split_whitespace().count(),
                Node::Element(mark) => marks.extend(mark.attribute("id").map(|id| (id, words))),
            }
        }
        let stated = ["duration", "max-wait"].iter().find_map(|name| element.attribute(name)?.trim().parse().ok());
        let length = stated.filter(|seconds| (0.0..LATEST).contains(seconds)).unwrap_or(match element.name {
            "speech" => words.max(2) as f32 * SECONDS_A_WORD,
            "locomotion" => 3.0,
            _ => 1.5,
        });
        let marks = marks.into_iter().map(|(id, before)| (id, before as f32 / words.max(1) as f32)).collect();
        let ties = POINTS.iter().filter_map(|&(name, share)| Some((share, element.attribute(name)?))).collect();
        Self { element, length, marks, ties, start: 0.0 }
    }

    fn share(&self, point: &str) -> Option<f32> {
        POINTS
            .iter()
            .find(|(name, _)| *name == point)
            .map(|&(_, share)| share)
            .or_else(|| self.marks.get(point).copied())
    }
}
