//! How clauses are put together, and what is made of those that cannot be read.

use expect_test::expect;

use super::*;

#[test]
fn fragments_are_about_the_speaker() {
    check(
        "ADA. [Rising and going to him, angrily.] No. [With a sigh; to the audience.] Yes.",
        expect![[r#"
        ADA stand
        ADA cross To BEN
        ADA says (anger)
        ADA sigh
        ADA look To Audience
        ADA says (sadness)
    "#]],
    );
}

#[test]
fn particles_and_objects_decide_the_sense() {
    check(
        "[Ben takes a seat, takes out his watch, takes her hand and shakes his head. Ada gives him a look and turns away.]",
        expect![[r#"
            BEN sit To seat
            BEN take-out watch
            BEN take-hands ADA
            BEN shake-head
            ADA look To BEN
            ADA turn AwayFrom BEN
        "#]],
    );
}

#[test]
fn what_is_denied_or_only_tried_is_not_acted() {
    check(
        "[Ben tries to sit. Ada does not move. She goes to the door without looking at him.]",
        expect![[r#"
        "Ben tries to sit. Ada does not move."
        ADA cross To door
    "#]],
    );
}

#[test]
fn states_and_simultaneous_clauses_have_their_timing() {
    check(
        "[Ada is sitting on the sofa. Ben paces while she weeps. They both laugh.]",
        expect![[r#"
        = ADA sit On sofa
        BEN pace
        + ADA weep
        ADA laugh
        + BEN laugh
    "#]],
    );
}

#[test]
fn an_unknown_word_costs_only_its_clause() {
    check(
        "[Ada rises, juggles three oranges and bows.]",
        expect![[r#"
            "Ada rises, juggles three oranges and bows."
            ADA stand
            ADA bow
        "#]],
    );
}

#[test]
fn slips_of_the_pen_get_a_hint() {
    let understanding = read("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\n[Adda waves. Ben shurgs.]\n");
    let remarks =
        understanding.scenes[0].diagnostics.iter().map(|it| format!("{}: {}\n", it.message, it.hint.as_ref().unwrap()));
    expect![[r#"
        nobody in the cast is called Adda: did you mean ADA?
        "shurgs" is not a verb that can be acted: did you mean "shrugs"?
    "#]]
    .assert_eq(&remarks.collect::<String>());
}

#[test]
fn captions_are_whole_sentences_as_written_and_never_scraps() {
    check(
        "[Ada nods as her brother Ben, a tall man, juggles. She looks anxiously around as if eager.]\n\n\
         BEN. [Nearer.] Well.\n\n[Ben sits, lights the lamp and pours tea.]",
        expect![[r#"
            "Ada nods as her brother Ben, a tall man, juggles."
            ADA nod
            ADA look-around (worry)
            ADA feel (joy)
            BEN says
            BEN sit
            BEN light lamp
            BEN pour tea
        "#]],
    );
    let understanding = read("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\n[Sits, waters the plant and burns a letter.]\n");
    let words = understanding.scenes[0].intents[4..].iter().filter_map(|intent| match &intent.request {
        Request::Act(act) => Some(act.words.as_str()),
        _ => None,
    });
    assert_eq!(words.collect::<Vec<_>>(), ["Sits, waters the plant and burns a letter.", ""]);
}

#[test]
fn an_endless_sentence_is_unread() {
    let understanding = read(&format!("ADA. Well.\n\nBEN. Well.\n\n[Ada sits{}.]\n", " and stands".repeat(150)));
    let direction = &understanding.scenes[0].directions[0];
    assert_eq!((direction.actions.len(), direction.unread.len()), (0, 1));
}

#[test]
fn words_are_timed_by_their_syllables_in_any_alphabet() {
    let understanding = read("ADA. Perhaps the table, 42. Привет 你好!\n\nBEN. Well.\n\nADA. So.\n");
    let Request::Say(say) = &understanding.scenes[0].intents[0].request else { panic!("a speech is said") };
    let syllables: Vec<_> = say.words.iter().map(|word| word.syllables.len()).collect();
    assert_eq!(syllables, [2, 1, 2, 3, 2, 2]);
    assert_eq!(say.words.iter().filter(|word| word.accented).count(), 3);
    assert_eq!(say.words[0].end, say.words[1].start);
    assert!(say.words[2].end < say.words[3].start, "a comma is a pause");
}

#[test]
fn a_relative_clause_is_about_the_noun_before_it() {
    check(
        "[Ada puts the key in a box, which she shuts. Ben takes the cup which she offers him. She sees Ben \
         kneeling and laughs. He picks up a book lying on the table and reads it. Ada turns to Ben, who bows.]",
        expect![[r#"
            ADA put key In box
            ADA close box
            ADA offer cup To BEN
            BEN take cup
            ADA look To BEN
            BEN kneel
            ADA laugh
            BEN take book
            BEN read book
            ADA turn To BEN
            BEN bow
        "#]],
    );
}

#[test]
fn a_passive_is_acted_if_it_says_who_does_it() {
    check(
        "[The letter is taken by Ben. Ada goes to the window and is joined by Ben. Ben is carried off. The box is \
         locked.]",
        expect![[r#"
            BEN take letter
            ADA cross To window
            BEN cross To ADA
            BEN exit
            "The box is locked."
        "#]],
    );
}

#[test]
fn a_word_is_tried_in_another_use_if_its_clause_makes_no_sense() {
    check(
        "[Ada unfolds and reads the letter. Ben, seeing his chance crosses to her.]",
        expect![[r#"
            ADA open letter
            ADA read letter
            "Ben, seeing his chance crosses to her."
            BEN cross To ADA
        "#]],
    );
}

#[test]
fn clauses_happen_in_the_order_that_they_mean() {
    check(
        "[Ada sits after closing the door. Before he kneels, Ben bows. Meanwhile Ada reads. When she rises he \
         nods.]",
        expect![[r#"
            ADA close door
            ADA sit
            BEN bow
            BEN kneel
            + ADA read letter
            ADA stand
            BEN nod
        "#]],
    );
}

#[test]
fn a_verb_that_is_left_out_is_the_one_before() {
    check(
        "[Ada looks at the door, then at Ben. Ada goes to the sofa, Ben to the window.]",
        expect![[r#"
            ADA look To door
            ADA look To BEN
            ADA cross To sofa
            BEN cross To window
        "#]],
    );
}

#[test]
fn what_is_caused_is_done_and_what_is_supposed_is_not() {
    check(
        "[Ada forces Ben to sit. She bows as if he were laughing. She thinks of opening the door.]",
        expect![[r#"
            BEN sit
            ADA bow
            "She thinks of opening the door."
            ADA feel (doubt)
        "#]],
    );
}

#[test]
fn an_unknown_verb_is_no_prop() {
    check_whole(
        "Mary picks up the book and flurbs.",
        expect![[r#"
            ["MARY"] ["book"]
            "Mary picks up the book and flurbs."
            MARY take book
        "#]],
    );
}

#[test]
fn words_for_areas_may_be_run_together() {
    check(
        "[Ben crosses centerright. Ada goes to centerbackstage. Ben moves DOWNSTAGELEFT. Ada crosses center left.]",
        expect![[r#"
            BEN cross To Some(-0.375) None
            ADA cross To Some(0.0) Some(0.75)
            BEN cross To Some(0.75) Some(-0.75)
            ADA cross To Some(0.4) None
        "#]],
    );
}

#[test]
fn the_number_of_an_act_may_end_a_sentence() {
    check(
        "[Same as Act I. Ben rises.]",
        expect![[r#"
            "Same as Act I."
            BEN stand
        "#]],
    );
}

#[test]
fn a_posture_takes_the_seat_that_is_named_after_a_participle_or_an_adjective() {
    check(
        "[Ada lies stretched on the sofa. Ben sits reading in the armchair. Ada lies dead on the bed. \
         Ben lies asleep on the bench. Ada sits writing on a card.]",
        expect![[r#"
            ADA lie On sofa
            BEN sit In armchair
            + BEN read letter
            ADA lie On bed
            BEN lie On bench
            ADA sit
            + ADA write card
        "#]],
    );
}

#[test]
fn nobody_falls_for_a_faint_voice_or_for_their_hair() {
    check(
        "ADA. [Faint strangled voice.] Well.\n\n[Her hair comes loose and falls over her shoulders.]",
        expect![[r#"
            ADA says
            ADA gesture
            ADA gesture
        "#]],
    );
}

#[test]
fn a_caption_is_known_for_a_description_or_an_event() {
    let is_description = |sentence: &str| {
        let understanding = read(&format!("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.\n\n[{sentence}]\n"));
        let intent = &understanding.scenes[0].intents[4];
        assert!(matches!(intent.request, Request::Caption(_)), "{sentence}");
        intent.is_description
    };
    assert!(is_description("The mood of the household is that of a ship too long in harbour."));
    assert!(is_description("She is covered by the glory of a long line of distinguished ancestors."));
    assert!(!is_description("Ben juggles."));
}
