//! Saves a story in the middle, and takes it up again.
//!
//! A saved story is three lines of JSON: a header, the seed and inputs, and the state. If the state is damaged, or is
//! too old to be read, the inputs are played again.

use footlights_world::Time;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Given, Refusal, Story};
use crate::drama::Drama;

const FORMAT: u32 = 1;
const KIND: &str = "footlights-story";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ResumeError {
    #[error("this is not a saved story")]
    Foreign,
    #[error("this story was saved in format {0}, which is for a newer Footlights")]
    Newer(u32),
    #[error("this saved story is damaged")]
    Damaged,
    #[error("this story was saved from another drama, or the drama has been changed since")]
    OtherDrama,
    #[error("this story goes another way in this version of Footlights: at one of its choices, {0}")]
    Diverged(Refusal),
}

#[derive(Serialize, Deserialize)]
struct Header {
    kind: String,
    format: u32,
    /// The drama's fingerprint, and the hashes of the other two lines.
    #[serde(default)]
    drama: String,
    #[serde(default)]
    checks: [String; 2],
}

#[derive(Serialize, Deserialize)]
struct Account {
    seed: u64,
    time: Time,
    inputs: Vec<Given>,
}

impl Story {
    pub fn save(&self, drama: &Drama) -> Vec<u8> {
        let account = json(&Account { seed: self.seed, time: self.now.time, inputs: self.inputs.clone() });
        let state = json(self);
        let (drama, checks) = (hex(drama.fingerprint()), [&account, &state].map(|line| hex(xxh3_64(line))));
        let header = json(&Header { kind: KIND.into(), format: FORMAT, drama, checks });
        [header, account, state, Vec::new()].join(&b'\n')
    }

    pub fn resume(saved: &[u8], drama: &Drama) -> Result<Self, ResumeError> {
        let mut lines = saved.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let header = lines.next().and_then(|line| serde_json::from_slice::<Header>(line).ok());
        let header = header.filter(|header| header.kind == KIND).ok_or(ResumeError::Foreign)?;
        if header.format > FORMAT {
            return Err(ResumeError::Newer(header.format));
        }
        if header.drama != hex(drama.fingerprint()) {
            return Err(ResumeError::OtherDrama);
        }
        let [account, state] = header.checks.map(|check| lines.next().filter(|line| hex(xxh3_64(line)) == check));
        if let Some(story) = state.and_then(|it| serde_json::from_slice(it).ok()) {
            return Ok(story);
        }
        let account: Account = account.and_then(|it| serde_json::from_slice(it).ok()).ok_or(ResumeError::Damaged)?;
        let mut story = Self::replay(drama, account.seed, &account.inputs).map_err(ResumeError::Diverged)?;
        story.advance(account.time, drama);
        story.take_news();
        Ok(story)
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    // Only a map whose keys cannot be strings could fail, and then the inputs would still be there to replay.
    serde_json::to_vec(value).unwrap_or_default()
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}
