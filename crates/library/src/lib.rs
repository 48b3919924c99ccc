//! What Footlights knows about words, people, things and acting, as data.
//!
//! Invariant: nothing here knows any one play.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod action;

pub mod animal;

pub mod camera_phrase;

pub mod character;

pub mod comic;

pub mod crowd;

pub mod emotion;

pub mod event;

pub mod feeling;

pub mod group;

pub mod lighting;

pub mod narration;

pub mod people;

pub mod place;

pub mod scenery;

pub mod shot;

pub mod skill;

pub mod sound;

pub mod speech;

pub mod stagecraft;

pub mod telling;

pub mod thing;

pub mod wardrobe;

pub mod words;

mod colour;
mod faults;
mod load;

pub use colour::Colour;
pub use faults::Fault;
pub use load::{Catalogue, FORMAT, LibraryError};

load::catalogues! {
    // What people do.
    action: action::Action,
    remedy: action::Remedy,
    answer: character::Answer,
    fusion: character::Fusion,
    opportunity: character::Opportunity,
    character: character::Trait,
    rule: stagecraft::Rule,
    prompting: stagecraft::Prompting,
    department: words::List,

    // What people do in numbers, and what befalls them.
    behaviour: group::Behaviour,
    event: event::Event,

    // How bodies and faces do it.
    skill: skill::Skill,
    pose: skill::PartialPose,
    arm: skill::ArmPose,
    fingers: skill::Fingers,
    rest: skill::Rest,
    feeling: feeling::Feeling,

    // What minds feel.
    emotion: emotion::Emotion,
    mood: emotion::Mood,

    // The English that asks for it.
    sense: words::Sense,
    words: words::Words,
    irregular: words::List,
    plural: String,
    quantity: crowd::Quantity,
    measure: crowd::Measure,
    bustle: crowd::Bustle,
    resort: crowd::Resort,
    tiding: crowd::Tiding,
    camera_phrase: camera_phrase::CameraPhrase,
    camera_word: words::List,

    // The English that tells of it, and that `direct` takes orders in.
    telling: telling::Telling,
    command: words::List,

    // The English of a story, and of an inner voice.
    descriptor: narration::Descriptor,
    bearing: narration::Bearing,
    byname: emotion::Palette,
    narration_word: words::List,
    musing: narration::Musing,
    wording: narration::Wording,

    // Who people are, and what they wear.
    names: people::Names,
    folk: people::Folk,
    epithet: people::Epithet,
    years: u32,
    complexion: people::Complexion,
    hair_colour: people::Pigment,
    eye_colour: people::Pigment,
    haircut: people::Haircut,
    period: people::Period,
    dye: people::Dye,
    cloth: Vec<Colour>,
    attire: people::Attire,
    outfit: people::Outfit,
    hairstyle: wardrobe::Hairstyle,
    garment: wardrobe::Garment,
    trimming: wardrobe::Trimming,
    whiskers: wardrobe::Whiskers,
    animal: animal::Animal,

    // Things and places.
    thing: thing::Thing,
    assembly: Vec<thing::Part>,
    stand_in: thing::StandIn,
    paint: thing::Paint,
    place: place::Place,
    decor: place::Decor,
    hour: place::Hour,
    signpost: words::List,
    light_cue: lighting::LightCue,
    phrasing: scenery::Phrasing,

    // What is heard.
    phone: speech::Phone,
    tone: speech::Tone,
    overlap: words::List,
    voice: speech::Voice,
    voice_type: speech::VoiceType,
    voice_age: speech::VoiceAge,
    sound: sound::Sound,
    count: sound::Count,

    // How it is drawn as a comic.
    panel: comic::Panel,
    tier: comic::Tier,
    balloon: comic::Balloon,

    // How it is filmed.
    shot: shot::ShotSize,
    coverage: shot::Coverage,
    influence: shot::Influence,
    style: shot::Style,
}
