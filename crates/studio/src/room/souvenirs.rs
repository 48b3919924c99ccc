//! What a player takes home: their own comic, story and film. They are made one at a time, and kept with the room.

use std::collections::HashMap;
use std::fs::File;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, mpsc};

use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::Response;
use footlights::backstage::Backstage;
use footlights::{ComicOptions, Error, FilmOptions, Play, Production, ProductionOptions, Progress, ProseOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::door::Guest;
use super::view::Rebuff;
use crate::attachment::{SharedFile, attachment};
use crate::{Refusal, lock};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Souvenir {
    Comic,
    Story,
    Film,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct SouvenirState {
    souvenir: Souvenir,
    /// From 0 to 1, while it is being made.
    progress: Option<f32>,
    /// Where it is, once it has been.
    file: Option<String>,
    failure: Option<String>,
}

/// Those that have been ordered in one room, by role.
#[derive(Default)]
pub struct Souvenirs(Mutex<HashMap<(Option<usize>, Souvenir), Order>>);

struct Order {
    /// How many scenes there were to take home.
    of: usize,
    progress: f32,
    /// It has no name, so nothing is left behind however the program ends.
    made: Option<Result<SharedFile, String>>,
}

/// One bench for films and one for the rest, so that no comic waits for a film.
#[derive(Default)]
pub struct Workshop([OnceLock<mpsc::Sender<(Guest, Souvenir)>>; 2]);

impl Souvenir {
    const ALL: [Self; 3] = [Self::Comic, Self::Story, Self::Film];

    fn file(self) -> &'static str {
        match self {
            Self::Comic => "comic.pdf",
            Self::Story => "story.txt",
            Self::Film => "film.mp4",
        }
    }
}

impl Souvenirs {
    /// There are none until there are some `scenes` to take home.
    pub fn states(&self, role: Option<usize>, scenes: usize) -> Vec<SouvenirState> {
        let orders = lock(&self.0);
        let state = |souvenir: Souvenir| {
            let order = orders.get(&(role, souvenir)).filter(|order| order.of == scenes || order.made.is_none());
            let made = order.and_then(|order| order.made.as_ref());
            SouvenirState {
                souvenir,
                progress: order.filter(|order| order.made.is_none()).map(|order| order.progress),
                file: made.filter(|made| made.is_ok()).map(|_| format!("souvenir/{}", souvenir.file())),
                failure: made.and_then(|made| made.as_ref().err().cloned()),
            }
        };
        Souvenir::ALL.into_iter().filter(|_| scenes > 0).map(state).collect()
    }

    pub fn is_busy(&self) -> bool {
        lock(&self.0).values().any(|order| order.made.is_none())
    }

    /// For a story that has been rewound or rewritten.
    pub fn clear(&self) {
        lock(&self.0).clear();
    }
}

impl Workshop {
    pub fn order(&self, guest: &Guest, souvenir: Souvenir) -> Result<(), Rebuff> {
        let of = guest.room.table().game.scenes_to_take_home();
        let mut orders = lock(&guest.room.souvenirs.0);
        let is_in_hand = |order: &Order| order.made.as_ref().is_none_or(|made| made.is_ok() && order.of == of);
        if of == 0 {
            return Err("there is nothing to take home yet".into());
        } else if !orders.get(&(guest.role, souvenir)).is_some_and(is_in_hand) {
            orders.insert((guest.role, souvenir), Order { of, progress: 0.0, made: None });
            let bench = self.0[usize::from(souvenir == Souvenir::Film)].get_or_init(|| {
                let (sender, orders) = mpsc::channel();
                std::thread::spawn(|| orders.into_iter().for_each(|(guest, souvenir)| fill(&guest, souvenir)));
                sender
            });
            bench.send((guest.clone(), souvenir)).map_err(|_| Refusal::breakdown().message)?;
            guest.room.changed.send_replace(());
        }
        Ok(())
    }
}

fn fill(guest: &Guest, souvenir: Souvenir) {
    // It is no longer wanted if it has been cleared away, or its room closed.
    let note = |change: &mut dyn FnMut(&mut Order) -> bool| {
        let is_news = lock(&guest.room.souvenirs.0).get_mut(&(guest.role, souvenir)).map(change);
        guest.room.changed.send_if_modified(|()| is_news == Some(true));
        if is_news.is_some() && !guest.room.table().is_gone {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let progress =
        |share: f32| note(&mut |order| (share - order.progress >= 0.02).then(|| order.progress = share).is_some());
    let made = catch_unwind(AssertUnwindSafe(|| {
        let play = guest.room.table().game.play(guest.role).ok_or(Error::Stopped)?;
        make(play, souvenir, guest, &progress)
    }));
    let made = made.map_err(|_| Refusal::breakdown().message).and_then(|made| made.map_err(|error| error.to_string()));
    let mut made = Some(made.map(|file| Arc::new(Mutex::new(file))));
    _ = note(&mut |order| std::mem::replace(&mut order.made, made.take()).is_none());
}

/// It keeps to one thread, since other rooms are still playing.
fn make(
    play: Play,
    souvenir: Souvenir,
    guest: &Guest,
    progress: &dyn Fn(f32) -> ControlFlow<()>,
) -> Result<File, Error> {
    let (production, mut file) = (Production::new(play, ProductionOptions::default())?, tempfile::tempfile()?);
    let name = guest.role.map(|role| guest.work.roles[role].1.name.clone());
    let is_in_it = |name: &String| {
        let mut scenes = (0..production.scene_count()).map(|it| production.played(it));
        scenes.any(|scene| scene.company.iter().any(|person| person.name == *name))
    };
    let observer = name.filter(is_in_it);
    match souvenir {
        Souvenir::Comic => {
            let mut options = ComicOptions::default();
            (options.observer, options.threads) = (observer, Some(NonZeroUsize::MIN));
            let comic = production.comic(&options)?;
            comic.write_pdf(&mut file, |done| progress(done as f32 / comic.pages().count() as f32))?;
        }
        Souvenir::Story => {
            let mut options = ProseOptions::default();
            options.observer = observer;
            production.write_prose(&options, &mut file)?;
        }
        Souvenir::Film => {
            let mut options = FilmOptions::default();
            options.threads = Some(NonZeroUsize::MIN);
            guest.studio.options.sound.offline().apply(&production, &mut options, |_| ControlFlow::Continue(()))?;
            production
                .film(&options, &mut file, |Progress { done, frames, .. }| progress(done as f32 / frames as f32))?;
        }
    }
    Ok(file)
}

pub async fn serve(guest: Guest, Path((_, name)): Path<(String, String)>) -> Result<Response, Refusal> {
    let souvenir = Souvenir::ALL.into_iter().find(|souvenir| souvenir.file() == name);
    let made = souvenir.and_then(|it| lock(&guest.room.souvenirs.0).get(&(guest.role, it))?.made.clone()?.ok());
    let file = made.ok_or_else(|| Refusal::new("that has not been made").with_status(StatusCode::NOT_FOUND))?;
    let whose = guest.seat.role.as_ref().map_or(String::new(), |role| format!(", {role}"));
    attachment(&format!("{}{whose}, {name}", guest.work.title), file)
}
