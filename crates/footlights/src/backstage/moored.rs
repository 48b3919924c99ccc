//! The pins of a scene, with the words that they have found.

use footlights_casting::LinePin;
use footlights_script::Mooring;

use crate::Production;
use crate::play::Contents;

#[derive(Debug, Clone, Copy)]
pub struct Moored<'a> {
    /// Its place among the set file's pins.
    pub index: usize,
    pub pin: &'a LinePin,
    pub mooring: &'a Mooring,
}

/// In the order of the script.
pub fn moored_in(production: &Production, scene: usize) -> Vec<Moored<'_>> {
    let Contents::Script(study) = &production.play.0 else { return Vec::new() };
    let all = production.moored(study).enumerate();
    let all = all.filter_map(|(index, (pin, mooring))| Some(Moored { index, pin, mooring: mooring? }));
    let mut own: Vec<_> = all.filter(|it| it.mooring.scene == scene).collect();
    own.sort_by_key(|it| it.mooring.span.start);
    own
}
