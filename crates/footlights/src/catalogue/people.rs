//! Draws feelings, costumes and animals, each on a plain floor.

use footlights_casting::{mannequin, specimen};
use footlights_world::{Dice, Facing, Person, Posture};

use super::Strip;
use crate::crew::Easel;
use crate::fitting_room::{FittingRoom, Sitting, THREE_QUARTERS};
use crate::{Error, Library, Size};

/// Whoever shows the feelings. Nothing hangs over his brows.
const SITTER: &str = "a clean-shaven man of thirty with short dark hair, tanned, with large eyes, in a teal jumper";

const SIDE_ON: Facing = Facing(70.0);
const ON_THE_FLOOR: Posture = Posture::Sitting { on: None, height: 0.0 };
const LYING: Posture = Posture::Lying { on: None, height: 0.0 };

/// A face at full strength; or by degrees, in profile and with the whole body.
pub(super) fn feeling(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let sitter = specimen(SITTER, library.entries(), Dice::new(0));
    let face = |strength, facing| Sitting { feeling: Some((name, strength)), is_close: true, facing, ..Sitting::PLAIN };
    let sittings = [
        (face(1.0, Facing::FRONT), name),
        (face(0.67, Facing::FRONT), "two thirds"),
        (face(0.33, Facing::FRONT), "a third"),
        (face(1.0, SIDE_ON), "from the side"),
        (Sitting { is_close: false, ..face(1.0, THREE_QUARTERS) }, "in the body"),
    ];
    strip(library, &sitter, &sittings, is_full, size)
}

pub(super) fn costume(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let Some(wearer) = mannequin(name, library.entries(), Dice::new(0)) else { return Ok(Strip::new()) };
    strip(library, &wearer, &postures(name), is_full, size)
}

pub(super) fn animal(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let mut words = library.entries().animal[name].breeds.iter().take(1).flat_map(|breed| breed.words.iter());
    let Some(word) = words.next() else { return Ok(Strip::new()) };
    let animal = specimen(word, library.entries(), Dice::new(0).about(name));
    strip(library, &animal, &postures(name), is_full, size)
}

fn postures(name: &str) -> [(Sitting<'_>, &str); 5] {
    [
        (Sitting::PLAIN, name),
        (Sitting { goes: true, facing: SIDE_ON, ..Sitting::PLAIN }, "going"),
        (Sitting { posture: ON_THE_FLOOR, ..Sitting::PLAIN }, "sitting"),
        (Sitting { posture: LYING, facing: SIDE_ON, ..Sitting::PLAIN }, "lying"),
        (Sitting { facing: Facing(200.0), ..Sitting::PLAIN }, "from behind"),
    ]
}

/// All the sittings, or only the first.
fn strip(
    library: &Library,
    subject: &Person,
    sittings: &[(Sitting, &str)],
    is_full: bool,
    size: Size,
) -> Result<Strip, Error> {
    let (room, mut easel) = (FittingRoom::new(library)?, Easel::new(size));
    let picture = |&(sitting, label): &(Sitting, &str)| {
        easel.draw(&room.view(subject, sitting, library.entries(), size.aspect()));
        (easel.image.clone(), label.to_owned())
    };
    Ok(sittings.iter().take(if is_full { sittings.len() } else { 1 }).map(picture).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_picture_of_a_strip_differs_from_the_rest() {
        let (library, size) = (Library::default(), Size::new(48, 56).unwrap());
        let strips = [
            feeling(&library, "pain", true, size),
            costume(&library, "nun", true, size),
            animal(&library, "cat", true, size),
        ];
        for strip in strips.map(Result::unwrap) {
            assert_eq!(strip.len(), 5);
            for (index, (picture, label)) in strip.iter().enumerate() {
                assert!(strip[..index].iter().all(|(earlier, _)| earlier != picture), "{label}");
            }
        }
    }
}
