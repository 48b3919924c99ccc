//! Types out rows as a plain text would have them.

use super::{LETTER, Row, columns};
use crate::transcript::{Division, Kind, cue_name};
use crate::{Source, fountain, name};

/// The deepest indent that is typed, in spaces.
const DEEPEST: f32 = 40.0;

pub fn type_out(rows: &[Row]) -> Source {
    let margin = columns::margin(rows);
    let mut source = Source::default();
    let mut scenes = 0;
    for (index, row) in rows.iter().enumerate() {
        if let Some(above) = rows[..index].last() {
            let turns_to_italics = row.is_italic && !above.is_italic && above.text.ends_with(['.', '!', '?']);
            source.pad(if row.runs_on && !turns_to_italics { "\n" } else { "\n\n" });
        }
        let text = row.text.as_str();
        let is_bare = !text.starts_with(['(', '[']);
        let typed = match (row.kind, text.split_once('\t')) {
            (Some(Kind::Unplayed), _) => continue,
            (Some(Kind::Action | Kind::Parenthetical), _) if is_bare => format!("[{text}]"),
            (Some(Kind::Scene), _) if Division::of(text).is_none() && !fountain::is_slugline(text) => {
                scenes += 1;
                format!("Scene {scenes}. {text}")
            }
            (_, Some((name, words))) if is_bare_cue(name) => format!("{name}: {}", words.trim_start()),
            _ if row.is_italic && is_bare => format!("_{text}_"),
            _ => text.to_owned(),
        };
        let indent = ((row.indent - margin) / LETTER).clamp(0.0, DEEPEST).round() as usize;
        source.extend(&format!("{:indent$}{}", "", typed.replace('\t', " ")), row.number);
    }
    source
}

/// Whether only the gap after it marks this as a cue, as in a British play with its names down the margin.
fn is_bare_cue(name: &str) -> bool {
    let is_heading =
        name.contains(' ') && Division::of(name).is_some() || name::is_one_of(name, &["act", "scene", "int", "ext"]);
    cue_name(name).is_some() && !name.ends_with([':', '.']) && !is_heading
}
