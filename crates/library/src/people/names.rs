//! What a role's name says about the person.

use serde::Deserialize;

use super::{Gender, Vocabulary};
use crate::Library;

/// The given names of one language or tradition.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub female: Vocabulary,
    pub male: Vocabulary,
    /// Those that men and women share.
    pub either: Vocabulary,
    /// How unknown names tend to end. They are too weak a sign to settle a pronoun.
    pub female_endings: Vocabulary,
    pub male_endings: Vocabulary,
}

/// A kind of person: a title, a relation, a time of life or a trade.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Folk {
    pub female: Vocabulary,
    pub male: Vocabulary,
    pub either: Vocabulary,
    /// Whom a word in `either` is cast as when nothing else tells.
    pub usually: Option<Gender>,
    /// The youngest and the oldest that such a person is likely to be.
    pub age: Option<[f32; 2]>,
    /// Chooses the outfits.
    pub calling: Option<String>,
    /// Their calling in a play that is full of war, if that is another.
    pub in_war: Option<String>,
    /// The same in a long play that has little to say of it. A title keeps its own where no name goes with it.
    pub in_peace: Option<String>,
    /// Whether their wives and children dress as they do.
    pub household: bool,
    /// Words for the places where anyone who has no calling is one of them.
    pub haunts: Vocabulary,
    /// The calling of a monarch of theirs.
    pub ruler: Option<String>,
    /// Their ages in a group, where those differ: girls are younger than a girl may be.
    pub ages_in_numbers: Option<[f32; 2]>,
    /// They come in crowds, so that a bare plural is many of them.
    pub numerous: bool,
    /// Those of one group dress alike.
    pub uniform: bool,
    /// The dye that a group of them wears.
    pub dye: Option<String>,
    /// Whether a surname may follow it.
    pub title: bool,
    /// It is only a courtesy, so any trade says more of how they dress.
    pub courtesy: bool,
    /// Its words that may be run together with a name, as in "MISSWHITE" and "OLDWOMAN".
    pub prefixes: Vocabulary,
    pub suffixes: Vocabulary,
    /// Whether "Ada's ..." is of Ada's blood.
    pub kin: bool,
    /// How many generations above Ada "Ada's ..." is, or below.
    pub generation: i8,
    /// It is a word for a spouse, or a title that a wife has from her husband.
    pub wedded: bool,
    /// Whether "Ada's ..." is Ada herself, as her voice and her ghost are.
    pub proxy: bool,
}

impl Folk {
    pub fn has(&self, word: &str) -> bool {
        self.gender(word).is_some() || self.either.has(word)
    }

    pub fn gender(&self, word: &str) -> Option<Gender> {
        gender_among(&self.female, &self.male, word)
    }
}

fn gender_among(female: &Vocabulary, male: &Vocabulary, word: &str) -> Option<Gender> {
    female.has(word).then_some(Gender::Female).or_else(|| male.has(word).then_some(Gender::Male))
}

/// The words and figures of `text`, in lower case and without accents. A possessive keeps its `'s`.
pub fn plain_words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_ascii_lowercase();
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '\'');
    words
        .map(|word| match word.trim_start_matches('\'') {
            owner if owner.ends_with("s'") => format!("{owner}s"),
            word => word.trim_end_matches('\'').to_owned(),
        })
        .filter(|word| !word.is_empty())
        .collect()
}

impl Library {
    /// The gender that a title, a kind of person or a given name shows: the first of them, as in "MRS JOHN GREY".
    pub fn gender_of(&self, name: &str) -> Option<Gender> {
        let gender = |word: &String| self.folk_called(word).map_or_else(|| self.given(word), |folk| folk.gender(word));
        self.own_words(name).iter().find_map(gender)
    }

    /// The words of a name that speak of its bearer: "mother" in "TOM'S MOTHER", "maid" in "MAID TO THE KING".
    pub fn own_words(&self, name: &str) -> Vec<String> {
        let is_proxy = |word: &String| self.folk_called(word).is_some_and(|folk| folk.proxy);
        let mut words = plain_words(name);
        if let Some(link) = words.iter().skip(1).position(|word| ["of", "to", "with", "in", "at"].contains(&&**word)) {
            let rest = words.split_off(link + 1);
            if is_proxy(&words[link]) || words[link] == "one" {
                words.extend(rest.into_iter().skip(1));
            }
        }
        if let [.., owner, last] = &mut words[..]
            && is_proxy(last)
            && owner.ends_with("'s")
        {
            owner.truncate(owner.len() - 2);
        }
        let before_last = &words[..words.len().saturating_sub(1)];
        let own = before_last.iter().rposition(|word| word.ends_with("'s")).map_or(0, |owner| owner + 1);
        words[own..].iter().flat_map(|word| self.unfused(word)).map(str::to_owned).collect()
    }

    pub fn folk_called(&self, word: &str) -> Option<&Folk> {
        self.folk.values().find(|folk| folk.has(word))
    }

    /// The kind of person that a word is the singular or the plural of, with the word as that kind has it.
    pub fn folk_among(&self, word: &str) -> Option<(&Folk, String)> {
        let endings = [("", ""), ("s", ""), ("ies", "y"), ("men", "man")];
        let mut forms = endings.iter().filter_map(|(plural, one)| Some(format!("{}{one}", word.strip_suffix(plural)?)));
        forms.find_map(|form| Some((self.folk_called(&form)?, form)))
    }

    /// The gender of a given name, which is one of [`plain_words`].
    pub fn given(&self, word: &str) -> Option<Gender> {
        self.names.values().find_map(|names| gender_among(&names.female, &names.male, word))
    }

    /// Whether one of [`plain_words`] is a given name, whether or not it tells a gender.
    pub fn is_given_name(&self, word: &str) -> bool {
        self.given(word).is_some() || self.names.values().any(|names| names.either.has(word))
    }

    /// Parts a title from the name that it is run together with, and a word from its number.
    fn unfused<'a>(&self, word: &'a str) -> Vec<&'a str> {
        const SHORTEST_NAME: usize = 3;
        let word = Some(word.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|w| !w.is_empty()).unwrap_or(word);
        if self.folk_called(word).is_some() || self.given(word).is_some() {
            return vec![word];
        }
        let fits = |part: &&str| word.len() >= part.len() + SHORTEST_NAME;
        let prefixes = self.folk.values().flat_map(|folk| folk.prefixes.iter()).filter(fits);
        let suffixes = self.folk.values().flat_map(|folk| folk.suffixes.iter()).filter(fits);
        let after_prefix = prefixes.filter(|prefix| word.starts_with(prefix)).map(str::len).max();
        let before_suffix = || suffixes.filter_map(|suffix| word.strip_suffix(suffix)).map(str::len).min();
        after_prefix.or_else(before_suffix).map_or_else(|| vec![word], |at| vec![&word[..at], &word[at..]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(names: &str, expected: Option<Gender>) {
        for name in names.split(", ") {
            assert_eq!(Library::builtin().gender_of(name), expected, "{name}");
        }
    }

    #[test]
    fn titles_kinds_and_given_names_show_gender() {
        check(
            "LADY GREY, Mrs. John Grey, 2ND MAID, YOUNG ANNA, MARY KING, MAJOR SUSAN, ZOË, Ольга",
            Some(Gender::Female),
        );
        check("Mr Rose, OLD MAN, DR. PETER FINCH, Señor Ruiz, JOSÉ, BUTLER", Some(Gender::Male));
    }

    #[test]
    fn fused_names_are_parted() {
        check("MISSWHITE, LADYGREY, MRSPIKE, OLDWOMAN, MAID2", Some(Gender::Female));
        check("LORDGREY, MRPIKE, STABLEBOY", Some(Gender::Male));
    }

    #[test]
    fn an_owner_is_not_the_bearer() {
        check("TOM'S MOTHER, JAMES’ WIFE, MAID TO THE KING, ANNA'S VOICE, GHOST OF TOM'S AUNT", Some(Gender::Female));
        check("TOM'S FRIEND, SERVANT TO ANNA", None);
    }

    #[test]
    fn the_rest_stay_open() {
        check("DOCTOR, SAM, QUILLFEATHER, MISSIONARY, 42, ', 's, ", None);
    }

    #[test]
    fn no_word_means_two_things() {
        let library = Library::builtin();
        let folk = library.folk.values().flat_map(|folk| [&folk.female, &folk.male, &folk.either]);
        let names = library.names.values().flat_map(|names| [&names.female, &names.male, &names.either]);
        let mut words: Vec<_> = folk.chain(names).flat_map(Vocabulary::iter).collect();
        words.sort_unstable();
        let twice: Vec<_> = words.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        assert_eq!(twice, [""; 0]);
    }
}
