//! Finds cues that are probably slips for commoner ones, each of which would cast one actor too many.

use super::roles::Speaker;
use crate::{Diagnostic, Role, name};

/// Shorter names, such as TIM and TOM, are too often a letter apart on purpose.
const SHORTEST: usize = 4;

/// Warns of the likely slips that are still cast. `roles` starts with the speakers, in their order.
pub fn find(speakers: &[Speaker], roles: &[Role]) -> Vec<Diagnostic> {
    let unbilled = slips(speakers).into_iter().filter(|&(rare, _)| roles[rare].billing.is_none());
    let warnings = unbilled.map(|(rare, common)| {
        let (rare, common) = (&speakers[rare], &speakers[common]);
        let message = format!("{} looks like a misspelling of {}, and is cast as someone else", rare.name, common.name);
        let hint = format!("write \"{}\" if they are the same person", common.name);
        Diagnostic::warning(rare.first_cue, message).with_hint(hint)
    });
    warnings.collect()
}

/// The index of each rare cue that is one slip from a common one, with the index of that.
pub fn slips(speakers: &[Speaker]) -> Vec<(usize, usize)> {
    let spell = |speaker: &Speaker| name::key(&speaker.name).chars().take(name::LONGEST).collect::<Vec<char>>();
    let spelt: Vec<_> = speakers.iter().map(spell).collect();
    let meant_by = |rare: usize| {
        let likely = (0..speakers.len()).filter(|&common| {
            is_far_commoner(&speakers[common], &speakers[rare])
                && spelt[common].len() >= SHORTEST
                && is_one_slip(&spelt[rare], &spelt[common])
                && !are_a_pair(&speakers[common], &speakers[rare])
        });
        Some((rare, likely.max_by_key(|&common| speakers[common].speeches)?))
    };
    (0..speakers.len()).filter_map(meant_by).collect()
}

fn is_far_commoner(common: &Speaker, rare: &Speaker) -> bool {
    match rare.speeches {
        1 => common.speeches >= 2,
        2 | 3 => common.speeches >= 10 * rare.speeches,
        _ => false,
    }
}

/// Whether two names differ as those of different people do: in a number, a label, a title or a plural.
fn are_a_pair(one: &Speaker, other: &Speaker) -> bool {
    let stem = |speaker: &Speaker| -> Vec<String> {
        let words = name::words(&speaker.name).filter(|word| !name::is_abbreviation(word));
        let words = words.filter(|word| word.chars().count() > 1 && !word.chars().all(|letter| "IVX".contains(letter)));
        let stems = words.map(|word| word.trim_matches(char::is_numeric).trim_end_matches('S').replace("MEN", "MAN"));
        stems.filter(|stem| !stem.is_empty()).collect()
    };
    stem(one) == stem(other)
}

/// Whether one letter is added, dropped or changed, or two neighbours are swapped.
fn is_one_slip(one: &[char], other: &[char]) -> bool {
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one[start..], &other[start..]);
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&one[..one.len() - end], &other[..other.len() - end]) {
        ([_], [] | [_]) | ([], [_]) => true,
        ([a, b], [c, d]) => a == d && b == c,
        _ => false,
    }
}
