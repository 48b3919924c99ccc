//! Gathers what may tell where and when a scene is, besides its heading and its setting.

use footlights_library::people::plain_words;
use footlights_script::{Element, Form, Part, Scene};
use footlights_world::SceneBrief;

use crate::scene::Reader;

/// How many scenes in a row may leave their place unsaid and still be where the last one was.
const MOST_EARLIER: usize = 60;

impl Reader<'_> {
    /// The scenes that one carries on from, if `last` is just before it. Where every scene opens on an empty stage, the
    /// next may be anywhere.
    pub(crate) fn carried_on_from(&self, last: Option<&SceneBrief>) -> Vec<String> {
        let Some(last) = last.filter(|_| self.script.form != Form::Prose && !self.habits.opens_bare) else {
            return Vec::new();
        };
        [last.scenery()].into_iter().chain(last.hints.earlier.iter().cloned()).take(MOST_EARLIER).collect()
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
