//! Shares out the stretches of a scene in which no named character has the focus, among its groups and its events.

use std::cmp::Reverse;

use footlights_library::Library;
use footlights_world::{Incident, PASSERS_BY, Situation, Time, Tracks};

/// No shot of a crowd is shorter, since it takes longer to read than a face does.
pub(crate) const SHORTEST: Time = Time::millis(2500);
const USUAL: Time = Time::millis(4000);
/// What begins within this time of a cut is there to be cut to.
const SOON: Time = Time::millis(700);
/// After this many closer shots, the whole is shown again.
const BEARINGS: usize = 5;

/// A shot of people in numbers, which has been chosen but not framed.
#[derive(Debug, Clone)]
pub(crate) struct Survey<'a> {
    pub start: Time,
    pub end: Time,
    pub topic: Topic<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Topic<'a> {
    Whole,
    Group(&'a Situation),
    /// A few of the group, from close by.
    Few(&'a Situation),
    Incident(&'a Incident),
}

/// Remembers what has been seen, from one stretch to the next.
pub(crate) struct Rota<'t, 'a> {
    tracks: &'t Tracks<'a>,
    /// For each situation, how often it has been shown, and when it last was.
    situations: Vec<(usize, Time)>,
    /// For each, when enough of its people are first in view.
    arrivals: Vec<Time>,
    /// How many of the incidents have had their shot, or missed it.
    incidents: usize,
    since_whole: usize,
    last: Option<Topic<'a>>,
}

/// How long the camera is wanted for an incident, whoever is speaking.
pub(crate) fn onset(incident: &Incident, library: &Library) -> (Time, Time) {
    let seconds = library.event.get(&incident.event).map_or(0.0, |event| event.onset);
    (incident.start.on_grid(), (incident.start + Time::from_seconds(seconds.clamp(3.0, 6.0))).on_grid())
}

impl<'t, 'a> Rota<'t, 'a> {
    pub fn new(tracks: &'t Tracks<'a>) -> Self {
        let situations = vec![(0, Time::ZERO); tracks.scene().situations.len()];
        let arrival = |situation: &Situation| {
            let times = (0..).map(|glance| situation.start + Time::of_frame(glance, 3));
            times.take_while(|&time| time < situation.end).find(|&time| is_in_view(situation, tracks, time))
        };
        let arrivals =
            tracks.scene().situations.iter().map(|it| arrival(it).unwrap_or(tracks.scene().length)).collect();
        Self { tracks, situations, arrivals, incidents: 0, since_whole: 0, last: None }
    }

    /// Shots from `start` to `end`. Stretches must be asked for in order.
    pub fn fill(&mut self, mut start: Time, end: Time, library: &Library) -> Vec<Survey<'a>> {
        let mut surveys = Vec::new();
        while start < end {
            let (topic, wanted) = self.next(start, end, library);
            // Something new cuts a shot short, and no scrap is left over that would be too short to read.
            let news = self.news_after(start + SOON).filter(|_| !matches!(topic, Topic::Incident(_)));
            let cut = news.filter(|&news| news < start + wanted + SHORTEST).unwrap_or(start + wanted);
            let cut = cut.max(start + SHORTEST).on_grid();
            let cut = if cut + SHORTEST > end { end } else { cut };
            surveys.push(Survey { start, end: cut, topic });
            self.since_whole = if topic == Topic::Whole { 0 } else { self.since_whole + 1 };
            (self.last, start) = (Some(topic), cut);
        }
        surveys
    }

    /// What is most worth seeing at `time`, and for how long.
    fn next(&mut self, time: Time, end: Time, library: &Library) -> (Topic<'a>, Time) {
        let scene = self.tracks.scene();
        let under_way = (0..scene.situations.len()).filter(|&at| self.is_to_be_seen(at, time));
        let (passing, mut groups): (Vec<_>, Vec<_>) =
            under_way.partition(|&at| scene.situations[at].group == PASSERS_BY);
        let unseen = groups.iter().filter(|&&at| self.situations[at].0 == 0).count();
        if self.last.is_none() {
            return (Topic::Whole, if unseen > 2 { Time::millis(3000) } else { USUAL });
        }
        while let Some(incident) = scene.incidents.get(self.incidents).filter(|it| it.start < time + SOON) {
            self.incidents += 1;
            let (_, over) = onset(incident, library);
            if time < over + SHORTEST {
                return (Topic::Incident(incident), over - time);
            }
        }
        if unseen == 0 && self.since_whole >= BEARINGS.max(groups.len()) {
            return (Topic::Whole, USUAL);
        }
        if groups.len() < 2 && unseen == 0 {
            groups.extend(passing);
        }
        // Those who have not been seen come first, in the order of the script, unless some have only just begun, when
        // it is the most of those. Then it is whoever has waited longest.
        let turn = |&at: &usize| {
            let (shown, last_seen) = self.situations[at];
            let is_fresh = shown == 0 && self.arrivals[at] > Time::ZERO && time < self.arrivals[at] + USUAL;
            (shown > 0, Reverse(if is_fresh { scene.situations[at].members.len() } else { 0 }), last_seen)
        };
        let Some(at) = groups.iter().copied().min_by_key(turn) else { return (Topic::Whole, end - time) };
        let (situation, shown) = (&scene.situations[at], self.situations[at].0);
        self.situations[at] = (shown + 1, time);
        let is_again = matches!(self.last, Some(Topic::Group(last)) if last.group == situation.group);
        let topic = if shown % 2 == 1 || shown > 0 && is_again || situation.group == PASSERS_BY {
            Topic::Few(situation)
        } else {
            Topic::Group(situation)
        };
        let topic = if self.last == Some(topic) { Topic::Whole } else { topic };
        (topic, USUAL.min((end - time).scaled(1.0 / unseen.max(1) as f32)))
    }

    /// Whether a situation will be under way for most of a shot that starts at `time`, with some of its people in view.
    fn is_to_be_seen(&self, at: usize, time: Time) -> bool {
        let (situation, later) = (&self.tracks.scene().situations[at], time + SHORTEST.scaled(0.8));
        self.arrivals[at] < time + SOON && later < situation.end && is_in_view(situation, self.tracks, later)
    }

    /// When a situation or an incident next begins.
    fn news_after(&self, time: Time) -> Option<Time> {
        let scene = self.tracks.scene();
        let situations =
            scene.situations.iter().zip(&self.arrivals).filter(|(it, _)| it.group != PASSERS_BY).map(|(_, &time)| time);
        situations.chain(scene.incidents.iter().map(|it| it.start)).filter(|&start| start >= time).min()
    }
}

/// Whether a good part of a group is on stage.
fn is_in_view(situation: &Situation, tracks: &Tracks, time: Time) -> bool {
    let enough = situation.members.len().div_ceil(3).clamp(1, 6);
    situation.members.iter().filter(|&&who| tracks.on_stage(who, time)).nth(enough - 1).is_some()
}
