//! Turns the lines of all the pages into one run of rows, with dual dialogue set one speech after the other.

use std::collections::BTreeMap;

use super::lines::{Line, Stretch, joined};
use crate::layout::{LETTER, Row};
use crate::name;
use crate::transcript::{Kind, cue_name};

/// Lines that are this many times the usual distance apart are in different paragraphs.
const PARAGRAPH_GAP: f32 = 1.25;

pub fn of(pages: &[Vec<Line>]) -> Vec<Row> {
    let leading = leading(pages);
    let is_close = |above: &Line, line: &Line| line.y - above.y < PARAGRAPH_GAP * leading.max(line.size);
    let mut rows: Vec<Row> = Vec::new();
    for page in pages {
        let first = rows.len();
        for paragraph in page.chunk_by(is_close) {
            match dual_divide(paragraph) {
                Some(divide) => dual_dialogue(paragraph, divide, &mut rows),
                None => rows.extend((0..).zip(paragraph).map(|(index, line)| row(&line.stretches, line, index > 0))),
            }
        }
        if let ([.., above], [top, ..]) = rows.split_at_mut(first) {
            let is_unfinished = above.text.ends_with(|last: char| last.is_lowercase() || last == ',');
            top.runs_on =
                top.text.starts_with(char::is_lowercase) || is_unfinished && (above.indent - top.indent).abs() < 1.0;
            top.starts_page = true;
        }
    }
    rows
}

fn row(stretches: &[Stretch], line: &Line, runs_on: bool) -> Row {
    Row {
        text: joined(stretches),
        number: line.number,
        indent: stretches[0].left,
        is_italic: stretches.iter().all(|stretch| stretch.is_italic),
        runs_on,
        kind: line.has_scene_number.then_some(Kind::Scene),
        ..Row::default()
    }
}

/// The distance between the lines of a paragraph: the least that is common.
fn leading(pages: &[Vec<Line>]) -> f32 {
    let mut counts: BTreeMap<i32, usize> = BTreeMap::new();
    let mut size: f32 = 0.0;
    for pair in pages.iter().flat_map(|page| page.windows(2)) {
        *counts.entry((pair[1].y - pair[0].y).round() as i32).or_default() += 1;
        size += pair[0].size;
    }
    let total: usize = counts.values().sum();
    let common =
        counts.into_iter().find(|&(_, count)| count * 10 >= total).map_or(0.0, |(distance, _)| distance as f32);
    // Where every paragraph is one line, the common distance is that between paragraphs, unless all is double-spaced.
    let size = size / total.max(1) as f32;
    let wraps = pages.iter().flatten().filter(|line| line.stretches[0].text.starts_with(char::is_lowercase)).count();
    if common > 1.6 * size && wraps * 10 < total { size } else { common }
}

/// Where the two columns part, if the paragraph starts with two cues side by side.
fn dual_divide(paragraph: &[Line]) -> Option<f32> {
    let [cues, words, ..] = paragraph else { return None };
    let [left, right] = &cues.stretches[..] else { return None };
    let is_cue = |stretch: &Stretch| cue_name(&stretch.text).is_some_and(name::is_capitals);
    let is_indented = left.left > words.stretches[0].left + LETTER;
    (is_cue(left) && is_cue(right) && is_indented).then(|| (left.right + right.left) / 2.0 - 3.0 * LETTER)
}

fn dual_dialogue(paragraph: &[Line], divide: f32, rows: &mut Vec<Row>) {
    for cue in [Kind::Cue, Kind::SimultaneousCue] {
        let mut in_bracket = false;
        for (index, line) in paragraph.iter().enumerate() {
            let at = if index == 0 { 1 } else { line.stretches.partition_point(|stretch| stretch.left < divide) };
            let side = if cue == Kind::Cue { &line.stretches[..at] } else { &line.stretches[at..] };
            if side.is_empty() {
                continue;
            }
            let row = row(side, line, index > 0);
            in_bracket |= row.text.starts_with('(');
            let words = if in_bracket { Kind::Parenthetical } else { Kind::Dialogue };
            in_bracket &= !row.text.contains(')');
            rows.push(Row { kind: Some(if index == 0 { cue } else { words }), ..row });
        }
    }
}
