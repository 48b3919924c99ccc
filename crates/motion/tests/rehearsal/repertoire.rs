//! A small scene for everything that an actor can do.

use footlights_library::Library;
use footlights_script::Voice;
use footlights_world::{Body, Facing, Hand, PlayedScene, Posture, Stance, Target, ThingId, Whereabouts};
use glam::{Vec2, Vec3};

use super::{ADA, BEN, Rehearsal, WOMAN};

pub const SEAT: Posture = Posture::Sitting { on: None, height: 0.39 };
pub const IN_HAND: Whereabouts = Whereabouts::Held { by: ADA, hand: Hand::Right };
pub const SPEECH: &str = "Nobody told me about the orchard, and I never thought to wonder. Did you really believe \
    that everything could simply continue? Please, listen carefully: we must decide tonight!";

pub fn repertoire(body: Body) -> Vec<(String, PlayedScene)> {
    let library = Library::builtin();
    let scenes: Vec<_> =
        moves(body).into_iter().chain(business(body)).map(|(name, rehearsal)| (name.to_owned(), rehearsal)).collect();
    let is_rehearsed =
        |skill: &str| scenes.iter().flat_map(|(_, done)| &done.scene.steps).any(|step| step.skill == skill);
    let signs = library.skill.iter().filter(|(name, skill)| skill.seconds > 0.0 && !is_rehearsed(name));
    let far = Target::Spot(Vec3::new(-2.0, -2.0, 1.3));
    let signs: Vec<_> = signs.map(|(name, _)| (name.clone(), Rehearsal::of(body).play(ADA, name, Some(far)))).collect();
    let feelings = library.feeling.keys().map(|name| (name.clone(), Rehearsal::of(body).feel(name, 2.0).wait(4.0)));
    scenes.into_iter().chain(signs).chain(feelings).map(|(name, rehearsal)| (name, rehearsal.wait(0.5).scene)).collect()
}

fn moves(body: Body) -> Vec<(&'static str, Rehearsal)> {
    let ada = || Rehearsal::of(body);
    let up = |down: Rehearsal| down.wait(1.6).settle("rise", [0.0, 0.0], 0.0, Posture::Standing);
    let bend = (1..=12).map(|step| Vec2::from_angle(step as f32 * 0.25)).map(|way| [1.2 - 1.2 * way.x, -1.2 * way.y]);
    let seat = 0.37 - (0.32 - body.hip_height() * 0.45).max(0.0);
    let dances = ["boogie", "arms-aloft", "arms-aloft", "twist", "clap-along", "link-hands", "link-hands"];
    let lying = |height| Posture::Lying { on: None, height };
    vec![
        ("walk", ada().go("walk", &[[0.0, -3.0]], 0.0)),
        ("run", ada().go("run", &[[0.0, -5.0]], 0.0)),
        ("bend", ada().go("walk", &bend.collect::<Vec<_>>(), 20.0)),
        ("about", ada().look(ADA, Target::Audience).go("walk", &[[0.3, 1.5]], 0.0).go("run", &[[2.0, 1.0]], 270.0)),
        ("turn", ada().go("turn", &[], 90.0).go("turn", &[], 275.0)),
        ("shuffle", ada().go("walk", &[[0.6, 0.0]], 0.0).go("walk", &[[0.5, 0.4]], 330.0)),
        ("sit", up(ada().thing("chair", Vec3::Y * 0.37).settle("sit", [0.0, seat], 0.0, SEAT))),
        ("kneel", up(ada().settle("kneel", [0.0, 0.0], 0.0, Posture::Kneeling))),
        ("lie", up(ada().settle("lie", [0.0, 0.0], 0.0, lying(0.0)))),
        ("bed", up(ada().thing("ottoman", Vec3::Y * 0.6).settle("lie", [0.0, 0.6], 90.0, lying(0.4)))),
        ("bag", ada().thing("suitcase", Vec3::ZERO).holding().settle("sit", [0.0, seat], 0.0, SEAT).wait(1.0)),
        ("dawdle", ada().steered("walk", 10.0, dawdle).wait(1.0)),
        ("dash", ada().steered("run", 5.0, |time| [(2.5 * time).min(4.0).min(9.0 - 2.0 * time).max(0.0), 0.0, 20.0])),
        ("dances", dances.into_iter().fold(ada(), |ada, dance| ada.play(ADA, dance, None)).in_a_group()),
        ("talk", ada().look(ADA, Target::Audience).say(1, SPEECH, Voice::OnStage)),
    ]
}

/// Walks, is held up from the second second to the fourth, side-steps, backs, turns about and goes on.
pub fn dawdle(time: f32) -> [f32; 3] {
    match time {
        ..1.5 => [1.2, 0.0, 0.0],
        ..4.5 => [0.01, 0.0, 0.0],
        ..6.0 => [0.0, 0.45, 0.0],
        ..7.0 => [-0.4, 0.0, 0.0],
        ..8.0 => [0.0, 0.0, 130.0],
        ..9.3 => [0.9, -0.2, 0.0],
        _ => [0.0; 3],
    }
}

fn business(body: Body) -> Vec<(&'static str, Rehearsal)> {
    let ada = || Rehearsal::of(body);
    let holding = |kind: &str| ada().thing(kind, Vec3::ZERO).holding();
    let fetch = |kind: &str, from: Vec3, to: Vec3| {
        let rehearsal = ada().thing(kind, from);
        let grip = rehearsal.scene.set.things[0].grip.unwrap();
        let resting = Whereabouts::Resting { at: to, facing: Facing::FRONT };
        rehearsal.handle(ADA, "pick-up", from + grip, IN_HAND).wait(0.5).handle(ADA, "put-down", to + grip, resting)
    };
    let facing = |ada: Rehearsal, apart: f32| {
        let ben = Stance::standing(Vec2::NEG_Y * apart, Facing(180.0));
        ada.with(WOMAN, ben).look(ADA, Target::Person(BEN)).look(BEN, Target::Person(ADA))
    };
    let both = |skill: &str, apart: f32| {
        let rehearsal = facing(ada(), apart).play(ADA, skill, Some(Target::Person(BEN)));
        rehearsal.together().play(BEN, skill, Some(Target::Person(ADA)))
    };
    let (thing, pocket) = (Some(Target::Thing(ThingId(0))), Vec3::new(-0.15, -0.1, body.hip_height()));
    let between = Vec3::new(0.0, -0.42, (body.head_height() + WOMAN.head_height()) / 2.0 - 0.55);
    let passed = Whereabouts::Held { by: BEN, hand: Hand::Right };
    let pocketed = holding("letter").handle(ADA, "put-away", pocket, Whereabouts::Carried { by: ADA });
    let given = facing(holding("letter"), 0.85).handle(ADA, "hand-over", between, passed);
    vec![
        ("table", fetch("cup", Vec3::new(-0.1, -0.5, 0.68), Vec3::new(0.2, -0.45, 0.68))),
        ("floor", fetch("letter", Vec3::new(-0.1, -0.4, 0.0), Vec3::new(-0.18, -0.38, 0.0))),
        ("pocket", pocketed.handle(ADA, "take-out", pocket, IN_HAND)),
        ("give", given.together().handle(BEN, "receive", between, passed)),
        ("carry", holding("suitcase").go("walk", &[[0.0, -2.0]], 0.0)),
        ("offer", facing(holding("parcel"), 1.0).play(ADA, "hold-out", Some(Target::Person(BEN)))),
        ("read", holding("letter").play(ADA, "read", thing)),
        ("drink", holding("cup").play(ADA, "drink", thing)),
        ("reach", ada().play(ADA, "reach", Some(Target::Spot(Vec3::new(-0.1, -0.55, 0.95))))),
        ("touch", facing(ada(), 0.65).play(ADA, "touch", Some(Target::Person(BEN)))),
        ("shake-hands", both("shake-hands", 0.85)),
        ("embrace", both("embrace", 0.42)),
    ]
}
