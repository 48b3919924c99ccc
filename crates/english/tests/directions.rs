//! Small scripts, and what they are understood to ask for.

use std::fmt::Write;

use expect_test::{Expect, expect};
use footlights_english::{Understanding, understand};
use footlights_library::Library;
use footlights_library::people::Gender;
use footlights_library::stagecraft::Register;
use footlights_script::Voice;
use footlights_world::{Act, Intent, Reference, Request, Timing};

fn read(script: &str) -> Understanding {
    let (script, _) = footlights_script::read(script.as_bytes()).unwrap();
    understand(&script, Library::builtin())
}

/// Checks the intents of `lines`, in a play where Ada and Ben have just spoken.
fn check(lines: &str, expected: Expect) {
    let understanding = read(&format!("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.\n\n{lines}\n"));
    expected.assert_eq(&list(&understanding.scenes[0].intents[4..]));
}

fn list(intents: &[Intent]) -> String {
    let mut listing = String::new();
    for intent in intents {
        let timing = match intent.timing {
            Timing::After => "",
            Timing::With => "+ ",
            Timing::Already => "= ",
        };
        let request = match &intent.request {
            Request::Act(act) => show(act),
            Request::Caption(caption) => format!("{caption:?}"),
            Request::Say(say) => {
                let to = say.to.iter().map(|to| format!(" to {to}"));
                let how: String = to.chain(say.manner.feeling.iter().map(|feeling| format!(" ({feeling})"))).collect();
                let verb = match (say.voice, say.manner.register) {
                    (Voice::OffStage, _) => "says off",
                    (_, Register::Aside) => "says aside",
                    (_, Register::Whisper) => "whispers",
                    _ => "says",
                };
                format!("{} {verb}{how}", say.speakers.join(" and "))
            }
        };
        writeln!(listing, "{timing}{request}").unwrap();
    }
    listing
}

fn show(act: &Act) -> String {
    let name = |reference: &Reference| match reference {
        Reference::Person(name) => name.clone(),
        Reference::Thing(thing) => thing.noun.clone(),
        Reference::Area(area) => format!("{:?} {:?}", area.across, area.up),
        other => format!("{other:?}"),
    };
    let goal = act.goal.as_ref().map(|goal| format!("{:?} {}", goal.relation, name(&goal.reference)));
    let feeling = act.manner.feeling.as_ref().map(|feeling| format!("({feeling})"));
    let parts = [act.actor.clone(), Some(act.action.clone()), act.object.as_ref().map(name), goal, feeling];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn pronouns_find_people_and_things() {
    check(
        "[Ada picks up the key and gives it to him. He puts it on the table. She goes to the sofa and sits on it.]",
        expect![[r#"
            ADA take key
            ADA give key To BEN
            BEN put key On table
            ADA cross To sofa
            ADA sit On sofa
        "#]],
    );
}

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
            BEN touch ADA
            BEN shake-head
            ADA look To BEN
            ADA turn AwayFrom BEN
        "#]],
    );
}

#[test]
fn entrances_and_exits_take_lists_and_areas() {
    check(
        "[Enter Mrs. Finch and a servant, L. Ada crosses down R.C. Exeunt all but Ada.]",
        expect![[r#"
        MRS. FINCH enter To Some(0.75) None
        + SERVANT enter To Some(0.75) None
        ADA cross To Some(-0.4) Some(-0.75)
        BEN exit
        + MRS. FINCH exit
        + SERVANT exit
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
fn a_speaker_finishes_before_leaving_and_comes_back_to_speak() {
    check(
        "BEN. [Going out.] Good night, Ada.\n\nBEN. [Off.] It is raining.\n\nBEN. I shall stay.",
        expect![[r#"
            BEN says to ADA
            BEN exit
            BEN says off
            BEN enter
            BEN says
        "#]],
    );
}

#[test]
fn pronouns_for_what_is_not_known_are_not_guessed() {
    check(
        "[Ada takes the letter.]\n\n[Ben takes his time and drops it. Everyone looks at Ada. Footsteps are heard, and they fall.]",
        expect![[r#"
            ADA take letter
            "Ben takes his time and drops it."
            BEN look To ADA
            "Footsteps are heard, and they fall."
            cue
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
fn those_who_never_enter_were_there_all_along() {
    let understanding = read("ADA. One.\n\n[Enter Ben.]\n\nBEN. Two.\n\n[Exit Ada.]\n\nCORA. Three.\n\nBEN. Four.\n");
    let scene = &understanding.scenes[0];
    let present: Vec<_> = scene.speeches.iter().map(|speech| speech.present.join(" ")).collect();
    assert_eq!(present, ["ADA CORA", "ADA BEN CORA", "BEN CORA", "BEN CORA"]);
    assert_eq!(scene.brief.discovered, ["ADA", "CORA"]);
    assert_eq!(scene.brief.busiest, 3);
}

#[test]
fn a_screenplay_gives_looks_and_props_but_no_figures_of_speech() {
    let understanding = read(
        "INT. OFFICE - DAY\n\nNORA, 40s and elegant, sits at a desk. A red book lies on the table.\n\n\
         She takes the plunge. Her brother TOM (17) comes in with a letter.\n\nNORA\nWell?\n\nTOM\nNo.\n",
    );
    let scene = &understanding.scenes[0];
    let mut listing = list(&scene.intents);
    for portrait in &scene.brief.company {
        writeln!(listing, "{} is {:?}", portrait.name, portrait.phrases).unwrap();
    }
    for thing in &scene.brief.things {
        let place = thing.placed;
        writeln!(listing, "{} {place:?} {:?}", thing.description.noun, thing.carried_by).unwrap();
    }
    expect![[r#"
        = NORA sit To desk
        "She takes the plunge."
        = TOM take letter
        TOM enter
        NORA says
        TOM says
        NORA is ["40s and elegant"]
        TOM is ["brother", "17"]
        desk None None
        book Some(By(On, 2)) None
        table None None
        letter None Some("TOM")
    "#]]
    .assert_eq(&listing);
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
            BEN use lamp
            BEN use tea
        "#]],
    );
    let understanding = read("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\n[Sits, lights the lamp and pours tea.]\n");
    let words = understanding.scenes[0].intents[4..].iter().filter_map(|intent| match &intent.request {
        Request::Act(act) => Some(act.words.as_str()),
        _ => None,
    });
    assert_eq!(words.collect::<Vec<_>>(), ["Sits, lights the lamp and pours tea.", ""]);
}

#[test]
fn her_is_the_last_woman_singled_out() {
    check(
        "[Enter ZIB, a girl of six.]\n\nZIB. Hello.\n\n[Everyone looks at Zib.]\n\nBEN. Well.\n\n[He gives her the key.]",
        expect![[r#"
            ZIB enter
            ZIB says
            ADA look To ZIB
            + BEN look To ZIB
            BEN says
            BEN give key To ZIB
        "#]],
    );
}

#[test]
fn a_title_names_whoever_was_called_by_it() {
    check(
        "ADA. [To Ben.] Good day, dear Colonel.\n\n[The Colonel bows. The Duchess nods.]",
        expect![[r#"
        ADA look To BEN
        ADA says to BEN
        BEN bow
        "The Duchess nods."
    "#]],
    );
}

#[test]
fn things_that_are_brought_on_are_in_hand_before_the_entrance() {
    check(
        "[Exit Ben. Enter Cora with a cigarette case. She opens the case.]\n\n[Ben picks up a bag.]\n\n[Enter Ben.]\n\n\
         [Enter Dora, carrying a tray. She hands it to Ada. Ada takes it.]",
        expect![[r#"
            BEN exit
            = CORA take cigarette case
            CORA enter
            CORA open cigarette case
            = BEN take bag
            BEN enter
            = DORA take tray
            DORA enter
            DORA give tray To ADA
        "#]],
    );
}

#[test]
fn what_is_only_heard_likened_or_supposed_is_not_there() {
    let understanding = read(
        "INT. HALL - DAY\n\nADA\nWell.\n\nA piano is heard. Ada paces like a clock. She tries to shield Ben. \
         She tries to open the door.\n\nCLOSE ON a map. Missoula.\n\nBEN\nSo.\n",
    );
    let things: Vec<_> = understanding.scenes[0].brief.things.iter().map(|it| it.description.noun.as_str()).collect();
    assert!(things.contains(&"door"));
    assert!(!["piano", "clock", "shield"].iter().any(|thing| things.contains(thing)), "{things:?}");
    assert_eq!(understanding.portraits.len(), 2);
}

#[test]
fn a_scene_opens_with_people_in_their_places() {
    let understanding = read(
        "INT. HALL - DAY\n\nBen paces. Ada is juggling at the table. CORA, 60, sits on the sofa.\n\nADA\nSo.\n\nBEN\nSo.\n",
    );
    expect![[r#"
        = ADA cross To table
        = CORA sit On sofa
        BEN pace
        "Ada is juggling at the table."
        ADA says
        BEN says
    "#]]
    .assert_eq(&list(&understanding.scenes[0].intents));
}

#[test]
fn an_age_holds_until_another_is_told() {
    let scenes =
        [("SHED", "TOM, age 6, nods."), ("LANE", ""), ("BANK", "TOM, now 30, nods."), ("PARK", ""), ("SHED", "")];
    let script = scenes.map(|(place, action)| format!("INT. {place} - DAY\n\n{action}\n\nTOM\nSo.\n\n")).concat();
    let ages: Vec<_> = read(&script).scenes.iter().map(|scene| scene.brief.company[0].phrases.concat()).collect();
    assert_eq!(ages, ["age 6", "age 6", "now 30", "now 30", "age 6"]);
}

#[test]
fn a_pronoun_that_cannot_be_the_subject_tells_the_gender_of_the_other() {
    let understanding = read("INT. HALL - DAY\n\nTom greets Zib. She smiles.\n\nZIB\nSo.\n\nTOM\nSo.\n");
    assert_eq!(understanding.portraits[1].gender, Some(Gender::Female));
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
    assert_eq!(syllables, [2, 1, 2, 2, 2, 2]);
    assert_eq!(say.words.iter().filter(|word| word.accented).count(), 3);
    assert_eq!(say.words[0].end, say.words[1].start);
    assert!(say.words[2].end < say.words[3].start, "a comma is a pause");
}

#[test]
fn the_lexicon_names_only_what_the_library_has() {
    let library = Library::builtin();
    for (name, sense) in &library.sense {
        assert!(sense.action.iter().chain(&sense.from_off).all(|action| library.action.contains_key(action)), "{name}");
    }
    let feelings =
        library.sense.values().map(|sense| &sense.feeling).chain(library.words.values().map(|words| &words.feeling));
    for feeling in feelings.flatten() {
        assert!(library.feeling.contains_key(feeling), "{feeling}");
    }
}

#[test]
fn a_command_is_for_whoever_is_called() {
    check(
        "[Ada, open the door. Sit down, Ben. Look at Ben, Ada. Ben, please raise your hand. Stand up, everyone.]",
        expect![[r#"
            ADA open door
            BEN sit
            ADA look To BEN
            BEN wave
            ADA stand
            + BEN stand
        "#]],
    );
}

#[test]
fn a_description_of_the_set_and_its_people_leaves_nothing_unread() {
    let understanding = read(
        "The people in this scene are Zib and Nora. Nora's coat is dark blue. She's right-handed. There's a sofa at \
         stage right. It's facing the audience. The sofa's green. The sofa's facing Zib.\n",
    );
    let scene = &understanding.scenes[0];
    assert_eq!(scene.directions[0].unread, [""; 0]);
    assert_eq!(scene.brief.discovered, ["ZIB", "NORA"]);
    assert_eq!(scene.brief.company[1].phrases, ["right-handed", "dark blue coat"]);
}

#[test]
fn unknown_words_are_named_and_directions_are_tallied() {
    let understanding = read("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\n[Ben shurgs and glorps.]\n\n[Ada sits.]\n");
    let unknown = understanding.scenes[0].directions[0].unknown.iter().map(|it| (&*it.word, it.nearest.as_deref()));
    assert_eq!(unknown.collect::<Vec<_>>(), [("shurgs", Some("shrugs")), ("glorps", None)]);
    assert_eq!(footlights_english::Tally::of(&understanding.scenes).share(), Some(0.5));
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
fn shorthand_names_the_parts_of_the_stage() {
    check(
        "[Ada X DSL. Ben Xs DR. Ada crosses US. Ben sits R. of the table. Ada goes above the sofa. Ben comes to \
         the front of the stage.]",
        expect![[r#"
            ADA cross To Some(0.75) Some(-0.75)
            BEN cross To Some(-0.75) Some(-0.75)
            ADA cross To None Some(0.75)
            BEN sit Beside table
            ADA cross Behind sofa
            BEN cross To None Some(-0.75)
        "#]],
    );
}

#[test]
fn the_other_and_the_latter_are_people() {
    check(
        "[Ada nods to Ben. The latter bows. Ada sits, and the other kneels. Both laugh.]",
        expect![[r#"
            ADA nod To BEN
            BEN bow
            ADA sit
            BEN kneel
            BEN laugh
            + ADA laugh
        "#]],
    );
}

#[test]
fn a_part_of_the_body_acts_for_its_owner() {
    check(
        "[Ada rises, her eyes closed. Her arm drops. Ben's eyes fall on the letter. She takes his hand.]",
        expect![[r#"
            ADA stand
            ADA gesture
            BEN look To letter
            ADA touch BEN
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
fn a_verb_with_no_sense_to_fit_is_business_or_a_gesture() {
    check(
        "[Ada fixes the lamp. Ben checks his nails. Ada knows the book. Ben walks up and down the room. Ada \
         stops.]",
        expect![[r#"
            ADA use lamp
            BEN gesture
            "Ada knows the book."
            BEN pace
        "#]],
    );
}

#[test]
fn an_owner_who_is_new_joins_a_prose_scene() {
    let understanding = read("Ben's shirt is blue. He sits.\n");
    let scene = &understanding.scenes[0];
    assert_eq!(scene.brief.company[0].phrases, ["blue shirt"]);
    assert_eq!(list(&scene.intents), "BEN sit\n");
}

#[test]
fn idioms_are_told_from_their_literal_twins() {
    check(
        "[Ada bursts out laughing. Ben goes to the bed. Ada goes to sleep. Ben makes a rush for the door.]\n\n\
         ADA. [Rings.] Well.",
        expect![[r#"
            ADA laugh
            BEN cross To bed
            "Ada goes to sleep."
            BEN run Towards door
            ADA use
            ADA says
        "#]],
    );
}

/// Checks the company and the intents of a whole script.
fn check_whole(script: &str, expected: Expect) {
    let scene = &read(script).scenes[0];
    let company: Vec<_> = scene.brief.company.iter().map(|portrait| portrait.name.as_str()).collect();
    let things: Vec<_> = scene.brief.things.iter().map(|thing| thing.description.noun.as_str()).collect();
    expected.assert_eq(&format!("{company:?} {things:?}\n{}", list(&scene.intents)));
}

#[test]
fn a_name_may_be_a_word_as_well() {
    check_whole(
        "Bob sits. Mark and Rose enter. John and Bill enter. Pat gives the key to Sue.",
        expect![[r#"
            ["BOB", "MARK", "ROSE", "JOHN", "BILL", "PAT", "SUE"] ["key"]
            BOB sit
            MARK enter
            + ROSE enter
            JOHN enter
            + BILL enter
            PAT give key To SUE
        "#]],
    );
    check_whole(
        "Bill.",
        expect![[r#"
            ["BILL"] []
        "#]],
    );
    check_whole(
        "Will, sit down. Dawn breaks. Ada takes a rose and the bill.",
        expect![[r#"
            ["WILL", "ADA"] ["rose", "bill"]
            WILL sit
            cue
            ADA take rose
            ADA take bill
        "#]],
    );
}

#[test]
fn prose_casts_names_that_it_has_never_met() {
    check_whole(
        "Zed and Tom enter. Sam's shirt is blue. Drax's hair is red. Tom gives the key to Brix and looks at Oona. He comes from Lisbon.",
        expect![[r#"
            ["ZED", "TOM", "SAM", "DRAX", "BRIX", "OONA"] ["key"]
            ZED enter
            + TOM enter
            TOM give key To BRIX
            TOM look To OONA
            TOM cross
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
fn a_follower_does_as_the_leader_has_done() {
    check(
        "[Cy enters, carrying a lamp. He is followed by Dan, Dan carries a rope.]\n\nCY. So.\n\nDAN. So.\n\n[Cy crosses to the sofa, Cy is followed by Dan.]\n\n[Cy exits. Dan follows.]",
        expect![[r#"
            = CY take lamp
            CY enter
            = DAN take rope
            DAN enter
            CY says
            DAN says
            CY cross To sofa
            DAN cross To CY
            CY exit
            DAN exit
        "#]],
    );
    check(
        "[TOM enter center, TOM is followed by SID, TOM crosses to the steps, and watch him.]\n\nTOM. So.\n\nSID. So.",
        expect![[r#"
            TOM enter To Some(0.0) None
            SID enter
            TOM cross To steps
            TOM look To BEN
            TOM says
            SID says
        "#]],
    );
}

#[test]
fn a_move_ends_at_the_last_of_its_places() {
    check(
        "[Ben goes behind the sofa over to the desk. Ada goes past the table to the window. Ben goes to the chair by the window. Ada goes round the fence down into the ditch.]",
        expect![[r#"
            BEN cross To desk
            ADA cross To window
            BEN cross To chair
            ADA cross In ditch
        "#]],
    );
}

#[test]
fn a_name_that_is_nearly_in_the_cast_means_the_likeliest() {
    check(
        "PORTER1. So.\n\nPORTER2. So.\n\nMISSFENWICK. So.\n\n[PORTER2 rises, PORTER goes to the door, gives PORTER1 the key. Fenwick nods. MISSFENWIK bows.]",
        expect![[r#"
            PORTER1 says
            PORTER2 says
            MISSFENWICK says
            PORTER2 stand
            PORTER2 cross To door
            PORTER2 give key To PORTER1
            MISSFENWICK nod
            MISSFENWICK bow
        "#]],
    );
}

#[test]
fn figures_of_speech_move_nobody() {
    check(
        "ADA. [Comes up with an idea.] So. [Appears buried in thought.] So. [Resentment creeping in.] So. [Comes up with a fib.] No.",
        expect![[r#"
            ADA feel (surprise)
            ADA says (surprise)
            ADA feel (doubt)
            ADA says (doubt)
            ADA says (anger)
            "Comes up with a fib."
            ADA says (anger)
        "#]],
    );
}

#[test]
fn one_act_is_not_taken_for_two() {
    check(
        "[Ben throws the key, back down in the trough. He crosses left, and stands over his spade. He puts a trunk on the table.]",
        expect![[r#"
            BEN put key In trough
            BEN cross To Some(0.75) None
            BEN put trunk On table
        "#]],
    );
}

#[test]
fn what_is_shown_is_not_offered() {
    check(
        "[Ben takes the letter and shows it to Ada. She politely refuses it. He turns his back.]",
        expect![[r#"
            BEN take letter
            BEN show letter To ADA
            ADA decline To letter (calm)
            BEN turn AwayFrom ADA
        "#]],
    );
}

#[test]
fn it_is_no_longer_what_was_put_down() {
    check(
        "[Ben puts the lamp on the stool, crosses to the trough and looks into it. Ada takes the letter, goes to the window and looks at it.]",
        expect![[r#"
            BEN put lamp On stool
            BEN cross To trough
            BEN look In trough
            ADA take letter
            ADA cross To window
            ADA look To letter
        "#]],
    );
}

#[test]
fn a_voice_from_behind_a_door_stays_there() {
    check(
        "CY. [Behind the door.] Ada?\n\nADA. Yes.\n\nCY. Come out.\n\nDAN. [Outside.] Do.\n\nADA. [Behind the sofa.] No.",
        expect![[r#"
            CY says off to ADA
            ADA says
            CY says off
            DAN says off
            = ADA cross Behind sofa
            ADA says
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
fn a_line_may_be_said_aside_or_whispered() {
    check(
        "ADA. [Aside.] Poor Ben!\n\nBEN. [Aside to Ada.] Hush. [Aloud.] Well.\n\nADA. [Whispers.] So.\n\nBEN. [In an undertone.] So.\n\nADA. [Whispering to Ben.] So.\n\nBEN. [To himself.] So.\n\nADA. [Takes a book and puts it aside.] So.\n\nBEN. [Aside, to Ada.] So.",
        expect![[r#"
            ADA says aside
            BEN look To ADA
            BEN says aside to ADA
            BEN says
            ADA whispers
            BEN whispers
            ADA look To BEN
            ADA whispers to BEN
            BEN says aside
            ADA take book
            ADA put book
            ADA says
            BEN look To ADA
            BEN says aside to ADA
        "#]],
    );
}

#[test]
fn whoever_hides_is_still_on_stage() {
    check(
        "[Ben hides behind the arras. Ada goes behind the screen. Ben stands aside. Ada goes behind the sofa.]\n\nBEN. So. [Retires with Ada.]\n\nADA. So.\n\nBEN. So. [Retires.]",
        expect![[r#"
            BEN hide Behind arras
            ADA hide Behind screen
            BEN hide
            ADA cross Behind sofa
            BEN says
            BEN hide
            + ADA hide
            ADA says
            BEN says
            BEN exit
        "#]],
    );
}

#[test]
fn a_title_calls_whoever_it_must_mean() {
    check_whole(
        "Characters:\n\nANN, a widow\n\nTOM, her son\n\nEVE, his sister\n\nSID, a clerk\n\nACT I\n\n[Enter Ann, Tom, Eve and Sid.]\n\nTOM. Well.\n\nSID. Yes, my good lord.\n\nANN. Sit, my son.\n\nEVE. No, sir.\n\nTOM. Hush, sister.\n\nEVE. Good Sid, go.\n\nSID. I will, madam.",
        expect![[r#"
            ["ANN", "TOM", "EVE", "SID"] []
            ANN enter
            + TOM enter
            + EVE enter
            + SID enter
            TOM says
            SID says to TOM
            ANN says to TOM
            EVE says
            TOM says to EVE
            EVE says to SID
            SID says to EVE
        "#]],
    );
}

#[test]
fn counted_strangers_come_and_go() {
    check(
        "[Enter two Musicians.]\n\nADA. Play.\n\n[Exeunt Musicians.]\n\nBEN. So.",
        expect![[r#"
            MUSICIAN 1 enter
            + MUSICIAN 2 enter
            ADA says
            MUSICIAN 1 exit
            + MUSICIAN 2 exit
            BEN says
        "#]],
    );
}

#[test]
fn a_name_after_then_does_the_same() {
    check(
        "[Ada sits down, then Ben. Ada rises, then Ben.]",
        expect![[r#"
            ADA sit
            BEN sit
            ADA stand
            BEN stand
        "#]],
    );
}

#[test]
fn a_seat_is_not_what_one_turns_to() {
    check(
        "[Ben sits in his pyjamas on the floor.]\n\nADA. [Turning around on her stool.] So.",
        expect![[r#"
            BEN sit On Floor
            ADA turn
            ADA says
        "#]],
    );
}

#[test]
fn whoever_comes_in_opens_the_door() {
    check(
        "[The door opens, and Mrs Finch comes in.]\n\nADA. So.\n\n[The door opens.]",
        expect![[r#"
            MRS FINCH enter
            ADA says
            "The door opens."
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
fn a_thing_that_cannot_be_drawn_is_noted() {
    let script = "ACT I\n\n[A sofa on the left. A brass orrery stands by the window.]\n\nADA. So.\n\nBEN. So.\n";
    let understanding = read(script);
    let notes: Vec<_> = understanding.scenes[0].diagnostics.iter().map(|note| note.message.as_str()).collect();
    assert!(notes.contains(&"\"orrery\" is not a thing that can be drawn, so it is left out of the set"), "{notes:?}");
}

#[test]
fn a_part_of_the_stage_is_somewhere_to_be() {
    check(
        "[Ada is down left. Ben stands R.C.]",
        expect![[r#"
        = ADA cross To Some(0.75) Some(-0.75)
        = BEN cross To Some(-0.4) None
    "#]],
    );
    assert_eq!(list(&read("Flo is sitting.").scenes[0].intents), "= FLO sit\n");
}

#[test]
fn the_ghost_of_the_king_is_not_the_king() {
    let play = "DRAMATIS PERSONAE\n\nKING\nThe GHOST of the late king\n\nACT I\n\nKING. So.\n\nGHOST. So.\n\n[The King kneels.]\n";
    assert!(list(&read(play).scenes[0].intents).ends_with("KING kneel\n"));
}
