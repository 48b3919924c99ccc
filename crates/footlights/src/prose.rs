//! The production as a story.

use std::io::{BufWriter, Write};
use std::time::Duration;

use footlights_english::{Narrator, Viewpoint, protagonist};
use footlights_export::prose::{self, Story};
use footlights_world::{Dice, PlayedScene, Time, same_name};

use crate::{Error, Production};

/// How to tell a story. The default is all of it, in plain text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ProseOptions {
    /// The role through whose eyes it is seen. What happens while they are away is left out.
    ///
    /// With none, an improvised performance is seen by its lead. A script has no lead, and nothing is left out of it.
    pub observer: Option<String>,
    /// The form that it is written in.
    pub markup: Markup,
    /// Only what starts from this time in the production on is told.
    pub from: Duration,
    /// And only what starts before this time.
    pub to: Option<Duration>,
}

/// A form that prose can be written in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// Lines of up to 78 letters.
    #[default]
    Text,
    /// CommonMark.
    Markdown,
}

impl Production {
    /// Tells the production as a story, in the third person and the present tense. `out` needs no buffer of its own.
    pub fn write_prose(&self, options: &ProseOptions, out: impl Write) -> Result<(), Error> {
        let scenes: Vec<_> = self.running_order().map(|(_, scene)| scene).collect();
        let role = self.observer(options.observer.as_deref(), &scenes)?;
        let is_strict = options.observer.is_some() || self.chronicle().is_some();
        let mut narrator = self.narrator(Viewpoint { role, is_strict, is_piecemeal: false });
        let (billed, passage) = self.passage(options.from, options.to)?;
        let is_to_the_end = options.to.is_none_or(|to| to >= self.length());
        let end = if is_to_the_end { Time::NEVER } else { passage.end };
        let parts: Vec<_> = billed.iter().map(|&(opens, scene)| (scene, passage.start - opens..end - opens)).collect();
        let mut told = narrator.tell_all(&parts, self.chronicle());
        if is_to_the_end && self.has_the_last_scene() {
            told.extend(narrator.close(self.chronicle()));
        }
        let (story, mut out) =
            (Story { title: self.play.title(), author: self.play.author(), told: &told }, BufWriter::new(out));
        match options.markup {
            Markup::Text => prose::text(&story, &mut out),
            Markup::Markdown => prose::markdown(&story, &mut out),
        }?;
        Ok(out.flush()?)
    }

    /// One scene of several does not end the story.
    pub(crate) fn has_the_last_scene(&self) -> bool {
        self.scenes.end == self.play.scene_numbers().len()
    }

    pub(crate) fn narrator(&self, viewpoint: Viewpoint) -> Narrator<'_> {
        // A saved performance must be told as it was before it was saved, so the seed is not used. The count of deeds
        // gives each run of a drama its own words.
        let deeds = self.chronicle().map_or(0, |chronicle| chronicle.deeds.len());
        let dice = Dice::new(deeds as u64).about(self.play.title().unwrap_or_default());
        Narrator::new(viewpoint, dice, self.library())
    }

    /// The full name of the role that is `asked` for, or else of the one that the story follows.
    pub(crate) fn observer(&self, asked: Option<&str>, scenes: &[&PlayedScene]) -> Result<String, Error> {
        let Some(asked) = asked else {
            return Ok(protagonist(scenes, self.chronicle()).unwrap_or_default().to_owned());
        };
        let named = || scenes.iter().flat_map(|scene| &scene.company).filter(|person| person.group.is_none());
        let is_called = |name: &str| same_name(name, asked) || same_name(name, &format!("the {asked}"));
        let found = named().find(|person| is_called(&person.name));
        found.map(|person| person.name.clone()).ok_or_else(|| Error::NoSuchRole(asked.to_owned()))
    }
}
