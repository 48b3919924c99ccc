//! What the editor shows of the writer's words.

use crate::counter::Counter;

pub fn offer(_counter: &mut Counter) {}
