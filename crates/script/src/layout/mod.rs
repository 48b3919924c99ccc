//! Reads a script from how it is laid out on the page, for DOCX and PDF alike.
//!
//! Where styles or indents show what each row is, the rows become a transcript. Otherwise they are typed out as plain
//! text, and the readers of text work out the convention.

mod columns;
mod typescript;

use crate::format::Contents;
use crate::transcript::{self, Kind, Transcript};
use crate::{fountain, name};

/// The width of a letter of 12-point Courier, in points.
pub const LETTER: f32 = 7.2;

/// No line that was wrapped has fewer bytes than this.
const SHORT_LINE: usize = 30;

/// A printed line of a PDF, or a paragraph of a DOCX.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// Tidy, trimmed and not empty. A tab stands for a wide gap.
    pub text: String,
    /// What diagnostics call its line.
    pub number: u32,
    /// In points, from any edge that all the rows share.
    pub indent: f32,
    pub is_centred: bool,
    pub is_italic: bool,
    /// No space divides it from the row above.
    pub runs_on: bool,
    pub starts_page: bool,
    /// What the document itself says that it is.
    pub kind: Option<Kind>,
}

pub fn read(rows: &[Row]) -> Contents {
    let Some(kinds) = columns::classify(rows) else { return Contents::Text(typescript::type_out(rows)) };
    let mut transcript = Transcript::default();
    let front = title_rows(rows, &kinds);
    (transcript.title, transcript.author) = transcript::credits(rows[..front].iter().map(|row| row.text.as_str()));
    let mut above: Option<(&Row, Kind)> = None;
    for (row, &kind) in rows.iter().zip(&kinds).skip(front) {
        match above {
            Some((above, same)) if same == kind && is_wrapped(above, row, kind) => {
                if !above.text.strip_suffix('-').is_some_and(|stem| stem.ends_with(char::is_alphabetic)) {
                    transcript.space();
                }
            }
            _ => transcript.start(kind),
        }
        transcript.write(&row.text, row.number);
        above = Some((row, kind));
    }
    Contents::Labelled(transcript)
}

/// Whether `row` continues the paragraph of `above`, both being of one kind.
fn is_wrapped(above: &Row, row: &Row, kind: Kind) -> bool {
    let can_wrap = match kind {
        Kind::Action if above.text.len() < SHORT_LINE && name::is_capitals(&above.text) => false,
        Kind::Action => !above.text.ends_with([')', ']']) || !row.text.starts_with(['(', '[']),
        Kind::Parenthetical => !above.text.ends_with([')', ']']),
        Kind::CastEntry => row.text.starts_with(char::is_lowercase),
        Kind::Scene => !fountain::is_slugline(&row.text),
        _ => matches!(kind, Kind::Dialogue | Kind::Lyric | Kind::Setting),
    };
    row.runs_on && can_wrap
}

/// How many rows at the top are a title page, or a title and credit above the script.
fn title_rows(rows: &[Row], kinds: &[Kind]) -> usize {
    let is_script = |(row, kind): (&Row, &Kind)| *kind != Kind::Action || transcript::is_cast_label(&row.text);
    let before = rows.iter().zip(kinds).position(is_script).unwrap_or(0);
    let margin = columns::margin(rows);
    let is_displayed =
        |row: &&Row| (row.is_centred || row.indent > margin + 10.0 * LETTER) && !row.text.starts_with(['(', '[']);
    let displayed = rows[..before].iter().take_while(is_displayed).count();
    let (_, author) = transcript::credits(rows[..before].iter().take(4).map(|row| row.text.as_str()));
    let credited = author.and_then(|author| rows[..before].iter().position(|row| row.text.ends_with(&author)));
    let title = displayed.max(credited.map_or(0, |index| index + 1));
    let page = (1..=before).find(|&index| rows.get(index).is_some_and(|row| row.starts_page));
    page.filter(|_| title > 0).unwrap_or(title)
}
