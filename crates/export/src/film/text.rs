//! Subtitles as 3GPP timed text, which has one sample, perhaps empty, for every moment of the film.

use footlights_page::Cue;
use footlights_world::Time;

use crate::subtitles::text_of;

pub(super) struct Sample {
    pub milliseconds: u32,
    pub bytes: Vec<u8>,
}

/// `cues` are in order of starting, and within `length`. With no cues there is no track.
pub(super) fn samples(cues: &[Cue], length: Time) -> Vec<Sample> {
    if cues.is_empty() {
        return Vec::new();
    }
    let milliseconds = |time: Time| (f64::from(time) * 1000.0).round() as u64;
    let mut changes: Vec<Time> = cues.iter().flat_map(|cue| [cue.start, cue.end]).chain([Time::ZERO, length]).collect();
    changes.sort();
    changes.dedup();
    let (mut waiting, mut showing) = (cues.iter().peekable(), Vec::new());
    let stretches = changes.windows(2).map(|stretch| {
        showing.extend(std::iter::from_fn(|| waiting.next_if(|cue| cue.start <= stretch[0])));
        showing.retain(|cue| cue.end > stretch[0]);
        let text = showing.iter().map(|cue| text_of(cue)).collect::<Vec<_>>().join("\n");
        let text = &text.as_bytes()[..text.floor_char_boundary(usize::from(u16::MAX))];
        let bytes = [&(text.len() as u16).to_be_bytes(), text].concat();
        Sample { milliseconds: (milliseconds(stretch[1]) - milliseconds(stretch[0])) as u32, bytes }
    });
    stretches.filter(|sample| sample.milliseconds > 0).collect()
}
