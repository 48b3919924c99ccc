//! Shares out the stretches of a scene in which no named character has the focus, among its groups and its events.

use footlights_library::Library;
use footlights_world::{Incident, PASSERS_BY, PersonId, Situation, Time, Tracks};

/// No shot of a crowd is shorter, since it takes longer to read than a face does.
pub(crate) const SHORTEST: Time = Time::millis(2500);
const USUAL: Time = Time::millis(4000);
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
        Self { tracks, situations, incidents: 0, since_whole: 0, last: None }
    }

    /// Shots from `start` to `end`. Stretches must be asked for in order.
    pub fn fill(&mut self, mut start: Time, end: Time, library: &Library) -> Vec<Survey<'a>> {
        let mut surveys = Vec::new();
        while start < end {
            let (topic, wanted) = self.next(start, end, library);
            // Something new cuts a shot short, and no scrap is left over that would be too short to read.
            let news = self.news_after(start + SHORTEST.scaled(0.4)).filter(|_| !matches!(topic, Topic::Incident(_)));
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
        let under_way = (0..scene.situations.len()).filter(|&at| self.is_to_be_seen(&scene.situations[at], time));
        let (passing, mut groups): (Vec<_>, Vec<_>) =
            under_way.partition(|&at| scene.situations[at].group == PASSERS_BY);
        let unseen = groups.iter().filter(|&&at| self.situations[at].0 == 0).count();
        if self.last.is_none() {
            return (Topic::Whole, if unseen > 2 { Time::millis(3000) } else { USUAL });
        }
        while let Some(incident) =
            scene.incidents.get(self.incidents).filter(|it| it.start < time + SHORTEST.scaled(0.4))
        {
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
        // Those who are doing something new come first, and of them the most, and then whoever has waited longest.
        let turn = |&at: &usize| {
            (self.situations[at].0 > 0, self.situations[at].1, usize::MAX - scene.situations[at].members.len())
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
    fn is_to_be_seen(&self, situation: &Situation, time: Time) -> bool {
        let (soon, later) = (time + SHORTEST.scaled(0.4), time + SHORTEST.scaled(0.8));
        let in_view = situation.members.iter().filter(|&&who: &&PersonId| self.tracks.on_stage(who, later));
        situation.start < soon
            && later < situation.end
            && in_view.take(3).count() >= situation.members.len().clamp(1, 3)
    }

    /// When a situation or an incident next begins.
    fn news_after(&self, time: Time) -> Option<Time> {
        let scene = self.tracks.scene();
        let situations = scene.situations.iter().filter(|it| it.group != PASSERS_BY).map(|it| it.start);
        situations.chain(scene.incidents.iter().map(|it| it.start)).filter(|&start| start >= time).min()
    }
}
