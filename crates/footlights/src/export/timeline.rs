//! The shots, scenes and lines of a film, in its own frames.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use footlights_camera::shoot;
use footlights_export::timeline::{Clip, Marker, Timeline, edl};
use footlights_world::{PlayedScene, Time, Transition};

use super::url_of;
use crate::Error;
use crate::footage::dissolves;
use crate::programme::Item;
use crate::projection::Projection;

pub fn of(projection: &Projection, film_file: &Path) -> Timeline {
    let (reel, programme) = (projection.reel(), projection.programme());
    let (mut clips, mut markers) = (Vec::new(), Vec::new());
    for &(opens, ref item) in &programme {
        let frame = |time: Time| projection.clock.frames_before(opens + time);
        let frames = |start: Time, end: Time| frame(start)..frame(end);
        match item {
            Item::Scene(scene) => {
                clips.extend(shots(projection, scene, frames));
                markers.extend(marks(scene, frames));
            }
            Item::Card(card) => {
                let (frames, heading) = (frames(Time::ZERO, card.length), card.title.clone());
                clips.push(Clip { frames, heading, size: "title".into(), ..Clip::default() });
            }
        }
    }
    clips.retain(|clip| !clip.frames.is_empty());
    // The first has nothing to dissolve from.
    clips.iter_mut().take(1).for_each(|clip| clip.dissolve = 0);
    markers.retain(|marker| !marker.frames.is_empty());
    Timeline {
        title: projection.production.play.title().unwrap_or("Untitled").to_owned(),
        url: url_of(film_file),
        file_name: film_file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        frames_a_second: reel.frames_a_second,
        has_sound: reel.has_sound,
        clips,
        markers,
    }
}

fn shots(
    Projection { production, options, .. }: &Projection,
    scene: &PlayedScene,
    frames: impl Fn(Time, Time) -> Range<u64>,
) -> Vec<Clip> {
    let dissolves: Vec<_> = dissolves(production, scene).collect();
    let shots = shoot(scene, production.library(), options.size.aspect()).into_iter().zip(1..);
    let clips = shots.map(|(shot, number)| {
        let dissolving = frames(shot.start, shot.end.min(shot.start + Transition::DISSOLVE));
        Clip {
            frames: frames(shot.start, shot.end),
            numbers: Some((scene.number, number)),
            heading: scene.heading.clone(),
            subjects: shot.names(scene).map(str::to_owned).collect(),
            movement: shot.movement,
            focal_length: Some(shot.focal_length(options.size.aspect())),
            dissolve: if dissolves.contains(&shot.start) { dissolving.end - dissolving.start } else { 0 },
            size: shot.size,
            why: shot.why,
        }
    });
    clips.collect()
}

fn marks(scene: &PlayedScene, frames: impl Fn(Time, Time) -> Range<u64>) -> Vec<Marker> {
    let text = format!("Scene {} {}", scene.number, scene.heading).trim_end().to_owned();
    let opening = Marker { frames: frames(Time::ZERO, scene.length), is_scene: true, text };
    let lines = scene.lines.iter().map(|line| {
        let text = format!("{}: {}", scene.cue_of(line), line.text());
        Marker { frames: frames(line.start, line.end), is_scene: false, text }
    });
    [opening].into_iter().chain(lines).collect()
}

pub fn write_edl(timeline: &Timeline, out: impl Write) -> Result<(), Error> {
    let (shots, most, rates) = (timeline.clips.len(), Timeline::MOST_EDL_EVENTS, Timeline::EDL_RATES);
    if !rates.contains(&timeline.frames_a_second) {
        let rates = rates.map(|rate| rate.to_string()).join(", ");
        return Err(Error::BadOption(format!(
            "an EDL's timecode has one of these numbers of frames a second: {rates}"
        )));
    }
    if shots > most {
        return Err(Error::TooMuch(format!("an EDL holds up to {most} shots, and this film has {shots}")));
    }
    Ok(edl(timeline, out)?)
}
