//! The author's debugger, after Bída's: every mind laid open, a clock that can be stopped and put back, and the drama
//! taken up again as it is rewritten.

use std::sync::Arc;
use std::time::{Duration, Instant};

use footlights::backstage::drama::{play_of, within};
use footlights::{Production, ProductionOptions, Report};
use footlights_mind::{self as mind, Input, Story};
use footlights_store::rooms::RoomId;
use footlights_world::{Decision, PersonId, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::game::Act;
use super::improvisation::Improvisation;
use super::pictures;
use super::table::{Room, Table};
use super::view::{Phase, Rebuff};
use super::work::{Matter, Text, Work};
use crate::Refusal;
use crate::counter::{Counter, Order, Request};
use crate::studio::Studio;

/// The clock runs for a host until this long after they last looked.
const ATTENTION: Duration = Duration::from_secs(3);
/// Rooms take up a change to their drama once the typing has stopped for this long.
const LULL: Duration = Duration::from_millis(700);
const MOST_DECISIONS: usize = 400;
/// A step goes no further than this to find a decision.
const LONGEST_STEP: Time = Time::millis(30_000);

#[derive(Deserialize, TS)]
struct AskMinds {
    room: RoomId,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Minds {
    phase: Phase,
    time: f64,
    speed: f64,
    is_running: bool,
    seed: u64,
    score: Option<i64>,
    ending: Option<String>,
    /// It plays another text than the drama has now.
    is_stale: bool,
    /// A reading has none.
    minds: Vec<Mind>,
    /// The latest, oldest first.
    history: Vec<Decided>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Mind {
    name: String,
    is_held: bool,
    place: Option<String>,
    mood: Option<String>,
    /// Pleasure, arousal and dominance.
    pad: [f32; 3],
    feelings: Vec<(String, f32)>,
    aims: Vec<MindAim>,
    /// Each with its intensity, and with its causes and what is left of each.
    emotions: Vec<(String, f32, Causes)>,
    /// Each with whether it is on, and when it last fired.
    rules: Vec<(String, bool, Option<f64>)>,
    thought: Option<String>,
}

type Causes = Vec<(String, f32)>;

#[derive(Serialize, TS)]
struct MindAim {
    goals: Vec<String>,
    priority: f32,
    standing: String,
    steps: Vec<String>,
}

#[derive(Serialize, TS)]
struct Decided {
    index: usize,
    time: f64,
    /// The story controller has none.
    role: Option<usize>,
    turn: String,
    about: String,
    why: String,
}

/// "Why did she do that?"
#[derive(Deserialize, TS)]
struct AskReasons {
    room: RoomId,
    decision: usize,
}

#[derive(Serialize, TS)]
struct Reasons {
    /// The decision, and then each that the last came of.
    chain: Vec<Decided>,
    /// How they felt then.
    feeling: Option<String>,
}

#[derive(Deserialize, TS)]
struct Conduct {
    room: RoomId,
    command: Command,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "RoomCommand")]
enum Command {
    /// At 0 it is paused. At any other it runs, even with no player there.
    Speed {
        speed: f64,
    },
    /// To the next decision, and stops.
    Step,
    Rewind {
        time: f64,
    },
    Switch {
        role: usize,
        rule: String,
        on: bool,
    },
    /// Takes up the drama as it is now.
    Reload,
}

/// What a role sees.
#[derive(Deserialize, TS)]
struct DrawRoom {
    room: RoomId,
    role: Option<usize>,
}

#[derive(Deserialize, TS)]
struct PlotRoom {
    room: RoomId,
}

pub fn offer(counter: &mut Counter) {
    counter.offer::<AskMinds>();
    counter.offer::<AskReasons>();
    counter.offer::<Conduct>();
    counter.stock::<DrawRoom>();
    counter.stock::<PlotRoom>();
}

/// Has the rooms that play the open drama take up each change to it. One with a mistake is not staged, so they go on.
pub fn follow_the_author(studio: &Studio) {
    let (mut revision, mut last) = (0, None::<String>);
    loop {
        revision = studio.stager.wait_for_a_lull(revision, if last.is_some() { LULL } else { Duration::ZERO });
        let Some(text) = current_drama(studio) else { continue };
        let Some(before) = last.replace(text.hash()).filter(|before| *before != text.hash()) else { continue };
        for listing in studio.house.listings().unwrap_or_default() {
            if listing.work == before && listing.name == text.name && !listing.is_over {
                // A room that cannot is left stale, and its Reload says why.
                _ = studio.house.room(listing.id).and_then(|room| reload(&room, &text, studio));
            }
        }
    }
}

impl Request for AskMinds {
    type Reply = Minds;

    fn answer(self, studio: &Arc<Studio>) -> Result<Minds, Refusal> {
        let (room, current) = (studio.house.room(self.room)?, current_drama(studio));
        let mut table = room.table();
        table.run_for_host = table.run_for_host.filter(|&it| Instant::now() < it).map(|_| Instant::now() + ATTENTION);
        let (story, listing) = (table.game.story(), table.listing());
        let decisions = story.map_or(&[][..], |story| &story.chronicle().decisions);
        let recent = decisions.iter().enumerate().skip(decisions.len().saturating_sub(MOST_DECISIONS));
        let minds = |story: &Story, drama: &mind::Drama| {
            (story.score(drama), (0..table.work.roles.len()).map(|role| mind(PersonId(role), story, drama)).collect())
        };
        let (score, minds) = with_story(&table, minds).unwrap_or_default();
        Ok(Minds {
            phase: table.phase(),
            time: table.game.time().into(),
            speed: table.speed,
            is_running: table.phase() == Phase::Playing && (table.run_for_host.is_some() || !table.is_empty()),
            seed: listing.seed,
            score,
            ending: story.and_then(Story::ending).map(|ending| ending.title.clone()),
            is_stale: current.is_some_and(|text| text.name == listing.name && text.hash() != listing.work),
            minds,
            history: recent.map(decided).collect(),
        })
    }
}

impl Request for AskReasons {
    type Reply = Reasons;

    fn answer(self, studio: &Arc<Studio>) -> Result<Reasons, Refusal> {
        let room = studio.house.room(self.room)?;
        with_story(&room.table(), |story, _| {
            let (chronicle, chain) = (story.chronicle(), story.reasons(self.decision));
            let then = chain.first().and_then(|(_, it)| chronicle.frame_of_mind(it.who?, it.time)?.emotion.as_ref());
            let feeling = then.map(|(emotion, intensity)| format!("{emotion}, at {intensity:.2}"));
            Reasons { chain: chain.into_iter().map(decided).collect(), feeling }
        })
    }
}

impl Request for Conduct {
    /// Anything that the host would not expect.
    type Reply = Option<String>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Option<String>, Refusal> {
        let room = studio.house.room(self.room)?;
        let plainly = |change: &dyn Fn(&mut Table) -> Result<(), Rebuff>| {
            room.change(|table| table.begin().and_then(|()| change(table))).map_err(|it| Refusal::new(it.message))?;
            Ok(None)
        };
        match self.command {
            Command::Speed { speed } => plainly(&|table| {
                table.run_for_host = (speed > 0.0).then(|| Instant::now() + ATTENTION);
                table.set_speed(speed)
            }),
            Command::Step => plainly(&step),
            Command::Switch { role, rule, on } => {
                let input = Input::Switch { rule, on };
                let vetted = with_story(&room.table(), |story, drama| story.vet(PersonId(role), &input, drama))?;
                vetted.map_err(|refusal| Refusal::new(refusal.to_string()))?;
                plainly(&|table| table.commit(role, Act::Input(input.clone()), table.game.time()))
            }
            Command::Rewind { time } => room.change(|table| {
                let (work, text) = (table.work.clone(), table.ledger.text()?);
                let note = replay(&room, table, (work, &text), Time::from(time.max(0.0)).min(table.game.time()))?;
                table.is_paused = true;
                Ok(note)
            }),
            Command::Reload => {
                let name = room.table().listing().name.clone();
                let text = current_drama(studio).filter(|text| text.name == name);
                reload(
                    &room,
                    &text.ok_or_else(|| Refusal::new(format!("{name} is not the drama that is open")))?,
                    studio,
                )
            }
        }
    }
}

impl Order for DrawRoom {
    const MEDIA_TYPE: &str = "image/jpeg";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        let room = studio.house.room(self.room)?;
        let role = self.role.filter(|&role| role < room.table().work.roles.len());
        let drawn = pictures::live(&room, role, 640, &studio.easels);
        drawn.map(|(_, jpeg)| jpeg).ok_or_else(|| Refusal::new("they are not on any stage"))
    }
}

impl Order for PlotRoom {
    const MEDIA_TYPE: &str = "image/svg+xml";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        let room = studio.house.room(self.room)?;
        let table = room.table();
        let (story, work, mut svg) = (with_story(&table, |story, _| story.clone())?, table.work.clone(), Vec::new());
        drop(table);
        let Matter::Drama(drama) = &work.matter else { return Err(no_minds()) };
        Production::new(play_of(drama, story), ProductionOptions::default())?.write(Report::StorySvg, &mut svg)?;
        Ok(svg)
    }
}

fn current_drama(studio: &Studio) -> Option<Text> {
    Text::of(&*studio.draft().ok().filter(|draft| draft.drama.is_some())?, 0).ok()
}

fn reload(room: &Room, text: &Text, studio: &Studio) -> Result<Option<String>, Refusal> {
    let work = studio.house.mount(text)?;
    let (note, listing) = room.change(|table| {
        let note = replay(room, table, (work, &text.to_bytes()), table.game.time() + Time::millis(1))?;
        Ok::<_, Refusal>((note, table.listing().clone()))
    })?;
    studio.house.note(&listing);
    Ok(note)
}

/// Plays the room's story again in a work, with the same choices, up to a time.
fn replay(
    room: &Room,
    table: &mut Table,
    (work, text): (Arc<Work>, &[u8]),
    until: Time,
) -> Result<Option<String>, Refusal> {
    let (Some(story), Matter::Drama(drama)) = (table.game.story(), &work.matter) else { return Err(no_minds()) };
    let mut game = Improvisation::open(&work, drama, table.listing().seed, None).map_err(Refusal::new)?;
    let misfits = game.replay(story, &table.work, until);
    table.ledger.restart(&work, text, &game)?;
    table.replace(work, Box::new(game));
    room.souvenirs.clear();
    Ok((misfits > 0).then(|| format!("{misfits} of the players' moves no longer fit, and were left out")))
}

fn step(table: &mut Table) -> Result<(), Rebuff> {
    let decided = |table: &Table| table.game.story().map(|story| story.chronicle().decisions.len());
    let (before, latest) = (decided(table), table.game.time() + LONGEST_STEP);
    loop {
        table.game.advance(table.game.next_moment());
        if before.is_none() || decided(table) != before || table.game.time() >= latest || table.game.is_over() {
            return table.set_speed(0.0);
        }
    }
}

fn with_story<T>(table: &Table, work: impl FnOnce(&Story, &mind::Drama) -> T) -> Result<T, Refusal> {
    let (Some(story), Matter::Drama(drama)) = (table.game.story(), &table.work.matter) else { return Err(no_minds()) };
    Ok(within(drama, |drama| work(story, drama)))
}

fn no_minds() -> Refusal {
    Refusal::new("that is only for a drama, and this room reads a script")
}

fn mind(who: PersonId, story: &Story, drama: &mind::Drama) -> Mind {
    let (insight, frame) = (story.insight(who, drama), story.frame_of_mind(who, drama));
    let others = drama.roles().zip(frame.feelings).enumerate().filter(|&(other, _)| other != who.0);
    let aim = |it: mind::insight::Aim| MindAim {
        goals: it.goals,
        priority: it.priority,
        standing: it.standing.to_owned(),
        steps: it.steps,
    };
    Mind {
        name: drama.roles().nth(who.0).unwrap_or_default().to_owned(),
        is_held: story.control(who) == mind::Control::Player,
        place: story.place_of(who, drama).map(str::to_owned),
        mood: insight.mood,
        pad: frame.mood,
        feelings: others.map(|(_, (name, feeling))| (name.to_owned(), feeling)).collect(),
        aims: insight.aims.into_iter().map(aim).collect(),
        emotions: insight.emotions.into_iter().map(|it| (it.emotion, it.intensity, it.causes)).collect(),
        rules: insight.rules.into_iter().map(|it| (it.rule, it.is_on, it.fired.map(f64::from))).collect(),
        thought: story.thoughts_of(who).next_back().map(|thought| thought.words.clone()),
    }
}

fn decided((index, Decision { time, who, turn, about, why }): (usize, &Decision)) -> Decided {
    let turn = format!("{turn:?}").to_lowercase();
    Decided { index, time: (*time).into(), role: who.map(|who| who.0), turn, about: about.clone(), why: why.clone() }
}
