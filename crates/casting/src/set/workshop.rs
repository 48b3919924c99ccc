//! Makes things to their library measures, in the colours of the place that they are for.

use footlights_library::place::{Decor, Place, Shelter};
use footlights_library::thing::{self, Class, Purpose, Stands};
use footlights_library::{Colour, Library};
use footlights_world::{Description, Dice, Doorway, Facing, Hinge, Mention, Seat, Surface, Thing, same_name};
use glam::{Vec2, Vec3};

use super::piece::Piece;

/// The colour of a thing that has no other.
const PLAIN_COLOUR: Colour = Colour::hex(0xb0a090);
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

    /// The same, but choosing other colours.
    pub fn with_dice(&self, dice: Dice) -> Self {
        Self { dice, ..*self }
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

    /// Whether a word that nobody acts on only happens to name a thing of a later age, as a Victorian "cab" does.
    pub fn is_out_of_its_time(&self, mention: &Mention) -> bool {
        let Description { noun, kind, .. } = &mention.description;
        let entry = kind.as_ref().filter(|kind| !same_name(kind, noun)).and_then(|kind| self.library.thing.get(kind));
        !mention.handled && entry.is_some_and(|it| !it.has_seats() && !thing::suits(&it.periods, self.period))
    }

    /// The kind of thing that a mention is of in this place, or else one that will pass for what is only gone to or sat on.
    pub fn kind_for<'m>(&'m self, mention: &'m Mention) -> Option<&'m str> {
        let Description { noun, kind, .. } = &mention.description;
        let kind = self.place.and_then(|place| place.nouns.get(noun)).or(kind.as_ref()).map(String::as_str);
        kind.or_else(|| self.library.lookalike(noun, mention.purpose.filter(|_| !mention.handled)?))
    }

    /// A thing of a known kind, at centre stage and facing the audience.
    pub fn make(&self, kind: &str) -> Option<Piece> {
        let entry = self.library.thing.get(kind)?;
        let low = entry.cut_down.as_ref().and_then(|low| self.library.thing.get(low));
        Some(Piece { cut_down: low.map(|low| Box::new(self.build(kind, low).thing)), ..self.build(kind, entry) })
    }

    /// A prop called `name`: of a known kind if one is given, even if that is furniture, or else a stand-in.
    pub fn make_prop(&self, name: &str, kind: Option<&str>, purpose: Purpose) -> Option<Piece> {
        let kind = kind.or_else(|| self.library.lookalike(name, purpose));
        let mut piece = kind.and_then(|kind| self.make(kind)).or_else(|| self.make_stand_in(name, purpose))?;
        if piece.class != Class::Prop {
            let top = Vec3::Z * piece.thing.size.z;
            piece.thing =
                Thing { grip: Some(top), solid: false, seats: Vec::new(), surface: None, doorway: None, ..piece.thing };
            (piece.class, piece.stands, piece.thing.at.z) = (Class::Prop, Stands::Floor, 0.0);
        }
        name.clone_into(&mut piece.thing.name);
        Some(piece)
    }

    /// A block for a thing that the library does not know, with what it takes to serve its purpose.
    pub fn make_stand_in(&self, name: &str, purpose: Purpose) -> Option<Piece> {
        let size = self.library.stand_in_size(name, purpose)?;
        let is_prop = purpose.is_prop();
        let seat = Seat { offset: Vec3::new(0.0, SEAT_DEPTH - size.y / 2.0, size.z), depth: SEAT_DEPTH };
        let top = Surface { offset: Vec3::Z * size.z, size: size.truncate() * 0.9 };
        let thing = Thing {
            solid: !is_prop,
            grip: is_prop.then_some(Vec3::Z * size.z / 2.0),
            seats: Vec::from_iter(matches!(purpose, Purpose::Seat | Purpose::Bed).then_some(seat)),
            surface: matches!(purpose, Purpose::Surface | Purpose::Bed).then_some(top),
            ..bare(name, size)
        };
        let stands = if purpose == Purpose::Landmark { Stands::Wall } else { Stands::Anywhere };
        Some(Piece::new(thing, if is_prop { Class::Prop } else { Class::Furniture }, stands))
    }

    fn build(&self, kind: &str, entry: &thing::Thing) -> Piece {
        let paint = self.dice.about(kind).pick(&entry.colours);
        let colour = paint.and_then(|paint| self.library.colour_of(paint, self.decor));
        let thing = Thing {
            at: Vec3::Z * entry.hangs,
            colour: colour.unwrap_or(PLAIN_COLOUR),
            solid: entry.class == Class::Furniture,
            grip: entry.is_prop().then(|| entry.grip.unwrap_or(Vec3::Z * entry.size.z / 2.0)),
            seats: entry.seats.iter().map(|&offset| Seat { offset, depth: SEAT_DEPTH }).collect(),
            surface: entry.surface.map(|top| Surface { offset: top.at, size: top.size }),
            doorway: entry.is_doorway().then_some(Doorway { leaf: !entry.hinges.is_empty() }),
            hinges: entry.hinges.iter().map(|hinge| Hinge::new(hinge, Vec3::ONE)).collect(),
            ..bare(kind, entry.size)
        };
        Piece {
            serves_as: entry.serves_as.clone().filter(|_| !entry.is_prop()),
            ..Piece::new(thing, entry.class, entry.stands)
        }
    }
}

/// A thing that is nothing but a size.
fn bare(kind: &str, size: Vec3) -> Thing {
    Thing {
        name: kind.to_owned(),
        kind: kind.to_owned(),
        at: Vec3::ZERO,
        facing: Facing::FRONT,
        size,
        colour: PLAIN_COLOUR,
        solid: false,
        grip: None,
        seats: Vec::new(),
        surface: None,
        doorway: None,
        hinges: Vec::new(),
        carried_by: None,
        named: false,
        mention: None,
    }
}
