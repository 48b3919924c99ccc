//! Brings feelings on in face and body, and lets them fade.

use footlights_figure::rig::SIDES;
use footlights_library::Library;
use footlights_library::feeling::Feeling;
use footlights_library::skill::PartialPose;
use footlights_world::Time;

use crate::bearing::Bearing;
use crate::course::Course;
use crate::timeline::{Span, Spans, after, ramp, since};

#[derive(Debug, Clone, Copy)]
struct Mood<'a> {
    name: &'a str,
    feeling: &'a Feeling,
    strength: f32,
}

#[derive(Debug)]
pub struct Moods<'a>(Spans<Mood<'a>>);

impl<'a> Moods<'a> {
    /// Seconds for a feeling to show: in the face first, and then in the body.
    const FACE: f32 = 0.35;
    const BODY: f32 = 0.8;
    const FADE: f32 = 1.8;
    /// A weaker feeling leaves the arms alone.
    const STRONG: f32 = 0.6;

    pub fn plan(course: Course<'_, 'a>, library: &'a Library) -> Self {
        let moods = course.part().feelings.iter().filter_map(|&felt| {
            let (feeling, strength) = (library.feeling.get(&felt.feeling)?, felt.strength.clamp(0.0, 1.2));
            // Someone who is found in a mood has not just come into it.
            let start = if felt.start > Time::ZERO { felt.start } else { after(felt.start, -Self::BODY) };
            Some(Span {
                start,
                end: after(felt.end, Self::FADE),
                what: Mood { name: &felt.feeling, feeling, strength },
            })
        });
        Self(moods.collect())
    }

    /// The feelings at `time`, each with how far it shows if it takes `onset` seconds to. A later one masks an earlier,
    /// but for a trace of one that will outlast it: kindness shows through sorrow, and the sorrow through that.
    fn showing(&self, time: Time, onset: f32) -> impl Iterator<Item = (&Span<Mood<'a>>, f32)> {
        const TRACE: f32 = 0.35;
        let spans: Vec<_> = self.0.at(time).collect();
        let weight = move |span: &Span<Mood>| span.weight(time, onset, Self::FADE);
        (0..spans.len()).map(move |index| {
            let own = spans[index];
            let let_through = |later: &&Span<Mood>| {
                let is_beneath = own.end > after(later.end, Self::FADE) && own.what.name != later.what.name;
                let cover =
                    if own.end > later.end { weight(later) } else { ramp(since(later.start, time), 0.0, onset) };
                1.0 - cover * if is_beneath { 1.0 - TRACE } else { 1.0 }
            };
            (own, weight(own) * spans[index + 1..].iter().map(let_through).product::<f32>())
        })
    }

    pub fn bearing(&self, lead: usize, library: &Library, time: Time) -> Bearing {
        let mut bearing = Bearing::default();
        for (span, share) in self.showing(time, Self::FACE) {
            // A face does not stay at its peak, and a mouth that has fallen open closes.
            let eased = ramp(since(span.start, time), 1.2, 3.5);
            let mut face = span.what.feeling.face;
            face.jaw *= 1.0 - 0.7 * eased;
            bearing.face = bearing.face.plus(&face, span.what.strength.powf(0.7) * share * (1.0 - 0.15 * eased));
        }
        for (span, share) in self.showing(time, Self::BODY) {
            bearing += Bearing::of(&span.what.feeling.body, SIDES[lead], library).scaled(span.what.strength * share);
        }
        bearing
    }

    /// The poses whose arms are taken up, and how far.
    pub fn arms(&self, time: Time) -> impl Iterator<Item = (&'a PartialPose, f32)> {
        let strong = self.0.at(time).filter(|span| span.what.strength >= Self::STRONG);
        strong.map(move |span| (&span.what.feeling.body, span.weight(time, Self::BODY, 1.2)))
    }

    /// The size of gestures and of the swing of a walk, where 1 is ordinary.
    pub fn vigour(&self, time: Time) -> f32 {
        1.0 + 0.55 * self.blend(time, |feeling| feeling.sweep)
    }

    /// From -1 to 1: how sharply movements are made.
    pub fn attack(&self, time: Time) -> f32 {
        self.blend(time, |feeling| feeling.pad[1] * 1.6)
    }

    fn blend(&self, time: Time, measure: impl Fn(&Feeling) -> f32) -> f32 {
        let parts =
            self.showing(time, Self::BODY).map(|(span, share)| measure(span.what.feeling) * span.what.strength * share);
        parts.sum::<f32>().clamp(-1.0, 1.0)
    }

    /// The name of the latest feeling.
    pub fn name(&self, time: Time) -> Option<&'a str> {
        self.0.at(time).last().map(|span| span.what.name)
    }
}
