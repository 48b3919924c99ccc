//! What the library has for each feature, with the words that ask for it and the way to tell that they were heeded.

use std::collections::BTreeSet;

use footlights_library::people::{Epithet, Gender, Vocabulary as Words};
use footlights_library::{Colour, Library};
use footlights_world::Person;

use super::description::article;
use super::vocabulary::{Feature, Vocabulary, feature_of};

pub struct Choice<'a> {
    pub label: String,
    /// The best first. Which of them work depends on the wearer and the period.
    pub wordings: Vec<String>,
    pub swatch: Option<Colour>,
    pub shows_in: Box<dyn Fn(&Person) -> bool + 'a>,
}

impl<'a> Choice<'a> {
    fn new(name: &str, wordings: impl IntoIterator<Item = String>, shows_in: impl Fn(&Person) -> bool + 'a) -> Self {
        Self { label: spaced(name), wordings: Vec::from_iter(wordings), swatch: None, shows_in: Box::new(shows_in) }
    }

    fn of_colour(self, colour: Colour) -> Self {
        Self { swatch: Some(colour), ..self }
    }
}

/// The features of body, face and hair, and those of a costume as a whole.
pub fn features(library: &Library) -> Vec<Feature> {
    use Feature::*;
    let part = |epithet| if let Some(Face { part }) = feature_of(epithet) { Some(part) } else { None };
    let parts: BTreeSet<_> = library.epithet.values().filter_map(part).collect();
    let of_face = parts.into_iter().map(|part| Face { part });
    [Build, Skin, Eyes, Freckles, Haircut, HairColour, Whiskers, Calling, Dye].into_iter().chain(of_face).collect()
}

pub fn choices<'a>(feature: &Feature, wearer: &Person, vocabulary: Vocabulary<'a>) -> Vec<Choice<'a>> {
    let library = vocabulary.library;
    match feature {
        Feature::Build | Feature::Skin | Feature::Face { .. } => epithets(feature, library),
        Feature::Freckles => vec![
            Choice::new("none", ["no freckles".to_owned()], |it| !it.features.freckles),
            Choice::new("freckled", ["freckled".to_owned()], |it| it.features.freckles),
        ],
        Feature::Eyes => Vec::from_iter(library.eye_colour.iter().map(|(name, eyes)| {
            let wordings = wordings(name, &eyes.words).map(|word| format!("{word} eyes"));
            Choice::new(name, wordings, |it| it.features.eyes == eyes.colour).of_colour(eyes.colour)
        })),
        Feature::Haircut => Vec::from_iter(
            library
                .haircut
                .iter()
                .map(|(name, cut)| Choice::new(name, wordings(name, &cut.words), move |it| it.hair.style == *name)),
        ),
        Feature::HairColour => Vec::from_iter(library.hair_colour.iter().map(|(name, hair)| {
            let alone = hair.alone.has(name).then(|| name.clone());
            let wordings = alone.into_iter().chain(wordings(name, &hair.words).map(|word| format!("{word} hair")));
            Choice::new(name, wordings, |it| it.hair.colour == hair.colour).of_colour(hair.colour)
        })),
        Feature::Whiskers => {
            let none = Choice::new("none", ["clean-shaven".to_owned()], |it| !it.hair.beard && !it.hair.moustache);
            let cuts = library.whiskers.iter().map(|(name, cut)| {
                let wordings = wordings(name, &cut.words).map(|word| format!("with {}", counted(&word, &word)));
                Choice::new(name, wordings, move |it| it.hair.whiskers.as_ref() == Some(name))
            });
            [none].into_iter().chain(cuts).collect()
        }
        Feature::Calling => callings(wearer, vocabulary),
        Feature::Dye => Vec::from_iter(library.dye.iter().map(|(name, dye)| {
            let shades = [dye.bright, dye.deep, dye.pale];
            let shows = move |it: &Person| it.costume.garments.iter().any(|garment| shades.contains(&garment.colour));
            Choice::new(name, wordings(name, &dye.words).map(|word| format!("in {word}")), shows).of_colour(dye.bright)
        })),
        Feature::Garment { name: kind } => Vec::from_iter(library.dye.iter().map(|(name, dye)| {
            let (kind, shades) = (kind.clone(), [dye.bright, dye.deep]);
            let wordings = wordings(name, &dye.words).take(1).flat_map(|dye| wearing(&kind, Some(&dye), library));
            let wordings: Vec<_> = wordings.collect();
            let shows =
                move |it: &Person| it.costume.garments.iter().any(|it| it.kind == kind && shades.contains(&it.colour));
            Choice::new(name, wordings, shows).of_colour(dye.bright)
        })),
    }
}

/// A garment in whatever colour it comes in.
pub fn putting_on<'a>(kind: &'a str, library: &Library) -> Choice<'a> {
    Choice::new(kind, wearing(kind, None, library), move |it| it.costume.garments.iter().any(|it| it.kind == kind))
}

fn epithets<'a>(feature: &Feature, library: &'a Library) -> Vec<Choice<'a>> {
    let skins = |epithet: &Epithet| -> Vec<_> {
        epithet.complexions.iter().filter_map(|name| Some(library.complexion.get(name)?.skin)).collect()
    };
    // A word that tells a height or a colour of hair as well would change two things.
    let is_apt = |it: &Epithet| it.stature.is_none() && it.hair.is_none() && feature_of(it).as_ref() == Some(feature);
    let mut apt: Vec<_> = library.epithet.iter().filter(|(_, epithet)| is_apt(epithet)).collect();
    let order = |it: &Epithet| it.girth.or(skins(it).first().map(|skin| -skin.rgb().element_sum())).unwrap_or(0.0);
    apt.sort_by(|(_, one), (_, other)| order(one).total_cmp(&order(other)));
    let choice = |(name, epithet): (&'a String, &'a Epithet)| {
        let skins = skins(epithet);
        Choice::new(name, wordings(name, &epithet.words), move |it| {
            let has = |(name, &share): (&String, &f32)| {
                let face = serde_json::to_value(&it.features).unwrap_or_default();
                face[name.replace('-', "_")].as_f64().is_some_and(|own| own as f32 == share)
            };
            epithet.girth.is_none_or(|girth| girth == it.body.girth)
                && (skins.is_empty() || skins.contains(&it.features.skin))
                && epithet.features.iter().all(has)
        })
    };
    apt.into_iter().map(choice).collect()
}

fn callings<'a>(wearer: &Person, Vocabulary { library, period }: Vocabulary<'a>) -> Vec<Choice<'a>> {
    const MOST_TRIED: usize = 4;
    let outfits = || library.outfit.values().filter(|it| it.wearers.include(wearer.gender, wearer.body.age, period));
    let callings: BTreeSet<_> = outfits().flat_map(|outfit| outfit.callings.iter()).collect();
    let choice = |calling: &'a str| {
        let epithets = library.epithet.iter().filter(|(_, it)| it.calling.as_deref() == Some(calling));
        let folk = library.folk.iter().filter(|(_, folk)| folk.calling.as_deref() == Some(calling));
        let mut nouns = Vec::new();
        for (name, folk) in folk {
            let own = if wearer.gender == Gender::Female { &folk.female } else { &folk.male };
            let words = own.iter().chain(folk.either.iter());
            nouns.extend(words.map(|word| (word != calling, word != name, name != calling, word.len() < 4, word)));
        }
        nouns.sort();
        let wordings = (epithets.flat_map(|(name, epithet)| wordings(name, &epithet.words).take(1)))
            .chain(nouns.into_iter().map(|(.., noun)| format!("dressed as {} {noun}", article(noun))));
        let outfits: Vec<_> = outfits().filter(|outfit| outfit.callings.has(calling)).collect();
        // The script may have put something on them that displaces a piece.
        Choice::new(calling, wordings.take(MOST_TRIED), move |it| {
            outfits.iter().any(|outfit| {
                let is_worn = |kind: &String| it.costume.garments.iter().any(|garment| garment.kind == *kind);
                let lacking = outfit.pieces.iter().filter(|piece| !is_worn(&piece.garment)).count();
                lacking * 4 <= outfit.pieces.len()
            })
        })
    };
    callings.into_iter().map(choice).collect()
}

fn wearing(kind: &str, dye: Option<&str>, library: &Library) -> Vec<String> {
    let Some(attire) = library.attire.get(kind) else { return Vec::new() };
    let link = if ["top", "legs", "vest", "coat"].iter().any(|part| attire.fills.has(part)) { "in" } else { "with" };
    let phrase = |noun: String| {
        let words = dye.map_or(noun.clone(), |dye| format!("{dye} {noun}"));
        format!("{link} {}", counted(&words, &noun))
    };
    wordings(kind, &attire.words).map(phrase).collect()
}

/// The words for an entry, with those first that are most like its name.
fn wordings<'a>(name: &str, words: &'a Words) -> impl Iterator<Item = String> + use<'a> {
    let mut words: Vec<_> = words.iter().collect();
    words.sort_by_key(|word| (*word != name, !word.starts_with(name), !name.contains(word), word.len()));
    words.into_iter().map(spaced)
}

/// With an article, unless its noun is a plural.
fn counted(words: &str, noun: &str) -> String {
    let is_plural = noun.ends_with('s') && !noun.ends_with("ss");
    if is_plural { words.to_owned() } else { format!("{} {words}", article(words)) }
}

/// The library joins all pairs of words with a hyphen, and English only some.
fn spaced(term: &str) -> String {
    let is_compound = term.ends_with("ed") || term.find('-') == Some(1);
    if is_compound { term.to_owned() } else { term.replace('-', " ") }
}
