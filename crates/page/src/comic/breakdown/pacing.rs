//! Goes over the panels of a scene as a whole, to give it an opening, variety, a climax and an end.

use std::collections::BTreeMap;

use footlights_library::comic::Panel;
use footlights_world::{PersonId, Target, ThingId, Time, Whereabouts};

use super::{MOST_LETTERS, Moment, Noise, SOON, Writer};
use crate::comic::commentary::{Remark, Role};
use crate::comic::parcel::written;

/// A scene of fewer panels has no room to build to a climax.
const SHORTEST_BUILD: usize = 12;

impl<'a> Writer<'a, '_> {
    /// A run of one face is dull, so every other panel of it takes in the one who is listening.
    pub(super) fn vary_long_speeches(&mut self) {
        for at in 1..self.moments.len() {
            let (last, moment) = (&self.moments[at - 1], &self.moments[at]);
            let listener = moment.words.last().and_then(|parcel| parcel.line?.to);
            let listener = listener
                .filter(|&to| self.are_there(&[to], moment.time) && self.are_near(moment.people(), &[to], moment.time));
            if let Some(listener) =
                listener.filter(|_| moment.is(self.sort("talk")) && moment.subjects == last.subjects)
            {
                self.moments[at].sort = self.sort("exchange");
                self.moments[at].include(&[listener]);
            }
        }
    }

    /// Narration is over whomever or whatever it names. Failing that it is likeliest to be of whoever was last
    /// seen, who takes turns with the whole scene.
    pub(super) fn illustrate_narration(&mut self) {
        let scene = self.scene();
        for at in 1..self.moments.len() {
            let (last, moment) = (&self.moments[at - 1], &self.moments[at]);
            if !moment.is(self.sort("narration")) || moment.words.is_empty() {
                continue;
            }
            let is_there =
                |who: &PersonId| scene.company[who.0].group.is_none() && self.tracks.on_stage(*who, moment.time);
            let people = scene.everyone().filter(is_there).map(Target::Person);
            let is_in_view =
                |thing: &ThingId| matches!(self.tracks.whereabouts(*thing, moment.time), Whereabouts::Resting { .. });
            let things = (0..scene.set.things.len())
                .map(ThingId)
                .filter(is_in_view)
                .filter(|it| scene.set.things[it.0].grip.is_some());
            let words = |text: &str| {
                format!(
                    " {} ",
                    text.to_uppercase().split(|it: char| !it.is_alphanumeric()).collect::<Vec<_>>().join(" ")
                )
            };
            let told: String = moment.words.iter().map(|parcel| words(&parcel.text)).collect();
            let named = people
                .clone()
                .chain(things.map(Target::Thing))
                .filter_map(|it| Some((told.find(&words(scene.name_of(it)?))?, it)));
            let lately =
                self.moments[..at].iter().rev().take(6).find_map(|before| before.people().next().filter(is_there));
            let in_turn = || {
                lately
                    .map(Target::Person)
                    .or(people.clone().next())
                    .filter(|_| !last.is(moment.sort) || last.subjects.is_empty())
            };
            let subject = named.min_by_key(|&(place, _)| place).map(|(_, named)| named).or_else(in_turn);
            self.moments[at].subjects.extend(subject);
        }
    }

    /// Each noise goes into the panel that is nearest it in time, or else has one of its own.
    pub(super) fn sound(&mut self, noises: &[Noise<'a>]) {
        const BETWEEN_REPEATS: Time = Time::millis(8000);
        let mut heard = BTreeMap::new();
        for &noise in noises {
            if heard.insert(noise.spelt, noise.time).is_some_and(|last| noise.time < last + BETWEEN_REPEATS) {
                continue;
            }
            let apart =
                |moment: &Moment| (moment.time - noise.time).seconds().abs() - f32::from(moment.is_action) * 0.5;
            let free = self.moments.iter_mut().filter(|it| {
                it.noise.is_none()
                    && it.sort.size.is_none()
                    && apart(it) < SOON.seconds() * if it.size.is_some() { 2.0 } else { 1.0 }
            });
            match free.min_by(|one, other| apart(one).total_cmp(&apart(other))) {
                Some(moment) => moment.noise = Some(noise),
                None => {
                    let moment =
                        Moment { noise: Some(noise), ..Moment::new(self.sort("narration"), noise.time, Vec::new()) };
                    let at = self.moments.iter().position(|other| other.time > noise.time);
                    self.moments.insert(at.unwrap_or(self.moments.len()), moment);
                }
            }
        }
    }

    /// A panel with no words takes those that tell of what is done in it.
    pub(super) fn add_legends(&mut self, remarks: &[Remark]) {
        for remark in remarks {
            let Role::Legend(about) = remark.role else { continue };
            let words = written(&remark.text, &self.library.balloon["caption"], remark.start..remark.end);
            let shows_it = |moment: &&mut Moment| {
                let is_silent = moment.is_action && moment.words.is_empty() && !moment.sort.inset;
                let is_of_them = about.is_none_or(|who| moment.people().any(|shown| shown == who));
                is_silent && is_of_them && (remark.start..=remark.end).contains(&moment.time) && words.len() == 1
            };
            if let Some(moment) = self.moments.iter_mut().rfind(shows_it) {
                moment.words = words;
            }
        }
    }

    /// Its captions are the narrator's `words`, or else the scene's heading. It is of some moment after `from`.
    pub(super) fn establish(&mut self, words: &[String], from: Time) {
        let scene = self.scene();
        let first = self.moments.first().map_or(from.towards(scene.length, 0.5), |first| first.time);
        let is_peopled = |time: &Time| (0..scene.company.len()).any(|who| self.tracks.on_stage(PersonId(who), *time));
        let times = (1..40).map(|step| from + Time::millis(500 * step)).take_while(|&time| time < first);
        let time = times.filter(|&time| self.is_lit(time)).find(is_peopled).unwrap_or(first);

        let heading = words.first().map_or(place_in(&scene.heading), String::as_str);
        let mut opening = Moment::new(self.sort("establishing"), time, Vec::new());
        opening.words = written(heading, &self.library.balloon["heading"], time..time);
        opening
            .words
            .extend(words.iter().skip(1).flat_map(|it| written(it, &self.library.balloon["caption"], time..time)));
        // The first words need no panel of their own if they are narration, or if the scene is only a glimpse.
        let is_brief = self.moments.len() <= 2;
        if self.moments.first().is_some_and(|it| {
            (it.is(self.sort("narration")) || is_brief && !it.sort.slanted)
                && opening.has_room_for(&it.words, MOST_LETTERS)
        }) {
            let first = self.moments.remove(0);
            opening = Moment {
                sort: opening.sort,
                size: first.size.or(opening.size),
                words: [opening.words, first.words].concat(),
                ..first
            };
        }
        self.moments.insert(0, opening);
    }

    /// A last look at the scene, before the lights go.
    pub(super) fn conclude(&mut self, title: &str) {
        let latest = self.moments.iter().map(|moment| moment.time).max().unwrap_or_default();
        let times = (1..).map(|step| self.scene().length - Time::millis(250 * step));
        let time = times.take_while(|&time| time > latest).find(|&time| self.is_lit(time)).unwrap_or(latest);
        let words = written(title, &self.library.balloon["ending"], time..time);
        self.moments.push(Moment { words, ..Moment::new(self.sort("ending"), time, Vec::new()) });
    }

    fn is_lit(&self, time: Time) -> bool {
        let lights = self.scene().lights_at(time);
        lights.level > 0.5 && lights.curtain == 0.0
    }

    /// The most intense moments are given the most room, and the later of two that are equal.
    pub(super) fn find_climaxes(&mut self) {
        if self.moments.len() < SHORTEST_BUILD {
            return;
        }
        let mut order: Vec<usize> = (SHORTEST_BUILD / 3..self.moments.len()).collect();
        order.sort_by(|&one, &other| {
            self.moments[other].intensity.total_cmp(&self.moments[one].intensity).then(other.cmp(&one))
        });
        let mut climaxes: Vec<usize> = Vec::new();
        for at in order {
            let is_due = |sort: &&Panel| {
                self.moments[at].intensity >= sort.least && climaxes.iter().all(|other| other.abs_diff(at) > sort.rest)
            };
            if let Some(sort) = [self.sort("splash"), self.sort("climax")].into_iter().find(is_due) {
                self.moments[at].sort = sort;
                climaxes.push(at);
            }
        }
    }
}

/// A scene's heading without the INT. or EXT. that is there for a film's crew.
fn place_in(heading: &str) -> &str {
    let is_mark = |word: &str| word.split(['.', '/']).all(|it| ["INT", "EXT", "EST", "I", "E", ""].contains(&it));
    /// More would be a paragraph that was taken for a heading, and would not fit in its panel.
    const MOST_WORDS: usize = 40;
    let heading = heading.match_indices(' ').nth(MOST_WORDS - 1).map_or(heading, |(end, _)| &heading[..end]);
    match heading.split_once(' ') {
        Some((first, rest)) if first.len() > 2 && is_mark(first) => place_in(rest),
        _ => heading,
    }
}
