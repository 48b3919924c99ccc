//! The props list: where each is preset, who handles it, and where it ends.

use std::collections::BTreeMap;

use footlights_world::{Effect, Step, ThingId, Time, Whereabouts};

use super::Marked;
use super::notation::Notation;
use super::table::Table;

pub(super) fn list(scenes: &[Marked]) -> Table {
    let rows = scenes.iter().flat_map(|marked| {
        let mut handlings = BTreeMap::<ThingId, Vec<String>>::new();
        for note in marked.notes.iter().filter(|note| marked.shows(note)) {
            for (prop, what) in &note.props {
                let (who, page) = (marked.name(note.parts[0].who), marked.page(note.spread));
                handlings.entry(*prop).or_default().push(format!("{who} {what} (p.\u{a0}{page}/{})", note.number));
            }
        }
        let props: Vec<_> = in_use(marked).filter(|&prop| concerns_reader(marked, prop)).collect();
        props.into_iter().map(move |prop| {
            [
                marked.scene.number.to_string(),
                Notation(&marked.tracks).thing(prop),
                preset(marked, prop),
                handlings.remove(&prop).unwrap_or_default().join("\n"),
                ending(marked, prop),
            ]
        })
    });
    Table::new(["scene", "prop", "preset", "handled", "ends"], rows)
}

/// The props that the script speaks of or that anyone moves. The rest only dress the set.
pub(super) fn in_use<'a>(marked: &'a Marked) -> impl Iterator<Item = ThingId> + use<'a> {
    let things = marked.scene.set.things.iter().zip(&marked.scene.opening.things).enumerate();
    let used = things.filter(|&(at, (thing, &opening))| {
        let is_moved = marked.tracks.whereabouts(ThingId(at), marked.scene.length) != opening;
        thing.grip.is_some() && (thing.named || is_moved || opening.keeper().is_some())
    });
    used.map(|(at, _)| ThingId(at))
}

fn concerns_reader(marked: &Marked, prop: ThingId) -> bool {
    let Some(reader) = marked.reader else { return true };
    let mut own = marked.notes_of[reader.0].iter().flat_map(|&note| &marked.notes[note].props);
    let ends = [Time::ZERO, marked.scene.length].map(|time| marked.tracks.whereabouts(prop, time).keeper());
    let is_given =
        |step: &Step| step.actor == reader && matches!(step.effect, Effect::Handle { thing, .. } if thing == prop);
    own.any(|&(handled, _)| handled == prop) || marked.scene.steps.iter().any(is_given) || ends.contains(&Some(reader))
}

fn preset(marked: &Marked, prop: ThingId) -> String {
    let scene = marked.scene;
    let handling = scene.steps.iter().find(|step| matches!(step.effect, Effect::Handle { thing, .. } if thing == prop));
    let taken_in_the_wings = handling.filter(|step| marked.tracks.stance(step.actor, step.start).is_none());
    let bearer = scene.opening.things[prop.0].keeper().or(taken_in_the_wings.map(|step| step.actor));
    let Some(bearer) = bearer.filter(|who| scene.opening.people[who.0].is_none() || taken_in_the_wings.is_some())
    else {
        return place(marked, scene.opening.things[prop.0]);
    };
    let since = taken_in_the_wings.map_or(Time::ZERO, |step| step.start);
    let entrance = marked.tracks.moves(bearer).iter().find_map(|(step, before)| match &step.effect {
        Effect::Walk { path, .. } if before.is_none() && step.start >= since => {
            Some(format!(" {}", Notation(&marked.tracks).way(step, path.iter())))
        }
        _ => None,
    });
    format!("off{}, with {}", entrance.unwrap_or_default(), marked.name(bearer))
}

fn ending(marked: &Marked, prop: ThingId) -> String {
    let (length, tracks) = (marked.scene.length, &marked.tracks);
    let whereabouts = tracks.whereabouts(prop, length);
    let Some(bearer) = whereabouts.keeper().filter(|&who| tracks.stance(who, length).is_none()) else {
        return place(marked, whereabouts);
    };
    let exit = tracks.moves(bearer).last().and_then(|(step, _)| match &step.effect {
        Effect::Walk { path, .. } => Some(format!(" {}", Notation(tracks).way(step, path.iter().rev()))),
        _ => None,
    });
    format!("off{}, with {}", exit.unwrap_or_default(), marked.name(bearer))
}

fn place(marked: &Marked, whereabouts: Whereabouts) -> String {
    match whereabouts {
        Whereabouts::Resting { at, .. } => Notation(&marked.tracks).resting_place(at),
        Whereabouts::Held { by, .. } => format!("held by {}", marked.name(by)),
        Whereabouts::Carried { by } => format!("on {}, out of sight", marked.name(by)),
        Whereabouts::Gone => "not on stage".to_owned(),
    }
}
