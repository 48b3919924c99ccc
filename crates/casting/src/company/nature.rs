//! Tells which roles are animals or ghosts, and gives an animal its size and its coat.

use footlights_library::Library;
use footlights_library::animal::Breed;
use footlights_library::people::plain_words;
use footlights_world::{Beast, Body, Costume, Person};

use super::role::Player;

const ARTICLES: [&str; 8] = ["a", "an", "the", "his", "her", "their", "much", "no"];
/// Words that may come before the article of a phrase that says what someone is.
const LEAD_INS: [&str; 3] = ["is", "now", "also"];
/// Words that make a thing of the noun after them, as in "has spirit".
const HAVING: [&str; 4] = ["has", "had", "shows", "lacks"];
/// How much taller the largest of a breed is than the usual, as a share.
const SIZES: f32 = 0.18;

/// What sort of creature someone is said to be.
#[derive(Debug, Clone)]
pub(super) enum Species<'a> {
    Human,
    /// An animal in the library.
    Animal(&'a str, &'a Breed),
}

/// The noun of words that say what someone is: of "a black cat", but not of "sick as a dog" or "has seen a ghost".
pub(super) fn noun_of(words: &[String]) -> Option<&str> {
    let start = words.iter().take_while(|word| LEAD_INS.contains(&word.as_str())).count();
    let has_late_article = words.iter().skip(start + 1).any(|word| ARTICLES.contains(&word.as_str()));
    let is_had = words.iter().any(|word| HAVING.contains(&word.as_str()));
    words.last().filter(|_| !has_late_article && !is_had).map(String::as_str)
}

/// The same of a name: of "OLD DOG" and "REX THE DOG", but not of "MRS BIRD", "ADA FINCH" or "ROBIN".
pub(super) fn noun_of_name(name: &str, library: &Library) -> Option<String> {
    let mut words = library.own_words(name);
    words.retain(|word| word.parse::<u32>().is_err());
    let own = words.iter().rposition(|word| word == "the").map_or(0, |the| the + 1);
    let is_personal =
        |word: &String| library.is_given_name(word) || library.folk_called(word).is_some_and(|it| it.title);
    words.last().filter(|_| !words[own..].iter().any(is_personal)).cloned()
}

/// Whether a name is that of a ghost: "GHOST", "GHOST OF ADA", "ADA'S GHOST", "FIRST APPARITION".
pub(super) fn names_a_ghost(name: &str, library: &Library) -> bool {
    let words = plain_words(name);
    let before_of = words.windows(2).find(|pair| pair[1] == "of").map(|pair| pair[0].clone());
    let owned = words.windows(2).find(|pair| pair[0].ends_with("'s")).map(|pair| pair[1].clone());
    [before_of, owned, noun_of_name(name, library)].iter().flatten().any(|noun| is_ghost(noun, library))
}

pub(super) fn is_ghost(noun: &str, library: &Library) -> bool {
    library.epithet.values().any(|epithet| epithet.ghost && epithet.words.has(noun))
}

/// What a noun makes of someone.
pub(super) fn species<'a>(noun: &str, library: &'a Library) -> Option<Species<'a>> {
    let animal = library.animal_called(noun).map(|(name, breed)| Species::Animal(name, breed));
    // A dog may be a good boy, but it is not a man.
    let is_grown =
        library.folk_called(noun).filter(|folk| !folk.proxy && folk.age.is_none_or(|[_, oldest]| oldest > 25.0));
    animal.or(is_grown.map(|_| Species::Human))
}

/// Those of `words` that could tell the colour of an animal.
pub(super) fn coats_among(words: &[String], library: &Library) -> Vec<String> {
    let coats = library.animal.values().flat_map(|animal| &animal.coats);
    words.iter().filter(|word| coats.clone().any(|coat| coat.words.has(word))).cloned().collect()
}

/// Makes an animal of a person who has been cast, if that is what the player is.
pub(super) fn embody(mut person: Person, player: &Player, pinned_height: Option<f32>) -> Person {
    let Some(Species::Animal(name, breed)) = &player.sketch.species else { return person };
    let (animal, dice) = (&player.library.animal[*name], player.dice);
    let stature = player.sketch.stature.unwrap_or_else(|| dice.about("stature").between(0.3, 0.7));
    let height = pinned_height.unwrap_or(breed.height * (1.0 + SIZES * (2.0 * stature - 1.0)));
    let asked = player
        .sketch
        .coats
        .iter()
        .chain(&breed.coat)
        .find_map(|word| animal.coats.iter().find(|coat| coat.words.has(word)));
    let usual: Vec<_> = animal.coats.iter().filter(|coat| !coat.rare).collect();
    if let Some(coat) = asked.or_else(|| dice.about("coat").pick(&usual).copied()) {
        (person.hair.colour, person.features.skin, person.features.eyes) = (coat.main, coat.trim, coat.eyes);
    }
    (person.hair.beard, person.hair.moustache, person.hair.whiskers) = (false, false, None);
    let body = Body { height, beast: Some(Beast::of(animal)), ..person.body };
    Person { body, animal: Some((*name).to_owned()), costume: Costume::default(), ..person }
}
