//! Draws for all the rooms, on one thread for each core. Whatever is due soonest goes first.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use tokio::sync::oneshot;

use crate::{Refusal, cores, lock};

/// Of the pictures that are kept.
const MOST_BYTES: usize = 24 << 20;
/// Its load is the share of its time that it has been at work, over about this many seconds.
const LATELY: f64 = 3.0;

/// How soon something is wanted, in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// The panel of what a player has just done.
    OwnMove = 0,
    /// Finding and lettering the next panels, which is quick, and which a move of the player's own may have to wait for.
    Setting = 200,
    Panel = 1500,
    /// A frame of the live view, or a picture for a button.
    Picture = 2500,
    Movement = 4000,
}

pub struct Press {
    shop: Arc<Shop>,
    started: Once,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Shop {
    queue: Mutex<Queue>,
    wanted: Condvar,
}

#[derive(Default)]
struct Queue {
    /// By when each is due, the soonest last, and then by its number.
    jobs: BTreeMap<Reverse<(Instant, u64)>, Job>,
    issued: u64,
    /// As it was when a job was last finished.
    load: Option<(f64, Instant)>,
}

type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Kept {
    pictures: HashMap<String, Bytes>,
    /// The oldest first.
    order: VecDeque<String>,
    bytes: usize,
}

impl Default for Press {
    fn default() -> Self {
        Self { shop: Arc::default(), started: Once::new(), kept: Mutex::default() }
    }
}

impl Press {
    /// The work is not done if nobody is waiting for it by the time its turn comes.
    pub async fn run<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.started.call_once(|| {
            for shop in vec![self.shop.clone(); cores()] {
                std::thread::spawn(move || shop.work());
            }
        });
        let (sender, done) = oneshot::channel();
        let job = move || {
            if !sender.is_closed() {
                _ = sender.send(work());
            }
        };
        self.shop.add(urgency, Box::new(job));
        done.await.map_err(|_| Refusal::breakdown())
    }

    /// From 0 to about 1. Anything that is waiting counts as work too.
    pub fn load(&self) -> f64 {
        let queue = lock(&self.shop.queue);
        queue.load() + queue.jobs.len() as f64 * 0.02
    }

    pub fn kept(&self, name: &str) -> Option<Bytes> {
        lock(&self.kept).pictures.get(name).cloned()
    }

    pub fn keep(&self, name: String, mut picture: Vec<u8>) -> Bytes {
        picture.shrink_to_fit();
        let (Kept { pictures, order, bytes }, picture) = (&mut *lock(&self.kept), Bytes::from(picture));
        if let Entry::Vacant(place) = pictures.entry(name.clone()) {
            *bytes += place.insert(picture.clone()).len();
            order.push_back(name);
        }
        while *bytes > MOST_BYTES
            && let Some(oldest) = order.pop_front()
        {
            *bytes -= pictures.remove(&oldest).map_or(0, |it| it.len());
        }
        picture
    }
}

impl Shop {
    fn add(&self, urgency: Urgency, job: Job) {
        let (mut queue, now) = (lock(&self.queue), Instant::now());
        queue.issued += 1;
        let turn = Reverse((now + Duration::from_millis(urgency as u64), queue.issued));
        queue.jobs.insert(turn, job);
        self.wanted.notify_one();
    }

    fn work(&self) {
        loop {
            let waited = self.wanted.wait_while(lock(&self.queue), |queue| queue.jobs.is_empty());
            let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
            let (Some((_, job)), began) = (queue.jobs.pop_last(), Instant::now()) else { continue };
            drop(queue);
            _ = catch_unwind(AssertUnwindSafe(job));
            let (mut queue, share) = (lock(&self.queue), began.elapsed().as_secs_f64() / LATELY / cores() as f64);
            queue.load = Some((queue.load() + share, Instant::now()));
        }
    }
}

impl Queue {
    fn load(&self) -> f64 {
        self.load.map_or(0.0, |(load, then)| load * (-then.elapsed().as_secs_f64() / LATELY).exp())
    }
}
