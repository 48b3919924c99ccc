//! Draws a skill by staging its example.

use footlights_mesh::{Lens, Scene};
use footlights_motion::Player;
use footlights_world::{
    Effect, Facing, PersonId, PlayedScene, Posture, Stance, Step, Target, ThingId, Time, Tracks, Whereabouts,
    to_picture,
};
use glam::Vec3;

use super::Strip;
use crate::crew::Easel;
use crate::{Error, Library, Play, Production, ProductionOptions, SetFile, Size};

/// Ann, as the set file would have her.
pub(super) const CHILD: &str = "age = 7\nheight = 1.2\nlooks = 'a girl in a red jumper and blue jeans'";
const WOMAN: &str = "age = 30\nheight = 1.68\nlooks = 'a woman in a red jumper and blue jeans'";
pub(super) const TALL: &str =
    "age = 40\nheight = 1.92\ngender = 'male'\nlooks = 'a thin man in a red jumper and blue jeans'";

/// The shares of a step's time that a strip shows, besides the moment of its contact.
const SHARES: [f32; 5] = [0.14, 0.32, 0.5, 0.68, 0.86];

pub(super) fn draw(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let skill = &library.entries().skill[name];
    let (Some(example), mut easel) = (&skill.example, Easel::new(size)) else { return Ok(Vec::new()) };
    let mut strip = Vec::new();
    for body in if is_full { &[CHILD, TALL][..] } else { &[WOMAN] } {
        let production = stage(library, example, body)?;
        let scene = &cleared(production.scene(0));
        let step = scene.steps.iter().rfind(|step| step.skill == name && step.actor == ann(scene));
        let step =
            step.ok_or_else(|| Error::BadOption(format!("Ann does not {name} in its example, \"{example}\"")))?;
        let (player, tracks) = (Player::new(scene, library.entries()), Tracks::new(scene));
        let mut shares = if is_full { SHARES.to_vec() } else { vec![0.5] };
        let nearest = shares
            .iter_mut()
            .min_by(|one, other| (**one - skill.contact).abs().total_cmp(&(**other - skill.contact).abs()));
        nearest.into_iter().for_each(|share| *share = skill.contact);
        for share in shares {
            let time = moment(step, share, skill.speed.is_some(), skill.hold.map(|hold| hold.at));
            let view: (Scene, Lens) = (player.scene_at(time), lens(step, &tracks, time, size));
            easel.draw(&view);
            strip.push((
                easel.image.clone(),
                if is_full && !strip.is_empty() { String::new() } else { name.to_owned() },
            ));
        }
    }
    Ok(strip)
}

pub(super) fn stage(library: &Library, example: &str, ann: &str) -> Result<Production, Error> {
    const BEN: &str = "name = 'Ben'\nage = 35\nheight = 1.74\nlooks = 'a man in a green shirt and grey trousers'";
    let (cast, ben) = match example.contains("Ben") {
        true => ("characters are Ann and Ben", format!("[[character]]\n{BEN}")),
        false => ("character is Ann", String::new()),
    };
    let play = Play::read_with(format!("The {cast}. {example}").as_bytes(), library)?;
    let stage = "period = 'modern'\n[stage]\nwidth = 13\ndepth = 7";
    let set_file = SetFile::parse(&format!("{stage}\n[[character]]\nname = 'Ann'\n{ann}\n{ben}"))?;
    Production::new(play, ProductionOptions { set_file, ..ProductionOptions::default() })
}

/// The scene with all that only furnishes it sunk out of sight, so that nothing is in the way.
fn cleared(scene: &PlayedScene) -> PlayedScene {
    const BELOW: Vec3 = Vec3::new(0.0, 0.0, -50.0);
    let mut scene = scene.clone();
    let seat = |stance: &Stance| if let Posture::Sitting { on, .. } = stance.posture { on } else { None };
    let seats = scene.opening.people.iter().flatten().filter_map(seat);
    let used: Vec<_> = scene.steps.iter().filter_map(|step| step.target?.thing()).chain(seats).collect();
    let props = scene.set.things.iter().filter(|thing| thing.named && thing.at.z > 0.0);
    let props: Vec<_> = props.map(|thing| thing.at.truncate()).collect();
    for (index, (thing, whereabouts)) in scene.set.things.iter_mut().zip(&mut scene.opening.things).enumerate() {
        let is_in_a_wall = thing.doorway.is_some() || thing.hinge_called("curtain") > Some(0);
        let is_laid = props.iter().any(|&at| thing.footprint().distance(at) <= 0.0);
        if !thing.named && !is_in_a_wall && !is_laid && !used.contains(&ThingId(index)) {
            (thing.at, *whereabouts) = (thing.at + BELOW, Whereabouts::Gone);
        }
    }
    scene
}

fn ann(scene: &PlayedScene) -> PersonId {
    PersonId(scene.company.iter().position(|person| person.name == "ANN").unwrap_or_default())
}

/// A gait is shown by one stride from the middle of its walk.
fn moment(step: &Step, share: f32, is_gait: bool, hold: Option<f32>) -> Time {
    let length = step.end - step.start;
    match is_gait {
        true => step.start + length.scaled(0.5) + Time::from_seconds((share - 0.5) * 1.2),
        false => {
            step.start + length.scaled(share) + if hold.is_some_and(|at| share > at) { step.held } else { Time::ZERO }
        }
    }
}

/// The whole body: from three quarters, or from the side if it has business with something in front of it.
fn lens(step: &Step, tracks: &Tracks, time: Time, size: Size) -> Lens {
    const FIELD: f32 = 0.42;
    let (scene, is_walk) = (tracks.scene(), matches!(step.effect, Effect::Walk { .. }));
    let halfway = step.start + (step.end - step.start).scaled(0.5);
    let is_going = is_walk || step.held > Time::ZERO;
    let stance = tracks.stance(step.actor, if is_going { time } else { halfway }).unwrap_or_default();
    let facing = tracks.stance(step.actor, halfway).unwrap_or_default().facing;
    let partner = (scene.company.len() == 2).then(|| Target::Person(PersonId(1 - step.actor.0)));
    let fixture = step.target.filter(|target| target.thing().is_some_and(|it| scene.set.things[it.0].grip.is_none()));
    let other = partner.or(fixture).filter(|_| !is_walk).and_then(|it| Some((it, tracks.spot(it, halfway)?)));
    // Whoever is thrown to would be in the way if they were not in the picture.
    let furthest = if matches!(step.effect, Effect::Handle { .. }) && partner.is_some() { 6.0 } else { 2.2 };
    let other = other.filter(|&(_, spot)| (0.2..furthest).contains(&spot.truncate().distance(stance.point())));

    let mut height = scene.company[step.actor.0].body.height;
    let (mut middle, mut width) = (stance.point(), height * 0.8);
    // From the far side, a hand that is held out is seen clear of the body.
    let (mut axis, mut turn) = (facing, if is_walk { 65.0 } else { 35.0 });
    match other {
        Some((Target::Person(who), spot)) => {
            (axis, turn) = (Facing::along(spot.truncate() - middle), -80.0);
            (middle, width) = (middle.midpoint(spot.truncate()), middle.distance(spot.truncate()) + 0.7);
            height = height.max(scene.company[who.0].body.height);
        }
        Some((Target::Thing(thing), _)) => turn = if scene.set.things[thing.0].size.z > 1.0 { -112.0 } else { -70.0 },
        _ if matches!(step.effect, Effect::Settle { .. }) => (width, turn) = (height * 1.1, 55.0),
        _ => {}
    }
    let distance = (height * 1.2).max(width / size.aspect()) / 2.0 / (FIELD / 2.0).tan();
    // The room is open only towards the house.
    let floor = scene.set.places[0].floor();
    let is_in_the_clear = |way: &Facing| {
        let eye = middle + way.direction() * distance;
        floor.distance(eye.with_y(eye.y.max(floor.centre.y))) <= 0.0
    };
    let way = [turn, -turn, turn * 0.4, turn * -0.4].map(|turn| axis.turned(turn)).into_iter().find(is_in_the_clear);
    let way = way.unwrap_or(Facing::FRONT);
    let focus = to_picture(middle.extend(stance.at.z + height * 0.54));
    let eye = focus + to_picture(way.direction().extend(0.0)) * distance * 0.98 + Vec3::Y * distance * 0.16;
    Lens { eye, focus, field: FIELD, roll: 0.0 }
}
