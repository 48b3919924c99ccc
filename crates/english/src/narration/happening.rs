//! Puts the record of a scene in the order of telling: that of its script, with all else slipped in by its time.

use std::collections::{HashMap, HashSet};

use footlights_library::action::Kind;
use footlights_script::LineId;
use footlights_world::{
    Cause, Chronicle, Deed, Episode, Line, Origin, Passage, PassageKind, PersonId, PlayedScene, Step, Target, Time,
};

use super::naming::Roll;
use super::written::{Build, Written, sentences};
use crate::lexicon::Lexicon;

/// Those who come or go within this time of each other do so together.
const TOGETHER: Time = Time::millis(4000);

pub(super) struct Happening<'a> {
    pub event: Event<'a>,
    /// No earlier than the one before it.
    pub start: Time,
    /// When someone would have to be there to perceive it.
    pub moment: Time,
    pub deed: Option<&'a Deed>,
    pub keys: Vec<Key>,
}

pub(super) enum Event<'a> {
    /// A sentence about the place.
    Setting(Written),
    /// The sentence that gives an improviser's looks.
    Portrait(PersonId, Written),
    Direction(Direction<'a>),
    /// A deed that the author has sentences for, with the directions that those stand in for.
    Telling(&'a Deed, Vec<Direction<'a>>),
    /// Steps of one kind that no direction asks for.
    Steps(Vec<&'a Step>),
    Speech(Speech<'a>),
    Thought(&'a Episode),
}

/// One sentence of a direction, with what was done for it.
pub(super) struct Direction<'a> {
    pub written: Written,
    pub steps: Vec<&'a Step>,
    /// Whose speech it is in or after, and so whom it is about if it does not say.
    pub speaker: Option<PersonId>,
    /// The end of its caption, if some of it could not be acted.
    pub captioned: Option<Time>,
}

/// Lines of one speech that nothing comes between.
pub(super) struct Speech<'a> {
    pub lines: Vec<&'a Line>,
    /// What the writer says of how they are spoken.
    pub manner: Vec<Written>,
}

/// What a part of the record is known by, however the lists that hold it grow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// Its passage, where that starts, and where it starts in that.
    Sentence(LineId, u32, usize),
    Line(LineId, Time),
    Step(PersonId, Time),
    Thought(PersonId, Time, usize),
}

impl Happening<'_> {
    pub fn end(&self) -> Time {
        let spoken = if let Event::Speech(speech) = &self.event { speech.lines.last() } else { None };
        let captions = self.directions().iter().filter_map(|direction| direction.captioned);
        self.steps()
            .map(|step| step.end)
            .chain(captions)
            .chain(spoken.map(|line| line.end))
            .max()
            .unwrap_or(self.moment)
    }

    fn directions(&self) -> &[Direction<'_>] {
        match &self.event {
            Event::Direction(direction) => std::slice::from_ref(direction),
            Event::Telling(_, directions) => directions,
            _ => &[],
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let unbidden = if let Event::Steps(steps) = &self.event { &steps[..] } else { &[] };
        self.directions().iter().flat_map(|direction| &direction.steps).chain(unbidden).copied()
    }

    /// Whether someone does it, or has it done to them.
    pub fn involves(&self, who: PersonId) -> bool {
        let is_party = self.deed.is_some_and(|deed| deed.doer == who || !deed.scripted && deed.target == Some(who));
        match &self.event {
            Event::Thought(episode) => episode.who == who,
            Event::Speech(speech) => is_party || speech.lines[0].speakers.contains(&who),
            _ => is_party || self.steps().any(|step| step.actor == who || step.target == Some(Target::Person(who))),
        }
    }
}

/// All that is worth telling and is not `done`.
pub(super) fn gather<'a>(
    scene: &'a PlayedScene,
    chronicle: Option<&'a Chronicle>,
    done: &HashSet<Key>,
    roll: &Roll,
    lexicon: &Lexicon,
) -> Vec<Happening<'a>> {
    let mut gatherer = Gatherer::new(scene, chronicle, done, roll, lexicon);
    scene.script.iter().for_each(|passage| gatherer.passage(passage));
    let mut others = gatherer.unscripted().into_iter().peekable();
    let (mut all, mut waiting) = (Vec::new(), Vec::new());
    let mut script = gatherer.happenings.into_iter().peekable();
    let mut is_mid_deed = false;
    while let Some(happening) = script.next() {
        while let Some(other) = others.next_if(|other| other.start <= happening.start) {
            if matches!(other.event, Event::Thought(_)) && is_mid_deed { &mut waiting } else { &mut all }.push(other);
        }
        // A thought does not come between a question and its answer, but waits until the deed is done.
        let goes_on = happening.deed.is_some() && script.peek().is_some_and(|next| next.deed == happening.deed);
        let is_direction = matches!(happening.event, Event::Direction(_));
        is_mid_deed = goes_on && !(is_direction && happening.deed.is_some_and(|deed| deed.scripted));
        let start = happening.end().clamp(happening.start, script.peek().map_or(Time::NEVER, |next| next.start));
        all.push(happening);
        if !is_mid_deed {
            all.extend(waiting.drain(..).map(|thought| Happening { start, ..thought }));
        }
    }
    all.extend(others);
    all
}

struct Gatherer<'a, 'b> {
    scene: &'a PlayedScene,
    chronicle: Option<&'a Chronicle>,
    done: &'b HashSet<Key>,
    roll: &'b Roll,
    lexicon: &'b Lexicon<'b>,
    /// These are by the passage that they come from. Lines are taken out as their passages are met.
    steps: HashMap<LineId, Vec<&'a Step>>,
    lines: HashMap<LineId, Vec<&'a Line>>,
    /// Captions, with their ends, and what crowds do and what befalls them.
    shown: HashMap<LineId, Vec<(Origin, Time, Option<Time>)>>,
    deeds: HashMap<LineId, &'a Deed>,
    /// The passages that are directions.
    directions: HashSet<LineId>,
    happenings: Vec<Happening<'a>>,
    /// The start and the end of the last thing that took any time.
    clock: Option<(Time, Time)>,
    /// Who has each speech, by the id of its cue.
    speakers: HashMap<LineId, PersonId>,
    speaker: Option<PersonId>,
    /// What has been said of how the next words are spoken.
    manner: Vec<Written>,
}

fn by_passage<T>(items: impl Iterator<Item = (LineId, T)>) -> HashMap<LineId, Vec<T>> {
    let mut map = HashMap::<_, Vec<T>>::new();
    items.for_each(|(id, item)| map.entry(id).or_default().push(item));
    map
}

impl<'a, 'b> Gatherer<'a, 'b> {
    fn new(
        scene: &'a PlayedScene,
        chronicle: Option<&'a Chronicle>,
        done: &'b HashSet<Key>,
        roll: &'b Roll,
        lexicon: &'b Lexicon<'b>,
    ) -> Self {
        let is_meant = |step: &&Step| !matches!(step.cause, Cause::Stagecraft | Cause::Character | Cause::Group);
        let captions = scene.captions.iter().map(|it| (it.origin, it.start, Some(it.end)));
        let situations = scene.situations.iter().map(|it| (it.origin, it.start, None));
        let shown = captions.chain(situations).chain(scene.incidents.iter().map(|it| (it.origin, it.start, None)));
        let deeds = chronicle.iter().flat_map(|it| &it.deeds).filter(|deed| deed.scene == Some(scene.number));
        let lines = by_passage(scene.lines.iter().map(|line| (line.origin.id, line)));
        let speeches = scene.script.chunk_by(|_, next| next.kind != PassageKind::Speaker);
        let speakers = speeches.filter_map(|speech| {
            let line = speech.iter().find_map(|passage| lines.get(&passage.origin.id))?[0];
            Some((speech[0].origin.id, *line.speakers.first()?))
        });
        let directions =
            scene.script.iter().filter(|it| matches!(it.kind, PassageKind::Direction | PassageKind::Parenthetical));
        Self {
            steps: by_passage(scene.steps.iter().filter(is_meant).map(|step| (step.origin.id, step))),
            shown: by_passage(shown.map(|shown| (shown.0.id, shown))),
            deeds: deeds.flat_map(|deed| deed.passages.iter().map(move |&id| (id, deed))).collect(),
            directions: directions.map(|passage| passage.origin.id).collect(),
            speakers: speakers.collect(),
            lines,
            scene,
            chronicle,
            done,
            roll,
            lexicon,
            happenings: Vec::new(),
            clock: None,
            speaker: None,
            manner: Vec::new(),
        }
    }

    fn passage(&mut self, passage: &'a Passage) {
        match passage.kind {
            PassageKind::Speaker => {
                self.speaker = self.speakers.get(&passage.origin.id).copied();
                self.manner.clear();
            }
            PassageKind::Words => {
                self.lines.remove(&passage.origin.id).into_iter().flatten().for_each(|it| self.line(it))
            }
            PassageKind::Direction | PassageKind::Parenthetical => self.directions(passage),
            PassageKind::Transition => {}
        }
    }

    fn line(&mut self, line: &'a Line) {
        let (key, manner) = (Key::Line(line.origin.id, line.start), std::mem::take(&mut self.manner));
        self.advance(line.start, line.end);
        if self.done.contains(&key) || line.words.is_empty() || line.speakers.is_empty() {
            return;
        }
        if let Some(Happening { event: Event::Speech(speech), keys, .. }) = self.happenings.last_mut()
            && let before = speech.lines[0]
            && !line.opens_speech
            && manner.is_empty()
            && (&before.speakers, before.delivery.aside) == (&line.speakers, line.delivery.aside)
        {
            speech.lines.push(line);
            return keys.push(key);
        }
        self.push(Event::Speech(Speech { lines: vec![line], manner }), Some(line.start), line.origin.id, key);
    }

    fn directions(&mut self, passage: &'a Passage) {
        let (id, span) = (passage.origin.id, passage.origin.span);
        let all = sentences(&passage.text, self.roll, self.lexicon);
        let starts: Vec<_> = passage.words().map(|word| word.as_ptr().addr() - passage.text.as_ptr().addr()).collect();
        // The passages of a setting share one id.
        let sentence_of = |origin: Origin| {
            let start = starts.get(passage.word_at(origin.span.start))?;
            let is_own = id != self.scene.id || (span.start..=span.end).contains(&origin.span.start);
            is_own.then(|| all.partition_point(|it| it.range.start <= *start).saturating_sub(1))
        };
        let mut records = vec![(Vec::new(), Vec::new()); all.len().max(1)];
        for &step in self.steps.get(&id).into_iter().flatten() {
            sentence_of(step.origin).into_iter().for_each(|at| records[at].0.push(step));
        }
        for &(origin, start, end) in self.shown.get(&id).into_iter().flatten() {
            sentence_of(origin).into_iter().for_each(|at| records[at].1.push((start, end)));
        }
        for (written, (steps, shown)) in all.into_iter().zip(records) {
            let key = Key::Sentence(id, span.start, written.range.start);
            let start = steps.iter().map(|step| step.start).chain(shown.iter().map(|it| it.0)).min();
            let is_manner = passage.kind == PassageKind::Parenthetical && self.is_manner(&written);
            let is_static = start.is_none() && !self.deeds.contains_key(&id);
            let is_setting = is_static && (self.clock.is_none() || id == self.scene.id);
            if let Some(start) = start {
                self.advance(start, steps.iter().map(|step| step.end).max().unwrap_or(start));
            }
            if is_manner {
                self.manner
                    .extend((!written.has_any("unsaid", self.lexicon) || written.words.len() > 3).then_some(written));
            } else if self.done.contains(&key) {
                continue;
            } else if let Some(who) = written.portrays().filter(|_| self.chronicle.is_some() && is_static) {
                self.push(Event::Portrait(who, written), None, id, key);
            } else if is_setting
                && written.people().next().is_none()
                && written.opening_pronoun.is_none()
                && self.happenings.iter().rev().take(1).all(|it| matches!(it.event, Event::Setting(_)))
            {
                self.push(Event::Setting(written), start, id, key);
            } else {
                let captioned = shown.iter().filter_map(|it| it.1).max();
                self.direction(Direction { written, steps, speaker: self.speaker, captioned }, start, id, key);
            }
        }
    }

    /// Whether a direction in a speech goes best with the words that say whose it is.
    fn is_manner(&self, written: &Written) -> bool {
        let is_tone = |word: &String| {
            self.lexicon.entry(word).verb.is_some_and(|(verb, _)| {
                self.lexicon.library.tone.values().any(|tone| tone.words.iter().any(|it| it == verb))
            })
        };
        written.build == Build::Fragment || matches!(&written.words[..], [word] if is_tone(word))
    }

    fn direction(&mut self, direction: Direction<'a>, start: Option<Time>, id: LineId, key: Key) {
        let has_telling = |deed: &&Deed| self.chronicle.is_some_and(|it| it.tellings.contains_key(&deed.name));
        let Some(deed) = self.deeds.get(&id).copied().filter(has_telling) else {
            return self.push(Event::Direction(direction), start, id, key);
        };
        let own = self.happenings.iter_mut().rev().take_while(|it| it.deed.is_some_and(|own| std::ptr::eq(own, deed)));
        match own.take(1).next() {
            Some(Happening { event: Event::Telling(_, directions), keys, .. }) => {
                directions.push(direction);
                keys.push(key);
            }
            _ => self.push(Event::Telling(deed, vec![direction]), start, id, key),
        }
    }

    fn advance(&mut self, start: Time, end: Time) {
        self.clock = Some((self.clock.map_or(start, |(before, _)| before.max(start)), end));
    }

    /// What takes no time of its own follows on the end of what came before it.
    fn push(&mut self, event: Event<'a>, own: Option<Time>, id: LineId, key: Key) {
        let deed = self.deeds.get(&id).copied();
        let opens = self.chronicle.and_then(|it| it.visit(self.scene.number)).map(|visit| visit.opens);
        if let Some((deed, opens)) = deed.zip(opens).filter(|_| own.is_none()) {
            let end = self.clock.map_or(Time::ZERO, |(_, end)| end);
            self.advance(deed.start - opens, end.max(deed.start - opens));
        }
        let (start, end) = self.clock.unwrap_or_default();
        self.happenings.push(Happening { event, start, moment: own.unwrap_or(end), deed, keys: vec![key] });
    }

    /// Thoughts, lines that have no passage, and the steps that a reader would miss or that give a feeling away.
    fn unscripted(&self) -> Vec<Happening<'a>> {
        let alone = |event, start, key| Happening { event, start, moment: start, deed: None, keys: vec![key] };
        let thoughts = self
            .scene
            .episodes
            .iter()
            .map(|it| alone(Event::Thought(it), it.start, Key::Thought(it.who, it.start, it.text.len())));
        let is_loose = |line: &&Line| {
            self.lines.contains_key(&line.origin.id) && !line.words.is_empty() && !line.speakers.is_empty()
        };
        let lines = self.scene.lines.iter().filter(is_loose).map(|line| {
            let speech = Speech { lines: vec![line], manner: Vec::new() };
            alone(Event::Speech(speech), line.start, Key::Line(line.origin.id, line.start))
        });
        let is_worth_it = |step: &&Step| {
            let is_traffic = matches!(step.kind, Kind::Enter | Kind::Exit);
            let is_directed = self.directions.contains(&step.origin.id) && step.cause != Cause::Character;
            let is_telling = matches!(step.cause, Cause::Character | Cause::Player) && step.kind == Kind::Gesture;
            self.scene.company[step.actor.0].group.is_none() && !is_directed && (is_traffic || is_telling)
        };
        let steps = self
            .scene
            .steps
            .iter()
            .filter(is_worth_it)
            .map(|it| alone(Event::Steps(vec![it]), it.start, Key::Step(it.actor, it.start)));
        let mut all: Vec<_> =
            steps.chain(thoughts).chain(lines).filter(|it| !self.done.contains(&it.keys[0])).collect();
        all.sort_by_key(|happening| happening.start);
        all.dedup_by(|next, first| match (&mut first.event, &next.event) {
            (Event::Steps(steps), Event::Steps(more))
                if steps[0].kind == more[0].kind
                    && steps[0].kind != Kind::Gesture
                    && steps.iter().all(|step| step.actor != more[0].actor)
                    && next.start <= first.start + TOGETHER =>
            {
                steps.extend(more);
                first.keys.extend(&next.keys);
                true
            }
            _ => false,
        });
        all
    }
}
