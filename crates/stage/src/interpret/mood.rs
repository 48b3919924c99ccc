//! Settles what feeling a thing is done with: the writer's adverb, the action's own, the mood that the actor is in, or
//! what their words give away. An errand takes the feeling of the action that it serves.

use std::collections::BTreeMap;
use std::ops::Range;

use footlights_library::Library;
use footlights_library::action::{Action, Consequence, Kind};
use footlights_library::feeling::Feeling;
use footlights_world::{Act, Character, Episode, Felt, Inward, Line, Manner, PersonId, Say, Target, Time};
use serde::{Deserialize, Serialize};

use super::Job;
use crate::boards::{Boards, cheapest};
use crate::live::Cue;

/// How long a mood lasts, unless another takes its place.
const MOOD: Time = Time::millis(40_000);
/// A feeling as strong as this shows in the walk.
const STRONG: f32 = 0.6;
/// The strength of a temper, and of what a speaker's feeling stirs in a listener against the speaker's own.
const TEMPER: f32 = 0.25;
const ECHO: f32 = 0.6;

/// What someone is like, and how they are at present.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Spirit {
    pub traits: Vec<String>,
    pub habits: Vec<String>,
    never: Vec<String>,
    temper: Option<String>,
    tempo: Option<f32>,
    pub gait: Option<String>,
    /// As an index into the scene's feelings.
    pub mood: Option<usize>,
    /// How many bits of by-play they have had, and when the last began.
    pub by_play: (usize, Option<Time>),
}

impl Spirit {
    pub fn of(character: &Character, library: &Library) -> Self {
        let Character { traits, habits, never } = character.clone();
        let mut spirit = Self { traits, habits, never, ..Self::default() };
        for own in character.traits.iter().filter_map(|name| library.character.get(name)) {
            spirit.habits.extend(own.habits.iter().cloned());
            spirit.never.extend(own.never.iter().cloned());
            spirit.temper = spirit.temper.take().or_else(|| own.temper.clone());
            spirit.gait = spirit.gait.take().or_else(|| own.gait.clone());
            spirit.tempo = spirit.tempo.or(own.tempo);
        }
        spirit
    }

    pub fn allows(&self, skill: &str) -> bool {
        !self.never.iter().any(|never| never == skill)
    }
}

impl Boards {
    /// Has everyone show their temper from the rise of the curtain to its fall.
    pub fn show_tempers(&mut self) {
        let end = Time::from(f64::MAX);
        let tempers = self.actors.iter().enumerate().filter_map(|(who, actor)| {
            Some(Felt {
                who: PersonId(who),
                feeling: actor.spirit.temper.clone()?,
                strength: TEMPER,
                start: Time::ZERO,
                end,
            })
        });
        self.scene.feelings.extend(tempers);
    }

    pub fn mood_of(&self, who: PersonId, time: Time) -> Option<&Felt> {
        self.scene.feelings.get(self.actors[who.0].spirit.mood?).filter(|mood| time < mood.end)
    }

    /// Puts someone in a mood, which ends the one that they were in.
    pub fn set_mood(&mut self, who: PersonId, feeling: &str, strength: f32, start: Time) {
        let feelings = &mut self.scene.feelings;
        if let Some(last) = self.actors[who.0].spirit.mood.replace(feelings.len()) {
            feelings[last].end = feelings[last].end.min(start).max(feelings[last].start);
        }
        feelings.push(Felt { who, feeling: feeling.to_owned(), strength, start, end: start + MOOD });
    }

    /// Takes on how someone's mind says that they are.
    pub fn turn_inward(&mut self, inward: &Inward, start: Time) -> Cue {
        if let Some(who) = self.person_called(&inward.who) {
            self.actors[who.0].is_improvising = true;
            inward.shows.iter().for_each(|(feeling, strength)| self.set_mood(who, feeling, *strength, start));
            for (name, closeness) in &inward.rapport {
                if let Some(other) = self.person_called(name) {
                    self.set_rapport(who, other, *closeness);
                }
            }
            self.scene.episodes.extend(inward.thought.clone().map(|text| Episode { who, start, text }));
        }
        Cue::between(start, start)
    }

    /// Ends someone's mood if they have shown its opposite, as one does who laughs in a temper.
    pub(super) fn break_mood(&mut self, shown: &Manner, job: &Job) {
        let pleasure = |feeling: &String| job.library.feeling.get(feeling).map_or(0.0, |feeling| feeling.pad[0]);
        let both = self.mood_of(job.actor, job.began).zip(shown.feeling.as_ref()).filter(|_| job.kind == Kind::Emote);
        if both.is_some_and(|(mood, shown)| pleasure(&mood.feeling) * pleasure(shown) < -0.2)
            && let Some(mood) = self.actors[job.actor.0].spirit.mood.take()
        {
            let mood = &mut self.scene.feelings[mood];
            mood.end = job.began.max(mood.start);
        }
    }

    /// Gives a job its manner. Returns the part of it that is new, and so has yet to be shown.
    pub(super) fn take_mood(&self, act: &Act, action: &Action, job: &mut Job) -> Manner {
        let own = Manner { feeling: act.manner.feeling.clone().or(action.feeling.clone()), ..act.manner.clone() };
        job.manner = own.clone();
        let quickening =
            |feeling: Option<&Feeling>, strength| 1.0 + feeling.map_or(0.0, |it| 0.25 * it.pad[1] * strength);
        let feelings = &job.library.feeling;
        job.manner.tempo *= quickening(act.manner.feeling.as_ref().and_then(|it| feelings.get(it)), own.strength);
        job.manner.tempo *= self.actors[job.actor.0].spirit.tempo.unwrap_or(1.0);
        let Some(mood) = self.mood_of(job.actor, job.clock) else { return own };
        if own.feeling.is_none() {
            (job.manner.feeling, job.manner.strength) = (Some(mood.feeling.clone()), mood.strength);
            job.explain(&format!("It is done with {}, the mood that {} is in.", mood.feeling, self.name(job.actor)));
        }
        // An adverb does not undo a mood: a sad man is still slow when he is kind.
        if act.manner.feeling.as_ref() != Some(&mood.feeling) {
            job.manner.tempo *= quickening(feelings.get(&mood.feeling), mood.strength * 2.0).min(1.15);
        }
        own
    }

    /// How fast a job goes, from the pace of the play, the manner of the direction and the arousal of its feeling.
    pub fn tempo_of(&self, manner: &Manner, library: &Library) -> f32 {
        let feeling = manner.feeling.as_ref().and_then(|feeling| library.feeling.get(feeling));
        let arousal = feeling.map_or(0.0, |feeling| feeling.pad[1] * manner.strength);
        (self.tempo * manner.tempo * (1.0 + 0.25 * arousal)).clamp(0.4, 2.0)
    }

    /// What a plain walk becomes: the writer's word for it, the actor's own way of going, or their feeling's.
    pub fn gait_for<'a>(&'a self, job: &'a Job) -> Option<&'a str> {
        let (spirit, manner) = (&self.actors[job.actor.0].spirit, &job.manner);
        let felt = manner.feeling.as_ref().filter(|_| manner.strength >= STRONG);
        let felt = felt.and_then(|feeling| job.library.feeling.get(feeling)?.gait.as_deref());
        let unasked = [spirit.gait.as_deref(), felt].into_iter().flatten().find(|gait| spirit.allows(gait));
        manner.gait.as_deref().or(unasked)
    }

    pub(super) fn bring_about(&mut self, effects: &[Consequence], job: &Job) {
        for effect in effects {
            let Some(Target::Person(who)) = job.party(effect.on) else { continue };
            if let Some(mood) = &effect.mood {
                self.set_mood(who, mood, STRONG - 0.05, job.began);
            }
            if who != job.actor {
                self.warm(job.actor, who, effect.warmth);
            }
        }
    }

    /// Has a speaker feel what each sentence shows, where no direction says, and the listener feel it come at them.
    pub fn feel_the_words(&mut self, line: &Line, say: &Say, library: &Library) {
        let mut first = 0;
        for sentence in line.words.split_inclusive(|word| word.text.contains(['.', '!', '?'])) {
            let words = first..first + sentence.len();
            let told = say.manner.feeling.as_deref().filter(|_| first == 0).map(|it| (it, say.manner.strength));
            let is_exclaimed = sentence.iter().any(|word| word.text.contains('!'));
            let shown = undertone(say, &words, is_exclaimed, library).filter(|_| say.manner.feeling.is_none());
            first = words.end;
            let Some((feeling, strength)) = told.or(shown) else { continue };
            let (start, end) = (line.start + sentence[0].start, line.start + sentence[sentence.len() - 1].end);
            // The stronger it is, the longer it takes to go.
            let felt = |who, feeling: &str, strength: f32, start| Felt {
                who,
                feeling: feeling.to_owned(),
                strength,
                start,
                end: end + Time::from_seconds(5.0 * strength),
            };
            if told.is_none() {
                self.scene.feelings.extend(line.speakers.iter().map(|&who| felt(who, feeling, strength, start)));
            }
            let provoked = library.feeling.get(feeling).and_then(|feeling| feeling.provokes.as_ref());
            let listener = line.to.filter(|&listener| self.is_unmoved(listener, start));
            if let Some((listener, provoked)) = listener.zip(provoked) {
                self.scene.feelings.push(felt(listener, provoked, strength * ECHO, start.towards(end, 0.6)));
            }
        }
    }

    /// Whether someone has no strong feeling of their own at `time`.
    fn is_unmoved(&self, who: PersonId, time: Time) -> bool {
        let mut lately = self.scene.feelings.iter().rev().take(12);
        self.mood_of(who, time).is_none() && !lately.any(|it| it.who == who && it.strength >= STRONG && time < it.end)
    }
}

/// The feeling that some of a line's words show most, and how strongly.
fn undertone<'a>(say: &Say, words: &Range<usize>, is_exclaimed: bool, library: &'a Library) -> Option<(&'a str, f32)> {
    const FAINTEST: f32 = 0.25;
    let mut evidence = BTreeMap::new();
    for prompted in say.promptings.iter().filter(|prompted| words.contains(&prompted.words.start)) {
        if let Some((feeling, sureness)) = library.prompting.get(&prompted.prompting).and_then(|it| it.shows.as_ref()) {
            *evidence.entry(feeling.as_str()).or_insert(0.0) += sureness;
        }
    }
    let (feeling, sureness) = cheapest(evidence, |&(_, sureness): &(_, f32)| -sureness)?;
    // A guess is never played as strongly as a direction is.
    let strength = if is_exclaimed { (sureness + 0.2).min(0.68) } else { sureness.min(0.5) };
    (strength >= FAINTEST).then_some((feeling, strength))
}
