//! Makes a name of each noun phrase for unnamed people, where the script means them to be seen.

use std::ops::Range;

use footlights_library::words::Class;
use footlights_script::Form;

use super::amount::Amount;
use super::phrase::{ANYONE, Kind, Party, Scanner, Whom};
use crate::cast::RoleId;
use crate::morphology;
use crate::presence::Whereabouts;
use crate::scene::Reader;
use crate::term::{Name, Term};
use crate::token::{APOSTROPHE_S, Token};
use crate::traffic::MOST_EXTRAS;

impl<'l> Reader<'l> {
    /// `terms` with those phrases made names, if there are any. `tokens` are what the terms were made from.
    pub(crate) fn recognise_groups(&mut self, tokens: &[Token], terms: &[Term<'l>]) -> Option<Vec<Term<'l>>> {
        let found = self.parties(tokens, terms);
        let has_group = found.iter().any(|(party, _)| !party.is_single);
        let (mut named, mut next, mut follows_group) = (Vec::new(), 0, false);
        for (party, run) in found {
            let (before, after) = (terms[..run.start].last(), terms.get(run.end));
            // "The people in this scene are Ada and Ben".
            let are_named = party.whom == Whom::Known
                && terms[run.end - 1].is(Class::Company)
                && terms[run.end..].windows(2).any(|pair| pair[0].is(Class::Be) && pair[1].name.is_some());
            let name = if are_named {
                None
            } else if party.is_single {
                let is_wanted = match self.script.form {
                    Form::Prose => {
                        has_group
                            || next > 0
                            || leads_verb(after)
                            || (before.is_none() && after.is_some_and(|it| it.is(Class::And)))
                    }
                    Form::Screenplay => follows_group,
                    Form::Play => false,
                };
                (is_wanted && !describes(&terms[..run.start])).then(|| self.stranger(&party)).flatten().map(Name::Role)
            } else if party.portion == Some(Amount::Exactly(1.0)) {
                self.single_out_member(&party).map(Name::Role)
            } else if self.is_meant_as_group(&party, before, after, follows_group) {
                follows_group = !self.discourse.has_entrance;
                let role = self.cast.stand_in_for_group();
                self.groups.parties.insert(role, party);
                Some(Name::Group(role))
            } else {
                None
            };
            if name.is_some() {
                named.extend_from_slice(&terms[next..run.start]);
                let range = terms[run.start].range.start..terms[run.end - 1].range.end;
                named.push(Term {
                    range,
                    name,
                    entry: self.lexicon.entry(""),
                    area: None,
                    ..terms[run.end - 1].clone()
                });
                next = run.end;
            }
        }
        (next > 0).then(|| [&named, &terms[next..]].concat())
    }

    /// Each phrase, with the terms that it takes. None has the name of a role in it.
    fn parties(&self, tokens: &[Token], terms: &[Term]) -> Vec<(Party, Range<usize>)> {
        let (mut found, mut first, mut is_subject) = (Vec::new(), 0, true);
        while let Some(term) = terms.get(first) {
            let at = tokens.partition_point(|token| token.range.start < term.range.start);
            let mut scanner = Scanner { lexicon: self.lexicon, tokens, at, is_subject };
            // Passers-by take no directions, so "everyone" among them needs a crowd that does.
            let is_everyone = term.is(Class::Everyone)
                && !term.is(Class::Determiner)
                && self.bustle.is_some()
                && self.everyone().is_empty();
            if is_everyone && self.script.form == Form::Prose {
                found.push((Party::crowd(self.lexicon), first..first + 1));
                first += 1;
                continue;
            }
            let party = scanner.party().and_then(|party| {
                let end = tokens[scanner.at - 1].range.end;
                let last = terms[first..].iter().position(|term| term.range.end == end)?;
                let run = first..first + last + 1;
                terms[run.clone()].iter().all(|term| term.role().is_none()).then_some((party, run))
            });
            let links = [Class::Then, Class::While, Class::Meanwhile, Class::When, Class::Summons];
            let is_verb = party.is_none() && (term.entry.verb.is_some() || term.is(Class::Be));
            is_subject = term.shape.is_punctuation()
                || term.is_any(&links)
                || term.word.starts_with("there ")
                || (is_subject && !is_verb);
            first = party.as_ref().map_or(first + 1, |(_, run)| run.end);
            found.extend(party);
        }
        found
    }

    fn is_meant_as_group(
        &self,
        party: &Party,
        before: Option<&Term>,
        after: Option<&Term>,
        follows_group: bool,
    ) -> bool {
        if before.is_some_and(|word| word.is(Class::No) || word.word == "like" || word.word == "of") {
            return false;
        }
        // "In procession" and "into two groups" tell how.
        let is_how = party.whom == Whom::Bare && party.kinds.iter().all(|kind| kind.word.is_empty());
        let is_parts =
            party.collective.as_deref() == Some("groups") && party.kinds.iter().all(|kind| kind.word.is_empty());
        if (is_how || is_parts) && before.is_some_and(|word| word.word == "in" || word.word == "into") {
            return false;
        }
        // To a play, the audience is the one in the theatre.
        let is_audience = party
            .collective
            .iter()
            .chain(party.kinds.iter().map(|kind| &kind.word))
            .any(|word| self.lexicon.entry(word).is(Class::Audience));
        if is_audience && party.whom == Whom::Known && (self.script.form == Form::Play || !leads_verb(after)) {
            return false;
        }
        let is_summoned = before.is_some_and(|word| word.is_any(&[Class::Summons, Class::Preposition, Class::And]));
        // "Guards the door" and "Ada nurses him" have verbs.
        if let (Whom::Bare, [Kind { word, adjectives, .. }]) = (party.whom, &party.kinds[..])
            && adjectives.is_empty()
            && self.lexicon.entry(word).verb.is_some()
            && (!(is_summoned || leads_verb(after)) || after.is_some_and(|next| next.is(Class::Determiner)))
        {
            return false;
        }
        let is_prose = self.script.form == Form::Prose;
        match party.whom {
            Whom::Numbered(_) => true,
            Whom::Others if !is_prose => self.groups.split.is_some(),
            Whom::Them if !is_prose => follows_group || self.group_in_mind(&[]).is_some(),
            Whom::Them | Whom::Others => follows_group || !self.groups.seen.is_empty(),
            Whom::Known | Whom::Bare if self.is_there(party) => true,
            _ => self.may_be_new(party, before.is_some_and(|word| word.word == APOSTROPHE_S)),
        }
    }

    /// Whether a phrase is for people who are yet to be cast, and not for some of those who have been.
    fn may_be_new(&self, party: &Party, is_owned: bool) -> bool {
        let library = self.lexicon.library;
        let folk = || party.kinds.iter().map(|kind| library.folk_called(&kind.noun));
        let is_few = matches!(party.amount, Some(Amount::Exactly(count)) if count <= MOST_EXTRAS as f64);
        // The "two girls" who come in may be the very ones who are about to speak.
        let unseen = self.cast.speaking.iter().filter(|&&role| self.presence.whereabouts(role) == Whereabouts::Unseen);
        let is_cast = party.kinds.iter().any(|kind| {
            let members = self.cast.members_of(&kind.word);
            let is_anyone = self.lexicon.entry(&kind.noun).is(Class::Anyone) || kind.noun == ANYONE;
            let could_be = |role: &&RoleId| self.could_be_of(**role, library.gender_of(&kind.noun));
            members.iter().any(|role| self.cast.speaking.contains(role) || self.presence.is_on(*role))
                || self.traffic.has_come_on_as(&kind.word)
                || (is_few && (!members.is_empty() || (is_anyone && unseen.clone().filter(could_be).nth(1).is_some())))
                || library.animal_called(&kind.noun).is_some()
        });
        let is_crowd = !is_few && self.is_numerous(party);
        let is_known = party.whom == Whom::Known || is_owned;
        if self.script.form == Form::Prose {
            let is_like = |role: &&RoleId| {
                party.kinds.iter().any(|kind| {
                    let gender =
                        library.gender_of(&kind.noun).filter(|_| self.lexicon.entry(&kind.noun).is(Class::Anyone));
                    self.cast.is_called(**role, &kind.noun) || (gender.is_some() && self.cast.gender(**role) == gender)
                })
            };
            let are_pets = party.kinds.iter().any(|kind| library.animal_called(&kind.noun).is_some());
            return !is_known || (!are_pets && self.presence.on_stage().iter().filter(is_like).nth(1).is_none());
        }
        // A play's "the children" and "the ladies" are in its cast list, and so are "the family" and "the group".
        let has_calling = folk().all(|folk| folk.is_some_and(|folk| folk.calling.is_some() && !folk.title));
        let is_vague =
            party.kinds.iter().all(|kind| kind.word.is_empty()) && !party.amount.is_some_and(|it| self.is_many(it));
        match is_known {
            true if is_vague => has_calling || party.collective.as_deref() == Some("police"),
            true => is_crowd || (has_calling && !is_cast),
            false => is_crowd || !(is_cast || folk().any(|folk| folk.is_some_and(|folk| folk.kin))),
        }
    }

    /// Whether a phrase is for more people than a script would name.
    pub(super) fn is_numerous(&self, party: &Party) -> bool {
        let comes_in_crowds =
            |kind: &Kind| self.lexicon.library.folk_called(&kind.noun).is_some_and(|folk| folk.numerous);
        party.amount.is_some_and(|amount| self.is_many(amount))
            || party.collective.is_some()
            || party.kinds.iter().any(comes_in_crowds)
    }

    /// The role for "a tall man", or for a "the guard" whom nobody in the scene could be.
    fn stranger(&mut self, party: &Party) -> Option<RoleId> {
        let kind =
            party.kinds.first().filter(|kind| self.lexicon.library.folk_called(&kind.noun).is_none_or(|it| !it.kin))?;
        if party.whom == Whom::Known {
            let earlier = self.groups.strangers.iter().rfind(|&&role| self.cast.is_called(role, &kind.noun));
            let is_anyone = self.lexicon.entry(&kind.noun).is(Class::Anyone) || kind.noun == ANYONE;
            let gender = self.lexicon.library.gender_of(&kind.noun);
            let could_be = |&role: &RoleId| {
                let is_described =
                    self.looks.get(&role).is_some_and(|looks| looks.iter().any(|it| it.contains(&kind.noun)));
                let is_such = self.could_be_of(role, gender);
                is_described || self.cast.is_called(role, &kind.noun) || (is_anyone && is_such)
            };
            let mut known = self.presence.company().iter().chain(&self.cast.speaking).chain(self.looks.keys());
            if earlier.is_some() || known.any(could_be) || self.script.form != Form::Prose {
                return earlier.copied();
            }
        }
        let role = self.cast.engage(&kind.noun)?;
        self.describe(role, &kind.phrase());
        self.groups.strangers.push(role);
        Some(role)
    }
}

fn leads_verb(next: Option<&Term>) -> bool {
    let is_verb = |word: &Term| word.entry.verb.is_some_and(|(_, form)| form != morphology::Form::Gerund);
    next.is_some_and(|word| is_verb(word) || word.is_any(&[Class::Be, Class::Have]))
}

/// Whether a noun after these terms only says what someone is: "Ada is a nurse", "Ada, a tall woman, sits".
fn describes(before: &[Term]) -> bool {
    match before {
        [.., name, comma] if comma.shape.is_punctuation() => name.name.is_some(),
        [.., word] => {
            (word.is(Class::Be) && !word.word.starts_with("there")) || word.word == "like" || word.word == "as"
        }
        [] => false,
    }
}
