//! Lays out a comic or a storyboard, with a scene on each thread.

use std::num::NonZeroUsize;

use footlights_camera::shoot;
use footlights_figure::rig::Skeleton;
use footlights_library::Library;
use footlights_motion::Player;
use footlights_page::Fonts;
use footlights_page::comic::{self, Breakdown, Comic, Commentary, Dummy, Edition, Head, Noise, STORYBOARD_ASPECT};
use footlights_world::{PersonId, PlayedScene, Time, Tracks, to_picture};
use glam::Quat;

use crate::crew::Crew;
use crate::production::Billed;
use crate::soundtrack::effects;
use crate::{Error, Size};

/// There are `commentaries` for all of the scenes or for none.
pub(super) fn comic(
    edition: Edition,
    scenes: &[Billed],
    commentaries: &[Commentary],
    fonts: &Fonts,
    library: &Library,
    threads: Option<NonZeroUsize>,
) -> Result<Comic, Error> {
    let break_down =
        |at: usize| Breakdown::new(scenes[at].1, &noises(scenes[at].1, library), commentaries.get(at), fonts, library);
    let dummy = Dummy::new(edition, each(scenes.len(), threads, break_down)?, fonts, library);
    let letter = |at: usize| {
        let (player, tracks) = (Player::new(scenes[at].1, library), Tracks::new(scenes[at].1));
        dummy.letter(at, &|who, time| head(&player, &tracks, who, time))
    };
    Ok(dummy.finish(each(scenes.len(), threads, letter)?))
}

pub(super) fn storyboard(
    edition: Edition,
    scenes: &[Billed],
    fonts: &Fonts,
    library: &Library,
    threads: Option<NonZeroUsize>,
) -> Result<Comic, Error> {
    let shot = |at: usize| (scenes[at].0, scenes[at].1, shoot(scenes[at].1, library, STORYBOARD_ASPECT));
    Ok(comic::storyboard(edition, &each(scenes.len(), threads, shot)?, fonts))
}

fn each<Made: Send>(
    count: usize,
    threads: Option<NonZeroUsize>,
    make: impl Fn(usize) -> Made + Sync,
) -> Result<Vec<Made>, Error> {
    let mut all = Vec::new();
    let keep = |made| {
        all.push(made);
        Ok(())
    };
    Crew::new(Size::THUMBNAIL, threads, count as u64)?.work(0..count, |_, at| make(at), keep)?;
    Ok(all)
}

/// Those of the film's sound effects that have a spelling, in order.
pub(crate) fn noises<'a>(scene: &PlayedScene, library: &'a Library) -> Vec<Noise<'a>> {
    let strokes = effects::of(scene, std::iter::empty(), library).into_iter();
    let spelt = strokes.filter_map(|(time, stroke)| {
        Some(Noise { time, spelt: stroke.sound.spelt.as_deref()?, loudness: stroke.sound.loudness + stroke.decibels })
    });
    let mut noises: Vec<_> = spelt.collect();
    noises.sort_by_key(|noise| noise.time);
    noises
}

/// A head as it will be drawn, which a bow or a stoop takes well away from where the blocking has it.
pub(crate) fn head(player: &Player, tracks: &Tracks, who: PersonId, time: Time) -> Option<Head> {
    let body = &tracks.scene().company[who.0].body;
    let radius = body.head_radius();
    if body.beast.is_some() {
        let turn = Quat::from_rotation_y(tracks.stance(who, time)?.facing.radians());
        return Some(Head { who, centre: to_picture(tracks.head(who, time)?), radius, turn, is_blinking: false });
    }
    let (pose, rest) = (player.pose_at(who, time)?, Skeleton::of(body));
    let joint = pose.joints.head;
    let centre = joint.position + joint.rotation * (rest.head_centre - rest.joints.head);
    Some(Head { who, centre, radius, turn: joint.rotation, is_blinking: pose.face.blink > 0.15 })
}
