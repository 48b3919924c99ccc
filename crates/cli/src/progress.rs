//! Tells how long work is getting on: a bar in a terminal, and an occasional line in a log.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use footlights::Progress;
use indicatif::ProgressBar;

use crate::seconds::in_words;
use crate::terminal;

/// A film that runs longer than this is worth a word before it is waited for.
const LONG_FILM: Duration = Duration::from_secs(5 * 60);
/// How long the work is timed before its end is foretold.
const TRIAL: Duration = Duration::from_secs(4);
const BETWEEN_LOG_LINES: Duration = Duration::from_secs(30);

/// For work that is counted in pages or stories.
pub struct Counter {
    bar: ProgressBar,
    doing: &'static str,
    last_said: Instant,
}

impl Counter {
    /// `doing` comes before "3 of 20".
    pub fn new(doing: &'static str) -> Self {
        let bar = terminal::progress_bar("{msg} {pos} of {len} {wide_bar:.yellow} {eta} left").with_message(doing);
        Self { bar, doing, last_said: Instant::now() }
    }

    pub fn show(&mut self, done: usize, all: usize) -> ControlFlow<()> {
        self.bar.set_length(all as u64);
        self.bar.set_position(done as u64);
        if self.bar.is_hidden() && self.last_said.elapsed() >= BETWEEN_LOG_LINES {
            terminal::say(&format!("{} {done} of {all}.", self.doing));
            self.last_said = Instant::now();
        }
        ControlFlow::Continue(())
    }

    /// Clears it away, and says how long the work took.
    pub fn finish(self) -> String {
        self.bar.finish_and_clear();
        in_words(self.bar.elapsed())
    }
}

/// For work that is counted in frames.
pub struct Meter {
    bar: ProgressBar,
    frames_a_second: u32,
    scenes: usize,
    /// Of the film.
    length: Duration,
    started: Instant,
    /// When the first frame was done. The setting up before it is no guide to the pace.
    rolling: Instant,
    last_said: Option<Instant>,
    /// How many lines have been spoken, and how many have come from the cache.
    lines: (u64, u64),
    frames_reused: u64,
}

impl Meter {
    pub fn new(frames_a_second: u32, scenes: usize) -> Self {
        let bar = terminal::progress_bar("Filming {wide_bar:.yellow} {percent:>3}%  {msg:<20}");
        let now = Instant::now();
        Self {
            bar,
            frames_a_second,
            scenes,
            length: Duration::ZERO,
            started: now,
            rolling: now,
            last_said: None,
            lines: (0, 0),
            frames_reused: 0,
        }
    }

    pub fn show(&mut self, Progress { done, frames, lines_spoken, lines_reused, frames_reused, .. }: Progress) {
        (self.lines, self.frames_reused) = ((lines_spoken, lines_reused), frames_reused);
        if done <= 1 {
            self.length = Duration::from_secs(frames) / self.frames_a_second;
            self.rolling = Instant::now();
            return self.bar.set_length(frames);
        }
        let spent = self.rolling.elapsed();
        let left = in_words(spent.mul_f64((frames - done) as f64 / (done - 1) as f64));
        self.bar.set_position(done);
        self.bar.set_message(format!("{left} left"));
        match self.last_said {
            None if spent >= TRIAL => self.forecast(&left),
            Some(said) if self.bar.is_hidden() && said.elapsed() >= BETWEEN_LOG_LINES => {
                terminal::say(&format!("Filming: {}%, {left} left.", 100 * done / frames));
            }
            _ => return,
        }
        self.last_said = Some(Instant::now());
    }

    pub fn finish(self, path: &Path) {
        self.bar.finish_and_clear();
        let (length, spent) = (in_words(self.length), in_words(self.started.elapsed()));
        if let (spoken, reused @ 1..) = self.lines {
            terminal::say(&format!(
                "Spoke {}, and had {reused} from before.",
                terminal::count(spoken as usize, "line")
            ));
        }
        if self.frames_reused > 0 {
            let drawn = terminal::count((self.bar.length().unwrap_or_default() - self.frames_reused) as usize, "frame");
            terminal::say(&format!("Drew {drawn}, and had {} from before.", self.frames_reused));
        }
        terminal::say(&format!("Wrote {}: {length} of film, made in {spent}.", path.display()));
    }

    fn forecast(&self, left: &str) {
        if self.length < LONG_FILM {
            return;
        }
        let shorter = match self.scenes {
            1 => "For a part of it, give --from and --to.".to_owned(),
            scenes => format!("For one of its {scenes} scenes, give --scene N; for a part, --from and --to."),
        };
        let forecast =
            format!("This film runs {}, and will take about {left} to make.\n{shorter}", in_words(self.length));
        self.bar.suspend(|| terminal::say(&forecast));
    }
}
