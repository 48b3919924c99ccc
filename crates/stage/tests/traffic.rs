//! People get about the stage without touching each other or the set.

mod rehearsal;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_measure::{Measures, faults};
use footlights_stage::{Blocking, Call, Preset, Understudy, perform, perform_with};
use footlights_world::{Cause, Dice, Facing, PersonId, PlayedScene, Set, Thing, Time, Tracks};
use rehearsal::{busy_scene, call, call_in};

const NAMES: [&str; 30] = [
    "Ada", "Ben", "Cora", "David", "Edith", "Frank", "Grace", "Henry", "Irene", "James", "Kate", "Leo", "Mary", "Ned",
    "Olive", "Peter", "Rachel", "Simon", "Tessa", "Victor", "Wendy", "Arthur", "Beatrice", "Colin", "Dora", "Edgar",
    "Fiona", "George", "Hilda", "Ivan",
];
const PLACES: [&str; 6] =
    ["INT. DRAWING ROOM", "INT. KITCHEN", "INT. STUDY", "INT. BEDROOM", "INT. HALL", "EXT. GARDEN"];
const SHAPES: [&str; 4] = ["proscenium", "thrust", "traverse", "round"];
const DAIS: &str = "[[level]]\nname = \"dais\"\nat = [1.5, 2]\nsize = [3, 2]\nheight = 0.6\n";
const DEEDS: [&str; 22] = [
    "{A} crosses to {B}.",
    "{A} runs to {B}.",
    "{A} sits.",
    "{A} and {B} sit.",
    "{A} sits on the table.",
    "{A} sits on the floor.",
    "{A} stands.",
    "{A} kneels.",
    "{A} lies down.",
    "{A} falls.",
    "{A} embraces {B}.",
    "{A} shakes hands with {B}.",
    "{A} picks up the book.",
    "{A} gives the book to {B}.",
    "{A} crosses down left.",
    "{A} crosses up right.",
    "{A} crosses left as {B} crosses right.",
    "{A} and {B} go to the table.",
    "{A} exits. {A} enters.",
    "{A} and {B} exit. {B} and {A} enter.",
    "{A} exits as {B} crosses to the door. {A} enters.",
    "{A} goes to the dais.",
];

/// A scene in which half the company is discovered and the rest come on together, all are busy, and all go.
fn generated(people: usize, turns: usize, seed: u64) -> String {
    let (names, mut dice) = (&NAMES[..people], Dice::new(seed));
    let mut text = format!("{} - DAY\n\nThere is a book on the table.\n", PLACES[seed as usize % PLACES.len()]);
    let (discovered, late) = names.split_at(people / 2);
    for name in discovered {
        text += &format!("\n{}\nGood day.\n", name.to_uppercase());
    }
    text += &format!("\nEnter {}.\n", list(late));
    for name in late {
        text += &format!("\n{}\nGood day.\n", name.to_uppercase());
    }
    for _ in 0..turns {
        let one = dice.bits() as usize % people;
        let (one, other) = (names[one], names[(one + 1 + dice.bits() as usize % (people - 1)) % people]);
        text += &format!("\n{}\nI have been meaning to tell you about the weather, {other}.\n", one.to_uppercase());
        text += &format!("\n{}\n", dice.pick(&DEEDS).unwrap().replace("{A}", one).replace("{B}", other));
    }
    text + &format!("\nExeunt {}.\n", list(names))
}

fn list(names: &[&str]) -> String {
    let (last, rest) = names.split_last().unwrap();
    if rest.is_empty() { last.to_string() } else { format!("{} and {last}", rest.join(", ")) }
}

#[track_caller]
fn check(scenes: impl IntoIterator<Item = (u64, PlayedScene)>) {
    let describe = |(seed, scene): (u64, PlayedScene)| {
        faults(&scene)
            .into_iter()
            .map(move |it| format!("seed {seed}, line {}, {} s: {it}", it.line, it.start.seconds()))
    };
    let faults: Vec<_> = scenes.into_iter().flat_map(describe).collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

fn play(call: Call) -> PlayedScene {
    perform(call, Library::builtin()).0
}

#[test]
fn nobody_collides_or_jumps_in_a_small_company() {
    check((0..6).map(|seed| (seed, play(call(&busy_scene(seed), seed)))));
    check((0..12).map(|seed| (seed, play(call(&generated(3 + seed as usize / 2, 20, seed), seed)))));
}

#[test]
fn nobody_collides_or_jumps_in_a_company_of_thirty() {
    check([(4, 30), (0, 16)].map(|(seed, people)| (seed, play(call(&generated(people, 12, seed), seed)))));
}

#[test]
fn nobody_collides_or_jumps_on_any_shape_of_stage_or_on_its_levels() {
    check((0..12).map(|seed| {
        let stage = format!("[stage]\nshape = \"{}\"\nwidth = 10\ndepth = 8\n", SHAPES[seed as usize % 4]);
        (seed, play(call_in(&(stage + if seed % 3 == 0 { DAIS } else { "" }), &generated(6, 16, seed), seed)))
    }));
}

#[test]
fn a_speaker_is_seldom_hidden_on_any_shape_of_stage() {
    for shape in SHAPES {
        let stage = format!("[stage]\nshape = \"{shape}\"\n");
        let scenes: Vec<_> = (0..4).map(|seed| play(call_in(&stage, &busy_scene(seed), seed))).collect();
        let measures = Measures::of(&scenes.iter().map(|scene| (Time::ZERO, scene)).collect::<Vec<_>>(), None);
        assert!(measures.passes, "{shape}: {:?} {:?}", measures.whole.sightlines.hidden.value(), measures.faults);
    }
}

#[test]
fn a_level_is_reached_by_its_steps() {
    let scene = play(call_in(DAIS, "INT. HALL - DAY\n\nADA\nUp I go.\n\nAda goes to the dais.\n", 1));
    let tracks = Tracks::new(&scene);
    let times = (0..).map(|frame| Time::of_frame(frame, 12)).take_while(|&time| time < scene.length);
    let heights: Vec<_> = times.map(|time| tracks.stance(PersonId(0), time).unwrap().at.z).collect();
    assert_eq!((heights[0], heights[heights.len() - 1]), (0.0, 0.6));
    assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.08), "{heights:?}");
}

#[test]
fn nobody_collides_with_a_player_who_strays() {
    check((0..4).map(|seed| {
        let call = Call { player: Some("ADA".to_owned()), ..call(&generated(4, 16, seed), seed) };
        (seed, perform_with(call, &Understudy::Fallible(0.1), Library::builtin()).0)
    }));
}

#[test]
fn a_party_files_through_a_door_closely() {
    let names = list(&NAMES[..8]);
    let lines: String = NAMES[..8].iter().map(|name| format!("{}\nWell.\n\n", name.to_uppercase())).collect();
    let scene = play(call(&format!("INT. HALL - DAY\n\nEnter {names}.\n\n{lines}Exeunt {names}.\n"), 1));
    let tracks = Tracks::new(&scene);
    let spread = |kind: Kind| {
        let steps = scene.steps.iter().filter(|step| step.kind == kind);
        let crossings = steps.map(|step| {
            let mut times = (0..).map(|frame| step.start + Time::of_frame(frame, 12));
            times.find(|&time| tracks.on_stage(step.actor, time) == (kind == Kind::Enter)).unwrap().seconds()
        });
        let crossings: Vec<_> = crossings.collect();
        assert_eq!(crossings.len(), 8);
        crossings.iter().copied().fold(0.0, f32::max) - crossings.iter().copied().fold(f32::INFINITY, f32::min)
    };
    assert!(spread(Kind::Enter) < 7.0 && spread(Kind::Exit) < 7.0, "{} {}", spread(Kind::Enter), spread(Kind::Exit));
}

#[test]
fn two_whose_ways_cross_bend_round_each_other_without_waiting() {
    let text = "EXT. STREET - DAY\n\nADA\nWell.\n\nBEN\nQuite.\n\nAda crosses left. Ben crosses right.\n\nA pause.\n\n\
                Ada crosses right as Ben crosses left.\n";
    let scene = play(Call { blocking: Blocking::Literal, ..call(text, 1) });
    let [.., one, other] = &scene.steps.iter().filter(|step| step.kind == Kind::Move).collect::<Vec<_>>()[..] else {
        panic!("there are not two crosses");
    };
    assert_ne!(one.actor, other.actor);
    assert_eq!(one.start, other.start);
    check([(1, scene)]);
}

/// Names that are unlike enough not to be taken for each other's misspellings.
fn host(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|index| format!("{} {}", NAMES[index % 30], NAMES[(index / 30 * 7 + index + 1) % 30]).to_uppercase())
}

#[test]
fn a_company_of_eighty_has_room_and_nobody_collides() {
    let lines: String = host(80).map(|name| format!("{name}\nAye.\n\n")).collect();
    let scene = play(call(&format!("INT. HALL - DAY\n\n{lines}"), 1));
    let places: Vec<_> = scene.opening.people.iter().flatten().map(|stance| stance.point()).collect();
    assert_eq!(places.len(), 80);
    let gaps = places.iter().enumerate().flat_map(|(at, one)| places[..at].iter().map(|other| one.distance(*other)));
    let least = gaps.fold(f32::INFINITY, f32::min);
    assert!(least > 0.6, "two stand {least} m apart");
    check([(1, scene)]);
}

#[test]
fn no_rule_moves_someone_who_is_going_with_a_group() {
    let remark =
        "I have been meaning to say a word to you, Ben, about all this, and I had better say it now, at length.";
    let text = format!(
        "EXT. STREET - DAY\n\nBEN\nWell.\n\nCORA\nQuite.\n\nADA\nSo.\n\nSix people enter. Everyone wanders about.\n\n{}",
        format!("ADA\n{remark}\n\n").repeat(4)
    );
    for seed in 0..4 {
        let scene = play(call(&text, seed));
        let own = || scene.steps.iter().filter(|step| scene.company[step.actor.0].name == "BEN");
        let joins = own().find(|step| step.cause == Cause::Group).expect("Ben wanders with the rest").start;
        let ruled: Vec<_> = own().filter(|step| step.cause == Cause::Stagecraft && step.start > joins).collect();
        assert!(ruled.is_empty(), "{ruled:?}");
    }
}

/// Walls off one half of the stage from the other, but for a gap in the middle.
fn divide(set: &mut Set, gap: f32) {
    let piece = set.things.iter().find(|thing| thing.is_obstacle() && thing.seats.is_empty()).unwrap().clone();
    let depth = set.places[0].size.y / 2.0;
    let counter = |side: f32| Thing {
        at: [0.0, side * (depth + gap) / 2.0, 0.0].into(),
        size: [1.0, depth, 0.9].into(),
        facing: Facing::FRONT,
        ..piece.clone()
    };
    set.things = vec![counter(1.0), counter(-1.0)];
}

#[test]
fn a_move_that_nobody_asked_for_is_not_squeezed_through_the_furniture() {
    let text = "INT. STUDY - DAY\n\nBEN\nWell?\n\nADA\n(whispering)\nI have been meaning to say a word to you.\n";
    let crosses = |gap: f32| {
        let preset =
            |(name, x): (&str, f32)| Preset { name: name.into(), at: Some([x, 0.0].into()), ..Preset::default() };
        let mut call = call(text, 1);
        divide(&mut call.set, gap);
        let scene = play(Call { presets: [("ADA", -2.7), ("BEN", 2.7)].map(preset).into(), ..call });
        let side = |who| Tracks::new(&scene).stance(PersonId(who), scene.length).unwrap().at.x > 0.0;
        let have_met = side(0) == side(1);
        check([(1, scene)]);
        have_met
    };
    assert!(crosses(1.0) && !crosses(0.25));
}
