//! Fountain 1.1.

use expect_test::expect;

use crate::check;

#[test]
fn title_page() {
    let script = r"
Title:
    _**LOW TIDE**_
Credit: written by
Author: A. Writer
Draft date: 1 May

FADE IN:

EXT. QUAY - DAWN

Gulls.
";
    check(
        script,
        expect![[r#"
        Prose
        title: LOW TIDE
        author: A. Writer
        10 == EXT. QUAY - DAWN
        transition: FADE IN:
        <Gulls.>
    "#]],
    );
}

#[test]
fn headings() {
    let script = r"
int. shed - day #1A#

...and so on.

.THE LOFT #I-2#

ESTHER
Up here.

I/E VAN - NIGHT

Interior lights flicker.
";
    check(
        script,
        expect![[r#"
        Screenplay
        2 == int. shed - day
        <...and so on.>
        6 == THE LOFT
        ESTHER: Up here.
        11 == I/E VAN - NIGHT
        <Interior lights flicker.>
    "#]],
    );
}

#[test]
fn cues() {
    let script = r"
INT. SHED - DAY

ÉLODIE (V.O.)(CONT’D)
One.

@McRae (O.S.)
Two.

ИВАН (on the radio)
Three.

R2 #4
Four.

ÉLODIE AND ИВАН
Five.

ROCK AND ROLL SINGER
Six.

美咲
七。

!BANG
The door flies open.
";
    check(
        script,
        expect![[r#"
        Screenplay
        2 == INT. SHED - DAY
        ÉLODIE (Over): One.
        MCRAE (OffStage): Two.
        ИВАН: <on the radio> Three.
        R2 #4: Four.
        ÉLODIE + ИВАН: Five.
        ROCK AND ROLL SINGER: Six.
        美咲: 七。
        <BANG The door flies open.>
    "#]],
    );
}

#[test]
fn parentheticals_lyrics_and_dual_dialogue() {
    let script = r"
INT. SHED - DAY

ADA
(rising, and looking
for her hat)
It was here (I think).
(singing)
~Where, oh where
~has it gone?

BEN ^
(flatly) On your head.
";
    check(
        script,
        expect![[r#"
        Screenplay
        2 == INT. SHED - DAY
        ADA: <rising, and looking for her hat> It was here (I think). <singing> ~Where, oh where has it gone?~
        BEN at once: <flatly> On your head.
    "#]],
    );
}

#[test]
fn two_spaces_keep_a_speech_going() {
    check(
        "INT. SHED\n\nADA\nOne.\n  \nTwo.\n  \nBEN\nThree.\n\nFour.",
        expect![[r#"
        Screenplay
        1 == INT. SHED
        ADA: One. Two.
        BEN: Three.
        <Four.>
    "#]],
    );
}

#[test]
fn transitions_cards_and_outline() {
    let script = r"
# Act one
= They meet.

INT. SHED - DAY

Dust.

SMASH CUT TO:

> Burn to white.

===

> *Ten years later* <
";
    check(
        script,
        expect![[r#"
        Prose
        5 == INT. SHED - DAY
        <Dust.>
        transition: SMASH CUT TO:
        transition: Burn to white.
        card: Ten years later
    "#]],
    );
}

#[test]
fn notes_and_boneyard() {
    let script = r"
INT. SHED - DAY

ADA [[older?]]
It is /* not */ here.
[[a note on
a line of its own]]
Some[[?]]where.

/*
BEN
Cut.

EXT. YARD - DAY
*/
Dust.
";
    check(
        script,
        expect![[r#"
        Screenplay
        2 == INT. SHED - DAY
        ADA: It is here. Somewhere.
        <Dust.>
    "#]],
    );
}

#[test]
fn emphasis_and_escapes() {
    let script = r"
**INT. SHED - DAY**

A *very* **old** ***tin***, _marked *Tea*_, with \*9\* on it. 2 * 3 is in snake_case.
";
    check(
        script,
        expect![[r#"
        Prose
        2 == INT. SHED - DAY
        <A very old tin, marked Tea, with *9* on it. 2 * 3 is in snake_case.>
    "#]],
    );
}

#[test]
fn acts_with_no_sluglines_are_a_play() {
    check(
        ".ACT I\n\nADA\nHello.",
        expect![[r#"
        Play
        1 == ACT I
        ADA: Hello.
    "#]],
    );
}
