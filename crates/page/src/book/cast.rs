//! Everyone in the book, each with initials that are theirs alone from first page to last.

use std::collections::{BTreeMap, BTreeSet};

use footlights_world::{PlayedScene, Time};

pub(super) struct Cast<'a> {
    /// In order of appearance.
    pub names: Vec<&'a str>,
    pub has_groups: bool,
    places: BTreeMap<&'a str, usize>,
    initials: Vec<String>,
}

impl<'a> Cast<'a> {
    pub fn of(scenes: &[(Time, &'a PlayedScene)]) -> Self {
        let (mut names, mut places, mut ranks) = (Vec::new(), BTreeMap::new(), Vec::new());
        for person in scenes.iter().flat_map(|(_, scene)| &scene.company) {
            places.entry(person.billing()).or_insert_with(|| {
                ranks.push((person.importance, names.len()));
                names.push(person.billing());
                names.len() - 1
            });
        }
        // The larger parts have first choice.
        ranks.sort_unstable();
        let ranked: Vec<_> = ranks.iter().map(|&(_, at)| names[at]).collect();
        let mut by_place = vec![String::new(); names.len()];
        for ((_, at), chosen) in ranks.into_iter().zip(initials(&ranked)) {
            by_place[at] = chosen;
        }
        let has_groups = scenes.iter().flat_map(|(_, scene)| &scene.company).any(|person| person.group.is_some());
        Self { names, has_groups, places, initials: by_place }
    }

    pub fn place(&self, name: &str) -> usize {
        self.places[name]
    }

    pub fn initials(&self, name: &str) -> &str {
        &self.initials[self.place(name)]
    }
}

fn initials(names: &[&str]) -> Vec<String> {
    let words = |name: &str| -> Vec<String> {
        name.split(|it: char| !it.is_alphanumeric() && it != '\'')
            .filter(|it| !it.is_empty())
            .map(str::to_uppercase)
            .collect()
    };
    let first = |word: &String| word.chars().take(1).collect::<String>();
    let mut sharing = BTreeMap::<String, usize>::new();
    for words in names.iter().map(|name| words(name)).filter(|words| words.len() == 1) {
        *sharing.entry(first(&words[0])).or_default() += 1;
    }
    let mut taken = BTreeSet::new();
    let choose = |name: &&str| {
        let words = words(name);
        let head = words.first().map_or("?".to_owned(), first);
        let best = match &words[..] {
            [only]
                if only.ends_with(|it: char| it.is_ascii_digit())
                    && !only.starts_with(|it: char| it.is_ascii_digit()) =>
            {
                Some(format!("{head}{}", &only[only.trim_end_matches(|it: char| it.is_ascii_digit()).len()..]))
            }
            [_, .., last] if last.parse::<u8>().is_ok() => Some(format!("{head}{last}")),
            [_, .., last] => Some(format!("{head}{}", first(last))),
            _ => (sharing.get(&head) == Some(&1)).then(|| head.clone()),
        };
        let letters = words.last().into_iter().flat_map(|word| word.chars().skip(1)).filter(|it| it.is_alphanumeric());
        let spelt = letters.map(|letter| format!("{head}{}", letter.to_lowercase()));
        let mut choices = best.into_iter().chain(spelt).chain((1..).map(|number| format!("{head}{number}")));
        // "Ho" and "HO" are too alike to tell apart on a plan.
        choices.find(|choice| taken.insert(choice.to_uppercase())).unwrap_or_default()
    };
    names.iter().map(choose).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_have_the_same_initials() {
        let names = ["ADA", "BEN", "BELLA", "MRS. FINCH", "MR. FINCH", "GUARD 1", "GUARD 12", "B", "???"];
        assert_eq!(super::initials(&names), ["A", "Be", "Bl", "MF", "Mi", "G1", "G12", "B1", "?1"]);
    }
}
