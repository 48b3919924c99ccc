//! The prompt.

use crate::counter::Counter;

#[derive(Default)]
pub struct Desk {}

pub fn offer(_counter: &mut Counter) {}
