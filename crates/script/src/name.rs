//! How names are printed, in any format.

use unicode_normalization::UnicodeNormalization;

use crate::Unison;

/// No cue is longer, in bytes.
pub const LONGEST: usize = 100;

/// Words whose full stop ends neither a name nor a sentence.
const ABBREVIATIONS: &[&str] = &[
    "mr", "mrs", "ms", "dr", "st", "rev", "hon", "prof", "capt", "col", "gen", "lt", "lieut", "sgt", "maj", "mme",
    "mlle", "messrs", "fr", "sr", "insp", "det", "mons", "sra", "srta",
];

pub fn is_abbreviation(word: &str) -> bool {
    is_one_of(word, ABBREVIATIONS)
}

/// Whether the name is a cue for several people at once, in one of the commoner languages.
pub fn unison(name: &str) -> Option<Unison> {
    #[rustfmt::skip]
    const BOTH: &[&str] = &[
        "BOTH", "AMBO", "THETWO", "BOTHTOGETHER", "TOUSDEUX", "TOUSLESDEUX", "BEIDE", "AMBOS", "LOSDOS", "ENTRAMBI",
        "ОБА", "ОБЕ",
    ];
    #[rustfmt::skip]
    const ALL: &[&str] = &[
        "ALL", "OMNES", "EVERYONE", "EVERYBODY", "TOGETHER", "ALLTOGETHER", "ALLTHREE", "ALLFOUR", "THEOTHERS",
        "OTHERS", "THEREST", "ALLTHEOTHERS", "TOUS", "TOUTES", "ALLE", "ALLEN", "TODOS", "TODAS", "TUTTI", "WSZYSCY",
        "ВСЕ", "ΟΛΟΙ", "全员", "全員", "众人",
    ];
    let key = key(name);
    let is_in = |list: &[&str]| list.contains(&key.as_str());
    let excepts = ["all but ", "all except "].iter().any(|opening| strip_prefix(name, opening).is_some());
    if is_in(BOTH) { Some(Unison::Both) } else { (is_in(ALL) || excepts).then_some(Unison::All) }
}

/// Whether `word` is in `list`, whatever its case.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.len() == word.len() && listed.eq_ignore_ascii_case(word))
}

/// What follows `prefix` in `text`, whatever its case.
pub fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// A name without its case, punctuation or spaces: `Mrs Hale` and `MRS. HALE` are one person.
pub fn key(name: &str) -> String {
    if name.is_ascii() {
        let mut key = name.to_ascii_uppercase();
        key.retain(|letter| letter.is_ascii_alphanumeric());
        return key;
    }
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_uppercase).collect()
}

/// A [`key`] without its accents, which printers often leave off capitals.
pub fn bare_key(name: &str) -> String {
    if name.is_ascii() { key(name) } else { key(&name.nfd().collect::<String>()) }
}

/// The runs of letters and digits in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether there are letters, and none is small. Letters with no capital and the `Mc` of `McCOY` do not count as small.
pub fn is_capitals(text: &str) -> bool {
    let is_small = |letter: char| letter.is_lowercase() && letter != 'ß';
    let in_capitals = |word: &str| {
        let stem = ["Mc", "Mac"].iter().find_map(|prefix| word.strip_prefix(prefix).filter(|stem| !stem.is_empty()));
        !stem.unwrap_or(word).contains(is_small)
    };
    text.contains(char::is_alphabetic) && words(text).all(in_capitals)
}
