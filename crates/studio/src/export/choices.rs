//! The catalogue as the page shows it, with the roles and styles that this play has.

use std::sync::Arc;

use footlights::Export;
use footlights::backstage::{Backstage, hand_over};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::catalogue::{GROUPS, Making, Setting, Ware};
use crate::counter::Request;
use crate::draft::Draft;
use crate::studio::Studio;
use crate::{Refusal, sound};

#[derive(Deserialize, TS)]
pub struct AskExportChoices {
    scene: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExportChoices {
    groups: Vec<ExportGroup>,
    roles: Vec<String>,
    roles_in_scene: Vec<String>,
    styles: Vec<String>,
    is_improvised: bool,
}

#[derive(Serialize, TS)]
struct ExportGroup {
    title: &'static str,
    wares: Vec<ExportWare>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ExportWare {
    title: &'static str,
    about: &'static str,
    formats: Vec<ExportFormat>,
    settings: &'static [Setting],
    usual_size: String,
    usual_rate: u32,
    /// It is usually wanted of less than the whole play.
    is_bulky: bool,
    has_sound: bool,
    /// Why it cannot be had of this play.
    obstacle: Option<Refusal>,
}

#[derive(Serialize, TS)]
struct ExportFormat {
    name: &'static str,
    label: &'static str,
}

impl Request for AskExportChoices {
    type Reply = ExportChoices;

    fn answer(self, studio: &Arc<Studio>) -> Result<ExportChoices, Refusal> {
        let draft = studio.draft()?;
        let show = |ware: &Ware| {
            let making = ware.formats[0].making;
            ExportWare {
                title: ware.title,
                about: ware.about,
                formats: ware.formats.iter().map(|it| ExportFormat { name: it.name, label: it.label }).collect(),
                settings: making.settings(),
                usual_size: making.usual_film().size.to_string(),
                usual_rate: making.usual_film().frames_a_second,
                is_bulky: making.is_bulky(),
                has_sound: making.has_sound(),
                obstacle: obstacle(making, &draft, studio),
            }
        };
        let groups =
            GROUPS.iter().map(|&(title, wares)| ExportGroup { title, wares: wares.iter().map(show).collect() });
        let scenes = 0..draft.production.scene_count();
        Ok(ExportChoices {
            groups: groups.collect(),
            roles_in_scene: roles(&draft, scenes.clone().filter(|&scene| scene == self.scene)),
            roles: roles(&draft, scenes),
            styles: draft.production.entries().style.keys().cloned().collect(),
            is_improvised: hand_over::is_improvised(&draft.production),
        })
    }
}

pub fn obstacle(making: Making, draft: &Draft, studio: &Studio) -> Option<Refusal> {
    match making {
        Making::Story(_) if !hand_over::is_improvised(&draft.production) => {
            Some(Refusal::from(footlights::Error::NotImprovised).with_hint("only a drama has a story to report"))
        }
        Making::Cut(Export::Wav) => sound::check(studio).err(),
        _ => None,
    }
}

/// In the order of their scenes. Nothing is performed to find them.
fn roles(draft: &Draft, scenes: impl Iterator<Item = usize>) -> Vec<String> {
    let mut roles = Vec::new();
    for scene in scenes {
        let company: Vec<_> = match draft.production.understanding() {
            Some(read) => read.scenes[scene].brief.company.iter().map(|it| (&it.name, it.group.is_none())).collect(),
            None => draft.production.played(scene).company.iter().map(|it| (&it.name, it.group.is_none())).collect(),
        };
        for (name, is_named) in company {
            if is_named && !roles.contains(name) {
                roles.push(name.clone());
            }
        }
    }
    roles
}
