//! Casts a drama's company and builds its sets. This is done once, so all its stories have the same faces and rooms.

use footlights_casting::{Cast, Voices, character, furnish};
use footlights_library::Library;
use footlights_script::{self as script, LineId};
use footlights_stage::{Call, Preset};
use footlights_world::{Casting, Dice, Mention, Person, PersonId, Portrait, SceneBrief, Set, ThingId, same_name};

use super::lint::pairs_for;
use super::model::{Book, Pair, Place};
use super::names::PlaceId;
use super::passage::{Bookmark, Prompter, Study};
use super::{Direction, Mistake, Page};

pub(crate) struct Troupe {
    /// One for each role, as are the rest.
    pub company: Vec<Person>,
    pub voices: Vec<Casting>,
    presets: Vec<Preset>,
    formality: f32,
    /// The period that the sets are built in.
    scenery: String,
}

/// One of the drama's places, ready to be played in.
pub(crate) struct House {
    /// For a scene with nobody on stage.
    pub call: Call,
    pub setting: Study,
    /// Which of the set's things each of the drama's is, if it is one that can be carried.
    pub props: Vec<Option<ThingId>>,
}

const DICE: u64 = 0;

impl Troupe {
    pub(super) fn cast(book: &Book, pages: &[Page], direction: &Direction, library: &Library) -> Result<Self, Mistake> {
        let (pins, dice) = (&direction.set_file, Dice::new(DICE));
        let portraits = portraits(book)?;
        let mut billing = portraits.clone();
        billing[..=book.lead].rotate_right(1);
        let clues: String = pages.iter().map(|page| page.text.as_str()).collect();
        let cast = Cast::new(&billing, &clues, pins, library, dice);

        let company = cast.company(&SceneBrief { company: portraits.clone(), ..SceneBrief::default() });
        let voices = Voices::new(&company, library, dice.about("voices"));
        let preset = |(person, portrait): (&Person, &Portrait)| Preset {
            name: person.name.clone(),
            character: character(person, Some(portrait), pins, library),
            ..Preset::default()
        };
        Ok(Self {
            voices: company.iter().map(|person| voices.of(person, pins, library)).collect(),
            presets: company.iter().zip(&portraits).map(preset).collect(),
            formality: pins.reserve(cast.period(), library),
            scenery: cast.scenery().to_owned(),
            company,
        })
    }
}

/// Each is named as a script would have it.
fn portraits(book: &Book) -> Result<Vec<Portrait>, Mistake> {
    let (mut cues, mut portraits) = (String::from(".ROLL CALL\n\n"), Vec::new());
    for role in &book.roles {
        cues += &format!("@{}\nI am here.\n\n", role.name.to_uppercase());
        let roles = script::read(cues.as_bytes()).map(|(script, _)| script.roles).unwrap_or_default();
        let is_own = |it: &&script::Role| roles.len() == portraits.len() + 1 && it.unison.is_none();
        let Some(cue) = roles.last().filter(is_own).filter(|it| same_name(&it.name, &role.name)) else {
            let mistake = role.at.error(format!("a script could not tell who is meant by `{}`", role.name));
            return Err(mistake.with_hint("give this role a `name` that is one person's, and like no other role's"));
        };
        portraits.push(Portrait {
            name: cue.name.clone(),
            phrases: role.looks.iter().cloned().collect(),
            ..Portrait::default()
        });
    }
    Ok(portraits)
}

/// Reads every passage through on the way, to find what it needs and what in it is not understood.
pub(super) fn build(
    book: &Book,
    pages: &[Page],
    troupe: &Troupe,
    prompter: &Prompter,
    direction: &Direction,
    remarks: &mut Vec<Mistake>,
) -> Vec<House> {
    let mut settings = Vec::new();
    for Place { heading, setting, .. } in &book.places {
        let (text, at) = setting.clone().unwrap_or_default();
        let study = prompter.setting(heading, &text);
        remarks.extend(study.remarks.iter().map(|remark| study.mistake(remark, Bookmark::default(), at, pages)));
        settings.push(study);
    }
    let mut briefs: Vec<_> = settings.iter().map(|setting| setting.brief.clone()).collect();
    provide_things(book, prompter, &mut briefs);
    for (passages, places, (me, other)) in read_throughs(book) {
        let passage = &book.passages[passages];
        let study = prompter.passage(passage, me, other, pages);
        remarks
            .extend(study.remarks.iter().map(|remark| study.mistake(remark, Bookmark::default(), passage.at, pages)));
        for (place, brief) in briefs.iter_mut().enumerate().filter(|(at, _)| places.is_empty() || places.contains(at)) {
            // A passage that might be played anywhere brings its own props, but does not furnish every place.
            let is_set_here = places.contains(&place) || book.places.len() == 1;
            study
                .brief
                .things
                .iter()
                .filter(|it| is_set_here || it.carried_by.is_some())
                .for_each(|it| provide(brief, it));
            brief.seated = brief.seated.max(if is_set_here { study.brief.seated } else { 0 });
        }
    }

    let house = |((place, brief), setting): ((&Place, SceneBrief), Study)| {
        let set =
            set_for(place, SceneBrief { busiest: book.roles.len(), ..brief }, troupe, direction, prompter.library);
        let is_prop = |thing: &ThingId| set.things[thing.0].grip.is_some();
        let props = book.things.iter().map(|thing| thing_called(&thing.noun, &set).filter(is_prop)).collect();
        House { call: call(place, set, troupe, direction, prompter.library), setting, props }
    };
    let houses: Vec<_> = book.places.iter().zip(briefs).zip(settings).map(house).collect();
    for thing in
        book.things.iter().filter(|it| houses.iter().all(|house| thing_called(&it.noun, &house.call.set).is_none()))
    {
        let mistake = thing.at.warning(format!("no set has anything that passes for `{}`", thing.noun));
        remarks.push(
            mistake.with_hint("name it with a plain noun; `footlights library things` lists those that are known"),
        );
    }
    houses
}

/// Each passage, with the places that it is confined to and two people who might play it.
fn read_throughs(book: &Book) -> Vec<(usize, Vec<PlaceId>, Pair)> {
    let mut all = Vec::new();
    for action in &book.actions {
        for passage in action.passages.clone() {
            let pair = pairs_for(action, book).find(|&(me, other)| book.passages[passage].suits(me, other));
            all.extend(pair.map(|pair| (passage, action.places.clone(), pair)));
        }
    }
    for beat in &book.beats {
        all.extend(beat.passages.clone().map(|passage| (passage, Vec::from_iter(beat.place), beat.parties(book))));
    }
    all
}

/// What can be carried may be carried anywhere, so every set has it. Each scene puts it where it has got to.
fn provide_things(book: &Book, prompter: &Prompter, briefs: &mut [SceneBrief]) {
    for thing in &book.things {
        let taken_out =
            prompter.lines(&format!("{{me}} takes out the {}.", thing.noun), thing.holder.unwrap_or(PersonId(0)), None);
        let Some(carried) = taken_out.brief.things.first() else { continue };
        let entry = carried.description.kind.as_ref().and_then(|kind| prompter.library.thing.get(kind));
        let is_portable = thing.holder.is_some() || entry.is_none_or(|entry| entry.grip.is_some());
        for (place, brief) in briefs.iter_mut().enumerate() {
            if thing.lies_in == Some(place) {
                provide(brief, &Mention { carried_by: None, handled: is_portable, ..carried.clone() });
            } else if is_portable {
                provide(brief, carried);
            }
        }
    }
}

fn provide(brief: &mut SceneBrief, thing: &Mention) {
    let is_the_same = |it: &&mut Mention| {
        let (one, other) = (&it.description, &thing.description);
        one.noun == other.noun
            || (one.kind.is_some() && one.kind == other.kind && other.kind.as_ref() == Some(&other.noun))
    };
    match brief.things.iter_mut().find(is_the_same) {
        Some(known) => known.handled |= thing.handled,
        None => {
            let mut thing = Mention { placed: None, facing: None, ..thing.clone() };
            (thing.description.mention, thing.description.near) = (None, None);
            brief.things.push(thing);
        }
    }
}

fn set_for(place: &Place, brief: SceneBrief, troupe: &Troupe, direction: &Direction, library: &Library) -> Set {
    let mut pins = direction.set_file.clone();
    if let Some(size) = place.size {
        (pins.stage.width, pins.stage.depth) = (Some(size.x), Some(size.y));
    }
    let company = troupe.company.iter().map(|person| Portrait { name: person.name.clone(), ..Portrait::default() });
    let brief = SceneBrief { company: company.collect(), crowd: 0, ..brief };
    furnish(&brief, &troupe.scenery, &pins, library, Dice::new(DICE).about("set"))
}

fn thing_called(noun: &str, set: &Set) -> Option<ThingId> {
    let spoken_of = || set.things.iter().enumerate().filter(|(_, thing)| thing.named);
    let exact = spoken_of().find(|(_, thing)| same_name(&thing.name, noun));
    let near = || {
        spoken_of().find(|(_, thing)| thing.kind == noun || noun.ends_with(&thing.name) || thing.name.ends_with(noun))
    };
    exact.or_else(near).map(|(index, _)| ThingId(index))
}

fn call(place: &Place, set: Set, troupe: &Troupe, direction: &Direction, library: &Library) -> Call {
    Call {
        id: LineId::default(),
        number: 1,
        heading: place.heading.clone(),
        company: troupe.company.clone(),
        set,
        intents: Vec::new(),
        discovered: Vec::new(),
        presets: troupe.presets.clone(),
        pins: Vec::new(),
        camera: Vec::new(),
        tempo: direction.set_file.tempo(),
        formality: troupe.formality,
        blocking: direction.blocking,
        rules: direction.set_file.rules_in(library),
        player: None,
        dice: Dice::new(DICE),
    }
}
