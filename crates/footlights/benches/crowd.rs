//! Compares the whole cost of a frame (posing, skinning and drawing) in a wide shot of a crowd with that in a room of
//! six, at 1280 by 720 on one thread.
//!
//! `cargo bench --bench crowd` takes crowds of 500 and 2,000. Given the path of a script or a saved performance, it
//! takes the first scene of that instead.

use std::error::Error;
use std::time::Instant;

use footlights::{Play, Production, ProductionOptions, Report};
use footlights_camera::shoot;
use footlights_library::Library;
use footlights_mesh::Image;
use footlights_motion::Player;
use footlights_render::Renderer;
use footlights_world::{PersonId, Time, Tracks, to_picture};

const SIZE: (usize, usize) = (1280, 720);
const FRAMES: u64 = 48;
/// The quickest of so many runs is taken, since nothing but other work on the machine makes one slower than another.
const RUNS: usize = 5;

const ROOM: &str = "The characters are Ada, Ben, Cora, David, Eve and Frank. They are in the drawing room. \
    Ada crosses to Ben. Cora waves.";

fn main() -> Result<(), Box<dyn Error>> {
    let room = measure("a room of six", Play::read(ROOM.as_bytes())?)?;
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let crowd = |count: usize| Play::read(format!("{count} people are wandering in the square.").as_bytes());
    let plays = match path {
        Some(path) => vec![Play::open(path)?],
        None => vec![crowd(500)?, crowd(2000)?],
    };
    for play in plays {
        println!("{:8.2} times the room", measure("a crowd", play)? / room);
    }
    Ok(())
}

/// The milliseconds that a frame of the opening shot takes.
fn measure(what: &str, play: Play) -> Result<f64, Box<dyn Error>> {
    let mut saved = Vec::new();
    Production::new(play, ProductionOptions::default())?.write(Report::PerformanceJson, &mut saved)?;
    let performance = footlights_export::performance::load(&saved)?;
    let (scene, library, aspect) = (&performance.scenes[0], Library::builtin(), SIZE.0 as f32 / SIZE.1 as f32);

    let started = Instant::now();
    let (player, shot) = (Player::new(scene, library), shoot(scene, library, aspect).swap_remove(0));
    let viewing = player.viewing((shot.start, shot.end), SIZE, |time| shot.lens(time));
    let (mut renderer, mut image) = (Renderer::new(SIZE.0, SIZE.1), Image::default());
    let mut frame = |index: u64| {
        let (time, started) = (Time::of_frame(index, 24), Instant::now());
        let posed = player.scene_through(&shot.lens(time), &viewing, time);
        let posing = milliseconds(started);
        renderer.draw(&posed, &shot.lens(time), &mut image);
        (milliseconds(started), posing)
    };
    frame(0);
    let first = milliseconds(started);

    let quickest = |index| (0..RUNS).map(|_| frame(index)).min_by(|one, other| one.0.total_cmp(&other.0));
    let sums = (0..FRAMES).filter_map(quickest).fold((0.0, 0.0), |sums, one| (sums.0 + one.0, sums.1 + one.1));
    let (whole, posing) = (sums.0 / FRAMES as f64, sums.1 / FRAMES as f64);

    let tracks = Tracks::new(scene);
    let heads = (0..scene.company.len()).filter_map(|who| tracks.head(PersonId(who), Time::ZERO));
    let places = heads.filter_map(|head| shot.lens(Time::ZERO).project(to_picture(head), aspect));
    let in_frame = places.filter(|place| place.abs().max_element() < 1.0).count();
    println!("{what}, with {in_frame} of {} in frame", scene.company.len());
    println!("{first:8.0} ms to choose the shots, prepare and draw the first frame");
    println!("{whole:8.1} ms a frame after that, of which {posing:.1} are posing and skinning");
    Ok(whole)
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}
