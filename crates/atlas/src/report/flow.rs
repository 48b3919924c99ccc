//! A diagram of how stories flow through their sub-scenes to their endings.

use std::collections::BTreeMap;

use footlights_export::escape;

use super::charts::{shortened, svg};
use super::{GREY, section};
use crate::Analysis;

const WIDTH: f32 = 1080.0;
/// The height of all the stories together, and what is left between two boxes, for their names.
const DEPTH: f32 = 300.0;
const GAP: f32 = 30.0;
const BOX: f32 = 8.0;
const MOST_STEPS: usize = 6;
const MOST_BOXES: usize = 7;

/// Where a story is at one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stop<'a> {
    SubScene(u32),
    /// One of the rarer ones.
    Elsewhere,
    /// It has had all its sub-scenes.
    Over,
    Ending(&'a str),
}

impl Analysis<'_> {
    pub(super) fn flow(&self) -> String {
        let stories = &self.corpus.features;
        let steps = stories.iter().map(|it| it.sub_scenes.len()).max().unwrap_or(0).min(MOST_STEPS);
        if steps == 0 || self.shelf.are_scripts() {
            return String::new();
        }
        let mut columns: Vec<_> = (0..steps).map(|step| self.column(step, steps)).collect();
        columns.push((0..stories.len()).map(|story| Stop::Ending(self.ending_of(story))).collect());
        let (scale, stride) = (DEPTH / stories.len() as f32, (WIDTH - 170.0) / steps as f32);
        let boxes: Vec<_> = columns.iter().map(|stops| boxes(stops, scale)).collect();

        let mut body = String::new();
        for (step, pair) in columns.windows(2).enumerate() {
            // Each ribbon is of one ending, so that it can be followed back.
            let mut ribbons = BTreeMap::<_, f32>::new();
            for (story, (from, to)) in pair[0].iter().zip(&pair[1]).enumerate() {
                let tops = [boxes[step][from].0, boxes[step + 1][to].0].map(|top| top as i32);
                *ribbons.entry((tops, self.ending_of(story))).or_default() += scale;
            }
            let mut filled = [BTreeMap::<i32, f32>::new(), BTreeMap::new()];
            for ((tops, ending), depth) in ribbons {
                let [from, to] = [0, 1].map(|side| {
                    let filled = filled[side].entry(tops[side]).or_default();
                    *filled += depth;
                    tops[side] as f32 + *filled - depth / 2.0
                });
                let (left, right, colour) =
                    (step as f32 * stride + BOX, (step + 1) as f32 * stride, self.ending_colour(ending));
                let middle = left.midpoint(right);
                body += &format!(
                    "<path d=\"M{left:.0} {from:.1}C{middle:.0} {from:.1} {middle:.0} {to:.1} {right:.0} {to:.1}\" \
                     stroke=\"{colour}\" stroke-width=\"{depth:.2}\" class=\"ribbon\"/>"
                );
            }
        }
        for (step, column) in boxes.iter().enumerate() {
            body.extend(
                column.iter().map(|(&stop, &(top, count))| self.stop(stop, step as f32 * stride, top, count, scale)),
            );
        }
        let height =
            boxes.iter().flat_map(BTreeMap::values).map(|(top, count)| top + *count as f32 * scale).fold(0.0, f32::max);
        let is_cut = stories.iter().any(|story| story.sub_scenes.len() > steps);
        let caption = format!(
            "A sub-scene lasts while the lead's place and company stay the same. Each ribbon has the colour of its ending.{}",
            if is_cut { " A longer story skips to its last sub-scene." } else { "" }
        );
        let chart = svg("Sub-scenes and endings", [WIDTH, height + 8.0], &body);
        section(
            "From sub-scenes to endings",
            &format!("<figure class=\"flow\">{chart}<figcaption>{caption}</figcaption></figure>"),
        )
    }

    fn column(&self, step: usize, steps: usize) -> Vec<Stop<'_>> {
        let stop =
            |own: &[u32]| if step + 1 == steps && own.len() > steps { own.last() } else { own.get(step) }.copied();
        let stops = self.corpus.features.iter().map(|story| stop(&story.sub_scenes).map_or(Stop::Over, Stop::SubScene));
        let stops: Vec<_> = stops.collect();
        let common: Vec<_> = counted(&stops).into_iter().take(MOST_BOXES).map(|(stop, _)| stop).collect();
        stops
            .into_iter()
            .map(|stop| if stop == Stop::Over || common.contains(&stop) { stop } else { Stop::Elsewhere })
            .collect()
    }

    fn stop(&self, stop: Stop, left: f32, top: f32, count: usize, scale: f32) -> String {
        let (name, colour) = match stop {
            Stop::SubScene(letter) => (self.corpus.sub_scenes.names[letter as usize].as_str(), "currentColor"),
            Stop::Elsewhere => ("others", GREY),
            Stop::Over => ("already over", GREY),
            Stop::Ending(ending) => (self.title_of(ending), self.ending_colour(ending)),
        };
        let lines: Vec<_> = name.splitn(2, ": ").collect();
        let label = lines.iter().rev().enumerate().map(|(line, words)| {
            format!(
                "<text x=\"{left:.0}\" y=\"{:.0}\" class=\"name\">{}</text>",
                top - 4.0 - 11.5 * line as f32,
                shortened(words, 27)
            )
        });
        format!(
            "<rect x=\"{left:.0}\" y=\"{top:.0}\" width=\"{BOX}\" height=\"{:.1}\" fill=\"{colour}\"><title>{}: {count}</title></rect>{}",
            (count as f32 * scale).max(1.0),
            escape(name),
            label.collect::<String>()
        )
    }
}

/// The commonest first.
fn counted<'a>(stops: &[Stop<'a>]) -> Vec<(Stop<'a>, usize)> {
    let mut counts = BTreeMap::new();
    stops.iter().for_each(|&stop| *counts.entry(stop).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(stop, count)| (matches!(stop, Stop::Elsewhere | Stop::Over), std::cmp::Reverse(count)));
    counts
}

/// The top of each, in whole units, and how many stories it has.
fn boxes<'a>(stops: &[Stop<'a>], scale: f32) -> BTreeMap<Stop<'a>, (f32, usize)> {
    let mut next = GAP;
    let place = |(stop, count): (Stop<'a>, usize)| {
        let top = next;
        next = (top + count as f32 * scale + GAP).ceil();
        (stop, (top, count))
    };
    counted(stops).into_iter().map(place).collect()
}
