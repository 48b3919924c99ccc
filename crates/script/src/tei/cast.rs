//! The people of a TEI play: its cast list, and the persons and groups that `who` points at.

use std::collections::HashMap;

use super::words::Spacing;
use crate::name;
use crate::transcript::{Kind, Transcript};
use crate::xml::Element;

/// How many of the people that `who` lists are named in a joint cue.
const LARGEST_CHORUS: usize = 12;

pub struct People {
    spacing: Spacing,
    /// By `xml:id`.
    persons: HashMap<String, Person>,
    /// By the key of the name.
    sexes: HashMap<String, &'static str>,
}

struct Person {
    name: String,
    sex: Option<&'static str>,
}

impl People {
    pub fn of(root: &Element, spacing: Spacing) -> Self {
        let mut people = Self { spacing, persons: HashMap::new(), sexes: HashMap::new() };
        for element in root.find_all(&["person", "personGrp", "role"]) {
            let name = if element.name == "role" { spacing.line(element) } else { spacing.name(element) };
            let Some(name) = name.filter(|name| name.len() <= name::LONGEST) else { continue };
            let sex = sex(element);
            people.sexes.extend(sex.map(|sex| (name::key(&name), sex)));
            if let Some(id) = element.attribute("id") {
                people.persons.entry(id.into_owned()).or_insert(Person { name, sex });
            }
        }
        people
    }

    /// The cue of a speech: as `printed`, unless that is missing or is cut short, as "Ham." is.
    pub fn cue(&self, printed: Option<String>, who: &str) -> String {
        let ids = who.split_whitespace().take(LARGEST_CHORUS).map(|id| id.trim_start_matches('#'));
        let names: Vec<&str> = ids.map(|id| self.persons.get(id).map_or(id, |person| &person.name)).collect();
        match (printed.filter(|cue| cue.contains(char::is_alphanumeric)), &names[..]) {
            (Some(cue), [name]) if is_abbreviation(&cue, name) => (*name).to_owned(),
            (Some(cue), _) => cue,
            (None, []) => "Voice".to_owned(),
            (None, names) => names.join(" & ").replace('_', " "),
        }
    }

    /// Writes out the cast list, or the header's list of persons if there is none.
    pub fn list(&self, root: &Element, transcript: &mut Transcript) {
        let lists = root.find_all(&["castList"]);
        lists.iter().for_each(|list| self.group(list, transcript));
        let header = root.find("particDesc").filter(|_| lists.is_empty());
        for person in header.iter().flat_map(|header| header.find_all(&["person"])) {
            if let Some(name) = self.spacing.name(person) {
                write_entry([Some(&*name), sex(person)], person.line, transcript);
            }
        }
    }

    /// What is said of a whole group, such as "his daughters", is said of each one in it.
    fn group(&self, group: &Element, transcript: &mut Transcript) {
        let shared = group.child("roleDesc").or(group.child("head")).filter(|_| group.name == "castGroup");
        let shared = shared.and_then(|words| self.spacing.line(words)).filter(|words| words.len() <= name::LONGEST);
        for element in group.elements() {
            match element.name {
                "castGroup" => self.group(element, transcript),
                "castItem" => self.entry(element, shared.as_deref(), transcript),
                _ => {}
            }
        }
    }

    fn entry(&self, item: &Element, shared: Option<&str>, transcript: &mut Transcript) {
        let Some(whole) = self.spacing.line(item) else { return };
        let role = item.child("role").and_then(|role| self.spacing.line(role));
        let (name, description) = match role.as_deref().and_then(|role| Some((role, whole.strip_prefix(role)?))) {
            Some((role, rest)) => (role, rest),
            None => whole.split_once(',').unwrap_or((&whole, "")),
        };
        let pointer = item.attribute("sameAs").or(item.attribute("corresp")).or(item.attribute("id"));
        let person = pointer.and_then(|id| self.persons.get(id.trim_start_matches('#')));
        let by_name = || [name].into_iter().chain(name::words(name)).find_map(|word| self.sexes.get(&name::key(word)));
        let sex = person.map_or_else(|| by_name().copied(), |person| person.sex);
        write_entry([Some(name), Some(description), shared, sex], item.line, transcript);
    }
}

fn write_entry<const N: usize>(parts: [Option<&str>; N], line: u32, transcript: &mut Transcript) {
    let parts = parts.into_iter().flatten().map(|part| part.trim_matches([' ', ',', '.']));
    transcript.paragraph(Kind::CastEntry, &parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "), line);
}

/// In the words of a cast list, which is where later phases look for it.
fn sex(person: &Element) -> Option<&'static str> {
    let tagged = || person.child("sex")?.attribute("value");
    match person.attribute("sex").or(person.attribute("gender")).or_else(tagged)?.to_ascii_lowercase().as_str() {
        "male" | "m" | "1" => Some("male"),
        "female" | "f" | "2" => Some("female"),
        _ => None,
    }
}

fn is_abbreviation(cue: &str, name: &str) -> bool {
    let Some(stem) = cue.strip_suffix('.').map(str::to_lowercase) else { return false };
    name.to_lowercase().strip_prefix(&stem).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
