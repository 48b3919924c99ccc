//! The middle phases: casting, building the set and performing, a scene at a time and only when asked.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use footlights_casting::{Cast, PassersBy, Voices, furnish};
use footlights_english::Tally;
use footlights_library::Library;
use footlights_motion::Stock;
use footlights_script as script;
use footlights_stage::{self as stage, Call, perform, perform_with};
use footlights_world::{self as world, Dice, Intent, Person, PlayedScene, Request, SceneBrief, Time, same_name};

use crate::plate::{self, Flaw};
use crate::play::{Contents, Study};
use crate::programme::as_scene;
use crate::shot_pin::{PinnedShot, style_of};
use crate::{Diagnostic, Error, Play, Player, SetFile};

/// The choices that a production is made with. All but `scene`, `style` and `title_cards` leave a saved performance as it is.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ProductionOptions {
    /// What the director pins.
    pub set_file: SetFile,
    /// Settles all that is left to chance.
    pub seed: u64,
    /// How much is added to the script's directions.
    pub blocking: Blocking,
    /// Only the scene of this number, from 1. Times then run from its opening.
    pub scene: Option<usize>,
    /// A style of filming in the library, such as `noir`, in place of any that the set file gives.
    pub style: Option<String>,
    /// A role that is driven from outside.
    pub player: Option<Player>,
    /// Shows the title first, a card before each act or numbered scene, and one at the end. All times allow for them.
    pub title_cards: bool,
}

/// How much is added to the script's directions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blocking {
    /// Nothing but what the directions need.
    Literal,
    /// The rules of stagecraft too.
    Rules,
    /// Also the layout by forces, and the moves that the lines imply.
    #[default]
    Full,
}

impl Blocking {
    pub(crate) fn layer(self) -> stage::Blocking {
        match self {
            Self::Literal => stage::Blocking::Literal,
            Self::Rules => stage::Blocking::Rules,
            Self::Full => stage::Blocking::Full,
        }
    }
}

/// How many directions there are, and how many of them were understood in full.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comprehension {
    /// All of them.
    pub directions: usize,
    /// Those with no part unread.
    pub understood: usize,
}

/// How many actions the directions ask for, and how many of them are seen for what they are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enactment {
    /// All but pauses, cues and ways of speaking. A clause that was not understood counts as one.
    pub actions: usize,
    /// Those that are performed by a fitting skill, with no caption.
    pub performed: usize,
}

/// A play as it is cast, set and performed. Each scene is performed when it is first needed, and then kept.
pub struct Production {
    pub(crate) play: Play,
    pub(crate) options: ProductionOptions,
    /// Which of the play's scenes are in it.
    pub(crate) scenes: Range<usize>,
    cast: OnceLock<Casting>,
    /// For each pin of the set file, where it is in the script.
    pub(crate) moorings: OnceLock<Vec<Option<script::Mooring>>>,
    /// The same for each of its recordings.
    pub(crate) take_moorings: OnceLock<Vec<Option<script::Mooring>>>,
    /// For each pin that is for the camera and has found its line, what it comes to.
    pub(crate) shots: OnceLock<Vec<Result<PinnedShot, Flaw>>>,
    /// The library's name for the style that is asked for.
    style: Option<String>,
    voices: OnceLock<Voices>,
    /// Figures and sets that it shares with other productions. Without it each scene builds its own.
    pub(crate) stock: Option<Arc<Stock>>,
    /// For each of the play's scenes.
    performed: Vec<OnceLock<Box<Performed>>>,
}

self_cell::self_cell!(
    /// The cast, kept with the library that its looks are borrowed from.
    struct Casting {
        owner: crate::Library,
        #[covariant]
        dependent: Cast,
    }
);

/// A scene as it was played, and what the stage had to say of it.
struct Performed {
    scene: PlayedScene,
    remarks: Vec<script::Diagnostic>,
}

/// A scene that is ready to be played.
pub struct Calling {
    /// All that the stage is told.
    pub call: Call,
    /// For each of the company.
    pub voices: Vec<world::Casting>,
    /// What came up in finding its pictures.
    pub remarks: Vec<script::Diagnostic>,
}

/// A scene, and the moment of the production at which it opens.
pub(crate) type Billed<'a> = (Time, &'a PlayedScene);

impl Production {
    /// This does no work yet, and fails only if the play has not the scene or the role asked for, or its library the style.
    pub fn new(mut play: Play, options: ProductionOptions) -> Result<Self, Error> {
        let numbers = play.scene_numbers();
        let scenes = match options.scene.map(|asked| (asked, numbers.binary_search(&asked))) {
            None => 0..numbers.len(),
            Some((_, Ok(at))) => at..at + 1,
            Some((asked, Err(_))) => {
                return Err(Error::NoSuchScene { asked, first: numbers[0], last: numbers[numbers.len() - 1] });
            }
        };
        if let (Some(player), Contents::Script(study)) = (&options.player, &play.0)
            && !study.understanding.portraits.iter().any(|portrait| same_name(&portrait.name, &player.role))
        {
            return Err(Error::NoSuchRole(player.role.clone()));
        }
        let style = style_of(&options, play.1.entries())?;
        if let (Contents::Saved(saved), Some(_)) = (&mut play.0, &options.style) {
            saved.scenes.iter_mut().for_each(|scene| scene.style.clone_from(&style));
        }
        let performed = numbers.iter().map(|_| OnceLock::new()).collect();
        let (cast, moorings, take_moorings, shots, voices) = Default::default();
        Ok(Self { play, options, scenes, cast, moorings, take_moorings, shots, style, voices, stock: None, performed })
    }

    /// The play that it is a production of.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// What its director pins.
    pub fn set_file(&self) -> &SetFile {
        &self.options.set_file
    }

    /// How many scenes it has.
    pub fn scene_count(&self) -> usize {
        self.scenes.len()
    }

    /// How long it runs. Finding out performs every scene.
    pub fn length(&self) -> Duration {
        duration(self.programme().last().map_or(Time::ZERO, |(opens, item)| opens + item.length()))
    }

    /// Performs every scene, and gives all that there is to tell the writer.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.running_order().for_each(drop);
        self.diagnostics()
    }

    /// How much of its directions was understood. A saved performance has none.
    pub fn comprehension(&self) -> Comprehension {
        let Contents::Script(study) = &self.play.0 else { return Comprehension::default() };
        let tally = Tally::of(&study.understanding.scenes[self.scenes.clone()]);
        Comprehension { directions: tally.directions, understood: tally.understood }
    }

    /// How much of what its directions ask for is acted. Finding out performs every scene. A saved performance has none.
    pub fn enactment(&self) -> Enactment {
        let Contents::Script(study) = &self.play.0 else { return Enactment::default() };
        let mut tally = Enactment::default();
        for at in self.scenes.clone() {
            let reading = &study.understanding.scenes[at];
            let captioned: BTreeSet<_> = self.scene(at).captions.iter().map(|caption| caption.origin.span).collect();
            for intent in reading.intents.iter().filter(|intent| reading.is_directed_action(intent, self.library())) {
                tally.actions += 1;
                tally.performed += usize::from(
                    !matches!(intent.request, Request::Caption(_)) && !captioned.contains(&intent.origin.span),
                );
            }
        }
        tally
    }

    /// What has come up in reading, and in the scenes that have been performed so far, in the order of the files.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let study = match &self.play.0 {
            Contents::Script(study) => study,
            Contents::Saved(saved) => return plate::missing(&saved.scenes[self.scenes.clone()]),
        };
        let Study { script, understanding, remarks, .. } = &**study;
        let scene_of = |remark: &script::Diagnostic| {
            let line = script.source.line_of(remark.span.start);
            script.scenes.partition_point(|scene| scene.line <= line).saturating_sub(1)
        };
        let reading = remarks.iter().filter(|remark| self.scenes.contains(&scene_of(remark)));
        let english = understanding.scenes[self.scenes.clone()].iter().flat_map(|scene| &scene.diagnostics);
        let staging = self.performed.iter().filter_map(OnceLock::get).flat_map(|performed| &performed.remarks);
        let mut remarks: Vec<_> = reading.chain(english).chain(staging).collect();
        remarks.sort_by_key(|remark| remark.span);
        remarks.dedup();
        let remarks = remarks.into_iter().map(|remark| Diagnostic::in_script(remark, &script.source));
        let headings: Vec<_> = script.scenes.iter().map(|scene| scene.heading.as_str()).collect();
        let homeless = self.options.set_file.pins.homeless(&headings, self.library());
        self.options
            .set_file
            .misfits(
                &understanding.portraits,
                self.library(),
                [self.loose_pins(study), self.untaken_shots(study), self.loose_takes(study), homeless].concat(),
            )
            .chain(remarks)
            .collect()
    }

    pub(crate) fn library(&self) -> &Library {
        self.play.1.entries()
    }

    /// What was kept of its characters' minds, if it was improvised.
    pub(crate) fn chronicle(&self) -> Option<&world::Chronicle> {
        if let Contents::Saved(saved) = &self.play.0 { saved.chronicle.as_ref() } else { None }
    }

    /// The scenes in order, each performed as it is reached.
    pub(crate) fn running_order(&self) -> impl Iterator<Item = Billed<'_>> {
        self.programme().filter_map(as_scene)
    }

    /// The scenes that play between two times, and that stretch as cut off at the end of the production.
    /// No later scene is performed.
    pub(crate) fn passage(
        &self,
        from: Duration,
        to: Option<Duration>,
    ) -> Result<(Vec<Billed<'_>>, Range<Time>), Error> {
        let (start, to) = (time(from), to.map(time));
        if to.is_some_and(|to| to <= start) {
            return Err(Error::BadOption("the time to end at must be after the time to start from".into()));
        }
        let (mut scenes, mut end) = (Vec::new(), Time::ZERO);
        for (opens, item) in self.programme() {
            end = opens + item.length();
            scenes.extend(as_scene((opens, item)).filter(|_| end > start));
            if let Some(to) = to.filter(|&to| to <= end) {
                return Ok((scenes, start..to));
            }
        }
        if end <= start {
            return Err(Error::PastTheEnd { asked: from, length: duration(end) });
        }
        Ok((scenes, start..end))
    }

    pub(crate) fn scene(&self, at: usize) -> &PlayedScene {
        match &self.play.0 {
            Contents::Saved(performance) => &performance.scenes[at],
            Contents::Script(study) => &self.performed[at].get_or_init(|| Box::new(self.stage(study, at))).scene,
        }
    }

    fn stage(&self, study: &Study, at: usize) -> Performed {
        let (Calling { call, voices, mut remarks }, library) = (self.call(study, at), self.library());
        let (mut scene, notes) = match &self.options.player {
            Some(player) => perform_with(call, &player.understudy(at + 1), library),
            None => perform(call, library),
        };
        let Study { script, understanding, .. } = study;
        stage::mark_up(&mut scene, &script.scenes[at], &script.source, &understanding.scenes[at].intents, library);
        remarks.extend(notes);
        Performed { scene: PlayedScene { voices, style: self.style.clone(), ..scene }, remarks }
    }

    /// Casts and furnishes one of the play's scenes.
    pub(crate) fn call(&self, study: &Study, at: usize) -> Calling {
        let Study { script, understanding, .. } = study;
        let (scene, reading) = (&script.scenes[at], &understanding.scenes[at]);
        let (library, set_file, dice) = (self.library(), &self.options.set_file, Dice::new(self.options.seed));

        let cast = self.cast.get_or_init(|| {
            Casting::new(self.play.1.clone(), |library| {
                Cast::new(&understanding.portraits, script.source.text(), &set_file.pins, library.entries(), dice)
            })
        });
        let cast = cast.borrow_dependent();
        let passers_by = PassersBy::of(&reading.brief, &set_file.pins, library);
        let mut brief = SceneBrief { crowd: reading.brief.crowd + passers_by.expected(), ..reading.brief.clone() };
        let mut camera = reading.camera.clone();
        let remarks = plate::find_all(&mut camera, study.folder.as_deref());
        camera.extend(self.shots_pinned_in(study, at, &mut brief.things));
        // The set has the play's dice, not the scene's, so that a room looks the same whenever it is returned to.
        let set = furnish(&brief, cast.scenery(), &set_file.pins, library, dice.about("set"));
        brief.company.extend(passers_by.portraits(&brief, &set, library));
        let company = cast.company(&brief);
        let voices = self.voices.get_or_init(|| Voices::new(&speakers(study, cast), library, dice.about("voices")));
        let voices: Vec<_> = company.iter().map(|person| voices.of(person, &set_file.pins, library)).collect();
        let mut intents = at_own_rates(reading.intents.clone(), &company, &voices);
        self.dub(study, at, &mut intents);
        let player = self.options.player.as_ref();
        let played = company.iter().find(|person| player.is_some_and(|player| same_name(&person.name, &player.role)));
        let call = Call {
            player: played.map(|person| person.name.clone()),
            id: scene.id,
            number: at + 1,
            heading: scene.heading.clone(),
            presets: set_file.presets(&company, cast, &understanding.portraits, library),
            company,
            set,
            intents,
            discovered: reading.brief.discovered.clone(),
            pins: self.pins_in(study, at),
            camera,
            tempo: set_file.pins.tempo(),
            formality: set_file.pins.reserve(cast.period(), library),
            rules: set_file.pins.rules_in(library),
            blocking: self.options.blocking.layer(),
            dice: dice.about("stage").number(scene.id.0),
        };
        Calling { call, voices, remarks }
    }
}

/// The whole cast, in the order in which they first speak, which few rewrites change.
pub(crate) fn speakers(study: &Study, cast: &Cast) -> Vec<Person> {
    let places: BTreeMap<_, _> = study.script.roles.iter().zip(0..).map(|(role, at)| (&role.name, at)).collect();
    let mut company = study.understanding.portraits.clone();
    company.sort_by_key(|portrait| places.get(&portrait.name).copied().unwrap_or(usize::MAX));
    cast.company(&SceneBrief { company, ..SceneBrief::default() })
}

/// Retimes each line to the rate of its first speaker's voice.
fn at_own_rates(mut intents: Vec<Intent>, company: &[Person], voices: &[world::Casting]) -> Vec<Intent> {
    let rates: BTreeMap<_, _> = company.iter().zip(voices).map(|(person, it)| (&person.name, it.rate)).collect();
    for intent in &mut intents {
        if let Request::Say(say) = &mut intent.request
            && let Some(rate) = rates.get(&say.speakers[0])
        {
            say.retime(*rate);
        }
    }
    intents
}

impl fmt::Debug for Production {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Production")
            .field("title", &self.play.title())
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

pub(crate) fn time(duration: Duration) -> Time {
    duration.as_secs_f64().into()
}

pub(crate) fn duration(time: Time) -> Duration {
    Duration::from_secs_f64(time.into())
}
