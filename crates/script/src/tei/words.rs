//! The words inside a TEI element, as a reader of the edition would see them.

use crate::decode;
use crate::transcript::Transcript;
use crate::xml::{Element, Node};

/// What an editor or printer added, or took out.
const APPARATUS: &[&str] = &["note", "fw", "figure", "del", "rdg", "idno", "desc", "index", "actor", "castList"];

/// The sides of a `choice` that keep the source's own spelling or mistake.
const UNEDITED: &[&str] = &["sic", "orig", "abbr"];

/// The elements that end a word.
#[rustfmt::skip]
const BREAKS: &[&str] = &[
    "l", "lg", "p", "ab", "lb", "sp", "speaker", "head", "item", "label", "cell", "roleDesc", "forename", "surname",
    "nameLink",
];

/// How a file shows where its words end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// By white space.
    Plain,
    /// By a `c` element for each space, so the white space between elements only lays out the XML.
    Tagged,
}

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    /// With the line on which they start.
    Words(&'a str, u32),
    Space,
    Direction(&'a Element<'a>),
}

pub fn is_apparatus(element: &Element) -> bool {
    APPARATUS.contains(&element.name)
}

impl Spacing {
    pub fn of(root: &Element) -> Self {
        let has_tagged_spaces = root.find_all(&["c"]).iter().any(|letter| letter.texts().all(|(text, _)| text == " "));
        if has_tagged_spaces && root.find("w").is_some() { Self::Tagged } else { Self::Plain }
    }

    pub fn pieces<'a>(self, node: &'a Node<'a>) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        self.gather(node, &mut pieces);
        pieces
    }

    /// Adds all the words inside an element to the current paragraph.
    pub fn write(self, element: &Element, transcript: &mut Transcript) {
        for piece in self.inside(element) {
            match piece {
                Piece::Words(words, line) => transcript.write(words, line),
                Piece::Space => transcript.space(),
                Piece::Direction(inner) => self.write(inner, transcript),
            }
        }
    }

    /// The words inside an element, if it has any.
    pub fn line(self, element: &Element) -> Option<String> {
        self.joined(element, |direction| self.line(direction))
    }

    pub fn line_without_directions(self, element: &Element) -> Option<String> {
        self.joined(element, |_| None)
    }

    /// The first of the names that a person or group is given.
    pub fn name(self, person: &Element) -> Option<String> {
        let name = person.child("persName").or(person.child("name"));
        self.line(name.or(Some(person).filter(|_| person.name == "author"))?)
    }

    fn joined(self, element: &Element, direction: impl Fn(&Element) -> Option<String>) -> Option<String> {
        let mut text = String::new();
        for piece in self.inside(element) {
            match piece {
                Piece::Words(words, _) => text.push_str(words),
                Piece::Space => text.push(' '),
                Piece::Direction(inner) => text.extend(direction(inner)),
            }
        }
        let line = decode::tidy(&text).split_whitespace().collect::<Vec<_>>().join(" ");
        (!line.is_empty()).then_some(line)
    }

    fn inside<'a>(self, element: &'a Element<'a>) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        element.children.iter().for_each(|node| self.gather(node, &mut pieces));
        pieces
    }

    fn gather<'a>(self, node: &'a Node<'a>, pieces: &mut Vec<Piece<'a>>) {
        let element = match node {
            Node::Text { text, line } if !text.trim().is_empty() => return pieces.push(Piece::Words(text, *line)),
            Node::Text { text, .. } if self == Self::Tagged && text.contains('\n') => return,
            Node::Text { .. } => return pieces.push(Piece::Space),
            Node::Element(element) if element.name == "stage" => return pieces.push(Piece::Direction(element)),
            Node::Element(element) if is_apparatus(element) => return,
            Node::Element(element) => element,
        };
        let closes = |(mark, _): (&str, u32)| mark.starts_with([',', '.', ';', ':', '!', '?', ')', '”']);
        if element.name == "pc" && element.texts().any(closes) {
            pieces.pop_if(|last| matches!(last, Piece::Space));
        }
        let ends_word = BREAKS.contains(&element.name) && element.attribute("break").is_none_or(|said| said != "no");
        pieces.extend(ends_word.then_some(Piece::Space));
        for child in &element.children {
            let is_chosen = matches!(child, Node::Element(side) if !UNEDITED.contains(&side.name));
            if element.name != "choice" || is_chosen {
                self.gather(child, pieces);
            }
        }
        pieces.extend(ends_word.then_some(Piece::Space));
    }
}
