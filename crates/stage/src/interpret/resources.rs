//! Finds the parties that a direction leaves out: "He sits", "She gives it back", "He writes".

use footlights_library::action::{Action, Operation, Source, Task};
use footlights_world::{PersonId, Target, Thing, ThingId, Whereabouts};

use super::{Hitch, Job};
use crate::boards::{Boards, cheapest};

impl Boards {
    pub(super) fn find_resources(&self, action: &Action, job: &mut Job) {
        let (resources, who) = (&action.resources, job.actor);
        if resources.object == Some(Source::Partner) {
            job.object = job.object.or(job.goal);
        }
        job.object = job.object.or_else(|| self.supply(resources.object?, who));
        job.goal = job.goal.or_else(|| self.supply(resources.goal?, who));
        let is_tool = |thing: &Thing| job.library.serves_as_any(&thing.kind, &resources.tool);
        job.tool = match job.object {
            // The "page" that is turned is one of the book in hand.
            Some(Target::Thing(thing)) if is_tool(self.thing(thing)) => {
                let in_hand = self.holdings(who).find(|&(held, _)| is_tool(self.thing(held)));
                let named = job.object.take();
                in_hand
                    .filter(|_| self.holdings(who).all(|(held, _)| held != thing))
                    .map(|it| Target::Thing(it.0))
                    .or(named)
            }
            _ => self.handiest(who, is_tool).map(Target::Thing),
        };
    }

    fn supply(&self, source: Source, who: PersonId) -> Option<Target> {
        match source {
            Source::Held => self.holdings(who).last().map(|(thing, _)| Target::Thing(thing)),
            Source::Partner => self.partner_of(who).map(Target::Person),
            Source::Surface => self.handy_surface(who).map(Target::Thing),
            Source::Door => self.handiest(who, |thing| thing.doorway.is_some_and(|it| it.leaf)).map(Target::Thing),
        }
    }

    /// Of the things that suit, one that someone has about them, or else the nearest that nobody has.
    fn handiest(&self, who: PersonId, suits: impl Fn(&Thing) -> bool) -> Option<ThingId> {
        let trouble = |(id, _): (ThingId, &Thing)| match self.now.things[id.0] {
            Whereabouts::Held { by, .. } if by == who => Some((id, -2.0)),
            Whereabouts::Carried { by } if by == who => Some((id, -1.0)),
            Whereabouts::Resting { at, .. } => Some((id, at.truncate().distance(self.position(who)))),
            _ => None,
        };
        cheapest(self.things().filter(|(_, thing)| suits(thing)).filter_map(trouble), |it| it.1).map(|(id, _)| id)
    }

    /// Someone else's tool of the same sort.
    pub(super) fn tool_like(&self, tool: Option<Target>, who: PersonId) -> Option<Target> {
        let Target::Thing(tool) = tool? else { return None };
        self.handiest(who, |thing| thing.kind == self.thing(tool).kind).map(Target::Thing)
    }

    /// Finds what makes a task impossible before anyone has stirred for it.
    pub(super) fn check_parties(&self, task: &Task, job: &Job) -> Result<(), Hitch> {
        use Operation::*;
        match task.operation {
            PickUp | PutDown | HandOver | Throw | Drop if task.with.is_none() => self.check_portable(job.object, job),
            _ => Ok(()),
        }
    }

    pub(super) fn whereabouts_of(&self, target: Option<Target>) -> Option<Whereabouts> {
        if let Target::Thing(thing) = target? { Some(self.now.things[thing.0]) } else { None }
    }

    /// Puts a tool back in the pocket or on the table that it came from, unless it is about to be wanted again.
    pub(super) fn restore_tool(&mut self, was: Option<Whereabouts>, job: &mut Job) {
        const POCKET_SIZED: f32 = 0.3;
        let (Some(Target::Thing(tool)), Some(was)) = (job.tool, was) else { return };
        let (is_fetched, borrowed) = (self.now.things[tool.0] != was, &mut self.actors[job.actor.0].borrowed);
        let Some((_, was)) = borrowed.take().filter(|&(kept, _)| kept == tool).or(is_fetched.then_some((tool, was)))
        else {
            return;
        };
        if self.will_use(job.actor, tool, job.library) || self.actors[job.actor.0].claims.is_holding() {
            self.actors[job.actor.0].borrowed = Some((tool, was));
            return;
        }
        let (name, thing) = (self.name(job.actor), self.thing(tool));
        let mut errand = job.errand(job.actor, format!("{name} has done with the {}.", thing.name));
        errand.object = job.tool;
        errand.goal = match was {
            Whereabouts::Carried { by } if thing.size.max_element() < POCKET_SIZED => Some(Target::Person(by)),
            Whereabouts::Resting { at, .. } => {
                let bears = |it: &Thing| {
                    it.grip.is_none() && it.surface.is_some() && it.footprint().distance(at.truncate()) <= 0.0
                };
                let Some((table, _)) = self.things().find(|(_, it)| bears(it)) else { return };
                Some(Target::Thing(table))
            }
            _ => return,
        };
        // The scene need not wait for this, and nothing is lost if it cannot be done.
        _ = self.run("put", &mut errand);
    }
}
