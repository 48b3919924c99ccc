//! Learns each role's gender from the pronouns of the whole script, before any of them is resolved.

use footlights_library::words::Class;
use footlights_script::{Element, Part, Script};

use crate::cast::{Cast, RoleId};
use crate::lexicon::Lexicon;
use crate::term::{Term, terms};
use crate::token::{APOSTROPHE_S, sentences, tokenize};

/// How sure each sort of pronoun is to mean the one whom the sentence is about.
const REFLEXIVE: u32 = 3;
const SUBJECT: u32 = 2;
const POSSESSIVE: u32 = 1;

pub(crate) fn survey(script: &Script, lexicon: &Lexicon, cast: &mut Cast) {
    for scene in &script.scenes {
        cast.play = scene.play;
        scene.setting.iter().for_each(|text| count(text.as_str(), None, lexicon, cast));
        for element in &scene.elements {
            match element {
                Element::Direction(direction) => count(direction.text.as_str(), None, lexicon, cast),
                Element::Speech(speech) => {
                    let speaker = if let [name] = &speech.speakers[..] { cast.person(name) } else { None };
                    for part in &speech.parts {
                        if let Part::Direction(direction) = part {
                            count(direction.text.as_str(), speaker, lexicon, cast);
                        }
                    }
                }
                Element::Transition(_) | Element::Title(_) => {}
            }
        }
    }
}

/// Counts pronouns for `topic`, or for whoever a sentence starts by naming, until anyone else comes into it.
fn count(text: &str, mut topic: Option<RoleId>, lexicon: &Lexicon, cast: &mut Cast) {
    let mut named: Vec<RoleId> = Vec::new();
    for sentence in sentences(&tokenize(text, lexicon)) {
        let terms = terms(sentence, lexicon, cast);
        // In "Ben greets the visitor. She smiles", only the visitor is left to be "she".
        let opening = terms.first().and_then(|term| term.entry.as_a(Class::SubjectPronoun)?.gender);
        if let (Some(gender), &[first, second]) = (opening, &named[..])
            && cast.gender(first).is_some_and(|own| own != gender)
            && cast.gender(second).is_none()
        {
            cast.count_pronoun(second, gender, POSSESSIVE);
        }
        let is_owner = |at: usize| terms.get(at + 1).is_some_and(|next| next.word == APOSTROPHE_S);
        named = (0..terms.len()).filter(|&at| !is_owner(at)).filter_map(|at| terms[at].role()).collect();
        for (index, term) in terms.iter().enumerate() {
            let next = terms.get(index + 1);
            if term.name.is_some() || term.is(Class::Person) {
                topic = term.role().filter(|_| index == 0 && next.is_none_or(|next| next.word != APOSTROPHE_S));
            } else if let Some((class, weight)) = evidence(term, index, next)
                && let Some((role, gender)) = topic.zip(term.entry.as_a(class).and_then(|words| words.gender))
            {
                cast.count_pronoun(role, gender, weight);
            } else if term.is(Class::ObjectPronoun) || term.is(Class::SubjectPronoun) {
                topic = None;
            }
        }
    }
}

fn evidence(term: &Term, index: usize, next: Option<&Term>) -> Option<(Class, u32)> {
    // The hand or arm that someone takes is usually another's.
    let is_own = |noun: &Term| noun.is_content() && (!noun.is(Class::Body) || index < 2 && noun.is_plural());
    let sorts = [
        (Class::Reflexive, REFLEXIVE, true),
        (Class::SubjectPronoun, SUBJECT, index == 0),
        (Class::Possessive, POSSESSIVE, next.is_some_and(is_own)),
    ];
    sorts.into_iter().find(|&(class, _, counts)| counts && term.is(class)).map(|(class, weight, _)| (class, weight))
}
