//! A picture of one of the cast, alone.

use std::sync::Arc;

use footlights::Size;
use footlights::backstage::casting::{FittingRoom, Sitting};
use footlights_casting::SetFile;
use footlights_world::{Body, Facing, Person};
use serde::Deserialize;
use ts_rs::TS;

use super::alteration::Alteration;
use super::company::Company;
use crate::Refusal;
use crate::counter::Order;
use crate::project::Kind;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DrawPortrait {
    name: String,
    /// In pixels.
    size: [u32; 2],
    /// Degrees from the front.
    turn: f32,
    is_close: bool,
    feeling: Option<String>,
    /// It is shown as if it had been made, and is not saved.
    trial: Option<Alteration>,
}

impl Order for DrawPortrait {
    const MEDIA_TYPE: &str = "image/jpeg";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        let (draft, size) = (studio.draft()?, picture_size(self.size)?);
        let company = studio.green_room.company(&draft);
        let index = company.find(&self.name)?;
        let person = match self.trial.zip(draft.papers.first(Kind::Set)) {
            Some((trial, set)) => tried(&company, index, &trial, &set.text)?,
            None => company.roles[index].person.clone(),
        };
        let feeling = self.feeling.as_deref().filter(|name| company.library().feeling.contains_key(*name));
        let sitting = Sitting {
            facing: Facing(self.turn.clamp(-360.0, 360.0)),
            feeling: feeling.map(|name| (name, 1.0)),
            is_close: self.is_close && person.animal.is_none(),
            ..Sitting::PLAIN
        };
        let aspect = size.width() as f32 / size.height() as f32;
        let (scene, mut lens) = FittingRoom::shared()?.view(&person, sitting, company.library(), aspect);
        if sitting.is_close {
            // There must be room for a hat and a collar.
            lens.field *= 1.22;
        } else if person.animal.is_none() {
            lens = FittingRoom::lens_on(&person, aspect);
        }
        Ok(studio.easels.lend(size, |easel| {
            easel.draw(&(scene, lens));
            footlights_export::jpeg(&easel.image, 90)
        }))
    }
}

/// As near to what the page asks for as is quick to draw.
pub fn picture_size(asked: [u32; 2]) -> Result<Size, Refusal> {
    let [width, height] = asked.map(|pixels| pixels.clamp(32, 1400));
    Ok(Size::new(width, height)?)
}

fn tried(company: &Company, index: usize, trial: &Alteration, set_file: &str) -> Result<Person, Refusal> {
    let role = &company.roles[index];
    company.bar(role).map_or(Ok(()), Err)?;
    let mut pins = SetFile::parse(&trial.written(company, role, set_file)?)?;
    super::continuity::keep_looks(company, &mut pins, index, trial, index + 1);
    Ok(company.recast(&pins).map(|mut people| people.swap_remove(index)).unwrap_or_else(|| {
        let body = Body { girth: role.person.body.girth, ..company.audition(role, &pins).body };
        Person { body, ..role.person.clone() }
    }))
}
