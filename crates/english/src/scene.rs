//! Reads one scene: its speeches are said, and its directions are shown as captions.

use footlights_script::{Direction, Element, Part, Scene, Script};
use footlights_world::{Intent, Manner, Origin, Portrait, Request, Say, Timing};

use crate::prosody::{Diction, time_words};
use crate::{DirectionReport, Reading, SpeechReport};

struct Plain;

impl Diction for Plain {
    fn is_weak(&self, word: &str) -> bool {
        word.len() < 4
    }

    fn is_abbreviation(&self, word: &str) -> bool {
        !word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
    }
}

pub(crate) fn read(script: &Script, scene: &Scene) -> Reading {
    let mut reading = Reading::default();
    for element in &scene.elements {
        let speech = match element {
            Element::Speech(speech) => speech,
            Element::Direction(direction) | Element::Title(direction) => {
                caption(script, direction, &mut reading);
                continue;
            }
            Element::Transition(_) => continue,
        };
        let mut runs = Vec::new();
        for part in &speech.parts {
            match part {
                Part::Words(words) => runs.push(words.text.as_str()),
                Part::Direction(direction) => caption(script, direction, &mut reading),
            }
        }
        let (text, line) = (runs.join(" "), script.source.line_of(speech.cue.start));
        let (speakers, words) = (speech.speakers.clone(), time_words(&text, &Plain));
        for name in &speakers {
            if !reading.brief.discovered.contains(name) {
                reading.brief.discovered.push(name.clone());
            }
        }
        let present = reading.brief.discovered.clone();
        reading.speeches.push(SpeechReport { speaker: speakers[0].clone(), line, text, present });
        let say = Say { speakers, words, opens_speech: true, voice: speech.voice, to: None, manner: Manner::default() };
        let origin = Origin { id: speech.id, line, span: speech.cue };
        reading.intents.push(Intent { request: Request::Say(say), timing: Timing::After, origin });
    }
    let brief = &mut reading.brief;
    (brief.id, brief.heading, brief.busiest) = (scene.id, scene.heading.clone(), brief.discovered.len());
    brief.setting = scene.setting.iter().map(|text| text.as_str()).collect::<Vec<_>>().join(" ");
    brief.company =
        brief.discovered.iter().map(|name| Portrait { name: name.clone(), ..Portrait::default() }).collect();
    reading
}

fn caption(script: &Script, direction: &Direction, reading: &mut Reading) {
    let (text, span) = (direction.text.as_str().to_owned(), direction.text.span());
    let (line, end_line) = (script.source.line_of(span.start), script.source.line_of(span.end));
    let origin = Origin { id: direction.id, line, span };
    reading.intents.push(Intent { request: Request::Caption(text.clone()), timing: Timing::After, origin });
    reading.directions.push(DirectionReport { line, end_line, unread: vec![text.clone()], text, actions: Vec::new() });
}
