//! Exports.

use crate::counter::Counter;

#[derive(Default)]
pub struct Shop {}

pub fn offer(_counter: &mut Counter) {}
