//! Ids outlive edits elsewhere in the script.

use footlights_script::{Element, LineId, Part, Script};

use crate::read;

const PLAY: &str = "SCENE 1. A shed.\n\nADA. Yes.\n\nBEN. It's a well-made net. [He sits.]\n\nADA. Yes.\n\n\
                    SCENE 2\n\nThe quay.\n\nADA. Yes.\n";

pub fn all_ids(script: &Script) -> Vec<LineId> {
    let mut ids = Vec::new();
    for scene in &script.scenes {
        ids.push(scene.id);
        for element in &scene.elements {
            match element {
                Element::Speech(speech) => {
                    ids.push(speech.id);
                    ids.extend(speech.parts.iter().map(|part| match part {
                        Part::Words(words) => words.id,
                        Part::Direction(direction) => direction.id,
                    }));
                }
                Element::Direction(other) | Element::Transition(other) | Element::Title(other) => ids.push(other.id),
            }
        }
    }
    ids
}

/// How many of the ids of `before` are missing from `after`.
fn lost(before: &str, after: &str) -> usize {
    let kept = all_ids(&read(after).0);
    all_ids(&read(before).0).iter().filter(|id| !kept.contains(id)).count()
}

#[test]
fn rewrapping_and_curly_quotes_change_none() {
    assert_eq!(lost(PLAY, &PLAY.replace("It's a well-made net", "It’s  a\nwell-\nmade net")), 0);
}

#[test]
fn a_new_scene_and_new_numbers_change_none() {
    let renumbered = PLAY.replace("SCENE 2", "SCENE 3").replace("SCENE 1", "SCENE 2");
    assert_eq!(lost(PLAY, &format!("SCENE 1. A lane.\n\nADA. Yes.\n\n{renumbered}")), 0);

    let screenplay = "INT. SHED #1#\n\nADA\nYes.\n";
    assert_eq!(lost(screenplay, &format!("EXT. LANE #1#\n\nADA\nYes.\n\n{}", screenplay.replace("#1#", "#2#"))), 0);
}

#[test]
fn rewording_changes_only_that_speech_and_its_words() {
    assert_eq!(lost(PLAY, &PLAY.replace("net", "rope")), 2);
}
