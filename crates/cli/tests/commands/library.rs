//! What is known, and a user's additions to it.

use std::fs;

use crate::{Desk, column};

const JUGGLING: &str = include_str!("../../../../examples/library/juggling.toml");

fn desk_with(library: &str) -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/mine.toml", library);
    desk.write("act.txt", "The character is Ada. Ada juggles showily.");
    desk
}

#[test]
fn a_folder_adds_a_word_an_action_and_a_skill() {
    let desk = desk_with(JUGGLING);
    assert!(desk.attempt("check act.txt").stderr.contains("0 of 1 action performed by a fitting skill (0%)"));
    assert!(desk.attempt("check act.txt --library mine").stderr.contains("(100%)"));
    let skills = column(&desk.json("steps act.txt --library mine --json")["steps"], "skill");
    assert!(skills.ends_with(&["juggle", "bow"].map(Into::into)), "{skills:?}");

    assert_eq!(
        desk.run("library skills juggle --library mine").split_whitespace().collect::<Vec<_>>(),
        ["juggle", "Ann", "juggles."]
    );
    desk.run("library skills juggle --library mine --size 40x48 -o strip.png");
    assert!(desk.read("strip.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_mistake_in_a_library_is_shown_at_its_line() {
    let refusal = |library: &str| {
        let outcome = desk_with(library).attempt("check act.txt --library mine");
        assert_eq!(outcome.status, Some(1));
        outcome.stderr
    };
    let unknown = refusal("format = 1\n[action.juggle]\nkind = 'use'\nsteps = [{ skill = \"cascade\" }]\n");
    assert!(unknown.contains("no skill called \"cascade\"") && unknown.contains("mine.toml:4"), "{unknown}");
    assert!(refusal("format = 1\n\n[action.juggle]\nknid = 'use'\n").contains("mine.toml:4"));
    assert!(refusal("format = 9\n").contains("library format 9"));
    for (wild, message) in [
        ("[light_cue.slow]\neffect = 'flash'\nseconds = 1e30", "`seconds` must be from 0 to 3600"),
        ("[sound.hum]\nloudness = -9\nlayers = [{ pitch = 50, level = 1, decay = nan }]", "`decay` must be"),
        ("[thing.slab]\nclass = 'prop'\nsize = [1, 1, 1]\nparts = [{ block = [1, 1e30, 1] }]", "within 1000 metres"),
    ] {
        assert!(refusal(wild).contains(message), "{wild}");
    }
}

#[test]
fn what_the_library_has_not_is_refused() {
    let desk = Desk::new();
    assert!(desk.run("library").lines().any(|line| line.starts_with("skills")));
    assert_eq!(desk.attempt("library skills juggle").status, Some(2));
    assert_eq!(desk.attempt("library actions -o sheet.png").status, Some(2));
    assert!(desk.attempt("check play.fountain --library nowhere").stderr.contains("cannot read nowhere"));
    assert_eq!(desk.files(), ["play.fountain"]);
}
