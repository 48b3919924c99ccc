use footlights_library::place::Shelter;
use footlights_library::{Colour, Library};
use footlights_mesh::{Mesh, Model, Triangle};
use footlights_world::{Doorway, Facing, Hinge, Hour, Lights, Place, Set, Thing, ThingId, to_picture};
use glam::{Vec2, Vec3};

use super::{Scenery, light};

fn set(place: &str, hour: Hour, things: Vec<Thing>) -> Set {
    let walled = Library::builtin().place[place].shelter == Shelter::Room;
    let place = Place {
        name: place.into(),
        kind: place.into(),
        centre: Vec2::ZERO,
        size: Vec2::new(7.0, 5.0),
        walled,
        period: "victorian".into(),
        seed: 1,
    };
    Set { places: vec![place], things, marks: Vec::new(), hour, ..Set::default() }
}

fn thing(kind: &str, at: Vec3, facing: f32) -> Thing {
    let entry = Library::builtin().thing.get(kind);
    Thing {
        name: kind.into(),
        kind: kind.into(),
        at,
        facing: Facing(facing),
        size: entry.map_or(Vec3::splat(0.2), |entry| entry.size),
        colour: Colour::hex(0x808080),
        solid: false,
        grip: entry.is_none_or(|entry| entry.is_prop()).then_some(Vec3::ZERO),
        seats: Vec::new(),
        surface: None,
        doorway: entry.filter(|entry| entry.is_doorway()).map(|entry| Doorway { leaf: !entry.hinges.is_empty() }),
        hinges: entry.iter().flat_map(|entry| &entry.hinges).map(|hinge| Hinge::new(hinge, Vec3::ONE)).collect(),
        carried_by: None,
        named: false,
        mention: None,
    }
}

/// How far a ray goes before it meets a surface that can be seen from its side.
fn sight(mesh: &Mesh, eye: Vec3, direction: Vec3) -> Option<f32> {
    let hits = mesh.triangles.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.corners.map(|corner| mesh.vertices[corner as usize].position);
        let normal = (b - a).cross(c - a);
        let visible = normal.dot(direction) < 0.0 || mesh.materials[usize::from(triangle.material.0)].two_sided;
        let distance = normal.dot(a - eye) / normal.dot(direction);
        let point = eye + direction * distance;
        let inside =
            [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
        (visible && distance > 0.0 && inside).then_some(distance)
    });
    hits.reduce(f32::min)
}

#[test]
fn no_lens_sees_a_void() {
    for place in Library::builtin().place.keys() {
        let fixed = Scenery::new(&set(place, Hour::Day, Vec::new()), Library::builtin()).fixed();
        for (pan, tilt) in
            [-80.0, -41.0, 3.0, 61.0].into_iter().flat_map(|pan| [-20.0, 1.0, 35.0].map(|tilt| (pan, tilt)))
        {
            let ((across, ahead), rise) = (f32::to_radians(pan).sin_cos(), f32::to_radians(tilt).tan());
            let seen = sight(&fixed, Vec3::new(1.1, 1.5, 10.5), Vec3::new(across, rise, -ahead));
            assert!(seen.is_some(), "{place} has nothing at {pan}, {tilt}");
        }
    }
}

#[test]
fn ground_for_the_greatest_crowd_has_no_edge_and_keeps_its_colours() {
    for (kind, _) in Library::builtin().place.iter().filter(|(_, place)| !place.large.is_empty()) {
        let trees = (0..3000).map(|index| thing("tree", Vec3::new(index as f32 / 40.0, 30.0, 0.0), 0.0));
        let mut set = set(kind, Hour::Day, if kind == "town" { trees.collect() } else { Vec::new() });
        set.places[0].size = Vec2::new(100.0, 66.0);
        let fixed = Scenery::new(&set, Library::builtin()).fixed();
        assert!(fixed.materials.len() < 20_000, "{kind} has {} materials", fixed.materials.len());
        for direction in [[-2.0, -0.1, -1.0], [0.01, 0.3, -1.0], [0.7, -0.6, -1.0], [3.0, -0.3, 1.0]] {
            assert!(sight(&fixed, Vec3::new(1.1, 40.0, 110.0), direction.into()).is_some(), "{kind} at {direction:?}");
        }
    }
}

#[test]
fn a_doorway_opens_on_a_passage_and_its_door_swings_into_it() {
    for (at, facing) in
        [(Vec3::new(1.0, 2.5, 0.0), 0.0), (Vec3::new(-3.5, 1.0, 0.0), 90.0), (Vec3::new(3.5, 1.0, 0.0), 270.0)]
    {
        let scenery = Scenery::new(&set("study", Hour::Day, vec![thing("door", at, facing)]), Library::builtin());
        let threshold = to_picture(at) + Vec3::Y * 1.5;
        let outwards = -to_picture(Facing(facing).direction().extend(0.0));
        let seen = sight(&scenery.fixed(), threshold - outwards, outwards).unwrap();
        assert!((seen - 1.0 - Doorway::PASSAGE).abs() < 0.05, "saw {seen} m through the door facing {facing}");

        let beyond = |openness| {
            let leaf = &scenery.leaves(ThingId(0), |_| Some(openness))[0];
            corners(leaf).map(|corner| (corner - threshold).dot(outwards)).fold(0.0, f32::max)
        };
        assert!(beyond(0.0) < 0.15 && beyond(1.0) > 0.95);
    }
}

fn corners(model: &Model) -> impl Iterator<Item = Vec3> {
    model.mesh.vertices.iter().map(|vertex| model.placement.transform_point3(vertex.position))
}

#[test]
fn every_handle_is_where_its_measure_says_however_far_it_is_open() {
    let library = Library::builtin();
    for (kind, _) in library.thing.iter().filter(|(_, entry)| !entry.hinges.is_empty()) {
        let thing = Thing { grip: None, ..thing(kind, Vec3::new(1.0, 2.0, 0.0), 70.0) };
        let scenery = Scenery::new(&set("bare-stage", Hour::Day, vec![thing.clone()]), library);
        for openness in [0.0, 0.4, 1.0] {
            for (hinge, leaf) in scenery.leaves(ThingId(0), |_| Some(openness)).iter().enumerate() {
                let handle = to_picture(thing.handle(hinge, openness).unwrap());
                let gap = corners(leaf).map(|corner| corner.distance(handle)).fold(f32::MAX, f32::min);
                assert!(gap < 0.06, "handle {hinge} of the {kind} is {gap} m out at {openness}");
            }
        }
    }
}

#[test]
fn every_prop_is_about_the_size_that_it_claims() {
    let library = Library::builtin();
    let props = library.thing.iter().filter(|(_, entry)| entry.is_prop()).map(|(kind, _)| kind.as_str());
    let set =
        set("bare-stage", Hour::Night, props.chain(["astrolabe"]).map(|kind| thing(kind, Vec3::ZERO, 0.0)).collect());
    let scenery = Scenery::new(&set, library);
    let mut misfits = Vec::new();
    for (index, thing) in set.things.iter().enumerate() {
        let mut mesh = Mesh::clone(&scenery.prop(ThingId(index), 0.0).unwrap());
        if let Some(cradle) = scenery.cradle(ThingId(index), Vec3::ZERO, Facing::FRONT) {
            mesh.append(&cradle.mesh, cradle.placement);
        }
        let corner =
            |pick: fn(Vec3, Vec3) -> Vec3| mesh.vertices.iter().map(|vertex| vertex.position).reduce(pick).unwrap();
        let extent = corner(Vec3::max) - corner(Vec3::min);
        let (claimed, base) = (to_picture(thing.size).abs(), corner(Vec3::min).y);
        if !extent.abs_diff_eq(claimed, 0.07) || base.abs() > 0.02 {
            misfits.push(format!("the {} measures {extent} from {base} up", thing.kind));
        }
    }
    assert!(misfits.is_empty(), "{misfits:#?}");
}

#[test]
fn every_part_names_paints_and_things_that_exist() {
    let library = Library::builtin();
    for (kind, entry) in &library.thing {
        assert_eq!(library.check_thing(entry), Ok(()), "{kind}");
    }
    for (kind, place) in &library.place {
        let parts = place
            .surround
            .iter()
            .flat_map(|row| &row.parts)
            .chain(&place.backdrop)
            .chain(&place.sky)
            .cloned()
            .collect::<Vec<_>>();
        assert_eq!(library.check_parts(&parts), Ok(()), "{kind}");
    }
}

#[test]
fn an_unknown_thing_has_its_name_on_every_side_but_the_bottom() {
    let lettering = |name: &str| {
        let set = set("bare-stage", Hour::Day, vec![thing(name, Vec3::ZERO, 0.0)]);
        let mesh = Scenery::new(&set, Library::builtin()).prop(ThingId(0), 0.0).unwrap();
        let is_letter = |triangle: &&Triangle| mesh.materials[usize::from(triangle.material.0)].ink.weight == 0.0;
        let corners = mesh.triangles.iter().filter(is_letter).flat_map(|triangle| triangle.corners);
        corners.map(|corner| mesh.vertices[corner as usize]).collect::<Vec<_>>()
    };
    let letters = lettering("astrolabe");
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y] {
        let on_it = letters.iter().filter(|vertex| vertex.normal.dot(side) > 0.99);
        let half_width = on_it.map(|vertex| vertex.position.reject_from(side).with_y(0.0).length()).fold(0.0, f32::max);
        assert!((0.08..0.1).contains(&half_width), "{half_width} towards {side}");
    }
    assert_ne!(letters.len(), lettering("orrery").len());
    assert!(!lettering("算盤").is_empty());
}

#[test]
fn a_thing_that_is_made_of_itself_is_still_built() {
    let mut library = Library::builtin().clone();
    let text = "[thing.knot]\nclass = 'prop'\nsize = [1, 1, 1]\ncolours = []\nparts = [{ block = [1, 1, 1] }, { thing = 'knot' }]";
    library.add(text).unwrap();
    let scenery = Scenery::new(&set("hall", Hour::Day, vec![thing("knot", Vec3::ZERO, 0.0)]), &library);
    assert_eq!(scenery.prop(ThingId(0), 0.0).unwrap().triangles.len(), 5 * 12);
}

#[test]
fn night_darkens_the_set_and_lights_the_lamps_but_spares_the_faces() {
    let lamp = Vec3::new(2.0, 1.0, 0.0);
    let light = |hour| {
        light(
            &set("bedroom", hour, vec![thing("floor-lamp", lamp, 0.0)]),
            &Lights::steady(hour),
            Library::builtin(),
            |_, _| None,
        )
    };
    let (day, night) = (light(Hour::Day), light(Hour::Night));
    assert!(day.lamps.is_empty());
    assert!(night.lamps.iter().any(|lit| lit.position.x == lamp.x));
    assert!(night.scenery.max_element() < 0.7 && night.people.min_element() > 0.8);
}
