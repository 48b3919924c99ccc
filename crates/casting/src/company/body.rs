//! A person's measures, face and hair at a given age.

use footlights_library::people::Gender;
use footlights_world::{Body, Features, Hair};

use super::role::{Colouring, Player};
use super::tally::favourite;

/// The heights of a short and a tall adult, in metres.
const WOMEN: [f32; 2] = [1.55, 1.73];
const MEN: [f32; 2] = [1.68, 1.86];
/// Ages, and the share of the adult height that is reached by each.
const GROWTH: [(f32, f32); 6] = [(0.0, 0.42), (3.0, 0.54), (7.0, 0.68), (12.0, 0.85), (15.0, 0.96), (18.0, 1.0)];
const SHAVING_AGE: f32 = 24.0;
/// How many years sooner or later than usual someone may go grey.
const GREYING_SPREAD: f32 = 6.0;

pub(super) fn body(player: &Player, pinned_height: Option<f32>) -> Body {
    let Player { age, dice, gender, ref sketch, .. } = *player;
    let [short, tall] = if gender == Gender::Female { WOMEN } else { MEN };
    let stature = sketch.stature.unwrap_or_else(|| dice.about("stature").between(0.1, 0.9));
    let own_height = short + (tall - short) * stature;
    // Boys and girls are of a height until they near their teens.
    let maturity = ramp(age, 10.0, 17.0);
    let unisex_height = own_height - (short + tall) / 2.0 + (WOMEN[0] + MEN[1]) / 2.0;
    let height = (unisex_height + (own_height - unisex_height) * maturity) * growth(age);
    let thickening = 0.2 + 0.55 * ramp(age, 25.0, 55.0);
    Body {
        height: pinned_height.unwrap_or(height),
        age,
        girth: sketch.girth.unwrap_or_else(|| 0.15 + thickening * dice.about("girth").share()),
        curves: if gender == Gender::Female { maturity * dice.about("curves").between(0.85, 1.0) } else { 0.0 },
        beast: None,
    }
}

fn growth(age: f32) -> f32 {
    let gain = |pair: &[(f32, f32)]| (pair[1].1 - pair[0].1) * ramp(age, pair[0].0, pair[1].0);
    GROWTH[0].1 + GROWTH.windows(2).map(gain).sum::<f32>()
}

/// From 0 at `start` to 1 at `end`.
fn ramp(age: f32, start: f32, end: f32) -> f32 {
    ((age - start) / (end - start)).clamp(0.0, 1.0)
}

pub(super) fn features(player: &Player, colouring: Colouring) -> Features {
    let Player { library, dice, ref sketch, .. } = *player;
    let complexion = library.complexion.get(colouring.complexion);
    let usual_eyes = complexion.into_iter().flat_map(|complexion| &complexion.eyes).map(String::as_str);
    let eyes = sketch.eye_colour.or_else(|| favourite(usual_eyes, dice.about("eyes")));
    // A feature keeps its roll for life; manhood and years only lean on it.
    let manhood = if player.gender == Gender::Male { ramp(player.age, 11.0, 22.0) } else { 0.0 };
    let years = ramp(player.age, 5.0, 70.0);
    let feature = |name: &str, with_manhood: f32, with_years: f32| {
        let lean = with_manhood * (manhood - 0.5) + with_years * (years - 0.4);
        let described = sketch.features.get(name.replace(' ', "-").as_str()).copied();
        described.unwrap_or_else(|| dice.about(name).between(0.04, 0.96) + lean).clamp(0.0, 1.0)
    };
    let freckled = complexion.map_or(0.0, |complexion| complexion.freckles);
    Features {
        skin: complexion.map(|complexion| complexion.skin).unwrap_or_default(),
        eyes: eyes.and_then(|eyes| library.eye_colour.get(eyes)).map(|eyes| eyes.colour).unwrap_or_default(),
        jaw: feature("jaw", 0.3, 0.1),
        face_length: feature("face length", 0.15, 0.2),
        nose_size: feature("nose size", 0.25, 0.35),
        nose_bridge: feature("nose bridge", 0.1, 0.3),
        eye_size: feature("eye size", -0.25, -0.25),
        eye_spacing: feature("eye spacing", 0.0, 0.0),
        eye_shape: feature("eye shape", 0.1, 0.2),
        brow_weight: feature("brow weight", 0.4, 0.1),
        mouth_width: feature("mouth width", 0.1, 0.0),
        freckles: sketch.freckles.unwrap_or_else(|| dice.about("freckles").chance(freckled)),
    }
}

/// The haircuts that the person could have.
pub(super) fn haircuts<'a>(player: &Player<'a>) -> Vec<&'a str> {
    let Player { library, gender, age, period, ref sketch, .. } = *player;
    let wearers = |name: &str| library.haircut[name].wearers.iter();
    if sketch.haircuts.is_empty() {
        let suits = |name: &&str| wearers(name).any(|wearers| wearers.include(gender, age, period));
        return library.haircut.keys().map(String::as_str).filter(suits).collect();
    }
    // "Curly" is one cut for a man and another for a woman, but anyone may be bald or have a ponytail.
    let is_usual = |name: &&str| wearers(name).any(|wearers| wearers.gender.is_none_or(|own| own == gender));
    let usual: Vec<_> = sketch.haircuts.iter().copied().filter(is_usual).collect();
    if usual.is_empty() { sketch.haircuts.clone() } else { usual }
}

/// Whiskers go by `usual_age`, so that they do not come and go between the scenes of a grown man's life.
pub(super) fn hair(player: &Player, usual_age: f32, haircut: &str, outfit: &str, colouring: Colouring) -> Hair {
    let Player { library, dice, age, ref sketch, .. } = *player;
    let greying_age = age + dice.about("greying").between(-GREYING_SPREAD, GREYING_SPREAD);
    let turns = library.hair_colour.values().filter_map(|pigment| Some((pigment.from_age?, pigment)));
    let greyed = turns.filter(|&(from, _)| from <= greying_age).max_by(|one, other| one.0.total_cmp(&other.0));
    let described = sketch.hair_colour.and_then(|name| library.hair_colour.get(name));
    let pigment = described.or(greyed.map(|(_, pigment)| pigment)).or(library.hair_colour.get(colouring.hair));

    let is_free =
        player.gender == Gender::Male && usual_age >= SHAVING_AGE && sketch.beard.or(sketch.moustache).is_none();
    let must_shave = library.outfit.get(outfit).is_some_and(|outfit| outfit.shaven);
    let fashion = library.period.get(player.period).filter(|_| is_free && !must_shave);
    let (beards, moustaches) = fashion.map_or((0.0, 0.0), |period| (period.beards, period.moustaches));
    // The young are more often shaven.
    let roll = dice.about("whiskers").share() / (0.4 + ramp(usual_age, SHAVING_AGE, 55.0));
    let is_grown = age >= GROWTH[GROWTH.len() - 1].0;
    let moustache = is_grown && sketch.moustache.unwrap_or(roll < beards + moustaches);
    let beard = is_grown && sketch.beard.unwrap_or(roll < beards);
    let suitable = library.whiskers.iter().filter(|(_, cut)| {
        let is_as_asked = cut.beard.is_some() == beard && (cut.moustache.is_some() == moustache || is_free);
        is_as_asked && cut.wearers.iter().any(|wearers| wearers.include(player.gender, usual_age, player.period))
    });
    let whiskers = sketch.whiskers.or_else(|| favourite(suitable.map(|(name, _)| name.as_str()), dice.about("cut")));
    let whiskers = whiskers.filter(|_| beard || moustache);
    let of_outfit = library.outfit.get(outfit).and_then(|outfit| outfit.haircut.as_deref());
    Hair {
        style: of_outfit.filter(|_| sketch.haircuts.is_empty()).unwrap_or(haircut).to_owned(),
        colour: pigment.map(|pigment| pigment.colour).unwrap_or_default(),
        moustache: moustache && whiskers.is_none_or(|name| library.whiskers[name].moustache.is_some()),
        beard,
        whiskers: whiskers.map(str::to_owned),
    }
}
