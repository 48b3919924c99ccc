//! How the hips are borne: by the legs in a stand or a stride, or by a seat, the knees or the back.

use footlights_figure::rig::Skeleton;
use footlights_library::Library;
use footlights_library::skill::Skill;
use footlights_world::{Body, Effect, Posture, Stance, Step, Time, Walk, to_picture};
use glam::{FloatExt, Quat, Vec3};

use crate::bearing::Bearing;
use crate::course::{Course, heading};
use crate::feet::Foot;
use crate::limb::Limb;
use crate::timeline::{Span, ramp, since, swell};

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
        let (body, stance) = (&course.tracks.scene().company[course.who.0].body, course.stance(time));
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

/// Whether a step's gait is too fast to keep a foot on the floor.
pub fn is_run(step: &Step, library: &Library) -> bool {
    library.skill.get(&step.skill).and_then(|skill| skill.speed).is_some_and(|speed| speed > 1.6)
}

/// A walk or a run that is under way.
#[derive(Debug, Clone, Copy, Default)]
pub struct Gait<'a> {
    /// Its keys are an arm's swing from back to front, and the middle one has the carriage of the body.
    pub skill: Option<&'a Skill>,
    /// From 0 to 1, as it gets under way and comes to a stop.
    pub weight: f32,
    running: f32,
    /// Metres a second, each second.
    gathering: f32,
}

impl<'a> Gait<'a> {
    pub fn at(course: Course, library: &'a Library, time: Time) -> Self {
        let Some((step, before)) = course.moving(time) else { return Self::default() };
        let Some(walk) = Walk::of(step, before).filter(|walk| !walk.is_shuffle()) else { return Self::default() };
        let span = Span { start: step.start, end: step.end, what: () };
        let gone = |later: f32| walk.distance(since(step.start, time) + later);
        let weight = span.weight(time, 0.55, 0.6) * ramp((gone(0.35) - gone(-0.35)) / 0.7, 0.0, 0.7);
        let gait = library.skill.get(&step.skill).filter(|skill| skill.speed.is_some());
        Self {
            skill: gait.or(library.skill.get("walk")),
            weight,
            running: if is_run(step, library) { weight } else { 0.0 },
            gathering: (gone(0.4) - 2.0 * gone(0.1) + gone(-0.2)) / 0.09 * span.weight(time, 0.3, 0.45),
        }
    }

    /// What stepping does to the body. It all follows from where the feet are, and so keeps time with them.
    /// `vigour` is about 1.
    pub fn bearing(&self, feet: &[Foot; 2], support: &Support, leg: Limb, vigour: f32) -> Bearing {
        let stride = stride(feet, support, leg);
        let on_left = (feet[1].swinging - feet[0].swinging) * support.standing;
        // A walker is lowest with the feet apart, and a runner highest.
        let bob = (-0.05 * stride * stride).lerp(0.07 * stride * stride - 0.055, self.running);
        let mut bearing = Bearing {
            hips: Vec3::new(0.026 * on_left, bob * support.standing, 0.0),
            pelvis: Vec3::new(1.3 * self.gathering.clamp(-3.0, 4.0), -9.0 * stride * self.weight, -2.5 * on_left),
            trunk: Vec3::new(0.0, (9.0 + 8.0 * vigour) * stride * self.weight, 3.4 * on_left),
            head: Vec3::new(2.0 * (stride * stride - 0.3) * self.weight, 0.0, -0.8 * on_left),
            ..Bearing::default()
        };
        let tread = self.skill.map(|skill| skill.tread).unwrap_or_default();
        // The body dips and heels over as the bad leg takes its weight, and is thrown after feet that stray.
        let dip = feet[1].swinging * tread.limp * self.weight;
        let astray =
            (support.heading.inverse() * (feet[0].over.midpoint(feet[1].over) - support.hips)).x / leg.length();
        let lurch = astray * tread.reel * self.weight;
        bearing.hips += Vec3::new(0.03 * dip + 0.9 * lurch, -0.075 * dip, 0.0);
        bearing.trunk += Vec3::new(9.0 * dip, 0.0, 13.0 * dip + 95.0 * lurch);
        bearing.head.z += 45.0 * lurch;
        bearing.face.jaw += 0.12 * self.running;
        bearing
    }
}

/// How far the left foot is ahead of the right, in lengths of the leg.
pub fn stride(feet: &[Foot; 2], support: &Support, leg: Limb) -> f32 {
    (support.heading.inverse() * (feet[0].over - feet[1].over)).z / leg.length()
}
