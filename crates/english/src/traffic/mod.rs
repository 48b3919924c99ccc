//! Makes entrances and exits add up, where the words of one direction do not say who is meant.
//!
//! The grammar reads a direction by itself. This reads its formulas (`movement`) in the light of the rest of the scene
//! (`outlook`), settles who comes, goes and stays (`verdict`), and amends what the grammar asked for. In modern plays,
//! which have few formulas, `hindsight` supplies the exits that turn out to have been left out.

mod hindsight;
mod movement;
mod outlook;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_script::{Form, LineId, Scene, Text};
use footlights_world::{Act, Intent, Origin, Request, Timing};

use crate::cast::RoleId;
use crate::direction::Standing;
use crate::scene::Reader;
use crate::token::tokenize;
use crate::{ActionReport, DirectionReport};
use movement::{Movement, Way};
use outlook::{Outlook, Sign};
pub(crate) use verdict::MOST_EXTRAS;
use verdict::Verdict;

/// The actions that bring someone on and take them off.
pub(crate) const ENTER: &str = "enter";
pub(crate) const EXIT: &str = "exit";

/// A sentence of no more words than this says nothing but who comes or goes.
const LONGEST_FORMULA: usize = 6;

#[derive(Default)]
pub(crate) struct Traffic {
    outlook: Outlook,
    /// Those who came on under each noun that is not their name.
    bearers: BTreeMap<String, BTreeSet<RoleId>>,
    /// They lie where they fell until somebody takes them off.
    pub dead: BTreeSet<RoleId>,
    /// Those whose last words were heard from off stage.
    pub heard_off: BTreeSet<RoleId>,
    /// Where in the source the direction that is being read ends.
    offset: u32,
}

impl Traffic {
    /// Whether `role` has to be on stage after the direction that is being read, with no entrance to come first.
    pub fn is_needed(&self, role: RoleId) -> bool {
        self.outlook.next_sign(role, self.offset) == Some(Sign::There)
    }

    /// Whether any of the cast have come on under a noun that is not their name.
    pub fn has_come_on_as(&self, noun: &str) -> bool {
        self.bearers.get(noun).is_some_and(|bearers| !bearers.is_empty())
    }

    /// Whether a voice off that is heard once more, at `offset`, has no need to come on for that.
    pub fn stays_off(&self, role: RoleId, offset: u32) -> bool {
        self.heard_off.contains(&role) && self.outlook.next_sign(role, offset).is_none_or(|sign| sign == Sign::Enters)
    }
}

/// How much had been read before a direction.
#[derive(Clone, Copy)]
struct Mark {
    intents: usize,
    directions: usize,
    diagnostics: usize,
}

impl Reader<'_> {
    /// Looks through a play's scene before it is read.
    pub(crate) fn look_ahead(&mut self, scene: &Scene) {
        if self.script.form != Form::Play {
            return;
        }
        // In the French manner, the heading lists who is there: "SCENE II.--ADA, BEN."
        let tokens = tokenize(&scene.heading, self.lexicon);
        let mut listed = Vec::new();
        for phrase in
            tokens.rsplit(|token| token.shape.is_punctuation() || token.word == "and").filter(|it| !it.is_empty())
        {
            let Some((role, _)) = self.cast.named_by(phrase).filter(|&(_, length)| length == phrase.len()) else {
                break;
            };
            listed.push(role);
        }
        listed.into_iter().rev().for_each(|role| self.presence.discover(role));
        self.presence.settle();
        if !self.habits.is_foreign {
            self.traffic.outlook = Outlook::of(scene, self.lexicon, &self.cast, self.habits);
        }
    }

    /// Reads a direction, and sees that it leaves the right people on stage.
    pub(crate) fn follow_direction(&mut self, id: LineId, text: &Text, standing: Standing) {
        if self.habits.is_foreign {
            return self.caption_whole(id, text, standing);
        }
        if self.script.form != Form::Play {
            return self.read_direction(id, text, standing);
        }
        self.traffic.offset = text.span().end;
        let movements = self.traffic.outlook.take_movements(text);
        if self.habits.opens_bare
            && self.roll_calls.is_empty()
            && movements.iter().any(|it| it.way == Way::On && it.party.shown.is_empty())
        {
            self.presence.empty();
        }
        let verdicts = self.judge(&movements);
        let before = self.presence.on_stage().to_vec();
        let (intents, directions) = (self.reading.intents.len(), self.reading.directions.len());
        let mark = Mark { intents, directions, diagnostics: self.reading.diagnostics.len() };

        self.read_direction(id, text, standing);

        self.note_deaths(text, mark);
        if self.habits.opens_bare {
            let is_early = |role: &RoleId| self.traffic.outlook.next_sign(*role, text.span().end) == Some(Sign::Enters);
            let newcomers =
                self.presence.on_stage().iter().filter(|role| !before.contains(role) && !verdicts.contains_key(role));
            for role in newcomers.copied().filter(is_early).collect::<Vec<_>>() {
                self.unask(role, None, mark);
                self.presence.retract(role);
            }
        }
        let mut verdicts: Vec<_> = verdicts.into_iter().collect();
        verdicts.sort_by_key(|&(_, (_, index))| index);
        for (role, (verdict, index)) in verdicts {
            let origin = self.origin(id, text, movements[index].sentence.clone());
            let is_amended = match verdict {
                Verdict::Comes => self.see_on(role, origin, mark),
                Verdict::Goes => self.see_off(role, origin, mark),
                Verdict::Stays => before.contains(&role) && self.keep_on(role, mark),
            };
            if is_amended {
                self.count_as_read(&movements[index], text, mark);
            }
        }
        if !self.habits.opens_bare {
            self.explain_entrances(&before, self.origin(id, text, 0..text.as_str().len()), mark);
        }
        self.presence.settle();
    }

    /// Shows a direction that is in another language.
    fn caption_whole(&mut self, id: LineId, text: &Text, standing: Standing) {
        if standing == Standing::Setting {
            return;
        }
        let (words, origin) = (text.as_str().to_owned(), self.origin(id, text, 0..text.as_str().len()));
        self.reading.intents.push(Intent::new(Request::Caption(words.clone()), Timing::After, origin));
        self.reading.directions.push(DirectionReport {
            line: origin.line,
            end_line: self.script.source.line_of(origin.span.end.saturating_sub(1)),
            offset: origin.span.start,
            text: words.clone(),
            actions: Vec::new(),
            camera: Vec::new(),
            unread: vec![words],
            unknown: Vec::new(),
        });
    }

    fn note_deaths(&mut self, text: &Text, mark: Mark) {
        let actions = self.reading.directions[mark.directions..].iter().flat_map(|direction| &direction.actions);
        let fallen = actions
            .filter(|action| action.kind == Kind::Lie)
            .filter_map(|action| self.cast.person(action.actor.as_ref()?));
        let is_death = || {
            text.as_str().split([' ', '.', ',']).any(|word| self.lexicon.entry(&word.to_lowercase()).is(Class::Death))
        };
        self.traffic.dead.extend(fallen.take(1).filter(|_| is_death()));
    }

    fn see_on(&mut self, role: RoleId, origin: Origin, mark: Mark) -> bool {
        let is_missed = !self.presence.is_on(role) && !self.is_asked(role, Kind::Enter, mark);
        if is_missed {
            self.presence.enter(role);
            self.discourse.notice(role);
            let intent = self.crossing(role, Kind::Enter, origin, mark);
            self.reading.intents.push(intent);
        }
        is_missed
    }

    fn see_off(&mut self, role: RoleId, origin: Origin, mark: Mark) -> bool {
        let is_leaving = self.delivery.iter().flat_map(|delivery| &delivery.exits).any(|&(other, _)| other == role);
        if !self.presence.is_on(role) || is_leaving || self.is_asked(role, Kind::Exit, mark) {
            return false;
        }
        let intent = self.crossing(role, Kind::Exit, origin, mark);
        match self.delivery.as_mut().filter(|delivery| delivery.has_more_from(role)) {
            Some(delivery) => delivery.exits.push((role, intent)),
            None => {
                self.presence.leave(role);
                // The stage is cleared before anyone whom the same direction brings on.
                let is_entrance = |intent: &Intent| intent.origin.span.start >= origin.span.end;
                let later = self.reading.intents[mark.intents..].iter().position(is_entrance);
                self.reading.intents.insert(later.map_or(self.reading.intents.len(), |at| mark.intents + at), intent);
            }
        }
        true
    }

    fn keep_on(&mut self, role: RoleId, mark: Mark) -> bool {
        let is_new =
            |intent: &Intent| self.reading.directions[mark.directions..].iter().any(|it| it.line <= intent.origin.line);
        let mut is_amended = !self.presence.is_on(role);
        if let Some(delivery) = &mut self.delivery {
            is_amended |= delivery.exits.extract_if(.., |(other, intent)| *other == role && is_new(intent)).count() > 0;
        }
        if is_amended {
            self.unask(role, Some(Kind::Exit), mark);
            self.presence.enter(role);
        }
        is_amended
    }

    /// An entrance or exit for `role`, which is reported with the direction's other actions.
    fn crossing(&mut self, role: RoleId, kind: Kind, origin: Origin, mark: Mark) -> Intent {
        let actor = Some(self.cast.name(role).to_owned());
        if let Some(direction) = self.reading.directions[mark.directions..].last_mut() {
            direction.actions.push(ActionReport { actor: actor.clone(), kind, target: None, to: None, away: false });
        }
        let last =
            self.reading.intents[mark.intents..].iter().rfind(|intent| intent.origin.span.start < origin.span.end);
        let timing =
            if last.is_some_and(|last| self.kind_asked(last) == Some(kind)) { Timing::With } else { Timing::After };
        let action = if kind == Kind::Enter { ENTER } else { EXIT }.to_owned();
        Intent::new(Request::Act(Act { actor, action, ..Act::default() }), timing, origin)
    }

    fn is_asked(&self, role: RoleId, kind: Kind, mark: Mark) -> bool {
        let is_it =
            |intent: &Intent| actor_of(intent) == Some(self.cast.name(role)) && self.kind_asked(intent) == Some(kind);
        self.reading.intents[mark.intents..].iter().any(is_it)
    }

    /// Takes back what the direction asked of `role`: all of it, or the acts of one kind.
    fn unask(&mut self, role: RoleId, kind: Option<Kind>, mark: Mark) {
        let name = Some(self.cast.name(role));
        let mut asked = self.reading.intents.split_off(mark.intents);
        asked.retain(|intent| {
            actor_of(intent) != name || kind.is_some_and(|kind| self.kind_asked(intent) != Some(kind))
        });
        if let Some(first) = asked.first_mut().filter(|first| first.timing == Timing::With) {
            first.timing = Timing::After;
        }
        self.reading.intents.extend(asked);
        for direction in &mut self.reading.directions[mark.directions..] {
            direction
                .actions
                .retain(|action| action.actor.as_deref() != name || kind.is_some_and(|kind| action.kind != kind));
        }
    }

    /// A short formula that is acted after all needs no caption, and no note.
    fn count_as_read(&mut self, movement: &Movement, text: &Text, mark: Mark) {
        let (words, span) = (&text.as_str()[movement.sentence.clone()], text.span_of(movement.sentence.clone()));
        if words.split(' ').count() > LONGEST_FORMULA || !movement.party.shown.is_empty() {
            return;
        }
        let is_caption =
            |intent: &mut Intent| matches!(intent.request, Request::Caption(_)) && intent.origin.span == span;
        self.reading.intents.extract_if(mark.intents.., is_caption).for_each(drop);
        let notes = self
            .reading
            .diagnostics
            .extract_if(mark.diagnostics.., |note| span.range().contains(&note.span.range().start));
        notes.for_each(drop);
        for direction in &mut self.reading.directions[mark.directions..] {
            direction.unread.retain(|unread| !words.contains(unread.as_str()));
            direction.unknown.retain(|unknown| !words.contains(&unknown.word));
        }
    }

    fn kind_asked(&self, intent: &Intent) -> Option<Kind> {
        let Request::Act(act) = &intent.request else { return None };
        self.kind_of(act)
    }
}

fn actor_of(intent: &Intent) -> Option<&str> {
    if let Request::Act(act) = &intent.request { act.actor.as_deref() } else { None }
}
