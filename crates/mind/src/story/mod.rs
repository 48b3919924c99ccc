//! One playing of a drama. It goes from moment to moment, where a moment is when something ends or falls due.
//!
//! In each, what has just been done is taken in (`perception`), everyone's goals are gone over (`deliberation`), the
//! story `controller` has its say, the most pressing goals get `attention`, and their steps are taken (`turns`). Steps
//! are `deeds` and `journeys`, which are played in `scenes`. Some deeds are `proposals`, and wait for an answer.
//! `players` come in between moments, and `record` writes it all down. `witness` tells who knows what, `meaning` reads
//! a player's English, and `insight` lays the minds open for their author.
//!
//! Invariant: when the moments are does not depend on how the caller cuts up time, so a story replays exactly.

mod attention;
mod controller;
mod deeds;
mod deliberation;
mod inner_life;
pub mod insight;
mod journeys;
mod meaning;
mod perception;
mod players;
mod proposals;
mod record;
mod saving;
mod scenes;
mod turns;
mod witness;

use footlights_world::{Chronicle, Dice, Outcome, PersonId, Stirring, Time, Whereabouts};
use serde::{Deserialize, Serialize};

use crate::affairs::{Affairs, Control, Keeping, Mind, Shared};
use crate::affect::{Heart, TICK};
use crate::drama::model::Role;
use crate::drama::names::GoalId;
use crate::drama::{At, Drama};
use controller::Underway;
use deeds::Doing;
use inner_life::Within;
use insight::Appraised;
pub use meaning::Meant;
use perception::RuleState;

pub use players::{Choice, Given, Input, Refusal};
use proposals::Question;
pub use record::{Happening, News};
pub use saving::ResumeError;
use scenes::Theatre;
use turns::Errand;
pub use witness::{Stretch, Thought};

/// The lights are up for this long before anything is done.
const CURTAIN_UP: Time = Time::millis(1000);
/// The longest that goes by between two moments.
const PULSE: Time = Time::millis(2000);
/// How long past its limit a story may go on, to finish a beat and play its ending.
const OVERTIME: Time = Time::millis(300_000);
/// How many times in one moment it may all be thought through again. Rules that undo each other would never stop.
const SECOND_THOUGHTS: usize = 32;
const MOST_DECISIONS: usize = 50_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Story {
    seed: u64,
    now: Shared,
    /// For each role.
    within: Vec<Within>,
    /// For each role, and then for each rule.
    rules: Vec<Vec<RuleState>>,
    errands: Vec<Errand>,
    laters: Vec<Later>,
    doings: Vec<Doing>,
    questions: Vec<Question>,
    /// For each place, when something else may next be done there.
    floors: Vec<Time>,
    beat: Option<Underway>,
    /// Since when one has been due.
    kept_waiting: Option<Time>,
    /// How many times each passage has been played.
    uses: Vec<u32>,
    theatre: Theatre,
    chronicle: Chronicle,
    inputs: Vec<Given>,
    /// Numbers pursuits and stirrings.
    serial: u32,
    last_moment: Time,
    is_over: bool,
    #[serde(default)]
    stretches: Vec<Stretch>,
    #[serde(default)]
    thoughts: Vec<Thought>,
    #[serde(default)]
    appraised: Vec<Appraised>,
    #[serde(skip)]
    news: Vec<News>,
}

/// A goal that is set for later.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Later {
    due: Time,
    who: PersonId,
    goal: GoalId,
    other: Option<PersonId>,
}

impl Story {
    /// Each role starts in its own mind's hands, except as the drama's `unplayed` says.
    pub fn new(drama: &Drama, seed: u64) -> Self {
        let (book, mut serial) = (&drama.book, 0);
        let things = book.things.iter().map(|thing| match thing.holder {
            Some(by) => Keeping::Kept(Whereabouts::Carried { by }),
            None => Keeping::Untouched(thing.lies_in.unwrap_or_default()),
        });
        let mut affairs = Affairs {
            time: Time::ZERO,
            dice: Dice::new(seed).about("story"),
            score: book.score.unwrap_or_default(),
            facts: book.facts.clone(),
            minds: book.roles.iter().map(|role| mind(role, &mut serial)).collect(),
            things: things.collect(),
            pursuits: Vec::new(),
            events: Vec::new(),
        };
        affairs.minds[book.player].control = if book.is_random_when_unplayed { Control::Random } else { Control::Mind };
        let rules = book.rules.iter().map(|rule| RuleState { is_on: !rule.is_off, fired: None });
        let mut story = Self {
            seed,
            now: affairs.into(),
            within: vec![Within::default(); book.roles.len()],
            rules: vec![rules.collect(); book.roles.len()],
            errands: Vec::new(),
            laters: Vec::new(),
            doings: Vec::new(),
            questions: Vec::new(),
            floors: vec![Time::ZERO; book.places.len()],
            beat: None,
            kept_waiting: None,
            uses: vec![0; book.passages.len()],
            theatre: Theatre::new(book.places.len()),
            chronicle: record::blank(drama),
            inputs: Vec::new(),
            serial,
            last_moment: CURTAIN_UP - PULSE,
            is_over: false,
            stretches: Vec::new(),
            thoughts: Vec::new(),
            appraised: Vec::new(),
            news: Vec::new(),
        };
        for (who, role) in book.roles.iter().enumerate() {
            role.goals.iter().for_each(|&goal| story.adopt(PersonId(who), goal, None, "They start with it.", drama));
        }
        story.sound(drama);
        story
    }

    /// Plays on to a time, or to the end if that comes first.
    pub fn advance(&mut self, to: Time, drama: &Drama) {
        while !self.is_over {
            let next = self.next_moment();
            self.live_until(next.min(to), drama);
            if next > to {
                break;
            }
            self.take_moment(drama);
        }
    }

    pub fn play_out(&mut self, drama: &Drama) {
        self.advance(Time::from(f64::MAX), drama);
    }

    /// When anything may next happen, unless a player does something first.
    pub fn next_moment(&self) -> Time {
        let watched = (0..self.floors.len()).filter(|&place| self.is_watched(place));
        let due = (self.doings.iter().map(|doing| doing.ends))
            .chain(self.floors.iter().copied())
            .chain(watched.map(|place| self.floors[place] + Time::millis(1)))
            .chain(self.now.minds.iter().filter_map(|mind| Some(mind.journey?.arrives)))
            .chain(self.now.pursuits.iter().map(|pursuit| pursuit.until))
            .chain(self.errands.iter().map(|errand| errand.until))
            .chain(self.laters.iter().map(|later| later.due))
            .chain(self.beat.iter().map(|beat| beat.until));
        due.filter(|&time| time > self.last_moment).fold(self.last_moment + PULSE, Time::min).max(CURTAIN_UP).on_grid()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn time(&self) -> Time {
        self.now.time
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// One that has only run out of time has none.
    pub fn ending(&self) -> Option<&Outcome> {
        self.chronicle.ending.as_ref()
    }

    pub fn score(&self, drama: &Drama) -> Option<i64> {
        drama.book.score.map(|_| self.now.score.round() as i64)
    }

    fn take_moment(&mut self, drama: &Drama) {
        self.last_moment = self.now.time;
        self.finish_doings(drama);
        self.end_journeys(drama);
        self.take_up_laters(drama);
        self.follow_standing_rules(drama);
        self.answer_lapsed(drama);
        self.prompt_players(drama);
        self.show_inner_lives(drama);
        for _ in 0..SECOND_THOUGHTS {
            self.close_errands(drama);
            self.deliberate(drama);
            let has_changed = self.direct(drama) || {
                self.attend(drama);
                self.take_turns(drama)
            };
            if !has_changed || self.is_over {
                break;
            }
        }
        self.is_over |= self.now.time >= drama.book.limit + OVERTIME;
        if let Some(last) = self.chronicle.decisions.get(MOST_DECISIONS..).and_then(<[_]>::last) {
            let mistake = At::default().warning(format!("a story was stopped after {MOST_DECISIONS} decisions"));
            drama.remark(
                mistake.with_hint(format!("something goes round in circles, perhaps by way of `{}`", last.about)),
            );
            self.is_over = true;
        }
        self.strike_scenes(drama);
    }

    fn live_until(&mut self, end: Time, drama: &Drama) {
        let ticks = |time: Time| time.ticks() / TICK.ticks();
        for tick in ticks(self.now.time) + 1..=ticks(end) {
            self.now.time = TICK.scaled(tick as f32);
            self.now.minds.iter_mut().for_each(|mind| mind.heart.tick(tick as u64, drama.library));
            if self.now.time.ticks() % Time::TICKS_A_SECOND == 0 {
                self.sound(drama);
            }
        }
        self.now.time = self.now.time.max(end);
    }

    fn take_up_laters(&mut self, drama: &Drama) {
        let time = self.now.time;
        for Later { who, goal, other, .. } in self.laters.extract_if(.., |it| it.due <= time).collect::<Vec<_>>() {
            self.adopt(who, goal, other, "It was set for now.", drama);
        }
    }

    fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }
}

fn mind(role: &Role, serial: &mut u32) -> Mind {
    let mut heart = Heart::new(role.personality, &role.feelings);
    for stirring in &role.stirrings {
        *serial += 1;
        heart.stir(Stirring { event: *serial, ..stirring.clone() });
    }
    Mind {
        heart,
        tastes: role.tastes.clone(),
        control: Control::Mind,
        place: role.starts_in,
        arrived: Time::ZERO,
        journey: None,
        is_seated: false,
        gait: None,
        active_until: Time::ZERO,
        focus: None,
    }
}
