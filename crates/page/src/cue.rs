//! What words are on the screen, and when.

use footlights_script::Voice;
use footlights_world::{Line, PlayedScene, Time};

use crate::breaks;

/// One or two lines that are shown together.
#[derive(Debug, Clone, PartialEq)]
pub struct Cue {
    pub start: Time,
    pub end: Time,
    /// A caption has none.
    pub speaker: Option<Speaker>,
    pub lines: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Speaker {
    /// With a mark if they are heard and not seen: "ADA (off)".
    pub label: String,
    /// Whether the voice comes from someone on stage.
    pub seen: bool,
    /// 1 is the lead.
    pub importance: u32,
}

/// The most letters on a line, as broadcasters have it.
const SUBTITLE_MEASURE: usize = 42;
const CAPTION_MEASURE: usize = 62;
const LETTERS_READ_IN_A_SECOND: f32 = 15.0;
const SHORTEST: Time = Time::millis(1200);
/// How long a subtitle outstays its last word.
const LINGER: Time = Time::millis(400);
/// A shorter gap between two subtitles is closed, as it would be seen as a flicker.
const FLICKER: Time = Time::millis(450);

/// The spoken lines of a scene, in order of starting. Two overlap only where people speak at once.
pub fn subtitles(scene: &PlayedScene) -> Vec<Cue> {
    let mut cues: Vec<Cue> = scene.lines.iter().flat_map(|line| cues_of(scene, line)).collect();
    cues.sort_by_key(|cue| cue.start);
    for at in 0..cues.len() {
        let next = cues[at + 1..].iter().map(|cue| cue.start).find(|&start| start >= cues[at].end);
        cues[at].hold(next.unwrap_or(scene.length));
    }
    cues
}

/// The captions of a scene, in order. A long one is shown a part at a time.
pub fn captions(scene: &PlayedScene) -> Vec<Cue> {
    let cards = scene.captions.iter().flat_map(|caption| {
        breaks::cards(&breaks::written(&caption.text, caption.start..caption.end, CAPTION_MEASURE), CAPTION_MEASURE)
    });
    cards.map(|card| Cue { start: card.start, end: card.end, speaker: None, lines: card.lines }).collect()
}

fn cues_of(scene: &PlayedScene, line: &Line) -> impl Iterator<Item = Cue> {
    let people = || line.speakers.iter().map(|speaker| &scene.company[speaker.0]);
    let names = scene.cue_of(line);
    let label = match line.voice {
        Voice::OnStage => names,
        Voice::OffStage => format!("{names} (off)"),
        Voice::Over => format!("{names} (voice-over)"),
    };
    let importance = people().map(|person| person.importance).min().unwrap_or(1);
    let speaker = Speaker { label, seen: line.voice == Voice::OnStage, importance };
    let cards = breaks::cards(&breaks::spoken(&line.words, SUBTITLE_MEASURE), SUBTITLE_MEASURE);
    cards.into_iter().map(move |card| Cue {
        start: line.start + card.start,
        end: line.start + card.end,
        speaker: Some(speaker.clone()),
        lines: card.lines,
    })
}

impl Cue {
    pub fn shows_at(&self, time: Time) -> bool {
        (self.start..self.end).contains(&time)
    }

    /// Keeps the cue up for long enough to be read, but not past `limit`.
    fn hold(&mut self, limit: Time) {
        let letters: usize = self.lines.iter().map(|line| line.chars().count()).sum();
        let reading = Time::from_seconds(letters as f32 / LETTERS_READ_IN_A_SECOND).max(SHORTEST);
        let wanted = (self.end + LINGER).max(self.start + reading);
        self.end = if wanted + FLICKER > limit { limit } else { wanted };
    }
}
