//! How one character feels: Gebhard's three layers, Gerber's episodes, and Bída's feeling for each of the others.

mod appraisal;
mod mood;
mod regard;

use footlights_library::Library;
use footlights_world::{PersonId, Stirring, Time};
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use appraisal::{Appraisal, Prospect};
pub(crate) use mood::{Personality, mood_at};
use regard::Regard;

/// Feelings move on this clock, and moods on every other tick of it.
pub(crate) const TICK: Time = Time::millis(250);
/// Gerber sums intensities that run from 0 to this.
const SCALE: f32 = 10.0;
/// How much a trait, and the mood, add to an emotion that is like them.
const INFLUENCE: f32 = 0.2;
/// What the strength of a player's chosen expression is multiplied by: Gerber's M.
const EXPRESSION: f32 = 0.7;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heart {
    personality: Personality,
    pub mood: Vec3,
    /// In the order of their emotions' names.
    stirrings: Vec<Stirring>,
    /// For each role.
    regards: Vec<Regard>,
    hopes_and_fears: Vec<Awaited>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Awaited {
    name: String,
    desirable: f32,
    event: u32,
}

/// What the emotions of one appraisal have in common.
pub(crate) struct Occasion {
    pub event: u32,
    pub towards: Option<PersonId>,
    pub fading: f32,
    pub topic: Option<String>,
    pub thoughts: Vec<String>,
}

impl Heart {
    /// Marks the stirring that a player's expression is.
    pub const EXPRESSED: u32 = u32::MAX;

    pub fn new(personality: Personality, feelings: &[f32]) -> Self {
        let regards = feelings.iter().copied().map(Regard::new).collect();
        Self { personality, mood: personality.mood(), stirrings: Vec::new(), regards, hopes_and_fears: Vec::new() }
    }

    pub fn stirrings(&self) -> &[Stirring] {
        &self.stirrings
    }

    pub fn stir(&mut self, stirring: Stirring) {
        let place = self.stirrings.partition_point(|other| other.emotion <= stirring.emotion);
        self.stirrings.insert(place, stirring);
    }

    /// Has an event bring on its emotions, and change the feeling for whoever caused it.
    pub fn take(&mut self, appraisal: &Appraisal, occasion: Occasion, library: &Library) {
        let Occasion { event, towards, fading, topic, thoughts } = occasion;
        let appraisal = self.look_forward_or_back(appraisal, event);
        let (mut pleasant, mut unpleasant) = (Vec::new(), Vec::new());
        for (name, intensity) in appraisal.emotions() {
            let Some(emotion) = library.emotion.get(name) else { continue };
            let leaning = match emotion.is_pleasant() {
                true => self.personality.extraversion + self.mood.x,
                false => self.personality.neuroticism - self.mood.x,
            };
            let intensity = (intensity * (1.0 + INFLUENCE * leaning)).min(1.0);
            // The joy or distress of one's own doing is not laid at the other's door.
            if emotion.binds && (!appraisal.is_own || appraisal::is_attraction(name)) {
                if emotion.is_pleasant() { &mut pleasant } else { &mut unpleasant }.push(intensity);
            }
            let (topic, thoughts) = (topic.clone(), thoughts.clone());
            self.stir(Stirring { event, emotion: name.to_owned(), intensity, fading, towards, topic, thoughts });
        }
        if let Some(cause) = towards {
            self.regards[cause.0].take(regard::worth(&pleasant, &unpleasant));
        }
    }

    /// Remembers a hope or a fear. When one is settled it ends, and is as desirable as it was when it was awaited.
    fn look_forward_or_back(&mut self, appraisal: &Appraisal, event: u32) -> Appraisal {
        let mut appraisal = appraisal.clone();
        let Some((name, prospect)) = appraisal.prospect.clone() else { return appraisal };
        let earlier = self.hopes_and_fears.extract_if(.., |awaited| awaited.name == name).last();
        if let Some(earlier) = &earlier {
            self.stirrings.retain(|it| it.event != earlier.event || !appraisal::is_expectant(&it.emotion));
        }
        match (prospect, earlier) {
            (Prospect::Likely(_), _) => {
                self.hopes_and_fears.push(Awaited { name, desirable: appraisal.desirable, event })
            }
            (Prospect::Settled(_), Some(earlier)) => appraisal.desirable = earlier.desirable,
            (Prospect::Settled(_), None) => appraisal.prospect = None,
        }
        appraisal
    }

    /// Forgets the author's thoughts about an event, which is still felt.
    pub fn hush(&mut self, event: u32) {
        self.stirrings.iter_mut().filter(|it| it.event == event).for_each(|it| it.thoughts.clear());
    }

    /// Holds an emotion up for as long as a player wears its expression.
    pub fn express(&mut self, expression: Option<(&str, f32)>) {
        self.stirrings.retain(|stirring| stirring.event != Self::EXPRESSED);
        if let Some((emotion, strength)) = expression {
            self.stir(steady(Self::EXPRESSED, emotion, strength.clamp(0.0, 1.0) * EXPRESSION));
        }
    }

    /// Sets a state of the body, which goes on rising as it did.
    pub fn suffer(&mut self, state: &str, level: f32, event: u32) {
        let level = level.clamp(0.0, 1.0);
        match self.stirrings.iter_mut().find(|it| it.emotion == state && it.event != Self::EXPRESSED) {
            Some(stirring) => stirring.intensity = level,
            None => self.stir(steady(event, state, level)),
        }
    }

    pub fn intensity(&self, emotion: &str) -> f32 {
        logarithmic_sum(self.stirrings.iter().filter(|it| it.emotion == emotion).map(|it| it.intensity))
    }

    /// Each emotion that is felt at all, with its intensity.
    pub fn emotions(&self) -> impl Iterator<Item = (&str, f32)> {
        let emotions = self.stirrings.chunk_by(|one, next| one.emotion == next.emotion);
        let summed = emotions.map(|all| (all[0].emotion.as_str(), logarithmic_sum(all.iter().map(|it| it.intensity))));
        summed.filter(|&(_, intensity)| intensity > 0.0)
    }

    pub fn strongest(&self) -> Option<(&str, f32)> {
        self.emotions().max_by(|one, other| one.1.total_cmp(&other.1))
    }

    pub fn feeling(&self, towards: PersonId) -> f32 {
        self.regards[towards.0].now
    }

    pub fn warm_to(&mut self, other: PersonId, by: f32) {
        self.regards[other.0].shift(by);
    }

    /// Lives through the tick of this number.
    pub fn tick(&mut self, number: u64, library: &Library) {
        self.regards.iter_mut().for_each(Regard::tick);
        if !number.is_multiple_of(2) {
            return;
        }
        let seconds = TICK.seconds() * 2.0;
        self.stirrings.iter_mut().for_each(|it| it.intensity = (it.intensity - it.fading * seconds).clamp(0.0, 1.0));
        self.stirrings.retain(|it| it.intensity > 0.0 || it.fading <= 0.0);
        let points = self.emotions().filter_map(|(name, it)| Some((Vec3::from(library.emotion.get(name)?.pad), it)));
        self.mood = mood::step(self.mood, self.personality.mood(), points);
    }
}

fn steady(event: u32, emotion: &str, intensity: f32) -> Stirring {
    let emotion = emotion.to_owned();
    Stirring { event, emotion, intensity, fading: 0.0, towards: None, topic: None, thoughts: Vec::new() }
}

/// Gerber's sum, by which many slights do not make a rage, and a rage is not watered down by them.
fn logarithmic_sum(intensities: impl Iterator<Item = f32>) -> f32 {
    let mut felt = intensities.filter(|&intensity| intensity > 0.0);
    match (felt.next(), felt.next()) {
        (None, _) => 0.0,
        (Some(only), None) => only,
        (Some(first), Some(second)) => {
            let powers: f32 = [first, second].into_iter().chain(felt).map(|it| (it * SCALE).exp2()).sum();
            (powers.log2() / SCALE).min(1.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OTHER: PersonId = PersonId(1);

    fn heart() -> Heart {
        Heart::new(Personality::default(), &[0.0, 0.0])
    }

    fn take(heart: &mut Heart, event: u32, appraisal: Appraisal) {
        let occasion = Occasion { event, towards: Some(OTHER), fading: 1.0 / 20.0, topic: None, thoughts: Vec::new() };
        heart.take(&appraisal, occasion, Library::builtin());
    }

    fn live(heart: &mut Heart, seconds: u64) {
        (1..=seconds * 4).for_each(|tick| heart.tick(tick, Library::builtin()));
    }

    #[test]
    fn episodes_are_summed_as_gerber_has_it() {
        let sum = |intensities: &[f32]| logarithmic_sum(intensities.iter().copied()) * SCALE;
        assert!((sum(&[0.3, 0.3]) - 4.0).abs() < 1e-4);
        assert!((sum(&[0.1, 0.2, 0.3]) - 14_f32.log2()).abs() < 1e-4);
        assert!(sum(&[0.1; 8]) < 4.01 && sum(&[0.9, 0.1]) >= 9.0);
    }

    #[test]
    fn an_expression_is_one_more_term() {
        let mut heart = heart();
        heart.stir(steady(0, "anger", 0.35));
        heart.express(Some(("anger", 0.5)));
        assert!((heart.intensity("anger") - 0.45).abs() < 1e-4);
        heart.express(None);
        assert_eq!(heart.intensity("anger"), 0.35);
    }

    #[test]
    fn an_emotion_dies_away_in_a_straight_line_and_leaves_a_mood_and_a_feeling() {
        let mut heart = heart();
        take(&mut heart, 0, Appraisal { desirable: -0.8, ..Appraisal::default() });
        live(&mut heart, 10);
        assert!((heart.intensity("distress") - 0.3).abs() < 1e-4);
        live(&mut heart, 7);
        assert_eq!(heart.strongest(), None);
        assert_eq!(mood_at(heart.mood, Library::builtin()).unwrap().0, "bored");
        assert!((heart.feeling(OTHER) + 0.15 * 0.8).abs() < 1e-4);
    }

    #[test]
    fn a_fear_that_does_not_come_true_gives_way_to_relief() {
        let (mut heart, about) = (heart(), |prospect| Some(("shot".to_owned(), prospect)));
        take(
            &mut heart,
            0,
            Appraisal { desirable: -0.8, prospect: about(Prospect::Likely(0.5)), ..Default::default() },
        );
        assert_eq!(heart.emotions().collect::<Vec<_>>(), [("fear", 0.4)]);
        take(&mut heart, 1, Appraisal { prospect: about(Prospect::Settled(false)), ..Appraisal::default() });
        assert_eq!(heart.emotions().collect::<Vec<_>>(), [("relief", 0.8)]);
    }
}
