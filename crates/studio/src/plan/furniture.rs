//! Moves the pieces of the set, and draws regions on its floor.

use std::collections::BTreeMap;

use footlights::backstage::Backstage;
use footlights_casting::{ScenePin, ThingPin};
use footlights_world::{Mark, Point, Thing, name_key, same_name};
use toml_edit::Table;

use super::change::{Rewrite, not_pinned};
use super::{Subject, nth};
use crate::Refusal;
use crate::entry::{self, Entry, set};

impl<'a> Subject<'a> {
    pub(super) fn move_thing(self, index: usize, at: Point, facing: Option<f32>) -> Result<Rewrite, Refusal> {
        let thing = nth(&self.scene.set.things, index)?;
        if let Some(holder) = &thing.carried_by {
            return Err(Refusal::new(format!("{holder} has the {} as the scene opens", thing.name)));
        }
        let known = self.entries_of_things().remove(&index);
        let entry = known.map_or_else(|| Entry::new(list_for(thing)), |(entry, _)| entry);
        let text = entry.changed(self.text(), |table| {
            if known.is_none() {
                set(table, "name", &thing.name);
                if thing.kind != thing.name && self.draft.production.entries().thing.contains_key(&thing.kind) {
                    set(table, "kind", &thing.kind);
                }
                self.keep_to_the_scene(table);
                set(table, "from", entry::point(self.draft, thing.at.truncate()));
            }
            set(table, "at", entry::point(self.draft, at));
            if let Some(facing) = facing.filter(|_| entry.list != "entrance") {
                set(table, "facing", entry::degrees(facing));
            }
        })?;
        let verb = if at.distance(thing.at.truncate()) < 0.02 { "turning" } else { "moving" };
        Ok(Rewrite::in_view(format!("{verb} the {}", thing.name.replace('-', " ")), text))
    }

    pub(super) fn put_back(self, index: usize) -> Result<Rewrite, Refusal> {
        let name = format!("the {}", nth(&self.scene.set.things, index)?.name.replace('-', " "));
        let (entry, pin) = self.entries_of_things().remove(&index).ok_or_else(|| not_pinned(&name))?;
        // A prop that the set file brings in is still wanted, wherever there is room for it.
        let text = match entry.list == "prop" && pin.from.is_none() {
            true => entry.changed(self.text(), |prop| prop.retain(|key, _| key != "at" && key != "facing"))?,
            false => entry.removed(self.text())?,
        };
        Ok(Rewrite::in_view(format!("unpinning {name}"), text))
    }

    pub(super) fn set_mark(
        self,
        index: Option<usize>,
        name: &str,
        at: Point,
        size: Option<Point>,
    ) -> Result<Rewrite, Refusal> {
        let (name, marks) = (name.trim(), &self.scene.set.marks);
        if name_key(name).is_empty() {
            return Err(Refusal::new("a region needs a name").with_hint("use words that a sentence could call it by"));
        }
        let old = index.map(|index| nth(marks, index)).transpose()?;
        let is_taken = |mark: &Mark| same_name(&mark.name, name) && self.entry_of_mark(mark).is_some();
        if old.is_none_or(|old| !same_name(&old.name, name)) && name != Mark::SHELTER && marks.iter().any(is_taken) {
            return Err(Refusal::new(format!("this scene has a \"{name}\" already")).with_hint("choose another name"));
        }
        let known = old.and_then(|mark| self.entry_of_mark(mark));
        let entry = known.unwrap_or(Entry::new(if size.is_some() { "region" } else { "mark" }));
        let text = entry.changed(self.text(), |table| {
            set(table, "name", name);
            if known.is_none() {
                self.keep_to_the_scene(table);
            }
            set(table, "at", entry::point(self.draft, at));
            if let Some(size) = size {
                set(table, "size", entry::point(self.draft, size));
            }
        })?;
        let verb = if old.is_some() { "changing" } else { "drawing" };
        Ok(Rewrite::in_view(format!("{verb} “{name}”"), text))
    }

    pub(super) fn remove_mark(self, index: usize) -> Result<Rewrite, Refusal> {
        let mark = nth(&self.scene.set.marks, index)?;
        let entry = self.entry_of_mark(mark).ok_or_else(|| not_pinned(&mark.name))?;
        Ok(Rewrite::in_view(format!("removing “{}”", mark.name), entry.removed(self.text())?))
    }

    /// The entries that say where things are, by the places of those among the set's things.
    pub(super) fn entries_of_things(self) -> BTreeMap<usize, (Entry, &'a ThingPin)> {
        let (pinned, library) = (self.draft.production.pinned(), self.draft.production.entries());
        let lists = [("entrance", &pinned.entrances), ("mark", &pinned.marks), ("prop", &pinned.props)];
        let all = lists.into_iter().flat_map(|(list, pins)| (0..).map(move |at| Entry::at(list, at)).zip(pins));
        let mut all: Vec<_> = all.filter(|(_, pin)| self.is_for_it(pin.scene.as_ref())).collect();
        // Of two for one thing, the later here has the last word.
        all.sort_by_key(|(_, pin)| (pin.from.is_some(), pin.scene.is_some()));
        let find = |(entry, pin): (Entry, &'a ThingPin)| {
            let could_be = |(_, thing): &(usize, &Thing)| match pin.from {
                Some(_) => pin.is_of(thing, library),
                None => thing.name == pin.name,
            };
            let at = pin.at?;
            let like = self.scene.set.things.iter().enumerate().filter(could_be);
            let distances = like.map(|(index, thing)| (index, thing.at.truncate().distance(at)));
            Some((distances.min_by(|one, other| one.1.total_cmp(&other.1))?.0, (entry, pin)))
        };
        all.into_iter().filter_map(find).collect()
    }

    pub(super) fn entry_of_mark(self, mark: &Mark) -> Option<Entry> {
        let pinned = self.draft.production.pinned();
        if mark.size.is_some() {
            let index = pinned.regions.iter().position(|it| it.mark == *mark && self.is_for_it(it.scene.as_ref()));
            return Some(Entry::at("region", index?));
        }
        let is_it = |it: &ThingPin| it.name == mark.name && it.at == Some(mark.at) && self.is_for_it(it.scene.as_ref());
        Some(Entry::at("mark", pinned.marks.iter().position(is_it)?))
    }

    fn is_for_it(self, scene: Option<&ScenePin>) -> bool {
        scene.is_none_or(|scene| scene.covers(&self.scene.heading, self.draft.production.entries()))
    }

    fn keep_to_the_scene(self, table: &mut Table) {
        if !name_key(&self.scene.heading).is_empty() {
            set(table, "scene", &self.scene.heading);
        }
    }
}

fn list_for(thing: &Thing) -> &'static str {
    match (thing.doorway, thing.grip) {
        (Some(_), _) => "entrance",
        (_, Some(_)) => "prop",
        _ => "mark",
    }
}
