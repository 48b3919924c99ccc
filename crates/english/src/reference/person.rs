//! Who is meant by a title or a noun such as "her father", and whose a thing is.

use footlights_library::people::Gender;
use footlights_library::words::Class;
use footlights_script::Form;

use super::{Function, MOST_CANDIDATES};
use crate::cast::{RoleId, has_word};
use crate::scene::Reader;
use crate::syntax::NounPhrase;
use crate::term::Name;

impl Reader<'_> {
    /// Whom `speakers` most likely call by `title`, if that could be theirs.
    pub(crate) fn bearer_of(&self, title: &str, speakers: &[RoleId]) -> Option<RoleId> {
        let role = self.discourse.addressee.or_else(|| self.others(speakers).next())?;
        self.could_be_of(role, self.lexicon.library.gender_of(title)).then_some(role)
    }

    /// Whether nothing that is known of `role` is against `gender`.
    pub(crate) fn could_be_of(&self, role: RoleId, gender: Option<Gender>) -> bool {
        gender.zip(self.cast.gender(role)).is_none_or(|(wanted, own)| wanted == own)
    }

    /// Those meant by "his mother" or "the two girls", where there is no doubt.
    pub(super) fn people_called(
        &self,
        phrase: &NounPhrase,
        function: Function,
        actors: &[RoleId],
        text: &str,
    ) -> Vec<RoleId> {
        let noun = phrase.head.noun();
        if !self.is_definite(phrase, text) {
            return Vec::new();
        }
        if !phrase.head.is_plural() {
            return self.person_called(phrase, function, actors).into_iter().collect();
        }
        let gender = self.lexicon.library.gender_of(noun).filter(|_| phrase.modifiers.is_empty());
        let alike: Vec<_> = self
            .others(actors)
            .filter(|&role| self.presence.is_on(role) && gender.is_some() && self.cast.gender(role) == gender)
            .collect();
        if alike.len() == 2 { alike } else { Vec::new() }
    }

    fn person_called(&self, phrase: &NounPhrase, function: Function, actors: &[RoleId]) -> Option<RoleId> {
        let noun = phrase.head.noun();
        let is_called = |role: &RoleId| {
            let looks = self.looks.get(role).map_or(&[][..], Vec::as_slice);
            self.cast.is_called(*role, noun) || looks.iter().take(MOST_CANDIDATES).any(|phrase| has_word(phrase, noun))
        };
        self.others(actors).find(is_called).or_else(|| self.likeliest_called(phrase, function, actors))
    }

    /// Whom "her father" or "the woman" must mean in a play, where nobody is on stage but the cast.
    fn likeliest_called(&self, phrase: &NounPhrase, function: Function, actors: &[RoleId]) -> Option<RoleId> {
        let is_anyone = phrase.head.is(Class::Anyone) && phrase.modifiers.iter().all(|word| word.is(Class::Another));
        let is_open = self.script.form != Form::Screenplay && (phrase.owner.is_some() || is_anyone);
        let gender = self.lexicon.library.gender_of(phrase.head.noun()).filter(|_| is_open)?;
        let owner = phrase.owner.as_ref().and_then(|owner| owner.head.role());
        let is_like = |role: &RoleId| self.presence.is_on(*role) && self.cast.gender(*role) == Some(gender);
        let mut alike = self.others(actors).filter(is_like).filter(|&role| Some(role) != owner);
        // As a subject, "her father" may well be on his way in.
        alike.next().filter(|_| function != Function::Subject || (is_anyone && alike.next().is_none()))
    }

    /// The Ada of "Ada's hand", or whoever is meant in "her husband's hand".
    fn owner_named(&self, owner: &NounPhrase, actors: &[RoleId]) -> Option<RoleId> {
        let head = owner.head;
        match head.name {
            Some(Name::Role(role)) => Some(role),
            Some(_) => {
                self.discourse.named.iter().copied().find(|&role| self.cast.name(role).to_lowercase() == head.word)
            }
            None => head.is(Class::Person).then(|| self.person_called(owner, Function::Object, actors))?,
        }
    }

    /// Whether what `phrase` names could be the actors' own, and who else's it could be.
    pub(crate) fn owners(&self, phrase: &NounPhrase, actors: &[RoleId]) -> (bool, Option<RoleId>) {
        let Some(owner) = &phrase.owner else { return (true, None) };
        if let Some(role) = self.owner_named(owner, actors) {
            return if actors.contains(&role) { (true, None) } else { (false, Some(role)) };
        }
        let Some(possessive) = owner.head.entry.as_a(Class::Possessive) else { return (false, None) };
        let Some(gender) = possessive.gender else { return (true, None) };
        let own = actors.iter().any(|&actor| self.could_be_of(actor, Some(gender)));
        (own, self.best_of(self.others(actors), gender))
    }
}
