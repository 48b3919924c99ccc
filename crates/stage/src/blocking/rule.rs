//! The names that the library gives the rules.

pub const STAY_OPEN: &str = "stay-open";
pub const LOOK_AT_SPEAKER: &str = "look-at-speaker";
pub const IMPORTANCE_DOWNSTAGE: &str = "importance-downstage";
pub const FAVOUR_CENTRE: &str = "favour-centre";
pub const NO_SNAPPING: &str = "no-snapping";
pub const PERSONAL_SPACE: &str = "personal-space";
pub const WALK_TO_TAKE: &str = "walk-to-take";
pub const COUNTER_CROSS: &str = "counter-cross";
pub const NO_UPSTAGING: &str = "no-upstaging";
pub const CROSS_BELOW: &str = "cross-below";
pub const CLEAR_DOORS: &str = "clear-doors";
pub const HOLD_FOCUS: &str = "hold-focus";
pub const ASIDE: &str = "aside";
pub const WHISPER: &str = "whisper";
pub const EAVESDROP: &str = "eavesdrop";
pub const STAY_SEATED: &str = "stay-seated";
pub const REGROUP: &str = "regroup";
pub const INCLUDE_PLAYER: &str = "include-player";
pub const ADDRESS: &str = "address";
pub const TAKE_THE_HINT: &str = "take-the-hint";
pub const QUARREL: &str = "quarrel";
pub const LONG_SPEECH: &str = "long-speech";
pub const ARRIVAL: &str = "arrival";
pub const USE_FURNITURE: &str = "use-furniture";
pub const NEW_BEAT: &str = "new-beat";
pub const BY_PLAY: &str = "by-play";
