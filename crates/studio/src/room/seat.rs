//! The socket to one player's page.
//!
//! Nothing is queued for a page. Each is sent how things stand when it is ready for that, so a slow one only sees less.

use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{interval, timeout};
use ts_rs::TS;

use super::album::Leaf;
use super::door::{Guest, too_many};
use super::house::House;
use super::press::Urgency;
use super::view::{Move, Rebuff, View};
use crate::refusal::blocking;
use crate::{Refusal, lock};

const LARGEST_MESSAGE: usize = 64 << 10;
/// How many pages may have one link open: a player's, and the spectators'.
const MOST_PAGES: [usize; 2] = [4, 64];
/// A page that has had this many messages refused for their haste, with no rest, is shut out until it comes again.
const MOST_HASTE: u32 = 100;
/// A page is asked this often whether it is there, and is given up when it has been silent or blocked for that long.
const PULSE: Duration = Duration::from_secs(4);
const SILENCE: Duration = Duration::from_secs(14);

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
#[ts(rename = "SeatWish")]
pub enum Wish {
    /// It is answered with its ticket.
    Move { ticket: u32, wanted: Move },
    /// Whether the page is showing the comic.
    Read { wanted: bool },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "SeatNews")]
pub enum News {
    View {
        view: Box<View>,
    },
    /// With no rebuff, the move is on the disk.
    Answer {
        ticket: u32,
        rebuff: Option<Rebuff>,
    },
    /// They replace the page's own from `first` on.
    Leaves {
        first: usize,
        leaves: Vec<Leaf>,
    },
    /// So that the page can tell a quiet server from a lost one.
    Pulse,
}

/// It is counted among those who are there for as long as it lasts.
struct Visit {
    guest: Guest,
    is_reading: bool,
    /// The album that the page has, and how many of its leaves.
    sent: (String, usize),
    haste: u32,
}

/// The socket is closed, for whatever reason.
struct Gone;

pub async fn connect(guest: Guest, upgrade: WebSocketUpgrade) -> Result<Response, Refusal> {
    let visit = blocking(|| Visit::begin(guest)).await?;
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).read_buffer_size(4096);
    Ok(upgrade.on_upgrade(async |socket| drop(visit.converse(socket).await)))
}

impl Visit {
    fn begin(guest: Guest) -> Result<Self, Refusal> {
        let role = guest.seat.role.as_deref();
        // Coming and going is stored as a move is, and so is rationed as one.
        let is_allowed = role.is_none() || lock(&guest.seat.messages).take(1.0, Instant::now());
        guest.room.change(|table| {
            let has_room = is_allowed && table.sockets(role) < MOST_PAGES[usize::from(role.is_none())];
            has_room.then(|| table.attend(role, true)).ok_or_else(|| too_many("this link is open in too many pages"))
        })?;
        Ok(Self { guest, is_reading: false, sent: Default::default(), haste: 0 })
    }

    async fn converse(mut self, mut socket: WebSocket) -> Result<(), Gone> {
        let (mut changed, mut setting) = (self.guest.room.changed.subscribe(), JoinSet::new());
        let (mut pulse, mut heard, mut is_behind) = (interval(PULSE), Instant::now(), false);
        changed.mark_changed();
        loop {
            if is_behind && self.is_reading && setting.is_empty() {
                is_behind = false;
                setting.spawn(read_on(self.guest.clone(), self.sent.clone()));
            }
            tokio::select! {
                Ok(()) = changed.changed() => {
                    let guest = self.guest.clone();
                    let view = spawn_blocking(move || view(&guest)).await.ok().flatten().ok_or(Gone)?;
                    send(&mut socket, News::View { view }).await?;
                    is_behind = true;
                }
                Some(read) = setting.join_next() => {
                    let (album, first, leaves) = read.ok().flatten().ok_or(Gone)?;
                    let is_news = album != self.sent.0 || !leaves.is_empty();
                    self.sent = (album, first + leaves.len());
                    if is_news {
                        send(&mut socket, News::Leaves { first, leaves }).await?;
                    }
                }
                _ = pulse.tick() => {
                    (heard.elapsed() < SILENCE).then_some(()).ok_or(Gone)?;
                    timeout(SILENCE, socket.send(Message::Ping(Default::default()))).await.or(Err(Gone))?.or(Err(Gone))?;
                    send(&mut socket, News::Pulse).await?;
                }
                message = socket.recv() => {
                    heard = Instant::now();
                    let was_reading = self.is_reading;
                    if let Some(answer) = self.hear(message.ok_or(Gone)?.or(Err(Gone))?).await? {
                        send(&mut socket, answer).await?;
                    }
                    is_behind |= self.is_reading != was_reading;
                }
            }
        }
    }

    async fn hear(&mut self, message: Message) -> Result<Option<News>, Gone> {
        let is_allowed = lock(&self.guest.seat.messages).take(1.0, Instant::now());
        self.haste = if is_allowed { self.haste.saturating_sub(1) } else { self.haste + 1 };
        let wish = match message {
            _ if self.haste > MOST_HASTE => return Err(Gone),
            Message::Text(text) => serde_json::from_str(&text).or(Err(Gone))?,
            Message::Binary(_) | Message::Close(_) => return Err(Gone),
            Message::Ping(_) | Message::Pong(_) => return Ok(None),
        };
        let (ticket, made) = match wish {
            Wish::Read { wanted } => {
                self.is_reading = wanted;
                return Ok(None);
            }
            Wish::Move { ticket, .. } if !is_allowed => {
                (ticket, Err(format!("there may be up to {} messages a second", House::MESSAGES).into()))
            }
            Wish::Move { ticket, wanted } => {
                let guest = self.guest.clone();
                let made = spawn_blocking(move || make(&guest, &wanted)).await;
                (ticket, made.unwrap_or_else(|_| Err(Refusal::breakdown().message.into())))
            }
        };
        Ok(Some(News::Answer { ticket, rebuff: made.err() }))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let Guest { room, seat, .. } = self.guest.clone();
        spawn_blocking(move || room.change(|table| table.attend(seat.role.as_deref(), false)));
    }
}

/// `None` once the room has gone, or plays another work. The page then comes again, and is seated afresh.
fn view(guest: &Guest) -> Option<Box<View>> {
    let table = guest.room.table();
    (!table.is_gone && table.work.hash == guest.work.hash).then(|| table.view(guest.role, &guest.room.souvenirs).into())
}

fn make(guest: &Guest, wanted: &Move) -> Result<(), Rebuff> {
    if let Move::Order { souvenir } = wanted {
        return guest.studio.house.workshop.order(guest, *souvenir);
    }
    let role = guest.role.ok_or("a spectator can only watch")?;
    guest.room.change(|table| match table.is_gone || table.work.hash != guest.work.hash {
        true => Err("the room has just been changed".into()),
        false => table.make(role, wanted),
    })
}

/// Gives the id of the seat's album, and those of its leaves that have not been `sent`, with the index of the first.
async fn read_on(guest: Guest, sent: (String, usize)) -> Option<(String, usize, Vec<Leaf>)> {
    let looking = guest.clone();
    let look = move || {
        let mut table = looking.room.table();
        let album = table.album(looking.role);
        let unread = album.unread(&table);
        let has_moved = unread.iter().any(|stretch| album.is_by_its_reader(stretch));
        let urgency = (!unread.is_empty()).then_some(if has_moved { Urgency::OwnMove } else { Urgency::Setting });
        (album, urgency)
    };
    let (album, urgency) = spawn_blocking(look).await.ok()?;
    let first = if album.id == sent.0 { sent.1 } else { 0 };
    if let Some(urgency) = urgency {
        let (album, studio) = (album.clone(), guest.studio.clone());
        let set = move || {
            album.catch_up(&guest.room);
            // The panel of their own move is drawn now, so that it need not queue again when the page asks for it.
            if let Some(own) = album.leaves_from(first).iter().rposition(|leaf| leaf.is_own) {
                guest.kept_or(guest.panel_name(&album.id, first + own), |it| it.panel(&album.id, first + own, false));
            }
        };
        studio.house.press.run(urgency, set).await.ok()?;
    }
    Some((album.id.clone(), first, album.leaves_from(first)))
}

async fn send(socket: &mut WebSocket, news: News) -> Result<(), Gone> {
    let message = Message::Text(serde_json::to_string(&news).or(Err(Gone))?.into());
    timeout(SILENCE, socket.send(message)).await.or(Err(Gone))?.or(Err(Gone))
}
