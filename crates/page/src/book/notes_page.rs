//! The right-hand page: one ground plan or two, each with the notes of the moves that it shows.

use std::collections::BTreeSet;

use footlights_world::{PASSERS_BY, PersonId, Stance, ThingId, Time, Whereabouts};
use glam::Vec2;

use super::notation::Notation;
use super::notes::{Note, Part};
use super::pages::Pages;
use super::spreads::Spread;
use super::{Marked, Plate, Press, groups, props};
use crate::drawing::{Canvas, DIM, Drawing, Pen, RULE, Type};
use crate::plan::symbols::Source;
use crate::plan::{Figure, Move, Plan, area};

const WHO: Type = Type::bold(9.0);
const ACTION: Type = Type::regular(9.0);
const REASON: Type = Type::italic(8.0).in_grey(DIM);
const PREAMBLE: Type = Type::regular(8.5);
const NUMBER_COLUMN: f32 = 20.0;
const REASON_COLUMN: f32 = 185.0;
const PADDING: f32 = 1.2;
const MOST_LINES: usize = 6;
/// The least and the most height that a plan is given.
const PLAN: (f32, f32) = (235.0, 400.0);
/// Under a plan, and under its notes.
const GAPS: (f32, f32) = (6.0, 14.0);
/// A page with more arrows than this has two plans.
const ARROWS_A_PLAN: usize = 4;

/// The lines of a note. The first of `action` goes on from the last of `who`.
struct NoteLines {
    who: Vec<String>,
    action: Vec<String>,
    reason: Vec<String>,
}

impl Press<'_> {
    pub(super) fn room_for_notes(&self) -> f32 {
        self.edition.paper.body().y - 2.0 * (PLAN.0 + GAPS.0) - GAPS.1
    }

    pub(super) fn note_height(&self, marked: &Marked, note: &Note) -> f32 {
        self.note_lines(marked, note).height()
    }

    pub(super) fn preamble_height(&self, marked: &Marked, spread: usize) -> f32 {
        let lines = if spread == 0 { self.at_rise(marked).len() } else { 0 };
        lines as f32 * PREAMBLE.leading() + if lines > 0 { 4.0 * PADDING } else { 0.0 }
    }

    pub(super) fn notes_page(&self, marked: &Marked, spread: &Spread, pages: &mut Pages) -> Vec<Plate> {
        pages.turn(&marked.title(), &format!("moves for page {}", marked.page(spread.index)));
        let body = pages.body();
        let panels = panels(marked, &spread.notes);
        let notes = spread.notes.iter().map(|&at| self.note_height(marked, &marked.notes[at])).sum::<f32>();
        let spare = body.size().y - notes - self.preamble_height(marked, spread.index) - GAPS.1;
        let room = Vec2::new(body.size().x, (spare / panels.len() as f32 - GAPS.0).min(PLAN.1));

        let mut plates = Vec::new();
        for (at, &notes) in panels.iter().enumerate() {
            let (made, time) = match panels.get(at + 1) {
                Some(next) => (next[0], marked.notes[next[0]].start()),
                None => (spread.moves_made, marked.script.time_of(spread.reaches)),
            };
            let plan = self.plan(marked, notes, made, time).draw(room, self.fonts, self.library);
            let panel = self.panel(marked, notes, &plan, spread.index == 0 && at == 0);
            pages.canvas.paste(&panel, Vec2::new(body.min.x, pages.y));
            pages.y += panel.size.y + GAPS.1;

            let title = format!("{} · moves for page {}", marked.title(), marked.page(spread.index));
            let drawing = self.plate(&title, &panel);
            plates.push(Plate { title, place: (pages.count(), at), drawing });
        }
        plates
    }

    /// `notes` on a plan of how things stand at about `time`, when the first `made` moves of the scene are over.
    fn plan<'a>(&'a self, marked: &'a Marked, notes: &[usize], made: usize, time: Time) -> Plan<'a> {
        let (set, initials) = (&marked.scene.set, |who| self.cast.initials(marked.name(who)));
        let is_named = |who: &PersonId| marked.scene.company[who.0].group.is_none();
        let figure = |who| {
            let stance = stance(marked, who, made, time)?;
            Some(Figure { initials: initials(who), stance, is_reader: marked.reader == Some(who) })
        };
        let mut started = BTreeSet::new();
        let mut moves = Vec::new();
        for note in notes.iter().map(|&at| &marked.notes[at]) {
            let is_shown = |part: &&Part| note.situation.is_some() || marked.reader.is_none_or(|it| it == part.who);
            for part in note.parts.iter().filter(is_shown) {
                let is_own = note.situation.is_none() && is_named(&part.who);
                let is_start = is_own && part.path.len() > 1 && started.insert(part.who) && !part.enters;
                let starter = is_start.then(|| initials(part.who));
                moves.push(Move { number: note.number, source: note.source, path: part.path.clone(), starter });
            }
        }
        let settled = marked.notes[..made].last().map_or(time, |note| note.parts[0].end.max(time));
        let lying = |prop: ThingId| match marked.tracks.whereabouts(prop, settled) {
            Whereabouts::Resting { at, .. } => Some((prop, at.truncate())),
            _ => None,
        };
        Plan {
            set,
            people: marked.scene.everyone().filter(is_named).filter_map(figure).collect(),
            crowds: groups::crowds(marked, made, time),
            moves,
            props: props::in_use(marked).filter_map(lying).collect(),
        }
    }

    fn panel(&self, marked: &Marked, notes: &[usize], plan: &Drawing, opens_scene: bool) -> Drawing {
        let mut canvas = Canvas::new(self.fonts, plan.size);
        canvas.paste(plan, Vec2::ZERO);
        let (width, mut y) = (plan.size.x, plan.size.y + GAPS.0);
        let rule = |canvas: &mut Canvas, y| canvas.rule(0.0, width, y, Pen::new(0.3, RULE));
        rule(&mut canvas, y);
        if opens_scene {
            canvas.lines(&self.at_rise(marked), 0.0, y + 2.0 * PADDING + PREAMBLE.size, PREAMBLE);
            y += self.preamble_height(marked, 0);
            rule(&mut canvas, y);
        }
        for note in notes.iter().map(|&at| &marked.notes[at]) {
            let (lines, baseline) = (self.note_lines(marked, note), y + PADDING + ACTION.size);
            canvas.tag(&note.number.to_string(), note.source, Vec2::new(7.0, baseline - 3.2));
            canvas.lines(&lines.who, NUMBER_COLUMN, baseline, WHO);
            let named = lines.who.last().map_or(0.0, |last| self.fonts.measure(&format!("{last} "), WHO));
            for (row, line) in lines.action.iter().enumerate() {
                let down = (lines.who.len().max(1) - 1 + row) as f32 * ACTION.leading();
                canvas.text(line, NUMBER_COLUMN + if row == 0 { named } else { 0.0 }, baseline + down, ACTION);
            }
            canvas.lines(&lines.reason, width - REASON_COLUMN, baseline, REASON);
            y += lines.height();
            rule(&mut canvas, y);
        }
        Drawing { size: Vec2::new(width, y), ..canvas.drawing }
    }

    fn plate(&self, title: &str, panel: &Drawing) -> Drawing {
        const MARGIN: f32 = 14.0;
        let mut canvas = Canvas::new(self.fonts, panel.size + Vec2::new(2.0, 3.5) * MARGIN);
        canvas.text(&self.fonts.shorten(title, WHO, panel.size.x), MARGIN, MARGIN + WHO.size, WHO);
        canvas.paste(panel, Vec2::new(1.0, 2.5) * MARGIN);
        canvas.drawing
    }

    fn at_rise(&self, marked: &Marked) -> Vec<String> {
        let (scene, is_read) = (marked.scene, |who: PersonId| marked.reader.is_none_or(|reader| reader == who));
        let named = scene.named();
        let named = named.filter(|&who| is_read(who)).filter_map(|who| {
            Some(format!("{} {}", marked.name(who), Notation(&marked.tracks).station(scene.opening.people[who.0]?)))
        });
        let groups =
            groups::rolls(scene).into_iter().filter(|(_, roll)| is_read(roll[0])).filter_map(|(name, roll)| {
                let middle = groups::middle(&roll, &marked.tracks, Time::millis(-1))?;
                Some(format!(
                    "{name} {}",
                    if name == PASSERS_BY { "all over".to_owned() } else { area(&scene.set, middle) }
                ))
            });
        let found = named.chain(groups);
        let text = match (found.collect::<Vec<_>>().join("; "), marked.reader) {
            (found, None) if found.is_empty() => "the stage is empty".to_owned(),
            (found, Some(reader)) if found.is_empty() => format!("{} is off", marked.name(reader)),
            (found, _) => found,
        };
        self.fonts.wrap_within(&format!("At rise: {text}."), PREAMBLE, self.edition.paper.body().x, 2 * MOST_LINES)
    }

    fn note_lines(&self, marked: &Marked, note: &Note) -> NoteLines {
        let width = self.edition.paper.body().x - NUMBER_COLUMN - REASON_COLUMN - 8.0;
        let names = marked.reader.map_or_else(|| note.names(marked.scene), |reader| marked.name(reader).to_owned());
        let who = self.fonts.wrap_within(&names, WHO, width, MOST_LINES);
        let left = width - who.last().map_or(0.0, |last| self.fonts.measure(&format!("{last} "), WHO));
        let action = note.action();
        let ends = action.match_indices(' ').map(|(at, _)| at).chain([action.len()]);
        let fitting = ends.take_while(|&end| self.fonts.measure(&action[..end], ACTION) <= left).last().unwrap_or(0);
        let mut lines = vec![action[..fitting].to_owned()];
        lines.extend(self.fonts.wrap_within(&action[fitting..], ACTION, width, MOST_LINES));
        let reason = match note.source {
            Source::Suggested if !note.reason.is_empty() => format!("Suggested: {}", note.reason),
            Source::Suggested => "Suggested".to_owned(),
            Source::Script => "Script".to_owned(),
            Source::Pinned => "Pinned".to_owned(),
            Source::Player => "The player's own".to_owned(),
        };
        NoteLines { who, action: lines, reason: self.fonts.wrap_within(&reason, REASON, REASON_COLUMN, MOST_LINES) }
    }
}

impl NoteLines {
    fn height(&self) -> f32 {
        let note = (self.who.len().max(1) - 1 + self.action.len()) as f32 * ACTION.leading();
        note.max(self.reason.len() as f32 * REASON.leading() + 1.0) + 2.0 * PADDING
    }
}

/// The notes of a page, shared between its plans so that each has about as many arrows.
fn panels<'n>(marked: &Marked, notes: &'n [usize]) -> Vec<&'n [usize]> {
    let arrows = |notes: &[usize]| notes.iter().map(|&at| marked.notes[at].arrows()).sum::<usize>();
    if arrows(notes) <= ARROWS_A_PLAN || notes.len() < 2 {
        return vec![notes];
    }
    let unevenness = |&cut: &usize| {
        let is_within_a_word = marked.notes[notes[cut - 1]].anchor == marked.notes[notes[cut]].anchor;
        arrows(&notes[..cut]).abs_diff(arrows(&notes[cut..])) + if is_within_a_word { 3 } else { 0 }
    };
    let (first, second) = notes.split_at((1..notes.len()).min_by_key(unevenness).unwrap_or(1));
    vec![first, second]
}

/// How someone stands at `time`, but with the first `made` moves of the scene over and the rest not begun.
fn stance(marked: &Marked, who: PersonId, made: usize, time: Time) -> Option<Stance> {
    let own = &marked.notes_of[who.0];
    let (over, to_come) = own.split_at(own.partition_point(|&note| note < made));
    let part = |&note: &usize| marked.notes[note].parts.iter().find(|part| part.who == who);
    let before = to_come.first().and_then(part).map_or(time, |next| time.min(next.start - Time::millis(1)));
    // A gesture may be over before the walk that it was made on.
    let after = over.iter().rev().take(3).filter_map(part).map(|part| part.end).max();
    let moves = marked.tracks.moves(who);
    let begun = moves.partition_point(|(step, _)| step.start <= before || after.is_some_and(|end| step.start < end));
    match moves[..begun].last() {
        Some(&(step, from)) => step.stance(from, step.end),
        None => marked.scene.opening.people[who.0],
    }
}
