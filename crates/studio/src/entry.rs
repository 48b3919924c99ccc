//! Changes one entry of the set file. The rest stays as it was written, and so do the comments above the entry.

use std::ops::Range;

use footlights_casting::{Setting, write_pin};
use footlights_script::Anchor;
use footlights_world::{Point, same_name};
use toml_edit::{Array, ArrayOfTables, Document, DocumentMut, Item, Table, Value};

use crate::Refusal;
use crate::draft::Draft;

/// It goes by its place in its list, since pins have no names and moved pieces may share one.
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

    /// The text with this entry changed, or removed if it is left with no keys.
    pub fn changed(self, text: &str, change: impl FnOnce(&mut Table)) -> Result<String, Refusal> {
        let mut file = parse(text)?;
        // A comment at the end of the file belongs to what is above it.
        let trailing = file.trailing().as_str().unwrap_or_default().to_owned();
        let mut new = Table::new();
        if self.index.is_none() && !file.contains_key(self.list) && !trailing.trim().is_empty() {
            new.decor_mut().set_prefix(trailing + "\n");
            file.set_trailing("");
        }
        let entries = list_in(&mut file, self.list);
        let index = self.index.unwrap_or(entries.len());
        entries.extend(self.index.is_none().then_some(new));

        let entry = entries.get_mut(index).ok_or_else(|| Refusal::stale("that is no longer in the set file"))?;
        change(entry);
        if !entry.is_empty() {
            return Ok(file.to_string());
        }
        if self.index.is_none() {
            return Ok(text.to_owned());
        }
        // The comments above a table would go with it, so its own lines are cut out of the text, if it has any.
        entries.remove(index);
        let whole = |entry: &Table| {
            let end = entry.iter().filter_map(|(_, value)| value.span()).map(|span| span.end).max();
            entry.span().map(|heading| heading.start..end.unwrap_or(heading.end))
        };
        Ok(self.without_lines(text, whole).unwrap_or_else(|| file.to_string()))
    }

    pub fn removed(self, text: &str) -> Result<String, Refusal> {
        self.changed(text, Table::clear)
    }

    pub fn without_key(self, text: &str, key: &str) -> String {
        self.without_lines(text, |entry| entry.get(key)?.span()).unwrap_or_else(|| text.to_owned())
    }

    /// The text without the lines that some `part` of this entry is on. An inline table has none to itself.
    fn without_lines(self, text: &str, part: impl FnOnce(&Table) -> Option<Range<usize>>) -> Option<String> {
        let part = part(Document::parse(text).ok()?.get(self.list)?.as_array_of_tables()?.get(self.index?)?)?;
        let before = &text[..text[..part.start].rfind('\n').map_or(0, |at| at + 1)];
        Some(match text[part.end..].split_once('\n').map_or("", |(_, after)| after) {
            "" if before.ends_with("\n\n") => before[..before.len() - 1].to_owned(),
            after if before.is_empty() || before.ends_with("\n\n") => [before, after.trim_start_matches('\n')].concat(),
            after => [before, after].concat(),
        })
    }
}

/// Has `change` alter the `[[list]]` entry of this `name`, which is added if there is none, and removed if its name is
/// all that is left.
pub fn with_entry(
    text: &str,
    list: &'static str,
    name: &str,
    change: impl FnOnce(&mut Table),
) -> Result<String, Refusal> {
    let is_it = |it: &Table| it.get("name").and_then(Item::as_str).is_some_and(|it| same_name(it, name));
    let index = list_in(&mut parse(text)?, list).iter().position(is_it);
    Entry { list, index }.changed(text, |entry| {
        if index.is_none() {
            set(entry, "name", name);
        }
        change(entry);
        if entry.len() <= 1 {
            entry.clear();
        }
    })
}

/// Adds a pin, or changes one that is there, which keeps its other keys.
pub fn with_pin(text: &str, index: Option<usize>, at: &Anchor, keys: &[(&str, Setting)]) -> Result<String, Refusal> {
    Ok(write_pin(text, index, at, keys)?)
}

pub fn parse(text: &str) -> Result<DocumentMut, Refusal> {
    text.parse().map_err(|error| Refusal::new(format!("the set file: {error}")))
}

fn list_in<'f>(file: &'f mut DocumentMut, list: &str) -> &'f mut ArrayOfTables {
    let item = file.entry(list).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    // It may have been written as a list of inline tables.
    *item = std::mem::take(item).into_array_of_tables().unwrap_or_default().into();
    item.as_array_of_tables_mut().expect("it has just been made one")
}

/// Gives a key a new value, and keeps any comment beside the old.
pub fn set(table: &mut Table, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    table[key] = value.into();
}

/// Sets a key, or removes it.
pub fn put(table: &mut Table, key: &str, value: Option<Value>) {
    match value {
        Some(value) => set(table, key, value),
        None => drop(table.remove(key)),
    }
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

pub fn point(draft: &Draft, point: Point) -> Value {
    numbers(draft.point_in_own_units(point))
}

pub fn degrees(facing: f32) -> Value {
    number(facing.round().rem_euclid(360.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(text: &str) -> String {
        with_entry(text, "mark", "sofa", |mark| set(mark, "at", numbers([1.2, -3.0]))).unwrap()
    }

    #[test]
    fn an_entry_is_changed_among_the_directors_own_words() {
        let text = "# The study.\n[[mark]]\nname = \"Sofa\" # by the fire\nat = [0, 0] # for now\n";
        assert_eq!(moved(text), "# The study.\n[[mark]]\nname = \"Sofa\" # by the fire\nat = [1.2, -3] # for now\n");
        assert_eq!(with_entry("", "mark", "sofa", |_| {}).unwrap(), "");
    }

    #[test]
    fn an_entry_that_comes_and_goes_leaves_the_comments_where_they_were() {
        for text in ["", "# The study.\n", "units = \"feet\"\n# As the theatre has it.\n"] {
            let added = moved(text);
            assert!(added.starts_with(text), "{added}");
            assert_eq!(Entry::at("mark", 0).removed(&added).unwrap(), text);
            assert_eq!(with_entry(&added, "mark", "sofa", |mark| put(mark, "at", None)).unwrap(), text);
        }
    }

    #[test]
    fn one_of_several_entries_is_removed_however_they_are_written() {
        let removed = |text: &str| Entry::at("pin", 0).removed(text).unwrap();
        let last = "# Ben waits.\n[[pin]]\nwho = \"BEN\"\n";
        assert_eq!(
            removed(&format!("# Act one.\n\n[[pin]]\nwho = \"ADA\"\n\n{last}")),
            format!("# Act one.\n\n{last}")
        );
        let inline = removed("pin = [{ who = \"ADA\" }, { who = \"BEN\" }]\n");
        assert!(inline.contains("BEN") && !inline.contains("ADA"), "{inline}");
    }
}
