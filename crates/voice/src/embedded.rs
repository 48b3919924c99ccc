//! The voice that is built in: Flite's diphones, which need no download and take no time.

use std::sync::LazyLock;

use flite_rs::value::Value;
use flite_rs::{KAL16_VOICE_DATA, Utterance, Voice, voice};

use crate::utterance::Spoken;
use crate::{Engine, Fault};

static DIPHONES: LazyLock<Voice> = LazyLock::new(|| Voice::parse(KAL16_VOICE_DATA).expect("Flite's own data is sound"));

/// The seconds of silence that a phrase starts from and ends in.
const REST: f32 = 0.1;

/// It was recorded by a man.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Embedded {
    /// It is to stand in for a woman's voice or a child's.
    pub high: bool,
}

impl Engine for Embedded {
    fn rate(&self) -> u32 {
        DIPHONES.sample_rate
    }

    fn timbre(&self) -> f32 {
        if self.high { 1.13 } else { 1.0 }
    }

    fn speak(&self, phrase: &[Spoken]) -> Result<(f32, Vec<f32>), Fault> {
        let origin = phrase[0].start().seconds() - REST;
        let end = phrase[phrase.len() - 1].end().seconds() + REST;
        let phones = phrase.iter().flat_map(|word| &word.segments).map(|it| (it.name, it.end.seconds()));

        let mut utterance = Utterance::new();
        let segments = utterance.create_relation("Segment");
        for (name, end) in [("pau", origin + REST)].into_iter().chain(phones).chain([("pau", end)]) {
            let segment = utterance.append(segments, None);
            utterance.set_str(segment, "name", name);
            utterance.set_feature(segment, "end", Value::Float(end - origin));
        }
        let (targets, usual) = (utterance.create_relation("Target"), if self.high { 185.0 } else { 104.0 });
        for (time, semitones) in melody(phrase, origin, end) {
            let target = utterance.append(targets, None);
            utterance.set_feature(target, "pos", Value::Float(time - origin));
            utterance.set_feature(target, "f0", Value::Float(usual * (semitones / 12.0).exp2()));
        }
        let sound = voice::synthesise(&DIPHONES, &utterance, &DIPHONES.params());
        Ok((origin, sound.samples.into_iter().map(|sample| f32::from(sample) / 32768.0).collect()))
    }
}

/// Times, with the pitch at each in semitones. It sinks through the phrase, lifts on stresses, and turns at the end.
fn melody(phrase: &[Spoken], start: f32, end: f32) -> Vec<(f32, f32)> {
    let mut melody = vec![(start, 0.5)];
    for (word, vowel) in phrase.iter().flat_map(|word| word.segments.iter().map(move |it| (word, it))) {
        let time = vowel.start.towards(vowel.end, 0.4).seconds();
        let lift = if word.accented { 4.0 } else { 2.2 } * f32::from(vowel.stressed);
        melody.extend(vowel.phone.vowel.then_some((time, 1.0 - 3.0 * (time - start) / (end - start) + lift)));
    }
    let last = match phrase[phrase.len() - 1].mark {
        Some('?') => 5.0,
        Some('.' | '!') => -4.0,
        _ => 0.0,
    };
    melody.extend([(end - REST, last), (end, last)]);
    melody
}
