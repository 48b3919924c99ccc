//! Tells commands, questions, lines of dialogue and statements apart.

use footlights_library::words::Class;

use super::words::Word;
use super::{Prompter, Recollection};
use crate::camera::opens_with_order;
use crate::morphology::Form;
use crate::wording::{capitalised, proper};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Utterance {
    /// With the words that follow it, as they were typed.
    Command(Command, String),
    Question,
    /// Typed as "Ada: Good morning."
    Line {
        speaker: String,
        words: String,
    },
    /// A direction, tidied so that it can join the script.
    Statement(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    NewScene,
    Undo,
    Redo,
    Recount,
    Describe,
    Render,
    Save,
    Help,
    Quit,
}

/// Each command, with its name in the library and whether more words may follow it.
const COMMANDS: [(Command, &str, bool); 9] = [
    (Command::NewScene, "new-scene", true),
    (Command::Undo, "undo", false),
    (Command::Redo, "redo", false),
    (Command::Recount, "recount", false),
    (Command::Describe, "describe", true),
    (Command::Render, "render", true),
    (Command::Save, "save", true),
    (Command::Help, "help", false),
    (Command::Quit, "quit", false),
];

const QUESTION_WORDS: [&str; 7] = ["who", "whom", "what", "where", "which", "why", "how"];
const AUXILIARIES: [&str; 7] = ["is", "are", "was", "does", "did", "has", "have"];

impl Prompter<'_> {
    pub fn hear(&self, line: &str, recollection: &Recollection) -> Utterance {
        if let Some((command, rest)) = self.command(line) {
            return Utterance::Command(command, rest.to_owned());
        }
        let words = self.words(line);
        // "Insert: map.png" is nobody's line, and "pan to Ada" is not an order to an actor.
        if opens_with_order(line, &self.lexicon) && !line.ends_with('?') {
            return Utterance::Statement(self.tidy(line, &words, &Recollection::default()));
        }
        if let Some((cue, said)) =
            line.split_once(':').filter(|(cue, said)| self.is_cue(cue) && !said.trim().is_empty())
        {
            return Utterance::Line {
                speaker: proper(cue.trim()), words: said.trim().replace(['"', '“', '”'], "'")
            };
        }
        let opens_with = |openers: &[&str]| words.first().is_some_and(|word| openers.contains(&word.text.as_str()));
        let is_quoted = line.contains(['"', '“']);
        if opens_with(&QUESTION_WORDS) || opens_with(&AUXILIARIES) || (line.ends_with('?') && !is_quoted) {
            return Utterance::Question;
        }
        Utterance::Statement(self.tidy(line, &words, recollection))
    }

    /// The longest order that the line starts with, and the rest of it.
    fn command<'t>(&self, line: &'t str) -> Option<(Command, &'t str)> {
        let readings = COMMANDS.iter().flat_map(|&(command, name, takes_more)| {
            self.library.command.get(name).into_iter().flat_map(|ways| ways.iter()).filter_map(move |way| {
                let (start, rest) = line.split_at_checked(way.len())?;
                let is_whole = start.eq_ignore_ascii_case(way) && !rest.starts_with(char::is_alphanumeric);
                let rest = rest.trim_end_matches(['.', '!', '?']).trim_start_matches([':', ',', ' ']).trim_end();
                (is_whole && (takes_more || rest.is_empty())).then_some((way.len(), command, rest))
            })
        });
        readings.max_by_key(|&(length, ..)| length).map(|(_, command, rest)| (command, rest))
    }

    fn is_cue(&self, text: &str) -> bool {
        let words = self.words(text);
        let could_name = |word: &Word| {
            !word.names.is_empty()
                || word.is_unknown()
                || word.is(Class::Title)
                || self.library.is_given_name(&word.text)
        };
        (1..=3).contains(&words.len()) && words.iter().all(could_name)
    }

    /// Gives a hasty statement its capitals and its stop, and an order someone to carry it out.
    fn tidy(&self, line: &str, words: &[Word], recollection: &Recollection) -> String {
        let mut tidied = line.to_owned();
        let is_name = |word: &&Word| !word.names.is_empty() || self.library.is_given_name(&word.text);
        for word in words.iter().rev().filter(is_name).filter(|word| !word.is_capitalised && !word.entry.is_known()) {
            tidied.replace_range(word.range.clone(), &proper(&line[word.range.clone()]));
        }
        // "Pat the dog" is an order, but "Pat and Sue enter" is not.
        let opens_with_name = words.first().is_some_and(|first| {
            let goes_on = line[first.range.end..].starts_with(',') || words.get(1).is_none_or(|it| it.is(Class::And));
            goes_on && is_name(&first)
        });
        if let Some(addressee) = recollection.people.first().filter(|_| !opens_with_name && is_bare_order(words, line))
        {
            let mut letters = tidied.chars();
            let order: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
            tidied = format!("{}, {order}", proper(addressee));
        }
        let stop = if tidied.ends_with(['.', '!', '?', '"', '”']) { "" } else { "." };
        format!("{}{stop}", capitalised(&tidied))
    }
}

/// "Sit down", but not "Sit down, Ada" or "Enter Ada".
fn is_bare_order(words: &[Word], line: &str) -> bool {
    let is_called = |word: &Word| word.is_capitalised && line[..word.range.start].trim_end().ends_with(',');
    let is_finite = |word: &Word| word.is(Class::Be) || matches!(word.entry.verb, Some((_, Form::Present)));
    let [verb, rest @ ..] = words else { return false };
    verb.names.is_empty()
        && matches!(verb.entry.verb, Some((_, Form::Base)))
        && !verb.is(Class::Summons)
        && !verb.is(Class::Cue)
        && !rest.first().is_some_and(is_finite)
        && !rest.last().is_some_and(is_called)
}
