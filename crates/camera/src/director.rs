//! Recognises the situations of a scene, and proposes shots for each from its pattern in the library.

use footlights_library::action::Kind;
use footlights_library::shot::{Coverage, Party, ShotPattern};
use footlights_script::Voice;
use footlights_world::{Cause, Effect, Felt, Line, PersonId, Step, Target, ThingId, Time, Walk, Whereabouts};

use crate::is_large;
use crate::location::Location;
use crate::proposal::{MASTER, Proposal};

/// A long speech is offered to the editor in passages of about this length.
const PASSAGE: Time = Time::millis(4200);
/// A line that is shorter than this is part of a quick exchange.
const BRIEF: Time = Time::millis(1600);
/// A look is a reaction if it has a feeling at least this strong behind it.
const STRONG: f32 = 0.7;
/// Two people further apart than this make a poor two-shot.
const PAIRING: f32 = 2.8;
/// In a large place a walk may take half a minute, and has the camera for no longer than this.
const LONGEST_WALK: Time = Time::millis(5000);
/// The second half of a pattern starts this long after the telling instant of the first.
pub(crate) const AFTERMATH: Time = Time::millis(600);
const LULL: Time = Time::millis(3200);
/// How long each shot of a long lull is.
const WAIT: Time = Time::millis(6000);

/// Something to be seen.
#[derive(Debug, Clone)]
pub(crate) struct Moment<'a> {
    /// A situation in the library.
    pub situation: &'a str,
    pub start: Time,
    pub end: Time,
    /// The one that tells it best.
    pub instant: Time,
    pub who: Option<PersonId>,
    /// Whom and what they are dealing with.
    pub with: Option<PersonId>,
    pub thing: Option<ThingId>,
    pub nature: Nature,
    /// Those who say the line with them.
    pub chorus: &'a [PersonId],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    /// The start of a speech.
    Cue,
    /// A later passage of it.
    Passage,
    /// A face, or a gesture that is made where the actor stands.
    Reaction,
    /// A move or business that needs room in the frame.
    Action,
    /// A stretch in which nobody speaks or moves.
    Lull,
}

impl<'a> Moment<'a> {
    pub fn new(situation: &'a str, nature: Nature, start: Time, end: Time) -> Self {
        let instant = start + (end - start).scaled(0.5);
        Self { situation, start, end, instant, who: None, with: None, thing: None, nature, chorus: &[] }
    }

    pub fn axis(&self) -> Option<[PersonId; 2]> {
        Some([self.who?, self.with?]).filter(|[one, other]| one != other)
    }
}

impl<'a> Location<'a> {
    /// In order of starting.
    pub fn moments(&self) -> Vec<Moment<'a>> {
        let mut moments: Vec<_> = self.scene.steps.iter().filter_map(|step| self.of_step(step)).collect();
        // Taking what is handed over, or reeling from a blow, is part of the other's action.
        let intensity = |moment: &Moment| self.coverage(moment.situation).map_or(0.0, |coverage| coverage.intensity);
        let dealings: Vec<_> =
            moments.iter().filter(|it| it.nature == Nature::Action && it.with.is_some()).cloned().collect();
        moments.retain(|own| {
            let is_answered =
                |other: &Moment| other.with == own.who && (other.start..other.instant + AFTERMATH).contains(&own.start);
            !dealings.iter().any(|other| is_answered(other) && intensity(other) > intensity(own) + 0.12)
        });
        let sequels: Vec<_> = moments.iter().filter_map(|moment| self.sequel(moment)).collect();
        moments.extend(sequels);
        for line in self.scene.lines.iter().filter(|line| line.voice == Voice::OnStage && !line.words.is_empty()) {
            moments.extend(passages(line).into_iter().map(|(start, end)| self.of_passage(line, start, end)));
        }
        moments.sort_by_key(|moment| moment.start);
        moments
    }

    pub fn coverage(&self, situation: &str) -> Option<&'a Coverage> {
        self.library.coverage.get(situation)
    }

    /// Every shot of a moment's pattern that can be had, and always the whole scene.
    pub fn proposals(&self, moment: &Moment<'a>) -> Vec<Proposal<'a>> {
        let propose = |moment: &Moment<'a>| {
            let patterns = self.coverage(moment.situation).into_iter().flat_map(|coverage| &coverage.shots);
            patterns.filter_map(|pattern| self.propose(pattern, moment)).collect::<Vec<_>>()
        };
        let mut proposals = propose(moment);
        if moment.nature == Nature::Passage && moment.with.is_some() && moment.end - moment.start < PASSAGE.scaled(1.5)
        {
            proposals.extend(propose(&Moment {
                situation: "listening",
                who: moment.with,
                with: moment.who,
                ..*moment
            }));
        }
        if proposals.iter().all(|proposal| proposal.size != MASTER) {
            proposals.extend(self.propose_as(MASTER, Party::All, moment).map(|it| Proposal { rank: -0.3, ..it }));
        }
        proposals
    }

    fn propose(&self, pattern: &'a ShotPattern, moment: &Moment<'a>) -> Option<Proposal<'a>> {
        let proposal = self.propose_as(&pattern.size, pattern.of, moment)?;
        Some(Proposal { rank: pattern.rank, likes_push_in: pattern.push_in, ..proposal })
    }

    pub fn propose_as(&self, size: &'a str, of: Party, moment: &Moment<'a>) -> Option<Proposal<'a>> {
        let Moment { who, with, thing, instant, .. } = *moment;
        let apart = || Some(self.tracks.head(who?, instant)?.distance(self.tracks.head(with?, instant)?));
        let is_level = || Some((self.tracks.head(who?, instant)?.z - self.tracks.head(with?, instant)?.z).abs() < 0.3);
        let is_tight = self.size(size).shows < 1.0;
        let (people, past) =
            match of {
                Party::Who => (vec![who?], None),
                Party::Other => (vec![with?], None),
                Party::Both if !moment.chorus.is_empty() => (moment.chorus.to_vec(), None),
                Party::Both if is_tight => {
                    (vec![who?, with.filter(|_| apart().is_some_and(|apart| apart < PAIRING))?], None)
                }
                Party::Both => (who.into_iter().chain(with).collect(), None),
                Party::WhoPastOther => (
                    vec![who?],
                    Some(with.filter(|_| {
                        is_level() == Some(true) && apart().is_some_and(|it| (0.7..PAIRING).contains(&it))
                    })?),
                ),
                Party::Witness => (vec![with.or_else(|| self.witness(moment))?, who?], None),
                Party::Thing => (Vec::new(), None),
                Party::All => (Vec::from_iter(who), None),
            };
        let thing = if of == Party::Thing {
            Some(thing.filter(|it| self.scene.set.things[it.0].grip.is_some())?)
        } else {
            None
        };
        let (situation, why) = (moment.situation, self.why(moment));
        Some(Proposal {
            size,
            people,
            past,
            spots: thing.map(Target::Thing).into_iter().collect(),
            situation,
            why,
            ..Proposal::default()
        })
    }

    fn witness(&self, &Moment { who, instant, end, .. }: &Moment) -> Option<PersonId> {
        let distance = |other| Some(self.tracks.head(who?, instant)?.distance(self.tracks.head(other, instant)?));
        let others =
            self.present(instant).filter(|&other| Some(other) != who && self.tracks.on_stage(other, end + LULL));
        others
            .filter_map(|other| Some((distance(other)?, other)))
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .map(|it| it.1)
    }

    fn why(&self, moment: &Moment) -> String {
        let name = |who: Option<PersonId>| who.map_or("someone", |who| &self.scene.company[who.0].name);
        let thing = moment.thing.map_or("thing", |thing| &self.scene.set.things[thing.0].name);
        let why = self.coverage(moment.situation).map_or("", |coverage| &coverage.why);
        why.replace("{who}", name(moment.who)).replace("{other}", name(moment.with)).replace("{thing}", thing)
    }

    fn of_step(&self, step: &Step) -> Option<Moment<'a>> {
        let (scene, tracks, who) = (self.scene, &self.tracks, step.actor);
        // One of a crowd who steps aside or turns to look is part of the picture, and not its subject.
        let is_background = step.cause == Cause::Stagecraft && scene.company[who.0].group.is_some();
        if matches!(step.cause, Cause::Character | Cause::Group) || is_background {
            return None;
        }
        let with = match (step.target, &step.effect) {
            (Some(Target::Person(other)), _) | (_, &Effect::Handle { to: Whereabouts::Held { by: other, .. }, .. }) => {
                Some(other)
            }
            _ => None,
        };
        let with = with.filter(|&other| other != who && tracks.on_stage(other, step.start));
        let (mut start, mut end, mut kind) = (step.start, step.end, step.kind);
        match (&step.effect, step.kind) {
            (Effect::Walk { .. }, Kind::Enter | Kind::Exit) => {
                // There is nothing to see in the passage.
                let times =
                    (0..).map(|sample| step.start + Time::of_frame(sample, 4)).take_while(|&time| time < step.end);
                let seen: Vec<_> = times.filter(|&time| tracks.on_stage(who, time)).collect();
                start = start.max(*seen.first()? - Time::millis(900));
                end = end.min(*seen.last()? + Time::millis(500));
            }
            (Effect::Walk { .. }, _) => {
                // Someone who moves during another's line is making room, and should not draw the eye.
                let makes_room =
                    || scene.lines.iter().any(|line| line.origin == step.origin && line.speakers[0] != who);
                kind = (!Walk::of(step, None)?.is_shuffle() && !makes_room()).then_some(Kind::Move)?;
            }
            (Effect::None, Kind::Look)
                if step.cause == Cause::Direction && with.is_some() && self.is_moved(who, start) =>
            {
                (kind, end) = (Kind::Emote, start + PASSAGE);
            }
            (Effect::Swing { door, .. }, _)
                if scene.set.things[door.0].doorway.is_some() && step.cause != Cause::Direction =>
            {
                return None;
            }
            _ => {}
        }
        let known = || self.library.coverage.iter();
        let (situation, coverage) = known()
            .find(|(_, it)| it.skills.contains(&step.skill))
            .or_else(|| known().find(|(_, it)| it.kinds.contains(&kind)))?;
        if is_large(scene) && matches!(step.effect, Effect::Walk { .. }) {
            end = end.min(start + LONGEST_WALK);
        }
        let contact = self.library.skill.get(&step.skill).map_or(0.5, |skill| skill.contact);
        let (thing, instant) = match step.effect {
            Effect::Handle { thing, contact, .. } => (Some(thing), contact),
            Effect::Walk { .. } => (None, start + (end - start).scaled(if kind == Kind::Exit { 0.3 } else { 0.65 })),
            Effect::Settle { .. } => (None, start + (end - start).scaled(0.8)),
            Effect::Swing { door, .. } => (Some(door), start + (end - start).scaled(0.5)),
            Effect::None => (step.target.and_then(Target::thing), start + (end - start).scaled(contact)),
        };
        let nature = if coverage.is_action { Nature::Action } else { Nature::Reaction };
        let moment = Moment { who: Some(who), with, thing, instant, ..Moment::new(situation, nature, start, end) };
        (tracks.on_stage(who, start) || kind == Kind::Enter).then_some(moment)
    }

    /// The second half of a pattern, such as the face of someone who has been struck.
    fn sequel(&self, moment: &Moment<'a>) -> Option<Moment<'a>> {
        let situation = self.coverage(moment.situation)?.then.as_deref()?;
        let start = moment.instant + AFTERMATH;
        let sequel = Moment::new(situation, Nature::Reaction, start, start + Time::millis(2200));
        Some(Moment { who: moment.with.filter(|&it| self.tracks.on_stage(it, sequel.end)), with: moment.who, ..sequel })
            .filter(|sequel| sequel.who.is_some())
    }

    /// Whether someone has a strong feeling at `time`, with no line to take the camera from it.
    fn is_moved(&self, who: PersonId, time: Time) -> bool {
        self.feeling(who, time).is_some_and(|felt| felt.strength >= STRONG)
            && !self.scene.lines.iter().any(|line| line.start < time + PASSAGE && time < line.end)
    }

    pub fn feeling(&self, who: PersonId, time: Time) -> Option<&'a Felt> {
        let feelings = &self.tracks.part(who).feelings;
        feelings[..feelings.partition_point(|felt| felt.start <= time)].last().copied().filter(|felt| felt.end > time)
    }

    fn of_passage(&self, line: &'a Line, start: Time, end: Time) -> Moment<'a> {
        let (tracks, who) = (&self.tracks, line.speakers[0]);
        let with = line.to.filter(|&to| tracks.on_stage(to, start) && tracks.on_stage(to, end));
        let nature = if start == line.start { Nature::Cue } else { Nature::Passage };
        let moment = Moment { who: Some(who), with, ..Moment::new("address", nature, start, end) };
        let felt = self.feeling(who, start);
        let by_feeling =
            felt.and_then(|felt| self.library.coverage.iter().find(|(_, it)| it.feelings.contains(&felt.feeling)));
        let situation = match (with, by_feeling) {
            _ if line.speakers.len() > 1 => return Moment { situation: "chorus", chorus: &line.speakers, ..moment },
            (Some(_), Some((situation, _))) => situation,
            (Some(_), None) if line.end - line.start < BRIEF && felt.is_none() => "exchange",
            (Some(_), None) => "conversation",
            (None, _) if self.present(moment.instant).all(|other| other == who) && self.scene.situations.is_empty() => {
                "soliloquy"
            }
            (None, _) if tracks.gaze(who, moment.instant) == Some(Target::Audience) => "aside",
            (None, _) => "address",
        };
        Moment { situation, ..moment }
    }
}

impl<'a> Location<'a> {
    /// Adds moments wherever nobody has the focus for a while, so that the camera is not left staring at one face.
    pub fn with_lulls(&self, moments: Vec<Moment<'a>>) -> Vec<Moment<'a>> {
        let (mut filled, mut busy_until, length) = (Vec::new(), Time::ZERO, self.scene.length);
        for moment in moments.into_iter().map(Some).chain([None]) {
            let next = moment.as_ref().map_or(length, |moment| moment.start);
            if !filled.is_empty() && next - busy_until > LULL {
                filled.push(Moment::new("lull", Nature::Lull, busy_until + Time::millis(800), next));
            }
            filled.extend(self.waiting(busy_until, next));
            busy_until = busy_until.max(moment.as_ref().map_or(length, |moment| moment.end));
            filled.extend(moment);
        }
        filled
    }

    /// Nor at one wide shot: a long lull looks at whoever its captions name, or at each person in turn.
    fn waiting(&self, from: Time, to: Time) -> Vec<Moment<'a>> {
        let starts = (1..).map(|turn| (turn, from + WAIT.scaled(turn as f32)));
        let looks = starts.take_while(|&(_, start)| start + LULL < to).filter_map(|(turn, start): (usize, _)| {
            let end = (start + WAIT).min(to);
            let is_there =
                |who: &PersonId| self.tracks.on_stage(*who, end) && self.scene.company[who.0].group.is_none();
            let people: Vec<_> = self.present(start).filter(is_there).collect();
            let caption = self.scene.captions.iter().find(|it| it.end > start + LULL && it.start < end);
            let words = caption.map(|it| it.text.to_uppercase()).unwrap_or_default();
            let named = people.iter().find(|who| words.contains(&self.scene.company[who.0].name));
            let who = *named.or_else(|| people.iter().cycle().nth(turn - turn / 3 - 1))?;
            Some(match turn % 3 {
                0 => Moment::new("lull", Nature::Lull, start, end),
                _ => Moment { who: Some(who), ..Moment::new("waiting", Nature::Reaction, start, end) },
            })
        });
        looks.collect()
    }
}

/// Splits a line at the ends of its sentences, or failing those its clauses.
fn passages(line: &Line) -> Vec<(Time, Time)> {
    let mut passages = Vec::new();
    let mut start = line.start;
    for pair in line.words.windows(2) {
        let next = line.start + pair[1].start;
        let ends = |marks: &[char]| pair[0].text.ends_with(marks);
        let due = ends(&['.', '!', '?']) && next - start > PASSAGE
            || ends(&[',', ';', ':']) && next - start > PASSAGE.scaled(1.6);
        if due && line.end - next > PASSAGE.scaled(0.5) {
            passages.push((std::mem::replace(&mut start, next), next));
        }
    }
    passages.push((start, line.end));
    passages
}
