//! Starting, checking, playing and filming a drama.

use std::fs::{self, File};

use crate::{Desk, Outcome};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.run("new bus");
    desk
}

pub fn play(desk: &Desk, arguments: &str, typed: &str) -> Outcome {
    desk.write("typed", typed);
    desk.footlights(&format!("play {arguments}"))
        .stdin(File::open(desk.path("typed")).unwrap())
        .output()
        .unwrap()
        .into()
}

fn edit(desk: &Desk, from: &str, to: &str) {
    desk.write("bus/drama.toml", String::from_utf8(desk.read("bus/drama.toml")).unwrap().replacen(from, to, 1));
}

#[test]
fn a_new_drama_has_nothing_to_mend_and_reaches_all_its_endings() {
    let desk = desk();
    let checked = desk.attempt("check bus");
    assert_eq!(checked.status, Some(0));
    assert!(checked.stderr.contains("nothing to mend") && !checked.stderr.contains("never"), "{}", checked.stderr);
    assert!(desk.attempt("new bus").stderr.contains("there is a drama in bus already"));
}

#[test]
fn a_mistake_is_shown_at_its_line_in_its_file() {
    let desk = desk();
    desk.write("bus/more.toml", "\n[rule.sulk]\nwhen = \"me.angre > 0\"\n");
    for command in ["check bus", "sheet bus -o sheet.png", "play bus"] {
        let outcome = desk.attempt(command);
        assert_eq!(outcome.status, Some(1));
        assert!(
            outcome.stderr.contains("more.toml:3:12") && outcome.stderr.contains("did you mean `anger`"),
            "{}",
            outcome.stderr
        );
    }
    desk.write("bus/more.toml", [0xff, 0xfe, 0x41, 0]);
    assert!(desk.attempt("check bus").stderr.contains("more.toml: a drama's file is text in UTF-8"));
    fs::create_dir(desk.path("empty")).unwrap();
    assert!(desk.attempt("check empty").stderr.contains("has no drama.toml"));
}

#[test]
fn what_a_set_file_cannot_do_for_a_drama_is_said() {
    let desk = desk();
    desk.write(
        "bus/set.toml",
        "[[character]]\nname = \"Ada\"\nat = [1, 1]\n\n[[character]]\nname = \"Benn\"\nage = 70\n",
    );
    let said = desk.attempt("check bus --runs 0").stderr;
    assert!(said.contains("does not say where people start") && said.contains("set.toml:2"), "{said}");
    assert!(said.contains("\"Benn\" is not in the cast") && said.contains("2 warnings"), "{said}");
}

#[test]
fn a_folder_and_a_seed_stand_in_for_a_script() {
    let desk = desk();
    for command in
        ["film bus -o f.mp4 --size 64x36 --fps 2 --to 6 --voices none", "book bus -o b.pdf", "trace bus", "shots bus"]
    {
        desk.run(&format!("{command} --seed 2"));
    }
    let steps = |options: &str| desk.run(&format!("steps bus {options}"));
    assert_eq!(steps("--seed 2"), steps("--seed 2"));
    assert_ne!(steps("--seed 2"), steps("--seed 3"));
    assert_ne!(steps("--seed 2"), steps("--seed 2 --random ben"));
    assert!(desk.attempt("steps bus --random cora").stderr.contains("the roles are Ada, Ben"));
    assert_eq!(desk.attempt("steps play.fountain --random ada").status, Some(2));
}

#[test]
fn no_output_replaces_a_dramas_file() {
    let desk = desk();
    desk.write("bus/end.fountain", "ADA\nGoodbye.\n");
    edit(&desk, "script = \"Ada and Ben stroll off arm in arm.\"", "file = \"end.fountain\"");
    assert!(desk.attempt("export bus -o bus/end.fountain").stderr.contains("it is an input"));
    assert_eq!(play(&desk, "bus --save bus/drama.toml", "").status, Some(1));
    assert!(desk.read("bus/drama.toml").starts_with(b"# A small drama"));
}

#[test]
fn the_choices_at_the_terminal_decide_the_ending() {
    let desk = desk();
    let ending = |typed: &str| play(&desk, "bus --as ben", &typed.repeat(40)).stdout.lines().last().unwrap().to_owned();
    assert_eq!(ending("1\n"), "THE END: They walk home together");
    assert_eq!(ending("2\n"), "THE END: Ada has had enough");
}

#[test]
fn a_story_that_is_left_and_taken_up_again_is_the_same_story() {
    let desk = desk();
    let (before, after) = ("1\nnonsense\nsay Good evening.\n", "feel joy\n2\n\n1\n");
    assert!(play(&desk, "bus -o whole.json", &format!("{before}{after}")).stdout.contains("Ada: Good evening."));
    assert!(!play(&desk, "bus --save mine", &format!("{before}quit\n")).stdout.contains("THE END"));
    assert!(play(&desk, "bus --save mine -o parts.json", after).stdout.contains("THE END"));
    assert!(desk.read("whole.json") == desk.read("parts.json"));

    edit(&desk, "The Last Bus", "The Late Bus");
    assert!(play(&desk, "bus --save mine", "").stderr.contains("the drama has been changed since"));
}

#[test]
fn the_tutorials_drama_plays_at_every_step() {
    let (desk, mut drama) = (Desk::new(), String::new());
    fs::create_dir(desk.path("loan")).unwrap();
    let mut said = String::new();
    for block in include_str!("../../../../docs/drama-tutorial.md").split("```toml\n").skip(1) {
        drama += block.split("```").next().unwrap();
        desk.write("loan/drama.toml", &drama);
        let outcome = desk.attempt("check loan --runs 12");
        assert!(outcome.status == Some(0) && !outcome.stderr.contains("warning"), "{}", outcome.stderr);
        said = outcome.stderr;
    }
    assert!(said.contains("3 endings: nothing to mend") && !said.contains("never"), "{said}");
}
