//! Chooses an outfit, alters it as the script asks, and dyes it.

use footlights_library::people::{Attire, Outfit, Piece, Tone};
use footlights_library::{Colour, Library};
use footlights_world::{Costume, Garment, Outerwear};

use super::role::Player;
use super::tally::favourite;

const ANY_CALLING: &str = "any";
const SPECTACLES: &str = "spectacles";
/// The parts of an outfit that hide its top.
const COVERS: [&str; 3] = ["vest", "coat", "apron"];
/// A trim that an outfit does not name is the garment's own colour, darkened by this much.
const PLAIN_TRIM: f32 = 0.8;

/// The outfits that suit the person best: those of their calling, with the most of what they are said to wear.
pub(super) fn outfits<'a>(player: &Player<'a>) -> Vec<&'a str> {
    let Player { library, gender, age, period, ref sketch, .. } = *player;
    let fit = |outfit: &Outfit| {
        let is_of_calling = sketch.calling.is_some_and(|calling| outfit.callings.has(calling));
        let has = |garment: &str| outfit.pieces.iter().any(|piece| piece.garment == garment);
        let worn = sketch.worn.iter().filter(|(garment, _)| has(garment)).count();
        (is_of_calling, is_of_calling || outfit.callings.has(ANY_CALLING), worn)
    };
    let wearable = library.outfit.iter().filter(|(_, outfit)| outfit.wearers.include(gender, age, period));
    let best = wearable.clone().map(|(_, outfit)| fit(outfit)).max();
    wearable.filter(|(_, outfit)| Some(fit(outfit)) == best).map(|(name, _)| name.as_str()).collect()
}

/// The dye that the person is said to be in, or that of a garment large enough to be known by.
pub(super) fn described_dye<'a>(player: &Player<'a>) -> Option<&'a str> {
    let is_large = |garment: &str| {
        let attire = &player.library.attire[garment];
        matches!(attire.tone, Tone::Bright | Tone::Deep) || attire.fills.has("top")
    };
    let large = player.sketch.worn.iter().filter(|(garment, _)| is_large(garment));
    player.sketch.dye.or(large.filter_map(|&(_, dye)| dye).next_back())
}

pub(super) fn dress(player: &Player, outfit: &str, dye: &str) -> Costume {
    let library = player.library;
    let mut pieces = library.outfit.get(outfit).map(|outfit| outfit.pieces.clone()).unwrap_or_default();
    let asked = player.sketch.worn.iter().map(|&(garment, _)| garment);
    let spectacles = needs_spectacles(player).then(|| spare(player, &|garment| fills(garment, "eyes", library)));
    for garment in spectacles.flatten().into_iter().chain(asked) {
        put_on(garment, &mut pieces, library);
    }
    // Nobody would know that a shirt was green under a jacket or a jumper that nothing asked for.
    let worn = &player.sketch.worn;
    if worn.iter().any(|&(garment, dye)| dye.is_some() && fills(garment, "top", library)) {
        let is_asked = |piece: &Piece| worn.iter().any(|&(garment, _)| garment == piece.garment);
        pieces.retain(|piece| is_asked(piece) || !COVERS.iter().any(|part| fills(&piece.garment, part, library)));
    }
    for (garment, attire) in &library.attire {
        let is_basic = attire.basic.iter().any(|wearers| wearers.include(player.gender, player.age, player.period));
        if is_basic && !pieces.iter().any(|piece| clashes(piece, attire, library)) {
            put_on(garment, &mut pieces, library);
        }
    }
    pieces.sort_by_key(|piece| library.attire.get(&piece.garment).map(|attire| attire.layer));
    let lacking =
        Outerwear::ALL.into_iter().filter(|what| !pieces.iter().any(|it| what.includes(&it.garment, library)));
    let spares = lacking.filter_map(|what| spare(player, &|garment| what.includes(garment, library)));
    Costume {
        spares: spares.filter_map(|garment| dyed(&added(garment, &library.attire[garment]), dye, player)).collect(),
        garments: pieces.iter().filter_map(|piece| dyed(piece, dye, player)).collect(),
    }
}

/// The garment of some sort that the person would own.
fn spare<'a>(player: &Player<'a>, is_of_sort: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let is_owned = |attire: &Attire| attire.spare.iter().any(|it| it.include(player.gender, player.age, player.period));
    let owned = player.library.attire.iter().filter(|(name, attire)| is_owned(attire) && is_of_sort(name));
    favourite(owned.map(|(name, _)| name.as_str()), player.dice.about("spare"))
}

fn fills(garment: &str, part: &str, library: &Library) -> bool {
    library.attire.get(garment).is_some_and(|attire| attire.fills.has(part))
}

fn added(garment: &str, attire: &Attire) -> Piece {
    Piece { garment: garment.to_owned(), tone: attire.tone.clone(), trim: attire.trim.clone() }
}

fn needs_spectacles(player: &Player) -> bool {
    let at_sixty = player.library.period.get(player.period).map_or(0.0, |period| period.spectacles);
    player.dice.about(SPECTACLES).chance(at_sixty * (player.age / 60.0).powi(3).min(1.0))
}

fn put_on(garment: &str, pieces: &mut Vec<Piece>, library: &Library) {
    let Some(attire) = library.attire.get(garment) else { return };
    if pieces.iter().all(|piece| piece.garment != garment) {
        pieces.retain(|piece| !clashes(piece, attire, library));
        pieces.push(added(garment, attire));
    }
}

fn clashes(piece: &Piece, attire: &Attire, library: &Library) -> bool {
    library.attire.get(&piece.garment).is_some_and(|worn| worn.fills.iter().any(|part| attire.fills.has(part)))
}

fn dyed(piece: &Piece, own_dye: &str, player: &Player) -> Option<Garment> {
    let asked = player.sketch.worn.iter().rev().find_map(|&(garment, dye)| dye.filter(|_| garment == piece.garment));
    let colour = match asked {
        Some(dye) => shade(if piece.tone == Tone::Deep { &Tone::Deep } else { &Tone::Bright }, dye, player),
        None => shade(&piece.tone, own_dye, player),
    }?;
    let trim = piece.trim.as_ref().and_then(|trim| shade(trim, own_dye, player));
    let trim = trim.unwrap_or_else(|| Colour::from_rgb(colour.rgb() * PLAIN_TRIM));
    Some(Garment { kind: piece.garment.clone(), colour, trim })
}

fn shade(tone: &Tone, dye: &str, player: &Player) -> Option<Colour> {
    let Player { library, dice, .. } = player;
    let dye = library.dye.get(dye)?;
    match tone {
        Tone::Bright => Some(dye.bright),
        Tone::Deep => Some(dye.deep),
        Tone::Pale => Some(dye.pale),
        Tone::Accent => {
            let accent = favourite(dye.accents.iter().map(String::as_str), dice.about("accent"))?;
            Some(library.dye.get(accent)?.bright)
        }
        Tone::Cloth(cloth) => dice.about(cloth).pick(library.cloth.get(cloth)?).copied(),
    }
}
