//! Reads Fountain 1.1.

mod comments;
mod syntax;
mod title_page;

use std::collections::HashSet;

pub use syntax::{forced_heading, is_slugline, is_transition};
pub use title_page::TitlePage;

use crate::builder::Builder;
use crate::line::{self, ERASED, Underscores};
use crate::plain::Survey;
use crate::{Diagnostic, Form, Text, name};
use syntax::Cue;

/// Whether `text` is Fountain. With none of Fountain's own marks it reads the same as a plain play, and is one.
pub fn recognises(text: &str, plain: &Survey) -> bool {
    if plain.rules_out_fountain() {
        return false;
    }
    let mut has_common_marks = TitlePage::of(text).length > 0;
    let mut follows_blank = true;
    for line in text.lines().map(str::trim) {
        let bare = line.trim_start_matches(['*', '_']);
        let starts_scene = is_slugline(bare) || syntax::forced_heading(line).is_some();
        let is_marked_cue = line.starts_with('@') || line.ends_with('^');
        let has_comment = line.contains("[[") && line.contains("]]") || line.contains("/*");
        if follows_blank && (starts_scene || is_marked_cue) || has_comment || line.starts_with('~') {
            return true;
        }
        has_common_marks |= follows_blank && (line.starts_with(['>', '!', '#', '=']) || line.ends_with(" TO:"));
        follows_blank = line.is_empty();
    }
    has_common_marks && !plain.has_acts_or_scenes()
}

pub fn read(text: &str, plain: &Survey, builder: &mut Builder) -> Form {
    let text = comments::erase(text, builder);
    let page = TitlePage::of(&text);
    (builder.title, builder.author) = (page.title, page.author);
    let blocks = || blocks(&text[page.length..], page.length as u32);
    let cues = blocks().filter(|block| block.len() > 1).filter_map(|block| Cue::of(&block[0]));
    let speakers = cues.map(|cue| name::key(cue.name.as_str())).collect();
    let mut reader = Reader { builder, speakers, action: Text::default(), in_speech: false };
    let mut blocks = blocks().peekable();
    while let Some(block) = blocks.next() {
        reader.check_for_stranded_cue(&block, blocks.peek().and_then(|next| next.first()));
        reader.block(&block);
    }
    if plain.has_acts_or_scenes() && !plain.has_sluglines() { Form::Play } else { Form::Screenplay }
}

/// The runs of lines between blank ones, cleaned of emphasis.
fn blocks(text: &str, offset: u32) -> impl Iterator<Item = Vec<Text>> {
    let mut lines = line::lines(text, offset).peekable();
    std::iter::from_fn(move || {
        let mut block: Vec<Text> = Vec::new();
        let mut is_speech = false;
        while let Some(line) = lines.next() {
            let words = line.words(Underscores::Paired);
            if !words.is_empty() {
                is_speech |= block.is_empty() && Cue::of(&words).is_some() && !is_slugline(words.as_str());
                block.push(words);
                continue;
            }
            // Two spaces keep a speech going, unless they are only the margin of the blank line before the next cue.
            let is_held = line.raw == "  "
                && is_speech
                && lines.peek().is_some_and(|next| Cue::of(&next.words(Underscores::Paired)).is_none());
            if !(block.is_empty() || is_held || line.raw.contains(ERASED)) {
                break;
            }
        }
        (!block.is_empty()).then_some(block)
    })
}

struct Reader<'a, 'source> {
    builder: &'a mut Builder<'source>,
    /// The keys of the names that have a well-formed cue somewhere.
    speakers: HashSet<String>,
    /// The paragraph of action so far.
    action: Text,
    in_speech: bool,
}

impl Reader<'_, '_> {
    fn block(&mut self, mut lines: &[Text]) {
        let mut is_first = true;
        while let [line, rest @ ..] = lines {
            lines = rest;
            if self.heading_or_outline(line, is_first) {
                is_first = true;
                continue;
            }
            if let Some(cue) = Cue::of(line).filter(|cue| self.is_meant(cue, is_first, !rest.is_empty())) {
                self.cue(&cue, is_first);
            } else if self.in_speech {
                lines = self.dialogue(line, rest);
            } else {
                self.action(line, is_first && rest.is_empty());
            }
            is_first = false;
        }
        self.end_paragraph();
    }

    /// Whether the line is one of those, after which a cue may follow at once.
    fn heading_or_outline(&mut self, line: &Text, is_first: bool) -> bool {
        let text = line.as_str();
        if syntax::is_outline(text) && !self.in_speech {
            self.end_paragraph();
            return true;
        }
        let is_unmistakable = name::is_capitals(text) && text.get(3..4) == Some(".");
        let heading = match syntax::forced_heading(text) {
            Some(heading) if is_first => heading,
            _ if is_slugline(text) && (is_first || is_unmistakable) => text,
            _ => return false,
        };
        self.end_paragraph();
        let heading = syntax::unnumbered(heading);
        self.builder.scene(heading.to_owned(), heading, line.span().start);
        true
    }

    /// Whether a line in capitals is a cue, or only action or shouting.
    fn is_meant(&self, cue: &Cue, is_first: bool, has_more: bool) -> bool {
        if is_first {
            cue.is_forced || has_more && !syntax::is_transition(cue.name.as_str())
        } else {
            has_more && (cue.is_forced || self.is_speaker(cue))
        }
    }

    /// Whether the name has a cue elsewhere, and is not being called out here.
    fn is_speaker(&self, cue: &Cue) -> bool {
        let name = cue.name.as_str();
        name.ends_with(char::is_alphanumeric) && self.speakers.contains(&name::key(name))
    }

    /// A name alone is action. Writers mean that when it is the subject of a sentence that runs on below.
    fn check_for_stranded_cue(&mut self, block: &[Text], next: Option<&Text>) {
        let [line] = block else { return };
        let runs_on = next.is_some_and(|next| next.as_str().starts_with(char::is_lowercase));
        if let Some(cue) = Cue::of(line).filter(|cue| !runs_on && !cue.is_forced && self.is_speaker(cue)) {
            let message = format!("{} has no words under it, so it is read as action", cue.name.as_str());
            let hint = "if it is a cue, remove the blank line after it; if it is action, start it with \"!\"";
            self.builder.report(Diagnostic::warning(cue.name.span(), message).with_hint(hint));
        }
    }

    fn cue(&mut self, cue: &Cue, follows_blank: bool) {
        self.end_paragraph();
        if !follows_blank {
            let message = format!("{} is read as a cue, though no blank line comes before it", cue.name.as_str());
            self.builder.report(Diagnostic::warning(cue.name.span(), message).with_hint("add a blank line above it"));
        }
        self.builder.cue(&cue.name, cue.is_dual);
        self.in_speech = true;
        self.dialogue(&cue.extensions, &[]);
    }

    /// Reads a line of a speech, and as many of `rest` as a parenthetical runs on to. Returns the others.
    fn dialogue<'a>(&mut self, line: &Text, mut rest: &'a [Text]) -> &'a [Text] {
        if let Some(lyric) = line.as_str().strip_prefix('~') {
            self.builder.words(line.tail(lyric), true);
            return rest;
        }
        let mut line = line.clone();
        if line.as_str().starts_with('(') && !line.as_str().contains(')') {
            let next_bracket = rest
                .iter()
                .enumerate()
                .find_map(|(index, next)| next.as_str().matches(['(', ')']).next().map(|bracket| (index, bracket)));
            if let Some((last, ")")) = next_bracket {
                rest[..=last].iter().for_each(|next| line.append(next));
                rest = &rest[last + 1..];
            }
        }
        let text = line.as_str();
        let mut at = 0;
        while text[at..].starts_with('(') {
            let close = closing_bracket(&text[at..]).map_or(text.len(), |close| at + close);
            if close == text.len() {
                self.builder.report_unclosed(line.span_of(at..at + 1), "bracket", ")");
            }
            self.builder.parenthetical(line.slice(at + 1..close));
            at = text.len() - text.get(close + 1..).unwrap_or_default().trim_start().len();
        }
        self.builder.words(line.slice(at..text.len()), false);
        rest
    }

    fn action(&mut self, line: &Text, stands_alone: bool) {
        let text = line.as_str();
        if let Some(forced) = text.strip_prefix('!') {
            return self.action.append(&line.tail(forced));
        }
        let is_transition = syntax::is_transition(text) && (stands_alone || self.action.is_empty());
        if !is_transition && !text.starts_with(['>', '~']) {
            return self.action.append(line);
        }
        self.end_paragraph();
        match text.split_at_checked(1) {
            Some((">", centred)) if centred.ends_with('<') => self.builder.card(line.slice(1..text.len() - 1)),
            Some((">", forced)) => self.builder.transition(line.tail(forced)),
            Some(("~", lyric)) if self.builder.has_speaker() => self.builder.words(line.tail(lyric), true),
            Some(("~", lyric)) => self.builder.card(line.tail(lyric)),
            _ => self.builder.transition(line.clone()),
        }
    }

    fn end_paragraph(&mut self) {
        self.builder.direction(std::mem::take(&mut self.action));
        self.in_speech = false;
    }
}

/// Where the round bracket that starts `text` is closed.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}
