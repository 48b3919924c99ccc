//! Stories with quoted speech.

use expect_test::expect;

use crate::{check, cue_lines, outline};

#[test]
fn tags_name_the_speaker_and_the_rest_is_direction() {
    check(
        r#"Ben knocked.

"Come in," said Ada.

"I think," Ben whispered, shutting the door, "that we are alone."

Ada crossed to the window and asked, "Are you sure?"

"Quite sure!" said the old porter crossly. He sat down. "Go on."

"Oh," Mrs. Finch said, and left."#,
        expect![[r#"
            Prose
            1 ==
            <Ben knocked.>
            ADA: Come in
            BEN: <whispered> I think, <shutting the door> that we are alone.
            <Ada crossed to the window>
            ADA: Are you sure?
            OLD PORTER: <crossly> Quite sure! <He sat down.> Go on.
            MRS. FINCH: Oh <left>
        "#]],
    );
}

#[test]
fn pronouns_turns_and_actions_name_the_others() {
    check(
        r#"Ada sat by the fire. She was cold.

Ben came in, shaking his coat.

"You are late," she said.

"The tide," he said.

"It is always the tide."

"Not always.

"Sometimes it is the wind."

Ben shrugged. "Or the fog."

"Enough," I said."#,
        expect![[r#"
            Prose
            1 ==
            <Ada sat by the fire. She was cold.>
            <Ben came in, shaking his coat.>
            ADA: You are late
            BEN: The tide
            ADA: It is always the tide.
            BEN: Not always. Sometimes it is the wind.
            <Ben shrugged.>
            BEN: Or the fog.
            NARRATOR: Enough
        "#]],
    );
}

#[test]
fn a_pronoun_may_answer_the_last_to_act() {
    check(
        r#"Tom opened the door.

"Who is it?" Sarah called. She stood up.

"Only me," he said. "Sit down."

Tom waited. "Well?" she asked."#,
        expect![[r#"
            Prose
            1 ==
            <Tom opened the door.>
            SARAH: <called> Who is it?
            <She stood up.>
            TOM: Only me, Sit down.
            <Tom waited.>
            SARAH: Well?
        "#]],
    );
}

#[test]
fn every_kind_of_quotation_mark_reads_alike() {
    let story = "<It isn’t the boys’ boat,> said Ada.\n\nBen says: <No.>";
    let quoted = |open, close| outline(story.replace('<', open).replace('>', close).as_bytes());
    expect![[r#"
        Prose
        1 ==
        ADA: It isn’t the boys’ boat
        BEN: No.
    "#]]
    .assert_eq(&quoted("\"", "\""));
    for (open, close) in [("“", "”"), ("‘", "’"), ("'", "'"), ("«", "»"), ("„", "“")] {
        assert_eq!(quoted(open, close), quoted("\"", "\""), "{open}");
    }
}

#[test]
fn headings_make_scenes() {
    let story = "SCENE 1\n\nJohn says, \"Hello there.\"\n\nSCENE 2. A kitchen\n\nMary sits.\n";
    check(
        story,
        expect![[r#"
        Prose
        1 == SCENE 1
        JOHN: Hello there.
        5 == SCENE 2. A kitchen
        <Mary sits.>
    "#]],
    );
    check(
        "Low Tide\n\nby A. Writer\n\nChapter 1\n\n\"Go,\" said Ada.\n\nChapter Two\n\nShe waited.",
        expect![[r#"
        Prose
        title: Low Tide
        author: A. Writer
        5 == Chapter 1
        ADA: Go
        9 == Chapter Two
        <She waited.>
    "#]],
    );
    assert_eq!(cue_lines(story.as_bytes()), [3]);
}

#[test]
fn not_all_that_is_quoted_is_spoken() {
    check(
        "Ada sits on the \"good\" chair. The sign says, \"Keep out.\" She reads \"Low Tide\".",
        expect![[r#"
        Prose
        1 ==
        <Ada sits on the "good" chair. The sign says, "Keep out." She reads "Low Tide".>
    "#]],
    );
    check(
        "ADA. \"Go,\" said the king.\n\nBEN. And did he?",
        expect![[r#"
        Play
        1 ==
        ADA: "Go," said the king.
        BEN: And did he?
    "#]],
    );
}

#[test]
fn a_quotation_that_nobody_claims_is_noted() {
    check(
        "\"Hello?\"\n\nThe door opened.\n\n\"Here,\" said Ada.",
        expect![[r#"
        Prose
        1 ==
        <"Hello?">
        <The door opened.>
        ADA: Here
        ! 1 `"Hello?"` it is not clear who says this; name the speaker, as in: "Come in," said Ada.
    "#]],
    );
}
