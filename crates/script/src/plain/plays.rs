//! Divides a file into its plays, each with the matter that comes before it.
//!
//! A play may start at a cast list, at a title, or where the acts are numbered afresh. So may a contents list, a
//! preface or the cast of a first night: what tells them from a play is that nobody in them has a conversation.

use std::collections::HashSet;
use std::ops::Range;

use super::Survey;
use super::convention::Convention;
use super::cue::Mark;
use super::heading::Division;
use super::row::{Kind, Row, SECTION_GAP};
use super::sign::Sign;
use crate::name;

/// In a conversation, someone speaks again within so many speeches.
const TURN: usize = 8;

/// A preface quotes no more speeches than this, or than one in this many of the book's.
const QUOTED_SPEECHES: usize = 20;

/// How many speeches show whether the people are new.
const SAMPLE: usize = 40;

/// The rows of one play.
pub struct Extent {
    pub rows: Range<usize>,
    /// Nothing before this row is a speech of the play, whatever it looks like.
    pub earliest_speech: usize,
    /// Its people are not those of the play before.
    pub has_new_people: bool,
}

#[derive(Clone, Copy)]
struct Turn {
    row: usize,
    speaker: u64,
}

/// Where a play may start.
struct Threshold {
    row: usize,
    /// The index of the first turn after it.
    turn: usize,
    /// It would hardly stand inside a play.
    is_sure: bool,
}

/// Never empty.
pub fn divide(survey: &Survey, convention: &Convention) -> Vec<Extent> {
    let rows = &survey.rows[..];
    let turn_at = |row| Some(Turn { row, speaker: convention.sure_cue(rows, row)?.key });
    let turns: Vec<Turn> = (0..rows.len()).filter_map(turn_at).collect();
    let thresholds = thresholds(rows, &turns, convention);

    let mut plays = vec![Extent { rows: 0..rows.len(), earliest_speech: 0, has_new_people: false }];
    let (mut first_turn, mut counted, mut people, mut has_talk) = (0, 0, HashSet::new(), false);
    for threshold in thresholds {
        has_talk |= is_conversation(&turns[counted..threshold.turn]);
        people.extend(turns[counted..threshold.turn].iter().map(|turn| turn.speaker));
        counted = threshold.turn;

        let spoken = threshold.turn - first_turn;
        let is_quoted = survey.is_book() && spoken <= QUOTED_SPEECHES && spoken * QUOTED_SPEECHES < turns.len();
        let sample = &turns[threshold.turn..turns.len().min(threshold.turn + SAMPLE)];
        let has_new_people = sample.iter().filter(|turn| people.contains(&turn.speaker)).count() * 3 < sample.len() * 2;
        let Some(play) = plays.last_mut().filter(|_| threshold.is_sure || has_new_people) else { continue };
        if has_talk && !is_quoted {
            play.rows.end = threshold.row;
            plays.push(Extent { rows: threshold.row..rows.len(), earliest_speech: threshold.row, has_new_people });
        } else if threshold.is_sure || survey.is_book() {
            play.earliest_speech = threshold.row;
        } else {
            continue;
        }
        (first_turn, has_talk) = (threshold.turn, false);
        people.clear();
    }
    plays
}

fn is_conversation(turns: &[Turn]) -> bool {
    let speaks_again = |at: usize| turns[at + 1..].iter().take(TURN).any(|later| later.speaker == turns[at].speaker);
    (0..turns.len()).any(speaks_again)
}

/// At most one between any two speeches.
fn thresholds(rows: &[Row], turns: &[Turn], convention: &Convention) -> Vec<Threshold> {
    let mut numbering = Numbering::default();
    let mut thresholds = Vec::new();
    let mut start = 0;
    for (turn, &Turn { row: end, .. }) in turns.iter().enumerate() {
        let between = &rows[start..end];
        let restart = numbering.follow(between);
        let goes_on = restart.is_none() && between.iter().filter_map(Row::heading).any(|heading| !heading.is_first());
        if turn > 0 && !goes_on {
            let label = between.iter().position(|row| row.is_sign(Sign::CastList));
            let furniture = between.iter().position(|row| row.heading().is_some()).into_iter().chain(label).min();
            let before = &between[..furniture.unwrap_or(between.len())];
            let title = (0..before.len()).find(|&at| is_title(between, at, convention));
            let is_sure = label.is_some() || matches!(restart, Some(Division::Act(_)));
            if let Some(at) = title.or(furniture.filter(|_| is_sure || restart.is_some()).map(|_| after_ending(before)))
            {
                thresholds.push(Threshold { row: start + at, turn, is_sure });
            }
        }
        start = end + 1;
    }
    thresholds
}

/// Where a play ends, among the rows between its last speech and the next play's first label or heading.
fn after_ending(rows: &[Row]) -> usize {
    let curtain = rows.iter().rposition(is_curtain).map(|at| at + 1);
    curtain.or(rows.iter().position(|row| row.blanks_before >= SECTION_GAP)).unwrap_or(rows.len())
}

fn is_curtain(row: &Row) -> bool {
    let unbracketed = row.as_str().trim_matches(['(', ')', '[', ']', '.']);
    row.is_sign(Sign::Curtain) || row.is_sign(Sign::End) || unbracketed.eq_ignore_ascii_case("curtain")
}

/// Whether a line in capitals stands apart, after a curtain or before a play's furniture.
fn is_title(rows: &[Row], at: usize, convention: &Convention) -> bool {
    let row = &rows[at];
    let is_speaker = row.candidate().is_some_and(|cue| convention.is_regular(cue) || cue.style.mark != Mark::LineEnd);
    let stands_alone = row.starts_paragraph() && rows.get(at + 1).is_none_or(Row::starts_paragraph);
    if !(row.is_words() && stands_alone && !is_speaker && name::is_capitals(row.as_str())) {
        return false;
    }
    let is_furniture =
        |row: &Row| matches!(row.kind, Kind::Heading(_) | Kind::SettingLabel | Kind::Sign(Sign::CastList));
    let follows_curtain = rows[..at].iter().rev().take(2).any(is_curtain);
    !is_curtain(row)
        && !row.as_str().starts_with(['(', '['])
        && (follows_curtain || row.blanks_before >= SECTION_GAP && rows[at..].iter().take(SAMPLE).any(is_furniture))
}

/// The numbers of the latest act and scene.
#[derive(Default)]
struct Numbering {
    act: u32,
    scene: u32,
}

impl Numbering {
    /// Takes in the headings between two speeches. Returns the one, if any, that numbers afresh.
    fn follow(&mut self, rows: &[Row]) -> Option<Division> {
        let mut restart = None;
        for heading in rows.iter().filter_map(Row::heading) {
            let is_afresh = match heading.division {
                Division::Act(act) => std::mem::replace(&mut self.act, act) > 1 && act == 1,
                Division::Scene(scene) => std::mem::replace(&mut self.scene, scene) > 1 && scene == 1 && self.act == 0,
                Division::Frame | Division::Slugline => false,
            };
            restart = restart.or(is_afresh.then_some(heading.division));
        }
        restart
    }
}
