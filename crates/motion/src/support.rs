//! How the hips are borne: by the legs in a stand or a stride, or by a seat, the knees or the back.

use footlights_figure::rig::Skeleton;
use footlights_world::{Body, Effect, Posture, Stance, Step, Time, to_picture};
use glam::{FloatExt, Quat, Vec3};

use crate::course::{Course, heading};
use crate::timeline::{ramp, swell};

/// The hips, before anything else moves them. The shares run from 0 to 1.
#[derive(Debug, Clone, Copy)]
pub struct Support {
    pub hips: Vec3,
    /// The way that the stance faces.
    pub heading: Quat,
    pub standing: f32,
    pub seated: f32,
    pub lying: f32,
}

impl Support {
    /// Degrees that someone who is lying leans back.
    const RECLINE: f32 = 86.0;

    pub fn at(course: Course, skeleton: &Skeleton, time: Time) -> Self {
        let (body, stance) = (&course.person().body, course.stance(time));
        let Some((step @ &Step { effect: Effect::Settle { to }, .. }, Some(from))) = course.moving(time) else {
            return Self::of(&stance, body, skeleton);
        };
        let Settling { upper, lower, rising } = Settling::new(from, to);
        let share = time.share_of(step.start, step.end);
        let between = Self::of(&upper, body, skeleton)
            .lowered(&Self::of(&lower, body, skeleton), if rising { 1.0 - share } else { share });
        Self { heading: heading(&stance), ..between }
    }

    /// Turns a standing body to face and lean as this one does.
    pub fn rotation(&self) -> Quat {
        self.heading * Quat::from_rotation_x(-(Self::RECLINE * self.lying).to_radians())
    }

    fn of(stance: &Stance, body: &Body, skeleton: &Skeleton) -> Self {
        let (height, standing, seated, lying) = match stance.posture {
            Posture::Standing => (body.hip_height(), 1.0, 0.0, 0.0),
            Posture::Sitting { height, .. } => (height + body.seat_to_hip(), 0.0, 1.0, 0.0),
            Posture::Kneeling => (body.hip_height() * 0.52, 0.0, 0.0, 0.0),
            Posture::Lying { height, .. } => (height + skeleton.hip_girth.y, 0.0, 0.0, 1.0),
        };
        Self { hips: to_picture(stance.at) + Vec3::Y * height, heading: heading(stance), standing, seated, lying }
    }

    /// `share` of the way down to `lower`. The hips travel while they are high, and so clear the edge of a seat.
    fn lowered(&self, lower: &Self, share: f32) -> Self {
        // Someone who lies down sits first.
        let down = if lower.lying > 0.0 { share / 0.66 } else { share };
        let reclined = ramp(share, 0.42, 0.96);
        // A child has to hop up.
        let hops = lower.hips.y > self.hips.y - 0.1 && self.standing > 0.0;
        let (travelled, fallen, hop) = if hops {
            (ramp(down, 0.3, 0.85), ramp(down, 0.2, 0.55), 0.07 * swell(down, 0.2, 0.55, 0.88))
        } else {
            (ramp(down, 0.08, 0.76), ramp(down, 0.14, 0.84), 0.0)
        };
        let lying = self.lying.lerp(lower.lying, reclined);
        Self {
            hips: self.hips.lerp(lower.hips, travelled).with_y(self.hips.y.lerp(lower.hips.y, fallen) + hop),
            heading: self.heading,
            standing: self.standing.lerp(lower.standing, fallen),
            seated: (self.seated + self.lying).lerp(lower.seated + lower.lying, fallen) * (1.0 - lying),
            lying,
        }
    }
}

/// A change of posture. Getting up is going down, played backwards.
#[derive(Debug, Clone, Copy)]
pub struct Settling {
    pub upper: Stance,
    pub lower: Stance,
    pub rising: bool,
}

impl Settling {
    pub fn new(from: Stance, to: Stance) -> Self {
        let depth = |stance: &Stance| match stance.posture {
            Posture::Standing => 0,
            Posture::Kneeling => 1,
            Posture::Sitting { .. } => 2,
            Posture::Lying { .. } => 3,
        };
        let rising = depth(&to) < depth(&from);
        let (upper, lower) = if rising { (to, from) } else { (from, to) };
        Self { upper, lower, rising }
    }
}
