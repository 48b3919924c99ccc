//! What there is to rehearse, as far as that is known without performing anything.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_world::{self as world, Say};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::cue::owner;
use crate::Refusal;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskRehearsalRoles {}

#[derive(Serialize, TS)]
pub struct RehearsalRole {
    name: String,
    /// Those in which they have any cue.
    scenes: Vec<RehearsalScene>,
}

#[derive(Serialize, TS)]
struct RehearsalScene {
    scene: usize,
    heading: String,
    speeches: usize,
    business: usize,
}

/// Asks for what leads up to each of a role's speeches in a scene, which gives none of their own words away.
#[derive(Deserialize, TS)]
pub struct AskStartingPoints {
    scene: usize,
    role: String,
}

impl Request for AskRehearsalRoles {
    /// The largest part first.
    type Reply = Vec<RehearsalRole>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        let production = &studio.draft()?.production;
        let (script, understanding) = production.script().zip(production.understanding()).ok_or_else(unscripted)?;
        let mut parts = BTreeMap::<&str, Vec<RehearsalScene>>::new();
        for (scene, (written, reading)) in script.scenes.iter().zip(&understanding.scenes).enumerate() {
            for intent in &reading.intents {
                let Some(name) = owner(intent, production.entries()) else { continue };
                let scenes = parts.entry(name).or_default();
                let fresh = || RehearsalScene { scene, heading: written.heading.clone(), speeches: 0, business: 0 };
                let mut part = scenes.pop_if(|last| last.scene == scene).unwrap_or_else(fresh);
                match &intent.request {
                    world::Request::Say(say) => part.speeches += usize::from(say.opens_speech),
                    _ => part.business += 1,
                }
                scenes.push(part);
            }
        }
        let role = |name: &String| Some(RehearsalRole { name: name.clone(), scenes: parts.remove(name.as_str())? });
        Ok(understanding.portraits.iter().map(|portrait| &portrait.name).filter_map(role).collect())
    }
}

impl Request for AskStartingPoints {
    type Reply = Vec<Option<String>>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        let production = &studio.draft()?.production;
        let reading = production.understanding().ok_or_else(unscripted)?.scenes.get(self.scene);
        let (mut points, mut last) = (Vec::new(), None);
        for intent in reading.iter().flat_map(|reading| &reading.intents) {
            let world::Request::Say(say) = &intent.request else { continue };
            if owner(intent, production.entries()) != Some(&self.role) {
                last = Some(say);
            } else if say.opens_speech {
                points.push(last.take().map(tail));
            }
        }
        Ok(points)
    }
}

pub fn unscripted() -> Refusal {
    Refusal::new("only a script can be rehearsed").with_hint("this play was improvised or saved, and so has none")
}

fn tail(say: &Say) -> String {
    const WORDS: usize = 6;
    let from = say.words.len().saturating_sub(WORDS);
    let words: Vec<_> = say.words[from..].iter().map(|word| word.text.as_str()).collect();
    format!("{}: “{}{}”", say.speakers.join(" & "), if from > 0 { "…" } else { "" }, words.join(" "))
}
