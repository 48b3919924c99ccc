//! ALMA's mood: a point in the cube of pleasure, arousal and dominance, which emotions pull and push.

use footlights_library::Library;
use footlights_library::emotion::Mood;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The share of the way home that a mood goes in a step while nothing stirs it: ALMA's, for a return of ten minutes.
const RETURN: f32 = 4500.0 / 600_000.0;
const NEARLY_HOME: f32 = 0.006;

/// Each trait is from -1 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Personality {
    pub openness: f32,
    pub conscientiousness: f32,
    pub extraversion: f32,
    pub agreeableness: f32,
    pub neuroticism: f32,
}

impl Personality {
    /// The mood that someone starts in and comes back to.
    pub fn mood(self) -> Vec3 {
        let Self { openness, conscientiousness, extraversion, agreeableness, neuroticism } = self;
        // ALMA calls this neuroticism, but more of it makes a mood pleasanter and calmer.
        let stability = -neuroticism;
        let pleasure = 0.21 * extraversion + 0.59 * agreeableness + 0.19 * stability;
        let arousal = 0.15 * openness + 0.30 * agreeableness - 0.57 * stability;
        let dominance = 0.25 * openness + 0.17 * conscientiousness + 0.60 * extraversion - 0.32 * agreeableness;
        Vec3::new(pleasure, arousal, dominance).clamp(Vec3::NEG_ONE, Vec3::ONE)
    }
}

/// The library's mood for a point, with its name.
pub(crate) fn mood_at(point: Vec3, library: &Library) -> Option<(&str, &Mood)> {
    let found = library.mood.iter().find(|(_, mood)| mood.octant == octant(point));
    found.map(|(name, mood)| (name.as_str(), mood))
}

fn octant(point: Vec3) -> [bool; 3] {
    point.cmpge(Vec3::ZERO).into()
}

/// Where a mood is half a second later. Each of the `emotions` is a point and an intensity.
pub(super) fn step(mood: Vec3, home: Vec3, emotions: impl Iterator<Item = (Vec3, f32)>) -> Vec3 {
    let (sum, weight) = emotions.fold((Vec3::ZERO, 0.0), |(sum, weight), (at, it)| (sum + at * it, weight + it));
    if weight <= 0.0 {
        let nearer = mood.lerp(home, RETURN);
        return if nearer.abs_diff_eq(home, NEARLY_HOME) { home } else { nearer };
    }
    let centre = sum / weight;
    let is_alike = octant(mood) == octant(centre);
    let way = if is_alike && mood.length() >= centre.length() { centre } else { centre - mood };
    let moved = mood + way / way.abs().max_element().max(f32::EPSILON) * weight / 100.0;
    // What agrees with a mood cannot change its name.
    let kept = Vec3::select(moved.cmpge(Vec3::ZERO) ^ mood.cmpge(Vec3::ZERO), mood, moved);
    if is_alike { kept } else { moved }.clamp(Vec3::NEG_ONE, Vec3::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANGER: Vec3 = Vec3::new(-0.51, 0.59, 0.25);

    #[test]
    fn gebhards_example_is_slightly_relaxed() {
        let personality = Personality {
            openness: 0.4,
            conscientiousness: 0.8,
            extraversion: 0.6,
            agreeableness: 0.3,
            neuroticism: -0.4,
        };
        assert!(personality.mood().abs_diff_eq(Vec3::new(0.38, -0.08, 0.50), 0.005));
        assert_eq!(mood_at(personality.mood(), Library::builtin()).unwrap().0, "relaxed");
    }

    #[test]
    fn fear_makes_for_anxiety_and_anger_for_hostility() {
        let library = Library::builtin();
        let mood = |emotion: &str| mood_at(library.emotion[emotion].pad.into(), library).unwrap().0;
        assert_eq!([mood("fear"), mood("anger"), mood("joy")], ["anxious", "hostile", "exuberant"]);
    }

    #[test]
    fn a_mood_is_pulled_to_an_emotion_and_then_pushed_past_it() {
        let (far, past) = (Vec3::new(0.49, 0.0, 0.0), ANGER * 1.1);
        let stirred = |mood| step(mood, Vec3::ZERO, [(ANGER, 0.5)].into_iter()) - mood;
        assert!(stirred(far).abs_diff_eq((ANGER - far) * 0.005, 1e-6));
        assert!(stirred(past).abs_diff_eq(ANGER / 0.59 * 0.005, 1e-6));
        let at_last = (0..2000).fold(far, |mood, _| mood + stirred(mood));
        assert!(at_last.abs_diff_eq(Vec3::new(-1.0, 1.0, 1.0), 1e-5));
    }

    #[test]
    fn left_alone_it_goes_home() {
        let home = Vec3::splat(0.2);
        assert!(step(ANGER, home, [].into_iter()).abs_diff_eq(ANGER + (home - ANGER) * 0.0075, 1e-6));
        assert_eq!((0..1200).fold(ANGER, |mood, _| step(mood, home, [].into_iter())), home);
    }
}
