//! Divides what is said, thought and narrated into as much as one balloon holds.

use std::ops::Range;

use footlights_library::Library;
use footlights_library::comic::{Balloon, Tail};
use footlights_script::Voice;
use footlights_world::{Line, Origin, PassageKind, PersonId, PlayedScene, Time};

use super::commentary::Commentary;
use crate::breaks::punctuation;
use crate::wording::capitalised;

/// Letters in a balloon: as many as is comfortable, and as many as there may be.
const COMFORTABLE: usize = 85;
const MOST: usize = 150;

/// The words of one balloon or caption.
#[derive(Debug, Clone)]
pub(super) struct Parcel<'a> {
    pub text: String,
    pub style: &'a Balloon,
    pub source: Source,
    /// Whose words they are, where no tail can show it.
    pub name: Option<String>,
    pub start: Time,
    pub end: Time,
    /// The line that it is a part of.
    pub line: Option<&'a Line>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Source {
    People(Vec<PersonId>),
    OffStage,
    Narrator,
}

impl<'a> Parcel<'a> {
    pub fn caption(text: String, style: &'a Balloon, Range { start, end }: Range<Time>) -> Self {
        Self { text, style, source: Source::Narrator, name: None, start, end, line: None }
    }

    pub fn speakers(&self) -> &[PersonId] {
        if let Source::People(people) = &self.source { people } else { &[] }
    }

    pub fn letters(&self) -> usize {
        self.text.chars().count()
    }

    /// Whether it goes on from `before` in the same voice.
    pub fn continues(&self, before: &Self) -> bool {
        self.source != Source::Narrator
            && self.style.tail != Tail::None
            && (&self.source, self.style.tail) == (&before.source, before.style.tail)
            && self.line.map(|line| &line.speakers) == before.line.map(|line| &line.speakers)
    }
}

/// The words of a scene that the reader `has`, in the order of reading. Lines that are said at once come one after the other.
pub(super) fn parcels<'a>(
    scene: &'a PlayedScene,
    commentary: Option<&Commentary>,
    has: &dyn Fn(Origin) -> bool,
    library: &'a Library,
) -> Vec<Parcel<'a>> {
    // A direction from inside a speech starts with a small letter.
    let captions = scene
        .captions
        .iter()
        .filter(|it| has(it.origin) && commentary.is_none_or(|commentary| !commentary.covers(it.start)))
        .map(|it| (it.start, written(&capitalised(&it.text), &library.balloon["caption"], it.start..it.end)));
    let thoughts = scene.episodes.iter().filter(|_| commentary.is_none()).map(|episode| {
        let mut parcels = written(&episode.text, &library.balloon["thought"], episode.start..episode.start);
        parcels.iter_mut().for_each(|parcel| parcel.source = Source::People(vec![episode.who]));
        (episode.start, parcels)
    });
    let lines =
        scene.lines.iter().filter(|line| has(line.origin)).map(|line| (line.start, spoken(line, scene, library)));
    let remarks = commentary.into_iter().flat_map(|it| it.runs(scene, library));
    let mut runs: Vec<_> = remarks.chain(captions).chain(thoughts).chain(lines).collect();
    runs.sort_by_key(|&(start, _)| start);
    runs.into_iter().flat_map(|(_, parcels)| parcels).collect()
}

fn spoken<'a>(line: &'a Line, scene: &PlayedScene, library: &'a Library) -> Vec<Parcel<'a>> {
    let toned =
        line.delivery.tone.as_ref().and_then(|tone| library.balloon.values().find(|it| it.tones.contains(tone)));
    let named = |name: &str| &library.balloon[name];
    let (style, source) = match line.voice {
        Voice::Over => (named("voice-over"), Source::Narrator),
        Voice::OffStage => (toned.unwrap_or(named("off-stage")), Source::OffStage),
        Voice::OnStage => {
            let style = match (line.delivery.aside, line.to) {
                (true, None) => named("thought"),
                (true, Some(_)) => named("whisper"),
                (false, _) => toned.unwrap_or(named("speech")),
            };
            (style, Source::People(line.speakers.clone()))
        }
    };
    let mut name = line.speakers.first().filter(|_| line.voice != Voice::OnStage).map(|who| &scene.company[who.0].name);
    let mut tokens = Vec::new();
    for (at, word) in line.words.iter().enumerate() {
        // The stop of "Mr." has no pause after it.
        let is_short = word.text.ends_with('.') && line.words.get(at + 1).is_some_and(|next| next.start <= word.end);
        tokenise(&word.text, is_short, line.start + word.start..line.start + word.end, &mut tokens);
    }
    let parcel = |(text, time): (String, Range<Time>)| Parcel {
        source: source.clone(),
        name: name.take().cloned(),
        line: Some(line),
        ..Parcel::caption(text, style, time)
    };
    divide(&tokens, style).into_iter().map(parcel).collect()
}

pub(super) fn written<'a>(text: &str, style: &'a Balloon, shown: Range<Time>) -> Vec<Parcel<'a>> {
    let (words, mut tokens) = (text.split_whitespace().collect::<Vec<_>>(), Vec::new());
    let moment = |at: usize| shown.start.towards(shown.end, at as f32 / words.len() as f32);
    for (at, word) in words.iter().enumerate() {
        let is_short = word.len() <= 4 && word.ends_with('.') && word.starts_with(char::is_uppercase);
        tokenise(word, is_short, moment(at)..moment(at + 1), &mut tokens);
    }
    divide(&tokens, style).into_iter().map(|(text, time)| Parcel::caption(text, style, time)).collect()
}

/// The sentence of the script that something done comes from.
pub(super) fn sentence_of(origin: Origin, scene: &PlayedScene) -> Option<String> {
    let start = origin.span.start;
    let passage = scene.script[..scene.script.partition_point(|it| it.origin.span.start <= start)].last()?;
    if passage.kind != PassageKind::Direction && passage.kind != PassageKind::Parenthetical {
        return None;
    }
    let (words, mut before) = (passage.words().collect::<Vec<_>>(), 0);
    // A short word with a capital and a stop is a title, such as "Mr.".
    let is_title = |word: &str| word.len() <= 4 && word.starts_with(char::is_uppercase);
    let mut sentences = words.split_inclusive(|word| word.ends_with(['.', '!', '?']) && !is_title(word));
    let sentence = sentences.find(|sentence| {
        before += sentence.len();
        before > passage.word_at(start)
    });
    sentence.map(|words| words.join(" "))
}

/// A word, or a letter of one that is too long for a balloon, as a sentence of Chinese may be.
struct Token<'a> {
    text: &'a str,
    spaced: bool,
    /// How much a break after it would hurt the sense.
    bond: f32,
    time: Range<Time>,
}

fn tokenise<'a>(word: &'a str, is_abbreviation: bool, time: Range<Time>, tokens: &mut Vec<Token<'a>>) {
    const LONGEST: usize = 40;
    const MID_PHRASE: f32 = 16.0;
    let bond = |text: &str| match punctuation(text) {
        Some(bond) if !is_abbreviation => bond,
        _ if is_abbreviation || text.chars().count() <= 3 => MID_PHRASE * 1.5,
        _ => MID_PHRASE,
    };
    if word.chars().count() <= LONGEST {
        return tokens.push(Token { text: word, spaced: true, bond: bond(word), time });
    }
    for (at, letter) in word.char_indices() {
        let next = at + letter.len_utf8();
        let text = &word[at..next];
        tokens.push(Token { text, spaced: next == word.len(), bond: bond(text), time: time.clone() });
    }
}

/// The division that hurts the sense least. Larger letters leave room for fewer.
fn divide(tokens: &[Token], style: &Balloon) -> Vec<(String, Range<Time>)> {
    const ANOTHER: f32 = 2.0;
    let weight = (style.size / Balloon::default().size).powi(2);
    // For each count of tokens: the least cost of dividing that many, and where the last parcel starts.
    let mut best = vec![(0.0, 0)];
    for end in 1..=tokens.len() {
        let mut letters = 0.0;
        let options = (0..end).rev().map_while(|start| {
            letters += (tokens[start].text.chars().count() + 1) as f32 * weight;
            let excess = (letters - COMFORTABLE as f32).max(0.0) / 22.0;
            let cost = best[start].0 + ANOTHER + tokens[end - 1].bond + excess * excess + (letters / 90.0).powi(2);
            (letters <= MOST as f32 || start + 1 == end).then_some((cost, start))
        });
        let cheapest = options.min_by(|one, other| one.0.total_cmp(&other.0));
        best.push(cheapest.expect("a token may stand alone"));
    }
    let (mut parcels, mut end) = (Vec::new(), tokens.len());
    while end > 0 {
        let own = &tokens[best[end].1..end];
        let text: String = own.iter().flat_map(|it| [it.text, if it.spaced { " " } else { "" }]).collect();
        parcels.push((text.trim_end().to_owned(), own[0].time.start..own[own.len() - 1].time.end));
        end = best[end].1;
    }
    parcels.reverse();
    parcels
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    fn divided(text: &str) -> Vec<String> {
        written(text, &Balloon::default(), Time::ZERO..Time::millis(9000)).into_iter().map(|it| it.text).collect()
    }

    #[test]
    fn a_long_speech_is_divided_where_its_sense_is() {
        let text = "No. I left the key with Mr. Finch on Tuesday morning, and he carried it down to the harbour in the \
                    pocket of his second-best coat, which has a hole in it. That is all that anybody knows.";
        expect![[r#"
            No. I left the key with Mr. Finch on Tuesday morning,
            and he carried it down to the harbour in the pocket of his second-best coat, which has a hole in it.
            That is all that anybody knows."#]]
        .assert_eq(&divided(text).join("\n"));
    }

    #[test]
    fn nothing_is_lost_from_a_word_longer_than_any_balloon() {
        let word = "a".repeat(900);
        assert!(divided(&word).iter().all(|parcel| parcel.len() <= MOST));
        assert_eq!(divided(&word).concat(), word);
    }
}
