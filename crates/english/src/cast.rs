//! The people of a script, and the ways in which its directions name them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use footlights_library::people::{Gender, plain_words};
use footlights_library::words::Class;
use footlights_script::{Form, Script};
use footlights_world::Portrait;

use crate::lexicon::Lexicon;
use crate::token::{APOSTROPHE_S, Shape, Token, tokenize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RoleId(usize);

/// Nobody more joins a cast of this size.
const MOST_ROLES: usize = 1000;
/// In words.
pub(crate) const LONGEST_NAME: usize = 6;
/// How much weightier the pronouns of one gender must be to outweigh those of the other, or a name.
const CLEAR_MAJORITY: u32 = 3;

pub(crate) struct Cast<'l> {
    lexicon: &'l Lexicon<'l>,
    form: Form,
    members: Vec<Member>,
    /// By the name as [`Script::roles`] has it.
    by_name: HashMap<String, RoleId>,
    /// By a name or a part of one, with only its letters, so that "MISS PRISM" and "MissPrism" are alike.
    aliases: HashMap<String, Vec<Alias>>,
    /// Those who have a cue in the scene that is being read.
    pub speaking: BTreeSet<RoleId>,
}

#[derive(Default)]
struct Member {
    name: String,
    billing: Option<String>,
    gender_by_name: Option<Gender>,
    he: u32,
    she: u32,
    speeches: usize,
    /// The script lists the role, or brings it on. Others were only spoken of.
    is_cast: bool,
    /// What each scene that describes the role says, and how many speeches the role had made when it ended.
    descriptions: Vec<(Vec<String>, usize)>,
    /// What others call the role to its face: "canon", "doctor".
    titles: BTreeSet<String>,
    /// The phrases that last told the role's age: anywhere, and in each place where one was told.
    last_age: Vec<String>,
    ages_by_place: BTreeMap<String, Vec<String>>,
}

impl Member {
    /// A screenplay may show someone at several ages. The usual one is the grown-up age that holds for most speeches.
    fn usual_description(&self) -> &[String] {
        const GROWN_UP: u32 = 18;
        let gives_adult_age = |phrases: &[String]| {
            let numbers = phrases.iter().flat_map(|phrase| phrase.split(|c: char| !c.is_ascii_digit()));
            numbers.filter_map(|number| number.parse::<u32>().ok()).any(|age| age >= GROWN_UP)
        };
        let aged: Vec<_> = self.descriptions.iter().filter(|(phrases, _)| gives_adult_age(phrases)).collect();
        let ends = aged.iter().skip(1).map(|(_, speeches)| *speeches).chain([self.speeches]);
        let longest = aged.iter().zip(ends).max_by_key(|((_, start), end)| end - start).map(|(usual, _)| *usual);
        longest.or(self.descriptions.first()).map_or(&[], |(phrases, _)| phrases)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Alias {
    role: RoleId,
    is_whole_name: bool,
}

impl<'l> Cast<'l> {
    pub fn new(script: &Script, lexicon: &'l Lexicon<'l>) -> Self {
        let (by_name, aliases, speaking) = Default::default();
        let mut cast = Self { lexicon, form: script.form, members: Vec::new(), by_name, aliases, speaking };
        for role in &script.roles {
            let id = cast.add(&role.name);
            cast.members[id.0].is_cast = true;
            let Some(billing) = &role.billing else { continue };
            let billed_name = billing.as_str().split([',', '(', ';']).next().unwrap_or_default();
            cast.add_aliases(id, billed_name, false);
            let member = &mut cast.members[id.0];
            member.gender_by_name = member.gender_by_name.or_else(|| lexicon.library.gender_of(billed_name));
            member.billing = Some(billing.as_str().to_owned());
        }
        cast
    }

    /// The role of this name, which is added if it is new.
    pub fn add(&mut self, name: &str) -> RoleId {
        if let Some(&role) = self.by_name.get(name) {
            return role;
        }
        let role = RoleId(self.members.len());
        let gender_by_name = self.lexicon.library.gender_of(name);
        self.members.push(Member { name: name.to_owned(), gender_by_name, ..Member::default() });
        self.by_name.insert(name.to_owned(), role);
        self.add_aliases(role, name, true);
        role
    }

    /// Takes in someone whom a direction names, though they have no cue.
    pub fn join(&mut self, name: &str) -> Option<RoleId> {
        // DR TOM FINCH is the DR FINCH of the cues.
        if let [title, _, .., surname] = &tokenize(name, self.lexicon)[..]
            && let Some((role, 2)) = self.longest_alias(&[title.clone(), surname.clone()])
        {
            return Some(role);
        }
        (self.members.len() < MOST_ROLES).then(|| self.add(&name.to_uppercase()))
    }

    pub fn name(&self, role: RoleId) -> &str {
        &self.members[role.0].name
    }

    pub fn names_of(&self, roles: &[RoleId]) -> Vec<String> {
        roles.iter().map(|&role| self.name(role).to_owned()).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().filter(|member| member.is_cast).map(|member| member.name.as_str())
    }

    /// Whether the role's name, or what has been said of it so far, has `noun` in it: "mother", "maid".
    pub fn is_called(&self, role: RoleId, noun: &str) -> bool {
        let member = &self.members[role.0];
        let phrases = member.descriptions.iter().take(1).flat_map(|(phrases, _)| phrases);
        phrases.chain(&member.billing).chain([&member.name]).chain(&member.titles).any(|phrase| has_word(phrase, noun))
    }

    pub fn entitle(&mut self, role: RoleId, title: &str) {
        self.members[role.0].titles.insert(title.to_owned());
    }

    pub fn gender(&self, role: RoleId) -> Option<Gender> {
        self.gender_by_pronouns(role).or(self.members[role.0].gender_by_name)
    }

    pub fn gender_by_pronouns(&self, role: RoleId) -> Option<Gender> {
        let Member { he, she, gender_by_name, .. } = self.members[role.0];
        let (gender, most, least) = if he > she { (Gender::Male, he, she) } else { (Gender::Female, she, he) };
        let defies_name = gender_by_name.is_some_and(|by_name| by_name != gender);
        let enough = if defies_name { (least + 1) * CLEAR_MAJORITY } else { least + 1 };
        (most >= enough).then_some(gender)
    }

    /// Learns what a name does not tell from a phrase such as "a girl of eight".
    pub fn infer_gender(&mut self, role: RoleId, phrase: &str) {
        let library = self.lexicon.library;
        let told = || library.own_words(phrase).iter().find_map(|word| library.folk_called(word)?.gender(word));
        let member = &mut self.members[role.0];
        member.gender_by_name = member.gender_by_name.or_else(told);
    }

    pub fn count_pronoun(&mut self, role: RoleId, gender: Gender, weight: u32) {
        let member = &mut self.members[role.0];
        *(if gender == Gender::Male { &mut member.he } else { &mut member.she }) += weight;
    }

    pub fn count_speech(&mut self, role: RoleId) {
        self.members[role.0].speeches += 1;
    }

    /// The portrait of a role in a scene that describes it with `phrases`.
    ///
    /// An age holds until another is told. A story that moves about in time tends to have places for each period, so
    /// an age that was told in this `place` comes first.
    pub fn appear(&mut self, role: RoleId, mut phrases: Vec<String>, place: &str) -> Portrait {
        let age: Vec<_> = phrases.iter().filter(|phrase| self.tells_age(phrase)).cloned().collect();
        let member = &mut self.members[role.0];
        member.is_cast = true;
        if !phrases.is_empty() {
            member.descriptions.push((phrases.clone(), member.speeches));
        }
        if age.is_empty() {
            phrases.extend_from_slice(member.ages_by_place.get(place).unwrap_or(&member.last_age));
        } else {
            member.ages_by_place.insert(place.to_owned(), age.clone());
            member.last_age = age;
        }
        Portrait { name: member.name.clone(), gender: self.gender_by_pronouns(role), phrases }
    }

    fn tells_age(&self, phrase: &str) -> bool {
        let library = self.lexicon.library;
        plain_words(phrase).iter().any(|word| {
            let mut epithets = library.epithet.values();
            word.starts_with(char::is_numeric)
                || library.years.contains_key(word)
                || epithets.any(|epithet| epithet.age.is_some() && epithet.words.has(word))
        })
    }

    /// The whole cast, with the most speeches first.
    pub fn portraits(&self) -> Vec<Portrait> {
        let mut roles: Vec<_> = self.members.iter().enumerate().filter(|(_, member)| member.is_cast).collect();
        roles.sort_by_key(|(_, member)| (std::cmp::Reverse(member.speeches), &member.name));
        let portrait = |(index, member): (usize, &Member)| Portrait {
            name: member.name.clone(),
            gender: self.gender_by_pronouns(RoleId(index)),
            phrases: member.billing.iter().chain(member.usual_description()).cloned().collect(),
        };
        roles.into_iter().map(portrait).collect()
    }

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

    fn longest_alias(&self, tokens: &[Token]) -> Option<(RoleId, usize)> {
        let mut key = String::new();
        let mut longest = None;
        let words = tokens.iter().take(LONGEST_NAME).take_while(|token| !token.word.is_empty());
        for (index, token) in words.enumerate() {
            key.extend(letters(&token.word));
            let aliases = self.aliases.get(&key).filter(|_| token.word != APOSTROPHE_S);
            let role = aliases.and_then(|aliases| self.choose(aliases, &tokens[..=index]));
            longest = role.map(|role| (role, index + 1)).or(longest);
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
        aliases.iter().rev().filter(is_meant).max_by_key(rank).map(|alias| alias.role)
    }

    fn add_aliases(&mut self, role: RoleId, name: &str, is_cue: bool) {
        let tokens = tokenize(name, self.lexicon);
        let words: Vec<&str> = tokens.iter().map(|token| token.word.as_str()).filter(|word| !word.is_empty()).collect();
        let mut add = |words: &[&str], is_whole_name| {
            let aliases = self.aliases.entry(letters(&words.concat()).collect()).or_default();
            aliases.push(Alias { role, is_whole_name });
        };
        add(&words, is_cue);
        if words.len() > LONGEST_NAME {
            return;
        }
        // The ADA of ADA'S MOTHER is somebody else.
        let own = &words[words.iter().rposition(|&word| word == APOSTROPHE_S).map_or(0, |at| at + 1)..];
        for (index, &word) in own.iter().enumerate().filter(|(_, word)| word.len() > 1) {
            add(&own[index..], is_cue && index == 1 && self.lexicon.entry(own[0]).is(Class::Determiner));
            let entry = self.lexicon.entry(word);
            let is_no_name = entry.is(Class::Title) && self.lexicon.library.gender_of(word).is_none();
            if !is_no_name && !entry.is(Class::Abbreviation) && !word.starts_with(char::is_numeric) {
                add(&[word], false);
            }
        }
        if let [first, _, .., last] = own {
            add(&[first, last], false);
        }
    }
}

pub(crate) fn has_word(phrase: &str, word: &str) -> bool {
    phrase.split([' ', ',', '.']).any(|own| own.eq_ignore_ascii_case(word))
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|c| c.is_alphanumeric())
}
