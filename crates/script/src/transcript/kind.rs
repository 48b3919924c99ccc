//! What a paragraph of a script can be, and what writing programs call each kind.

use crate::name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The heading of an act, which is a scene itself unless it has scenes.
    Act,
    Scene,
    CastEntry,
    Setting,
    Action,
    /// Action that says what the camera is on.
    Shot,
    /// A name, and perhaps brackets after it.
    Cue,
    /// The second cue of dual dialogue.
    SimultaneousCue,
    Parenthetical,
    /// Speech that may have directions typed into it, in brackets.
    Dialogue,
    /// Speech that is all spoken, brackets too.
    Words,
    Lyric,
    Transition,
    /// Notes, outlines and the like, which are not played.
    Unplayed,
}

/// How the key of a style's name ends, as templates put their own name first: "Screenplay Character".
#[rustfmt::skip]
const STYLES: &[(Kind, &[&str])] = &[
    (Kind::Unplayed, &["NOTE", "NOTES", "SUMMARY", "SYNOPSIS", "OUTLINE", "SEQUENCE", "SCENECHARACTERS", "MORE", "TOC"]),
    (Kind::Act, &["NEWACT", "ACTHEADING", "ACTTITLE", "ACTBREAK", "ACTNUMBER", "COLDOPENING", "TEASER"]),
    (Kind::Transition, &["TRANSITION", "TRANSITIONS", "TRANSIN", "TRANSOUT", "ENDOFACT", "ENDACT"]),
    (Kind::Scene, &["SCENE", "SCENEHEADING", "SCENEHEADER", "SCENETITLE", "SLUG", "SLUGLINE"]),
    (Kind::CastEntry, &["CASTLIST", "CHARACTERLIST"]),
    (Kind::Setting, &["SETTING"]),
    (Kind::Cue, &["CHARACTER", "CHARACTERNAME", "CHARNAME", "SPEAKER", "SPEAKERNAME", "CUE"]),
    (Kind::Parenthetical, &["PARENTHETICAL", "PARENTHETICALS", "PARENTHESIS", "PARENTHESES", "PAREN", "WRYLY"]),
    (Kind::Dialogue, &["DIALOGUE", "DIALOG", "SPEECH"]),
    (Kind::Lyric, &["LYRIC", "LYRICS", "SONG", "SINGING"]),
    (Kind::Action, &["ACTION", "DIRECTION", "DIRECTIONS", "DESCRIPTION", "SOUND", "SFX", "MUSIC"]),
    (Kind::Shot, &["SHOT"]),
];

impl Kind {
    /// The kind that a paragraph style or Final Draft element of this name is for.
    pub fn of_style(style: &str) -> Option<Self> {
        let key = name::key(style);
        let key = key.trim_end_matches(char::is_numeric);
        match key {
            "ACT" => Some(Self::Act),
            "SOUNDCUE" | "MUSICCUE" | "LIGHTCUE" | "LIGHTINGCUE" => Some(Self::Action),
            _ => STYLES.iter().find(|(_, names)| names.iter().any(|name| key.ends_with(name))).map(|&(kind, _)| kind),
        }
    }

    pub fn is_cue(self) -> bool {
        matches!(self, Self::Cue | Self::SimultaneousCue)
    }
}
