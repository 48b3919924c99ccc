use std::collections::BTreeSet;

use expect_test::{Expect, expect};
use footlights_library::people::{Gender, Tone};

use super::*;

const VICTORIAN: &str = "Ring for the butler, Mamma: the carriage has brought a telegram.";
const RENAISSANCE: &str = "Prithee, sirrah, what hast thou there?";

/// Each line is `NAME` or `NAME: phrase / phrase`.
fn portraits(lines: &str) -> Vec<Portrait> {
    let portrait = |line: &str| {
        let (name, phrases) = line.split_once(": ").unwrap_or((line, ""));
        Portrait {
            name: name.into(),
            phrases: phrases.split_terminator(" / ").map(Into::into).collect(),
            ..Portrait::default()
        }
    };
    lines.lines().map(str::trim).filter(|line| !line.is_empty()).map(portrait).collect()
}

fn cast_with(lines: &str, text: &str, set_file: &str, seed: u64) -> Cast<'static> {
    Cast::new(&portraits(lines), text, &SetFile::parse(set_file).unwrap(), Library::builtin(), Dice::new(seed))
}

fn scene(cast: &Cast, lines: &str) -> Vec<Person> {
    cast.company(&SceneBrief { company: portraits(lines), ..SceneBrief::default() })
}

fn people(lines: &str, text: &str, seed: u64) -> Vec<Person> {
    scene(&cast_with(lines, text, "", seed), lines)
}

fn dyes(person: &Person) -> impl Iterator<Item = &'static str> {
    person.costume.garments.iter().filter_map(|garment| dye_of(garment.colour))
}

fn dye_of(colour: footlights_library::Colour) -> Option<&'static str> {
    let mut dyes = Library::builtin().dye.iter();
    dyes.find(|(_, dye)| [dye.bright, dye.deep].contains(&colour)).map(|(name, _)| name.as_str())
}

fn summary(person: &Person) -> String {
    let Person { name, gender, body, hair, .. } = person;
    let mut colours = Library::builtin().hair_colour.iter();
    let (colour, _) = colours.find(|(_, pigment)| pigment.colour == hair.colour).unwrap();
    let whiskers = if hair.beard {
        ", beard"
    } else if hair.moustache {
        ", moustache"
    } else {
        ""
    };
    let garments = person.costume.garments.iter().map(|garment| match dye_of(garment.colour) {
        Some(dye) => format!("{dye} {}", garment.kind),
        None => garment.kind.clone(),
    });
    let (measures, garments) = (format!("{:.2} m, girth {:.1}", body.height, body.girth), garments.collect::<Vec<_>>());
    format!(
        "{name}: {gender:?}, {}, {measures}, {colour} {}{whiskers}\n  {}\n",
        body.age,
        hair.style,
        garments.join(", ")
    )
}

fn check(lines: &str, text: &str, expected: Expect) {
    expected.assert_eq(&people(lines, text, 0).iter().map(summary).collect::<String>());
}

#[test]
fn descriptions_are_followed() {
    check(
        "QUILL: a stout old man in a green jacket / bald, with a white beard
         FENN: a tall woman of sixty in black, with spectacles
         PIP: a boy, age 7, in blue pajamas
         MARA: late 20's, long red hair, in a yellow sweater and jeans
         MR. LITTLE: clean-shaven, no glasses",
        "",
        expect![[r#"
            QUILL: Male, 75, 1.82 m, girth 0.9, white bald, beard
              shirt, trousers, green jacket, shoes
            FENN: Female, 60, 1.73 m, girth 0.5, grey bun
              black dress, spectacles, black shoes
            PIP: Male, 7, 1.14 m, girth 0.3, blonde cropped
              blue pyjamas
            MARA: Female, 27, 1.70 m, girth 0.3, red long
              jeans, yellow jumper, earrings, boots
            MR. LITTLE: Male, 37, 1.79 m, girth 0.3, chestnut slicked
              shirt, purple trousers, yellow tie, purple jacket, shoes
        "#]],
    );
}

#[test]
fn callings_are_dressed_for_their_period() {
    check(
        "LADY GREY\nHOBBS: butler\nREV. MR. DOVE\n2ND MAID",
        VICTORIAN,
        expect![[r#"
            LADY GREY: Female, 54, 1.71 m, girth 0.6, black updo
              blue gown, necklace, earrings, black shoes, blue wide-hat
            HOBBS: Male, 54, 1.81 m, girth 0.6, brown balding
              shirt, trousers, black bow-tie, black waistcoat, black tailcoat, gloves, black shoes
            REV. MR. DOVE: Male, 54, 1.81 m, girth 0.3, grey cropped
              black shirt, black trousers, jacket, clerical-collar, black shoes
            2ND MAID: Female, 31, 1.64 m, girth 0.2, chestnut waves
              yellow gown, apron, black shoes, maid-cap
        "#]],
    );
    check(
        "KING\nQUEEN\nFRIAR JOHN\nFIRST GUARD",
        RENAISSANCE,
        expect![[r#"
            KING: Male, 57, 1.79 m, girth 0.4, grey swept
              purple robe, royal-mantle, black shoes, crown
            QUEEN: Female, 43, 1.62 m, girth 0.5, black bun
              red farthingale, red royal-mantle, red shoes, crown
            FRIAR JOHN: Male, 52, 1.74 m, girth 0.2, auburn tonsure
              habit, sandals
            FIRST GUARD: Male, 38, 1.81 m, girth 0.2, brown cropped
              breeches, blue doublet, breastplate, boots, morion
        "#]],
    );
}

#[test]
fn ages_are_read_in_words_and_figures() {
    let cases = [
        ("age 3", 3..=3),
        ("now 17", 17..=17),
        ("40's", 40..=49),
        ("(52)", 52..=52),
        ("a man of about forty-five", 45..=45),
        ("an eight-year-old girl", 8..=8),
        ("in her early sixties", 60..=63),
        ("a boy", 7..=12),
        ("a young boy", 5..=10),
        ("elderly", 65..=80),
        ("a mother of three", 35..=60),
        ("son of the old king", 17..=28),
        ("an old friend", 22..=55),
        ("carrying two bags", 22..=55),
    ];
    for (phrase, ages) in cases {
        let age = people(&format!("FENN: {phrase}"), "", 0)[0].body.age;
        assert!(ages.contains(&(age as u32)), "{phrase}: {age}");
    }
}

#[test]
fn heights_suit_ages() {
    for seed in 0..50 {
        let people = people("ANNA\nTOM\nPIP: age 7", "", seed);
        assert!(people[..2].iter().all(|adult| (1.55..=1.86).contains(&adult.body.height)));
        assert!((people[2].body.height - 1.16).abs() < 0.06);
    }
}

#[test]
fn an_age_may_be_said_the_old_way_round() {
    assert_eq!(people("TOM: a man of about six-and-thirty", "", 0)[0].body.age, 36.0);
}

#[test]
fn one_of_a_number_is_of_their_kind() {
    assert!((0..5).all(|seed| people("ONE OF THE GIRLS", VICTORIAN, seed)[0].gender == Gender::Female));
}

#[test]
fn the_period_is_heard_in_the_words() {
    let period = |lines, text: &str, set_file| cast_with(lines, text, set_file, 0).period().to_owned();
    assert_eq!(period("ANNA", "Good morning.", ""), "modern");
    assert_eq!(period("BUTLER", "INT. CAR - DAY. Okay, give me the phone.", ""), "modern");
    assert_eq!(period("ANNA", VICTORIAN, ""), "victorian");
    assert_eq!(period("FOOTMAN\nGOVERNESS", "Good morning.", ""), "victorian");
    assert_eq!(period("ANNA", RENAISSANCE, ""), "renaissance");
    assert_eq!(period("ANNA", RENAISSANCE, "period = 'Modern'"), "modern");
    assert_eq!(period("ANNA", &format!("First acted in Lyon, May 2, 1701.\n{VICTORIAN}"), ""), "restoration");
    let preface = "The author was born in 1631, married in 1655 and died in 1684. Scanned in 2003.\nACT I";
    assert_eq!(period("ANNA", &format!("{preface}\n{RENAISSANCE}"), ""), "restoration");
    assert_eq!(period("ANNA", &format!("ACT I\n{preface}\n{RENAISSANCE}"), ""), "renaissance");
    assert_eq!(period("ANNA", &format!("First performed in 1985.\n{VICTORIAN}"), ""), "victorian");
}

#[test]
fn a_cast_is_told_apart_at_a_glance() {
    for (seed, text) in (0..30).zip(["", VICTORIAN, RENAISSANCE].into_iter().cycle()) {
        let cast = cast_with("ANNA\nTOM\nCLARA\nHUGH\nEDITH\nPETER\nOSCAR", text, "", seed);
        let roles = cast.roles.values();
        assert_eq!(roles.clone().map(|role| role.colouring.dye).collect::<BTreeSet<_>>().len(), 7);
        let heads = roles.map(|role| (role.haircut, role.colouring.hair));
        assert!(heads.collect::<BTreeSet<_>>().len() >= 6, "seed {seed}");
    }
}

#[test]
fn a_minor_role_or_a_rewording_recasts_nobody() {
    let lines = "ANNA\nTOM\nMRS PIKE\nHOBBS: butler";
    for seed in 0..20 {
        let longer = people(&format!("{lines}\nANNA'S AUNT: in red"), &format!("Do come in. {VICTORIAN}"), seed);
        assert_eq!(people(lines, VICTORIAN, seed), longer[..4]);
    }
}

#[test]
fn roles_that_change_places_keep_their_faces_and_figures() {
    for seed in 0..20 {
        let [before, after] = ["ANNA\nTOM\nCLARA", "TOM\nANNA\nCLARA"].map(|order| cast_with(order, "", "", seed));
        for (one, other) in scene(&before, "ANNA\nTOM").iter().zip(scene(&after, "ANNA\nTOM")) {
            assert_eq!((one.body, &one.features, &one.hair.style), (other.body, &other.features, &other.hair.style));
        }
    }
}

#[test]
fn one_role_at_several_ages_is_one_person() {
    for seed in 0..20 {
        let cast = cast_with("TOM: 30's, bearded\nYOUNG TOM", "", "", seed);
        let [man, child, youth] = &scene(&cast, "TOM\nTOM: age 6\nYOUNG TOM")[..] else { panic!() };
        assert!(man.hair.beard && !child.hair.beard && child.body.height < 1.2 && youth.body.age < 12.0);
        let colouring = |person: &Person| (person.features.skin, person.features.eyes, person.hair.colour);
        for younger in [child, youth] {
            assert_eq!(colouring(younger), colouring(man));
            assert!(dyes(younger).any(|dye| dyes(man).any(|own| own == dye)));
        }
    }
}

#[test]
fn kin_share_a_complexion_and_names_do_not_set_one() {
    let mut skins = BTreeSet::new();
    for seed in 0..60 {
        let family = people("KENJI: Kenji Sato\nKENJI'S MOTHER\nMR SATO\nFENN: sister of Kenji", "", seed);
        assert!(family.iter().all(|person| person.features.skin == family[0].features.skin));
        skins.insert(family[0].features.skin.0);
    }
    assert_eq!(skins.len(), Library::builtin().complexion.len());
}

#[test]
fn the_set_file_overrides_the_script() {
    let pins = "[[character]]\nname = 'tom'\nimportance = 1\ngender = 'female'\nage = 70\nheight = 1.5
                handed = 'left'\nlooks = 'in a purple cardigan'";
    let lines = "ANNA\nTOM: a boy in a red cardigan\nCLARA";
    let people = scene(&cast_with(lines, "", pins, 0), lines);
    assert_eq!(people.iter().map(|person| person.importance).collect::<Vec<_>>(), [2, 1, 3]);
    assert_eq!(people[1].handedness, footlights_world::Hand::Left);
    expect![[r#"
        TOM: Female, 70, 1.50 m, girth 0.6, grey bun
          blouse, skirt, purple cardigan, necklace, shoes
    "#]]
    .assert_eq(&summary(&people[1]));
}

#[test]
fn odd_names_and_strangers_are_still_cast() {
    let people = scene(&cast_with("?\n1\n'S: of, in, 's, 999999999999 years old", "", "", 0), "?\n1\n'S\n李\nOF");
    assert!(people.iter().all(|person| person.body.height > 1.5 && person.costume.garments.len() >= 2));
}

#[test]
fn everyone_has_a_haircut_and_an_everyday_outfit() {
    let library = Library::builtin();
    for (period, gender) in library.period.keys().flat_map(|period| [(period, Gender::Female), (period, Gender::Male)])
    {
        for age in (1..=120).map(|age| age as f32) {
            let mut cuts = library.haircut.values().flat_map(|cut| &cut.wearers);
            let mut outfits = library.outfit.values().filter(|outfit| outfit.callings.has("any"));
            assert!(cuts.any(|wearers| wearers.include(gender, age, period)), "{period} {gender:?} {age}");
            assert!(outfits.any(|outfit| outfit.wearers.include(gender, age, period)), "{period} {gender:?} {age}");
        }
    }
}

#[test]
fn the_library_has_all_that_its_people_name() {
    let library = Library::builtin();
    let is_known = |tone: &Tone| !matches!(tone, Tone::Cloth(cloth) if !library.cloth.contains_key(cloth));
    assert!(library.attire.keys().all(|name| library.garment.contains_key(name)));
    assert!(library.haircut.keys().all(|name| library.hairstyle.contains_key(name)));
    for piece in library.outfit.values().flat_map(|outfit| &outfit.pieces) {
        assert!(library.attire.contains_key(&piece.garment), "{piece:?}");
        assert!(is_known(&piece.tone) && piece.trim.iter().all(is_known), "{piece:?}");
    }
    assert!(library.attire.values().all(|attire| is_known(&attire.tone)));
    for name in library.dye.values().flat_map(|dye| dye.accents.iter().chain(&dye.like)) {
        assert!(library.dye.contains_key(name), "{name}");
    }
    for complexion in library.complexion.values() {
        assert!(complexion.hair.iter().all(|name| library.hair_colour.contains_key(name)), "{complexion:?}");
        assert!(complexion.eyes.iter().all(|name| library.eye_colour.contains_key(name)), "{complexion:?}");
    }
    for name in library.epithet.values().flat_map(|epithet| &epithet.complexions) {
        assert!(library.complexion.contains_key(name), "{name}");
    }
    let callings = library.folk.values().map(|folk| &folk.calling);
    for calling in callings.chain(library.epithet.values().map(|epithet| &epithet.calling)).flatten() {
        assert!(library.outfit.values().any(|outfit| outfit.callings.has(calling)), "{calling}");
    }
}

#[test]
fn whiskers_do_not_come_and_go_with_age() {
    for seed in 0..20 {
        let cast = cast_with("TOM: 30", VICTORIAN, "", seed);
        let whiskers = |lines| scene(&cast, lines).iter().map(|it| (it.hair.beard, it.hair.moustache)).next();
        assert_eq!(whiskers("TOM: 22"), whiskers("TOM: 60"), "seed {seed}");
    }
}

#[test]
fn names_and_epithets_tell_of_youth() {
    for seed in 0..10 {
        let company = people("LITTLE SCOUT\nYOUNG ANNA\nLITTLE MAN\nTOM'S DATE: pretty", "", seed);
        let [scout, anna, man, date] = [0, 1, 2, 3].map(|index| company[index].body.age);
        assert!(scout < 13.0 && anna < 19.0 && man > 20.0 && date < 30.0, "seed {seed}");
        assert_eq!(company[3].gender, Gender::Female);
    }
}

#[test]
fn a_mister_wears_a_sober_suit() {
    for seed in 0..10 {
        let garments = &people("MR. FINCH: an old man", "", seed)[0].costume.garments;
        assert!(["jacket", "tie"].iter().all(|kind| garments.iter().any(|it| it.kind == *kind)), "seed {seed}");
        let jacket = garments.iter().find(|it| it.kind == "jacket").and_then(|jacket| dye_of(jacket.colour));
        assert!(!matches!(jacket, Some("red" | "pink")), "seed {seed}");
    }
}

#[test]
fn the_leading_men_differ_in_complexion() {
    for seed in 0..12 {
        let men = people("ALBERT\nBERNARD\nCHARLES\nDAVID", RENAISSANCE, seed);
        let skins: BTreeSet<_> = men.iter().map(|man| String::from(man.features.skin)).collect();
        assert_eq!(skins.len(), men.len(), "seed {seed}");
    }
}

#[test]
fn kin_start_close_unless_the_director_says_otherwise() {
    let roles = "TOM\nMRS PIKE: Tom's mother\nMR PIKE\nADA";
    let cast =
        cast_with(roles, "", "character = [{ name = 'Mr Pike', distant_from = ['Mrs Pike'], close_to = ['Ada'] }]", 0);
    let company = scene(&cast, roles);
    let footings = company.iter().map(|it| format!("{}: {:?}\n", it.name, cast.rapport(&it.name, &company)));
    expect![[r#"
        TOM: [("MRS PIKE", 0.2)]
        MRS PIKE: [("TOM", 0.2)]
        MR PIKE: [("MRS PIKE", -1.0), ("ADA", 1.0)]
        ADA: []
    "#]]
    .assert_eq(&footings.collect::<String>());
}

#[test]
fn a_date_or_the_matter_of_a_play_tells_its_period() {
    let period = |text: &str| cast_with("ANNA", text, "", 0).period().to_owned();
    assert_eq!(period("TIME: A summer evening in 1952."), "mid-century");
    assert_eq!(period("INT. INN - NIGHT (1745)\nOkay."), "georgian");
    assert_eq!(period("EXT. FARM - DAY\nTITLE: Kansas, 1880."), "victorian");
    assert_eq!(period("Title: 1880\nEXT. FARM - DAY"), "modern");
    assert_eq!(period("INT. 1745 ELM STREET - NIGHT"), "modern");
    assert_eq!(period("The action takes place in the Middle Ages."), "medieval");
    assert_eq!(period("First printed in 1604."), "modern");
    assert_eq!(period(&format!("{RENAISSANCE} By Zeus, the oracle has doomed Thebes.")), "antique");
    assert_eq!(period("Okay, Caesar, we fly to Rome."), "modern");
    assert_eq!(cast_with("ANNA", "", "period = 'georgian'", 0).scenery(), "victorian");
}

#[test]
fn common_trades_and_ranks_have_their_own_dress_in_every_period() {
    let library = Library::builtin();
    let callings =
        "monarch gentry soldier officer clergy cloister servant waiter butler labour country cook fool beggar";
    for (period, calling) in library.period.keys().flat_map(|period| callings.split(' ').map(move |it| (period, it))) {
        let mut outfits = library.outfit.values().filter(|outfit| outfit.callings.has(calling));
        assert!(outfits.any(|outfit| outfit.wearers.include(Gender::Male, 40.0, period)), "{period} {calling}");
    }
}

#[test]
fn everyone_has_a_hat_and_a_coat_to_put_on() {
    let library = Library::builtin();
    for period in library.period.keys() {
        let lines = "ANNA\nTOM\nPIP: a boy\nMAY: a little girl\nMR PIKE: old";
        for mut person in scene(&cast_with(lines, "", &format!("period = '{period}'"), 0), lines) {
            for what in footlights_world::Outerwear::ALL {
                person.costume.don(what, library);
                assert!(person.costume.worn(what, library).is_some(), "{period} {} {what:?}", person.name);
            }
        }
    }
}

#[test]
fn names_for_one_person_at_several_ages_share_a_face() {
    for seed in 0..20 {
        let lines = "QUILL: a woman of forty, green eyes, a hooked nose\nYOUNG QUILL\nQUILL (18)\nOLD QUILL";
        let selves = people(lines, "", seed);
        let lifelong = |it: &Person| (it.gender, it.seed, it.features.skin, it.features.eyes, it.features.nose_bridge);
        assert!(selves.iter().all(|person| lifelong(person) == lifelong(&selves[0])), "seed {seed}");
        let [young, eighteen, old] = [1, 2, 3].map(|index| selves[index].body.age);
        assert!(young < 13.0 && eighteen == 18.0 && old > 60.0);
        assert_eq!(selves[2].hair.colour, selves[0].hair.colour);

        let others = people("MAN\nOLD MAN\nGUARD\nGUARD (2)\nOLD GREY\nYOUNG GREY", "", seed);
        assert_eq!(others.iter().map(|person| person.seed).collect::<BTreeSet<_>>().len(), 6);
    }
}

#[test]
fn where_a_name_comes_from_has_no_bearing_on_skin_face_or_dress() {
    const SEEDS: u64 = 150;
    let averages = ["KENJI", "KWAME", "LARS", "MR BLACK", "MR WHITE"].map(|name| {
        let looks = (0..SEEDS).map(|seed| people(&format!("{name}: a man of thirty"), "", seed).remove(0));
        let measures = |it: Person| glam::vec3(it.features.skin.rgb().y, it.features.eye_shape, it.features.nose_size);
        looks.map(measures).sum::<glam::Vec3>() / SEEDS as f32
    });
    assert!(averages.iter().all(|average| average.abs_diff_eq(averages[0], 0.1)), "{averages:?}");
    let wardrobe = |name: &str| -> BTreeSet<_> {
        let looks = (0..SEEDS).flat_map(|seed| people(&format!("{name}: a man of thirty"), "", seed));
        looks
            .flat_map(|it| it.costume.garments)
            .map(|it| it.kind)
            .filter(|it| !it.contains("horn") && it != "spectacles")
            .collect()
    };
    assert_eq!(wardrobe("KENJI"), wardrobe("LARS"));
}

#[test]
fn animals_and_ghosts_are_told_from_people() {
    let lines = "DOG\nREX THE DOG\nSOOTY: a black kitten\nFIRST HORSE\nRAVEN: a woman of thirty\nMRS BIRD\nTOM: sick as a dog, loves his cat
                 GHOST\nGHOST OF ADA\nADA'S GHOST\nARIEL: an airy spirit\nANNA: pale as a ghost, a free spirit, has spirit\nHUGH: an old bird";
    let nature = |it: &Person| {
        format!("{}: {}\n", it.name, it.animal.as_deref().unwrap_or(if it.ghost { "ghost" } else { "person" }))
    };
    let company = people(lines, "", 0);
    expect![[r#"
        DOG: dog
        REX THE DOG: dog
        SOOTY: cat
        FIRST HORSE: horse
        RAVEN: person
        MRS BIRD: person
        TOM: person
        GHOST: ghost
        GHOST OF ADA: ghost
        ADA'S GHOST: ghost
        ARIEL: ghost
        ANNA: person
        HUGH: person
    "#]]
    .assert_eq(&company.iter().map(nature).collect::<String>());
    assert_eq!(String::from(people("BIRD: blue", "", 1)[0].hair.colour), "#4a90d8");
    assert!(company[2].body.height < 0.3 && company[2].hair.colour.rgb().max_element() < 0.35);
}

#[test]
fn a_ghost_is_dressed_as_whoever_it_was() {
    let ghost = people("GHOST: the ghost of an old king", RENAISSANCE, 0).remove(0);
    assert!(ghost.ghost && ghost.body.age > 60.0 && ghost.costume.garments.iter().any(|it| it.kind == "crown"));
}

#[test]
fn every_outfit_has_a_mannequin_who_wears_it() {
    let library = Library::builtin();
    for (name, outfit) in &library.outfit {
        let worn = mannequin(name, library, Dice::new(0)).unwrap().costume.garments;
        assert!(outfit.pieces.iter().all(|piece| worn.iter().any(|it| it.kind == piece.garment)), "{name}");
    }
}

fn wears(person: &Person, kind: &str) -> bool {
    person.costume.garments.iter().any(|garment| garment.kind == kind)
}

#[test]
fn a_family_is_of_ages_that_add_up() {
    let lines = "FINCH: a draper\nADA: daughter of Finch\nMRS DOVE: Finch's mother
                 LADY GREY: aged 22\nLORD GREY\nMRS PIKE: a little younger than Ada";
    for seed in 0..20 {
        let ages: Vec<_> = people(lines, VICTORIAN, seed).iter().map(|person| person.body.age).collect();
        let [finch, ada, dove, lady, lord, pike] = ages[..] else { panic!() };
        assert!(finch >= ada + 20.0 && dove >= finch + 20.0 && lord <= lady + 10.0 && pike < ada, "{ages:?}");
    }
}

#[test]
fn a_title_says_less_than_a_relation_or_a_trade() {
    let company = people("LADY JANE: daughter of the house\nMR PIKE: Mr Pike, a gardener", VICTORIAN, 0);
    assert!(company[0].body.age < 30.0 && wears(&company[1], "cap"));
}

#[test]
fn officers_are_in_uniform_in_a_play_of_war() {
    let is_in_uniform = |lines, talk: &str| {
        let text = format!("{VICTORIAN} {}", format!("{talk} {}", "and so on ".repeat(100)).repeat(20));
        wears(&people(lines, &text, 0)[0], "epaulettes")
    };
    assert!(is_in_uniform("FINCH: major", "The regiment!") && !is_in_uniform("FINCH: major", "The weather!"));
    assert!(is_in_uniform("OFFICER", "The regiment!") && !is_in_uniform("OFFICER", "The weather!"));
    assert!(is_in_uniform("CAPTAIN", "The weather!"));
    assert!(is_in_uniform("MAN: in the torn blue coat of a cavalry captain", "The regiment!"));
}

#[test]
fn trades_are_read_in_the_plural_and_through_a_household() {
    let lines =
        "PEG: Peg, fairies of the wood\nMAB: queen of the fairies\nSHERIFF\nDOVE: a farmer\nMRS DOVE\nZED: a stoker";
    let [peg, mab, sheriff, _, wife, stoker] = &people(lines, VICTORIAN, 0)[..] else { panic!() };
    assert!(wears(peg, "wings") && wears(mab, "wings") && wears(mab, "circlet") && wears(sheriff, "badge"));
    assert!(wears(wife, "shawl") || wears(wife, "headscarf"));
    assert!(wears(stoker, "singlet") || wears(stoker, "bare-chest"));
}

#[test]
fn not_every_word_for_a_garment_is_of_one_that_is_worn() {
    let cases = [
        ("TOM: with his cloak and gloves in his hand", "cloak"),
        ("TOM: carrying a helmet", "helmet"),
        ("TOM: shaved to the crown", "crown"),
        ("TOM: faultless in dress", "gown"),
        ("HOOD: Mr Hood", "hood"),
        ("JACK: Tom Baker", "toque"),
    ];
    for (line, garment) in cases {
        assert!(!wears(&people(line, VICTORIAN, 0)[0], garment), "{line}");
    }
    assert!(!people("TOM: a man, with the nerve, the high spirit, and the wit of a boy", "", 0)[0].ghost);
}

#[test]
fn a_hat_comes_off_indoors_unless_the_scene_asks_for_it() {
    let first = Portrait { haunt: "A street.".into(), ..portraits("TOM: in a top hat").remove(0) };
    let cast = Cast::new(&[first], VICTORIAN, &SetFile::default(), Library::builtin(), Dice::new(0));
    let is_hatted = |setting: &str, lines| {
        let brief = SceneBrief { setting: setting.into(), company: portraits(lines), ..SceneBrief::default() };
        wears(&cast.company(&brief)[0], "top-hat")
    };
    assert!(is_hatted("A street.", "TOM") && !is_hatted("A drawing-room.", "TOM"));
    assert!(is_hatted("A drawing-room.", "TOM: wearing a top hat"));
}

#[test]
fn a_cast_list_in_another_language_tells_an_age() {
    assert_eq!(
        people("ОЛЬГА: Ольга, его дочь, 19-ти лет\nLISE: sa fille, 17 ans", "", 0)
            .iter()
            .map(|it| it.body.age)
            .collect::<Vec<_>>(),
        [19.0, 17.0]
    );
}

#[test]
fn a_complexion_goes_with_the_hair_that_is_described() {
    for seed in 0..20 {
        let skin = people("ADA: Ada Finch\nTOM: Tom Finch, with fair hair", "", seed)[1].features.skin;
        let complexion = Library::builtin().complexion.values().find(|it| it.skin == skin).unwrap();
        assert!(complexion.hair.iter().any(|hair| hair == "blonde"), "seed {seed}");
    }
}
