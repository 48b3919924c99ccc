//! Who has a hat or a coat on, as they are put on and taken off.

use std::sync::Arc;

use footlights_figure::person::{Detail, Dresser, Figure};
use footlights_figure::rig::Skeleton;
use footlights_library::Library;
use footlights_library::skill::Wrap;
use footlights_world::{Outerwear, Time};

use crate::course::Course;

/// One person's figure through a scene.
pub struct Dressing<'a> {
    dresser: Dresser<'a>,
    /// For the hat and for the coat: whether it is on as the scene opens, and each time that it goes on or comes off.
    changes: [(bool, Vec<(Time, bool)>); 2],
}

impl<'a> Dressing<'a> {
    pub fn plan(course: Course<'_, 'a>, library: &'a Library) -> Self {
        let person = course.person();
        let changes = [(Wrap::Hat, Outerwear::Hat), (Wrap::Coat, Outerwear::Coat)].map(|(wrap, garment)| {
            let changes = course.part().steps.iter().filter_map(|step| {
                let skill = library.skill.get(&step.skill).filter(|it| [it.dons, it.doffs].contains(&Some(wrap)))?;
                Some((step.start.towards(step.end, skill.contact), skill.dons == Some(wrap)))
            });
            let changes: Vec<_> = changes.collect();
            // Whoever takes a hat off must have had one on, however they were cast.
            let at_first = changes.first().map_or(person.costume.worn(garment, library).is_some(), |&(_, on)| !on);
            (at_first, changes)
        });
        Self { dresser: Dresser::new(person, library), changes }
    }

    pub fn figure_at(&self, time: Time, detail: Detail) -> Arc<Figure> {
        let [hat, coat] = self.wearing_at(time);
        self.dresser.wearing(hat, coat, detail)
    }

    pub fn skeleton(&self, library: &Library) -> Skeleton {
        let [hat, coat] = self.wearing_at(Time::ZERO);
        Figure::skeleton_of(&self.dresser.dressed(hat, coat), library)
    }

    pub fn put_away(&self) {
        self.dresser.put_away();
    }

    /// The hat, and the coat.
    pub fn wearing_at(&self, time: Time) -> [bool; 2] {
        self.changes.each_ref().map(|(at_first, changes)| {
            changes.iter().rfind(|&&(when, _)| when <= time).map_or(*at_first, |&(_, on)| on)
        })
    }
}
