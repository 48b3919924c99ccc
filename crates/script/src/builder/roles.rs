//! Turns cues as printed into the people who speak.

use std::collections::{HashMap, HashSet};

use super::billing::{self, Entry};
use super::{Draft, identity, misspelling};
use crate::{Diagnostic, Element, MAX_ROLES, Role, Span, Speech, Text, name};

/// The people of all the plays in a file.
#[derive(Default)]
pub struct Company {
    pub roles: Vec<Role>,
    pub remarks: Vec<Diagnostic>,
    pub has_speakers: bool,
}

#[derive(Clone)]
pub struct Speaker {
    pub name: String,
    /// Other cues of theirs.
    pub aliases: Vec<String>,
    pub first_cue: Span,
    pub speeches: usize,
}

impl Company {
    /// Takes in the people of one play, and names them in its speeches. Fails where [`MAX_ROLES`] is passed.
    pub fn cast(&mut self, play: &mut [Draft], cast_list: &[Text], cues_may_vary: bool) -> Result<(), Span> {
        if let Some(entry) = cast_list.get(MAX_ROLES) {
            return Err(entry.span());
        }
        let entries: Vec<Entry> = cast_list.iter().flat_map(Entry::all_in).take(MAX_ROLES).collect();
        let mut speakers = name_speakers(play)?;
        if cues_may_vary {
            speakers = identity::unite(speakers, play, &entries, &mut self.remarks);
        }
        let mut roles = billing::bill(&speakers, entries, play[0].scene.play);
        if let Some(index) = MAX_ROLES.checked_sub(self.roles.len()).filter(|&room| roles.len() > room) {
            let billed_at = roles[index].billing.as_ref().map(Text::span);
            return Err(speakers.get(index).map(|speaker| speaker.first_cue).or(billed_at).unwrap_or_default());
        }
        self.remarks.extend(misspelling::find(&speakers, &roles));
        self.has_speakers |= !speakers.is_empty();

        for role in roles.iter_mut().filter(|role| self.roles.iter().any(|earlier| earlier.name == role.name)) {
            role.name = format!("{} ({})", role.cue, role.play + 1);
        }
        let cues = speakers.iter().zip(&roles).flat_map(|(speaker, role)| {
            speaker.aliases.iter().chain([&speaker.name]).map(|cue| (cue.as_str(), role.name.as_str()))
        });
        let names: HashMap<&str, &str> = cues.collect();
        for cue in speeches(play).flat_map(|speech| &mut speech.speakers) {
            if let Some(&name) = names.get(cue.as_str()).filter(|&name| name != cue) {
                name.clone_into(cue);
            }
        }
        self.roles.extend(roles);
        Ok(())
    }
}

/// Splits joint cues and gives each cue one spelling. Fails at the cue that passes [`MAX_ROLES`].
fn name_speakers(drafts: &mut [Draft]) -> Result<Vec<Speaker>, Span> {
    let printed: HashSet<String> = speeches(drafts).map(|speech| name::key(&speech.speakers[0])).collect();
    let mut speakers: Vec<Speaker> = Vec::new();
    let mut index_by_key = HashMap::new();
    for speech in speeches(drafts) {
        let cue = speech.speakers.remove(0);
        let mut named = HashSet::new();
        for name in people_in(&cue, &printed) {
            let index = *index_by_key.entry(name::key(name)).or_insert_with(|| {
                speakers.push(Speaker {
                    name: name.to_owned(),
                    aliases: Vec::new(),
                    first_cue: speech.cue,
                    speeches: 0,
                });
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
    /// The word for "and", in the commoner languages.
    const ANDS: [&str; 6] = [" AND ", " ET ", " UND ", " Y ", " И ", " ΚΑΙ "];
    let and = ANDS.into_iter().find(|and| cue.contains(and)).unwrap_or(ANDS[0]);
    let parts = cue.split(and).flat_map(|part| part.split(['&', '/', '+', ',', '、'])).map(str::trim);
    let parts: Vec<&str> = parts.filter(|part| part.contains(char::is_alphanumeric)).collect();
    let has_own_cue = |part: &&str| printed.contains(&name::key(part));
    let is_one_word = |part: &&str| !part.trim_end_matches('.').contains([' ', '.']);
    let is_joint = if cue.contains(ANDS[0]) || cue.contains(['&', '/', '+']) {
        parts.iter().any(has_own_cue) || parts.iter().all(is_one_word)
    } else {
        parts.iter().all(has_own_cue)
    };
    if is_joint && parts.len() > 1 { parts } else { vec![cue] }
}
