//! What a narrator adds to a scene, as captions.

use footlights_library::Library;
use footlights_world::{PersonId, PlayedScene, Time};

use super::parcel::{Parcel, Source, written};

/// A scene that has one is seen from one point of view, and so nobody's thoughts are in it but those of its remarks.
#[derive(Debug, Clone, Default)]
pub struct Commentary {
    /// The place and the hour, in place of the scene's heading; and then anything else for the first panel.
    pub opening: Vec<String>,
    /// In order.
    pub remarks: Vec<Remark>,
    /// The title of the story's ending, for a last panel.
    pub ending: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Remark {
    pub text: String,
    pub role: Role,
    /// Of what it tells.
    pub start: Time,
    pub end: Time,
}

/// What a remark is there for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It tells what no picture would.
    Narration,
    /// It says what a picture shows of someone, and so is used only for a panel that would have no words.
    Legend(Option<PersonId>),
    Thought(PersonId),
}

impl Commentary {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let remarks = self.remarks.iter().map(|remark| &remark.text);
        self.opening.iter().chain(remarks).chain(&self.ending).map(String::as_str)
    }

    /// Whether its narration tells of a time.
    pub(super) fn covers(&self, time: Time) -> bool {
        self.remarks.iter().any(|it| it.role == Role::Narration && (it.start..it.end).contains(&time))
    }

    /// The captions of each remark that must be lettered. A thought is signed when its thinker is new to the scene.
    pub(super) fn runs<'a>(&self, scene: &PlayedScene, library: &'a Library) -> Vec<(Time, Vec<Parcel<'a>>)> {
        let mut thinker = None;
        let run = |Remark { text, role, start, end }: &Remark| match *role {
            Role::Legend(_) => None,
            Role::Narration => Some((*start, written(text, &library.balloon["caption"], *start..*end))),
            Role::Thought(who) => {
                let mut parcels = written(text, &library.balloon["inner-voice"], *start..*start);
                parcels.iter_mut().for_each(|parcel| parcel.source = Source::People(vec![who]));
                let is_new = thinker.replace(who) != Some(who);
                parcels.first_mut()?.name = is_new.then(|| scene.company[who.0].name.clone());
                Some((*start, parcels))
            }
        };
        self.remarks.iter().filter_map(run).collect()
    }
}
