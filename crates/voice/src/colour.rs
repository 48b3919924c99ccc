//! What a speaker, a tone and a feeling do to the sound of words.

use footlights_library::feeling::Feeling;
use footlights_library::speech::Tone;
use footlights_world::Casting;

use crate::Clip;
use crate::filter::Filter;

/// Its parts are those of a [`Casting`] and a [`Tone`], in the same units.
#[derive(Debug, Clone, PartialEq)]
pub struct Colour {
    pub(crate) pitch: f32,
    pub(crate) timbre: f32,
    pub(crate) range: f32,
    pub(crate) loudness: f32,
    pub(crate) breath: f32,
    pub(crate) edge: f32,
    pub(crate) tremor: f32,
    pub(crate) tune: Vec<f32>,
}

impl Colour {
    pub fn of(voice: &Casting, tone: &Tone) -> Self {
        Self {
            pitch: voice.pitch + tone.pitch,
            timbre: voice.timbre,
            range: tone.range,
            loudness: tone.loudness.clamp(-40.0, 12.0),
            breath: tone.breath,
            edge: tone.edge,
            tremor: voice.tremor.max(tone.tremor),
            tune: tone.tune.clone(),
        }
    }

    /// Arousal raises and widens the pitch. Displeasure hardens the voice of the strong, and shakes that of the weak.
    pub fn feeling(mut self, feeling: &Feeling, strength: f32) -> Self {
        let [pleasure, arousal, dominance] = feeling.pad.map(|axis| axis * strength);
        let displeasure = (-pleasure).max(0.0);
        self.pitch += 3.0 * arousal + 0.8 * pleasure - 1.2 * dominance;
        self.range *= 1.0 + 0.6 * arousal + 0.3 * pleasure;
        self.loudness += 5.0 * arousal + 2.0 * dominance;
        self.breath += 0.25 * (-arousal).max(0.0);
        self.edge += 0.5 * arousal + 2.0 * displeasure * dominance.max(0.0);
        self.tremor = self.tremor.max(2.5 * displeasure * (-dominance).max(0.0));
        self
    }

    /// Gives `clip` its edge and its loudness.
    pub(crate) fn finish(&self, clip: &mut Clip) {
        let (edge, mut low) = (self.edge.clamp(-1.0, 1.0), Filter::low_pass(1100.0, clip.rate));
        // A strained voice has more of its strength high up, and a muffled one less.
        let treble = 2f32.powf(if edge > 0.0 { 1.3 * edge } else { 2.5 * edge });
        for sample in clip.samples.iter_mut().filter(|_| edge != 0.0) {
            *sample = *sample * treble + low.pass(*sample) * (1.0 - treble).max(-0.6);
        }
        clip.level();
        clip.amplify(self.loudness);
        // Rounding off the peaks keeps a shout within bounds, and roughens it a little.
        clip.samples.iter_mut().for_each(|sample| *sample = 0.85 * (*sample / 0.85).tanh());
    }
}

impl Clip {
    /// Makes it sound as from behind the set.
    pub fn muffle(&mut self) {
        let mut low = Filter::low_pass(2200.0, self.rate);
        self.samples.iter_mut().for_each(|sample| *sample = 0.55 * low.pass(*sample));
    }
}
