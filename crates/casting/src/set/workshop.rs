//! Makes things to their library measures, in the colours of the place that they are for.

use footlights_library::place::{Decor, Place, Shelter};
use footlights_library::thing::{self, Class, Stands};
use footlights_library::{Colour, Library};
use footlights_world::{Dice, Doorway, Facing, Hinge, Seat, Surface, Thing};
use glam::{Vec2, Vec3};

use super::piece::Piece;

/// The thing in the library that shows one that is not there.
const STAND_IN: &str = "parcel";
/// From the hips of someone seated to the front edge of the seat.
const SEAT_DEPTH: f32 = 0.24;
/// The size of a place that the library does not know.
const PLAIN_SIZE: Vec2 = Vec2::new(7.0, 5.0);

pub struct Workshop<'a> {
    pub library: &'a Library,
    pub place: Option<&'a Place>,
    pub period: &'a str,
    pub dice: Dice,
    decor: Option<&'a Decor>,
}

impl<'a> Workshop<'a> {
    pub fn new(library: &'a Library, place: &str, period: &'a str, seed: u32) -> Self {
        let decor = library.decor_of(place, period, seed);
        Self { library, place: library.place.get(place), period, dice: Dice::new(seed.into()), decor }
    }

    pub fn natural_size(&self) -> Vec2 {
        self.place.map_or(PLAIN_SIZE, |place| place.size.truncate())
    }

    pub fn walled(&self) -> bool {
        self.place.is_some_and(|place| place.shelter == Shelter::Room)
    }

    /// The kind that a set file's name stands for, whatever number or description it has: "skull2", "Red Sofa".
    pub fn kind_named(&self, name: &str) -> Option<&'a str> {
        let name = name.to_lowercase().replace('_', " ");
        let name = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
        self.library.thing_called(name).or_else(|| self.library.thing_called(name.rsplit([' ', '-']).next()?))
    }

    /// A thing of a known kind, at centre stage and facing the audience.
    pub fn make(&self, kind: &str) -> Option<Piece> {
        let entry = self.library.thing.get(kind)?;
        let low = entry.cut_down.as_ref().and_then(|low| self.library.thing.get(low));
        Some(Piece { cut_down: low.map(|low| Box::new(self.build(kind, low).thing)), ..self.build(kind, entry) })
    }

    /// A prop called `name`: of a known kind if one is given, even if that is furniture, or else a stand-in.
    pub fn make_prop(&self, name: &str, kind: Option<&str>) -> Option<Piece> {
        let known = kind.and_then(|kind| self.make(kind));
        let mut piece = known.or_else(|| Some(self.build(name, self.library.thing.get(STAND_IN)?)))?;
        if piece.class != Class::Prop {
            let top = Vec3::Z * piece.thing.size.z;
            piece.thing =
                Thing { grip: Some(top), solid: false, seats: Vec::new(), surface: None, doorway: None, ..piece.thing };
            (piece.class, piece.stands, piece.thing.at.z) = (Class::Prop, Stands::Floor, 0.0);
        }
        name.clone_into(&mut piece.thing.name);
        Some(piece)
    }

    fn build(&self, kind: &str, entry: &thing::Thing) -> Piece {
        let paint = self.dice.about(kind).pick(&entry.colours);
        let colour = paint.and_then(|paint| self.library.colour_of(paint, self.decor));
        let thing = Thing {
            name: kind.to_owned(),
            kind: kind.to_owned(),
            at: Vec3::Z * entry.hangs,
            facing: Facing::FRONT,
            size: entry.size,
            colour: colour.unwrap_or(Colour::hex(0xb0a090)),
            solid: entry.class == Class::Furniture,
            grip: entry.is_prop().then(|| entry.grip.unwrap_or(Vec3::Z * entry.size.z / 2.0)),
            seats: entry.seats.iter().map(|&offset| Seat { offset, depth: SEAT_DEPTH }).collect(),
            surface: entry.surface.map(|top| Surface { offset: top.at, size: top.size }),
            doorway: entry.is_doorway().then_some(Doorway { leaf: !entry.hinges.is_empty() }),
            hinges: entry.hinges.iter().map(|hinge| Hinge::new(hinge, Vec3::ONE)).collect(),
            carried_by: None,
            named: false,
            mention: None,
        };
        Piece::new(thing, entry.class, entry.stands)
    }
}
