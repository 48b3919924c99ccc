//! A sentence as the grammar leaves it: a row of clauses, each tied to the one before.

use std::ops::Range;

use footlights_library::words::Class;
use footlights_world::Area;

use crate::morphology::Form;
use crate::term::Term;

/// A clause, or a fragment that stands for one: "angrily", "to Ada", "a tall woman".
#[derive(Debug, Clone, Default)]
pub(crate) struct Clause<'t> {
    /// Bytes of the text, without the words that link it.
    pub range: Range<usize>,
    /// Those that it was read from, up to any afterthought.
    pub terms: &'t [Term<'t>],
    pub link: Link,
    /// The word that makes the link, if one does.
    pub opener: Option<&'t Term<'t>>,
    /// The "on" of "on which".
    pub fronted: Option<&'t Term<'t>>,
    /// A comma comes before it.
    pub set_off: bool,
    /// Empty where the subject is left to be understood.
    pub subject: Vec<NounPhrase<'t>>,
    pub verb: Option<Verb<'t>>,
    /// It tells what is not done, or is only tried or intended.
    pub unreal: bool,
    pub complements: Vec<Complement<'t>>,
    /// The first term that the grammar has no place for.
    pub stray: Option<&'t Term<'t>>,
}

/// How a clause stands to the one before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Link {
    /// It opens the sentence, or follows a semicolon.
    #[default]
    Opening,
    /// Nothing joins it but perhaps a comma.
    Bare,
    Then,
    While,
    /// It tells of the person or thing just named: "who sits", "which she shuts", "sees Ben | coming".
    Who,
    /// It describes the person just named.
    Apposition,
    /// It only comments: "as if it were hot", "because he is late".
    Remark,
}

#[derive(Debug, Clone)]
pub(crate) struct Verb<'t> {
    pub term: &'t Term<'t>,
    /// Its base form; or as written, for a word that is not known.
    pub lemma: &'t str,
    pub form: Form,
    pub aspect: Aspect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Simple,
    /// "Is sitting".
    Progressive,
    /// "Has sat".
    Perfect,
    /// "Is taken".
    Passive,
}

#[derive(Debug, Clone)]
pub(crate) enum Complement<'t> {
    /// Nouns, after a preposition or as objects of the verb.
    Nouns {
        preposition: Option<&'t Term<'t>>,
        phrases: Vec<NounPhrase<'t>>,
    },
    Particle(&'t Term<'t>),
    /// An adverb, an adjective or a word of degree.
    Quality(&'t Term<'t>),
    Area(&'t Term<'t>),
}

#[derive(Debug, Clone)]
pub(crate) struct NounPhrase<'t> {
    /// Bytes of the text.
    pub range: Range<usize>,
    /// The noun, name or pronoun.
    pub head: &'t Term<'t>,
    /// The words between the article and the head.
    pub modifiers: Vec<&'t Term<'t>>,
    /// "His", or "Ada's".
    pub owner: Option<Box<NounPhrase<'t>>>,
    pub of: Option<Box<NounPhrase<'t>>>,
    pub area: Option<Area>,
    /// Those left out of "all but Ada".
    pub except: Vec<NounPhrase<'t>>,
}

impl<'t> Clause<'t> {
    /// Whether it has a verb that could make a sentence, and not just a participle.
    pub fn is_finite(&self) -> bool {
        self.verb.as_ref().is_some_and(|verb| match verb.form {
            _ if verb.aspect != Aspect::Simple => true,
            Form::Base | Form::Present => true,
            Form::Gerund => false,
            Form::Past => !self.subject.is_empty(),
        })
    }

    pub fn opens_with(&self, class: Class) -> bool {
        self.opener.is_some_and(|word| word.is(class))
    }

    /// Whether it only tells the time of another clause: "as he goes", "when she enters".
    pub fn is_subordinate(&self) -> bool {
        [Class::While, Class::When, Class::After, Class::Before].into_iter().any(|class| self.opens_with(class))
    }

    pub fn has_verb(&self, class: Class) -> bool {
        self.verb.as_ref().is_some_and(|verb| verb.term.is(class))
    }

    pub fn has_aspect(&self, aspect: Aspect) -> bool {
        self.verb.as_ref().is_some_and(|verb| verb.aspect == aspect)
    }

    pub fn has_form(&self, form: Form) -> bool {
        self.verb.as_ref().is_some_and(|verb| verb.form == form && verb.aspect == Aspect::Simple)
    }

    pub fn particles(&self) -> impl Iterator<Item = &'t Term<'t>> {
        self.complements
            .iter()
            .filter_map(|part| if let Complement::Particle(term) = part { Some(*term) } else { None })
    }

    pub fn qualities(&self) -> impl Iterator<Item = &'t Term<'t>> {
        self.complements.iter().filter_map(|part| if let Complement::Quality(term) = part { Some(*term) } else { None })
    }
}

impl<'t> NounPhrase<'t> {
    /// Whether nothing comes before its head, unless a word such as "very".
    pub fn is_bare(&self) -> bool {
        let first = self.modifiers.first().unwrap_or(&self.head);
        first.range.start == self.range.start && self.modifiers.iter().all(|word| word.is(Class::Degree))
    }

    pub fn of_one(head: &'t Term<'t>) -> Self {
        let (modifiers, except) = Default::default();
        Self { range: head.range.clone(), head, modifiers, owner: None, of: None, area: None, except }
    }
}
