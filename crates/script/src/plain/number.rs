//! The numbers of acts and scenes, in figures, numerals and words.

use crate::name;

#[rustfmt::skip]
const CARDINALS: &[&str] = &[
    "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "ELEVEN", "TWELVE", "THIRTEEN",
    "FOURTEEN", "FIFTEEN", "SIXTEEN", "SEVENTEEN", "EIGHTEEN", "NINETEEN", "TWENTY",
];

#[rustfmt::skip]
const ORDINALS: &[&str] = &[
    "FIRST", "SECOND", "THIRD", "FOURTH", "FIFTH", "SIXTH", "SEVENTH", "EIGHTH", "NINTH", "TENTH", "ELEVENTH",
    "TWELFTH", "THIRTEENTH", "FOURTEENTH", "FIFTEENTH", "SIXTEENTH", "SEVENTEENTH", "EIGHTEENTH", "NINETEENTH",
    "TWENTIETH",
];

/// How the ordinals start in Latin, French, Italian, Spanish, German and Russian, without their accents.
const FOREIGN_STEMS: [&str; 12] = [
    "PRIM PREMI ERST ПЕРВ",
    "SECUND SECOND SEGUND DEUXI ZWEIT ВТОР",
    "TERTI TERZ TERCER TROISI DRITT ТРЕТ",
    "QUART CUART QUATRI VIERT ЧЕТВЕРТ",
    "QUINT CINQUI FUNFT ПЯТ",
    "SEXT SEST SIXI SECHST ШЕСТ",
    "SEPTI SETTIM SIEB СЕДЬМ",
    "OCTAV OTTAV HUITI ACHT ВОСЬМ",
    "NON NOVEN NEUVI NEUNT ДЕВЯТ",
    "DECIM DIXI ZEHNT ДЕСЯТ",
    "UNDECIM ONZI ELFT ОДИННАДЦАТ",
    "DUODECIM DOUZI ZWOLFT ДВЕНАДЦАТ",
];

/// The number of "the last" act or scene, which follows any other.
const LAST: u32 = u32::MAX;

/// A number that may follow the word `ACT`.
pub fn any(word: &str) -> Option<u32> {
    position(word, CARDINALS).or_else(|| numeral(word)).or_else(|| ordinal(word))
}

/// A number that may come before it.
pub fn ordinal(word: &str) -> Option<u32> {
    let (figures, ending) = word.split_at(word.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(word.len()));
    if name::is_one_of(ending, &["st", "nd", "rd", "th"]) {
        return figures.parse().ok();
    }
    let key = name::bare_key(word);
    let foreign = (1..).zip(FOREIGN_STEMS).find(|(_, stems)| stems.split(' ').any(|stem| key.starts_with(stem)));
    let last = name::is_one_of(word, &["last", "final"]).then_some(LAST);
    position(word, ORDINALS).or(last).or(foreign.map(|(number, _)| number))
}

/// `4` or `IV`.
pub fn numeral(word: &str) -> Option<u32> {
    word.parse().ok().or_else(|| roman(word))
}

fn position(word: &str, list: &[&str]) -> Option<u32> {
    (1..).zip(list).find(|(_, listed)| listed.eq_ignore_ascii_case(word)).map(|(number, _)| number)
}

fn roman(word: &str) -> Option<u32> {
    let word = Some(word).filter(|word| (1..10).contains(&word.len()))?;
    let (mut total, mut largest) = (0_u32, 0);
    for digit in word.bytes().rev() {
        let value = [1, 5, 10, 50][b"IVXL".iter().position(|&known| known == digit.to_ascii_uppercase())?];
        total = if value < largest { total.checked_sub(value)? } else { total + value };
        largest = largest.max(value);
    }
    Some(total)
}
