//! Finds the parts of a drama that could never come into a story, or never come to an end.

use std::collections::BTreeSet;

use footlights_world::PersonId;

use super::model::{Action, Book, Means, Pair, Step, admits};
use super::names::{GoalId, Names, Tag};
use super::{At, Gravity, Mistake};

/// `adopted` are the goals that formulas take up, if that is known.
pub(super) fn lint(book: &Book, names: &Names, adopted: Option<&BTreeSet<GoalId>>) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    let is_action = |tag| book.actions.iter().any(|action| names.covers(tag, action.tag));
    let steps = book.steps.iter().zip(&book.steps_at);
    let stepped =
        steps.filter_map(|(step, &at)| if let Step::Do { what, .. } = *step { Some((what, at)) } else { None });
    let proposals = book.actions.iter().filter_map(|action| Some((action.proposal.as_ref()?, action.at)));
    let called: Vec<(Tag, At)> =
        stepped.chain(proposals.clone().flat_map(|(it, at)| [(it.yes, at), (it.no, at)])).collect();
    for &(tag, at) in called.iter().filter(|&&(tag, _)| !is_action(tag)) {
        mistakes.push(at.error(format!("`{}` is not an action or a sort, so nobody can do it", &names.tags[tag])));
    }

    let called: BTreeSet<_> = called.into_iter().map(|(tag, _)| tag).collect();
    for action in &book.actions {
        let is_called = [action.tag].iter().chain(&names.sorts[action.tag]).any(|tag| called.contains(tag));
        if !is_called && action.label.is_none() {
            let mistake = action.at.warning("nothing leads to this action");
            mistakes.push(mistake.with_hint("name it or its sort in a step, or give it a `label` for a player"));
        }
        if pairs_for(action, book)
            .all(|(me, other)| !book.passages[action.passages.clone()].iter().any(|it| it.suits(me, other)))
        {
            let mistake = action.at.warning("nobody can play any passage of this action");
            mistakes.push(mistake.with_hint("look at `by` and `to`; an action that is done `alone` has no {other}"));
        }
    }

    let mut wanted: BTreeSet<_> = book.roles.iter().flat_map(|role| role.goals.iter().copied()).collect();
    wanted.extend(proposals.filter_map(|(proposal, _)| proposal.goal));
    wanted.extend((0..book.goals.len()).flat_map(|goal| parts(goal, book)));
    for (index, goal) in book.goals.iter().enumerate() {
        if adopted.is_some_and(|adopted| !adopted.contains(&index)) && !wanted.contains(&index) {
            let mistake = goal.at.warning("nobody ever takes up this goal");
            mistakes.push(mistake.with_hint("add it to a role's `goals`, or `adopt` it in an effect"));
        }
        if leads_to_itself(index, book) {
            let mistake = goal.at.error("this goal is one of its own parts");
            mistakes.push(mistake.with_hint("to have it start again, give it `repeat = true`"));
        }
    }

    let mut last_resorts = book.beats.iter().filter(|beat| beat.ending.is_some() && beat.when.is_none());
    mistakes.extend(last_resorts.nth(1).map(|it| it.at.warning("only the first ending with no `when` can be reached")));
    if book.beats.iter().all(|beat| beat.ending.is_none()) {
        let mistake = Mistake { gravity: Gravity::Note, ..At::default().error("this drama has no ending") };
        mistakes.push(mistake.with_hint("its stories will stop at its `limit`; add a table such as [ending.its-name]"));
    }
    mistakes
}

/// Everyone who might do an action, each with everyone whom they might do it to.
pub(super) fn pairs_for<'a>(action: &'a Action, book: &Book) -> impl Iterator<Item = Pair> + 'a {
    let everyone = (0..book.roles.len()).map(PersonId);
    everyone.clone().filter(|&me| admits(&action.by, me)).flat_map(move |me| {
        let others =
            everyone.clone().filter(move |&other| other != me && !action.is_alone && admits(&action.to, other));
        others.map(Some).chain(action.is_alone.then_some(None)).map(move |other| (me, other))
    })
}

fn parts(goal: GoalId, book: &Book) -> Vec<GoalId> {
    match &book.goals[goal].means {
        Means::Parts { goals, .. } => goals.clone(),
        Means::Plans(plans) => {
            let steps = plans.iter().flat_map(|plan| &book.steps[plan.start.start..plan.steps.end]);
            steps.filter_map(|step| if let Step::Pursue(goal) = step { Some(*goal) } else { None }).collect()
        }
    }
}

fn leads_to_itself(goal: GoalId, book: &Book) -> bool {
    let (mut reached, mut unexplored) = (BTreeSet::new(), parts(goal, book));
    while let Some(next) = unexplored.pop() {
        if reached.insert(next) {
            unexplored.extend(parts(next, book));
        }
    }
    reached.contains(&goal)
}
