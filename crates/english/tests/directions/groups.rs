//! People in numbers, what befalls them, and when.

use std::collections::BTreeMap;
use std::fmt::Write;

use expect_test::{Expect, expect};

use super::{list, read};

/// Who a script casts, what it says of the place, what it asks for, and what is left over.
fn summary(script: &str) -> String {
    let mut summary = String::new();
    for scene in read(script).scenes {
        let mut kinds: BTreeMap<_, usize> = BTreeMap::new();
        for portrait in scene.brief.company.iter().filter(|it| !it.phrases.is_empty()) {
            *kinds
                .entry((portrait.group.as_ref().unwrap_or(&portrait.name), portrait.phrases.join("; ")))
                .or_default() += 1;
        }
        kinds.iter().for_each(|((group, phrase), count)| writeln!(summary, "{group}: {count} x {phrase}").unwrap());
        let brief = &scene.brief;
        let things = brief.things.iter().map(|it| format!("{}{}", it.description.noun, it.purpose.map_or("", |_| "?")));
        let bustle = brief.bustle.iter().chain(&brief.passers_by).cloned();
        let place: Vec<_> = (!brief.setting.is_empty())
            .then(|| format!("{:?}", brief.setting))
            .into_iter()
            .chain(bustle)
            .chain(things)
            .collect();
        if !place.is_empty() {
            writeln!(summary, "set: {}", place.join(", ")).unwrap();
        }
        summary += &list(&scene.intents);
        let unread = scene.directions.iter().flat_map(|direction| &direction.unread);
        unread.for_each(|words| writeln!(summary, "UNREAD {words}").unwrap());
        scene.diagnostics.iter().chain(&scene.refusal).for_each(|it| writeln!(summary, "! {}", it.message).unwrap());
    }
    summary
}

fn check(script: &str, expected: Expect) {
    expected.assert_eq(&summary(script));
}

#[test]
fn a_group_is_found_again_by_its_name() {
    check(
        "Some children are skipping about in the park. A few old women are applauding Group 1.",
        expect![[r#"
            Group1: 7 x child
            Group2: 3 x old woman
            set: "park", park
            = Group1[7] play... In park
            = Group2[3] applaud... > Group1[7]
        "#]],
    );
}

#[test]
fn attributes_mix_freely() {
    let scripts = [
        "A few tall old men in black coats are arguing near the fountain.",
        "Three happy little girls in red dresses are playing between the tree and the bench.",
        "A crowd of angry workers is protesting in front of the statue.",
        "Two hundred commuters hurry through the station.",
        "A dozen nuns are praying beside the grave.",
        "Some fat bakers are queuing at the stall.",
        "A group of dark-skinned young women is strolling along the beach.",
        "Five frightened thin boys flee from three policemen.",
        "Eight soldiers in green uniforms march from the gate to the fountain.",
        "Some sad elderly women dressed in black are mourning at the grave.",
        "Six campers are sitting round the campfire.",
        "Twenty students with glasses surround a teacher.",
        "Several pale tired doctors are waiting near the pillar.",
        "Ten sailors and ten pirates are fighting on the beach.",
        "A couple of slim dancers are waltzing in the ballroom.",
        "Four muscular farmers are working in the garden.",
        "Many excited teenagers gather around the car.",
        "Some Asian tourists in hats are watching the waterfall.",
        "Seven children chase a clown. When they arrive, all applaud.",
        "A handful of bored middle-aged businessmen wander in the market. After ten seconds they run to the fountain.",
    ];
    let summaries = scripts.map(|script| format!("{script}\n{}", summary(script))).join("\n");
    assert!(!summaries.contains("UNREAD"), "{summaries}");
    expect![[r#"
        A few tall old men in black coats are arguing near the fountain.
        Group1: 3 x tall old man in black coat
        set: fountain
        = Group1[3] argue... Near fountain

        Three happy little girls in red dresses are playing between the tree and the bench.
        Group1: 3 x happy little girl in red dress
        set: tree, bench
        = Group1[3] play... Between tree and bench (joy)

        A crowd of angry workers is protesting in front of the statue.
        Group1: 40 x angry worker
        set: statue
        = Group1[40] protest... InFrontOf statue (anger)

        Two hundred commuters hurry through the station.
        Group1: 200 x commuter
        set: "station"
        Group1[200] hurry past

        A dozen nuns are praying beside the grave.
        Group1: 12 x nun
        set: grave
        = Group1[12] pray... Beside grave

        Some fat bakers are queuing at the stall.
        Group1: 6 x fat baker
        set: stall
        = Group1[6] queue... To stall

        A group of dark-skinned young women is strolling along the beach.
        Group1: 9 x dark-skinned young woman
        set: "beach"
        = Group1[9] stroll... past

        Five frightened thin boys flee from three policemen.
        Group1: 5 x frightened thin boy
        Group2: 3 x policeman
        Group1[5] flee > Group2[3] (fear)

        Eight soldiers in green uniforms march from the gate to the fountain.
        Group1: 8 x soldier in green uniform
        set: gate, fountain
        Group1[8] march from Beside gate To fountain

        Some sad elderly women dressed in black are mourning at the grave.
        Group1: 6 x sad elderly woman in black
        set: grave
        = Group1[6] mourn... To grave (sadness)

        Six campers are sitting round the campfire.
        Group1: 6 x camper
        set: campfire
        = Group1[6] sit-round... Around campfire

        Twenty students with glasses surround a teacher.
        Group1: 20 x student with glasses
        TEACHER: 1 x teacher
        Group1[20] surround > TEACHER

        Several pale tired doctors are waiting near the pillar.
        Group1: 5 x pale tired doctor
        set: pillar
        = Group1[5] wait... Near pillar (weariness)

        Ten sailors and ten pirates are fighting on the beach.
        Group1: 10 x pirate
        Group1: 10 x sailor
        set: "beach", beach
        = Group1[20] fight... On beach

        A couple of slim dancers are waltzing in the ballroom.
        Group1: 2 x slim dancer
        set: "ballroom", ballroom
        = Group1[2] waltz... In ballroom

        Four muscular farmers are working in the garden.
        Group1: 4 x muscular farmer
        set: "garden", garden
        = Group1[4] work... In garden

        Many excited teenagers gather around the car.
        Group1: 14 x excited teenager
        set: car
        Group1[14] gather Around car (joy)

        Some Asian tourists in hats are watching the waterfall.
        Group1: 6 x asian tourist in hat
        set: waterfall
        = Group1[6] watch... > waterfall

        Seven children chase a clown. When they arrive, all applaud.
        CLOWN: 1 x clown
        Group1: 7 x child
        Group1[7] chase > CLOWN
        on arrival CLOWN and Group1[8] applaud

        A handful of bored middle-aged businessmen wander in the market. After ten seconds they run to the fountain.
        Group1: 3 x bored middle-aged businessman
        set: "market", market, fountain
        Group1[3] wander In market (boredom)
        10 s later Group1[3] run To fountain (boredom)
    "#]]
    .assert_eq(&summaries);
}

#[test]
fn a_group_is_split_and_joined() {
    check(
        "Some boys and girls are dancing. The girls go to the bench. Then they rejoin the boys.",
        expect![[r#"
        Group1: 3 x boy
        Group1: 3 x girl
        set: bench
        = Group1[6] dance...
        Group2[3] walk To bench
        Group2[3] walk Near Group1[3]
        on arrival Group1[6] dance...
    "#]],
    );
}

#[test]
fn a_share_of_a_group_becomes_a_group() {
    check(
        "Nine men are chatting. A third of them leave. The rest sit down.",
        expect![[r#"
        Group1: 9 x man
        = Group1[9] chat...
        Group2[3] walk off
        Group1[6] each sit
    "#]],
    );
}

#[test]
fn those_who_follow_do_not_wait_unless_told_to() {
    check(
        "Some soldiers march across the square. Some children follow them. Then some women cheer for the children.",
        expect![[r#"
            Group1: 6 x soldier
            Group2: 7 x child
            Group3: 6 x woman
            set: "square"
            Group1[6] march past
            + Group2[7] follow > Group1[6]
            Group3[6] cheer > Group2[7]
        "#]],
    );
}

#[test]
fn events_have_their_times() {
    check(
        "The square is crowded. After five seconds an alarm sounds. Ten seconds later it starts to rain.",
        expect![[r#"
            set: "the square is crowded", packed
            5 s later alarm begins
            10 s later rain begins
        "#]],
    );
}

#[test]
fn people_get_off_a_train_and_board_it() {
    check(
        "A train arrives at the station. Twenty commuters get off the train. Ten students board the train.",
        expect![[r#"
            Group1: 20 x commuter
            Group2: 10 x student
            set: "station", track
            = Group2[10] stand...
            train begins
            Group1[20] walk on from Beside track
            Group2[10] walk off To track
        "#]],
    );
}

#[test]
fn people_with_names_can_be_in_a_place_and_act_as_a_group() {
    check(
        "Ada, Ben and Cy are in the park. They argue.",
        expect![[r#"
        set: "park"
        ADA, BEN and CY[3] argue
    "#]],
    );
}

#[test]
fn a_play_brings_groups_on_and_off() {
    check(
        "ADA. Hark.\n\nBEN. What?\n\n[Enter a mob of citizens, shouting.]\n\nADA. Fly.\n\n[Exeunt citizens.]",
        expect![[r#"
            Group1: 12 x citizen
            ADA says
            BEN says
            Group1[12] protest... on (anger)
            ADA says
            Group1[12] walk off (anger)
        "#]],
    );
}

#[test]
fn a_group_that_was_never_made_is_reported() {
    check(
        "Group7 runs.",
        expect![[r#"
        "Group7 runs."
        UNREAD Group7 runs
        ! there is no Group7 yet
    "#]],
    );
}

#[test]
fn a_million_people_are_refused() {
    check(
        "A million people dance in the park.",
        expect![[r#"
        "A million people dance in the park."
        UNREAD A million people dance in the park
        ! too many people: a scene may have up to 2000
    "#]],
    );
}
