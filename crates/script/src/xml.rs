//! XML as a small tree that knows its lines, for FDX, TEI, DOCX and BML.
//!
//! Nothing is fetched and no declared entity is expanded, so a tree is never larger than a multiple of its text.

use std::borrow::Cow;

use quick_xml::errors::{Error, IllFormedError};
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::{MAX_NESTING, ReadError};

pub struct Element<'a> {
    /// Without its prefix.
    pub name: &'a str,
    /// As written in the tag.
    attributes: &'a str,
    pub line: u32,
    pub children: Vec<Node<'a>>,
}

pub enum Node<'a> {
    Element(Element<'a>),
    Text { text: Cow<'a, str>, line: u32 },
}

/// The name of the first element, if the text starts as XML does.
pub fn root_name(text: &str) -> Option<&str> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(Element::of(&tag, text, &reader, 1).name),
            Event::Text(words) if !words.trim().is_empty() => return None,
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The root element. `kind` names the format, with its article, for an error.
pub fn parse<'a>(text: &'a str, kind: &'static str) -> Result<Element<'a>, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let mut open: Vec<Element> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    let damaged = |fault| ReadError::Damaged { kind, fault };
    loop {
        let start = (reader.buffer_position() as usize).min(text.len());
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = start;
        let event = match reader.read_event() {
            Err(Error::IllFormed(IllFormedError::MismatchedEndTag { .. })) => Event::Eof,
            event => event.map_err(|_| damaged(format!("the XML at line {line} is broken")))?,
        };
        let node = match event {
            Event::Start(_) | Event::Empty(_) if open.len() == MAX_NESTING => return Err(ReadError::TooDeep { line }),
            Event::Start(tag) => {
                open.push(Element::of(&tag, text, &reader, line));
                continue;
            }
            Event::Empty(tag) => Node::Element(Element::of(&tag, text, &reader, line)),
            Event::End(_) => {
                let Some(mut element) = open.pop() else { continue };
                element.children.shrink_to_fit();
                Node::Element(element)
            }
            Event::Text(words) => Node::Text { text: words.into_inner(), line },
            Event::CData(words) => Node::Text { text: words.into_inner(), line },
            Event::GeneralRef(reference) => Node::Text { text: resolve(&reference), line },
            Event::DocType(subset) if subset.contains("<!ENTITY") => return Err(ReadError::Entities { line }),
            Event::Eof => {
                let fault = open.last().map(|last| format!("<{}> at line {} is never closed", last.name, last.line));
                return Err(damaged(fault.unwrap_or_else(|| "it has no elements".to_owned())));
            }
            _ => continue,
        };
        match (open.last_mut(), node) {
            (Some(parent), node) => parent.children.push(node),
            (None, Node::Element(root)) => return Ok(root),
            (None, Node::Text { .. }) => {}
        }
    }
}

/// The character that `&amp;` or `&#233;` stands for. Any other reference stays as it is written.
fn resolve(reference: &BytesRef) -> Cow<'static, str> {
    match (reference.resolve_char_ref(), escape::resolve_xml_entity(reference)) {
        // A line end that is written thus starts no new line of the file.
        (Ok(Some(letter)), _) if letter.is_whitespace() => " ".into(),
        (Ok(Some(letter)), _) => letter.to_string().into(),
        (_, Some(letter)) => letter.into(),
        _ => format!("&{};", &**reference).into(),
    }
}

impl<'a> Element<'a> {
    /// The element whose tag `reader` has just passed. Its parts are taken from `text`, which outlives the tag.
    fn of(tag: &BytesStart, text: &'a str, reader: &Reader<&[u8]>, line: u32) -> Self {
        let passed = text.get(..reader.buffer_position() as usize).unwrap_or_default();
        let passed = passed.strip_suffix("/>").or(passed.strip_suffix('>')).unwrap_or_default();
        let (name, attributes) = (tag.local_name().into_inner().len(), tag.attributes_raw().len());
        let written = passed.get(passed.len().saturating_sub(name + attributes)..).unwrap_or_default();
        let (name, attributes) = written.split_at_checked(name).unwrap_or_default();
        Self { name, attributes, line, children: Vec::new() }
    }

    /// The value of the attribute that has this name after any prefix.
    pub fn attribute(&self, name: &str) -> Option<Cow<'a, str>> {
        let mut attributes = Attributes::new(self.attributes, 0);
        // The check for repeated names takes quadratic time.
        let mut sound = attributes.with_checks(false).map_while(Result::ok);
        let found = sound.find(|attribute| attribute.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Self> + Clone {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text { .. } => None,
        })
    }

    pub fn all(&self, name: &'static str) -> impl DoubleEndedIterator<Item = &Self> + Clone {
        self.elements().filter(move |element| element.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    /// The first element inside this one, at any depth, that has the name.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.elements().find_map(|element| if element.name == name { Some(element) } else { element.find(name) })
    }

    /// The outermost elements inside this one that have any of the names.
    pub fn find_all(&self, names: &[&str]) -> Vec<&Self> {
        let mut found = Vec::new();
        for element in self.elements() {
            if names.contains(&element.name) { found.push(element) } else { found.extend(element.find_all(names)) }
        }
        found
    }

    /// The text directly inside, each piece with the line on which it starts.
    pub fn texts(&self) -> impl Iterator<Item = (&str, u32)> {
        self.children.iter().filter_map(|node| match node {
            Node::Text { text, line } => Some((&**text, *line)),
            Node::Element(_) => None,
        })
    }
}
