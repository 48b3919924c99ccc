//! Turns cues as printed into the people who speak.

use std::collections::{HashMap, HashSet};

use super::Draft;
use crate::{Element, MAX_ROLES, Span, Speech, name};

pub struct Speaker {
    pub name: String,
    pub first_cue: Span,
    pub speeches: usize,
}

/// Splits joint cues and gives each person one spelling. Fails at the cue that passes [`MAX_ROLES`].
pub fn name_speakers(drafts: &mut [Draft]) -> Result<Vec<Speaker>, Span> {
    let printed: HashSet<String> = speeches(drafts).map(|speech| name::key(&speech.speakers[0])).collect();
    let mut speakers: Vec<Speaker> = Vec::new();
    let mut index_by_key = HashMap::new();
    for speech in speeches(drafts) {
        let cue = speech.speakers.remove(0);
        let mut named = HashSet::new();
        for name in people_in(&cue, &printed) {
            let index = *index_by_key.entry(name::key(name)).or_insert_with(|| {
                speakers.push(Speaker { name: name.to_owned(), first_cue: speech.cue, speeches: 0 });
                speakers.len() - 1
            });
            if speakers.len() > MAX_ROLES {
                return Err(speech.cue);
            }
            if named.insert(index) {
                speakers[index].speeches += 1;
                speech.speakers.push(speakers[index].name.clone());
            }
        }
    }
    Ok(speakers)
}

fn speeches(drafts: &mut [Draft]) -> impl Iterator<Item = &mut Speech> {
    drafts.iter_mut().flat_map(|draft| &mut draft.scene.elements).filter_map(|element| match element {
        Element::Speech(speech) => Some(speech),
        _ => None,
    })
}

/// `ADA AND BEN` is two people, but `ROCK AND ROLL SINGER` and `BEN, JR.` are one each.
fn people_in<'a>(cue: &'a str, printed: &HashSet<String>) -> Vec<&'a str> {
    let parts = cue.split(" AND ").flat_map(|part| part.split(['&', '/', '+', ','])).map(str::trim);
    let parts: Vec<&str> = parts.filter(|part| part.contains(char::is_alphanumeric)).collect();
    let has_own_cue = |part: &&str| printed.contains(&name::key(part));
    let is_one_word = |part: &&str| !part.contains([' ', '.']);
    let is_joint = if cue.contains(" AND ") || cue.contains(['&', '/', '+']) {
        parts.iter().any(has_own_cue) || parts.iter().all(is_one_word)
    } else {
        parts.iter().all(has_own_cue)
    };
    if is_joint && parts.len() > 1 { parts } else { vec![cue] }
}
