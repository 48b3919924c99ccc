//! Adds a clause to those before it, settling what could not be told until it had been read.

use footlights_library::words::{Class, Relation};

use super::is_name;
use crate::morphology::Form;
use crate::syntax::{Clause, Complement, Link, NounPhrase};
use crate::term::{Term, Usage};

pub(super) fn attach<'t>(mut clause: Clause<'t>, follows_name: bool, clauses: &mut Vec<Clause<'t>>) {
    let is_fragment = clause.verb.is_none() && !clause.unreal && matches!(clause.link, Link::Bare | Link::Then);
    let is_names = is_fragment && are_names(&clause.subject);
    let main = clauses.iter_mut().rfind(|earlier| earlier.link != Link::Apposition);
    if let Some(summons) = main.filter(|main| is_names && main.has_verb(Class::Summons)) {
        summons.range.end = clause.range.end;
        return summons.subject.append(&mut clause.subject);
    }
    let Some(before) = clauses.last_mut() else { return clauses.push(clause) };
    // "Throws himself, at last, on the sofa" is not broken in two by what adds nothing.
    let is_empty = clause.subject.is_empty() && clause.complements.is_empty() && clause.stray.is_none();
    if is_fragment && is_empty && clause.link == Link::Bare {
        return;
    }
    if before.verb.as_ref().is_some_and(|verb| verb.term.usage == Usage::Sharing) {
        let is_object = |part: &&Complement| matches!(part, Complement::Nouns { preposition: None, .. });
        before.complements.extend(clause.complements.iter().find(is_object).cloned());
    }
    if let Some(seat) = seat_for_posture(&clause, before) {
        before.complements.push(clause.complements.remove(seat));
        // "Stretched" and "curled up" say no more than the posture does.
        if clause.has_form(Form::Past) {
            before.range.end = clause.range.end;
            return;
        }
    }
    if leaves_out_verb(&clause, before) {
        clause.verb.clone_from(&before.verb);
        clause.unreal = before.unreal;
        if clause.complements.is_empty() {
            clause.complements.clone_from(&before.complements);
        }
        return clauses.push(clause);
    }
    if is_fragment && clause.subject.is_empty() {
        if before.verb.is_some() && is_afterthought(&clause, before) {
            before.range.end = clause.range.end;
            return before.complements.append(&mut clause.complements);
        }
        if let Some(companions) = companions(&clause).filter(|_| before.verb.is_none() && are_names(&before.subject)) {
            before.range.end = clause.range.end;
            return before.subject.extend_from_slice(companions);
        }
    }
    let is_descriptive =
        (is_fragment && !is_names) || (clause.link == Link::Bare && !clause.is_finite() && clause.has_form(Form::Past));
    let describes_name = follows_name && clause.set_off && !tells_manner(&clause, before);
    if is_descriptive && (describes_name || before.link == Link::Apposition) {
        clause.link = Link::Apposition;
    } else if is_comparison(&clause) {
        clause.link = Link::Remark;
    } else if clause.link == Link::Bare && !clause.set_off {
        clause.link = unmarked_link(&clause, before);
    }
    // "Tries to rise and go" does neither.
    clause.unreal |= before.unreal && clause.subject.is_empty() && clause.has_form(Form::Base);
    clauses.push(clause);
}

fn are_names(phrases: &[NounPhrase]) -> bool {
    !phrases.is_empty() && phrases.iter().all(|phrase| is_name(phrase.head))
}

fn preposition<'t>(complement: &Complement<'t>) -> Option<&'t Term<'t>> {
    if let Complement::Nouns { preposition, .. } = complement { *preposition } else { None }
}

/// Which complement of a participle belongs to the posture before it: "lies sleeping | on the sofa".
fn seat_for_posture(participle: &Clause, before: &Clause) -> Option<usize> {
    let has_nouns = before.complements.iter().any(|part| matches!(part, Complement::Nouns { .. }));
    let trails = participle.link == Link::Bare && participle.verb.is_some() && participle.subject.is_empty();
    if !before.has_verb(Class::Posing) || has_nouns || !trails || participle.is_finite() || participle.unreal {
        return None;
    }
    participle.complements.iter().position(|part| {
        let Complement::Nouns { preposition: Some(word), phrases } = part else { return false };
        matches!(word.relation(), Some(Relation::On | Relation::In)) && phrases.iter().all(|it| it.head.entry.is_seat)
    })
}

/// Whether a fragment takes the verb before it: "looks at Ada, then at Ben", "Ada goes to the door, Ben to the desk".
fn leaves_out_verb(fragment: &Clause, before: &Clause) -> bool {
    let is_parallel =
        |first: &Term| before.complements.iter().filter_map(preposition).any(|word| word.word == first.word);
    let has_object = before.complements.iter().any(|part| matches!(part, Complement::Nouns { preposition: None, .. }));
    let is_sequel = fragment.subject.is_empty() && fragment.link == Link::Then;
    let is_joined = match fragment.complements.first() {
        // "Ada rises, then Ben". In "looks at Ada, then Ben", he is not the one who looks.
        None => {
            let has_nouns = before.complements.iter().any(|part| matches!(part, Complement::Nouns { .. }));
            fragment.opens_with(Class::Then) && are_names(&fragment.subject) && !before.subject.is_empty() && !has_nouns
        }
        // "Walks to the window and back".
        Some(Complement::Particle(_)) => is_sequel && fragment.complements.len() == 1,
        Some(Complement::Nouns { preposition: Some(first), .. }) if is_parallel(first) => {
            let is_aimed = matches!(first.relation(), Some(Relation::To | Relation::Towards));
            (is_sequel && is_aimed) || (are_names(&fragment.subject) && !before.subject.is_empty())
        }
        _ => false,
    };
    fragment.verb.is_none() && before.verb.is_some() && is_joined && !has_object
}

/// Whether a fragment adds to the verb before its comma, as "with a tray" does. "To Ada" is a direction of its own.
fn is_afterthought(fragment: &Clause, before: &Clause) -> bool {
    let is_place = |phrase: &NounPhrase| phrase.head.entry.is_thing() || phrase.head.area.is_some();
    fragment.stray.is_none()
        && match fragment.complements.first() {
            Some(Complement::Nouns { preposition: Some(word), phrases }) => {
                word.relation() != Some(Relation::To)
                    || before.has_verb(Class::Saying)
                    || (word.word == "to" && phrases.iter().all(is_place))
            }
            Some(Complement::Area(_)) => true,
            // "Throws it, back down in the well".
            Some(Complement::Particle(_)) => {
                let is_where = |part: &Complement| preposition(part).is_some_and(|word| word.relation().is_some());
                fragment.link == Link::Bare && fragment.complements.last().is_some_and(is_where)
            }
            _ => false,
        }
}

/// Those of "Ada, followed by Ben, goes out".
fn companions<'c, 't>(fragment: &'c Clause<'t>) -> Option<&'c [NounPhrase<'t>]> {
    let [Complement::Nouns { preposition: Some(word), phrases }] = &fragment.complements[..] else { return None };
    (word.relation() == Some(Relation::With) && are_names(phrases)).then_some(phrases)
}

/// Whether a fragment after a name tells how the clause before is done, as in "To Ada, gently".
fn tells_manner(fragment: &Clause, before: &Clause) -> bool {
    let is_object = matches!(before.complements.last(), Some(Complement::Nouns { .. }));
    let is_feeling = |word: &Term| word.is_adverb() || word.entry.feeling().is_some();
    let is_how = before.subject.is_empty() || fragment.qualities().any(is_feeling);
    is_object && is_how && fragment.subject.is_empty() && fragment.verb.is_none()
}

/// "As one man", "as white as chalk", "as arranged".
fn is_comparison(clause: &Clause) -> bool {
    let is_someone = |phrase: &NounPhrase| is_name(phrase.head) || phrase.head.is(Class::SubjectPronoun);
    clause.opener.is_some_and(|word| word.word == "as")
        && !clause.subject.iter().any(is_someone)
        && (clause.verb.is_none() || (clause.has_form(Form::Past) && !clause.is_finite()))
}

/// The link of a clause that follows another with no word or comma between them.
fn unmarked_link(clause: &Clause, before: &Clause) -> Link {
    if before.verb.is_none() || clause.unreal {
        return Link::Bare;
    }
    if clause.is_finite() {
        // "The letter she wrote" is part of the clause before; the end of "when she enters he bows" is not.
        let is_main = clause.subject.is_empty() || before.is_subordinate();
        return if is_main { Link::Bare } else { Link::Remark };
    }
    let Some(Complement::Nouns { preposition, phrases }) = before.complements.last() else { return Link::Bare };
    let is_thing = phrases.iter().all(|phrase| !is_name(phrase.head) && !phrase.head.is(Class::ObjectPronoun));
    // "Sees Ben coming", "letters tied with ribbon" and "a fan lying there", but not "kisses her laughing".
    let is_about_noun = (preposition.is_none() && before.has_verb(Class::Perceiving))
        || (is_thing && clause.has_form(Form::Past))
        || (is_thing && clause.has_verb(Class::Resting));
    if is_about_noun { Link::Who } else { Link::Bare }
}
