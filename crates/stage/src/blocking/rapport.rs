//! How people stand with each other, as their words and deeds show it, and so how near they come.

use footlights_world::PersonId;

use super::{Speaking, rule};
use crate::boards::Boards;

/// Two people nearer than this are on top of each other.
const PERSONAL_SPACE: f32 = 1.02;
/// The shares by which distances shrink with the warmest rapport and grow with the coldest: when it is only guessed
/// from the words, and when a mind has told it.
const GUESSED: [f32; 2] = [0.2, 0.2];
const FELT: [f32; 2] = [0.4, 1.0];
/// The share of its heat that a quarrel keeps from one line to the next.
const SMOULDER: f32 = 0.55;

impl Boards {
    /// Metres between the middles of two people who are talking: about three feet of air.
    pub const TALKING: f32 = 1.4;

    /// Takes from a line how warm or how angry its speaker is.
    pub(super) fn weigh_words(&mut self, speaking: &Speaking) {
        let Speaking { line, say, library } = *speaking;
        let promptings = say.promptings.iter().filter_map(|prompted| library.prompting.get(&prompted.prompting));
        let (mut warmth, mut heat) = promptings.fold((0.0, 0.0), |sum, it| (sum.0 + it.warmth, sum.1 + it.heat));
        if let Some(feeling) = say.manner.feeling.as_ref().and_then(|feeling| library.feeling.get(feeling)) {
            let [pleasure, arousal, dominance] = feeling.pad.map(|part| part * say.manner.strength);
            warmth += pleasure * 0.3;
            heat += if pleasure < 0.0 && arousal > 0.0 && dominance > 0.0 { 1.0 } else { 0.0 };
        }
        let exclamations = line.words.iter().filter(|word| word.text.contains('!')).count();
        let actor = &mut self.actors[speaking.speaker().0];
        // Words that are cool without being angry are those of respect.
        actor.betters.extend(line.to.filter(|_| warmth < 0.0 && heat == 0.0 && say.manner.feeling.is_none()));
        // Exclamations feed a quarrel, but do not start one.
        heat += if heat + actor.heat > 0.3 { exclamations.min(3) as f32 * 0.2 } else { 0.0 };
        actor.heat = actor.heat * SMOULDER + heat;
        line.to.iter().for_each(|&listener| self.warm(speaking.speaker(), listener, warmth));
    }

    /// Brings two people closer, or when `by` is negative sets them apart. Their rapport stays between -1 and 1.
    pub fn warm(&mut self, one: PersonId, other: PersonId, by: f32) {
        // A mind knows better than the stage what a word or a touch has done.
        if !self.is_felt(one, other) {
            self.set_rapport(one, other, self.rapport(one, other) + by);
        }
    }

    pub fn set_rapport(&mut self, one: PersonId, other: PersonId, rapport: f32) {
        self.actors[one.0.min(other.0)].rapport.insert(one.max(other), rapport.clamp(-1.0, 1.0));
    }

    /// Whether the rapport of two people comes from a mind.
    pub(super) fn is_felt(&self, one: PersonId, other: PersonId) -> bool {
        self.actors[one.0].is_improvising || self.actors[other.0].is_improvising
    }

    /// Whether one has shown the other a respect that is not returned, and so will not sit or stroll in their presence.
    pub(super) fn defers(&self, one: PersonId, other: PersonId) -> bool {
        self.actors[one.0].betters.contains(&other) && !self.actors[other.0].betters.contains(&one)
    }

    pub fn rapport(&self, one: PersonId, other: PersonId) -> f32 {
        self.actors[one.0.min(other.0)].rapport.get(&one.max(other)).copied().unwrap_or_default()
    }

    /// What ordinary distances are multiplied by between two people.
    fn reserve(&self, one: PersonId, other: PersonId) -> f32 {
        let ([warm, cold], rapport) = (if self.is_felt(one, other) { FELT } else { GUESSED }, self.rapport(one, other));
        let share = if rapport > 0.0 { warm } else { cold };
        self.formality * (1.0 - share * rapport * self.strength(rule::PERSONAL_SPACE))
    }

    pub fn talking_distance(&self, one: PersonId, other: PersonId) -> f32 {
        (Self::TALKING * self.reserve(one, other)).max(0.95)
    }

    pub(super) fn personal_space(&self, one: PersonId, other: PersonId) -> f32 {
        (PERSONAL_SPACE * self.reserve(one, other)).clamp(0.75, 1.3)
    }
}
