//! Keeps a person's figure in each state of dress.

use std::sync::OnceLock;

use footlights_library::Library;
use footlights_world::{Outerwear, Person};

use super::Figure;

/// A person with and without a hat, and with and without a coat or cloak.
///
/// Each figure is modelled when it is first asked for, and all have the same joints, so one pose fits them all.
/// [`Costume::worn`](footlights_world::Costume::worn) tells how the person starts.
#[derive(Debug)]
pub struct Dresser<'a> {
    person: &'a Person,
    library: &'a Library,
    figures: [[OnceLock<Figure>; 2]; 2],
}

impl<'a> Dresser<'a> {
    pub fn new(person: &'a Person, library: &'a Library) -> Self {
        Self { person, library, figures: Default::default() }
    }

    /// The figure as the person was cast.
    pub fn as_cast(&self) -> &Figure {
        let [hat, coat] = Outerwear::ALL.map(|what| self.person.costume.worn(what, self.library).is_some());
        self.wearing(hat, coat)
    }

    /// Someone who was cast without a hat or a coat is given the spare one of their costume.
    pub fn wearing(&self, hat: bool, coat: bool) -> &Figure {
        self.figures[usize::from(hat)][usize::from(coat)].get_or_init(|| {
            let mut person = self.person.clone();
            for (what, is_on) in Outerwear::ALL.into_iter().zip([hat, coat]) {
                if is_on { person.costume.don(what, self.library) } else { person.costume.doff(what, self.library) }
            }
            Figure::new(&person, self.library)
        })
    }
}
