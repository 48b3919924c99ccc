//! Reads the phrases that say where: "in the far corner", "between the doors", "to the left of the desk".

use footlights_library::scenery::{Article, Locution, Side};
use footlights_library::words::Class;
use footlights_world::{Area, Wall};

use super::{Cursor, Noun, Object, Place, Region, merged};
use crate::inventory::word::Work;

impl Cursor<'_, '_> {
    pub(super) fn place(&mut self) -> Option<Place> {
        if self.skip(Locution::Between) {
            let one = self.landmark()?;
            return Some(Place::Between(one, self.attempt(|it| it.take(|word| word.work == Work::And).and(it.noun()))));
        }
        let side = match self.0.first()?.work {
            Work::Locution(Locution::Side(side)) => self.next().map(|_| side),
            Work::Area(_) => None,
            // A piano "fills the corner".
            Work::Locution(Locution::Article(Article::Known)) => {
                return self.region().filter(|region| region.wall == Some(Wall::Two)).map(Place::Region);
            }
            _ => return None,
        };
        if let Some(side) = side {
            if let Some(object) = self.attempt(Self::object) {
                return Some(Place::By(side, object));
            }
            if self.attempt(|it| it.the(Class::Floor)).is_some() {
                return Some(Place::Floor);
            }
        }
        let Some(region) = self.attempt(Self::region) else {
            let across = Region { echo: Some(-1.0), ..Region::default() };
            return (side == Some(Side::Opposite)).then_some(Place::Region(across));
        };
        if let Some(object) = self.attempt(|it| it.skip(Locution::Of).then(|| it.object())?) {
            return Some(match object {
                Object::Thing(noun) if region.is_either => Place::Flanking(noun),
                _ => Place::By(side_of(region, side), object),
            });
        }
        // The door that "is left open" is not on the left.
        let is_other_word = side.is_none() && self.0.first().is_some_and(|next| next.work == Work::Other);
        (!is_other_word).then_some(Place::Region(region))
    }

    /// "The middle of the left-hand wall", "the far corner", "up right".
    fn region(&mut self) -> Option<Region> {
        let (mut region, mut last, mut whole) = (Region::default(), Area::default(), None);
        let mut ahead = *self;
        while let Some(word) = ahead.next() {
            match word.work {
                Work::Area(area) => (region.area, last) = (merged(region.area, area), area),
                Work::Locution(Locution::Wall) => {
                    region.wall = region.wall.or(Some(wall_at(last)));
                    // The middle of a side wall is as far to the side as the rest of it.
                    region.area.across = last.across.or(region.area.across);
                }
                Work::Locution(Locution::Corner) => region.wall = Some(Wall::Two),
                Work::Locution(Locution::Same) => region.echo = Some(1.0),
                Work::Locution(Locution::Either) => region.is_either = true,
                Work::Locution(Locution::Part) => {}
                Work::Locution(Locution::Article(Article::Other)) => {
                    region.echo = Some(-1.0);
                    continue;
                }
                Work::Locution(Locution::Article(Article::Known | Article::New) | Locution::Of | Locution::Filler) => {
                    // What follows may be a thing, as in "left of the back door".
                    if { ahead }.noun().is_some() {
                        break;
                    }
                    continue;
                }
                Work::Other if word.entry.is(Class::Place) && whole.is_some() => {}
                _ => break,
            }
            whole = Some((region, ahead));
        }
        (region, *self) = whole?;
        Some(region)
    }

    fn object(&mut self) -> Option<Object> {
        if let Work::Person(Some(role)) = self.0.first()?.work {
            return self.next().map(|_| Object::Person(role));
        }
        self.landmark().map(Object::Thing)
    }

    fn landmark(&mut self) -> Option<Noun> {
        let which = Noun { article: Article::It, is_relative: true, ..Noun::default() };
        self.skip(Locution::Which).then_some(which).or_else(|| self.noun())
    }

    pub(super) fn outlook(&mut self) -> Option<Object> {
        self.take(|word| word.work == Work::Locution(Locution::Side(Side::Beside)));
        (self.attempt(Self::object))
            .or_else(|| self.attempt(|it| it.the(Class::Audience)).map(|()| Object::Audience))
            .or_else(|| self.region().map(|region| Object::Area(region.area)))
    }

    fn the(&mut self, class: Class) -> Option<()> {
        self.skip(Locution::Article(Article::Known));
        self.take(|word| word.entry.is(class)).map(|_| ())
    }
}

fn wall_at(area: Area) -> Wall {
    match (area.across, area.up) {
        (Some(across), _) if across > 0.0 => Wall::Left,
        (Some(across), _) if across < 0.0 => Wall::Right,
        (_, Some(up)) if up > 0.0 => Wall::Back,
        _ => Wall::Any,
    }
}

/// The side that "to the left of" or "at the end of" stands for.
fn side_of(region: Region, preposition: Option<Side>) -> Side {
    match (region.area.across, region.area.up) {
        (Some(across), _) if across > 0.0 => Side::Left,
        (Some(across), _) if across < 0.0 => Side::Right,
        (Some(_), _) => Side::On,
        (_, Some(up)) if up > 0.0 => Side::Behind,
        (_, Some(_)) => Side::InFront,
        _ => preposition.filter(|&side| side == Side::Above).unwrap_or(Side::Beside),
    }
}
