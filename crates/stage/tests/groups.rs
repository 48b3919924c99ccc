//! Groups, from sentences to where and when their members stand.

#[expect(dead_code, reason = "these scenes need no generated cast")]
mod rehearsal;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_stage::{Stage, perform};
use footlights_world::{
    Cause, Facing, Footprint, PersonId, PlayedScene, Point, Posture, Situation, Stance, Step, Target, Time, Tracks,
};
use rehearsal::call_in;

const GREEN: &str = r#"
stage = { width = 30, depth = 18 }
mark = [{ name = "tree", at = [-8, 3] }, { name = "fountain", at = [8, 3] }, { name = "statue", at = [0, 3] }]
region = [{ name = "bandstand", at = [9, -5], size = [6, 5] }, { name = "porch", at = [-10, -6], size = [2, 2] }]
"#;

fn play_in(set_file: &str, text: &str) -> PlayedScene {
    let (scene, notes) = perform(call_in(set_file, text, 4), Library::builtin());
    assert_eq!(notes, []);
    scene
}

fn play(sentences: &str) -> PlayedScene {
    play_in(GREEN, &format!("EXT. FIELD - DAY\n\n{sentences}"))
}

fn stances(scene: &PlayedScene, people: &[PersonId], time: Time) -> Vec<Stance> {
    let tracks = Tracks::new(scene);
    people.iter().filter_map(|&who| tracks.stance(who, time)).collect()
}

fn middle(scene: &PlayedScene, situation: &Situation, time: Time) -> Point {
    let stances = stances(scene, &situation.members, time);
    stances.iter().map(Stance::point).sum::<Point>() / stances.len() as f32
}

fn thing(scene: &PlayedScene, name: &str) -> Point {
    scene.set.things.iter().find(|thing| thing.name == name).unwrap().at.truncate()
}

fn faces(stance: &Stance, point: Point) -> bool {
    stance.facing.turn_to(Facing::along(point - stance.point())).abs() < 40.0
}

/// The least room between any two bodies, at any sixth of a second.
fn closest_shave(scene: &PlayedScene) -> f32 {
    let (tracks, mut least) = (Tracks::new(scene), f32::MAX);
    for time in (0..).map(|frame| Time::of_frame(frame, 6)).take_while(|&time| time < scene.length) {
        let body = |who: usize| Some((tracks.stance(PersonId(who), time)?.point(), scene.company[who].body.radius()));
        let bodies: Vec<_> = (0..scene.company.len()).filter_map(body).collect();
        for (index, one) in bodies.iter().enumerate() {
            least = bodies[..index].iter().map(|other| one.0.distance(other.0) - one.1 - other.1).fold(least, f32::min);
        }
    }
    least
}

#[test]
fn each_preposition_puts_a_group_where_it_says() {
    let at = |place: &str| {
        let scene = play(&format!("Six people are chatting {place}."));
        middle(&scene, &scene.situations[0], Time::ZERO) - thing(&scene, "tree")
    };
    assert!(at("near the tree").length() < 4.5);
    let [before, behind, beside] = ["in front of the tree", "behind the tree", "beside the tree"].map(at);
    assert!(before.y < -1.0 && before.x.abs() < 1.0 && behind.y > 1.0, "{before} {behind}");
    assert!(beside.x.abs() > 1.0 && beside.y.abs() < 1.0, "{beside}");
    assert!(at("between the tree and the statue").distance(Point::X * 4.0) < 1.0);

    let scene = play("Ten people are sitting around the tree.");
    let circle = stances(&scene, &scene.situations[0].members, Time::ZERO);
    assert!(middle(&scene, &scene.situations[0], Time::ZERO).distance(thing(&scene, "tree")) < 0.5);
    assert!(circle.iter().all(|it| faces(it, thing(&scene, "tree")) && it.posture != Posture::Standing));
}

#[test]
fn a_region_of_the_set_file_holds_a_group_or_says_that_it_cannot() {
    let scene = play("Nine people are dancing in the bandstand.");
    let region = Footprint { centre: Point::new(9.0, -5.0), half: Point::new(3.0, 2.5), facing: Facing::FRONT };
    assert!(
        stances(&scene, &scene.situations[0].members, Time::ZERO).iter().all(|it| region.distance(it.point()) < 0.2)
    );

    let (_, notes) = perform(call_in(GREEN, "Forty people are waiting in the porch.", 4), Library::builtin());
    assert!(notes[0].message.starts_with("Group1 does not fit in the porch: there is room for"), "{notes:?}");
}

#[test]
fn a_journey_starts_and_ends_by_algorithm_one() {
    let scene = play("Six boys run from the tree to the fountain. Then they walk to the statue. Then they dance.");
    let [run, walk, dance] = &scene.situations[..] else { panic!("{:?}", scene.situations) };
    let is_at = |situation, time, name| middle(&scene, situation, time).distance(thing(&scene, name)) < 4.5;
    assert!(is_at(run, run.start, "tree") && is_at(run, run.arrived, "fountain"));
    // With no start named they set out from where they are, and with no place named they stay there.
    assert!(
        is_at(walk, walk.start, "fountain") && is_at(walk, walk.arrived, "statue") && is_at(dance, dance.end, "statue")
    );

    let scene = play("Six boys run.");
    let run = &scene.situations[0];
    assert!(middle(&scene, run, run.start).distance(middle(&scene, run, run.arrived)) > 6.0);
}

#[test]
fn time_words_cue_what_follows() {
    let start = |link: &str| {
        let scene =
            play(&format!("Six boys walk from the tree to the fountain. {link} some girls dance in the bandstand."));
        (scene.situations[1].start.seconds(), scene.situations[0].arrived.seconds())
    };
    assert_eq!(start("Meanwhile").0, 0.0);
    assert!((5.0..=6.0).contains(&start("After five seconds").0));
    let ((on_arrival, arrived), (then, _)) = (start("When they arrive,"), start("Then"));
    assert!(arrived > 6.0 && (arrived..arrived + 0.4).contains(&on_arrival) && then > on_arrival);
}

#[test]
fn those_who_cheer_stand_round_a_group_and_no_groups_mingle() {
    let scene = play(
        "Some girls are dancing. Some men are chatting. Some women are praying. Some elders are cheering for Group1.",
    );
    let all: Vec<_> = scene.situations.iter().map(|it| stances(&scene, &it.members, scene.length)).collect();
    let dancers = middle(&scene, &scene.situations[0], scene.length);
    assert!(all[3].iter().all(|it| faces(it, dancers) && it.point().distance(dancers) < 5.0));
    assert!([-1.5, 1.5].iter().all(|side| all[3].iter().any(|it| (it.at.x - dancers.x) / side > 1.0)));
    for (index, group) in all.iter().enumerate() {
        let mut others = all[..index].iter().flatten();
        assert!(others.all(|other| group.iter().all(|own| own.at.distance(other.at) > 0.6)));
    }
}

#[test]
fn a_conversation_takes_turns() {
    let scene = play("Five people are chatting.");
    let turns: Vec<_> = scene.steps.iter().filter(|step| step.skill == "hold-forth").collect();
    assert!(turns.len() > 1 && turns.windows(2).all(|pair| pair[1].start >= pair[0].end));
    let tracks = Tracks::new(&scene);
    let heeds = |turn: &&&Step| {
        let speaker = Some(Target::Person(turn.actor));
        (0..5).filter(|&who| tracks.gaze(PersonId(who), turn.start + Time::millis(1000)) == speaker).count() >= 3
    };
    assert_eq!(turns.iter().filter(heeds).count(), turns.len());
}

#[test]
fn fondness_brings_two_walkers_closer() {
    let apart = |manner: &str| {
        let scene = play(&format!("Two people stroll {manner} from the tree to the fountain."));
        let half_way = scene.situations[0].arrived.scaled(0.3);
        let couple = stances(&scene, &scene.situations[0].members, half_way);
        couple[0].at.distance(couple[1].at)
    };
    let (lovers, foes) = (apart("lovingly"), apart("angrily"));
    assert!(lovers < 0.7 && foes > lovers + 0.3, "{lovers} and {foes}");
}

#[test]
fn a_fire_is_fled_and_what_rain_interrupts_is_taken_up_again() {
    let scene = play("Six people are chatting near the tree. Then a fire breaks out at the tree.");
    assert!(middle(&scene, &scene.situations[0], scene.length).distance(scene.incidents[0].at) > 8.0);

    let scene = play("Six people are chatting near the statue. Then it rains. After ten seconds the rain stops.");
    let doings: Vec<_> = scene.situations.iter().map(|it| it.doing.name()).collect();
    assert_eq!(doings, ["chat", "shelter", "chat"]);
    assert_eq!(scene.incidents[0].end - scene.incidents[0].start, Time::millis(10_000));
}

#[test]
fn those_who_wait_for_a_train_board_it() {
    let scene = play_in("", "Eight commuters are waiting in the station. A train arrives.");
    let track = scene.set.marks.iter().find(|mark| mark.name == "track").unwrap().footprint();
    let exits = scene.steps.iter().filter(|step| step.kind == Kind::Exit);
    let last_seen: Vec<_> = exits.filter_map(|step| step.stance(None, step.end - Time::millis(10))).collect();
    assert_eq!(last_seen.iter().filter(|it| track.distance(it.point()) < 0.0).count(), 8);
}

#[test]
fn a_crowd_gets_in_and_out_by_a_door_and_leaves_a_named_character_room() {
    let script = "INT. HALL - DAY\n\nAda enters. Twenty guests enter. Ada crosses to the window. The guests sit. The guests exit.";
    let scene = play_in("", script);
    let guests = &scene.situations[0].members;
    let seated = stances(&scene, guests, scene.situations[1].end);
    assert!(seated.len() == 20 && seated.iter().any(|it| matches!(it.posture, Posture::Sitting { on: Some(_), .. })));
    assert_eq!(stances(&scene, guests, scene.length), []);
    assert!(closest_shave(&scene) > -0.03, "{}", closest_shave(&scene));
    assert!(scene.steps.iter().all(|step| (step.cause == Cause::Group) == guests.contains(&step.actor)));
}

#[test]
fn a_stage_with_a_crowd_can_be_stepped_saved_and_taken_up_again() {
    let (text, library) =
        ("Some children are playing. Then some soldiers march to the tree. Then it rains.", Library::builtin());
    let mut stage = Stage::open(call_in(GREEN, text, 4), library);
    (1..=15).for_each(|second| stage.advance(Time::millis(second * 1000), library));
    let restored: Stage = serde_json::from_str(&serde_json::to_string(&stage).unwrap()).unwrap();
    assert!(restored.curtain(library).0 == play_in(GREEN, text));
}
