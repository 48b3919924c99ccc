//! Compares the cost of refining and posing with that of the whole of a silent film, on one thread.
//!
//! `cargo bench --bench acting` takes the example that has the most business in it.

use std::error::Error;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Instant;

use footlights::{FilmOptions, Play, Production, ProductionOptions, Report};
use footlights_library::Library;
use footlights_motion::Player;
use footlights_world::{PersonId, Time};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/the-last-bun.fountain");

fn main() -> Result<(), Box<dyn Error>> {
    let production = Production::new(Play::open(EXAMPLE)?, ProductionOptions::default())?;
    let (_, refining) = timed(|| production.length());

    let mut options = FilmOptions::default();
    options.threads = Some(NonZeroUsize::MIN);
    let mut file = tempfile::tempfile()?;
    let (filmed, filming) = timed(|| production.film(&options, &mut file, |_| ControlFlow::Continue(())));
    filmed?;

    let mut saved = Vec::new();
    production.write(Report::PerformanceJson, &mut saved)?;
    let (mut posing, mut skinning) = (0.0, 0.0);
    for scene in &footlights_export::performance::load(&saved)?.scenes {
        let (player, planning) = timed(|| Player::new(scene, Library::builtin()));
        let frames = (0..).map(|frame| Time::of_frame(frame, options.frames_a_second));
        let frames = frames.take_while(|&time| time < scene.length);
        let pose = |time| (0..scene.company.len()).for_each(|who| _ = black_box(player.pose_at(PersonId(who), time)));
        posing += planning + timed(|| frames.clone().for_each(pose)).1;
        skinning += planning + timed(|| frames.for_each(|time| drop(black_box(player.scene_at(time))))).1;
    }

    let whole = refining + filming;
    println!("{whole:.1} s for a film of {}", options.size);
    for (what, seconds) in
        [("casting, refining and blocking", refining), ("posing", posing), ("posing and skinning", skinning)]
    {
        println!("{:6.2}% {what}", 100.0 * seconds / whole);
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}
