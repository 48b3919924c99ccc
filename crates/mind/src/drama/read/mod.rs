//! Reads a drama's pages into its book. All the names are gathered first, so that any page may use any other's.

mod actions;
mod company;
mod fields;
mod plans;
mod value;

use std::sync::Arc;

use footlights_library::Library;
use footlights_world::Time;

use super::model::Book;
use super::names::{Names, Register};
use super::{At, MAIN_FILE, Mistake, Page};
use crate::affairs::Fact;
use crate::formula::Formulas;
use fields::{ANY, SECONDS};
use value::{Entry, Kind, Table, Value};

/// The version of the format of a drama.
const FORMAT: f64 = 1.0;
const MOST_ROLES: usize = 24;
const MOST_PLACES: usize = 100;
const MOST_THINGS: usize = 100;
/// Of any other one sort.
const MOST_ENTRIES: usize = 5000;

struct Reader<'a> {
    pages: &'a [Page],
    library: &'a Library,
    names: Arc<Names>,
    formulas: Formulas,
    conflict_sets: Register,
    book: Book,
    mistakes: Vec<Mistake>,
}

/// The entries of each sort, from every page.
#[derive(Default)]
struct Sections {
    facts: Vec<Entry>,
    roles: Vec<Entry>,
    places: Vec<Entry>,
    things: Vec<Entry>,
    actions: Vec<Entry>,
    appraisals: Vec<Entry>,
    goals: Vec<Entry>,
    rules: Vec<Entry>,
    beats: Vec<Entry>,
    endings: Vec<Entry>,
}

/// The first page is the main one.
pub(super) fn read(pages: &[Page], library: &Library) -> Result<(Book, Arc<Names>, Formulas), Vec<Mistake>> {
    let (mut sections, mut mistakes) = (Sections::default(), Vec::new());
    let mut tables = Vec::new();
    for (index, page) in pages.iter().enumerate().filter(|(_, page)| page.name.ends_with(".toml")) {
        match Table::parse(index, &page.text) {
            Ok(table) => tables.push(table),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    mistakes.extend(tables.first_mut().filter(|main| main.at.page == 0).and_then(wrong_format));
    // What the missing entries are needed by would be reported too, and that would only confuse.
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    tables.iter_mut().for_each(|table| sections.gather(table, &mut mistakes));
    let names = Arc::new(sections.names(&mut mistakes));
    if !mistakes.is_empty() {
        return Err(mistakes);
    }

    let (formulas, conflict_sets) = (Formulas::new(&names, library), Register::of("conflict set", ["body"]));
    let mut reader = Reader { pages, library, names, formulas, conflict_sets, book: Book::default(), mistakes };
    for table in tables {
        let is_main = table.at.page == 0;
        reader.within(table, |reader, table| is_main.then(|| reader.front_matter(table)));
    }
    reader.sections(sections);
    let Reader { book, names, formulas, mistakes, .. } = reader;
    if mistakes.is_empty() { Ok((book, names, formulas)) } else { Err(mistakes) }
}

fn wrong_format(main: &mut Table) -> Option<Mistake> {
    match main.take("format") {
        Some(Value { kind: Kind::Number(FORMAT), .. }) => None,
        Some(Value { kind: Kind::Number(format), at }) if format > FORMAT => {
            Some(at.error(format!("this drama is in format {format}, which is for a newer Footlights")))
        }
        other => {
            let mistake = other.map_or(main.at, |it| it.at).error(format!("{MAIN_FILE} must give its format"));
            Some(mistake.with_hint("start it with `format = 1`"))
        }
    }
}

impl Sections {
    fn gather(&mut self, page: &mut Table, mistakes: &mut Vec<Mistake>) {
        for (key, section, most) in [
            ("facts", &mut self.facts, MOST_ENTRIES),
            ("role", &mut self.roles, MOST_ROLES),
            ("place", &mut self.places, MOST_PLACES),
            ("thing", &mut self.things, MOST_THINGS),
            ("action", &mut self.actions, MOST_ENTRIES),
            ("appraisal", &mut self.appraisals, MOST_ENTRIES),
            ("goal", &mut self.goals, MOST_ENTRIES),
            ("rule", &mut self.rules, MOST_ENTRIES),
            ("beat", &mut self.beats, MOST_ENTRIES),
            ("ending", &mut self.endings, MOST_ENTRIES),
        ] {
            let Some(value) = page.take(key) else { continue };
            let Kind::Table(entries) = value.kind else {
                mistakes.push(value.at.error(format!("each of these needs a name, as in [{key}.its-name]")));
                continue;
            };
            for entry in entries {
                if section.len() == most {
                    mistakes.push(entry.at.error(format!("a drama may have up to {most} of these")));
                    break;
                }
                if section.iter().any(|earlier| earlier.key == entry.key) {
                    mistakes.push(entry.at.error(format!("another file has `{key}.{}` too", entry.key)));
                }
                section.push(entry);
            }
        }
    }

    fn names(&self, mistakes: &mut Vec<Mistake>) -> Names {
        let mut names = Names::default();
        for (register, section) in [
            (&mut names.roles, &self.roles),
            (&mut names.places, &self.places),
            (&mut names.things, &self.things),
            (&mut names.facts, &self.facts),
            (&mut names.goals, &self.goals),
            (&mut names.rules, &self.rules),
        ] {
            section.iter().for_each(|entry| _ = register.enter(&entry.key));
        }
        for (section, noun) in [(&self.roles, "role"), (&self.places, "place")] {
            let missing = At::default().error(format!("a drama needs at least one {noun}"));
            mistakes.extend(
                section.is_empty().then(|| missing.with_hint(format!("add a table such as [{noun}.its-name]"))),
            );
        }
        for (index, entry) in self.roles.iter().chain(&self.facts).enumerate() {
            let is_a_role_too = index >= self.roles.len() && names.roles.find(&entry.key).is_some();
            if is_a_role_too || !Formulas::could_be_variable(&entry.key) {
                let mistake = entry.at.error(format!("`{}` cannot be a variable in a formula", entry.key));
                mistakes.push(mistake.with_hint("use letters, figures and `_`, in a word that has no other use there"));
            }
        }
        for entry in self.actions.iter().chain(&self.beats).chain(&self.endings) {
            let before = names.tags.len();
            if names.tags.enter(&entry.key) < before {
                let mistake = entry.at.error(format!("`{}` is the name of another event", entry.key));
                mistakes
                    .push(mistake.with_hint("arrive, leave, meet, say, actions, beats and endings must all differ"));
            }
        }
        names.sorts = vec![Vec::new(); names.tags.len()];
        for action in &self.actions {
            let Kind::Table(fields) = &action.value.kind else { continue };
            let sorts = fields.iter().filter(|field| field.key == "sorts").flat_map(|field| match &field.value.kind {
                Kind::List(sorts) => &sorts[..],
                _ => std::slice::from_ref(&field.value),
            });
            let sorts = sorts.filter_map(|sort| if let Kind::Text(sort) = &sort.kind { Some(sort) } else { None });
            let (own, sorts) = (names.tags.enter(&action.key), sorts.map(|sort| names.tags.enter(sort)).collect());
            names.sorts[own] = sorts;
        }
        names
    }
}

impl Reader<'_> {
    fn front_matter(&mut self, table: &mut Table) {
        (self.book.title, self.book.author) = (self.text(table, "title"), self.text(table, "author"));
        self.book.lead = self.name(table, "lead", |names| &names.roles).unwrap_or_default();
        self.book.player = self.name(table, "player", |names| &names.roles).unwrap_or(self.book.lead);
        self.book.has_full_control = self.option(table, "control", &[("nudge", false), ("full", true)]);
        self.book.is_random_when_unplayed = self.option(table, "unplayed", &[("mind", false), ("random", true)]);
        self.book.score = self.number(table, "score", ANY);
        self.book.limit = self.seconds(table, "limit").unwrap_or(Time::millis(600_000));
        self.book.fading = self.number(table, "fading", 1.0..=*SECONDS.end()).unwrap_or(40.0).recip() as f32;
    }

    fn sections(&mut self, sections: Sections) {
        self.book.facts = sections.facts.into_iter().map(|entry| self.fact(entry.value)).collect();
        self.book.roles = self.each(sections.roles, Self::role);
        self.book.places = self.each(sections.places, Self::place);
        self.book.things = self.each(sections.things, Self::thing);
        self.book.actions = self.each(sections.actions, Self::action);
        self.each(sections.appraisals, |reader, _, table| {
            let trigger = reader.trigger(table, true);
            reader.appraisal(trigger, table);
        });
        self.book.goals = self.each(sections.goals, Self::goal);
        self.book.rules = self.each(sections.rules, |reader, _, table| reader.rule(table));
        self.book.beats = self.each(sections.endings, |reader, name, table| reader.beat(name, table, true));
        let beats = self.each(sections.beats, |reader, name, table| reader.beat(name, table, false));
        self.book.beats.extend(beats);
        self.distinct_roles();
    }

    fn each<T>(&mut self, entries: Vec<Entry>, read: impl Fn(&mut Self, &str, &mut Table) -> T) -> Vec<T> {
        let one = |Entry { key, at, value }| {
            let table = Table { at, ..self.as_table(value).unwrap_or_default() };
            self.within(table, |reader, table| read(reader, &key, table))
        };
        entries.into_iter().map(one).collect()
    }

    fn fact(&mut self, value: Value) -> Fact {
        match value.kind {
            Kind::Number(number) => Fact::Number(number),
            Kind::Truth(truth) => Fact::Truth(truth),
            Kind::Text(text) => Fact::Text(text),
            _ => {
                self.mistakes.push(value.at.error("a fact is a number, true or false, or a string"));
                Fact::Truth(false)
            }
        }
    }
}
