//! Sound for the page.

use crate::counter::Counter;

#[derive(Default)]
pub struct Booth {}

pub fn offer(_counter: &mut Counter) {}
