//! The language of film: sizes of shot, the shots that suit each situation, what sways the choice, and styles.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::action::Kind;

/// The diagonal of a frame of 35 mm film, in millimetres. Focal lengths are given for it.
pub const GATE: f32 = 43.27;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ShotSize {
    /// How much of a subject is in frame, as a share of their height.
    pub shows: f32,
    /// Where that starts, in radii of the head above its middle. Under 1 it crops the head.
    pub top: f32,
    /// How much is in frame on either side of the head, in its radii.
    pub breadth: f32,
    /// The focal length in millimetres, where there is room for it.
    pub lens: f32,
    /// How far the camera looks down, in degrees.
    pub pitch: f32,
    /// The share of the picture's height that is left above the heads.
    pub headroom: f32,
    /// How far the camera likes to swing round from the front of the house, in degrees.
    pub swing: f32,
    /// The longest, in seconds, that it is held while another shot would do.
    pub hold: f32,
    /// The size that it opens out to when someone else has to be seen as well.
    pub wider: Option<String>,
}

/// What a size that the library lacks is taken to be.
pub const PLAIN_SIZE: ShotSize = ShotSize {
    shows: 1.05,
    top: 1.2,
    breadth: 1.7,
    lens: 40.0,
    pitch: 5.0,
    headroom: 0.1,
    swing: 45.0,
    hold: 4.0,
    wider: None,
};

impl Default for ShotSize {
    fn default() -> Self {
        PLAIN_SIZE
    }
}

/// A situation that a director knows, and the pattern of shots for it.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Coverage {
    /// A sentence for the writer, with `{who}`, `{other}` and `{thing}`.
    pub why: String,
    /// It is a step with one of these skills or, failing any situation that names its skill, of one of these kinds.
    pub skills: Vec<String>,
    pub kinds: Vec<Kind>,
    /// It is a line that is said to someone with one of these feelings.
    pub feelings: Vec<String>,
    /// Whether it has to be seen whole, so that the camera does not cut away until it is done.
    pub is_action: bool,
    /// How much it matters to the drama, from 0 to 1.
    pub intensity: f32,
    /// The situation that the other person is in straight afterwards.
    pub then: Option<String>,
    /// Best first.
    pub shots: Vec<ShotPattern>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ShotPattern {
    pub size: String,
    pub of: Party,
    /// About 1 for the usual shot. What sways the choice is added to it.
    pub rank: f32,
    pub push_in: bool,
}

/// Who or what is in a shot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Party {
    #[default]
    Who,
    Other,
    /// Or the one alone, if there is no other.
    Both,
    /// The one, past the shoulder of the other.
    WhoPastOther,
    /// Whoever is nearest and stays, with the one beyond them.
    Witness,
    Thing,
    All,
}

/// What each feature of a shot adds to its rank. A feature is a size, or `low`, `high`, `tilted` or `push-in`.
pub type Leanings = BTreeMap<String, f32>;

/// How some feelings sway the choice of shots of whoever has them.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Influence {
    pub feelings: Vec<String>,
    pub favours: Leanings,
    /// The seconds in which it fades to half.
    pub half_life: f32,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Style {
    pub about: String,
    /// What never fades. A size at -9 or under is never chosen.
    pub favours: Leanings,
    /// The shortest shot, in seconds.
    pub shortest: f32,
    /// Each multiplies that of every size or influence.
    pub hold: f32,
    pub lens: f32,
    pub swing: f32,
    pub feeling: f32,
    /// Degrees that are added to the pitch.
    pub pitch: f32,
    /// How far framings stray from their rules, as a share of half the picture.
    pub jitter: f32,
    pub pans: bool,
    pub tracks: bool,
    /// Whether walls and furniture may be taken away.
    pub cheats: bool,
    /// Whether the camera keeps to one seat in the house, and zooms.
    pub seated: bool,
}

/// What a style leaves unsaid.
pub static PLAIN_STYLE: Style = Style {
    about: String::new(),
    favours: Leanings::new(),
    shortest: 1.5,
    hold: 1.0,
    lens: 1.0,
    swing: 1.0,
    feeling: 1.0,
    pitch: 0.0,
    jitter: 0.04,
    pans: true,
    tracks: true,
    cheats: true,
    seated: false,
};

impl Default for Style {
    fn default() -> Self {
        PLAIN_STYLE.clone()
    }
}

impl Style {
    pub const USUAL: &str = "classical";
}
