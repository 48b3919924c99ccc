//! OpenTimelineIO, in the schemas that every version since 0.15 reads.

use std::io::{self, Write};
use std::ops::Range;

use serde_json::{Value, json};

use super::{Clip, Marker, Timeline};

pub fn otio(timeline: &Timeline, mut out: impl Write) -> io::Result<()> {
    let pictures =
        timeline.clips.iter().flat_map(|clip| dissolve(timeline, clip).into_iter().chain([shot(timeline, clip)]));
    let mut tracks = vec![track("Shots", "Video", pictures.collect())];
    if timeline.has_sound {
        tracks.push(track("Sound", "Audio", vec![excerpt(timeline, &timeline.file_name, 0..timeline.frames())]));
    }
    let markers: Vec<_> = timeline.markers.iter().map(|it| marker(timeline, it)).collect();
    let document = json!({
        "OTIO_SCHEMA": "Timeline.1",
        "name": timeline.title,
        "global_start_time": time(timeline, 0),
        "tracks": {"OTIO_SCHEMA": "Stack.1", "name": "tracks", "children": tracks, "markers": markers},
    });
    serde_json::to_writer_pretty(&mut out, &document)?;
    writeln!(out)
}

fn track(name: &str, kind: &str, children: Vec<Value>) -> Value {
    json!({"OTIO_SCHEMA": "Track.1", "name": name, "kind": kind, "children": children})
}

fn shot(timeline: &Timeline, clip: &Clip) -> Value {
    let mut entry = excerpt(timeline, &clip.name(), clip.frames.clone());
    entry["metadata"] = json!({"footlights": {
        "scene": clip.numbers.map(|(scene, _)| scene),
        "size": clip.size,
        "subjects": clip.subjects,
        "why": clip.why,
    }});
    entry
}

fn excerpt(timeline: &Timeline, name: &str, frames: Range<u64>) -> Value {
    json!({
        "OTIO_SCHEMA": "Clip.2",
        "name": name,
        "source_range": range(timeline, frames),
        "active_media_reference_key": "DEFAULT_MEDIA",
        "media_references": {"DEFAULT_MEDIA": {
            "OTIO_SCHEMA": "ExternalReference.1",
            "name": timeline.file_name,
            "target_url": timeline.url,
            "available_range": range(timeline, 0..timeline.frames()),
        }},
    })
}

fn dissolve(timeline: &Timeline, clip: &Clip) -> Option<Value> {
    (clip.dissolve > 0).then(|| {
        json!({
            "OTIO_SCHEMA": "Transition.1",
            "name": "Dissolve",
            "transition_type": "SMPTE_Dissolve",
            "in_offset": time(timeline, 0),
            "out_offset": time(timeline, clip.dissolve),
        })
    })
}

fn marker(timeline: &Timeline, marker: &Marker) -> Value {
    json!({
        "OTIO_SCHEMA": "Marker.2",
        "name": marker.text,
        "color": if marker.is_scene { "RED" } else { "BLUE" },
        "marked_range": range(timeline, marker.frames.clone()),
    })
}

fn range(timeline: &Timeline, frames: Range<u64>) -> Value {
    let (start, length) = (time(timeline, frames.start), time(timeline, frames.end - frames.start));
    json!({"OTIO_SCHEMA": "TimeRange.1", "start_time": start, "duration": length})
}

fn time(timeline: &Timeline, frames: u64) -> Value {
    json!({"OTIO_SCHEMA": "RationalTime.1", "rate": f64::from(timeline.frames_a_second), "value": frames as f64})
}
