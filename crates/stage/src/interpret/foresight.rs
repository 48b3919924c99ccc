//! Choices that are put off until it is known what will be asked for next.

use footlights_library::Library;
use footlights_library::action::{Action, Kind, Party};
use footlights_world::{Act, Hand, PersonId, Target, ThingId};

use super::Job;
use crate::boards::Boards;

impl Boards {
    /// The acts to come that someone has, with their scripts.
    fn plans_of<'a>(&'a self, who: PersonId, library: &'a Library) -> impl Iterator<Item = (&'a Act, &'a Action)> {
        let own = self.coming.iter().filter(move |act| act.actor.as_deref() == Some(self.name(who)));
        own.filter_map(|act| Some((act, library.action.get(&act.action)?)))
    }

    fn object_of(&self, act: &Act, who: PersonId) -> Option<Target> {
        self.bind(act.object.as_ref()?, who).ok()
    }

    /// The hand to take a thing in: the worse one, if the better will be wanted before the thing is let go.
    pub fn hand_to_take(&self, thing: ThingId, job: &mut Job) -> Option<Hand> {
        let (who, [_, worse]) = (job.actor, self.hands(job.actor));
        let is_it = |act: &Act| self.object_of(act, who).is_none_or(|object| object == Target::Thing(thing));
        let kept = self.plans_of(who, job.library);
        let mut kept = kept.take_while(|(act, action)| !(matches!(action.kind, Kind::Put | Kind::Give) && is_it(act)));
        let wanting = kept.find(|(act, action)| {
            let tools = &action.resources.tool;
            (!tools.is_empty() && !job.library.serves_as_any(&self.thing(thing).kind, tools))
                || (action.kind == Kind::Take && !is_it(act))
                || (action.kind == Kind::Touch && action.steps.iter().any(|task| task.by != Party::Actor))
        });
        let (next, _) = wanting.filter(|(act, _)| self.holdings(who).next().is_none() && !act.words.is_empty())?;
        let words = next.words.trim_end_matches(['.', ',', ';']);
        job.explain(&format!("The better hand is kept free for \"{words}\"."));
        Some(worse)
    }

    /// The seats that the script is about to give to others.
    pub fn seats_spoken_for(&self, job: &Job) -> Vec<Target> {
        let others =
            (0..self.actors.len()).map(PersonId).filter(|&other| other != job.actor && !self.coming.is_empty());
        let seat = |other: PersonId| {
            let (act, _) = self.plans_of(other, job.library).find(|(_, action)| action.kind == Kind::Sit)?;
            self.bind(&act.goal.as_ref()?.reference, other).ok()
        };
        others.filter_map(seat).collect()
    }

    /// Whether the next business that someone has is with this tool.
    pub fn will_use(&self, who: PersonId, tool: ThingId, library: &Library) -> bool {
        self.plans_of(who, library).next().is_some_and(|(act, action)| {
            library.serves_as_any(&self.thing(tool).kind, &action.resources.tool)
                || self.object_of(act, who) == Some(Target::Thing(tool))
        })
    }
}
