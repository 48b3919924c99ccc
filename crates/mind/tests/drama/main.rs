//! Each test is a few lines of drama, added to a small company, and what comes of them.

#[path = "../common/mod.rs"]
mod common;

mod controller;
mod deciding;
mod examples;
mod feeling;
mod mistakes;
mod players;
mod staging;
mod tangles;

use expect_test::Expect;
use footlights_library::Library;
use footlights_mind::{Direction, Drama, MAIN_FILE, Mistake, Page, Story};
use footlights_world::{Chronicle, PersonId, Turn};

const ADA: PersonId = PersonId(0);
const BEN: PersonId = PersonId(1);
const CORA: PersonId = PersonId(2);

/// Ada and Ben are in the park and Cora is in the cafe. A test may give any of them, or the places, otherwise.
fn pages(text: &str) -> Vec<Page> {
    let mut whole = format!("format = 1\n{text}\n");
    for (key, standard) in [
        ("limit", "limit = 60"),
        ("role.ada", "role.ada = { at = 'park', looks = 'a woman' }"),
        ("role.ben", "role.ben = { at = 'park', looks = 'a man' }"),
        ("role.cora", "role.cora = { at = 'cafe', looks = 'a woman' }"),
        ("place.park", "place.park = { heading = 'EXT. PARK - DAY', travel = 5 }"),
        ("place.cafe", "place.cafe = { heading = 'INT. CAFE - DAY', travel = 5 }"),
    ] {
        // The roles keep their order, whichever of them a test gives.
        let own = text.lines().map(str::trim).find(|line| line.starts_with(&format!("{key} =")));
        whole = own.map_or(whole.clone(), |own| whole.replace(own, "")) + own.unwrap_or(standard) + "\n";
    }
    // Any action that a test names with `!` is a line that says its name.
    let words =
        text.split('!').skip(1).filter_map(|rest| rest.split(|it: char| !it.is_alphabetic() && it != '-').next());
    for name in std::collections::BTreeSet::from_iter(words.filter(|name| !name.is_empty())) {
        whole = whole.replace(&format!("!{name}"), name) + &format!("action.{name}.script = '{{me}}: Now I {name}.'\n");
    }
    vec![Page { name: MAIN_FILE.into(), text: whole }]
}

fn read(pages: Vec<Page>) -> Result<Drama<'static>, Vec<Mistake>> {
    Drama::new(pages, &Direction::default(), Library::builtin())
}

fn drama(text: &str) -> Drama<'static> {
    read(pages(text)).unwrap()
}

fn played(drama: &Drama) -> Story {
    let mut story = Story::new(drama, 0);
    story.play_out(drama);
    story
}

/// What was decided, with those of one person that come together on one line.
fn decisions(chronicle: &Chronicle) -> String {
    let shown = Vec::from_iter(chronicle.decisions.iter().filter(|it| it.about != "limit"));
    let line = |run: &[&footlights_world::Decision]| {
        let name = |it: &&footlights_world::Decision| match it.turn {
            Turn::Act => it.about.to_uppercase(),
            turn => format!("{turn:?} {}", it.about).to_lowercase(),
        };
        let who = run[0].who.map_or("story", |who| &chronicle.roles[who.0]).to_lowercase();
        format!("{who}: {}\n", Vec::from_iter(run.iter().map(name)).join(", "))
    };
    shown.chunk_by(|one, next| one.who == next.who).map(line).collect()
}

#[track_caller]
fn check(text: &str, expected: Expect) {
    let story = played(&drama(text));
    assert!(story.chronicle().decisions.iter().all(|decision| decision.why.ends_with('.')));
    expected.assert_eq(&decisions(story.chronicle()));
}
