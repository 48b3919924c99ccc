//! How alike two stagings of one script are, by Talbot's method (Directing Virtual Humans, section 6.2).

use std::ops::AddAssign;

use footlights_world::{Facing, Footprint, Time};
use serde::Serialize;

use crate::{Frame, Mean, Pose, Spacing, Trace, part_of};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Comparison {
    /// With the staging stretched to the length of the reference.
    pub by_time: Likeness,
    /// With each speech stretched on its own, so that pace does not count. `None` if they count speeches differently.
    pub by_speech: Option<Likeness>,
    /// The reference's, each by speech if that can be done.
    pub characters: Vec<CharacterLikeness>,
    pub staging: Summary,
    pub reference: Summary,
}

/// Means over every character of the reference in every frame of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Likeness {
    /// The percentage that are in the same ninth of the stage, or both off it.
    pub position: Mean,
    /// The percentage that look towards the same side of the stage.
    pub gaze: Mean,
    /// Metres between the two, while both are on stage.
    pub distance: Mean,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CharacterLikeness {
    pub name: String,
    /// Whether the staging has anyone of that name. If not, they never match.
    pub is_in_both: bool,
    #[serde(flatten)]
    pub likeness: Likeness,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Summary {
    pub length: Time,
    pub speeches: usize,
    #[serde(flatten)]
    pub spacing: Spacing,
}

impl Comparison {
    pub fn of(staging: &Trace, reference: &Trace) -> Self {
        let parts: Vec<_> = reference.cast.iter().map(|name| part_of(name, &staging.cast)).collect();
        let summaries = [staging, reference].map(Summary::of);
        let by_time = likenesses(stretch(&staging.frames, &reference.frames), &parts);
        let speeches = reference.frames.chunk_by(|one, next| one.speech == next.speech);
        let by_speech = (summaries[0].speeches == summaries[1].speeches).then(|| {
            likenesses(speeches.flat_map(|theirs| stretch(speech(&staging.frames, theirs[0].speech), theirs)), &parts)
        });
        let each = reference.cast.iter().zip(&parts).zip(by_speech.as_ref().unwrap_or(&by_time));
        let characters = each
            .map(|((name, part), &likeness)| CharacterLikeness {
                name: name.clone(),
                is_in_both: part.is_some(),
                likeness,
            })
            .collect();
        let [staging, reference] = summaries;
        Self { by_time: total(&by_time), by_speech: by_speech.as_deref().map(total), characters, staging, reference }
    }
}

impl Summary {
    fn of(Trace { frames, .. }: &Trace) -> Self {
        let length = frames.first().zip(frames.last()).map(|(first, last)| last.time - first.time);
        let speeches = frames.last().map_or(0, |last| last.speech);
        Self { length: length.unwrap_or_default(), speeches, spacing: Spacing::of(frames, None) }
    }
}

/// The frames of a speech; or for one that is over between two frames, the next.
fn speech(frames: &[Frame], number: usize) -> &[Frame] {
    let start = frames.partition_point(|frame| frame.speech < number).min(frames.len().saturating_sub(1));
    let end = frames.partition_point(|frame| frame.speech <= number).max(start + 1);
    frames.get(start..end).unwrap_or_default()
}

/// Pairs each of `theirs` with the one that is as far through `ours`.
fn stretch<'a>(ours: &'a [Frame], theirs: &'a [Frame]) -> impl Iterator<Item = (&'a Frame, &'a Frame)> {
    let middle = |at: usize| (2 * at + 1) * ours.len() / (2 * theirs.len());
    theirs.iter().enumerate().filter_map(move |(at, frame)| Some((ours.get(middle(at))?, frame)))
}

/// For each of the reference's cast, whose places in the staging's are `parts`.
fn likenesses<'a>(frames: impl Iterator<Item = (&'a Frame, &'a Frame)>, parts: &[Option<usize>]) -> Vec<Likeness> {
    let mut likenesses = vec![Likeness::default(); parts.len()];
    for (ours, theirs) in frames {
        for real in &theirs.poses {
            let (likeness, own) = (&mut likenesses[real.who], parts[real.who].and_then(|who| ours.pose(who)));
            let percent = |is_same: &dyn Fn(&Pose) -> bool| if own.is_some_and(is_same) { 100.0 } else { 0.0 };
            likeness.position.add(percent(&|own| cell(own, ours.floor) == cell(real, theirs.floor)));
            likeness.gaze.add(percent(&|own| quadrant(own.facing) == quadrant(real.facing)));
            if let Some(own) = own.filter(|own| own.on_stage && real.on_stage) {
                likeness.distance.add(own.at.distance(real.at));
            }
        }
    }
    likenesses
}

fn total(likenesses: &[Likeness]) -> Likeness {
    let mut total = Likeness::default();
    likenesses.iter().for_each(|&likeness| total += likeness);
    total
}

/// Which third across and which third deep, each from -1 to 1. A line of the grid belongs to the outer third.
fn cell(pose: &Pose, floor: Footprint) -> Option<[i8; 2]> {
    let third = |share: f32| if share.abs() < 1.0 / 3.0 - 1e-6 { 0 } else { share.signum() as i8 };
    pose.on_stage.then(|| ((pose.at - floor.centre) / floor.half).to_array().map(third))
}

fn quadrant(facing: Facing) -> u8 {
    (facing.turned(45.0).0 / 90.0) as u8 % 4
}

impl AddAssign for Likeness {
    fn add_assign(&mut self, other: Self) {
        self.position += other.position;
        self.gaze += other.gaze;
        self.distance += other.distance;
    }
}
