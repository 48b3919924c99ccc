//! Shares out a scene among the writer's calls, its named characters and its crowd.

use footlights_library::Library;
use footlights_world::{CameraCall, PlayedScene, Time};

use crate::crane::Crane;
use crate::director::Moment;
use crate::editor::{ESTABLISHING, Editor, LEAD};
use crate::location::Location;
use crate::proposal::MASTER;
use crate::rota::{self, Rota};
use crate::shot::Travel;
use crate::{Shot, house_view, is_large};

/// Shots that cover a scene from end to end, for a picture `aspect` times as wide as it is high.
pub fn shoot(scene: &PlayedScene, library: &Library, aspect: f32) -> Vec<Shot> {
    shoot_while(scene, library, aspect, &|| true).unwrap_or_default()
}

/// The same, but it gives up soon after the shots are no longer wanted. Once that is so, it must stay so.
pub fn shoot_while(
    scene: &PlayedScene,
    library: &Library,
    aspect: f32,
    is_wanted: &dyn Fn() -> bool,
) -> Option<Vec<Shot>> {
    let location = Location::new(scene, library);
    let (mut editor, crane, mut rota) =
        (Editor::new(&location, aspect), Crane::new(&location, aspect), Rota::new(&location.tracks));
    let has_crowd = !scene.situations.is_empty() || !scene.incidents.is_empty();
    let opens_from_above = has_crowd || is_large(scene) && !scene.set.places[0].walled;
    let moments = if has_crowd { location.moments() } else { location.with_lulls(location.moments()) };
    let during = |start: Time, end: Time| -> Vec<Moment> {
        moments.iter().filter(|moment| moment.start < end && start + LEAD < moment.end).cloned().collect()
    };
    for (from, to, call) in stretches(&location) {
        if let Some(call) = call {
            editor.obey(call, &moments, from, to);
            continue;
        }
        let named = match has_crowd {
            true => sequences(&moments, from, to, &location),
            false if opens_from_above && from == Time::ZERO => {
                Vec::from_iter((ESTABLISHING + location.shortest() < to).then_some((ESTABLISHING, to)))
            }
            false => vec![(from, to)],
        };
        let mut done = from;
        for (start, end) in named.into_iter().chain([(to, to)]) {
            for survey in rota.fill(done, start, library) {
                editor.add_survey(crane.shoot(&survey, editor.shots.last()));
            }
            if start < end {
                editor.cover(&during(start, end), start, end, is_wanted);
            }
            if !is_wanted() {
                return None;
            }
            done = end;
        }
    }
    if editor.shots.is_empty() {
        editor.cover(&[], Time::ZERO, scene.length, &|| true);
    }
    Some(editor.shots)
}

/// One shot of the whole acting area for all of a scene, which takes no choosing.
pub fn whole_stage(scene: &PlayedScene, library: &Library, aspect: f32) -> Shot {
    Shot::bare(Time::ZERO, scene.length, MASTER, Travel(vec![house_view(scene, library, aspect)]))
}

/// The scene from end to end, cut at each call and each transition. A scrap beside a call goes to that call.
fn stretches<'a>(location: &Location<'a>) -> Vec<(Time, Time, Option<&'a CameraCall>)> {
    let (scene, shortest) = (location.scene, location.shortest().min(Time::millis(1500)));
    let calls = scene.camera_calls.iter().flat_map(|call| [call.start, call.end]);
    let mut cuts: Vec<_> = calls.chain(scene.transitions.iter().map(|it| it.at)).map(Time::on_grid).collect();
    cuts.retain(|&cut| Time::ZERO < cut && cut < scene.length);
    cuts.extend([Time::ZERO, scene.length]);
    cuts.sort();
    cuts.dedup();
    let mut stretches: Vec<(Time, Time, Option<&CameraCall>)> = Vec::new();
    for &[start, end] in cuts.array_windows() {
        let call = scene.camera_calls.iter().find(|call| call.start.on_grid() <= start && start < call.end.on_grid());
        let is_marked = scene.transitions.iter().any(|it| it.at.on_grid() == start);
        match stretches.last_mut() {
            Some(last) if call.is_none() && end - start < shortest && !is_marked => last.1 = end,
            Some(last) if last.2.is_none() && last.1 - last.0 < shortest && !is_marked => *last = (last.0, end, call),
            _ => stretches.push((start, end, call)),
        }
    }
    stretches
}

/// The stretches of a crowded scene that its named characters need. They leave room for the
/// opening and for each incident, and no gap that is too short for a shot of the crowd.
fn sequences(moments: &[Moment], from: Time, to: Time, location: &Location) -> Vec<(Time, Time)> {
    let (Location { scene, library, .. }, shortest) = (location, location.shortest());
    let mut wanted: Vec<(Time, Time)> = Vec::new();
    for moment in moments {
        let start = (moment.start - LEAD).on_grid();
        let end = (moment.end + LEAD).max(start + shortest).on_grid();
        match wanted.last_mut() {
            Some((_, last)) if start < *last + rota::SHORTEST => *last = end.max(*last),
            _ => wanted.push((start, end)),
        }
    }
    let onsets = scene.incidents.iter().map(|incident| rota::onset(incident, library));
    let elsewhere = [(Time::ZERO - shortest, from), (to, to + to + scene.length)];
    for (from, to) in [(Time::ZERO - shortest, ESTABLISHING)].into_iter().chain(onsets).chain(elsewhere) {
        wanted = wanted.into_iter().flat_map(|(start, end)| [(start, end.min(from)), (start.max(to), end)]).collect();
        wanted.retain(|&(start, end)| start + shortest <= end);
    }
    if let Some((start, _)) =
        wanted.first_mut().filter(|(start, _)| from > Time::ZERO && *start < from + rota::SHORTEST)
    {
        *start = from;
    }
    wanted.last_mut().into_iter().filter(|(_, end)| *end + rota::SHORTEST > to).for_each(|(_, end)| *end = to);
    wanted
}
