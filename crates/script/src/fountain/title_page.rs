//! The `Key: value` lines at the top of a file.

use crate::line::{self, Underscores};
use crate::name;

/// A title page has one of these, which tells it from `FADE IN:` or a play's `Ada: Hello`.
const KEYS: &[&str] =
    &["title", "credit", "author", "authors", "source", "draft date", "date", "contact", "copyright", "notes"];

#[derive(Default)]
pub struct TitlePage {
    pub title: Option<String>,
    pub author: Option<String>,
    /// In bytes, from the start of the text; 0 if there is no title page.
    pub length: usize,
}

impl TitlePage {
    pub fn of(text: &str) -> Self {
        let mut fields: Vec<(&str, Vec<String>)> = Vec::new();
        let mut length = 0;
        let is_blank = |line: &line::Line| line.raw.trim_matches([' ', '\t', line::ERASED]).is_empty();
        for line in line::lines(text, 0).skip_while(is_blank).take_while(|line| !is_blank(line)) {
            let mut value = line;
            if line.indent() < 3 || fields.is_empty() {
                let Some((key, raw)) = line.raw.split_once(':') else { break };
                fields.push((key.trim(), Vec::new()));
                value.raw = raw;
            }
            let value = value.words(Underscores::Paired);
            if let Some((_, values)) = fields.last_mut().filter(|_| !value.is_empty()) {
                values.push(value.as_str().to_owned());
            }
            length = line.offset as usize + line.raw.len();
        }
        if !fields.iter().any(|(key, _)| name::is_one_of(key, KEYS)) {
            return Self::default();
        }
        let field = |keys: &[&str], joint: &str| {
            let found = fields.iter().find(|(key, values)| name::is_one_of(key, keys) && !values.is_empty());
            found.map(|(_, values)| values.join(joint))
        };
        Self { title: field(&["title"], " "), author: field(&["author", "authors"], ", "), length }
    }
}
