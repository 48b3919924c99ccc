//! Finds the library's camera phrases among the tokens of a sentence.

use std::ops::Range;

use footlights_library::Library;
use footlights_library::camera_phrase::CameraPhrase;
use footlights_library::words::{List, is_form_of};

use crate::token::{APOSTROPHE_S, Shape, Token};

/// What a pattern has in place of "Ada's" or "her".
const OWNER: &str = "OWNER";
const POSSESSIVES: [&str; 3] = ["his", "her", "their"];
const MOST_WORDS_IN_AN_OWNER: usize = 4;

/// The choices for each word.
type Pattern<'l> = Vec<Vec<&'l str>>;

/// The camera's phrases and little words, ready for matching.
pub(crate) struct Jargon<'l> {
    phrases: Vec<(Pattern<'l>, Usage, &'l CameraPhrase)>,
    pub(super) operator: Patterns<'l>,
    pub(super) filler: Patterns<'l>,
    pub(super) opener: Patterns<'l>,
    pub(super) link: Patterns<'l>,
    pub(super) path: Patterns<'l>,
    pub(super) holding: Patterns<'l>,
    pub(super) picture: Patterns<'l>,
    idiom: Patterns<'l>,
}

pub(super) struct Patterns<'l>(Vec<Pattern<'l>>);

/// Which of a phrase's lists a pattern is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Words,
    Capitals,
    Label,
    Verb,
}

/// How plain it is that some words are meant for the camera.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// They are known to be, as in a pin, or straight after another phrase.
    Certain,
    /// They open a sentence of narrative, which may be nothing but a phrase: "Wider."
    Narrative,
    /// They open a sentence in which "closer" would be said to an actor.
    Theatre,
    /// They open a later clause.
    Clause,
}

/// The tokens that a pattern fits, counted from where it was tried.
#[derive(Clone)]
pub(super) struct Fit {
    pub length: usize,
    pub owner: Option<Range<usize>>,
}

impl<'l> Jargon<'l> {
    pub fn new(library: &'l Library) -> Self {
        let words = |name: &str| Patterns(library.camera_word.get(name).into_iter().flat_map(patterns).collect());
        let phrases = library.camera_phrase.values().flat_map(|phrase| {
            let CameraPhrase { words, capitals, labels, verbs, .. } = phrase;
            [(words, Usage::Words), (capitals, Usage::Capitals), (labels, Usage::Label), (verbs, Usage::Verb)]
                .into_iter()
                .flat_map(move |(list, usage)| patterns(list).map(move |pattern| (pattern, usage, phrase)))
        });
        Self {
            phrases: phrases.collect(),
            operator: words("operator"),
            filler: words("filler"),
            opener: words("opener"),
            link: words("link"),
            path: words("path"),
            holding: words("holding"),
            picture: words("picture"),
            idiom: words("idiom"),
        }
    }

    /// The longest phrase that `tokens` of `text` start with, with any "we" or "from a" before it.
    pub(super) fn phrase(&self, tokens: &[Token], text: &str, context: Context) -> Option<(&'l CameraPhrase, Fit)> {
        let operator = self.operator.length(tokens);
        let lead = if operator > 0 { operator } else { self.opener.length(tokens) };
        let starts = [0, lead, lead + self.filler.run(&tokens[lead..])];
        let tries = starts.into_iter().enumerate().filter(|&(nth, at)| nth == 0 || at > starts[nth - 1]);
        let fits = tries.filter(|&(_, at)| self.idiom.length(&tokens[at..]) == 0).flat_map(|(_, at)| {
            self.phrases.iter().filter_map(move |(pattern, usage, phrase)| {
                let Fit { length, owner } = fit(pattern, &tokens[at..], *usage == Usage::Verb)?;
                let (own, after) = tokens[at..].split_at(length);
                let is_meant = match usage {
                    Usage::Verb => (operator > 0 && at > 0) || context == Context::Certain,
                    _ if context == Context::Certain => true,
                    // "A close shot rings out" is no more for the camera than "a cutaway coat" is.
                    Usage::Words if at > 0 || context == Context::Clause => {
                        is_in_capitals(own) || self.is_set_off(after, text) || (at > 1 && is_pause(after))
                    }
                    Usage::Words => true,
                    _ if at > 0 && !is_in_capitals(&tokens[..at]) => false,
                    _ if context == Context::Clause => false,
                    _ if !is_in_capitals(own) => {
                        let is_before_name = *usage == Usage::Capitals && is_only_a_name(after);
                        context == Context::Narrative && (is_heading(after, text) || is_before_name)
                    }
                    Usage::Capitals => true,
                    Usage::Label => self.is_set_off(after, text) || self.is_phrase(after),
                };
                let owner = owner.map(|owner| at + owner.start..at + owner.end);
                is_meant.then_some((*phrase, Fit { length: at + length, owner }))
            })
        });
        fits.max_by_key(|(_, fit)| fit.length)
    }

    /// Whether a phrase that may be a label ends before `after`, and is not just an adjective.
    fn is_set_off(&self, after: &[Token], text: &str) -> bool {
        let is_dash = after.first().is_some_and(|next| next.shape == Shape::Comma && &text[next.range.clone()] != ",");
        is_dash || is_heading(after, text) || (self.link.length(after) > 0 && after[0].word != "with")
    }

    fn is_phrase(&self, tokens: &[Token]) -> bool {
        self.phrases.iter().any(|(pattern, usage, _)| *usage == Usage::Words && fit(pattern, tokens, false).is_some())
    }
}

impl Patterns<'_> {
    pub fn fit(&self, tokens: &[Token]) -> Option<Fit> {
        self.0.iter().filter_map(|pattern| fit(pattern, tokens, false)).max_by_key(|fit| fit.length)
    }

    /// How many tokens the longest of them takes, which is 0 if none fits.
    pub fn length(&self, tokens: &[Token]) -> usize {
        self.fit(tokens).map_or(0, |fit| fit.length)
    }

    /// The same for as many of them as come in a row.
    pub fn run(&self, tokens: &[Token]) -> usize {
        let mut at = 0;
        while let length @ 1.. = self.length(&tokens[at..]) {
            at += length;
        }
        at
    }
}

fn patterns(list: &List) -> impl Iterator<Item = Pattern<'_>> {
    list.iter().map(|pattern| pattern.split_whitespace().map(|slot| slot.split('|').collect()).collect())
}

/// The first word of a verb's pattern may be in any form of the present, and the last of any other may be plural.
fn fit(pattern: &Pattern, tokens: &[Token], is_verb: bool) -> Option<Fit> {
    let mut fit = Fit { length: 0, owner: None };
    for (index, choices) in pattern.iter().enumerate() {
        let (at, token) = (fit.length, tokens.get(fit.length)?);
        if choices[..] == [OWNER] {
            let mut words = tokens[at..].iter().take(MOST_WORDS_IN_AN_OWNER + 1).take_while(|it| !it.word.is_empty());
            let (own, clitic) = match POSSESSIVES.contains(&&*token.word) {
                true => (1, 0),
                false => (words.position(|it| it.word == APOSTROPHE_S).filter(|&length| length > 0)?, 1),
            };
            (fit.owner, fit.length) = (Some(at..at + own), at + own + clitic);
            continue;
        }
        let is_chosen = |choice: &&str| match choice.strip_suffix(APOSTROPHE_S) {
            Some(noun) => token.word == noun && tokens.get(at + 1).is_some_and(|it| it.word == APOSTROPHE_S),
            None if is_verb && index == 0 => is_form_of(&token.word, choice) && !token.word.ends_with("ed"),
            None => token.word == *choice || (index > 0 && token.word.strip_suffix('s') == Some(choice)),
        };
        fit.length += 1 + usize::from(choices.iter().copied().find(is_chosen)?.ends_with(APOSTROPHE_S));
    }
    Some(fit)
}

pub(super) fn is_in_capitals(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| !matches!(token.shape, Shape::Lower | Shape::Capital) || token.word == APOSTROPHE_S)
}

/// Whether what comes before `after` is all of its sentence, or heads it with a colon.
fn is_heading(after: &[Token], text: &str) -> bool {
    after.iter().all(|token| token.shape.is_punctuation()) || &text[after[0].range.clone()] == ":"
}

/// The "Ada" of "Cut to Ada."
fn is_only_a_name(after: &[Token]) -> bool {
    after.iter().all(|token| token.shape.is_capitalised() || token.shape == Shape::Stop)
}

fn is_pause(after: &[Token]) -> bool {
    after.first().is_none_or(|next| next.shape.is_punctuation())
}
