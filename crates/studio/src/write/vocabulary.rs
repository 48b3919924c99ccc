//! The words that the editor completes: the library's, which seldom change, and those of the scene in hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_english::Verb;
use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::place::Shelter;
use footlights_library::words::{Class, Words};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::fixes::as_a_name;
use super::place_in;
use crate::Refusal;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskVocabulary {}

/// All in lower case.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Vocabulary {
    verbs: Vec<OfferedVerb>,
    things: BTreeSet<String>,
    interiors: BTreeSet<String>,
    exteriors: BTreeSet<String>,
    // The rest tell what sort of word comes next.
    articles: BTreeSet<String>,
    singular_subjects: BTreeSet<String>,
    plural_subjects: BTreeSet<String>,
    /// "Is", "are".
    being: BTreeSet<String>,
    /// "And", "then", "who".
    joints: BTreeSet<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct OfferedVerb {
    base: String,
    present: String,
    gerund: String,
    does: String,
    /// It is the library's own word for what it does, and not one of many others.
    is_plain: bool,
}

impl Request for AskVocabulary {
    type Reply = Vocabulary;

    fn answer(self, studio: &Arc<Studio>) -> Result<Vocabulary, Refusal> {
        let draft = studio.draft().ok();
        let library = draft.as_ref().map_or(Library::builtin(), |draft| draft.production.entries());
        let words = |is_wanted: &dyn Fn(&Words) -> bool| {
            library.words.values().filter(|it| is_wanted(it)).flat_map(|it| it.list.iter()).map(str::to_owned).collect()
        };
        let places = |is_outdoors: bool| {
            let places = library.place.values().filter(|it| (it.shelter == Shelter::Outdoors) == is_outdoors);
            places.flat_map(|place| place.words.clone()).collect()
        };
        let nouns = library.thing.iter().flat_map(|(kind, thing)| thing.names.iter().chain([kind]));
        Ok(Vocabulary {
            verbs: footlights_english::verbs(library).into_iter().filter_map(|it| offered(it, library)).collect(),
            things: nouns.map(|noun| noun.replace('-', " ")).collect(),
            interiors: places(false),
            exteriors: places(true),
            articles: words(&|it| matches!(it.class, Class::Determiner | Class::Possessive)),
            singular_subjects: words(&|it| it.class == Class::SubjectPronoun && !it.plural),
            plural_subjects: words(&|it| it.class == Class::SubjectPronoun && it.plural),
            being: words(&|it| it.class == Class::Be),
            joints: words(&|it| matches!(it.class, Class::And | Class::Then | Class::Who)),
        })
    }
}

/// `None` for one that is understood, but would only be captioned.
fn offered(Verb { base, present, gerund, sense }: Verb, library: &Library) -> Option<OfferedVerb> {
    let (name, sort) = match (&sense.action, &sense.behaviour) {
        (_, Some(behaviour)) => (behaviour, "for a group"),
        (Some(name), None) => {
            let action = library.action.get(name).filter(|action| action.tasks().next().is_some())?;
            (sense.gait.as_ref().unwrap_or(name), sort_of(action.kind))
        }
        (None, None) => return None,
    };
    let name = name.replace('-', " ");
    let is_plain = name == base || library.telling.values().any(|telling| telling.verb == base);
    let does = if name == base { sort.to_owned() } else { format!("{sort}: {name}") };
    Some(OfferedVerb { base, present, gerund, does, is_plain })
}

fn sort_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Enter => "an entrance",
        Kind::Exit => "an exit",
        Kind::Move => "a move",
        Kind::Look => "a look",
        Kind::Sit | Kind::Stand | Kind::Kneel | Kind::Lie => "a posture",
        Kind::Take | Kind::Put | Kind::Give | Kind::Open | Kind::Close | Kind::Use => "business",
        Kind::Point | Kind::Gesture => "a gesture",
        Kind::Touch => "a touch",
        Kind::Emote => "a feeling",
        Kind::Manner => "a way of speaking",
        Kind::Pause => "a pause",
        Kind::Cue => "a cue",
    }
}

/// Asks who and what there is in the scene at a line.
#[derive(Deserialize, TS)]
pub struct AskNames {
    line: u32,
}

#[derive(Default, Serialize, TS)]
pub struct NamesAtHand {
    people: Vec<OfferedName>,
    /// Those on the set.
    things: BTreeSet<String>,
}

#[derive(Serialize, TS)]
struct OfferedName {
    cue: String,
    /// As a sentence has it.
    name: String,
    /// Their place in the scene's company, if they are in it.
    person: Option<usize>,
}

impl Request for AskNames {
    type Reply = NamesAtHand;

    fn answer(self, studio: &Arc<Studio>) -> Result<NamesAtHand, Refusal> {
        let Ok(draft) = studio.draft() else { return Ok(NamesAtHand::default()) };
        let Some(understanding) = draft.production.understanding() else { return Ok(NamesAtHand::default()) };
        let scene = draft.locator().scene_at(self.line);
        let people = understanding.portraits.iter().map(|portrait| OfferedName {
            cue: portrait.name.clone(),
            name: as_a_name(&portrait.name),
            person: place_in(&understanding.scenes[scene], &portrait.name),
        });
        let things = draft.scene(scene)?.set.things.iter().map(|thing| thing.name.to_lowercase().replace('-', " "));
        Ok(NamesAtHand { people: people.collect(), things: things.collect() })
    }
}
