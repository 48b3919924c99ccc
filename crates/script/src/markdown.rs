//! Takes the marks out of Markdown, line for line, and leaves a text for the other readers.

use std::collections::HashMap;

use crate::plain::Survey;
use crate::transcript::{Division, cue_name, is_cast_label};
use crate::{Source, fountain, name};

const ENTITIES: &[(&str, &str)] =
    &[("&nbsp;", " "), ("&emsp;", " "), ("&mdash;", "—"), ("&hellip;", "…"), ("&quot;", "\""), ("&amp;", "&")];

const TAGS: &[&str] = &["br", "p", "div", "span", "center", "b", "strong", "u", "small", "sup", "a", "img", "hr"];

/// How far, in bytes, the end of a tag or link is looked for.
const LONGEST_MARK: usize = 300;

/// The text without its marks, if it is Markdown.
pub fn unmark(source: &Source) -> Option<Source> {
    let text = source.text();
    if !recognises(text) {
        return None;
    }
    let uncommented = without_comments(text);
    let mut lines: Vec<&str> = uncommented.split('\n').collect();
    let front = front_matter(&mut lines);
    let mut outline = Outline::of(&lines);
    let mut plain = Source::default();
    plain.losses.clone_from(&source.losses);
    let mut offset = 0;
    for (index, original) in text.split('\n').enumerate() {
        let line = lines[index];
        let words = match heading(&lines, index) {
            _ if index < front => line.replace('"', ""),
            Some((level, title)) => outline.line(level, inline(title)),
            None if index > 0 && is_underline(line) && heading(&lines, index - 1).is_some() => String::new(),
            None => block(line, lines.get(index + 1).copied().unwrap_or_default()),
        };
        plain.extend(&words, source.line_of(offset));
        // A heading needs no blank line after it.
        let is_title = heading(&lines, index).is_some() && !outline.last_was_cue;
        let is_followed = lines.get(index + 1).is_some_and(|next| !next.trim().is_empty());
        plain.pad(if is_title && is_followed || index + 1 == front { "\n\n" } else { "\n" });
        offset += original.len() as u32 + 1;
    }
    Some(plain).filter(|plain| !plain.text().trim().is_empty())
}

/// Fountain has `#` and `**` too, so a screenplay is left alone unless its headings or cues are marked with them.
fn recognises(text: &str) -> bool {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let has_front_matter = front_matter(&mut lines) > 0;
    let hashed = || lines.iter().filter_map(|line| hashed(line));
    let bold_cues = lines.iter().filter(|line| starts_with_bold_name(line)).count();
    let is_underlined = |pair: &[&str]| !pair[0].trim().is_empty() && pair[1].starts_with("===");
    if !has_front_matter && hashed().next().is_none() && bold_cues < 2 && !lines.windows(2).any(is_underlined) {
        return false;
    }
    let has_sluglines = lines.iter().any(|line| fountain::is_slugline(line.trim()));
    let has_marked_scenes = hashed().any(|(_, title)| fountain::is_slugline(title) || Division::of(title).is_some());
    let is_forced = |line: &&str| line.starts_with('@') || fountain::forced_heading(line).is_some();
    has_front_matter
        || bold_cues >= 2
        || has_marked_scenes && !has_sluglines && !lines.iter().any(is_forced)
        || !fountain::recognises(text, &Survey::of(text))
        || !has_sluglines && !lines.iter().any(|line| name::is_capitals(line) && cue_name(line).is_some())
}

fn starts_with_bold_name(line: &str) -> bool {
    let line = line.trim_start_matches(['>', '-', ' ']);
    let bold = ["**", "__"].into_iter().find_map(|mark| line.strip_prefix(mark)?.split_once(mark));
    bold.is_some_and(|(words, _)| !fountain::is_slugline(words) && cue_name(words.trim_end_matches('.')).is_some())
}

/// Blanks all but the title and author in a block of YAML at the top, and returns how many lines it has.
fn front_matter(lines: &mut [&str]) -> usize {
    let is_fence = |line: &&str| line.trim_end() == "---";
    let has_field = lines.get(1).and_then(|line| line.split_once(':')).is_some_and(|(key, _)| {
        !key.contains(' ') && (key.starts_with(char::is_lowercase) || key.eq_ignore_ascii_case("title"))
    });
    let Some(end) = lines.iter().skip(1).position(is_fence).filter(|_| is_fence(&lines[0]) && has_field) else {
        return 0;
    };
    let is_credit = |line: &&str| ["title:", "author:"].iter().any(|key| name::strip_prefix(line, key).is_some());
    // They are moved together, as a blank line would end the title page.
    let mut credits = lines[..end + 2].iter().copied().filter(is_credit).collect::<Vec<_>>().into_iter();
    lines[..end + 2].fill_with(|| credits.next().unwrap_or_default());
    end + 2
}

/// Keeps the line ends, and a comment that is never closed.
fn without_comments(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some((before, rest)) = text.split_once("<!--")
        && let Some((comment, after)) = rest.split_once("-->")
    {
        kept.push_str(before);
        kept.extend(comment.matches('\n'));
        text = after;
    }
    kept + text
}

/// The level and words of the heading on a line.
fn heading<'a>(lines: &[&'a str], index: usize) -> Option<(usize, &'a str)> {
    let line = lines[index].trim();
    let stands_alone = !line.is_empty() && !line.ends_with(['.', '!', '?', ')', ']']) && !is_underline(line);
    let underline = lines.get(index + 1).filter(|next| stands_alone && is_underline(next));
    hashed(line).or(underline.map(|underline| (if underline.starts_with('=') { 1 } else { 2 }, line)))
}

fn hashed(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    ((1..=6).contains(&level) && title.starts_with(' ')).then(|| (level, title.trim_end_matches('#').trim()))
}

fn is_underline(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 3 && ['=', '-'].iter().any(|&mark| line.chars().all(|letter| letter == mark))
}

/// What the headings of a document are for: its title, its scenes, or even its cues.
struct Outline {
    /// The level at which names come round again, as only cues do.
    cue_level: Option<usize>,
    /// The level of the headings that start scenes without saying so.
    scene_level: Option<usize>,
    scenes: usize,
    last_was_cue: bool,
}

impl Outline {
    fn of(lines: &[&str]) -> Self {
        let mut headings: Vec<(usize, &str)> = (0..lines.len()).filter_map(|index| heading(lines, index)).collect();
        let says_so = |title: &str| Division::of(title).is_some() || fountain::is_slugline(title);
        let is_numbered = headings.iter().any(|(_, title)| says_so(title.trim_matches('*')));
        headings.retain(|(_, title)| !is_cast_label(title) && !says_so(title));
        let mut counts: HashMap<(usize, &str), usize> = HashMap::new();
        headings.iter().for_each(|&heading| *counts.entry(heading).or_default() += 1);
        let is_cue = |heading: &&(usize, &str)| counts[*heading] > 1 && cue_name(heading.1).is_some();
        let deepest = headings.iter().map(|&(level, _)| level).max();
        let cue_level = deepest.filter(|&deepest| {
            let level = headings.iter().filter(|(level, _)| *level == deepest);
            level.clone().filter(is_cue).count() * 2 > level.count()
        });
        // A first heading that outranks all the others is the title.
        let has_title = headings.split_first().is_some_and(|(first, rest)| rest.iter().all(|next| next.0 > first.0));
        let levels = headings.iter().skip(usize::from(has_title)).map(|&(level, _)| level);
        let scene_level = levels.filter(|&level| Some(level) != cue_level && !is_numbered).max();
        Self { cue_level, scene_level, scenes: 0, last_was_cue: false }
    }

    /// The heading as a plain text would set it.
    fn line(&mut self, level: usize, title: String) -> String {
        self.last_was_cue = Some(level) == self.cue_level;
        if Some(level) != self.scene_level || is_cast_label(&title) {
            return title;
        }
        self.scenes += 1;
        format!("Scene {}. {title}", self.scenes)
    }
}

/// A line without the marks of a quotation, list, table or code block.
fn block(line: &str, next: &str) -> String {
    let is_table_rule = |line: &str| line.contains('|') && line.chars().all(|mark| "|-: ".contains(mark));
    let words = line.trim_start_matches(['>', ' ']).trim_end();
    let is_definition = words.starts_with('[') && (words.starts_with("[^") || words.contains("]: http"));
    if words.starts_with("```") || words.starts_with("~~~") || is_table_rule(words) || is_table_rule(next) {
        return String::new();
    }
    if is_definition && words.contains("]:") {
        return String::new();
    }
    if let Some(row) = words.strip_prefix('|') {
        let cells: Vec<&str> = row.split('|').map(str::trim).filter(|cell| !cell.is_empty()).collect();
        let Some((first, rest)) = cells.split_first() else { return String::new() };
        return inline(&if rest.is_empty() { (*first).to_owned() } else { format!("{first}: {}", rest.join(" ")) });
    }
    let item = ["- ", "* ", "+ "].iter().find_map(|bullet| words.strip_prefix(bullet));
    match item.filter(|item| item.contains(char::is_alphanumeric)) {
        Some(item) => inline(item),
        None if line.starts_with('>') => inline(words),
        None => inline(line.trim_end()),
    }
}

/// Single stars and underscores stay, as italics are how many plays mark a direction.
fn inline(line: &str) -> String {
    if !line.contains(char::is_alphanumeric) {
        return line.to_owned();
    }
    let mut words = String::with_capacity(line.len());
    let mut rest = line.strip_suffix('\\').unwrap_or(line);
    while let Some(letter) = rest.chars().next() {
        let (shown, length) = mark(rest).unwrap_or((&rest[..letter.len_utf8()], letter.len_utf8()));
        words.push_str(shown);
        rest = &rest[length..];
    }
    words
}

/// What is shown for the mark that starts `text`, and the length of the mark.
fn mark(text: &str) -> Option<(&str, usize)> {
    let near = &text[..text.floor_char_boundary(LONGEST_MARK)];
    match text.as_bytes() {
        [b'*', b'*', ..] | [b'_', b'_', ..] => Some(("", 2)),
        [b'`', ..] => Some(("", 1)),
        [b'~', b'~', ..] => Some(("", near[2..].find("~~")? + 4)),
        [b'\\', b'.' | b'-' | b'#' | b'!' | b'(' | b')' | b'>' | b'+', ..] => Some((&text[1..2], 2)),
        [b'&', ..] => ENTITIES.iter().find(|(entity, _)| text.starts_with(entity)).map(|row| (row.1, row.0.len())),
        [b'[', b'^', ..] => Some(("", near.find(']')? + 1)),
        [b'!', b'[', ..] => Some(("", link(&near[1..])?.1 + 1)),
        [b'[', ..] => link(near),
        [b'<', ..] => {
            let end = near.find('>')?;
            let tag = name::words(&near[..end]).next()?;
            let shown = if name::is_one_of(tag, &["i", "em"]) { "_" } else { " " };
            (shown == "_" || name::is_one_of(tag, TAGS)).then_some((shown, end + 1))
        }
        _ => None,
    }
}

/// The words and length of `[words](address)`. An address has no spaces, which tells it from `[Rising](to Ben)`.
fn link(text: &str) -> Option<(&str, usize)> {
    let (words, rest) = text[1..].split_once(']')?;
    let (address, _) = rest.strip_prefix('(')?.split_once(')')?;
    (address.contains(['/', '.', '#']) && !address.contains(' ')).then_some((words, words.len() + address.len() + 4))
}
