//! Takes values of each type out of a table. A wrong one is reported and then passed over, so all are found at once.

use std::ops::RangeInclusive;

use footlights_library::emotion::Palette;
use footlights_world::{PersonId, Time};

use super::Reader;
use super::value::{Entry, Kind, Table, Value};

use crate::drama::model::Bynames;
use crate::drama::names::{Names, Register};
use crate::drama::{At, in_one_line};
use crate::formula::{Formula, Use};

pub(super) const SIGNED: RangeInclusive<f64> = -1.0..=1.0;
pub(super) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub(super) const SECONDS: RangeInclusive<f64> = 0.0..=7200.0;
pub(super) const ANY: RangeInclusive<f64> = -1e9..=1e9;
/// Bytes, in any one string.
const LONGEST: usize = 1 << 16;

/// Picks one of the registers.
pub(super) type Which = fn(&Names) -> &Register;

impl Reader<'_> {
    fn wrong<T>(&mut self, at: At, wanted: &str) -> Option<T> {
        self.mistakes.push(at.error(format!("this must be {wanted}")));
        None
    }

    pub fn as_text(&mut self, value: Value) -> Option<String> {
        match value.kind {
            Kind::Text(text) if text.len() > LONGEST => self.wrong(value.at, "no longer than 64 KiB"),
            Kind::Text(text) if !text.trim().is_empty() => Some(text),
            _ => self.wrong(value.at, "some words in quotation marks"),
        }
    }

    pub fn as_number(&mut self, value: Value, range: RangeInclusive<f64>) -> Option<f64> {
        match value.kind {
            Kind::Number(number) if range.contains(&number) => Some(number),
            _ => self.wrong(value.at, &format!("a number from {} to {}", range.start(), range.end())),
        }
    }

    pub fn as_table(&mut self, value: Value) -> Option<Table> {
        match value.kind {
            Kind::Table(entries) => Some(Table { at: value.at, entries, asked: Vec::new() }),
            _ => self.wrong(value.at, "a table"),
        }
    }

    pub fn as_name(&mut self, value: Value, which: Which) -> Option<usize> {
        let at = value.at;
        self.as_text(value).and_then(|name| self.find(&name, at, which))
    }

    pub fn find(&mut self, name: &str, at: At, which: Which) -> Option<usize> {
        let register = which(&self.names);
        let found = register.find(name);
        if found.is_none() {
            self.mistakes.push(at.narrowed(name, self.pages).unknown(register.noun, name, &register.all()));
        }
        found
    }

    /// Reads a table with `read`, and reports the keys that were not asked for.
    pub fn within<T>(&mut self, mut table: Table, read: impl FnOnce(&mut Self, &mut Table) -> T) -> T {
        let outcome = read(self, &mut table);
        self.mistakes.extend(table.entries.iter().map(|entry| entry.at.unknown("key here", &entry.key, &table.asked)));
        outcome
    }

    pub fn table<T>(&mut self, value: Option<Value>, read: impl FnOnce(&mut Self, &mut Table) -> T) -> Option<T> {
        let table = self.as_table(value?)?;
        Some(self.within(table, read))
    }

    /// The entries of a table whose keys are the author's own.
    pub fn entries(&mut self, table: &mut Table, key: &'static str) -> Vec<Entry> {
        table.take(key).and_then(|value| self.as_table(value)).unwrap_or_default().entries
    }

    pub fn required(&mut self, table: &mut Table, key: &'static str) -> Option<Value> {
        let value = table.take(key);
        self.mistakes.extend(value.is_none().then(|| table.at.error(format!("this needs `{key}`"))));
        value
    }

    /// A line of text, with whatever space it was wrapped in made single.
    pub fn text(&mut self, table: &mut Table, key: &'static str) -> Option<String> {
        table.take(key).and_then(|value| self.as_text(value)).map(|text| in_one_line(&text))
    }

    /// Sentences in which only these `gaps` may be left.
    pub fn sentences(&mut self, table: &mut Table, key: &'static str, gaps: &[&str]) -> Vec<String> {
        let sentence = |value| self.with_gaps(value, gaps).map(|text| in_one_line(&text));
        table.take_all(key).into_iter().filter_map(sentence).collect()
    }

    pub fn with_gaps(&mut self, value: Value, gaps: &[&str]) -> Option<String> {
        let (at, text) = (value.at, self.as_text(value)?);
        let left = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        for gap in left.filter(|gap| !gaps.contains(gap)) {
            self.mistakes.push(at.narrowed(&format!("{{{gap}}}"), self.pages).unknown("gap here", gap, gaps));
        }
        Some(text)
    }

    pub fn number(&mut self, table: &mut Table, key: &'static str, range: RangeInclusive<f64>) -> Option<f64> {
        table.take(key).and_then(|value| self.as_number(value, range))
    }

    pub fn seconds(&mut self, table: &mut Table, key: &'static str) -> Option<Time> {
        self.number(table, key, SECONDS).map(Time::from)
    }

    pub fn truth(&mut self, table: &mut Table, key: &'static str) -> Option<bool> {
        let value = table.take(key)?;
        if let Kind::Truth(truth) = value.kind { Some(truth) } else { self.wrong(value.at, "true or false") }
    }

    pub fn flag(&mut self, table: &mut Table, key: &'static str) -> bool {
        self.truth(table, key).unwrap_or_default()
    }

    /// What a word stands for among `options`, of which the first is the default.
    pub fn option<T: Copy>(&mut self, table: &mut Table, key: &'static str, options: &[(&str, T)]) -> T {
        let written = table.take(key).and_then(|value| Some((value.at, self.as_text(value)?)));
        let Some((at, word)) = written else { return options[0].1 };
        options.iter().find(|(name, _)| *name == word).map_or_else(
            || {
                let known: Vec<_> = options.iter().map(|&(name, _)| name).collect();
                self.mistakes.push(at.unknown(&format!("choice of `{key}`"), &word, &known));
                options[0].1
            },
            |&(_, meaning)| meaning,
        )
    }

    pub fn name(&mut self, table: &mut Table, key: &'static str, which: Which) -> Option<usize> {
        table.take(key).and_then(|value| self.as_name(value, which))
    }

    pub fn names(&mut self, table: &mut Table, key: &'static str, which: Which) -> Vec<usize> {
        table.take_all(key).into_iter().filter_map(|value| self.as_name(value, which)).collect()
    }

    pub fn roles(&mut self, table: &mut Table, key: &'static str) -> Vec<PersonId> {
        self.names(table, key, |names| &names.roles).into_iter().map(PersonId).collect()
    }

    pub fn formula(&mut self, value: Option<Value>, purpose: Use) -> Option<Formula> {
        let value = value?;
        match (&value.kind, purpose) {
            (&Kind::Number(number), Use::Number) => Some(Formula::Constant(number)),
            (&Kind::Truth(truth), Use::Condition) => Some(Formula::Constant(f64::from(u8::from(truth)))),
            (Kind::Text(_), _) => {
                let (at, text) = (value.at, self.as_text(value)?);
                let compiled = self.formulas.compile(&text, purpose, at, self.pages);
                compiled.map_err(|mistakes| self.mistakes.extend(mistakes)).ok()
            }
            _ => self.wrong(value.at, "a formula in quotation marks"),
        }
    }

    pub fn condition(&mut self, table: &mut Table, key: &'static str) -> Option<Formula> {
        self.formula(table.take(key), Use::Condition)
    }

    pub fn amount(&mut self, table: &mut Table, key: &'static str, default: f64) -> Formula {
        self.formula(table.take(key), Use::Number).unwrap_or(Formula::Constant(default))
    }

    pub fn effects(&mut self, table: &mut Table, key: &'static str) -> Option<Formula> {
        self.formula(table.take(key), Use::Effects)
    }

    pub fn palette(&mut self, value: Option<Value>, gaps: &[&str]) -> Option<Palette> {
        self.table(value, |reader, table| {
            let [warm, plain, cold] = ["warm", "plain", "cold"].map(|key| reader.sentences(table, key, gaps));
            Palette { warm, plain, cold }
        })
    }

    pub fn bynames(&mut self, table: &mut Table) -> Bynames {
        let mut bynames: Bynames = self.palette(table.take("called"), &[]).map(|it| (None, it)).into_iter().collect();
        for Entry { key, at, value } in self.entries(table, "called-by") {
            let observer = self.find(&key, at, |names| &names.roles).map(|role| Some(PersonId(role)));
            bynames.extend(observer.zip(self.palette(Some(value), &[])));
        }
        bynames
    }
}
