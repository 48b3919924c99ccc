//! Groups in the book: one note for each thing that a group does, and its members as dots on the plans.

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_world::{PASSERS_BY, PersonId, PlayedScene, Point, Route, Situation, Time, Tracks};

use super::Marked;
use super::notes::{Note, Part};
use super::text::Script;
use crate::plan::symbols::Source;
use crate::plan::{Crowd, area};

/// A group whose middle moves by fewer metres than this has only taken its places.
const LEAST_JOURNEY: f32 = 2.0;
/// How many points an arrow is drawn through.
const LEGS: usize = 24;

/// The members of each group, by the name that they were first given. The first of them stands for all in the charts.
pub(super) fn rolls(scene: &PlayedScene) -> BTreeMap<&str, Vec<PersonId>> {
    let mut rolls = BTreeMap::<_, Vec<_>>::new();
    for (who, person) in scene.company.iter().enumerate() {
        person.group.iter().for_each(|group| rolls.entry(group.as_str()).or_default().push(PersonId(who)));
    }
    rolls
}

/// The middle of those of some people who are on at a time.
pub(super) fn middle(people: &[PersonId], tracks: &Tracks, time: Time) -> Option<Point> {
    let points: Vec<_> = people.iter().filter_map(|&who| Some(tracks.stance(who, time)?.point())).collect();
    (!points.is_empty()).then(|| points.iter().sum::<Point>() / points.len() as f32)
}

pub(super) fn notes(tracks: &Tracks, script: &Script, library: &Library) -> Vec<Note> {
    let (scene, rolls) = (tracks.scene(), rolls(tracks.scene()));
    let situations = scene.situations.iter().enumerate().filter(|(_, it)| !it.members.is_empty());
    let note = |(at, situation): (usize, &Situation)| {
        let path = way(situation, tracks);
        Note {
            phrases: vec![phrase(situation, &path, scene, library)],
            parts: parts(situation, path, &rolls, tracks),
            situation: Some(at),
            anchor: script.written_at(situation.origin).unwrap_or_else(|| script.reached_at(situation.start)),
            line: situation.origin.line,
            source: Source::Script,
            reason: String::new(),
            props: Vec::new(),
            spread: 0,
            number: 0,
        }
    };
    situations.map(note).collect()
}

/// The way of the member who is most in the thick of it, since the mean of them all might run through a fountain.
fn way(situation: &Situation, tracks: &Tracks) -> Vec<Point> {
    let (start, end) = (situation.start, over(situation));
    let [from, among, to] = [0.0, 0.5, 1.0].map(|share| middle(&situation.members, tracks, start.towards(end, share)));
    let is_still =
        situation.route == Route::Within && from.zip(to).is_some_and(|(from, to)| from.distance(to) < LEAST_JOURNEY);
    let halfway = start.towards(end, 0.5);
    let gaps =
        situation.members.iter().filter_map(|&who| Some((who, tracks.stance(who, halfway)?.point().distance(among?))));
    match gaps.min_by(|one, other| one.1.total_cmp(&other.1)).filter(|_| !is_still && situation.group != PASSERS_BY) {
        Some((who, _)) => {
            let times = (0..=LEGS).map(|leg| start.towards(end, leg as f32 / LEGS as f32));
            let mut path: Vec<_> = times.filter_map(|time| Some(tracks.stance(who, time)?.point())).collect();
            path.dedup_by(|next, last| next.distance(*last) < 0.3);
            path
        }
        None => vec![to.unwrap_or(situation.centre)],
    }
}

/// When a group has got where it is going, which may be off the stage.
fn over(situation: &Situation) -> Time {
    if situation.arrived > situation.start || situation.route == Route::Within {
        situation.arrived
    } else {
        situation.end
    }
}

/// "ENT DL, X C @ fountain, chatting with Group2".
fn phrase(situation: &Situation, path: &[Point], scene: &PlayedScene, library: &Library) -> String {
    let [from, to] = [path.first(), path.last()].map(|point| area(&scene.set, *point.unwrap_or(&situation.centre)));
    let place = situation.to.as_ref().filter(|&place| Some(place) != situation.partner.as_ref());
    let at = place.map(|place| format!(" @ {}", place.trim_start_matches("the "))).unwrap_or_default();
    let way = match situation.route {
        _ if situation.group == PASSERS_BY => "all over".to_owned(),
        Route::Within if path.len() < 2 => format!("{to}{at}"),
        Route::Within => format!("X {to}{at}"),
        Route::On => format!("ENT {from}, X {to}{at}"),
        Route::Off => format!("EXT {to}"),
        Route::Past => format!("ENT {from}, EXT {to}"),
    };
    let partner = situation.partner.as_ref().map(|partner| format!(" ({partner})")).unwrap_or_default();
    format!("{way}, {}{partner}", situation.doing.telling(library))
}

/// A part for each named character and each group as it is billed, of which the first has the arrow. Whoever comes on
/// and goes off again has two.
fn parts(situation: &Situation, path: Vec<Point>, rolls: &BTreeMap<&str, Vec<PersonId>>, tracks: &Tracks) -> Vec<Part> {
    let roll = |who: PersonId| tracks.scene().company[who.0].group.as_deref().map(|group| &rolls[group][..]);
    let mut billed: Vec<_> = situation.members.iter().map(|&who| roll(who).map_or(who, |roll| roll[0])).collect();
    billed.sort();
    billed.dedup();
    let (start, end, mut path, mut parts) = (situation.start, over(situation), Some(path), Vec::new());
    for who in billed {
        let is_on = |time: Time| roll(who).unwrap_or(&[who]).iter().any(|&who| tracks.stance(who, time).is_some());
        let (enters, path) = (!is_on(start - Time::millis(1)), path.take().unwrap_or_default());
        let exits = !is_on(situation.end) && situation.end < tracks.scene().length;
        parts.push(Part { who, start, end, path, enters, exits: exits && !enters });
        parts.extend((enters && exits).then(|| Part { who, start: end, end, path: Vec::new(), enters: false, exits }));
    }
    parts
}

/// Where the members of groups are at about `time`, when the first `made` moves of the scene are over.
pub(super) fn crowds<'a>(marked: &'a Marked, made: usize, time: Time) -> Vec<Crowd<'a>> {
    let (scene, tracks) = (marked.scene, &marked.tracks);
    let mut is_placed: Vec<_> = scene.company.iter().map(|person| person.group.is_none()).collect();
    let mut crowd = |name: Option<&'a str>, people: &mut dyn Iterator<Item = PersonId>, time: Time| {
        let unplaced = people.filter(|who| !std::mem::replace(&mut is_placed[who.0], true));
        let points = unplaced.filter(|&who| tracks.on_stage(who, time)).filter_map(|who| tracks.stance(who, time));
        Crowd { name, points: points.map(|stance| stance.point()).collect() }
    };
    let latest_first = marked.notes[..made].iter().rev().filter_map(|note| Some(&scene.situations[note.situation?]));
    let mut crowds: Vec<_> = latest_first
        .map(|it| {
            let name = Some(it.group.as_str()).filter(|&name| name != PASSERS_BY);
            crowd(name, &mut it.members.iter().copied(), time.max(over(it)).min(it.end))
        })
        .collect();
    crowds.push(crowd(None, &mut scene.everyone(), time));
    crowds.retain(|crowd| !crowd.points.is_empty());
    crowds
}
