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

#[test]
fn cues_set_off_by_a_gap_or_on_their_own_line() {
    check(
        "ACT 1\n=====\n\nADA  Who's there?\n\nBEN\nStand.\n\nADA, [aside]  I dare not.\n\nFIRST SAILOR\tA light!",
        expect![[r#"
        Play
        1 == ACT 1
        ADA: Who's there?
        BEN: Stand.
        ADA: <aside> I dare not.
        FIRST SAILOR: A light!
    "#]],
    );
}

#[test]
fn cues_in_small_letters() {
    check(
        "ada: you are late\nben: i know\n(ben sits)\nada: why\nold woman: hush",
        expect![[r#"
        Play
        1 ==
        ADA: you are late
        BEN: i know <ben sits>
        ADA: why
        OLD WOMAN: hush
    "#]],
    );
}

#[test]
fn a_line_to_each_speech_and_direction() {
    check(
        "Scene 1\nAda: Late.\nben: I know.\nBen shuts the door.\nADA: Sorry\nScene 2\nAda: Well?\nBen: No.",
        expect![[r#"
        Play
        1 == Scene 1
        ADA: Late.
        BEN: I know.
        <Ben shuts the door.>
        ADA: Sorry
        6 == Scene 2
        ADA: Well?
        BEN: No.
    "#]],
    );
}

#[test]
fn a_direction_between_a_cue_and_its_colon() {
    check(
        "ADA: Late.\n\nBEN: Yes.\n\nADA, rising: Why?\n\nBEN: The tide.\n\nADA: Ah.",
        expect![[r#"
        Play
        1 ==
        ADA: Late.
        BEN: Yes.
        ADA: <rising> Why?
        BEN: The tide.
        ADA: Ah.
    "#]],
    );
}

#[test]
fn abbreviated_cues_are_written_out() {
    let script = r"
  Enter King Harold, Marcus, Maria and two Citizens.

  K. Har. What news?
  Marc. None, my lord,
    That I can tell.
  1. Cit. Bread!
  Mar. They are hungry.
  1. Cit. Bread, I say.
  K. Har. Away with them.                 Exeunt Citizens.
  Marc. and Mar. We go.
  Marc. Come.
  Mar. I come.
";
    check(
        script,
        expect![[r#"
        Play
        1 ==
        <Enter King Harold, Marcus, Maria and two Citizens.>
        KING HAROLD: What news?
        MARCUS: None, my lord, That I can tell.
        1 CITIZEN: Bread!
        MARIA: They are hungry.
        1 CITIZEN: Bread, I say.
        KING HAROLD: Away with them. <Exeunt Citizens.>
        MARCUS + MARIA: We go.
        MARCUS: Come.
        MARIA: I come.
    "#]],
    );
}

#[test]
fn one_person_under_several_cues() {
    let script = r"
JUDGE FINCH. Order.

THE NURSE. Yes, sir.

FINCH. Who are you?

A STRANGER. Tom Vane, a sailor.

MRS. FINCH. A sailor!

VANE. Yes.

MARTHA. Hush.

NURSE. Hush.

MARTHA. Do.

FINCH. Order.

MATRHA. Sorry.
";
    check(
        script,
        expect![[r#"
        Play
        1 ==
        FINCH: Order.
        NURSE: Yes, sir.
        FINCH: Who are you?
        VANE: Tom Vane, a sailor.
        MRS. FINCH: A sailor!
        VANE: Yes.
        MARTHA: Hush.
        NURSE: Hush.
        MARTHA: Do.
        FINCH: Order.
        MARTHA: Sorry.
        ! 12 `VANE` VANE is taken to be A STRANGER; if they are two people, give the first a line in answer to the second
        ! 22 `MATRHA` MATRHA is read as a misspelling of MARTHA; mend the cue, or name them in a direction if they are someone else
    "#]],
    );
}

#[test]
fn each_play_in_a_file_has_its_own_people() {
    let play = |title: &str, harry: &str, other: &str| {
        format!(
            "{title}\n\nCAST\nHARRY, {harry}\n\nACT I\n\nHARRY. One.\n\n{other}. Two.\n\nHARRY. Three.\n\n{other}. Four.\n\nCURTAIN\n\n"
        )
    };
    check(
        &(play("LOW TIDE", "a boy", "ADA") + &play("HIGH WATER", "an old man", "MAY")),
        expect![[r#"
        Play
        title: LOW TIDE
        HARRY is HARRY, a boy
        HARRY (2) is HARRY, an old man
        6 == LOW TIDE, ACT I
        HARRY: One.
        ADA: Two.
        HARRY: Three.
        ADA: Four.
        transition: CURTAIN
        23 == HIGH WATER, ACT I
        HARRY (2): One.
        MAY: Two.
        HARRY (2): Three.
        MAY: Four.
        transition: CURTAIN
    "#]],
    );
}

#[test]
fn a_cast_list_with_no_label() {
    let script = "LOW TIDE\n\nADA (a governess)\n\nBEN and TOM, twins\n\nMAY (a nurse)\n\nACT I\n\n";
    check(
        &format!("{script}{}", "ADA: One.\nBEN: Two.\nTOM: Three.\nMAY: Four.\n".repeat(2)),
        expect![[r#"
        Play
        title: LOW TIDE
        ADA is ADA (a governess)
        BEN is BEN and TOM, twins
        TOM is BEN and TOM, twins
        MAY is MAY (a nurse)
        9 == ACT I
        ADA: One.
        BEN: Two.
        TOM: Three.
        MAY: Four.
        ADA: One.
        BEN: Two.
        TOM: Three.
        MAY: Four.
    "#]],
    );
}

#[test]
fn a_prologue_is_a_scene_but_the_description_of_an_act_is_not() {
    let script =
        "PROLOGUE\n\nEnter Chorus.\n\nCHORUS.\nHear us.\n\nACT I\n\nA town.\n\nSCENE I.\n\nADA.\nOne.\n\nBEN.\nTwo.";
    check(
        &format!("{script}\n\nSCENE THE LAST.\n\nADA.\nThree.\n\nBEN.\nFour."),
        expect![[r#"
        Play
        1 == PROLOGUE
        <Enter Chorus.>
        CHORUS: Hear us.
        8 == ACT I, SCENE I
        setting: A town.
        ADA: One.
        BEN: Two.
        20 == ACT I, SCENE THE LAST
        ADA: Three.
        BEN: Four.
    "#]],
    );
}

#[test]
fn numerals_italics_and_footnotes() {
    let script = r"
I.

ADA. _She rises._ You are _very_ late.

BEN. I know.[1] [Footnote: He does not.]

[1] Or so he says.

II.

ADA. Again, and again.        15
";
    check(
        script,
        expect![[r#"
        Play
        2 == I
        ADA: <She rises.> You are very late.
        BEN: I know.
        10 == II
        ADA: Again, and again.
    "#]],
    );
}

#[test]
fn headings_and_cues_in_other_alphabets() {
    check(
        "ДЕЙСТВИЕ ПЕРВОЕ\n\nАнна (входит). Ты опоздал.\n\nБорис. Знаю.\n\nАнна и Борис. Прощайте.\n\nАнна. Да.",
        expect![[r#"
        Play
        1 == ДЕЙСТВИЕ ПЕРВОЕ
        АННА: <входит> Ты опоздал.
        БОРИС: Знаю.
        АННА + БОРИС: Прощайте.
        АННА: Да.
    "#]],
    );
    check(
        "王：你来晚了。\n李：（坐下）我知道。",
        expect![[r#"
        Play
        1 ==
        王: 你来晚了。
        李: <坐下> 我知道。
    "#]],
    );
}

#[test]
fn a_cast_list_with_no_blank_line_after_it() {
    check(
        "CAST\nADA, a governess\nADA. Late.\nBEN. Yes.\nADA. Why?\nBEN. Tide.\nCURTAIN",
        expect![[r#"
        Play
        ADA is ADA, a governess
        1 ==
        ADA: Late.
        BEN: Yes.
        ADA: Why?
        BEN: Tide.
        transition: CURTAIN
    "#]],
    );
}

#[test]
fn speeches_in_capitals_are_not_cues() {
    check(
        "ADA\nLATE AGAIN.\nVERY LATE, BEN!\n\nBEN\nTHE TIDE.\n\nADA\nGO.\n\nBEN\nI GO.",
        expect![[r#"
        Play
        1 ==
        ADA: LATE AGAIN. VERY LATE, BEN!
        BEN: THE TIDE.
        ADA: GO.
        BEN: I GO.
    "#]],
    );
}
