//! One story, told in prose with a few panels.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use footlights::backstage::drama::chronicle_of;
use footlights::backstage::{Backstage, Reel, Typesetter};
use footlights::{Production, ProseOptions};
use footlights_explore::log::Log;
use footlights_export::{escape, jpeg};
use footlights_world::{Line, Time};

use super::marked_up;

/// How far through its lines each panel is.
const PLACES: [f32; 4] = [0.1, 0.4, 0.7, 0.96];
/// Pixels to the point.
const SCALE: f32 = 1.7;
/// The letters of prose at each end, and behind the fold.
const SHOWN: usize = 500;
const MOST_FOLDED: usize = 20_000;
const MOST_ACTIONS: usize = 80;

pub struct Excerpt {
    /// Each with its words, its width over its height, and its JPEG.
    panels: Vec<(String, f32, Vec<u8>)>,
    paragraphs: Vec<String>,
    /// They go on to its end.
    is_whole: bool,
}

impl Excerpt {
    pub fn of(production: Production) -> Self {
        let scenes = (0..production.scene_count()).map(|scene| (scene, production.played(scene)));
        let lines = scenes.flat_map(|(index, scene)| scene.lines.iter().map(move |line| (index, line)));
        let lines: Vec<_> =
            lines.filter(|(_, line)| (4..=18).contains(&line.words.len()) && !line.speakers.is_empty()).collect();
        let mut chosen: Vec<_> = PLACES.iter().map(|place| (lines.len() as f32 * place) as usize).collect();
        chosen.dedup();
        let panels = chosen
            .into_iter()
            .filter_map(|at| lines.get(at))
            .filter_map(|&(scene, line)| panel(&production, scene, line));

        let (mut prose, mut options) = (Vec::new(), ProseOptions::default());
        // A whole play would be a book.
        options.to = chronicle_of(&production).is_none().then_some(std::time::Duration::from_secs(300));
        _ = production.write_prose(&options, &mut prose);
        let prose = String::from_utf8_lossy(&prose);
        let paragraphs = prose.split("\n\n").map(|paragraph| Vec::from_iter(paragraph.split_whitespace()).join(" "));
        let is_heading = |paragraph: &String| {
            production
                .play()
                .title()
                .is_some_and(|it| paragraph.to_lowercase().starts_with(&it.to_lowercase()) && !paragraph.contains('.'))
        };
        Self {
            panels: panels.collect(),
            is_whole: options.to.is_none(),
            paragraphs: paragraphs.skip_while(is_heading).filter(|it| !it.is_empty()).collect(),
        }
    }

    pub fn html(&self) -> String {
        let panels = self.panels.iter().map(|(words, aspect, jpeg)| {
            let source = format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg));
            format!("<img alt=\"{}\" style=\"flex:{aspect:.3}\" src=\"{source}\">", escape(words))
        });
        // Stories of one drama start alike, so the close is shown as well as the opening.
        let (opening, rest) = self.paragraphs.split_at(within(self.paragraphs.iter(), SHOWN));
        let closing = if self.is_whole { within(rest.iter().rev(), SHOWN) } else { 0 };
        let (middle, close) = rest.split_at(rest.len() - closing);
        let middle = match &middle[..within(middle.iter(), MOST_FOLDED)] {
            [] => String::new(),
            middle => format!("<details><summary>Read on</summary>{}</details>", told(middle)),
        };
        format!(
            "<div class=\"strip\">{}</div><div class=\"pair\"><div class=\"prose\">{}{middle}</div>\
             <div class=\"prose close\">{}</div></div>",
            panels.collect::<String>(),
            told(opening),
            told(close),
        )
    }
}

/// For a story of which there is only a log.
pub fn outline(log: &Log) -> String {
    let actions = log.actions.iter().take(MOST_ACTIONS).map(|action| {
        let words = [Some(&action.who), Some(&action.name), action.to.as_ref()]
            .into_iter()
            .flatten()
            .filter(|it| !it.is_empty());
        escape(&Vec::from_iter(words.map(String::as_str)).join(" "))
    });
    let more = if log.actions.len() > MOST_ACTIONS { " …" } else { "" };
    format!("<div class=\"prose\"><p>{}{more}</p></div>", actions.collect::<Vec<_>>().join(" · "))
}

/// How many paragraphs it takes to come to so many letters. A short one still takes up a line.
fn within<'p>(paragraphs: impl Iterator<Item = &'p String>, letters: usize) -> usize {
    let before = paragraphs.scan(0, |sum, it| Some(std::mem::replace(sum, *sum + it.len().max(70))));
    before.take_while(|&sum| sum < letters).count()
}

/// Thoughts are between underscores.
fn told(paragraphs: &[String]) -> String {
    paragraphs.iter().map(|it| format!("<p>{}</p>", marked_up(it, '_', "em"))).collect()
}

fn panel(production: &Production, scene: usize, line: &Line) -> Option<(String, f32, Vec<u8>)> {
    let reel = Reel::new(production.played(scene).clone(), production.own_library().clone(), Arc::default());
    let mut typesetter = Typesetter::new(None);
    let cutting = typesetter.set(&reel, (&[], &|origin| origin == line.origin), Vec::new(), false).pop()?;
    let picture = reel.print(&cutting.page, SCALE, Time::ZERO, &typesetter.fonts, &mut None);
    Some((cutting.text, cutting.page.size.x / cutting.page.size.y, jpeg(&picture, 78)))
}
