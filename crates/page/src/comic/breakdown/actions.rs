//! The panels that show something done.

use std::collections::BTreeSet;

use footlights_camera::Highlight;
use footlights_world::{CameraCall, Cause, Origin, PersonId, Step, Target, Time};

use super::{MOST_BALLOONS, Moment, SOON, Writer};
use crate::comic::parcel::{Source, sentence_of, written};

impl<'a> Writer<'a, '_> {
    pub(super) fn action(&self, highlight: &Highlight) -> Option<Moment<'a>> {
        let sort = self.library.panel.values().find(|sort| sort.situations.contains(&highlight.situation));
        let mut moment =
            Moment::new(sort.unwrap_or(self.sort("business")), highlight.instant, highlight.subjects.clone());
        // The steps that only lead up to an action, or make a better stage picture, happen in the gutter.
        let is_asked_for = |step: &&Step| {
            (step.start..=step.end).contains(&highlight.instant)
                && matches!(step.cause, Cause::Direction | Cause::Pin | Cause::Player)
        };
        let is_told = moment.people().take(1).all(|who| self.tracks.part(who).steps.iter().any(is_asked_for));
        if moment.is(self.sort("talk")) || highlight.intensity < moment.sort.least || !(is_told || moment.sort.unbidden)
        {
            return None;
        }
        if moment.sort.inset {
            moment.subjects.truncate(1);
        }
        Some(Moment {
            intensity: highlight.intensity,
            is_action: true,
            start: highlight.start,
            end: highlight.end,
            ..moment
        })
    }

    /// A shot that the writer asks for has a panel, even if nothing is said or done in it.
    pub(super) fn called_for(&self, call: &CameraCall) -> Option<Moment<'a>> {
        let is_of_a_thing = call.subjects.first().is_some_and(|chief| chief.thing().is_some());
        let is_spoken = self.scene().lines.iter().any(|line| line.start < call.end && line.end > call.start);
        let sort = self.sort(if is_of_a_thing { "detail" } else { "called" });
        let moment = Moment::new(sort, call.start.towards(call.end, 0.5), call.subjects.clone());
        (is_of_a_thing || !is_spoken).then_some(Moment { is_action: true, ..moment })
    }

    /// Each new thing that a group does, and each event, with no two of them close together.
    pub(super) fn spectacles(&self) -> Vec<Moment<'a>> {
        const UNDER_WAY: Time = Time::millis(4000);
        let scene = self.scene();
        let doings = scene
            .situations
            .iter()
            .filter(|it| it.origin.line > 0)
            .map(|it| (it.start, it.end, it.members.first(), "group", Some(it.origin)));
        let events = scene.incidents.iter().map(|it| (it.start, it.end, None, "event", None));
        let spectacle =
            |(start, end, member, size, origin): (Time, Time, Option<&PersonId>, &'a str, Option<Origin>)| {
                let time = start + (end - start).scaled(0.5).min(UNDER_WAY);
                let subjects = member.map(|&who| Target::Person(who)).into_iter().collect();
                // A crowd has no lines, so the sentence that directs it is its caption.
                let words = written(
                    &origin.and_then(|it| sentence_of(it, scene)).unwrap_or_default(),
                    &self.library.balloon["caption"],
                    time..time,
                );
                let words = if words.len() < MOST_BALLOONS { words } else { Vec::new() };
                Moment {
                    words,
                    size: Some(size),
                    is_action: true,
                    ..Moment::new(self.sort("spectacle"), time, subjects)
                }
            };
        let mut spectacles: Vec<_> = doings.chain(events).map(spectacle).collect();
        spectacles.sort_by_key(|moment| moment.time);
        let mut told = BTreeSet::new();
        spectacles.retain(|moment| moment.words.first().is_none_or(|parcel| told.insert(parcel.text.clone())));
        spectacles.dedup_by(|next, last| {
            next.time < last.time + UNDER_WAY && next.words.is_empty() && next.size == last.size
        });
        spectacles
    }

    /// Whether someone comes or goes side by side with the one whom the last panel shows doing so.
    fn goes_along(&self, action: &Moment) -> bool {
        let (arrival, companions) = (self.sort("arrival"), Vec::from_iter(action.people().take(1)));
        self.moments.last().is_some_and(|last| {
            last.is(arrival)
                && action.is(arrival)
                && action.start <= last.start + SOON
                && self.are_near(last.people(), &companions, last.time)
        })
    }

    /// Adds a silent panel, unless the last shows much the same.
    pub(super) fn show(&mut self, action: Moment<'a>) {
        if !self.is_rested(action.sort) {
            return;
        }
        if self.goes_along(&action) {
            let companions: Vec<_> = action.people().take(1).collect();
            return self.moments.last_mut().into_iter().for_each(|last| last.include(&companions));
        }
        let (business, narration) = (self.sort("business"), self.sort("narration"));
        let Some(last) = self.moments.last_mut().filter(|last| action.time <= last.end + SOON) else {
            return self.moments.push(action);
        };
        let is_slight = |moment: &Moment| moment.is(business) || moment.is(action.sort) && !moment.sort.slanted;
        let is_alike = last.is_action && last.subjects.first() == action.subjects.first();
        let is_told_already = (last.is(action.sort) || last.sort.slanted && action.subjects.len() > 1)
            && !action.sort.slanted
            && action.subjects.iter().all(|it| last.subjects.contains(it));
        if !action.words.is_empty() {
            self.moments.push(action);
        } else if last.is(narration) && last.words.iter().all(|parcel| parcel.source == Source::Narrator) {
            *last = Moment { words: std::mem::take(&mut last.words), ..action };
        } else if is_alike && last.words.is_empty() && is_slight(last) && action.intensity >= last.intensity {
            *last = action;
        } else if !(is_alike && action.is(business) || is_told_already) {
            self.moments.push(action);
        }
    }
}
