mod grounds;
mod houses;
mod locales;
mod moves;

use std::sync::LazyLock;

use footlights_library::place::Place;
use footlights_library::scenery::Side;
use footlights_library::thing::{Class, Stands};
use footlights_library::{Colour, Library};
use footlights_world::{Area, Description, Dice, Hour, Mention, Outlook, Placing, SceneBrief, Set, Thing, Wall};
use glam::{Vec2, Vec3};

use super::clearance::{GANGWAY, LOW, REACH, STANDING_ROOM, THRESHOLD, nearer_than, overlap};
use super::floor::Floor;
use super::furnish;
use super::house::acting_area;
use crate::SetFile;

const PERIODS: [&str; 3] = ["modern", "victorian", "renaissance"];

fn described(noun: &str) -> Description {
    let kind = Library::builtin().thing_called(noun).map(str::to_owned);
    Description { noun: noun.into(), kind, ..Description::default() }
}

fn mention(noun: &str) -> Mention {
    Mention { description: described(noun), ..Mention::default() }
}

fn placed(noun: &str, side: Side, landmark: usize) -> Mention {
    Mention { placed: Some(Placing::By(side, landmark)), ..mention(noun) }
}

fn in_area(noun: &str, across: f32, up: Option<f32>) -> Mention {
    let description = Description { area: Some(Area { across: Some(across), up }), ..described(noun) };
    Mention { description, ..Mention::default() }
}

fn build(brief: &SceneBrief, set_file: &str, seed: u64) -> Set {
    furnish(brief, PERIODS[seed as usize % 3], &SetFile::parse(set_file).unwrap(), Library::builtin(), Dice::new(seed))
}

fn room_with(things: Vec<Mention>, seed: u64) -> Set {
    build(&SceneBrief { heading: "INT. PARLOUR - DAY".into(), things, ..SceneBrief::default() }, "", seed)
}

fn named<'a>(set: &'a Set, name: &str) -> &'a Thing {
    set.things.iter().find(|thing| thing.name == name).unwrap_or_else(|| panic!("there is no {name}"))
}

/// Ground that is laid out for a crowd has rules of its own.
fn is_planted(set: &Set) -> bool {
    !set.places[0].walled && Place::is_large(set.places[0].size)
}

/// Every kind of place in every period, with a few things spoken of and a company of any size.
static MANY_SETS: LazyLock<Vec<(SceneBrief, Set)>> = LazyLock::new(|| {
    let library = Library::builtin();
    let indoor = |kind: &&String| library.thing[*kind].stands != Stands::Outdoors;
    let kinds: Vec<_> = library.thing.keys().filter(indoor).collect();
    library
        .place
        .keys()
        .flat_map(|place| (0..6).map(move |seed| (place, seed)))
        .map(move |(place, seed)| {
            let mut dice = Dice::new(seed).about(place);
            let things = (0..2 * seed).map(|_| mention(dice.pick(&kinds).unwrap())).collect();
            let (busiest, seated) = (dice.between(1.0, 12.0) as usize, dice.between(0.0, 8.0) as usize);
            let brief = SceneBrief { things, busiest, seated, ..SceneBrief::default() };
            let set = build(&brief, &format!("[stage]\nplace = '{place}'"), seed);
            (brief, set)
        })
        .collect()
});

#[test]
fn everything_spoken_of_is_there_with_seats_for_all() {
    for (brief, set) in MANY_SETS.iter() {
        let place = &set.places[0];
        let nouns = &Library::builtin().place[&place.kind].nouns;
        let meant = brief.things.iter().filter(|mention| !nouns.contains_key(&mention.description.noun));
        for kind in meant.filter_map(|mention| mention.description.kind.as_ref()) {
            let will_do = |thing: &Thing| {
                let serves_as = Library::builtin().thing[&thing.kind].serves_as.as_ref();
                [Some(&thing.kind), Some(&thing.name), serves_as].contains(&Some(kind))
            };
            assert!(set.things.iter().any(will_do), "no {kind} in {place:?}");
        }
        assert!(set.things.iter().map(|thing| thing.seats.len()).sum::<usize>() >= brief.seated, "{place:?}");
        assert!(!place.walled || set.things.iter().any(|thing| thing.doorway.is_some()), "{place:?}");
    }
}

#[test]
fn furniture_never_overlaps_or_hides_the_actors() {
    for (_, set) in MANY_SETS.iter().filter(|(_, set)| !is_planted(set)) {
        let place = &set.places[0];
        let solid: Vec<_> = set.things.iter().filter(|thing| thing.solid).collect();
        for (index, thing) in solid.iter().enumerate() {
            let (body, name) = (thing.footprint(), &thing.name);
            assert!(body.corners().iter().all(|&corner| place.floor().distance(corner) < 1e-3), "{name} in {place:?}");
            assert!(!overlap(&body, &acting_area(set.shape, place.size / 2.0)), "{name} in {place:?}");
            let by_a_wall = place.size.x / 2.0 - thing.at.x.abs() < thing.size.y / 2.0 + 0.1;
            assert!(thing.size.z <= LOW || thing.at.y >= 0.0 || by_a_wall, "{name} in {place:?}");
            for other in &solid[..index] {
                assert!(!overlap(&body, &other.footprint()), "{name} and {} in {place:?}", other.name);
            }
        }
    }
}

#[test]
fn people_can_walk_to_every_seat_and_doorway_and_reach_every_prop() {
    for set in MANY_SETS.iter().map(|(_, set)| set).chain(&*houses::OPEN_SETS).chain(&*houses::RAISED_SETS) {
        let place = &set.places[0];
        let floor = Floor::bare(place.size / 2.0, &set.levels).with(set.things.iter());
        let clear = |thing: &Thing, across: f32, depth: f32| {
            let before =
                |share: f32| thing.spot(Vec3::new(across, -thing.size.y / 2.0 - depth * share, 0.0)).truncate();
            let in_the_way = |other: &Thing| {
                other.solid && [0.1, 0.5, 1.0].iter().any(|&share| other.footprint().distance(before(share)) < 0.0)
            };
            !set.things.iter().any(in_the_way) && floor.reaches(before(0.5), 0.25)
        };
        for thing in &set.things {
            let name = &thing.name;
            assert!(thing.seats.iter().all(|seat| clear(thing, seat.offset.x, STANDING_ROOM)), "{name} in {place:?}");
            assert!(thing.doorway.is_none() || clear(thing, 0.0, THRESHOLD), "{name} in {place:?}");
            assert!(thing.grip.is_none() || floor.reaches(thing.at.truncate(), REACH), "{name} in {place:?}");
        }
    }
}

#[test]
fn a_piece_that_stands_alone_has_a_gangway_all_round() {
    for seed in 0..9 {
        let set = room_with(vec![mention("ottoman")], seed);
        let ottoman = named(&set, "ottoman");
        let mut others = set.things.iter().filter(|&other| other.solid && other != ottoman);
        assert!(others.all(|other| !nearer_than(&ottoman.footprint(), &other.footprint(), GANGWAY)));
    }
}

#[test]
fn every_plan_fits_its_place() {
    let (library, mut left_out) = (Library::builtin(), Vec::new());
    for (name, place) in library.place.iter().filter(|(_, place)| !Place::is_large(place.size.truncate())) {
        for seed in 0..3 {
            let set = build(&SceneBrief::default(), &format!("[stage]\nplace = '{name}'"), seed);
            let mut there: Vec<_> = set.things.iter().map(|thing| thing.kind.as_str()).collect();
            let plots = place.plan.iter().flat_map(|plot| plot.with.iter().chain([plot]));
            for kinds in plots.map(|plot| &plot.thing) {
                assert!(kinds.split(' ').all(|kind| library.thing.contains_key(kind)), "{kinds} in {name}");
                let Some(kind) = library.timely_thing(kinds.split(' '), &set.places[0].period) else { continue };
                match there.iter().position(|&other| other == kind) {
                    Some(index) => _ = there.swap_remove(index),
                    None => left_out.push(format!("{kind} in {name}")),
                }
            }
        }
        assert!(place.decors.iter().all(|decor| library.decor.contains_key(decor)), "{name}");
    }
    assert!(left_out.is_empty(), "{left_out:?}");
}

#[test]
fn headings_and_settings_tell_the_place_and_the_hour() {
    for (heading, setting, kind, hour) in [
        ("INT. FARMHOUSE - BEDROOM - NIGHT", "Morning is far off.", "bedroom", Hour::Night),
        ("INT. THE VOID - DAY", "It smells like a kitchen.", "plain-room", Hour::Day),
        ("EXT. HOUSE - DUSK", "", "house-front", Hour::Evening),
        ("INT. GARDEN FLAT", "", "living-room", Hour::Day),
        ("ACT I", "The library, with a view of the garden. Evening.", "study", Hour::Evening),
        ("SCENE II. The great hall.", "", "castle-hall", Hour::Day),
        ("INT. MANOR HOUSE KITCHEN - NIGHT - CONTINUOUS", "", "kitchen", Hour::Night),
        ("INT. HOTEL - BAR", "", "tavern", Hour::Day),
        ("ACT II", "A room overlooking the garden.", "plain-room", Hour::Day),
        ("ACT III", "The morning-room, at midnight.", "drawing-room", Hour::Night),
        (
            "ACT I",
            "A room, plainly but not meanly furnished for a family of five. A door leads to the hall.",
            "living-room",
            Hour::Day,
        ),
        ("I", "A bare stage.", "bare-stage", Hour::Day),
    ] {
        let set =
            build(&SceneBrief { heading: heading.into(), setting: setting.into(), ..SceneBrief::default() }, "", 0);
        assert_eq!((set.places[0].kind.as_str(), set.hour), (kind, hour), "{heading}");
    }
}

#[test]
fn a_place_is_the_same_at_every_hour() {
    let at = |heading: &str| build(&SceneBrief { heading: heading.into(), ..SceneBrief::default() }, "", 3);
    let (day, night) = (at("INT. ADA'S OFFICE - DAY"), at("Int. Ada's office -- night (1987)"));
    assert_eq!((day.places, day.things), (night.places, night.things));
    assert_ne!(at("INT. ADA'S OFFICE - DAY").places[0].seed, at("INT. BEN'S OFFICE - DAY").places[0].seed);
}

#[test]
fn one_more_thing_moves_nothing_else() {
    for (seed, noun) in (0..).zip(["piano", "desk", "letter", "stool", "bell rope", "sideboard", "teapot", "settee"]) {
        let before = room_with(vec![mention("table"), mention("book")], seed);
        let after = room_with(vec![mention("table"), mention("book"), mention(noun)], seed);
        let is_new = |thing: &&Thing| !before.things.iter().any(|old| (&old.kind, old.at) == (&thing.kind, thing.at));
        assert!(after.things.iter().filter(is_new).all(|thing| thing.name == noun), "{noun}");
    }
}

#[test]
fn things_are_where_and_as_the_script_says() {
    let green = Colour::hex(0x30a040);
    for seed in 0..9 {
        let mut settee = in_area("settee", 1.0, None);
        settee.description.colour = Some(green);
        let (letter, stool) = (placed("letter", Side::On, 4), placed("stool", Side::Beside, 4));
        let set =
            room_with(vec![letter, stool, settee, in_area("door", 0.0, None), in_area("desk", -1.0, Some(1.0))], seed);

        let (settee, desk, letter) = (named(&set, "settee"), named(&set, "desk"), named(&set, "letter"));
        assert!(settee.at.x > 1.2 && settee.colour == green, "{settee:?}");
        assert_eq!(set.things.iter().filter(|thing| thing.kind == "sofa").count(), 1);
        assert!(desk.at.x < -1.0 && desk.at.y > 0.5, "{desk:?}");
        assert!(desk.footprint().distance(letter.at.truncate()) < 0.0 && letter.at.z == desk.size.z);
        assert!(desk.footprint().distance(named(&set, "stool").at.truncate()) < 0.9, "seed {seed}");
        assert!(set.things.iter().any(|thing| thing.doorway.is_some() && thing.at.x.abs() < 0.9));
    }
}

fn described_room(things: impl IntoIterator<Item = Mention>, seed: u64) -> Set {
    let things = things.into_iter().map(|mention| Mention { described: true, ..mention }).collect();
    build(&SceneBrief { things, ..SceneBrief::default() }, "", seed)
}

fn made_for(set: &Set, mention: usize) -> &Thing {
    set.things.iter().find(|thing| thing.mention == Some(mention)).unwrap_or_else(|| panic!("{mention} is not built"))
}

fn a_description() -> [Mention; 9] {
    let in_wall = |wall, mention| Mention { wall: Some(wall), ..mention };
    let mut table = in_area("table", 0.0, None);
    table.description.size = Some(1.3);
    [
        in_wall(Wall::Back, in_area("door", 0.75, None)),
        in_wall(Wall::Back, in_area("door", -0.75, None)),
        Mention { placed: Some(Placing::Between(0, 1)), ..mention("piano") },
        in_wall(Wall::Right, in_area("window", -0.75, None)),
        table,
        placed("chair", Side::At, 4),
        placed("chair", Side::At, 4),
        Mention { facing: Some(Outlook::Thing(2)), ..in_area("stool", 0.75, Some(-0.75)) },
        placed("lamp", Side::On, 4),
    ]
}

#[test]
fn a_description_is_built_with_no_other_furniture() {
    for seed in 0..3 {
        let set = described_room(a_description(), seed);
        let [left, right, piano, window, table, chair, other, stool, lamp] =
            std::array::from_fn(|at| made_for(&set, at));
        let half = set.places[0].size / 2.0;
        assert!(left.at.y == half.y && right.at.y == half.y && window.at.x == -half.x, "seed {seed}");
        assert!(right.at.x < piano.at.x && piano.at.x < left.at.x && piano.at.y > half.y - 0.5, "seed {seed}");
        assert!(table.at.length() < 0.3 && table.size.x > 1.0, "{table:?}");
        assert!(chair.at.x * other.at.x < 0.0 && chair.at.length().max(other.at.length()) < 1.3, "{chair:?} {other:?}");
        assert!(stool.facing.direction().angle_to((piano.at - stool.at).truncate()).abs() < 0.3, "{stool:?}");
        assert!(table.footprint().distance(lamp.at.truncate()) < 0.0);
        assert!(set.things.iter().all(|thing| thing.named || (!thing.solid && thing.doorway.is_none())), "seed {seed}");
    }
}

#[test]
fn one_more_sentence_of_description_moves_nothing_described() {
    let whole = described_room(a_description(), 0);
    for count in 1..a_description().len() {
        let part = described_room(a_description().into_iter().take(count), 0);
        assert!((0..count).all(|index| made_for(&part, index).at == made_for(&whole, index).at), "{count}");
    }
}

#[test]
fn things_that_are_placed_by_each_other_are_still_built() {
    let set = described_room([placed("sofa", Side::Beside, 1), placed("table", Side::Behind, 0)], 0);
    assert!(made_for(&set, 0).at.distance(made_for(&set, 1).at) < 2.0);
}

#[test]
fn a_table_is_brought_in_rather_than_leave_the_tea_things_on_the_floor() {
    let nouns = ["tray", "teapot", "cup", "plate", "cake", "bowl", "jug", "book", "box", "bell", "paper"];
    for seed in 0..3 {
        let set = room_with(nouns.map(mention).into(), seed);
        assert_eq!(nouns.iter().find(|noun| named(&set, noun).at.z < 0.5), None, "seed {seed}");
    }
}

#[test]
fn an_unknown_thing_is_there_only_if_it_is_handled() {
    let carried = Mention { carried_by: Some("ADA".into()), ..mention("key") };
    let set = room_with(vec![Mention { handled: true, ..mention("astrolabe") }, mention("gloom"), carried], 0);
    assert!(named(&set, "astrolabe").grip.is_some());
    assert!(set.things.iter().all(|thing| thing.name != "gloom"));
    assert_eq!(named(&set, "key").carried_by.as_deref(), Some("ADA"));
}

#[test]
fn a_fixture_with_no_place_of_its_own_is_on_the_back_wall() {
    for seed in 0..12 {
        let set = room_with(vec![mention("ledge")], seed);
        let (ledge, half) = (named(&set, "ledge"), set.places[0].size / 2.0);
        assert!(ledge.at.y > half.y - 0.1, "seed {seed}: {}", ledge.at);
    }
}

#[test]
fn the_bed_in_a_ward_is_its_own() {
    let brief =
        SceneBrief { heading: "INT. HOSPITAL - DAY".into(), things: vec![mention("bed")], ..SceneBrief::default() };
    assert_eq!(named(&build(&brief, "", 0), "bed").kind, "hospital-bed");
}

#[test]
fn no_room_has_anything_from_after_its_period() {
    let library = Library::builtin();
    for (place, seed) in library.place.keys().flat_map(|place| [(place, 1), (place, 2)]) {
        let set = build(&SceneBrief::default(), &format!("[stage]\nplace = '{place}'"), seed);
        let period = &set.places[0].period;
        assert!(
            set.things.iter().all(|thing| library.timely_thing([thing.kind.as_str()], period).is_some()),
            "{place}"
        );
    }
}

#[test]
fn the_set_file_has_the_last_word() {
    let set_file = "
        stage = { width = 14, depth = 10 }
        character = [{ name = 'Ada', at = [-6.5, 4.5], holding = ['fan'] }]
        prop = [{ name = 'skull2', at = [2, 1] }, { name = 'trunk', at = [-9, 7] }]
        mark = [{ name = 'table', at = [2, 1] }, { name = 'door', at = [6.8, -2] }, { name = 'wings', at = [-9, 0] }]";
    let set = build(
        &SceneBrief { things: vec![mention("skull"), in_area("table", -1.0, None)], ..SceneBrief::default() },
        set_file,
        1,
    );

    assert_eq!((set.places[0].size, set.marks.len()), (Vec2::new(14.0, 10.0), 3));
    assert_eq!(named(&set, "table").at, Vec3::new(2.0, 1.0, 0.0));
    assert_eq!((named(&set, "skull2").kind.as_str(), named(&set, "skull2").at), ("skull", Vec3::new(2.0, 1.0, 0.68)));
    assert_eq!(set.things.iter().filter(|thing| ["skull", "table"].contains(&thing.kind.as_str())).count(), 2);
    assert!(named(&set, "trunk").grip.is_some() && !named(&set, "trunk").solid);
    assert_eq!(named(&set, "fan").carried_by.as_deref(), Some("Ada"));
    let doorway_at = |point: Vec2| {
        set.things.iter().any(|thing| thing.doorway.is_some() && thing.at.truncate().distance(point) < 0.1)
    };
    assert!(doorway_at(Vec2::new(7.0, -2.0)) && doorway_at(Vec2::new(-7.0, 0.0)));
    assert!(set.things.iter().all(|thing| !thing.solid || thing.footprint().distance(Vec2::new(-6.5, 4.5)) > 0.3));
}

#[test]
fn a_stage_of_any_size_has_a_way_in() {
    let everything =
        Library::builtin().thing.iter().filter(|(_, thing)| thing.class != Class::Prop).map(|(kind, _)| mention(kind));
    let brief =
        SceneBrief { things: everything.step_by(4).collect(), busiest: 2000, seated: 2000, ..SceneBrief::default() };
    for side in [0.5, 2.0, 12.0] {
        let mut set_file = SetFile::default();
        (set_file.stage.width, set_file.stage.depth) = (Some(side), Some(side));
        let set = furnish(&brief, "modern", &set_file, Library::builtin(), Dice::new(0));
        assert!(set.things.iter().any(|thing| thing.doorway.is_some()));
    }
}

#[test]
fn no_noun_names_two_things() {
    let library = Library::builtin();
    for (kind, thing) in &library.thing {
        for name in &thing.names {
            assert_eq!(library.thing_called(name), Some(kind.as_str()), "{name}");
        }
    }
    assert_eq!(library.thing_called("arm-chair"), Some("armchair"));
}
