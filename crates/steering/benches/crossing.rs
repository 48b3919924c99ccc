//! Times crowds of several sizes that cross each other, on one thread: `cargo bench --bench crossing`.

#[path = "../tests/crossing/mod.rs"]
mod crossing;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crossing::{Crossing, TICK};

fn main() {
    println!("people  seconds  unhindered  times real time  ns a person a tick  most overlapping  stuck");
    for count in [250, 500, 1000, 2000] {
        let mut crossing = Crossing::of(count);
        let (unhindered, mut ticks, mut spent, mut overlapping) = (crossing.unhindered(), 0, Duration::ZERO, 0);
        while crossing.on_the_way() > 0 && ticks as f32 * TICK < unhindered * 4.0 {
            let start = Instant::now();
            crossing.step();
            spent += start.elapsed();
            overlapping = overlapping.max(BTreeSet::from_iter(crossing.throng.overlaps().into_iter().flatten()).len());
            ticks += 1;
        }
        let seconds = ticks as f32 * TICK;
        let (speed, each) = (seconds / spent.as_secs_f32(), spent.as_nanos() / (ticks * count) as u128);
        let stuck = crossing.on_the_way();
        println!("{count:6}{seconds:9.0}{unhindered:12.0}{speed:17.0}{each:20}{overlapping:18}{stuck:7}");
    }
}
