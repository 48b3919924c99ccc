//! Sets for open stages, with levels, and with the director's entrances.

use footlights_world::{Facing, Footprint, Shape};

use super::*;
use crate::set::house::SIGHTLINE;

const SHAPES: [&str; 4] = ["thrust", "traverse", "round", "proscenium"];
const ROSTRUM: &str = "level = [{ name = 'the rostrum', at = [-1.5, 1.5], size = [3, 2], height = 0.6 }]";

fn every_place(shapes: &[&str], more: &str) -> Vec<Set> {
    let things = ["window", "fire", "letter", "door"].map(mention).into();
    let brief = SceneBrief { things, seated: 3, ..SceneBrief::default() };
    let places = Library::builtin().place.keys().zip(0..);
    let pairs = places.flat_map(|place| shapes.iter().map(move |shape| (place, shape)));
    let file = |place, shape| format!("{more}\nstage = {{ place = '{place}', shape = '{shape}' }}");
    pairs.map(|((place, seed), shape)| build(&brief, &file(place, shape), seed)).collect()
}

pub(super) static OPEN_SETS: LazyLock<Vec<Set>> = LazyLock::new(|| every_place(&SHAPES[..3], ""));
pub(super) static RAISED_SETS: LazyLock<Vec<Set>> = LazyLock::new(|| every_place(&SHAPES[2..], ROSTRUM));

#[test]
fn nothing_tall_stands_in_front_of_seats() {
    for set in OPEN_SETS.iter() {
        let (place, half) = (&set.places[0], set.places[0].size / 2.0);
        let is_built = |thing: &&Thing| thing.solid || thing.doorway.is_some() || thing.kind == "window";
        for thing in set.things.iter().filter(is_built).filter(|thing| thing.size.z > SIGHTLINE + 1e-3) {
            let is_by_a_blind_side = match set.shape {
                Shape::Thrust => half.y - thing.at.y < 1.25,
                Shape::Traverse => half.x - thing.at.x.abs() < 1.25,
                _ => false,
            };
            assert!(is_by_a_blind_side, "{} in {:?} {place:?}", thing.name, set.shape);
        }
        let nouns = &Library::builtin().place[&place.kind].nouns;
        for kind in ["window", "fire", "letter", "door"].into_iter().filter(|&noun| !nouns.contains_key(noun)) {
            assert!(set.things.iter().any(|thing| thing.name == kind), "no {kind} in {:?} {place:?}", set.shape);
        }
    }
}

#[test]
fn seats_in_the_round_face_inwards_and_ways_in_are_at_the_corners() {
    for set in OPEN_SETS.iter().filter(|set| set.shape == Shape::Round && !is_planted(set)) {
        let (place, half) = (&set.places[0], set.places[0].size / 2.0);
        for seat in set.things.iter().filter(|thing| !thing.seats.is_empty()) {
            assert!(seat.facing.direction().dot(-seat.at.truncate()) > 0.0, "{} in {place:?}", seat.name);
        }
        let ways: Vec<_> = set.things.iter().filter(|thing| thing.doorway.is_some()).collect();
        let is_in_a_corner = |way: &&Thing| set.is_aisle(way) && way.at.truncate().abs().distance(half) < 0.7;
        assert!(ways.len() == 4 && ways.iter().all(is_in_a_corner), "{place:?}");
    }
}

#[test]
fn a_traverse_has_a_way_in_at_each_end() {
    for set in OPEN_SETS.iter().filter(|set| set.shape == Shape::Traverse) {
        let ends =
            || set.things.iter().filter(|it| it.doorway.is_some()).map(|it| 2.0 * it.at.x / set.places[0].size.x);
        assert!(ends().all(|end| end.abs() == 1.0) && ends().any(|end| end > 0.0) && ends().any(|end| end < 0.0));
    }
}

#[test]
fn a_described_door_is_the_nearest_aisle() {
    let door = Mention { described: true, ..in_area("door", 0.0, Some(1.0)) };
    let set = build(&SceneBrief { things: vec![door], ..SceneBrief::default() }, "stage.shape = 'round'", 0);
    assert_eq!(set.things.iter().filter(|thing| thing.doorway.is_some()).count(), 4);
    assert!(made_for(&set, 0).at.y > 2.0 && set.is_aisle(made_for(&set, 0)));
}

#[test]
fn things_stand_on_one_level_and_keep_off_the_steps() {
    for set in RAISED_SETS.iter() {
        let (place, level) = (&set.places[0], &set.levels[0]);
        for thing in set.things.iter().filter(|thing| thing.solid) {
            let body = Footprint { half: thing.footprint().half - 0.08, ..thing.footprint() };
            assert!(body.corners().iter().all(|&at| set.height_at(at) == thing.at.z), "{} in {place:?}", thing.name);
            assert!(!overlap(&body, &level.footprint_of(&level.steps[0])), "{} in {place:?}", thing.name);
        }
        let mut props = set.things.iter().filter(|thing| thing.grip.is_some());
        assert!(props.all(|prop| prop.at.z >= set.height_at(prop.at.truncate())), "{place:?}");
    }
}

#[test]
fn steps_are_put_towards_the_centre_where_there_is_room() {
    for (at, size, side) in
        [([0, 2], [4, 2], 0.0), ([4, 0], [2, 4], 270.0), ([0, 0], [2, 2], 0.0), ([0, 0], [2, 6], 90.0)]
    {
        let file = format!(
            "stage = {{ width = 10, depth = 6 }}\nlevel = [{{ name = 'dais', at = {at:?}, size = {size:?}, height = 0.6 }}]"
        );
        assert_eq!(build(&SceneBrief::default(), &file, 0).levels[0].steps[0].facing, Facing(side), "{at:?} {size:?}");
    }
}

#[test]
fn a_level_is_what_the_script_calls_by_its_name() {
    let things = [mention("rostrum"), placed("stool", Side::On, 0)].map(|it| Mention { described: true, ..it });
    let set = build(&SceneBrief { things: things.into(), ..SceneBrief::default() }, ROSTRUM, 0);
    assert!(set.things.iter().all(|thing| thing.name != "rostrum"));
    assert!(set.marks.iter().any(|mark| mark.name == "rostrum" && mark.at == Vec2::new(-1.5, 1.5)));
    assert_eq!(named(&set, "stool").at.z, 0.6);
}

#[test]
fn the_directors_entrances_are_the_only_ones() {
    let file = format!(
        "{ROSTRUM}
        stage = {{ width = 8, depth = 5, place = 'study' }}
        entrance = [{{ name = 'gallery', at = [-1.5, 9], kind = 'arch' }}, {{ name = 'stalls', at = [2, -2.4] }}]"
    );
    let set = build(&SceneBrief::default(), &file, 0);
    let (gallery, stalls) = (named(&set, "gallery"), named(&set, "stalls"));
    assert_eq!(set.things.iter().filter(|thing| thing.doorway.is_some()).count(), 2);
    assert_eq!((gallery.kind.as_str(), gallery.at), ("archway", Vec3::new(-1.5, 2.5, 0.6)));
    assert_eq!(set.height_at(Vec2::new(-1.5, 3.5)), 0.6);
    assert!(set.is_aisle(stalls) && stalls.at == Vec3::new(2.0, -2.5, 0.0) && !set.is_aisle(gallery));
}

#[test]
fn a_company_of_thirty_has_three_square_metres_each() {
    for shape in SHAPES {
        let set = build(&SceneBrief { busiest: 30, ..SceneBrief::default() }, &format!("stage.shape = '{shape}'"), 1);
        let furniture: f32 = set.things.iter().filter(|it| it.solid).map(|it| it.size.x * it.size.y).sum();
        assert!(set.places[0].size.element_product() - furniture > 90.0, "{shape}");
    }
}
