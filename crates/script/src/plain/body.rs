//! Reads the play itself, from one heading or cue to the next.

use std::collections::VecDeque;
use std::ops::Range;

use super::Survey;
use super::brackets::{self, Brackets, Open, Piece};
use super::convention::Convention;
use super::cue::{Candidate, Mark};
use super::heading::{self, Division, Heading};
use super::paragraph::{self, Layout, Opening, Paragraph};
use super::row::{Kind, Row};
use super::sentences::{self, People, sentences};
use super::sign::Sign;
use crate::Text;
use crate::builder::Builder;

/// Over how many more paragraphs a bracket may stay open.
const LONGEST_CARRY: usize = 8;

/// `title` starts each heading, in a file of several plays.
pub fn read(survey: &Survey, play: Range<usize>, title: Option<&str>, people: &People, builder: &mut Builder) {
    let rows = &survey.rows[..play.end];
    let cue_at = |index: usize| survey.convention.as_ref()?.cue(rows, index);
    let mut reader = Reader {
        people,
        title,
        text: survey.text,
        is_packed: survey.convention.as_ref().is_some_and(Convention::is_packed),
        is_in_act_opening: false,
        brackets: survey.brackets,
        is_prose: survey.convention.is_none(),
        is_screenplay: survey.has_sluglines,
        runs_cues_in: survey.convention.as_ref().is_some_and(Convention::runs_cues_in),
        act: None,
        pending_act: None,
        set_off: 0,
        awaits_words: false,
        has_spoken: false,
        builder,
    };
    let is_landmark = |&index: &usize| !rows[index].is_words() || cue_at(index).is_some();
    if let Some((title, first)) = title.zip(rows.get(play.start).filter(|first| first.heading().is_none())) {
        reader.builder.scene(title.to_owned(), title, first.text().span().start);
    }
    let mut start = play.start;
    while start < play.end {
        let end = (start + 1..play.end).find(is_landmark).unwrap_or(play.end);
        // Notes may follow each act.
        if !rows[start].is_sign(Sign::Appendix) {
            reader.passage(&rows[start..end], cue_at(start));
        }
        start = end;
    }
    reader.open_act();
}

struct Reader<'a, 'source> {
    builder: &'a mut Builder<'source>,
    people: &'a People,
    title: Option<&'a str>,
    /// The whole source.
    text: &'a str,
    is_packed: bool,
    brackets: Brackets,
    is_prose: bool,
    is_screenplay: bool,
    runs_cues_in: bool,
    /// The numbering of the current act, which the headings of its scenes repeat.
    act: Option<String>,
    /// An act's heading and offset, held until it is known whether the act is a scene itself or has scenes.
    pending_act: Option<(Heading, u32)>,
    /// The current scene is what stands between the heading of an act and that of its first scene, if any.
    is_in_act_opening: bool,
    /// How many more of the unbracketed directions so far were indented or in italics than were not.
    set_off: isize,
    /// The latest cue has had no words yet.
    awaits_words: bool,
    /// Someone has spoken in this scene.
    has_spoken: bool,
}

impl Reader<'_, '_> {
    /// Reads a heading, label, sign or cue, and the rows that follow it up to the next.
    fn passage(&mut self, rows: &[Row], cue: Option<&Candidate>) {
        let (first, rest) = (&rows[0], &rows[1..]);
        let runs_on = rest.first().is_some_and(|next| !next.starts_paragraph());
        let margin = first.indent();
        self.awaits_words = false;
        let lead = match (&first.kind, cue) {
            (Kind::Heading(heading), _) => self.heading(heading, first, runs_on),
            (Kind::SettingLabel, _) => Some(self.setting_label(first)),
            (Kind::Sign(Sign::Curtain | Sign::End), _) => {
                self.open_act();
                self.builder.transition(first.text());
                None
            }
            (Kind::Sign(_), _) => None,
            // A scene in the French manner starts with a line that names who is in it.
            (_, Some(cue)) if cue.style.mark == Mark::LineEnd && rest.is_empty() && !self.has_spoken => {
                Some(Paragraph::of(first, margin))
            }
            (_, Some(cue)) => Some(self.cue(first, cue)),
            (_, None) => Some(Paragraph::of(first, margin)),
        };
        let is_line_by_line =
            self.is_packed && self.runs_cues_in && !self.brackets.enclose_paragraphs && !self.is_screenplay;
        self.paragraphs(paragraph::paragraphs(lead, rows, Layout { people: self.people, margin, is_line_by_line }));
    }

    /// Returns the start of the setting, if the heading's line is the first of a longer description.
    fn heading(&mut self, heading: &Heading, row: &Row, runs_on: bool) -> Option<Paragraph> {
        let describes = runs_on && row.is_full() && heading.division != Division::Slugline;
        let description =
            describes.then(|| Paragraph { text: row.text().tail(heading.place()), opening: Opening::SettingLabel });
        let mut heading = heading.clone();
        if describes || heading.place_length == 0 {
            heading = Heading { text: heading.numbering().to_owned(), place_length: 0, ..heading };
        }
        let mut offset = row.text().span().start;
        if let Division::Scene(_) = heading.division {
            if let Some((act, start)) = self.pending_act.take() {
                offset = start;
                self.act = Some(act.act().to_owned());
            }
            let text = self.act.as_ref().map_or(heading.text.clone(), |act| format!("{act}, {}", heading.text));
            if std::mem::take(&mut self.is_in_act_opening) {
                self.builder.rename_scene(self.titled(text), heading.place());
            } else {
                self.builder.scene(self.titled(text), heading.place(), offset);
            }
        } else {
            self.open_act();
            self.pending_act = Some((heading, offset));
        }
        self.has_spoken = false;
        description
    }

    /// Makes a scene of an act that has something in it before any scene's heading.
    fn open_act(&mut self) {
        if let Some((heading, offset)) = self.pending_act.take() {
            self.act = matches!(heading.division, Division::Act(_)).then(|| heading.act().to_owned());
            self.is_in_act_opening = self.act.is_some() && heading.act() == heading.numbering() && !self.is_prose;
            self.builder.scene(self.titled(heading.text.clone()), heading.place(), offset);
        }
    }

    fn titled(&self, heading: String) -> String {
        self.title.map_or(heading.clone(), |title| format!("{title}, {heading}"))
    }

    fn setting_label(&mut self, row: &Row) -> Paragraph {
        if self.has_spoken && row.as_str().starts_with("SCENE") {
            self.builder.scene(String::new(), "", row.text().span().start);
            self.has_spoken = false;
        }
        let description = heading::after_setting_label(row.as_str()).unwrap_or_default();
        Paragraph { text: row.text().tail(description), opening: Opening::SettingLabel }
    }

    fn cue(&mut self, row: &Row, cue: &Candidate) -> Paragraph {
        self.open_act();
        let text = row.text();
        self.builder.cue(&text.slice(0..cue.name_end()), false);
        (self.awaits_words, self.has_spoken, self.is_in_act_opening) = (true, true, false);
        let mut words = text.slice(cue.words_start()..text.as_str().len());
        if cue.style.mark == Mark::Aside {
            let (aside, rest) = words.as_str().split_once(':').unwrap_or((words.as_str(), ""));
            self.builder.parenthetical(words.slice(0..aside.len()));
            words = words.tail(rest);
        }
        Paragraph { text: words, opening: Opening::Cue }
    }

    fn paragraphs(&mut self, paragraphs: impl Iterator<Item = Paragraph>) {
        let is_played =
            |paragraph: &Paragraph| paragraph.opening == Opening::Cue || !brackets::is_note(paragraph.text.as_str());
        let mut paragraphs = paragraphs.filter(is_played).fuse();
        let mut later: VecDeque<Paragraph> = paragraphs.by_ref().take(LONGEST_CARRY).collect();
        let mut carried = None;
        while let Some(paragraph) = later.pop_front() {
            later.extend(paragraphs.next());
            self.open_act();
            let (pieces, open) = brackets::split(&paragraph.text, carried, self.brackets);
            self.paragraph(&paragraph, pieces);
            carried = open.filter(|open| {
                later.iter().find_map(|next| brackets::closes(next.text.as_str(), open.closer)) == Some(true)
            });
            if let Some(Open { closer, span }) = open.filter(|_| carried.is_none())
                && !(closer == ']' && self.brackets.square_stay_open)
            {
                self.builder.report_unclosed(span, "bracket", &closer.to_string());
            }
        }
    }

    fn paragraph(&mut self, paragraph: &Paragraph, pieces: Vec<Piece>) {
        let is_all_bracketed = pieces.iter().all(|piece| matches!(piece, Piece::Bracketed(_)));
        let is_spoken = match paragraph.opening {
            Opening::Cue => true,
            _ if is_all_bracketed || !self.builder.has_speaker() => false,
            _ if self.awaits_words || matches!(pieces.first(), Some(Piece::Bracketed(_))) => true,
            Opening::SettingLabel | Opening::Italics => false,
            Opening::Indented if self.people.appear_in(paragraph.text.as_str()) => {
                sentences::sounds_spoken(paragraph.text.as_str())
            }
            Opening::Unmarked if self.set_off > 0 && !self.is_screenplay => {
                let text = paragraph.text.as_str();
                !self.people.come_or_go(text) && !self.people.act_in(text)
            }
            Opening::Indented | Opening::Unmarked => self.continues_speech(paragraph.text.as_str()),
        };
        if !is_spoken && !is_all_bracketed {
            if self.has_spoken {
                self.set_off += if paragraph.opening == Opening::Unmarked { -1 } else { 1 };
            }
            return self.direction(paragraph.text.clone(), true);
        }
        for piece in pieces {
            match piece {
                Piece::Bare(words) => self.words(words),
                Piece::Bracketed(text) if is_spoken || self.awaits_words => self.builder.parenthetical(text),
                Piece::Bracketed(text) => self.direction(text, paragraph.opening == Opening::SettingLabel),
            }
        }
    }

    fn words(&mut self, words: Text) {
        let is_italic = |sentence: &Text| {
            let (before, span) = (&self.text[..sentence.span().start as usize], sentence.span());
            let end = self.text[..span.end as usize].trim_end_matches('.').len();
            self.brackets.are_rare
                && before.ends_with(['_', '*'])
                && self.text[end..].trim_start_matches('.').starts_with(['_', '*'])
        };
        for (text, is_direction) in paragraph::unbracketed(words, self.people, is_italic) {
            if is_direction {
                self.builder.parenthetical(text);
            } else {
                self.builder.words(text, false);
                self.awaits_words = false;
            }
        }
    }

    /// Whether a paragraph with no cue or brackets is more of the last speech, and not a direction.
    fn continues_speech(&self, paragraph: &str) -> bool {
        if self.is_screenplay || sentences::is_entrance(paragraph) {
            return false;
        }
        let is_narrated = sentences::opens_as_narration(paragraph)
            || if self.brackets.enclose_paragraphs {
                self.people.open(paragraph)
            } else {
                !self.runs_cues_in || self.people.appear_in(paragraph)
            };
        !is_narrated || sentences::sounds_spoken(paragraph)
    }

    /// At the head of a scene, the sentences before anyone appears are its setting.
    fn direction(&mut self, text: Text, may_describe: bool) {
        if self.is_prose || self.is_screenplay || self.builder.has_action() {
            return self.builder.direction(text);
        }
        let unlabelled = heading::after_setting_label(text.as_str());
        let names_place = ["A ", "An ", "The "].iter().any(|article| text.as_str().starts_with(article));
        let is_first = !self.builder.has_setting();
        if !(may_describe || unlabelled.is_some() || is_first && names_place) {
            return self.builder.direction(text);
        }
        let text = text.tail(unlabelled.unwrap_or(text.as_str()).trim_start_matches(['-', '—']));
        let action = sentences(text.as_str()).find(|&(at, sentence)| {
            // The opening words may name the place after someone: "The study of Dr Finch".
            if at == 0 && is_first && may_describe {
                self.people.open(sentence)
            } else {
                self.people.appear_in(sentence)
            }
        });
        let length = text.as_str().len();
        let divide = action.map_or(length, |(at, _)| at);
        self.builder.setting(text.slice(0..divide));
        self.builder.direction(text.slice(divide..length));
    }
}
