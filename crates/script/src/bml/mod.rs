//! Reads BML 1.0, by writing out its behaviours as speeches and directions in the order that they happen.

mod schedule;
mod wording;

use std::collections::{BTreeMap, BTreeSet};

use self::schedule::{Timed, schedule};
use self::wording::Names;
use crate::transcript::{Kind, Transcript};
use crate::xml::{self, Element, Node};
use crate::{Form, ReadError};

const KIND: &str = "a BML document";
/// Seconds. What starts this long before something else is over is done at the same time as that.
const OVERLAP: f32 = 0.5;
/// With nothing said or done for this long, there is a pause.
const PAUSE: f32 = 3.0;

/// Takes one block, several one after another, or any element that holds them.
pub fn transcribe(text: &str) -> Result<Transcript, ReadError> {
    let wrapped = format!("<blocks>{text}</blocks>");
    let root = xml::parse(&wrapped, KIND)?;
    let mut transcript = Transcript::default();
    transcript.form = Some(Form::Play);
    transcript.title = root.child("performance").and_then(|it| it.attribute("title")).map(Into::into);
    let scenes: Vec<_> = root.find_all(&["scene"]).into_iter().filter(|scene| scene.find("bml").is_some()).collect();
    let mut cast = BTreeSet::new();
    if scenes.is_empty() {
        let blocks = root.find_all(&["bml"]);
        scene(&root, &blocks, schedule(&blocks, false), &mut cast, &mut transcript);
    }
    for (element, number) in scenes.into_iter().zip(1..) {
        let heading = element.attribute("heading").filter(|heading| !heading.trim().is_empty());
        transcript.paragraph(Kind::Scene, &heading.map_or_else(|| format!("Scene {number}"), Into::into), element.line);
        let blocks = element.find_all(&["bml"]);
        scene(element, &blocks, schedule(&blocks, true), &mut cast, &mut transcript);
    }
    transcript.unless_blank(KIND)
}

fn scene(
    scene: &Element,
    blocks: &[&Element],
    behaviours: Vec<Timed>,
    cast: &mut BTreeSet<String>,
    out: &mut Transcript,
) {
    let names = Names::of(scene, blocks);
    for (name, line) in names.people().filter(|(name, _)| cast.insert((*name).to_owned())) {
        out.paragraph(Kind::CastEntry, name, line);
    }
    for (words, line) in names.discovered(scene) {
        out.paragraph(Kind::Action, &words, line);
    }
    let (mut busy_until, mut speech) = (0.0_f32, None::<(&str, f32)>);
    let (mut faces, mut occupied_until) = (BTreeSet::new(), BTreeMap::new());
    for Timed { element, block, start, end } in behaviours {
        let who = names.actor(block);
        let (is_look, is_face) = (element.name.starts_with("gaze"), element.name.starts_with("face"));
        // The actors look at what they are doing without being told, and parts of a face make one expression.
        let goes_without_saying = (is_look && occupied_until.get(who).is_some_and(|&until| start < until + OVERLAP))
            || (is_face && !faces.insert((who, start.to_bits())));
        let direction = names.direction(element, who, start, speech.map(|(speaker, _)| speaker));
        if goes_without_saying || (direction.is_none() && element.name != "speech") {
            continue;
        }
        if start > busy_until + PAUSE {
            out.paragraph(Kind::Action, "A pause.", element.line);
        }
        if let Some(direction) = direction {
            let link = if start + OVERLAP < busy_until && start > 0.0 { "Meanwhile, " } else { "" };
            out.paragraph(Kind::Action, &format!("{link}{direction}"), element.line);
        } else {
            match speech.replace((who, end)) {
                Some((speaker, _)) if speaker == who => {}
                Some((_, until)) if start + OVERLAP < until => {
                    out.paragraph(Kind::SimultaneousCue, &cue(who, element), element.line)
                }
                _ => out.paragraph(Kind::Cue, &cue(who, element), element.line),
            }
            out.start(Kind::Words);
            words(element.child("text").unwrap_or(element), out);
        }
        // A look or an expression may last, and holds nothing up.
        let end = if is_look || is_face { start } else { end };
        busy_until = busy_until.max(end);
        occupied_until.insert(who, end);
    }
}

fn cue(who: &str, speech: &Element) -> String {
    match speech.attribute("voice").as_deref() {
        Some("off") => format!("{who} (O.S.)"),
        Some("over") => format!("{who} (V.O.)"),
        _ => who.to_owned(),
    }
}

fn words(text: &Element, out: &mut Transcript) {
    for node in &text.children {
        match node {
            Node::Text { text, line } => out.write(text, *line),
            Node::Element(inner) => words(inner, out),
        }
    }
}
