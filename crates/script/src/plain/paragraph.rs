//! Joins rows into paragraphs, and finds the directions in them that have no brackets.

use super::row::Row;
use super::sentences::{self, People, sentences};
use crate::Text;

pub struct Paragraph {
    pub text: Text,
    pub opening: Opening,
}

/// What the start of a paragraph shows it to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Cue,
    SettingLabel,
    Italics,
    /// Set in from the speeches round it.
    Indented,
    Unmarked,
}

/// How a file sets its paragraphs.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub people: &'a People,
    /// The indent of the cue that the paragraphs follow.
    pub margin: usize,
    /// A line to each speech or direction, with neither blank lines nor brackets to tell them apart.
    pub is_line_by_line: bool,
}

impl Paragraph {
    pub fn of(row: &Row, margin: usize) -> Self {
        let opening = match row.starts_in_italics() {
            true => Opening::Italics,
            false if row.indent() > margin + 1 => Opening::Indented,
            false => Opening::Unmarked,
        };
        Self { text: row.text(), opening }
    }
}

/// The paragraphs of `rows`, of which `lead` stands for the first row. They are made as they are asked for.
pub fn paragraphs<'a>(
    mut lead: Option<Paragraph>,
    rows: &'a [Row],
    layout: Layout<'a>,
) -> impl Iterator<Item = Paragraph> + 'a {
    let mut next = 1;
    std::iter::from_fn(move || {
        let mut paragraph = lead.take().or_else(|| {
            next += 1;
            rows.get(next - 1).map(|row| Paragraph::of(row, layout.margin))
        })?;
        while let Some(row) =
            rows.get(next).filter(|row| paragraph.text.is_empty() || !layout.parts(&rows[next - 1], row))
        {
            paragraph.text.append(&row.text());
            next += 1;
        }
        Some(paragraph)
    })
}

impl Layout<'_> {
    /// Whether `row` starts another paragraph than `above`.
    fn parts(&self, above: &Row, row: &Row) -> bool {
        let is_direction = |row: &Row| {
            let line = row.as_str();
            self.people.come_or_go(line) || self.is_line_by_line && self.people.act_in(line)
        };
        row.starts_paragraph()
            || above.ends_sentence()
                && (is_direction(row) && !above.leaves_bracket_open()
                    || is_direction(above) && row.indent() < above.indent())
    }
}

/// Divides spoken words from the directions among them: `true` marks a direction.
///
/// An exit may end any speech. Other sentences are directions only if `is_italic` says that they are in italics.
pub fn unbracketed(words: Text, people: &People, is_italic: impl Fn(&Text) -> bool) -> Vec<(Text, bool)> {
    let text = words.as_str();
    let mut runs: Vec<(usize, bool)> = Vec::new();
    for (at, sentence) in sentences(text) {
        let is_exit = at > 0 && at + sentence.len() == text.len() && sentence.starts_with("Ex");
        let is_direction = is_exit && people.come_or_go(sentence)
            || !sentences::sounds_spoken(sentence)
                && (sentences::opens_as_direction(sentence) || people.act_in(sentence))
                && is_italic(&words.slice(at..at + sentence.len()));
        if runs.last().is_none_or(|&(_, last)| last != is_direction) {
            runs.push((at, is_direction));
        }
    }
    if let [(_, is_direction)] = runs[..] {
        return vec![(words, is_direction)];
    }
    let ends = runs.iter().skip(1).map(|&(at, _)| at).chain([text.len()]);
    runs.iter().zip(ends).map(|(&(start, is_direction), end)| (words.slice(start..end), is_direction)).collect()
}
