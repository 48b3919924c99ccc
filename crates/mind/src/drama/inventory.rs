//! What a drama has in it, and what can be asked of its stories, for an author who plays a great many.

use footlights_world::PersonId;

use super::{At, Drama, in_one_line};
use crate::Story;
use crate::formula::{Formula, Parties, Use};

/// How much of a passage is enough to know it by, in letters.
const OPENING: usize = 70;

/// Something that is true or false of a story.
pub struct Condition(Formula);

impl Drama<'_> {
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        self.names.rules.all().into_iter()
    }

    /// The names of its actions, and of the beats that are not endings.
    pub fn deeds(&self) -> impl Iterator<Item = &str> {
        let beats = self.book.beats.iter().filter(|beat| beat.ending.is_none()).map(|beat| beat.tag);
        self.book.actions.iter().map(|action| action.tag).chain(beats).map(|tag| &self.names.tags[tag])
    }

    /// For each: its file, line and column, and its first words.
    pub fn passages(&self) -> impl Iterator<Item = (String, String)> {
        self.book.passages.iter().map(|passage| {
            let page = &self.pages[passage.at.page];
            let before = page.text.get(..passage.at.start).unwrap_or_default();
            let (line, column) =
                (before.matches('\n').count() + 1, before.chars().rev().take_while(|&it| it != '\n').count() + 1);
            let words = in_one_line(passage.words.text(&self.pages));
            let opening = words.chars().take(OPENING).chain(words.chars().nth(OPENING).map(|_| '…'));
            (format!("{}:{line}:{column}", page.name), opening.collect())
        })
    }

    /// Reads a formula; or the name of an action, a sort, a beat or an ending, or an ending's title, for that it happens.
    pub fn condition(&self, text: &str) -> Result<Condition, String> {
        let titled = self.endings().find(|(_, title)| title.eq_ignore_ascii_case(text.trim())).map(|(name, _)| name);
        let name = titled.or(self.names.tags.find(text.trim()).map(|_| text.trim()));
        let formula = name.map_or(text.to_owned(), |name| format!("story.count({name:?}) > 0"));
        let compiled = self.formulas.compile_aside(&formula, Use::Condition, At::default(), &self.pages);
        let (formula, _) = compiled.map_err(|mistakes| {
            let endings = Vec::from_iter(self.endings().map(|(name, _)| name)).join(", ");
            let reasons = mistakes.into_iter().take(1).flat_map(|it| [Some(it.message), it.hint]).flatten();
            format!("{}; the endings are {endings}", reasons.collect::<Vec<_>>().join("; "))
        })?;
        Ok(Condition(formula))
    }
}

impl Condition {
    /// `me` is the role that is meant for a player.
    pub fn holds(&self, story: &Story, drama: &Drama) -> bool {
        drama.holds(&self.0, Parties::new(PersonId(drama.book.player), None), story.affairs())
    }
}
