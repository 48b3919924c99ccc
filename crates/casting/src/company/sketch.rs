//! Reads what names and descriptions say of a person.

use std::collections::BTreeMap;
use std::ops::{Not, Range};

use footlights_library::people::{Epithet, Folk, Gender, Pigment, Vocabulary, plain_words};
use footlights_library::thing::suits;
use footlights_library::{Catalogue, Library};
use footlights_world::Portrait;

use super::age::{self, Ages};
use super::nature::{self, Species};

/// The most words that are read of one clause.
const LONGEST_CLAUSE: usize = 60;
/// How many words before its noun a colour may be, as in "a green velvet smoking jacket".
const COLOUR_REACH: usize = 3;
const CHILDHOOD_ENDS: f32 = 13.0;
const TEENS: Range<f32> = CHILDHOOD_ENDS..20.0;
const HAIR: [&str; 8] = ["hair", "haired", "headed", "curls", "locks", "beard", "bearded", "moustache"];
const EYES: [&str; 2] = ["eyes", "eyed"];
/// Words after which a clause speaks of someone or something else, as in "friend to the old king".
pub(super) const ASIDES: [&str; 7] = ["of", "to", "with", "in", "for", "by", "than"];
/// Words after which a garment is not being worn, and those for where else it may be.
const HANDLING: [&str; 14] = [
    "carries", "carrying", "holds", "holding", "brings", "bringing", "placing", "laying", "removes", "removing",
    "lays", "takes", "taking", "off",
];
const CARRIED_ON: [&str; 4] = ["hand", "hands", "arm", "lap"];
const DEGREES: [[&str; 2]; 5] =
    [["a", "little"], ["looks", "older"], ["looks", "younger"], ["hardly", "older"], ["years", "younger"]];
const NAMESAKES: [&str; 3] = ["2", "3", "4"];
const PRIME: Ages = [18.0, 40.0];

/// What has been said of someone. Names are those of entries in the library.
#[derive(Debug, Clone, Default)]
pub(super) struct Sketch<'a> {
    pub gender: Option<Gender>,
    /// What people of their trade are usually cast as.
    pub usual_gender: Option<Gender>,
    pub stated_age: Option<Ages>,
    pub described_age: Option<Ages>,
    pub likely_age: Option<Ages>,
    /// What a title suggests, which is less than a trade or a relation does.
    titled_age: Option<Ages>,
    is_in_prime: bool,
    pub calling: Option<&'a str>,
    /// The kind of person that the calling is from, if it is from one.
    pub trade: Option<&'a Folk>,
    pub stature: Option<f32>,
    pub girth: Option<f32>,
    pub complexions: Option<&'a [String]>,
    pub freckles: Option<bool>,
    pub moustache: Option<bool>,
    pub beard: Option<bool>,
    /// A way of wearing those.
    pub whiskers: Option<&'a str>,
    /// Features of the face, by name.
    pub features: BTreeMap<&'a str, f32>,
    pub species: Option<Species<'a>>,
    /// Words for the colour of an animal, the one to be believed first.
    pub coats: Vec<String>,
    pub ghost: bool,
    pub left_handed: Option<bool>,
    pub hair_colour: Option<&'a str>,
    /// The colour of hair that goes with their skin, and that turns grey as any does.
    pub inborn_hair: Option<&'a str>,
    pub eye_colour: Option<&'a str>,
    /// Those that the words could mean, whoever the wearer is.
    pub haircuts: Vec<&'a str>,
    pub dye: Option<&'a str>,
    /// Garments, each with its dye if one is given.
    pub worn: Vec<(&'a str, Option<&'a str>)>,
}

/// Reads with the vocabulary of a period.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub library: &'a Library,
    pub period: &'a str,
}

impl<'a> Sketch<'a> {
    pub fn age(&self) -> Option<Ages> {
        let likely = narrowed(
            narrowed(self.likely_age, self.titled_age),
            self.likely_age.or(self.titled_age).and(self.is_in_prime.then_some(PRIME)),
        );
        let implied = match (self.described_age, likely) {
            // A young schoolboy is younger than a young man.
            (Some(described), Some(likely)) if likely[1] < CHILDHOOD_ENDS && !TEENS.contains(&described[0]) => {
                Some(age::narrowed(likely, described))
            }
            (described, likely) => described.or(likely),
        };
        self.stated_age.or(implied)
    }

    /// Whether an age is told, and not just guessed from what they are.
    pub fn tells_age(&self) -> bool {
        self.stated_age.or(self.described_age).is_some()
    }

    /// This, with what it leaves open taken from `weaker`.
    pub fn over(mut self, weaker: &Self) -> Self {
        let unsaid: Vec<_> = weaker.worn.iter().filter(|old| self.worn.iter().all(|new| new.0 != old.0)).collect();
        self.worn.splice(..0, unsaid.into_iter().copied());
        let is_courtesy = self.trade.is_some_and(|it| it.courtesy) && weaker.trade.is_some_and(|it| !it.courtesy);
        let (calling, trade) = match self.calling.filter(|_| !is_courtesy) {
            Some(_) => (self.calling, self.trade),
            None => (weaker.calling, weaker.trade),
        };
        Self {
            gender: self.gender.or(weaker.gender),
            usual_gender: self.usual_gender.or(weaker.usual_gender),
            stated_age: self.stated_age.or(weaker.stated_age),
            described_age: self.described_age.or(weaker.described_age),
            likely_age: narrowed(self.likely_age, weaker.likely_age),
            titled_age: narrowed(self.titled_age, weaker.titled_age),
            is_in_prime: self.is_in_prime || weaker.is_in_prime,
            calling,
            trade,
            stature: self.stature.or(weaker.stature),
            girth: self.girth.or(weaker.girth),
            complexions: self.complexions.or(weaker.complexions),
            freckles: self.freckles.or(weaker.freckles),
            moustache: self.moustache.or(weaker.moustache),
            beard: self.beard.or(weaker.beard),
            whiskers: self.whiskers.or(weaker.whiskers),
            features: weaker.features.clone().into_iter().chain(self.features).collect(),
            species: self.species.or_else(|| weaker.species.clone()),
            coats: [&self.coats[..], &weaker.coats].concat(),
            ghost: self.ghost || weaker.ghost,
            left_handed: self.left_handed.or(weaker.left_handed),
            hair_colour: self.hair_colour.or(weaker.hair_colour),
            inborn_hair: self.inborn_hair.or(weaker.inborn_hair),
            eye_colour: self.eye_colour.or(weaker.eye_colour),
            haircuts: if self.haircuts.is_empty() { weaker.haircuts.clone() } else { self.haircuts },
            dye: self.dye.or(weaker.dye),
            worn: self.worn,
        }
    }

    /// What stays true of someone at any age.
    pub fn lifelong(&self) -> Self {
        let Self { gender, stature, complexions, freckles, left_handed, eye_colour, .. } = *self;
        let (features, species) = (self.features.clone(), self.species.clone());
        Self { gender, stature, complexions, freckles, left_handed, eye_colour, features, species, ..Self::default() }
    }
}

impl<'a> Reader<'a> {
    pub fn name(self, name: &str) -> Sketch<'a> {
        let own = self.library.own_words(name);
        // After a title or a given name comes a surname, and Mrs Young, Mr Little and Tom Baker may be anyone.
        let is_given = |word: &String| self.library.given(word).is_some();
        let is_title = |word: &String| self.library.folk_called(word).is_some_and(|folk| folk.title);
        let surname = own.iter().position(|word| is_given(word) || is_title(word)).map_or(own.len(), |at| at + 1);
        let mut sketch = self.person(&own[..surname]);
        if own.iter().any(|word| self.library.folk_called(word).is_some()) && surname == own.len() {
            self.appearance(&plain_words(name), &mut sketch);
        }
        // "GUARD (2)" is another guard.
        let mut asides = clauses(name)
            .skip(1)
            .filter(|clause| !matches!(&clause[..], [number] if NAMESAKES.contains(&number.as_str())));
        sketch.stated_age = asides.find_map(|clause| age::stated(&clause, self.library));
        sketch.ghost = nature::names_a_ghost(name, self.library);
        sketch.species = nature::noun_of_name(name, self.library).and_then(|noun| nature::species(&noun, self.library));
        sketch
    }

    pub fn portrait(self, portrait: &Portrait) -> Sketch<'a> {
        self.said_of(&plain_words(&portrait.name), &portrait.phrases)
    }

    pub fn phrases(self, phrases: &[String]) -> Sketch<'a> {
        self.said_of(&[], phrases)
    }

    /// Where phrases disagree, the first is believed.
    fn said_of(self, name: &[String], phrases: &[String]) -> Sketch<'a> {
        let mut sketch = Sketch::default();
        for phrase in phrases {
            let mut is_listing = false;
            for clause in clauses(phrase) {
                let words = self.without_names(&clause, name);
                // In "with the nerve, the high spirit and the wit of a boy", nobody is a spirit.
                if is_listing && words.first().is_some_and(|first| first == "the") {
                    let mut item = Sketch::default();
                    self.appearance(&words, &mut item);
                    sketch = sketch.over(&item);
                } else {
                    sketch = sketch.over(&self.clause(&words));
                }
                is_listing |= words.iter().any(|word| word == "with");
            }
        }
        sketch
    }

    /// Mr Hood has no hood, and Tom Baker bakes nothing.
    fn without_names(self, clause: &[String], name: &[String]) -> Vec<String> {
        let is_name = |at: usize| match self.library.folk_called(&clause[at]) {
            Some(folk) => {
                at == 1
                    && clause.len() == 2
                    && !folk.kin
                    && self.library.given(&clause[0]).is_some()
                    && self.epithet(&clause[0]).is_none()
            }
            None => name.contains(&clause[at]) && self.garment(&clause[at]).is_some(),
        };
        (0..clause.len()).filter(|&at| !is_name(at)).map(|at| clause[at].clone()).collect()
    }

    fn clause(self, words: &[String]) -> Sketch<'a> {
        // "A judge and his clerk" are two.
        let leads_noun = |word: &String| ["his", "her", "a", "an"].contains(&word.as_str());
        let is_another = |at: usize| at > 0 && words[at] == "and" && words.get(at + 1).is_some_and(leads_noun);
        let is_sort = |at: usize| at > 0 && ["sort", "kind"].contains(&words[at - 1].as_str());
        let is_aside = |&at: &usize| (ASIDES.contains(&words[at].as_str()) && !is_sort(at)) || is_another(at);
        let head = (0..words.len()).find(is_aside).unwrap_or(words.len());
        let own = words[..head].iter().rposition(|word| word.ends_with("'s")).map_or(0, |owner| owner + 1);
        let mut sketch = self.person(&words[own..head]);
        sketch.stated_age = age::stated(words, self.library);
        self.connections(words, own..head, &mut sketch);
        self.appearance(words, &mut sketch);
        if let Some(skin) = self.skin(&words[own..head]).filter(|_| sketch.complexions.is_none()) {
            (sketch.complexions, sketch.inborn_hair) = (Some(&skin.complexions[..]), skin.hair.as_deref());
        }
        // "A free spirit" and "an old bird" are idioms, each of which is one term.
        let is_idiom = self.terms(&words[own..head]).last().is_some_and(|term| term.text.contains('-'));
        if let Some(noun) = nature::noun_of(&words[own..head]).filter(|_| !is_idiom) {
            sketch.ghost = nature::is_ghost(noun, self.library);
            sketch.species = nature::species(noun, self.library);
        }
        // The ghost of an old king is old, and a king.
        if sketch.ghost && words.get(head).is_some_and(|link| link == "of") {
            sketch = sketch.over(&self.clause(&words[head + 1..]));
        }
        sketch
    }

    /// Reads what tells of someone in the rest of a clause, of which `own` are the words that speak of them.
    fn connections(self, words: &[String], own: Range<usize>, sketch: &mut Sketch<'a>) {
        let folk = |word: &String| self.library.folk_among(word.trim_end_matches("'s")).map(|(folk, _)| folk);
        let (owners, rest) = (&words[..own.start], &words[own.end..]);
        // "A farmer's wife".
        let is_family = words[own].iter().filter_map(folk).any(|it| it.kin || it.wedded);
        let household = owners.last().and_then(folk).filter(|it| it.household && is_family);
        // "The blue coat of a cavalry officer".
        let worn = words.windows(3).position(|it| self.is_borrowed(&it[0], &it[1..]));
        let dressed_as = worn.and_then(|at| words[at + 1..].iter().filter_map(folk).rfind(|it| it.calling.is_some()));
        if let Some(trade) = household.or(dressed_as).filter(|_| sketch.calling.is_none()) {
            (sketch.calling, sketch.trade) = (trade.calling.as_deref(), Some(trade));
        }
        // "Queen of the fairies".
        let is_monarch = sketch.trade.is_some_and(|trade| trade.title) && rest.first().is_some_and(|it| it == "of");
        if let Some(ruler) = rest.iter().filter_map(folk).find_map(|it| it.ruler.as_deref()).filter(|_| is_monarch) {
            sketch.calling = Some(ruler);
        }
        // "In middle life", "past middle age".
        let mut phrases =
            self.terms(rest).into_iter().filter(|term| term.before.len() == 1 && term.text.starts_with("middle-"));
        sketch.described_age = sketch.described_age.or_else(|| phrases.find_map(|term| self.epithet(&term.text)?.age));
    }

    /// "Shaved to the crown", "faultless in dress".
    fn is_figurative(self, term: &Term) -> bool {
        match term.before {
            [.., link, the] if the == "the" => ["to", "of", "at", "on"].contains(&link.as_str()),
            [.., whose, link] if term.text == "dress" => {
                link == "to" || (link == "in" && self.library.folk_called(whose).is_none())
            }
            _ => false,
        }
    }

    /// Whether a word is for a garment that the words `after` it give to some kind of person.
    fn is_borrowed(self, word: &str, after: &[String]) -> bool {
        matches!(after, [of, a, ..] if of == "of" && (a == "a" || a == "an")) && self.garment(word).is_some()
    }

    /// Reads words that all speak of the person, as "a stout old butler" does.
    fn person(self, words: &[String]) -> Sketch<'a> {
        let mut sketch = Sketch { coats: nature::coats_among(words, self.library), ..Sketch::default() };
        // A sailor hat makes no sailor.
        let is_of_a_hat = |at: usize| words.get(at + 1).is_some_and(|next| next == "hat");
        let nouns = (0..words.len()).filter(|&at| !is_of_a_hat(at));
        for (folk, word) in nouns.filter_map(|at| self.library.folk_among(&words[at])) {
            sketch = sketch.over(&of_folk(folk, &word));
        }
        for term in self.terms(words) {
            // In "long thin hair" and "an old coat", it is not the person who is thin or old.
            let is_of_a_thing = term
                .after
                .iter()
                .take(2)
                .take_while(|word| *word != "and")
                .any(|word| word == "hair" || word == "eyes" || word == "beard" || self.garment(word).is_some());
            // "A little tired" and "looks older" tell no size or age.
            let is_degree = DEGREES
                .iter()
                .any(|&[lead, word]| term.text == word && term.before.last().is_some_and(|it| it == lead))
                && term
                    .after
                    .iter()
                    .all(|word| self.library.folk_among(word).is_none() && self.library.animal_called(word).is_none());
            let is_theirs = !is_of_a_thing && !is_degree && !term.is_denied();
            if let Some(epithet) = self.epithet(&term.text).filter(|_| is_theirs) {
                sketch.is_in_prime |= epithet.prime;
                sketch.described_age = epithet.age.or(sketch.described_age);
                sketch.stature = sketch.stature.or(epithet.stature);
                sketch.usual_gender = sketch.usual_gender.or(epithet.usually);
                sketch.girth = epithet.girth.or(sketch.girth);
            }
        }
        sketch
    }

    /// Reads colouring, hair and clothes, wherever in the clause they are.
    fn appearance(self, words: &[String], sketch: &mut Sketch<'a>) {
        let library = self.library;
        for term in self.terms(words) {
            let text = term.text.as_str();
            if let Some(epithet) = self.epithet(text) {
                note_epithet(epithet, &term, sketch);
            }
            if term.is_denied() {
                continue;
            }
            if let Some(name) = named(&library.whiskers, text, |whiskers| &whiskers.words) {
                let whiskers = &library.whiskers[name];
                sketch.whiskers = Some(name);
                sketch.beard = Some(whiskers.beard.is_some());
                sketch.moustache = Some(whiskers.moustache.is_some());
            }
            // "Long red hair" is long hair.
            let is_of_hair = term.after.iter().take(COLOUR_REACH).any(|word| word == "hair");
            let asks_for = |words: &Vocabulary| words.has(text) || is_of_hair && words.has(&format!("{text}-hair"));
            let cuts = library.haircut.iter().filter(|(_, cut)| asks_for(&cut.words));
            sketch.haircuts.extend(cuts.map(|(name, _)| name.as_str()));
            if self.is_borrowed(text, term.after) {
                sketch.dye = sketch.dye.or(self.dye_before(term.before));
            } else if let Some(garment) =
                self.garment(text).filter(|_| !term.is_carried() && !self.is_figurative(&term))
            {
                sketch.worn.push((garment, self.dye_before(term.before)));
            }
            let is_of_a_garment = term.after.iter().take(COLOUR_REACH).any(|word| self.garment(word).is_some());
            if term.before.iter().rev().take(2).any(|word| word == "in") && !is_of_a_garment {
                sketch.dye = sketch.dye.or(named(&library.dye, text, |dye| &dye.words));
            }
            sketch.hair_colour = sketch.hair_colour.or(named(&library.hair_colour, text, |colour| &colour.alone));
        }
        sketch.hair_colour = sketch.hair_colour.or(pigment(words, &HAIR, &library.hair_colour));
        sketch.eye_colour = pigment(words, &EYES, &library.eye_colour);
    }

    /// The "white" of "a tall white boy", but not that of "a white-haired man".
    fn skin(self, words: &[String]) -> Option<&'a Epithet> {
        let is_of_person = |word: &String| self.library.folk_called(word).is_some() || self.epithet(word).is_some();
        let pairs = words.windows(2).filter(|pair| is_of_person(&pair[1]) && !HAIR.contains(&pair[1].as_str()));
        pairs.into_iter().find_map(|pair| self.library.epithet.values().find(|epithet| epithet.of_skin.has(&pair[0])))
    }

    fn dye_before(self, before: &[String]) -> Option<&'a str> {
        let is_another_thing = |word: &String| HAIR.contains(&word.as_str()) || self.garment(word).is_some();
        let reach = before.iter().rev().take(COLOUR_REACH).take_while(|word| !is_another_thing(word)).count();
        let terms = self.terms(&before[before.len() - reach..]);
        terms.iter().find_map(|term| named(&self.library.dye, &term.text, |dye| &dye.words))
    }

    fn epithet(self, term: &str) -> Option<&'a Epithet> {
        self.library.epithet.values().find(|epithet| epithet.words.has(term))
    }

    fn garment(self, term: &str) -> Option<&'a str> {
        let meant = self.library.attire.iter().filter(|(_, attire)| attire.words.has(term));
        let of_the_period = meant.filter(|(_, attire)| suits(&attire.periods, self.period));
        of_the_period.max_by_key(|(_, attire)| attire.periods.len()).map(|(name, _)| name.as_str())
    }

    /// The words, with the pairs that the library knows joined.
    fn terms(self, words: &[String]) -> Vec<Term<'_>> {
        let is_known = |pair: &String| {
            self.epithet(pair).is_some()
                || self.garment(pair).is_some()
                || named(&self.library.haircut, pair, |cut| &cut.words).is_some()
                || named(&self.library.whiskers, pair, |whiskers| &whiskers.words).is_some()
                || named(&self.library.dye, pair, |dye| &dye.words).is_some()
        };
        let mut terms = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let pair = words.get(at..at + 2).map(|pair| pair.join("-")).filter(is_known);
            let end = at + if pair.is_some() { 2 } else { 1 };
            let text = pair.unwrap_or_else(|| words[at].clone());
            terms.push(Term { text, before: &words[..at], after: &words[end..] });
            at = end;
        }
        terms
    }
}

/// A word or a pair of words, in its clause.
struct Term<'w> {
    text: String,
    before: &'w [String],
    after: &'w [String],
}

impl Term<'_> {
    /// "Carrying her cloak", "with his hat and gloves in his hand".
    fn is_carried(&self) -> bool {
        let is_wearing = |word: &&String| word.starts_with("wear") || ["in", "with"].contains(&word.as_str());
        let mut lead = self.before.iter().rev().take_while(|word| !is_wearing(word));
        let mut rest = self.after.iter().take(2 * COLOUR_REACH).take_while(|word| *word != "with" && *word != "a");
        lead.any(|word| HANDLING.contains(&word.as_str())) || rest.any(|word| CARRIED_ON.contains(&word.as_str()))
    }

    fn is_denied(&self) -> bool {
        self.before.iter().rev().take(2).any(|word| ["no", "not", "without"].contains(&word.as_str()))
    }
}

pub(super) fn clauses(text: &str) -> impl Iterator<Item = Vec<String>> {
    let clauses = text.split([',', ';', ':', '(', ')', '[', ']', '\u{2014}']).flat_map(|part| part.split(". "));
    clauses.map(|clause| plain_words(clause).into_iter().take(LONGEST_CLAUSE).collect())
}

fn of_folk<'a>(folk: &'a Folk, word: &str) -> Sketch<'a> {
    let (gender, calling) = (folk.gender(word), folk.calling.as_deref());
    let (titled_age, likely_age) = if folk.title { (folk.age, None) } else { (None, folk.age) };
    let trade = calling.and(Some(folk));
    Sketch { gender, usual_gender: folk.usually, likely_age, titled_age, calling, trade, ..Sketch::default() }
}

fn narrowed(stronger: Option<Ages>, weaker: Option<Ages>) -> Option<Ages> {
    stronger.zip(weaker).map(|(stronger, weaker)| age::narrowed(stronger, weaker)).or(stronger).or(weaker)
}

fn note_epithet<'a>(epithet: &'a Epithet, term: &Term, sketch: &mut Sketch<'a>) {
    let as_said = |has: Option<bool>| has.map(|has| has && !term.is_denied());
    sketch.beard = sketch.beard.or(as_said(epithet.beard));
    sketch.moustache = sketch.moustache.or(as_said(epithet.moustache));
    sketch.freckles = sketch.freckles.or(as_said(epithet.freckles));
    sketch.left_handed = sketch.left_handed.or(as_said(epithet.left_handed));
    if !term.is_denied() {
        let complexions = epithet.complexions.is_empty().not().then_some(&epithet.complexions[..]);
        sketch.complexions = sketch.complexions.or(complexions);
        sketch.calling = sketch.calling.or(epithet.calling.as_deref());
        sketch.features.extend(epithet.features.iter().map(|(name, &share)| (name.as_str(), share)));
    }
}

/// The colour of one of `nouns`, as in "long red hair", "grey-eyed" and "her hair is white".
fn pigment<'a>(words: &[String], nouns: &[&str], pigments: &'a Catalogue<Pigment>) -> Option<&'a str> {
    let noun = words.iter().position(|word| nouns.contains(&word.as_str()))?;
    let before = words[..noun].iter().rev().take(COLOUR_REACH).take_while(|word| *word != "and" && *word != "with");
    let is_predicated = words.get(noun + 1).is_some_and(|word| word == "is" || word == "are");
    let after = words[noun + 1..].iter().take(if is_predicated { COLOUR_REACH } else { 0 });
    before.chain(after).find_map(|word| named(pigments, word, |pigment| &pigment.words))
}

/// The name of the entry that has `term` among its `words`.
fn named<'a, T>(catalogue: &'a Catalogue<T>, term: &str, words: impl Fn(&T) -> &Vocabulary) -> Option<&'a str> {
    catalogue.iter().find(|(_, entry)| words(entry).has(term)).map(|(name, _)| name.as_str())
}
