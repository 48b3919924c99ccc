//! Finds the names of people who are not in the cast, though a name may be a word as well: "Bob sits."

use footlights_library::words::Class;

use crate::cast::LONGEST_NAME;
use crate::lexicon::Lexicon;
use crate::morphology::{self, Form};
use crate::term::{Name, Term, joined};
use crate::token::{APOSTROPHE_S, Shape, Token};

/// The name that `tokens` start with, if they do, and how many of them it takes. No term comes `before` the first of a
/// sentence.
pub(crate) fn stranger(tokens: &[Token], before: Option<&Term>, lexicon: &Lexicon) -> Option<(Name, usize)> {
    let entry = |token: &Token| lexicon.entry(&token.word);
    let is_personal = |token: &Token| {
        let entry = entry(token);
        (entry.is(Class::Title) || entry.is(Class::Person)) && !entry.plural
    };
    let is_part = |token: &&Token| token.shape.is_capitalised() && (is_personal(token) || !entry(token).is_known());
    let first_name = usize::from(is_word_for_a_name(tokens, before, lexicon));
    let name = match &tokens[..first_name + tokens[first_name..].iter().take(LONGEST_NAME).take_while(is_part).count()]
    {
        // A screenplay writes noises in capitals too: "MR FINCH SNORES".
        [name @ .., last]
            if name.len() > 1
                && last.shape == Shape::AllCapitals
                && last.word.ends_with('s')
                && !entry(&name[name.len() - 1]).is_known() =>
        {
            name
        }
        name => name,
    };
    // DR alone is down right.
    let (first, last) = (name.first()?, name.last().filter(|last| !entry(last).is(Class::Area))?);
    let after = &tokens[name.len()..];
    let next = after.first().map(entry);
    let leads_verb = next.is_some_and(|next| matches!(next.verb, Some((_, Form::Present | Form::Past))))
        || matches!(after, [is, doing, ..] if entry(is).is(Class::Be) && matches!(entry(doing).verb, Some((_, Form::Gerund))));

    let is_someones = lexicon.tells_person(joined(name));
    let is_titled = entry(first).is(Class::Abbreviation) && name.len() > 1;
    // The first word of a sentence has its capital whatever it is.
    let is_marked = before.is_some()
        || first.shape == Shape::AllCapitals
        || leads_verb
        || (!is_personal(last) && (is_joined_to_name(after, lexicon) || owns_looks(after, lexicon)));
    let is_person = is_someones || entry(last).is(Class::Person);
    if is_titled || (is_someones && !is_personal(last)) || (is_marked && is_person) {
        return Some((Name::Newcomer, name.len()));
    }
    let is_adjective = next.is_some_and(|next| next.is_thing() || next.is(Class::Person)) && !leads_verb;
    let is_shouted = first.shape == Shape::AllCapitals && morphology::apparent_form(&last.word).is_some();
    let is_name = is_marked && !is_adjective && !is_shouted && !morphology::looks_like_adverb(&last.word);
    is_name.then_some((Name::Unknown, name.len()))
}

/// Whether a sentence opens with someone new, or with what they look like.
pub(crate) fn opens_with_newcomer(tokens: &[Token], lexicon: &Lexicon) -> bool {
    stranger(tokens, None, lexicon).is_some_and(|(name, length)| {
        let is_owner = tokens.get(length).is_some_and(|next| next.word == APOSTROPHE_S);
        if is_owner { owns_looks(&tokens[length..], lexicon) } else { name == Name::Newcomer }
    })
}

/// Whether `tokens` start with a known word that is a given name too, and is used as one.
fn is_word_for_a_name(tokens: &[Token], before: Option<&Term>, lexicon: &Lexicon) -> bool {
    let Some((word, after)) = tokens.split_first().filter(|(word, _)| word.shape == Shape::Capital) else {
        return false;
    };
    let entry = lexicon.entry(&word.word);
    if !entry.is_known() || entry.is(Class::Title) || entry.is(Class::Person) || entry.plural {
        return false;
    }
    let next = after.first().map(|next| lexicon.entry(&next.word));
    let is_placed = match before {
        // "Ada Pat" and "the Rose" are no names, and a capital after a colon may only start a clause.
        Some(before) if before.shape != Shape::Semicolon && before.shape != Shape::Stop => {
            before.name.is_none() && !before.is_any(&[Class::Determiner, Class::Possessive])
        }
        // Dawn may break, and nobody be there.
        _ if entry.is(Class::Cue) => is_joined_to_name(after, lexicon) || owns_looks(after, lexicon),
        _ => {
            let is_verb = next.is_some_and(|next| {
                let is_auxiliary = next.is_any(&[Class::Be, Class::Have, Class::Do]);
                is_auxiliary || matches!(next.verb, Some((_, Form::Present | Form::Past))) || next.adverb
            });
            // Nothing comes after "Bill.", and an order after "Bill,".
            let stands_alone = after.first().is_none_or(|next| next.shape.is_punctuation());
            let is_manner = entry.is(Class::Quality) && stands_alone;
            !is_manner && (is_verb || stands_alone || is_joined_to_name(after, lexicon))
        }
    };
    is_placed && lexicon.tells_person(word.word.clone())
}

/// Whether `tokens` are the "and Tom" of "Zed and Tom".
fn is_joined_to_name(tokens: &[Token], lexicon: &Lexicon) -> bool {
    let [and, other, ..] = tokens else { return false };
    other.shape == Shape::Capital
        && lexicon.entry(&and.word).is(Class::And)
        && (!lexicon.entry(&other.word).is_known() || lexicon.tells_person(other.word.clone()))
}

/// Whether `tokens` are the "'s shirt" of "Zed's shirt".
fn owns_looks(tokens: &[Token], lexicon: &Lexicon) -> bool {
    let [clitic, noun, ..] = tokens else { return false };
    let noun = lexicon.entry(&noun.word);
    clitic.word == APOSTROPHE_S && (noun.is(Class::Clothing) || noun.is(Class::Body))
}
