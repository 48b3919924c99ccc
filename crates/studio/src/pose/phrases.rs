//! Turns what a writer would put, "strikes a heroic pose", into the library's patterns for it.

use footlights_library::Library;
use footlights_library::words::Class;
use footlights_world::Request;

use crate::Refusal;

/// Whoever does a skill in its example.
const ACTOR: &str = "Ann";
const MOST_PHRASES: usize = 12;

#[derive(Default)]
pub struct Phrases {
    pub patterns: Vec<String>,
    /// A pattern has no adjectives, so "heroic pose" must be known as one noun.
    pub nouns: Vec<String>,
    /// A sentence for each phrase, from which they can be read back.
    pub example: String,
}

impl Phrases {
    pub fn new(typed: &[String], library: &Library) -> Result<Self, Refusal> {
        let typed: Vec<_> = typed.iter().map(|it| it.trim().trim_end_matches('.').to_lowercase()).collect();
        let typed: Vec<_> = typed.iter().filter(|phrase| !phrase.is_empty()).collect();
        if !(1..=MOST_PHRASES).contains(&typed.len()) {
            return Err(Refusal::new(format!("a pose needs from 1 to {MOST_PHRASES} phrases that call it up"))
                .with_hint("write one like \"strikes a heroic pose\""));
        }
        let (mut phrases, mut sentences) = (Self::default(), Vec::new());
        for phrase in typed {
            if !phrase.chars().all(|it| it.is_alphabetic() || " -'".contains(it)) {
                return Err(Refusal::new(format!("\"{phrase}\" has more than words in it"))
                    .with_hint("write a verb and what goes with it, with no punctuation"));
            }
            phrases.add(phrase, library);
            sentences
                .push(format!("{ACTOR} {}.", phrase.split_whitespace().map(as_hers).collect::<Vec<_>>().join(" ")));
        }
        Ok(Self { example: sentences.join(" "), ..phrases })
    }

    /// Those that an example was made from.
    pub fn of_example(example: &str) -> Vec<String> {
        let phrases = example.split('.').filter_map(|sentence| sentence.trim().strip_prefix(ACTOR));
        phrases.map(|phrase| phrase.trim().to_owned()).collect()
    }

    /// Reads each as a script's sentence, and refuses if it would not ask for `action`.
    pub fn prove(&self, action: &str, library: &Library) -> Result<(), Refusal> {
        let linguist = footlights_english::Linguist::new(library);
        for phrase in Self::of_example(&self.example) {
            let text = format!("INT. ROOM - DAY\n\n{ACTOR} enters.\n\n{ACTOR} {phrase}.\n\nANN\nThere.\n");
            let (script, _) = footlights_script::read(text.as_bytes()).map_err(|it| Refusal::new(it.to_string()))?;
            let understanding = linguist.understand(&script);
            let intents = understanding.scenes.iter().flat_map(|scene| &scene.intents);
            let mut acts = intents.filter_map(|it| if let Request::Act(act) = &it.request { Some(act) } else { None });
            if acts.clone().all(|act| act.action != action) {
                let reason = match acts.rfind(|act| act.words.contains(&phrase)) {
                    Some(act) => format!("\"{phrase}\" would be taken for the action \"{}\"", act.action),
                    None => format!("\"{phrase}\" would not be understood"),
                };
                return Err(
                    Refusal::new(reason).with_hint("word it as a verb and a noun, like \"strikes a heroic pose\"")
                );
            }
        }
        Ok(())
    }

    fn add(&mut self, phrase: &str, library: &Library) {
        let is = |word: &str, class| {
            library.words.values().any(|it| it.class == class && it.list.iter().any(|it| it == word))
        };
        let is_link = |word: &&str| is(word, Class::Preposition) || is(word, Class::Particle);
        let mut words = phrase.split_whitespace();
        let mut pattern = vec![base_form(words.next().unwrap_or_default(), library)];
        let is_telling = |word: &&str| !is(word, Class::Determiner) && !is(word, Class::Possessive);
        let words: Vec<_> = words.filter(is_telling).collect();
        for run in words.chunk_by(|one, next| !is_link(one) && !is_link(next)) {
            let noun = run.join(" ").replace('-', " ");
            match run {
                [word] if is_link(word) => pattern.push(noun),
                [word] if word.ends_with("self") || word.ends_with("selves") => pattern.push("ONESELF".to_owned()),
                _ => {
                    let noun = singular(&noun, library);
                    pattern.push(noun.replace(' ', "_"));
                    self.nouns.extend(Some(noun).filter(|noun| noun.contains(' ')));
                }
            }
        }
        self.patterns.push(pattern.join(" "));
    }
}

/// In her example, "his arms" would be someone else's.
fn as_hers(word: &str) -> &str {
    match word {
        "his" | "their" => "her",
        "himself" | "themselves" => "herself",
        other => other,
    }
}

/// The "strike" of "strikes". A verb that the library knows is preferred to a guess.
fn base_form(verb: &str, library: &Library) -> String {
    let patterns = || library.sense.values().flat_map(|sense| sense.verbs.iter());
    let verbs = || patterns().filter_map(|it| it.split_whitespace().next()).flat_map(|verbs| verbs.split('|'));
    let forms = [Some(verb), verb.strip_suffix('s'), verb.strip_suffix("es")];
    let known = forms.into_iter().flatten().find(|form| verbs().any(|known| known == *form));
    known.map_or_else(|| without_s(verb), str::to_owned)
}

fn singular(noun: &str, library: &Library) -> String {
    let irregular = library.plural.iter().find(|(_, plural)| *plural == noun);
    irregular.map_or_else(|| without_s(noun), |(singular, _)| singular.clone())
}

fn without_s(word: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word.strip_suffix("ies") {
        Some(stem) if stem.len() > 1 => format!("{stem}y"),
        _ if ends(&["sses", "shes", "ches", "xes", "oes"]) => word[..word.len() - 2].to_owned(),
        _ if ends(&["ss", "us"]) => word.to_owned(),
        _ => word.strip_suffix('s').unwrap_or(word).to_owned(),
    }
}
