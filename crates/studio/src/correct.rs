//! Writes a director's corrections into the set file, as text that they can read.

use std::sync::Mutex;

use footlights::backstage::{self, Backstage};
use footlights_world::{Point, Unit};
use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};
use ts_rs::TS;

use crate::draft::Draft;
use crate::project::{Document, Kind};
use crate::studio::Studio;
use crate::{Refusal, lock};

/// A change that has been saved, and can be undone.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Correction {
    /// What was done, to follow "Undo": `moving ADA`.
    pub label: String,
    /// The document that it is in, and the first line of that which changed.
    pub document: String,
    pub line: usize,
    pub revision: u64,
}

impl Studio {
    /// Has `rewrite` make a new text of the set file, and saves that unless it has a mistake in it.
    pub fn correct(
        &self,
        label: &str,
        rewrite: impl FnOnce(&Draft, &str) -> Result<String, Refusal>,
    ) -> Result<Correction, Refusal> {
        // Each is made from the text that the last one left.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = lock(&ONE_AT_A_TIME);
        let draft = self.fresh_draft()?;
        let set = draft.papers.first(Kind::Set).ok_or_else(|| {
            Refusal::new("a saved performance cannot be changed").with_hint("open its script instead")
        })?;
        let text = rewrite(&draft, &set.text)?;
        backstage::read_set_file(&text, &draft.papers.folder_of(set))?;
        self.rewrite(label, set, &text)
    }

    /// Saves a new text of any document, unless it has changed since it was `old`.
    pub fn rewrite(&self, label: &str, old: &Document, text: &str) -> Result<Correction, Refusal> {
        let line = 1 + old.text.lines().zip(text.lines()).take_while(|(old, new)| old == new).count();
        self.with_project(|project| {
            project.change(label, &old.name, &old.hash, text)?;
            Ok(Correction { label: label.to_owned(), document: old.name.clone(), line, revision: project.revision() })
        })
    }
}

impl Draft {
    /// A length in metres, in the set file's own units and no finer than anyone could stand.
    pub fn in_own_units(&self, metres: f32) -> f32 {
        let length = match self.production.pinned().unit {
            Unit::Metres => metres,
            Unit::Feet => metres / 0.3048,
        };
        (length * 20.0).round() / 20.0
    }

    pub fn point_in_own_units(&self, point: Point) -> [f32; 2] {
        point.to_array().map(|metres| self.in_own_units(metres))
    }
}

/// Has `change` alter the set file's `[[list]]` entry of this `name`, which is added if there is none, and removed if
/// its name is all that is left. The rest of the text stays as it was written.
pub fn with_entry(text: &str, list: &str, name: &str, change: impl FnOnce(&mut Table)) -> Result<String, Refusal> {
    let mut file: DocumentMut = text.parse().map_err(|error| Refusal::new(format!("the set file: {error}")))?;
    let item = file.entry(list).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    // It may have been written as a list of inline tables.
    *item = std::mem::take(item).into_array_of_tables().map_or_else(|_| ArrayOfTables::new().into(), Item::from);
    let entries = item.as_array_of_tables_mut().expect("it has just been made one");
    let is_it =
        |it: &Table| it.get("name").and_then(Item::as_str).is_some_and(|it| footlights_world::same_name(it, name));
    let at = entries.iter().position(is_it).unwrap_or(entries.len());
    if at == entries.len() {
        entries.push(Table::from_iter([("name", name)]));
    }
    let entry = entries.get_mut(at).expect("it has just been found or added");
    change(entry);
    if entry.len() <= 1 {
        entries.remove(at);
    }
    Ok(file.to_string())
}

/// As short as it can be written, where a plain conversion would give 1.2000000476837158.
pub fn number(number: f32) -> Value {
    match number.fract() == 0.0 {
        true => (number as i64).into(),
        false => number.to_string().parse().unwrap_or(f64::from(number)).into(),
    }
}

pub fn numbers(all: impl IntoIterator<Item = f32>) -> Value {
    Array::from_iter(all.into_iter().map(number)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_changed_among_the_directors_own_words() {
        let text = "# The study.\n[[mark]]\nname = \"Sofa\" # by the fire\nat = [0, 0]\n";
        let moved = with_entry(text, "mark", "sofa", |mark| mark["at"] = numbers([1.2, -3.0]).into()).unwrap();
        assert_eq!(moved, "# The study.\n[[mark]]\nname = \"Sofa\" # by the fire\nat = [1.2, -3]\n");
        assert_eq!(with_entry("", "mark", "sofa", |_| {}).unwrap(), "");
    }
}
