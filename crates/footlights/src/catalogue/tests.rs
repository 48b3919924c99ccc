//! Movement, measured over the example of every skill on a child and on a tall adult, over the example scripts
//! and over some crowds.

use std::sync::OnceLock;

use footlights_figure::rig::{Joint, Pose, SIDES, Skeleton};
use footlights_library::skill::Landmark;
use footlights_motion::Player;
use footlights_world::{Effect, Hand, PersonId, PlayedScene, Posture, Step, Target, Time, Tracks, to_picture};
use glam::Vec3;

use super::skills::{CHILD, TALL, stage};
use crate::{Library, Play, Production, ProductionOptions};

const RATE: u32 = 60;
/// Of a crowd, so many are measured, from all through it.
const MOST_MEMBERS: usize = 12;
/// Between them they have every way of being steered, and skills that are played on the move.
const CROWDS: [&str; 5] = [
    "Four boys are dancing in the park. Six girls are dancing in a ring.",
    "Four people are waltzing. Four men are fighting.",
    "Six children are playing in the park. Five people are queuing.",
    "Six people are sitting round a campfire. After four seconds a fire breaks out.",
    "Six soldiers march past. Five thieves flee from them.",
];

/// A scene, ready to be measured.
struct Take {
    name: String,
    scene: &'static PlayedScene,
    player: Player<'static>,
}

fn takes() -> &'static [Take] {
    static SCENES: OnceLock<Vec<(String, PlayedScene)>> = OnceLock::new();
    static TAKES: OnceLock<Vec<Take>> = OnceLock::new();
    let take = |(name, scene): &'static (String, PlayedScene)| Take {
        name: name.clone(),
        scene,
        player: Player::new(scene, footlights_library::Library::builtin()),
    };
    TAKES.get_or_init(|| SCENES.get_or_init(scenes).iter().map(take).collect())
}

fn scenes() -> Vec<(String, PlayedScene)> {
    let (library, mut scenes) = (Library::default(), Vec::new());
    for (name, example) in
        library.entries().skill.iter().filter_map(|(name, skill)| Some((name, skill.example.as_ref()?)))
    {
        for (body, ann) in [("child", CHILD), ("tall", TALL)] {
            let production = stage(&library, example, ann).unwrap();
            assert_eq!(production.check(), [], "{name}");
            scenes.push((format!("{name} ({body})"), production.scene(0).clone()));
        }
    }
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap();
    for path in examples
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "fountain" || it == "txt"))
    {
        let production = Production::new(Play::open(&path).unwrap(), ProductionOptions::default()).unwrap();
        let name = path.file_name().unwrap().display();
        scenes.extend(
            production.running_order().map(|(_, scene)| (format!("{name}, scene {}", scene.number), scene.clone())),
        );
    }
    for text in CROWDS {
        let production = Production::new(Play::read(text.as_bytes()).unwrap(), ProductionOptions::default()).unwrap();
        scenes.push((text.to_owned(), production.scene(0).clone()));
    }
    scenes
}

/// Fails with every take in which `measure` gives more than `limit` for anyone, with the moment that it gives.
fn check(limit: f32, measure: impl Fn(&Take, PersonId, &Skeleton) -> Vec<(f32, Time)>) {
    let (mut faults, mut worst) = (Vec::new(), 0.0f32);
    for take in takes() {
        let people = take.scene.company.iter().enumerate().filter(|(_, person)| person.body.beast.is_none());
        let (named, members): (Vec<_>, Vec<_>) = people.partition(|(_, person)| person.group.is_none());
        for &(who, person) in named.iter().chain(members.iter().step_by(members.len().div_ceil(MOST_MEMBERS).max(1))) {
            let measured = measure(take, PersonId(who), &Skeleton::of(&person.body));
            let Some((most, time)) = measured.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)) else {
                continue;
            };
            worst = worst.max(most);
            if most > limit || most.is_nan() {
                faults.push(format!("{}: {most:.3} for {} at {:.2} s", take.name, person.name, time.seconds()));
            }
        }
    }
    assert!(faults.is_empty(), "over {limit}:\n{}", faults.join("\n"));
    assert!(worst > 0.0, "nothing was measured");
    println!("at worst {worst:.4}");
}

impl Take {
    /// Each run of frames for which someone is to be seen.
    fn runs(&self, who: PersonId) -> Vec<Vec<(Time, Pose)>> {
        let times = (0..).map(|frame| Time::of_frame(frame, RATE)).take_while(|&time| time < self.scene.length);
        let frames: Vec<_> = times.map(|time| Some((time, self.player.pose_at(who, time)?))).collect();
        frames.split(Option::is_none).map(|run| run.iter().flatten().copied().collect()).collect()
    }

    fn palm(&self, step: &Step, hand: Hand, time: Time) -> Vec3 {
        let (index, body) = (usize::from(hand != Hand::Left), &self.scene.company[step.actor.0].body);
        let wrist = self.player.pose_at(step.actor, time).unwrap().joints.arms[index].hand;
        wrist.position + wrist.rotation * Vec3::new(-0.2 * SIDES[index], -0.55, 0.0) * Skeleton::of(body).hand_length
    }

    /// The steps whose skills put the leading hand on a landmark, each with its hand and the moment of its contact.
    fn steps_to(&self, who: PersonId, landmark: Landmark) -> impl Iterator<Item = (&Step, Hand, Time)> {
        let library = footlights_library::Library::builtin();
        self.scene.steps.iter().filter(move |step| step.actor == who).filter_map(move |step| {
            let skill = library.skill.get(&step.skill)?;
            skill.keys.iter().filter_map(|(_, key)| key.arm(true)).find(|&arm| library.arm[arm].from == landmark)?;
            Some((step, step.hand?, step.start + (step.end - step.start).scaled(skill.contact)))
        })
    }
}

#[test]
fn every_example_has_ann_do_its_skill() {
    let skills = takes().iter().filter_map(|take| Some((take, take.name.split_once(" (")?.0)));
    let lacking = skills.filter(|(take, skill)| take.scene.steps.iter().all(|step| step.skill != *skill));
    assert_eq!(lacking.map(|(take, _)| &take.name).collect::<Vec<_>>(), Vec::<&String>::new());
    assert!(takes().len() > 2 * 80);
}

#[test]
fn a_planted_foot_does_not_slide() {
    check(0.02, |take, who, skeleton| {
        let (tracks, ankle) = (Tracks::new(take.scene), skeleton.joints.legs[0].foot.y);
        // The feet of someone who is sitting or lying bear no weight.
        let is_standing = |time| {
            let is_settling = tracks.moves(who).iter().any(|(step, _)| {
                matches!(step.effect, Effect::Settle { .. }) && (step.start..step.end).contains(&time)
            });
            !is_settling && tracks.stance(who, time).is_some_and(|stance| stance.posture == Posture::Standing)
        };
        let mut slides = Vec::new();
        for run in take.runs(who) {
            for (leg, forward) in [0, 1].map(|leg| [(leg, skeleton.toe * 0.9), (leg, -skeleton.heel * 0.9)]).concat() {
                let sole = |foot: Joint| foot.position + foot.rotation * Vec3::new(0.0, -ankle, forward);
                let track: Vec<_> = run.iter().map(|(time, pose)| (*time, sole(pose.joints.legs[leg].foot))).collect();
                for contact in track.split(|&(time, point)| point.y > 0.001 || !is_standing(time)) {
                    slides.extend(contact.iter().map(|&(time, point)| (point.distance(contact[0].1), time)));
                }
            }
        }
        slides
    });
}

#[test]
fn a_hand_meets_what_it_takes_puts_or_pulls() {
    check(0.03, |take, who, _| {
        let (tracks, things) = (Tracks::new(take.scene), &take.scene.set.things);
        let misses = take.steps_to(who, Landmark::Target).filter_map(|(step, hand, halfway)| {
            let (at, time) = match step.effect {
                Effect::Handle { at, contact, .. } => (at, contact),
                Effect::Swing { door, hinge, .. } if hand != Hand::Both => {
                    (things[door.0].handle(hinge, tracks.openness(door, hinge, halfway))?, halfway)
                }
                _ => return None,
            };
            Some((take.palm(step, hand, time).distance(to_picture(at)), time))
        });
        misses.collect()
    });
}

/// Palms that are clasped are a hand's thickness apart.
#[test]
fn two_hands_meet_each_other() {
    check(0.07, |take, who, _| {
        let gaps = take.steps_to(who, Landmark::Between).filter_map(|(step, hand, time)| {
            let Some(Target::Person(other)) = step.target else { return None };
            let theirs =
                take.scene.steps.iter().rfind(|it| it.actor == other && it.start == step.start && it.hand.is_some())?;
            let gap = |other_hand| take.palm(step, hand, time).distance(take.palm(theirs, other_hand, time));
            Some((gap(Hand::Left).min(gap(Hand::Right)), time))
        });
        gaps.collect()
    });
}

/// A blow is quick, but it is not a jump. So wherever a joint changes speed sharply from one frame to the next, it is
/// followed through that time at twenty times the rate, where only a jump would still show. A member of a crowd is allowed
/// 4 cm, since a skill can be cut short by whatever the crowd does next.
#[test]
fn no_joint_pops() {
    fn tips(pose: &Pose) -> Vec<Vec3> {
        let bones = &pose.joints;
        let arms = bones.arms.iter().flat_map(|arm| [arm.upper, arm.lower, arm.hand]);
        let legs = bones.legs.iter().flat_map(|leg| [leg.upper, leg.lower, leg.foot]);
        let joints = [bones.hips, bones.chest, bones.head].into_iter().chain(arms).chain(legs);
        joints.map(|joint| joint.position + joint.rotation * Vec3::splat(0.05)).collect()
    }
    fn jerks(poses: impl Iterator<Item = (Time, Pose)>) -> Vec<(f32, Time)> {
        let frames: Vec<_> = poses.map(|(time, pose)| (time, tips(&pose))).collect();
        let jerk = |[before, (time, now), after]: &[(Time, Vec<Vec3>); 3]| {
            let each = (0..now.len()).map(|joint| (before.1[joint] - 2.0 * now[joint] + after.1[joint]).length());
            (each.fold(0.0, f32::max), *time)
        };
        frames.array_windows().map(jerk).collect()
    }
    check(0.01, |take, who, _| {
        let sharp = take.runs(who).into_iter().flat_map(|run| jerks(run.into_iter())).filter(|&(jerk, _)| jerk > 0.01);
        let closely = |(_, time): (f32, Time)| {
            let ticks = (0..=24).map(|tick| time - Time::of_frame(12, 1200) + Time::of_frame(tick, 1200));
            jerks(ticks.filter_map(|time| Some((time, take.player.pose_at(who, time)?))))
        };
        let allowance = if take.scene.company[who.0].group.is_some() { 4.0 } else { 1.0 };
        sharp.flat_map(closely).map(|(jerk, time)| (jerk / allowance, time)).collect()
    });
}
