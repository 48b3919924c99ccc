//! A performance as a screenplay.

use expect_test::expect;
use serde_json::Value;

use crate::{Desk, PLAY, column};

/// Exports a script, and checks that the result has the same scenes, speeches and directions.
#[track_caller]
fn copy(script: &str) -> String {
    let desk = Desk::new();
    desk.write("script.txt", script);
    desk.run("export script.txt -o copy.fountain");
    let [before, after] = ["script.txt", "copy.fountain"].map(|file| desk.json(&format!("read {file} --json")));
    let gist = |read: &Value| {
        [("scenes", "heading"), ("speeches", "speaker"), ("speeches", "text"), ("directions", "text")]
            .map(|(list, field)| column(&read[list], field))
    };
    assert_eq!(gist(&before), gist(&after));
    String::from_utf8(desk.read("copy.fountain")).unwrap()
}

#[test]
fn a_plain_screenplay_comes_back_as_it_was() {
    assert_eq!(copy(PLAY), PLAY);
}

#[test]
fn cues_keep_their_voices_and_nothing_is_taken_for_markup() {
    let script = r"Title: 2 \* 3 \* 4

.THE ATTIC

!INT. is what the label says.

!BANG

ADA (V.O.)
(softly)
It was \*not\* in my\_own\_box, nor \[\[here]], nor /\* there.

@McCoy (O.S.)
Ada?

ADA & BEN ^
Here!

CUT TO:

EXT. ROOF - NIGHT

> Iris out.
";
    expect![[r#"
        Title: 2 \* 3 \* 4

        .THE ATTIC

        !INT. is what the label says.

        !BANG

        ADA (V.O.)
        (softly)
        It was \*not\* in my\_own\_box, nor \[\[here]], nor /\* there.

        MCCOY (O.S.)
        Ada?

        ADA & BEN ^
        Here!

        CUT TO:

        EXT. ROOF - NIGHT

        > Iris out.
    "#]]
    .assert_eq(&copy(script));
}

#[test]
fn a_stage_play_keeps_its_acts_and_its_verse() {
    let play = "ACT I\n\nSCENE I. A heath.\n\nEnter ADA and BEN.\n\nADA. The wind is up,\nAnd we are far from home.\n\n\
                BEN. [Sitting.] Then let it blow.\nI will not stir a foot.\n\nSCENE II. A hut.\n\nADA. At last.\n";
    expect![[r#"
        Title: Untitled

        .ACT I, SCENE I. A heath.

        Enter ADA and BEN.

        ADA
        The wind is up,
        And we are far from home.

        BEN
        (Sitting.)
        Then let it blow.
        I will not stir a foot.

        .ACT I, SCENE II. A hut.

        ADA
        At last.
    "#]]
    .assert_eq(&copy(play));
}

#[test]
fn it_never_replaces_its_script() {
    let desk = Desk::new();
    desk.refuses("export play.fountain -o ./play.fountain", 1, "it is an input");
    desk.refuses("export play.fountain -o part.fountain --from 2", 2, "whole scenes");
    assert_eq!(desk.read("play.fountain"), PLAY.as_bytes());
}
