//! The book's lists as tables, and the pages at the back that print them.

use std::collections::{BTreeMap, BTreeSet};

use footlights_world::{Cause, Department, Time};
use glam::Vec2;

use super::french::{FrenchScene, Presence};
use super::pages::Pages;
use super::table::Table;
use super::{Marked, Press, clock, groups, props};
use crate::drawing::{BLACK, Canvas, DIM, Pen, RULE, Type, WHITE};
use crate::plan::symbols::Source;

/// Page numbers in them are those of the script's pages.
#[derive(Debug, Clone)]
pub struct Charts {
    pub cast: Table,
    pub running_times: Table,
    pub french_scenes: Table,
    pub props: Table,
    pub cues: Table,
    pub moves: Table,
}

impl Press<'_> {
    pub(super) fn charts(&self, scenes: &[Marked]) -> Charts {
        Charts {
            cast: self.cast_list(scenes),
            running_times: running_times(scenes),
            french_scenes: self.french_scenes(scenes),
            props: props::list(scenes),
            cues: cues(scenes),
            moves: moves(scenes),
        }
    }

    pub(super) fn back(&self, scenes: &[Marked], charts: &Charts, pages: &mut Pages) {
        pages.turn("Lists", "");
        if self.edition.role.is_some() {
            pages.title("Track", "Every move in order, with its cue.");
            pages.table(&charts.moves, &[3.4, 3.0, 3.2, 4.4, 17.0, 0.0, 19.0, 0.0, 0.0, 0.0]);
        } else {
            pages.title("French scenes", "A new one starts at each entrance or exit. The key gives the marks.");
            self.french_chart(scenes, pages);
        }
        if charts.props.rows.is_empty() {
            pages.title("Props", "None is called for.");
        } else {
            pages.title("Props", "Set each as its scene opens. (p. 8/3) is move 3 on page 8.");
            pages.table(&charts.props, &[3.4, 7.0, 10.0, 20.0, 10.0]);
        }
        for (department, title) in Department::ALL.into_iter().zip(["Light cues", "Sound cues", "Fly cues"]) {
            let rows: Vec<_> = charts.cues.rows.iter().filter(|row| row[1] == department.name()).cloned().collect();
            if !rows.is_empty() {
                pages.title(title, "");
                pages.table(
                    &Table { rows, columns: charts.cues.columns.clone() },
                    &[4.2, 0.0, 3.4, 3.0, 4.4, 15.0, 15.0, 5.2],
                );
            }
        }
    }

    fn cast_list(&self, scenes: &[Marked]) -> Table {
        let mut parts = vec![(Vec::new(), 0, Time::ZERO); self.cast.names.len()];
        let mut strengths = BTreeMap::new();
        for marked in scenes {
            let part = |who| self.cast.place(marked.name(who));
            for person in &marked.scene.company {
                let numbers = &mut parts[self.cast.place(person.billing())].0;
                if numbers.last() != Some(&marked.scene.number) {
                    numbers.push(marked.scene.number);
                }
            }
            for (group, roll) in groups::rolls(marked.scene) {
                let most = strengths.entry(group).or_insert(0);
                *most = roll.len().max(*most);
            }
            let speeches = marked.scene.lines.iter().filter(|line| line.opens_speech);
            speeches.flat_map(|line| &line.speakers).for_each(|&who| parts[part(who)].1 += 1);
            for french in &marked.french {
                let seen = french.people.iter().filter(|(_, presence)| **presence != Presence::Heard);
                seen.for_each(|(&who, _)| parts[part(who)].2 += french.end - french.start);
            }
        }
        let rows = self.cast.names.iter().zip(parts).filter(|(_, (scenes, ..))| !scenes.is_empty());
        let rows = rows.map(|(&name, (scenes, speeches, time))| {
            let role = strengths.get(name).map_or_else(|| name.to_owned(), |strength| format!("{name} ({strength})"));
            [self.cast.initials(name).to_owned(), role, runs(&scenes), speeches.to_string(), clock(time)]
        });
        Table::new(["initials", "role", "scenes", "speeches", "on_stage"], rows)
    }

    /// A row for each French scene, and a column for each role.
    fn french_scenes(&self, scenes: &[Marked]) -> Table {
        let heads = ["french_scene", "page", "starts", "runs"];
        let rows = french_scenes(scenes).map(|(marked, french)| {
            let (page, start) = (marked.page(french.spread).to_string(), clock(marked.opens + french.start));
            let mut row = vec![french.label.clone(), page, start, clock(french.end - french.start)];
            row.resize(heads.len() + self.cast.names.len(), String::new());
            for (&who, presence) in &french.people {
                row[heads.len() + self.cast.place(marked.name(who))] = presence.name().to_owned();
            }
            row
        });
        let columns = heads.iter().chain(&self.cast.names).map(|&name| name.to_owned());
        Table { columns: columns.collect(), rows: rows.collect() }
    }

    /// In blocks as wide as the page, each with only the roles that are in it.
    fn french_chart(&self, scenes: &[Marked], pages: &mut Pages) {
        const NAMES: f32 = 115.0;
        const ACROSS: usize = 15;
        const ROW: f32 = 12.5;
        const SMALL: Type = Type::regular(7.0);
        let all: Vec<_> = french_scenes(scenes).collect();
        let width = (pages.body().size().x - NAMES) / ACROSS as f32;
        for block in all.chunks(ACROSS) {
            let place = |marked: &Marked, who| self.cast.place(marked.name(who));
            let roles: BTreeSet<_> =
                block.iter().flat_map(|(it, french)| french.people.keys().map(|&who| place(it, who))).collect();
            let row =
                |pages: &mut Pages, name: &str, style, cell: &dyn Fn(&mut Canvas, Vec2, &Marked, &FrenchScene)| {
                    let left = pages.body().min.x;
                    pages.canvas.text(&self.fonts.shorten(name, style, NAMES - 4.0), left, pages.y + 9.0, style);
                    for (column, (marked, french)) in block.iter().enumerate() {
                        let corner = Vec2::new(left + NAMES + column as f32 * width, pages.y);
                        let opens_scene = french.label == marked.french[0].label;
                        let pen = if opens_scene { Pen::new(0.7, BLACK) } else { Pen::new(0.3, RULE) };
                        pages.canvas.line([corner, corner + Vec2::Y * ROW], pen);
                        cell(&mut pages.canvas, corner + Vec2::new(width, ROW) / 2.0, marked, french);
                    }
                    pages.y += ROW;
                    pages.canvas.rule(left, left + NAMES + block.len() as f32 * width, pages.y, Pen::new(0.3, RULE));
                };
            let fitted = |canvas: &mut Canvas, text: &str, centre, style: Type| {
                let squeeze = ((width - 2.0) / self.fonts.measure(text, style)).min(1.0);
                canvas.centred(text, centre, Type { size: style.size * squeeze, ..style });
            };
            let heads = |pages: &mut Pages| {
                row(pages, "", SMALL, &|canvas, at, _, french| fitted(canvas, &french.label, at, Type::bold(8.0)));
                row(pages, "Page", SMALL.in_grey(DIM), &|canvas, at, marked, french| {
                    fitted(canvas, &marked.page(french.spread).to_string(), at, SMALL);
                });
                row(pages, "Runs", SMALL.in_grey(DIM), &|canvas, at, _, french| {
                    fitted(canvas, &clock(french.end - french.start), at, SMALL);
                });
            };
            pages.make_room((roles.len() + 3).min(30) as f32 * ROW);
            heads(pages);
            for role in roles {
                if pages.make_room(ROW) {
                    heads(pages);
                }
                row(pages, self.cast.names[role], Type::regular(8.0), &|canvas, at, marked, french| {
                    let found = french.people.iter().find(|&(&who, _)| marked.name(who) == self.cast.names[role]);
                    found.into_iter().for_each(|(_, &presence)| presence_mark(canvas, presence, at));
                });
            }
            pages.y += ROW;
        }
    }
}

pub(super) fn presence_mark(canvas: &mut Canvas, presence: Presence, centre: Vec2) {
    match presence {
        Presence::Speaks => canvas.circle(centre, 3.2, Some(BLACK), None),
        Presence::Silent => canvas.circle(centre, 2.8, Some(WHITE), Some(Pen::new(0.8, BLACK))),
        Presence::Heard => canvas.centred("off", centre, Type::italic(7.0)),
    }
}

fn french_scenes<'a>(scenes: &'a [Marked]) -> impl Iterator<Item = (&'a Marked<'a>, &'a FrenchScene)> {
    let all = scenes.iter().flat_map(|marked| marked.french.iter().map(move |french| (marked, french)));
    all.filter(|(marked, french)| marked.reader.is_none_or(|reader| french.people.contains_key(&reader)))
}

fn running_times(scenes: &[Marked]) -> Table {
    let rows = scenes.iter().map(|marked| {
        let Marked { scene, opens, first_page, .. } = *marked;
        let moves = marked.notes.iter().filter(|note| marked.shows(note)).count();
        let (number, page) = (scene.number.to_string(), first_page.to_string());
        [number, scene.heading.clone(), page, clock(opens), clock(scene.length), moves.to_string()]
    });
    Table::new(["scene", "heading", "page", "starts", "runs", "moves"], rows)
}

/// An actor's sides have none.
fn cues(scenes: &[Marked]) -> Table {
    let calls =
        scenes.iter().filter(|it| it.reader.is_none()).flat_map(|it| it.calls.iter().map(move |call| (it, call)));
    let rows = calls.filter_map(|(marked, call)| {
        let cue = call.cue?;
        let source = if cue.cause == Cause::Direction { Source::Script } else { Source::Suggested };
        Some([
            call.label.replace('\u{a0}', " "),
            cue.department.name().to_owned(),
            marked.scene.number.to_string(),
            marked.page(call.spread).to_string(),
            clock(marked.opens + cue.start),
            marked.script.cue_for(call.anchor),
            cue.text.clone(),
            source.name().to_owned(),
        ])
    });
    Table::new(["cue", "department", "scene", "page", "time", "called_on", "effect", "source"], rows)
}

fn moves(scenes: &[Marked]) -> Table {
    let notes = scenes.iter().flat_map(|it| it.notes.iter().filter(|note| it.shows(note)).map(move |note| (it, note)));
    let rows = notes.map(|(marked, note)| {
        [
            marked.scene.number.to_string(),
            marked.page(note.spread).to_string(),
            note.number.to_string(),
            clock(marked.opens + note.start()),
            marked.script.cue_for(note.anchor),
            note.names(marked.scene),
            note.action(),
            note.source.name().to_owned(),
            note.reason.clone(),
            note.line.to_string(),
        ]
    });
    Table::new(["scene", "page", "move", "time", "cue", "who", "action", "source", "reason", "line"], rows)
}

/// Rising numbers, with each run of them as a range: "1–3, 7".
fn runs(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
