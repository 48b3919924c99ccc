//! Has the narrator write a comic's captions.

use footlights_english::{Strand, Told, Viewpoint};
use footlights_page::comic::{Commentary, Remark, Role};
use footlights_world::Time;

use crate::production::Billed;
use crate::{Error, Production};

impl Production {
    /// One for each scene, or none at all for a script that is seen through nobody's eyes.
    pub(super) fn commentaries(&self, observer: Option<&str>, scenes: &[Billed]) -> Result<Vec<Commentary>, Error> {
        if observer.is_none() && self.chronicle().is_none() {
            return Ok(Vec::new());
        }
        let scenes: Vec<_> = scenes.iter().map(|&(_, scene)| scene).collect();
        // The pictures show every scene, so the captions go where the observer does not.
        let viewpoint = Viewpoint { role: self.observer(observer, &scenes)?, is_strict: false, is_piecemeal: true };
        let mut narrator = self.narrator(viewpoint);
        let mut told: Vec<_> =
            scenes.iter().map(|scene| narrator.tell(scene, self.chronicle(), Time::ZERO..Time::NEVER)).collect();
        if let Some(last) = told.last_mut().filter(|_| self.has_the_last_scene()) {
            last.extend(narrator.ending(self.chronicle()));
        }
        Ok(told.into_iter().map(commentary).collect())
    }
}

pub(crate) fn commentary(told: Vec<Told>) -> Commentary {
    let mut commentary = Commentary::default();
    for Told { start, end, strand, about, text, .. } in told {
        let mut remark = |role, text| commentary.remarks.push(Remark { text, role, start, end });
        match (strand, about) {
            (Strand::Opening, _) => commentary.opening.push(text),
            (Strand::Ending, _) => commentary.ending = Some(text),
            (Strand::Action, _) => remark(Role::Narration, text),
            (Strand::Business, who) => remark(Role::Legend(who), text),
            (Strand::Thought, Some(who)) => remark(Role::Thought(who), text),
            (Strand::Setting | Strand::Speech | Strand::Thought | Strand::Tag, _) => {}
        }
    }
    commentary
}
