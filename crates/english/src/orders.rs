//! Makes sense of what a player tells their own character to do.

use footlights_library::people::Gender;
use footlights_library::words::Class;

use crate::Linguist;
use crate::morphology::{Form, inflect};

impl Linguist<'_> {
    /// The words of a phrase that carry its meaning. Each verb is in its base form, and each thing has the library's
    /// name for it, so that two ways of putting it can be compared.
    pub fn gist(&self, phrase: &str) -> Vec<String> {
        let phrase = phrase.to_lowercase().replace('’', "'").replace("n't", " not").replace("'s", "");
        let words = phrase.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 1);
        let root = |word: &str| {
            let entry = self.0.entry(word);
            let is_slight = entry.is_any(&[Class::Weak, Class::Determiner, Class::Possessive]);
            let root = entry.verb.map(|(base, _)| base).or(entry.kind).or(entry.noun).unwrap_or(word);
            (!is_slight || word == "not").then(|| root.to_owned())
        };
        words.filter_map(root).collect()
    }

    /// "Sit down and rub my hands", as a direction for someone: "Ada sits down and rubs her hands."
    pub fn as_a_direction(&self, order: &str, name: &str, gender: Gender) -> String {
        let (possessive, reflexive) = if gender == Gender::Female { ("her", "herself") } else { ("his", "himself") };
        let order = order.trim().trim_end_matches(['.', '!']);
        let is_own = |word: &&str| {
            ["i", "please"].into_iter().chain(name.split(' ')).any(|it| it.eq_ignore_ascii_case(word.trim_matches(',')))
        };
        let (mut words, mut wants_a_verb) = (vec![name.to_owned()], true);
        for word in order.split_whitespace().skip_while(is_own) {
            let lower = word.to_lowercase();
            let (plain, mark) = lower.split_at(lower.trim_end_matches(',').len());
            let entry = self.0.entry(plain);
            words.push(match plain {
                "my" | "your" => possessive.to_owned(),
                "myself" | "yourself" => reflexive.to_owned(),
                _ if wants_a_verb && entry.verb.is_some_and(|(base, _)| base == plain) => {
                    inflect(plain, Form::Present) + mark
                }
                _ if words.len() == 1 => lower.clone(),
                _ => word.to_owned(),
            });
            wants_a_verb = ["and", "then"].contains(&plain) || !mark.is_empty() || (wants_a_verb && entry.adverb);
        }
        words.join(" ") + "."
    }
}

#[cfg(test)]
mod tests {
    use footlights_library::Library;

    use super::*;

    #[test]
    fn an_order_becomes_a_direction() {
        let linguist = Linguist::new(Library::builtin());
        let direction = |order| linguist.as_a_direction(order, "Ada", Gender::Female);
        assert_eq!(direction("Sit down and rub my hands"), "Ada sits down and rubs her hands.");
        assert_eq!(direction("I slowly go to Ben, then bow!"), "Ada slowly goes to Ben, then bows.");
        assert_eq!(direction("Ada smiles."), "Ada smiles.");
        assert_eq!(linguist.gist("Gave him the letters"), linguist.gist("give her a letter"));
    }
}
