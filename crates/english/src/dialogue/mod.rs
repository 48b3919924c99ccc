//! The English of `footlights direct`: questions about a scene as it stands, and what was made of a statement.
//!
//! Invariant: a statement is not understood here. It joins the script and is read as any direction is, so that a saved
//! dialogue plays as it was directed.

mod claim;
mod colours;
mod doings;
mod doubt;
mod groups;
mod hearing;
mod naming;
mod phrase;
mod pointing;
mod question;
mod review;
mod standing;
mod words;

use footlights_library::Library;
use footlights_world::{PersonId, PlayedScene, Target, Tracks};

pub use doubt::Doubt;
pub use hearing::{Command, Utterance};
pub use pointing::{BareSpot, Pointing, SpeltOut};

use crate::lexicon::Lexicon;

/// Watches a scene to its end, and can then talk about it.
pub struct Prompter<'a> {
    scene: &'a PlayedScene,
    tracks: Tracks<'a>,
    library: &'a Library,
    lexicon: Lexicon<'a>,
}

/// What has lately been spoken of, which is what pronouns mean. It outlasts a scene being played again.
#[derive(Debug, Clone, Default)]
pub struct Recollection {
    /// By name, the latest first.
    people: Vec<String>,
    /// Those who were last named together, as in "Ada and Ben".
    pair: Vec<String>,
    /// As [`Prompter::name`] gave it.
    thing: Option<String>,
}

impl<'a> Prompter<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library) -> Self {
        Self { scene, tracks: Tracks::new(scene), library, lexicon: Lexicon::new(library) }
    }

    /// Those who have names. The rest are spoken of by their groups.
    fn people(&self) -> impl Iterator<Item = PersonId> + use<'a> {
        self.scene.company.iter().enumerate().filter(|(_, person)| person.group.is_none()).map(|(who, _)| PersonId(who))
    }

    /// Takes note of the people and things of a sentence. The first of each is the likeliest to be spoken of again.
    fn recall(&self, targets: &[Target], recollection: &mut Recollection) {
        for &target in targets.iter().rev() {
            match target {
                Target::Person(who) => {
                    let name = &self.scene.company[who.0].name;
                    recollection.people.retain(|other| other != name);
                    recollection.people.insert(0, name.clone());
                    recollection.pair.clear();
                }
                Target::Thing(_) => recollection.thing = Some(self.name(target)),
                _ => {}
            }
        }
    }
}
