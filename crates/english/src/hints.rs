//! Gathers what may tell where and when a scene is, besides its heading and its setting.

use footlights_library::people::plain_words;
use footlights_library::words::Class;
use footlights_script::{Element, Form, Part, Scene};
use footlights_world::SceneBrief;

use crate::scene::Reader;

/// How many scenes in a row may leave their place unsaid and still be where the last one was.
const MOST_EARLIER: usize = 60;
/// How many speeches and directions into a scene its curtain may rise.
const OPENING_ELEMENTS: usize = 6;
/// In words.
const NEAR: usize = 6;

impl Reader<'_> {
    /// The scenes that one carries on from, if `last` is just before it. Where every scene opens on an empty stage, the
    /// next may be anywhere, unless it is headed "Another part".
    pub(crate) fn carried_on_from(&self, last: Option<&SceneBrief>, scene: &Scene) -> Vec<String> {
        let heading = plain_words(&scene.heading).join(" ");
        let is_near =
            !self.habits.opens_bare || self.lexicon.library.signposts("another-part").any(|it| heading.contains(it));
        let Some(last) = last.filter(|_| self.script.form != Form::Prose && is_near) else {
            return Vec::new();
        };
        [last.scenery()].into_iter().chain(last.hints.earlier.iter().cloned()).take(MOST_EARLIER).collect()
    }

    /// Adds to the setting of a play's scene the place that its first directions disclose.
    pub(crate) fn note_disclosure(&mut self, scene: &Scene) {
        let disclosed = scene.elements.iter().take(OPENING_ELEMENTS).enumerate().find_map(|(index, element)| {
            let Element::Direction(direction) = element else { return None };
            let words = plain_words(direction.text.as_str());
            let found_in = || self.found_in(&words).filter(|_| index == 0);
            let (article, rest) = self.risen_on(&words).or_else(found_in)?.split_first()?;
            let mut names = [2, 1].into_iter().filter_map(|length| Some(rest.get(..length)?.join(" ")));
            let name = names.find(|name| self.lexicon.glossary.places.contains(name.as_str()));
            name.filter(|_| self.lexicon.entry(article).is(Class::Determiner))
        });
        let disclosed = disclosed.filter(|_| self.script.form == Form::Play);
        self.inventory.setting.extend(disclosed.map(|name| format!("It is the {name}.")));
    }

    /// The words after "the curtain rises on".
    fn risen_on<'w>(&self, words: &'w [String]) -> Option<&'w [String]> {
        let is_up = |word: &String| self.lexicon.library.signposts("curtain-up").any(|it| it == word);
        let after = &words[words.iter().position(|word| word == "curtain")?..];
        let after = &after[after.iter().take(2 * NEAR).position(is_up)?..];
        after.get(1 + after.iter().take(NEAR).position(|word| word == "on" || word == "upon")?..)
    }

    /// The words after an opening such as "Ada is alone in".
    fn found_in<'w>(&self, words: &'w [String]) -> Option<&'w [String]> {
        let (before, after) = words.split_at(words.iter().take(NEAR).position(|word| word == "in")?);
        let [.., is, how] = before else { return None };
        let is_found = self.lexicon.library.signposts("found").any(|it| it == how);
        (is_found && self.lexicon.entry(is).is(Class::Be)).then(|| &after[1..])
    }

    /// Each of the library's sayings and greetings in the lines of a play's scene.
    pub(crate) fn sayings_in(&self, scene: &Scene) -> Vec<String> {
        let library = self.lexicon.library;
        let greetings = library.hour.values().flat_map(|hour| &hour.greetings);
        let known = library.place.values().flat_map(|place| &place.sayings).chain(greetings);
        let parts = scene.elements.iter().flat_map(|element| match element {
            Element::Speech(speech) if self.script.form == Form::Play => &speech.parts[..],
            _ => &[],
        });
        let lines = parts.flat_map(|part| match part {
            Part::Words(words) => plain_words(words.text.as_str()),
            Part::Direction(_) => Vec::new(),
        });
        let spoken = format!(" {} ", lines.collect::<Vec<_>>().join("  "));
        let times = |saying: &str| spoken.matches(&format!(" {} ", saying.replace(' ', "  "))).count();
        known.flat_map(|saying| std::iter::repeat_n(saying.clone(), times(saying))).collect()
    }
}
