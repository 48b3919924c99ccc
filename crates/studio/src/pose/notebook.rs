//! The file of the user's library that poses are saved in. Whatever else they have written there stays.

use std::sync::Arc;

use footlights::backstage::casting;
use footlights_library::Library;
use serde::Deserialize;
use toml_edit::{Decor, DocumentMut, Item, TableLike};
use ts_rs::TS;

use super::entries::{self, Entry, entries, names};
use super::phrases::Phrases;
use super::sketch::Sketch;
use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Request;
use crate::project::Document;
use crate::studio::Studio;

const FILE: &str = "poses.toml";
const OPENING: &str = "# Poses of your own. The studio's pose editor can open them again.\nformat = 1\n";
const LONGEST_NAME: usize = 60;

#[derive(Deserialize, TS)]
pub struct SavePose {
    name: String,
    /// Its name until now, if it has been saved before.
    was: Option<String>,
    /// What someone does in taking it up: `strikes a heroic pose`.
    phrases: Vec<String>,
    sketch: Sketch,
}

#[derive(Deserialize, TS)]
pub struct DeletePose {
    name: String,
}

impl Request for SavePose {
    type Reply = Correction;

    fn answer(self, studio: &Arc<Studio>) -> Result<Correction, Refusal> {
        let name = self.name.trim();
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Refusal::new(format!("a pose needs a name, of up to {LONGEST_NAME} letters")));
        }
        if self.sketch.is_empty() {
            return Err(Refusal::new("nothing is posed yet").with_hint("drag a hand, or move a slider"));
        }
        let notebook = Notebook::open(studio)?;
        let was = self.was.filter(|was| notebook.has(was));
        let others = notebook.library_without(was.as_deref());
        if names(name).iter().any(|(catalogue, name)| is_in(&others, catalogue, name)) {
            return Err(Refusal::new(format!("the library already has a \"{name}\"")).with_hint("choose another name"));
        }
        let phrases = Phrases::new(&self.phrases, &others)?;
        let text = rewritten(&notebook.file.text, was.as_deref(), &entries(name, &self.sketch, &phrases)?)?;
        phrases.prove(name, &loaded(others, &text)?)?;
        studio.rewrite(&format!("saving the pose “{name}”"), &notebook.file, &text)
    }
}

impl Request for DeletePose {
    type Reply = Correction;

    fn answer(self, studio: &Arc<Studio>) -> Result<Correction, Refusal> {
        let (notebook, name) = (Notebook::open(studio)?, self.name.as_str());
        if !notebook.has(name) {
            return Err(Refusal::stale(format!("you have no pose called \"{name}\" now")));
        }
        let text = rewritten(&notebook.file.text, Some(name), &[])?;
        loaded(notebook.library_without(Some(name)), &text)?;
        studio.rewrite(&format!("deleting the pose “{name}”"), &notebook.file, &text)
    }
}

pub struct Notebook {
    file: Document,
    /// Only what the file has.
    own: Library,
    library: footlights::Library,
}

impl Notebook {
    /// From now on the file is one of the project's, even if it is still to be made.
    fn open(studio: &Studio) -> Result<Self, Refusal> {
        let file = studio.with_project(|project| project.library_file(FILE))?;
        let (library, mut own) = (super::library(studio)?, Library::default());
        entries::add(&mut own, &file.text)?;
        Ok(Self { file, own, library })
    }

    /// The names of the poses that the editor can open.
    pub fn poses(studio: &Studio) -> Result<Vec<String>, Refusal> {
        let papers = studio.papers();
        if papers.name_of(&papers.library.join(FILE)).is_none() {
            return Ok(Vec::new());
        }
        let notebook = Self::open(studio)?;
        Ok(notebook.own.skill.keys().filter(|name| notebook.has(name)).cloned().collect())
    }

    fn has(&self, name: &str) -> bool {
        ["pose", "skill", "action"].iter().all(|catalogue| is_in(&self.own, catalogue, name))
    }

    fn library_without(&self, pose: Option<&str>) -> Library {
        let mut library = casting::entries(&self.library).clone();
        for (catalogue, name) in pose.into_iter().flat_map(names).filter(|(it, name)| is_in(&self.own, it, name)) {
            match catalogue {
                "sense" => drop(library.sense.remove(&name)),
                "action" => drop(library.action.remove(&name)),
                "skill" => drop(library.skill.remove(&name)),
                "pose" => drop(library.pose.remove(&name)),
                _ => drop(library.arm.remove(&name)),
            }
        }
        library
    }
}

fn is_in(library: &Library, catalogue: &str, name: &str) -> bool {
    match catalogue {
        "sense" => library.sense.contains_key(name),
        "action" => library.action.contains_key(name),
        "skill" => library.skill.contains_key(name),
        "pose" => library.pose.contains_key(name),
        _ => library.arm.contains_key(name),
    }
}

/// A library with the file's new text in it, if it would still load.
fn loaded(mut library: Library, text: &str) -> Result<Library, Refusal> {
    entries::add(&mut library, text)?;
    match library.faults().first() {
        Some(fault) => Err(Refusal::new(format!("the library would not load: {}", fault.message))),
        None => Ok(library),
    }
}

/// The file's text with `entries` in place of those of the pose that `was`.
fn rewritten(text: &str, was: Option<&str>, entries: &[Entry]) -> Result<String, Refusal> {
    let text = if text.trim().is_empty() { OPENING } else { text };
    let mut file: DocumentMut = text.parse().map_err(|error| Refusal::new(format!("{FILE}: {error}")))?;
    let (mut orphans, mut added) = (String::new(), String::new());
    for (catalogue, name) in was.into_iter().flat_map(names) {
        if !entries.iter().any(|entry| entry.catalogue == catalogue && entry.name == name) {
            file.get_mut(catalogue)
                .and_then(Item::as_table_like_mut)
                .into_iter()
                .for_each(|all| remove(all, &name, &mut orphans));
        }
    }
    for entry in entries {
        let all = file.get_mut(entry.catalogue).and_then(Item::as_table_like_mut);
        match all.and_then(|all| all.get_mut(&entry.name)?.as_table_like_mut()) {
            Some(table) => update(table, entry, &mut orphans),
            None => added += &entry.text(),
        }
    }
    let gap = if orphans.is_empty() { "" } else { "\n" };
    Ok(format!("{}\n{gap}{orphans}{added}", file.to_string().trim_end()))
}

fn update(table: &mut dyn TableLike, entry: &Entry, orphans: &mut String) {
    for (key, value) in &entry.keys {
        match (value.clone(), table.get_mut(key).and_then(Item::as_value_mut)) {
            (Some(mut value), Some(old)) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            (Some(value), None) => drop(table.insert(key, value.into())),
            (None, _) => remove(table, key, orphans),
        }
    }
}

/// Removes a key or a table, and adds the comments that went with it to `orphans`.
fn remove(table: &mut dyn TableLike, name: &str, orphans: &mut String) {
    let mut keep = |decor: Option<&Decor>| {
        let around = decor.into_iter().flat_map(|it| [it.prefix(), it.suffix()]).filter_map(|it| it?.as_str());
        let comments = around.flat_map(str::lines).map(str::trim).filter(|line| line.starts_with('#'));
        orphans.extend(comments.flat_map(|comment| [comment, "\n"]));
    };
    keep(table.key(name).map(|key| key.leaf_decor()));
    match table.remove(name) {
        Some(Item::Value(value)) => keep(Some(value.decor())),
        Some(Item::Table(mut inner)) => {
            keep(Some(inner.decor()));
            let keys: Vec<_> = inner.iter().map(|(key, _)| key.to_owned()).collect();
            keys.iter().for_each(|key| remove(&mut inner, key, orphans));
        }
        _ => {}
    }
}
