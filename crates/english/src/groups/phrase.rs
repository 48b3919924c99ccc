//! Reads a noun phrase for people whom the script does not name: "a group of tall young men in business suits".

use footlights_library::crowd::Quantity;
use footlights_library::words::Class;

use super::amount::{Amount, number};
use crate::lexicon::{Entry, Lexicon};
use crate::morphology::{self, Form};
use crate::token::{APOSTROPHE_S, Shape, Token};

/// What the name of every group starts with.
const GROUP: &str = "group";
/// The noun that fits anyone.
pub(super) const ANYONE: &str = "person";
const MOST_ADJECTIVES: usize = 6;
const MOST_KINDS: usize = 12;
/// How the plural of an unknown noun for people is likely to end.
const ENDINGS: [&str; 6] = ["ers", "ors", "ists", "ians", "ants", "men"];

#[derive(Debug, Clone, Default)]
pub(super) struct Party {
    pub whom: Whom,
    /// Empty if it does not say what sort of people they are.
    pub kinds: Vec<Kind>,
    /// How many of them all there are, if they are new.
    pub amount: Option<Amount>,
    /// How many of those who are there already are meant: "three of them".
    pub portion: Option<Amount>,
    /// The noun for them as a whole: "crowd".
    pub collective: Option<String>,
    /// A feeling in the library.
    pub feeling: Option<String>,
    /// It is one person: "a tall man".
    pub is_single: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Whom {
    /// With no article: "soldiers".
    #[default]
    Bare,
    New,
    Known,
    /// "Group1".
    Numbered(usize),
    Them,
    Others,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Kind {
    /// In the singular.
    pub noun: String,
    /// As it is written, in lower case.
    pub word: String,
    pub adjectives: Vec<String>,
    /// What comes after the noun, in the singular: "in", "business", "suit".
    pub dress: Vec<String>,
    pub amount: Option<Amount>,
}

/// A place among the tokens of a sentence. Looking ahead is done with a copy.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub lexicon: &'a Lexicon<'a>,
    pub tokens: &'a [Token],
    pub at: usize,
    /// No verb comes before it in its clause, so whoever is added with "and" is part of the same subject.
    pub is_subject: bool,
}

impl<'a> Scanner<'a> {
    pub fn party(&mut self) -> Option<Party> {
        let party = self.attempt(Self::part).or_else(|| self.attempt(Self::whole))?;
        (self.word() != APOSTROPHE_S).then_some(party)
    }

    /// "Three of them", "half the boys", "the rest of Group1".
    fn part(&mut self) -> Option<Party> {
        if self.attempt(Self::others).is_some() {
            self.attempt(|it| it.skip("of").then(|| it.known())?);
            return Some(Party { whom: Whom::Others, ..Party::default() });
        }
        let portion = match self.attempt(Self::number).or_else(|| self.skip("another").then_some(1.0)) {
            Some(count) => Amount::Exactly(count),
            None => {
                let is_bare = |quantity: &Quantity| quantity.kind.is_none() && quantity.ordinal.is_none();
                self.attempt(|it| (it.skip("a") && is_bare(it.quantity_ahead()?)).then_some(()));
                Amount::of(self.quantity().filter(|it| it.kind.is_none())?)?
            }
        };
        let is_joined = self.skip("of") || matches!(portion, Amount::Share(_));
        let whole = self.known().filter(|_| is_joined)?;
        Some(Party { portion: Some(portion), ..whole })
    }

    fn others(&mut self) -> Option<()> {
        self.skip("all");
        let is_said = self.skip("the")
            && (["others", "rest", "remainder"].iter().any(|it| self.skip(it))
                || (self.skip("other") && (self.skip("half") || self.number().is_some())));
        (is_said || (self.skip("everyone") && self.skip("else"))).then_some(())
    }

    fn known(&mut self) -> Option<Party> {
        if self.skip("them") {
            return Some(Party { whom: Whom::Them, ..Party::default() });
        }
        self.whole().filter(|party| matches!(party.whom, Whom::Known | Whom::Numbered(_)) && !party.is_single)
    }

    fn whole(&mut self) -> Option<Party> {
        if let Some(number) = self.attempt(Self::group_number) {
            return Some(Party { whom: Whom::Numbered(number), ..Party::default() });
        }
        let mut party = Party::default();
        if ["the", "these", "those", "this"].iter().any(|it| self.skip(it)) || self.skip_class(Class::Possessive) {
            party.whom = Whom::Known;
            if self.attempt(|it| (it.skip("other") || it.skip("remaining")).then_some(())).is_some() {
                party.whom = Whom::Others;
            }
        }
        let mut first = self.attempt(|it| it.amount(&mut party));
        if let Some(Amount::Share(_)) = first {
            (party.whom, party.portion) = (Whom::Known, first.take());
        }
        let is_one = first
            .map_or_else(|| ["a", "an", "another"].iter().any(|it| self.skip(it)), |it| it == Amount::Exactly(1.0));
        if party.whom == Whom::Bare && (first.is_some() || is_one) {
            party.whom = Whom::New;
        }
        if self.attempt(|it| it.collective(first, &mut party)).is_some() {
            return Some(party);
        }
        if !is_one && let Some(kinds) = self.attempt(|it| it.kinds(first, party.whom != Whom::Bare, false)) {
            party.kinds = kinds;
            self.settle(&mut party);
            return Some(party);
        }
        let kind = self.kind(true, None).filter(|kind| kind.word == kind.noun)?;
        let (kinds, is_single) = (vec![Kind { dress: self.dress(), ..kind }], true);
        (is_one || party.whom == Whom::Known).then_some(Party { kinds, is_single, ..party })
    }

    /// "Group1", "group two", "the second group".
    fn group_number(&mut self) -> Option<usize> {
        if self.skip("the") {
            return self.quantity()?.ordinal.filter(|_| self.skip(GROUP) && self.word() != "of");
        }
        let rest = self.word().strip_prefix(GROUP)?;
        self.at += 1;
        if rest.is_empty() { self.number().map(|it| it as usize) } else { rest.trim_start_matches('-').parse().ok() }
    }

    /// A number, or a word such as "several" or "dozens of".
    fn amount(&mut self, party: &mut Party) -> Option<Amount> {
        let rough = |it: &mut Self| {
            let (length, is_rough) =
                (1..=2).map(|length| (length, it.is_phrase(length, Class::Roughly))).rfind(|it| it.1)?;
            it.at += length;
            it.number().filter(|&count| is_rough && count > 1.0)
        };
        let amount = match self.attempt(Self::number).or_else(|| self.is_subject.then(|| self.attempt(rough))?) {
            // "Two or three".
            Some(count) => {
                let more = self.attempt(|it| (it.skip("or") || it.skip("to")).then(|| it.number())?);
                Amount::Exactly(more.unwrap_or(count))
            }
            None => {
                self.attempt(|it| (it.skip("a") && it.quantity_ahead()?.kind.is_none()).then_some(()));
                let quantity = self.quantity().filter(|it| it.kind.is_none())?;
                party.feeling = party.feeling.take().or_else(|| quantity.feeling.clone());
                self.skip("of");
                Amount::of(quantity)?
            }
        };
        let _ = self.skip("more") || self.skip("other");
        Some(amount)
    }

    /// "An angry mob", "a large group of boys", after any article and any number of such groups.
    fn collective(&mut self, times: Option<Amount>, party: &mut Party) -> Option<()> {
        let (mut scale, mut adjectives) = (1.0, Vec::new());
        let (quantity, word) = loop {
            let word = self.word();
            match self.quantity_ahead() {
                Some(quantity) if quantity.count.is_some() => break (self.quantity()?, word),
                Some(Quantity { scale: Some(factor), .. }) => scale *= f64::from(*factor),
                _ if adjectives.len() < MOST_ADJECTIVES && self.is_adjective(party.whom != Whom::Bare) => {
                    adjectives.push(word.to_owned());
                }
                _ if !adjectives.is_empty() && self.shape() == Some(Shape::Comma) => {}
                _ => return None,
            }
            self.at += 1;
        };
        let mut amount = Amount::of(quantity)?.times(scale);
        let kinds = self.attempt(|it| {
            it.skip("of").then_some(())?;
            let count =
                it.attempt(|it| Self { is_subject: true, ..*it }.lent(it, |it| it.amount(&mut Party::default())));
            let kinds = it.attempt(|it| it.kinds(None, true, true));
            let kinds =
                kinds.or_else(|| count.map(|_| vec![Kind::called(quantity.kind.as_deref().unwrap_or(ANYONE))]))?;
            amount = count.unwrap_or(amount);
            Some(kinds)
        });
        let mut kinds = match kinds {
            Some(kinds) => kinds,
            // "A group of trees" and "the police car" are no people.
            None if self.word() == "of" || self.is_more_of_noun() => return None,
            None => vec![Kind { dress: self.dress(), ..Kind::called(quantity.kind.as_deref()?) }],
        };
        kinds.iter_mut().for_each(|kind| _ = kind.adjectives.splice(..0, adjectives.iter().cloned()));
        let amount = if let Some(Amount::Exactly(groups)) = times { amount.times(groups) } else { amount };
        let is_counted = matches!((times, amount), (Some(Amount::Exactly(_)), _)) && word == "police";
        (party.kinds, party.collective) = (kinds, Some(word.to_owned()));
        party.amount = if is_counted { times } else { Some(amount) };
        party.feeling.clone_from(&quantity.feeling);
        self.settle(party);
        Some(())
    }

    /// "Boys and girls", "three men and two women in jeans". Any plural will do if it `is_surely_people`.
    fn kinds(&mut self, amount: Option<Amount>, is_led: bool, is_surely_people: bool) -> Option<Vec<Kind>> {
        let plural = |it: &mut Self, is_led, unknown| {
            let kind = it.kind(is_led, unknown).filter(|kind| kind.word != kind.noun)?;
            Some(Kind { dress: it.dress(), ..kind })
        };
        let unknown = is_led.then_some(is_surely_people);
        let mut kinds = vec![Kind { amount, ..plural(self, is_led, unknown)? }];
        let another = |it: &mut Self| {
            let has_comma = it.skip_comma();
            (it.skip_class(Class::And) || has_comma).then_some(())?;
            let is_known = it.is_subject && it.skip("the");
            let amount = it.is_subject.then(|| it.attempt(|it| it.amount(&mut Party::default()))).flatten();
            let kind = plural(it, is_known || amount.is_some(), None)?;
            // In "the boys chase the girls and men watch", the men have a verb of their own.
            let has_verb = matches!(it.entry().verb, Some((_, Form::Base))) || it.entry().is(Class::Be);
            (it.is_subject || !has_verb).then_some(Kind { amount, ..kind })
        };
        while let Some(kind) = self.attempt(another).filter(|_| kinds.len() < MOST_KINDS) {
            kinds.push(kind);
        }
        // In "young men and women in jeans", all are young and all are in jeans.
        let (adjectives, dress) = (kinds[0].adjectives.clone(), kinds[kinds.len() - 1].dress.clone());
        for kind in &mut kinds {
            if kind.adjectives.is_empty() && kind.amount.is_none() {
                kind.adjectives.clone_from(&adjectives);
            }
            if kind.dress.is_empty() {
                kind.dress.clone_from(&dress);
            }
        }
        Some(kinds)
    }

    /// A noun for people, with its adjectives. With `unknown`, a plural that is not in the library will do: any at all,
    /// or else one that ends as those for people do.
    fn kind(&mut self, is_led: bool, unknown: Option<bool>) -> Option<Kind> {
        let (glossary, mut adjectives) = (&self.lexicon.glossary, Vec::new());
        loop {
            let word = self.word();
            let is_stranger = |is_sure: bool| {
                !self.entry().is_known()
                    && (word.ends_with("men") || morphology::apparent_form(word) == Some(Form::Present))
                    && (is_sure || ENDINGS.iter().any(|ending| word.ends_with(ending)))
                    && self.lexicon.library.animal_called(morphology::apparent_singular(word)).is_none()
            };
            let stranger = || unknown.is_some_and(is_stranger).then(|| (morphology::apparent_singular(word), true));
            let next = self.ahead(1);
            match glossary.kind(word).or_else(stranger) {
                Some((noun, is_plural))
                    if is_plural || (glossary.kind(next.word()).is_none() && !next.is_epithet()) =>
                {
                    self.at += 1;
                    let kind = Kind { noun: noun.to_owned(), word: word.to_owned(), adjectives, ..Kind::default() };
                    return (is_plural || !self.is_more_of_noun()).then_some(kind);
                }
                _ if adjectives.len() == MOST_ADJECTIVES => return None,
                Some(_) => adjectives.push(word.to_owned()),
                None if self.is_adjective(is_led) => adjectives.push(word.to_owned()),
                None if !adjectives.is_empty() && (self.shape() == Some(Shape::Comma) || word == "and") => {}
                None => return None,
            }
            self.at += 1;
        }
    }

    fn is_adjective(&self, is_led: bool) -> bool {
        let (word, entry) = (self.word(), self.entry());
        let is_small = entry.is_any(&[Class::Preposition, Class::Determiner, Class::Not]);
        let is_told = entry.is_any(&[Class::Quality, Class::Colour, Class::Degree]);
        let is_possible = match entry.verb {
            Some((_, form)) => matches!(form, Form::Gerund | Form::Past) || entry.noun.is_some() && form == Form::Base,
            None if entry.is_known() => entry.noun.is_some() && !entry.plural,
            None => morphology::apparent_form(word) != Some(Form::Present) && self.shape() != Some(Shape::Number),
        };
        let is_plain = is_told && !entry.adverb && !matches!(entry.verb, Some((_, Form::Present)));
        !word.is_empty()
            && !is_small
            && (self.is_epithet() || is_plain || (is_possible && (is_led || word.contains('-'))))
    }

    fn is_epithet(&self) -> bool {
        self.lexicon.glossary.is_epithet(self.word())
    }

    /// Whether the word before is only the start of a longer noun: "a baby carriage", "police officers".
    fn is_more_of_noun(&self) -> bool {
        let entry = self.entry();
        let is_noun = entry.is_thing() || entry.is(Class::Place) || self.lexicon.glossary.kind(self.word()).is_some();
        is_noun && entry.verb.is_none() && !entry.is(Class::Preposition) && !entry.is(Class::Particle)
    }

    /// "In jeans and red shirts", "with a dress", "dressed in black", "with white skin".
    fn dress(&mut self) -> Vec<String> {
        let mut dress = Vec::new();
        let mut phrase = |it: &mut Self| {
            let is_set_off = it.skip_comma();
            let is_added = !dress.is_empty() && (it.skip_class(Class::And) || is_set_off);
            it.skip("all");
            let is_worn = it.entry().verb.is_some_and(|(_, form)| form != Form::Base && form != Form::Present);
            let is_worn = (is_worn && it.skip_class(Class::Wearing)) || it.skip("clad");
            let is_in = it.skip("in") || is_worn;
            (is_in || it.skip("with") || is_added).then_some(())?;
            let words = it.worn(is_in)?;
            if is_set_off && !is_added {
                it.skip_comma();
            }
            dress.push(if is_in { "in" } else { "with" }.to_owned());
            dress.extend(words);
            Some(())
        };
        while self.attempt(&mut phrase).is_some() {}
        dress
    }

    /// The words up to a garment or a part of the body; or a colour, if that `may_stand_alone`.
    fn worn(&mut self, may_stand_alone: bool) -> Option<Vec<String>> {
        let (glossary, mut words, mut found) = (&self.lexicon.glossary, Vec::<String>::new(), None);
        let _ = self.skip("a") || self.skip("an") || self.skip("the");
        for _ in 0..MOST_ADJECTIVES {
            let (word, entry) = (self.word(), self.entry());
            let pair = words.last().and_then(|last| glossary.garment(&format!("{last}-{word}")));
            let is_look = entry.is(Class::Body) && !words.is_empty() || self.is_epithet() && entry.noun.is_some();
            let garment = pair.and_then(|pair| pair.rsplit('-').next()).or(glossary.garment(word));
            let noun = garment.or(entry.noun.filter(|noun| {
                (entry.is(Class::Clothing) && entry.kind.is_none()) || is_look || glossary.is_epithet(noun)
            }));
            let is_verb =
                found.is_some() && matches!(entry.verb, Some((_, Form::Base))) && pair.is_none() && garment.is_none();
            if is_verb
                || (noun.is_none()
                    && !self.is_adjective(true)
                    && self.quantity_ahead().is_none_or(|it| it.scale.is_none()))
            {
                break;
            }
            words.push(noun.unwrap_or(word).to_owned());
            self.at += 1;
            let is_colour = may_stand_alone && entry.is(Class::Colour) && !self.is_more_of_noun();
            if noun.is_some() || is_colour {
                found = Some((self.at, words.len()));
            }
        }
        let length;
        (self.at, length) = found?;
        words.truncate(length);
        Some(words)
    }

    /// Works out what the kinds say of the party as a whole, and reads any "of Group1" after them.
    fn settle(&mut self, party: &mut Party) {
        let feeling = |word: &String| self.lexicon.entry(word).feeling().cloned();
        let adjectives = party.kinds.iter().flat_map(|kind| &kind.adjectives);
        let felt = adjectives.filter(|word| !self.lexicon.glossary.is_epithet(word)).find_map(feeling);
        party.feeling = felt.or(party.feeling.take());
        if party.amount.is_none() && party.kinds[1..].iter().all(|kind| kind.amount.is_none()) {
            party.amount = party.kinds[0].amount.take();
        }
        let within =
            |it: &mut Self| ["of", "in", "from"].iter().any(|link| it.skip(link)).then(|| it.group_number())?;
        if let Some(number) = self.attempt(within) {
            party.portion = party.amount.take().filter(|_| party.whom == Whom::New);
            party.whom = Whom::Numbered(number);
        }
    }

    fn number(&mut self) -> Option<f64> {
        let (number, length) = number(self.tokens.get(self.at..)?, self.lexicon)?;
        self.at += length;
        Some(number)
    }

    fn quantity(&mut self) -> Option<&'a Quantity> {
        let (quantity, length) = self.lexicon.glossary.quantity(self.tokens.get(self.at..)?)?;
        self.at += length;
        Some(quantity)
    }

    fn quantity_ahead(&self) -> Option<&'a Quantity> {
        self.ahead(0).quantity()
    }

    /// Reads on only if `read` finds something.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.ahead(0).lent(self, read)
    }

    /// Reads with this copy, and moves `original` on as far if it finds something.
    fn lent<T>(mut self, original: &mut Self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        read(&mut self).inspect(|_| original.at = self.at)
    }

    fn is_phrase(&self, length: usize, class: Class) -> bool {
        let words: Vec<_> = (0..length).map(|at| self.ahead(at).word()).collect();
        self.lexicon.entry(&words.join(" ")).is(class)
    }

    fn skip(&mut self, word: &str) -> bool {
        self.skip_if(self.word() == word)
    }

    fn skip_class(&mut self, class: Class) -> bool {
        self.skip_if(self.entry().is(class))
    }

    fn skip_comma(&mut self) -> bool {
        self.skip_if(self.shape() == Some(Shape::Comma))
    }

    fn skip_if(&mut self, is_found: bool) -> bool {
        self.at += usize::from(is_found);
        is_found
    }

    fn word(&self) -> &'a str {
        self.tokens.get(self.at).map_or("", |token| &token.word)
    }

    fn shape(&self) -> Option<Shape> {
        self.tokens.get(self.at).map(|token| token.shape)
    }

    fn entry(&self) -> &'a Entry<'a> {
        self.lexicon.entry(self.word())
    }

    fn ahead(&self, tokens: usize) -> Self {
        Self { at: self.at + tokens, ..*self }
    }
}

impl Party {
    /// "The crowd".
    pub fn crowd(lexicon: &Lexicon) -> Self {
        let amount = lexicon.library.quantity.get("crowd").and_then(Amount::of);
        Self { whom: Whom::Known, kinds: vec![Kind::called(ANYONE)], amount, ..Self::default() }
    }
}

impl Kind {
    fn called(noun: &str) -> Self {
        let (adjectives, noun) = noun.rsplit_once(' ').unwrap_or(("", noun));
        let adjectives = adjectives.split_whitespace().map(str::to_owned).collect();
        Self { noun: noun.to_owned(), adjectives, ..Self::default() }
    }

    /// As casting is told it: "tall young man in business suit".
    pub fn phrase(&self) -> String {
        let words = self.adjectives.iter().chain([&self.noun]).chain(&self.dress);
        words.map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}
