//! Writes the vocabulary page.

use std::collections::BTreeSet;

use footlights_library::Library;
use footlights_library::thing;
use footlights_library::words::{Class, Words};

use crate::verbs;

const WIDTH: usize = 120;

const THINGS: [(thing::Class, &str); 5] = [
    (thing::Class::Prop, "Hand props"),
    (thing::Class::Furniture, "Furniture and scenery"),
    (thing::Class::Doorway, "Ways in and out"),
    (thing::Class::Fixture, "On the walls"),
    (thing::Class::Covering, "On the floor"),
];

const OTHER_NOUNS: [(Class, &str); 4] = [
    (Class::Person, "People"),
    (Class::Body, "Parts of the body"),
    (Class::Clothing, "Clothes"),
    (Class::Place, "Places to come from and go to"),
];

pub fn write(library: &Library) -> String {
    let parts =
        [opening(library), verbs::section(library), manners(library), things(library), stage(library), nouns(library)];
    parts.concat().join("\n\n") + "\n"
}

pub fn nouns_for_things(library: &Library) -> usize {
    let nouns = library.thing.iter().flat_map(|(kind, thing)| thing.names.iter().chain([kind]));
    nouns.map(|noun| noun.replace(['-', ' '], "")).collect::<BTreeSet<_>>().len()
}

fn opening(library: &Library) -> Vec<String> {
    let count = |classes: &[Class]| words_in(library, classes).len();
    let (verbs, acted) = (verbs::distinct(library, |_| true), verbs::distinct(library, verbs::is_acted));
    let table = [
        "| section | what it holds |".to_owned(),
        "| --- | --- |".to_owned(),
        format!("| [Verbs](#verbs) | {verbs} verbs, of which {acted} are acted in at least one sense |"),
        format!(
            "| [Manners and feelings](#manners-and-feelings) | {} words, with {} feelings among them |",
            count(&[Class::Quality]),
            library.feeling.len()
        ),
        format!("| [Things](#things) | {} nouns for {} things |", nouns_for_things(library), library.thing.len()),
        format!(
            "| [Stage terms](#stage-terms) | {} for parts of the stage, {} for sound and light |",
            count(&[Class::Area]),
            count(&[Class::Cue])
        ),
        format!(
            "| [Other words](#other-words) | {} for people, bodies, clothes and places, {} for colours |",
            count(&OTHER_NOUNS.map(|(class, _)| class)),
            count(&[Class::Colour])
        ),
    ];
    vec![
        "# Vocabulary".to_owned(),
        wrap(
            "The words that Footlights knows in a stage direction, and what it does with each. Search this page for a \
             word in its plain form: `stroll` stands for `strolls`, `strolling` and `strolled`. \
             [Writing directions](directions.md) tells how to put the words together.",
        ),
        table.join("\n"),
        "This page is generated from `crates/library/data`. After a change there, refresh it with\n\
         `UPDATE_EXPECT=1 cargo test -p footlights-library --test vocabulary`."
            .to_owned(),
    ]
}

fn manners(library: &Library) -> Vec<String> {
    let mut entries: Vec<_> = groups(library, Class::Quality).map(|(_, group)| (effect(group), group)).collect();
    entries.sort_by_key(|(effect, group)| (group.feeling.is_none(), effect.clone()));
    let degrees = groups(library, Class::Degree).map(|(name, group)| entry(name, group.list.iter()));
    vec![
        "## Manners and feelings".to_owned(),
        wrap(
            "These colour a line or an act. An adjective stands for its adverb too: `Angry.`, `Angrily.`, `In anger.` \
             and `She looks angry.` all show anger.",
        ),
        lines(entries.iter().map(|(effect, group)| entry(effect, group.list.iter()))),
        "A feeling is made weaker or stronger by a word like:".to_owned(),
        lines(degrees),
    ]
}

fn effect(quality: &Words) -> String {
    let place = quality.off_stage.then_some("heard from off stage");
    let effects: Vec<_> = [quality.feeling.as_deref(), pace(quality.tempo), place].into_iter().flatten().collect();
    if effects.is_empty() { "understood, with no change to the acting".to_owned() } else { effects.join(", ") }
}

fn things(library: &Library) -> Vec<String> {
    let mut blocks = vec![
        "## Things".to_owned(),
        wrap(
            "Each thing in bold can be drawn, and stands in for the nouns after it: a chaise longue is shown as a \
             sofa. A compound with a hyphen is read as its last noun, so a `sewing-table` is a table.",
        ),
    ];
    for (class, heading) in THINGS {
        let things = library.thing.iter().filter(|(_, thing)| thing.class == class);
        let entries = things.map(|(kind, thing)| entry(&spaced(kind), thing.names.iter().map(String::as_str)));
        blocks.extend([format!("### {heading}"), lines(entries)]);
    }
    let undrawn = words_in(library, &[Class::Thing]).into_iter().filter(|noun| library.thing_called(noun).is_none());
    blocks.extend([
        "### With no shape of their own".to_owned(),
        wrap(&format!("These can be handled, and a parcel stands in for them: {}.", listed(undrawn))),
    ]);
    blocks
}

fn stage(library: &Library) -> Vec<String> {
    let areas = groups(library, Class::Area).map(|(name, group)| entry(&spaced(name), group.list.iter()));
    let terms = [
        (Class::Summons, "before a name, as in `Enter Ada`"),
        (Class::Everyone, "all on stage"),
        (Class::Audience, "the audience"),
        (Class::Floor, "the floor"),
        (Class::Above, "overhead"),
    ];
    vec![
        "## Stage terms".to_owned(),
        "Right and left are the actor's. Capitals and full stops make no difference: `rc` is `R.C.`".to_owned(),
        lines(areas.chain(terms.map(|(class, label)| entry(label, words_in(library, &[class]))))),
        "### Sound and light".to_owned(),
        wrap(&format!(
            "A sentence about one of these is a cue, and is shown as a caption: {}.",
            listed(words_in(library, &[Class::Cue]))
        )),
    ]
}

fn nouns(library: &Library) -> Vec<String> {
    let nouns = OTHER_NOUNS.map(|(class, label)| entry(label, words_in(library, &[class])));
    let colours = entry("Colours", words_in(library, &[Class::Colour]));
    vec!["## Other words".to_owned(), lines(nouns.into_iter().chain([colours]))]
}

fn groups(library: &Library, class: Class) -> impl Iterator<Item = (&String, &Words)> {
    library.words.iter().filter(move |(_, group)| group.class == class)
}

fn words_in<'l>(library: &'l Library, classes: &[Class]) -> BTreeSet<&'l str> {
    classes.iter().flat_map(|&class| groups(library, class)).flat_map(|(_, group)| group.list.iter()).collect()
}

fn entry<'w>(label: &str, words: impl IntoIterator<Item = &'w str>) -> String {
    let words = listed(words);
    wrap(&if words.is_empty() { format!("- **{label}**") } else { format!("- **{label}**: {words}") })
}

pub fn pace(tempo: Option<f32>) -> Option<&'static str> {
    tempo.map(|tempo| if tempo < 1.0 { "slow" } else { "quick" })
}

/// In alphabetical order, with commas between.
pub fn listed<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    Vec::from_iter(BTreeSet::from_iter(words)).join(", ")
}

pub fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

pub fn spaced(name: &str) -> String {
    name.replace(['-', '_'], " ")
}

/// Breaks a paragraph or an item of a list into lines.
pub fn wrap(text: &str) -> String {
    let indent = if text.trim_start().starts_with("- ") { text.find('-').map_or(0, |dash| dash + 2) } else { 0 };
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            Some(_) => lines.push(" ".repeat(indent) + word),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
