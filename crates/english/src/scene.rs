//! Reads one scene from its first line to its last.

use std::collections::{BTreeMap, BTreeSet};

use footlights_script::{Element, Form, Scene, Script, Text, Voice};
use footlights_world::{Act, Description, Hints, Intent, Request, SceneBrief, Timing};

use crate::Reading;
use crate::bustle::Bustle;
use crate::camera::Viewfinder;
use crate::cast::{Cast, Occasion, RoleId};
use crate::cues::Cues;
use crate::direction::Standing;
use crate::discourse::Discourse;
use crate::events::Happening;
use crate::groups::Groups;
use crate::habits::Habits;
use crate::inventory::Inventory;
use crate::lexicon::Lexicon;
use crate::overlap::Overlap;
use crate::presence::{Presence, RollCall};
use crate::speech::Delivery;
use crate::traffic::Traffic;

/// A scene is dated by the ages of no more people than this.
const MOST_WITNESSES: usize = 12;

/// All that is known part of the way through a scene. Each step of reading has its methods in its own module.
pub(crate) struct Reader<'l> {
    pub script: &'l Script,
    pub lexicon: &'l Lexicon<'l>,
    pub cast: Cast<'l>,
    pub habits: Habits,
    pub presence: Presence,
    pub traffic: Traffic,
    pub discourse: Discourse,
    pub inventory: Inventory,
    pub groups: Groups,
    pub happenings: Vec<Happening>,
    pub bustle: Option<Bustle>,
    pub cues: Cues,
    pub viewfinder: Viewfinder,
    /// The things that people will have in their hands when they next enter.
    pub burdens: Vec<(RoleId, Description)>,
    /// The phrases that describe each role in this scene.
    pub looks: BTreeMap<RoleId, Vec<String>>,
    pub delivery: Option<Delivery>,
    pub overlap: Overlap,
    /// One for each speech so far.
    pub roll_calls: Vec<RollCall>,
    /// Where among the intents the sentence that is being read has its first exit.
    pub last_exit: Option<usize>,
    pub reading: Reading,
}

impl<'l> Reader<'l> {
    pub fn new(script: &'l Script, lexicon: &'l Lexicon<'l>, cast: Cast<'l>) -> Self {
        let (presence, discourse, inventory, burdens, looks, delivery, roll_calls, last_exit, reading) =
            Default::default();
        Self {
            script,
            lexicon,
            cast,
            habits: Habits::default(),
            presence,
            traffic: Traffic::default(),
            discourse,
            inventory,
            groups: Groups::default(),
            happenings: Vec::new(),
            bustle: None,
            cues: Cues::default(),
            viewfinder: Viewfinder::default(),
            burdens,
            looks,
            delivery,
            overlap: Overlap::default(),
            roll_calls,
            last_exit,
            reading,
        }
    }

    /// Reads `scene`, and hands the cast on to the next.
    pub fn read(mut self, scene: &Scene) -> (Reading, Cast<'l>) {
        let cues = scene.elements.iter().flat_map(|element| match element {
            Element::Speech(speech) => &speech.speakers[..],
            _ => &[],
        });
        self.cast.speaking =
            cues.filter_map(|name| self.cast.person(name)).filter(|&role| !self.cast.is_only_a_voice(role)).collect();
        self.cast.play = scene.play;
        self.look_ahead(scene);
        self.note_bustle_of_heading(&scene.heading);

        scene.setting.iter().for_each(|text| self.follow_direction(scene.id, text, Standing::Setting));
        for element in &scene.elements {
            match element {
                Element::Speech(speech) => {
                    let first = self.reading.intents.len();
                    self.viewfinder = Viewfinder::default();
                    self.read_speech(speech);
                    self.cue_speech(first);
                }
                Element::Direction(direction) => {
                    self.viewfinder.is_labelled = direction.is_shot;
                    self.follow_direction(direction.id, &direction.text, Standing::Alone);
                }
                Element::Title(title) => {
                    let words = title.text.as_str();
                    let origin = self.origin(title.id, &title.text, 0..words.len());
                    self.insert(self.reading.intents.len(), Request::Caption(words.to_owned()), Timing::After, origin);
                }
                Element::Transition(transition) => self.read_transition(transition),
            }
            self.dismiss_retinues();
        }
        if self.script.form == Form::Play && !self.habits.opens_bare && !self.habits.is_foreign {
            self.dismiss_servants();
        }
        self.finish(scene)
    }

    fn occasion<'s>(&self, scene: &'s Scene) -> Occasion<'s> {
        let age = |role| self.cast.latest_age(role, self.looks.get(&role).map_or(&[], Vec::as_slice));
        // A play's people keep their ages.
        let company = self.presence.company().iter().filter(|_| self.script.form == Form::Screenplay);
        let aged = company.filter_map(|&role| Some((role, age(role)?)));
        let over = scene.elements.iter().filter_map(|element| match element {
            Element::Speech(speech) if speech.voice == Voice::Over => self.cast.person(speech.speakers.first()?),
            _ => None,
        });
        let place = scene.heading.split(" - ").next().unwrap_or_default();
        Occasion { place, company: aged.take(MOST_WITNESSES).collect(), narrators: over.collect() }
    }

    fn finish(mut self, scene: &Scene) -> (Reading, Cast<'l>) {
        self.furnish_from_heading(&scene.heading);
        self.note_disclosure(scene);
        let occasion = self.occasion(scene);
        let (extras, sayings) = (self.extras(), self.sayings_in(scene));
        if let Some(last) = self.reading.intents.last().filter(|_| !extras.is_empty()) {
            self.has_room_for(0.0, last.origin);
        }
        let Self {
            mut cast, presence, inventory, groups, happenings, bustle, mut looks, roll_calls, mut reading, ..
        } = self;
        let events: BTreeSet<_> = happenings.into_iter().map(|it| it.event).collect();
        for (speech, call) in reading.speeches.iter_mut().zip(&roll_calls) {
            speech.present = presence.present_at(call).into_iter().map(|role| cast.cue(role).to_owned()).collect();
        }
        let billings = presence.company().iter().map(|&role| cast.billing(role)).collect();
        let appear = |&role| cast.appear(role, looks.remove(&role).unwrap_or_default(), &occasion);
        let company = presence.company().iter().map(appear);
        reading.brief = SceneBrief {
            crowd: extras.len(),
            events: events.into_iter().collect(),
            passers_by: bustle.as_ref().and_then(|bustle| bustle.folk.clone()),
            bustle: bustle.map(|bustle| bustle.name),
            id: scene.id,
            heading: scene.heading.clone(),
            setting: scene
                .setting
                .iter()
                .map(Text::as_str)
                .chain(inventory.setting.iter().map(String::as_str))
                .collect::<Vec<_>>()
                .join(" "),
            company: company.chain(extras).collect(),
            discovered: cast.names_of(presence.discovered()),
            same_as: inventory.same_as,
            hints: Hints { sayings, billings, ..Hints::default() },
            things: inventory.mentions,
            busiest: presence.busiest(),
            seated: presence.most_seated(),
        };
        cast.note_haunt(presence.company(), &reading.brief);
        reading.intents = states_first(reading.intents, &reading.brief.discovered);
        reading.intents.splice(..0, groups.found);
        (reading, cast)
    }
}

/// Puts first the states that people are found in, though the script may tell of others' doings before them.
fn states_first(intents: Vec<Intent>, discovered: &[String]) -> Vec<Intent> {
    let mut unmoved: BTreeSet<&String> = discovered.iter().collect();
    let (mut states, rest): (Vec<_>, Vec<_>) = intents.into_iter().partition(|intent| {
        match &intent.request {
            Request::Act(Act { actor: Some(actor), .. }) if intent.timing == Timing::Already => {
                return unmoved.contains(actor);
            }
            Request::Act(Act { actor: Some(actor), .. }) => _ = unmoved.remove(actor),
            Request::Ensemble(_) | Request::Befall(_) => return intent.timing == Timing::Already,
            Request::Say(_) => unmoved.clear(),
            _ => {}
        }
        false
    });
    states.extend(rest);
    states
}
