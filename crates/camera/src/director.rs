//! Finds the moments of a scene that the audience must see, and says how each could be shown.

use footlights_library::action::Kind;
use footlights_script::Voice;
use footlights_world::{Cause, Effect, Felt, Line, PersonId, Step, Target, Time, Tracks, Walk};

use crate::is_large;

/// A long speech is offered to the editor in passages of about this length.
const PASSAGE: Time = Time::millis(4200);
/// A feeling at least this strong earns a close-up.
const STRONG: f32 = 0.7;
/// Two people further apart than this make a poor two-shot.
const PAIRING: f32 = 2.8;
/// In a large place a walk may take half a minute, and has the camera for no longer than this.
const LONGEST_WALK: Time = Time::millis(5000);
const LULL: Time = Time::millis(3200);

/// Something to be seen.
#[derive(Debug, Clone)]
pub(crate) struct Moment {
    pub start: Time,
    pub end: Time,
    pub who: PersonId,
    /// Whom they are dealing with.
    pub with: Option<PersonId>,
    pub nature: Nature,
    /// Best first.
    pub proposals: Vec<Proposal>,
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

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Proposal {
    pub size: &'static str,
    pub subjects: Vec<PersonId>,
    pub why: String,
}

/// In order of starting.
pub(crate) fn moments(tracks: &Tracks) -> Vec<Moment> {
    let scene = tracks.scene();
    let mut moments: Vec<_> = scene.steps.iter().filter_map(|step| of_step(step, tracks)).collect();
    for line in scene.lines.iter().filter(|line| line.voice == Voice::OnStage && !line.words.is_empty()) {
        moments.extend(passages(line).into_iter().map(|(start, end)| of_passage(line, start, end, tracks)));
    }
    moments.sort_by_key(|moment| moment.start);
    moments
}

/// Adds a moment wherever nobody has the focus for a while, so that the camera is not left staring at one face.
pub(crate) fn with_lulls(moments: Vec<Moment>, length: Time) -> Vec<Moment> {
    let mut filled: Vec<Moment> = Vec::new();
    let mut busy_until = Time::ZERO;
    for moment in moments.into_iter().map(Some).chain([None]) {
        let next = moment.as_ref().map_or(length, |moment| moment.start);
        if let Some(last) = filled.last().filter(|_| next - busy_until > LULL) {
            let proposal = Proposal { size: "master", subjects: Vec::new(), why: "Nobody has the focus.".to_owned() };
            let (start, proposals) = (busy_until + Time::millis(800), vec![proposal]);
            filled.push(Moment { start, end: next, who: last.who, with: None, nature: Nature::Lull, proposals });
        }
        busy_until = busy_until.max(moment.as_ref().map_or(length, |moment| moment.end));
        filled.extend(moment);
    }
    filled
}

fn of_step(step: &Step, tracks: &Tracks) -> Option<Moment> {
    let (scene, who) = (tracks.scene(), step.actor);
    let name = &scene.company[who.0].name;
    let with = match step.target {
        Some(Target::Person(other)) if tracks.on_stage(other, step.start) => Some(other),
        _ => None,
    };
    let pair = || std::iter::once(who).chain(with).collect();
    let (mut start, mut end) = (step.start, step.end);
    let (nature, size, subjects, why) = match (&step.effect, step.kind) {
        _ if matches!(step.cause, Cause::Character | Cause::Group) => return None,
        // One of a crowd who steps aside or turns to look is part of the picture, and not its subject.
        _ if step.cause == Cause::Stagecraft && scene.company[who.0].group.is_some() => return None,
        (Effect::Walk { .. }, Kind::Enter | Kind::Exit) => {
            // There is nothing to see in the passage.
            let times = (0..).map(|sample| step.start + Time::of_frame(sample, 4)).take_while(|&time| time < step.end);
            let seen: Vec<_> = times.filter(|&time| tracks.on_stage(who, time)).collect();
            start = start.max(*seen.first()? - Time::millis(1300));
            end = end.min(*seen.last()? + Time::millis(500));
            match step.kind {
                Kind::Enter if is_large(scene) => (Nature::Action, "full", vec![who], format!("{name} enters.")),
                Kind::Enter => (Nature::Action, "master", vec![who], format!("{name} enters.")),
                _ => (Nature::Action, "full", vec![who], format!("{name} leaves.")),
            }
        }
        (Effect::Walk { .. }, _) if Walk::of(step, None)?.is_shuffle() => return None,
        // Someone who moves during another's line is making room, and should not draw the eye.
        (Effect::Walk { .. }, _)
            if scene.lines.iter().any(|line| line.origin == step.origin && line.speakers[0] != who) =>
        {
            return None;
        }
        (Effect::Walk { .. }, _) => (Nature::Action, "full", pair(), format!("{name} moves.")),
        (Effect::Settle { .. }, _) => (Nature::Action, "full", pair(), format!("{name} changes posture.")),
        (Effect::Handle { thing, .. }, _) => (
            Nature::Action,
            "full",
            pair(),
            format!("{name} has business with the {}.", scene.set.things[thing.0].name),
        ),
        (_, Kind::Touch | Kind::Give) => (Nature::Action, "two-shot", pair(), format!("{name} makes contact.")),
        (_, Kind::Emote) => (Nature::Reaction, "medium", vec![who], format!("{name} shows a feeling.")),
        (Effect::None, Kind::Look)
            if step.cause == Cause::Direction && with.is_some() && is_moved(who, start, tracks) =>
        {
            end = start + PASSAGE;
            (Nature::Reaction, "medium", vec![who], format!("{name} looks, with feeling."))
        }
        (_, Kind::Gesture | Kind::Point | Kind::Use) => {
            (Nature::Reaction, "medium", vec![who], format!("{name} has a gesture to be seen."))
        }
        _ => return None,
    };
    if is_large(scene) && matches!(step.effect, Effect::Walk { .. }) {
        end = end.min(start + LONGEST_WALK);
    }
    let seen = tracks.stance(who, start).is_some();
    seen.then(|| Moment { start, end, who, with, nature, proposals: vec![Proposal { size, subjects, why }] })
}

/// Whether someone has a strong feeling at `time`, with no line to take the camera from it.
fn is_moved(who: PersonId, time: Time, tracks: &Tracks) -> bool {
    latest_feeling(who, time, tracks).is_some_and(|felt| felt.end > time && felt.strength >= STRONG)
        && !tracks.scene().lines.iter().any(|line| line.start < time + PASSAGE && time < line.end)
}

fn latest_feeling<'a>(who: PersonId, time: Time, tracks: &Tracks<'a>) -> Option<&'a Felt> {
    let feelings = &tracks.part(who).feelings;
    feelings[..feelings.partition_point(|felt| felt.start <= time)].last().copied()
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

fn of_passage(line: &Line, start: Time, end: Time, tracks: &Tracks) -> Moment {
    let (scene, who) = (tracks.scene(), line.speakers[0]);
    let name = |person: PersonId| &scene.company[person.0].name;
    let with = line.to.filter(|&to| tracks.on_stage(to, start) && tracks.on_stage(to, end));
    let propose = |size, subjects: &[PersonId], why: String| Proposal { size, subjects: subjects.to_vec(), why };
    let has_line = format!("{} has the line.", name(who));

    let mut proposals = vec![propose("medium", &[who], has_line.clone())];
    let felt = latest_feeling(who, start, tracks);
    match felt.filter(|felt| felt.end > start && felt.strength >= STRONG) {
        Some(felt) => {
            proposals.insert(0, propose("close", &[who], format!("{} speaks with {}.", name(who), felt.feeling)))
        }
        None => proposals.push(propose("close", &[who], has_line)),
    }
    if let Some(with) = with {
        let apart = tracks.head(who, start).zip(tracks.head(with, start)).map(|(one, other)| one.distance(other));
        if apart.is_some_and(|apart| apart < PAIRING)
            && !is_anyone_between(tracks, [who, with], start + (end - start).scaled(0.5))
        {
            let two_shot = propose("two-shot", &[who, with], format!("{} is talking to {}.", name(who), name(with)));
            // Quick exchanges are easier to follow without a cut on each line.
            let brief = line.end - line.start < Time::millis(1600) && felt.is_none_or(|felt| felt.end <= start);
            proposals.insert(usize::from(!brief), two_shot);
        }
        if start > line.start && end < line.end && end - start < PASSAGE.scaled(1.5) {
            proposals.insert(1, propose("medium", &[with], format!("{} is listening.", name(with))));
        }
    }
    if line.speakers.len() > 1 {
        proposals = vec![propose("full", &line.speakers, "They speak together.".to_owned())];
    }
    let nature = if start == line.start { Nature::Cue } else { Nature::Passage };
    Moment { start, end, who, with, nature, proposals }
}

/// Whether a third person would stand in the middle of a two-shot, level with the pair or in front of them.
fn is_anyone_between(tracks: &Tracks, pair: [PersonId; 2], time: Time) -> bool {
    let [Some(one), Some(other)] = pair.map(|who| tracks.head(who, time)) else { return false };
    let company = &tracks.scene().company;
    let thirds = (0..company.len()).map(PersonId).filter(|who| !pair.contains(who) && company[who.0].group.is_none());
    let mut heads = thirds.filter_map(|who| tracks.head(who, time));
    heads.any(|head| (head.x - one.x) * (head.x - other.x) < 0.0 && head.y < one.y.max(other.y) + 0.5)
}
