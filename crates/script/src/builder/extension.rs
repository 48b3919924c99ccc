//! What the brackets after a cue say about the speech itself: `V.O.`, `O.S.`, `CONT'D`.

use crate::{Voice, name};

const OVER: &[&str] = &["VO", "VOICEOVER"];
const OFF: &[&str] = &["OS", "OC", "OFFSCREEN", "OFFCAMERA"];
/// A play's words for a voice off. They stay as directions too, since they read as English.
const OFF_IN_WORDS: &[&str] =
    &["OFF", "OFFSTAGE", "WITHIN", "WITHOUT", "BENEATH", "FROMOFF", "FROMWITHIN", "FROMWITHOUT"];
/// These say as much at the end of a longer direction: "calling from offstage".
const OFF_ENDINGS: &[&str] = &["FROMOFFSTAGE", "UNDERTHESTAGE", "BEHINDTHESCENES"];
const PAGE_MARKS: &[&str] = &["CONTD", "CONT", "CONTINUED", "CONTINUING", "MORE"];

pub struct Extension {
    pub voice: Option<Voice>,
    /// Whether there is a direction in it too.
    pub says_more: bool,
}

impl Extension {
    pub fn of(text: &str) -> Self {
        let mut extension = Self { voice: None, says_more: false };
        for item in text.split([',', ';', '/']).map(name::key) {
            let item = item.strip_suffix("CONTD").filter(|rest| !rest.is_empty()).unwrap_or(&item);
            if OVER.contains(&item) {
                extension.voice = Some(Voice::Over);
            } else if OFF.contains(&item) {
                extension.voice = Some(Voice::OffStage);
            } else if OFF_IN_WORDS.contains(&item) || OFF_ENDINGS.iter().any(|ending| item.ends_with(ending)) {
                extension = Self { voice: Some(Voice::OffStage), says_more: true };
            } else if !PAGE_MARKS.contains(&item) {
                extension.says_more = true;
            }
        }
        extension
    }
}
