//! What a scene asks of its players, and where the production has them stand for it.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_stage::{Stage, Ticket};
use footlights_world::{
    Cause, Intent, Origin, PersonId, PlayedScene, Request, Spot, Step, Target, Time, Timing, Tracks,
};

/// A line or a piece of business that the others wait for.
#[derive(Debug, Clone)]
pub struct Cue {
    pub ticket: Ticket,
    pub who: PersonId,
    pub task: Task,
    /// The line, or the direction as it is written.
    pub words: String,
    /// An index into the scene's script.
    pub passage: usize,
    /// Where the production has them for the line, or once the business is done.
    pub mark: Option<Spot>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Task {
    Line {
        opens_speech: bool,
    },
    /// With what it is done to in the production.
    Business {
        kind: Kind,
        target: Option<Target>,
    },
}

/// The cues that are waiting on a stage, in order. `model` is the production's own playing of the scene.
pub fn list(stage: &Stage, players: &[PersonId], model: &PlayedScene, library: &Library) -> Vec<Cue> {
    let tracks = Tracks::new(model);
    let cue = |(ticket, intent): (Ticket, &Intent)| {
        let (name, origin) = (owner(intent, library)?, intent.origin);
        let who = *players.iter().find(|who| model.company[who.0].name == name)?;
        let (task, words, moment) = match &intent.request {
            Request::Say(say) => {
                let words: Vec<_> = say.words.iter().map(|word| word.text.as_str()).collect();
                let line = model.lines.iter().find(|line| line.origin == origin);
                (Task::Line { opens_speech: say.opens_speech }, words.join(" "), line.map(|line| line.start))
            }
            Request::Act(act) => {
                let (kind, steps) = (library.action.get(&act.action)?.kind, steps_for(origin, who, model));
                let target = steps.iter().rfind(|step| step.kind == kind).and_then(|step| step.target);
                (Task::Business { kind, target }, act.words.clone(), steps.iter().map(|step| step.end).max())
            }
            _ => return None,
        };
        let mark = moment.and_then(|moment| destination(who, moment, &tracks));
        Some(Cue { ticket, who, task, words, passage: passage_of(origin, model), mark })
    };
    let mut cues: Vec<_> = stage.waiting().filter_map(cue).collect();
    for index in (1..cues.len()).rev() {
        if let Some(rest) = remainder(&cues[index], &cues[index - 1]) {
            cues[index].words = rest;
        }
    }
    cues
}

/// A later clause of a sentence is given with all that came before it, which has been done by then.
fn remainder(cue: &Cue, before: &Cue) -> Option<String> {
    let rest = cue.words.strip_prefix(&before.words).filter(|_| cue.passage == before.passage)?;
    rest.contains(char::is_alphabetic).then(|| format!("… {}", rest.trim_start_matches([',', ';', ' '])))
}

/// Whose cue an intent is. Nobody is kept waiting for a chorus, a manner, or what the script only implies.
pub fn owner<'a>(intent: &'a Intent, library: &Library) -> Option<&'a str> {
    match &intent.request {
        Request::Say(say) if say.speakers.len() == 1 && !say.words.is_empty() => Some(&say.speakers[0]),
        Request::Act(act) if !act.words.is_empty() && intent.timing != Timing::Already => {
            let is_seen = !matches!(library.action.get(&act.action)?.kind, Kind::Manner | Kind::Pause | Kind::Cue);
            act.actor.as_deref().filter(|_| is_seen)
        }
        _ => None,
    }
}

/// The index of the passage that some words are in.
pub fn passage_of(origin: Origin, scene: &PlayedScene) -> usize {
    scene.script.partition_point(|passage| passage.origin.span.start <= origin.span.start).saturating_sub(1)
}

/// What someone does for a clause. One that was run together with another has only its direction's steps to go by.
fn steps_for(origin: Origin, who: PersonId, scene: &PlayedScene) -> Vec<&Step> {
    let is_asked = |step: &&Step| step.actor == who && !matches!(step.cause, Cause::Stagecraft | Cause::Character);
    let earlier = scene.steps.iter().filter(is_asked).filter(|step| step.origin.id == origin.id);
    let earlier: Vec<_> = earlier.filter(|step| step.origin.span.start <= origin.span.start).collect();
    let nearest = earlier.iter().map(|step| step.origin.span.start).max();
    earlier.into_iter().filter(|step| Some(step.origin.span.start) == nearest).collect()
}

/// Where someone is at a moment, or is then on their way to.
fn destination(who: PersonId, moment: Time, tracks: &Tracks) -> Option<Spot> {
    let under_way = tracks.moves(who).iter().find(|(step, _)| step.start < moment && moment < step.end);
    Some(tracks.stance(who, under_way.map_or(moment, |(step, _)| step.end))?.at)
}
