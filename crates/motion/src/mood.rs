//! Brings feelings on in face and body, and lets them fade.

use footlights_figure::rig::SIDES;
use footlights_library::Library;
use footlights_library::feeling::Feeling;
use footlights_library::skill::PartialPose;
use footlights_world::{Felt, PersonId, PlayedScene, Time};

use crate::bearing::Bearing;
use crate::timeline::{Span, Spans, after, ramp, since};

#[derive(Debug, Clone, Copy)]
struct Mood<'a> {
    name: &'a str,
    feeling: &'a Feeling,
    strength: f32,
    /// Seconds that it takes to go.
    fade: f32,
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

    pub fn plan(scene: &'a PlayedScene, who: PersonId, library: &'a Library) -> Self {
        let felt: Vec<&Felt> = scene.feelings.iter().filter(|felt| felt.who == who).collect();
        let moods = felt.iter().enumerate().filter_map(|(index, this)| {
            let faded = after(this.end, Self::FADE);
            let replaced = felt.get(index + 1).map(|next| after(next.start, Self::BODY)).filter(|&gone| gone < faded);
            let fade = if replaced.is_some() { Self::BODY } else { Self::FADE };
            let (feeling, strength) = (library.feeling.get(&this.feeling)?, this.strength.clamp(0.0, 1.2));
            let what = Mood { name: &this.feeling, feeling, strength, fade };
            Some(Span { start: this.start, end: replaced.unwrap_or(faded), what })
        });
        Self(moods.collect())
    }

    pub fn bearing(&self, lead: usize, library: &Library, time: Time) -> Bearing {
        let mut bearing = Bearing::default();
        for span in self.0.at(time) {
            let Mood { feeling, strength, fade, .. } = span.what;
            // A face does not stay at its peak, and a mouth that has fallen open closes.
            let eased = ramp(since(span.start, time), 1.2, 3.5);
            let mut face = feeling.face;
            face.jaw *= 1.0 - 0.7 * eased;
            let shown = strength.powf(0.7) * span.weight(time, Self::FACE, fade) * (1.0 - 0.15 * eased);
            bearing.face = bearing.face.plus(&face, shown);
            let body = Bearing::of(&feeling.body, SIDES[lead], library);
            bearing += body.scaled(strength * span.weight(time, Self::BODY, fade));
        }
        bearing
    }

    /// The poses whose arms are taken up, and how far.
    pub fn arms(&self, time: Time) -> impl Iterator<Item = (&'a PartialPose, f32)> {
        let strong = self.0.at(time).filter(|span| span.what.strength >= Self::STRONG);
        strong.map(move |span| (&span.what.feeling.body, span.weight(time, Self::BODY, span.what.fade.min(1.2))))
    }

    /// The size of gestures and of the swing of a walk, where 1 is ordinary.
    pub fn vigour(&self, time: Time) -> f32 {
        let sweep = |span: &Span<Mood>| {
            span.what.feeling.sweep * span.what.strength * span.weight(time, Self::BODY, span.what.fade)
        };
        1.0 + 0.55 * self.0.at(time).map(sweep).sum::<f32>().clamp(-1.0, 1.0)
    }

    /// The name of the latest feeling.
    pub fn name(&self, time: Time) -> Option<&'a str> {
        self.0.at(time).last().map(|span| span.what.name)
    }
}
