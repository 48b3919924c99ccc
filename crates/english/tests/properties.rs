//! What holds for any direction at all. The cases are random, but seeded.

use footlights_english::{Understanding, understand};
use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_script::Script;
use footlights_world::Request;

/// Words of every class that the grammar treats apart, with marks and letters that are awkward to slice.
const WORDS: &str = "Ada Ben Ben's Zib he she her him his it them they all both but and to of by the a is has not who \
    which whom as while after before meanwhile when if we see Enter Exeunt Manet Mrs. DR. R. L.C. X up back in on with \
    hand eyes voice door sofa letter moment other latter sits takes taking taken put lets forces heard begins tries \
    follows angrily very each yourself glorp İ's ß é’ , , ; . -- \" ( 40's";

const CLAUSES: [&str; 8] = [
    "nods",
    "rises",
    "sits on the sofa",
    "crosses to the window",
    "laughs",
    "picks up the key",
    "bows",
    "looks at Ben",
];
const UNKNOWN_CLAUSES: [&str; 4] = ["glorps", "zarbles the wug", "frambles at the window", "snurfs up a blick"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words[self.below(words.len())]
    }
}

fn read(text: &str) -> (Script, Understanding) {
    let (script, _) = footlights_script::read(text.as_bytes()).unwrap();
    let understanding = understand(&script, Library::builtin());
    (script, understanding)
}

/// A play and a screenplay in which each direction is a jumble of words, with a speech to go with it.
fn salads(seed: u64, directions: usize) -> [String; 2] {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let mut dice = Dice(seed);
    let (mut play, mut screenplay) = ("BEN. Well.\n\n".to_owned(), "INT. ROOM - DAY\n\nBEN\nWell.\n\n".to_owned());
    for index in 0..directions {
        let salad = (0..=dice.below(14)).map(|_| dice.pick(&words)).collect::<Vec<_>>().join(" ");
        play += &if index % 2 == 0 { format!("ADA. [{salad}] So.\n\n") } else { format!("[{salad}]\n\nBEN. So.\n\n") };
        screenplay += &format!("!{salad}\n\nADA\nSo.\n\n");
    }
    [play, screenplay]
}

#[test]
fn any_jumble_of_words_is_read_to_its_end() {
    for text in salads(1, 1000) {
        let (_, understanding) = read(&text);
        assert_eq!(understanding.scenes.iter().map(|scene| scene.speeches.len()).sum::<usize>(), 1001);
    }
}

#[test]
fn whatever_is_reported_is_in_the_text() {
    for text in salads(2, 300) {
        let (script, understanding) = read(&text);
        for scene in &understanding.scenes {
            let origins = scene.intents.iter().map(|intent| intent.origin.span);
            for span in origins.chain(scene.diagnostics.iter().map(|diagnostic| diagnostic.span)) {
                assert!(script.source.text().get(span.range()).is_some(), "{span:?}");
            }
            for direction in &scene.directions {
                let mut parts = direction.unread.iter().chain(direction.unknown.iter().map(|unknown| &unknown.word));
                assert!(parts.all(|part| !part.is_empty() && direction.text.contains(part)), "{direction:?}");
            }
        }
    }
}

#[test]
fn whoever_acts_is_in_the_company() {
    for text in salads(3, 300) {
        for scene in read(&text).1.scenes {
            for intent in &scene.intents {
                let Request::Act(act) = &intent.request else { continue };
                let is_cast = |actor: &String| scene.brief.company.iter().any(|portrait| portrait.name == *actor);
                assert!(act.actor.iter().all(is_cast), "{act:?}");
            }
        }
    }
}

#[test]
fn the_same_text_is_understood_the_same() {
    for text in salads(4, 100) {
        assert_eq!(read(&text).1, read(&text).1);
    }
}

#[test]
fn an_unknown_word_costs_only_its_clause() {
    let sentence = |clauses: &[&str]| {
        let (last, others) = clauses.split_last().unwrap();
        format!("[Ada {} and {last}.]\n\nBEN. So.\n\n", others.join(", "))
    };
    let mut dice = Dice(5);
    let mut text = "ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\n".to_owned();
    let mut strangers = Vec::new();
    for _ in 0..200 {
        let mut clauses: Vec<&str> = (0..2 + dice.below(3)).map(|_| dice.pick(&CLAUSES)).collect();
        text += &sentence(&clauses);
        let stranger = dice.pick(&UNKNOWN_CLAUSES);
        clauses.insert(dice.below(clauses.len() + 1), stranger);
        text += &sentence(&clauses);
        strangers.push(stranger);
    }
    let (_, understanding) = read(&text);
    let directions = &understanding.scenes[0].directions;
    assert_eq!(directions.len(), 2 * strangers.len());
    for (pair, stranger) in directions.chunks(2).zip(strangers) {
        let [whole, marred] = pair else { unreachable!() };
        assert!(whole.unread.is_empty() && whole.actions.iter().all(|it| it.kind != Kind::Manner), "{whole:?}");
        assert_eq!(marred.actions, whole.actions, "{}", marred.text);
        assert!(matches!(&marred.unread[..], [part] if part.ends_with(stranger)), "{marred:?}");
    }
}
