//! The timeline.

use crate::counter::Counter;

pub fn offer(_counter: &mut Counter) {}
