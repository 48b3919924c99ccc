//! Keeps with a played scene its script and its light, sound and fly cues, so that a prompt book needs nothing else.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_script::{Element, LineId, Part, Scene, Source, Span, Speech, Text, Voice};
use footlights_world::{
    Cause, Department, Intent, Origin, Passage, PassageKind, PlayedScene, Request, TechnicalCue, Time, TransitionKind,
};

use crate::lighting;

/// The lights start to go down this long before the end of a scene.
const FADE: Time = Time::millis(1500);

/// Fills in the `script` and `cues` of a scene that was played from `written`, which was understood as `intents`.
pub fn mark_up(scene: &mut PlayedScene, written: &Scene, source: &Source, intents: &[Intent], library: &Library) {
    mark_up_passages(scene, passages(written, source), intents, library);
}

/// The same for a scene whose script was put together as it went.
pub fn mark_up_passages(scene: &mut PlayedScene, script: Vec<Passage>, intents: &[Intent], library: &Library) {
    scene.script = script;
    light_transitions(scene, library);
    let mut cues = written_cues(scene, intents, library);
    frame_with_lights(scene, &mut cues);
    cues.sort_by_key(|cue| cue.start);
    scene.cues = cues;
}

/// The words of a scene, in their order.
pub fn passages(written: &Scene, source: &Source) -> Vec<Passage> {
    let has_verse = has_verse(written, source);
    let passage = |kind, id, text, source| passage(kind, id, text, has_verse, source);
    let setting = written.setting.iter().map(|text| passage(PassageKind::Direction, written.id, text, source));
    let mut passages: Vec<_> = setting.collect();
    for element in &written.elements {
        match element {
            Element::Direction(it) | Element::Title(it) => {
                passages.push(passage(PassageKind::Direction, it.id, &it.text, source));
            }
            Element::Transition(it) => passages.push(passage(PassageKind::Transition, it.id, &it.text, source)),
            Element::Speech(speech) => {
                passages.push(speaker(speech, source));
                passages.extend(speech.parts.iter().map(|part| match part {
                    Part::Words(it) => passage(PassageKind::Words, it.id, &it.text, source),
                    Part::Direction(it) => passage(PassageKind::Parenthetical, it.id, &it.text, source),
                }));
            }
        }
    }
    passages.retain(|passage| !passage.text.is_empty());
    passages
}

fn speaker(speech: &Speech, source: &Source) -> Passage {
    let voice = match speech.voice {
        Voice::OnStage => "",
        Voice::OffStage => " (off)",
        Voice::Over => " (voice-over)",
    };
    let together = if speech.simultaneous { " (at the same time)" } else { "" };
    let text = format!("{}{voice}{together}", speech.speakers.join(" & "));
    Passage { kind: PassageKind::Speaker, text, origin: origin(speech.id, speech.cue, source), offsets: Vec::new() }
}

fn passage(kind: PassageKind, id: LineId, text: &Text, has_verse: bool, source: &Source) -> Passage {
    let words = words(text, source);
    let is_spoken = kind == PassageKind::Words;
    let is_verse = is_spoken && has_verse && capitals_at_breaks(&words) >= 0.9;
    let mut joined = String::new();
    for (at, word) in words.iter().enumerate() {
        joined.extend((at > 0).then_some(if is_verse && word.is_after_break { '\n' } else { ' ' }));
        joined.push_str(word.text);
    }
    let offsets = words.iter().filter(|_| !is_spoken).map(|word| word.offset).collect();
    Passage { kind, text: joined, origin: origin(id, text.span(), source), offsets }
}

struct Word<'a> {
    text: &'a str,
    /// Where it is in the file.
    offset: u32,
    is_after_break: bool,
}

fn words<'a>(text: &'a Text, source: &Source) -> Vec<Word<'a>> {
    let (mut read, mut line) = (0, None);
    let word = |piece: &'a str| {
        let (start, word) = (read, piece.trim_end());
        read += piece.len();
        let offset = (!word.is_empty()).then(|| text.span_of(start..start + word.len()).start)?;
        let is_after_break =
            line.replace(source.line_of(offset)).is_some_and(|before| before != source.line_of(offset));
        Some(Word { text: word, offset, is_after_break })
    };
    text.as_str().split_inclusive(char::is_whitespace).filter_map(word).collect()
}

/// Prose is wrapped anywhere, so few of its lines open with a capital. A short speech cannot tell that by itself.
fn has_verse(written: &Scene, source: &Source) -> bool {
    let parts = written.elements.iter().flat_map(|element| match element {
        Element::Speech(speech) => &speech.parts[..],
        _ => &[],
    });
    let spoken = parts.flat_map(|part| if let Part::Words(it) = part { words(&it.text, source) } else { Vec::new() });
    capitals_at_breaks(&spoken.collect::<Vec<_>>()) >= 0.4
}

/// The share of the lines after the first that open with a capital.
fn capitals_at_breaks(words: &[Word]) -> f32 {
    let openings = words.iter().filter(|word| word.is_after_break);
    let has_capital = |word: &&Word| word.text.chars().find(|it| it.is_alphabetic()).is_some_and(char::is_uppercase);
    openings.clone().filter(has_capital).count() as f32 / openings.count().max(1) as f32
}

fn origin(id: LineId, span: Span, source: &Source) -> Origin {
    Origin { id, line: source.line_of(span.start), span }
}

/// Makes the changes of light that the transitions ask for, each before whatever comes after it in the script.
fn light_transitions(scene: &mut PlayedScene, library: &Library) {
    let events = events(scene);
    let transitions = scene.script.iter().filter(|passage| passage.kind == PassageKind::Transition);
    // The camera's own fades have been played already.
    let transitions =
        transitions.filter(|passage| scene.transitions.iter().all(|it| it.origin.id != passage.origin.id));
    for Passage { text, origin, .. } in transitions.cloned().collect::<Vec<_>>() {
        let by = next_event(&events, origin).unwrap_or(scene.length);
        lighting::add_transition(scene, &text, origin, by, library);
    }
    lighting::complete(scene);
}

fn next_event(events: &[(u32, Time)], after: Origin) -> Option<Time> {
    events.get(events.partition_point(|&(end, _)| end <= after.span.start)).map(|&(_, start)| start)
}

/// The cues that the directions and the transitions ask for.
fn written_cues(scene: &PlayedScene, intents: &[Intent], library: &Library) -> Vec<TechnicalCue> {
    let is_cue = |intent: &&Intent| match &intent.request {
        Request::Act(act) => library.action.get(&act.action).is_some_and(|action| action.kind == Kind::Cue),
        _ => false,
    };
    let directed = intents.iter().filter(is_cue).map(|intent| (intent.origin, Some(Department::Sound)));
    let transitions = scene.script.iter().filter(|passage| passage.kind == PassageKind::Transition);
    let fades =
        scene.transitions.iter().filter(|it| matches!(it.kind, TransitionKind::FadeIn | TransitionKind::FadeOut));
    let others = transitions.map(|passage| passage.origin).chain(fades.map(|fade| fade.origin));
    let mut asked: Vec<_> = directed.chain(others.map(|origin| (origin, None))).collect();
    asked.sort_by_key(|(origin, _)| origin.span);
    asked.dedup();

    let events = events(scene);
    let mut cues = Vec::new();
    for (origin, otherwise) in asked {
        let text = words_of(origin.span, &scene.script);
        let change = scene.lights.iter().find(|change| change.origin == origin);
        let start = change.map(|change| change.start).or(next_event(&events, origin)).unwrap_or(last_call(scene));
        let mut departments: Vec<_> = Department::ALL.into_iter().filter(|&it| names(&text, it, library)).collect();
        departments.extend(change.map(|_| Department::Light).filter(|_| departments.is_empty()));
        departments.extend(otherwise.filter(|_| departments.is_empty()));
        let cue = |department| TechnicalCue { department, text: text.clone(), start, origin, cause: Cause::Direction };
        cues.extend(departments.into_iter().map(cue));
    }
    cues
}

/// Where the words for each thing that happens end, in order, with the earliest start of it and all that follow.
fn events(scene: &PlayedScene) -> Vec<(u32, Time)> {
    let steps = scene.steps.iter().filter(|step| step.cause == Cause::Direction).map(|step| (step.origin, step.start));
    let lines = scene.lines.iter().map(|line| (line.origin, line.start));
    let captions = scene.captions.iter().map(|caption| (caption.origin, caption.start));
    let mut events: Vec<_> = steps.chain(lines).chain(captions).map(|(from, start)| (from.span.end, start)).collect();
    events.sort();
    for at in (1..events.len()).rev() {
        events[at - 1].1 = events[at - 1].1.min(events[at].1);
    }
    events
}

fn words_of(span: Span, script: &[Passage]) -> String {
    let begun = script.partition_point(|passage| passage.origin.span.start <= span.start);
    let Some(passage) = script[..begun].last() else { return String::new() };
    let (first, last) = (passage.word_at(span.start), passage.word_at(span.end.saturating_sub(1)));
    let words: Vec<_> = passage.words().take(last + 1).skip(first).collect();
    words.join(" ").trim_end_matches([',', ';', ':', '.', '-']).to_owned()
}

fn names(text: &str, department: Department, library: &Library) -> bool {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|it: char| !it.is_alphabetic() && it != '-').filter(|it| !it.is_empty()).collect();
    let padded = format!(" {} ", words.join(" "));
    let mut phrases = library.department.get(department.name()).into_iter().flat_map(|list| list.iter());
    phrases.any(|phrase| padded.contains(&format!(" {phrase} ")) || padded.contains(&format!(" {phrase}s ")))
}

/// Brings the lights up on a scene and takes them down after it, unless its script does.
fn frame_with_lights(scene: &PlayedScene, cues: &mut Vec<TechnicalCue>) {
    let lights = || cues.iter().filter(|cue| cue.department == Department::Light).map(|cue| cue.start);
    let is_opened = scene.beats.first().is_some_and(|first| lights().any(|start| start <= first.start));
    let is_closed = scene.beats.last().is_some_and(|last| lights().any(|start| start >= last.start && start > FADE));
    let light = |text: String, start| TechnicalCue {
        department: Department::Light,
        text,
        start,
        origin: Origin::default(),
        cause: Cause::Stagecraft,
    };
    if !is_opened {
        cues.insert(0, light(format!("Lights up: {}", scene.set.hour.name()), Time::ZERO));
    }
    if !is_closed {
        let last = cues.iter().map(|cue| cue.start).fold(last_call(scene), Time::max);
        cues.push(light("Fade to black".to_owned(), last));
    }
}

fn last_call(scene: &PlayedScene) -> Time {
    (scene.length - FADE).max(Time::ZERO)
}
