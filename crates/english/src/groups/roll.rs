//! Keeps the roll: who is in which group, and whom a phrase means.

use footlights_library::people::Gender;
use footlights_library::words::Class;
use footlights_script::{Diagnostic, Form};
use footlights_world::{Dice, Ensemble, Group, MOST_PEOPLE, Origin, Portrait};

use super::amount::Amount;
use super::phrase::{ANYONE, Kind, Party, Whom};
use crate::cast::RoleId;
use crate::presence::Whereabouts;
use crate::scene::Reader;

pub(super) type BandId = usize;
pub(super) type MemberId = usize;

/// The quantities that stand for a plural with no word for how many.
const FEW: &str = "few";
const SOME: &str = "some";
const MANY: &str = "many";
/// A word such as "crowd" is no more than this many in a play, which has a stage to fit, or in a screenplay.
const MOST_IN_A_PLAY: f64 = 12.0;
const MOST_IN_A_SCREENPLAY: f64 = 60.0;

/// All the groups of a script, and everyone who has been in one.
#[derive(Default)]
pub(crate) struct Roll {
    pub(super) bands: Vec<Band>,
    members: Vec<Member>,
    /// The descriptions that members were cast from.
    kinds: Vec<Kind>,
}

pub(super) struct Band {
    pub name: String,
    pub members: Vec<MemberId>,
    /// Stands for it in a sentence.
    pub role: RoleId,
    pub is_on: bool,
    /// A feeling in the library.
    pub feeling: Option<String>,
    /// What it was last asked to do, without its members.
    pub doing: Option<Ensemble>,
    /// Whom it came on with, and will go off with.
    pub leader: Option<RoleId>,
    /// The group that it has become part of.
    pub joined: Option<BandId>,
    collective: Option<String>,
    /// The behaviours that it has been asked for.
    pub history: Vec<String>,
}

struct Member {
    name: String,
    /// Indices into the roll's kinds and groups. The group is the one that they were first in.
    kind: usize,
    band: BandId,
    gender: Option<Gender>,
    /// What has been said of their looks since.
    remarks: Vec<String>,
}

/// Those whom a phrase means, among the people who are there.
enum Selection {
    Whole(BandId),
    Part(Vec<MemberId>),
}

impl Reader<'_> {
    /// The groups that `role` stands for. "Both groups" and "all the men" leave whole groups as they are.
    pub(super) fn bands(&mut self, role: RoleId, is_entering: bool, origin: Origin) -> Option<Vec<BandId>> {
        if let Some(Selection::Part(mut members)) = self.selection(role) {
            members.sort_unstable();
            let bands = &self.cast.roll.bands;
            let is_whole = |&band: &BandId| {
                !bands[band].members.is_empty()
                    && bands[band].members.iter().all(|it| members.binary_search(it).is_ok())
            };
            let whole: Vec<_> = self.groups.seen.iter().copied().filter(is_whole).collect();
            if whole.iter().map(|&band| bands[band].members.len()).sum::<usize>() == members.len() {
                return Some(whole);
            }
        }
        Some(vec![self.band(role, is_entering, origin)?])
    }

    /// The group that `role` stands for, which is cast or split off if this is the first that is asked of it.
    pub(super) fn band(&mut self, role: RoleId, is_entering: bool, origin: Origin) -> Option<BandId> {
        let band = match self.groups.meant.get(&role) {
            Some(&band) => self.successor(band),
            None => {
                let party = self.groups.parties.get(&role)?.clone();
                let is_new = |it: &Selection| is_entering && party.whom == Whom::Bare && self.is_on(it);
                let band = match self.select(&party).filter(|it| !is_new(it)) {
                    Some(Selection::Whole(band)) => band,
                    Some(Selection::Part(members)) => self.split_off(members),
                    None => {
                        let whole = self.muster(&party, origin)?;
                        self.part_of_new(whole, &party, origin).unwrap_or(whole)
                    }
                };
                self.groups.meant.insert(role, band);
                band
            }
        };
        self.recall_band(band, origin).then_some(band)
    }

    /// "Half the crowd" may be the first that is heard of a crowd.
    fn part_of_new(&mut self, whole: BandId, party: &Party, origin: Origin) -> Option<BandId> {
        party.portion.filter(|&portion| portion != Amount::Share(1.0) && self.recall_band(whole, origin))?;
        self.discover_band(whole, origin);
        let Selection::Part(members) = self.select(party)? else { return None };
        Some(self.split_off(members))
    }

    /// Those whom `role` stands for, if they are there already. Being spoken of does not split a group.
    pub(crate) fn group_meant(&self, role: RoleId) -> Option<Group> {
        match self.selection(role)? {
            Selection::Whole(band) => Some(self.group(band)),
            Selection::Part(members) => {
                let parent = self.recalled().find(|&band| self.cast.roll.bands[band].members.contains(&members[0]))?;
                Some(Group { members: self.names(&members), ..self.group(parent) })
            }
        }
    }

    /// Whether those whom `role` stands for are on stage.
    pub(super) fn is_present(&self, role: RoleId) -> bool {
        self.selection(role).is_some_and(|selection| self.is_on(&selection))
    }

    pub(crate) fn are_one_group(&self, one: RoleId, other: RoleId) -> bool {
        matches!([one, other].map(|it| self.selection(it)), [Some(Selection::Whole(one)), Some(Selection::Whole(other))] if one == other)
    }

    pub(super) fn is_there(&self, party: &Party) -> bool {
        self.select(party).is_some()
    }

    /// A role for each group that is on stage.
    pub(crate) fn groups_on_stage(&self) -> impl Iterator<Item = RoleId> {
        let bands = self.groups.seen.iter().map(|&band| &self.cast.roll.bands[band]);
        bands.filter(|band| band.is_on && !band.members.is_empty()).map(|band| band.role)
    }

    /// The group that "they" or "them" may mean, other than `actors`.
    pub(crate) fn group_in_mind(&self, actors: &[RoleId]) -> Option<RoleId> {
        let own: Vec<_> = actors.iter().filter_map(|actor| self.groups.meant.get(actor)).collect();
        let is_other =
            |role: &RoleId| !actors.contains(role) && self.groups.meant.get(role).is_none_or(|it| !own.contains(&it));
        self.discourse.groups(self.script.form == Form::Prose).find(is_other)
    }

    pub(super) fn group(&self, band: BandId) -> Group {
        let band = &self.cast.roll.bands[band];
        Group { name: band.name.clone(), members: self.names(&band.members) }
    }

    /// The role for "one of the boys", who is a different one each time.
    pub(super) fn single_out_member(&mut self, party: &Party) -> Option<RoleId> {
        let members = self.members_on_stage(party)?;
        let member = *members.iter().find(|it| !self.groups.singled.contains_key(it)).or(members.first())?;
        Some(self.role_of(member))
    }

    pub(super) fn members_on_stage(&self, party: &Party) -> Option<Vec<MemberId>> {
        Some(match self.select(&Party { portion: None, ..party.clone() }).filter(|it| self.is_on(it))? {
            Selection::Whole(band) => self.cast.roll.bands[band].members.clone(),
            Selection::Part(members) => members,
        })
    }

    pub(super) fn role_of(&mut self, member: MemberId) -> RoleId {
        let Member { name, gender, .. } = &self.cast.roll.members[member];
        let (name, gender) = (name.clone(), *gender);
        let role = *self.groups.singled.entry(member).or_insert_with(|| self.cast.single_out(&name, gender));
        self.presence.admit(role);
        role
    }

    /// Adds to the looks of a group: "They wear jeans."
    pub(crate) fn describe_group(&mut self, role: RoleId, phrase: &str) {
        let Some(Selection::Whole(band)) = self.selection(role) else { return };
        let singular = |word| self.lexicon.glossary.garment(word).unwrap_or(word);
        let phrase = phrase.split_whitespace().map(singular).collect::<Vec<_>>().join(" ");
        let Roll { bands, members, .. } = &mut self.cast.roll;
        bands[band].members.iter().for_each(|&member| members[member].remarks.insert(0, phrase.clone()));
    }

    /// The members of the scene's groups, for casting.
    pub(crate) fn extras(&self) -> Vec<Portrait> {
        let Roll { bands, members, kinds } = &self.cast.roll;
        let portrait = |Member { name, kind, band, gender, remarks }: &Member| Portrait {
            name: name.clone(),
            gender: *gender,
            phrases: remarks.iter().cloned().chain([kinds[*kind].phrase()]).collect(),
            group: Some(bands[*band].name.clone()),
            ..Portrait::default()
        };
        self.groups.company.iter().map(|&member| portrait(&members[member])).collect()
    }

    /// Makes a group of `members`, who leave those that they were in.
    pub(super) fn split_off(&mut self, mut members: Vec<MemberId>) -> BandId {
        members.sort_unstable();
        let is_taken = |member: &MemberId| members.binary_search(member).is_ok();
        let parent = self.recalled().find(|&band| self.cast.roll.bands[band].members.iter().any(is_taken));
        for &band in &self.groups.seen {
            self.cast.roll.bands[band].members.retain(|member| !is_taken(member));
        }
        let band = self.enrol(members);
        if let Some(parent) = parent {
            let bands = &mut self.cast.roll.bands;
            (bands[band].is_on, bands[band].feeling) = (bands[parent].is_on, bands[parent].feeling.clone());
            self.groups.split = Some((parent, band));
        }
        self.groups.seen.push(band);
        band
    }

    pub(super) fn is_many(&self, amount: Amount) -> bool {
        let many = self.usual(MANY);
        matches!((amount, many), (Amount::Exactly(count) | Amount::About([count, _]), Amount::About([least, _])) if count >= least)
    }

    /// Refuses the script if `more` people would make the scene too full.
    pub(crate) fn has_room_for(&mut self, more: f64, origin: Origin) -> bool {
        let others = self.groups.company.len() + self.presence.company().len();
        let has_room = others as f64 + more <= MOST_PEOPLE as f64;
        if !has_room && self.reading.refusal.is_none() {
            let with =
                if more <= MOST_PEOPLE as f64 { format!(", and this one has {others} already") } else { String::new() };
            let refusal = Diagnostic::warning(
                origin.span,
                format!("too many people: a scene may have up to {MOST_PEOPLE}{with}"),
            );
            self.reading.refusal = Some(refusal.with_hint("ask for fewer; a few hundred fill the picture"));
        }
        has_room
    }

    /// Makes a group the last that was spoken of. Returns `false` if it is from another scene, and too many for this.
    fn recall_band(&mut self, band: BandId, origin: Origin) -> bool {
        if let Some(place) = self.groups.seen.iter().rposition(|&other| other == band) {
            self.groups.seen.remove(place);
        } else {
            if !self.has_room_for(self.cast.roll.bands[band].members.len() as f64, origin) {
                return false;
            }
            let entry = &mut self.cast.roll.bands[band];
            (entry.is_on, entry.doing, entry.leader) = (false, None, None);
            self.groups.company.extend(&entry.members);
            self.groups.meant.insert(entry.role, band);
        }
        self.groups.seen.push(band);
        true
    }

    fn selection(&self, role: RoleId) -> Option<Selection> {
        match self.groups.meant.get(&role) {
            Some(&band) => Some(Selection::Whole(self.successor(band))),
            None => self.select(self.groups.parties.get(&role)?),
        }
    }

    fn select(&self, party: &Party) -> Option<Selection> {
        let bands = &self.cast.roll.bands;
        let on_stage = || self.recalled().filter(|&band| bands[band].is_on);
        let fitting = |band: BandId| -> Vec<MemberId> {
            let fits = |&&member: &&MemberId| {
                party.kinds.is_empty() || party.kinds.iter().any(|kind| self.fits_kind(member, band, kind))
            };
            bands[band].members.iter().filter(fits).copied().collect()
        };
        let candidates: Vec<BandId> = match party.whom {
            Whom::New => return None,
            Whom::Numbered(number) => vec![self.successor(number.checked_sub(1).filter(|&it| it < bands.len())?)],
            Whom::Them => {
                let mut in_mind = self.discourse.groups(true).filter_map(|role| self.groups.meant.get(&role));
                let latest = self.successor(*in_mind.next()?);
                // After "three of them sit", "two of them stand" is of the rest.
                let rest = self.groups.split.filter(|&(rest, part)| part == latest && !bands[rest].members.is_empty());
                vec![rest.map_or(latest, |(rest, _)| rest)]
            }
            Whom::Others => {
                let latest = self.recalled().next();
                match self.groups.split.filter(|&(rest, part)| Some(part) == latest && !bands[rest].members.is_empty())
                {
                    Some((rest, _)) => vec![rest],
                    // After one of them has been singled out, it is the same group.
                    None if self.discourse.is_of_member() => latest.into_iter().collect(),
                    None => on_stage().filter(|&band| Some(band) != latest).collect(),
                }
            }
            Whom::Bare => on_stage().collect(),
            Whom::Known => {
                // "The crowd" may be any group that is there, but not just any that has been.
                let is_gone = |&band: &BandId| {
                    !bands[band].is_on
                        && party.collective.as_ref().is_none_or(|it| bands[band].collective.as_ref() == Some(it))
                };
                on_stage().chain(self.recalled().filter(is_gone)).collect()
            }
        };
        let mut found: Vec<_> =
            candidates.into_iter().map(|band| (band, fitting(band))).filter(|it| !it.1.is_empty()).collect();
        if let (Whom::Known, Some(Amount::Exactly(count))) = (party.whom, party.amount) {
            found.retain(|(_, members)| members.len() as f64 == count);
        }
        if party.whom == Whom::Others || matches!(party.portion, Some(Amount::Share(1.0))) {
            let is_on = bands[found.first()?.0].is_on;
            found.retain(|&(band, _)| bands[band].is_on == is_on);
        } else {
            let merit = |(band, members): &(BandId, Vec<MemberId>)| {
                let band = &bands[*band];
                let is_so_called = party.collective.is_some() && band.collective == party.collective;
                // "The crowd" is the largest group, but "the group" is the latest.
                let size = if party.amount.is_some_and(|it| self.is_many(it)) { members.len() } else { 0 };
                (band.is_on, is_so_called, size, members.len() == band.members.len())
            };
            found = found.into_iter().rev().max_by_key(merit).into_iter().collect();
        }
        let whole = found.first().map(|&(band, _)| band).filter(|_| found.len() == 1);
        let mut members: Vec<MemberId> = found.into_iter().flat_map(|(_, members)| members).collect();
        let all = members.len() as f64;
        let wanted = match party.portion {
            Some(Amount::Exactly(count)) => count,
            Some(Amount::About([fewest, _])) => fewest.min(all / 2.0).max(2.0),
            Some(Amount::Share(share)) => all * f64::from(share),
            None => all,
        };
        members.truncate(wanted.round() as usize);
        match whole.filter(|&band| bands[band].members.len() == members.len()) {
            Some(band) => Some(Selection::Whole(band)),
            None => (!members.is_empty()).then_some(Selection::Part(members)),
        }
    }

    /// Whether a member of `band` is one of "the tall men in suits", "the children" or "the dancers".
    fn fits_kind(&self, member: MemberId, band: BandId, wanted: &Kind) -> bool {
        let (library, roll) = (self.lexicon.library, &self.cast.roll);
        let (member, band) = (&roll.members[member], &roll.bands[band]);
        let own = &roll.kinds[member.kind];
        let has_done = |behaviour: &Option<String>| behaviour.as_ref().is_some_and(|it| band.history.contains(it));
        let is_so = |word: &String| {
            let entry = self.lexicon.entry(word);
            let feeling = entry.as_a(Class::Quality).and_then(|quality| quality.feeling.as_ref());
            let mut senses = entry.verb.iter().flat_map(|(verb, _)| self.lexicon.group_patterns(verb));
            own.adjectives.iter().chain(&own.dress).any(|it| it == word)
                || own.noun == *word
                || ["in", "with"].contains(&word.as_str())
                || member.remarks.iter().any(|remark| remark.contains(word))
                || (feeling.is_some() && feeling == band.feeling.as_ref())
                || senses.any(|pattern| has_done(&pattern.sense.behaviour))
        };
        let is_doer = || self.lexicon.glossary.doings(&wanted.noun).any(|sense| has_done(&sense.behaviour));
        let is_included = || {
            let (general, particular) = (library.folk_called(&wanted.noun)?, library.folk_called(&own.noun));
            let gender = general.gender(&wanted.noun);
            let is_such = gender.is_none() || gender == member.gender.or(particular.and_then(|folk| folk.usually));
            if general.calling.is_some() {
                return Some(is_such && particular.is_some_and(|folk| std::ptr::eq(folk, general)));
            }
            let told =
                own.adjectives.iter().find_map(|word| library.epithet.values().find(|it| it.words.has(word))?.age);
            let usual = particular.and_then(|folk| folk.ages_in_numbers.or(folk.age));
            let [youngest, oldest] = general.ages_in_numbers.or(general.age).filter(|_| !general.numerous)?;
            let age = usual
                .filter(|[_, oldest]| *oldest < 18.0)
                .or(told)
                .or(usual)
                .map_or(35.0, |[from, to]| from.midpoint(to));
            Some(is_such && age >= youngest && (age <= oldest || youngest >= 18.0 && oldest >= 60.0))
        };
        wanted.adjectives.iter().chain(&wanted.dress).all(is_so)
            && (wanted.noun == own.noun || wanted.noun == ANYONE || is_doer() || is_included() == Some(true))
    }

    /// Casts a new group, or says why not.
    fn muster(&mut self, party: &Party, origin: Origin) -> Option<BandId> {
        let counts = self.counts(party);
        let trouble = match party.whom {
            _ if party.portion == Some(Amount::Exactly(0.0)) => Some("there is nobody in this group".to_owned()),
            Whom::Numbered(number) if number == 0 || number > self.cast.roll.bands.len() => {
                Some(format!("there is no {} yet", group_name(number)))
            }
            Whom::Numbered(number) => Some(format!("{} has no such people in it", group_name(number))),
            Whom::Them | Whom::Others => Some("it is not clear which group is meant".to_owned()),
            _ => (counts.iter().sum::<f64>() < 1.0).then(|| "there is nobody in this group".to_owned()),
        };
        if let Some(trouble) = trouble {
            let hint = "bring a group on first, as in \"Some people are chatting.\"";
            self.reading.diagnostics.push(Diagnostic::warning(origin.span, trouble).with_hint(hint));
            return None;
        }
        if !self.has_room_for(counts.iter().sum(), origin) {
            return None;
        }
        let (library, roll) = (self.lexicon.library, &mut self.cast.roll);
        let (band, first, first_kind) = (roll.bands.len(), roll.members.len(), roll.kinds.len());
        // The kinds take turns, so that any part of the group is as mixed as the whole.
        let turns = counts
            .iter()
            .enumerate()
            .flat_map(|(kind, &count)| (0..count as usize).map(move |nth| ((nth as f64 + 0.5) / count, kind, nth)));
        let mut turns: Vec<_> = turns.collect();
        turns.sort_by(|one, other| one.0.total_cmp(&other.0));
        let genders: Vec<_> = party.kinds.iter().map(|kind| genders(kind, library)).collect();
        for (place, (_, kind, nth)) in turns.into_iter().enumerate() {
            roll.members.push(Member {
                name: format!("{} {} {}", group_name(band + 1), party.kinds[kind].noun, place + 1).to_uppercase(),
                kind: first_kind + kind,
                band,
                gender: genders[kind][(nth + band) % 2],
                remarks: Vec::new(),
            });
        }
        roll.kinds.extend_from_slice(&party.kinds);
        let members = (first..roll.members.len()).collect();
        self.enrol(members);
        let entry = &mut self.cast.roll.bands[band];
        (entry.feeling, entry.collective) = (party.feeling.clone(), party.collective.clone());
        Some(band)
    }

    /// How many there are of each kind.
    fn counts(&self, party: &Party) -> Vec<f64> {
        let (library, form) = (self.lexicon.library, self.script.form);
        let is_numerous = party.kinds.iter().any(|kind| library.folk_called(&kind.noun).is_some_and(|it| it.numerous));
        let unstated = self.usual(match form {
            Form::Play if is_numerous => SOME,
            _ if is_numerous => MANY,
            Form::Prose => SOME,
            _ => FEW,
        });
        let most = match form {
            Form::Play => MOST_IN_A_PLAY,
            Form::Screenplay => MOST_IN_A_SCREENPLAY,
            Form::Prose => f64::INFINITY,
        };
        let count = |amount: Option<Amount>, kind: &Kind| match amount.unwrap_or(unstated) {
            Amount::Exactly(count) => count.floor(),
            Amount::About([fewest, more]) => {
                let share = Dice::new(0).about(&kind.phrase()).share();
                (fewest + (more - fewest) * f64::from(share)).round().clamp(2.0, most)
            }
            Amount::Share(_) => 0.0,
        };
        let (Some(first), kinds) = (party.kinds.first(), party.kinds.len() as f64) else { return Vec::new() };
        if party.kinds.iter().any(|kind| kind.amount.is_some()) {
            return party.kinds.iter().map(|kind| count(kind.amount.or(Some(self.usual(FEW))), kind)).collect();
        }
        let least = if matches!(party.amount, Some(Amount::Exactly(_))) { 0.0 } else { 2.0 * kinds };
        let all = count(party.amount, first).max(least);
        (0..party.kinds.len()).map(|kind| ((all - kind as f64) / kinds).ceil().max(0.0)).collect()
    }

    fn usual(&self, quantity: &str) -> Amount {
        self.lexicon.library.quantity.get(quantity).and_then(Amount::of).unwrap_or(Amount::Exactly(3.0))
    }

    fn enrol(&mut self, members: Vec<MemberId>) -> BandId {
        let (band, role) = (self.cast.roll.bands.len(), self.cast.stand_in_for_group());
        let (feeling, doing, leader, joined, collective, history) = Default::default();
        let name = group_name(band + 1);
        self.cast.roll.bands.push(Band {
            name,
            members,
            role,
            is_on: false,
            feeling,
            doing,
            leader,
            joined,
            collective,
            history,
        });
        self.groups.meant.insert(role, band);
        band
    }

    fn names(&self, members: &[MemberId]) -> Vec<String> {
        let has_left = |member: &MemberId| {
            self.groups.singled.get(member).is_some_and(|&role| self.presence.whereabouts(role) == Whereabouts::Gone)
        };
        members.iter().filter(|it| !has_left(it)).map(|&member| self.cast.roll.members[member].name.clone()).collect()
    }

    fn is_on(&self, selection: &Selection) -> bool {
        let bands = &self.cast.roll.bands;
        self.recalled().filter(|&band| bands[band].is_on).any(|band| match selection {
            Selection::Whole(whole) => band == *whole,
            Selection::Part(members) => bands[band].members.contains(&members[0]),
        })
    }

    /// The scene's groups, the last to be spoken of first.
    fn recalled(&self) -> impl Iterator<Item = BandId> {
        self.groups.seen.iter().rev().copied()
    }

    /// The group that `band` has become part of, or else itself.
    fn successor(&self, band: BandId) -> BandId {
        std::iter::successors(Some(band), |&it| self.cast.roll.bands[it].joined).last().unwrap_or(band)
    }
}

pub(crate) fn group_name(number: usize) -> String {
    format!("Group{number}")
}

/// The "boy" of GROUP1 BOY 3.
pub(crate) fn noun_of_member(name: &str) -> String {
    let noun = name.split_once(' ').and_then(|(_, rest)| rest.rsplit_once(' '));
    noun.map_or(ANYONE.to_owned(), |(noun, _)| noun.to_lowercase())
}

/// The genders that people of a kind have in turn. Those of a trade that is mostly of one gender are left to casting.
fn genders(kind: &Kind, library: &footlights_library::Library) -> [Option<Gender>; 2] {
    let words = || kind.adjectives.iter().chain([&kind.noun]);
    let dressed = || kind.dress.iter().find_map(|word| library.epithet.values().find(|it| it.words.has(word))?.usually);
    let told = words().find_map(|word| library.folk_called(word)?.gender(word)).or_else(dressed);
    match told {
        None if words().all(|word| library.folk_called(word).is_none_or(|folk| folk.usually.is_none())) => {
            [Some(Gender::Female), Some(Gender::Male)]
        }
        _ => [told; 2],
    }
}
