//! The rows of a table: a name beside its words, two speeches side by side, or mere layout.

use super::{Reader, Sheet};
use crate::layout::Row;
use crate::name;
use crate::transcript::{Kind, cue_name};
use crate::xml::Element;

/// What the column of names is headed.
const HEADERS: &[&str] = &["character", "speaker", "name", "role", "who"];

pub fn row(row: &Element, reader: &mut Reader, sheet: &mut Sheet) {
    let properties = row.child("trPr");
    if properties.is_some_and(|properties| properties.child("del").or(properties.child("tblHeader")).is_some()) {
        return;
    }
    let mut cells: Vec<Vec<Row>> = Vec::new();
    for cell in row.find_all(&["tc"]) {
        let mut inner = Sheet::default();
        reader.blocks(cell, &mut inner);
        cells.push(inner.finish());
    }
    let has_no_name = cells.len() == 2 && cells[0].is_empty();
    // A column may only number the lines.
    cells.retain(|cell| cell.iter().any(|row| !row.text.chars().all(|mark| mark.is_numeric() || mark == '.')));
    let is_speech = |cell: &[Row]| cell.len() > 1 && cue_name(&cell[0].text).is_some_and(name::is_capitals);
    match &mut cells[..] {
        [left, right] if is_speech(left) && is_speech(right) => {
            label_speech(left, Kind::Cue);
            label_speech(right, Kind::SimultaneousCue);
        }
        [first, _, ..] if name::is_one_of(&first[0].text, HEADERS) => return,
        [first, words, ..] if first.len() == 1 && cue_name(first[0].text.trim_end_matches('.')).is_some() => {
            let cue = first.remove(0);
            let text = format!("{}: {}", cue.text.trim_end_matches([':', '.']), words[0].text);
            words[0] = Row { text, kind: None, is_centred: false, is_italic: false, ..cue };
        }
        [words] if has_no_name => words.iter_mut().for_each(|row| row.kind = row.kind.or(Some(Kind::Action))),
        _ => {}
    }
    for cell in cells {
        sheet.follows_gap = true;
        cell.into_iter().for_each(|row| sheet.push(row));
    }
    sheet.follows_gap = true;
}

fn label_speech(rows: &mut [Row], cue: Kind) {
    rows[0].kind = Some(cue);
    for row in &mut rows[1..] {
        row.kind = Some(if row.text.starts_with('(') && row.text.ends_with(')') {
            Kind::Parenthetical
        } else {
            Kind::Dialogue
        });
    }
}
