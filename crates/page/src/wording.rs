//! Small turns of phrase that the book, the comic and the graph share.

use footlights_world::{Line, PlayedScene};

/// A scene that has none goes by its number.
pub(crate) fn heading_of(scene: &PlayedScene) -> String {
    if scene.heading.trim().is_empty() { format!("Scene {}", scene.number) } else { scene.heading.clone() }
}

/// "ADA & BEN".
pub(crate) fn speakers_of(line: &Line, scene: &PlayedScene) -> String {
    scene.cue_of(line)
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
