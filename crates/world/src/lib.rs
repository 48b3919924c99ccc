//! The shared nouns: people, things, places, intents and the performance.
//!
//! Invariant: nothing is decided here, so every phase can agree on what it says.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod beast;
mod brief;
mod camera_call;
mod chronicle;
mod dice;
mod graph;
mod group;
mod hinge;
mod house;
mod intent;
mod level;
mod lights;
mod name;
mod performance;
mod person;
mod pin;
mod prompt_copy;
mod set;
mod space;
mod speech;
mod time;
mod tracks;
mod tract;
mod trail;
mod weather;

pub use beast::Beast;
pub use brief::{Character, Hints, Mention, Outlook, Placing, Portrait, SceneBrief, Wall};
pub use camera_call::{
    CameraAngle, CameraCall, CameraCue, CameraMove, CameraOrder, Framing, Pinning, Struck, Transition, TransitionKind,
};
pub use chronicle::{Byname, Chronicle, Decision, Deed, FrameOfMind, Outcome, Sounding, Stirring, Turn, Visit};
pub use dice::Dice;
pub use graph::{Graph, NodeSort, SituationNode, TimeNode};
pub use group::{Befalling, Doing, Ensemble, Group, Incident, MOST_PEOPLE, PASSERS_BY, Route, Site, Situation};
pub use hinge::Hinge;
pub use house::{House, Screen, Shape};
pub use intent::{
    Act, Area, Description, Goal, Intent, Inward, Manner, Origin, Position, Prompted, Reference, Relation, Request,
    Say, Spacing, Station, Timing,
};
pub use level::{Flight, Level};
pub use lights::{Light, LightChange, Lights};
pub use name::{name_key, same_name};
pub use performance::{
    Beat, Caption, Cause, Effect, Episode, FORMAT, Felt, Gaze, Hand, Line, Performance, PlayedScene, Posture, Stance,
    State, Step, Target, Whereabouts,
};
pub use person::{Body, Costume, Features, Garment, Hair, Outerwear, Person, PersonId};
pub use pin::{Bearing, Pin};
pub use prompt_copy::{Department, Passage, PassageKind, TechnicalCue};
pub use set::{Doorway, Hour, Mark, Place, Seat, Set, Surface, Thing, ThingId, Unit};
pub use space::{Facing, Footprint, Point, Spot, to_picture, to_stage};
pub use speech::{Casting, Delivery, Recording, Segment, Syllable, Vowel, Word};
pub use time::Time;
pub use tracks::{Part, Tracks, Walk};
pub use tract::Tract;
pub use weather::Weather;
