//! Figures, checked by measure.

use footlights_library::people::Gender;
use footlights_library::{Colour, Library};
use footlights_mesh::{Drawing, Mesh, Model, Shape};
use footlights_world::{Body, Costume, Features, Garment, Hair, Hand, Person};
use glam::{Quat, Vec2, Vec3};

use super::{Detail, Dresser, Figure};
use crate::rig::{Arm, Bones, Face, Joint, Leg, Pose, Skeleton};

fn person(hairstyle: &str, garments: &[&str]) -> Person {
    let colour = Colour::hex(0xa07050);
    let garments = garments.iter().map(|&kind| Garment { kind: kind.into(), colour, trim: colour }).collect();
    Person {
        name: "ADA".into(),
        gender: Gender::Female,
        importance: 1,
        handedness: Hand::Right,
        body: Body { height: 1.66, age: 30.0, girth: 0.3, curves: 1.0, beast: None },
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
        hair: Hair { style: hairstyle.into(), colour, moustache: false, beard: false, whiskers: None },
        costume: Costume { garments, spares: Vec::new() },
        seed: 1,
        ghost: false,
        animal: None,
        group: None,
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
        for (detail, (height, age, girth, curves)) in
            Detail::ALL.into_iter().flat_map(|it| bodies.map(|body| (it, body)))
        {
            let body = Body { height, age, girth, curves, beast: None };
            let figure = Figure::new(&Person { body, ..person(hairstyle, &[kind]) }, detail, library);
            let mesh = figure.pose(&legs_at(figure.skeleton(), [[0.5, 0.3], [-0.4, -0.9]])).mesh;
            let sound = |position: Vec3, normal: Vec3| position.length() < height + 0.4 && normal.is_normalized();
            assert!(
                mesh.vertices.iter().all(|vertex| sound(vertex.position, vertex.normal)),
                "{kind}, {detail:?}, {body:?}"
            );
        }
    }
}

#[test]
fn no_hairstyle_makes_a_figure_slow_to_draw() {
    for hairstyle in Library::builtin().hairstyle.keys() {
        let triangles = standing(&person(hairstyle, &["gown"])).mesh.triangles.len();
        assert!(triangles < 19_500, "{hairstyle}: {triangles}");
    }
}

#[test]
fn garments_name_only_trimmings_that_exist() {
    let library = Library::builtin();
    for name in library.garment.values().flat_map(|garment| &garment.trimmings) {
        assert!(library.trimming.contains_key(name), "{name}");
    }
}

#[test]
fn a_distant_figure_is_light_and_keeps_its_outline_and_its_colours() {
    let library = Library::builtin();
    let bounds = |mesh: &Mesh| {
        let corners = mesh.triangles.iter().flat_map(|triangle| triangle.corners);
        let points = corners.map(|corner| mesh.vertices[corner as usize].position);
        points.fold((Vec3::MAX, Vec3::MIN), |(least, most), at| (least.min(at), most.max(at)))
    };
    let shows = |mesh: &Mesh, colour: Vec3| {
        mesh.triangles.iter().any(|triangle| mesh.materials[usize::from(triangle.material.0)].colour == colour)
    };
    for (kind, hairstyle) in library.garment.keys().zip(library.hairstyle.keys().cycle()) {
        let person = person(hairstyle, &[kind]);
        let full = standing(&person).mesh;
        for (detail, most, metres) in
            [(Detail::Medium, 6500, 0.03), (Detail::Light, 1900, 0.07), (Detail::Far, 800, 0.11)]
        {
            let (mesh, whose) = (standing_in(&person, detail).mesh, format!("{kind}, {hairstyle}, {detail:?}"));
            let (own, true_to_life) = (bounds(&mesh), bounds(&full));
            assert!(mesh.triangles.len() < most, "{whose}: {}", mesh.triangles.len());
            assert!(own.0.abs_diff_eq(true_to_life.0, metres) && own.1.abs_diff_eq(true_to_life.1, metres), "{whose}");
            let garment = &library.garment[kind];
            let is_large = garment.shell.is_some() || garment.hat.is_some() || garment.legs.is_some();
            let cloth = person.costume.garments[0].colour.rgb();
            assert!(shows(&mesh, person.features.skin.rgb()) && (!is_large || shows(&mesh, cloth)), "{whose}");
        }
    }
}

fn standing(person: &Person) -> Model {
    standing_in(person, Detail::Full)
}

fn standing_in(person: &Person, detail: Detail) -> Model {
    let figure = Figure::new(person, detail, Library::builtin());
    figure.pose(&legs_at(figure.skeleton(), [[0.0; 2]; 2]))
}

#[test]
fn unknown_clothes_fall_back_to_plain_ones() {
    let unknown = standing(&person("no such style", &["no such garment"]));
    assert_eq!(unknown.mesh, standing(&person("cropped", &[])).mesh);
    assert!((9_000..18_000).contains(&unknown.mesh.triangles.len()));
}

/// Whether a ray from `origin` meets any cloth.
fn meets_cloth(mesh: &Mesh, origin: Vec3, direction: Vec3) -> bool {
    mesh.triangles.iter().filter(|triangle| mesh.materials[usize::from(triangle.material.0)].two_sided).any(
        |triangle| {
            let [a, b, c] = triangle.corners.map(|corner| mesh.vertices[corner as usize].position - origin);
            let volume = a.dot(b.cross(c));
            [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(direction) * volume > 0.0)
        },
    )
}

#[test]
fn knees_stay_inside_a_skirt() {
    let (stride, high_step, sitting) = ([[0.55, 0.45], [-0.4, -0.9]], [[0.8, -0.3], [-0.1, -0.1]], [[1.55, 0.0]; 2]);
    for (kind, swings) in
        ["gown", "robe", "nightgown"].into_iter().flat_map(|kind| [stride, high_step, sitting].map(|legs| (kind, legs)))
    {
        let figure = Figure::new(&person("bald", &[kind]), Detail::Full, Library::builtin());
        let pose = legs_at(figure.skeleton(), swings);
        let mesh = figure.pose(&pose).mesh;
        for (leg, step) in pose.joints.legs.iter().flat_map(|leg| (0..8).map(move |step| (leg, step))) {
            let outwards = Quat::from_rotation_y(step as f32 * 0.785 + 0.1) * Vec3::new(0.0, 0.02, 1.0);
            let skin = leg.lower.position + outwards * figure.physique.knee_radius * 0.9;
            assert!(meets_cloth(&mesh, skin, outwards), "{kind} at {swings:?}, towards {outwards}");
        }
    }
}

#[test]
fn every_feature_changes_the_face() {
    let features: [fn(&mut Features) -> &mut f32; 9] = [
        |face| &mut face.jaw,
        |face| &mut face.face_length,
        |face| &mut face.nose_size,
        |face| &mut face.nose_bridge,
        |face| &mut face.eye_size,
        |face| &mut face.eye_spacing,
        |face| &mut face.eye_shape,
        |face| &mut face.brow_weight,
        |face| &mut face.mouth_width,
    ];
    let ordinary = standing(&person("bald", &[]));
    for (index, feature) in features.into_iter().enumerate() {
        let mut person = person("bald", &[]);
        *feature(&mut person.features) = 1.0;
        let changed = standing(&person);
        assert!(changed.mesh != ordinary.mesh || changed.drawing != ordinary.drawing, "feature {index}");
    }
}

fn points(drawing: &Drawing) -> Vec<Vec2> {
    let of_shape = |shape: &Shape| match shape {
        Shape::Ellipse { centre, radii } => vec![*centre, *radii],
        Shape::Polygon(corners) => corners.clone(),
        Shape::Stroke(points) => points.iter().map(|point| point.0).collect(),
    };
    drawing.marks.iter().flat_map(|mark| of_shape(&mark.shape)).collect()
}

#[test]
fn a_face_speaks_and_blinks_without_a_jump_in_any_feeling() {
    let library = Library::builtin();
    let likeness = Figure::new(&person("bald", &[]), Detail::Full, library).likeness;
    for (name, feeling) in &library.feeling {
        let at = |step: u8| {
            let share = f32::from(step) / 50.0;
            let mut expression = feeling.face;
            (expression.jaw, expression.smile, expression.teeth) = (share, 2.0 * share - 1.0, 1.0 - share);
            points(&likeness.draw(&Face { expression, gaze: Vec2::splat(0.5 - share), blink: share }))
        };
        for (before, after) in (0..50).map(|step| (at(step), at(step + 1))) {
            assert_eq!(before.len(), after.len());
            assert!(before.iter().zip(&after).all(|(a, b)| a.distance(*b) < 0.04), "{name}");
        }
    }
}

#[test]
fn every_cut_of_whiskers_is_its_own() {
    let mut meshes = vec![standing(&person("bald", &[])).mesh];
    for name in Library::builtin().whiskers.keys() {
        let mut man = person("bald", &[]);
        man.hair = Hair { beard: true, moustache: true, whiskers: Some(name.clone()), ..man.hair };
        let mesh = standing(&man).mesh;
        assert!(mesh.vertices.iter().all(|vertex| vertex.position.is_finite()) && !meshes.contains(&mesh), "{name}");
        meshes.push(mesh);
    }
}

#[test]
fn a_hat_and_a_coat_come_off_and_go_on() {
    let mut ada = person("bun", &["shirt", "bowler"]);
    ada.costume.spares = person("bun", &["cloak"]).costume.garments;
    let dresser = Dresser::new(&ada, Library::builtin());
    let drawn = |hat, coat| {
        let figure = dresser.wearing(hat, coat, Detail::Full);
        figure.pose(&legs_at(figure.skeleton(), [[0.0; 2]; 2])).mesh
    };
    assert_eq!(drawn(true, false), standing(&ada).mesh);
    assert_eq!(drawn(false, false), standing(&person("bun", &["shirt"])).mesh);
    assert_eq!(drawn(true, true), standing(&person("bun", &["shirt", "bowler", "cloak"])).mesh);
}

#[test]
fn a_ghost_is_pale_casts_no_shadow_and_fades_towards_the_feet() {
    let mesh = standing(&Person { ghost: true, ..person("bun", &["gown"]) }).mesh;
    assert!(mesh.materials.iter().all(|it| it.colour.z > 0.7 && it.colour.z > it.colour.x && !it.casts_shadow));
    assert!(mesh.veil.is_some_and(|veil| veil.from.y < 0.1 && veil.to.y > 0.7));
}
