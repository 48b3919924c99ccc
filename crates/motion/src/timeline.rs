//! Things that happen over time, and the curves that bring them on and off.

use footlights_world::Time;
use glam::FloatExt;

/// The least time that there is.
pub const TICK: Time = Time::millis(1);

/// Before anything in a scene.
pub const LONG_AGO: Time = Time::millis(-60_000);

/// Rises from 0 to 1 as `share` does, starting and ending at rest.
pub fn ease(share: f32) -> f32 {
    share.smoothstep(0.0, 1.0)
}

/// Eases from 0 to 1 as `value` goes from `from` to `to`.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ease((value - from) / (to - from))
}

/// Eases up to 1 at `peak`, and down again.
pub fn swell(value: f32, from: f32, peak: f32, to: f32) -> f32 {
    ramp(value, from, peak) * (1.0 - ramp(value, peak, to))
}

/// Seconds from `start` to `time`.
pub fn since(start: Time, time: Time) -> f32 {
    (time - start).seconds()
}

pub fn after(time: Time, seconds: f32) -> Time {
    time + Time::from_seconds(seconds)
}

#[derive(Debug, Clone, Copy)]
pub struct Span<T> {
    pub start: Time,
    pub end: Time,
    pub what: T,
}

impl<T> Span<T> {
    pub fn share(&self, time: Time) -> f32 {
        time.share_of(self.start, self.end)
    }

    /// Eases on over the first `on` seconds, and off over the last `off`.
    pub fn weight(&self, time: Time, on: f32, off: f32) -> f32 {
        ease(since(self.start, time) / on) * ease(since(time, self.end) / off)
    }
}

/// Stretches of time that may overlap.
#[derive(Debug)]
pub struct Spans<T> {
    spans: Vec<Span<T>>,
    /// When each span and all before it are over.
    over: Vec<Time>,
}

impl<T> Spans<T> {
    /// The spans that are under way at `time`, in order of starting.
    pub fn at(&self, time: Time) -> impl Iterator<Item = &Span<T>> {
        self.during(time, time)
    }

    pub fn during(&self, start: Time, end: Time) -> impl Iterator<Item = &Span<T>> {
        let unfinished = &self.spans[self.over.partition_point(|&over| over <= start)..];
        unfinished.iter().take_while(move |span| span.start <= end).filter(move |span| span.end > start)
    }
}

impl<T> FromIterator<Span<T>> for Spans<T> {
    fn from_iter<I: IntoIterator<Item = Span<T>>>(spans: I) -> Self {
        let mut spans = Vec::from_iter(spans);
        spans.sort_by_key(|span| span.start);
        let over = spans.iter().scan(LONG_AGO, |over, span| {
            *over = span.end.max(*over);
            Some(*over)
        });
        Self { over: over.collect(), spans }
    }
}

/// States that each last until the next.
#[derive(Debug)]
pub struct Changes<T>(Vec<(Time, T)>);

impl<T> Changes<T> {
    /// The states that show at `time` if a change takes `seconds`, oldest first: each with when it started, and how
    /// far it has replaced those before it.
    pub fn showing(&self, time: Time, seconds: f32) -> impl Iterator<Item = (Time, &T, f32)> {
        let started_by = |time| self.0.partition_point(|&(start, _)| start <= time);
        let settled = started_by(after(time, -seconds)).saturating_sub(1);
        let showing = self.0[settled..started_by(time).max(settled)].iter();
        showing.map(move |(start, state)| (*start, state, ease(since(*start, time) / seconds)))
    }
}

impl<T> FromIterator<(Time, T)> for Changes<T> {
    fn from_iter<I: IntoIterator<Item = (Time, T)>>(changes: I) -> Self {
        let mut changes = Vec::from_iter(changes);
        changes.sort_by_key(|&(start, _)| start);
        Self(changes)
    }
}
