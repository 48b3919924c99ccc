//! The ways in which a take could be shot: bearings, heights, lenses and moves, each with what is against it.

use footlights_mesh::Lens;
use footlights_world::{CameraAngle, CameraMove, Dice, Facing, PersonId, Spot, Target, Time, to_stage};
use glam::{FloatExt, Vec2, Vec3};

use crate::Shot;
use crate::cinematographer::{Brief, Rigour};
use crate::continuity::{NEUTRAL, off_the_line};
use crate::framing::{Composition, lenses_from, tangent, way_back};
use crate::judging::{Judge, Verdict};
use crate::proposal::MASTER;
use crate::room::Standing;
use crate::shot::{Travel, blend};
use crate::study::Rushes;

/// A face is seen best from this many degrees off straight on.
const THREE_QUARTERS: f32 = 26.0;
/// How far off the middle a lone face is put, to leave room for its look: on a third.
const THIRD: f32 = 0.3;
const TILT: f32 = 0.17;
/// The share of its distance by which the camera creeps in.
const PUSH_IN: f32 = 0.2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rig {
    Tripod,
    Pan,
    Track,
}

/// One way of taking the shot.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SetUp {
    pub back: Vec3,
    pub rig: Rig,
    pub lead: f32,
    /// What is against it before anyone has looked through the camera.
    pub taste: f32,
    /// The least that looking through it will add.
    pub foreseen: f32,
}

impl Judge<'_, '_> {
    /// Keyed by what the shot is of and when in its beat it falls, so that a longer line earlier on does not change it.
    fn dice(&self) -> Dice {
        let beats = &self.location.scene.beats;
        let beat = beats[..beats.partition_point(|beat| beat.start <= self.rushes.end)].last();
        let since = beat.map_or(self.rushes.end, |beat| self.rushes.end - beat.start);
        Dice::new(beat.map_or(0, |beat| beat.id.0)).about(self.proposal.size).number(since.ticks() as u64)
    }

    pub fn fixed_eye(&self) -> Option<Spot> {
        let viewer =
            self.rushes.samples[self.rushes.samples.len() / 2].1.iter().find(|it| Some(it.who) == self.proposal.viewer);
        let seat =
            self.location.style.seated.then(|| self.location.room.seat()).filter(|_| self.rigour != Rigour::Obedient);
        viewer.map(|viewer| viewer.head).or(self.brief.eye).or(seat)
    }

    /// Degrees of bearing and of pitch, and a share of the lead. Each is roughly normal.
    pub fn jitter(&self) -> Vec3 {
        let mut dice = self.dice();
        Vec3::new(90.0, 38.0, 1.5).map(|reach| (dice.share() + dice.share() - 1.0) * reach * self.location.style.jitter)
    }

    /// The pitch that is wanted and those that would do, each with its cost.
    pub fn pitches(&self, jitter: f32) -> [(f32, f32); 4] {
        let pitch = jitter
            + match self.proposal.angle {
                Some(CameraAngle::Low) => -15.0,
                Some(CameraAngle::High) => 22.0,
                Some(CameraAngle::Overhead) => 80.0,
                _ => self.study.size.pitch + self.location.style.pitch,
            };
        // A steep look is for someone who is lying on their back.
        let steep = if self.study.chiefs().any(|chief| chief.looking.z > 0.6) { 0.5 } else { 4.0 };
        match self.proposal.angle {
            None | Some(CameraAngle::Reverse) => {
                [(pitch, 0.0), (pitch + 11.0, 0.7), (pitch - 10.0, 0.7), (pitch + 24.0, steep)]
            }
            Some(_) => [(pitch, 0.0), (pitch * 0.65, 0.3), (pitch * 0.35, 1.0), (pitch * -0.2, 2.5)],
        }
    }

    pub fn set_up(
        &self,
        bearing: f32,
        (pitch, steepness): (f32, f32),
        (rig, effort): (Rig, f32),
        jitter: f32,
    ) -> SetUp {
        let (size, count) = (self.study.size, self.rushes.samples.len() as f32);
        let back = way_back(Facing(bearing), pitch);
        let swing = bearing.abs() / (size.swing * self.location.style.swing).max(1.0);
        let off_the_front =
            swing * 0.35 + (swing - 1.0).clamp(0.0, 2.0) * 1.2 + (bearing.abs() - 100.0).max(0.0) * 0.02;
        let is_alone = self.proposal.people.len() == 1 && self.proposal.size != MASTER && self.proposal.past.is_none();
        let looks = self.study.chiefs().map(|it| it.looking.dot(Vec3::Z.cross(back))).sum::<f32>() / count;
        let lead = if is_alone && size.top > 0.5 { (looks * 3.0).clamp(-1.0, 1.0) * (THIRD + jitter) } else { 0.0 };
        let foreseen = if self.fixed_eye().is_some() { 0.0 } else { self.foresee(back) };
        SetUp { back, rig, lead, taste: steepness + effort + off_the_front + self.ill_seen(back), foreseen }
    }

    /// The ways of moving that are worth trying, each with its cost.
    pub fn rigs(&self, [still, followed]: &[Vec<Spot>; 2]) -> Vec<(Rig, f32)> {
        let extent = |outline: &[Spot]| {
            let (least, most) =
                outline.iter().fold((Vec3::MAX, Vec3::MIN), |(least, most), &at| (least.min(at), most.max(at)));
            ((most - least).truncate().length() / self.brief.aspect).max(most.z - least.z)
        };
        let (style, loosening) = (self.location.style, (extent(still) / extent(followed)).ln());
        let asked = |movement| self.proposal.movement == Some(movement);
        let mut rigs = vec![(Rig::Tripod, loosening.max(0.0) * 3.0)];
        let goes = self.study.drift.iter().any(|drift| drift.length() > 0.5);
        if (loosening > 0.12 || goes && (asked(CameraMove::Track) || asked(CameraMove::Pan)))
            && self.proposal.size != MASTER
        {
            rigs.extend(style.pans.then_some((Rig::Pan, if asked(CameraMove::Pan) { -2.0 } else { 0.5 })));
            let tracks = style.tracks && self.fixed_eye().is_none();
            rigs.extend(tracks.then_some((Rig::Track, if asked(CameraMove::Track) { -2.0 } else { 0.8 })));
        }
        rigs
    }

    /// The cost of faces that are not in three-quarter view, and of eyelines that stray from the line.
    fn ill_seen(&self, back: Vec3) -> f32 {
        let off = |looking: Vec3, best: f32| {
            if looking == Vec3::ZERO { 0.0 } else { looking.dot(back).clamp(-1.0, 1.0).acos().to_degrees() - best }
        };
        let (size, is_reversed) = (self.study.size, self.proposal.angle == Some(CameraAngle::Reverse));
        let (best, slack) = match size.shows {
            _ if self.proposal.angle == Some(CameraAngle::Overhead) => return 0.0,
            _ if size.top < 1.0 => (size.top * 16.0, 18.0),
            _ if self.proposal.people.len() == 1 && size.shows < 1.0 => (THREE_QUARTERS, 30.0),
            _ => (THREE_QUARTERS + 10.0, 55.0),
        };
        let each = self.study.features.iter().map(|(chief, others)| {
            let others = others.iter().map(|it| (off(it.looking, best) / 70.0).powi(2)).sum::<f32>()
                / others.len().max(1) as f32;
            chief.map_or(0.0, |it| (off(it.looking, best) / slack).powi(2)) + others
        });
        let before = self.brief.continuity.last.as_ref().filter(|_| is_reversed).map(|last| last.lens(last.end));
        let unreversed =
            before.map_or(0.0, |lens| 4.0 + 4.0 * to_stage(lens.eye - lens.focus).normalize_or_zero().dot(back));
        each.sum::<f32>() / self.rushes.samples.len() as f32 + unreversed
    }

    /// The shot through its usual lens and, where there is no room to stand back, through wider ones, with their costs.
    pub fn lenses(&self, set_up: SetUp, outline: &[Spot]) -> Vec<(f32, Lens)> {
        let (size, aspect, is_tilted) = (self.study.size, self.brief.aspect, self.proposal.is_tilted);
        let is_crop = size.top < 1.0;
        let composition = Composition {
            aspect,
            headroom: (size.headroom + f32::from(is_tilted) * 0.02).max(self.brief.clear_above.min(0.7)),
            margin: if is_crop {
                Vec2::ZERO
            } else {
                Vec2::new(if self.proposal.past.is_some() { 0.1 } else { 0.07 }, 0.03)
            },
            lead: set_up.lead,
            sky: if size.shows < 1.0 && !is_crop { 0.25 } else { 0.5 },
        };
        let roll = if is_tilted { TILT * if set_up.lead < 0.0 { -1.0 } else { 1.0 } } else { 0.0 };
        if let Some(eye) = self.fixed_eye() {
            return vec![(0.0, Lens { roll, ..composition.frame_from(outline, eye) })];
        }
        let mut lenses = Vec::new();
        let wanted = size.lens * self.location.style.lens;
        for focal_length in lenses_from(wanted).take(6) {
            let lens = Lens { roll, ..composition.frame(outline, set_up.back, tangent(focal_length, aspect)) };
            let widening = (wanted / focal_length).ln().max(0.0);
            let standing = self.location.room.standing(to_stage(lens.eye));
            if !matches!(standing, Standing::Nowhere) {
                lenses.push((widening * (0.8 + widening * 3.0), lens));
            }
            // A wider lens is tried even where there is room, since it may be in front of what is in the way.
            if lenses.len() == 3 {
                break;
            }
        }
        lenses
    }

    fn pushes(&self) -> Option<f32> {
        let is_long =
            self.rushes.end - self.rushes.start > Time::millis(if self.rigour == Rigour::Obedient { 0 } else { 3000 });
        let reach = if self.proposal.situation == crate::calls::CALL { 2.5 * PUSH_IN } else { PUSH_IN };
        let is_free = self.fixed_eye().is_none() && (is_long || self.proposal.situation == crate::calls::CALL);
        (self.proposal.movement == Some(CameraMove::PushIn) && is_free && self.rushes.start < self.rushes.end)
            .then_some(reach)
    }

    pub fn travel(&self, lens: Lens, rig: Rig) -> Travel {
        if rig == Rig::Tripod && self.pushes().is_none() {
            return Travel(vec![lens]);
        }
        let last = (self.study.drift.len() - 1).max(1) as f32;
        let key = |(sample, &drift): (usize, &Vec3)| {
            let (drift, share) = (footlights_world::to_picture(drift), sample as f32 / last);
            let lens = match rig {
                Rig::Tripod => lens,
                Rig::Pan => Lens { focus: lens.focus + drift, ..lens },
                Rig::Track => Lens { eye: lens.eye + drift, focus: lens.focus + drift, ..lens },
            };
            let to_go = self.pushes().unwrap_or_default() * (1.0 - share.smoothstep(0.0, 1.0));
            blend([(lens, 1.0 + to_go), (Lens { eye: lens.focus, ..lens }, -to_go)])
        };
        Travel(self.study.drift.iter().enumerate().map(key).collect())
    }

    /// What the cut to a shot costs, or `None` if it would cross the line or be a jolt.
    pub fn continuity(&self, travel: &Travel) -> Option<f32> {
        let (Brief { continuity, aspect, axis, .. }, (start, people)) = (self.brief, &self.rushes.samples[0]);
        let (lens, room) = (travel.at(0.0), &self.location.room);
        let (eye, line) =
            (to_stage(lens.eye).truncate(), axis.and_then(|axis| continuity.line(axis, &self.location.tracks, *start)));
        let was_chief = continuity.last.as_ref().and_then(|last| last.subjects.first());
        let is_watched = |who: &PersonId| self.proposal.chief().is_none_or(|it| it == *who) || was_chief == Some(who);
        let heads = people.iter().filter(|it| is_watched(&it.who)).map(|person| person.head);
        let is_empty = people.is_empty().then(|| to_stage(lens.focus));
        let is_broken =
            line.is_some_and(|line| line.is_crossed(eye)) || continuity.jumps(&lens, heads.chain(is_empty), *aspect);
        // All else being equal the camera keeps to the audience's side, so that one line agrees with the next.
        let is_backstage = line.is_some_and(|line| {
            let [own, house] = [eye, room.seat().truncate()].map(|eye| off_the_line(line.ends, eye));
            own * house < 0.0 && own.abs().min(house.abs()) > NEUTRAL
        });
        let may_break = self.rigour == Rigour::Obedient || self.rushes.start == self.rushes.end;
        (may_break || !is_broken).then_some(f32::from(is_broken) * 4.0 + f32::from(is_backstage) * 1.5)
    }

    pub fn write_up(&self, travel: Travel, rig: Rig, verdict: Verdict) -> Shot {
        let (Rushes { start, end, samples, .. }, proposal) = (self.rushes, self.proposal);
        let mut subjects = proposal.people.clone();
        if proposal.size == MASTER {
            // With nobody in particular to look at, the eye goes to whoever is turned most towards it.
            let (chief, others) = &self.study.features[samples.len() / 2];
            let mut faces: Vec<_> = chief.iter().chain(others).filter(|it| it.is_face).collect();
            let eye = to_stage(travel.at(0.5).eye);
            faces.sort_by_key(|it| (it.looking.angle_between(eye - it.spot) * 100.0) as u32);
            let seen = self.study.features.iter().flat_map(|(_, others)| others);
            for who in faces.into_iter().chain(seen).filter_map(|face| face.owner) {
                subjects.extend((!subjects.contains(&who)).then_some(who));
            }
        }
        let way = self.study.drift[samples.len() - 1] - self.study.drift[0];
        let movement = match rig {
            Rig::Tripod => self.pushes().map(|_| CameraMove::PushIn),
            Rig::Pan if way.z.abs() > way.truncate().length() => Some(CameraMove::Tilt),
            Rig::Pan => Some(CameraMove::Pan),
            Rig::Track => Some(CameraMove::Track),
        };
        let mut cleared: Vec<_> = verdict.cleared.iter().copied().chain(proposal.viewer).collect();
        cleared.sort();
        Shot {
            situation: proposal.situation.to_owned(),
            things: proposal.spots.iter().copied().filter_map(Target::thing).collect(),
            axis: self.brief.axis,
            angles: proposal.angles().collect(),
            why: proposal.why.clone(),
            struck: verdict.struck(self.location),
            subjects,
            movement,
            cleared,
            ..Shot::bare(*start, *end, proposal.size, travel)
        }
    }
}
