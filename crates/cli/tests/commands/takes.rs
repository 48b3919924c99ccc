//! Filming again from the shots that were kept, and the draft.

use std::fs;

use crate::Desk;

const TALK: &str = "\
INT. STUDY - DAY

ADA
Where is the key of the cellar? I left it on this table last night.

BEN
I have no idea.

ADA
Then we shall sit here until you have one, however long that takes.

BEN
It may be in my other coat, which I lent to the vicar on Tuesday.

ADA
Go and ask him for it, and do not come back without the coat as well.

BEN
He has gone to Rome, and I am told that he means to stay there.
";

/// The film, with how many of its frames were drawn and how many were had from before.
fn film(desk: &Desk, options: &str) -> (Vec<u8>, Option<(u32, u32)>) {
    let outcome = desk.attempt(&format!("film play.fountain -o film.mp4 --size 64x36 --fps 6 --voices none {options}"));
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let tally = outcome.stderr.lines().find(|line| line.starts_with("Drew")).map(|line| {
        let numbers: Vec<u32> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        (numbers[0], numbers[1])
    });
    (desk.read("film.mp4"), tally)
}

#[test]
fn after_a_line_is_changed_its_shots_are_drawn_again_and_the_film_is_as_if_all_had_been() {
    let desk = Desk::new();
    desk.write("play.fountain", TALK);
    let (first, tally) = film(&desk, "");
    assert_eq!(tally, None);
    assert!(matches!(film(&desk, ""), (again, Some((0, _))) if again == first));

    desk.write("play.fountain", TALK.replace("no idea", "not the least idea"));
    let (changed, tally) = film(&desk, "");
    assert!(matches!(tally, Some((1.., 1..))), "{tally:?}");
    assert!(changed != first && (changed, None) == film(&desk, "--no-cache"));
}

#[test]
fn what_only_looks_different_is_not_had_from_before() {
    let desk = Desk::new();
    film(&desk, "");
    desk.write("set.toml", "[[character]]\nname = 'ADA'\nage = 80\n");
    assert!(film(&desk, "--set set.toml").0 == film(&desk, "--set set.toml --no-cache").0);
}

#[test]
fn a_damaged_take_is_drawn_again() {
    let desk = Desk::new();
    let (first, _) = film(&desk, "");
    for (index, entry) in fs::read_dir(desk.1.path().join("shots")).unwrap().enumerate() {
        let file = entry.unwrap().path();
        let mut bytes = fs::read(&file).unwrap();
        if index % 2 == 0 {
            bytes[9] ^= 1
        } else {
            bytes.truncate(5)
        }
        fs::write(file, bytes).unwrap();
    }
    assert!(film(&desk, "") == (first, None));
}

#[test]
fn a_draft_is_half_the_size_at_half_the_rate() {
    let desk = Desk::new();
    desk.run("film play.fountain -o film.mp4 --draft --to 0.5 --voices none");
    let mut probe = desk
        .program("ffprobe", "-v error -select_streams v -show_entries stream=width,height,nb_frames -of csv film.mp4");
    assert_eq!(String::from_utf8_lossy(&probe.output().unwrap().stdout).trim(), "stream,640,360,6");
}
