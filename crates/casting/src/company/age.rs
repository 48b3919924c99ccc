//! Reads ages, in figures or in words.

use footlights_library::Library;

/// The youngest and the oldest that someone may be.
pub(super) type Ages = [f32; 2];

const OLDEST: u32 = 110;
/// Words after which a number that ends its clause is an age.
const LEAD_INS: [&str; 14] = [
    "age", "aged", "now", "of", "about", "around", "nearly", "almost", "barely", "perhaps", "over", "past", "is", "at",
];
/// "Years" in the cast lists of other languages, as `plain_words` spells it. A case ending may come before it.
const YEARS_ABROAD: [&str; 7] = ["let", "goda", "ans", "jahre", "jahren", "anos", "anni"];

/// The age that a clause states: "age 3", "a man of forty-five", "8 years old", "late 30's", "in her sixties".
pub(super) fn stated(clause: &[String], library: &Library) -> Option<Ages> {
    (0..clause.len()).find_map(|at| {
        let (before, rest) = clause.split_at(at);
        decade(&rest[0], library).map(|start| part_of_decade(start, before)).or_else(|| exact(before, rest, library))
    })
}

fn exact(before: &[String], rest: &[String], library: &Library) -> Option<Ages> {
    let first = number(&rest[0], library)?;
    let units = rest.get(1).and_then(|word| library.years.get(word)).filter(|&&units| first >= 20 && units < 10);
    // "Eight-and-twenty".
    let tens = rest.get(2).filter(|_| first < 10 && rest[1] == "and").and_then(|word| library.years.get(word));
    let tens = tens.filter(|&&tens| tens >= 20 && tens % 10 == 0);
    let length = if tens.is_some() { 3 } else { 1 + usize::from(units.is_some()) };
    let after: Vec<_> = rest[length..].iter().take(2).map(String::as_str).collect();
    let is_introduced = match before {
        [] => true,
        // A mother of three is not three.
        [.., whose, of] if of == "of" && library.folk_called(whose).is_some_and(|folk| folk.kin) => first > 12,
        [.., last] => LEAD_INS.contains(&last.as_str()),
    };
    let is_age = match after[..] {
        ["year" | "years", "old" | "of"] | ["ish", ..] => true,
        ref after if rest[0].parse::<u32>().is_ok() && after.iter().any(|word| YEARS_ABROAD.contains(word)) => true,
        [] | ["years"] | ["or" | "and" | "to" | "with" | "in" | "who", ..] => is_introduced,
        _ => before.last().is_some_and(|word| word == "age" || word == "aged"),
    };
    is_age.then_some([(first + units.or(tens).unwrap_or(&0)) as f32; 2])
}

fn number(word: &str, library: &Library) -> Option<u32> {
    word.parse().ok().or_else(|| library.years.get(word).copied()).filter(|years| (1..=OLDEST).contains(years))
}

/// The first year of "40s", "40's", "forties" or "fortyish".
fn decade(word: &str, library: &Library) -> Option<u32> {
    let spelt = word.strip_suffix("ies").map(|stem| format!("{stem}y"));
    let stem = spelt.as_deref().or_else(|| ["'s", "ish", "s"].iter().find_map(|ending| word.strip_suffix(ending)))?;
    number(stem, library).filter(|&years| years >= 20 && years % 10 == 0)
}

fn part_of_decade(start: u32, before: &[String]) -> Ages {
    let years = match before.last().map(String::as_str) {
        Some("early") => [0, 3],
        Some("mid" | "middle") => [4, 6],
        Some("late") => [7, 9],
        _ => [2, 8],
    };
    years.map(|year| (start + year) as f32)
}

/// The ages that are in both, or `stronger` if there are none.
pub(super) fn narrowed(stronger: Ages, weaker: Ages) -> Ages {
    let both = [stronger[0].max(weaker[0]), stronger[1].min(weaker[1])];
    if both[0] <= both[1] { both } else { stronger }
}
