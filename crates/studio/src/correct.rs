//! Writes a director's corrections into the set file, as text that they can read.

use std::sync::Mutex;

use footlights::backstage::{self, Backstage};
use footlights_script::Script;
use footlights_world::Point;
use serde::Serialize;
use ts_rs::TS;

use crate::draft::Draft;
use crate::project::{Document, Kind};
use crate::studio::Studio;
use crate::{Refusal, lock};

/// A change that has been saved, and can be undone.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Correction {
    /// What was done, to follow "Undo": `moving ADA`.
    pub label: String,
    /// The document that it is in, and the first line of that which changed.
    pub document: String,
    pub line: usize,
    pub revision: u64,
}

impl Studio {
    /// Has `rewrite` make a new text of the set file, and saves that unless it has a mistake in it.
    pub fn correct(
        &self,
        label: &str,
        rewrite: impl FnOnce(&Draft, &str) -> Result<String, Refusal>,
    ) -> Result<Correction, Refusal> {
        // Each is made from the text that the last one left.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = lock(&ONE_AT_A_TIME);
        let draft = self.fresh_draft()?;
        let set = draft.papers.first(Kind::Set).ok_or_else(|| {
            Refusal::new("a saved performance cannot be changed").with_hint("open its script instead")
        })?;
        let text = rewrite(&draft, &set.text)?;
        backstage::read_set_file(&text, &draft.papers.folder_of(set))?;
        self.rewrite(label, set, &text)
    }

    /// Saves a new text of any document, unless it has changed since it was `old`.
    pub fn rewrite(&self, label: &str, old: &Document, text: &str) -> Result<Correction, Refusal> {
        let line = 1 + old.text.lines().zip(text.lines()).take_while(|(old, new)| old == new).count();
        self.with_project(|project| {
            project.change(label, &old.name, &old.hash, text)?;
            Ok(Correction { label: label.to_owned(), document: old.name.clone(), line, revision: project.revision() })
        })
    }
}

impl Draft {
    pub fn script_to_pin(&self) -> Result<&Script, Refusal> {
        self.production.script().ok_or_else(|| {
            Refusal::new("a drama has no line that is sure to be played, so nothing can be pinned")
                .with_hint("export this story as Fountain, and correct that")
        })
    }

    /// A length in metres, in the set file's own units and no finer than anyone could stand.
    pub fn in_own_units(&self, metres: f32) -> f32 {
        (metres / self.production.pinned().unit.metres() * 20.0).round() / 20.0
    }

    pub fn point_in_own_units(&self, point: Point) -> [f32; 2] {
        point.to_array().map(|metres| self.in_own_units(metres))
    }
}
