//! The routes that a seat's link opens. None of them takes the studio's key, or leads anywhere but into its own room.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Query, RawPathParams, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::house::{Seat, no_such_room};
use super::press::Urgency;
use super::table::Room;
use super::work::Work;
use super::{pictures, seat, souvenirs};
use crate::counter::Counter;
use crate::refusal::blocking;
use crate::studio::Studio;
use crate::{Refusal, lock, page};

/// The loads of the press above which panels no longer move, and live pictures are small.
const LEISURE: f64 = 0.35;
const STRAIN: f64 = 0.8;

/// Someone who has come with a seat's link.
#[derive(Clone)]
pub struct Guest {
    pub studio: Arc<Studio>,
    pub seat: Arc<Seat>,
    pub room: Arc<Room>,
    /// As it was when they came.
    pub work: Arc<Work>,
    pub role: Option<usize>,
}

#[derive(Deserialize)]
struct Width {
    width: u32,
}

pub fn open(counter: &mut Counter) {
    let page = async |State(studio): State<Arc<Studio>>, Path(key): Path<String>| {
        // The page itself says what is wrong with a link that leads nowhere.
        let is_known = spawn_blocking(move || studio.house.listings().and(studio.house.seat(&key)).is_ok()).await;
        (if is_known.unwrap_or(false) { StatusCode::OK } else { StatusCode::NOT_FOUND }, page::named("room.html"))
    };
    counter.open_route("/room/{key}", get(page));
    counter.open_route("/room/{key}/link", get(seat::connect));
    counter.open_route("/room/{key}/live", get(live));
    counter.open_route("/room/{key}/panel/{album}/{index}", get(panel));
    counter.open_route("/room/{key}/panel/{album}/{index}/moving", get(moving));
    counter.open_route("/room/{key}/person/{role}/{feeling}", get(person));
    counter.open_route("/room/{key}/thing/{kind}", get(thing));
    counter.open_route("/room/{key}/place/{index}", get(place));
    counter.open_route("/room/{key}/souvenir/{name}", get(souvenirs::serve));
}

impl FromRequestParts<Arc<Studio>> for Guest {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, studio: &Arc<Studio>) -> Result<Self, Refusal> {
        let path = RawPathParams::from_request_parts(parts, studio).await.map_err(|_| no_such_room())?;
        let key = path.iter().find(|(name, _)| *name == "key").ok_or_else(no_such_room)?.1.to_owned();
        let studio = studio.clone();
        let admit = move || {
            let seat = studio.house.seat(&key).or_else(|_| studio.house.listings().and(studio.house.seat(&key)));
            let seat = seat.map_err(|_| no_such_room())?;
            if !lock(&seat.requests).take(1.0, Instant::now()) {
                return Err(too_many("this link is asking for too much at once"));
            }
            let room = studio.house.room(seat.room)?;
            let work = room.table().work.clone();
            Ok(Self { role: seat.role_in(&work)?, studio, seat, room, work })
        };
        blocking(admit).await
    }
}

impl Guest {
    /// Has the press do something, in this seat's turn.
    async fn draw<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&Self) -> Option<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (_turn, guest) = (self.seat.drawing.acquire().await, self.clone());
        let drawn = self.studio.house.press.run(urgency, move || work(&guest)).await?;
        drawn.ok_or_else(|| Refusal::new("there is no such picture").with_status(StatusCode::NOT_FOUND))
    }

    /// A picture that never changes, which is kept under its `name`.
    async fn picture(
        &self,
        name: String,
        urgency: Urgency,
        work: impl FnOnce(&Self) -> Option<Vec<u8>> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let picture = match self.studio.house.press.kept(&name) {
            Some(kept) => kept,
            None => self.draw(urgency, move |guest| guest.kept_or(name, work)).await?,
        };
        Ok(([(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "private, max-age=86400")], picture)
            .into_response())
    }

    pub fn kept_or(&self, name: String, work: impl FnOnce(&Self) -> Option<Vec<u8>>) -> Option<Bytes> {
        let press = &self.studio.house.press;
        press.kept(&name).or_else(|| Some(press.keep(name, work(self)?)))
    }

    /// What one of this seat's panels is kept under. No other seat's has the same name, whatever album it asks for.
    pub fn panel_name(&self, album: &str, index: usize) -> String {
        format!("{} {:?} {album} {index}", self.seat.room, self.role)
    }

    pub fn panel(&self, album: &str, index: usize, is_moving: bool) -> Option<Vec<u8>> {
        let own = Some(self.room.table().album(self.role)).filter(|own| own.id == album)?;
        if is_moving { own.print_moving(index, &self.room) } else { own.print(index, &self.room) }
    }
}

async fn panel(guest: Guest, Path((_, album, index)): Path<(String, String, usize)>) -> Result<Response, Refusal> {
    guest.picture(guest.panel_name(&album, index), Urgency::Panel, move |it| it.panel(&album, index, false)).await
}

/// This is the first thing to go under load.
async fn moving(guest: Guest, Path((_, album, index)): Path<(String, String, usize)>) -> Result<Response, Refusal> {
    if guest.studio.house.press.load() > LEISURE {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let strip = guest.draw(Urgency::Movement, move |guest| guest.panel(&album, index, true)).await?;
    Ok(([(header::CONTENT_TYPE, "image/jpeg")], strip).into_response())
}

async fn live(guest: Guest, Query(Width { width }): Query<Width>) -> Result<Response, Refusal> {
    let width = if guest.studio.house.press.load() < STRAIN { width } else { width.min(480) };
    let draw = move |it: &Guest| Some(pictures::live(&it.room, it.role, width, &it.studio.easels));
    let Some((label, jpeg)) = guest.draw(Urgency::Picture, draw).await? else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    Ok(crate::link::labelled(&label, &jpeg).into_response())
}

async fn person(guest: Guest, Path((_, role, feeling)): Path<(String, usize, String)>) -> Result<Response, Refusal> {
    let name = format!("{} person {role} {feeling}", guest.work.hash);
    let draw = move |it: &Guest| pictures::person(&it.work, role, Some(&*feeling).filter(|it| *it != "-"));
    guest.picture(name, Urgency::Picture, draw).await
}

async fn thing(guest: Guest, Path((_, kind)): Path<(String, String)>) -> Result<Response, Refusal> {
    let name = format!("{} thing {kind}", guest.work.hash);
    guest.picture(name, Urgency::Picture, move |it| pictures::thing(&it.work, &kind)).await
}

async fn place(guest: Guest, Path((_, index)): Path<(String, usize)>) -> Result<Response, Refusal> {
    let name = format!("{} place {index}", guest.work.hash);
    guest.picture(name, Urgency::Picture, move |it| pictures::place(&it.work, index)).await
}

pub fn too_many(message: &str) -> Refusal {
    Refusal::new(message).with_status(StatusCode::TOO_MANY_REQUESTS)
}
