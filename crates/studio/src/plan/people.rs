//! Pins people where they are dragged to, and their walks to the ways that they are bent.

use footlights::backstage::Backstage;
use footlights_script::Span;
use footlights_world::{Cause, Effect, PersonId, Point, Posture, Step, Time, same_name};
use toml_edit::{Array, Table};

use super::change::{Rewrite, Sight, not_pinned};
use super::pinning::{Tenure, is_a_cross};
use super::{Subject, nth};
use crate::Refusal;
use crate::entry::{self, Entry, set, with_entry};

/// For this long after someone gets to their pin, to drag them is to think again about it.
const SECOND_THOUGHTS: Time = Time::millis(600);
/// The metres that furniture keeps from a starting place.
const ELBOW_ROOM: f32 = 0.35;
/// The keys of which a pin must have one.
const FIXES: [&str; 5] = ["at", "via", "facing", "delay", "seconds"];

/// What is not given stays as it is.
pub struct Wish {
    pub at: Option<Point>,
    pub facing: Option<f32>,
    pub via: Option<Vec<Point>>,
}

impl Subject<'_> {
    pub(super) fn place_person(self, who: PersonId, time: Time, wish: &Wish) -> Result<Rewrite, Refusal> {
        let name = self.role(who)?;
        let label = format!("{} {name}", if wish.at.is_some() { "moving" } else { "turning" });
        let tenures = self.tenures();
        let is_fresh = |it: &&Tenure| it.who == who && (it.during.start..=it.arrival + SECOND_THOUGHTS).contains(&time);
        let is_under_way = |it: &&Step| it.actor == who && (it.start..it.end).contains(&time) && is_a_cross(it);

        let (text, offset) = if let Some(tenure) = tenures.iter().rfind(is_fresh) {
            (self.amend(tenure, wish)?, tenure.offset)
        } else if let Some(walk) = self.scene.steps.iter().find(is_under_way) {
            self.take_over(walk, wish)?
        } else if self.is_at_the_start(who, time, wish) {
            let text = with_entry(self.text(), "character", name, |character| self.write(wish, character))?;
            return Ok(Rewrite::in_view(label, text));
        } else {
            self.add_pin(who, self.words_to_move(who, time)?, wish)?
        };
        Ok(Rewrite { label, text, sight: Sight::Arrival { who, offset } })
    }

    pub(super) fn shape_walk(self, index: usize, wish: &Wish) -> Result<Rewrite, Refusal> {
        let step = nth(&self.scene.steps, index)?;
        let (who, name) = (step.actor, self.role(step.actor)?);
        let (text, offset) = match self.tenures().iter().find(|tenure| tenure.steps.contains(&index)) {
            Some(tenure) => (self.amend(tenure, wish)?, tenure.offset),
            None => self.take_over(step, wish)?,
        };
        let is_still_pinned = wish.at.is_some() || wish.via.as_ref().is_some_and(|via| !via.is_empty());
        let sight = if is_still_pinned { Sight::Walk { who, offset } } else { Sight::Here };
        Ok(Rewrite { label: format!("changing the path of {name}"), text, sight })
    }

    pub(super) fn unpin_person(self, who: PersonId, time: Time) -> Result<Rewrite, Refusal> {
        let name = self.role(who)?;
        let text = match self.tenures().iter().rfind(|it| it.who == who && it.during.contains(&time)) {
            Some(tenure) => Entry::at("pin", tenure.index).removed(self.text())?,
            None if self.starting_tenure(who).is_some_and(|during| during.contains(&time)) => {
                with_entry(self.text(), "character", name, |it| it.retain(|key, _| key != "at" && key != "facing"))?
            }
            None => return Err(not_pinned(name)),
        };
        Ok(Rewrite::in_view(format!("unpinning {name}"), text))
    }

    pub(super) fn unpin_walk(self, index: usize) -> Result<Rewrite, Refusal> {
        let step = nth(&self.scene.steps, index)?;
        self.unpin_person(step.actor, step.start)
    }

    /// The name of someone who can be pinned.
    fn role(&self, who: PersonId) -> Result<&str, Refusal> {
        self.script()?;
        let person = &self.scene.company[who.0];
        let one_of_many =
            || Refusal::new("one of a crowd cannot be pinned").with_hint("draw a region, and send the group there");
        person.group.is_none().then_some(person.name.as_str()).ok_or_else(one_of_many)
    }

    /// Whether it is their starting place that is meant. That holds in every scene, so this must be their only one.
    fn is_at_the_start(self, who: PersonId, time: Time, wish: &Wish) -> bool {
        let name = &self.scene.company[who.0].name;
        let scenes = self.draft.production.understanding().into_iter().flat_map(|it| &it.scenes);
        let appearances = scenes.filter(|it| it.brief.company.iter().any(|role| same_name(&role.name, name))).count();
        let is_standing = self.scene.opening.people[who.0].is_some_and(|it| it.posture == Posture::Standing);
        // Furniture would make way for a starting place, where a pin has them sit on it or stand beside it.
        let is_clear = |at: Point| {
            self.scene.set.places.iter().any(|place| place.floor().distance(at) < 0.0)
                && self.scene.set.things.iter().all(|it| !it.solid || it.footprint().distance(at) > ELBOW_ROOM)
        };
        let is_before_all = self.scene.beats.first().is_none_or(|beat| time < beat.start) || time == Time::ZERO;
        is_before_all && appearances == 1 && is_standing && wish.at.is_none_or(is_clear)
    }

    fn take_over(self, walk: &Step, wish: &Wish) -> Result<(String, u32), Refusal> {
        // A walk that no direction asks for would not be made once there is a pin, so the pin must say where it ends.
        let is_directed = matches!(walk.cause, Cause::Direction | Cause::Need)
            && self.scene.lines.iter().all(|line| line.origin.id != walk.origin.id);
        let end = match &walk.effect {
            Effect::Walk { path, .. } if !is_directed => path.last().map(|spot| spot.truncate()),
            _ => None,
        };
        let at = wish.at.or(end);
        self.add_pin(walk.actor, self.words_of_walk(walk)?, &Wish { at, via: wish.via.clone(), ..*wish })
    }

    /// Gives the new text, and where in the script the pin is.
    fn add_pin(self, who: PersonId, words: Span, wish: &Wish) -> Result<(String, u32), Refusal> {
        let (mut pin, production) = (self.pin_at(words)?, &self.draft.production);
        pin.who = Some(self.scene.company[who.0].name.clone());
        pin.at = wish.at.map(|at| self.draft.point_in_own_units(at));
        pin.via = wish.via.iter().flatten().map(|&at| self.draft.point_in_own_units(at)).collect();
        pin.facing = wish.facing.map(|facing| facing.round().rem_euclid(360.0));
        Ok((production.set_file().with_pin(production.play(), &pin)?.text().to_owned(), words.start))
    }

    fn amend(self, tenure: &Tenure, wish: &Wish) -> Result<String, Refusal> {
        Entry::at("pin", tenure.index).changed(self.text(), |pin| {
            self.write(wish, pin);
            if !FIXES.iter().any(|key| pin.contains_key(key)) {
                return pin.clear();
            }
            // What it fixes is easier to find above the words that say where it is.
            let rank = |key: &str| (key != "who", !FIXES.contains(&key));
            pin.sort_values_by(|one, _, other, _| rank(one.get()).cmp(&rank(other.get())));
        })
    }

    fn write(self, wish: &Wish, table: &mut Table) {
        if let Some(at) = wish.at {
            set(table, "at", entry::point(self.draft, at));
        }
        if let Some(facing) = wish.facing {
            set(table, "facing", entry::degrees(facing));
        }
        match wish.via.as_deref() {
            Some([]) => drop(table.remove("via")),
            Some(via) => set(table, "via", Array::from_iter(via.iter().map(|&at| entry::point(self.draft, at)))),
            None => {}
        }
    }
}
