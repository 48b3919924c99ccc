//! Tells how much of a place's usual furniture is still wanted once the script has described its own.

use std::collections::BTreeSet;

use footlights_library::thing::Class;
use footlights_world::SceneBrief;

use super::layout::Layout;
use super::piece::Piece;

/// A description with this many pieces of furniture has designed the floor; with twice as many, the walls too.
const A_DESIGN: usize = 3;

pub struct Restraint {
    /// The kinds that the script has put where it wants them.
    described: BTreeSet<String>,
    /// The kinds that its directions go on to speak of.
    needed: BTreeSet<String>,
    has_doorway: bool,
    keeps_the_floor: bool,
    keeps_the_walls: bool,
}

impl Restraint {
    /// `layout` has what is described. `is_named` tells that the script names the kind of place too.
    pub fn new(layout: &Layout, brief: &SceneBrief, is_named: bool) -> Self {
        let pieces = || layout.pieces.iter().filter(|piece| piece.thing.mention.is_some());
        let furniture = pieces().filter(|piece| piece.thing.solid).count();
        let others = brief.things.iter().filter(|mention| !mention.described);
        Self {
            described: pieces().map(|piece| piece.thing.kind.clone()).collect(),
            needed: others.filter_map(|mention| mention.description.kind.clone()).collect(),
            has_doorway: pieces().any(|piece| piece.class == Class::Doorway),
            keeps_the_floor: furniture == 0 || (is_named && furniture < A_DESIGN),
            keeps_the_walls: furniture == 0 || !layout.walled || (is_named && furniture < 2 * A_DESIGN),
        }
    }

    pub fn allows(&self, piece: &Piece) -> bool {
        let kind = &piece.thing.kind;
        match piece.class {
            _ if self.described.contains(kind) => false,
            Class::Doorway => !self.has_doorway,
            Class::Furniture if self.needed.contains(kind) => true,
            Class::Furniture if piece.backed => self.keeps_the_walls,
            Class::Furniture => self.keeps_the_floor,
            _ => true,
        }
    }
}
