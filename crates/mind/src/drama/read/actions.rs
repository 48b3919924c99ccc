//! Reads actions, their passages, and appraisals.

use std::ops::Range;

use super::Reader;
use super::fields::{ANY, SECONDS};
use super::value::{Kind, Table, Value};
use crate::drama::model::{Action, Appraisal, Part, Passage, Proposal, Reach, Trigger, Words};
use crate::formula::{Formula, Use};

const IN_A_PASSAGE: &[&str] = &["me", "other", "my", "their"];
const IN_A_THOUGHT: &[&str] = &["other", "doer", "target"];
const REACHES: &[(&str, Reach)] = &[("near", Reach::Near), ("secret", Reach::Secret), ("afar", Reach::Afar)];
const PARTS: &[(&str, Option<Part>)] =
    &[("target", Some(Part::Target)), ("doer", Some(Part::Doer)), ("witness", Some(Part::Witness)), ("anyone", None)];

impl Reader<'_> {
    pub(super) fn action(&mut self, key: &str, table: &mut Table) -> Action {
        let tag = self.names.tags.find(key).unwrap_or_default();
        self.sentences(table, "sorts", &[]);
        for (key, part) in [("felt", Part::Target), ("felt-by-doer", Part::Doer), ("felt-by-witness", Part::Witness)] {
            for felt in table.take_all(key) {
                self.table(Some(felt), |reader, table| {
                    let (roles, when) = (reader.roles(table, "for"), reader.condition(table, "when"));
                    reader.appraisal(Trigger { on: vec![tag], part: Some(part), roles, when }, table);
                });
            }
        }
        let script = table.take_all("script");
        self.mistakes.extend(script.is_empty().then(|| table.at.error("this needs `script`")));
        Action {
            at: table.at,
            tag,
            by: self.roles(table, "by"),
            to: self.roles(table, "to"),
            places: self.names(table, "at", |names| &names.places),
            is_alone: self.flag(table, "alone"),
            thing: self.name(table, "thing", |names| &names.things),
            when: self.condition(table, "when"),
            appeal: self.amount(table, "appeal", 1.0),
            once: self.flag(table, "once"),
            rest: self.seconds(table, "rest").unwrap_or_default(),
            label: self.sentences(table, "label", IN_A_PASSAGE).pop(),
            answer: self.sentences(table, "answer", IN_A_PASSAGE).pop(),
            repeats: self.truth(table, "repeats").unwrap_or(true),
            cost: self.number(table, "cost", ANY).unwrap_or_default(),
            guise: self.text(table, "guise"),
            reach: self.option(table, "reach", REACHES),
            is_talked_over: self.flag(table, "meanwhile"),
            told: self.palette(table.take("told"), IN_A_PASSAGE).unwrap_or_default(),
            then: self.effects(table, "then"),
            proposal: self.table(table.take("proposal"), Self::proposal),
            passages: self.passages(script),
        }
    }

    fn proposal(&mut self, table: &mut Table) -> Proposal {
        let [yes, no] = ["yes", "no"].map(|key| {
            self.required(table, key).and_then(|value| self.as_name(value, |names| &names.tags)).unwrap_or_default()
        });
        let accept = self.required(table, "accept");
        let accept = self.formula(accept, Use::Condition).unwrap_or(Formula::Constant(0.0));
        Proposal { accept, yes, no, goal: self.name(table, "goal", |names| &names.goals) }
    }

    pub(super) fn passages(&mut self, script: Vec<Value>) -> Range<usize> {
        let first = self.book.passages.len();
        for written in script {
            let passage = match written.kind {
                Kind::Table(_) => self.table(Some(written), |reader, table| {
                    let text = reader.required(table, "text");
                    reader.passage(text, table)
                }),
                _ => Some(self.passage(Some(written), &mut Table::default())),
            };
            self.book.passages.extend(passage);
        }
        first..self.book.passages.len()
    }

    fn passage(&mut self, text: Option<Value>, table: &mut Table) -> Passage {
        Passage {
            at: text.as_ref().map_or(table.at, |text| text.at),
            words: Words::Inline(text.and_then(|text| self.with_gaps(text, IN_A_PASSAGE)).unwrap_or_default()),
            by: self.roles(table, "by"),
            to: self.roles(table, "to"),
            when: self.condition(table, "when"),
            once: self.flag(table, "once"),
            topic: self.sentences(table, "topic", IN_A_THOUGHT).pop(),
            then: self.effects(table, "then"),
        }
    }

    pub(super) fn trigger(&mut self, table: &mut Table, needs_event: bool) -> Trigger {
        let has_event = table.entries.iter().any(|entry| entry.key == "on");
        self.mistakes.extend((needs_event && !has_event).then(|| table.at.error("this needs `on`")));
        Trigger {
            on: self.names(table, "on", |names| &names.tags),
            part: self.option(table, "as", PARTS),
            roles: self.roles(table, "for"),
            when: self.condition(table, "when"),
        }
    }

    pub(super) fn appraisal(&mut self, trigger: Trigger, table: &mut Table) {
        let [desirable, praise, attraction, fortune] =
            ["desirable", "praise", "attraction", "fortune"].map(|key| self.amount(table, key, 0.0));
        let appraisal = Appraisal {
            trigger,
            desirable,
            praise,
            attraction,
            fortune,
            prospect: self.text(table, "prospect"),
            likely: self.amount(table, "likely", 0.5),
            comes_true: self.truth(table, "comes-true"),
            lasts: self.number(table, "lasts", SECONDS).map(|seconds| seconds.max(1.0) as f32),
            topic: self.sentences(table, "topic", IN_A_THOUGHT).pop(),
            thoughts: self.sentences(table, "thoughts", IN_A_THOUGHT),
        };
        if appraisal.comes_true.is_some() && appraisal.prospect.is_none() {
            self.mistakes.push(table.at.error("`comes-true` needs the `prospect` that it settles"));
        }
        self.book.appraisals.push(appraisal);
    }
}
