//! Shapes the mouth to the syllables that a person speaks.

use footlights_library::Library;
use footlights_library::feeling::Expression;
use footlights_script::Voice;
use footlights_world::{Line, PersonId, PlayedScene, Time, Vowel};

use crate::timeline::{Span, Spans, after, swell};

#[derive(Debug)]
pub struct Lips<'a> {
    /// Each overlaps its neighbours, so the mouth is already on its way to the next. With how fully it is made.
    shapes: Spans<(&'a Expression, f32)>,
    closures: Spans<()>,
    speaking: Spans<()>,
}

/// The lines that `who` is seen to speak.
pub fn spoken_by(scene: &PlayedScene, who: PersonId) -> impl Iterator<Item = &Line> {
    scene.lines.iter().filter(move |line| line.voice != Voice::Over && line.speakers.contains(&who))
}

impl<'a> Lips<'a> {
    pub fn plan(scene: &PlayedScene, who: PersonId, library: &'a Library) -> Self {
        let (mut shapes, mut closures) = (Vec::new(), Vec::new());
        for (line, word) in spoken_by(scene, who).flat_map(|line| line.words.iter().map(move |word| (line, word))) {
            let each = (word.end - word.start).seconds() / word.syllables.len().max(1) as f32;
            for (index, syllable) in word.syllables.iter().enumerate() {
                let start = after(line.start + word.start, index as f32 * each);
                let fullness =
                    0.74 + 0.2 * f32::from(syllable.stressed) + 0.12 * f32::from(syllable.stressed && word.accented);
                // Lips move a little before their sound is heard.
                let (opens, shuts) = (after(start, -0.02 - 0.3 * each), after(start, 1.25 * each));
                let shape = library.pose.get(pose_for(syllable.vowel));
                shapes.extend(shape.map(|shape| Span { start: opens, end: shuts, what: (&shape.face, fullness) }));
                if syllable.labial {
                    closures.push(Span { start: after(start, -0.09), end: after(start, 0.08), what: () });
                }
            }
        }
        let lines = spoken_by(scene, who).map(|line| Span {
            start: after(line.start, -0.35),
            end: after(line.end, 0.6),
            what: (),
        });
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
        for span in self.shapes.at(time) {
            let (shape, fullness) = span.what;
            face = face.plus(shape, fullness * swell(span.share(time), 0.0, 0.48, 1.0));
        }
        for closure in self.closures.at(time) {
            let open = (1.0 - 1.3 * swell(closure.share(time), 0.0, 0.5, 1.0)).max(0.0);
            face.jaw *= open;
            face.teeth *= open;
        }
        face
    }
}

fn pose_for(vowel: Vowel) -> &'static str {
    match vowel {
        Vowel::Aa => "say-aa",
        Vowel::Ee => "say-ee",
        Vowel::Ih => "say-ih",
        Vowel::Oh => "say-oh",
        Vowel::Ou => "say-ou",
    }
}
