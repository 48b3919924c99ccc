//! CMX 3600 edit decision lists, in timecode that drops no frames.

use std::io::{self, Write};

use super::{Clip, Timeline};

/// The format's own limits.
impl Timeline {
    pub const MOST_EDL_EVENTS: usize = 999;
    pub const EDL_RATES: [u32; 6] = [24, 25, 30, 48, 50, 60];
}

const WIDTH: usize = 80;

pub fn edl(timeline: &Timeline, mut out: impl Write) -> io::Result<()> {
    let mut lines = vec![remark(&format!("TITLE: {}", timeline.title)), "FCM: NON-DROP FRAME".to_owned()];
    for (number, clip) in (1..).zip(&timeline.clips) {
        lines.push(String::new());
        lines.extend(event(timeline, number, clip));
        lines.push(remark(&format!("* SHOT: {}", clip.name())));
        for marker in timeline.markers_in(clip) {
            let colour = if marker.is_scene { "RED" } else { "BLUE" };
            lines.push(remark(&format!(
                "* LOC: {} {colour:7} {}",
                timeline.timecode(marker.frames.start),
                marker.text
            )));
        }
    }
    lines.iter().try_for_each(|line| write!(out, "{}\r\n", line.replace(char::is_control, " ").trim_end()))
}

/// Editors find the film by the name of the clip, as its reel can have only eight letters.
fn event(timeline: &Timeline, number: usize, clip: &Clip) -> Vec<String> {
    let (tracks, film) = (if timeline.has_sound { "B" } else { "V" }, &timeline.file_name);
    let edit = |how: &str, end: u64| {
        let span = format!("{} {}", timeline.timecode(clip.frames.start), timeline.timecode(end));
        format!("{number:03}  AX       {tracks:5} {how:8} {span} {span}")
    };
    match clip.dissolve {
        0 => vec![edit("C", clip.frames.end), format!("* FROM CLIP NAME: {film}")],
        frames => vec![
            edit("C", clip.frames.start),
            edit(&format!("D    {frames:03}"), clip.frames.end),
            format!("* FROM CLIP NAME: {film}"),
            format!("* TO CLIP NAME: {film}"),
        ],
    }
}

/// As much of some words as a line holds, in ASCII.
fn remark(text: &str) -> String {
    deunicode::deunicode(text).chars().take(WIDTH).collect()
}
