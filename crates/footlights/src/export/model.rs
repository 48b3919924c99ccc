//! The whole production as an animated model.

use std::io::Write;
use std::ops::ControlFlow;

use footlights_export::Animation;
use footlights_mesh::{Node, Role, Travel};
use footlights_motion::{Moment, Player};
use footlights_world::{PersonId, PlayedScene, Time};
use glam::Affine3A;

use super::cameras;
use crate::crew::Crew;
use crate::projection::{Clock, Projection};
use crate::{Error, Progress, Size};

/// The format's times are too coarse after this to cut between two frames.
const MOST_MINUTES: u64 = 60;
/// One for each frame that each person is in.
const MOST_POSES: usize = 1_000_000;
const MOST_MEBIBYTES: usize = 256;

pub fn write(
    projection: &Projection,
    out: impl Write,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<(), Error> {
    let Projection { production, options, scenes, clock } = projection;
    check_limits(projection)?;
    let (mut file, frames) = (Animation::default(), clock.frames());
    // Nothing is drawn, so the easels may as well be small.
    let mut crew = Crew::new(Size::THUMBNAIL, options.threads, frames)?;
    let takes = cameras::takes(projection);
    file.add(&cameras::all(&takes, options.size.aspect()), None);
    Progress::new(0, frames, None).tell(&mut progress)?;

    for &(opens, scene) in scenes {
        let (player, moments) = (Player::new(scene, production.library()), moments(clock, opens, scene));
        let stage = file.add(&[stage(clock, opens, scene)], None).pop();
        let (company, first) = (scene.company.len(), clock.frames_before(opens));
        let cheats: Vec<_> = takes.iter().filter(|it| it.scene == scene.number).map(|it| it.cheat.clone()).collect();
        let record = |part: usize| match part.checked_sub(1) {
            None => player.record_set(&moments, &cheats),
            Some(who) => player.record_person(PersonId(who), &moments, &cheats),
        };
        crew.work(
            0..=company,
            |_, part| (part, record(part)),
            |(part, nodes)| {
                file.add(&nodes, stage);
                if file.size() > MOST_MEBIBYTES << 20 {
                    return Err(Error::TooMuch(format!("an animated model may be up to {MOST_MEBIBYTES} MiB")));
                }
                Progress::new(first + (moments.len() * (part + 1) / (company + 1)) as u64, frames, None)
                    .tell(&mut progress)
            },
        )?;
    }
    Ok(file.finish(production.play.title().unwrap_or("Performance"), clock.seconds_at(frames), out)?)
}

fn check_limits(Projection { production, scenes, clock, .. }: &Projection) -> Result<(), Error> {
    if clock.frames() > MOST_MINUTES * 60 * u64::from(clock.frames_a_second) {
        return Err(Error::TooMuch(format!("an animated model may run for up to {MOST_MINUTES} minutes")));
    }
    let mut poses = 0;
    for &(opens, scene) in scenes {
        let (player, moments) = (Player::new(scene, production.library()), moments(clock, opens, scene));
        for who in (0..scene.company.len()).map(PersonId) {
            poses += player.appearances(who, &moments);
            if poses > MOST_POSES {
                let limit = format!("an animated model may have up to {MOST_POSES} poses");
                return Err(Error::TooMuch(format!("{limit}, which is one for each person in each frame")));
            }
        }
    }
    Ok(())
}

fn moments(clock: &Clock, opens: Time, scene: &PlayedScene) -> Vec<Moment> {
    let frames = clock.frames_before(opens)..clock.frames_before(opens + scene.length);
    frames.map(|frame| Moment { clock: clock.seconds_at(frame), time: clock.time_of(frame) - opens }).collect()
}

/// The node that holds all of a scene, and is hidden while another plays.
fn stage(clock: &Clock, opens: Time, scene: &PlayedScene) -> Node {
    let (first, end) = (clock.frames_before(opens), clock.frames_before(opens + scene.length));
    let changes = [
        (first > 0 || first == end).then_some((0.0, None)),
        (first < end).then_some((clock.seconds_at(first), Some(Affine3A::IDENTITY))),
        (end < clock.frames()).then_some((clock.seconds_at(end), None)),
    ];
    let travel: Travel = changes.into_iter().flatten().collect();
    Node::new(format!("Scene {} {}", scene.number, scene.heading).trim_end(), travel, Role::Holder)
}
