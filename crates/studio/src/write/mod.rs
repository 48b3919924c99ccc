//! What the editor shows of the writer's words: their `markup`, the `remarks` on them with any `fixes`, the `reading`
//! of a sentence, and the `vocabulary` that it completes from.

mod fixes;
mod markup;
mod reading;
mod remarks;
mod vocabulary;

use footlights_english::Reading;
use footlights_script::Span;

use crate::counter::Counter;

pub fn offer(counter: &mut Counter) {
    counter.offer::<markup::AskMarkup>();
    counter.offer::<remarks::AskRemarks>();
    counter.offer::<fixes::Respell>();
    counter.offer::<reading::AskSentence>();
    counter.offer::<vocabulary::AskVocabulary>();
    counter.offer::<vocabulary::AskNames>();
}

/// Someone's place in the company of a scene, which gives them their colour.
fn place_in(reading: &Reading, name: &str) -> Option<usize> {
    reading.brief.company.iter().position(|portrait| portrait.name == name)
}

fn overlap(one: Span, other: Span) -> bool {
    one.start < other.end && other.start < one.end
}
