//! One of the cast, saying something of their own.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;

use super::company::{Company, Role};
use super::list::speeches;
use crate::counter::Order;
use crate::studio::Studio;
use crate::{Refusal, sound};

#[derive(Deserialize, TS)]
pub struct HearRole {
    name: String,
}

impl Order for HearRole {
    const MEDIA_TYPE: &str = "audio/wav";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        let company = studio.green_room.company(&*studio.fresh_draft().or_else(|_| studio.draft())?);
        let role = &company.roles[company.find(&self.name)?];
        let voice = role.voice.as_ref().ok_or_else(|| Refusal::new("this performance was saved without voices"))?;
        let words = line_of(&company, role).unwrap_or_else(|| role.name().to_lowercase());
        sound::sample(studio, &role.person, voice, &words)
    }
}

/// The speech that is nearest in length to a good sample, cut short at the end of a sentence if need be.
pub fn line_of(company: &Company, role: &Role) -> Option<String> {
    const ENOUGH_WORDS: usize = 12;
    let speeches = speeches(&company.production, role.name());
    let speech = speeches.iter().min_by_key(|speech| speech.split_whitespace().count().abs_diff(ENOUGH_WORDS))?;
    let words: Vec<_> = speech.split_whitespace().take(2 * ENOUGH_WORDS).collect();
    let end = words.iter().rposition(|word| word.ends_with(['.', '?', '!'])).map_or(words.len(), |last| last + 1);
    Some(words[..end].join(" ")).filter(|line| !line.is_empty())
}
