//! What a host does with rooms: opens them, hands out their links, and closes them.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use footlights_store::rooms::{Listing, RoomId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::view::Phase;
use super::work::Text;
use crate::counter::{Counter, Request};
use crate::studio::Studio;
use crate::{Refusal, gate};

#[derive(Debug, Clone)]
pub struct Hosting {
    /// By default it is in the project's folder.
    pub store: Option<PathBuf>,
    /// How many may be unfinished at once.
    pub most_rooms: usize,
    /// Where a proxy makes the rooms public.
    pub public_url: Option<String>,
    /// This machine's address on its network, for when it listens on all that it has.
    pub own_address: Option<IpAddr>,
}

/// The links of a room.
pub struct Invitation {
    /// Each with its role. The spectators' has none.
    pub links: Vec<(Option<String>, String)>,
    /// Clauses about anything that its host would not expect.
    pub notes: Vec<String>,
}

#[derive(Deserialize, TS)]
struct AskRooms {}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct RoomCard {
    id: RoomId,
    name: String,
    /// Unless it is not in memory and has not finished.
    phase: Option<Phase>,
    links: Vec<RoomLink>,
}

#[derive(Serialize, TS)]
struct RoomLink {
    role: Option<String>,
    address: String,
    /// How many pages have it open.
    pages: usize,
}

/// For what is on stage.
#[derive(Deserialize, TS)]
struct OpenRoom {
    /// The index of the scene that a script is read from.
    scene: usize,
    #[ts(optional)]
    seed: Option<u64>,
}

#[derive(Deserialize, TS)]
struct CloseRoom {
    room: RoomId,
}

pub fn offer(counter: &mut Counter) {
    counter.offer::<AskRooms>();
    counter.offer::<OpenRoom>();
    counter.offer::<CloseRoom>();
}

/// The latest room of what is on stage that has not finished, unless one `is_new`; or else a new one.
pub fn host(studio: &Studio, scene: usize, seed: Option<u64>, is_new: bool) -> Result<Invitation, Refusal> {
    let draft = studio.fresh_draft().map_err(|refusal| match &studio.status.borrow().trouble {
        Some(trouble) => trouble.refusal(),
        None => refusal,
    })?;
    let (house, text) = (&studio.house, Text::of(&draft, scene)?);
    let earlier = house.listings()?.into_iter().rfind(|it| it.name == text.name && !it.is_over && !is_new);
    let mut notes = Vec::from_iter(
        earlier.iter().map(|it| format!("room {} goes on from where it was; --new opens another", it.id)),
    );
    if earlier.as_ref().is_some_and(|it| it.work != text.hash()) {
        notes.push(format!("{} has changed since, and the room keeps to the text that it had", text.name));
    }
    let listing = earlier.map_or_else(|| house.open(&text, seed.unwrap_or_else(any_seed)), Ok)?;
    let work = house.room(listing.id)?.table().work.clone();
    let seats =
        listing.seats.into_iter().filter(|seat| seat.role.as_ref().is_none_or(|role| work.role(role).is_some()));
    Ok(Invitation { links: seats.map(|seat| (seat.role, house.link(&seat.key))).collect(), notes })
}

impl Request for AskRooms {
    type Reply = Vec<RoomCard>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        Ok(studio.house.listings()?.into_iter().rev().map(|listing| card(listing, studio)).collect())
    }
}

impl Request for OpenRoom {
    type Reply = RoomCard;

    fn answer(self, studio: &Arc<Studio>) -> Result<RoomCard, Refusal> {
        let text = Text::of(&*studio.fresh_draft()?, self.scene)?;
        Ok(card(studio.house.open(&text, self.seed.unwrap_or_else(any_seed))?, studio))
    }
}

impl Request for CloseRoom {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        studio.house.close(self.room)
    }
}

fn card(Listing { id, name, is_over, seats, .. }: Listing, studio: &Studio) -> RoomCard {
    let room = studio.house.room_if_in_use(id);
    let table = room.as_ref().map(|room| room.table());
    let is_cast = |role: &String| table.as_ref().is_none_or(|table| table.work.role(role).is_some());
    let links = seats.into_iter().filter(|seat| seat.role.as_ref().is_none_or(is_cast)).map(|seat| RoomLink {
        address: studio.house.link(&seat.key),
        pages: table.as_ref().map_or(0, |table| table.sockets(seat.role.as_deref())),
        role: seat.role,
    });
    let phase = table.as_ref().map(|table| table.phase()).or(is_over.then_some(Phase::Over));
    RoomCard { id, name, phase, links: links.collect() }
}

/// Small enough to be read out, and to be given to `--seed`.
fn any_seed() -> u64 {
    u64::from_str_radix(&gate::secret()[..5], 16).unwrap_or_default()
}
