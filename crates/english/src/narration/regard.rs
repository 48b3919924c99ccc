//! How the observer feels, about others and about the world, and what feelings others are seen to have.

use std::collections::HashMap;

use footlights_library::narration::Tone;
use footlights_world::{Deed, Felt, FrameOfMind, PersonId, Time};

use super::Teller;

/// A feeling, from -1 to 1, that is further than this from 0 colours the telling.
const MARKED: f32 = 0.22;
/// How far one feeling that is shown at full strength moves a regard, or a mood, towards its own.
const SWAY: f32 = 0.4;

/// What has been inferred from a performance that has no chronicle. People are known by name.
#[derive(Default)]
pub(super) struct Regard {
    towards: HashMap<(String, String), f32>,
    moods: HashMap<String, f32>,
}

fn tone(feeling: f32) -> Tone {
    match feeling {
        _ if feeling > MARKED => Tone::Warm,
        _ if feeling < -MARKED => Tone::Cold,
        _ => Tone::Plain,
    }
}

impl<'a> Teller<'a, '_> {
    /// Nobody sees themselves in any particular light.
    pub(super) fn tone_towards(&self, other: PersonId) -> Tone {
        tone(self.warmth_towards(other))
    }

    /// The tones to tell a deed in, the aptest first. The observer's own take theirs from whom they are done to.
    pub(super) fn tones_of(&self, deed: &Deed) -> [Tone; 3] {
        let other = [Some(deed.doer), deed.target].into_iter().flatten().find(|&who| Some(who) != self.observer);
        let warmth = other.map_or(self.cheer(), |other| self.warmth_towards(other));
        [tone(warmth), Tone::Plain, if warmth < 0.0 { Tone::Cold } else { Tone::Warm }]
    }

    fn warmth_towards(&self, other: PersonId) -> f32 {
        let Some(observer) = self.observer.filter(|&observer| observer != other) else { return 0.0 };
        match self.frame_of_mind() {
            // An ending changes everything, and feelings that were sounded before it would jar.
            Some(_) if self.memory.is_ending => 0.0,
            Some(mind) => {
                let (feeling, spirits) = (mind.feelings.get(other.0).unwrap_or(&0.0), self.spirits(mind));
                let warmth = 0.8 * feeling + 0.4 * spirits;
                // Nobody who is wretched or afraid has eyes for another's charms.
                if spirits < -MARKED { warmth.min(MARKED) } else { warmth }
            }
            None => self.memory.regard.towards.get(&self.pair(observer, other)).copied().unwrap_or(0.0),
        }
    }

    /// The light that places and things are seen in.
    pub(super) fn mood(&self) -> Tone {
        tone(self.cheer())
    }

    /// It takes a strong mood to call a harmless thing names.
    pub(super) fn is_in_a_passion(&self) -> bool {
        self.cheer().abs() > 1.5 * MARKED
    }

    fn cheer(&self) -> f32 {
        let inferred = || self.memory.regard.moods.get(&self.scene.company[self.observer?.0].name).copied();
        self.frame_of_mind().map(|mind| self.spirits(mind)).or_else(inferred).unwrap_or(0.0)
    }

    pub(super) fn frame_of_mind(&self) -> Option<&'a FrameOfMind> {
        let chronicle = self.chronicle?;
        chronicle.frame_of_mind(self.observer?, chronicle.visit(self.scene.number)?.opens + self.now)
    }

    /// The pleasure of a mood and of the emotion of the moment, together.
    fn spirits(&self, mind: &FrameOfMind) -> f32 {
        let emotion = mind.emotion.as_ref().and_then(|(name, intensity)| {
            Some(if self.library.emotion.get(name)?.is_pleasant() { *intensity } else { -intensity })
        });
        0.6 * mind.mood[0] + 0.5 * emotion.unwrap_or(0.0)
    }

    /// The feeling that someone shows as they start on what is being told.
    pub(super) fn shown_by(&self, who: PersonId) -> Option<&'a Felt> {
        // A feeling that has passed may have masked a mood that lasts, but not a great many of them.
        const MASKS: usize = 6;
        let (feelings, time) = (&self.tracks.part(who).feelings, self.now + Time::millis(300));
        let begun = &feelings[..feelings.partition_point(|felt| felt.start <= time)];
        begun.iter().rev().take(MASKS).find(|felt| felt.end > time).copied()
    }

    /// Takes the feeling with which `doer` deals with `other` for a sign of how things stand between them.
    pub(super) fn infer(&mut self, doer: PersonId, other: Option<PersonId>) {
        let Some(felt) = self.shown_by(doer).filter(|_| self.chronicle.is_none()) else { return };
        let pleasure = self.library.feeling.get(&felt.feeling).map_or(0.0, |feeling| feeling.pad[0]);
        let mood = self.memory.regard.moods.entry(self.scene.company[doer.0].name.clone()).or_default();
        *mood += (pleasure - *mood) * SWAY * felt.strength;
        let regard = self.library.bearing.get(&felt.feeling).map_or(0.0, |bearing| bearing.regard);
        other.into_iter().for_each(|other| self.sway(doer, other, regard, felt.strength));
    }

    /// The doer's own regard is moved the most, and the other's half as much.
    pub(super) fn sway(&mut self, doer: PersonId, other: PersonId, regard: f32, strength: f32) {
        for (pair, share) in [(self.pair(doer, other), 1.0), (self.pair(other, doer), 0.5)] {
            let held = self.memory.regard.towards.entry(pair).or_default();
            *held += (regard.signum() - *held) * SWAY * share * strength * regard.abs();
        }
    }

    fn pair(&self, one: PersonId, other: PersonId) -> (String, String) {
        (self.scene.company[one.0].name.clone(), self.scene.company[other.0].name.clone())
    }
}
