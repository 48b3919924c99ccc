//! Finds cues that are probably slips for commoner ones, each of which would cast one actor too many.

use super::roles::Speaker;
use crate::{Diagnostic, Role, name};

/// Shorter names, such as TIM and TOM, are too often a letter apart on purpose.
const SHORTEST: usize = 4;

/// `roles` starts with the speakers, in their order.
pub fn find(speakers: &[Speaker], roles: &[Role]) -> Vec<Diagnostic> {
    let spell = |speaker: &Speaker| name::key(&speaker.name).chars().take(name::LONGEST).collect::<Vec<char>>();
    let spelt: Vec<_> = speakers.iter().map(|speaker| (speaker, spell(speaker))).collect();
    let unbilled = spelt.iter().zip(roles).filter(|(_, role)| role.billing.is_none());
    let warnings = unbilled.filter_map(|((rare, slip), _)| {
        let likely = spelt.iter().filter(|(common, letters)| {
            is_far_commoner(common, rare) && letters.len() >= SHORTEST && is_one_slip(slip, letters)
        });
        let (common, _) =
            likely.filter(|(common, _)| !are_a_pair(common, rare)).max_by_key(|(common, _)| common.speeches)?;
        let message = format!("{} looks like a misspelling of {}, and is cast as someone else", rare.name, common.name);
        let hint = format!("write \"{}\" if they are the same person", common.name);
        Some(Diagnostic::warning(rare.first_cue, message).with_hint(hint))
    });
    warnings.collect()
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
