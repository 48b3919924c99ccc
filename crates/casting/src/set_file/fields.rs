//! Typed values from TOML, with errors that give the line, the value and the remedy.

use std::ops::RangeInclusive;

use footlights_world::Unit;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::SetFileError;
use super::misfits::{excerpt, nearest, suggestion};

pub(super) type Result<T> = std::result::Result<T, SetFileError>;

/// The keys that come under no heading.
pub(super) const TOP_KEYS: [&str; 7] = ["format", "pace", "period", "units", "formality", "crowd", "style"];

pub(super) struct Source<'a> {
    text: &'a str,
    /// The offset of each line's end.
    breaks: Vec<usize>,
    /// What its lengths are written in.
    pub unit: Unit,
}

pub(super) struct Table<'a> {
    source: &'a Source<'a>,
    /// How the file introduces it, such as `[[prop]]`.
    heading: String,
    offset: usize,
    entries: &'a DeTable<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    source: &'a Source<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, breaks: text.match_indices('\n').map(|(offset, _)| offset).collect(), unit: Unit::default() }
    }

    pub fn parse(&self) -> Result<DeTable<'a>> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = excerpt(self.text.lines().nth(self.line(offset) - 1).unwrap_or_default());
            let hint = "a set file is TOML: each key once, as `key = value`, with text in double quotes";
            self.error(offset, format!("cannot read `{line}`: {}", error.message()), hint)
        })
    }

    pub fn top(&'a self, entries: &'a DeTable<'a>) -> Table<'a> {
        Table { source: self, heading: "the set file".to_owned(), offset: 0, entries }
    }

    fn line(&self, offset: usize) -> usize {
        self.breaks.partition_point(|&end| end < offset) + 1
    }

    fn error(&self, offset: usize, message: String, hint: impl Into<String>) -> SetFileError {
        SetFileError { line: self.line(offset), message, hint: hint.into() }
    }
}

impl<'a> Table<'a> {
    pub fn heading(&self) -> &str {
        &self.heading
    }

    pub fn read<T>(&self, key: &'static str, reader: impl FnOnce(Field<'a>) -> Result<T>) -> Result<Option<T>> {
        self.entries.get(key).map(|value| reader(Field { source: self.source, key, value })).transpose()
    }

    /// Every key with its value, in the order of the file.
    pub fn fields(&self) -> Vec<Field<'a>> {
        let field = |(key, value): (&'a Spanned<DeString>, _)| Field { source: self.source, key: key.get_ref(), value };
        let mut fields: Vec<_> = self.entries.iter().map(field).collect();
        fields.sort_by_key(|field| field.value.span().start);
        fields
    }

    /// The value of a key that `what` cannot do without, such as "the level".
    pub fn need<T>(
        &self,
        key: &'static str,
        what: &str,
        example: &str,
        reader: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<T> {
        let missing = || self.error(format!("{what} has no `{key}`"), &format!("add a line like `{key} = {example}`"));
        self.read(key, reader)?.ok_or_else(missing)
    }

    /// The line of a key, or else of the table's heading.
    pub fn line_of(&self, key: &str) -> usize {
        self.source.line(self.entries.get(key).map_or(self.offset, |value| value.span().start))
    }

    /// Refuses the first key that is not one of `known`.
    pub fn allow(&self, known: &[&str]) -> Result<()> {
        self.refuse_key(known, |key| !known.contains(&key))
    }

    pub fn refuse_misspelling_of(&self, missing: &str) -> Result<()> {
        self.refuse_key(&[missing], |key| nearest(key, &[missing]).is_some())
    }

    pub fn refuse_top_keys(&self) -> Result<()> {
        self.refuse_key(&[], |key| TOP_KEYS.contains(&key))
    }

    fn refuse_key(&self, known: &[&str], is_wrong: impl Fn(&str) -> bool) -> Result<()> {
        let wrong = self.entries.keys().filter(|key| is_wrong(key.get_ref())).min_by_key(|key| key.span().start);
        let Some(key) = wrong else { return Ok(()) };
        let message = format!("{} has no key `{}`", self.heading, excerpt(key.get_ref()));
        // In TOML a key belongs to the heading above it, which is easily forgotten.
        let hint = match TOP_KEYS.contains(&key.get_ref().as_ref()) {
            true => "move it to the top of the file, above every heading".to_owned(),
            false => suggestion(key.get_ref(), known),
        };
        Err(self.source.error(key.span().start, message, hint))
    }

    pub fn error(&self, message: String, hint: &str) -> SetFileError {
        self.source.error(self.offset, message, hint)
    }
}

impl<'a> Field<'a> {
    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn line(self) -> usize {
        self.source.line(self.value.span().start)
    }

    pub fn unit(self) -> Unit {
        self.source.unit
    }

    pub fn flag(self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    pub fn text(self) -> Result<String> {
        let text = self.value.get_ref().as_str().map(str::trim).filter(|text| !text.is_empty());
        text.map(str::to_owned).ok_or_else(|| self.refusal("some text in double quotes"))
    }

    pub fn number(self, range: RangeInclusive<f32>, unit: &str) -> Result<f32> {
        let number = match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => self.integer().map(|integer| integer as f32),
        };
        let wanted = || format!("a number of {unit} from {} to {}", range.start(), range.end());
        number.filter(|number| range.contains(number)).ok_or_else(|| self.refusal(&wanted()))
    }

    /// A length in the file's unit, as metres. `range` is in metres too.
    pub fn length(self, range: RangeInclusive<f32>) -> Result<f32> {
        let unit = self.source.unit;
        let limit = |metres: &f32| (metres / unit.metres() * 10.0).round() / 10.0;
        Ok(self.number(limit(range.start())..=limit(range.end()), unit.name())? * unit.metres())
    }

    pub fn count(self) -> Result<u32> {
        let count = self.integer().and_then(|integer| u32::try_from(integer).ok());
        count.filter(|&count| count > 0).ok_or_else(|| self.refusal("a whole number from 1 up"))
    }

    pub fn choice<T: Copy>(self, options: &[(&str, T)]) -> Result<T> {
        let written = self.value.get_ref().as_str().unwrap_or_default().trim();
        let chosen = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        chosen.map(|&(_, option)| option).ok_or_else(|| {
            let names: Vec<_> = options.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            self.refusal(&names.join(" or "))
        })
    }

    pub fn items(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn table(self) -> Result<Table<'a>> {
        let heading = format!("[{}]", self.key);
        self.table_headed(&heading).ok_or_else(|| self.misheaded(&heading))
    }

    pub fn tables(self) -> Result<Vec<Table<'a>>> {
        let heading = format!("[[{}]]", self.key);
        let tables = self.items().and_then(|items| items.iter().map(|item| item.table_headed(&heading)).collect());
        tables.ok_or_else(|| self.misheaded(&heading))
    }

    /// Says that the value is not what is `wanted`.
    pub fn refusal(self, wanted: &str) -> SetFileError {
        let written = excerpt(self.source.text.get(self.value.span()).unwrap_or_default());
        self.error(format!("`{}` cannot be {written}", excerpt(self.key)), format!("write {wanted}"))
    }

    pub fn error(self, message: String, hint: impl Into<String>) -> SetFileError {
        self.source.error(self.value.span().start, message, hint)
    }

    fn integer(self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn table_headed(self, heading: &str) -> Option<Table<'a>> {
        let entries = self.value.get_ref().as_table()?;
        Some(Table { source: self.source, heading: heading.to_owned(), offset: self.value.span().start, entries })
    }

    fn misheaded(self, heading: &str) -> SetFileError {
        self.refusal(&format!("the heading {heading} on a line of its own, with its keys below"))
    }
}
