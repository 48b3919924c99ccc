//! Finds what someone is like in the words that describe them.

use footlights_library::Library;
use footlights_world::{Character, Person, Portrait};

use crate::SetFile;

/// Words that take back the one after them.
const DENIALS: [&str; 4] = ["not", "never", "no", "nor"];

/// The director's traits, then those that the script's descriptions give, then those that come with age.
pub fn character(person: &Person, portrait: Option<&Portrait>, set_file: &SetFile, library: &Library) -> Character {
    let mut character = set_file.character(&person.name).map(|pin| pin.character.clone()).unwrap_or_default();
    let described = portrait.map(|portrait| portrait.phrases.join(" . ").to_lowercase()).unwrap_or_default();
    let words: Vec<_> =
        described.split(|letter: char| !letter.is_alphabetic() && letter != '-').filter(|it| !it.is_empty()).collect();
    let is_said = |sought: &str| {
        let mut places = (0..words.len()).filter(|&at| words[at] == sought);
        places.any(|at| !words[at.saturating_sub(2)..at].iter().any(|word| DENIALS.contains(word)))
    };
    let told = library.character.iter().filter(|(_, own)| own.words.iter().any(is_said));
    let aged = library.character.iter().filter(|(_, own)| own.from_age.is_some_and(|age| person.body.age >= age));
    for (name, _) in told.chain(aged) {
        if !character.traits.contains(name) {
            character.traits.push(name.clone());
        }
    }
    character
}
