//! An anchor finds its line again after the script has been rewritten.

use footlights_script::{Anchor, Concordance};

use crate::read;

const PLAY: &str = "\
ADA. Is the last train gone?

BEN. Yes.

ADA. Then we must walk, and it is nine miles to the next town by the river road.

BEN. Yes.

ADA. Bring the lamp.

[Ben takes the lamp.]
";

/// Anchors a line of the play, and gives the line of `rewritten` that it is then at, with the words from there on.
fn follow(line: u32, on: Option<&str>, rewritten: &str) -> Option<(u32, String)> {
    let anchor = Concordance::of(&read(PLAY).0).anchor_at(line, on).unwrap();
    let (script, _) = read(rewritten);
    let mooring = Concordance::of(&script).moor(&anchor)?;
    assert_eq!(mooring.rivals, []);
    Some((script.source.line_of(mooring.span.start), script.source.text()[mooring.span.range()].to_owned()))
}

fn line_of(line: u32, rewritten: &str) -> Option<u32> {
    follow(line, None, rewritten).map(|(line, _)| line)
}

#[test]
fn every_line_is_found_where_it_is() {
    for line in [1, 3, 5, 7, 9, 11] {
        assert_eq!(line_of(line, PLAY), Some(line));
        assert_eq!(line_of(line, &format!("ACT I\n\n{}", PLAY.to_uppercase())), Some(line + 2));
    }
}

#[test]
fn an_identical_line_added_above_does_not_take_it() {
    let rewritten = format!("ADA. Are you there?\n\nBEN. Yes.\n\n{PLAY}");
    assert_eq!([3, 7].map(|line| line_of(line, &rewritten)), [Some(7), Some(11)]);
}

#[test]
fn it_keeps_its_place_within_a_line_that_is_reworded() {
    let rewritten = PLAY
        .replace("Then we must walk, and it is nine miles to the next", "So we walk. It is ten miles to the nearest");
    let (line, words) = follow(5, Some("it is nine"), &rewritten).unwrap();
    assert_eq!((line, &words[..15]), (5, "It is ten miles"));
}

#[test]
fn a_line_that_is_written_anew_is_found_between_its_neighbours() {
    assert_eq!(line_of(7, &PLAY.replace("Yes.\n\nADA. Bring", "I suppose so.\n\nADA. Bring")), Some(7));
}

#[test]
fn it_survives_the_cutting_of_its_neighbours_or_the_renaming_of_its_speaker() {
    assert_eq!(line_of(5, &PLAY.replace("BEN. Yes.", "BEN. Alas.").replace("ADA", "EVE")), Some(5));
    assert_eq!(line_of(7, &PLAY.replace("ADA. Bring the lamp.\n\n", "")), Some(7));
}

#[test]
fn a_line_that_is_cut_is_not_mistaken_for_its_twin() {
    assert_eq!(
        line_of(
            7,
            &PLAY
                .replace("BEN. Yes.\n\nADA. Bring the lamp.", "BEN. Where is the lamp?\n\nADA. There.")
                .replace("by the river road", "if not more")
                .replace("to the next town", "")
        ),
        None
    );
    let cut =
        "ADA. Is the last train gone?\n\nBEN. Yes.\n\nADA. How tiresome.\n\nBEN. Quite.\n\nADA. Bring the lamp.\n";
    assert_eq!(line_of(5, cut), None);
}

#[test]
fn a_tie_is_told_unless_the_occurrence_settles_it() {
    let (script, _) = read(PLAY);
    let lines = |occurrence| {
        let mooring = Concordance::of(&script)
            .moor(&Anchor { words: "yes".to_owned(), occurrence, ..Anchor::default() })
            .unwrap();
        [mooring.span].iter().chain(&mooring.rivals).map(|span| script.source.line_of(span.start)).collect::<Vec<_>>()
    };
    assert_eq!((lines(None), lines(Some(2))), (vec![3, 7], vec![7]));
}
