//! Finds whom the words of a direction name, by any of their names or a part of one.

use footlights_library::people::Gender;
use footlights_library::words::Class;
use footlights_script::Form;

use super::{Alias, Cast, LONGEST_NAME, RoleId};
use crate::token::{APOSTROPHE_S, Shape, Token, tokenize};

impl Cast<'_> {
    /// The role that `tokens` start by naming, and how many of them the name takes.
    pub fn named_by(&self, tokens: &[Token]) -> Option<(RoleId, usize)> {
        let is_title =
            |token: &&Token| token.shape.is_capitalised() && self.lexicon.entry(&token.word).is(Class::Title);
        let titles = tokens.iter().take(LONGEST_NAME).take_while(is_title).count();
        // Mrs Grey is not the role GREY, unless that is known to be a woman.
        let suits = |role: RoleId, titles: &[Token]| match titles
            .iter()
            .find_map(|title| self.lexicon.library.gender_of(&title.word))
        {
            Some(Gender::Female) => self.gender(role) == Some(Gender::Female),
            Some(Gender::Male) => self.gender(role) != Some(Gender::Female),
            None => true,
        };
        let readings = (0..=titles).rev().filter_map(|skipped| {
            let (role, length) = self.longest_alias(&tokens[skipped..])?;
            suits(role, &tokens[..skipped]).then_some((role, skipped + length))
        });
        let (role, length) = readings.max_by_key(|&(_, length)| length)?;
        let is_surname = |token: &Token| {
            token.shape == tokens[length - 1].shape && token.shape != Shape::Lower && self.could_be_surname(token)
        };
        let has_surname = tokens.get(length).is_some_and(is_surname);
        // A title before a name that is not in the cast is somebody else's.
        (length > titles || !has_surname).then_some((role, length + usize::from(has_surname)))
    }

    fn could_be_surname(&self, token: &Token) -> bool {
        let is_a_role = self.aliases.get(&token.word).is_some_and(|all| all.iter().any(|alias| alias.is_whole_name));
        let entry = self.lexicon.entry(&token.word);
        !entry.is_known() && (!is_a_role || self.lexicon.library.gender_of(&token.word).is_none())
    }

    pub(super) fn longest_alias(&self, tokens: &[Token]) -> Option<(RoleId, usize)> {
        let mut key = String::new();
        let mut longest = None;
        let words = tokens.iter().take(LONGEST_NAME).take_while(|token| !token.word.is_empty());
        for (index, token) in words.enumerate() {
            key.extend(letters(&token.word));
            let aliases = self.aliases.get(&key).filter(|_| token.word != APOSTROPHE_S);
            let role = aliases.and_then(|aliases| self.choose(aliases, &tokens[..=index]));
            longest = role.map(|role| (role, index + 1)).or(longest);
            if !self.beginnings.contains(&key) && !self.aliases.contains_key(&key) {
                break;
            }
        }
        longest
    }

    /// Which of the roles that share an alias is meant by `written`, if it is meant as a name at all.
    fn choose(&self, aliases: &[Alias], written: &[Token]) -> Option<RoleId> {
        let entry = self.lexicon.entry(&written[0].word);
        let is_word = written.len() == 1 && entry.is_known();
        let is_kind_of_person = entry.is(Class::Person) || entry.is(Class::Title);
        let is_meant = |alias: &&Alias| {
            let is_here = self.speaking.contains(&alias.role);
            match (written[0].shape.is_capitalised(), alias.is_whole_name) {
                _ if is_word && (entry.is(Class::Everyone) || entry.is(Class::Determiner)) => false,
                (true, true) => true,
                (true, false) => !is_word || (is_kind_of_person && is_here),
                (false, true) => {
                    if is_word {
                        is_kind_of_person && is_here
                    } else {
                        is_here || written.len() > 1
                    }
                }
                (false, false) => false,
            }
        };
        // A screenplay often has one person under several cues, such as ADA and YOUNG ADA.
        let rank = |alias: &&Alias| {
            let is_here = self.speaking.contains(&alias.role);
            (is_here && self.form == Form::Screenplay, alias.is_whole_name, is_here)
        };
        let in_play = aliases.iter().filter(|alias| self.members[alias.role.0].play == self.play);
        in_play.rev().filter(is_meant).max_by_key(rank).map(|alias| alias.role)
    }

    pub(super) fn add_aliases(&mut self, role: RoleId, name: &str, is_cue: bool) {
        let tokens = tokenize(name, self.lexicon);
        let words: Vec<&str> = tokens.iter().map(|token| token.word.as_str()).filter(|word| !word.is_empty()).collect();
        let lexicon = self.lexicon;
        let mut add = |words: &[&str], is_whole_name| self.add_alias(role, &words.concat(), is_whole_name);
        add(&words, is_cue);
        if words.len() > LONGEST_NAME {
            return;
        }
        // MISSFINCH answers to Finch, and GUARD2 to Guard.
        if let ([fused], Some(own)) = (&words[..], lexicon.library.own_words(name).last())
            && (fused.ends_with(char::is_numeric) || lexicon.library.folk_called(own).is_none())
            && fused.len() > own.len()
        {
            add(&[own], false);
        }
        // The ADA of ADA'S MOTHER is somebody else.
        let own = &words[words.iter().rposition(|&word| word == APOSTROPHE_S).map_or(0, |at| at + 1)..];
        for (index, &word) in own.iter().enumerate().filter(|(_, word)| word.len() > 1) {
            add(&own[index..], is_cue && index == 1 && lexicon.entry(own[0]).is(Class::Determiner));
            let entry = lexicon.entry(word);
            let is_no_name = entry.is(Class::Title) && lexicon.library.gender_of(word).is_none();
            if !is_no_name && !entry.is(Class::Abbreviation) && !word.starts_with(char::is_numeric) {
                add(&[word], false);
            }
        }
        // The Ghost of the late king is not the King.
        if let [first, _, .., last] = own
            && !lexicon.entry(first).is(Class::Determiner)
        {
            add(&[first, last], false);
        }
    }

    pub fn add_alias(&mut self, role: RoleId, name: &str, is_whole_name: bool) {
        let key: String = letters(name).collect();
        self.beginnings.extend(key.char_indices().map(|(at, _)| key[..at].to_owned()));
        self.aliases.entry(key).or_default().push(Alias { role, is_whole_name });
    }
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|c| c.is_alphanumeric())
}
