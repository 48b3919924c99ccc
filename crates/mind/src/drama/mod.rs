//! A drama that is ready to be played: `read` into its book, its company cast and its sets built by `mounting`, and its
//! passages understood by `passage`. `lint` finds what is allowed but can hardly be meant.

mod inventory;
mod lint;
mod mistake;
pub(crate) mod model;
mod mounting;
pub(crate) mod names;
pub(crate) mod passage;
mod read;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use footlights_casting::SetFile;
use footlights_english::Linguist;
use footlights_library::Library;
use footlights_stage::Blocking;
use footlights_world::{Dice, Person, PersonId, same_name};

use crate::affairs::Shared;
use crate::formula::{Effect, Formula, Formulas, Parties};
pub use inventory::Condition;
pub(crate) use mistake::At;
pub use mistake::{Gravity, Mistake, Page};
use model::Book;
use mounting::{House, Troupe};
use names::Names;
use passage::Prompter;

/// The page that every drama has.
pub const MAIN_FILE: &str = "drama.toml";

/// What an author wrote, from which any number of stories can be played, on any number of threads.
pub struct Drama<'l> {
    pub(crate) library: &'l Library,
    pub(crate) book: Book,
    pub(crate) names: Arc<Names>,
    pub(crate) troupe: Troupe,
    /// For each place.
    pub(crate) houses: Vec<House>,
    pub(crate) prompter: Prompter<'l>,
    pages: Vec<Page>,
    formulas: Formulas,
    fingerprint: u64,
    /// Some mistakes come to light only in the playing.
    remarks: Mutex<BTreeSet<Mistake>>,
}

/// What a director adds to a drama.
#[derive(Debug, Clone, Default)]
pub struct Direction {
    pub set_file: SetFile,
    pub blocking: Blocking,
}

impl<'l> Drama<'l> {
    /// The first of the pages is the [`MAIN_FILE`]. If it cannot be played, this gives every error that was found.
    pub fn new(pages: Vec<Page>, direction: &Direction, library: &'l Library) -> Result<Self, Vec<Mistake>> {
        let in_order = |mut mistakes: Vec<Mistake>| {
            mistakes.sort();
            mistakes
        };
        let (book, names, formulas) = read::read(&pages, library).map_err(in_order)?;
        let mut remarks = lint::lint(&book, &names, formulas.adopted.as_ref());
        if remarks.iter().any(|it| it.gravity == Gravity::Error) {
            remarks.retain(|it| it.gravity == Gravity::Error);
            return Err(in_order(remarks));
        }
        let troupe = Troupe::cast(&book, &pages, direction, library).map_err(|mistake| vec![mistake])?;
        let prompter = Prompter::new(&book, &troupe, library);
        let houses = mounting::build(&book, &pages, &troupe, &prompter, direction, &mut remarks);

        let fingerprint = pages.iter().fold(Dice::new(0), |dice, page| dice.about(&page.name).about(&page.text)).bits();
        let remarks = Mutex::new(remarks.into_iter().collect());
        Ok(Self { library, book, names, troupe, houses, prompter, pages, formulas, fingerprint, remarks })
    }

    pub fn title(&self) -> Option<&str> {
        self.book.title.as_deref()
    }

    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// It changes whenever any of its pages does.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The names of the roles, as their author gave them.
    pub fn roles(&self) -> impl Iterator<Item = &str> {
        self.book.roles.iter().map(|role| role.name.as_str())
    }

    /// The roles as they are cast.
    pub fn company(&self) -> &[Person] {
        &self.troupe.company
    }

    /// The role that has this name, or this key.
    pub fn role(&self, name: &str) -> Option<PersonId> {
        self.names.roles.find(name).or_else(|| self.roles().position(|own| same_name(own, name))).map(PersonId)
    }

    /// The role that its author means for a player.
    pub fn player(&self) -> PersonId {
        PersonId(self.book.player)
    }

    /// Whether a player settles all that their role does, or only nudges it.
    pub fn gives_full_control(&self) -> bool {
        self.book.has_full_control
    }

    /// The name of each, as a sentence would have it.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.book.places.iter().map(|place| place.name.as_str())
    }

    /// What a role is told of themselves: their looks, if the author has given any.
    pub fn looks(&self, who: PersonId) -> Option<&str> {
        self.book.roles.get(who.0)?.looks.as_deref()
    }

    /// The thing in the library that one of its own is.
    pub fn kind_of(&self, noun: &str) -> Option<&str> {
        let mut things = self.houses.iter().flat_map(|house| &house.call.set.things);
        things.find(|thing| same_name(&thing.name, noun)).map(|it| it.kind.as_str()).or(self.library.thing_called(noun))
    }

    pub fn linguist(&self) -> &Linguist<'l> {
        &self.prompter.linguist
    }

    /// The name and the title of each.
    pub fn endings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.book.beats.iter().filter_map(|beat| Some((&self.names.tags[beat.tag], beat.ending.as_deref()?)))
    }

    /// What there is to tell the author, from reading it and from all the stories that have been played so far.
    pub fn remarks(&self) -> Vec<Mistake> {
        self.notebook().iter().cloned().collect()
    }

    pub(crate) fn remark(&self, mistake: Mistake) {
        self.notebook().insert(mistake);
    }

    fn notebook(&self) -> MutexGuard<'_, BTreeSet<Mistake>> {
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn name(&self, who: PersonId) -> &str {
        &self.book.roles[who.0].name
    }

    pub(crate) fn number(&self, formula: &Formula, parties: Parties, affairs: &Shared) -> f32 {
        let value = self.formulas.value(formula, self.in_full(parties), affairs);
        value.map_err(|mistake| self.remark(mistake)).unwrap_or_default().clamp(-1e9, 1e9) as f32
    }

    pub(crate) fn holds(&self, condition: &Formula, parties: Parties, affairs: &Shared) -> bool {
        self.number(condition, parties, affairs) != 0.0
    }

    /// Whether a condition holds, or there is none.
    pub(crate) fn allows(&self, condition: &Option<Formula>, parties: Parties, affairs: &Shared) -> bool {
        condition.as_ref().is_none_or(|condition| self.holds(condition, parties, affairs))
    }

    pub(crate) fn effects(&self, formula: &Formula, parties: Parties, affairs: &Shared) -> Vec<Effect> {
        let effects = self.formulas.effects(formula, self.in_full(parties), affairs);
        effects.map_err(|mistake| self.remark(mistake)).unwrap_or_default()
    }

    /// In a drama for two there is never any doubt who the other is.
    pub(crate) fn other_than(&self, who: PersonId) -> Option<PersonId> {
        (self.book.roles.len() == 2).then(|| PersonId(1 - who.0))
    }

    fn in_full(&self, parties: Parties) -> Parties {
        Parties { other: parties.other.or_else(|| self.other_than(parties.me)), ..parties }
    }
}

/// An author's words, with whatever space they were wrapped in made single.
pub(crate) fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
