//! The people of a script, and the ways in which its directions name them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use footlights_library::people::{Gender, plain_words};
use footlights_library::words::Class;
use footlights_script::{Form, Role, Script, Unison};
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
    /// By the noun that ends their name or starts their billing: the "witch" of FIRST WITCH.
    kinds: HashMap<(usize, String), Vec<RoleId>>,
    /// The play that is being read. Only its people can be named.
    pub play: usize,
    /// Those who have a cue in the scene that is being read.
    pub speaking: BTreeSet<RoleId>,
}

/// What a cue stands for, where it is nobody's name.
#[derive(PartialEq)]
pub(crate) enum Chorus {
    Unison(Unison),
    /// WITCHES, in a play that has a FIRST WITCH.
    Group(Vec<RoleId>),
}

#[derive(Default)]
struct Member {
    name: String,
    /// See [`Role::cue`].
    cue: String,
    play: usize,
    chorus: Option<Chorus>,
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
        let (members, by_name, aliases, kinds, speaking) = Default::default();
        let mut cast = Self { lexicon, form: script.form, members, by_name, aliases, kinds, play: 0, speaking };
        let ids: Vec<RoleId> = script.roles.iter().map(|role| cast.enrol(&role.name, &role.cue, role.play)).collect();
        ids.iter().zip(&script.roles).for_each(|(&id, role)| cast.note_kinds(id, role));
        for (id, role) in ids.into_iter().zip(&script.roles) {
            cast.play = role.play;
            let cue = role.cue.to_lowercase();
            let noun = cue.rsplit(' ').next().unwrap_or_default();
            let singular = lexicon.entry(noun.trim_end_matches('s'));
            let is_plural = lexicon.entry(noun).plural || singular.is(Class::Title) || singular.is(Class::Person);
            // WILLIAMS is not several of WILLIAM.
            let is_member =
                |role: &RoleId| *role != id && (cast.is_numbered(*role) || is_plural && cast.head_noun(*role) != noun);
            let members: Vec<_> = cast.members_of(noun).into_iter().filter(is_member).collect();
            let group = (!members.is_empty()).then_some(Chorus::Group(members));
            cast.members[id.0].chorus = role.unison.map(Chorus::Unison).or(group);
            if cast.chorus(id).is_none() {
                cast.bill(id, role);
            }
        }
        cast.play = 0;
        cast
    }

    /// Learns the names that a role goes by, and what the cast list says of it.
    fn bill(&mut self, id: RoleId, role: &Role) {
        self.members[id.0].is_cast = true;
        self.add_aliases(id, &role.cue, true);
        role.aliases.iter().for_each(|alias| self.add_aliases(id, alias, false));
        // Older directions call LADY FINCH "Finch's wife".
        if let Some(("LADY" | "MRS" | "MRS.", husband)) = role.cue.split_once(' ') {
            ["wife", "lady"]
                .iter()
                .for_each(|noun| self.add_alias(id, &format!("{husband}'s {noun}").to_lowercase(), false));
        }
        let library = self.lexicon.library;
        let by_alias = role.aliases.iter().find_map(|alias| library.gender_of(alias));
        let member = &mut self.members[id.0];
        member.gender_by_name = member.gender_by_name.or(by_alias);
        let Some(billing) = role.billing.as_ref().map(|billing| billing.as_str()) else { return };
        let mut phrases = billing.split([',', '(', ')', ';', ':']).map(|phrase| phrase.trim_matches([' ', '.']));
        let billed_name = phrases.next().unwrap_or_default();
        member.gender_by_name = member.gender_by_name.or_else(|| library.gender_of(billed_name));
        member.billing = Some(billing.to_owned());
        if role.aliases.is_empty() && !billed_name.contains(" and ") {
            self.add_aliases(id, billed_name, false);
        }
        // "Ada's son" names him, if that is all that the list says.
        let is_relation = |phrase: &&str| {
            phrase.split_once(' ').is_some_and(|(owner, noun)| owner.contains(['\'', '’']) && !noun.contains(' '))
        };
        if let Some(relation) = phrases.next().filter(is_relation) {
            self.add_alias(id, &relation.to_lowercase(), false);
        }
    }

    fn note_kinds(&mut self, id: RoleId, role: &Role) {
        let billing = role.billing.as_ref().and_then(|billing| billing.as_str().split_once([',', '(']));
        let description = billing.map(|(_, description)| description.to_lowercase()).unwrap_or_default();
        let mut words = description.split([' ', ',', '.', ')']).filter(|word| !matches!(*word, "" | "a" | "an"));
        let billed = words.next().and_then(|word| self.lexicon.entry(word).noun).map(str::to_owned);
        for noun in [self.head_noun(id)].into_iter().chain(billed) {
            let kind = self.kinds.entry((role.play, noun)).or_default();
            if kind.last() != Some(&id) {
                kind.push(id);
            }
        }
    }

    fn head_noun(&self, role: RoleId) -> String {
        let is_number = |word: &&str| word.trim_start_matches('#').starts_with(char::is_numeric);
        self.cue(role).rsplit(' ').find(|word| !is_number(word)).unwrap_or_default().to_lowercase()
    }

    /// Whether the role is one of several alike: FIRST WITCH, GUARD 2.
    pub fn is_numbered(&self, role: RoleId) -> bool {
        let is_number = |word: &str| {
            word.contains(char::is_numeric) || matches!(word, "FIRST" | "SECOND" | "THIRD" | "FOURTH" | "FIFTH")
        };
        self.cue(role).split(' ').any(is_number)
    }

    /// Those whom a plural such as "witches" takes in. Empty for any other word.
    pub fn members_of(&self, plural: &str) -> Vec<RoleId> {
        let entry = self.lexicon.entry(plural);
        let stems = [plural.strip_suffix('s'), plural.strip_suffix("es"), entry.noun.filter(|_| entry.plural)];
        let singulars = stems
            .into_iter()
            .flatten()
            .map(str::to_owned)
            .chain(plural.strip_suffix("men").map(|stem| format!("{stem}man")));
        let members = singulars.filter_map(|singular| self.kinds.get(&(self.play, singular))).next();
        members.into_iter().flatten().copied().filter(|&role| self.chorus(role).is_none()).collect()
    }

    /// Those whose name ends as that of `role` does, if it is only a noun for them all.
    pub fn fellows_of(&self, role: RoleId) -> &[RoleId] {
        let is_common = self.is_numbered(role) || self.lexicon.entry(&self.cue(role).to_lowercase()).is(Class::Person);
        self.kinds.get(&(self.play, self.head_noun(role))).filter(|_| is_common).map_or(&[], Vec::as_slice)
    }

    pub fn chorus(&self, role: RoleId) -> Option<&Chorus> {
        self.members[role.0].chorus.as_ref()
    }

    /// The role of this name, unless the name is a cue for several.
    pub fn person(&self, name: &str) -> Option<RoleId> {
        self.by_name.get(name).copied().filter(|&role| self.chorus(role).is_none())
    }

    /// The role of this name, which is added if it is new.
    pub fn add(&mut self, name: &str) -> RoleId {
        let known = self.by_name.get(name).copied();
        if let Some(role) = known.filter(|role| self.members[role.0].play == self.play) {
            return role;
        }
        let unique = if known.is_some() { format!("{name} ({})", self.play + 1) } else { name.to_owned() };
        if let Some(&role) = self.by_name.get(&unique) {
            return role;
        }
        let role = self.enrol(&unique, name, self.play);
        self.add_aliases(role, name, true);
        role
    }

    fn enrol(&mut self, name: &str, cue: &str, play: usize) -> RoleId {
        let (role, gender_by_name) = (RoleId(self.members.len()), self.lexicon.library.gender_of(cue));
        self.members.push(Member {
            name: name.to_owned(),
            cue: cue.to_owned(),
            play,
            gender_by_name,
            ..Member::default()
        });
        self.by_name.insert(name.to_owned(), role);
        role
    }

    /// The name as the role's own play has it.
    pub fn cue(&self, role: RoleId) -> &str {
        &self.members[role.0].cue
    }

    /// Takes in someone whom a direction names, though they have no cue.
    pub fn join(&mut self, name: &str) -> Option<RoleId> {
        // DR TOM FINCH is the DR FINCH of the cues.
        if let [title, _, .., surname] = &tokenize(name, self.lexicon)[..]
            && let Some((role, 2)) = self.longest_alias(&[title.clone(), surname.clone()])
        {
            return Some(role);
        }
        // ALFRED FINCH is the FINCH who speaks here, though MRS FINCH and ADA FINCH are not.
        if let [given @ .., surname] = &tokenize(name, self.lexicon)[..]
            && let Some((role, 1)) = self.longest_alias(std::slice::from_ref(surname))
            && self.speaking.contains(&role)
            && !self.cue(role).contains(' ')
            && !given.iter().any(|word| self.lexicon.entry(&word.word).is(Class::Title))
            && given
                .iter()
                .all(|word| self.lexicon.library.gender_of(&word.word).is_none_or(|own| self.gender(role) == Some(own)))
        {
            return Some(role);
        }
        let role = (self.members.len() < MOST_ROLES).then(|| self.add(&name.to_uppercase()));
        role.filter(|&role| self.chorus(role).is_none())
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
        let in_play = aliases.iter().filter(|alias| self.members[alias.role.0].play == self.play);
        in_play.rev().filter(is_meant).max_by_key(rank).map(|alias| alias.role)
    }

    fn add_aliases(&mut self, role: RoleId, name: &str, is_cue: bool) {
        let tokens = tokenize(name, self.lexicon);
        let words: Vec<&str> = tokens.iter().map(|token| token.word.as_str()).filter(|word| !word.is_empty()).collect();
        let lexicon = self.lexicon;
        let mut add = |words: &[&str], is_whole_name| self.add_alias(role, &words.concat(), is_whole_name);
        add(&words, is_cue);
        if words.len() > LONGEST_NAME {
            return;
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
        if let [first, _, .., last] = own {
            add(&[first, last], false);
        }
    }

    pub fn add_alias(&mut self, role: RoleId, name: &str, is_whole_name: bool) {
        self.aliases.entry(letters(name).collect()).or_default().push(Alias { role, is_whole_name });
    }
}

pub(crate) fn has_word(phrase: &str, word: &str) -> bool {
    phrase.split([' ', ',', '.']).any(|own| own.eq_ignore_ascii_case(word))
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|c| c.is_alphanumeric())
}
