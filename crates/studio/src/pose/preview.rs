//! A figure in a sketched pose, and the places on its picture that can be dragged.

use std::sync::Arc;

use footlights::backstage::casting::{self, FittingRoom};
use footlights_casting::specimen;
use footlights_figure::rig::{Joint, Pose, SIDES, Skeleton};
use footlights_library::Library;
use footlights_mesh::Lens;
use footlights_motion::Player;
use footlights_world::{Dice, Facing, Hand, Person, PlayedScene, Time};
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entries::{self, Entry, LEFT, entries};
use super::phrases::Phrases;
use super::sketch::{Anchor, Sketch};
use crate::Refusal;
use crate::cast::picture_size;
use crate::counter::{Order, Request};
use crate::studio::Studio;

const NAME: &str = "the sketch";
/// Whoever poses if none of the cast does. Nothing hides her limbs.
const MODEL: &str = "a slim woman of thirty with dark hair in a bun, tanned, in a teal jumper and grey trousers";
/// The longest that a pose is held for in a preview, in seconds.
const LONGEST_HOLD: f32 = 1.5;

#[derive(Deserialize, TS)]
pub struct PoseSitting {
    sketch: Sketch,
    /// Which of the cast poses.
    role: Option<String>,
    /// In pixels.
    size: [u32; 2],
    /// Degrees from the front.
    turn: f32,
    /// Only the head and shoulders are in frame.
    close: bool,
}

#[derive(Deserialize, TS)]
pub struct DrawPose {
    sitting: PoseSitting,
    /// Seconds since it began to be played, over and over. With none, it is held still.
    time: Option<f32>,
}

#[derive(Deserialize, TS)]
pub struct AskPoseHandles {
    sitting: PoseSitting,
}

/// Its measures are shares of the picture's width and height, from the top left.
#[derive(Serialize, TS)]
pub struct PoseHandle {
    label: &'static str,
    /// That of a field, or `hand` or `other` for where an arm has its palm.
    key: &'static str,
    at: [f32; 2],
    /// How far it goes as each of the key's numbers goes up by 1.
    axes: [[f32; 2]; 3],
}

impl Order for DrawPose {
    const MEDIA_TYPE: &str = "image/jpeg";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        let posing = Posing::new(studio, &self.sitting, self.time.is_none())?;
        let player = Player::new(&posing.scene, &posing.library);
        let pause = Time::millis(500);
        let round = |time: f32| Time::from_seconds(time.clamp(0.0, 1e5) % (posing.scene.length + pause).seconds());
        let (held, pose) = posing.held(&player)?;
        let view = (FittingRoom::shared()?.picture(&player, self.time.map_or(held, round)), posing.lens(&pose));
        Ok(studio.easels.lend(picture_size(self.sitting.size)?, |easel| {
            easel.draw(&view);
            footlights_export::jpeg(&easel.image, 88)
        }))
    }
}

impl Request for AskPoseHandles {
    type Reply = Vec<PoseHandle>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Vec<PoseHandle>, Refusal> {
        let posing = Posing::new(studio, &self.sitting, true)?;
        let (_, pose) = posing.held(&Player::new(&posing.scene, &posing.library))?;
        let lens = posing.lens(&pose);
        let seen = |point| Some(lens.project(point, posing.aspect)? * Vec2::new(0.5, -0.5) + 0.5);
        let handle = |Grip { label, key, at, axes }| {
            const NUDGE: f32 = 0.01;
            let from = seen(at).filter(|at| at.min_element() > 0.0 && at.max_element() < 1.0)?;
            let axes = axes.map(|axis| seen(at + axis * NUDGE).map_or(Vec2::ZERO, |to| (to - from) / NUDGE).into());
            Some(PoseHandle { label, key, at: from.into(), axes })
        };
        Ok(posing.grips(&pose).into_iter().filter_map(handle).collect())
    }
}

/// A handle in picture space.
struct Grip {
    label: &'static str,
    key: &'static str,
    at: Vec3,
    axes: [Vec3; 3],
}

struct Posing<'a> {
    sitting: &'a PoseSitting,
    library: Library,
    scene: PlayedScene,
    aspect: f32,
}

impl<'a> Posing<'a> {
    fn new(studio: &Studio, sitting: &'a PoseSitting, is_still: bool) -> Result<Self, Refusal> {
        let mut library = casting::entries(&super::library(studio)?).clone();
        // An arm that is no part of the pose must hang, and not look as if it were.
        library.rest.clear();
        let mut sketch = sitting.sketch.clone();
        sketch.numbers.extend(is_still.then(|| ("still".to_owned(), vec![1.0])));
        let text: String = entries(NAME, &sketch, &Phrases::default())?.iter().map(Entry::text).collect();
        entries::add(&mut library, &text)?;

        let of_cast = sitting.role.as_ref().zip(studio.draft().ok()).and_then(|(name, draft)| {
            let company = studio.green_room.company(&draft);
            Some(company.roles[company.find(name).ok()?].person.clone()).filter(|person| person.animal.is_none())
        });
        let person = of_cast.unwrap_or_else(|| specimen(MODEL, &library, Dice::new(0)));
        let (person, facing) =
            (Person { handedness: Hand::Right, ..person }, Facing(sitting.turn.clamp(-360.0, 360.0)));
        let hold = if is_still { LONGEST_HOLD } else { sketch.hold.clamp(0.0, LONGEST_HOLD) };
        let (length, held) = (Time::from_seconds(library.skill[NAME].seconds), Time::from_seconds(hold));
        let scene = FittingRoom::shared()?.doing(&person, facing, NAME, length, held);
        let size = picture_size(sitting.size)?;
        Ok(Self { sitting, library, scene, aspect: size.width() as f32 / size.height() as f32 })
    }

    /// A moment at which the pose is complete, and the figure is not blinking.
    fn held(&self, player: &Player) -> Result<(Time, Pose), Refusal> {
        let reached = Time::from_seconds(self.library.skill[NAME].seconds * LEFT);
        let moments = [Time::ZERO, Time::millis(-300)].map(|earlier| reached + earlier);
        let poses = moments.into_iter().filter_map(|time| Some((time, player.pose_at(FittingRoom::SUBJECT, time)?)));
        poses.min_by(|one, other| one.1.face.blink.total_cmp(&other.1.face.blink)).ok_or_else(Refusal::breakdown)
    }

    /// From afar it takes in an arm at full stretch, and so need not move while one is dragged.
    fn lens(&self, pose: &Pose) -> Lens {
        let body = &self.scene.company[0].body;
        match self.sitting.close {
            true => FittingRoom::lens(pose.joints.head.position + Vec3::Y * 0.1, Vec3::splat(0.65), self.aspect),
            false => {
                FittingRoom::lens(Vec3::Y * 0.56 * body.height, Vec3::new(0.9, 1.12, 0.3) * body.height, self.aspect)
            }
        }
    }

    fn grips(&self, pose: &Pose) -> Vec<Grip> {
        /// The leading side's place among a pose's limbs, and the other's.
        const LIMBS: [usize; 2] = [1, 0];
        let (body, bones) = (&self.scene.company[0].body, &pose.joints);
        let (skeleton, leg) = (Skeleton::of(body), body.hip_height());
        let upright = Quat::from_rotation_y(self.sitting.turn.to_radians());
        let along = |turned: Quat, limb: usize, unit: f32| {
            [Vec3::X * SIDES[limb], Vec3::Y, Vec3::Z].map(|it| turned * it * unit)
        };
        // How a point goes as a joint is turned by a degree: forward, round and sideways.
        let swung = |point: Vec3, about: Joint, [forward, round, sideways]: [f32; 3]| {
            let axes = [Vec3::X * forward, Vec3::NEG_Y * round, Vec3::Z * sideways];
            axes.map(|axis| (about.rotation * axis).cross(point - about.position) * 1f32.to_radians())
        };
        let middle = bones.head.rotation * (skeleton.head_centre - skeleton.joints.head);
        let brow =
            bones.head.position + middle + bones.head.rotation * Vec3::new(0.0, 0.6, 0.85) * skeleton.head_radius;
        let (chest, hips) = (bones.chest.position.midpoint(bones.neck.position), bones.hips.position);
        let mut grips = vec![
            Grip { label: "Head", key: "head", at: brow, axes: swung(brow, bones.head, [1.0, 1.0, 0.0]) },
            Grip { label: "Chest", key: "trunk", at: chest, axes: swung(chest, bones.spine, [1.0, 0.0, 1.0]) },
            Grip { label: "Hips", key: "hips", at: hips, axes: along(upright, LIMBS[0], leg) },
        ];
        let names = [("Right hand", "hand", "Right foot", "foot"), ("Left hand", "other", "Left foot", "other-foot")];
        for (((hand, arm_key, foot, foot_key), limb), arm) in
            names.into_iter().zip(LIMBS).zip(&self.sitting.sketch.arms)
        {
            let reach = body.arm_length() + 0.55 * skeleton.hand_length;
            let (turned, unit) = match arm.as_ref().map_or(Anchor::Plumb, |arm| arm.from) {
                Anchor::Plumb | Anchor::Thigh => (upright, reach),
                Anchor::Shoulder | Anchor::Breast => (bones.chest.rotation, reach),
                Anchor::Belly => (bones.spine.rotation, reach),
                Anchor::Hip | Anchor::Back => (bones.hips.rotation, reach),
                Anchor::Face => (bones.head.rotation, skeleton.head_radius),
            };
            let wrist = bones.arms[limb].hand;
            let palm = wrist.position + wrist.rotation * Vec3::NEG_Y * 0.55 * skeleton.hand_length;
            grips.push(Grip { label: hand, key: arm_key, at: palm, axes: along(turned, limb, unit) });
            grips.push(Grip {
                label: foot,
                key: foot_key,
                at: bones.legs[limb].foot.position,
                axes: along(upright, limb, leg),
            });
        }
        grips
    }
}
