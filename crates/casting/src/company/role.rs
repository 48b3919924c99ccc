//! Settles the looks that a role keeps for the whole play, and adapts them to a scene.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::people::{Gender, Vocabulary, plain_words};
use footlights_library::place::Place;
use footlights_library::{Catalogue, Library};
use footlights_world::{Dice, Hand, Outerwear, Person, Portrait, name_key};

use super::age::Ages;
use super::family::{self, Ties};
use super::generation::{self, Bearing};
use super::sketch::{Reader, Sketch};
use super::tally::{Tally, favourite};
use super::{body, costume, nature};
use crate::CharacterPin;
use crate::set::locale;

const UNIFORM: &str = "uniform";
const LEFT_HANDERS: f32 = 0.1;
/// When nothing tells, those who go by a given name are cast younger than those who go by a surname.
const AGES_BY_GIVEN_NAME: Ages = [22.0, 35.0];
const AGES_BY_SURNAME: Ages = [30.0, 54.0];
/// Beside an Anna who is under this age, "YOUNG ANNA" is a child.
const PRIME_OF_LIFE: f32 = 45.0;
const CHILDHOOD: Ages = [8.0, 11.0];
const YOUTH: Ages = [14.0, 18.0];
/// Someone who is called a girl, a boy or a youth is younger than this.
const MINORITY: f32 = 22.0;
/// How much of a dye's use is also counted against the dyes that are like it.
const LIKE_DYE: f32 = 0.2;

/// The roles that have been cast so far, as far as they bear on the next.
pub(super) struct Troupe<'a> {
    pub period: &'a str,
    pub library: &'a Library,
    pub dice: Dice,
    /// Whether the play is full of war, if it is long enough to tell.
    pub is_war: Option<bool>,
    size: usize,
    dyes: Tally<'a>,
    haircuts: Tally<'a>,
    hair_colours: Tally<'a>,
    outfits: Tally<'a>,
    /// Those of the men and of the women. A dark complexion leaves little choice of hair to tell two apart by.
    complexions: [Tally<'a>; 2],
    /// The keys of the names of all the roles.
    billed: BTreeSet<String>,
    bearings: BTreeMap<String, Bearing<'a>>,
    /// The first role of each identity, for those that are the same person at another age.
    selves: BTreeMap<String, Role<'a>>,
    /// The complexions of people by the words of their names, and of families by the names that tie them.
    people: BTreeMap<String, &'a str>,
    families: BTreeMap<String, &'a str>,
}

#[derive(Clone)]
pub(super) struct Role<'a> {
    identity: String,
    pub ties: Ties,
    importance: u32,
    /// What is said of the role was said in some scene, and not once and for all.
    is_from_a_scene: bool,
    player: Player<'a>,
    pub colouring: Colouring<'a>,
    pub haircut: &'a str,
    outfit: &'a str,
}

/// What is known of a person before looks are dealt.
#[derive(Clone)]
pub(super) struct Player<'a> {
    pub library: &'a Library,
    pub period: &'a str,
    pub dice: Dice,
    pub gender: Gender,
    pub age: f32,
    pub sketch: Sketch<'a>,
}

/// What makes someone recognisable at any age, as names in the library.
#[derive(Clone, Copy)]
pub(super) struct Colouring<'a> {
    pub complexion: &'a str,
    /// Before it turns grey.
    pub hair: &'a str,
    pub dye: &'a str,
}

impl<'a> Troupe<'a> {
    pub fn new(period: &'a str, library: &'a Library, dice: Dice) -> Self {
        let [mut dyes, haircuts, hair_colours, outfits] = Default::default();
        for (name, dye) in &library.dye {
            Tally::add(&mut dyes, name, dye.reserve);
        }
        let (complexions, billed, bearings, selves, people, families) = Default::default();
        Self {
            period,
            library,
            dice,
            is_war: None,
            size: 0,
            dyes,
            haircuts,
            hair_colours,
            outfits,
            complexions,
            billed,
            bearings,
            selves,
            people,
            families,
        }
    }

    pub fn bill(&mut self, portraits: &[Portrait]) {
        self.billed.extend(portraits.iter().map(|portrait| name_key(&plain_words(&portrait.name).concat())));
        let alone = |portrait: &Portrait| {
            let identity = family::identity(&portrait.name, &self.billed, self.library);
            self.player(portrait, None, None, self.dice.about(&identity))
        };
        self.bearings = generation::bearings(portraits, alone, self.library, self.dice.about("generation"));
    }

    pub fn scenery(&self) -> &str {
        self.library.period.get(self.period).and_then(|period| period.scenery.as_deref()).unwrap_or(self.period)
    }

    /// Casts a role so that it differs from those engaged.
    pub fn audition(&self, portrait: &Portrait, pin: Option<&CharacterPin>, importance: u32) -> Role<'a> {
        let identity = family::identity(&portrait.name, &self.billed, self.library);
        let ties = family::ties(portrait, self.library);
        let other_self = self.selves.get(&identity);
        let player = self.player(portrait, pin, other_self.map(|role| &role.player), self.dice.about(&identity));
        let colouring = other_self.map_or_else(|| self.colouring(&player, &ties), |role| role.colouring);
        let haircuts = body::haircuts(&player);
        let kept = other_self.map(|role| role.haircut).filter(|haircut| haircuts.contains(haircut));
        let haircut = kept.or_else(|| self.haircuts.deal(haircuts, player.dice.about("haircut"))).unwrap_or_default();
        let outfit = self.outfits.deal(costume::outfits(&player), player.dice.about("outfit")).unwrap_or_default();
        Role {
            identity,
            ties,
            importance,
            is_from_a_scene: !portrait.haunt.is_empty(),
            player,
            colouring,
            haircut,
            outfit,
        }
    }

    pub fn engage(&mut self, role: &Role<'a>) {
        // When looks must be shared, those of the leads are shared last.
        self.size += 1;
        let weight = 1.0 + 4.0 / self.size as f32;
        let Colouring { complexion, hair, dye } = role.colouring;
        self.dyes.add(dye, weight);
        for like in self.library.dye.get(dye).into_iter().flat_map(|dye| &dye.like) {
            self.dyes.add(like, LIKE_DYE);
        }
        self.haircuts.add(role.haircut, weight);
        self.hair_colours.add(hair, weight);
        self.outfits.add(role.outfit, weight);
        self.complexions[usize::from(role.player.gender == Gender::Female)].add(complexion, weight);
        self.selves.entry(role.identity.clone()).or_insert_with(|| role.clone());
        for (names, complexions) in [(&role.ties.known_as, &mut self.people), (&role.ties.kin, &mut self.families)] {
            for name in names {
                complexions.entry(name.clone()).or_insert(complexion);
            }
        }
    }

    pub fn reader(&self) -> Reader<'a> {
        Reader { library: self.library, period: self.period }
    }

    fn looks(&self, pin: Option<&CharacterPin>) -> Sketch<'a> {
        self.reader().phrases(pin.map_or(&[], |pin| pin.looks.as_slice()))
    }

    /// `other_self` is a role who is the same person at another time of life.
    fn player(
        &self,
        portrait: &Portrait,
        pin: Option<&CharacterPin>,
        other_self: Option<&Player<'a>>,
        dice: Dice,
    ) -> Player<'a> {
        let (library, name, looks) = (self.library, &portrait.name, self.looks(pin));
        let mut scripted = self.reader().portrait(portrait).over(&self.reader().name(name));
        let bearing = self.bearings.get(&name_key(name)).copied().unwrap_or_default();
        scripted.calling = self.calling(portrait, &scripted, bearing);
        let scripted = scripted.over(&other_self.map(|other| other.sketch.lifelong()).unwrap_or_default());
        let gender = (pin.and_then(|pin| pin.gender).or(looks.gender).or(portrait.gender))
            .or(other_self.map(|other| other.gender))
            .or_else(|| library.gender_of(name).or(scripted.gender).or(scripted.usual_gender))
            .unwrap_or_else(|| self.guess_gender(name, dice));
        let is_familiar = library.own_words(name).iter().any(|word| library.given(word).is_some());
        let unstated = if is_familiar { AGES_BY_GIVEN_NAME } else { AGES_BY_SURNAME };
        let other_age = other_self.map(|other| other.age);
        let junior = self.junior_ages(portrait, other_age, is_familiar).filter(|_| scripted.stated_age.is_none());
        let ages = looks.age().or(junior).or(bearing.age.map(|age| [age; 2])).or(scripted.age()).unwrap_or(unstated);
        let age = pin.and_then(|pin| pin.age).unwrap_or_else(|| age_among(ages, dice));
        Player { library, period: self.period, dice, gender, age, sketch: looks.over(&scripted) }
    }

    /// Those who are first seen in a cottage dress for it, and a judge who pays a call leaves his wig behind.
    fn calling(&self, portrait: &Portrait, sketch: &Sketch<'a>, bearing: Bearing<'a>) -> Option<&'a str> {
        let is_kind = |word: &String| word == "the" || self.library.folk_called(word).is_some();
        let is_only_that = self.library.own_words(&portrait.name).iter().all(is_kind);
        let is_in_uniform = sketch.worn.iter().any(|&(garment, _)| garment == UNIFORM);
        let as_the_times_are = sketch.trade.and_then(|trade| match self.is_war? {
            true => trade.in_war.as_deref(),
            false => trade.in_peace.as_deref().filter(|_| !(trade.title && (is_only_that || is_in_uniform))),
        });
        let told = as_the_times_are.or(sketch.calling).or(bearing.calling);
        let Some(haunt) = locale::named_in(&portrait.haunt, self.scenery(), self.library) else { return told };
        let Some(calling) = told else { return self.calling_in(&portrait.haunt, Some(haunt)) };
        let is_robed_in = |place: &Place| place.robes.iter().any(|own| own == calling);
        let is_off_duty = self.library.place.values().any(is_robed_in) && !is_robed_in(haunt);
        (is_only_that || !is_off_duty).then_some(calling)
    }

    /// The calling of those who have no other, in the `place` that `scenery` describes.
    pub fn calling_in(&self, scenery: &str, place: Option<&'a Place>) -> Option<&'a str> {
        let usual = place?.calling.as_deref()?;
        let words = plain_words(scenery);
        let local = self.library.folk.values().find(|folk| words.iter().any(|word| folk.haunts.has(word)));
        local.and_then(|folk| folk.calling.as_deref()).or(Some(usual))
    }

    /// The ages of LITTLE TOM or YOUNG ANNA. A YOUNG DOCTOR or a LITTLE MAN is grown up.
    fn junior_ages(&self, portrait: &Portrait, other_age: Option<f32>, is_familiar: bool) -> Option<Ages> {
        let words = self.library.own_words(&portrait.name);
        if !family::is_younger_self(&portrait.name) {
            return None;
        }
        if let Some(age) = other_age {
            return (age < PRIME_OF_LIFE).then_some(CHILDHOOD);
        }
        let is_kind_of_person = words.iter().any(|word| self.library.folk_called(word).is_some());
        if is_kind_of_person || self.reader().phrases(&portrait.phrases).age().is_some() {
            return None;
        }
        if words.first().is_some_and(|word| word == "little") { Some(CHILDHOOD) } else { is_familiar.then_some(YOUTH) }
    }

    fn guess_gender(&self, name: &str, dice: Dice) -> Gender {
        let words = self.library.own_words(name);
        let first = words.first().filter(|word| self.library.folk_called(word).is_none()).map_or("", String::as_str);
        let ends = |endings: &Vocabulary| endings.iter().any(|ending| first.ends_with(ending));
        let by_ending = self.library.names.values().find_map(|names| {
            ends(&names.female_endings).then_some(Gender::Female).or(ends(&names.male_endings).then_some(Gender::Male))
        });
        let men = self.library.period.get(self.period).map_or(0.5, |period| period.men);
        by_ending.unwrap_or(if dice.about("gender").chance(men) { Gender::Male } else { Gender::Female })
    }

    fn colouring(&self, player: &Player<'a>, ties: &Ties) -> Colouring<'a> {
        let Player { sketch, dice, library, .. } = player;
        let complexion = self.complexion(player, ties).unwrap_or_default();
        let natural = library.complexion.get(complexion).into_iter().flat_map(|complexion| &complexion.hair);
        let is_inborn = |hair: &&str| library.hair_colour.get(*hair).is_some_and(|hair| hair.from_age.is_none());
        let dealt = || self.hair_colours.deal(natural.map(String::as_str), dice.about("hair colour"));
        let hair = sketch.hair_colour.filter(is_inborn).or(sketch.inborn_hair).or_else(dealt).unwrap_or_default();
        let is_fitting = |dye: &&str| sketch.calling.is_none_or(|calling| !library.dye[*dye].not_for.has(calling));
        let dyes = names(&library.dye).filter(is_fitting);
        let dye = costume::described_dye(player).or_else(|| self.dyes.deal(dyes, dice.about("dye")));
        Colouring { complexion, hair, dye: dye.unwrap_or_default() }
    }

    /// As described, or as the family's, or unlike those cast already: never by what the name sounds like.
    fn complexion(&self, player: &Player<'a>, ties: &Ties) -> Option<&'a str> {
        let (sketch, dice) = (&player.sketch, player.dice.about("complexion"));
        if let Some(described) = sketch.complexions {
            return favourite(described.iter().map(String::as_str), dice);
        }
        let of_kin = ties.kin.iter().find_map(|name| self.families.get(name).or_else(|| self.people.get(name)));
        let inherited = of_kin.or_else(|| ties.known_as.iter().find_map(|name| self.families.get(name)));
        let complexions = &self.library.complexion;
        let suits_hair = |name: &&str| complexions[*name].hair.iter().any(|hair| Some(&**hair) == sketch.hair_colour);
        let used = &self.complexions[usize::from(player.gender == Gender::Female)];
        // Hair that is described counts for more than kinship.
        let is_inborn = |hair: &str| complexions.values().any(|it| it.hair.iter().any(|own| own == hair));
        (inherited.copied().filter(|name| !sketch.hair_colour.is_some_and(is_inborn) || suits_hair(name)))
            .or_else(|| used.deal(names(complexions).filter(suits_hair), dice))
            .or_else(|| used.deal(names(complexions), dice))
    }
}

impl<'a> Role<'a> {
    /// One of a number, who is nobody's kin.
    pub fn extra(
        player: Player<'a>,
        colouring: Colouring<'a>,
        haircut: &'a str,
        outfit: &'a str,
        importance: u32,
    ) -> Self {
        Self {
            identity: String::new(),
            ties: Ties::default(),
            importance,
            is_from_a_scene: false,
            player,
            colouring,
            haircut,
            outfit,
        }
    }

    /// The person in an outfit, whether or not it is their own.
    pub fn in_outfit(&self, outfit: &str, troupe: &Troupe<'a>) -> Person {
        let Self { player, colouring, .. } = self;
        Person {
            hair: body::hair(player, player.age, self.haircut, outfit, *colouring),
            costume: costume::dress(player, outfit, colouring.dye),
            ..self.in_scene(&Portrait::default(), None, false, troupe)
        }
    }

    /// The person, with what a scene's `portrait` changes.
    pub fn in_scene(
        &self,
        portrait: &Portrait,
        pin: Option<&CharacterPin>,
        is_indoors: bool,
        troupe: &Troupe<'a>,
    ) -> Person {
        let (mut scene, looks) = (troupe.reader().portrait(portrait), troupe.looks(pin));
        let (dice, library, mut usual) = (self.player.dice, troupe.library, self.player.sketch.clone());
        let is_outdoor = |garment: &str| library.attire.get(garment).is_some_and(|attire| attire.outdoor);
        usual.worn.retain(|(garment, _)| !(is_indoors && self.is_from_a_scene && is_outdoor(garment)));
        // To be called a lady or a captain once more changes nothing.
        if scene.trade.is_some_and(|trade| trade.title || usual.trade.is_some_and(|own| std::ptr::eq(own, trade)))
            && usual.calling.is_some()
        {
            scene.calling = None;
        }
        let is_a_child_now = |ages: &Ages| ages[1] < MINORITY && usual.likely_age.is_none();
        let ages = scene.age().filter(|ages| scene.tells_age() || is_a_child_now(ages));
        // A young man of thirty is still thirty where he is only called young.
        let is_nothing_new =
            scene.stated_age.is_none() && scene.tells_age() && scene.described_age == usual.described_age;
        let ages = ages.filter(|_| !is_nothing_new && looks.age().is_none() && pin.is_none_or(|pin| pin.age.is_none()));
        let is_another_age = |&[youngest, oldest]: &Ages| !(youngest..=oldest).contains(&self.player.age);
        let age = ages.filter(is_another_age).map_or(self.player.age, |ages| age_among(ages, dice));
        let player = Player { age, sketch: looks.over(&scene.over(&usual)), ..self.player.clone() };

        let keep = |usual: &'a str, suitable: Vec<&'a str>, subject: &str| match suitable.contains(&usual) {
            true => usual,
            false => favourite(suitable, dice.about(subject)).unwrap_or(usual),
        };
        let haircut = keep(self.haircut, body::haircuts(&player), "haircut");
        let outfit = keep(self.outfit, costume::outfits(&player), "outfit");
        let is_left_handed = player.sketch.left_handed.unwrap_or_else(|| dice.about("hand").chance(LEFT_HANDERS));
        let mut person = Person {
            group: portrait.group.clone(),
            name: portrait.name.clone(),
            gender: player.gender,
            importance: self.importance,
            handedness: pin.and_then(|pin| pin.handed).unwrap_or(if is_left_handed { Hand::Left } else { Hand::Right }),
            body: body::body(&player, pin.and_then(|pin| pin.height)),
            features: body::features(&player, self.colouring),
            hair: body::hair(&player, self.player.age, haircut, outfit, self.colouring),
            costume: costume::dress(&player, outfit, costume::described_dye(&player).unwrap_or(self.colouring.dye)),
            seed: dice.about("seed").bits() as u32,
            ghost: player.sketch.ghost,
            animal: None,
        };
        let is_unasked = |hat: &str| is_outdoor(hat) && player.sketch.worn.iter().all(|&(asked, _)| asked != hat);
        if is_indoors && person.costume.worn(Outerwear::Hat, library).is_some_and(|hat| is_unasked(&hat.kind)) {
            person.costume.doff(Outerwear::Hat, library);
        }
        nature::embody(person, &player, pin.and_then(|pin| pin.height))
    }
}

fn age_among([youngest, oldest]: Ages, dice: Dice) -> f32 {
    dice.about("age").between(youngest, oldest).round()
}

fn names<T>(catalogue: &Catalogue<T>) -> impl Iterator<Item = &str> {
    catalogue.keys().map(String::as_str)
}
