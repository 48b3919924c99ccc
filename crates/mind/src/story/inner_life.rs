//! Lets what people feel be seen in their faces and their distance, and heard in their thoughts.

use std::collections::BTreeSet;

use footlights_english::InnerVoice;
use footlights_world::{Inward, PersonId, Time};
use serde::{Deserialize, Serialize};

use super::record::Happening;
use super::{Story, Thought};
use crate::affairs::{Company, Control};
use crate::affect::mood_at;
use crate::drama::Drama;

/// An emotion that is fainter than this leaves the face to the mood.
const SHOWS: f32 = 0.15;
/// How much of a mood's strength shows.
const MOOD_SHOWS: f32 = 0.45;
/// The stage is told of no change smaller than this, and is told again before it would have forgotten.
const NOTICEABLE: f32 = 0.15;
const REMINDER: Time = Time::millis(30_000);
/// The least time between two thoughts; and the time after which one may come with nothing new to bring it on.
const BETWEEN_THOUGHTS: Time = Time::millis(8000);
const BROODING: Time = Time::millis(20_000);
const FRESH: Time = Time::millis(15_000);

/// What is kept of someone that no formula can ask about.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Within {
    voice: InnerVoice,
    /// When they last thought, and last looked for something to think.
    thought_at: Option<Time>,
    mused_at: Time,
    /// They have perceived something since then.
    pub has_news: bool,
    /// The events whose thoughts are only worth having while they are fresh, each with its time.
    pub fleeting: Vec<(u32, Time)>,
    urged: BTreeSet<String>,
    shown: Shown,
    pub last_turn: Time,
    /// Their player has had a turn, and no plan where they are has had one since.
    pub owes_a_turn: bool,
    /// When a random player next makes a choice for them.
    pub whim: Option<Time>,
}

/// What the stage was last told.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Shown {
    time: Time,
    feeling: String,
    strength: f32,
    rapport: Vec<f32>,
}

impl Story {
    pub(super) fn show_inner_lives(&mut self, drama: &Drama) {
        for who in self.now.everyone() {
            let Some(place) = self.now.minds[who.0].place else { continue };
            let (shown, (feeling, strength)) = (&self.within[who.0].shown, self.shows(who, drama));
            let has_drifted = |(other, was): (PersonId, &f32)| (self.rapport(who, other) - was).abs() > NOTICEABLE;
            let is_news = shown.feeling != feeling || (shown.strength - strength).abs() > NOTICEABLE;
            if is_news
                || shown.time + REMINDER < self.now.time
                || self.now.everyone().zip(&shown.rapport).any(has_drifted)
            {
                let inward = self.inward_afresh(who, drama);
                self.turn_inward(who, &inward);
            }
            // A thought that came in the middle of a deed would seem to be about that.
            if self.is_overheard(who) && self.floors[place] <= self.now.time {
                self.muse(who, drama);
            }
        }
    }

    /// How someone is, for a stage that is to be told so now.
    pub(super) fn inward_afresh(&mut self, who: PersonId, drama: &Drama) -> Inward {
        let ((feeling, strength), company) = (self.shows(who, drama), &drama.troupe.company);
        let rapport: Vec<_> = self.now.everyone().map(|other| self.rapport(who, other)).collect();
        let others = company.iter().zip(&rapport).enumerate().filter(|&(other, _)| other != who.0);
        let inward = Inward {
            who: company[who.0].name.clone(),
            shows: Some((feeling.to_owned(), strength)).filter(|_| !feeling.is_empty()),
            rapport: others.map(|(_, (person, &closeness))| (person.name.clone(), closeness)).collect(),
            thought: None,
        };
        self.within[who.0].shown = Shown { time: self.now.time, feeling: feeling.to_owned(), strength, rapport };
        inward
    }

    /// The feeling in the library that is in someone's face, and its strength.
    pub fn shows<'d>(&self, who: PersonId, drama: &'d Drama) -> (&'d str, f32) {
        let heart = &self.now.minds[who.0].heart;
        // A lasting ache or hunger is borne, and gives way in the face to whatever has just been felt.
        let showing = heart.emotions().filter_map(|(name, intensity)| {
            let emotion = drama.library.emotion.get(name)?;
            Some((emotion.shows.as_str(), if emotion.bodily { intensity * 0.6 } else { intensity }))
        });
        let strongest = showing.max_by(|one, other| one.1.total_cmp(&other.1)).filter(|it| it.1 >= SHOWS);
        let strength = heart.mood.length().min(1.0) * MOOD_SHOWS;
        let mood = || mood_at(heart.mood, drama.library).map(|(_, mood)| (mood.shows.as_str(), strength));
        strongest.map(|(feeling, intensity)| (feeling, (0.2 + intensity).min(1.0))).or_else(mood).unwrap_or_default()
    }

    /// The cooler of two people has more say in how near they stand.
    fn rapport(&self, one: PersonId, other: PersonId) -> f32 {
        let [mine, theirs] = [(one, other), (other, one)].map(|(who, to)| self.now.minds[who.0].heart.feeling(to));
        0.7 * mine.min(theirs) + 0.3 * mine.max(theirs)
    }

    fn muse(&mut self, who: PersonId, drama: &Drama) {
        let (time, within) = (self.now.time, &mut self.within[who.0]);
        let is_due = within.has_news || within.mused_at + BROODING <= time;
        if !is_due || within.thought_at.is_some_and(|last| time < last + BETWEEN_THOUGHTS) {
            return;
        }
        (within.has_news, within.mused_at) = (false, time);
        for (event, _) in within.fleeting.extract_if(.., |&mut (_, when)| when + FRESH < time) {
            self.now.minds[who.0].heart.hush(event);
        }
        let (stirrings, dice) =
            (self.now.minds[who.0].heart.stirrings(), self.now.dice.about("voice").number(who.0 as u64));
        let felt = within.voice.think(who, &drama.troupe.company, stirrings, dice, drama.library);
        if let Some(thought) = felt.or_else(|| self.urge(who, drama)) {
            self.think(who, thought, drama);
        }
    }

    /// Some advice for a player from the most pressing goal that has any.
    fn urge(&mut self, who: PersonId, drama: &Drama) -> Option<String> {
        let is_played = self.now.minds[who.0].control != Control::Mind && !self.held(drama).has(who);
        let own = self.now.pursuits.iter().filter(|it| is_played && it.who == who && it.priority > 0.0);
        let advising = own.filter_map(|pursuit| {
            let mut goals = pursuit.intentions.iter().rev().map(|it| &drama.book.goals[it.goal]);
            Some((pursuit, goals.find(|goal| !goal.urges.is_empty())?))
        });
        let (pursuit, goal) = advising.max_by(|one, other| one.0.priority.total_cmp(&other.0.priority))?;
        let urge = goal.urges.iter().find(|&urge| self.within[who.0].urged.insert(urge.clone()))?;
        Some(drama.prompter.fill(urge, who, pursuit.other))
    }

    pub(super) fn think(&mut self, who: PersonId, thought: String, drama: &Drama) {
        self.within[who.0].thought_at = Some(self.now.time);
        self.thoughts.push(Thought { time: self.now.time, who, words: thought.clone() });
        self.announce(Company::from_iter([who]), Happening::Thought(thought.clone()));
        let name = drama.troupe.company[who.0].name.clone();
        self.turn_inward(who, &Inward { who: name, thought: Some(thought), ..Inward::default() });
    }
}
