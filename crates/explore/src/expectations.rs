//! What an author expects of a drama's stories, in words: "every ending in at least 2% of runs".

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::faults::{Tally, stories_with};

const FORMS: &str = "write one such as \"every ending in at least 2% of runs\", \"action kiss in at most 40% of runs\", \
                     \"every rule in at least 1 run\" or \"no stalls\"";
/// How many that fall short are named.
const NAMED: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    pub words: String,
    sort: Sort,
    /// With none, it is of each one of its sort.
    name: Option<String>,
    is_a_floor: bool,
    amount: f32,
    is_a_percentage: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sort {
    Ending,
    Rule,
    Action,
    Line,
    Stall,
    Loop,
    Unended,
}

impl FromStr for Expectation {
    type Err = String;

    fn from_str(words: &str) -> Result<Self, String> {
        let tokens: Vec<_> = words.trim_end_matches('.').split_whitespace().collect();
        let sort = |word: &str| match word.to_lowercase().trim_end_matches('s') {
            "ending" => Some(Sort::Ending),
            "rule" => Some(Sort::Rule),
            "action" => Some(Sort::Action),
            "line" => Some(Sort::Line),
            "stall" => Some(Sort::Stall),
            "loop" => Some(Sort::Loop),
            "unended" => Some(Sort::Unended),
            _ => None,
        };
        let is_a_fault = |sort: &Sort| [Sort::Stall, Sort::Loop, Sort::Unended].contains(sort);
        let read = || {
            let (subject, bound) = match tokens.iter().rposition(|word| *word == "in") {
                Some(at) => (&tokens[..at], &tokens[at + 1..]),
                None => (tokens.strip_prefix(&["no"])?, &["at", "most", "0"][..]),
            };
            let (sort, name) = match subject {
                [every, word] if every.eq_ignore_ascii_case("every") => {
                    (sort(word).filter(|it| !is_a_fault(it))?, None)
                }
                [word] | [word, "stories"] => (sort(word).filter(is_a_fault)?, None),
                [word, name @ ..] => (sort(word).filter(|it| !is_a_fault(it))?, Some(name.join(" ").replace('`', ""))),
                [] => return None,
            };
            let ["at", side @ ("least" | "most"), amount, rest @ ..] = bound else { return None };
            rest.iter().all(|word| ["of", "the", "run", "runs", "story", "stories"].contains(word)).then_some(())?;
            let (is_a_floor, is_a_percentage) = (*side == "least", amount.ends_with('%'));
            let amount = amount.trim_end_matches('%').parse().ok().filter(|it: &f32| it.is_finite() && *it >= 0.0)?;
            Some(Self { words: words.trim().to_owned(), sort, name, is_a_floor, amount, is_a_percentage })
        };
        read().ok_or_else(|| FORMS.to_owned())
    }
}

impl Expectation {
    /// Says how it is not met, if it is not. One that is about nothing is not met, or a slip would pass for ever.
    pub fn shortfall(&self, tally: &Tally) -> Option<String> {
        let fault = |name: &str, cases| BTreeMap::from([(name.to_owned(), stories_with(cases))]);
        let counts = match self.sort {
            Sort::Ending => &tally.endings,
            Sort::Rule => &tally.rules,
            Sort::Action => &tally.actions,
            Sort::Line => &tally.passages,
            Sort::Stall => &fault("a stall", &tally.stalls),
            Sort::Loop => &fault("a loop", &tally.loops),
            Sort::Unended => &fault("no ending", &tally.unended),
        };
        let meant: Vec<_> = counts.iter().filter(|(name, _)| self.name.as_ref().is_none_or(|it| it == *name)).collect();
        if meant.is_empty() {
            return Some(format!("these stories have no such {}", format!("{:?}", self.sort).to_lowercase()));
        }
        let share = |count: usize| count as f64 * 100.0 / tally.stories.max(1) as f64;
        let misses = |count: usize| {
            let found = (if self.is_a_percentage { share(count) } else { count as f64 }) as f32;
            if self.is_a_floor { found < self.amount } else { found > self.amount }
        };
        let short: Vec<_> = meant.into_iter().filter(|(_, count)| misses(**count)).collect();
        let named =
            short.iter().take(NAMED).map(|(name, count)| format!("{name} is in {count} ({:.1}%)", share(**count)));
        let more = short.len().checked_sub(NAMED + 1).map(|more| format!("and {} more", more + 1));
        (!short.is_empty()).then(|| Vec::from_iter(named.chain(more)).join(", "))
    }
}
