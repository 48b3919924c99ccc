//! Times the shots and transitions that are asked for, and finds what they are of.
//!
//! `reach` puts each on the intent that it starts with, and a release on the one that it ends before. The scene waits
//! until a shot has been seen, which is how one with nothing under it gets a beat of its own.

mod off_screen;
mod reach;

use footlights_script::{Diagnostic, Voice};
use footlights_world::{
    CameraCall, CameraCue, CameraOrder, Framing, Light, LightChange, Origin, PersonId, Reference, Target, Time, Tracks,
    Transition, TransitionKind, Whereabouts,
};

pub(crate) use self::reach::attach;
use crate::boards::Boards;
use crate::interpret::Hitch;

/// The least that a shot lasts, one that moves, and a picture.
const GLANCE: Time = Time::millis(2000);
const MOVE: Time = Time::millis(3000);
const PICTURE: Time = Time::millis(3000);
const FADE: Time = Time::millis(1200);
const DARK: Time = Time::millis(300);
/// How long the scene waits as a new picture dissolves in.
const DISSOLVE: Time = Time::millis(750);
/// A shot of a group is framed on no more of its members.
const MOST_MEMBERS: usize = 40;

/// Divides the cues that follow all the action into those that take time and the transitions into the next scene.
pub(crate) fn split_closing(cues: &[CameraCue]) -> (&[CameraCue], &[CameraCue]) {
    cues.split_at(cues.iter().rposition(|cue| cue.framing().is_some()).map_or(0, |last| last + 1))
}

/// Whether a cue is a shot or a transition of the script's own. A pin leaves the timing of the play alone.
pub(crate) fn is_written_cut(cue: &CameraCue) -> bool {
    cue.order != CameraOrder::Release && cue.framing().is_none_or(|framing| framing.pinned.is_none())
}

impl Boards {
    /// Carries out the cues that come before something which is due at `time`. Returns when that may start.
    pub fn cue_camera(&mut self, cues: &[CameraCue], mut time: Time) -> Time {
        // A scene opens on its first shot, and not on one that is cut short by it.
        let mut is_opening = self.scene.beats.is_empty() && self.scene.camera_calls.is_empty();
        let mut fade: Option<Origin> = None;
        for CameraCue { order, origin } in cues.iter().filter(|cue| starts_at_letter(cue) == 0) {
            time = self.end_shot(time);
            let now = if is_opening { Time::ZERO } else { time };
            match order {
                CameraOrder::Release => {}
                CameraOrder::Shot(framing) => {
                    time = fade.take().map_or(time, |origin| self.fade_in(time, origin));
                    self.start_shot(framing, *origin, now);
                    is_opening = false;
                }
                CameraOrder::Transition(TransitionKind::FadeOut) if is_opening || fade.is_some() => {}
                CameraOrder::Transition(TransitionKind::FadeOut) => {
                    (time, fade) = ((time + FADE + DARK).on_grid(), Some(*origin));
                    self.fade_out(time, *origin);
                }
                CameraOrder::Transition(TransitionKind::FadeIn) => {
                    if fade.take().is_none() {
                        let to = Light::Level(0.0);
                        self.scene.lights.push(LightChange { start: now, end: now, to, origin: Origin::default() });
                    }
                    time = time.max(self.fade_in(now, *origin));
                }
                // The picture is black, and there is nothing to cut or to dissolve from.
                CameraOrder::Transition(_) if fade.is_some() => {}
                &CameraOrder::Transition(kind) => {
                    self.scene.transitions.push(Transition { at: now, kind, origin: *origin });
                    time = if kind == TransitionKind::Dissolve { time.max(now + DISSOLVE).on_grid() } else { time };
                }
            }
        }
        fade.map_or(time, |origin| self.fade_in(time, origin))
    }

    /// Starts the shots that are pinned to words in the middle of a line, which is the one at `index` if it was said.
    pub fn cut_on_words(&mut self, cues: &[CameraCue], index: usize) {
        for cue in cues.iter().filter(|cue| starts_at_letter(cue) > 0) {
            let Some((line, framing)) = self.scene.lines.get(index).zip(cue.framing()) else { continue };
            let time = line.time_of_letter(starts_at_letter(cue)).on_grid();
            self.shot_seen_by = self.shot_seen_by.map(|_| time);
            let time = self.end_shot(time);
            self.start_shot(framing, cue.origin, time);
        }
    }

    /// Ends the scene at `end` with the transitions among `cues`.
    pub fn close_with(&mut self, cues: &[CameraCue], end: Time) {
        for CameraCue { order, origin } in cues {
            match *order {
                CameraOrder::Transition(TransitionKind::FadeOut) => self.fade_out(end, *origin),
                CameraOrder::Transition(kind) => {
                    self.scene.transitions.push(Transition { at: end, kind, origin: *origin })
                }
                _ => {}
            }
        }
    }

    /// Ends the last shot with the scene, and gives up on any subject that turns out not to be seen in its shot.
    pub fn finish_camera_calls(&mut self) {
        let (mut calls, length) = (std::mem::take(&mut self.scene.camera_calls), self.scene.length);
        if let Some(last) = calls.last_mut().filter(|_| self.shot_seen_by.is_some()) {
            last.end = length;
        }
        calls.retain(|call| call.start < call.end);
        self.scene.transitions.retain(|transition| transition.at <= length);
        self.scene.transitions.sort_by_key(|transition| transition.at);
        if calls.is_empty() && self.scene.lines.iter().all(|line| line.voice != Voice::OffStage) {
            return;
        }
        let tracks = Tracks::new(&self.scene);
        let mut notes = Vec::new();
        calls.retain_mut(|call| {
            let moments = (1..8u8).map(|eighth| call.start.towards(call.end, f32::from(eighth) / 8.0));
            let is_there = |target: Target, time| match target {
                Target::Person(who) => tracks.on_stage(who, time),
                Target::Thing(thing) => match tracks.whereabouts(thing, time) {
                    Whereabouts::Held { by, .. } => tracks.on_stage(by, time),
                    whereabouts => matches!(whereabouts, Whereabouts::Resting { .. }),
                },
                _ => true,
            };
            let is_missing = |target: &mut Target| !moments.clone().any(|time| is_there(*target, time));
            let missing: Vec<_> = call.subjects.extract_if(.., is_missing).collect();
            let blind = call.viewer.map(Target::Person).filter(|viewer| is_missing(&mut viewer.clone()));
            let Some(lost) = blind.or(missing.first().copied().filter(|_| call.subjects.is_empty())) else {
                return true;
            };
            let message =
                format!("{} is not in sight here, so the shot \"{}\" is not taken", self.phrase(lost), call.words);
            let hint = if lost.thing().is_some() { "have someone take it out first" } else { "bring them on first" };
            notes.push(Diagnostic::warning(call.origin.span, message).with_hint(hint));
            false
        });
        off_screen::add_listeners(&mut calls, &self.scene, &tracks);
        self.notes.extend(notes);
        self.scene.camera_calls = calls;
    }

    /// Ends any shot that is running at `time`, or as soon after as it has been seen. Returns when that is.
    fn end_shot(&mut self, time: Time) -> Time {
        let Some((seen, call)) = self.shot_seen_by.take().zip(self.scene.camera_calls.last_mut()) else { return time };
        call.end = time.max(seen).max(call.start).on_grid();
        call.end
    }

    fn start_shot(&mut self, framing: &Framing, origin: Origin, start: Time) {
        let (subjects, viewer) = match self.bind_framing(framing) {
            Ok(bound) => bound,
            Err(hitch) => {
                let outcome = format!("the shot \"{}\" is not taken", framing.words);
                return self.notes.push(hitch.with_outcome(&outcome, origin.span));
            }
        };
        let Framing { size, angle, movement, picture, words, pinned, .. } = framing.clone();
        let least = match (&picture, movement) {
            (Some(_), _) => PICTURE,
            // A pin does not hold up the line after its own.
            _ if pinned.is_some() => Time::ZERO,
            (_, Some(_)) => MOVE,
            _ => GLANCE,
        };
        let start = self.scene.camera_calls.last().map_or(start, |last| last.end.max(start));
        self.shot_seen_by = Some(start + least);
        let call = CameraCall {
            start,
            end: start,
            size,
            subjects,
            viewer,
            angle,
            movement,
            picture,
            eye: framing.eye,
            words,
            origin,
        };
        self.scene.camera_calls.push(call);
    }

    /// The subjects of a shot, with anyone whose shoulder it is over last, and its viewer.
    fn bind_framing(&self, framing: &Framing) -> Result<(Vec<Target>, Option<PersonId>), Hitch> {
        let person =
            |name: &String| self.person_called(name).ok_or_else(|| Hitch::new(format!("{name} is not in this scene")));
        let [viewer, shoulder] = [&framing.viewer, &framing.shoulder].map(|name| name.as_ref().map(person).transpose());
        let (viewer, shoulder) = (viewer?, shoulder?);
        let vantage = viewer.or(shoulder);
        let last_to_act = self.scene.steps.last().map(|step| step.actor);
        let mut subjects = Vec::new();
        for subject in &framing.subjects {
            match subject {
                Reference::Group(group) => {
                    let members = self.people_called(&group.members);
                    let apart = members.len().div_ceil(MOST_MEMBERS).max(1);
                    subjects.extend(members.into_iter().step_by(apart).map(Target::Person));
                }
                _ => subjects.push(self.bind_for_camera(subject, vantage.or(last_to_act))?),
            }
        }
        subjects.retain(|&subject| Some(subject) != vantage.map(Target::Person));
        if let Some(who) = vantage.filter(|_| subjects.is_empty()) {
            let looked_at = self.scene.gazes.iter().rfind(|gaze| gaze.who == who).and_then(|gaze| gaze.target);
            let looked_at = looked_at.filter(|target| matches!(target, Target::Person(_) | Target::Thing(_)));
            subjects.extend(looked_at.or(self.partner_of(who).map(Target::Person)));
        }
        subjects.extend(shoulder.map(Target::Person));
        Ok((subjects, viewer))
    }

    /// A fade is a change of light like any other, so that the prompt book calls it and every picture shows it.
    fn fade_out(&mut self, end: Time, origin: Origin) {
        let (start, to) = ((end - FADE - DARK).max(Time::ZERO), Light::Level(0.0));
        self.scene.lights.push(LightChange { start, end: (end - DARK).max(start), to, origin });
        self.scene.transitions.push(Transition { at: end, kind: TransitionKind::FadeOut, origin });
    }

    /// Returns when there is light enough for the scene to go on.
    fn fade_in(&mut self, start: Time, origin: Origin) -> Time {
        self.scene.lights.push(LightChange { start, end: start + FADE, to: Light::Level(1.0), origin });
        self.scene.transitions.push(Transition { at: start, kind: TransitionKind::FadeIn, origin });
        (start + FADE.scaled(0.75)).on_grid()
    }
}

fn starts_at_letter(cue: &CameraCue) -> usize {
    cue.framing().and_then(|framing| framing.pinned).map_or(0, |pinning| pinning.letters)
}
