//! How long a story takes to improvise and to stage, on one core and without pictures.
//!
//! `cargo bench -p footlights-mind [-- DRAMA [RUNS]]`

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;
use std::time::Instant;

use footlights_mind::{Control, Drama, Input, Story};

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|it| !it.starts_with('-'));
    let dramas =
        arguments.next().map_or(["two-dates", "first-date", "toothache"].map(String::from).into(), |it| vec![it]);
    let runs = arguments.next().map_or(200, |runs| runs.parse().expect("a number of runs"));
    footlights_library::Library::builtin();
    for name in dramas {
        let began = Instant::now();
        let drama = common::example(&name);
        let mounting = began.elapsed().as_secs_f64() * 1000.0;
        let mut stories: Vec<_> = (0..runs).map(|seed| play(&drama, seed)).collect();
        let (work, length) = stories.iter().fold((0.0, 0.0), |(work, length), it| (work + it.0, length + it.1));
        let rate = |(work, length): &(f64, f64)| work / length * 300.0;
        stories.sort_by(|one, other| rate(one).total_cmp(&rate(other)));
        println!(
            "{name}: mounted in {mounting:.0} ms; {runs} stories of {:.0} s on average; for five minutes of story, {:.1} ms on average and {:.1} ms at the 95th percentile",
            length / runs as f64,
            rate(&(work, length)),
            rate(&stories[stories.len() * 95 / 100]),
        );
    }
}

/// The milliseconds that it took, and the seconds that it runs. Every other story has a random player.
fn play(drama: &Drama, seed: u64) -> (f64, f64) {
    let began = Instant::now();
    let mut story = Story::new(drama, seed);
    let control = if seed.is_multiple_of(2) { Control::Mind } else { Control::Random };
    story.give(drama.player(), Input::Hand(control), drama).expect("the story has not started");
    story.play_out(drama);
    let length = story.time().into();
    drop(black_box(story.into_performance(drama)));
    (began.elapsed().as_secs_f64() * 1000.0, length)
}
