//! Lists what a library knows, and draws sheets of it.

mod people;
mod skills;
#[cfg(test)]
mod tests;
pub(crate) mod things;

use std::fmt;
use std::str::FromStr;

use footlights_library::Catalogue;
use footlights_mesh::Image;
use footlights_page::{Fonts, Sheet};

use crate::{Error, Library, Picture, Size};

/// Of all the pictures on a sheet together.
const MOST_PIXELS: usize = 7680 * 4320;

/// One sort of entry in a [`Library`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Section {
    /// What directions can ask for.
    Actions,
    /// The movements that actions are made of.
    Skills,
    /// What faces and bodies can show.
    Feelings,
    /// What characters can be like.
    Traits,
    /// Props and pieces of the set.
    Things,
    /// Rooms and open places.
    Places,
    /// What people wear.
    Costumes,
    /// The animals that can be cast.
    Animals,
}

/// Something that a [`Library`] knows.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What the library's files and set files call it.
    pub name: String,
    /// Words that ask for it, or an example of them. It may be empty.
    pub words: String,
}

/// The frames that show an entry, each with a word or two to go under it.
type Strip = Vec<(Image, String)>;

impl Section {
    /// Every section.
    pub fn all() -> impl Iterator<Item = Self> {
        use Section::*;
        [Actions, Skills, Feelings, Traits, Things, Places, Costumes, Animals].into_iter()
    }
}

impl fmt::Display for Section {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Section {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::all().find(|section| section.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let all: Vec<_> = Self::all().map(|section| section.to_string()).collect();
            Error::BadOption(format!("the sections are {}", all.join(", ")))
        })
    }
}

impl Library {
    /// What a section has, in order of name.
    pub fn list(&self, section: Section) -> Vec<Entry> {
        fn entries<T>(all: &Catalogue<T>, words: impl Fn(&String, &T) -> String) -> Vec<Entry> {
            all.iter().map(|(name, entry)| Entry { name: name.clone(), words: words(name, entry) }).collect()
        }
        fn few<'a>(words: impl Iterator<Item = &'a str>) -> String {
            words.take(6).collect::<Vec<_>>().join(", ")
        }
        let library = self.entries();
        match section {
            Section::Actions => entries(&library.action, |name, _| {
                let senses = library.sense.values().filter(|sense| sense.action.as_ref() == Some(name));
                few(senses.flat_map(|sense| sense.verbs.iter()).filter(|pattern| pattern.len() < 24))
            }),
            Section::Skills => entries(&library.skill, |_, skill| skill.example.clone().unwrap_or_default()),
            Section::Feelings => entries(&library.feeling, |name, _| {
                let lists = library.words.values().filter(|words| words.feeling.as_ref() == Some(name));
                few(lists.flat_map(|words| words.list.iter()))
            }),
            Section::Traits => entries(&library.character, |_, own| few(own.words.iter())),
            Section::Things => entries(&library.thing, |_, thing| few(thing.names.iter().map(String::as_str))),
            Section::Places => entries(&library.place, |_, place| few(place.words.iter().map(String::as_str))),
            Section::Costumes => entries(&library.outfit, |_, outfit| {
                few(outfit.callings.iter().chain(outfit.wearers.periods.iter().map(String::as_str)))
            }),
            Section::Animals => {
                entries(&library.animal, |_, animal| few(animal.breeds.iter().flat_map(|breed| breed.words.iter())))
            }
        }
    }

    /// A picture of each entry in a section, `size` large. Given `names`, it has only those, and shows each more
    /// fully: a skill as a strip of frames, on a child and on a tall adult.
    pub fn sheet(&self, section: Section, names: &[String], size: Size) -> Result<Picture, Error> {
        let all: Vec<_> = self.list(section).into_iter().map(|entry| entry.name).collect();
        if let Some(name) = names.iter().find(|name| !all.contains(name)) {
            return Err(Error::BadOption(format!("there is no \"{name}\" among the library's {section}")));
        }
        let (is_full, (width, height)) = (!names.is_empty(), size.pixels());
        let (mut strips, mut frames) = (Vec::new(), 0);
        for name in if is_full { names } else { &all } {
            let strip = self.draw(section, name, is_full, size)?;
            frames += strip.len();
            if frames * width * height > MOST_PIXELS {
                return Err(Error::BadOption(format!(
                    "a sheet holds up to {} pictures of {size}",
                    MOST_PIXELS / (width * height)
                )));
            }
            strips.push(strip);
        }
        let longest = strips.iter().map(Vec::len).max().filter(|&longest| longest > 0);
        let longest =
            longest.ok_or_else(|| Error::BadOption("there is nothing to draw: a skill needs an `example`".into()))?;
        let columns = if longest > 1 { longest } else { ((frames * height * 3 / width / 2).isqrt() + 1).min(frames) };
        let fonts = Fonts::default();
        let mut sheet =
            Sheet::of_specimens(&fonts, &format!("The library's {section}"), frames, columns, (width, height));
        strips.iter().flatten().for_each(|(image, name)| sheet.add_specimen(image, name));
        Ok(Picture(sheet.finish()))
    }

    fn draw(&self, section: Section, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
        match section {
            Section::Skills => skills::draw(self, name, is_full, size),
            Section::Feelings => people::feeling(self, name, is_full, size),
            Section::Costumes => people::costume(self, name, is_full, size),
            Section::Animals => people::animal(self, name, is_full, size),
            Section::Things => things::thing(self, name, is_full, size),
            Section::Places => things::place(self, name, is_full, size),
            _ => Err(Error::BadOption(format!("there are no pictures of {section}"))),
        }
    }
}
