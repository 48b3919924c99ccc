//! Works out whom each clause of a sentence is about, whether or not it says.

use footlights_library::words::{Class, Relation};
use footlights_script::Form;

use crate::cast::RoleId;
use crate::direction::{Passage, Standing};
use crate::meaning::Statement;
use crate::reference::Argument;
use crate::scene::Reader;
use crate::syntax::{Clause, Complement, Link};
use crate::term::Name;

/// Whom a clause is about. It is empty if the clause is about something else.
type People = Vec<RoleId>;

/// What the clauses of a sentence hand on to those after them.
#[derive(Default)]
pub(crate) struct Thread<'t> {
    /// The subject of the main clause.
    main: Option<People>,
    /// That of the last clause, which may be a subordinate one.
    last: Option<People>,
    /// People who have been named and are yet to get their verb, as in "Ada, a tall woman, sits".
    waiting: Option<People>,
    /// Those of the last clause to have any, for a "who" or a "which" to mean.
    nouns: Vec<Argument<'t>>,
}

impl<'t> Thread<'t> {
    /// Whom the sentence was about.
    pub fn topic(self) -> Option<People> {
        self.main.or(self.last)
    }

    /// The subject that `clause` shares with an earlier one, if it has none of its own.
    fn carried(&self, clause: &Clause, before: Option<&Clause>) -> Option<People> {
        // "Sees Ben coming and waves", "takes the key which lies there and goes".
        let leaves_aside = before.is_some_and(|before| {
            let is_of_thing = self.last.as_ref().is_some_and(Vec::is_empty);
            matches!(before.link, Link::Who | Link::Remark) && (is_of_thing || before.opener.is_none())
        });
        let is_main = clause.set_off || clause.link == Link::Opening || leaves_aside;
        self.main.clone().filter(|_| is_main).or_else(|| self.last.clone())
    }

    /// The noun that a relative clause tells of.
    fn antecedent(&self, clause: &Clause<'t>) -> Option<Argument<'t>> {
        let mut nouns = self.nouns.iter().filter(|_| clause.link == Link::Who);
        let is_someone = |noun: &&Argument| {
            !noun.people().is_empty() || noun.phrase.head.name.is_some() || noun.phrase.head.is(Class::Person)
        };
        // After a comma, "takes a letter from the desk, which he reads" is of the letter.
        let is_place =
            |noun: &Argument| noun.item().is_none_or(|item| item.is_fixed) || noun.relation() == Some(Relation::From);
        let passes_over_last = clause.set_off && clause.fronted.is_none() && self.nouns.last().is_some_and(is_place);
        let is_handled = |noun: &&Argument| passes_over_last && noun.is_direct() && noun.item().is_some();
        let noun = if clause.opens_with(Class::Who) {
            nouns.rfind(is_someone)
        } else {
            nouns.clone().find(is_handled).or(nouns.next_back())
        };
        noun.map(|noun| Argument { preposition: clause.fronted, ..noun.clone() })
    }
}

impl Reader<'_> {
    /// The clause at `index`, with all that it speaks of resolved.
    pub(crate) fn statement<'t>(
        &mut self,
        clauses: &'t [Clause<'t>],
        index: usize,
        thread: &mut Thread<'t>,
        text: &'t str,
        passage: &Passage,
    ) -> Statement<'t> {
        let clause = &clauses[index];
        let shared = clauses[..index].last().filter(|before| is_of_same_part(clause, before));
        let mut stated = self.resolve_subject(shared.unwrap_or(clause), text);
        let mut antecedent = thread.antecedent(clause);
        let described = antecedent.take_if(|_| stated.is_empty());
        let relative = described.as_ref().map(|noun| noun.people().to_vec());
        stated.extend(described.filter(|noun| noun.people().is_empty()));

        let is_predicate = clause.is_finite() && !matches!(clause.link, Link::Who | Link::Remark);
        let awaited =
            thread.waiting.take_if(|_| is_predicate).filter(|_| stated.is_empty() && clause.link == Link::Bare);
        let names_actors = !stated.is_empty() || awaited.is_some();
        let carried = thread.carried(clause, clauses[..index].last());
        let own = relative
            .or_else(|| self.anticipated(&clauses[index..]))
            .or_else(|| self.owner_of_subject(&stated, carried.as_ref().or(passage.topic.as_ref())))
            .or_else(|| self.own_subject(clause, &stated, passage.standing));
        let is_main = !matches!(clause.link, Link::Who | Link::Remark | Link::Apposition)
            && (clause.link != Link::While || clause.opens_with(Class::Meanwhile));
        if own.is_some() && is_main {
            thread.main.clone_from(&own);
        }
        if clause.verb.is_none() && !stated.is_empty() && clause.link != Link::Apposition {
            thread.waiting = own.clone().filter(|own| !own.is_empty()).or(thread.waiting.take());
        }
        let actors = own
            .or(awaited)
            .or(carried)
            .unwrap_or_else(|| thread.main.insert(self.unstated_subject(&clauses[index..], passage)).clone());
        if let Some(first) = stated.first() {
            self.discourse.has_plural_stranger = actors.is_empty() && first.phrase.head.is_plural();
        }
        if !stated.is_empty() && !actors.is_empty() && clause.link != Link::Who {
            self.discourse.topic.clone_from(&actors);
        }
        let mut arguments = self.resolve_arguments(clause, &actors, text);
        arguments.extend(antecedent);
        if !stated.is_empty() || !arguments.is_empty() {
            thread.nouns = [&stated[..], &arguments[..]].concat();
        }
        thread.last = Some(actors.clone());
        Statement { text, clause, subject: stated, actors, names_actors, arguments }
    }

    /// The "he" of "As he goes, Ben waves", where that is the first of `clauses`.
    fn anticipated(&self, clauses: &[Clause]) -> Option<People> {
        let [first, main, ..] = clauses else { return None };
        let ([pronoun], [name]) = (&first.subject[..], &main.subject[..]) else { return None };
        let (gender, role) = pronoun.head.entry.as_a(Class::SubjectPronoun)?.gender.zip(name.head.role())?;
        let is_meant = first.is_subordinate() && main.link == Link::Bare && self.cast.gender(role) == Some(gender);
        is_meant.then(|| vec![role])
    }

    /// "Her arm drops" and "his voice breaks" are about their owners.
    fn owner_of_subject(&self, stated: &[Argument], topic: Option<&People>) -> Option<People> {
        let noun = stated.first().filter(|noun| noun.is_part_of_someone())?;
        let topic = topic.filter(|topic| !topic.is_empty()).unwrap_or(&self.discourse.speakers);
        Some(match self.owners(noun.phrase, topic) {
            (true, _) if !topic.is_empty() => topic.clone(),
            (_, other) => other.into_iter().collect(),
        })
    }

    /// The subject that a clause gives itself, by stating one or by pointing back at someone.
    fn own_subject(&mut self, clause: &Clause, stated: &[Argument], standing: Standing) -> Option<People> {
        if clause.link == Link::Apposition || (clause.link == Link::Who && stated.is_empty()) {
            let discourse = &self.discourse;
            if let Some(group) = self.group_in_mind(&[]).filter(|_| discourse.is_of_group) {
                return Some(vec![group]);
            }
            return Some(discourse.named.first().or(discourse.speakers.first()).copied().into_iter().collect());
        }
        let summons = clause.verb.as_ref().and_then(|verb| verb.term.entry.as_a(Class::Summons));
        if stated.is_empty() {
            return summons.filter(|summons| summons.plural).map(|_| self.everyone());
        }
        let mut people = Vec::new();
        for noun in stated {
            // Whoever is told to enter is a person, whatever they are called.
            let head = noun.phrase.head;
            let is_person =
                head.name == Some(Name::Unknown) || (head.is_any(&[Class::Person, Class::Title]) && !head.is_plural());
            let joins =
                summons.is_some() && is_person && noun.people().is_empty() && self.script.form != Form::Screenplay;
            let animal = noun.people().is_empty().then(|| self.welcome_animal(noun.phrase, clause)).flatten();
            let newcomer = animal.or_else(|| joins.then(|| self.cast.join(&head.word)).flatten());
            for &role in noun.people().iter().chain(&newcomer) {
                if !people.contains(&role) {
                    people.push(role);
                }
            }
        }
        // In a speech, "a low voice" and "a shrug" are the speaker's.
        let is_speakers = people.is_empty() && clause.verb.is_none() && standing == Standing::InSpeech;
        (!is_speakers).then_some(people)
    }

    /// The subject of the first of `clauses`, which opens a sentence without one.
    fn unstated_subject(&mut self, clauses: &[Clause], passage: &Passage) -> People {
        let is_finite = clauses.first().is_some_and(Clause::is_finite);
        let mut following =
            clauses.iter().skip(1).take_while(|clause| matches!(clause.link, Link::Bare | Link::Apposition));
        let is_main =
            |clause: &&Clause| clause.is_finite() || clause.subject.iter().any(|noun| noun.head.name.is_some());
        // "To Ada, the door opens" is the speaker's; "Rising, Ada bows" is Ada's.
        let is_address = |clause: &Clause| {
            clause.verb.is_none()
                && matches!(clause.complements.first(), Some(Complement::Nouns { preposition: Some(to), .. }) if to.word == "to")
        };
        if let Some(main) = following.find(is_main).filter(|_| !is_finite && !clauses.first().is_some_and(is_address)) {
            let stated = self.resolve_subject(main, passage.text.as_str());
            let subject = self.own_subject(main, &stated, passage.standing);
            if let Some(people) = subject.filter(|people| !people.is_empty() || passage.standing != Standing::InSpeech)
            {
                return people;
            }
        }
        let speakers = self.discourse.speakers.clone();
        let is_narrative = self.script.form == Form::Screenplay || passage.standing == Standing::Setting;
        // A screenplay's "Still looking." goes on with its paragraph, but its "Silence." is nobody's.
        let has_verb = clauses.first().is_some_and(|clause| clause.verb.is_some());
        let goes_on = is_finite || (has_verb && passage.standing == Standing::Alone);
        match (&passage.topic, passage.standing) {
            (Some(topic), Standing::InSpeech) if !is_finite || topic.is_empty() => speakers,
            (_, Standing::Alone | Standing::Setting) if is_narrative && !goes_on => People::new(),
            (Some(topic), _) => topic.clone(),
            (None, Standing::Alone | Standing::Setting) if is_narrative => People::new(),
            (None, _) => speakers,
        }
    }
}

/// In "her hair comes down and falls over her shoulders", it is not she who falls.
fn is_of_same_part(clause: &Clause, before: &Clause) -> bool {
    let is_part = matches!(&before.subject[..], [part] if part.head.is(Class::Body) && part.owner.is_some());
    let is_joined = clause.opens_with(Class::And) && !clause.set_off && clause.subject.is_empty();
    is_part && is_joined && before.is_finite() && clause.is_finite()
}
