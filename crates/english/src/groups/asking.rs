//! Turns what groups are bidden to do into intents, and keeps up with which of them are on stage.

use footlights_library::action::Kind;
use footlights_library::crowd::Regrouping;
use footlights_script::Form;
use footlights_world::{Doing, Ensemble, Group, Intent, Origin, Reference, Request, Route, Site, Timing};

use super::bidding::{Bidding, STAND, WALK};
use super::phrase::Whom;
use super::roll::BandId;
use super::sites::Spot;
use crate::ActionReport;
use crate::cast::RoleId;
use crate::direction::Passage;
use crate::meaning::{Deed, Target};
use crate::presence::Whereabouts;
use crate::scene::Reader;

/// More than this many names make no name for a group.
const MOST_NAMES: usize = 3;
const EVERYONE: &str = "Everyone";
/// The behaviour that leaves nobody on stage.
const DISPERSE: &str = "disperse";

impl Reader<'_> {
    /// Asks for a deed that its actors do as a group. Returns `false` if there is no such group.
    pub(crate) fn ask_group(
        &mut self,
        deed: &Deed,
        words: &str,
        timing: Timing,
        origin: Origin,
        passage: &mut Passage,
    ) -> bool {
        let Some(bidding) = &deed.bidding else { return false };
        let (groups, named): (Vec<RoleId>, Vec<RoleId>) = deed.actors.iter().partition(|actor| actor.is_group());
        let is_entering = bidding.route == Route::On;
        let bands: Option<Vec<_>> = groups.iter().map(|&role| self.bands(role, is_entering, origin)).collect();
        let Some(mut bands) = bands.map(|bands| bands.concat()) else { return false };
        bands.dedup();
        named.iter().for_each(|&role| self.bring_on(role, origin));
        let setting = &bidding.setting;
        self.note_place(setting);
        let mut partner = setting.partner.as_ref().and_then(|partner| self.provide(partner, false, origin));
        if partner.is_none() && setting.partner.as_ref().and_then(Target::person).is_some() {
            return false;
        }
        let [from, to] = [&setting.from, &setting.to].map(|spot| self.site(spot.as_ref()?, origin));

        let target = match &partner {
            Some(Reference::Group(Group { name, .. }) | Reference::Person(name)) => Some(name.clone()),
            _ => setting.partner.as_ref().or(setting.to.as_ref().map(Spot::landmark)).and_then(|it| self.name_of(it)),
        };
        let target = target.filter(|_| !matches!(deed.kind, Kind::Gesture | Kind::Emote | Kind::Manner));
        let actors = bands.iter().flat_map(|&band| self.group(band).members).chain(self.cast.names_of(&named));
        let report =
            |actor| ActionReport { actor: Some(actor), kind: deed.kind, target: target.clone(), to: None, away: false };
        passage.actions.extend(actors.map(report));

        let is_pair = bands.len() == 2 && named.is_empty() && partner.is_none();
        if is_pair && (bidding.is_mutual || bidding.regrouping.is_some_and(|(it, _)| it == Regrouping::Join)) {
            partner = bands.pop().map(|other| {
                self.find_group(self.cast.roll.bands[other].role, origin);
                Reference::Group(self.group(other))
            });
        }
        let (distance, angle) = self.cues.keeping;
        let ensemble = Ensemble {
            partner,
            from,
            to,
            route: bidding.route,
            distance,
            angle,
            manner: deed.manner.clone(),
            is_lasting: bidding.is_lasting,
            words: words.to_owned(),
            ..Ensemble::new(Group::default(), bidding.doing.clone())
        };
        let timing = match self.timing_of(bidding, &bands, &named, timing, origin) {
            Timing::After | Timing::Already if !bidding.is_sequel && self.answers_the_last(&ensemble) => Timing::With,
            timing => timing,
        };
        match bidding.regrouping {
            Some((Regrouping::Split, parts)) => return self.split(&bands, parts, ensemble, timing, origin),
            Some((Regrouping::Join, _)) => return self.join(&bands, &named, ensemble, timing, origin),
            None if bidding.route == Route::Within && matches!(bidding.doing, Doing::Together(_)) => {
                self.issue(&bands, &named, ensemble, timing, origin);
            }
            // Each comes, goes or does it from where it is.
            None => {
                for (place, &band) in bands.iter().enumerate() {
                    self.issue(
                        &[band],
                        if place == 0 { &named } else { &[] },
                        ensemble.clone(),
                        if place > 0 && timing != Timing::Already { Timing::With } else { timing },
                        origin,
                    );
                }
            }
        }
        true
    }

    /// Sees that a group which is only spoken of is there. If it is new, it has been all along.
    pub(crate) fn find_group(&mut self, role: RoleId, origin: Origin) {
        if self.is_present(role) {
            return;
        }
        if let Some(band) = self.band(role, false, origin).filter(|&it| self.cast.roll.bands[it].doing.is_none()) {
            self.discover_band(band, origin);
        }
    }

    /// The same for a group's partner. One that prose has only now thought of is brought on by the stage.
    pub(super) fn introduce_group(&mut self, role: RoleId, origin: Origin) {
        let is_known = self.groups.parties.get(&role).is_none_or(|party| party.whom == Whom::Known);
        if self.script.form != Form::Prose || (is_known && self.has_begun()) {
            return self.find_group(role, origin);
        }
        if let Some(band) = (!self.is_present(role)).then(|| self.band(role, false, origin)).flatten() {
            self.cast.roll.bands[band].is_on = true;
        }
    }

    /// Sends off those who came on with someone who has now left.
    pub(crate) fn dismiss_retinues(&mut self) {
        let Some(origin) = self.reading.intents.last().map(|intent| intent.origin) else { return };
        let is_left = |&&band: &&BandId| {
            let band = &self.cast.roll.bands[band];
            let has_left = |leader| self.presence.whereabouts(leader) == Whereabouts::Gone;
            band.is_on && !band.members.is_empty() && band.leader.is_some_and(has_left)
        };
        for band in self.groups.seen.iter().filter(is_left).copied().collect::<Vec<_>>() {
            let exit =
                Ensemble { route: Route::Off, ..Ensemble::new(Group::default(), Doing::Together(WALK.to_owned())) };
            self.issue(&[band], &[], exit, Timing::With, origin);
        }
    }

    pub(super) fn discover_band(&mut self, band: BandId, origin: Origin) {
        let mut stand =
            Ensemble { is_lasting: true, ..Ensemble::new(self.group(band), Doing::Together(STAND.to_owned())) };
        let entry = &mut self.cast.roll.bands[band];
        stand.manner.feeling.clone_from(&entry.feeling);
        (entry.is_on, entry.doing) = (true, Some(Ensemble { group: Group::default(), ..stand.clone() }));
        self.groups.found.push(Intent::new(Request::Ensemble(Box::new(stand)), Timing::Already, origin));
    }

    /// What goes on is so from the start until something has happened, and after that goes on with it.
    fn timing_of(&self, bidding: &Bidding, bands: &[BandId], named: &[RoleId], told: Timing, origin: Origin) -> Timing {
        let last = self.reading.intents.last();
        let is_busy = last.is_some_and(|last| match &last.request {
            Request::Ensemble(last) if last.doing.name() == STAND && last.is_lasting => false,
            Request::Ensemble(last) => {
                bands.iter().any(|&band| self.cast.roll.bands[band].name == last.group.name)
                    || named.iter().any(|&role| last.group.members.iter().any(|it| it == self.cast.name(role)))
            }
            _ => false,
        });
        let was_bidden = bands.iter().any(|&band| self.cast.roll.bands[band].history.iter().any(|it| it != STAND));
        let follows_passage =
            last.is_some_and(|last| last.origin.span == origin.span) && bidding.route != Route::Within;
        match told {
            _ if follows_passage => Timing::With,
            _ if bidding.is_sequel || (is_busy && told != Timing::With) => Timing::After,
            _ if bidding.is_lasting && !self.has_begun() && !was_bidden => Timing::Already,
            _ if bidding.is_lasting && (self.has_begun() || told == Timing::With) => Timing::With,
            Timing::After if bidding.is_parallel => Timing::With,
            told => told,
        }
    }

    /// Those who follow or watch others do not wait until they have finished.
    fn answers_the_last(&self, asked: &Ensemble) -> bool {
        let Some(last) = self.reading.intents.last() else { return false };
        match (&last.request, &asked.partner) {
            (Request::Ensemble(theirs), Some(Reference::Group(partner))) => {
                theirs.group.name == partner.name && last.timing != Timing::Already
            }
            (Request::Act(act), Some(Reference::Person(partner))) => {
                let walks = self.kind_of(act) == Some(Kind::Move);
                walks && act.actor.as_ref() == Some(partner) && self.lexicon.glossary.is_journey(asked.doing.name())
            }
            _ => false,
        }
    }

    /// Whether anything has happened yet, as opposed to being so.
    pub(crate) fn has_begun(&self) -> bool {
        let is_event =
            |intent: &Intent| intent.timing != Timing::Already && !matches!(intent.request, Request::Caption(_));
        self.reading.intents.iter().rev().any(is_event)
    }

    /// Asks some groups and some named people to do one thing together.
    fn issue(&mut self, bands: &[BandId], named: &[RoleId], mut asked: Ensemble, mut timing: Timing, origin: Origin) {
        let groups: Vec<Group> = bands.iter().map(|&band| self.group(band)).collect();
        let mut names: Vec<&str> =
            named.iter().map(|&role| self.cast.name(role)).chain(groups.iter().map(|it| &*it.name)).collect();
        let name = match names.pop() {
            Some(last) if names.is_empty() => last.to_owned(),
            Some(last) if names.len() < MOST_NAMES => format!("{} and {last}", names.join(", ")),
            _ => EVERYONE.to_owned(),
        };
        let members = self.cast.names_of(named).into_iter().chain(groups.into_iter().flat_map(|group| group.members));
        let is_partner = |name: &String| matches!(&asked.partner, Some(Reference::Person(partner)) if partner == name);
        let group = Group { name, members: members.filter(|name| !is_partner(name)).collect() };
        if timing == Timing::With && self.add_to_passage(&group, &asked, origin) {
            return;
        }
        if let Some(stand) = self.take_back_standing(&group, origin) {
            let Request::Ensemble(standing) = stand.request else { return };
            asked.to = asked.to.or(standing.to);
            timing = if asked.is_lasting || stand.timing != Timing::Already { stand.timing } else { Timing::After };
        }
        self.share_site(&group, &asked, origin);
        // "The women who have come in" do not do so again.
        if asked.route == Route::On && named.is_empty() && bands.iter().all(|&band| self.cast.roll.bands[band].is_on) {
            if asked.to.is_none() {
                return;
            }
            asked.route = Route::Within;
        }
        let is_severally = matches!(asked.doing, Doing::Severally(_));
        for &band in bands {
            let entry = &mut self.cast.roll.bands[band];
            entry.feeling = asked.manner.feeling.take().or(entry.feeling.take());
            asked.manner.feeling.clone_from(&entry.feeling);
            let is_new = entry.doing.is_none() && !entry.is_on;
            let comes_on = matches!(asked.route, Route::On | Route::Past) || asked.from.is_some();
            // Prose brings people in by speaking of them, but "the crowd cheers" in a script has them there already.
            let was_there = (self.script.form != Form::Prose && !self.lexicon.glossary.is_journey(asked.doing.name()))
                || asked.route == Route::Off;
            if is_new && !comes_on && was_there && timing != Timing::Already {
                self.discover_band(band, origin);
            } else if !entry.is_on && !is_new && asked.route == Route::Within {
                asked.route = Route::On;
            }
        }
        let leader = self.entrant(origin).filter(|_| asked.route == Route::On && self.script.form == Form::Play);
        for &band in bands {
            let entry = &mut self.cast.roll.bands[band];
            entry.is_on = matches!(asked.route, Route::Within | Route::On) && asked.doing.name() != DISPERSE;
            entry.leader = leader.or(entry.leader.filter(|_| asked.route != Route::On));
            if !entry.history.iter().any(|it| it == asked.doing.name()) {
                entry.history.push(asked.doing.name().to_owned());
            }
            if !is_severally || entry.doing.is_none() {
                entry.doing = Some(asked.clone());
            }
        }
        named.iter().for_each(|&role| self.presence.seat(role, false));
        self.reading.intents.push(Intent::new(
            Request::Ensemble(Box::new(Ensemble { group, ..asked })),
            timing,
            origin,
        ));
    }

    /// Those who "enter, marching" or "run past, screaming" are not stopped on their way. Returns `true` for such.
    fn add_to_passage(&mut self, group: &Group, asked: &Ensemble, origin: Origin) -> bool {
        let Some(Intent { request: Request::Ensemble(last), origin: before, .. }) = self.reading.intents.last_mut()
        else {
            return false;
        };
        let (library, name) = (self.lexicon.library, asked.doing.name());
        let is_same_sentence = before.id == origin.id && before.span.start >= self.cues.sentence_start;
        if !is_same_sentence || last.group != *group || last.route == Route::Within || asked.route != Route::Within {
            return false;
        }
        let own = match asked.doing {
            Doing::Together(_) => library.behaviour.get(name).and_then(|behaviour| behaviour.feeling.clone()),
            Doing::Severally(_) => library.action.get(name).and_then(|action| action.feeling.clone()),
        };
        last.manner.feeling = last.manner.feeling.take().or(asked.manner.feeling.clone()).or(own);
        match asked.doing {
            Doing::Together(_) if self.lexicon.glossary.is_journey(name) => last.doing.clone_from(&asked.doing),
            // What is done in one place is done where they come on to.
            Doing::Together(_) if last.route == Route::On => {
                (last.doing, last.partner, last.is_lasting) = (asked.doing.clone(), asked.partner.clone(), true);
            }
            _ => {}
        }
        last.to = last.to.take().or(asked.to.clone());
        true
    }

    /// Those who "kneel and pray by the grave" kneel there.
    fn share_site(&mut self, group: &Group, asked: &Ensemble, origin: Origin) {
        let is_stationary =
            |it: &Ensemble| it.route == Route::Within && !self.lexicon.glossary.is_journey(it.doing.name());
        if let Some(Intent { request: Request::Ensemble(last), origin: before, .. }) = self.reading.intents.last_mut()
            && before.id == origin.id
            && before.span.start >= self.cues.sentence_start
            && (last.group == *group && last.to.is_none() && is_stationary(last) && is_stationary(asked))
        {
            last.to.clone_from(&asked.to);
        }
    }

    /// In "there are some boys by the tree, dancing", they do not stand there first.
    fn take_back_standing(&mut self, group: &Group, origin: Origin) -> Option<Intent> {
        self.reading.intents.pop_if(|last| {
            let is_standing = |it: &Ensemble| it.group == *group && it.doing.name() == STAND && it.is_lasting;
            last.origin.id == origin.id
                && last.origin.span.start >= self.cues.sentence_start
                && matches!(&last.request, Request::Ensemble(it) if is_standing(it))
        })
    }

    /// The first named person whom the sentence of `origin` has brought on.
    fn entrant(&self, origin: Origin) -> Option<RoleId> {
        let own = self
            .reading
            .intents
            .iter()
            .rev()
            .take_while(|it| it.origin.id == origin.id && it.origin.span.start >= self.cues.sentence_start);
        let entrances = own.filter_map(|intent| match &intent.request {
            Request::Act(act) if self.kind_of(act) == Some(Kind::Enter) => self.cast.person(act.actor.as_ref()?),
            _ => None,
        });
        entrances.last()
    }

    /// The first part stays as it was, and each of the others walks off to ground of its own.
    fn split(&mut self, bands: &[BandId], parts: usize, asked: Ensemble, mut timing: Timing, origin: Origin) -> bool {
        let &[band] = bands else { return false };
        self.find_group(self.cast.roll.bands[band].role, origin);
        let members = self.cast.roll.bands[band].members.clone();
        if !(2..=members.len()).contains(&parts) {
            let message = format!(
                "{} has {} people, and cannot be split into {parts}",
                self.cast.roll.bands[band].name,
                members.len()
            );
            self.reading.diagnostics.push(footlights_script::Diagnostic::warning(origin.span, message));
            return false;
        }
        for part in 1..parts {
            let start = |part: usize| (members.len() * part).div_ceil(parts);
            let new = self.split_off(members[start(part)..start(part + 1)].to_vec());
            self.issue(&[new], &[], Ensemble { is_lasting: false, ..asked.clone() }, timing, origin);
            timing = Timing::With;
        }
        true
    }

    /// The newcomers go over to a group, and take up whatever it is doing.
    fn join(&mut self, bands: &[BandId], named: &[RoleId], asked: Ensemble, timing: Timing, origin: Origin) -> bool {
        let Some(partner) = asked.partner.clone() else { return false };
        let is_host =
            |band: &BandId| matches!(&partner, Reference::Group(it) if it.name == self.cast.roll.bands[*band].name);
        let host = self.groups.seen.iter().copied().find(is_host);
        if host.is_some_and(|host| bands.contains(&host)) {
            return false;
        }
        let walk = Ensemble { partner: None, to: Some(Site::Near(partner)), is_lasting: false, ..asked.clone() };
        let timing = if timing == Timing::Already { Timing::After } else { timing };
        self.issue(bands, named, walk, timing, origin);
        let Some(host) = host else { return true };
        for &band in bands {
            let members = std::mem::take(&mut self.cast.roll.bands[band].members);
            self.cast.roll.bands[band].joined = Some(host);
            self.cast.roll.bands[host].members.extend(members);
        }
        let is_settled = |it: &Ensemble| {
            it.route == Route::Within
                && matches!(it.doing, Doing::Together(_))
                && !self.lexicon.glossary.is_journey(it.doing.name())
        };
        let doing = self.cast.roll.bands[host].doing.clone().filter(is_settled);
        let doing = doing.unwrap_or_else(|| Ensemble::new(Group::default(), Doing::Together(STAND.to_owned())));
        self.issue(
            &[host],
            named,
            Ensemble { from: None, is_lasting: true, words: asked.words, ..doing },
            Timing::OnArrival,
            origin,
        );
        true
    }

    /// What a report calls someone or something.
    pub(crate) fn name_of(&self, target: &Target) -> Option<String> {
        match target.person() {
            Some(role) if role.is_group() => self.group_meant(role).map(|group| group.name),
            Some(role) => Some(self.cast.name(role).to_owned()),
            None => target.words.clone(),
        }
    }
}
