//! Movement, checked by measure.

mod rehearsal;

use footlights_figure::rig::{Joint, Pose, Skeleton};
use footlights_library::Library;
use footlights_mesh::Lens;
use footlights_motion::Player;
use footlights_script::Voice;
use footlights_world::{Body, Cause, Effect, PersonId, PlayedScene, Target, Time, Tracks, Whereabouts, to_picture};
use glam::{Affine3A, Vec3};
use rehearsal::repertoire::{SEAT, SPEECH, dawdle, repertoire};
use rehearsal::{ADA, CHILD, Rehearsal, STOUT, TALL, WOMAN};

const BODIES: [Body; 3] = [CHILD, TALL, STOUT];

/// Fine enough to tell a jump from a quick movement.
const RATE: u32 = 120;

fn moments(scene: &PlayedScene) -> impl Iterator<Item = Time> {
    (0..).map(|frame| Time::of_frame(frame, RATE)).take_while(|&time| time < scene.length)
}

fn poses(scene: &PlayedScene) -> Vec<Pose> {
    let player = Player::new(scene, Library::builtin());
    moments(scene).map(|time| player.pose_at(ADA, time).unwrap()).collect()
}

fn joints(pose: &Pose) -> Vec<Joint> {
    let bones = &pose.joints;
    let arms = bones.arms.iter().flat_map(|arm| [arm.upper, arm.lower, arm.hand]);
    let legs = bones.legs.iter().flat_map(|leg| [leg.upper, leg.lower, leg.foot]);
    [bones.hips, bones.chest, bones.head].into_iter().chain(arms).chain(legs).collect()
}

/// Fails with every scene in which `measure` gives more than `limit`, on any body.
fn check(limit: f32, measure: impl Fn(&PlayedScene, &Skeleton) -> f32) {
    let (mut faults, mut worst) = (Vec::new(), 0.0f32);
    for body in BODIES {
        for (name, scene) in repertoire(body) {
            let measured = measure(&scene, &Skeleton::of(&body));
            worst = worst.max(measured);
            if measured > limit || measured.is_nan() {
                faults.push(format!("{name}, {} m tall: {measured:.4}", body.height));
            }
        }
    }
    assert!(faults.is_empty(), "over {limit}:\n{}", faults.join("\n"));
    assert!(worst > 0.0, "nothing was measured");
    println!("at worst {worst:.4}");
}

fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, |most, value| if value > most || value.is_nan() { value } else { most })
}

#[test]
fn a_planted_foot_does_not_slide() {
    check(0.02, |scene, skeleton| {
        if !scene.steps.iter().any(|step| matches!(step.effect, Effect::Walk { .. })) {
            return 0.0;
        }
        let (poses, ankle) = (poses(scene), skeleton.joints.legs[0].foot.y);
        let soles = [0, 1].map(|leg| [(leg, skeleton.toe * 0.9), (leg, -skeleton.heel * 0.9)]).concat();
        most(soles.into_iter().map(|(leg, forward)| {
            let sole = |foot: Joint| foot.position + foot.rotation * Vec3::new(0.0, -ankle, forward);
            let track: Vec<_> = poses.iter().map(|pose| sole(pose.joints.legs[leg].foot)).collect();
            let contacts = track.split(|point| point.y > 0.001).filter(|contact| !contact.is_empty());
            most(contacts.flat_map(|contact| contact.iter().map(|point| point.distance(contact[0]))))
        }))
    });
}

/// How sharply a joint changes speed, in metres from one frame to the next: a jump shows in full.
#[test]
fn no_joint_pops() {
    check(0.016, |scene, _| {
        // Blows, throws and falls are sharp on purpose. Their examples are measured at a rate that tells them from jumps.
        let blows = "catch fall hammer hurrah jump punch push slam slap snatch stab throw thump toss";
        if scene.steps.iter().any(|step| blows.split(' ').any(|blow| blow == step.skill)) {
            return 0.0;
        }
        // A runner's knees do change speed as sharply as a small jump.
        let runs = scene.steps.iter().filter(|step| step.skill == "run");
        let allowance = runs.map(|step| if step.is_steered() { 3.0 } else { 2.0 }).fold(1.0, f32::max);
        let tips = |pose: &Pose| {
            joints(pose).iter().map(|joint| joint.position + joint.rotation * Vec3::splat(0.05)).collect()
        };
        let frames: Vec<Vec<Vec3>> = poses(scene).iter().map(tips).collect();
        let jerks = frames.windows(3).flat_map(|three| {
            (0..three[0].len()).map(|joint| (three[0][joint] - 2.0 * three[1][joint] + three[2][joint]).length())
        });
        most(jerks) / allowance
    });
}

#[test]
fn hands_stay_out_of_the_head_and_the_trunk() {
    check(1.0, |scene, skeleton| {
        most(poses(scene).iter().flat_map(|pose| {
            pose.joints.arms.map(|arm| {
                let (head, spine) = (pose.joints.head, pose.joints.spine);
                let hand = arm.hand.position + arm.hand.rotation * Vec3::NEG_Y * skeleton.hand_length * 0.5;
                let centre = head.position + head.rotation * (skeleton.head_centre - skeleton.joints.head);
                let waist = Vec3::new(skeleton.waist_girth.x, 0.25, skeleton.waist_girth.y);
                let from_waist = spine.rotation.inverse() * (hand - spine.position) / waist;
                (skeleton.head_radius / hand.distance(centre)).max(1.0 / from_waist.length())
            })
        }))
    });
}

#[test]
fn someone_who_is_held_up_stands_still_and_never_crosses_their_feet() {
    for body in BODIES {
        let scene = Rehearsal::of(body).steered("walk", 10.0, dawdle).scene;
        let (player, tracks) = (Player::new(&scene, Library::builtin()), Tracks::new(&scene));
        let steps =
            |from: f32, to: f32| player.footsteps().filter(|it| (from..to).contains(&it.time.seconds())).count();
        assert!(steps(0.5, 2.0) >= 2 && steps(5.0, 6.5) >= 2);
        assert_eq!(steps(3.3, 4.6), 0, "{body:?}");
        for time in moments(&scene).filter(|time| time.seconds() < 7.5) {
            let [left, right] = player.pose_at(ADA, time).unwrap().joints.legs.map(|leg| leg.foot.position);
            let leftwards = to_picture(tracks.stance(ADA, time).unwrap().facing.turned(90.0).direction().extend(0.0));
            assert!((left - right).dot(leftwards) > 0.05, "{body:?} at {time:?}");
        }
    }
}

#[test]
fn the_speed_and_not_the_name_of_the_gait_makes_a_run() {
    let is_ever_airborne = |skill: &str, speed: f32| {
        let poses = poses(&Rehearsal::of(WOMAN).steered(skill, 4.0, |_| [speed, 0.0, 0.0]).scene);
        let ankle = Skeleton::of(&WOMAN).joints.legs[0].foot.y;
        let lowest =
            |foot: Joint| [0.13, -0.06].map(|along| (foot.position + foot.rotation * Vec3::new(0.0, -ankle, along)).y);
        poses.iter().any(|pose| pose.joints.legs.iter().flat_map(|leg| lowest(leg.foot)).all(|height| height > 0.02))
    };
    assert!(is_ever_airborne("sprint", 4.0) && is_ever_airborne("walk", 3.0));
    assert!(!is_ever_airborne("sprint", 0.8) && !is_ever_airborne("hurry", 1.7));
}

#[test]
fn the_arms_of_one_of_a_group_do_not_drop_between_one_dance_and_the_next() {
    let twice = || Rehearsal::of(WOMAN).play(ADA, "arms-aloft", None).play(ADA, "arms-aloft", None);
    let lowest = |scene: PlayedScene| {
        let between = &poses(&scene)[2 * RATE as usize..4 * RATE as usize];
        between.iter().map(|pose| pose.joints.arms[0].hand.position.y).fold(f32::MAX, f32::min)
    };
    assert!(lowest(twice().in_a_group().scene) > WOMAN.collar_height() - 0.1);
    assert!(lowest(twice().scene) < WOMAN.hip_height() + 0.2);
}

#[test]
fn one_of_a_crowd_is_drawn_in_less_detail_from_afar_keeps_it_through_a_shot_and_is_left_out_of_frame() {
    let scene = Rehearsal::of(WOMAN).steered("walk", 4.0, |_| [1.2, 0.0, 0.0]).in_a_group().scene;
    let player = Player::new(&scene, Library::builtin());
    let triangles = |away: f32, aside: f32| -> Vec<_> {
        let lens = Lens { eye: Vec3::new(aside, 1.0, away), focus: Vec3::new(aside, 1.0, 0.0), field: 0.5, roll: 0.0 };
        let viewing = player.viewing((Time::ZERO, scene.length), (1280, 720), |_| lens);
        let count = |time| player.scene_through(&lens, &viewing, time).models.first().map(|it| it.mesh.triangles.len());
        let mut counts: Vec<_> = moments(&scene).step_by(20).map(count).collect();
        counts.dedup();
        counts
    };
    // From 18 m she walks across the threshold between two details.
    let [near, middling, far] = [9.0, 18.0, 80.0].map(|away| triangles(away, 0.0));
    assert!([&near, &middling, &far].iter().all(|counts| counts.len() == 1), "{near:?}, {middling:?}, {far:?}");
    assert!(near[0] > middling[0] && middling[0] > far[0] && (Some(100)..Some(600)).contains(&far[0]));
    assert_eq!(triangles(9.0, 20.0), [None]);
}

fn prop(player: &Player, scene: &PlayedScene, time: Time) -> Option<Affine3A> {
    let models = player.scene_at(time).models;
    models.iter().find(|model| model.name == scene.set.things[0].name).map(|model| model.placement)
}

#[test]
fn a_hand_meets_the_grip() {
    check(0.03, |scene, _| {
        let misses = scene.steps.iter().filter(|step| !["take-out", "put-away"].contains(&&*step.skill)).map(|step| {
            let Effect::Handle { at, contact, .. } = step.effect else { return 0.0 };
            let hand = Player::new(scene, Library::builtin()).pose_at(step.actor, contact).unwrap().joints.arms[1].hand;
            let palm = Vec3::new(0.2, -0.55, 0.0) * Skeleton::of(&scene.company[step.actor.0].body).hand_length;
            (hand.position + hand.rotation * palm).distance(to_picture(at))
        });
        most(misses)
    });
}

#[test]
fn a_prop_changes_places_without_a_jump_and_lands_where_it_should() {
    check(0.003, |scene, _| {
        let jumps = scene.steps.iter().map(|step| {
            let Effect::Handle { contact, to, .. } = step.effect else { return 0.0 };
            let player = Player::new(scene, Library::builtin());
            let [before, after] = [contact - Time::millis(1), contact].map(|time| prop(&player, scene, time));
            match to {
                Whereabouts::Resting { at, .. } => {
                    assert!(after.unwrap().translation.abs_diff_eq(to_picture(at).into(), 1e-5))
                }
                Whereabouts::Carried { .. } => assert_eq!(after, None),
                _ => assert!(prop(&player, scene, step.end).is_some()),
            }
            let corner = |placement: Affine3A| placement.transform_point3(Vec3::splat(0.1));
            before.zip(after).map_or(0.0, |(before, after)| corner(before).distance(corner(after)))
        });
        most(jumps)
    });
}

#[test]
fn a_sitter_comes_to_rest_on_the_seat_and_never_sinks_into_it() {
    for body in BODIES {
        let poses = poses(&Rehearsal::of(body).settle("sit", [0.0, 0.3], 0.0, SEAT).wait(1.0).scene);
        let above_seat = |pose: &Pose| pose.joints.hips.position.y - body.seat_to_hip() - 0.39;
        let over_seat = poses.iter().filter(|pose| pose.joints.hips.position.z < -0.15);
        assert!(over_seat.map(above_seat).all(|height| height > -0.005), "{body:?}");
        let seated = poses.last().unwrap();
        assert!(above_seat(seated).abs() < 0.001 && seated.seated == 1.0);
        let dangles = seated.joints.legs[0].foot.position.y > 0.18;
        assert_eq!(dangles, body == CHILD);
    }
}

#[test]
fn the_head_is_where_the_camera_expects_it() {
    check(0.16, |scene, skeleton| {
        let player = Player::new(scene, Library::builtin());
        let settled = scene
            .steps
            .iter()
            .filter(|step| step.cause != Cause::Group)
            .map(|step| step.end)
            .chain([scene.length.scaled(0.4)].into_iter().filter(|_| scene.steps.is_empty()));
        most(settled.map(|time| {
            let head = player.pose_at(ADA, time).unwrap().joints.head;
            let centre = head.position + head.rotation * (skeleton.head_centre - skeleton.joints.head);
            centre.distance(to_picture(Tracks::new(scene).head(ADA, time).unwrap()))
        }))
    });
}

#[test]
fn the_eyes_lead_the_head_and_the_head_the_chest() {
    let poses = poses(&Rehearsal::of(TALL).look(ADA, Target::Spot(Vec3::new(3.0, -1.0, 1.7))).wait(2.0).scene);
    let half_way = |turn: &dyn Fn(&Pose) -> f32| {
        let furthest = most(poses.iter().map(|pose| turn(pose) - turn(&poses[0])));
        poses.iter().position(|pose| turn(pose) - turn(&poses[0]) > furthest / 2.0).unwrap()
    };
    let eyes = half_way(&|pose| pose.face.gaze.x);
    let head = half_way(&|pose| (pose.joints.head.rotation * Vec3::Z).x);
    let chest = half_way(&|pose| (pose.joints.chest.rotation * Vec3::Z).x);
    assert!(eyes < head && head < chest, "{eyes}, {head}, {chest}");
}

#[test]
fn lips_move_for_a_speaker_and_close_in_a_pause_but_not_for_a_voice_over() {
    let jaws = |voice| {
        let poses = poses(&Rehearsal::of(WOMAN).say(1, "Marmalade.", voice).scene);
        (most(poses.iter().map(|pose| pose.face.expression.jaw)), poses.last().unwrap().face.expression.jaw)
    };
    let (widest, last) = jaws(Voice::OnStage);
    assert!(widest > 0.25 && last == 0.0);
    assert_eq!(jaws(Voice::Over), (0.0, 0.0));
}

#[test]
fn lips_shut_for_an_m_spread_for_an_ee_and_round_for_an_oo() {
    let mut scene = Rehearsal::of(WOMAN).say(1, "Mamamamama.", Voice::OnStage).scene;
    scene.lines[0].words[0].phones = "aa1 m iy1 m uw1".into();
    let (line, player) = (&scene.lines[0], Player::new(&scene, Library::builtin()));
    let mouths = line.words[0].segments(Library::builtin()).into_iter().map(|phone| {
        let middle = line.start + (phone.start + phone.end).scaled(0.5);
        player.pose_at(ADA, middle).unwrap().face.expression
    });
    let [ah, m, ee, _, oo] = mouths.collect::<Vec<_>>()[..] else { panic!("there are five phones") };
    assert!(ah.jaw > 0.6 && m.jaw < 0.02, "{ah:?} {m:?}");
    assert!(ee.mouth_width > 0.1 && oo.mouth_width < -0.5, "{ee:?} {oo:?}");
}

#[test]
fn a_longer_line_shifts_what_follows_without_changing_it() {
    let last_line = |first: &str| {
        let scene = Rehearsal::of(TALL).say(1, first, Voice::OnStage).say(2, SPEECH, Voice::OnStage).scene;
        let player = Player::new(&scene, Library::builtin());
        [4, 6, 8, 10].map(|seconds| player.pose_at(ADA, scene.beats[1].start + Time::millis(seconds * 1000)))
    };
    assert_eq!(last_line("Nobody knows."), last_line(SPEECH));
}

#[test]
fn steps_that_take_no_time_and_targets_that_are_absent_still_give_a_pose() {
    for (name, mut scene) in repertoire(CHILD) {
        scene.steps.iter_mut().for_each(|step| {
            (step.end, step.target) = (step.start, Some(Target::Person(PersonId(scene.company.len() - 1))))
        });
        scene.opening.people.iter_mut().skip(1).for_each(|stance| *stance = None);
        let player = Player::new(&scene, Library::builtin());
        for time in scene.steps.iter().map(|step| step.start).chain([Time::millis(-100), scene.length.scaled(9.0)]) {
            let joints = joints(&player.pose_at(ADA, time).unwrap());
            assert!(joints.iter().all(|joint| joint.position.is_finite() && joint.rotation.is_normalized()), "{name}");
        }
    }
}
