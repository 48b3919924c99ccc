//! TOML in which everything knows where it was written, and tables know which of their keys have been asked for.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::drama::{At, Mistake};

#[derive(Debug, Clone)]
pub(super) struct Value {
    pub at: At,
    pub kind: Kind,
}

#[derive(Debug, Clone)]
pub(super) enum Kind {
    Text(String),
    Number(f64),
    Truth(bool),
    List(Vec<Value>),
    Table(Vec<Entry>),
    /// A date, or a number that is out of all bounds.
    Useless,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub key: String,
    pub at: At,
    pub value: Value,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    pub at: At,
    /// Those that have not been taken, in the order in which they were written.
    pub entries: Vec<Entry>,
    pub asked: Vec<&'static str>,
}

impl Table {
    pub fn parse(page: usize, text: &str) -> Result<Self, Mistake> {
        let table = DeTable::parse(text)
            .map_err(|error| At::new(page, error.span().unwrap_or_default()).error(error.message().trim()))?;
        Ok(Self { at: At::new(page, 0..0), entries: entries(page, table.into_inner()), asked: Vec::new() })
    }

    pub fn take(&mut self, key: &'static str) -> Option<Value> {
        self.asked.push(key);
        let place = self.entries.iter().position(|entry| entry.key == key)?;
        Some(self.entries.remove(place).value)
    }

    /// The items of a list. One item may stand for a list of itself.
    pub fn take_all(&mut self, key: &'static str) -> Vec<Value> {
        match self.take(key) {
            Some(Value { kind: Kind::List(items), .. }) => items,
            one => one.into_iter().collect(),
        }
    }
}

fn entries(page: usize, table: DeTable) -> Vec<Entry> {
    let entry = |(key, held): (Spanned<_>, _)| Entry {
        at: At::new(page, key.span()),
        key: String::from(key.into_inner()),
        value: value(page, held),
    };
    let mut entries: Vec<_> = table.into_iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.at.start);
    entries
}

fn value(page: usize, written: Spanned<DeValue>) -> Value {
    let number = |number: Option<f64>| number.filter(|it| it.is_finite()).map_or(Kind::Useless, Kind::Number);
    let at = At::new(page, written.span());
    let kind = match written.into_inner() {
        DeValue::String(text) => Kind::Text(text.into_owned()),
        DeValue::Integer(it) => number(i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)),
        DeValue::Float(it) => number(it.as_str().parse().ok()),
        DeValue::Boolean(truth) => Kind::Truth(truth),
        DeValue::Array(items) => Kind::List(items.into_iter().map(|item| value(page, item)).collect()),
        DeValue::Table(table) => Kind::Table(entries(page, table)),
        DeValue::Datetime(_) => Kind::Useless,
    };
    Value { at, kind }
}
