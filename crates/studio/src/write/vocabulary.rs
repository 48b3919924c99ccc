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
struct OfferedVerb {
    base: String,
    present: String,
    gerund: String,
    does: String,
    /// From 0 to 3. It is highest for the library's own word for what it does.
    plainness: u8,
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
        let told = library
            .telling
            .values()
            .flat_map(|it| [it.verb.as_str(), it.verb.split(' ').next().unwrap_or_default()])
            .collect();
        let nouns = library.thing.iter().flat_map(|(kind, thing)| thing.names.iter().chain([kind]));
        Ok(Vocabulary {
            verbs: footlights_english::verbs(library)
                .into_iter()
                .filter_map(|it| offered(it, &told, library))
                .collect(),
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

/// `None` for one that is understood, but would only be captioned. The `told` verbs are those that the library itself uses.
fn offered(
    Verb { base, present, gerund, sense }: Verb,
    told: &BTreeSet<&str>,
    library: &Library,
) -> Option<OfferedVerb> {
    // The library also lists a prompter's "x", and participles that have no other form.
    if base.len() == 1 || (base.len() > "shred".len() && base.ends_with("ed") && !base.ends_with("eed")) {
        return None;
    }
    let (sort, name) = match (&sense.action, &sense.behaviour) {
        (_, Some(behaviour)) => ("for a group", Some(behaviour)),
        (Some(name), None) => match library.action.get(name).filter(|action| action.tasks().next().is_some())? {
            action if action.generic => ("mimed, with a caption", None),
            action if action.kind == Kind::Manner => (sort_of(action.kind), sense.feeling.as_ref()),
            action => (sort_of(action.kind), sense.gait.as_ref().or(sense.feeling.as_ref()).or(Some(name))),
        },
        (None, None) => return None,
    };
    let name = name.map(|name| name.replace('-', " "));
    let merits = [!base.contains(' '), name.as_ref() == Some(&base), told.contains(base.as_str())];
    let does = name.filter(|name| *name != base).map_or(sort.to_owned(), |name| format!("{sort}: {name}"));
    Some(OfferedVerb { base, present, gerund, does, plainness: merits.into_iter().map(u8::from).sum() })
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
