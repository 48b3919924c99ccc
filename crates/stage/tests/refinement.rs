//! How directions become motor skills.

#[expect(dead_code, reason = "each test file uses its own share of the rehearsal")]
mod rehearsal;

use expect_test::{Expect, expect};
use footlights_library::Library;
use footlights_stage::{Blocking, Call, Preset, perform};
use footlights_world::{Character, Hand, PlayedScene, Step};
use rehearsal::call;

fn play_as(character: Character, script: &str) -> (PlayedScene, Vec<String>) {
    let presets = vec![Preset { name: "ADA".into(), character, ..Preset::default() }];
    let call = Call { blocking: Blocking::Rules, presets, ..call(&format!("INT. STUDY - DAY\n\n{script}\n"), 1) };
    let (scene, notes) = perform(call, Library::builtin());
    (scene, notes.into_iter().map(|note| note.message).collect())
}

fn play(directions: &str) -> PlayedScene {
    play_as(Character::default(), &format!("{directions}\n\nADA\nWell.\n\nBEN\nQuite.")).0
}

fn step<'a>(scene: &'a PlayedScene, skill: &str) -> &'a Step {
    scene.steps.iter().find(|step| step.skill == skill).unwrap_or_else(|| panic!("nobody does {skill}"))
}

/// Lists the steps with their hands, leaving out those of the feet and the eyes that only get people to their places.
fn check(directions: &str, expected: Expect) {
    let scene = play(directions);
    let told =
        scene.steps.iter().filter(|step| !["walk", "turn", "look", "feel"].contains(&&*step.skill)).map(|step| {
            let hand = step.hand.map(|hand| format!(" ({hand:?})").to_lowercase()).unwrap_or_default();
            format!("{} {}{hand}: {}\n", scene.company[step.actor.0].name, step.skill, step.why)
        });
    expected.assert_eq(&told.collect::<String>());
}

#[test]
fn a_mood_chooses_the_case_and_gives_itself_away() {
    check(
        "Ada is holding a key. Ada gets angry. She offers the key to Ben, but he refuses it.",
        expect![[r#"
        ADA thrust (right): The script says "She offers the key to Ben". It is done with anger, the mood that ADA is in. With anger, ADA does not trouble to go to BEN.
        ADA clench-fist (left): It gives away ADA's anger.
        BEN shake-head: The script says "he refuses it". It waits for ADA to make the offer.
    "#]],
    );
    check(
        "Ada is holding a key. She offers the key to Ben, but he scornfully refuses it.",
        expect![[r#"
        ADA hold-out (right): The script says "She offers the key to Ben".
        BEN dismiss (right): The script says "he scornfully refuses it". It waits for ADA to make the offer. With contempt, it is waved away.
    "#]],
    );
}

#[test]
fn a_mood_sets_the_tempo_and_the_gait_of_the_errands_too() {
    let [angry, sad] = ["angry", "sad"]
        .map(|mood| play(&format!("There is a book on the desk. Ada gets {mood}. She picks up the book.")));
    let length = |scene| step(scene, "pick-up").end - step(scene, "pick-up").start;
    assert!(length(&angry).scaled(1.3) < length(&sad));
    assert!(step(&angry, "stride").end <= step(&angry, "pick-up").start);
    assert!(step(&sad, "trudge").end <= step(&sad, "pick-up").start);
}

#[test]
fn a_refusal_comes_while_the_offer_is_held_out_however_the_script_joins_them() {
    for joint in [", but", " while", ". Then"] {
        let scene = play(&format!("There is a book on the desk. Ada offers the book to Ben{joint} he refuses it."));
        let (offer, refusal) = (step(&scene, "hold-out"), step(&scene, "shake-head"));
        assert!(offer.start < refusal.start && refusal.end <= offer.end + offer.held, "{joint}");
    }
}

#[test]
fn a_tool_is_found_and_put_back_unless_it_is_wanted_again() {
    check(
        "Ada writes. She writes. She nods.",
        expect![[r#"
            ADA take-out (right): ADA must be holding the pen first.
            ADA write (right): The script says "Ada writes".
            ADA write (right): The script says "She writes".
            ADA put-away (right): ADA has done with the pen.
            ADA nod: The script says "She nods".
        "#]],
    );
}

#[test]
fn the_hand_to_take_a_thing_in_depends_on_what_comes_next() {
    let hand = |next: &str| {
        step(&play(&format!("There is a book on the desk. Ada picks up the book. {next}")), "pick-up").hand
    };
    assert_eq!(hand("She nods."), Some(Hand::Right));
    assert_eq!(hand("She shakes hands with Ben."), Some(Hand::Left));
}

#[test]
fn a_seat_that_another_is_about_to_be_given_is_left_for_them() {
    for seat in ["red chair", "blue chair"] {
        let scene = play(&format!(
            "There is a red chair. There is a blue chair. Ada and Ben wave. Ada sits. Ben sits on the {seat}."
        ));
        let postures = scene.steps.iter().filter(|step| ["sit", "rise"].contains(&&*step.skill));
        assert_eq!(postures.map(|step| &step.skill).collect::<Vec<_>>(), ["sit", "sit"], "{seat}");
    }
}

#[test]
fn the_only_chair_that_will_do_is_waited_for() {
    check(
        "There is a red chair. Ben is sitting on the red chair. Ada waves. Ada sits on the red chair.",
        expect![[r#"
        ADA wave (right): The script says "Ada waves".
        BEN rise: BEN gives up the seat to ADA, who waits for it.
        ADA sit: The script has it that "Ada sits on the red chair".
    "#]],
    );
}

#[test]
fn what_is_impossible_is_explained() {
    let (_, notes) =
        play_as(Character::default(), "Ben is lying on the sofa. Ada sits on the sofa.\n\nADA\nOh.\n\nBEN\nOh.");
    assert_eq!(notes, ["ADA cannot sit on the sofa, because BEN is lying on it, so this is shown as a caption"]);
}

#[test]
fn hands_are_emptied_for_what_needs_both() {
    check(
        "Ada is holding a cup. Ada is holding a book. She claps.",
        expect![[r#"
        ADA put-down (right): ADA needs both hands.
        ADA put-down (left): ADA needs both hands.
        ADA clap (both): The script says "She claps".
    "#]],
    );
}

#[test]
fn skills_overlap_only_if_they_claim_different_parts() {
    let scene = play("Ada crosses to the window, waving.");
    assert!(step(&scene, "wave").start < step(&scene, "walk").end);
    let scene = play("Ada crosses to the window, bowing.");
    assert!(step(&scene, "bow").start >= step(&scene, "walk").end);
}

#[test]
fn two_actions_may_be_fused() {
    let scene = play("There is a sofa. Ada creeps to the sofa and sits.");
    assert_eq!(
        scene
            .steps
            .iter()
            .filter(|step| ["creep", "walk"].contains(&&*step.skill) && step.origin == scene.steps[0].origin)
            .count(),
        1
    );
    assert!(step(&scene, "sit").why.ends_with("One walk does for both."));
    check(
        "Ada is holding a ball. Ada throws the ball. Ben catches it.",
        expect![[r#"
        ADA toss (right): The script says "Ada throws the ball … Ben catches it". The throw and the catch are one.
        BEN catch (right): The script says "Ada throws the ball … Ben catches it". The throw and the catch are one.
    "#]],
    );
}

#[test]
fn the_third_time_is_different() {
    check(
        "Ada shrugs. She shrugs. She shrugs. Ben nods. He nods. He nods.",
        expect![[r#"
        ADA shrug (both): The script says "Ada shrugs".
        ADA shrug (both): The script says "She shrugs".
        ADA throw-up-hands (both): The script says "She shrugs". A third shrug would be dull.
        BEN nod: The script says "Ben nods".
        BEN nod: The script says "He nods".
        BEN nod: The script says "He nods". The third time, it is done more slowly.
    "#]],
    );
}

#[test]
fn a_blow_has_its_effect() {
    let scene = play("Ada punches Ben. Ben goes to the window.");
    assert!(step(&scene, "reel").start > step(&scene, "punch").start);
    assert!(scene.steps.iter().any(|step| step.why.ends_with("It is done with pain, the mood that BEN is in.")));
}

#[test]
fn character_brings_habits_business_and_things_that_are_never_done() {
    let character = |traits: &[&str], never: &[&str]| {
        let [traits, never] = [traits, never].map(|names| names.iter().map(|&name| name.to_owned()).collect());
        Character { traits, never, ..Character::default() }
    };
    let talk = (1..12)
        .map(|count| format!("BEN\nI have said it {count} times, and I shall go on until somebody listens.\n\n"));
    let (scene, _) =
        play_as(character(&["thoughtful"], &[]), &format!("Ada waits.\n\n{}ADA\nHm.", talk.collect::<String>()));
    assert_eq!(step(&scene, "stroke-chin").why, "It is a habit of ADA's.");

    let passing = "Ada is at stage right. Ben is centre stage. Ada crosses to stage left.\n\nADA\nWell.\n\nBEN\nQuite.";
    assert_eq!(step(&play_as(character(&["cheerful"], &[]), passing).0, "nod").why, "ADA nods to BEN on the way past.");

    let (scene, _) = play_as(character(&[], &["shrug"]), "Ada shrugs.\n\nADA\nWell.");
    assert!(step(&scene, "throw-up-hands").why.ends_with("ADA would never do it the usual way."));
}

#[test]
fn a_feeling_is_inferred_from_the_words_and_felt_by_the_listener() {
    let felt = |line: &str| {
        let (scene, _) = play_as(Character::default(), &format!("BEN\nWell.\n\nADA\n{line}"));
        let each = scene.feelings.iter().map(|felt| format!("{} {}", scene.company[felt.who.0].name, felt.feeling));
        each.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(felt("How dare you! Thank heaven."), "ADA anger, BEN worry, ADA relief, BEN relief");
    assert_eq!(felt("I am not so happy."), "");
    assert_eq!(felt("(sadly)\nHow wonderful."), "ADA sadness, BEN worry");
}

#[test]
fn whoever_can_steps_back_for_a_pistol_to_be_aimed() {
    for (opening, who) in [("Ada shakes hands with Ben.", "ADA"), ("Ada sits. Ben touches Ada.", "BEN")] {
        let scene = play(&format!("Ada is holding a pistol. {opening} Ada aims the pistol at Ben."));
        let back = scene.steps.iter().find(|step| step.why.contains("more than an arm's length")).expect(opening);
        assert_eq!(scene.company[back.actor.0].name, who);
        assert!(back.end <= step(&scene, "aim").start);
    }
}
