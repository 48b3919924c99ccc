//! Small screenplays, and the shots and transitions that they ask for.

#[expect(dead_code, reason = "each test file uses its own share of the rehearsal")]
mod rehearsal;

use std::fmt::Write;

use expect_test::{Expect, expect};
use footlights_library::Library;
use footlights_script::Diagnostic;
use footlights_stage::perform;
use footlights_world::{CameraCall, Cause, PersonId, PlayedScene, Target, Time, Tracks};

const OPENING: &str = "INT. STUDY - DAY\n\nBen stands. Ada stands.\n\nBEN\nWell.\n\nADA\nSo.\n\n";

fn play(script: &str) -> (PlayedScene, Vec<Diagnostic>) {
    let (scene, mut notes) = perform(rehearsal::call(script, 1), Library::builtin());
    let (script, _) = footlights_script::read(script.as_bytes()).unwrap();
    notes.extend(footlights_english::understand(&script, Library::builtin()).scenes.remove(0).diagnostics);
    (scene, notes)
}

fn describe(call: &CameraCall, scene: &PlayedScene) -> String {
    let parts = [
        call.size.clone(),
        call.angle.map(|angle| format!("{angle:?}")),
        call.movement.map(|movement| format!("{movement:?}")),
        call.viewer.map(|who| format!("by {}", scene.company[who.0].name)),
        call.picture.clone(),
    ];
    let subjects = call.subjects.iter().filter_map(|&subject| scene.name_of(subject).map(str::to_owned));
    format!("<{}>", parts.into_iter().flatten().chain(subjects).collect::<Vec<_>>().join(" "))
}

/// All that happens from `from` on, with what is under each shot in braces after it.
fn account(script: &str, from: u32) -> String {
    let (scene, notes) = play(script);
    let name = |who: PersonId| &scene.company[who.0].name;
    let mut events: Vec<(Time, u8, String)> = Vec::new();
    for call in &scene.camera_calls {
        events.extend([(call.start, 2, describe(call, &scene) + " {"), (call.end, 0, "}".to_owned())]);
    }
    events.extend(scene.transitions.iter().map(|it| (it.at, 1, format!("{:?}", it.kind))));
    let steps = scene.steps.iter().filter(|step| step.cause == Cause::Direction && step.origin.line >= from);
    events.extend(steps.map(|step| (step.start, 3, format!("{} {:?};", name(step.actor), step.kind))));
    let lines = scene.lines.iter().filter(|line| line.origin.line >= from);
    events.extend(lines.map(|line| (line.start, 3, format!("{}: {}", name(line.speakers[0]), line.text()))));
    events.extend(scene.captions.iter().map(|caption| (caption.start, 3, format!("{:?}", caption.text))));
    events.sort_by_key(|&(time, rank, _)| (time, rank));
    let mut told: Vec<_> = events.into_iter().map(|(.., words)| words).collect();
    told.dedup();
    told.extend(notes.iter().map(|note| format!("[{}]", note.message)));
    if told.is_empty() { "-".to_owned() } else { told.join(" ") }
}

/// Each line is played by itself after two speeches. " / " parts its paragraphs, and ": " after a cue breaks the line.
fn check(lines: &str, expected: Expect) {
    let mut listing = String::new();
    for line in lines.lines().map(str::trim) {
        let cued = ["ADA", "BEN", "CORA", ".)"]
            .iter()
            .fold(line.to_owned(), |it, cue| it.replace(&format!("{cue}: "), &format!("{cue}\n")));
        writeln!(listing, "{line}\n    {}", account(&format!("{OPENING}{}\n", cued.replace(" / ", "\n\n")), 11))
            .unwrap();
    }
    expected.assert_eq(&listing);
}

#[test]
fn sizes_angles_and_moves() {
    check(
        "CLOSE ON the letter
        CU Ada
        C.U. BEN
        ECU - ADA'S EYES
        CLOSE UP - ADA
        ADA - CLOSE-UP
        ANGLE ON the door
        ON ADA AND BEN
        INSERT - THE KEY
        INSERT: the zither.
        ADA'S POV
        BEN'S P.O.V. - THE WINDOW
        POV - the door
        WIDE
        Wider.
        WIDE ON the room
        MEDIUM SHOT - BEN
        TWO SHOT
        OVER BEN'S SHOULDER
        LOW ANGLE ON BEN
        HIGH ANGLE - WIDE
        CLOSE ON ADA - LOW ANGLE
        OVERHEAD
        REVERSE
        PUSH IN ON ADA
        PULL BACK TO REVEAL Ben.
        TRACKING
        The camera pans slowly across the room to Ben.
        We tilt down to the key.
        We see a pistol.
        A PISTOL
        CLOSE ON: / A book on the table.
        INSERT: the_old_map.png
        INSERT - \"maps/old town.JPG\"",
        expect![[r#"
            CLOSE ON the letter
                <insert letter> { }
            CU Ada
                <close ADA> { }
            C.U. BEN
                <close BEN> { }
            ECU - ADA'S EYES
                <eyes ADA> { }
            CLOSE UP - ADA
                <close ADA> { }
            ADA - CLOSE-UP
                <close ADA> { }
            ANGLE ON the door
                <door> { }
            ON ADA AND BEN
                <ADA BEN> { }
            INSERT - THE KEY
                <insert key> { }
            INSERT: the zither.
                <insert zither> { }
            ADA'S POV
                <by ADA BEN> { }
            BEN'S P.O.V. - THE WINDOW
                <by BEN window> { }
            POV - the door
                <by ADA door> { }
            WIDE
                <master> { }
            Wider.
                <master> { }
            WIDE ON the room
                <master> { }
            MEDIUM SHOT - BEN
                <medium BEN> { }
            TWO SHOT
                <two-shot> { }
            OVER BEN'S SHOULDER
                <over-shoulder ADA BEN> { }
            LOW ANGLE ON BEN
                <Low BEN> { }
            HIGH ANGLE - WIDE
                <master High> { }
            CLOSE ON ADA - LOW ANGLE
                <close Low ADA> { }
            OVERHEAD
                <Overhead> { }
            REVERSE
                <Reverse> { }
            PUSH IN ON ADA
                <PushIn ADA> { }
            PULL BACK TO REVEAL Ben.
                <PullBack BEN> { }
            TRACKING
                <Track> { }
            The camera pans slowly across the room to Ben.
                <Pan BEN> { }
            We tilt down to the key.
                <Tilt key> { }
            We see a pistol.
                <pistol> { }
            A PISTOL
                <pistol> { }
            CLOSE ON: / A book on the table.
                <insert book> { }
            INSERT: the_old_map.png
                <the_old_map.png> { }
            INSERT - "maps/old town.JPG"
                <maps/old town.JPG> { }
        "#]],
    );
}

#[test]
fn what_goes_with_a_shot_is_still_acted() {
    check(
        "CLOSE ON Ada, who opens the letter.
        The camera follows her to the window.
        The camera follows Ben as he crosses to the door.
        Ada sits as we push in on Ben, who laughs.
        CLOSE ON the letter in Ada's hand.
        CLOSE ON her letter. She reads it.
        ANGLE ON Cora, who enters. / CORA: Hello.
        ON BEN, juggling.
        We cut to Ben. He bows.
        CLOSE ON ADA: She smiles.",
        expect![[r#"
            CLOSE ON Ada, who opens the letter.
                <close ADA> { ADA Open; }
            The camera follows her to the window.
                <Track ADA> { ADA Move; }
            The camera follows Ben as he crosses to the door.
                <Track BEN> { BEN Move; }
            Ada sits as we push in on Ben, who laughs.
                ADA Sit; <PushIn BEN> { BEN Emote; }
            CLOSE ON the letter in Ada's hand.
                <insert letter> { ADA Take; }
            CLOSE ON her letter. She reads it.
                <insert letter> { ADA Take; ADA Use; }
            ANGLE ON Cora, who enters. / CORA: Hello.
                <CORA> { CORA Enter; CORA: Hello. }
            ON BEN, juggling.
                <BEN> { "BEN, juggling." } ["juggling" is not a verb that can be acted]
            We cut to Ben. He bows.
                Cut <BEN> { BEN Gesture; }
            CLOSE ON ADA: She smiles.
                <close ADA> { ADA Emote; }
        "#]],
    );
}

#[test]
fn a_shot_lasts_while_the_script_is_about_what_is_in_it() {
    check(
        "CLOSE ON ADA / ADA: One. / BEN: Two.
        CLOSE ON ADA / BEN: One. / ADA: Two.
        CLOSE ON Ada. She nods. / BEN: One.
        CLOSE ON Ada. She nods. Ben sits.
        ON ADA AND BEN / BEN: One. / ADA: Two. / BEN: Three.
        WIDE / Ada sits. / BEN: One. / ADA: Two. / BEN: Three.
        INSERT - THE KEY / BEN: One.
        INSERT - THE KEY / BEN (V.O.): One. / ADA: Two.
        INSERT - THE KEY / Ada gives Ben the key. / BEN: One.
        INSERT - THE KEY / BEN: One. / ADA: Two. / BACK TO SCENE / BEN: Three.
        ON ADA / ON BEN / WIDE / BEN: One.
        ON ADA / ADA (O.S.): One.
        BEN (O.S.): One, two, three. / BEN (O.S.): Four, five. / ADA: Six.",
        expect![[r#"
            CLOSE ON ADA / ADA: One. / BEN: Two.
                <close ADA> { ADA: One. } BEN: Two.
            CLOSE ON ADA / BEN: One. / ADA: Two.
                <close ADA> { BEN: One. } ADA: Two.
            CLOSE ON Ada. She nods. / BEN: One.
                <close ADA> { ADA Gesture; } BEN: One.
            CLOSE ON Ada. She nods. Ben sits.
                <close ADA> { ADA Gesture; } BEN Sit;
            ON ADA AND BEN / BEN: One. / ADA: Two. / BEN: Three.
                <ADA BEN> { BEN: One. ADA: Two. } BEN: Three.
            WIDE / Ada sits. / BEN: One. / ADA: Two. / BEN: Three.
                <master> { ADA Sit; BEN: One. ADA: Two. } BEN: Three.
            INSERT - THE KEY / BEN: One.
                <insert key> { } BEN: One.
            INSERT - THE KEY / BEN (V.O.): One. / ADA: Two.
                <insert key> { BEN: One. } ADA: Two.
            INSERT - THE KEY / Ada gives Ben the key. / BEN: One.
                <insert key> { ADA Give; BEN Take; } BEN: One.
            INSERT - THE KEY / BEN: One. / ADA: Two. / BACK TO SCENE / BEN: Three.
                <insert key> { BEN: One. ADA: Two. } BEN: Three.
            ON ADA / ON BEN / WIDE / BEN: One.
                <ADA> { } <BEN> { } <master> { BEN: One. }
            ON ADA / ADA (O.S.): One.
                <ADA> { } <close BEN> { ADA: One. }
            BEN (O.S.): One, two, three. / BEN (O.S.): Four, five. / ADA: Six.
                <close ADA> { BEN: One, two, three. BEN: Four, five. } ADA: Six.
        "#]],
    );
}

#[test]
fn transitions() {
    check(
        "CUT TO: / BEN: One.
        SMASH CUT / BEN: One.
        DISSOLVE TO: / CLOSE ON BEN / BEN: One.
        Dissolve to: / BEN: One.
        FADE OUT. / BEN: One.
        FADE TO BLACK. / FADE IN: / BEN: One.
        FADE OUT.
        We fade to black.
        MATCH CUT TO:
        SPIN TO:
        > THE END",
        expect![[r#"
            CUT TO: / BEN: One.
                Cut BEN: One.
            SMASH CUT / BEN: One.
                Cut BEN: One.
            DISSOLVE TO: / CLOSE ON BEN / BEN: One.
                Dissolve <close BEN> { BEN: One. }
            Dissolve to: / BEN: One.
                Dissolve BEN: One.
            FADE OUT. / BEN: One.
                FadeOut FadeIn BEN: One.
            FADE TO BLACK. / FADE IN: / BEN: One.
                FadeOut FadeIn BEN: One.
            FADE OUT.
                FadeOut
            We fade to black.
                FadeOut
            MATCH CUT TO:
                Cut
            SPIN TO:
                Cut
            > THE END
                -
        "#]],
    );
}

#[test]
fn what_cannot_be_shown_is_reported() {
    check(
        "CLOSE ON the silence.
        We pan to the horizon.
        Ben exits. / CLOSE ON BEN / ADA: One.
        Ada puts the key in her pocket. / INSERT - THE KEY",
        expect![[r#"
            CLOSE ON the silence.
                ["the silence" is not someone or something in the scene, so this shot is not taken]
            We pan to the horizon.
                <Pan> { } ["the horizon" is not someone or something in the scene, so the camera chooses what to show]
            Ben exits. / CLOSE ON BEN / ADA: One.
                BEN Exit; ADA: One. [BEN is not in sight here, so the shot "CLOSE ON BEN" is not taken]
            Ada puts the key in her pocket. / INSERT - THE KEY
                ADA Put; [the key is not in sight here, so the shot "INSERT - THE KEY" is not taken]
        "#]],
    );
}

#[test]
fn words_that_only_look_like_shots_are_not() {
    let directions = "Close on her heels, Ben exits.\n\nWIDE EYES.\n\nOverhead, a bell rings.\n\nAda looks over her shoulder.\n\n\
        ON SECOND THOUGHTS\n\nWe see that it is late.\n\nAda picks up the camera.\n\nBEN\n(closer)\nYes.\n\nADA\n(over her shoulder)\nNo.\n\n\
        Cut to the quick, Ben sits.\n\nA long shot rings out.\n\nWe cut the cake.\n\nThe man we follow is gone.";
    let (scene, _) = play(&format!("{OPENING}{directions}\n"));
    assert_eq!((scene.camera_calls, scene.transitions), (vec![], vec![]));
}

#[test]
fn plays_prose_and_final_draft_have_shots_too() {
    let paragraph = |kind, words| format!("<Paragraph Type=\"{kind}\"><Text>{words}</Text></Paragraph>");
    let final_draft = [
        ("Scene Heading", "INT. HALL - DAY"),
        ("Shot", "Ada"),
        ("Character", "ADA"),
        ("Dialogue", "So."),
        ("Shot", "the clock"),
    ];
    let final_draft: String = final_draft.into_iter().map(|(kind, words)| paragraph(kind, words)).collect();
    let scripts = [
        "ACT I\n\nADA. Well.\n\nBEN. So.\n\n[Close on Ada, who sits.]\n\nADA. Yes.\n\nBEN. [The camera pans to the door.] No.\n",
        "Mary sits. John waves. The camera pans to Mary. She laughs.",
        &format!("<FinalDraft><Content>{final_draft}</Content></FinalDraft>"),
        "FADE IN:\n\nINT. HALL - DAY\n\nCLOSE ON a clock.\n",
    ];
    expect![[r#"
        ADA: Well. BEN: So. <close ADA> { ADA: Yes. } <Pan door> { ADA Sit; } BEN: No.
        MARY Sit; JOHN Gesture; <Pan MARY> { MARY Emote; }
        <ADA> { ADA: So. } <clock> { }
        FadeIn <close clock> { }
    "#]]
    .assert_eq(&scripts.map(|script| account(script, 0) + "\n").concat());
}

#[test]
fn a_shot_takes_time_only_if_nothing_happens_under_it() {
    let length = |shot: &str| play(&format!("{OPENING}{shot}\n\nBEN\nCome away from there at once, I say.\n")).0.length;
    assert_eq!(length("CLOSE ON BEN"), length(""));
    assert_eq!(length("INSERT - THE KEY"), length("") + Time::millis(2000));
}

#[test]
fn what_goes_with_a_move_of_the_camera_waits_for_the_line_before() {
    let (scene, _) = play(&format!("{OPENING}The camera follows Ben as he crosses to the door.\n"));
    assert!(scene.camera_calls[0].start >= scene.lines[1].end);
}

#[test]
fn a_voice_over_or_off_brings_nobody_on() {
    let (scene, _) = play(&format!(
        "{OPENING}WIDE\n\nCORA (V.O.)\n(laughing)\nOne.\n\nCLOSE ON ADA\n\nDAN (O.S.)\n(to Ada)\nTwo.\n"
    ));
    let tracks = Tracks::new(&scene);
    for line in &scene.lines[2..] {
        assert!(!tracks.on_stage(line.speakers[0], line.start) && !tracks.on_stage(line.speakers[0], line.end));
        assert!(scene.camera_calls.iter().all(|call| !call.subjects.contains(&Target::Person(line.speakers[0]))));
    }
    assert_eq!(scene.lines.len(), 4);
}
