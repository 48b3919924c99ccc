//! The `looks` of a set file, in which one feature can be reworded while the director's other words stay.

use std::fmt;

use super::vocabulary::{ARTICLES, Feature, LINKS, Meaning, Vocabulary, clash};

/// The words of each clause, as they were written.
#[derive(Clone)]
pub struct Description(Vec<Vec<(String, Meaning)>>);

impl Description {
    pub fn read(text: &str, vocabulary: Vocabulary) -> Self {
        let clause = |clause: &str| {
            let words: Vec<_> = clause.split_whitespace().map(str::to_owned).collect();
            let meanings = vocabulary.meanings(&words);
            words.into_iter().zip(meanings).collect::<Vec<_>>()
        };
        Self(text.split([',', ';']).map(clause).filter(|clause| !clause.is_empty()).collect())
    }

    pub fn tells_of(&self, feature: &Feature) -> bool {
        self.words().any(|(_, meaning)| matches!(meaning, Meaning::Of(own) if own == feature))
    }

    pub fn unknown_words(&self) -> Vec<String> {
        self.words().filter(|(_, meaning)| *meaning == Meaning::Unknown).map(|(word, _)| word.clone()).collect()
    }

    /// With `words` in place of all that it says of a feature. With none, the feature is left to be inferred.
    pub fn with(&self, feature: &Feature, words: Option<&str>, vocabulary: Vocabulary) -> String {
        let is_replaced = |other: &Feature| match (feature, other) {
            (Feature::Garment { name }, Feature::Garment { name: other }) if words.is_some() => {
                clash(name, other, vocabulary.library)
            }
            // A calling brings a whole outfit.
            (Feature::Calling, Feature::Garment { .. }) => words.is_some(),
            _ => other == feature,
        };
        let is_struck = |meaning: &Meaning| matches!(meaning, Meaning::Of(it) if is_replaced(it));
        let kept = self.0.iter().map(|clause| match clause.iter().any(|(_, meaning)| is_struck(meaning)) {
            true => without(clause, &is_struck),
            false => spelt(clause),
        });
        kept.filter(|clause| !clause.is_empty()).chain(words.map(str::to_owned)).collect::<Vec<_>>().join(", ")
    }

    fn words(&self) -> impl Iterator<Item = &(String, Meaning)> {
        self.0.iter().flatten()
    }
}

impl fmt::Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(|clause| spelt(clause)).collect::<Vec<_>>().join(", "))
    }
}

fn spelt(clause: &[(String, Meaning)]) -> String {
    clause.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(" ")
}

/// A clause without some of its words, nor those that only served them.
fn without(clause: &[(String, Meaning)], is_struck: &dyn Fn(&Meaning) -> bool) -> String {
    const DENIALS: [&str; 3] = ["no", "not", "without"];
    let is_among = |words: &[&str], word: &str| words.contains(&word.to_lowercase().as_str());
    let (mut kept, mut lost_link) = (Vec::<String>::new(), None);
    for phrase in clause.chunk_by(|_, (next, _)| !is_among(&LINKS, next)) {
        let is_cut = phrase.iter().any(|(_, meaning)| is_struck(meaning));
        let mut left: Vec<_> = phrase.iter().filter(|(_, meaning)| !is_struck(meaning)).cloned().collect();
        if is_cut && left.iter().all(|(word, meaning)| *meaning == Meaning::Joint || is_among(&DENIALS, word)) {
            lost_link = lost_link.or(Some(left.first().map(|it| it.0.clone()).filter(|it| is_among(&LINKS, it))));
            continue;
        }
        // What followed with "and" takes the place of what has gone.
        match lost_link.take().filter(|_| left[0].0 == "and") {
            Some(Some(link)) => left[0].0 = link,
            Some(None) => drop(left.remove(0)),
            None => {}
        }
        for at in 1..left.len() {
            if is_cut && is_among(&ARTICLES, &left[at - 1].0) {
                left[at - 1].0 = article(&left[at].0).to_owned();
            }
        }
        kept.extend(left.into_iter().map(|(word, _)| word));
    }
    kept.join(" ")
}

pub fn article(before: &str) -> &'static str {
    let has_vowel_sound = before.starts_with(['a', 'e', 'i', 'o', 'u']) && !before.starts_with("uni");
    if has_vowel_sound { "an" } else { "a" }
}
