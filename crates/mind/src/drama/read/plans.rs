//! Reads what has steps: goals and their plans, rules, beats and endings.

use footlights_world::{PersonId, Time};

use super::Reader;
use super::company::capitalised;
use super::fields::{ANY, SECONDS};
use super::value::{Table, Value};
use crate::drama::At;
use crate::drama::model::{Beat, Destination, Goal, Means, Party, Passage, Plan, Rule, Step, Steps, Words};
use crate::drama::names::BODY;
use crate::drama::passage::mentions;

impl Reader<'_> {
    pub(super) fn goal(&mut self, _: &str, table: &mut Table) -> Goal {
        let [all, any] = ["all", "any"].map(|key| self.names(table, key, |names| &names.goals));
        let listed = table.take_all("plan").into_iter().filter_map(|plan| self.table(Some(plan), Self::plan));
        let mut plans: Vec<_> = listed.collect();
        if plans.is_empty() && table.entries.iter().any(|entry| entry.key == "steps") {
            plans.push(self.plan(table));
        }
        table.asked.push("steps");
        if [all.is_empty(), any.is_empty(), plans.is_empty()].iter().filter(|&&is_empty| !is_empty).count() != 1 {
            self.mistakes.push(table.at.error("a goal needs just one of `steps`, `plan`, `all` and `any`"));
        }
        Goal {
            at: table.at,
            priority: self.amount(table, "priority", 20.0),
            conflicts: self.text(table, "conflicts").map_or(BODY, |name| self.conflict_sets.enter(&name)),
            succeeds: self.condition(table, "succeeds"),
            fails: self.condition(table, "fails"),
            repeats: self.flag(table, "repeat"),
            is_joint: self.flag(table, "joint"),
            is_reflex: self.flag(table, "reflex"),
            urges: self.sentences(table, "urges", &["other"]),
            on_success: self.effects(table, "on-success"),
            on_failure: self.effects(table, "on-failure"),
            means: match plans.is_empty() {
                true => Means::Parts { needs_all: any.is_empty(), goals: [all, any].concat() },
                false => Means::Plans(plans),
            },
        }
    }

    fn plan(&mut self, table: &mut Table) -> Plan {
        let [start, steps] = ["start", "steps"].map(|key| self.steps(table, key, true));
        let [finish, freeze, resume] = ["finish", "freeze", "resume"].map(|key| self.steps(table, key, false));
        let (when, rank) = (self.condition(table, "when"), self.amount(table, "rank", 0.0));
        Plan { when, rank, start, steps, finish, freeze, resume }
    }

    pub(super) fn rule(&mut self, table: &mut Table) -> Rule {
        let trigger = self.trigger(table, false);
        let rest = if trigger.on.is_empty() { Time::millis(10_000) } else { Time::ZERO };
        Rule {
            trigger,
            steps: self.steps(table, "do", false),
            priority: self.number(table, "priority", ANY).unwrap_or(60.0) as f32,
            interrupts: self.flag(table, "interrupts"),
            then: self.effects(table, "then"),
            group: self.text(table, "group"),
            once: self.flag(table, "once"),
            rest: self.seconds(table, "rest").unwrap_or(rest),
            is_off: self.flag(table, "off"),
            is_reflex: self.flag(table, "reflex"),
        }
    }

    pub(super) fn beat(&mut self, key: &str, table: &mut Table, is_ending: bool) -> Beat {
        let mut passages = self.passages(table.take_all("script"));
        if let Some(passage) = table.take("file").and_then(|file| self.file(file)) {
            self.book.passages.push(passage);
            passages.end += 1;
        }
        let when = if is_ending { table.take("when") } else { self.required(table, "when") };
        let mut beat = Beat {
            at: table.at,
            tag: self.names.tags.find(key).unwrap_or_default(),
            ending: is_ending.then(|| self.text(table, "title").unwrap_or_else(|| capitalised(key))),
            when: self.formula(when, crate::formula::Use::Condition),
            cast: self.roles(table, "cast"),
            place: self.name(table, "at", |names| &names.places),
            rest: self.seconds(table, "rest"),
            steps: self.steps(table, "steps", false),
            passages,
            then: self.effects(table, "then"),
        };
        if beat.cast.is_empty() {
            beat.cast = self.named_in(&beat);
        }
        beat
    }

    fn file(&mut self, value: Value) -> Option<Passage> {
        let (at, name) = (value.at, self.as_text(value)?);
        let scripts = self.pages.iter().enumerate().filter(|(_, page)| !page.name.ends_with(".toml"));
        let Some((index, page)) = scripts.clone().find(|(_, page)| page.name == name) else {
            let known: Vec<_> = scripts.map(|(_, page)| page.name.as_str()).collect();
            self.mistakes.push(at.unknown("script in the drama's folder", &name, &known));
            return None;
        };
        let (at, words) = (At::new(index, 0..page.text.len()), Words::File(index));
        Some(Passage { at, words, by: Vec::new(), to: Vec::new(), when: None, once: false, topic: None, then: None })
    }

    /// Those who have a step in a beat, or whom its passages give something to do. Failing that it is the lead's.
    fn named_in(&self, beat: &Beat) -> Vec<PersonId> {
        let parties = self.book.steps[beat.steps.clone()].iter().flat_map(|step| match *step {
            Step::Do { by, to, .. } => [Some(by), to],
            Step::Go { by, .. } => [Some(by), None],
            _ => [None, None],
        });
        let stepping = parties.filter_map(|it| if let Some(Party::Role(who)) = it { Some(who) } else { None });
        let passages = self.book.passages[beat.passages.clone()].iter();
        let mut cast = Vec::new();
        for who in stepping.chain(passages.flat_map(|it| mentions(it.words.text(self.pages), &self.book.roles))) {
            if !cast.contains(&who) {
                cast.push(who);
            }
        }
        let has_business = !beat.steps.is_empty() || !beat.passages.is_empty();
        cast.extend((cast.is_empty() && has_business).then_some(PersonId(self.book.lead)));
        cast
    }

    fn steps(&mut self, table: &mut Table, key: &'static str, may_pursue: bool) -> Steps {
        let first = self.book.steps.len();
        for value in table.take_all(key) {
            let at = value.at;
            match self.as_text(value).and_then(|text| self.step(&text, at)) {
                Some(Step::Pursue(_)) if !may_pursue => {
                    self.mistakes.push(at.error("only a plan's `start` and `steps` can pursue another goal"));
                }
                Some(step) => {
                    self.book.steps.push(step);
                    self.book.steps_at.push(at);
                }
                None => {}
            }
        }
        first..self.book.steps.len()
    }

    fn step(&mut self, text: &str, at: At) -> Option<Step> {
        let (by, rest) = match text.split_once(':') {
            Some((by, rest)) => (self.party(by.trim(), at)?, rest),
            None => (Party::Me, text),
        };
        let (is_optional, rest) = (rest.contains('?'), rest.replace('?', " ").replace('>', " > "));
        let doing = |what, to| Step::Do { what, by, to, is_optional };
        Some(match rest.split_whitespace().collect::<Vec<_>>()[..] {
            ["go", "away"] => Step::Go { by, to: Destination::Away },
            ["go", name] if self.names.places.find(name).is_none() && self.is_party(name) => {
                Step::Go { by, to: Destination::Person(self.party(name, at)?) }
            }
            ["go", place] => Step::Go { by, to: Destination::Place(self.find(place, at, |names| &names.places)?) },
            ["wait", seconds] if let Some(seconds) = seconds.parse().ok().filter(|it| SECONDS.contains(it)) => {
                Step::Wait(Time::from(seconds))
            }
            ["goal", goal] => Step::Pursue(self.find(goal, at, |names| &names.goals)?),
            [what] => doing(self.find(what, at, |names| &names.tags)?, None),
            [what, ">", to] => doing(self.find(what, at, |names| &names.tags)?, Some(self.party(to, at)?)),
            _ => {
                let hint = "write an action, `ACTION > ROLE`, `go PLACE`, `wait SECONDS` or `goal GOAL`";
                self.mistakes.push(at.error("this is not a step").with_hint(hint));
                return None;
            }
        })
    }

    fn is_party(&self, name: &str) -> bool {
        ["me", "other"].contains(&name) || self.names.roles.find(name).is_some()
    }

    fn party(&mut self, name: &str, at: At) -> Option<Party> {
        match name {
            "me" => Some(Party::Me),
            "other" => Some(Party::Other),
            _ => self.find(name, at, |names| &names.roles).map(|role| Party::Role(PersonId(role))),
        }
    }
}
