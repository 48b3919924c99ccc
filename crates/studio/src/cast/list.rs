//! The list of the cast, with the size of each part.

use std::sync::Arc;

use footlights::Production;
use footlights::backstage::Backstage;
use footlights_script::{Element, Part};
use footlights_world::Person;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_64;

use super::company::Role;
use crate::Refusal;
use crate::counter::Request;
use crate::project::{Kind, Papers};
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskCastList {}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CastList {
    roles: Vec<CastCard>,
    period: String,
    is_period_pinned: bool,
    /// The earliest first.
    periods: Vec<String>,
    feelings: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct CastCard {
    name: String,
    /// It changes whenever their portrait would.
    likeness: String,
    is_group: bool,
    is_pinned: bool,
    speeches: usize,
    words: usize,
    scenes: usize,
}

impl Request for AskCastList {
    type Reply = CastList;

    fn answer(self, studio: &Arc<Studio>) -> Result<CastList, Refusal> {
        let draft = studio.draft()?;
        let company = studio.green_room.company(&draft);
        let (production, library) = (&*company.production, company.library());
        let card = |role: &Role| {
            let speeches = speeches(production, role.name());
            CastCard {
                name: role.name().to_owned(),
                likeness: likeness(&role.person, &draft.papers),
                is_group: role.person.group.is_some(),
                is_pinned: super::alteration::is_altered(production.pinned(), role.name()),
                speeches: speeches.len(),
                words: speeches.iter().map(|speech| speech.split_whitespace().count()).sum(),
                scenes: scenes(production, role.name()),
            }
        };
        let mut periods: Vec<_> = library.period.keys().cloned().collect();
        periods.sort_by_key(|period| library.period[period].years);
        Ok(CastList {
            roles: company.roles.iter().map(card).collect(),
            period: company.period.clone(),
            is_period_pinned: production.pinned().period.is_some(),
            periods,
            feelings: library.feeling.keys().cloned().collect(),
        })
    }
}

/// The words of each speech that a role has.
pub fn speeches(production: &Production, name: &str) -> Vec<String> {
    let Some(script) = production.script() else {
        let mut speeches = Vec::<String>::new();
        for scene in (0..production.scene_count()).map(|scene| production.played(scene)) {
            let own = scene.lines.iter().filter(|it| it.speakers.iter().any(|who| scene.company[who.0].name == name));
            for line in own {
                match speeches.last_mut().filter(|_| !line.opens_speech) {
                    Some(speech) => *speech += &format!(" {}", line.text()),
                    None => speeches.push(line.text()),
                }
            }
        }
        return speeches;
    };
    let own = script.scenes.iter().flat_map(|scene| &scene.elements).filter_map(|element| match element {
        Element::Speech(speech) if speech.speakers.iter().any(|speaker| speaker == name) => Some(&speech.parts),
        _ => None,
    });
    let words = |parts: &Vec<Part>| {
        let runs =
            parts.iter().filter_map(|part| if let Part::Words(it) = part { Some(it.text.as_str()) } else { None });
        runs.collect::<Vec<_>>().join(" ")
    };
    own.map(words).collect()
}

fn scenes(production: &Production, name: &str) -> usize {
    let has_them = |&scene: &usize| match production.understanding() {
        Some(read) => read.scenes[scene].brief.company.iter().any(|it| it.group.as_ref().unwrap_or(&it.name) == name),
        None => production.played(scene).company.iter().any(|person| person.billing() == name),
    };
    (0..production.scene_count()).filter(has_them).count()
}

/// The user's library counts too, since it may cut a garment anew.
fn likeness(person: &Person, papers: &Papers) -> String {
    let library = papers.documents.iter().filter(|it| it.kind == Kind::Library).map(|it| &it.hash);
    let seen = format!("{:?} {:?}", Person { importance: 0, ..person.clone() }, library.collect::<Vec<_>>());
    format!("{:016x}", xxh3_64(seen.as_bytes()))
}
