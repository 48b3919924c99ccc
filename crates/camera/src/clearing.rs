//! Keeps a crowd from coming between the camera and those whom it is on.
//!
//! A film crew asks extras to stand aside for a close shot. Here they are left out of it from its first frame to its
//! last, so that nobody is seen to vanish.

use footlights_world::{PersonId, Time, Tracks, to_picture};
use glam::Vec3;

use crate::Shot;

/// How often a shot is looked at. A runner does not cross a close-up between one look and the next.
const GLANCE: Time = Time::millis(150);
const MOST_GLANCES: usize = 120;
/// Half the width of someone with their arms out, in metres.
const REACH: f32 = 0.55;
/// In a wide shot, only those who are nearer than this share of the way to its subjects are in the way.
const LOOMING: f32 = 0.62;

impl Shot {
    /// The shot without those of a crowd who would be in front of `subjects`.
    pub(crate) fn with_a_clear_view(mut self, subjects: &[PersonId], tracks: &Tracks, aspect: f32) -> Self {
        let company = &tracks.scene().company;
        let mut is_wanted: Vec<_> = company.iter().map(|person| person.group.is_none()).collect();
        subjects.iter().for_each(|who| is_wanted[who.0] = true);
        self.cleared.iter().for_each(|who| is_wanted[who.0] = true);
        let mut extras: Vec<_> = (0..company.len()).filter(|&who| !is_wanted[who]).map(PersonId).collect();
        let is_wide = matches!(self.size.as_str(), "master" | "full" | "group" | "few" | "event" | "establishing");
        let glances = (((self.end - self.start).seconds() / GLANCE.seconds()) as usize).clamp(1, MOST_GLANCES);
        for glance in 0..=glances {
            let time = self.start.towards(self.end, glance as f32 / glances as f32);
            let lens = self.lens(time);
            let (to_lens, spread) = (lens.rotation().inverse(), (lens.field / 2.0).tan());
            let seen = |who: PersonId| {
                Some(to_lens * (to_picture(tracks.head(who, time)?) - lens.eye) * Vec3::new(1.0, 1.0, -1.0))
            };
            let faces: Vec<_> =
                subjects.iter().take(8).filter_map(|&who| seen(who)).filter(|face| face.z > 0.1).collect();
            let Some(nearest) = faces.iter().map(|face| face.z).reduce(f32::min) else { continue };
            let is_in_the_way = |who: &mut PersonId| {
                let Some(head) = seen(*who).filter(|head| head.z > -REACH) else { return false };
                let is_in_frame = head.x.abs() < head.z * spread * aspect + REACH && head.y > -head.z * spread - REACH;
                let masks = |face: &Vec3| {
                    let past = *face * head.z / face.z - head;
                    head.z < face.z && past.x.abs() < REACH * 0.7 && past.y < 0.35
                };
                let is_before = head.z < if is_wide { nearest * LOOMING } else { nearest - 0.3 };
                is_in_frame
                    && (is_before || subjects.len() <= 8 && self.size != "establishing" && faces.iter().any(masks))
            };
            let cleared: Vec<_> = extras.extract_if(.., is_in_the_way).collect();
            self.cleared.extend(cleared);
        }
        self.cleared.sort();
        self
    }
}
