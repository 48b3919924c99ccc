//! Where an animal's body is and how it is carried, before its feet and its feelings have their say.

use std::f32::consts::{PI, TAU};

use footlights_figure::rig::SIDES;
use footlights_library::animal::{Animal, Carriage};
use footlights_world::{Effect, Posture, Time, to_picture};
use glam::{Affine3A, FloatExt, Quat, Vec3};

use crate::course::{Course, heading};
use crate::timeline::{ease, ramp};

pub struct Bulk {
    pub origin: Vec3,
    pub turn: Quat,
    pub carriage: Carriage,
    /// How far it is into the air, in metres.
    pub aloft: f32,
    /// Where the feet would be if they went with the body.
    pub homes: [Vec3; 4],
}

impl Bulk {
    pub fn at(course: Course, animal: &Animal, height: f32, time: Time) -> Self {
        let stance = course.stance(time);
        let (mut carriage, mut borne) = (*carriage_of(animal, stance.posture), stance.posture.height());
        let (mut aloft, mut turn) = (course.tracks.altitude(course.who, time), heading(&stance));
        if let Some((step, Some(from))) = course.moving(time)
            && let Effect::Settle { to } = step.effect
        {
            let share = time.share_of(step.start, step.end);
            let [before, after] = [from, to].map(|stance| stance.posture.height());
            carriage = carriage_of(animal, from.posture).lerp(carriage_of(animal, to.posture), ease(share));
            borne = before.lerp(after, ease(share));
            if (after - before).abs() > 0.05 {
                aloft = (0.1 + 0.3 * (after - before).abs()) * (PI * ease(share)).sin();
                carriage = carriage.lerp(&animal.standing, 0.7 * (PI * share).sin());
            }
            // The stage backs a sitter on to a seat, but an animal turns to jump up, and turns again to settle.
            if after > before + 0.05 && animal.wings.is_none() {
                turn *= Quat::from_rotation_y(TAU * ease(share));
            }
        }
        if animal.wings.is_some() {
            // A bird flies level, with its head thrust forward.
            let (level, middle) = (ramp(aloft, 0.05, 0.4), carriage.rump.midpoint(carriage.chest));
            carriage.rump.y = carriage.rump.y.lerp(middle.y, level);
            carriage.head += (carriage.head - carriage.chest).perp() * -0.35 * level;
            carriage.feet.y -= 0.2 * level;
        }
        let origin = to_picture(stance.at) + Vec3::Y * (borne + aloft);
        let homes = std::array::from_fn(|foot| {
            let leg = animal.fore.as_ref().filter(|_| foot < 2).unwrap_or(&animal.hind);
            origin + turn * Vec3::new(SIDES[foot % 2] * leg.apart, 0.0, carriage.feet[foot / 2]) * height
        });
        Self { origin, turn, carriage, aloft, homes }
    }

    pub fn placement(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.turn, self.origin)
    }
}

fn carriage_of(animal: &Animal, posture: Posture) -> &Carriage {
    match posture {
        Posture::Standing => &animal.standing,
        Posture::Sitting { .. } => &animal.sitting,
        Posture::Kneeling | Posture::Lying { .. } => &animal.lying,
    }
}
