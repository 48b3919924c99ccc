//! Lines that stand by themselves and are neither headings nor cues: labels, curtains and rules.

use crate::name;

/// The lists have bare keys, each without any `THE` at its start.
#[rustfmt::skip]
const CAST_LABELS: &[&str] = &[
    "CAST", "CASTLIST", "CASTOFCHARACTERS", "CHARACTERS", "CHARACTERLIST", "LISTOFCHARACTERS", "DRAMATISPERSONAE",
    "DRAMATISPERSONÆ", "DRAMATISPERSONA", "DRAMATICPERSONAE", "PERSONS", "PERSONAGES", "ROLES", "ACTORSNAMES",
    "NAMESOFTHEACTORS", "PERSONNAGES", "PERSONEN", "PERSONAJES", "PERSONAS", "PERSONAGGI", "PERSONAGENS",
    "ДЕИСТВУЮЩИЕЛИЦА", "人物",
];
/// A longer label starts with one of these, and goes on with one of the next: `PERSONS OF THE DRAMA`.
const CAST_NOUNS: &[&str] = &["CHARACTERS", "PERSONS", "PEOPLE", "CAST"];
const CAST_QUALIFIERS: &[&str] = &["INTHE", "OFTHE", "INORDER", "REPRESENTED", "CONCERNED"];
#[rustfmt::skip]
const CURTAINS: &[&str] = &[
    "CURTAIN", "SLOWCURTAIN", "QUICKCURTAIN", "FASTCURTAIN", "FINALCURTAIN", "CURTAINFALLS", "ACTDROP", "TABLEAU",
    "BLACKOUT", "INTERVAL", "INTERMISSION", "FADEIN", "FADEOUT", "CUTTO", "RIDEAU", "VORHANG", "TELON", "SIPARIO",
    "ЗАНАВЕС",
];
const ENDS: &[&str] = &["END", "FINIS", "ENDOFPLAY", "ENDOFTHEPLAY", "FIN", "ENDE", "КОНЕЦ"];
#[rustfmt::skip]
const APPENDICES: &[&str] = &[
    "FOOTNOTES", "FOOTNOTE", "NOTES", "ENDNOTES", "GLOSSARY", "APPENDIX", "AFTERWORD", "TRANSCRIBERSNOTE",
    "TRANSCRIBERSNOTES",
];

/// No sign is longer, in bytes.
const LONGEST: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    CastList,
    Curtain,
    End,
    Appendix,
    /// A row of asterisks or dashes.
    Rule,
}

impl Sign {
    pub fn of(line: &str) -> Option<Self> {
        if line.len() >= 3 && line.chars().all(|mark| "*-= ".contains(mark)) {
            return Some(Self::Rule);
        }
        if !(3..=LONGEST).contains(&line.len()) || line.starts_with(['(', '[']) || line.ends_with(['!', '?', ',']) {
            return None;
        }
        let key = name::bare_key(line);
        let key = key.strip_prefix("THE").unwrap_or(&key);
        let is_in = |list: &[&str]| list.contains(&key);
        // With small letters and a full stop it may be the whole of a speech: "The end."
        let may_be_spoken = !name::is_capitals(line) && line.ends_with('.');
        let mut qualifiers = CAST_NOUNS.iter().filter_map(|noun| key.strip_prefix(noun));
        let is_qualified = qualifiers.any(|rest| CAST_QUALIFIERS.iter().any(|start| rest.starts_with(start)));
        let is_of_play = ["PLAY", "DRAMA", "COMEDY", "TRAGEDY", "REPRESENTED", "CONCERNED", "APPEARANCE"]
            .iter()
            .any(|ending| key.ends_with(ending));
        if is_in(CAST_LABELS) || is_qualified && is_of_play {
            return Some(Self::CastList);
        }
        if may_be_spoken && key != "CURTAIN" {
            return None;
        }
        let ends_division = key.starts_with("ENDOF") && (key.contains("ACT") || key.contains("SCENE"));
        let signs = [(CURTAINS, Self::Curtain), (ENDS, Self::End), (APPENDICES, Self::Appendix)];
        let listed = signs.into_iter().find(|(keys, _)| is_in(keys)).map(|(_, sign)| sign);
        listed.or(ends_division.then_some(Self::Curtain))
    }
}
