//! Shapes the mouth to the phones that a person speaks.

use footlights_library::Library;
use footlights_library::feeling::Expression;
use footlights_script::Voice;
use footlights_world::{Segment, Time, Word};

use crate::course::Course;
use crate::timeline::{Span, Spans, after, swell};

/// Seconds by which the lips move before their sound is heard.
const LEAD: f32 = 0.02;
/// Seconds that a shape takes to come and to go. It is more than a frame, so that the mouth never flickers.
const BLEND: f32 = 0.075;
/// How much the mouth is drawn to a consonant's shape, against a vowel's.
const CONSONANT: f32 = 0.55;

#[derive(Debug)]
pub struct Lips<'a> {
    /// Each overlaps its neighbours, so the mouth is already on its way to the next.
    shapes: Spans<Shape<'a>>,
    /// With how nearly the mouth shuts.
    closures: Spans<f32>,
    speaking: Spans<()>,
}

#[derive(Debug)]
struct Shape<'a> {
    face: &'a Expression,
    /// How fully it is made.
    fullness: f32,
    /// How much it counts against those that it overlaps.
    dominance: f32,
}

impl<'a> Lips<'a> {
    pub fn plan(course: Course, library: &'a Library) -> Self {
        let spoken = course.part().lines.iter().filter(|line| line.voice != Voice::Over);
        let (mut shapes, mut closures) = (Vec::new(), Vec::new());
        for line in spoken.clone() {
            let tone = line.delivery.tone.as_ref().and_then(|tone| library.tone.get(tone));
            let (origin, size) = (after(line.start, -LEAD), tone.map_or(1.0, |tone| tone.mouth));
            for word in &line.words {
                for segment in word.segments(library) {
                    let segment = Segment { start: origin + segment.start, end: origin + segment.end, ..segment };
                    shapes.extend(shapes_of(segment, word, size, library));
                    let (start, end) = (after(segment.start, -0.04), after(segment.end, 0.04));
                    closures.extend(Some(Span { start, end, what: segment.phone.closure }).filter(|it| it.what > 0.0));
                }
            }
        }
        let lines = spoken.map(|line| Span { start: after(line.start, -0.35), end: after(line.end, 0.6), what: () });
        Self {
            shapes: shapes.into_iter().collect(),
            closures: closures.into_iter().collect(),
            speaking: lines.collect(),
        }
    }

    /// From 0 to 1, as a line starts and ends.
    pub fn speaking(&self, time: Time) -> f32 {
        self.speaking.at(time).map(|line| line.weight(time, 0.4, 0.6)).fold(0.0, f32::max)
    }

    /// `face`, with its mouth taken over by any speech.
    pub fn shape(&self, mut face: Expression, time: Time) -> Expression {
        let speaking = self.speaking(time);
        face.jaw *= 1.0 - 0.85 * speaking;
        face.teeth *= 1.0 - 0.6 * speaking;
        face.mouth_width *= 1.0 - 0.5 * speaking;
        let pull = |span: &Span<Shape>| span.what.dominance * span.weight(time, 1.6 * BLEND, 1.6 * BLEND);
        let whole = self.shapes.at(time).map(pull).sum::<f32>().max(CONSONANT);
        for span in self.shapes.at(time) {
            face = face.plus(span.what.face, span.what.fullness * pull(span) / whole);
        }
        for closure in self.closures.at(time) {
            // It is held for longer than a frame, so that some frame shows it.
            let shut = closure.what * (1.6 * swell(closure.share(time), 0.0, 0.5, 1.0)).min(1.0);
            face.jaw *= 1.0 - shut;
            if closure.what >= 1.0 {
                face.teeth *= 1.0 - shut;
            }
        }
        face
    }
}

/// The shape of a phone, or the two of a diphthong.
fn shapes_of<'a>(
    Segment { phone, stressed, start, end, .. }: Segment<'a>,
    word: &Word,
    size: f32,
    library: &'a Library,
) -> impl Iterator<Item = Span<Shape<'a>>> {
    let fullness = size * (0.72 + 0.2 * f32::from(stressed) + 0.12 * f32::from(stressed && word.accented));
    let dominance = if phone.vowel { 1.0 } else { CONSONANT };
    let turn = if phone.glide.is_some() { start.towards(end, 0.62) } else { end };
    [(&phone.mouth, start, turn), (&phone.glide, turn, end)].into_iter().filter_map(move |(pose, start, end)| {
        let what = Shape { face: &library.pose.get(pose.as_ref()?)?.face, fullness, dominance };
        Some(Span { start: after(start, -BLEND), end: after(end, BLEND), what })
    })
}
