//! Changes one entry of the set file by its place in its list, since pins have no names and moved pieces may share one.

use footlights_world::Point;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use crate::Refusal;
use crate::correct::{number, numbers};
use crate::draft::Draft;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Its heading, such as `mark`.
    pub list: &'static str,
    /// With none, it is added.
    pub index: Option<usize>,
}

impl Entry {
    pub fn new(list: &'static str) -> Self {
        Self { list, index: None }
    }

    pub fn at(list: &'static str, index: usize) -> Self {
        Self { list, index: Some(index) }
    }

    /// The text with this entry changed, or removed if it is left with no keys. The rest stays as it was written.
    pub fn changed(self, text: &str, change: impl FnOnce(&mut Table)) -> Result<String, Refusal> {
        let mut file: DocumentMut = text.parse().map_err(|error| Refusal::new(format!("the set file: {error}")))?;
        // A comment at the end of the file belongs to what is above it.
        let trailing = file.trailing().as_str().unwrap_or_default().to_owned();
        let mut new = Table::new();
        if self.index.is_none() && !file.contains_key(self.list) && !trailing.trim().is_empty() {
            new.decor_mut().set_prefix(trailing + "\n");
            file.set_trailing("");
        }
        let item = file.entry(self.list).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        // It may have been written as a list of inline tables.
        *item = std::mem::take(item).into_array_of_tables().unwrap_or_default().into();
        let entries = item.as_array_of_tables_mut().expect("it has just been made one");
        let index = self.index.unwrap_or(entries.len());
        entries.extend(self.index.is_none().then_some(new));

        let entry = entries.get_mut(index).ok_or_else(|| Refusal::stale("that is no longer in the set file"))?;
        change(entry);
        if entry.is_empty() {
            entries.remove(index);
        }
        Ok(file.to_string().trim_start_matches('\n').to_owned())
    }

    pub fn removed(self, text: &str) -> Result<String, Refusal> {
        self.changed(text, Table::clear)
    }
}

/// Gives a key a new value, and keeps any comment beside the old.
pub fn set(table: &mut Table, key: &str, value: impl Into<toml_edit::Value>) {
    let mut value = value.into();
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    table[key] = value.into();
}

pub fn point(draft: &Draft, point: Point) -> toml_edit::Value {
    numbers(draft.point_in_own_units(point))
}

pub fn degrees(facing: f32) -> toml_edit::Value {
    number(facing.round().rem_euclid(360.0))
}
