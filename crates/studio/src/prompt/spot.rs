//! Makes "there" mean the very spot of floor that was clicked.
//!
//! Someone who goes there is pinned, so the script reads as a director would have written it. Anything else needs a
//! name to go by, and so a mark.

use footlights::backstage::{self, Addition, Backstage, Interjection};
use footlights::{Pin, SetFile};
use footlights_library::action::Kind as Doing;
use footlights_world::{Request, same_name};

use super::Hearing;
use super::statement::Statement;
use crate::entry::{numbers, with_entry};
use crate::project::Kind;

const MOVES: [Doing; 7] = [Doing::Enter, Doing::Exit, Doing::Move, Doing::Sit, Doing::Stand, Doing::Kneel, Doing::Lie];

impl Hearing<'_> {
    /// Has `write` add a statement to the script. Gives what was added, and what there is to tell of its spot.
    pub(super) fn spot_on(
        &self,
        Statement { addition, spot }: Statement,
        write: impl Fn(&Addition) -> Result<Interjection, String>,
    ) -> Result<(Addition, Interjection, String), String> {
        let rough = write(&addition)?;
        let (Some(spot), Addition::Direction(words)) = (spot, &addition) else {
            return Ok((addition, rough, String::new()));
        };
        let (at, production) = (self.draft.point_in_own_units(spot.at), &rough.production);
        let intents = production.understanding().into_iter().flat_map(|it| &it.scenes[self.scene].intents);
        let asked: Vec<_> = intents.filter(|it| rough.lines.contains(&it.origin.line)).map(|it| &it.request).collect();
        let is_a_move = |action| production.entries().action.get(action).is_some_and(|it| MOVES.contains(&it.kind));
        let mover = match asked.last() {
            Some(Request::Act(act)) if is_a_move(&act.action) => act.actor.clone(),
            _ => None,
        };
        if mover.is_some() {
            let mut pin = Pin::default();
            (pin.line, pin.who, pin.at) = (*rough.lines.start() as usize, mover, Some(at));
            let set_file = production.set_file().with_pin(production.play(), &pin).map_err(cannot)?;
            return Ok((addition, self.with_set(rough, set_file)?, " A pin holds the very spot.".to_owned()));
        }

        let (name, is_acted) =
            (self.free_name(), asked.iter().any(|it| matches!(it, Request::Act(_) | Request::Ensemble(_))));
        let marked = spot.marked(words, &name).filter(|_| is_acted).map(Addition::Direction);
        let Some((marked, set)) = marked.zip(self.draft.papers.first(Kind::Set)) else {
            return Ok((addition, rough, " Drag it on the plan to put it on the very spot.".to_owned()));
        };
        let heading = &self.draft.production.played(self.scene).heading;
        let text = with_entry(&set.text, "mark", &name, |mark| {
            mark["at"] = numbers(at).into();
            mark.extend((!heading.is_empty()).then_some(("scene", heading.as_str())));
        });
        let text = text.map_err(cannot)?;
        let set_file = backstage::read_set_file(&text, &self.draft.papers.folder_of(set)).map_err(cannot)?;
        let interjection = self.with_set(write(&marked)?, set_file)?;
        Ok((marked, interjection, format!(" I marked it in the set file as \"{name}\".")))
    }

    fn with_set(&self, interjection: Interjection, set_file: SetFile) -> Result<Interjection, String> {
        let production = backstage::restaged(&self.draft.production, &interjection.text, set_file).map_err(cannot)?;
        Ok(Interjection { production, ..interjection })
    }

    /// A direction can name a mark by only one word. It must not be one that the script uses for something else.
    fn free_name(&self) -> String {
        let (marks, script) = (&self.draft.production.pinned().marks, self.draft.locator().text().to_lowercase());
        let is_free = |name: &String| {
            !marks.iter().any(|mark| same_name(&mark.name, name)) && !script.contains(&format!("the {name}"))
        };
        let numbered = (2..=usize::MAX).map(|number| format!("spot-{number}"));
        std::iter::once("spot".to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }
}

fn cannot(reason: impl std::fmt::Display) -> String {
    format!("I can't write that spot in the set file: {reason}.")
}
