//! The sound of a crowd. Five hundred footfalls at once would be neither heard as such nor quick to make, so what its
//! members do is thinned to a few strokes, and what many do together is one sound of them all.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::Library;
use footlights_library::sound::{Sound, Swell};
use footlights_world::{PlayedScene, Time};

/// No sound of one member's follows another of its kind by much less than this.
const APART: Time = Time::millis(90);
/// Members are further off than those whom the scene is about, by so many decibels.
const DISTANCE: f32 = -7.0;
/// It takes so many people to make the sound of a crowd at its usual loudness, and no number makes it more than so
/// many decibels louder.
const USUAL: f32 = 20.0;
const LOUDEST: f32 = 5.0;

type Sounding<'l> = (Time, &'l Sound, f32);

/// A few of the sounds that members make one by one.
pub(super) fn thinned<'l>(soundings: impl Iterator<Item = Sounding<'l>>) -> impl Iterator<Item = Sounding<'l>> {
    let mut heard = BTreeSet::new();
    let is_first =
        move |&(time, sound, _): &Sounding| heard.insert((time.ticks() / APART.ticks(), std::ptr::from_ref(sound)));
    soundings.filter(is_first).map(|(time, sound, decibels)| (time, sound, decibels + DISTANCE))
}

/// Murmur, cheers and applause, each as loud as the number who are at it.
pub(super) fn swells<'l>(scene: &PlayedScene, library: &'l Library) -> Vec<Sounding<'l>> {
    let mut soundings = Vec::new();
    for (sound, Swell { skills, every, fewest }) in
        library.sound.values().filter_map(|it| Some((it, it.crowd.as_ref()?)))
    {
        let every = Time::from_seconds(every.max(0.1));
        let mut voices = BTreeMap::<i64, usize>::new();
        for step in
            scene.steps.iter().filter(|it| scene.company[it.actor.0].group.is_some() && skills.contains(&it.skill))
        {
            let [first, last] = [step.start, step.end - every].map(|time| time.ticks() / every.ticks());
            (first..=last.max(first)).for_each(|stroke| *voices.entry(stroke).or_default() += 1);
        }
        soundings.extend(voices.into_iter().filter(|(_, voices)| voices >= fewest).map(|(stroke, voices)| {
            (every.scaled(stroke as f32), sound, (10.0 * (voices as f32 / USUAL).log10()).min(LOUDEST))
        }));
    }
    soundings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Play, Production, ProductionOptions};

    /// The mean loudness of the strokes of a sound that a crowd makes, if it makes any.
    fn loudness(text: &str, name: &str) -> Option<f32> {
        let production = Production::new(Play::read(text.as_bytes()).unwrap(), ProductionOptions::default()).unwrap();
        let swells = swells(production.scene(0), production.library());
        let own: Vec<_> = swells.iter().filter(|(_, sound, _)| **sound == production.library().sound[name]).collect();
        (!own.is_empty()).then(|| own.iter().map(|(.., decibels)| decibels).sum::<f32>() / own.len() as f32)
    }

    #[test]
    fn a_crowd_sounds_like_what_it_does_and_more_are_louder() {
        let [few, many] = [5, 80].map(|count| loudness(&format!("{count} people are chatting."), "murmur").unwrap());
        assert!(many > few + 6.0, "{few}, {many}");
        assert_eq!(loudness("Ten people are chatting.", "cheers"), None);
        assert!(loudness("Twenty people are cheering.", "cheers").is_some());
    }

    #[test]
    fn a_thousand_footfalls_in_a_second_are_heard_as_about_ten() {
        let tread = Library::builtin().sound.values().next().unwrap();
        assert_eq!(thinned((0..1000).map(|millis| (Time::millis(millis), tread, 0.0))).count(), 12);
    }
}
