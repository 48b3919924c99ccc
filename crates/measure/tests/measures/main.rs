//! Each measure, on scenes that are put together by hand so that the right answer is known.

mod faults;
mod figures;

use footlights_library::action::Kind;
use footlights_world::{
    Body, Cause, Effect, Facing, Hand, Line, Origin, Person, PersonId, PlayedScene, Point, Posture, Spot, Stance, Step,
    Thing, ThingId, Time, Whereabouts,
};
use serde_json::json;

const ADA: PersonId = PersonId(0);
const BEN: PersonId = PersonId(1);

/// A minute on a bare stage of 10 by 6 metres, with Ada and Ben standing where they are put.
fn scene(places: [Option<(f32, f32)>; 2]) -> PlayedScene {
    let place =
        json!({"name": "", "kind": "", "centre": [0, 0], "size": [10, 6], "walled": false, "period": "", "seed": 0});
    let bare = json!({
        "id": 0, "number": 1, "heading": "", "length": 60, "company": [], "opening": {"people": [], "things": []},
        "set": {"places": [place], "things": [], "marks": [], "hour": "day"},
        "beats": [], "steps": [], "lines": [], "gazes": [], "feelings": [], "captions": [], "episodes": [],
    });
    let mut scene: PlayedScene = serde_json::from_value(bare).unwrap();
    scene.company = vec![person("ADA"), person("BEN")];
    scene.opening.people = places.map(|at| at.map(|at| Stance::standing(at.into(), Facing::FRONT))).to_vec();
    scene
}

fn person(name: &str) -> Person {
    let features = json!({
        "skin": "#000000", "eyes": "#000000", "jaw": 0, "face_length": 0, "nose_size": 0, "nose_bridge": 0,
        "eye_size": 0, "eye_spacing": 0, "eye_shape": 0, "brow_weight": 0, "mouth_width": 0, "freckles": false,
    });
    let person = json!({
        "name": name, "gender": "female", "importance": 1, "handedness": Hand::Right, "features": features, "seed": 0,
        "body": Body { height: 1.75, age: 30.0, girth: 0.5, curves: 0.5, beast: None }, "costume": {"garments": []},
        "hair": {"style": "", "colour": "#000000", "moustache": false, "beard": false},
    });
    serde_json::from_value(person).unwrap()
}

fn furnish(scene: &mut PlayedScene, name: &str, at: (f32, f32), size: [f32; 3]) -> ThingId {
    let thing = json!({
        "name": name, "kind": name, "at": [at.0, at.1, 0], "facing": 0, "size": size, "colour": "#000000",
        "solid": true, "seats": [],
    });
    let thing: Thing = serde_json::from_value(thing).unwrap();
    scene.opening.things.push(Whereabouts::Resting { at: thing.at, facing: thing.facing });
    scene.set.things.push(thing);
    ThingId(scene.set.things.len() - 1)
}

/// Each step comes from the line whose number is the second at which it starts.
fn step(scene: &mut PlayedScene, actor: PersonId, start: u32, end: u32, effect: Effect) -> &mut Step {
    let origin = Origin { line: start, ..Origin::default() };
    let (start, end) = (seconds(start), seconds(end));
    let (skill, why, rules) = Default::default();
    let (kind, cause) = (Kind::Move, Cause::Direction);
    scene.steps.push_mut(Step {
        actor,
        kind,
        skill,
        target: None,
        hand: None,
        start,
        end,
        held: Time::ZERO,
        effect,
        origin,
        cause,
        rules,
        why,
    })
}

fn walk(points: &[(f32, f32)]) -> Effect {
    let path = points.iter().map(|&(x, y)| Spot::new(x, y, 0.0)).collect();
    let (last, facing) = (Point::from(points[points.len() - 1]), Facing::FRONT);
    Effect::Walk { path, facing, leaves: last.x.abs() > 6.0, facings: Vec::new() }
}

fn settle(at: (f32, f32), posture: Posture) -> Effect {
    Effect::Settle { to: Stance { posture, ..Stance::standing(at.into(), Facing::FRONT) } }
}

fn speak(scene: &mut PlayedScene, speaker: PersonId, start: u32, end: u32) {
    let origin = Origin { line: start, ..Origin::default() };
    let (start, end, (voice, to, words, delivery)) = (seconds(start), seconds(end), Default::default());
    scene.lines.push(Line {
        speakers: vec![speaker],
        opens_speech: true,
        voice,
        to,
        start,
        end,
        words,
        delivery,
        origin,
    });
}

fn seconds(count: u32) -> Time {
    Time::millis(i64::from(count) * 1000)
}
