//! Keeps the ages of a family in step, so that a mother is old enough for her son.

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_library::people::{Folk, Gender};
use footlights_world::{Dice, Portrait, name_key};

use super::role::Player;
use super::sketch::{ASIDES, clauses};

/// The fewest and the most years that are put between a parent and a child who were too near in age.
const GENERATION: [f32; 2] = [20.0, 28.0];
/// How much older a husband is made than his wife, if they were further apart than the second.
const MARRIAGE: [f32; 2] = [4.0, 10.0];
/// How much younger someone is who is only said to be younger.
const A_FEW_YEARS: f32 = 3.0;
/// Nobody is made a child only to suit a parent, who may have been described at another time of life.
const YOUNGEST_MADE: f32 = 16.0;
/// Enough for a change to pass from a child to a great-grandparent.
const ROUNDS: usize = 3;

/// What others' parts settle about a role.
#[derive(Clone, Copy, Default)]
pub(super) struct Bearing<'a> {
    pub age: Option<f32>,
    /// That of a husband whose trade is the whole household's.
    pub calling: Option<&'a str>,
}

/// How a role stands to another.
#[derive(Clone, Copy)]
enum Link {
    /// Above them by so many generations, or below.
    Kin(i8),
    Spouse,
    /// By so many years.
    Older(f32),
}

/// By the key of each name. `player` reads a role as if it stood alone.
pub(super) fn bearings<'a>(
    portraits: &[Portrait],
    player: impl Fn(&Portrait) -> Player<'a>,
    library: &'a Library,
    dice: Dice,
) -> BTreeMap<String, Bearing<'a>> {
    let names: Vec<_> = portraits.iter().map(|portrait| library.own_words(&portrait.name)).collect();
    let links: Vec<_> = (0..portraits.len()).flat_map(|at| links(at, portraits, &names, library)).collect();
    let mut players = BTreeMap::new();
    for &(one, _, other) in &links {
        for at in [one, other] {
            players.entry(at).or_insert_with(|| player(&portraits[at]));
        }
    }
    let mut ages: BTreeMap<_, _> = players.iter().map(|(&at, player)| (at, player.age)).collect();
    let is_told = |at: usize| players[&at].sketch.tells_age();
    for &(one, link, other) in links.iter().cycle().take(ROUNDS * links.len()) {
        let change = match link {
            Link::Kin(generations) => {
                let (elder, junior) = if generations > 0 { (one, other) } else { (other, one) };
                let [least, most] = GENERATION.map(|years| years * f32::from(generations.abs()));
                let gap = dice.about(&portraits[elder].name).between(least, most).round();
                match (is_told(elder), is_told(junior)) {
                    _ if ages[&elder] - ages[&junior] >= least => None,
                    (false, _) => Some((elder, ages[&junior] + gap)),
                    (true, false) => Some((junior, ages[&elder] - least)).filter(|&(_, age)| age >= YOUNGEST_MADE),
                    (true, true) => None,
                }
            }
            Link::Spouse => {
                let is_told = |at: usize| is_told(at) || ages[&at] != players[&at].age;
                let (told, open) = if is_told(one) { (one, other) } else { (other, one) };
                let lead = if players[&open].gender == Gender::Male { MARRIAGE[0] } else { -MARRIAGE[0] };
                let is_apart = (ages[&one] - ages[&other]).abs() > MARRIAGE[1];
                (is_apart && is_told(told) && !is_told(open)).then(|| (open, ages[&told] + lead))
            }
            Link::Older(years) => players[&one].sketch.stated_age.is_none().then(|| (one, ages[&other] + years)),
        };
        ages.extend(change.map(|(at, age)| (at, age.clamp(1.0, 95.0))));
    }
    let bearing = |(&at, &age): (&usize, &f32)| {
        let spouses = links.iter().filter(|&&(one, link, _)| one == at && matches!(link, Link::Spouse));
        let trade = spouses.filter_map(|(.., other)| players[other].sketch.trade).find(|trade| trade.household);
        let age = Some(age).filter(|&age| age != players[&at].age);
        (name_key(&portraits[at].name), Bearing { age, calling: trade.and_then(|trade| trade.calling.as_deref()) })
    };
    ages.iter().map(bearing).collect()
}

fn links(at: usize, portraits: &[Portrait], names: &[Vec<String>], library: &Library) -> Vec<(usize, Link, usize)> {
    // A word may be in several names, but it is the whole of only one.
    let bearer = |word: &str| {
        let others = || (0..names.len()).filter(|&other| other != at);
        let mut sharers = others().filter(|&other| names[other].iter().any(|own| own == word));
        let only = sharers.next().filter(|_| sharers.next().is_none() && library.folk_called(word).is_none());
        others().find(|&other| names[other] == [word]).or(only)
    };
    let portrait = &portraits[at];
    let clauses = [&portrait.name].into_iter().chain(&portrait.phrases).flat_map(|text| clauses(text));
    let told: Vec<_> = clauses.flat_map(|clause| told_in(&clause, library)).collect();
    let told = told.into_iter().filter_map(|(link, name)| Some((at, link, bearer(&name)?)));
    told.chain(husband(at, names, library).map(|other| (at, Link::Spouse, other))).collect()
}

/// The links that a clause tells of, each with a word that may name the other person.
fn told_in(clause: &[String], library: &Library) -> Vec<(Link, String)> {
    let of_folk = |folk: &Folk| match folk.generation {
        0 => (folk.wedded && !folk.title).then_some(Link::Spouse),
        generations => Some(Link::Kin(generations)),
    };
    let link_at = |at: usize| match (clause[at].as_str(), clause.get(at + 1).map(String::as_str)) {
        ("younger", Some("than")) => Some(Link::Older(-A_FEW_YEARS)),
        ("older", Some("than")) => Some(Link::Older(A_FEW_YEARS)),
        ("age", Some("as")) => Some(Link::Older(0.0)),
        // A mother-in-law is nobody's mother here.
        (_, Some("in")) => None,
        (word, _) => of_folk(library.folk_called(word)?),
    };
    let Some((at, link)) = (0..clause.len()).find_map(|at| Some((at, link_at(at)?))) else { return Vec::new() };
    if let Some(owner) = clause[..at].iter().rev().find_map(|word| word.strip_suffix("'s")) {
        return vec![(link, owner.to_owned())];
    }
    let after = match &clause[at + 1..] {
        [word, names @ ..] if ["of", "to", "than", "as"].contains(&word.as_str()) => names,
        _ => &[],
    };
    let is_name =
        |word: &&String| !ASIDES.contains(&word.as_str()) && library.folk_called(word).is_none_or(|it| !it.kin);
    after.iter().take_while(is_name).map(|name| (link, name.clone())).collect()
}

/// The LORD FINCH of a LADY FINCH, or the FINCH of a MRS FINCH.
fn husband(at: usize, names: &[Vec<String>], library: &Library) -> Option<usize> {
    let (title, surname) = names[at].split_first().filter(|(_, surname)| !surname.is_empty())?;
    library.folk_called(title).filter(|folk| folk.wedded && folk.gender(title) == Some(Gender::Female))?;
    let is_mans = |title: &String| library.folk_called(title).is_some_and(|it| it.gender(title) == Some(Gender::Male));
    names.iter().position(|other| {
        matches!(&other[..], [title, rest @ ..] if rest == surname && is_mans(title)) || other == surname
    })
}
