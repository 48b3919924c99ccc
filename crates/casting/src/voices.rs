//! Gives each role a voice of their own.

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_library::people::Gender;
use footlights_library::speech::{VoiceAge, VoiceType};
use footlights_world::{Casting, Dice, Person, name_key};

use crate::SetFile;

const AS_RECORDED: VoiceType = VoiceType { pitch: 0.0, timbre: 1.0, rate: 1.0 };

/// The type of voice that each role has, at whatever age.
pub struct Voices {
    /// By the keys of their names.
    types: BTreeMap<String, VoiceType>,
    dice: Dice,
}

impl Voices {
    /// Each of `speakers` draws a type by their name, and takes another only if that would sound like someone earlier.
    pub fn new(speakers: &[Person], library: &Library, dice: Dice) -> Self {
        /// In semitones, or what is as plain a difference of timbre.
        const DISTINCT: f32 = 3.0;
        let (mut types, mut cast) = (BTreeMap::new(), [Vec::new(), Vec::new()]);
        for person in speakers {
            let (key, others) = (name_key(&person.name), &mut cast[usize::from(person.has_a_high_voice())]);
            let mut dice = dice.about(&key);
            // In a large cast, two of one type still differ.
            let own = VoiceType { pitch: dice.between(-0.4, 0.4), timbre: dice.between(0.99, 1.01), rate: 1.0 };
            let mut choices: Vec<_> = library.voice_type.values().map(|&it| join(it, own)).collect();
            let drawn = (dice.share() * choices.len() as f32) as usize;
            choices.rotate_left(drawn);
            let room = |choice: &VoiceType| {
                let (sound, _) = at_age(*choice, person, library);
                others.iter().map(|&other| distance(sound, other)).fold(DISTINCT, f32::min)
            };
            let Some(best) = choices.into_iter().rev().max_by(|a, b| room(a).total_cmp(&room(b))) else { break };
            others.push(at_age(best, person, library).0);
            types.insert(key, best);
        }
        Self { types, dice }
    }

    /// The voice of `person`, at the age that they are.
    pub fn of(&self, person: &Person, set_file: &SetFile, library: &Library) -> Casting {
        let key = name_key(&person.name);
        let own = self.types.get(&key).copied().unwrap_or(AS_RECORDED);
        let (shaped, tremor) = at_age(own, person, library);

        let pin = set_file.character(&person.name).map(|pin| pin.voice.clone()).unwrap_or_default();
        // A voice that is asked for by name is wanted as it is.
        let (sound, tremor) = if pin.model.is_some() { (AS_RECORDED, 0.0) } else { (shaped, tremor) };
        let within = |value: f32, range: std::ops::RangeInclusive<f32>| {
            (value.max(*range.start()).min(*range.end()) * 1000.0).round() / 1000.0
        };
        Casting {
            model: pin.model.unwrap_or_else(|| model_for(person, library, self.dice.about(&key).about("model"))),
            speaker: pin.speaker,
            pitch: within(pin.pitch.unwrap_or(sound.pitch), Casting::PITCHES),
            timbre: within(pin.timbre.unwrap_or(sound.timbre), Casting::TIMBRES),
            rate: within(pin.rate.unwrap_or(shaped.rate), Casting::RATES),
            tremor: within(tremor, 0.0..=2.0),
        }
    }
}

fn model_for(person: &Person, library: &Library, mut dice: Dice) -> String {
    let gender = if person.has_a_high_voice() { Gender::Female } else { Gender::Male };
    let models = || library.voice.iter().filter(|(_, voice)| voice.gender == gender && voice.weight > 0.0);
    let mut left = dice.share() * models().map(|(_, voice)| voice.weight).sum::<f32>();
    let drawn = models().find(|(_, voice)| {
        left -= voice.weight;
        left < 0.0
    });
    drawn.or(library.voice.first_key_value()).map(|(name, _)| name.clone()).unwrap_or_default()
}

/// A type of voice as it is at a person's age, and its tremor.
fn at_age(own: VoiceType, person: &Person, library: &Library) -> (VoiceType, f32) {
    let (years, ages) = (person.body.age, || library.voice_age.values());
    let younger = ages().filter(|age| age.years <= years).max_by(|a, b| a.years.total_cmp(&b.years));
    let older = ages().filter(|age| age.years > years).min_by(|a, b| a.years.total_cmp(&b.years));
    let (Some(from), Some(to)) = (younger.or(older), older.or(younger)) else { return (own, 0.0) };
    let share = ((years - from.years) / (to.years - from.years).max(1.0)).clamp(0.0, 1.0);
    let sound = |age: &VoiceAge| if person.gender == Gender::Male { age.male } else { age.female };
    // A child's voice is far from the recorded one already.
    let own = between(own, AS_RECORDED, 0.35 * person.body.childishness());
    (join(own, between(sound(from), sound(to), share)), from.tremor + (to.tremor - from.tremor) * share)
}

fn distance(one: VoiceType, other: VoiceType) -> f32 {
    const TIMBRE_A_SEMITONE: f32 = 0.035;
    (one.pitch - other.pitch).hypot((one.timbre - other.timbre) / TIMBRE_A_SEMITONE)
}

fn join(one: VoiceType, other: VoiceType) -> VoiceType {
    VoiceType { pitch: one.pitch + other.pitch, timbre: one.timbre * other.timbre, rate: one.rate * other.rate }
}

fn between(from: VoiceType, to: VoiceType, share: f32) -> VoiceType {
    let mix = |from: f32, to: f32| from + (to - from) * share;
    VoiceType { pitch: mix(from.pitch, to.pitch), timbre: mix(from.timbre, to.timbre), rate: mix(from.rate, to.rate) }
}
