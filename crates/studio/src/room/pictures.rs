//! The pictures of a room that are not panels: the live view, and people, things and places for its buttons.

use footlights::Size;
use footlights::backstage::casting::{FittingRoom, Sitting};
use footlights::backstage::{ASPECT, Easel, Reel, picture_of};
use footlights_export::jpeg;
use footlights_world::{Facing, Time};
use serde::Serialize;
use ts_rs::TS;

use super::game::Showing;
use super::table::Room;
use super::work::Work;
use crate::watch::Easels;

const QUALITY: u8 = 86;
const BUTTON: u32 = 176;
const POSTCARD: u32 = 320;
/// A line is shown for this long after it has been said.
const LINGERS: Time = Time::millis(900);

/// It goes before a live frame: its length in four bytes, and then itself as JSON.
#[derive(Debug, Default, Serialize, TS)]
pub struct LiveLabel {
    /// Each role that is on stage, with the point above their head, in shares of the picture from its top left corner.
    heads: Vec<(usize, [f32; 2])>,
    /// What is being said that the viewer can hear, each with whose it is.
    lines: Vec<(String, String)>,
}

/// What a role sees now, if they are anywhere.
pub fn live(room: &Room, role: Option<usize>, width: u32, easels: &Easels) -> Option<(LiveLabel, Vec<u8>)> {
    let (take, who, time, work) = room.change(|table| {
        let (showing, who) = table.game.showing(role)?;
        let take = table.take(showing, table.game.stamp())?;
        Some((take.clone(), who, table.game.time() - take.opens, table.work.clone()))
    })?;
    let scene = take.reel.scene();
    let time = time.min(scene.length - Time::millis(1200)).max(Time::ZERO);
    let width = width.clamp(320, 1280) / 160 * 160;
    let size = Size::new(width, (width as f32 / ASPECT).round() as u32).ok()?;
    let (halos, picture) = easels.lend(size, |easel| (take.reel.follow(easel, time, who), jpeg(&easel.image, 80)));

    let role_of = |name: &str| work.roles.iter().position(|(_, person)| person.name == name);
    let heads = halos.iter().filter_map(|it| Some((role_of(&scene.company[it.who.0].name)?, it.at.into()))).collect();
    let mut lines: Vec<_> =
        scene.lines.iter().filter(|line| (line.start..line.end + LINGERS).contains(&time)).collect();
    if lines.iter().any(|line| time < line.end) {
        lines.retain(|line| time < line.end);
    }
    let table = room.table();
    let said = lines.into_iter().filter(|line| table.game.lets_hear(role, line)).filter_map(|line| {
        let name = &scene.company[line.speakers.first()?.0].name;
        Some((role_of(name).map_or(name, |role| &work.roles[role].0).clone(), line.text()))
    });
    Some((LiveLabel { heads, lines: said.collect() }, picture))
}

pub fn person(work: &Work, role: usize, feeling: Option<&str>) -> Option<Vec<u8>> {
    let (person, library) = (&work.roles.get(role)?.1, work.entries());
    let feeling = match feeling {
        Some(name) => Some((library.feeling.get_key_value(name)?.0.as_str(), 1.0)),
        None => None,
    };
    let sitting = Sitting { facing: Facing(12.0), feeling, is_close: person.animal.is_none(), ..Sitting::PLAIN };
    let mut easel = Easel::new(Size::new(BUTTON, BUTTON).ok()?);
    easel.draw(&FittingRoom::shared().ok()?.view(person, sitting, library, 1.0));
    Some(jpeg(&easel.image, QUALITY))
}

pub fn thing(work: &Work, kind: &str) -> Option<Vec<u8>> {
    Some(jpeg(&picture_of(kind, &work.library, Size::new(BUTTON, BUTTON).ok()?)?, QUALITY))
}

/// With nobody in it and nothing moved, so that it tells nothing of the story.
pub fn place(work: &std::sync::Arc<Work>, place: usize) -> Option<Vec<u8>> {
    let (_, mut scene) = super::game::open(work, 0, None).ok()?.scene(Showing::Place(place))?;
    scene.opening.people.fill(None);
    (scene.steps, scene.gazes, scene.feelings) = Default::default();
    let mut easel = Easel::sharing(Size::new(POSTCARD, POSTCARD * 9 / 16).ok()?);
    Reel::new(scene, work.library.clone(), work.stock.clone()).follow(&mut easel, Time::millis(1500), None);
    Some(jpeg(&easel.image, QUALITY))
}
