//! Puts into words what stirs someone, for nobody else to hear.
//!
//! After Gerber: the strongest episode that has not been expressed speaks, and may set itself against another or add
//! itself to one.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::Library;
use footlights_library::narration::slots;
use footlights_world::{Dice, Person, PersonId, Stirring};
use serde::{Deserialize, Serialize};

use crate::wording::{capitalised, filled, name_in_prose, pronoun};

/// The least intensity that is worth a thought: in the author's words, in the library's about a topic, and in the
/// library's about nothing in particular. The less that there is to say, the more it takes.
const WORTH_THE_AUTHORS: f32 = 0.1;
const WORTH_A_TOPIC: f32 = 0.25;
const WORTH_ANYTHING: f32 = 0.5;
/// An episode that is fainter than this is not brought up beside another.
const WORTH_RECALLING: f32 = 0.12;
/// How many turns pass before an episode that lasts has another of the author's thoughts.
const TURNS_TO_DWELL: u32 = 4;
/// How many turns pass after any thought before the library's words are used. Twice as many, with no topic.
const TURNS_TO_REST: u32 = 3;
/// How often two episodes of like sign are joined. Those of opposite signs always are, since that is a dilemma.
const JOINING: f32 = 0.5;

/// One person's, which remembers what it has said.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct InnerVoice {
    /// How many times it has been asked, and at which of those it last spoke.
    turn: u32,
    spoke: Option<u32>,
    /// The turn at which each event that is still felt was last expressed.
    expressed: BTreeMap<u32, u32>,
    /// The author's sentences, and the library's patterns.
    said: BTreeSet<String>,
    /// The topics that have had a thought of their own, and those that have been brought up beside another.
    topics: BTreeSet<String>,
    recalled: BTreeSet<String>,
}

/// All that one turn of the voice has to go on.
struct Occasion<'a> {
    who: PersonId,
    company: &'a [Person],
    stirrings: &'a [Stirring],
    dice: Dice,
    library: &'a Library,
}

impl InnerVoice {
    /// A thought about the strongest of someone's `stirrings` that has not had one, if any is worth it.
    pub fn think(
        &mut self,
        who: PersonId,
        company: &[Person],
        stirrings: &[Stirring],
        dice: Dice,
        library: &Library,
    ) -> Option<String> {
        self.turn += 1;
        self.expressed.retain(|&event, _| stirrings.iter().any(|it| it.event == event));
        let occasion = Occasion { who, company, stirrings, dice: dice.number(self.turn.into()), library };
        let mut felt: Vec<_> = stirrings.iter().filter(|it| it.intensity >= WORTH_THE_AUTHORS).collect();
        // The author's words for the latest thing are worth more than the library's for something stronger.
        let is_authored = |it: &Stirring| !self.expressed.contains_key(&it.event) && self.unsaid(it).is_some();
        let claim = |it: &Stirring| is_authored(it).then_some(it.event);
        felt.sort_by(|a, b| claim(b).cmp(&claim(a)).then(b.intensity.total_cmp(&a.intensity)));

        let (stirring, thought) = felt.into_iter().find_map(|it| Some((it, self.express(it, &occasion)?)))?;
        self.spoke = Some(self.turn);
        self.expressed.insert(stirring.event, self.turn);
        self.topics.extend(stirring.topic.clone());
        Some(thought)
    }

    fn express(&mut self, stirring: &Stirring, occasion: &Occasion) -> Option<String> {
        let since = self.expressed.get(&stirring.event).map(|turn| self.turn - turn);
        if let Some(own) = self.unsaid(stirring).filter(|_| since.is_none_or(|turns| turns >= TURNS_TO_DWELL)) {
            self.said.insert(own.clone());
            return Some(own.clone());
        }
        let has_rested = |turns| self.spoke.is_none_or(|spoke| self.turn - spoke >= turns);
        if stirring.intensity < WORTH_A_TOPIC || !has_rested(TURNS_TO_REST) {
            return None;
        }
        let is_worth_it = match &stirring.topic {
            Some(topic) => !self.topics.contains(topic),
            None => stirring.intensity >= WORTH_ANYTHING && has_rested(2 * TURNS_TO_REST),
        };
        // What has had its own thought may still be weighed against another.
        self.joined(stirring, since.is_none(), occasion).or_else(|| {
            let thoughts = &occasion.library.musing.get(&stirring.emotion)?.thoughts;
            let pattern = self.fittest(thoughts, stirring, occasion).filter(|_| since.is_none() && is_worth_it)?;
            self.said.insert(pattern.clone());
            Some(capitalised(&filled(pattern, |slot| occasion.words_for(slot, stirring))?))
        })
    }

    fn unsaid<'s>(&self, stirring: &'s Stirring) -> Option<&'s String> {
        stirring.thoughts.iter().find(|thought| !self.said.contains(*thought))
    }

    /// "Despite the mill, I am grateful to him", or "I am grateful to him, the more so after the bread".
    fn joined(&mut self, stirring: &Stirring, is_fresh: bool, occasion: &Occasion) -> Option<String> {
        let (library, mut dice) = (occasion.library, occasion.dice.about("joining"));
        let emotion = library.emotion.get(&stirring.emotion).filter(|emotion| !emotion.bodily || is_fresh)?;
        // Nothing that is felt makes a hunger any worse.
        let is_new = stirring.topic.as_ref().is_none_or(|topic| !self.topics.contains(topic));
        let may_add = is_fresh && is_new && !emotion.bodily && dice.chance(JOINING);
        let others = occasion.stirrings.iter().filter(|other| {
            let (one, another) = (occasion.object_of(stirring), occasion.object_of(other));
            let is_apart = other.event != stirring.event && other.topic != stirring.topic;
            is_apart && other.intensity >= WORTH_RECALLING && one.zip(another).is_none_or(|(a, b)| a == b)
        });
        let others = others.filter_map(|other| {
            let topic = other.topic.as_ref().filter(|&topic| !self.recalled.contains(topic))?;
            let is_contrary = library.emotion.get(&other.emotion)?.is_pleasant() != emotion.is_pleasant();
            // It is the later of the two that is felt in spite of the earlier.
            (may_add || (is_contrary && other.event < stirring.event)).then_some((is_contrary, other.intensity, topic))
        });
        let (is_contrary, _, earlier) = others.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;

        let clause = self.fittest(&library.musing.get(&stirring.emotion)?.clauses, stirring, occasion)?;
        let frames = library.wording.get(if is_contrary { "thought-despite" } else { "thought-besides" })?;
        let frame = *dice.pick(&frames.iter().filter(|&frame| !self.said.contains(frame)).collect::<Vec<_>>())?;
        let thought = filled(frame, |slot| match slot {
            "clause" => filled(clause, |slot| occasion.words_for(slot, stirring)),
            "earlier" => Some(earlier.clone()),
            _ => occasion.words_for(slot, stirring),
        })?;
        self.said.extend([clause.clone(), frame.clone()]);
        self.recalled.insert(earlier.clone());
        Some(capitalised(&thought))
    }

    /// One of the unused `patterns` that say the most about a stirring.
    fn fittest<'p>(&self, patterns: &'p [String], stirring: &Stirring, occasion: &Occasion) -> Option<&'p String> {
        let unused = patterns.iter().filter(|&pattern| !self.said.contains(pattern));
        let fitting: Vec<_> = unused.filter_map(|it| Some((occasion.fitness(it, stirring)?, it))).collect();
        let best = fitting.iter().map(|&(fitness, _)| fitness).max()?;
        let fittest: Vec<_> = fitting.iter().filter(|&&(fitness, _)| fitness == best).map(|&(_, it)| it).collect();
        occasion.dice.about("pattern").pick(&fittest).copied()
    }
}

impl Occasion<'_> {
    fn object_of(&self, stirring: &Stirring) -> Option<PersonId> {
        stirring.towards.filter(|&other| other != self.who && other.0 < self.company.len())
    }

    /// 2 for a pattern that speaks of the topic, 1 of the person and 0 of neither; or none, if it cannot be filled.
    fn fitness(&self, pattern: &str, stirring: &Stirring) -> Option<u8> {
        slots(pattern).try_fold(0, |best, slot| match slot {
            "topic" => stirring.topic.as_ref().map(|_| 2),
            _ => self.object_of(stirring).map(|_| best.max(1)),
        })
    }

    fn words_for(&self, slot: &str, stirring: &Stirring) -> Option<String> {
        let person = self.object_of(stirring).map(|other| &self.company[other.0]);
        match slot {
            "topic" => stirring.topic.clone(),
            "name" => Some(name_in_prose(&person?.name, self.library)),
            _ => pronoun(slot, person?.gender).map(str::to_owned),
        }
    }
}
