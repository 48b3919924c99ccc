//! Tells what is said and thought, with no more words about whose it is than a reader needs.

use footlights_library::words::Class;
use footlights_script::Voice;
use footlights_world::{Line, PersonId};

use super::happening::Speech;
use super::naming::Case;
use super::written::{Build, Written};
use super::{Strand, Teller};
use crate::morphology::{Form, inflect, looks_like_adverb};
use crate::wording::{capitalised, quotable};

/// A reader loses track after this many speeches with no name to them.
const UNTAGGED_IN_A_ROW: u32 = 4;
/// The sentences between one phrase about how someone speaks and the next; and the same for a verb of more colour.
const BETWEEN_PHRASES: u32 = 5;
const BETWEEN_OPINIONS: u32 = 9;
const BETWEEN_VERBS: u32 = 6;
/// And between one "then she adds" and the next.
const BETWEEN_TACKS: u32 = 14;
/// The sentences before a word of the writer's for a manner, such as "coldly", may come again.
const BETWEEN_MANNERS: u32 = 30;
/// A speech is not left for longer than this many letters without saying whose it is.
const LONGEST_WAIT: usize = 130;

/// How the talk has gone.
#[derive(Default)]
pub(super) struct Exchange {
    /// The last two who spoke, the latest first.
    speakers: [Option<PersonId>; 2],
    /// The latest of them had spoken before the other, too.
    is_volley: bool,
    untagged: u32,
    was_asked: bool,
    /// Of the last line.
    tone: Option<String>,
}

impl Exchange {
    /// What is said after some business is no longer plainly an answer.
    pub fn hear(&mut self, strand: Strand) {
        self.was_asked &= strand == Strand::Speech;
    }
}

impl<'a> Teller<'a, '_> {
    pub(super) fn speech(&mut self, speech: &Speech<'a>, is_new_deed: bool) {
        let (line, speaker) = (speech.lines[0], speech.lines[0].speakers[0]);
        let words = quotable(&speech.lines.iter().map(|line| line.text()).collect::<Vec<_>>().join(" "));
        let [last, before] = self.memory.section.exchange.speakers;
        self.infer(speaker, line.to.or(last).filter(|&other| other != speaker));
        if self.viewpoint.is_piecemeal {
            return self.memory.stock.tick();
        }
        let is_own = self.observer.is_some_and(|observer| line.speakers.contains(&observer));
        if line.delivery.aside && is_own && line.to.is_none() {
            return self.thought(&words);
        } else if line.delivery.aside && !is_own && self.observer.is_some_and(|observer| line.to != Some(observer)) {
            return self.unheard(line);
        }

        self.make_room(Strand::Speech, Some(speaker));
        let paragraph = &self.memory.section.paragraph;
        let (is_led_in, goes_on) = (paragraph.subject == Some(speaker), paragraph.last == Some(Strand::Speech));
        let is_turn = before == Some(speaker) && last != before && self.is_between_two(line, last);
        let has_verb = self.way_of_saying(line).is_some() && !is_only_louder_or_softer(line);
        let is_usual = line.speakers.len() == 1 && line.voice == Voice::OnStage && self.way_of_saying(line).is_none();
        let is_usual = is_usual || goes_on && self.memory.section.exchange.tone == line.delivery.tone;
        // One who goes straight on to something else needs a breath between.
        let is_new_tack = is_new_deed && self.is_in_quotation() && self.memory.stock.is_rested("tack", BETWEEN_TACKS);
        let is_clear = is_usual && (is_led_in || is_turn) && !is_new_tack;

        // The names come first, since the manner may have pronouns that lean on them.
        let is_in_the_verb = |manner: &Written| manner.words.len() == 1 && has_verb;
        let manners = speech.manner.iter().filter(|manner| !is_in_the_verb(manner));
        let manners: Vec<_> = manners.filter(|manner| self.is_worth_saying(manner, goes_on)).collect();
        let has_manner = !manners.is_empty();
        let is_remarked = speech.manner.is_empty() && !is_led_in && self.is_remarkable(speaker);
        let text = if is_clear && !has_manner && !is_remarked {
            self.memory.section.exchange.untagged += u32::from(!is_led_in);
            format!("“{words}”")
        } else {
            self.memory.section.exchange.untagged = 0;
            let (first, rest) = first_sentence(&words);
            let is_leading = first.chars().count() > LONGEST_WAIT || self.is_in_quotation();
            if is_remarked {
                self.memory.stock.spend("phrase");
            }
            let mut tag = self.tag(line, first, goes_on, is_leading || has_manner || is_remarked);
            tag += &if is_remarked { self.remark(speaker) } else { self.manner(&manners) };
            if is_new_tack {
                self.memory.stock.spend("tack");
                tag = self.worded("new-tack", &[("clause", &tag)]).unwrap_or(tag);
            }
            match rest {
                _ if is_leading => format!("{}: “{words}”", capitalised(&tag)),
                "" => format!("“{}” {tag}.", before_a_tag(first)),
                _ => format!("“{}” {tag}. “{rest}”", before_a_tag(first)),
            }
        };
        let exchange = &mut self.memory.section.exchange;
        if last != Some(speaker) {
            (exchange.speakers, exchange.is_volley) = ([Some(speaker), last], before == Some(speaker));
        }
        (exchange.was_asked, exchange.tone) = (words.ends_with('?'), line.delivery.tone.clone());
        self.write(Strand::Speech, Some(speaker), &text);
    }

    /// The first in each scene says whose it is, unless it follows the observer's own words.
    pub(super) fn thought(&mut self, words: &str) {
        let Some(observer) = self.observer.filter(|_| !words.trim().is_empty()) else { return };
        self.make_room(Strand::Thought, Some(observer));
        let section = &mut self.memory.section;
        let is_clear = section.paragraph.last == Some(Strand::Speech) || self.viewpoint.is_piecemeal;
        if std::mem::replace(&mut section.has_tagged_a_thought, true) || is_clear {
            return self.write(Strand::Thought, Some(observer), words);
        }
        let ((first, rest), subject) = (first_sentence(words), self.refer(observer, Case::Subject));
        let tag = self.worded("thinks", &[("name", &subject)]).unwrap_or(subject);
        self.write(Strand::Thought, Some(observer), &before_a_tag(first));
        self.write(Strand::Tag, Some(observer), &format!("{tag}."));
        if !rest.is_empty() {
            self.write(Strand::Thought, Some(observer), rest);
        }
    }

    /// An aside to someone else is seen, if not heard.
    fn unheard(&mut self, line: &Line) {
        let Some(to) = line.to.filter(|_| self.memory.stock.is_rested("unheard", BETWEEN_OPINIONS)) else { return };
        self.memory.stock.spend("unheard");
        self.make_room(Strand::Action, Some(line.speakers[0]));
        let [name, target] = [line.speakers[0], to].map(|who| self.refer(who, Case::Name));
        if let Some(text) = self.worded("unheard", &[("name", &name), ("target", &target)]) {
            self.write(Strand::Action, Some(line.speakers[0]), &text);
        }
    }

    /// Whether a line can only be the next in a dialogue with `other`, who has the paragraph before it.
    fn is_between_two(&self, line: &Line, other: Option<PersonId>) -> bool {
        let section = &self.memory.section;
        let patience = match self.present().count() {
            ..=2 => UNTAGGED_IN_A_ROW,
            _ if section.exchange.is_volley => UNTAGGED_IN_A_ROW / 2,
            _ => 0,
        };
        section.exchange.untagged < patience
            && section.last_voice == other
            && line.to.is_none_or(|to| Some(to) == other)
    }

    /// The library's name for a tone of voice that it has verbs for.
    fn way_of_saying(&self, line: &Line) -> Option<String> {
        let name = format!("say-{}", line.delivery.tone.as_ref()?);
        self.library.wording.contains_key(&name).then_some(name)
    }

    /// Whether someone is heard from another place in the story than the observer's.
    pub(super) fn is_elsewhere(&self, who: PersonId) -> bool {
        self.chronicle.is_some()
            && self
                .observer
                .is_some_and(|observer| self.is_at_hand(observer, self.now) != self.is_at_hand(who, self.now))
    }

    /// "Says Ada", "she asks". The verb comes second if `is_followed`, by the speech or by how it is said.
    fn tag(&mut self, line: &Line, words: &str, goes_on: bool, is_followed: bool) -> String {
        let speaker = line.speakers[0];
        let is_new = !self.memory.section.exchange.speakers.contains(&Some(speaker));
        let is_answer = self.memory.section.exchange.was_asked && !goes_on;
        let is_rested = self.memory.stock.is_rested("verb", BETWEEN_VERBS);
        let felt =
            self.shown_by(speaker).filter(|felt| felt.strength > 0.6).map(|felt| format!("say-in-{}", felt.feeling));
        let way = self.way_of_saying(line).filter(|_| !is_followed || !is_only_louder_or_softer(line));
        let way = way.or(words.ends_with('?').then(|| "ask".to_owned())).or(goes_on.then(|| "say-more".to_owned()));
        let coloured = [felt.filter(|_| !is_followed), is_answer.then(|| "answer".to_owned())].into_iter().flatten();
        let coloured = coloured.filter(|_| is_rested && way.is_none()).find(|it| self.library.wording.contains_key(it));
        if coloured.is_some() {
            self.memory.stock.spend("verb");
        }
        let verb = way.or(coloured).and_then(|name| self.worded(&name, &[])).unwrap_or_else(|| "say".to_owned());
        let subject = match line.speakers[..] {
            [_] if is_new && self.is_elsewhere(speaker) => self.refer(speaker, Case::Possessive) + " voice",
            _ => self.refer_to_all(&line.speakers, Case::Subject),
        };
        let verb = if line.speakers.len() == 1 { inflect(&verb, Form::Present) } else { verb };
        let is_name = line.speakers.len() == 1 && subject.starts_with(&self.roll.names[speaker.0]);
        let tag = if is_name && !is_followed && !verb.contains(' ') {
            format!("{verb} {subject}")
        } else {
            format!("{subject} {verb}")
        };
        let from = match line.voice {
            _ if self.is_elsewhere(speaker) || Some(speaker) == self.observer => None,
            Voice::OffStage if is_new => self.worded("from-off", &[]),
            _ => None,
        };
        from.map_or(tag.clone(), |from| format!("{tag} {from}"))
    }

    /// Whether it is time to say how someone speaks, and there is something to say.
    fn is_remarkable(&self, speaker: PersonId) -> bool {
        if self.is_elsewhere(speaker) || self.chronicle.is_some() && Some(speaker) == self.observer {
            return false;
        }
        let stock = &self.memory.stock;
        let has_opinion =
            stock.is_rested("phrase", BETWEEN_OPINIONS) && self.opinions(speaker).iter().any(|it| stock.is_fresh(it));
        stock.is_rested("phrase", BETWEEN_PHRASES) && (self.new_feeling(speaker).is_some() || has_opinion)
    }

    fn opinions(&self, speaker: PersonId) -> &'a [String] {
        self.library.descriptor.get("speak").map_or(&[], |it| it.phrases.of(self.tone_towards(speaker)))
    }

    fn remark(&mut self, speaker: PersonId) -> String {
        self.bearing(speaker).or_else(|| self.coloured(self.opinions(speaker), speaker)).unwrap_or_default()
    }

    /// An actor needs to be told the tone of every line, but a reader soon tires of adverbs.
    fn is_worth_saying(&mut self, manner: &Written, goes_on: bool) -> bool {
        let stock = &mut self.memory.stock;
        let is_crowded = self.chronicle.is_some() && (goes_on || !stock.is_rested("phrase", BETWEEN_PHRASES / 2 + 1));
        let is_tiring = |word: &String| is_crowded || !stock.admits(word, BETWEEN_MANNERS);
        let word = manner.words.first().filter(|_| manner.words.len() == 1 && manner.people().next().is_none());
        manner.build == Build::Fragment && !manner.is_technical && !word.is_some_and(is_tiring)
    }

    /// The writer's own words for how a line is said, to follow its tag.
    fn manner(&mut self, manners: &[&Written]) -> String {
        let mut text = String::new();
        for &manner in manners {
            let mut manner = manner.clone();
            manner.lower(self.roll);
            let is_adverbial = |word: &String| {
                let entry = self.lexicon.entry(word);
                entry.adverb
                    || looks_like_adverb(word)
                    || word.ends_with("ily")
                    || entry.is(Class::Degree)
                    || entry.is(Class::And)
            };
            let first = manner.words.first().map_or("", String::as_str);
            let is_close = manner.words.iter().all(is_adverbial) || first == "to";
            let words = match manner.words.len() <= 3 && manner.has_any("pause", self.lexicon) {
                true => self.worded("after-a-pause", &[]).unwrap_or_default(),
                false if ["a", "an"].contains(&first) && manner.words.len() == 2 => {
                    format!("with {}", self.recast(&manner))
                }
                false => self.recast(&manner),
            };
            text.extend([if is_close && text.is_empty() { " " } else { ", " }, words.trim_end_matches('.')]);
            self.memory.stock.spend("phrase");
        }
        text
    }
}

/// Such a tone comes of an adverb, which says more than its verb would.
fn is_only_louder_or_softer(line: &Line) -> bool {
    matches!(line.delivery.tone.as_deref(), Some("low" | "raised"))
}

/// The first sentence of some words, and the rest. A tag does not go inside a quotation, or after a title.
fn first_sentence(words: &str) -> (&str, &str) {
    let mut is_quoting = false;
    let ends = words
        .match_indices(' ')
        .map(|(at, _)| at)
        .scan(0, |start, at| Some((&words[std::mem::replace(start, at + 1)..at], at)));
    for (word, at) in ends {
        is_quoting = (is_quoting || word.starts_with('‘')) && !word.ends_with('’');
        let is_title = word.ends_with('.')
            && word.len() <= 4
            && word.starts_with(char::is_uppercase)
            && !["No.", "Yes.", "Oh.", "Ah."].contains(&word);
        let is_stop = word.trim_end_matches('’').ends_with(['.', '!', '?']) && !word.ends_with("..") && !is_title;
        // Older printers space out ". . .".
        let is_stop = is_stop && word != "." && !words[at + 1..].starts_with('.');
        if is_stop && !is_quoting && !words[at + 1..].starts_with(char::is_lowercase) {
            return (&words[..at], &words[at + 1..]);
        }
    }
    (words, "")
}

/// A full stop gives way to a comma.
fn before_a_tag(sentence: &str) -> String {
    let bare = sentence.trim_end_matches('’');
    let closing = &sentence[bare.len()..];
    match bare.trim_end_matches([',', ';', ':']) {
        bare if bare.ends_with(['!', '?', '—', '…', '-']) || bare.ends_with("..") => format!("{bare}{closing}"),
        bare => format!("{},{closing}", bare.trim_end_matches('.')),
    }
}
