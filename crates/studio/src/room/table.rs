//! One room as it is played: who is there, how its clock runs, and the moves, in the one order that its lock gives.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use footlights::backstage::Reel;
use footlights_store::rooms::Listing;
use footlights_world::Time;
use tokio::sync::watch;

use super::album::Album;
use super::game::{Act, Event, Game, Showing, Stamp};
use super::keeping::Ledger;
use super::ration::Ration;
use super::souvenirs::Souvenirs;
use super::view::{Member, Move, Phase, Rebuff, View};
use super::work::Work;
use crate::lock;

/// How long a role is kept for a player who has dropped out, before its mind stands in.
const GRACE: Duration = Duration::from_secs(6);
/// How long the clock stops for a turn that other players are waiting on.
const COURTESY: Duration = Duration::from_secs(8);
/// The most seconds that one player can hurry the clock on by at once. They earn as many as go by.
const MOST_HURRY: f64 = 40.0;
/// The most that is skipped by going on.
const SKIP: Time = Time::millis(30_000);
const SPEEDS: std::ops::RangeInclusive<f64> = 0.25..=8.0;
/// The most takes that a room keeps, and for how long it keeps one that nobody draws from. They are most of its memory.
const TAKES_KEPT: (usize, Duration) = (3, Duration::from_secs(3));

pub struct Room {
    table: Mutex<Table>,
    /// Marked whenever anyone's view may be different.
    pub changed: watch::Sender<()>,
    pub souvenirs: Souvenirs,
}

pub struct Table {
    pub ledger: Ledger,
    pub work: Arc<Work>,
    pub game: Box<dyn Game>,
    pub has_begun: bool,
    pub is_paused: bool,
    pub speed: f64,
    /// Until then the clock runs though no player is there, because the host has asked it to and is watching.
    pub run_for_host: Option<Instant>,
    /// It has been closed, or put away, and whoever still has it must look for it again.
    pub is_gone: bool,
    pub last_used: Instant,
    /// By role.
    attendance: HashMap<Option<String>, Attendance>,
    pause: Pause,
    ticked: Instant,
    /// The latest first, each with when it was last wanted.
    takes: Vec<(Arc<Take>, Instant)>,
    albums: HashMap<Option<usize>, Arc<Album>>,
    /// What the seats were last told of.
    told: Option<(Stamp, Phase, f64, Vec<usize>)>,
}

struct Attendance {
    sockets: usize,
    left: Instant,
    hurry: Ration,
}

/// The clock stops at a player's turn, as a reader's eye does at the end of a page.
struct Pause {
    /// How many passages had been played by the turn that it is for.
    turn: usize,
    awaited: Vec<usize>,
    /// Those who have let that turn go.
    passed: Vec<usize>,
    since: Instant,
}

/// A scene as it stood at one time. It is made ready to draw by whoever first needs that, with no lock held.
pub struct Take {
    showing: Showing,
    stamp: Stamp,
    pub opens: Time,
    pub reel: LazyLock<Reel, Box<dyn FnOnce() -> Reel + Send>>,
}

impl Room {
    pub fn new(ledger: Ledger, work: Arc<Work>, game: Box<dyn Game>, has_begun: bool) -> Self {
        let now = Instant::now();
        let table = Table {
            ledger,
            work,
            game,
            has_begun,
            is_paused: false,
            speed: 1.0,
            run_for_host: None,
            is_gone: false,
            last_used: now,
            attendance: HashMap::new(),
            pause: Pause { turn: 0, awaited: Vec::new(), passed: Vec::new(), since: now },
            ticked: now,
            takes: Vec::new(),
            albums: HashMap::new(),
            told: None,
        };
        Self { table: table.into(), changed: watch::Sender::new(()), souvenirs: Souvenirs::default() }
    }

    /// For looking, and for what no seat need be told of.
    pub fn table(&self) -> MutexGuard<'_, Table> {
        lock(&self.table)
    }

    /// Makes a change, with the clock up to date, and tells the seats if it makes a difference.
    pub fn change<T>(&self, change: impl FnOnce(&mut Table) -> T) -> T {
        let mut table = self.table();
        table.keep_time();
        let outcome = change(&mut table);
        table.takes.retain(|(_, wanted)| wanted.elapsed() < TAKES_KEPT.1);
        table.call_roll();
        table.look_for_a_turn();
        let now = Some((table.game.stamp(), table.phase(), table.rate(), table.pause.awaited.clone()));
        if table.told != now || table.is_gone {
            table.told = now;
            self.changed.send_replace(());
        }
        outcome
    }
}

impl Table {
    pub fn listing(&self) -> &Listing {
        &self.ledger.listing
    }

    pub fn phase(&self) -> Phase {
        match () {
            () if self.game.is_over() => Phase::Over,
            () if !self.has_begun => Phase::Lobby,
            () if self.is_paused => Phase::Paused,
            () => Phase::Playing,
        }
    }

    /// Seconds of the story in one of the clock's. It waits for its players, but not for spectators.
    pub fn rate(&self) -> f64 {
        let is_attended = !self.players().is_empty() || self.run_for_host.is_some_and(|until| Instant::now() < until);
        if self.phase() == Phase::Playing && is_attended && self.pause.awaited.is_empty() { self.speed } else { 0.0 }
    }

    /// How many pages have a seat's link open.
    pub fn sockets(&self, role: Option<&str>) -> usize {
        self.attendance.get(&role.map(str::to_owned)).map_or(0, |it| it.sockets)
    }

    pub fn is_empty(&self) -> bool {
        self.attendance.values().all(|attendance| attendance.sockets == 0)
    }

    /// Counts a page in or out.
    pub fn attend(&mut self, role: Option<&str>, is_coming: bool) {
        let attendance = self.attendance_of(role);
        attendance.sockets = attendance.sockets.saturating_add_signed(if is_coming { 1 } else { -1 });
        attendance.left = Instant::now();
        (self.last_used, self.told) = (Instant::now(), None);
    }

    pub fn view(&self, role: Option<usize>, souvenirs: &Souvenirs) -> View {
        let member = |(index, (name, _)): (usize, &(String, _))| Member {
            name: name.clone(),
            picture: self.work.portrait(index, ""),
            is_here: self.sockets(Some(name)) > 0,
        };
        View {
            title: self.work.title.clone(),
            role,
            cast: self.work.roles.iter().enumerate().map(member).collect(),
            phase: self.phase(),
            time: self.game.time().into(),
            rate: self.rate(),
            speed: self.speed,
            is_alone: role.is_some_and(|role| self.players() == [role]),
            is_awaited: role.is_some_and(|role| self.pause.awaited.contains(&role)),
            has_passed: role.is_some_and(|role| self.pause.passed.contains(&role)),
            situation: self.game.situation(role),
            souvenirs: souvenirs.states(role, self.game.scenes_to_take_home()),
        }
    }

    pub fn make(&mut self, role: usize, wanted: &Move) -> Result<(), Rebuff> {
        let is_alone = self.players() == [role];
        match (wanted, self.phase()) {
            (Move::Begin, _) => self.begin(),
            (_, Phase::Lobby) => Err("the curtain is not up yet".into()),
            (_, Phase::Over) => Err("the story is over".into()),
            (&Move::Speed { speed }, _) if is_alone => self.set_speed(speed),
            (Move::Speed { .. }, _) => Err("with others playing, only the host sets the speed".into()),
            (_, Phase::Paused) => Err("the game is paused".into()),
            (Move::GoOn, _) => {
                self.go_on(role);
                Ok(())
            }
            _ => self.play(role, self.game.consider(role, wanted)?, is_alone),
        }
    }

    pub fn begin(&mut self) -> Result<(), Rebuff> {
        if !self.has_begun {
            self.commit(0, Act::Begin, self.game.time())?;
            self.has_begun = true;
        }
        Ok(())
    }

    /// At 0 it is paused.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), Rebuff> {
        if speed != 0.0 && !SPEEDS.contains(&speed) {
            return Err(format!("the speed may be from {} to {}", SPEEDS.start(), SPEEDS.end()).into());
        }
        (self.is_paused, self.speed, self.told) = (speed == 0.0, if speed == 0.0 { self.speed } else { speed }, None);
        Ok(())
    }

    /// Stores an act, and then plays it.
    pub fn commit(&mut self, role: usize, act: Act, until: Time) -> Result<(), Rebuff> {
        let event = Event { time: self.game.time(), role, act, until };
        self.ledger.append(&event).map_err(|refusal| refusal.message)?;
        Ok(self.game.apply(&event)?)
    }

    /// Has it go on with another game, of which nothing that has been drawn holds.
    pub fn replace(&mut self, work: Arc<Work>, game: Box<dyn Game>) {
        (self.work, self.game, self.told) = (work, game, None);
        self.pause.passed.clear();
        self.takes.clear();
        self.albums.clear();
    }

    /// One that is no older than a stamp.
    pub fn take(&mut self, showing: Showing, since: Stamp) -> Option<Arc<Take>> {
        let known = self.takes.extract_if(.., |(take, _)| take.showing == showing).next();
        let take = known.map(|(take, _)| take).filter(|take| take.stamp >= since).or_else(|| {
            let (opens, scene) = self.game.scene(showing)?;
            let (library, stock) = (self.work.library.clone(), self.work.stock.clone());
            let reel = LazyLock::new(Box::new(|| Reel::new(scene, library, stock)) as Box<_>);
            Some(Arc::new(Take { showing, stamp: self.game.stamp(), opens, reel }))
        })?;
        self.takes.insert(0, (take.clone(), Instant::now()));
        self.takes.truncate(TAKES_KEPT.0);
        Some(take)
    }

    pub fn album(&mut self, role: Option<usize>) -> Arc<Album> {
        self.albums.entry(role).or_insert_with(|| Album::new(role, &self.work).into()).clone()
    }

    fn attendance_of(&mut self, role: Option<&str>) -> &mut Attendance {
        let fresh = || Attendance { sockets: 0, left: Instant::now(), hurry: Ration::new(1.0, MOST_HURRY) };
        self.attendance.entry(role.map(str::to_owned)).or_insert_with(fresh)
    }

    fn players(&self) -> Vec<usize> {
        let here = self.attendance.iter().filter(|(_, attendance)| attendance.sockets > 0);
        let mut players: Vec<_> = here.filter_map(|(role, _)| self.work.role(role.as_deref()?)).collect();
        players.sort_unstable();
        players
    }

    fn play(&mut self, role: usize, act: Act, is_alone: bool) -> Result<(), Rebuff> {
        let (now, time, name) = (Instant::now(), self.game.time(), self.work.roles[role].0.clone());
        let allowed = if is_alone { MOST_HURRY } else { self.attendance_of(Some(&name)).hurry.left(now) };
        let hurried = self.game.hurry(role, &act, time + Time::from(allowed));
        let (Ok(until) | Err(until)) = hurried;
        self.attendance_of(Some(&name)).hurry.take(f64::from(until - time).min(allowed), now);
        if hurried.is_err() {
            self.game.advance(until);
            return Err("something else has happened first".into());
        }
        self.commit(role, act, until)
    }

    /// Once every player has let it go, the story skips to whatever is next.
    fn go_on(&mut self, role: usize) {
        self.pause.passed.extend(Some(role).filter(|role| !self.pause.passed.contains(role)));
        self.look_for_a_turn();
        let (turn, latest) = (self.game.stamp().passages, self.game.time() + SKIP);
        self.told = None;
        if self.players().iter().all(|player| self.pause.passed.contains(player)) {
            self.run(latest, |game| game.stamp().passages != turn);
        }
    }

    fn keep_time(&mut self) {
        let elapsed = std::mem::replace(&mut self.ticked, Instant::now()).elapsed().min(Duration::from_secs(1));
        if self.pause.since.elapsed() > COURTESY && self.players().len() > 1 {
            let awaited = std::mem::take(&mut self.pause.awaited);
            self.pause.passed.extend(awaited);
        }
        self.run(self.game.time() + Time::from(elapsed.as_secs_f64() * self.rate()), |_| false);
    }

    /// Stops short at a player's turn.
    fn run(&mut self, to: Time, is_enough: impl Fn(&dyn Game) -> bool) {
        while self.game.time() < to && !self.game.is_over() && self.pause.awaited.is_empty() && !is_enough(&*self.game)
        {
            let next = self.game.next_moment();
            self.game.advance(next.min(to));
            if next <= to {
                self.told = None;
                self.look_for_a_turn();
            }
        }
    }

    fn look_for_a_turn(&mut self) {
        let (stamp, players, pause) = (self.game.stamp(), self.players(), &mut self.pause);
        if std::mem::replace(&mut pause.turn, stamp.passages) != stamp.passages {
            pause.passed.clear();
        }
        pause.awaited.retain(|role| !pause.passed.contains(role));
        if self.told.as_ref().is_none_or(|told| told.0 != stamp) {
            let is_awaited =
                |role: &usize| !pause.passed.contains(role) && self.game.waits_for(*role, players.len() == 1);
            let awaited = players.iter().copied().filter(is_awaited).collect();
            if std::mem::replace(&mut pause.awaited, awaited).is_empty() {
                pause.since = Instant::now();
            }
        }
    }

    /// Gives roles to the players who have come, and to their minds those whose players have gone.
    fn call_roll(&mut self) {
        if !self.has_begun || self.game.is_over() || self.is_gone {
            return;
        }
        for (role, (name, _)) in self.work.clone().roles.iter().enumerate() {
            let is_held = self.game.is_held(role);
            let Attendance { sockets, left, .. } = *self.attendance_of(Some(name));
            if (sockets > 0) != is_held && (sockets > 0 || left.elapsed() > GRACE) {
                // If it cannot be stored it is tried again at the next tick.
                _ = self.commit(role, Act::Hold(!is_held), self.game.time());
            }
        }
    }
}
