//! Who can be seen through a lens, and in how much detail.

use footlights_figure::person::Detail;
use footlights_mesh::Lens;
use footlights_world::{PersonId, Struck, Time, Tracks, to_picture};
use glam::{Quat, Vec2, Vec3};

use crate::course::Course;

/// Someone who is this many metres out of frame may still reach into it, and at the second their shadow may.
const REACH: f32 = 1.3;
const SHADOW: f32 = 3.5;
/// A named character is looked at, and so is modelled as if this many times nearer.
const PROMINENCE: f32 = 4.0;
/// Nobody is modelled as if more than this many times nearer than they are, however near they are going to come.
const FORESIGHT: f32 = 2.2;

/// How near everyone comes in one shot.
///
/// A figure that changed its detail as it crossed a threshold would be seen to pop. So each is modelled for the nearest
/// that it comes, and only one that goes much further off changes, when it is too small for that to show.
#[derive(Debug, Clone)]
pub struct Viewing {
    /// In pixels.
    size: Vec2,
    /// For each of the company, the most pixels to the metre at which they are in frame.
    nearest: Vec<f32>,
    /// In order.
    left_out: Vec<PersonId>,
    pub(crate) struck: Vec<Struck>,
}

/// A lens, ready to look for people.
pub(crate) struct Finder {
    eye: Vec3,
    to_lens: Quat,
    /// The tangents of half the field, across and up.
    spread: Vec2,
    height: f32,
}

impl Viewing {
    /// For a shot from `start` to `end`, in a picture whose `size` is in pixels.
    pub(crate) fn new(tracks: &Tracks, (start, end): (Time, Time), size: Vec2, lens: impl Fn(Time) -> Lens) -> Self {
        let mut viewing =
            Self { size, nearest: vec![0.0; tracks.scene().company.len()], left_out: Vec::new(), struck: Vec::new() };
        let samples = ((end - start).seconds() * 3.0).clamp(1.0, 60.0) as usize;
        for time in (0..=samples).map(|sample| start.towards(end, sample as f32 / samples as f32)) {
            let finder = viewing.finder(&lens(time));
            for (who, nearest) in viewing.nearest.iter_mut().enumerate() {
                let seen = finder.find(tracks, PersonId(who), time).filter(|&(_, outside)| outside < REACH);
                *nearest = seen.map_or(*nearest, |(scale, _)| scale.max(*nearest));
            }
        }
        viewing
    }

    /// The same without some people, who are in order, and some parts of the set.
    pub fn without(self, left_out: Vec<PersonId>, struck: Vec<Struck>) -> Self {
        Self { left_out, struck, ..self }
    }

    pub(crate) fn finder(&self, lens: &Lens) -> Finder {
        let spread = Vec2::new(self.size.x / self.size.y, 1.0) * (lens.field / 2.0).tan();
        Finder { eye: lens.eye, to_lens: lens.rotation().inverse(), spread, height: self.size.y }
    }

    /// `None` for someone who makes no difference to the picture.
    pub(crate) fn detail(&self, finder: &Finder, tracks: &Tracks, who: PersonId, time: Time) -> Option<Detail> {
        let (scale, outside) = finder.find(tracks, who, time).filter(|_| self.left_out.binary_search(&who).is_err())?;
        if tracks.scene().company[who.0].group.is_none() {
            return (outside < 3.0 * SHADOW).then(|| Detail::for_scale(scale.max(self.nearest[who.0]) * PROMINENCE));
        }
        let detail = match outside {
            // One who darts through the frame may have been missed between samples.
            ..REACH => Detail::for_scale(self.nearest[who.0].clamp(scale / 1.3, scale * FORESIGHT)),
            _ => Detail::for_scale(scale).min(Detail::Light),
        };
        (outside < SHADOW).then_some(detail)
    }
}

impl Finder {
    /// The pixels to the metre at which someone is seen, and how many metres their middle is out of frame.
    fn find(&self, tracks: &Tracks, who: PersonId, time: Time) -> Option<(f32, f32)> {
        let middle = to_picture(Course { tracks, who }.seen(time)?.at)
            + Vec3::Y * tracks.scene().company[who.0].body.height / 2.0;
        let seen = self.to_lens * (middle - self.eye);
        let outside = (seen.truncate().abs() + self.spread * seen.z) / (self.spread * self.spread + 1.0).map(f32::sqrt);
        Some((self.height / 2.0 / self.spread.y / (-seen.z).max(0.1), outside.max_element().max(seen.z)))
    }
}
