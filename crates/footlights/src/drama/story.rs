//! One playing of a drama.

use std::fmt;
use std::time::Duration;

use footlights_mind::{self as mind, Input};

use super::{Drama, Ending};
use crate::production::{duration, time};
use crate::{Error, Play};

/// One playing of a [`Drama`]. It keeps no clock of its own, and goes on only when it is told to.
///
/// Roles are given by their names. A clone goes on from the same point, and so can try another choice.
///
/// ```
/// use std::time::Duration;
///
/// use footlights::{Control, Drama};
///
/// let drama = Drama::parse(Drama::STARTER)?;
/// let (mut story, role) = (drama.begin(0), drama.player());
/// story.hand(&role, Control::Player)?;
/// story.advance(Duration::from_secs(1));
/// if let Some(choice) = story.choices(&role)?.first() {
///     story.choose(&role, choice)?;
/// }
/// assert_eq!(drama.resume(&story.save())?.time(), story.time());
/// # Ok::<(), footlights::Error>(())
/// ```
#[derive(Clone)]
pub struct Story {
    drama: Drama,
    story: mind::Story,
}

/// Who plays a role.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// Its own mind.
    Mind,
    /// Someone who takes any choice that is offered, every so often.
    Random,
    /// The caller.
    Player,
}

/// Something that a player may do now.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The words in which it is offered.
    pub label: String,
    /// What it takes from the score.
    pub cost: f64,
    input: Input,
}

/// Something that has happened in a story.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct News {
    /// When the passage that it is part of started.
    pub time: Duration,
    /// The roles that perceive it.
    pub audience: Vec<String>,
    /// What it is.
    pub happening: Happening,
}

/// What [`News`] tells of.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// They have come to the place of this name.
    Place(String),
    /// Something is done, as its direction tells it.
    Direction(String),
    /// Something is said.
    #[non_exhaustive]
    Speech {
        /// The name of a role, with a note in brackets if they are only heard.
        speaker: String,
        /// Any directions are among them, in brackets.
        words: String,
    },
    /// Their inner voice speaks.
    Thought(String),
    /// The story has come to the ending of this title.
    Ending(String),
}

impl Story {
    pub(super) fn new(drama: Drama, story: mind::Story) -> Self {
        Self { drama, story }
    }

    /// Plays on for a while, or until the end.
    pub fn advance(&mut self, by: Duration) {
        let to = self.story.time() + time(by);
        self.drama.with(|drama| self.story.advance(to, drama));
    }

    /// Plays on to the next moment at which anything is decided.
    pub fn step(&mut self) {
        self.drama.with(|drama| self.story.advance(self.story.next_moment(), drama));
    }

    /// Plays on to the end, which every story has. Players do nothing more.
    pub fn play_out(&mut self) {
        self.drama.with(|drama| self.story.play_out(drama));
    }

    /// What has happened since this was last called.
    pub fn news(&mut self) -> Vec<News> {
        let roles = self.drama.roles();
        let news = |news: mind::News| News {
            time: duration(news.time),
            audience: news.audience.iter().map(|who| roles[who.0].clone()).collect(),
            happening: match news.happening {
                mind::Happening::Place(name) => Happening::Place(name),
                mind::Happening::Direction(words) => Happening::Direction(words),
                mind::Happening::Speech { speaker, words } => Happening::Speech { speaker, words },
                mind::Happening::Thought(words) => Happening::Thought(words),
                mind::Happening::Ending(title) => Happening::Ending(title),
            },
        };
        self.story.take_news().into_iter().map(news).collect()
    }

    /// How long it has been going.
    pub fn time(&self) -> Duration {
        duration(self.story.time())
    }

    /// Whether it has ended, or run out of time.
    pub fn is_over(&self) -> bool {
        self.story.is_over()
    }

    /// The ending that it has come to.
    pub fn ending(&self) -> Option<Ending> {
        self.story.ending().map(|it| Ending { name: it.name.clone(), title: it.title.clone() })
    }

    /// The score, if the drama keeps one.
    pub fn score(&self) -> Option<i64> {
        self.drama.with(|drama| self.story.score(drama))
    }

    /// The name of the place that a role is in, unless they are on their way or have gone.
    pub fn place(&self, role: &str) -> Result<Option<String>, Error> {
        let who = self.drama.role(role)?;
        Ok(self.drama.with(|drama| self.story.place_of(who, drama).map(str::to_owned)))
    }

    /// Who has a role now.
    pub fn control(&self, role: &str) -> Result<Control, Error> {
        Ok(match self.story.control(self.drama.role(role)?) {
            mind::Control::Mind => Control::Mind,
            mind::Control::Random => Control::Random,
            mind::Control::Player => Control::Player,
        })
    }

    /// Puts a role in other hands, at any point of the story.
    pub fn hand(&mut self, role: &str, to: Control) -> Result<(), Error> {
        let control = match to {
            Control::Mind => mind::Control::Mind,
            Control::Random => mind::Control::Random,
            Control::Player => mind::Control::Player,
        };
        self.give(role, Input::Hand(control))
    }

    /// What a player of a role may do now. While a proposal waits for them, that is only to answer it.
    pub fn choices(&self, role: &str) -> Result<Vec<Choice>, Error> {
        let who = self.drama.role(role)?;
        let choices = self.drama.with(|drama| self.story.choices(who, drama));
        Ok(choices.into_iter().map(|it| Choice { label: it.label, cost: it.cost, input: it.input }).collect())
    }

    /// Whether a proposal is waiting for a role's player. After twenty seconds their mind answers it.
    pub fn is_asked(&self, role: &str) -> Result<bool, Error> {
        Ok(self.story.is_asked(self.drama.role(role)?))
    }

    /// Whether it is their turn: the floor is free, and the others have had a chance since their last choice.
    pub fn is_invited(&self, role: &str) -> Result<bool, Error> {
        let who = self.drama.role(role)?;
        Ok(self.drama.with(|drama| self.story.is_invited(who, drama)))
    }

    /// Takes one of the [`Story::choices`]. It is played as soon as the floor is free, in place of any that waits.
    pub fn choose(&mut self, role: &str, choice: &Choice) -> Result<(), Error> {
        self.give(role, choice.input.clone())
    }

    /// Has a played role say anything, in up to 500 characters.
    pub fn say(&mut self, role: &str, words: &str) -> Result<(), Error> {
        self.give(role, Input::Say(words.to_owned()))
    }

    /// Has a played role put on an emotion, at a strength from 0 to 1, which they then come to feel. `None` takes it off.
    pub fn express(&mut self, role: &str, emotion: Option<(&str, f32)>) -> Result<(), Error> {
        self.give(role, Input::Express(emotion.map(|(name, strength)| (name.to_owned(), strength))))
    }

    /// All of it so far, for [`Drama::resume`].
    pub fn save(&self) -> Vec<u8> {
        self.drama.with(|drama| self.story.save(drama))
    }

    /// What has been played so far, as a performance to make films, comics and the rest from.
    pub fn to_play(&self) -> Play {
        self.drama.play_of(self.story.clone())
    }

    fn give(&mut self, role: &str, input: Input) -> Result<(), Error> {
        let who = self.drama.role(role)?;
        let given = self.drama.with(|drama| self.story.give(who, input, drama));
        given.map_err(|refusal| Error::Refused(refusal.to_string()))
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Story").field("drama", &self.drama).field("time", &self.time()).finish_non_exhaustive()
    }
}
