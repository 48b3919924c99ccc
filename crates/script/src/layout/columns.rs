//! Tells what each row is by its style, or else by the column in which it stands.

use std::collections::{BTreeMap, HashMap};

use super::{LETTER, Row};
use crate::transcript::{Division, Kind, cue_name, is_cast_label};
use crate::{fountain, name};

/// Indents that differ by less than this, in points, are one column.
const SLACK: f32 = 1.5 * LETTER;

/// Over how many rows a bracket may stay open.
const LONGEST_BRACKET: usize = 12;

/// About how many letters of a heading fit on a line.
const FULL_HEADING: usize = 52;

/// `None` unless cues are set apart from their words, by a style or an indent.
pub fn classify(rows: &[Row]) -> Option<Vec<Kind>> {
    let columns = Columns::of(rows)?;
    let mut kinds: Vec<Kind> = Vec::with_capacity(rows.len());
    let mut state = State::default();
    for (index, row) in rows.iter().enumerate() {
        let above = kinds.last().copied().unwrap_or(Kind::Action);
        let kind = match row.kind {
            Some(kind) => kind,
            None if index < state.bracket_end => above,
            None => columns.kind(rows, index, above, &state),
        };
        state.pass(rows, index, kind);
        kinds.push(kind);
    }
    Some(kinds)
}

/// The leftmost column that is in regular use.
pub fn margin(rows: &[Row]) -> f32 {
    let mut indents: Vec<f32> = rows.iter().filter(|row| !row.is_centred).map(|row| row.indent).collect();
    indents.sort_by(f32::total_cmp);
    indents.get(indents.len() / 50).copied().unwrap_or(0.0)
}

struct Columns {
    /// The indent of speeches.
    speech: f32,
    /// Whether action stands further left than speeches do, as in a screenplay.
    has_action_column: bool,
    has_sluglines: bool,
    is_styled: bool,
    /// How many likely cues each name has, by its key.
    cues: HashMap<String, usize>,
}

/// What the rows so far mean for the next.
#[derive(Default)]
struct State {
    /// The index of the row after the last of an open bracket.
    bracket_end: usize,
    /// Someone has spoken in this scene.
    has_speaker: bool,
    has_begun: bool,
    in_cast_list: bool,
}

impl State {
    fn pass(&mut self, rows: &[Row], index: usize, kind: Kind) {
        let is_heading = matches!(kind, Kind::Act | Kind::Scene);
        self.has_speaker = kind.is_cue() || self.has_speaker && !is_heading && kind != Kind::Transition;
        self.has_begun |= kind.is_cue() || is_heading;
        self.in_cast_list = kind == Kind::CastEntry || !self.has_begun && is_cast_label(&rows[index].text);
        if index >= self.bracket_end && matches!(kind, Kind::Action | Kind::Parenthetical) {
            self.bracket_end = index + bracket_rows(&rows[index..]).unwrap_or(0);
        }
    }
}

impl Columns {
    fn of(rows: &[Row]) -> Option<Self> {
        let styled = rows.iter().filter(|row| row.kind == Some(Kind::Cue));
        let names = styled.clone().filter(|row| cue_name(&row.text.to_uppercase()).is_some()).count();
        let mut cues: HashMap<String, usize> = HashMap::new();
        let mut speech_columns: BTreeMap<i32, usize> = BTreeMap::new();
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.kind.is_none()) {
            if let (Some(name), Some(words)) = (likely_cue(rows, index), first_words(&rows[index + 1..]))
                && (row.is_centred && !words.is_centred || row.indent > words.indent + SLACK)
            {
                *cues.entry(name::key(name)).or_default() += 1;
                *speech_columns.entry(words.indent.round() as i32).or_default() += 1;
            }
        }
        let count: usize = cues.values().sum();
        let repeated: usize = cues.values().filter(|&&count| count > 1).sum();
        let is_styled = names * 2 > styled.count() && names >= count;
        let has_sluglines = rows.iter().any(|row| is_slugline(&row.text));
        // A title or two may stand over their text as cues do, in a play whose real cues are run in.
        let is_indented = has_sluglines && count > 0 && count * 40 >= rows.len()
            || repeated * 25 >= rows.len()
            || count > 1 && count * 5 >= rows.len();
        let speech =
            speech_columns.into_iter().max_by_key(|&(_, count)| count).map_or(0.0, |(indent, _)| indent as f32);
        let has_action_column = speech > margin(rows) + SLACK;
        (is_styled || is_indented).then_some(Self { speech, has_action_column, has_sluglines, is_styled, cues })
    }

    fn kind(&self, rows: &[Row], index: usize, above: Kind, state: &State) -> Kind {
        let row = &rows[index];
        let text = row.text.as_str();
        let awaits_words = above.is_cue() || above == Kind::Parenthetical;
        let in_speech = awaits_words || matches!(above, Kind::Dialogue | Kind::Lyric);
        let in_column = (row.indent - self.speech).abs() <= SLACK && !row.is_centred;
        let is_cue = !above.is_cue() && self.is_cue(rows, index, state);
        if !(is_cue || above.is_cue() || in_speech && in_column && row.runs_on)
            && let Some(kind) = self.landmark(rows, index, above)
        {
            return kind;
        }
        if is_cue {
            return Kind::Cue;
        }
        if state.in_cast_list && !text.starts_with(['(', '[']) && !row.starts_page && !starts_setting(text) {
            return Kind::CastEntry;
        }
        let is_bracketed = bracket_rows(&rows[index..]).is_some();
        let is_outdented = row.indent < self.speech - SLACK && !row.is_centred;
        let is_spoken = if self.is_styled {
            awaits_words
        } else if self.has_action_column {
            in_speech && !is_outdented && (row.runs_on || awaits_words) || state.has_speaker && in_column
        } else if self.has_sluglines {
            awaits_words || in_speech && row.runs_on
        } else {
            awaits_words
                || in_speech && row.runs_on && (is_bracketed || in_column)
                || state.has_speaker && in_column && !is_bracketed && !row.is_italic
        };
        match (is_spoken, is_bracketed) {
            (true, true) => Kind::Parenthetical,
            (true, false) => Kind::Dialogue,
            (false, _) => Kind::Action,
        }
    }

    /// The kind of a row that divides the script.
    fn landmark(&self, rows: &[Row], index: usize, above: Kind) -> Option<Kind> {
        let row = &rows[index];
        let text = row.text.as_str();
        let is_capitals = name::is_capitals(text);
        if is_slugline(text) || above == Kind::Scene && self.has_sluglines && is_wrapped_heading(&rows[index - 1], row)
        {
            return Some(Kind::Scene);
        }
        let has_time = [" - DAY", " - NIGHT", " - LATER", " - CONTINUOUS"].iter().any(|time| text.ends_with(time));
        if has_time && is_capitals && !row.runs_on {
            return Some(Kind::Scene);
        }
        let is_at_right = row.indent > self.speech + 30.0 * LETTER && self.has_action_column;
        let ends_act = is_capitals && (text.starts_with("END OF ") || name::key(text) == "CURTAIN");
        if fountain::is_transition(text) || ends_act || is_capitals && is_at_right && text.ends_with([':', '.']) {
            return Some(Kind::Transition);
        }
        match Division::of(text).filter(|_| !row.runs_on || above != Kind::Action)?.0 {
            Division::Act => Some(Kind::Act),
            Division::Scene | Division::Chapter => Some(Kind::Scene),
        }
    }

    fn is_cue(&self, rows: &[Row], index: usize, state: &State) -> bool {
        let row = &rows[index];
        // In the middle of a scene, with words straight under it, PROLOGUE is the person who speaks them.
        let is_player = state.has_speaker
            && !row.text.contains(' ')
            && rows
                .get(index + 1)
                .is_some_and(|next| next.runs_on && next.indent < self.speech + SLACK && !next.is_centred);
        let name = likely_cue(rows, index)
            .or_else(|| cue_name(&row.text).filter(|_| is_player && Division::of(&row.text).is_some()));
        let Some(name) = name.filter(|_| !self.is_styled) else { return false };
        let (next, cues) = (&rows[index + 1], self.cues.get(&name::key(name)).copied().unwrap_or(0));
        let is_set_as_cue = row.is_centred || row.indent > self.speech + SLACK;
        let has_words =
            next.text.starts_with(['(', '[']) || (next.indent - self.speech).abs() <= SLACK && !next.is_centred;
        // Before the script begins, a name with a gap under it is more likely the title or the author.
        let is_credible = cues > 1 || name::is_capitals(name) && (state.has_begun || next.runs_on);
        is_set_as_cue && (has_words || cues > 1) && (is_credible || state.has_begun && !row.runs_on && next.runs_on)
    }
}

/// The name in the row, if it could be a cue with words to follow.
fn likely_cue(rows: &[Row], index: usize) -> Option<&str> {
    let text = rows[index].text.as_str();
    let name = cue_name(text).filter(|_| index + 1 < rows.len())?;
    (!is_slugline(text) && !fountain::is_transition(text) && Division::of(text).is_none() && !is_cast_label(text))
        .then_some(name)
}

/// The first row that is not a parenthetical.
fn first_words(rows: &[Row]) -> Option<&Row> {
    rows.get(bracket_rows(rows).unwrap_or(0))
}

/// How many rows are taken by a bracket that starts the first of them and ends the last.
fn bracket_rows(rows: &[Row]) -> Option<usize> {
    let closer = match rows.first()?.text.chars().next()? {
        '(' => ')',
        '[' => ']',
        _ => return None,
    };
    let last = rows.iter().take(LONGEST_BRACKET).position(|row| row.text.contains(closer))?;
    let (_, after) = rows[last].text.split_once(closer)?;
    let is_one_paragraph = rows[1..=last].iter().all(|row| row.runs_on);
    (is_one_paragraph && !after.contains(char::is_alphanumeric)).then_some(last + 1)
}

fn is_slugline(text: &str) -> bool {
    fountain::is_slugline(text) && text.get(..3).is_some_and(name::is_capitals)
}

fn is_wrapped_heading(heading: &Row, row: &Row) -> bool {
    let is_full = heading.text.len() + row.text.find(' ').unwrap_or(row.text.len()) >= FULL_HEADING;
    is_full && row.runs_on && name::is_capitals(&row.text) && (row.indent - heading.indent).abs() <= SLACK
}

fn starts_setting(text: &str) -> bool {
    name::words(text).next().is_some_and(|word| name::is_one_of(word, &["setting", "scene", "time", "place", "at"]))
}
