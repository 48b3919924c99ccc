//! Who has a hat or a coat on, as they are put on and taken off.

use footlights_figure::person::{Dresser, Figure};
use footlights_library::Library;
use footlights_library::skill::Wrap;
use footlights_world::{Outerwear, PersonId, PlayedScene, Time};

/// One person's figure through a scene.
pub struct Dressing<'a> {
    dresser: Dresser<'a>,
    /// For the hat and for the coat: whether it is on as the scene opens, and each time that it goes on or comes off.
    changes: [(bool, Vec<(Time, bool)>); 2],
}

impl<'a> Dressing<'a> {
    pub fn plan(scene: &'a PlayedScene, who: PersonId, library: &'a Library) -> Self {
        let person = &scene.company[who.0];
        let changes = [(Wrap::Hat, Outerwear::Hat), (Wrap::Coat, Outerwear::Coat)].map(|(wrap, garment)| {
            let changes = scene.steps.iter().filter(|step| step.actor == who).filter_map(|step| {
                let skill = library.skill.get(&step.skill).filter(|it| [it.dons, it.doffs].contains(&Some(wrap)))?;
                Some((step.start + (step.end - step.start).scaled(skill.contact), skill.dons == Some(wrap)))
            });
            let changes: Vec<_> = changes.collect();
            // Whoever takes a hat off must have had one on, however they were cast.
            let at_first = changes.first().map_or(person.costume.worn(garment, library).is_some(), |&(_, on)| !on);
            (at_first, changes)
        });
        Self { dresser: Dresser::new(person, library), changes }
    }

    pub fn figure_at(&self, time: Time) -> &Figure {
        let [hat, coat] = self.changes.each_ref().map(|(at_first, changes)| {
            changes.iter().rfind(|&&(when, _)| when <= time).map_or(*at_first, |&(_, on)| on)
        });
        self.dresser.wearing(hat, coat)
    }
}
