//! The people of a script, and the ways in which its directions name them.

mod kinds;
mod lifetime;
mod naming;
mod repute;

use std::collections::{BTreeSet, HashMap, HashSet};

use footlights_library::Library;
use footlights_library::people::{Gender, plain_words};
use footlights_library::words::Class;
use footlights_script::{Form, Role, Script, Unison};
use footlights_world::{Portrait, SceneBrief};

pub(crate) use self::lifetime::Occasion;
use self::lifetime::{Age, Lifetime};
use self::repute::Repute;
use crate::groups::{Roll, is_crowds_cue};
use crate::lexicon::Lexicon;
use crate::token::tokenize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RoleId(usize, Sort);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Named,
    /// It stands for a group in a sentence, and is nobody in the cast.
    Group,
    /// One of a group, whom a sentence has singled out.
    Member,
}

impl RoleId {
    pub fn is_group(self) -> bool {
        self.1 == Sort::Group
    }

    pub fn is_member(self) -> bool {
        self.1 == Sort::Member
    }
}

/// In words.
pub(crate) const LONGEST_NAME: usize = 6;
/// What is said of someone who enters as their own ghost. It holds for that scene, and not for those of their life.
pub(crate) const NOW_A_GHOST: &str = "now a ghost";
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
    /// All that any of those starts with, so that most words are seen at once to start no name.
    beginnings: HashSet<String>,
    /// By the noun that ends their name or starts their billing: the "witch" of FIRST WITCH.
    kinds: HashMap<(usize, String), Vec<RoleId>>,
    /// The play that is being read. Only its people can be named.
    pub play: usize,
    /// Those who have a cue in the scene that is being read.
    pub speaking: BTreeSet<RoleId>,
    pub roll: Roll,
}

/// What a cue stands for, where it is nobody's name.
#[derive(PartialEq)]
pub(crate) enum Chorus {
    Unison(Unison),
    /// WITCHES, in a play that has a FIRST WITCH.
    Group(Vec<RoleId>),
    /// THE MOB or VOICES, for whom no role speaks.
    Crowd,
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
    /// As a word such as "Mrs" or "man" has it, which no count of pronouns outweighs.
    stated_gender: Option<Gender>,
    repute: Repute,
    he: u32,
    she: u32,
    speeches: usize,
    words: usize,
    /// The script lists the role, or brings it on. Others were only spoken of.
    is_cast: bool,
    /// What each scene that describes the role says, and how many speeches the role had made when it ended.
    descriptions: Vec<(Vec<String>, usize)>,
    /// See [`Portrait::haunt`].
    haunt: Option<String>,
    /// What others call the role to its face: "canon", "doctor".
    titles: BTreeSet<String>,
    lifetime: Lifetime,
}

impl Member {
    /// A screenplay may show someone at several ages. The usual one is the grown-up age that holds for most speeches.
    fn usual_description(&self) -> &[String] {
        let gives_adult_age =
            |phrases: &[String]| lifetime::years(phrases).is_some_and(|age| age >= lifetime::GROWN_UP);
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
        let (members, by_name, aliases, beginnings, kinds, speaking, roll) = Default::default();
        let mut cast =
            Self { lexicon, form: script.form, members, by_name, aliases, beginnings, kinds, play: 0, speaking, roll };
        let ids: Vec<RoleId> = script.roles.iter().map(|role| cast.enrol(&role.name, &role.cue, role.play)).collect();
        ids.iter().zip(&script.roles).for_each(|(&id, role)| cast.note_kinds(id, role));
        for (&id, role) in ids.iter().zip(&script.roles) {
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
            let crowd = || (role.billing.is_none() && is_crowds_cue(&role.cue, lexicon)).then_some(Chorus::Crowd);
            cast.members[id.0].chorus = role.unison.map(Chorus::Unison).or(group).or_else(crowd);
            if cast.chorus(id).is_none() {
                cast.bill(id, role);
            }
        }
        cast.read_relations(&ids, &script.roles);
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
        let is_open = member.gender_by_name.is_none();
        let told = || phrases.clone().find_map(|phrase| stated_gender(phrase, library)).filter(|_| is_open);
        member.stated_gender = member.stated_gender.or_else(told);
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
        let (role, gender_by_name) = (RoleId(self.members.len(), Sort::Named), self.lexicon.library.gender_of(cue));
        self.members.push(Member {
            name: name.to_owned(),
            cue: cue.to_owned(),
            play,
            gender_by_name,
            stated_gender: stated_gender(cue, self.lexicon.library).filter(|&it| Some(it) == gender_by_name),
            ..Member::default()
        });
        self.by_name.insert(name.to_owned(), role);
        role
    }

    /// A new role for someone who is known only by `noun`.
    pub fn engage(&mut self, noun: &str) -> Option<RoleId> {
        let noun = noun.to_uppercase();
        let mut names = [noun.clone()].into_iter().chain((2..).map(|number| format!("{noun} {number}")));
        let name = names
            .find(|name| !self.by_name.contains_key(name))
            .filter(|_| self.by_name.len() < footlights_script::MAX_ROLES)?;
        Some(self.enrol(&name, &name, self.play))
    }

    pub fn stand_in_for_group(&mut self) -> RoleId {
        self.members.push(Member::default());
        RoleId(self.members.len() - 1, Sort::Group)
    }

    /// A role for a member of a group. The roll has their portrait.
    pub fn single_out(&mut self, name: &str, gender: Option<Gender>) -> RoleId {
        let (name, play) = (name.to_owned(), self.play);
        self.members.push(Member { cue: name.clone(), name, play, gender_by_name: gender, ..Member::default() });
        RoleId(self.members.len() - 1, Sort::Member)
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
        let role = (self.by_name.len() < footlights_script::MAX_ROLES).then(|| self.add(&name.to_uppercase()));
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

    /// Whether the role's cue is one such as A VOICE or CROWD OUTSIDE.
    pub fn is_only_a_voice(&self, role: RoleId) -> bool {
        self.cue(role).split(' ').any(|word| self.lexicon.entry(&word.to_lowercase()).is_off_stage())
    }

    pub fn gender(&self, role: RoleId) -> Option<Gender> {
        self.gender_shown(role).or(self.members[role.0].gender_by_name)
    }

    /// As the script shows it, where casting could not tell that from the name.
    fn gender_shown(&self, role: RoleId) -> Option<Gender> {
        let Member { stated_gender, gender_by_name, .. } = self.members[role.0];
        match stated_gender {
            Some(_) => stated_gender.filter(|_| stated_gender != gender_by_name),
            None => self.gender_by_pronouns(role),
        }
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

    pub fn count_speech(&mut self, role: RoleId, words: usize) {
        self.members[role.0].speeches += 1;
        self.members[role.0].words += words;
    }

    /// The age that `phrases` give a role, or else the last that it was given.
    pub fn latest_age(&self, role: RoleId, phrases: &[String]) -> Option<u32> {
        lifetime::years(phrases).or_else(|| self.members[role.0].lifetime.latest_years())
    }

    fn age_in(&self, phrases: &[String]) -> Age {
        phrases.iter().filter(|phrase| self.tells_age(phrase)).cloned().collect()
    }

    /// The portrait of a role in a scene that describes it with `phrases`.
    pub fn appear(&mut self, role: RoleId, mut phrases: Vec<String>, occasion: &Occasion) -> Portrait {
        let age = self.age_in(&phrases);
        // In a play, what someone wears for a later act is not what they wear in all of them.
        let is_later = self.form == Form::Play && self.members[role.0].haunt.is_some();
        let is_lasting = |phrase: &&String| *phrase != NOW_A_GHOST && !(is_later && self.tells_dress(phrase));
        let lasting: Vec<_> = phrases.iter().filter(is_lasting).cloned().collect();
        let member = &mut self.members[role.0];
        member.is_cast = true;
        if !lasting.is_empty() {
            member.descriptions.push((lasting, member.speeches));
        }
        if age.is_empty() {
            phrases.extend_from_slice(member.lifetime.at(role, occasion));
        } else {
            member.lifetime.tell(role, age, occasion);
        }
        Portrait { name: member.name.clone(), gender: self.gender_shown(role), phrases, ..Portrait::default() }
    }

    /// A role's name, with what the cast list says of it.
    pub fn billing(&self, role: RoleId) -> String {
        let Member { name, billing, .. } = &self.members[role.0];
        format!("{name}, {}", billing.as_deref().unwrap_or_default())
    }

    /// Notes where a scene is, for those of its `company` who have been in no other.
    pub fn note_haunt(&mut self, company: &[RoleId], brief: &SceneBrief) {
        for role in company {
            self.members[role.0].haunt.get_or_insert_with(|| brief.scenery());
        }
    }

    fn tells_dress(&self, phrase: &str) -> bool {
        plain_words(phrase).iter().any(|word| self.lexicon.glossary.garment(word).is_some())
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

    /// The whole cast, with the largest part first.
    pub fn portraits(&self) -> Vec<Portrait> {
        // A cue takes the audience's eye for as long as a few words do.
        const WORDS_TO_A_CUE: usize = 4;
        let part = |member: &Member| member.words + WORDS_TO_A_CUE * member.speeches;
        let mut roles: Vec<_> = self.members.iter().enumerate().filter(|(_, member)| member.is_cast).collect();
        roles.sort_by_key(|(_, member)| (std::cmp::Reverse(part(member)), &member.name));
        let portrait = |(index, member): (usize, &Member)| Portrait {
            group: None,
            haunt: member.haunt.clone().unwrap_or_default(),
            name: member.name.clone(),
            gender: self.gender_shown(RoleId(index, Sort::Named)),
            phrases: (member.billing.iter().chain(&member.repute.introduction).chain(member.usual_description()))
                .cloned()
                .chain(member.repute.hearsay())
                .collect(),
        };
        roles.into_iter().map(portrait).collect()
    }
}

/// The gender of the first title or kind of person in a phrase. A butler or a cowboy may yet be a woman.
fn stated_gender(phrase: &str, library: &Library) -> Option<Gender> {
    library.own_words(phrase).iter().find_map(|word| {
        library.folk_called(word).filter(|folk| folk.title || folk.calling.is_none()).and_then(|folk| folk.gender(word))
    })
}

pub(crate) fn has_word(phrase: &str, word: &str) -> bool {
    phrase.split([' ', ',', '.']).any(|own| own.eq_ignore_ascii_case(word))
}
