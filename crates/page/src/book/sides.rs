//! Cuts a script down to one actor's sides: their own speeches and directions, and the cue for each.

use std::collections::BTreeSet;
use std::ops::Range;

use footlights_world::{PassageKind, PersonId};

use super::Marked;
use super::rows::Extract;

/// How many words of a cue line are given.
const CUE_WORDS: usize = 12;
/// How many are given after the word that the actor moves on.
const WORDS_AFTER: usize = 3;

pub(super) fn extracts(marked: &Marked, reader: PersonId) -> Vec<Extract> {
    let passages = &marked.script.passages;
    let counts: Vec<_> = passages.iter().map(|passage| passage.words().count()).collect();
    let (mut speakers, mut speaker) = (Vec::new(), None);
    for (at, passage) in passages.iter().enumerate() {
        speaker = match passage.kind {
            PassageKind::Speaker => Some(at),
            PassageKind::Words | PassageKind::Parenthetical => speaker,
            PassageKind::Direction | PassageKind::Transition => None,
        };
        speakers.push(speaker);
    }
    let lines = marked.scene.lines.iter().filter(|line| line.speakers.contains(&reader));
    let own: BTreeSet<_> = lines.filter_map(|line| speakers[marked.script.written_at(line.origin)?.passage]).collect();
    let is_own = |at: usize| speakers[at].is_some_and(|speaker| own.contains(&speaker));

    let mut wanted: Vec<(usize, Range<usize>)> = Vec::new();
    let whole = |at: usize| (at, 0..counts[at]);
    wanted.extend([0, passages.len() - 1].map(whole));
    wanted.extend((0..passages.len()).filter(|&at| is_own(at)).map(whole));
    let mut cued = own.clone();
    for anchor in marked.notes_of[reader.0].iter().map(|&note| marked.notes[note].anchor) {
        if passages[anchor.passage].kind == PassageKind::Words {
            let end = counts[anchor.passage].min(anchor.word + 1 + WORDS_AFTER);
            wanted.push((anchor.passage, end.saturating_sub(CUE_WORDS)..end));
        } else {
            wanted.push(whole(anchor.passage));
            cued.insert(anchor.passage);
        }
    }
    // A cue is the last thing said, with whatever happens between that and the actor's turn.
    let mut since = 0;
    for turn in cued {
        let said = (since..turn).rfind(|&at| passages[at].kind == PassageKind::Words);
        wanted.extend(said.map(|at| (at, counts[at].saturating_sub(CUE_WORDS)..counts[at])));
        wanted.extend((said.map_or(since, |at| at + 1)..turn).map(whole));
        since = turn;
    }
    let named: Vec<_> = wanted.iter().filter_map(|&(at, _)| speakers[at]).map(whole).collect();
    wanted.extend(named);

    wanted.sort_by_key(|(passage, words)| (*passage, words.start));
    wanted.dedup_by(|(passage, words), (earlier, so_far)| {
        let joins = passage == earlier && words.start <= so_far.end + WORDS_AFTER;
        so_far.end = if joins { so_far.end.max(words.end) } else { so_far.end };
        joins
    });
    let is_cue = |at: usize| speakers[at].is_some() && !is_own(at);
    wanted.into_iter().map(|(passage, words)| Extract { passage, words, is_cue: is_cue(passage) }).collect()
}
