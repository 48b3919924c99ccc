//! Keeps a person's figure in the state of dress, and the detail, in which it was last wanted.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use footlights_library::Library;
use footlights_world::{Outerwear, Person};

use super::{Detail, Figure};

/// A person with and without a hat, with and without a coat or cloak, and from near and far.
///
/// A figure is modelled when it is asked for, and all have the same joints, so one pose fits them all.
/// [`Costume::worn`](footlights_world::Costume::worn) tells how the person starts.
#[derive(Debug)]
pub struct Dresser<'a> {
    person: &'a Person,
    library: &'a Library,
    /// It saves time, and makes no difference to a picture.
    kept: Mutex<Option<Kept>>,
}

#[derive(Debug)]
struct Kept {
    outerwear: [bool; 2],
    detail: Detail,
    figure: Arc<Figure>,
}

impl<'a> Dresser<'a> {
    pub fn new(person: &'a Person, library: &'a Library) -> Self {
        Self { person, library, kept: Mutex::default() }
    }

    /// Someone who was cast without a hat or a coat is given the spare one of their costume.
    pub fn wearing(&self, hat: bool, coat: bool, detail: Detail) -> Arc<Figure> {
        let (mut kept, outerwear) = (self.kept(), [hat, coat]);
        kept.take_if(|kept| (kept.outerwear, kept.detail) != (outerwear, detail));
        let model =
            || Kept { outerwear, detail, figure: Figure::new(&self.dressed(hat, coat), detail, self.library).into() };
        Arc::clone(&kept.get_or_insert_with(model).figure)
    }

    /// The person, with hat and coat on or off.
    pub fn dressed(&self, hat: bool, coat: bool) -> Person {
        let mut person = self.person.clone();
        for (what, is_on) in Outerwear::ALL.into_iter().zip([hat, coat]) {
            if is_on { person.costume.don(what, self.library) } else { person.costume.doff(what, self.library) }
        }
        person
    }

    /// Frees a figure that takes much memory. A crowd could not all keep theirs.
    pub fn put_away(&self) {
        self.kept().take_if(|kept| !kept.detail.is_rough());
    }

    fn kept(&self) -> MutexGuard<'_, Option<Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
