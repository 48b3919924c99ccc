use footlights::{Play, Production, ProductionOptions, SetFile};
use footlights_library::Library;
use footlights_world::Person;

use super::alteration::Alteration;
use super::company::Company;
use super::description::Description;
use super::dressing::Dressing;
use super::vocabulary::{Feature, Vocabulary};
use crate::project::Subject;

const PLAY: &str = "INT. HALL - DAY\n\nADA\nOne.\n\nADA\nTwo.\n\nBEN\nThree.\n\nCORA\nFour.\n\nDAN\nFive.\n";
const VOCABULARY: fn() -> Vocabulary<'static> = || Vocabulary { library: Library::builtin(), period: "victorian" };

fn company(set_file: &str) -> Company {
    let mut options = ProductionOptions::default();
    options.set_file = SetFile::parse(set_file).unwrap();
    let production = Production::new(Play::read(PLAY.as_bytes()).unwrap(), options).unwrap();
    Company::new(production.into(), Subject::Script, 0, "")
}

#[track_caller]
fn check(looks: &str, feature: Feature, words: Option<&str>, expected: &str) {
    assert_eq!(Description::read(looks, VOCABULARY()).with(&feature, words, VOCABULARY()), expected);
}

#[test]
fn a_choice_replaces_only_the_words_for_its_feature() {
    let garment = |name: &str| Feature::Garment { name: name.to_owned() };
    let looks = "a stout old woman in a green gown, with spectacles";
    check(looks, Feature::Build, Some("thin"), "an old woman in a green gown, with spectacles, thin");
    check(looks, garment("jeans"), Some("in jeans"), "a stout old woman, with spectacles, in jeans");
    check(looks, garment("spectacles"), None, "a stout old woman in a green gown");
    check("long red hair and green eyes", Feature::HairColour, None, "long hair and green eyes");
    check("long red hair and green eyes", Feature::Haircut, None, "red hair and green eyes");
    check("a man with red hair and a black top hat", Feature::HairColour, None, "a man with a black top hat");
    check("grey-haired, wistful, in dark red, no beard", Feature::Dye, None, "grey-haired, wistful, no beard");
    check("grey-haired, no beard", Feature::Whiskers, None, "grey-haired");
}

#[test]
fn words_that_casting_passes_over_are_found() {
    let looks = "a wistful woman of forty-five in a green velvet gown, grey-eyed, with a hooked nose";
    assert_eq!(Description::read(looks, VOCABULARY()).unknown_words(), ["wistful", "velvet"]);
}

/// What a choice of anything else must leave alone. A skin that has no word can only be kept nearly.
fn rest(person: &Person, chosen: &Feature) -> String {
    let kept = [
        (Feature::Build, format!("{}", person.body.girth)),
        (Feature::Eyes, format!("{:?}", person.features.eyes)),
        (Feature::Haircut, person.hair.style.clone()),
        (Feature::HairColour, format!("{:?}", person.hair.colour)),
        (Feature::Whiskers, format!("{:?}", person.hair.whiskers)),
    ];
    let is_of_dress = matches!(chosen, Feature::Calling | Feature::Dye | Feature::Garment { .. });
    let kept: Vec<_> = kept.into_iter().filter(|(feature, _)| feature != chosen).collect();
    let costume = (!is_of_dress).then_some(&person.costume.garments);
    format!("{:?} {} {} {kept:?} {costume:?}", person.gender, person.body.age, person.body.height)
}

#[test]
fn every_offer_has_its_effect_and_no_other() {
    let mut faults = Vec::new();
    for (set_file, index) in [("period = 'modern'\n", 0), ("period = 'victorian'\n", 1)] {
        let before = company(set_file);
        let (name, dressing) = (before.roles[index].name(), Dressing::of(&before, index));
        let on_racks = dressing.racks.iter().flat_map(|rack| rack.offers.iter().map(|it| (rack.feature.clone(), it)));
        let garments = dressing.wardrobe.iter().map(|it| (Feature::Garment { name: it.name.clone() }, &it.offer));
        let offers: Vec<_> = on_racks.chain(garments).collect();
        assert!(offers.len() > 200);
        for (feature, offer) in offers {
            let alteration = Alteration::Choose { feature: feature.clone(), words: Some(offer.words.clone()) };
            let text = alteration.made(&before, name, set_file).unwrap();
            let after = before.recast(&footlights_casting::SetFile::parse(&text).unwrap()).unwrap();
            let mut all = super::choices::choices(&feature, &after[index], Vocabulary::of(&before));
            if let Feature::Garment { name } = &feature {
                all.push(super::choices::putting_on(name, before.library()));
            }
            let has_effect = all.iter().any(|it| it.wordings.contains(&offer.words) && (it.shows_in)(&after[index]));
            let is_kept = |(at, now): (usize, &Person)| {
                let chosen = if at == index { &feature } else { &Feature::Skin };
                let old = &before.roles[at].person;
                let skins = old.features.skin.rgb().distance(now.features.skin.rgb());
                rest(old, chosen) == rest(now, chosen) && (skins < 0.3 || at == index && feature == Feature::Skin)
            };
            let drifted: Vec<_> = after.iter().enumerate().filter(|&it| !is_kept(it)).map(|(_, it)| &it.name).collect();
            if !has_effect || !drifted.is_empty() {
                faults.push(format!("{name} {:?}: effect {has_effect}, drifted {drifted:?}", offer.words));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
