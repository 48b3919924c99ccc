//! How English words change their endings.

use footlights_library::Library;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// "Sit".
    Base,
    /// "Sits".
    Present,
    /// "Sitting".
    Gerund,
    /// "Sat", whether as a tense or as a participle.
    Past,
}

/// The regular forms of `verb`. Where spellings differ, as in "signaled" and "signalled", each is given.
pub(crate) fn inflections(verb: &str) -> Vec<(String, Form)> {
    let mut forms = vec![(with_s(verb), Form::Present)];
    let mut add = |gerund_stem: &str, past_stem: &str| {
        forms.push((format!("{gerund_stem}ing"), Form::Gerund));
        forms.push((format!("{past_stem}ed"), Form::Past));
    };
    if let Some(stem) = verb.strip_suffix("ie") {
        add(&format!("{stem}y"), &format!("{stem}i"));
    } else if let Some(stem) = verb.strip_suffix('e') {
        add(if stem.ends_with(['e', 'o', 'y']) { verb } else { stem }, stem);
    } else if let Some(stem) = before_consonant_y(verb) {
        add(verb, &format!("{stem}i"));
    } else if let Some(last) = doubling_consonant(verb) {
        let doubled = format!("{verb}{last}");
        add(&doubled, &doubled);
        if verb.matches(is_vowel).count() > 1 {
            add(verb, verb);
        }
    } else {
        add(verb, verb);
    }
    forms
}

/// Puts the first word of `phrase`, which is a verb, into `form`.
pub(crate) fn inflect(phrase: &str, form: Form) -> String {
    let verb = phrase.split(' ').next().unwrap_or(phrase);
    // Of two spellings, the last leaves the consonant single, as in "opening".
    let inflected = inflections(verb).into_iter().rfind(|&(_, own)| own == form);
    format!("{}{}", inflected.map_or(verb.to_owned(), |(word, _)| word), &phrase[verb.len()..])
}

/// The form that a word would be if it were a verb, going by its ending alone.
pub(crate) fn apparent_form(word: &str) -> Option<Form> {
    let has_ending = |ending| word.strip_suffix(ending).is_some_and(|stem| stem.len() > 2 && stem.contains(is_vowel));
    let is_singular = ["ss", "us", "is"].iter().any(|ending| word.ends_with(ending));
    let endings = [("ing", Form::Gerund), ("ed", Form::Past), ("s", Form::Present)];
    endings.into_iter().find(|(ending, _)| has_ending(*ending) && !is_singular).map(|(_, form)| form)
}

pub(crate) fn plural(noun: &str) -> String {
    match noun.strip_suffix("ife").map(|stem| format!("{stem}ives")) {
        Some(plural) => plural,
        None if noun.ends_with('o') => format!("{noun}s"),
        None => noun.strip_suffix("lf").map_or_else(|| with_s(noun), |stem| format!("{stem}lves")),
    }
}

/// The plural of any noun, be it regular or not.
pub(crate) fn plural_in(noun: &str, library: &Library) -> String {
    let irregular = library.plural.get(noun).cloned().or_else(|| Some(format!("{}men", noun.strip_suffix("man")?)));
    irregular.unwrap_or_else(|| plural(noun))
}

/// The singular of a noun that is not in the lexicon.
pub(crate) fn apparent_singular(noun: &str) -> &str {
    if apparent_form(noun) != Some(Form::Present) {
        return noun;
    }
    let after_hiss = noun.strip_suffix("es").filter(|stem| ["ch", "sh", "x", "ss"].iter().any(|s| stem.ends_with(s)));
    after_hiss.or(noun.strip_suffix('s')).unwrap_or(noun)
}

pub(crate) fn adverb(adjective: &str) -> String {
    if let Some(stem) = before_consonant_y(adjective).filter(|stem| stem.contains(is_vowel)) {
        format!("{stem}ily")
    } else if let Some(stem) =
        adjective.strip_suffix("le").or(adjective.strip_suffix("ll").map(|_| &adjective[..adjective.len() - 1]))
    {
        format!("{stem}ly")
    } else if adjective.ends_with("ic") {
        format!("{adjective}ally")
    } else {
        format!("{adjective}ly")
    }
}

pub(crate) fn looks_like_adverb(word: &str) -> bool {
    word.len() > "silly".len() && word.ends_with("ly")
}

fn with_s(word: &str) -> String {
    if let Some(stem) = before_consonant_y(word) {
        format!("{stem}ies")
    } else if ["s", "x", "z", "ch", "sh", "o"].iter().any(|ending| word.ends_with(ending)) {
        format!("{word}es")
    } else {
        format!("{word}s")
    }
}

fn before_consonant_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel))
}

/// The last letter of a word that ends in one vowel and one consonant, as "sit" does.
fn doubling_consonant(word: &str) -> Option<char> {
    let mut letters = word.chars().rev();
    let (last, vowel, before) = (letters.next()?, letters.next()?, letters.next()?);
    (!is_vowel(last) && !"wxy".contains(last) && is_vowel(vowel) && !is_vowel(before)).then_some(last)
}

fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter)
}
