//! People and animals who belong to no play, to show what the library has.

use footlights_library::Library;
use footlights_library::people::Gender;
use footlights_world::{Dice, Person, Portrait};

use super::role::Troupe;
use crate::CharacterPin;

/// The age of someone who models an outfit for any age.
const PRIME: f32 = 34.0;

/// Someone whom an outfit suits, wearing it. `None` if the library has no such outfit.
pub fn mannequin(outfit: &str, library: &Library, dice: Dice) -> Option<Person> {
    let (name, outfit) = library.outfit.get_key_value(outfit)?;
    let wearers = &outfit.wearers;
    let period = wearers.periods.first().or(library.period.keys().next_back())?;
    let age = wearers.age.map_or(PRIME, |[youngest, oldest]| PRIME.min(oldest - 3.0).max(youngest));
    let gender = wearers.gender.or(dice.about(name).pick(&[Gender::Female, Gender::Male]).copied());
    let (pin, portrait) = (CharacterPin { age: Some(age), gender, ..CharacterPin::default() }, Portrait::default());
    let troupe = Troupe::new(period, library, dice.about(name));
    Some(troupe.audition(&portrait, Some(&pin), 1).in_outfit(name, &troupe))
}

/// Whoever fits a description, such as "a black cat" or "a woman of thirty".
pub fn specimen(description: &str, library: &Library, dice: Dice) -> Person {
    let portrait = Portrait { phrases: vec![description.to_owned()], ..Portrait::default() };
    let cast = super::Cast::new(std::slice::from_ref(&portrait), "", &Default::default(), library, dice);
    cast.person(&portrait, false)
}
