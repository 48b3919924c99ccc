//! The words of a scene, and which of them goes with a moment or an origin.

use std::collections::BTreeMap;

use footlights_script::LineId;
use footlights_world::{Origin, Passage, PassageKind, PlayedScene, Time};

use crate::wording::{heading_of, speakers_of};

/// A word of a scene, by its passage and its place in that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Anchor {
    pub passage: usize,
    pub word: usize,
}

pub(super) struct Script {
    /// The first is the heading and the last marks the end, so that every cue has a word to stand by.
    pub passages: Vec<Passage>,
    by_origin: BTreeMap<(LineId, u32), usize>,
    /// When each word is spoken, in order of both time and place.
    spoken: Vec<(Time, Anchor)>,
    /// The same, with the start of each direction too.
    reached: Vec<(Time, Anchor)>,
}

impl Anchor {
    pub const HEADING: Self = Self { passage: 0, word: 0 };
}

impl Script {
    pub fn of(scene: &PlayedScene) -> Self {
        let written = if scene.script.is_empty() { reconstruct(scene) } else { scene.script.clone() };
        let origins = written.iter().zip(1..).map(|(passage, at)| ((passage.origin.id, passage.origin.span.start), at));
        let by_origin = origins.collect();
        let mut passages = vec![bare(PassageKind::Direction, heading_of(scene), Origin::default())];
        passages.extend(written);
        passages.push(bare(PassageKind::Transition, "End of scene".to_owned(), Origin::default()));
        let mut script = Self { passages, by_origin, spoken: Vec::new(), reached: Vec::new() };

        let mut spoken = Vec::new();
        for line in &scene.lines {
            let Some(Anchor { passage, .. }) = script.written_at(line.origin) else { continue };
            let (written, said) = (script.passages[passage].words().count(), line.words.len());
            let anchor = |at: usize| Anchor { passage, word: at * written / said };
            spoken.extend(line.words.iter().enumerate().map(|(at, word)| (line.start + word.start, anchor(at))));
        }
        let beats = scene
            .beats
            .iter()
            .filter_map(|beat| Some((beat.start, script.written_at(Origin { id: beat.id, ..Origin::default() })?)));
        script.reached = in_order(beats.chain(spoken.iter().copied()).collect());
        script.spoken = in_order(spoken);
        script
    }

    pub fn end(&self) -> Anchor {
        Anchor { passage: self.passages.len() - 1, word: 0 }
    }

    /// The word that something came from, if any did.
    pub fn written_at(&self, Origin { id, span, .. }: Origin) -> Option<Anchor> {
        let begun = self.by_origin.range((id, 0)..=(id, span.start)).next_back();
        let (_, &passage) = begun.or_else(|| self.by_origin.range((id, 0)..=(id, u32::MAX)).next())?;
        Some(Anchor { passage, word: self.passages[passage].word_at(span.start) })
    }

    /// The latest word to have been begun by `time`.
    pub fn spoken_at(&self, time: Time) -> Anchor {
        latest(&self.spoken, time)
    }

    /// The latest word or direction to have been begun by `time`.
    pub fn reached_at(&self, time: Time) -> Anchor {
        latest(&self.reached, time)
    }

    /// About when the scene gets to a word.
    pub fn time_of(&self, anchor: Anchor) -> Time {
        let reached = self.reached.partition_point(|&(_, word)| word <= anchor);
        self.reached[..reached].last().map_or(Time::ZERO, |&(time, _)| time)
    }

    /// What a stage manager or an actor listens or watches for: the last few words said up to and with `anchor`.
    pub fn cue_for(&self, anchor: Anchor) -> String {
        const WORDS: usize = 6;
        const PASSAGES: usize = 3;
        if anchor == Anchor::HEADING {
            return "Top of scene".to_owned();
        }
        let mut near = (anchor.passage.saturating_sub(PASSAGES)..=anchor.passage).rev();
        let said = near.find(|&at| self.passages[at].kind == PassageKind::Words).filter(|_| anchor != self.end());
        let Some(said) = said else {
            return if anchor == self.end() { "End of scene" } else { "On the direction" }.to_owned();
        };
        let count = if said == anchor.passage { anchor.word + 1 } else { self.passages[said].words().count() };
        let words: Vec<_> = self.passages[said].words().take(count).skip(count.saturating_sub(WORDS)).collect();
        let speaker = self.passages[..said].iter().rfind(|passage| passage.kind == PassageKind::Speaker);
        let (speaker, cut) = (speaker.map_or("", |it| &it.text), if count > WORDS { "…" } else { "" });
        format!("{speaker}: {cut}{}", words.join(" "))
    }
}

fn bare(kind: PassageKind, text: String, origin: Origin) -> Passage {
    Passage { kind, text, origin, offsets: Vec::new() }
}

/// A performance that was saved without its script still has its lines and its captions.
fn reconstruct(scene: &PlayedScene) -> Vec<Passage> {
    let mut passages = Vec::new();
    for line in &scene.lines {
        if line.opens_speech {
            passages.push((line.start, bare(PassageKind::Speaker, speakers_of(line, scene), line.origin)));
        }
        passages.push((line.start, bare(PassageKind::Words, line.text(), line.origin)));
    }
    let captions = scene.captions.iter();
    passages.extend(captions.map(|it| (it.start, bare(PassageKind::Direction, it.text.clone(), it.origin))));
    passages.sort_by_key(|&(start, _)| start);
    passages.into_iter().map(|(_, passage)| passage).filter(|passage| passage.words().next().is_some()).collect()
}

/// Sorts by time, and never goes back in the text, as it would where two speak at once.
fn in_order(mut moments: Vec<(Time, Anchor)>) -> Vec<(Time, Anchor)> {
    moments.sort();
    for at in 1..moments.len() {
        moments[at].1 = moments[at].1.max(moments[at - 1].1);
    }
    moments
}

fn latest(moments: &[(Time, Anchor)], time: Time) -> Anchor {
    let begun = moments.partition_point(|&(start, _)| start <= time);
    moments[..begun].last().map_or(Anchor::HEADING, |&(_, anchor)| anchor)
}
