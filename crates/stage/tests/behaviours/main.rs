//! Each behaviour is told from every other by how its members stand and move, with no regard to their skills.

mod figures;

use figures::Figures;
use footlights_casting::{Cast, SetFile, furnish};
use footlights_library::Library;
use footlights_stage::{Blocking, Call, perform};
use footlights_world::{
    Dice, Doing, Ensemble, Goal, Group, Intent, Origin, PersonId, PlayedScene, Point, Portrait, Reference, Relation,
    Request, SceneBrief, Site, Time, Timing, Tracks,
};

const MEMBERS: usize = 12;

type Mark = fn(&Figures) -> bool;

#[rustfmt::skip]
const MARKS: [(&str, Mark); 31] = [
    // Standing still.
    ("applaud", |it| it.is_still() && it.aligned > 0.8 && it.ranked > 0.8 && it.long > 2.5 && it.kneeling == 0.0),
    ("chat", |it| it.is_still() && it.long > 2.0 && it.aligned < 0.3 && it.paired > 0.35),
    ("cheer", |it| it.is_still() && it.inward > 0.9 && it.aligned > 0.25),
    ("gather", |it| it.is_still() && it.inward > 0.9 && it.long < 1.25 && it.gap < 0.9),
    ("mourn", |it| it.is_still() && it.inward > 0.9 && it.ranked > 0.7),
    ("protest", |it| it.is_still() && it.aligned > 0.9 && it.taper > 0.05),
    ("shelter", |it| it.is_still() && it.inward < -0.9),
    ("wait", |it| it.is_still() && it.gap > 1.4 && it.seated == 0.0),
    ("watch", |it| it.is_still() && it.aligned > 0.8 && it.ranked < 0.5 && it.long > 2.5),
    // Down on the ground.
    ("pray", |it| it.kneeling > 0.9 && it.ranked > 0.9),
    ("rest", |it| it.seated > 0.9 && it.hollow < 0.5),
    ("sit-round", |it| it.seated > 0.9 && it.hollow > 0.9 && it.inward > 0.9),
    // Moving on their own ground.
    ("argue", |it| !it.is_still() && it.speed < 0.2 && it.inward > 0.5 && it.ranked > 0.6),
    ("dance", |it| !it.is_still() && it.speed < 0.15 && it.gap > 1.2),
    ("fight", |it| it.paired > 0.9 && it.whirl < 0.1),
    ("play", |it| it.speed > 1.2 && it.aligned < 0.55),
    ("queue", |it| !it.is_still() && it.long > 10.0 && it.drift < 0.2),
    ("ring-dance", |it| it.hollow > 0.9 && it.whirl > 0.6),
    ("surround", |it| it.hollow > 0.9 && it.inward > 0.9 && !it.is_still()),
    ("waltz", |it| it.paired > 0.9 && it.whirl > 0.2),
    ("work", |it| (0.17..0.4).contains(&it.speed) && it.gap > 1.3 && it.spread < 4.0),
    // Going about.
    ("chase", |it| it.drift > 2.0 && it.spread < 2.2 && it.gap < 0.9 && (it.inward > 0.2 || it.taper < 0.04)),
    ("flee", |it| it.drift > 2.0 && it.spread > 2.2),
    ("follow", |it| it.drift > 1.0 && it.long > 5.0),
    ("hurry", |it| (1.5..2.0).contains(&it.drift) && it.ranked < 0.5),
    ("march", |it| it.drift > 1.0 && it.ranked > 0.95),
    ("process", |it| (0.5..1.0).contains(&it.drift) && it.ranked > 0.95 && it.long > 3.0),
    ("run", |it| it.drift > 2.0 && it.spread < 2.2 && it.taper > 0.04),
    ("stroll", |it| it.spread > 5.0 && it.gap < 0.9),
    ("walk", |it| (0.9..1.3).contains(&it.drift) && it.ranked < 0.5 && it.spread < 1.8),
    ("wander", |it| it.spread > 5.0 && it.gap > 3.0),
];

/// Twelve people do something on a large bare stage. Where it needs a partner, that is one who stands in the middle.
fn play(behaviour: &str, seed: u64) -> PlayedScene {
    let (library, dice) = (Library::builtin(), Dice::new(seed));
    let names: Vec<_> = (0..=MEMBERS).map(|who| format!("EXTRA {who}")).collect();
    let portrait = |name: &String| Portrait { name: name.clone(), group: Some("Group1".into()), ..Portrait::default() };
    let company = names.iter().map(portrait).collect();
    let brief = SceneBrief { heading: "A BARE STAGE".into(), company, ..SceneBrief::default() };
    let set_file = SetFile::parse("stage = { width = 44, depth = 26 }").unwrap();
    let cast = Cast::new(&brief.company, "", &set_file, library, dice);

    let group = |name: &str, members: &[String]| Group { name: name.into(), members: members.to_vec() };
    let at = |x: f32| Some(Site::By(Goal { relation: Relation::To, reference: Reference::Point(Point::X * x) }));
    let order = |group: Group, behaviour: &str| Ensemble {
        is_lasting: true,
        ..Ensemble::new(group, Doing::Together(behaviour.into()))
    };
    let (own, other) = (order(group("Group1", &names[..MEMBERS]), behaviour), group("Group2", &names[MEMBERS..]));
    let partner = Some(Reference::Group(other.clone()));
    let orders = match behaviour {
        "follow" => {
            vec![Ensemble { from: at(-8.0), to: at(21.0), ..order(other, "walk") }, Ensemble { partner, ..own }]
        }
        "watch" | "cheer" | "applaud" | "gather" | "surround" | "protest" | "mourn" | "chase" => {
            vec![Ensemble { partner, ..own }]
        }
        "walk" | "run" | "march" | "process" | "hurry" => vec![Ensemble { from: at(-17.0), to: at(18.0), ..own }],
        _ => vec![own],
    };
    let intent = |order| Intent::new(Request::Ensemble(Box::new(order)), Timing::Already, Origin::default());
    let the_end = Intent::new(Request::Caption("The end".into()), Timing::Later(20.0.into()), Origin::default());
    let mut set = furnish(&brief, cast.period(), &set_file, library, dice);
    set.things.clear();
    let call = Call {
        id: brief.id,
        number: 1,
        heading: brief.heading.clone(),
        company: cast.company(&brief),
        set,
        intents: orders.into_iter().map(intent).chain([the_end]).collect(),
        discovered: Vec::new(),
        presets: Vec::new(),
        pins: Vec::new(),
        camera: Vec::new(),
        tempo: 1.0,
        formality: 1.0,
        rules: Default::default(),
        player: None,
        blocking: Blocking::Full,
        dice,
    };
    let (scene, notes) = perform(call, library);
    assert_eq!(notes, [], "{behaviour}");
    scene
}

#[test]
fn each_has_a_mark_that_no_other_has() {
    for seed in [1, 2] {
        for (behaviour, _) in MARKS {
            let figures = Figures::of(&play(behaviour, seed));
            let like: Vec<_> = MARKS.iter().filter(|(_, mark)| mark(&figures)).map(|&(name, _)| name).collect();
            assert_eq!(like, [behaviour], "with seed {seed}: {figures:.2?}");
        }
    }
}

#[test]
fn in_none_do_two_people_overlap() {
    for behaviour in Library::builtin().behaviour.keys() {
        let scene = play(behaviour, 3);
        let tracks = Tracks::new(&scene);
        for time in (0..120).map(|frame| Time::of_frame(frame, 6)) {
            let body =
                |who: usize| Some((tracks.stance(PersonId(who), time)?.point(), scene.company[who].body.radius()));
            let bodies: Vec<_> = (0..=MEMBERS).filter_map(body).collect();
            for (index, one) in bodies.iter().enumerate() {
                let is_clear = |other: &(Point, f32)| one.0.distance(other.0) >= one.1 + other.1;
                assert!(bodies[..index].iter().all(is_clear), "{behaviour} at {time:?}");
            }
        }
    }
}
