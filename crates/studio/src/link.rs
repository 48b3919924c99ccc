//! The socket to a page, which carries each change of status, and the frames that the page asks for.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::routing::get;
use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;
use ts_rs::TS;

use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Counter;
use crate::refusal::guarded;
use crate::studio::{Status, Studio};
use crate::watch::{Easels, Frame, FrameLabel};

const LARGEST_MESSAGE: usize = 64 << 10;
/// Far more frames than a page has any use for at once.
const MOST_WAITING: usize = 256;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Wish {
    /// They are drawn in the order in which they are asked for.
    Frame { frame: Frame },
    /// Those that have not been started are no longer wanted, and will not be answered.
    Forget,
}

/// These are sent as text. A frame is sent as bytes: the length of its label in four, the label as JSON, and a JPEG.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum News {
    Status { status: Box<Status> },
    NoFrame { ticket: u32, message: String },
}

pub fn offer(counter: &mut Counter) {
    counter.declare::<(Wish, News, FrameLabel, Correction, Refusal)>();
    let connect = async |State(studio), upgrade: WebSocketUpgrade| {
        upgrade.max_message_size(LARGEST_MESSAGE).on_upgrade(async |socket| drop(converse(socket, studio).await))
    };
    counter.route("/api/link", get(connect));
}

async fn converse(mut socket: WebSocket, studio: Arc<Studio>) -> Result<(), axum::Error> {
    let (mut status, mut waiting, mut drawing) = (studio.status.subscribe(), VecDeque::new(), JoinSet::new());
    status.mark_changed();
    loop {
        while drawing.len() < Easels::at_once()
            && let Some(frame) = waiting.pop_front()
        {
            let studio = studio.clone();
            drawing.spawn_blocking(move || answer(frame, &studio));
        }
        tokio::select! {
            Ok(()) = status.changed() => {
                let status = Box::new(status.borrow_and_update().clone());
                socket.send(News::Status { status }.into()).await?;
            }
            Some(Ok(message)) = drawing.join_next() => socket.send(message).await?,
            message = socket.recv() => match message.transpose()? {
                None => return Ok(()),
                Some(Message::Text(text)) => match serde_json::from_str(&text) {
                    Ok(Wish::Frame { frame }) if waiting.len() < MOST_WAITING => waiting.push_back(frame),
                    Ok(Wish::Forget) => waiting.clear(),
                    _ => return Ok(()),
                },
                Some(_) => {}
            },
        }
    }
}

fn answer(frame: Frame, studio: &Studio) -> Message {
    match guarded(|| frame.draw(studio)) {
        Ok((label, jpeg)) => Message::Binary(labelled(&label, &jpeg).into()),
        Err(refusal) => News::NoFrame { ticket: frame.ticket, message: refusal.message }.into(),
    }
}

pub fn labelled(label: &impl Serialize, jpeg: &[u8]) -> Vec<u8> {
    let label = serde_json::to_vec(label).unwrap_or_default();
    [&(label.len() as u32).to_le_bytes()[..], &label, jpeg].concat()
}

impl From<News> for Message {
    fn from(news: News) -> Self {
        Self::Text(serde_json::to_string(&news).unwrap_or_default().into())
    }
}
