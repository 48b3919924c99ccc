//! Times the whole job of filming the example at 1280 by 720: reading, staging, drawing and encoding.
//!
//! `cargo bench --bench film` films all of it, and `cargo bench --bench film -- 20` its first 20 seconds.

use std::error::Error;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use footlights::{FilmOptions, Play, Production, ProductionOptions, Voices};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/the-reading-of-the-will.fountain");

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = FilmOptions::default();
    options.voices = Voices::none();
    options.to = std::env::args().find_map(|argument| argument.parse().ok()).map(Duration::from_secs);
    let (mut file, mut frames, started) = (tempfile::tempfile()?, 0.0, Instant::now());
    let production = Production::new(Play::open(EXAMPLE)?, ProductionOptions::default())?;
    production.film(&options, &mut file, |progress| {
        frames = progress.done as f64;
        ControlFlow::Continue(())
    })?;

    let (spent, length) = (started.elapsed().as_secs_f64(), frames / f64::from(options.frames_a_second));
    println!("{frames} frames of {}, {length:.1} s of film, made in {spent:.1} s", options.size);
    println!("{:8.2} times real time", length / spent);
    if let Some((cpu, peak)) = usage() {
        println!("{:8.1} CPU ms a frame", cpu.as_secs_f64() * 1e3 / frames);
        println!("{:8.0} MB of memory at the peak", peak as f64 / 1e6);
    }
    println!("{:8.2} Mbit of file a second", file.metadata()?.len() as f64 * 8e-6 / length);
    Ok(())
}

/// The CPU time that this process has had, and the most bytes that it has held.
#[cfg(unix)]
fn usage() -> Option<(Duration, u64)> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_SELF).ok()?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Some((Duration::from_micros(microseconds as u64), usage.max_rss() as u64 * unit))
}

#[cfg(not(unix))]
fn usage() -> Option<(Duration, u64)> {
    None
}
