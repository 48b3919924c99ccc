//! Small plays, and who is on stage at each speech.

use expect_test::{Expect, expect};
use footlights_english::{Understanding, understand};
use footlights_library::Library;
use footlights_world::Request;

/// A bar in `script` stands for a blank line.
fn read(script: &str) -> Understanding {
    let (script, _) = footlights_script::read(script.replace('|', "\n\n").as_bytes()).unwrap();
    understand(&script, Library::builtin())
}

#[track_caller]
fn check(script: &str, expected: Expect) {
    let understanding = read(script);
    let speeches = &understanding.scenes.last().unwrap().speeches;
    let lines = speeches.iter().map(|speech| format!("{}: {}\n", speech.speaker, speech.present.join(", ")));
    expected.assert_eq(&lines.collect::<String>());
}

/// Checks a scene of a play whose scenes open on an empty stage.
#[track_caller]
fn check_old(scene: &str, expected: Expect) {
    let opening = "[Enter Ada and Ben.]|ADA. So.|BEN. So.|[Exeunt.]";
    check(&format!("SCENE 1|{opening}|SCENE 2|{opening}|SCENE 3|{scene}"), expected);
}

#[test]
fn members_come_and_go_with_their_group() {
    check_old(
        "[Enter Ada and two Guards.]|ADA. Go.|FIRST GUARD. Ay.|SECOND GUARD. Ay.|[Guards exit.]|ADA. Alone.",
        expect![[r#"
            ADA: ADA, FIRST GUARD, SECOND GUARD
            FIRST GUARD: ADA, FIRST GUARD, SECOND GUARD
            SECOND GUARD: ADA, FIRST GUARD, SECOND GUARD
            ADA: ADA
        "#]],
    );
}

#[test]
fn an_unannounced_speaker_came_on_with_the_unnamed() {
    check_old(
        "[Enter Ada.]|ADA. Who?|[Enter Ben and others.]|BEN. We.|CLERK. And I.",
        expect![[r#"
        ADA: ADA
        BEN: ADA, BEN, CLERK
        CLERK: ADA, BEN, CLERK
    "#]],
    );
}

#[test]
fn whoever_speaks_next_is_not_one_of_those_who_exit() {
    check_old(
        "[Enter Ada, Ben, and Tom.]|ADA. Go.|TOM. We go.|[They exit.]|ADA. Alone.",
        expect![[r#"
        ADA: ADA, BEN, TOM
        TOM: ADA, BEN, TOM
        ADA: ADA
    "#]],
    );
    check_old(
        "[Enter Ben and Tom.]|TOM. I go.|BEN. Do.|[He exits.]|BEN. Alone.",
        expect![[r#"
        TOM: BEN, TOM
        BEN: BEN, TOM
        BEN: BEN
    "#]],
    );
}

#[test]
fn all_but_and_manet() {
    check_old(
        "[Enter Ada, Ben, and Tom.]|TOM. Go.|[Lords and all but Ada and Ben exit.]|ADA. So.",
        expect![[r#"
        TOM: ADA, BEN, TOM
        ADA: ADA, BEN
    "#]],
    );
    check_old(
        "[Enter Ada, Ben, and Tom.]|TOM. Go.|[Exeunt. Manent Ada and Ben.]|ADA. So.",
        expect![[r#"
        TOM: ADA, BEN, TOM
        ADA: ADA, BEN
    "#]],
    );
}

#[test]
fn the_hidden_stay_and_a_voice_is_not_there() {
    check_old(
        "[Enter Ada and Ben.]|ADA. Hide.|[They withdraw.]|TOM. [within] Ho!|[Enter Tom.]|TOM. Nobody.|ADA. Boo.|BEN. Boo.",
        expect![[r#"
            ADA: ADA, BEN
            TOM: ADA, BEN
            TOM: ADA, BEN, TOM
            ADA: ADA, BEN, TOM
            BEN: ADA, BEN, TOM
        "#]],
    );
}

#[test]
fn the_dead_stay_until_they_are_carried_off() {
    check_old(
        "[Enter Ada, Ben, and Tom.]|BEN. O!|[Dies.]|ADA. Dead.|[Tom exits, bearing Ben's body.]|ADA. Gone.|TOM. [within] Ho!",
        expect![[r#"
            BEN: ADA, BEN, TOM
            ADA: ADA, BEN, TOM
            ADA: ADA
            TOM: ADA
        "#]],
    );
}

#[test]
fn a_second_entrance_implies_an_exit() {
    check(
        "ADA. Tea.|BEN. Do.|[The maid comes in.]|MAID. Yes.|ADA. A.|BEN. B.|ADA. C.|BEN. D.|[The maid comes in.]|MAID. Tea.",
        expect![[r#"
            ADA: ADA, BEN
            BEN: ADA, BEN
            MAID: ADA, BEN, MAID
            ADA: ADA, BEN, MAID
            BEN: ADA, BEN
            ADA: ADA, BEN
            BEN: ADA, BEN
            MAID: ADA, BEN, MAID
        "#]],
    );
}

#[test]
fn a_heading_may_list_who_is_there() {
    check(
        "SCENE I.|TOM. So.|ADA. So.|SCENE II.--ADA, BEN, TOM.|ADA. Well.|BEN. Well.",
        expect![[r#"
        ADA: ADA, BEN, TOM
        BEN: ADA, BEN, TOM
    "#]],
    );
}

#[test]
fn all_and_both_are_spoken_by_those_present() {
    let understanding = read("ADA. One.|BEN. Two.|TOM. Ready?|BOTH. Yes.|ALL. Go!");
    let cast: Vec<_> = understanding.portraits.iter().map(|portrait| portrait.name.as_str()).collect();
    assert_eq!(cast, ["ADA", "BEN", "TOM"]);

    let scene = &understanding.scenes[0];
    let says = scene.intents.iter().filter_map(|intent| match &intent.request {
        Request::Say(say) => Some(say.speakers.join(" ")),
        _ => None,
    });
    assert_eq!(says.skip(3).collect::<Vec<_>>(), ["BEN ADA", "ADA BEN TOM"]);
    assert_eq!([&scene.speeches[3].speaker, &scene.speeches[4].speaker], ["BOTH", "ALL"]);
}

#[test]
fn directions_may_use_the_names_in_the_cast_list() {
    check(
        "CAST|Fool, a jester, called Pip|Tom, Ada's son|ACT I|ADA. So.|[Enter Pip and Ada's son.]|ADA. Well.|FOOL. Ha.|TOM. Ho.",
        expect![[r#"
            ADA: ADA
            ADA: ADA, FOOL, TOM
            FOOL: ADA, FOOL, TOM
            TOM: ADA, FOOL, TOM
        "#]],
    );
}

#[test]
fn another_language_gets_one_note_and_captions() {
    let understanding = read("ANNE. Vous êtes en retard. (Elle ferme la porte.)|PAUL. Je sais.|(Il pose son chapeau.)");
    let scene = &understanding.scenes[0];
    let notes: Vec<_> = scene.diagnostics.iter().map(|note| note.message.as_str()).collect();
    assert_eq!(notes, ["the directions are not in English, so they are shown as captions"]);
    let captions = scene.intents.iter().filter(|intent| matches!(intent.request, Request::Caption(_)));
    assert_eq!((captions.count(), scene.speeches.len()), (2, 2));
}
