//! Casts those who are only one of a number.
//!
//! Each group is dealt its looks apart from the named roles and from every other group, so that a crowd recasts nobody.

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_library::people::{Dye, Folk, Gender, plain_words};
use footlights_world::{Dice, Person, Portrait};

use super::age::Ages;
use super::role::{Colouring, Player, Role, Troupe};
use super::sketch::Sketch;
use super::tally::{Tally, favourite};
use super::{body, costume};
use crate::CharacterPin;

/// The ages of people of whom nothing is told.
const ANY_AGE: Ages = [18.0, 64.0];
/// In a trade that is mostly one gender's, this share are of the other, in a period whose parts are nearly even.
const EXCEPTIONS: f32 = 0.2;
const NEARLY_EVEN: f32 = 0.7;

/// Casts the members of any number of groups, one after another.
pub(super) struct Extras<'a, 't> {
    troupe: &'t Troupe<'a>,
    importance: u32,
    /// That of the place, for those who have none.
    calling: Option<&'a str>,
    /// What each description says. A group has few, and reading one is slow.
    sketches: BTreeMap<&'t [String], (Sketch<'a>, Option<&'a Folk>)>,
    dealt: BTreeMap<&'t str, Dealt<'a>>,
}

/// The looks that one group has had so far.
#[derive(Default)]
struct Dealt<'a> {
    dyes: Tally<'a>,
    haircuts: Tally<'a>,
    hair_colours: Tally<'a>,
    complexions: Tally<'a>,
    outfits: Tally<'a>,
}

impl<'a, 't> Extras<'a, 't> {
    pub fn new(troupe: &'t Troupe<'a>, importance: u32, calling: Option<&'a str>) -> Self {
        Self { troupe, importance, calling, sketches: BTreeMap::new(), dealt: BTreeMap::new() }
    }

    pub fn cast(&mut self, portrait: &'t Portrait, group: &'t str, pin: Option<&CharacterPin>) -> Person {
        let Troupe { library, period, .. } = *self.troupe;
        let (sketch, folk) = self.sketches.entry(&portrait.phrases).or_insert_with(|| {
            let words = portrait.phrases.last().map(|phrase| plain_words(phrase)).unwrap_or_default();
            let folk = words.iter().rev().find_map(|word| library.folk_called(word));
            let mut sketch = self.troupe.reader().phrases(&portrait.phrases);
            sketch.calling = sketch.calling.or(self.calling);
            (sketch, folk)
        });
        let (dice, shared) = (self.troupe.dice.about(&portrait.name), self.troupe.dice.about(group));
        let gender = pin.and_then(|pin| pin.gender).or(portrait.gender).or(sketch.gender);
        let gender = gender.unwrap_or_else(|| gender_for(sketch, period, library, dice));
        let usual = folk.and_then(|folk| folk.ages_in_numbers).filter(|_| !sketch.tells_age());
        let [youngest, oldest] = usual.or(sketch.age()).unwrap_or(ANY_AGE);
        let age = pin.and_then(|pin| pin.age).unwrap_or_else(|| dice.about("age").between(youngest, oldest).round());
        let player = Player { library, period, dice, gender, age, sketch: sketch.clone() };

        let dealt = self.dealt.entry(group).or_default();
        let deal = |tally: &mut Tally<'a>, options: Vec<&'a str>, subject: &str| {
            let option = tally.deal(options, dice.about(subject)).unwrap_or_default();
            tally.add(option, 1.0);
            option
        };
        let names = |names: &'a [String]| names.iter().map(String::as_str).collect::<Vec<_>>();
        let complexions =
            sketch.complexions.map_or_else(|| library.complexion.keys().map(String::as_str).collect(), names);
        let complexion = deal(&mut dealt.complexions, complexions, "complexion");
        let natural = library.complexion.get(complexion).map_or_else(Vec::new, |it| names(&it.hair));
        let hair = sketch.inborn_hair.unwrap_or_else(|| deal(&mut dealt.hair_colours, natural, "hair colour"));
        let haircut = deal(&mut dealt.haircuts, body::haircuts(&player), "haircut");

        let is_uniform = folk.is_some_and(|folk| folk.uniform) || sketch.worn.iter().any(|&(it, _)| it == "uniform");
        let (dyes, outfits) = (dyes_for(sketch.calling, library), costume::outfits(&player));
        let (dye, outfit) = match is_uniform {
            true => (favourite(dyes, shared).unwrap_or_default(), favourite(outfits, shared).unwrap_or_default()),
            false => (deal(&mut dealt.dyes, dyes, "dye"), deal(&mut dealt.outfits, outfits, "outfit")),
        };
        let dye = folk.and_then(|folk| folk.dye.as_deref()).unwrap_or(dye);
        let role = Role::extra(player, Colouring { complexion, hair, dye }, haircut, outfit, self.importance);
        let bare = Portrait { name: portrait.name.clone(), group: portrait.group.clone(), ..Portrait::default() };
        role.in_scene(&bare, pin, false, self.troupe)
    }
}

fn dyes_for<'a>(calling: Option<&str>, library: &'a Library) -> Vec<&'a str> {
    let those = |is_wanted: &dyn Fn(&Dye) -> bool| -> Vec<&str> {
        library.dye.iter().filter(|(_, dye)| is_wanted(dye)).map(|(name, _)| name.as_str()).collect()
    };
    let usual = those(&|dye| calling.is_some_and(|it| dye.usual_for.has(it)));
    if usual.is_empty() {
        those(&|dye| dye.reserve < 1.0 && calling.is_none_or(|it| !dye.not_for.has(it)))
    } else {
        usual
    }
}

fn gender_for(sketch: &Sketch, period: &str, library: &Library, dice: Dice) -> Gender {
    let is_even = library.period.get(period).is_none_or(|period| period.men <= NEARLY_EVEN);
    let exceptions = if is_even { EXCEPTIONS } else { 0.0 };
    let men = match sketch.usual_gender {
        Some(Gender::Male) => 1.0 - exceptions,
        Some(Gender::Female) => exceptions,
        None => 0.5,
    };
    if dice.about("gender").chance(men) { Gender::Male } else { Gender::Female }
}
