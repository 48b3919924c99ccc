//! What the writer is told about the layout.

use expect_test::expect;

use crate::check;

#[test]
fn unclosed_bracket_in_a_play() {
    check(
        "ADA. Late. [She sits.\n\nBEN. I know.",
        expect![[r#"
        Play
        1 ==
        ADA: Late. <She sits.>
        BEN: I know.
        ! 1 `[` this bracket is never closed; add "]" where it ends
    "#]],
    );
}

#[test]
fn unclosed_parenthetical() {
    check(
        "INT. SHED\n\nADA\n(sitting\nLate.",
        expect![[r#"
        Screenplay
        1 == INT. SHED
        ADA: <sitting> Late.
        ! 4 `(` this bracket is never closed; add ")" where it ends
    "#]],
    );
}

#[test]
fn unclosed_note_and_boneyard() {
    check(
        "INT. SHED\n\nADA\nLate. [[cut this?\n\nBEN /* or Tom\nI know. ]]",
        expect![[r#"
        Screenplay
        1 == INT. SHED
        ADA: Late.
        BEN: I know. ]]
        ! 4 `[[` this note is never closed; add "]]" where it ends
        ! 6 `/*` this boneyard is never closed; add "*/" where it ends
    "#]],
    );
}

#[test]
fn cue_with_no_words() {
    check(
        "ADA: Late.\n\nBEN:\n\nADA: Well?\n\nBEN: I know.",
        expect![[r#"
            Play
            1 ==
            ADA: Late.
            ADA: Well?
            BEN: I know.
            ! 3 `BEN` BEN has a cue but no words; write the speech straight after the cue, or remove the cue
        "#]],
    );
}

#[test]
fn cue_parted_from_its_words() {
    check(
        "INT. SHED\n\nADA\nLate.\n\nADA\n\nVery late.\n\nWe find\n\nADA\n\nunder the bench.",
        expect![[r#"
        Screenplay
        1 == INT. SHED
        ADA: Late.
        <ADA>
        <Very late.>
        <We find>
        <ADA>
        <under the bench.>
        ! 6 `ADA` ADA has no words under it, so it is read as action; if it is a cue, remove the blank line after it; if it is action, start it with "!"
    "#]],
    );
}

#[test]
fn cue_without_its_blank_line() {
    check(
        "INT. SHED\n\nADA\nLate.\n\nShe sits.\nADA\nVery late.",
        expect![[r#"
        Screenplay
        1 == INT. SHED
        ADA: Late.
        <She sits.>
        ADA: Very late.
        ! 7 `ADA` ADA is read as a cue, though no blank line comes before it; add a blank line above it
    "#]],
    );
}

#[test]
fn misspelt_cue() {
    check(
        "MARTHA: One.\nMARTHA: Two.\nMATRHA: Three.",
        expect![[r#"
        Play
        1 ==
        MARTHA: One.
        MARTHA: Two.
        MATRHA: Three.
        ! 3 `MATRHA` MATRHA looks like a misspelling of MARTHA, and is cast as someone else; write "MARTHA" if they are the same person
    "#]],
    );
}

#[test]
fn like_names_of_different_people() {
    check(
        "GUARD 1: A.\nGUARD 1: B.\nGUARD 2: C.\nMR HALE: D.\nMR HALE: E.\nMRS HALE: F.\nTIM: G.\nTIM: H.\nTOM: I.",
        expect![[r#"
            Play
            1 ==
            GUARD 1: A.
            GUARD 1: B.
            GUARD 2: C.
            MR HALE: D.
            MR HALE: E.
            MRS HALE: F.
            TIM: G.
            TIM: H.
            TOM: I.
        "#]],
    );
}
