//! Answers questions about the scene as it stands.

use footlights_library::Colour;
use footlights_library::words::Class;
use footlights_world::{PersonId, Target};

use super::claim::Claim;
use super::doings::Doing;
use super::doubt::Doubt;
use super::naming::hand_name;
use super::phrase::{Context, Phrase};
use super::words::{Word, after};
use super::{Prompter, Recollection};
use crate::morphology::Form;
use crate::token::APOSTROPHE_S;
use crate::wording::{capitalised, is_or_are, list, number, sentence, with_article};

const BE: &str = "is|are|'s|'re";
const PAST: &str = "did|was|were|has|have";

/// Why a question has no answer.
enum Puzzle {
    NotUnderstood,
    /// A sentence that says what is not there.
    Absent(String),
    Doubtful(Doubt),
}

struct Answer {
    words: String,
    /// Whom and what it is about.
    topics: Vec<Target>,
}

/// The one that a question is about, as the asker named it.
struct Subject<'w, 'l> {
    target: Target,
    name: String,
    rest: &'w [Word<'l>],
}

impl Subject<'_, '_> {
    fn is(&self, words: impl AsRef<str>) -> Answer {
        let words = sentence(&format!("{} {} {}", self.name, is_or_are(&self.name), words.as_ref()));
        Answer { words, topics: vec![self.target] }
    }

    fn person(&self) -> Result<PersonId, Puzzle> {
        if let Target::Person(who) = self.target { Ok(who) } else { Err(Puzzle::NotUnderstood) }
    }
}

impl Prompter<'_> {
    /// The answer to a question, or what must be settled before it can be given.
    pub fn answer(&self, line: &str, recollection: &mut Recollection) -> Result<String, Doubt> {
        let words = self.words(line);
        if let Some(answer) = self.answer_about_groups(&words) {
            return Ok(answer);
        }
        match self.answer_to(&words, Context { line, recollection }) {
            Ok(Answer { words, topics }) => {
                self.recall(&topics, recollection);
                Ok(words)
            }
            Err(Puzzle::Doubtful(doubt)) => Err(doubt),
            Err(Puzzle::Absent(words)) => Ok(words),
            Err(Puzzle::NotUnderstood) => Ok(match self.unknown_among(words.get(1..).unwrap_or_default(), line) {
                Some(unknown) => sentence(&unknown),
                None => {
                    "I can't answer that. Try \"Where is ...?\", \"What is ... doing?\" or \"Is ... sitting?\"".into()
                }
            }),
        }
    }

    /// Who is on stage, and what the writer has put there.
    pub fn describe(&self) -> String {
        let (place, on_stage) = (&self.scene.set.places[0], self.people().filter(|&who| self.stance(who).is_some()));
        let things = self.things().filter(|&thing| self.thing(thing).named).map(Target::Thing);
        let where_is = |target| Subject { target, name: self.name(target), rest: &[] }.is(self.location(target)).words;
        let opening = format!("The scene is {}.", with_article(&place.kind.replace('-', " ")));
        [opening]
            .into_iter()
            .chain(on_stage.map(Target::Person).map(where_is))
            .chain(self.groups_described())
            .chain(things.map(where_is))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn answer_to(&self, words: &[Word], context: Context) -> Result<Answer, Puzzle> {
        let be = |opening| after(words, opening).and_then(|rest| after(rest, BE));
        if let Some(rest) = be("where") {
            self.each(rest, context, |subject| Ok(subject.is(self.location(subject.target))))
        } else if let Some(rest) = be("what colour|what color") {
            self.colour_of(rest, context)
        } else if let Some(rest) = be("how big|how large|how tall|how old") {
            self.each(rest, context, |subject| Ok(subject.is(self.measures(subject.target, &words[1].text))))
        } else if let Some(rest) = be("how").or(after(words, "how does")) {
            self.each(rest, context, |subject| Ok(subject.is(self.state_of_mind(subject.person()?))))
        } else if let Some(rest) = after(words, "how many") {
            self.count(rest, context)
        } else if let Some(rest) = after(words, "why").and_then(|rest| after(rest, PAST).or(after(rest, "is|does"))) {
            self.reason(rest, context)
        } else if let Some(rest) = after(words, "is there|are there") {
            self.existence(rest, context)
        } else if let Some(rest) = after(words, "who|whom|what|which") {
            self.identify(&words[0].text, rest, context)
        } else {
            self.yes_or_no(words, context)
        }
    }

    /// Answers for the one that `words` start by naming, or for each of several.
    fn each(
        &self,
        words: &[Word],
        context: Context,
        answer: impl Fn(&Subject) -> Result<Answer, Puzzle>,
    ) -> Result<Answer, Puzzle> {
        let phrase = self.narrowed(self.phrase(words, context).ok_or(Puzzle::NotUnderstood)?, context);
        let answers: Result<Vec<_>, _> = self.subjects(phrase, context)?.iter().map(answer).collect();
        let (words, topics): (Vec<_>, Vec<_>) = answers?.into_iter().map(|it| (it.words, it.topics)).unzip();
        Ok(Answer { words: words.join(" "), topics: topics.concat() })
    }

    /// There is always one, and only one if the phrase is particular.
    fn subjects<'w, 'l>(&self, phrase: Phrase<'w, 'l>, context: Context) -> Result<Vec<Subject<'w, 'l>>, Puzzle> {
        let (written, rest) = (&context.line[phrase.range.clone()], phrase.rest);
        let described = written.get(..4).filter(|the| the.eq_ignore_ascii_case("the ")).map(|_| &written[4..]);
        match phrase.fits[..] {
            [] if phrase.head.is_capitalised && phrase.range == phrase.head.range => {
                Err(Puzzle::Absent(format!("There is nobody called {written} here.")))
            }
            [] if !phrase.is_particular && phrase.head.entry.noun.is_none() => {
                Err(Puzzle::Absent("Nobody is on stage.".to_owned()))
            }
            [] if phrase.head.entry.noun.is_none() => {
                Err(Puzzle::Absent(format!("I can't tell what you mean by \"{written}\".")))
            }
            [] => {
                let noun = described.unwrap_or(&phrase.head.text);
                Err(Puzzle::Absent(format!("There {} no {noun} here.", is_or_are(noun))))
            }
            [target @ Target::Thing(_)] if described.is_some() && rest.is_empty() && !phrase.head.entry.plural => {
                Ok(vec![Subject { target, name: format!("the {}", described.unwrap_or_default()), rest }])
            }
            [_, _, ..] if phrase.is_particular => Err(Puzzle::Doubtful(self.doubt_about(&phrase, context.line))),
            _ => Ok(phrase.fits.iter().map(|&target| Subject { target, name: self.name(target), rest }).collect()),
        }
    }

    /// "Is Ada sitting?", "Is the book on the table?", "Did Ben leave?"
    fn yes_or_no(&self, words: &[Word], context: Context) -> Result<Answer, Puzzle> {
        let is_past = after(words, PAST).is_some();
        let words = after(words, BE).or(after(words, PAST)).or(after(words, "does|do")).unwrap_or(words);
        if let Some((who, [noun, colour])) = self.owner(words, context).filter(|_| is_worn(words))
            && let Some(asked) = colour.entry.as_a(Class::Colour).and_then(|group| group.colour)
        {
            let (own, answer) = self.colour_worn(who, noun)?;
            return Ok(verdict(self.is_coloured(own, asked), answer));
        }
        let whole = self.phrase(words, context).ok_or(Puzzle::NotUnderstood)?;
        // "Is the book on the table red?" is about the book on the table, and "Is the book on the table?" is not.
        let phrase = Some(self.narrowed(whole.clone(), context)).filter(|it| !it.rest.is_empty()).unwrap_or(whole);
        let claim = self.claim(phrase.rest, is_past, context).ok_or(Puzzle::NotUnderstood)?;
        let is_of_all = phrase.head.entry.plural || phrase.head.is(Class::Everyone) || phrase.head.text == "they";
        let subjects = self.subjects(phrase, context)?;
        let telling = subjects.iter().find(|subject| self.holds(&claim, subject.target) != is_of_all);
        let is_so = telling.is_some() != is_of_all;
        let subject = telling.or(subjects.first().filter(|_| subjects.len() == 1));
        let evidence = subject.and_then(|subject| self.evidence(&claim, subject));
        let topics = subjects.iter().map(|subject| subject.target).collect();
        Ok(verdict(is_so, evidence.unwrap_or(Answer { words: String::new(), topics })))
    }

    /// How things really are, in the respect that a claim is about.
    fn evidence(&self, claim: &Claim, subject: &Subject) -> Option<Answer> {
        let (target, who) = (subject.target, subject.person().ok());
        let fact = match claim {
            Claim::Placed(..) | Claim::InArea(_) | Claim::OnStage(_) | Claim::OnTheFloor => self.location(target),
            Claim::Quality(word) => match target {
                Target::Thing(thing) if word.is(Class::Colour) => self.colour_name(self.thing(thing).colour).to_owned(),
                Target::Person(who) if word.is(Class::Quality) => self.state_of_mind(who).to_owned(),
                _ => self.holds(claim, target).then(|| word.text.clone())?,
            },
            Claim::Wearing(_) => format!("wearing {}", self.clothes(who?)),
            Claim::Doing(activity) if !activity.is_past => self.occupation(who?),
            Claim::Doing(_) | Claim::OneOf(_) | Claim::Facing(_) => return None,
        };
        Some(subject.is(fact))
    }

    /// Questions that start with who, what or which.
    fn identify(&self, asked: &str, words: &[Word], context: Context) -> Result<Answer, Puzzle> {
        let auxiliary =
            after(words, BE).map(|rest| (rest, false)).or(after(words, "does|do").map(|rest| (rest, false)));
        let (rest, is_past) = auxiliary.or(after(words, PAST).map(|rest| (rest, true))).unwrap_or((words, false));
        if let [owned @ .., colour] = rest
            && matches!(&*colour.text, "colour" | "color")
        {
            return self.colour_of(
                owned.split_last().filter(|(s, _)| s.text == APOSTROPHE_S).map_or(owned, |it| it.1),
                context,
            );
        }
        if let Some(owned) = after(rest, "the colour of|the color of") {
            return self.colour_of(owned, context);
        }
        let people = || self.people().map(Target::Person).collect::<Vec<_>>();
        match self.phrase(rest, context) {
            // "Who has the book?"
            Some(phrase) if after(words, "has").is_some() && phrase.rest.is_empty() => {
                self.those(people(), &self.claim_to_hold(rest, context).ok_or(Puzzle::NotUnderstood)?, "nobody")
            }
            // "Which chair is red?"
            Some(phrase)
                if rest.len() == words.len()
                    && self.claim(rest, false, context).is_none_or(|it| !matches!(it, Claim::Doing(_))) =>
            {
                let predicate = after(phrase.rest, BE).unwrap_or(phrase.rest);
                let claim = self.claim(predicate, false, context).ok_or(Puzzle::NotUnderstood)?;
                self.those(phrase.fits, &claim, "none")
            }
            Some(_) if rest.len() < words.len() && self.place(rest, context).is_none() => {
                self.each(rest, context, |subject| self.complement(asked, subject, is_past, context))
            }
            _ => {
                // With no auxiliary, a verb that looks like its base is a past: "Who put it there?"
                let is_bare = rest.len() == words.len() && rest.first().is_some_and(is_base_form);
                let claim = self.claim(rest, is_past || is_bare, context).ok_or(Puzzle::NotUnderstood)?;
                match asked {
                    "what" => self.those(self.things().map(Target::Thing).collect(), &claim, "nothing"),
                    _ => self.those(people(), &claim, "nobody"),
                }
            }
        }
    }

    /// Names those of `candidates` that a claim is true of.
    fn those(&self, mut topics: Vec<Target>, claim: &Claim, none: &str) -> Result<Answer, Puzzle> {
        topics.retain(|&target| self.holds(claim, target));
        let words = if topics.is_empty() { none.to_owned() } else { self.names(&topics, "and") };
        Ok(Answer { words: sentence(&words), topics })
    }

    /// "What is Ada doing?", "What is she holding?", "Who is she looking at?", "Who is Ada?"
    fn complement(&self, asked: &str, subject: &Subject, is_past: bool, context: Context) -> Result<Answer, Puzzle> {
        let target = subject.target;
        let with_topics = |words: String, topics| Answer { words: sentence(&words), topics };
        let verb = subject.rest.first().map(|word| word.entry.verb.map_or(word.text.as_str(), |(verb, _)| verb));
        match verb {
            None => return Ok(Answer { words: self.portrait(target), topics: vec![target] }),
            Some("do" | "doing" | "done") if is_past => {
                let who = subject.person()?;
                let last: Vec<_> = self.history().into_iter().rfind(|doing| doing.actor == who).into_iter().collect();
                return Ok(with_topics(
                    if last.is_empty() { "nothing".into() } else { self.clause(&last) },
                    vec![target],
                ));
            }
            Some("do" | "doing") => {
                return Ok(
                    subject.is(subject.person().map_or_else(|_| self.location(target), |who| self.occupation(who)))
                );
            }
            Some("feel") => return Ok(subject.is(self.state_of_mind(subject.person()?))),
            Some("say") => {
                let who = subject.person()?;
                let line = self.scene.lines.iter().rfind(|line| line.speakers.contains(&who));
                let words = line.map_or("Nothing.".to_owned(), |line| format!("\"{}\"", line.text()));
                return Ok(Answer { words, topics: vec![target] });
            }
            Some(_) => {}
        }
        let claim = self.claim(subject.rest, is_past, context).ok_or(Puzzle::NotUnderstood)?;
        let (objects, hands): (Vec<_>, Vec<_>) = match &claim {
            Claim::Wearing(_) => return Ok(subject.is(format!("wearing {}", self.clothes(subject.person()?)))),
            Claim::Facing(_) => (self.faced_by(target).into_iter().collect(), Vec::new()),
            Claim::Doing(activity) => {
                let (who, is_wanted) =
                    (subject.person()?, |it: &Target| asked == "what" || matches!(it, Target::Person(_)));
                let doings = self.instances(activity, who);
                let held = |doing: &Doing| {
                    self.holdings(who, self.now())
                        .find(|&(thing, _)| doing.step.is_none() && doing.thing == Some(thing))
                };
                let hands = doings.iter().filter_map(held).map(|(_, hand)| hand).collect();
                let ends_in_preposition =
                    subject.rest.last().is_some_and(|word| word.is(Class::Preposition) && !word.is(Class::Particle));
                let object = |doing: &Doing| match ends_in_preposition {
                    true => doing.parties().filter(is_wanted).last(),
                    false => doing.parties().find(is_wanted),
                };
                (doings.iter().filter_map(object).collect(), hands)
            }
            _ => return Err(Puzzle::NotUnderstood),
        };
        let mut names: Vec<_> = objects.iter().map(|&object| self.name(object)).collect();
        if let (Ok(who), true) = (subject.person(), hands.len() == names.len()) {
            let their = self.pronoun(who, ["his", "her"]);
            names.iter_mut().zip(hands).for_each(|(name, hand)| *name += &format!(" in {their} {}", hand_name(hand)));
        }
        names.dedup();
        let names = if names.is_empty() {
            if asked == "what" { "nothing" } else { "nobody" }.into()
        } else {
            list(names, "and")
        };
        let topics = [target].into_iter().chain(objects).collect();
        let (first, last) = (&subject.rest[0], &subject.rest[subject.rest.len() - 1]);
        Ok(match first.text.ends_with("ing") && !is_past {
            true => {
                Answer { topics, ..subject.is(format!("{} {names}", &context.line[first.range.start..last.range.end])) }
            }
            false => with_topics(names, topics),
        })
    }

    /// People count for more than things, and the audience is faced when nothing else is.
    fn faced_by(&self, target: Target) -> Option<Target> {
        let named = self.things().filter(|&thing| self.thing(thing).named && self.thing(thing).solid);
        let all = self.people().map(Target::Person).chain(named.map(Target::Thing)).chain([Target::Audience]);
        let centre = Target::Spot(self.scene.set.places[0].centre.extend(0.0));
        let turns = all.chain([centre]).filter_map(|other| {
            let slack = if matches!(other, Target::Person(_)) { 0.0 } else { 8.0 };
            Some((other, self.turn_to_face(target, other)? + slack))
        });
        turns.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(other, _)| other)
    }

    fn colour_of(&self, words: &[Word], context: Context) -> Result<Answer, Puzzle> {
        if let Some((who, [noun])) = self.owner(words, context).filter(|_| is_worn(words)) {
            return Ok(self.colour_worn(who, noun)?.1);
        }
        self.each(words, context, |subject| match subject.target {
            Target::Thing(thing) => Ok(subject.is(self.colour_name(self.thing(thing).colour))),
            _ => Ok(subject.is(format!("wearing {}", self.clothes(subject.person()?)))),
        })
    }

    /// The colour of someone's hair, eyes or garment, and a sentence that gives it.
    fn colour_worn(&self, who: PersonId, noun: &Word) -> Result<(Colour, Answer), Puzzle> {
        let (person, target) = (&self.scene.company[who.0], Target::Person(who));
        let colour = match noun.text.as_str() {
            "hair" => Some(person.hair.colour),
            "eyes" => Some(person.features.eyes),
            _ => self.garment(who, std::slice::from_ref(noun)).map(|garment| garment.colour),
        };
        let absent = || Puzzle::Absent(format!("{} is wearing no {}.", self.name(target), noun.text));
        let (colour, name) = (colour.ok_or_else(absent)?, format!("{}'s {}", self.name(target), noun.text));
        Ok((colour, Subject { target, name, rest: &[] }.is(self.colour_name(colour))))
    }

    fn measures(&self, target: Target, respect: &str) -> String {
        match target {
            Target::Person(who) if respect == "old" => format!("about {:.0}", self.scene.company[who.0].body.age),
            Target::Person(who) => format!("{:.2} m tall", self.scene.company[who.0].body.height),
            Target::Thing(thing) => {
                let size = self.thing(thing).size;
                format!("{:.2} m wide, {:.2} m deep and {:.2} m high", size.x, size.y, size.z)
            }
            _ => self.sort_of(target),
        }
    }

    fn state_of_mind(&self, who: PersonId) -> &str {
        self.mood(who).map_or("showing no particular feeling", |felt| self.feeling_name(&felt.feeling))
    }

    /// All that fits a phrase and whatever follows it: "chairs are there by the table".
    fn matching(&self, words: &[Word], context: Context) -> Result<Vec<Target>, Puzzle> {
        let Phrase { mut fits, rest, .. } = self.phrase(words, context).ok_or(Puzzle::NotUnderstood)?;
        let rest = after(rest, BE).unwrap_or(rest);
        match after(rest, "there").unwrap_or(rest) {
            [] => {}
            rest => {
                let claim = self.claim(rest, false, context).ok_or(Puzzle::NotUnderstood)?;
                fits.retain(|&target| self.holds(&claim, target));
            }
        }
        Ok(fits)
    }

    fn count(&self, words: &[Word], context: Context) -> Result<Answer, Puzzle> {
        let topics = self.matching(words, context)?;
        let words = match topics.len() {
            0 => "none".to_owned(),
            count @ 1..=5 => format!("{}: {}", number(count), self.names(&topics, "and")),
            count => number(count),
        };
        Ok(Answer { words: sentence(&words), topics })
    }

    fn existence(&self, words: &[Word], context: Context) -> Result<Answer, Puzzle> {
        Ok(match self.matching(words, context)?.first() {
            Some(&target) => {
                verdict(true, Subject { target, name: self.name(target), rest: &[] }.is(self.location(target)))
            }
            None => verdict(false, Answer { words: String::new(), topics: Vec::new() }),
        })
    }

    /// "Why did Ada stand up?"
    fn reason(&self, words: &[Word], context: Context) -> Result<Answer, Puzzle> {
        self.each(words, context, |subject| {
            if after(subject.rest, "do that|do this|do it|doing that|doing this").is_some_and(<[_]>::is_empty) {
                return Ok(Answer { words: self.last_deed(subject.person()?), topics: vec![subject.target] });
            }
            let Some(Claim::Doing(activity)) = self.claim(subject.rest, true, context) else {
                return Err(Puzzle::NotUnderstood);
            };
            let step = self.instances(&activity, subject.person()?).pop().and_then(|doing| doing.step);
            let words =
                step.map_or(format!("{} did not.", capitalised(&subject.name)), |step| self.in_lower_case(&step.why));
            Ok(Answer { words, topics: vec![subject.target] })
        })
    }
}

/// Whether the possessive that `words` start with is of something that is no thing on the set.
fn is_worn(words: &[Word]) -> bool {
    words.iter().take(3).any(|word| word.is(Class::Body) || (word.is(Class::Clothing) && word.entry.kind.is_none()))
}

fn is_base_form(word: &Word) -> bool {
    matches!(word.entry.verb, Some((_, Form::Base)))
}

fn verdict(is_so: bool, evidence: Answer) -> Answer {
    let verdict = if is_so { "Yes" } else { "No" };
    let words = match evidence.words.strip_prefix("The ") {
        Some(rest) => format!("{verdict}, the {rest}"),
        None if evidence.words.is_empty() => format!("{verdict}."),
        None => format!("{verdict}, {}", evidence.words),
    };
    Answer { words, ..evidence }
}
