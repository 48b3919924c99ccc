//! Pins that are well formed, but name something that the script or the library does not have.

use std::collections::BTreeSet;

use footlights_library::{Catalogue, Library};
use footlights_world::{Bearing, Character, Reference, name_key};

use super::{SetFile, SetFileError};

impl SetFile {
    /// What does not fit a play with these roles, in order of line. Such pins have no effect, so these are warnings.
    pub fn misfits(&self, cast: &[&str], library: &Library) -> Vec<SetFileError> {
        let mut misfits = Vec::new();
        let mut report = |name: &str, line: usize, known: &[&str], among: &str| {
            let message = format!("\"{}\" is not {among}", excerpt(name));
            misfits.push(SetFileError { line, message, hint: suggestion(name, known) });
        };
        let roles: BTreeSet<_> = cast.iter().map(|role| name_key(role)).collect();
        for pin in &self.characters {
            let named = [&pin.name].into_iter().chain(&pin.close_to).chain(&pin.distant_from);
            for name in named.filter(|name| !roles.contains(&name_key(name))) {
                report(name, pin.line, cast, "in the cast");
            }
            let Character { traits, habits, never } = &pin.character;
            for name in traits.iter().filter(|&name| !library.character.contains_key(name)) {
                report(name, pin.line, &names(&library.character), "a trait in the library");
            }
            for name in habits.iter().chain(never).filter(|&name| !library.skill.contains_key(name)) {
                report(name, pin.line, &names(&library.skill), "a skill in the library");
            }
        }
        for (pin, line) in self.line_pins.iter().filter_map(|it| Some((it.as_move()?, it.line))) {
            let faced =
                if let Some(Bearing::Towards(Reference::Person(name))) = &pin.facing { Some(name) } else { None };
            for name in [&pin.who].into_iter().chain(faced).filter(|name| !roles.contains(&name_key(name))) {
                report(name, line, cast, "in the cast");
            }
        }
        for rule in self.rules.iter().filter(|rule| rule.name_in(library).is_none()) {
            report(&rule.name, rule.line, &names(&library.rule), "a rule of blocking");
        }
        let doorways: Vec<_> = names(&library.thing).into_iter().filter(|&it| library.thing[it].is_doorway()).collect();
        for pin in &self.entrances {
            if let Some(kind) =
                pin.kind.as_ref().filter(|_| pin.kind_in(library).is_none_or(|it| !doorways.contains(&it)))
            {
                report(kind, pin.kind_line, &doorways, "a kind of entrance");
            }
        }
        if let (Some(period), None) = (&self.period, self.period_in(library)) {
            report(period, self.period_line, &names(&library.period), "a period in the library");
        }
        if let (Some(place), None) = (&self.stage.place, self.stage.place_in(library)) {
            report(place, self.stage.place_line, &names(&library.place), "a kind of place in the library");
        }
        for pin in self.props.iter().chain(&self.marks) {
            if let (Some(kind), None) = (&pin.kind, pin.kind_in(library)) {
                report(kind, pin.kind_line, &names(&library.thing), "a kind of thing in the library");
            }
        }
        misfits.sort_by_key(|misfit| misfit.line);
        misfits
    }
}

fn names<T>(catalogue: &Catalogue<T>) -> Vec<&str> {
    catalogue.keys().map(String::as_str).collect()
}

/// A hint for someone who wrote `written` where one of `known` belongs.
pub fn suggestion(written: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 12;
    match nearest(written, known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "remove it".to_owned(),
        None if known.len() > MOST_LISTED => format!("use one such as {}", known[..MOST_LISTED].join(", ")),
        None => format!("use one of {}", known.join(", ")),
    }
}

/// The likeliest of `known` to have been misspelt or shortened as `written`.
pub(super) fn nearest<'a>(written: &str, known: &[&'a str]) -> Option<&'a str> {
    const ALIKE: f64 = 0.6;
    let written = name_key(&excerpt(written));
    let likeness = |name: &str| {
        let name = name_key(&excerpt(name));
        let is_part = name.len().min(written.len()) >= 3 && (name.contains(&written) || written.contains(&name));
        strsim::normalized_damerau_levenshtein(&written, &name).max(if is_part { ALIKE } else { 0.0 })
    };
    let alike = known.iter().map(|&name| (likeness(name), name)).filter(|&(likeness, _)| likeness >= ALIKE);
    alike.min_by(|one, other| other.0.total_cmp(&one.0)).map(|(_, name)| name)
}

/// As much of `text` as a message should quote, with nothing in it that a terminal would act on.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_LETTERS: usize = 60;
    let mut letters = text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(MOST_LETTERS).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
