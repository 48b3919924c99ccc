//! Rooms, where several people play one drama, or read one script, from their own browsers.
//!
//! The `house` has the rooms and their store. Each `table` keeps the clock and the attendance of one `game`, which is
//! an `improvisation` or a `reading` of some `work`. A player comes in at the `door` with their link, and talks over
//! their `seat`'s socket. They are sent a `view`, and the leaves of their `album`, whose pictures the `press` draws.
//! `hosting` and the `debugger` are for the host, and need the studio's key.
//!
//! Invariant: a move is on the disk before it is played or acknowledged.
//! Invariant: a seat's role comes from its link alone, and all that is sent to it is made for that role.

mod album;
mod archive;
mod debugger;
mod door;
mod game;
mod hosting;
mod house;
mod improvisation;
mod keeping;
mod pictures;
mod press;
mod ration;
mod reading;
mod seat;
mod souvenirs;
mod table;
mod view;
mod work;

pub use archive::shelve_games;
pub use hosting::{Hosting, Invitation, host};
pub use house::House;

use crate::counter::Counter;

pub fn offer(counter: &mut Counter) {
    counter.declare::<(seat::Wish, seat::News, pictures::LiveLabel)>();
    door::open(counter);
    hosting::offer(counter);
    debugger::offer(counter);
}
