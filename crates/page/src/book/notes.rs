//! Gathers the steps of a scene into numbered moves, each on the word that it starts on.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_world::{Cause, Effect, PersonId, PlayedScene, Point, Step, Target, ThingId, Time, Tracks};

use super::groups;
use super::notation::{LEAST_CROSS, Notation, length};
use super::text::{Anchor, Script};
use crate::plan::symbols::Source;

/// A step that follows on within this time is part of the same move.
const FOLLOWS_ON: Time = Time::millis(1500);
/// A move that starts this little before a word starts on it.
const ANTICIPATION: Time = Time::millis(120);
const MOST_PHRASES: usize = 5;
const MOST_TOGETHER: usize = 6;

/// One numbered move: what someone does in one go, or what several do alike.
pub(super) struct Note {
    pub parts: Vec<Part>,
    /// Which of the scene's situations it tells of, if it is a group's.
    pub situation: Option<usize>,
    pub phrases: Vec<String>,
    pub anchor: Anchor,
    /// The line of the script's file that sets it going.
    pub line: u32,
    pub source: Source,
    /// Why it is suggested.
    pub reason: String,
    /// The props that it moves or uses, each with what is done.
    pub props: Vec<(ThingId, String)>,
    /// Which of the book's spreads it is on, and its number there, once it has been laid out.
    pub spread: usize,
    pub number: usize,
}

/// One person's share of a move.
pub(super) struct Part {
    pub who: PersonId,
    pub start: Time,
    pub end: Time,
    /// Just where it is done, if it has no walk.
    pub path: Vec<Point>,
    pub enters: bool,
    pub exits: bool,
}

impl Note {
    pub fn start(&self) -> Time {
        self.parts[0].start
    }

    pub fn arrows(&self) -> usize {
        self.parts.iter().filter(|part| part.path.len() > 1).count()
    }

    pub fn is_for(&self, who: PersonId) -> bool {
        self.parts.iter().any(|part| part.who == who)
    }

    pub fn names(&self, scene: &PlayedScene) -> String {
        if let Some(situation) = self.situation.map(|at| &scene.situations[at]) {
            return format!("{} ({})", situation.group, situation.members.len());
        }
        self.parts.iter().map(|part| scene.company[part.who.0].name.as_str()).collect::<Vec<_>>().join(", ")
    }

    pub fn action(&self) -> String {
        self.phrases.join(", ")
    }
}

/// In the order of the script.
pub(super) fn notes(tracks: &Tracks, script: &Script, library: &Library) -> Vec<Note> {
    let scene = tracks.scene();
    let mut notes: Vec<Note> = Vec::new();
    let mut stances = scene.opening.people.clone();
    // For each person, their latest note and the step that it began with.
    let mut latest: Vec<Option<(usize, &Step)>> = vec![None; scene.company.len()];
    for (at, step) in scene.steps.iter().enumerate() {
        let before = stances[step.actor.0];
        stances[step.actor.0] = step.stance(before, step.end);
        let is_unasked = matches!(step.cause, Cause::Stagecraft | Cause::Character);
        let is_the_groups = step.cause == Cause::Group || is_unasked && scene.company[step.actor.0].group.is_some();
        if is_the_groups || is_answer(step, &scene.steps[..at]) {
            continue;
        }
        let Some(phrase) = Notation(tracks).of(step, before) else { continue };
        let mut note = note(step, before.map(|stance| stance.point()), phrase, tracks, script);
        if let Some((earlier, first)) = latest[step.actor.0] {
            note.anchor = note.anchor.max(notes[earlier].anchor);
            let is_unbroken = earlier + 1 == notes.len() || notes[earlier].anchor == note.anchor;
            if is_unbroken && first.origin.id == step.origin.id && follows_on(&notes[earlier], &note) {
                extend(&mut notes[earlier], note);
                continue;
            }
        }
        latest[step.actor.0] = Some((notes.len(), step));
        notes.push(note);
    }
    notes.extend(groups::notes(tracks, script, library));
    notes.sort_by_key(|note| note.anchor);
    notes.dedup_by(|next, note| {
        let is_alike = (note.anchor, note.source, &note.phrases) == (next.anchor, next.source, &next.phrases)
            && (note.reason == next.reason && note.props.is_empty() && next.props.is_empty())
            && (note.situation.is_none() && next.situation.is_none())
            && (note.parts.len() < MOST_TOGETHER && !note.is_for(next.parts[0].who));
        if is_alike {
            note.parts.append(&mut next.parts);
        }
        is_alike
    });
    notes
}

fn note(step: &Step, from: Option<Point>, phrase: String, tracks: &Tracks, script: &Script) -> Note {
    let path = match &step.effect {
        Effect::Walk { path, .. } if from.is_none() || length(path) >= LEAST_CROSS => {
            path.iter().map(|spot| spot.truncate()).collect()
        }
        Effect::Settle { to } => vec![to.point()],
        _ => Vec::from_iter(from),
    };
    let (enters, exits) = (from.is_none(), matches!(step.effect, Effect::Walk { leaves: true, .. }));
    let props = match (&step.effect, step.target) {
        // A hand-over is listed once, from the giver's side.
        (Effect::Handle { .. }, _) if step.skill == "receive" => Vec::new(),
        (&Effect::Handle { thing, .. }, _) => vec![(thing, phrase.clone())],
        (_, Some(Target::Thing(thing))) if step.kind == Kind::Use => vec![(thing, phrase.clone())],
        _ if enters || exits => {
            let what = if enters { "brings it on" } else { "takes it off" };
            Notation(tracks).holdings(step.actor, step.start).into_iter().map(|it| (it, what.to_owned())).collect()
        }
        _ => Vec::new(),
    };
    let source = Source::of(step.cause);
    Note {
        parts: vec![Part { who: step.actor, start: step.start, end: step.end, path, enters, exits }],
        situation: None,
        phrases: vec![phrase],
        anchor: anchor(step, script),
        line: step.origin.line,
        source,
        reason: if source == Source::Suggested { reason(step, tracks.scene()) } else { String::new() },
        props,
        spread: 0,
        number: 0,
    }
}

/// The word that asks for a step, unless a later one is being spoken by the time that it starts.
fn anchor(step: &Step, script: &Script) -> Anchor {
    let spoken = script.spoken_at(step.start + ANTICIPATION);
    let asked = script.written_at(step.origin).unwrap_or_else(|| script.reached_at(step.start));
    // What nobody wrote is not put on a later line just because it is done for the sake of that line.
    let is_early =
        !matches!(step.cause, Cause::Direction | Cause::Need) && script.time_of(asked) > step.start + FOLLOWS_ON;
    spoken.max(if is_early { script.reached_at(step.start) } else { asked })
}

/// Whether a step is the other half of a handshake or an embrace, which has been noted already.
fn is_answer(step: &Step, earlier: &[Step]) -> bool {
    let mut together = earlier.iter().rev().take_while(|other| other.start == step.start);
    step.kind == Kind::Touch
        && together.any(|other| other.skill == step.skill && other.target == Some(Target::Person(step.actor)))
}

/// A move has one arrow at most, so that its number tells which.
fn follows_on(note: &Note, next: &Note) -> bool {
    note.source == next.source
        && (note.source != Source::Suggested || note.anchor.passage == next.anchor.passage)
        && next.start() <= note.parts[0].end + FOLLOWS_ON
        && note.arrows() + next.arrows() <= 1
        && note.phrases.len() < MOST_PHRASES
        && !note.parts[0].exits
}

fn extend(note: &mut Note, mut next: Note) {
    let (part, more) = (&mut note.parts[0], next.parts.remove(0));
    (part.end, part.exits) = (part.end.max(more.end), more.exits);
    if part.path.len() <= 1 {
        part.path = more.path;
    }
    note.phrases.append(&mut next.phrases);
    note.props.append(&mut next.props);
}

/// The first sentence of why, without the name that the note has given already.
fn reason(step: &Step, scene: &PlayedScene) -> String {
    let why = step.why.trim();
    let is_title = |word: &str| {
        !word.contains(char::is_lowercase) && word.contains(char::is_uppercase) && {
            let dotted = format!("{word}.");
            scene.company.iter().any(|person| person.name.split(' ').rev().skip(1).any(|part| part == dotted))
        }
    };
    let mut stops = why.match_indices(". ").map(|(at, _)| &why[..at]);
    let is_whole =
        |it: &&str| it.matches('"').count().is_multiple_of(2) && !it.rsplit(' ').next().is_some_and(is_title);
    let sentence = stops.find(is_whole).unwrap_or(why.trim_end_matches('.'));
    let name = format!("{} ", scene.company[step.actor.0].name);
    sentence.strip_prefix(&name).unwrap_or(sentence).to_owned()
}
