//! Reads plays in TEI, as DraCor and the Folger Shakespeare encode them.

mod cast;
mod words;

use crate::transcript::{Kind, Transcript};
use crate::xml::{self, Element, Node};
use crate::{Form, ReadError};
use cast::People;
use words::{Piece, Spacing};

const KIND: &str = "a TEI document";

/// So many bytes of each division's head are repeated in the headings of the scenes inside it.
const LONGEST_HEAD: usize = 200;

pub fn transcribe(text: &str) -> Result<Transcript, ReadError> {
    let root = xml::parse(text, KIND)?;
    let spacing = Spacing::of(&root);
    let people = People::of(&root, spacing);
    let mut transcript = Transcript::default();
    transcript.form = Some(Form::Play);
    if let Some(statement) = root.find("titleStmt") {
        let is_main = |title: &&Element| title.attribute("type").is_none_or(|kind| kind == "main");
        transcript.title = statement.all("title").find(is_main).and_then(|title| spacing.line(title));
        let authors: Vec<String> = statement.all("author").filter_map(|author| spacing.name(author)).collect();
        transcript.author = (!authors.is_empty()).then(|| authors.join(", "));
    }
    if let Some((year, line)) = premiere(&root).filter(|_| root.find("sp").is_some()) {
        // A printed edition says so above the play, which is where a clue to its period is looked for.
        transcript.source.extend(&format!("First performed in {year}."), line);
        transcript.source.pad("\n");
    }
    people.list(&root, &mut transcript);
    let mut reader = Reader { transcript, people, spacing, heads: Vec::new(), held: Vec::new(), scenes: 0 };
    for part in root.find_all(&["front", "body", "back"]) {
        if part.name == "body" {
            reader.division(part);
            continue;
        }
        // Among prefaces and notes there may be a prologue, an epilogue or a description of the set.
        for element in part.elements() {
            if element.find("sp").is_some() {
                reader.division(element);
            } else if part.name == "front" && is_setting(element) {
                reader.held.push(element);
            }
        }
    }
    reader.release();
    reader.transcript.unless_blank(KIND)
}

/// Its year, and the line that gives it.
fn premiere(root: &Element) -> Option<(u16, u32)> {
    let event =
        root.find("listEvent")?.all("event").find(|it| it.attribute("type").is_some_and(|it| it == "premiere"))?;
    Some((event.attribute("when")?.get(..4)?.parse().ok()?, event.line))
}

struct Reader<'a> {
    transcript: Transcript,
    people: People,
    spacing: Spacing,
    /// The heads of the divisions that are open, the outermost first.
    heads: Vec<String>,
    /// Directions that stand before the scene that they describe.
    held: Vec<&'a Element<'a>>,
    scenes: usize,
}

impl<'a> Reader<'a> {
    /// A division with speeches of its own, or with no smaller divisions, is a scene.
    fn division(&mut self, division: &'a Element<'a>) {
        let head = self.head(division);
        let depth = self.heads.len();
        self.heads.extend(head);
        let mut parts_left = division.elements().filter(|element| is_played_division(element)).count();
        let is_leaf = parts_left == 0;
        let mut is_open = false;
        for element in division.elements() {
            if is_played_division(element) {
                self.division(element);
                parts_left -= 1;
            } else if parts_left > 0 && !has_speech(element) {
                self.held.push(element);
            } else {
                if !is_open && (is_leaf || has_speech(element)) {
                    self.scene(division);
                    is_open = true;
                }
                self.block(element);
            }
        }
        self.heads.truncate(depth);
    }

    fn head(&self, division: &Element) -> Option<String> {
        let numbered = || Some(format!("{} {}", capitalised(&division.attribute("type")?), division.attribute("n")?));
        let mut head = division.child("head").and_then(|head| self.spacing.line(head)).or_else(numbered)?;
        head.truncate(head.floor_char_boundary(LONGEST_HEAD));
        Some(head.trim_end_matches(['.', ':']).to_owned())
    }

    fn scene(&mut self, division: &Element) {
        self.scenes += 1;
        let line = division.child("head").unwrap_or(division).line;
        // Only the nearest heads are kept, so that deep nesting cannot multiply the text.
        match &self.heads[self.heads.len().saturating_sub(3)..] {
            [] if division.name == "body" && self.scenes == 1 => {}
            [] => self.transcript.paragraph(Kind::Scene, &format!("Scene {}", self.scenes), line),
            heads => self.transcript.paragraph(Kind::Scene, &heads.join(", "), line),
        }
        self.release();
    }

    fn release(&mut self) {
        std::mem::take(&mut self.held).into_iter().for_each(|element| self.block(element));
    }

    /// Reads something that stands between speeches, or a speech.
    fn block(&mut self, element: &Element) {
        match element.name {
            "sp" => self.speech(element),
            "head" | "castList" | "trailer" => {}
            _ if words::is_apparatus(element) => {}
            _ if has_speech(element) => element.elements().for_each(|inner| self.block(inner)),
            _ if is_setting(element) => self.paragraph(Kind::Setting, element),
            name if name.starts_with("div") => {}
            _ => self.paragraph(Kind::Action, element),
        }
    }

    fn paragraph(&mut self, kind: Kind, element: &Element) {
        self.transcript.start(kind);
        self.spacing.write(element, &mut self.transcript);
    }

    fn speech(&mut self, speech: &Element) {
        let speaker = speech.child("speaker");
        let printed = speaker.and_then(|speaker| self.spacing.line_without_directions(speaker));
        let cue = self.people.cue(printed, &speech.attribute("who").unwrap_or_default());
        self.transcript.paragraph(Kind::Cue, &cue, speaker.unwrap_or(speech).line);
        for direction in speaker.iter().flat_map(|speaker| speaker.find_all(&["stage"])) {
            self.paragraph(Kind::Parenthetical, direction);
        }
        self.lines(speech, Kind::Words, &mut false);
    }

    /// Reads the lines of a speech, or of a stanza in one.
    fn lines(&mut self, parent: &Element, kind: Kind, has_words: &mut bool) {
        self.transcript.start(kind);
        for node in &parent.children {
            match node {
                Node::Element(element) if element.name == "speaker" => continue,
                Node::Element(stanza) if stanza.name == "lg" => {
                    let is_sung = stanza.attribute("type").is_some_and(|kind| kind == "song");
                    self.lines(stanza, if is_sung { Kind::Lyric } else { kind }, has_words);
                }
                // One that has a line to itself is as likely to be about anyone else as about the speaker.
                Node::Element(direction) if direction.name == "stage" => {
                    let is_bracketed = self.spacing.line(direction).is_some_and(|words| words.starts_with('('));
                    let is_delivery = direction.attribute("type").is_some_and(|kind| kind == "delivery");
                    let is_own = !*has_words || is_bracketed || is_delivery;
                    self.paragraph(if is_own { Kind::Parenthetical } else { Kind::Action }, direction);
                }
                _ => {
                    for piece in self.spacing.pieces(node) {
                        *has_words |= matches!(piece, Piece::Words(words, _) if !words.trim().is_empty());
                        self.piece(piece, kind);
                    }
                    continue;
                }
            }
            self.transcript.start(kind);
        }
    }

    fn piece(&mut self, piece: Piece, kind: Kind) {
        match piece {
            Piece::Words(words, line) => self.transcript.write(words, line),
            Piece::Space => self.transcript.space(),
            Piece::Direction(direction) => {
                self.paragraph(Kind::Parenthetical, direction);
                self.transcript.start(kind);
            }
        }
    }
}

fn is_played_division(element: &Element) -> bool {
    let is_division = element.name.starts_with("div") || matches!(element.name, "prologue" | "epilogue");
    is_division && (has_speech(element) || element.find("stage").is_some() && !is_setting(element))
}

fn has_speech(element: &Element) -> bool {
    element.name == "sp" || element.find("sp").is_some()
}

fn is_setting(element: &Element) -> bool {
    element.name == "set" || element.attribute("type").is_some_and(|kind| kind == "set" || kind == "setting")
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
