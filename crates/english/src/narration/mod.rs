//! Tells a performance as a story, in the third person and the present tense, from one character's point of view.
//!
//! The record of a scene is put in order as `happening`s, with the writer's directions read as `written` sentences.
//! Each is told by `action` or `speech`, and `frame` opens scenes and closes the story. They take their words from a
//! `stock` that remembers what it has used, as warm or cold as the observer's `regard` is, and `naming` chooses among
//! names, bynames and pronouns. `paragraph` puts the sentences together, and `story` does all this for a performance that is complete.
//!
//! Invariant: only the record is read, and nothing here knows a file format.

mod action;
mod frame;
mod happening;
mod naming;
mod paragraph;
mod regard;
mod speech;
mod stock;
mod story;
mod written;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::narration::Tone;
use footlights_world::{Chronicle, Dice, PersonId, PlayedScene, Step, Time, Tracks, same_name};

use self::happening::{Event, Happening, Key};
use self::naming::{Mentions, Roll};
use self::paragraph::Paragraph;
use self::regard::Regard;
use self::speech::Exchange;
use self::stock::Stock;
pub use self::story::protagonist;
use self::written::Written;
use crate::Linguist;
use crate::lexicon::Lexicon;
use crate::wording::filled;

const APPROACH: Time = Time::millis(3000);

/// Through whose eyes a story is seen.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Viewpoint {
    /// The name of a role.
    pub role: String,
    /// What happens while they are away is left out. Otherwise it is told as someone who is there would see it.
    pub is_strict: bool,
    /// It is for captions. The speeches are left to the balloons, and no sentence leans on the last for its pronouns.
    pub is_piecemeal: bool,
}

/// A sentence or two of a story. Those of one paragraph are joined by spaces.
#[derive(Debug, Clone, PartialEq)]
pub struct Told {
    /// Of what it tells, on the clock of its scene.
    pub start: Time,
    pub end: Time,
    pub strand: Strand,
    /// What comes before it.
    pub gap: Gap,
    /// Who does, says or thinks it.
    pub about: Option<PersonId>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strand {
    /// The place and the hour, and the names of those who are new to the story.
    Opening,
    /// What is there, and who.
    Setting,
    /// What happens, told with more than a picture of it would show.
    Action,
    /// What is done, where a picture would show as much.
    Business,
    /// In its quotation marks, with any words that say whose it is.
    Speech,
    /// The observer's own words, which a printer would put in italics.
    Thought,
    /// The words that say whose a thought is.
    Tag,
    /// The title of the ending.
    Ending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Paragraph,
    /// The story moves to another scene.
    Section,
}

pub struct Narrator<'l> {
    lexicon: Arc<Lexicon<'l>>,
    viewpoint: Viewpoint,
    memory: Memory,
}

/// Where a narrator has got to, which can be kept while a story is waited for.
pub struct Notebook(Viewpoint, Memory);

/// All that is carried from one stretch of a story to the next.
#[derive(Default)]
struct Memory {
    stock: Stock,
    regard: Regard,
    /// What has been dealt with in each scene, by its number.
    done: HashMap<usize, HashSet<Key>>,
    /// The scene that was last told of.
    section: Section,
    whereabouts: frame::Whereabouts,
    /// The deeds that have been told in the author's sentences, by their doers and their starts.
    retold: HashSet<(PersonId, Time)>,
    /// Those whom the reader has been told something of.
    introduced: HashSet<PersonId>,
    /// The looks of those whom the observer has not yet seen.
    portraits: BTreeMap<PersonId, Written>,
    /// The observer was not there for the last thing that happened.
    has_missed_the_last: bool,
    /// They have seen some of the ending.
    is_ending: bool,
}

/// What a reader has in mind from the opening of a scene on.
#[derive(Default)]
struct Section {
    /// None while the observer is in a place that is not on stage.
    scene: Option<usize>,
    place: Option<String>,
    mentions: Mentions,
    exchange: Exchange,
    paragraph: Paragraph,
    /// Whose speech or thought was in the paragraph before.
    last_voice: Option<PersonId>,
    /// The feeling that each person was last said to show.
    remarked: HashMap<PersonId, String>,
    has_tagged_a_thought: bool,
    /// The doer and the start of the last deed that was told of.
    deed: Option<(PersonId, Time)>,
    /// When the last thing that was said or done ended.
    quiet_since: Option<Time>,
    /// It is still waiting for its first words.
    is_blank: bool,
}

/// A narrator at work on one scene.
struct Teller<'a, 'l> {
    lexicon: &'a Lexicon<'l>,
    library: &'l Library,
    viewpoint: &'a Viewpoint,
    memory: &'a mut Memory,
    scene: &'a PlayedScene,
    tracks: &'a Tracks<'a>,
    chronicle: Option<&'a Chronicle>,
    roll: &'a Roll,
    observer: Option<PersonId>,
    /// The start and the end of what is being told.
    now: Time,
    until: Time,
    told: Vec<Told>,
}

impl Notebook {
    pub fn new(viewpoint: Viewpoint, dice: Dice) -> Self {
        Self(viewpoint, Memory { stock: Stock::new(dice), ..Memory::default() })
    }
}

impl<'l> Narrator<'l> {
    pub fn new(viewpoint: Viewpoint, dice: Dice, library: &'l Library) -> Self {
        Self::with(Notebook::new(viewpoint, dice), &Linguist::new(library))
    }

    pub fn with(Notebook(viewpoint, memory): Notebook, linguist: &Linguist<'l>) -> Self {
        Self { lexicon: linguist.0.clone(), viewpoint, memory }
    }

    pub fn into_notebook(self) -> Notebook {
        Notebook(self.viewpoint, self.memory)
    }

    /// Tells whatever starts in a `part` of `scene` and has not been told yet. The scene may have grown since it
    /// was last asked about, and others may have been told of meanwhile.
    pub fn tell(&mut self, scene: &PlayedScene, chronicle: Option<&Chronicle>, part: Range<Time>) -> Vec<Told> {
        self.go_on(Vec::new(), scene, chronicle, part)
    }

    /// The same, added to what has been `told`, whose last sentence may be made longer.
    fn go_on(
        &mut self,
        told: Vec<Told>,
        scene: &PlayedScene,
        chronicle: Option<&Chronicle>,
        part: Range<Time>,
    ) -> Vec<Told> {
        let Self { lexicon, viewpoint, memory } = self;
        let (library, tracks) = (lexicon.library, &Tracks::new(scene));
        let roll = &Roll::new(scene, chronicle, library);
        let mut done = memory.done.remove(&scene.number).unwrap_or_default();
        let happenings = happening::gather(scene, chronicle, &done, roll, lexicon);
        let observer = observer_of(tracks, viewpoint);
        let (now, until) = Default::default();
        let mut teller =
            Teller { lexicon, library, viewpoint, memory, scene, tracks, chronicle, roll, observer, now, until, told };
        let due = happenings.partition_point(|happening| happening.start < part.end);
        // Furniture and faces will still be there when someone comes to see them.
        for happening in &happenings[..due] {
            match &happening.event {
                Event::Setting(written) => teller.memory.whereabouts.keep(scene.number, written),
                Event::Portrait(who, written) => teller.memory.portraits.extend([(*who, written.clone())]),
                _ => continue,
            }
            done.extend(&happening.keys);
        }
        for (at, happening) in happenings[..due].iter().enumerate().filter(|(_, it)| it.start >= part.start) {
            done.extend(&happening.keys);
            teller.tell(happening, &happenings[at..]);
        }
        let told = teller.told;
        self.memory.done.insert(scene.number, done);
        told
    }
}

/// The role whose story it is, if they are in the scene at all; or else the chief of those who are.
fn observer_of(tracks: &Tracks, viewpoint: &Viewpoint) -> Option<PersonId> {
    let scene = tracks.scene();
    let named = scene.named();
    let own = named.clone().find(|who| same_name(&scene.company[who.0].name, &viewpoint.role));
    let appears = |who: &PersonId| scene.opening.people[who.0].is_some() || !tracks.moves(*who).is_empty();
    let chief = || named.filter(appears).min_by_key(|who| scene.company[who.0].importance);
    if viewpoint.is_strict { own } else { own.filter(appears).or_else(chief) }
}

impl<'a> Teller<'a, '_> {
    /// `rest` is the happening with all that follow it.
    fn tell(&mut self, happening: &Happening<'a>, rest: &[Happening]) {
        (self.now, self.until) = (happening.start, happening.end().max(happening.start));
        let is_party = self.observer.is_some_and(|observer| happening.involves(observer));
        let is_there = self.observer.is_some_and(|observer| self.is_at_hand(observer, happening.moment));
        let is_thought = matches!(happening.event, Event::Thought(_));
        if is_thought && !is_party || matches!(happening.event, Event::Setting(_) | Event::Portrait(..)) {
            return;
        }
        // Someone who deals with another from elsewhere, as by telephone, hears and does not see.
        let is_afar = self.viewpoint.is_strict && !is_there;
        let is_heard = matches!(happening.event, Event::Speech(_) | Event::Thought(_));
        let is_own = self.observer.is_some_and(|observer| happening.steps().any(|step| step.actor == observer));
        let is_going = self.viewpoint.is_strict && self.observer.is_some_and(|observer| self.is_leaving(observer));
        let is_missed = is_afar && !(is_party && is_heard || is_own) || is_going && !is_party;
        let is_hidden = happening.deed.is_some_and(|deed| deed.secret) && !is_party && is_there;
        self.memory.has_missed_the_last = is_missed;
        if is_missed || is_hidden {
            return;
        }
        self.memory.is_ending |= happening.deed.is_some_and(|deed| deed.in_ending);
        if self.memory.section.scene == Some(self.scene.number) {
            self.mark_time(is_thought);
        } else if !is_afar || is_own || self.chronicle.is_none() {
            self.open(rest);
        } else {
            self.open_elsewhere();
        }
        self.memory.whereabouts.latest = self.story_time().unwrap_or_default();
        let deed = happening.deed.map(|deed| (deed.doer, deed.start));
        let is_new_deed = deed.is_some() && std::mem::replace(&mut self.memory.section.deed, deed) != deed;
        // Someone who is out of the room lends no colour to what goes on in it.
        let observer = self.observer;
        self.observer = observer.filter(|_| is_there || is_party);
        match &happening.event {
            Event::Direction(direction) => self.direction(direction, happening.deed),
            Event::Telling(deed, directions) => self.telling(deed, directions),
            Event::Steps(steps) => self.unbidden(steps, rest.get(1)),
            Event::Speech(speech) => self.speech(speech, is_new_deed),
            Event::Thought(episode) => self.thought(&episode.text),
            Event::Setting(_) | Event::Portrait(..) => {}
        }
        self.portray();
        self.observer = observer;
    }

    fn is_on(&self, who: PersonId, time: Time) -> bool {
        self.tracks.stance(who, time).is_some()
    }

    /// An improviser may be spoken to before they are quite in view.
    fn is_at_hand(&self, who: PersonId, time: Time) -> bool {
        self.is_on(who, time) || self.chronicle.is_some() && self.is_on(who, time + APPROACH)
    }

    /// Actors do not wait for the door to shut before they talk behind someone's back.
    fn is_leaving(&self, who: PersonId) -> bool {
        let is_exit = |step: &Step| step.kind == Kind::Exit && step.start < self.now && self.now <= step.end;
        self.tracks.moves(who).iter().any(|(step, _)| is_exit(step))
    }

    /// Those with names who are on stage.
    fn present(&self) -> impl Iterator<Item = PersonId> {
        self.roll.named.iter().copied().filter(|&who| self.is_on(who, self.now))
    }

    /// The least used of the library's ways of saying something, filled in by `words_for`.
    fn worded(&mut self, name: &str, words_for: &[(&str, &str)]) -> Option<String> {
        let slot = |slot: &str| words_for.iter().find(|(own, _)| *own == slot).map(|(_, words)| (*words).to_owned());
        let ways = self.library.wording.get(name)?.iter().filter(|way| filled(way, slot).is_some());
        filled(self.memory.stock.least_used(ways)?, slot)
    }

    /// The same, in a tone if the library has it so.
    fn worded_in(&mut self, tone: Tone, name: &str, words_for: &[(&str, &str)]) -> Option<String> {
        self.worded(&format!("{name}-{}", tone.name()), words_for).or_else(|| self.worded(name, words_for))
    }
}
