//! Places for crowds: which is chosen, how it grows, and the regions that it has.

use footlights_world::{Mark, Point};

use super::super::planting::{ELBOW_ROOM, LANE};
use super::*;

const OPEN: [&str; 12] = [
    "station",
    "street",
    "square",
    "market",
    "park",
    "garden",
    "wood",
    "forest",
    "beach",
    "graveyard",
    "churchyard",
    "town",
];

fn crowded(place: &str, crowd: usize, things: &[&str], seed: u64) -> Set {
    let brief =
        SceneBrief { crowd, things: things.iter().map(|noun| mention(noun)).collect(), ..SceneBrief::default() };
    build(&brief, &format!("[stage]\nplace = '{place}'"), seed)
}

fn region<'a>(set: &'a Set, name: &str) -> &'a Mark {
    let found = set.marks.iter().find(|mark| mark.name == name && mark.size.is_some());
    found.unwrap_or_else(|| panic!("there is no {name} in {:?}", set.places[0]))
}

fn solids(set: &Set) -> Vec<&Thing> {
    set.things.iter().filter(|thing| thing.solid).collect()
}

#[test]
fn words_things_crowds_and_events_choose_the_place() {
    let check = |heading: &str, crowd: usize, nouns: &[&str], kind: &str| {
        let (events, things): (Vec<&str>, Vec<_>) =
            nouns.iter().partition(|it| Library::builtin().event.contains_key(**it));
        let brief = SceneBrief {
            heading: heading.into(),
            crowd,
            things: things.into_iter().map(mention).collect(),
            events: events.into_iter().map(str::to_owned).collect(),
            ..SceneBrief::default()
        };
        assert_eq!(build(&brief, "", 0).places[0].kind, kind, "{heading} {crowd} {nouns:?}");
    };
    check("EXT. RAILWAY STATION - DAY", 0, &[], "station");
    check("INT. STATION - DAY", 0, &[], "waiting-room");
    check("INT. STATION - DAY", 30, &[], "station");
    check("INT. STATION WAITING ROOM - DAY", 30, &[], "waiting-room");
    check("INT. POLICE STATION - DAY", 30, &[], "office");
    check("EXT. POLICE STATION - DAY", 30, &[], "street");
    check("A police station.", 0, &[], "office");
    check("INT. HOTEL BALLROOM - NIGHT", 0, &[], "ballroom");
    check("EXT. TOWN - DAY", 0, &[], "street");
    check("EXT. TOWN - DAY", 12, &[], "town");
    check("EXT. TOWN SQUARE - DAY", 12, &[], "square");
    check("SCENE I. A forest.", 0, &[], "forest");
    check("They run from the park to the station.", 6, &[], "town");
    check("A parlour, with a view of the park and the station.", 6, &[], "drawing-room");
    check("", 6, &["park", "market"], "town");
    check("", 6, &["park", "garden"], "garden");
    check("", 6, &["cinema", "cafe"], "town");
    check("", 6, &["beach"], "beach");
    check("", 0, &["tree", "campfire"], "park");
    check("", 0, &["tree", "sofa", "window"], "living-room");
    check("", 20, &[], "square");
    check("", 20, &["stall"], "market");
    check("", 20, &["fireplace", "door"], "living-room");
    check("", 0, &["train"], "station");
    check("EXT. HOUSE - DAY", 0, &["fountain"], "house-front");
}

#[test]
fn a_place_grows_with_its_crowd_unless_its_size_is_pinned() {
    let a_head = |place, crowd| crowded(place, crowd, &[], 0).places[0].size.element_product() / crowd as f32;
    assert!((10.0..13.0).contains(&a_head("park", 24)));
    assert!((4.0..5.0).contains(&a_head("park", 600)) && (3.0..3.7).contains(&a_head("station", 2000)));
    assert!(a_head("ballroom", 100) > 4.0 && a_head("ballroom", 2000) < 1.0);
    assert_eq!(crowded("town", 300, &[], 0).places[0].size, Vec2::new(60.0, 40.0));

    let brief = SceneBrief { crowd: 500, ..SceneBrief::default() };
    assert_eq!(build(&brief, "stage = { width = 12, depth = 7 }", 0).places[0].size, Vec2::new(12.0, 7.0));
}

#[test]
fn ground_for_a_crowd_is_furnished_but_leaves_lanes_and_a_clear_view() {
    for (place, (crowd, seed)) in
        OPEN.into_iter().flat_map(|place| [(10, 0), (60, 1), (400, 2), (2000, 3)].map(|it| (place, it)))
    {
        let set = crowded(place, crowd, &[], seed);
        let (solids, floor, what) = (solids(&set), set.places[0].floor(), format!("{place} for {crowd}"));
        let covered: f32 = solids.iter().map(|thing| thing.size.x * thing.size.y).sum();
        assert!(solids.len() >= 3 + crowd / 60 && solids.len() < 400, "{} things in the {what}", solids.len());
        assert!(covered < 0.2 * set.places[0].size.element_product(), "{what}");
        for (index, thing) in solids.iter().enumerate() {
            let (body, name) = (thing.footprint(), &thing.name);
            assert!(body.corners().iter().all(|&corner| floor.distance(corner) < 0.01), "{name} in the {what}");
            assert!(thing.size.z <= LOW || thing.at.y > -0.5 * floor.half.y, "{name} in the {what}");
            for other in &solids[..index] {
                let is_a_trap = nearer_than(&body, &other.footprint(), LANE - 0.01)
                    && !nearer_than(&body, &other.footprint(), 0.25);
                let are_a_party = thing.kind == "chair" && other.kind == "chair";
                assert!(!is_a_trap || are_a_party, "{name} and {} in the {what}", other.name);
            }
        }
    }
}

#[test]
fn a_forest_has_trees_to_run_between_and_differs_with_the_seed() {
    let set = crowded("forest", 200, &[], 0);
    let is_within = |thing: &&Thing| thing.at.truncate().abs().cmplt(set.places[0].size * 0.4).all();
    let trees: Vec<_> = set.things.iter().filter(|thing| thing.kind.ends_with("tree")).filter(is_within).collect();
    assert!(trees.len() > 9 && trees.iter().all(|tree| tree.size.x < 0.8), "{}", trees.len());
    assert_ne!(set.things, crowded("forest", 200, &[], 3).things);
}

#[test]
fn what_is_spoken_of_has_room_round_it_for_a_group() {
    for (place, seed) in ["park", "forest", "market", "graveyard"].into_iter().zip(0..) {
        let set = crowded(place, 30, &["tree", "campfire"], seed);
        for landmark in [named(&set, "tree"), named(&set, "campfire")] {
            let is_near = |other: &&Thing| nearer_than(&landmark.footprint(), &other.footprint(), ELBOW_ROOM);
            assert_eq!(solids(&set).into_iter().filter(is_near).collect::<Vec<_>>(), [landmark], "{place}");
        }
    }
}

#[test]
fn a_station_has_a_platform_with_shelter_and_a_track_that_nobody_can_walk_on() {
    for crowd in [0, 40, 900] {
        let set = crowded("station", crowd, &["platform", "rails"], 0);
        let (back, track, platform) = (set.places[0].size.y / 2.0, region(&set, "track"), region(&set, "platform"));
        assert!((track.at.y - track.footprint().half.y - back).abs() < 0.01);
        assert!((platform.at.y + platform.footprint().half.y - back).abs() < 0.01);
        assert!(platform.footprint().distance(region(&set, "shelter").at) < 0.0);
        assert_eq!(region(&set, "rails").at, track.at);
        assert!(set.things.iter().all(|thing| !thing.named), "the platform is no dais");
    }
}

#[test]
fn a_town_has_its_districts_apart_each_with_its_own_things() {
    for seed in [0, 1, 3] {
        let set = crowded("town", 20, &["cemetery"], seed);
        let districts = [
            ("station", "platform-canopy"),
            ("park", "tree"),
            ("square", "grand-fountain"),
            ("market", "market-stall"),
            ("graveyard", "gravestone"),
        ];
        for (index, (name, kind)) in districts.into_iter().enumerate() {
            let ground = region(&set, name).footprint();
            assert!(set.things.iter().any(|it| it.kind == kind && ground.distance(it.at.truncate()) < 0.0), "{name}");
            assert!(districts[..index].iter().all(|(other, _)| !overlap(&ground, &region(&set, other).footprint())));
        }
        assert_eq!(region(&set, "cemetery").at, region(&set, "graveyard").at);
        let (track, station) = (region(&set, "track").at, region(&set, "station").at);
        assert!(track.y > 20.0 && (track.x - station.x).abs() < 0.01, "{track}");
        let floor = Floor::bare(set.places[0].size / 2.0, &[]).with(set.things.iter());
        for name in ["station", "park", "square", "market", "graveyard", "street", "cinema", "cafe", "houses"] {
            assert!(floor.reaches(region(&set, name).at, 1.5), "{name}");
        }
    }
}

#[test]
fn an_old_town_has_no_station_and_no_cars() {
    let set = crowded("town", 20, &[], 2);
    assert_eq!(set.places[0].period, "renaissance");
    assert!(set.marks.iter().all(|mark| mark.name != "track") && set.things.iter().any(|it| it.kind == "hay-cart"));
    assert!(set.things.iter().all(|it| Library::builtin().timely_thing([it.kind.as_str()], "renaissance").is_some()));
}

#[test]
fn the_directors_regions_are_on_the_stage_and_clear_and_replace_the_places_own() {
    let set_file = "
        stage = { place = 'forest' }
        region = [{ name = 'camp', at = [12, 6], size = [8, 6] }, { name = 'Path', at = [0, 0], size = [4, 2] },
            { name = 'old mill', at = [-5, 0], size = [2, 2] }]";
    let set = build(&SceneBrief { crowd: 20, things: vec![mention("mill")], ..SceneBrief::default() }, set_file, 0);
    assert_eq!(region(&set, "mill").at, region(&set, "old mill").at);
    assert_eq!(
        *region(&set, "camp"),
        Mark { name: "camp".into(), at: Point::new(12.0, 6.0), size: Some(Vec2::new(8.0, 6.0)) }
    );
    assert_eq!(set.places[0].size, Vec2::new(32.0, 18.0));
    assert!(solids(&set).iter().all(|thing| !overlap(&thing.footprint(), &region(&set, "camp").footprint())));
    assert!(set.marks.iter().all(|mark| mark.name != "path"));
}
