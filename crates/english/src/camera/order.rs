//! Finds where a sentence speaks to the camera, and how far that goes.

use std::ops::Range;

use footlights_library::camera_phrase::{CameraPhrase, Need};
use footlights_library::words::Class;
use footlights_script::Form;

use super::jargon::{Context, is_in_capitals};
use super::{is_dash, marks};
use crate::direction::{Passage, Standing};
use crate::scene::Reader;
use crate::token::Token;

/// How many words may come between a move and the link to where it ends: "up from the muddy road to Ada".
const LONGEST_PATH: usize = 10;

/// Some phrases in a row, and what they ask for together: "WIDE - LOW ANGLE".
pub(super) struct Order {
    /// Its size and the rest, with none of its patterns.
    pub asked: CameraPhrase,
    /// Among the tokens of its sentence, with any link to its subject.
    pub tokens: Range<usize>,
    pub owner: Option<Range<usize>>,
    /// It ends with a word that leads to a subject.
    pub is_linked: bool,
}

impl Reader<'_> {
    /// The first order that opens one of the clauses of a sentence.
    pub(super) fn next_order(&mut self, tokens: &[Token], passage: &Passage, context: Context) -> Option<Order> {
        let text = passage.text.as_str();
        let first = tokens.iter().position(|token| !token.shape.is_punctuation())?;
        // "Amid the crowd we see Ada" needs no comma, but "the man we see" is no order.
        let opener = self.lexicon.entry(&tokens[first].word);
        let is_fronted = opener.adverb || opener.is(Class::Preposition);
        (first..tokens.len()).find_map(|at| {
            let context = match tokens[first..at].last() {
                None => context,
                // "ADA - CLOSE".
                Some(before) if is_dash(before, text) && is_in_capitals(&tokens[at..]) => Context::Theatre,
                Some(before)
                    if self.is_joint(before)
                        || (is_fronted && self.lexicon.jargon.operator.length(&tokens[at..]) > 0) =>
                {
                    Context::Clause
                }
                Some(_) => return None,
            };
            let order = self.order_at(tokens, at, text, context)?;
            let is_meant = match order.asked.subject {
                Need::Required => self.names_a_sight(&tokens[order.tokens.end..], passage),
                // A play opens by telling what "we see", and means its set.
                Need::Incidental if order.asked.transition.is_none() => {
                    passage.standing != Standing::Setting
                        && !(self.script.form == Form::Play && self.roll_calls.is_empty())
                }
                _ => true,
            };
            is_meant.then_some(order)
        })
    }

    /// The order that starts at one of `tokens`, if any does.
    pub(super) fn order_at(&self, tokens: &[Token], start: usize, text: &str, context: Context) -> Option<Order> {
        let jargon = &self.lexicon.jargon;
        let mut order = Order { asked: CameraPhrase::default(), tokens: start..start, owner: None, is_linked: false };
        let mut next = Some((start, jargon.phrase(&tokens[start..], text, context)?));
        while let Some((at, (phrase, fit))) = next {
            order.add(phrase);
            order.owner = fit.owner.map(|owner| at + owner.start..at + owner.end).or(order.owner);
            order.tokens.end = at + fit.length;
            order.is_linked = jargon.link.length(&tokens[order.tokens.end - 1..order.tokens.end]) > 0;
            let at = order.tokens.end + marks(&tokens[order.tokens.end..]);
            let context =
                if is_in_capitals(&tokens[at..]) || context == Context::Certain { context } else { Context::Theatre };
            let is_more = |(more, _): &(&CameraPhrase, _)| more.subject != Need::Required && !more.releases;
            let more = jargon.phrase(&tokens[at..], text, context).filter(is_more);
            next = more.filter(|_| !order.asked.releases).map(|more| (at, more));
        }
        let mut at = order.tokens.end + jargon.filler.run(&tokens[order.tokens.end..]);
        let is_link = |at: &usize| jargon.link.length(&tokens[*at..]) > 0;
        if !is_link(&at) && jargon.path.length(&tokens[at..]) > 0 && order.asked.subject != Need::Incidental {
            let way = tokens[at..].iter().take(LONGEST_PATH).take_while(|token| !token.shape.is_punctuation()).count();
            at = (at..at + way).find(is_link).unwrap_or(at + jargon.path.run(&tokens[at..]));
        }
        at += if is_link(&(at + marks(&tokens[at..]))) { marks(&tokens[at..]) } else { 0 };
        let link = jargon.link.length(&tokens[at..]);
        (order.tokens.end, order.is_linked) = (at + link, order.is_linked || link > 0);
        Some(order)
    }

    /// Whether a clause may start after this token.
    pub(super) fn is_joint(&self, token: &Token) -> bool {
        let links = [Class::And, Class::Then, Class::While, Class::When, Class::Meanwhile];
        token.shape.is_punctuation() || links.into_iter().any(|class| self.lexicon.entry(&token.word).is(class))
    }
}

impl Order {
    /// Of two phrases that disagree, the first is heeded.
    fn add(&mut self, more: &CameraPhrase) {
        let asked = &mut self.asked;
        if self.tokens.is_empty() || asked.subject == Need::Incidental || more.subject == Need::Optional {
            asked.subject = more.subject;
        }
        if asked.size.is_none() {
            (asked.size, asked.size_for_prop) = (more.size.clone(), more.size_for_prop.clone());
        }
        (asked.angle, asked.movement) = (asked.angle.or(more.angle), asked.movement.or(more.movement));
        (asked.transition, asked.vantage) = (asked.transition.or(more.transition), asked.vantage.or(more.vantage));
        asked.releases |= more.releases;
    }
}
