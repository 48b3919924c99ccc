//! Keeps out of frame someone who is in the room, but whose line is marked `(O.S.)`.

use footlights_script::Voice;
use footlights_world::{CameraCall, Line, PersonId, PlayedScene, Target, Time, Tracks};

use crate::boards::cheapest;

/// The size of shot that has room for nobody else.
const SINGLE: &str = "close";
/// A gap that is shorter than this is not worth a cut.
const SHORTEST: Time = Time::millis(800);

/// Adds to `calls` a shot of the listener for each such line, as far as no other shot is asked for then.
pub(super) fn add_listeners(calls: &mut Vec<CameraCall>, scene: &PlayedScene, tracks: &Tracks) {
    for line in scene.lines.iter().filter(|line| is_off_screen(line, tracks)) {
        let index = calls.partition_point(|call| call.start <= line.start);
        let start = calls[..index].last().map_or(line.start, |last| last.end.max(line.start));
        let end =
            calls.get(index).map_or(scene.length, |next| next.start).min(line.end.max(start + SHORTEST).on_grid());
        let Some(listener) = listener(line, scene, tracks).filter(|_| start < line.end && start + SHORTEST <= end)
        else {
            continue;
        };
        let words = format!("{} (O.S.)", scene.company[line.speakers[0].0].name);
        let (size, subjects) = (Some(SINGLE.to_owned()), vec![Target::Person(listener)]);
        match calls[..index].last_mut() {
            Some(last) if last.words == words && last.subjects == subjects && start < last.end + SHORTEST => {
                last.end = end
            }
            _ => calls.insert(
                index,
                CameraCall { start, end, size, subjects, words, origin: line.origin, ..Default::default() },
            ),
        }
    }
}

fn is_off_screen(line: &Line, tracks: &Tracks) -> bool {
    let is_there = |&who: &PersonId| tracks.on_stage(who, line.start) && tracks.on_stage(who, line.end);
    line.voice == Voice::OffStage && line.speakers.iter().all(is_there)
}

/// The nearest of those who are there throughout.
fn listener(line: &Line, scene: &PlayedScene, tracks: &Tracks) -> Option<PersonId> {
    let speaker = tracks.stance(line.speakers[0], line.start)?.point();
    let others = scene.everyone().filter(|who| !line.speakers.contains(who));
    let present = others.filter(|&who| scene.company[who.0].group.is_none() && tracks.on_stage(who, line.end));
    let placed = present.filter_map(|who| Some((who, tracks.stance(who, line.start)?.point())));
    cheapest(placed, |(_, at)| at.distance(speaker)).map(|(who, _)| who)
}
