//! A film as an editor sees it: a clip for each shot, in whole frames.

mod edl;
mod otio;

use std::io::{self, Write};
use std::ops::Range;

use footlights_page::book::Table;
use footlights_world::CameraMove;

pub use edl::edl;
pub use otio::otio;

/// Frames count from the first of the film, so a clip has the same place in the timeline as in the film.
#[derive(Debug, Clone, Default)]
pub struct Timeline {
    pub title: String,
    /// Where the film is, as a URL that may be relative, and as the name of a file.
    pub url: String,
    pub file_name: String,
    pub frames_a_second: u32,
    pub has_sound: bool,
    /// They follow each other with no gaps.
    pub clips: Vec<Clip>,
    /// In order.
    pub markers: Vec<Marker>,
}

/// A shot or a title card.
#[derive(Debug, Clone, Default)]
pub struct Clip {
    /// Never empty.
    pub frames: Range<u64>,
    /// That of its scene, and its own within that, from 1. A title card has neither.
    pub numbers: Option<(usize, usize)>,
    pub heading: String,
    pub size: String,
    pub subjects: Vec<String>,
    pub movement: Option<CameraMove>,
    /// In millimetres.
    pub focal_length: Option<f32>,
    pub why: String,
    /// For how many of its frames the clip before is still dissolving into it.
    pub dissolve: u64,
}

#[derive(Debug, Clone)]
pub struct Marker {
    pub frames: Range<u64>,
    /// If not, it marks a line.
    pub is_scene: bool,
    pub text: String,
}

impl Timeline {
    fn frames(&self) -> u64 {
        self.clips.last().map_or(0, |clip| clip.frames.end)
    }

    fn markers_in(&self, clip: &Clip) -> &[Marker] {
        let before = |frame| self.markers.partition_point(|marker| marker.frames.start < frame);
        &self.markers[before(clip.frames.start)..before(clip.frames.end)]
    }

    fn timecode(&self, frame: u64) -> String {
        let rate = u64::from(self.frames_a_second);
        let seconds = frame / rate;
        format!("{:02}:{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60, frame % rate)
    }
}

impl Clip {
    fn length(&self) -> u64 {
        self.frames.end - self.frames.start
    }

    fn name(&self) -> String {
        let slate = self.numbers.map(|(scene, shot)| format!("{scene}.{shot} "));
        format!("{}{} {}", slate.unwrap_or_default(), self.size, self.subjects.join(", ")).trim_end().to_owned()
    }
}

/// Writes CSV with a row for each clip.
pub fn shot_list(timeline: &Timeline, out: impl Write) -> io::Result<()> {
    let columns = "scene,shot,heading,start,end,in,out,frames,size,subjects,movement,lens_mm,transition,dialogue,why";
    let seconds = |frame: u64| format!("{:.3}", frame as f64 / f64::from(timeline.frames_a_second));
    let row = |clip: &Clip| {
        let lines = timeline.markers_in(clip).iter().filter(|marker| !marker.is_scene);
        vec![
            clip.numbers.map(|(scene, _)| scene.to_string()).unwrap_or_default(),
            clip.numbers.map(|(_, shot)| shot.to_string()).unwrap_or_default(),
            clip.heading.clone(),
            seconds(clip.frames.start),
            seconds(clip.frames.end),
            timeline.timecode(clip.frames.start),
            timeline.timecode(clip.frames.end),
            clip.length().to_string(),
            clip.size.clone(),
            clip.subjects.join(", "),
            serde_json::json!(clip.movement).as_str().unwrap_or_default().to_owned(),
            clip.focal_length.map(|millimetres| format!("{millimetres:.0}")).unwrap_or_default(),
            if clip.dissolve > 0 { "dissolve" } else { "cut" }.to_owned(),
            lines.map(|line| line.text.as_str()).collect::<Vec<_>>().join(" "),
            clip.why.clone(),
        ]
    };
    let columns = columns.split(',').map(str::to_owned).collect();
    crate::csv(&Table { columns, rows: timeline.clips.iter().map(row).collect() }, out)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    fn written(format: fn(&Timeline, &mut Vec<u8>) -> io::Result<()>) -> String {
        let shot = |number, frames, size: &str, subject: &str| Clip {
            frames,
            numbers: Some((1, number)),
            size: size.into(),
            subjects: vec![subject.into()],
            ..Clip::default()
        };
        let timeline = Timeline {
            title: "Café\n001".into(),
            file_name: "film.mp4".into(),
            frames_a_second: 25,
            has_sound: true,
            clips: vec![shot(1, 0..60, "master", "=ADA"), Clip { dissolve: 12, ..shot(2, 60..100, "close", "BEN") }],
            markers: vec![Marker { frames: 70..90, is_scene: false, text: "BEN: Well, now.".into() }],
            ..Timeline::default()
        };
        let mut out = Vec::new();
        format(&timeline, &mut out).unwrap();
        String::from_utf8(out).unwrap().replace('\r', "")
    }

    #[test]
    fn a_dissolve_is_two_lines_of_one_event_and_words_keep_to_their_own_lines() {
        expect![[r#"
            TITLE: Cafe001
            FCM: NON-DROP FRAME

            001  AX       B     C        00:00:00:00 00:00:02:10 00:00:00:00 00:00:02:10
            * FROM CLIP NAME: film.mp4
            * SHOT: 1.1 master =ADA

            002  AX       B     C        00:00:02:10 00:00:02:10 00:00:02:10 00:00:02:10
            002  AX       B     D    012 00:00:02:10 00:00:04:00 00:00:02:10 00:00:04:00
            * FROM CLIP NAME: film.mp4
            * TO CLIP NAME: film.mp4
            * SHOT: 1.2 close BEN
            * LOC: 00:00:02:20 BLUE    BEN: Well, now.
        "#]]
        .assert_eq(&written(|timeline, out| edl(timeline, out)));
    }

    #[test]
    fn a_shot_list_has_the_lines_that_start_in_each_shot_and_no_formulas() {
        expect![[r#"
            scene,shot,heading,start,end,in,out,frames,size,subjects,movement,lens_mm,transition,dialogue,why
            1,1,,0.000,2.400,00:00:00:00,00:00:02:10,60,master,'=ADA,,,cut,,
            1,2,,2.400,4.000,00:00:02:10,00:00:04:00,40,close,BEN,,,dissolve,"BEN: Well, now.",
        "#]]
        .assert_eq(&written(|timeline, out| shot_list(timeline, out)));
    }
}
