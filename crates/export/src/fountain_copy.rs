//! A script in any format, typed out as Fountain that reads back with the same scenes, speakers and words.

use footlights_script::{Element, Form, Part, Scene, Script, Speech, Voice};

use crate::fountain::{action, cue, dialogue, heading, literal, parenthetical, transition};

/// `source` is the name of the file that it was read from.
pub fn fountain_copy(script: &Script, source: &str) -> String {
    let mut paragraphs = vec![title_page(script, source)];
    paragraphs.extend(cast_list(script));
    for (scene, number) in script.scenes.iter().zip(1..) {
        // Numbered sections are what tells a play, with its entrances and exits, from a screenplay.
        paragraphs.extend((script.form == Form::Play).then(|| format!("# Scene {number}")));
        paragraphs.extend(heading(&scene.heading, number, number == 1));
        paragraphs.extend(body(scene));
    }
    paragraphs.join("\n\n") + "\n"
}

/// Whether `text` has the title page of a copy of `source`, however it has been rewritten since.
pub fn is_fountain_copy(text: &str, source: &str) -> bool {
    let credit = credit(source);
    text.lines().take_while(|line| !line.trim().is_empty()).any(|line| line.trim_end() == credit)
}

fn credit(source: &str) -> String {
    format!("Source: {}", literal(source))
}

fn title_page(Script { title, author, .. }: &Script, source: &str) -> String {
    let title = title.iter().map(|title| format!("Title: {}", literal(title)));
    let author = author.iter().map(|author| format!("Author: {}", literal(author)));
    title.chain(author).chain([credit(source)]).collect::<Vec<_>>().join("\n")
}

/// Fountain has no cast list, so it is kept as synopses, which are not played.
fn cast_list(script: &Script) -> Option<String> {
    let mut entries: Vec<_> = script.roles.iter().filter_map(|role| role.billing.as_ref()).collect();
    entries.sort_by_key(|entry| entry.span());
    entries.dedup();
    let lines: Vec<_> = entries.iter().map(|entry| format!("= {}", literal(entry.as_str()))).collect();
    (!lines.is_empty()).then(|| format!("# Characters\n\n{}", lines.join("\n")))
}

fn body(scene: &Scene) -> impl Iterator<Item = String> {
    let elements = scene.elements.iter().map(|element| match element {
        Element::Speech(it) => speech(it),
        Element::Direction(it) => action(it.text.as_str()),
        Element::Transition(it) => transition(it.text.as_str()),
        Element::Title(it) => format!("> {} <", literal(it.text.as_str())),
    });
    scene.setting.iter().map(|text| action(text.as_str())).chain(elements)
}

fn speech(speech: &Speech) -> String {
    let parts = speech.parts.iter().map(|part| match part {
        Part::Words(words) if words.sung => {
            words.text.as_str().lines().map(|line| format!("~{}", literal(line))).collect::<Vec<_>>().join("\n")
        }
        Part::Words(words) => dialogue(words.text.as_str()),
        Part::Direction(direction) => parenthetical(direction.text.as_str()),
    });
    let voice = match speech.voice {
        Voice::OnStage => "",
        Voice::OffStage => " (off)",
        Voice::Over => " (voice-over)",
    };
    let together = if speech.simultaneous { " (at the same time)" } else { "" };
    let cue = cue(&format!("{}{voice}{together}", speech.speakers.join(" & ")));
    // A name with nothing under it would be action.
    let force = if speech.parts.is_empty() && !cue.starts_with('@') { "@" } else { "" };
    [format!("{force}{cue}")].into_iter().chain(parts).collect::<Vec<_>>().join("\n")
}
