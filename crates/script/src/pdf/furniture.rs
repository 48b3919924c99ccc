//! Takes off what the printer added to each page: numbers, running heads, marks of revision and of continuation.

use std::collections::HashMap;

use super::lines::Line;
use crate::transcript::{Division, cue_name};
use crate::{fountain, name};

/// How many lines at the top and at the bottom of a page may be its head and foot.
const EDGE: usize = 2;

pub fn remove(pages: &mut [Vec<Line>]) {
    pages.iter_mut().flatten().for_each(trim_margins);
    pages.iter_mut().for_each(|page| page.retain(|line| !is_continued(&line.text())));
    let running = running_lines(pages);
    for page in pages.iter_mut() {
        let keys: Vec<_> = (0..page.len()).map(|index| edge_key(page, index)).collect();
        let (mut keys, last) = (keys.into_iter().enumerate(), page.len().saturating_sub(1));
        page.retain(|line| {
            let (index, key) = keys.next().unwrap_or_default();
            let is_number = (index == 0 || index == last) && is_page_number(&line.text());
            !key.is_some_and(|key| is_number || running.contains_key(&key))
        });
    }
    for index in 1..pages.len() {
        // A speech that is broken by the page gets its cue again, which starts no new speech.
        if pages[index - 1].pop_if(|last| name::key(&last.text()) == "MORE" && last.text().starts_with('(')).is_some()
            && pages[index].first().is_some_and(|first| cue_name(&first.text()).is_some_and(name::is_capitals))
        {
            pages[index].remove(0);
        }
    }
}

/// Removes a revision's star, and the numbers on each side of a scene's heading.
fn trim_margins(line: &mut Line) {
    let stretches = &mut line.stretches;
    if stretches.len() > 1 {
        stretches.pop_if(|last| last.text.chars().all(|mark| mark == '*'));
    }
    let first = stretches[0].text.clone();
    let is_repeated = stretches.len() > 2 && stretches.last().is_some_and(|last| last.text == first);
    match (first.split_once(' '), &mut stretches[..]) {
        (None, [_, heading, ..]) if is_scene_number(&first) && (is_repeated || is_heading(&heading.text)) => {
            stretches.remove(0);
            line.has_scene_number = true;
        }
        (Some((number, heading)), [first, ..]) if is_scene_number(number) && is_heading(heading) => {
            first.text = heading.to_owned();
        }
        _ => {}
    }
    if stretches.len() > 1 && (is_repeated || is_heading(&stretches[0].text)) {
        stretches.pop_if(|last| is_scene_number(&last.text));
    }
}

fn is_heading(text: &str) -> bool {
    fountain::is_slugline(text) || text.starts_with("CONTINUED") || text.starts_with("OMIT")
}

/// `12`, `12A`, `A12.`
fn is_scene_number(text: &str) -> bool {
    text.len() <= 6
        && text.contains(char::is_numeric)
        && text.chars().all(|mark| mark.is_ascii_digit() || mark.is_ascii_uppercase() || ".-".contains(mark))
}

/// `12.`, `- 12 -`, `Page 12 of 90`, `II-3-12`
fn is_page_number(text: &str) -> bool {
    let is_part =
        |word: &str| is_scene_number(word) || name::is_one_of(word, &["page", "of", "p", "i", "ii", "iii", "iv", "v"]);
    text.contains(char::is_numeric) && name::words(text).all(is_part)
}

/// `(CONTINUED)`, `CONTINUED: (2)` and `OMITTED`.
fn is_continued(text: &str) -> bool {
    let mut words = name::words(text).filter(|word| !is_scene_number(word));
    matches!((words.next(), words.next()), (Some("CONTINUED" | "OMITTED"), None))
}

/// The keys of the lines that stand at the same edge of many pages, with how many.
fn running_lines(pages: &[Vec<Line>]) -> HashMap<(String, i32), usize> {
    let mut counts = HashMap::new();
    for page in pages {
        for (index, line) in page.iter().enumerate() {
            let text = line.text();
            let is_script = fountain::is_slugline(&text) || Division::of(&text).is_some() && line.stretches.len() == 1;
            if let Some(key) = edge_key(page, index).filter(|_| !is_script && name::key(&text) != "MORE") {
                *counts.entry(key).or_default() += 1;
            }
        }
    }
    // Books have one head for the left-hand pages and another for the right.
    counts.retain(|_, count| *count >= 2 && *count * 3 >= pages.len());
    counts
}

/// The letters and height of a line at the top or bottom of the page, if it stands apart or has a number.
fn edge_key(page: &[Line], index: usize) -> Option<(String, i32)> {
    let has_gap = |lines: &[Line]| lines.windows(2).any(|pair| pair[1].y - pair[0].y > 1.7 * pair[0].size);
    let is_head = index < EDGE && (page.len() == 1 || has_gap(&page[index..page.len().min(index + 2)]));
    let is_foot = index + EDGE >= page.len() && has_gap(&page[index.saturating_sub(1)..=index]);
    let text = page.get(index).filter(|_| index < EDGE || index + EDGE >= page.len())?.text();
    let is_name = cue_name(&text).is_some();
    let is_numbered = (index == 0 || index + 1 == page.len()) && text.contains(char::is_numeric) && !is_name;
    // A cue has its words straight under it.
    let is_cue = !is_head && index + 1 < page.len() && is_name;
    let letters = || text.chars().filter(|letter| letter.is_alphabetic()).collect();
    ((is_head || is_foot || is_numbered) && !is_cue).then(|| (letters(), page[index].y.round() as i32))
}
