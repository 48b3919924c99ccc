//! Finds a place in a script again after it has been rewritten, by its words and its neighbours.

mod alignment;

use std::collections::{BTreeSet, HashMap};

use self::alignment::{Token, align, tokens};
use crate::{Element, LineId, Part, Script, Span, Text, name};

/// How many words an anchor keeps of its own line, and of each neighbour.
const OWN_WORDS: usize = 10;
const NEIGHBOURS_WORDS: usize = 6;
/// So many words are seldom found together by chance.
const TELLING: usize = 5;
/// How many of an anchor's rarest words lead to the lines that are tried.
const KEYS: usize = 4;
/// Likenesses, from 0 to 1: of words that have been reworded, and of those that have hardly been touched.
const ALIKE: f32 = 0.4;
const SAME: f32 = 0.7;

/// A place in a script, told by what is said there. All but `words` only helps to choose.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Anchor {
    /// Words of a speech or a direction, which start at the place.
    pub words: String,
    pub speaker: Option<String>,
    /// The heading of the scene.
    pub scene: Option<String>,
    /// Which it is, from 1, of several that nothing else tells apart. An anchor that has one is known to be repeated.
    pub occurrence: Option<u32>,
    /// The last words of the line before, and the first of the line after.
    pub after: Option<String>,
    pub before: Option<String>,
}

/// Where an anchor is in the script as it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mooring {
    /// An index into the script's scenes.
    pub scene: usize,
    pub line: LineId,
    /// From the first word of the anchor to the end of its line.
    pub span: Span,
    /// How many letters and figures of the line come before it.
    pub letters: usize,
    pub speaker: Option<String>,
    /// Other places that fit as well.
    pub rivals: Vec<Span>,
}

/// Every speech and direction of a script, with an index of their words.
pub struct Concordance<'a> {
    script: &'a Script,
    lines: Vec<Line<'a>>,
    index: HashMap<u64, Vec<usize>>,
}

struct Line<'a> {
    scene: usize,
    id: LineId,
    speaker: Option<&'a str>,
    /// With the cue, for the first of a speech.
    span: Span,
    text: &'a Text,
    tokens: Vec<Token>,
}

/// A line that an anchor may be in, and the token at which it would start.
struct Fit {
    line: usize,
    token: usize,
    is_exact: bool,
    /// `None` if it is not near enough to be the line.
    score: Option<f32>,
}

impl<'a> Concordance<'a> {
    pub fn of(script: &'a Script) -> Self {
        let mut lines = Vec::new();
        for (scene, written) in script.scenes.iter().enumerate() {
            let line = |id, speaker, text: &'a Text| Line {
                scene,
                id,
                speaker,
                span: text.span(),
                text,
                tokens: tokens(text.as_str()),
            };
            lines.extend(written.setting.iter().map(|text| line(written.id, None, text)));
            for element in &written.elements {
                match element {
                    Element::Direction(it) | Element::Title(it) | Element::Transition(it) => {
                        lines.push(line(it.id, None, &it.text))
                    }
                    Element::Speech(speech) => {
                        let (speaker, first) = (speech.speakers.first().map(String::as_str), lines.len());
                        lines.extend(speech.parts.iter().map(|part| match part {
                            Part::Words(it) => line(it.id, speaker, &it.text),
                            Part::Direction(it) => line(it.id, speaker, &it.text),
                        }));
                        lines[first].span.start = lines[first].span.start.min(speech.cue.start);
                    }
                }
            }
        }
        lines.retain(|line| !line.tokens.is_empty());
        let mut index = HashMap::<_, Vec<_>>::new();
        for (at, line) in lines.iter().enumerate() {
            let keys: BTreeSet<_> = line.tokens.iter().map(|token| token.key).collect();
            keys.into_iter().for_each(|key| index.entry(key).or_default().push(at));
        }
        Self { script, lines, index }
    }

    /// An anchor for the first word on a line of the file, or for the words `on` in the speech or direction there.
    pub fn anchor_at(&self, number: u32, on: Option<&str>) -> Option<Anchor> {
        let number_of = |offset: u32| self.script.source.line_of(offset);
        let is_there =
            |line: &Line| (number_of(line.span.start)..=number_of(line.span.end.saturating_sub(1))).contains(&number);
        let mut there = self.lines.iter().enumerate().filter(|(_, line)| is_there(line));
        let (at, token) = there.find_map(|(at, line)| {
            let is_earlier = |token: &&Token| number_of(line.text.span_of(token.bytes.clone()).start) < number;
            let first = line.tokens.iter().take_while(is_earlier).count();
            let Some(wanted) = on.map(tokens) else { return Some((at, first.min(line.tokens.len() - 1))) };
            let exact_from =
                |from: usize| Some(align(&wanted, &line.tokens[from..])).filter(|it| it.0 == 1.0).map(|it| from + it.1);
            Some((at, exact_from(first).or_else(|| exact_from(0))?))
        })?;

        let line = &self.lines[at];
        let neighbour = |at: Option<usize>| self.lines.get(at?).filter(|other| other.scene == line.scene);
        let heading = &self.script.scenes[line.scene].heading;
        let mut anchor = Anchor {
            words: line.quote(token, OWN_WORDS),
            speaker: line.speaker.map(str::to_owned),
            scene: Some(heading.clone()).filter(|heading| !heading.is_empty()),
            occurrence: None,
            after: neighbour(at.checked_sub(1))
                .map(|it| it.quote(it.tokens.len().saturating_sub(NEIGHBOURS_WORDS), NEIGHBOURS_WORDS)),
            before: neighbour(Some(at + 1)).map(|it| it.quote(0, NEIGHBOURS_WORDS)),
        };
        let fits = self.fits(&anchor);
        if fits.iter().filter(|fit| fit.is_exact).count() > 1 {
            anchor.occurrence = Some(best(fits).iter().take_while(|fit| fit.line < at).count() as u32 + 1);
        }
        Some(anchor)
    }

    /// `None` if its line is gone.
    pub fn moor(&self, anchor: &Anchor) -> Option<Mooring> {
        let mut best = best(self.fits(anchor));
        let told = anchor.occurrence.map(|nth| nth.saturating_sub(1) as usize).filter(|&at| at < best.len());
        let chosen = (!best.is_empty()).then(|| best.remove(told.unwrap_or(0)))?;
        let span = |fit: &Fit| {
            let line = &self.lines[fit.line];
            line.text.span_of(line.tokens[fit.token].bytes.start..line.text.as_str().len())
        };
        let line = &self.lines[chosen.line];
        let lead = &line.text.as_str()[..line.tokens[chosen.token].bytes.start];
        Some(Mooring {
            scene: line.scene,
            line: line.id,
            span: span(&chosen),
            letters: lead.chars().filter(|letter| letter.is_alphanumeric()).count(),
            speaker: line.speaker.map(str::to_owned),
            rivals: best.iter().filter(|_| told.is_none()).map(span).collect(),
        })
    }

    /// In the order of the script.
    fn fits(&self, anchor: &Anchor) -> Vec<Fit> {
        let own = tokens(&anchor.words);
        let [after, before] = [&anchor.after, &anchor.before].map(|words| tokens(words.as_deref().unwrap_or_default()));
        // A line that has been written anew can only be found from the one before it.
        let candidates: BTreeSet<_> = self.lines_with(&own).chain(self.lines_with(&after).map(|at| at + 1)).collect();
        let fit = |at: usize| {
            let line = self.lines.get(at)?;
            let (likeness, token) = align(&own, &line.tokens);
            let beside = |words: &[Token], by: isize| {
                let other = at.checked_add_signed(by).and_then(|at| self.lines.get(at));
                other.filter(|other| other.scene == line.scene).map_or(0.0, |other| align(words, &other.tokens).0)
            };
            let next_to = [beside(&after, -1), beside(&before, 1)];
            // Something may have been put in between.
            let near = [next_to[0].max(beside(&after, -2) * 0.8), next_to[1].max(beside(&before, 2) * 0.8)];
            let is = |wanted: &Option<String>, found: &str| wanted.as_ref().map(|it| name::key(it) == name::key(found));
            let is_speaker = is(&anchor.speaker, line.speaker.unwrap_or_default());
            let is_scene = is(&anchor.scene, &self.script.scenes[line.scene].heading);

            let is_own = is_speaker.unwrap_or(line.speaker.is_none());
            let is_found = if after.is_empty() && before.is_empty() {
                likeness >= SAME && is_speaker != Some(false)
            } else {
                let is_telling = own.len() >= TELLING && anchor.occurrence.is_none();
                (is_telling && likeness >= SAME)
                    || (is_own && likeness >= ALIKE && near[0].max(near[1]) >= SAME)
                    || ((is_own || likeness >= SAME) && next_to[0].min(next_to[1]) >= SAME)
            };
            let hints = [is_speaker == Some(true), is_scene == Some(true), own.len() == line.tokens.len()];
            let hints = hints.into_iter().zip([1.0, 0.5, 0.2]).map(|(is_so, weight)| f32::from(is_so) * weight);
            let score = likeness * 3.0 + near[0] + near[1] + hints.sum::<f32>();
            let token = if likeness >= ALIKE { token } else { 0 };
            Some(Fit { line: at, token, is_exact: likeness == 1.0, score: is_found.then_some(score) })
        };
        candidates.into_iter().filter_map(fit).collect()
    }

    /// The lines that have any of the rarest of some words.
    fn lines_with(&self, words: &[Token]) -> impl Iterator<Item = usize> + use<'_> {
        let mut lists: Vec<_> = words.iter().filter_map(|token| self.index.get(&token.key)).collect();
        lists.sort_by_key(|lines| lines.len());
        lists.into_iter().take(KEYS).flatten().copied()
    }
}

impl Line<'_> {
    /// Up to `count` tokens as they are written.
    fn quote(&self, from: usize, count: usize) -> String {
        let end =
            self.tokens.get(from + count).map_or(self.text.as_str().len(), |_| self.tokens[from + count - 1].bytes.end);
        self.text.as_str()[self.tokens[from].bytes.start..end].to_owned()
    }
}

/// Those that share the highest score.
fn best(mut fits: Vec<Fit>) -> Vec<Fit> {
    let highest = fits.iter().filter_map(|fit| fit.score).fold(0.0, f32::max);
    fits.retain(|fit| fit.score.is_some_and(|score| score > highest - 0.01));
    fits
}
