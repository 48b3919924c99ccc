//! Takes the shots that a writer asks for.

use footlights_mesh::Lens;
use footlights_world::{CameraAngle, CameraCall, CameraMove, Target, Time, to_picture, to_stage};
use glam::{FloatExt, Vec3};

use crate::Shot;
use crate::cinematographer::{Brief, Rigour};
use crate::director::Moment;
use crate::editor::Editor;
use crate::location::Location;
use crate::proposal::{FULL, INSERT, MASTER, MEDIUM, Proposal};
use crate::shot::{Travel, blend};
use crate::study::Rushes;

pub(crate) const CALL: &str = "call";
const OVER_SHOULDER: &str = "over-shoulder";
const TWO_SHOT: &str = "two-shot";
/// A picture that costs this much has its subject hidden for most of its length.
const HOPELESS: f32 = 24.0;
/// The longest that the camera takes to come to a new subject.
const ARRIVING: Time = Time::millis(2000);

impl<'a> Location<'a> {
    pub fn call_at(&self, time: Time) -> Option<&'a CameraCall> {
        self.scene.camera_calls.iter().find(|call| (call.start..call.end).contains(&time))
    }

    /// What a call comes to. What it leaves unsaid is taken from the `moment` that it falls on.
    pub fn proposal_of(&self, call: &'a CameraCall, moment: Option<&Moment>, time: Time) -> Proposal<'a> {
        let seen = call.viewer.and_then(|viewer| self.tracks.gaze(viewer, time)).filter(|_| call.subjects.is_empty());
        let targets = || call.subjects.iter().copied().chain(seen);
        let mut people: Vec<_> = targets().filter_map(Target::person).collect();
        let mut spots: Vec<_> = targets().filter(|it| !matches!(it, Target::Person(_))).collect();
        let size = call.size.as_deref();
        let parties =
            moment.into_iter().flat_map(|moment| moment.who.into_iter().chain(moment.with)).chain(self.present(time));
        let wanted = match size {
            Some(TWO_SHOT | OVER_SHOULDER) => 2,
            Some(MASTER) => 0,
            None if matches!(call.angle, Some(CameraAngle::High | CameraAngle::Overhead)) => 0,
            None if call.viewer.is_none() && call.angle != Some(CameraAngle::Reverse) && moment.is_none() => 0,
            _ => usize::from(spots.is_empty()),
        };
        for who in parties.filter(|&who| Some(who) != call.viewer) {
            people.extend((people.len() < wanted && !people.contains(&who)).then_some(who));
        }
        if let Some(viewer) = call.viewer.filter(|_| people.is_empty() && spots.is_empty()) {
            let ahead = self.tracks.head(viewer, time).zip(self.tracks.looking(viewer, time));
            spots.extend(ahead.map(|(head, facing)| Target::Spot(head + (facing.direction() * 2.5).extend(-0.3))));
        }
        let is_moving = moment.is_some_and(|it| it.nature == crate::director::Nature::Action)
            || call.movement == Some(CameraMove::Track);
        let size = match (size, people.len()) {
            (Some(size), _) if !people.is_empty() || size == MASTER => size,
            (_, 0) if spots.is_empty() => MASTER,
            (_, 0)
                if spots.iter().all(|it| it.thing().is_some_and(|it| self.scene.set.things[it.0].grip.is_some())) =>
            {
                INSERT
            }
            (_, 0) => FULL,
            _ if is_moving || call.movement == Some(CameraMove::PullBack) => FULL,
            (_, 1) => MEDIUM,
            (_, 2) => TWO_SHOT,
            _ => FULL,
        };
        Proposal {
            size,
            past: people.pop_if(|_| size == OVER_SHOULDER && wanted == 2).filter(|_| !people.is_empty()),
            people,
            spots,
            viewer: call.viewer.filter(|&viewer| self.tracks.on_stage(viewer, time)),
            angle: call.angle.filter(|&angle| angle != CameraAngle::Tilted),
            is_tilted: call.angle == Some(CameraAngle::Tilted),
            movement: call.movement,
            situation: CALL,
            why: format!("It was asked for: \"{}\".", call.words),
            ..Proposal::default()
        }
    }

    /// The shot as well as it can be had.
    pub fn insist(&self, proposal: &Proposal<'a>, rushes: &Rushes, brief: &Brief) -> Option<Shot> {
        [Rigour::Strict, Rigour::Obedient].into_iter().find_map(|rigour| self.frame(proposal, rushes, brief, rigour))
    }
}

impl<'a> Editor<'_, 'a> {
    pub fn obey(&mut self, call: &'a CameraCall, moments: &[Moment], start: Time, end: Time) {
        let location = self.location;
        let overlap = |moment: &&Moment| moment.end.min(end) - moment.start.max(start);
        let moment = moments.iter().filter(|it| it.who.is_some() && overlap(it) > Time::ZERO).max_by_key(overlap);
        let proposal = location.proposal_of(call, moment, start.towards(end, 0.5));
        let rushes = Rushes::new(location, start, end, proposal.people.iter().copied().chain(proposal.viewer));
        let axis = moment
            .and_then(Moment::axis)
            .filter(|axis| proposal.viewer.is_none() && axis.iter().any(|&who| proposal.shows(who)));
        let before =
            self.shots.last().filter(|it| it.picture.is_none() && it.struck.is_empty()).map(|last| last.lens(last.end));
        let swings = matches!(call.movement, Some(CameraMove::Pan | CameraMove::Tilt));

        // A pan goes on from the shot before, with no cut, if its subject can be seen from there.
        let uncut = before.filter(|_| swings).and_then(|before| {
            let brief = Brief { eye: Some(to_stage(before.eye)), continuity: &Default::default(), ..self.brief(None) };
            let (cost, shot) = location.frame_at_a_cost(&proposal, &rushes, &brief, Rigour::Obedient)?;
            (cost < HOPELESS).then_some(shot)
        });
        let placed = call.eye.and_then(|eye| {
            let brief = Brief { eye: Some(eye), continuity: &Default::default(), ..self.brief(None) };
            location.frame(&proposal, &rushes, &brief, Rigour::Obedient)
        });
        let shot = placed.or(uncut).or_else(|| location.insist(&proposal, &rushes, &self.brief(axis)));
        let mut shot = shot.unwrap_or_else(|| self.view_from_the_house(&proposal, start, end));
        if let Some(opening) = call.movement.and_then(|movement| opening_of(movement, &shot, before)) {
            shot.travel = arriving(opening, &shot);
            shot.movement = call.movement;
        }
        // The director's place holds even where no cinematographer would stand.
        if let Some(eye) = call.eye {
            shot.travel.0.iter_mut().for_each(|lens| *lens = seen_from(to_picture(eye), *lens));
        }
        shot.picture.clone_from(&call.picture);
        self.hormones.remember(&proposal, None, end);
        self.add(shot);
    }
}

/// A lens that shows as much of the same subject from another place.
fn seen_from(eye: Vec3, lens: Lens) -> Lens {
    let height = lens.eye.distance(lens.focus) * (lens.field / 2.0).tan();
    Lens { eye, field: (2.0 * height.atan2(eye.distance(lens.focus))).min(1.6), ..lens }
}

/// Where a move that was asked for starts from, unless the shot makes it already.
fn opening_of(movement: CameraMove, shot: &Shot, before: Option<Lens>) -> Option<Lens> {
    let lens = shot.lens(shot.start);
    let (distance, right) = (lens.eye.distance(lens.focus), lens.rotation() * Vec3::X);
    let height = distance * (lens.field / 2.0).tan() * 2.0;
    let elsewhere = before.filter(|it| {
        it.focus.distance(lens.focus) > height * 0.4 && (it.focus - lens.eye).angle_between(lens.focus - lens.eye) < 1.7
    });
    match (movement, elsewhere) {
        (CameraMove::Pan | CameraMove::Tilt, _) if before.is_some_and(|it| it.eye.distance(lens.eye) < 1e-3) => before,
        (CameraMove::Pan | CameraMove::Tilt, Some(before)) => Some(Lens { focus: before.focus, ..lens }),
        _ if shot.movement == Some(movement) => None,
        (CameraMove::Pan, _) => Some(Lens { focus: lens.focus - right * height * 1.5, ..lens }),
        (CameraMove::Tilt, _) => {
            let feet = (lens.focus * Vec3::new(1.0, 0.0, 1.0)) + to_picture(Vec3::Z * 0.3);
            Some(Lens { focus: if lens.focus.y > 1.0 { feet } else { lens.focus + Vec3::Y }, ..lens })
        }
        (CameraMove::Track, _) => {
            Some(Lens { eye: lens.eye.lerp(lens.focus, 0.1) - right * 0.5, focus: lens.focus - right * 0.5, ..lens })
        }
        (CameraMove::PullBack, _) => {
            let focus = before
                .map(|it| it.focus)
                .filter(|it| it.distance(lens.focus) < height)
                .unwrap_or(lens.focus + Vec3::Y * height * 0.2);
            Some(Lens { eye: focus + (lens.eye - lens.focus) * 0.42, focus, ..lens })
        }
        // Where there is no room to go back and come in, it zooms.
        (CameraMove::PushIn, _) => Some(Lens { field: (lens.field * 1.5).min(1.6), ..lens }),
    }
}

/// The travel of a shot that eases into its own from another lens.
fn arriving(from: Lens, shot: &Shot) -> Travel {
    let length = shot.end - shot.start;
    let (keys, arrived) =
        ((length.seconds() * 8.0).clamp(8.0, 400.0) as usize, shot.start + ARRIVING.min(length.scaled(0.7)));
    let key = |key: usize| {
        let time = shot.start + length.scaled(key as f32 / keys as f32);
        let eased = time.share_of(shot.start, arrived).smoothstep(0.0, 1.0);
        blend([(shot.lens(time), eased), (from, 1.0 - eased)])
    };
    Travel((0..=keys).map(key).collect())
}
