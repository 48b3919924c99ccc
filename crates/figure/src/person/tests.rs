//! Figures, checked by measure.

use footlights_library::people::Gender;
use footlights_library::{Colour, Library};
use footlights_world::{Body, Costume, Features, Garment, Hair, Hand, Person};
use glam::{Quat, Vec3};

use super::Figure;
use crate::rig::{Arm, Bones, Joint, Leg, Pose, Skeleton};

fn person(hairstyle: &str, garments: &[&str]) -> Person {
    let colour = Colour::hex(0xa07050);
    let garments = garments.iter().map(|&kind| Garment { kind: kind.into(), colour, trim: colour }).collect();
    Person {
        name: "ADA".into(),
        gender: Gender::Female,
        importance: 1,
        handedness: Hand::Right,
        body: Body { height: 1.66, age: 30.0, girth: 0.3, curves: 1.0 },
        features: Features {
            skin: colour,
            eyes: colour,
            jaw: 0.5,
            face_length: 0.5,
            nose_size: 0.5,
            nose_bridge: 0.5,
            eye_size: 0.5,
            eye_spacing: 0.5,
            eye_shape: 0.5,
            brow_weight: 0.5,
            mouth_width: 0.5,
            freckles: false,
        },
        hair: Hair { style: hairstyle.into(), colour, moustache: false, beard: false },
        costume: Costume { garments },
        seed: 1,
    }
}

/// A pose with each thigh and shin swung forward by an angle in radians.
fn legs_at(skeleton: &Skeleton, swings: [[f32; 2]; 2]) -> Pose {
    let (rest, still) = (&skeleton.joints, |position| Joint { position, rotation: Quat::IDENTITY });
    let leg = |side: usize| {
        let (leg, [thigh, shin]) = (rest.legs[side], swings[side].map(|angle| Quat::from_rotation_x(-angle)));
        let knee = leg.upper + thigh * (leg.lower - leg.upper);
        Leg {
            upper: Joint { position: leg.upper, rotation: thigh },
            lower: Joint { position: knee, rotation: shin },
            foot: still(knee + shin * (leg.foot - leg.lower)),
        }
    };
    let arm = |arm: Arm<Vec3>| Arm {
        shoulder: still(arm.shoulder),
        upper: still(arm.upper),
        lower: still(arm.lower),
        hand: still(arm.hand),
    };
    let [hips, spine, chest, neck, head] = [rest.hips, rest.spine, rest.chest, rest.neck, rest.head].map(still);
    let joints = Bones { hips, spine, chest, neck, head, arms: rest.arms.map(arm), legs: [0, 1].map(leg) };
    Pose { joints, ..Pose::default() }
}

#[test]
fn every_garment_and_hairstyle_fits_every_body() {
    let library = Library::builtin();
    let bodies = [(0.85, 2.0, 0.5, 0.0), (1.95, 40.0, 0.0, 0.0), (1.5, 90.0, 1.0, 1.0)];
    for (kind, hairstyle) in library.garment.keys().zip(library.hairstyle.keys().cycle()) {
        for (height, age, girth, curves) in bodies {
            let body = Body { height, age, girth, curves };
            let figure = Figure::new(&Person { body, ..person(hairstyle, &[kind]) }, library);
            let mesh = figure.pose(&legs_at(figure.skeleton(), [[0.5, 0.3], [-0.4, -0.9]])).mesh;
            let sound = |position: Vec3, normal: Vec3| position.length() < height + 0.4 && normal.is_normalized();
            assert!(mesh.vertices.iter().all(|vertex| sound(vertex.position, vertex.normal)), "{kind}, {body:?}");
        }
    }
}

#[test]
fn garments_name_only_trimmings_that_exist() {
    let library = Library::builtin();
    for name in library.garment.values().flat_map(|garment| &garment.trimmings) {
        assert!(library.trimming.contains_key(name), "{name}");
    }
}
