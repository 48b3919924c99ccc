//! Plain stage plays and prose.

use expect_test::expect;

use crate::check;

#[test]
fn cues_on_their_own_line() {
    let script = r"
(Ada enters, carrying a lamp.)

ADA
(Crosses to BEN)
You are late.
(She sets down the lamp.)

BEN (off)
The tide was early.

The lamp goes out.

ADA & BEN
Oh.
";
    check(
        script,
        expect![[r#"
        Play
        1 ==
        <Ada enters, carrying a lamp.>
        ADA: <Crosses to BEN> You are late. <She sets down the lamp.>
        BEN (OffStage): <off> The tide was early.
        <The lamp goes out.>
        ADA + BEN: Oh.
    "#]],
    );
}

#[test]
fn cues_apart_from_their_words() {
    let script = r"
ADA.

[Softly.] You are late.

MR. FINCH.

I am not.

ADA.

You are.

MR. FINCH.

Yes.
";
    check(
        script,
        expect![[r#"
        Play
        1 ==
        ADA: <Softly.> You are late.
        MR. FINCH: I am not.
        ADA: You are.
        MR. FINCH: Yes.
    "#]],
    );
}

#[test]
fn cues_with_a_full_stop() {
    let script = r"
Ada.  [_Stiffly_.]  You are late, and I shall certainly be telling
Ben.  He will not be pleased.

Dr. Finch.  No.  [Takes off his
hat.]  I dare say not.

[He sits.]

Yes.  I will have some tea.

Ada.  There is none.

Dr Finch.  Ah.
";
    check(
        script,
        expect![[r#"
        Play
        1 ==
        ADA: <Stiffly.> You are late, and I shall certainly be telling Ben. He will not be pleased.
        DR. FINCH: No. <Takes off his hat.> I dare say not. <He sits.> Yes. I will have some tea.
        ADA: There is none.
        DR. FINCH: Ah.
    "#]],
    );
}

#[test]
fn cues_with_a_colon_and_no_blank_lines() {
    let script = r"
Ada: You are late.
Ben (panting): The tide was early.
(He sits.)
Ada: It never is
Ben: It was today.
";
    check(
        script,
        expect![[r#"
        Play
        1 ==
        ADA: You are late.
        BEN: <panting> The tide was early. <He sits.>
        ADA: It never is
        BEN: It was today.
    "#]],
    );
}

#[test]
fn cues_with_a_dash_or_only_a_space() {
    check(
        "ADA--You are late.\n\nBEN--I know.\n\nADA I waited.\n\nBEN [sitting] Sorry.\n\nADA--Well.",
        expect![[r#"
        Play
        1 ==
        ADA: You are late.
        BEN: I know.
        ADA: I waited.
        BEN: <sitting> Sorry.
        ADA: Well.
    "#]],
    );
}

#[test]
fn front_matter_is_not_the_play() {
    let script = r"
LOW TIDE
by A. Writer

Contents

ACT I. The shed
ACT II. The quay

CHARACTERS

Ada Finch, a governess
Mr. Benjamin Finch, her uncle
Lucy Vane (a guest)
Two sailors

FIRST ACT

SCENE: A shed at Ada's school. A bench. Ada is mending a net.

ADA. Nine holes.

CURTAIN

Act the Second

Scene 1. The quay.

[A bollard. Enter Finch.]

FINCH. Ten.

SCENE TWO

ADA. Act one more time like that and I go.

THE END

Printed in a shed.
";
    check(
        script,
        expect![[r#"
        Play
        title: LOW TIDE
        author: A. Writer
        ADA is Ada Finch, a governess
        FINCH is Mr. Benjamin Finch, her uncle
        LUCY VANE is Lucy Vane (a guest)
        17 == FIRST ACT
        setting: A shed at Ada's school. A bench.
        <Ada is mending a net.>
        ADA: Nine holes.
        transition: CURTAIN
        25 == Act the Second, Scene 1. The quay.
        setting: A bollard.
        <Enter Finch.>
        FINCH: Ten.
        33 == Act the Second, SCENE TWO
        ADA: Act one more time like that and I go.
        transition: THE END
    "#]],
    );
}

#[test]
fn a_cast_list_set_like_speeches() {
    let script = r"
Cast

ADA: a governess
BEN: her uncle

ADA: You are late.

BEN: I know.
";
    check(
        script,
        expect![[r#"
        Play
        ADA is ADA: a governess
        BEN is BEN: her uncle
        1 ==
        ADA: You are late.
        BEN: I know.
    "#]],
    );
}

#[test]
fn project_gutenberg_wrapping() {
    let script = r"
The Project Gutenberg eBook of Low Tide

Title: Low Tide

Author: A. Writer

*** START OF THE PROJECT GUTENBERG EBOOK LOW TIDE ***

PREFACE

This play was written in a week.

ACT I

(SCENE.--_A shed, with a bench._

_Enter_ ADA.)

_Ada_. Nine holes.[1] (_She counts_.) Ten.

_Ben_ (_within_). Eleven.

_Ada_. Go away.

*** END OF THE PROJECT GUTENBERG EBOOK LOW TIDE ***

LICENCE. You may copy it.
";
    check(
        script,
        expect![[r#"
            Play
            title: Low Tide
            author: A. Writer
            14 == ACT I
            setting: A shed, with a bench.
            <Enter ADA.>
            ADA: Nine holes. <She counts.> Ten.
            BEN (OffStage): <within> Eleven.
            ADA: Go away.
        "#]],
    );
}

#[test]
fn round_brackets_are_spoken_where_directions_are_square() {
    check(
        "ADA. [Rises.] It is (I think) late. [Sits.] [Sighs.]\n\nBEN. [Rises.] So. (He goes.) [Sits.]",
        expect![[r#"
            Play
            1 ==
            ADA: <Rises.> It is (I think) late. <Sits.> <Sighs.>
            BEN: <Rises.> So. <He goes.> <Sits.>
        "#]],
    );
}

#[test]
fn a_screenplay_with_run_in_cues() {
    check(
        "INT. SHED - DAY\n\nADA: Late.\n\nRain falls.\n\nBEN (V.O.): I know.",
        expect![[r#"
        Screenplay
        1 == INT. SHED - DAY
        ADA: Late.
        <Rain falls.>
        BEN (Over): I know.
    "#]],
    );
}

#[test]
fn text_with_no_cues_is_prose() {
    check(
        "THE SHED\n\nAda is in the shed. She mends\na net.\n\nBen comes in: he is late.",
        expect![[r#"
        Prose
        1 ==
        <THE SHED>
        <Ada is in the shed. She mends a net.>
        <Ben comes in: he is late.>
    "#]],
    );
}

#[test]
fn a_typescript_with_centred_cues() {
    let script = r"
                THE WAIT

            A play in one act

SETTING:   A bus stop. A bench.

AT RISE:   MAY sits on the bench.

                TOM
        (Looking at his watch)
Has it been?

                MAY
No.

                END OF PLAY
";
    check(
        script,
        expect![[r#"
        Play
        title: THE WAIT
        1 ==
        setting: A bus stop. A bench.
        <MAY sits on the bench.>
        TOM: <Looking at his watch> Has it been?
        MAY: No.
        transition: END OF PLAY
    "#]],
    );
}

#[test]
fn an_arrival_ends_the_setting() {
    check(
        "(A shed. A boy enters.)\n\nADA. Go home.",
        expect![[r#"
        Play
        1 ==
        setting: A shed.
        <A boy enters.>
        ADA: Go home.
    "#]],
    );
}
