//! Directing by conversation in the middle of a scene. What is said goes into the writer's own text, at that place.

use std::ops::RangeInclusive;

use footlights_english::dialogue::Recollection;
use footlights_script::{self as script, Element, Script};
use footlights_world::{PlayedScene, Time};

use super::Backstage;
use crate::dialogue::review;
pub use crate::draft::Addition;
use crate::draft::{Layout, extent_of};
use crate::{Error, Play, Production, ProductionOptions, SetFile};

/// How many places are tried, from the one that is wanted on, for one where an addition leaves the rest as it was.
const PLACES_TRIED: usize = 3;

/// A script with something added to it, which has been read again.
pub struct Interjection {
    pub text: String,
    /// Those of the text that it has.
    pub lines: RangeInclusive<u32>,
    pub production: Production,
}

impl Interjection {
    /// Adds to the `text` that a production was read from, after the passage of a scene that is at `line`.
    /// It fails with a sentence that says why nothing was changed.
    pub fn new(
        (before, text): (&Production, &str),
        (scene, line): (usize, u32),
        addition: &Addition,
    ) -> Result<Self, String> {
        let script = before.script().ok_or("Only a script can be added to.")?;
        let words = Layout::of(script).unobtrusively(addition);
        let places = gaps(script, scene, line).take(PLACES_TRIED);
        let mut trials = places.flat_map(|gap| words.iter().map(move |words| inserted(text, gap, words)));
        let (text, lines) = trials
            .find(|(text, lines)| is_only_added(script, text, lines, addition))
            .ok_or("I can't add that here without upsetting the layout of the script. Type it there instead.")?;
        let production = restaged(before, &text, before.set_file().clone());
        let production = production.map_err(|error| format!("I can't add that to the script: {error}."))?;
        Ok(Self { text, lines, production })
    }

    /// Says what was assumed of it, or why it will not do. `before` is the scene at `index` without it.
    pub fn review(
        &self,
        addition: &Addition,
        (before, index): (&PlayedScene, usize),
        recollection: &mut Recollection,
    ) -> Result<String, String> {
        review(addition, self.lines.clone(), (&self.production, index), before, recollection)
    }
}

/// A production that is like another in all but its script and its set file.
pub fn restaged(like: &Production, script: &str, set_file: SetFile) -> Result<Production, Error> {
    let play = Play::read_with(script.as_bytes(), &like.play.1)?.in_folder(like.play.folder());
    Production::new(play, ProductionOptions { set_file, ..like.options.clone() })
}

/// A scene as it would be if it ended at `time`.
pub fn so_far(scene: &PlayedScene, time: Time) -> PlayedScene {
    let mut scene = PlayedScene { length: time.clamp(Time::ZERO, scene.length), ..scene.clone() };
    scene.steps.retain(|it| it.start <= time);
    scene.lines.retain(|it| it.start <= time);
    scene.gazes.retain(|it| it.start <= time);
    scene.feelings.retain(|it| it.start <= time);
    scene.captions.retain(|it| it.start <= time);
    scene.situations.retain(|it| it.start <= time);
    scene.incidents.retain(|it| it.start <= time);
    scene
}

/// The lines, from `from` on, that end a passage of a scene and start no other.
fn gaps(script: &Script, scene: usize, from: u32) -> impl Iterator<Item = u32> {
    let (scene, source) = (&script.scenes[scene], &script.source);
    let spans = scene.setting.iter().map(script::Text::span).chain(scene.elements.iter().map(extent_of));
    let lines = spans.map(|span| (source.line_of(span.start), source.line_of(span.end.saturating_sub(1))));
    let lines: Vec<_> = lines.collect();
    let mut gaps: Vec<_> = lines.array_windows().filter(|[one, next]| one.1 < next.0).map(|[one, _]| one.1).collect();
    gaps.retain(|&gap| gap >= from);
    gaps.into_iter().chain([lines.last().map_or(scene.line, |last| last.1)])
}

/// The text with a paragraph after one of its lines, and the lines that this then has.
fn inserted(text: &str, line: u32, words: &str) -> (String, RangeInclusive<u32>) {
    let end = text.match_indices('\n').nth((line as usize).saturating_sub(1)).map_or(text.len(), |(at, _)| at);
    let (before, after) = text.split_at(end);
    let runs_on = after.lines().nth(1).is_some_and(|next| !next.trim().is_empty());
    let gap = if runs_on || after.is_empty() { "\n" } else { "" };
    (format!("{before}\n\n{words}{gap}{after}"), line + 2..=line + 1 + words.lines().count() as u32)
}

/// Whether `text` is read as the original is, but for an addition of the right sort on `lines`.
fn is_only_added(original: &Script, text: &str, lines: &RangeInclusive<u32>, addition: &Addition) -> bool {
    let Ok((trial, _)) = script::read(text.as_bytes()) else { return false };
    let count = |script: &Script| script.scenes.iter().map(|it| it.setting.len() + it.elements.len()).sum::<usize>();
    let is_new = |span: script::Span| lines.contains(&trial.source.line_of(span.start));
    let scenes = || trial.scenes.iter();
    let new: Vec<_> = scenes().flat_map(|scene| &scene.elements).filter(|it| is_new(extent_of(it))).collect();
    let added = new.len() + scenes().flat_map(|scene| &scene.setting).filter(|it| is_new(it.span())).count();
    let is_spoken = new.iter().any(|element| matches!(element, Element::Speech(_)));
    (trial.form, trial.scenes.len()) == (original.form, original.scenes.len())
        && added > 0
        && count(&trial) == count(original) + added
        && (original.form == script::Form::Prose || is_spoken == matches!(addition, Addition::Line { .. }))
}
