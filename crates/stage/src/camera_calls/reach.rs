//! Settles which intents each shot lasts over.
//!
//! A shot holds for as long as the script is about what is in it, up to the end of the next speech, or of a speech for
//! each person in it. A pin's lasts for its line, and takes the place of any that the script has there.

use std::ops::Range;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_script::Voice;
use footlights_world::{
    Act, CameraCue, CameraOrder, Framing, Intent, Origin, Pinning, Reference, Request, Say, Timing,
};

/// How many paragraphs after its own a shot may last over before anyone speaks. One may be a parenthetical.
const MOST_PARAGRAPHS: usize = 2;
/// How many speeches a shot of the whole scene lasts for, and one of however many people.
const SPEECHES_OF_ALL: usize = 2;
const MOST_SPEECHES: usize = 3;
/// "BACK TO SCENE" keeps the shot before it going for up to this many intents.
const LONGEST_INSERT: usize = 16;

/// A cue, and the indices of the intents that it lasts over.
struct Placed {
    cue: CameraCue,
    over: Range<usize>,
}

/// Puts each cue on the intent that it comes before. Returns those that come after them all.
pub(crate) fn attach(cues: Vec<CameraCue>, intents: &mut [Intent], library: &Library) -> Vec<CameraCue> {
    let (pins, written): (Vec<_>, Vec<_>) = cues.into_iter().partition(|cue| pinning(cue).is_some());
    let mut placed = place(written, intents, library);
    for pin in pins {
        overrule(&mut placed, pin, intents);
    }
    let mut last = Vec::new();
    let mut placed = placed.into_iter().peekable();
    while let Some(Placed { cue, over }) = placed.next() {
        let is_released =
            cue.framing().is_some() && placed.peek().is_none_or(|next| next.over.start > over.end || is_mid_line(next));
        let is_cut_in = placed.peek().is_some_and(|next| next.over.start < over.end);
        let release = CameraCue { order: CameraOrder::Release, origin: cue.origin };
        intents.get_mut(over.start).map_or(&mut last, |intent| &mut intent.camera).push(cue);
        if let Some(intent) = intents.get_mut(over.end).filter(|_| is_released && !is_cut_in) {
            intent.camera.push(release);
        }
    }
    last
}

fn place(cues: Vec<CameraCue>, intents: &[Intent], library: &Library) -> Vec<Placed> {
    let starts = cues.iter().scan(0, |from, cue| {
        *from = first_after(cue.origin, *from, intents);
        Some(*from)
    });
    let starts: Vec<_> = starts.chain([intents.len()]).collect();
    let ends = cues.iter().enumerate().map(|(index, cue)| {
        let (start, under) = (starts[index], &intents[starts[index]..starts[index + 1]]);
        let is_closed = cues.get(index + 1).is_some_and(|next| next.order == CameraOrder::Release);
        match cue.framing() {
            Some(_) if is_closed && under.len() <= LONGEST_INSERT => start + under.len(),
            Some(framing) => start + reach(framing, cue.origin, under, library),
            None => start,
        }
    });
    let ranges: Vec<_> = starts.iter().zip(ends).map(|(&start, end)| start..end).collect();
    cues.into_iter().zip(ranges).map(|(cue, over)| Placed { cue, over }).collect()
}

/// The index of the first intent, from `from` on, that comes of the words at `origin` or of later ones.
fn first_after(origin: Origin, from: usize, intents: &[Intent]) -> usize {
    // The states that a scene opens in are put first, wherever they are told.
    let from = from.max(intents.iter().take_while(|intent| intent.timing == Timing::Already).count());
    from + intents[from..].iter().take_while(|intent| intent.origin.span.end <= origin.span.start).count()
}

/// How many of `intents` a shot at `origin` lasts over.
fn reach(framing: &Framing, origin: Origin, intents: &[Intent], library: &Library) -> usize {
    let people = framing.subjects.iter().filter(|subject| !matches!(subject, Reference::Thing(_))).count();
    let is_of_all = framing.subjects.is_empty() && framing.picture.is_none();
    let pair = people + usize::from(framing.shoulder.is_some());
    let mut speeches_left =
        if is_of_all && framing.viewer.is_none() { SPEECHES_OF_ALL } else { pair.clamp(1, MOST_SPEECHES) };
    let (mut covered, mut paragraph, mut paragraphs, mut has_spoken) = (0, origin.id, 0, false);
    for (index, intent) in intents.iter().enumerate() {
        let is_shown = match &intent.request {
            Request::Say(say) if !say.opens_speech && has_spoken => true,
            // A face with nothing else to do is listening.
            Request::Say(say) => {
                let is_reaction = index == 0 && people > 0 && say.voice == Voice::OnStage;
                let is_heard = speeches_left > 0 && (is_reaction || holds_through(framing, say, is_of_all));
                (speeches_left, has_spoken) = (speeches_left.saturating_sub(1), true);
                is_heard
            }
            // Business between speeches is in the shot only if the speech after it is.
            _ if has_spoken => continue,
            request => {
                paragraphs += usize::from(std::mem::replace(&mut paragraph, intent.origin.id) != intent.origin.id);
                let is_its_own = framing.picture.is_none() && (is_of_all || intent.timing == Timing::With && index > 0);
                paragraphs <= MOST_PARAGRAPHS && (is_its_own || concerns(framing, request, paragraphs == 0, library))
            }
        };
        if !is_shown {
            break;
        }
        covered = index + 1;
        if matches!(&intent.request, Request::Act(act) if pair == 1 && is_by(framing, act) && kind(act, library) == Some(Kind::Exit))
        {
            break;
        }
    }
    covered
}

/// Whether a speech belongs in a shot: its speaker is in that, or is only heard.
fn holds_through(framing: &Framing, say: &Say, is_of_all: bool) -> bool {
    let is_in_it = say.speakers.iter().any(|name| is_in(framing, name));
    match say.voice {
        Voice::OnStage => {
            is_of_all || is_in_it || say.speakers.iter().any(|name| framing.viewer.as_ref() == Some(name))
        }
        Voice::OffStage => !is_in_it,
        Voice::Over => true,
    }
}

/// Whether something is done by, to or with what a shot is of, or takes nothing away from it.
fn concerns(framing: &Framing, request: &Request, is_same_paragraph: bool, library: &Library) -> bool {
    match request {
        Request::Act(act) if act.actor.is_some() => {
            let is_subject = |other: &Reference| {
                framing.subjects.iter().any(|subject| match (subject, other) {
                    (Reference::Thing(one), Reference::Thing(other)) => one.noun == other.noun,
                    _ => subject == other,
                })
            };
            let is_slight = is_same_paragraph && matches!(kind(act, library), Some(Kind::Emote | Kind::Manner));
            let mut others = act.object.iter().chain(act.goal.as_ref().map(|goal| &goal.reference));
            is_by(framing, act) || others.any(is_subject) || is_slight
        }
        Request::Ensemble(ensemble) => {
            framing.subjects.iter().any(|it| matches!(it, Reference::Group(group) if group.name == ensemble.group.name))
        }
        Request::Befall(_) => is_same_paragraph,
        _ => true,
    }
}

/// Puts a pinned shot among the others, which give way to it.
fn overrule(placed: &mut Vec<Placed>, mut cue: CameraCue, intents: &[Intent]) {
    let (Pinning { letters, hold }, line) = (pinning(&cue).unwrap_or_default(), cue.origin.id);
    let is_own = |intent: &Intent| intent.origin.id == line && intent.timing != Timing::Already;
    let is_replaced =
        |other: &Placed| other.cue.origin.id == line && other.cue.framing().is_some() && pinning(&other.cue).is_none();
    let own =
        intents.iter().position(is_own).zip(intents.iter().rposition(is_own)).map(|(first, last)| first..last + 1);
    let replaced = placed.iter().find(|other| is_replaced(other)).map(|other| other.over.clone());
    let is_spoken = own.as_ref().is_some_and(|own| matches!(intents[own.start].request, Request::Say(_)));
    // Words that ask for nothing, as a description does, are reached when the next thing happens.
    let next = first_after(cue.origin, 0, intents);
    let mut over = match (own, replaced.clone()) {
        (Some(own), Some(replaced)) => own.start.min(replaced.start)..own.end.max(replaced.end),
        (own, replaced) => own.or(replaced).unwrap_or(next..intents.len().min(next + 1)),
    };
    let mut speeches = 0;
    for (index, intent) in intents.iter().enumerate().skip(over.end).filter(|_| hold > 0) {
        let Request::Say(say) = &intent.request else { continue };
        speeches += u32::from(say.opens_speech);
        if speeches > hold {
            break;
        }
        over.end = index + 1;
    }
    if let CameraOrder::Shot(framing) = &mut cue.order {
        // With nothing under it, it needs the beat that the script's own shot had.
        let letters = if is_spoken { letters } else { 0 };
        framing.pinned = (!over.is_empty()).then_some(Pinning { letters, hold });
    }

    let mut pin = Placed { cue, over };
    let first_whole = pin.over.start + usize::from(is_mid_line(&pin));
    placed.retain(|other| {
        let is_under = (first_whole..pin.over.end).contains(&other.over.start)
            && other.cue.origin.span.start >= pin.cue.origin.span.start;
        let is_upstaged = other.over.start == first_whole && first_whole < pin.over.end && !other.over.is_empty();
        let gives_way = pinning(&other.cue).is_none() && !matches!(other.cue.order, CameraOrder::Transition(_));
        !is_replaced(other) && !(gives_way && (is_under || is_upstaged))
    });
    let key = |it: &Placed| (it.over.start, it.cue.origin.span.start);
    let index = placed.partition_point(|other| key(other) <= key(&pin));
    // A transition within it is still made.
    pin.over.end =
        placed.get(index).map_or(pin.over.end, |next| pin.over.end.min(next.over.start.max(pin.over.start + 1)));
    placed.insert(index, pin);
}

fn pinning(cue: &CameraCue) -> Option<Pinning> {
    cue.framing()?.pinned
}

fn is_mid_line(placed: &Placed) -> bool {
    pinning(&placed.cue).is_some_and(|pinning| pinning.letters > 0)
}

fn is_in(framing: &Framing, name: &String) -> bool {
    let is_them = |subject: &Reference| match subject {
        Reference::Person(own) => own == name,
        Reference::Group(group) => group.members.contains(name),
        _ => false,
    };
    framing.subjects.iter().any(is_them) || framing.shoulder.as_ref() == Some(name)
}

fn is_by(framing: &Framing, act: &Act) -> bool {
    act.actor.as_ref().is_some_and(|name| is_in(framing, name))
}

fn kind(act: &Act, library: &Library) -> Option<Kind> {
    library.action.get(&act.action).map(|action| action.kind)
}
