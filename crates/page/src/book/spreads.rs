//! Cuts a scene into spreads. A page ends when its script, its margin or the facing page is full.

use std::collections::VecDeque;
use std::ops::Range;

use super::rows::{self, Row, Word};
use super::text::Anchor;
use super::{Marked, Press, sides};
use crate::drawing::{DIM, Type};

/// From one row to the next.
pub(super) const LEADING: f32 = 14.0;
/// The room over a row for the numbers of its moves.
const TAG_ROOM: f32 = 9.0;
/// As many arrows as two plans can show and stay clear.
const MOST_ARROWS: usize = 14;
const ASIDE: Type = Type::italic(8.5).in_grey(DIM);

pub(super) struct Spread {
    /// Its place among those of its scene.
    pub index: usize,
    pub rows: Vec<Placed>,
    /// Indices into the scene's notes.
    pub notes: Vec<usize>,
    /// The last word that it gets to.
    pub reaches: Anchor,
    /// How many of the scene's moves have been made by the foot of the page, whether it shows them or not.
    pub moves_made: usize,
}

pub(super) struct Placed {
    pub row: Row,
    /// From the top of the page's body.
    pub baseline: f32,
    /// Indices into the spread's notes.
    pub notes: Range<usize>,
    /// Indices into the scene's calls, each with the top of its box.
    pub calls: Vec<(usize, f32)>,
    /// Indices into the scene's French scenes, of those that start here.
    pub french: Range<usize>,
}

/// What is still to be put on a page.
struct Waiting {
    rows: VecDeque<Row>,
    notes: VecDeque<usize>,
    call: usize,
    french: usize,
}

/// How full a spread is.
#[derive(Clone, Copy)]
struct Load {
    script: f32,
    margin: f32,
    notes: f32,
    arrows: usize,
}

impl Press<'_> {
    /// Tells each note, call and French scene which spread it is on, and each note its number.
    pub(super) fn spreads(&self, marked: &mut Marked) -> Vec<Spread> {
        let extracts = marked.reader.map_or_else(|| rows::whole(&marked.script), |who| sides::extracts(marked, who));
        let mut waiting = Waiting {
            rows: rows::rows(&marked.script, &extracts, self.measure(), self.fonts).into(),
            notes: (0..marked.notes.len()).filter(|&at| marked.shows(&marked.notes[at])).collect(),
            // An actor's sides are not for calling from.
            call: if marked.reader.is_some() { marked.calls.len() } else { 0 },
            french: 0,
        };
        let mut spreads = Vec::new();
        while !waiting.rows.is_empty() {
            let spread = self.fill(marked, &mut waiting, spreads.len());
            for (&note, number) in spread.notes.iter().zip(1..) {
                (marked.notes[note].spread, marked.notes[note].number) = (spread.index, number);
            }
            for placed in &spread.rows {
                placed.calls.iter().for_each(|&(call, _)| marked.calls[call].spread = spread.index);
                placed.french.clone().for_each(|french| marked.french[french].spread = spread.index);
            }
            spreads.push(spread);
        }
        spreads
    }

    fn fill(&self, marked: &Marked, waiting: &mut Waiting, index: usize) -> Spread {
        let mut spread = Spread { index, rows: Vec::new(), notes: Vec::new(), reaches: Anchor::HEADING, moves_made: 0 };
        let mut load = Load { script: 0.0, margin: 0.0, notes: self.preamble_height(marked, index), arrows: 0 };
        if let Some(speaker) = waiting.rows[0].speaker {
            let name = self.fonts.shorten(&marked.script.passages[speaker].text, rows::SPEAKER, self.measure() - 60.0);
            let row = remark(format!("{name} (continued)"), rows::SPEAKER, Anchor::HEADING);
            load.script = LEADING;
            spread.rows.push(Placed { row, baseline: LEADING - 3.0, notes: 0..0, calls: Vec::new(), french: 0..0 });
        }
        // A page that has only headings and names so far takes what it can of the next row.
        let mut is_bare = true;
        while let Some(row) = waiting.rows.front() {
            let run = waiting.rows.iter().take(2).position(|row| !row.leads).map_or(1, |at| at + 1);
            // The last row of a paragraph is not left to start a page by itself.
            let goes_on = |at: usize| {
                waiting.rows.get(at).is_some_and(|next| next.anchor().passage == waiting.rows[at - 1].anchor().passage)
            };
            let run = run + usize::from(goes_on(run) && !goes_on(run + 1));
            if !is_bare && !self.has_room(marked, waiting, run, load) {
                break;
            }
            is_bare &= row.leads && load.script < 4.0 * LEADING;
            if !self.place(marked, waiting, &mut spread, &mut load) {
                break;
            }
        }
        let reached = marked.notes.partition_point(|note| note.anchor <= spread.reaches);
        spread.moves_made = waiting.notes.front().map_or(reached, |&next| next.min(reached));
        spread
    }

    /// Whether the next `count` rows fit with all that goes with them.
    fn has_room(&self, marked: &Marked, waiting: &Waiting, count: usize, mut load: Load) -> bool {
        let anchor = waiting.rows[count - 1].anchor();
        let calls = marked.calls[waiting.call..].iter().take_while(|call| call.anchor <= anchor);
        let mut notes = waiting.notes.iter().map(|&at| &marked.notes[at]).take_while(|note| note.anchor <= anchor);
        let tags = if notes.clone().next().is_some() { TAG_ROOM } else { 0.0 };
        load.script += waiting.rows.iter().take(count).map(|row| row.gap + LEADING).sum::<f32>() + tags;
        load.margin = calls.fold(load.margin.max(load.script - LEADING), |top, call| top + self.call_height(call));
        let height = self.edition.paper.body().y;
        load.script.max(load.margin) <= height && notes.all(|note| self.takes(marked, note, &mut load))
    }

    /// Adds a note to the load, unless that is too much.
    fn takes(&self, marked: &Marked, note: &super::Note, load: &mut Load) -> bool {
        let more =
            Load { notes: load.notes + self.note_height(marked, note), arrows: load.arrows + note.arrows(), ..*load };
        let fits = more.notes <= self.room_for_notes() && more.arrows <= MOST_ARROWS;
        *load = if fits { more } else { *load };
        fits
    }

    /// Puts the next row on the page. Returns `false` if some of what goes with it must wait for the next.
    fn place(&self, marked: &Marked, waiting: &mut Waiting, spread: &mut Spread, load: &mut Load) -> bool {
        let Some(row) = waiting.rows.pop_front() else { return false };
        let (anchor, first_note, first_french) = (row.anchor(), spread.notes.len(), waiting.french);
        let is_due = |at: &usize| marked.notes[*at].anchor <= anchor;
        while let Some(at) = waiting.notes.front().copied().filter(is_due)
            && (self.takes(marked, &marked.notes[at], load) || spread.notes.is_empty())
        {
            spread.notes.extend(waiting.notes.pop_front());
        }
        let notes = first_note..spread.notes.len();
        load.script += if spread.rows.is_empty() { 0.0 } else { row.gap };
        load.script += LEADING + if notes.is_empty() { 0.0 } else { TAG_ROOM };

        let mut calls = Vec::new();
        let due = |at: usize| marked.calls.get(at).filter(|call| call.anchor <= anchor);
        while let Some(call) = due(waiting.call) {
            let top = load.margin.max(load.script - LEADING);
            if top + self.call_height(call) > self.edition.paper.body().y {
                break;
            }
            calls.push((waiting.call, top));
            (load.margin, waiting.call) = (top + self.call_height(call), waiting.call + 1);
        }
        waiting.french += marked.french[first_french..].iter().take_while(|french| french.anchor <= anchor).count();

        let is_complete = !waiting.notes.front().is_some_and(is_due) && due(waiting.call).is_none();
        if !is_complete {
            let more = remark("(more on the same words)".to_owned(), ASIDE, anchor);
            waiting.rows.push_front(Row { speaker: row.speaker, ..more });
        }
        spread.reaches = anchor;
        spread.rows.push(Placed {
            row,
            baseline: load.script - 3.0,
            notes,
            calls,
            french: first_french..waiting.french,
        });
        is_complete
    }
}

/// A row that is the book's own, and not the writer's.
fn remark(text: String, style: Type, anchor: Anchor) -> Row {
    Row { words: vec![Word { text, left: 0.0, style, anchor }], gap: 0.0, leads: false, speaker: None }
}
