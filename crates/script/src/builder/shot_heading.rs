//! Tells the heading of a shot from the name over a speech.

use crate::name;

#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "CLOSE ON", "CLOSER ON", "TIGHT ON", "WIDE ON", "ANGLE ON", "BACK ON", "BACK TO", "CLOSE UP", "CLOSEUP",
    "EXTREME CLOSE", "INSERT", "POV", "P O V", "ECU", "PUSH IN", "PULL BACK", "PAN TO", "CUT TO", "DISSOLVE TO",
];
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "POV", "P O V", "POINT OF VIEW", "S SHOULDER", "CLOSE UP", "LOW ANGLE", "HIGH ANGLE", "REVERSE ANGLE", "WIDE SHOT",
    "LONG SHOT", "MEDIUM SHOT", "TWO SHOT", "TRACKING SHOT", "SMASH CUT",
];
/// These may be part of a name, but are not one by themselves.
const WORDS: &[&str] = &["WIDE", "WIDER", "CLOSER", "OVERHEAD", "REVERSE", "TRACKING"];

pub fn is_shot_heading(line: &str) -> bool {
    let words: Vec<_> = name::words(line).collect();
    let padded = format!(" {} ", words.join(" "));
    name::is_capitals(line)
        && (OPENINGS.iter().any(|opening| padded.starts_with(&format!(" {opening} ")))
            || ENDINGS.iter().any(|ending| padded.ends_with(&format!(" {ending} ")))
            || WORDS.contains(&padded.trim())
            || matches!(words[..], ["ON" | "CU", _, ..]))
}
