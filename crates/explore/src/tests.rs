use expect_test::expect;
use footlights_world::Dice;

use crate::distance::Distance;
use crate::expectations::Expectation;
use crate::faults::{Inventory, Tally};
use crate::features::Corpus;
use crate::judged::{Truth, compare};
use crate::log::Log;
use crate::means::Clustering;
use crate::space::Space;

/// Each letter is an action. `more` is more of its JSON.
fn log(letters: &str, more: &str) -> Log {
    let actions: Vec<_> = letters.chars().map(|name| format!(r#"{{"who": "Ada", "name": "{name}"}}"#)).collect();
    Log::parse(format!(r#"{{{more} "actions": [{}]}}"#, actions.join(",")).as_bytes()).unwrap()
}

/// Three sorts of story, each with its own actions and its own turn of tension.
fn three_sorts() -> Vec<Log> {
    let story = |number: u64| {
        let (mut dice, sort) = (Dice::new(number), number as usize % 3);
        let own = [b"abcx", b"defx", b"ghix"][sort];
        let letters: String = (0..20).filter_map(|_| dice.pick(own).map(|&it| char::from(it))).collect();
        log(&letters, &format!(r#""ending": "{sort}", "tension": [0, {}, {}],"#, dice.share() * 0.1, sort as f32 - 1.0))
    };
    (0..60).map(story).collect()
}

#[test]
fn distances_are_as_they_are_defined() {
    let logs =
        [log("martha", r#""length": 6, "tension": [1, 1],"#), log("marhtas", r#""length": 10, "tension": [0.5],"#)];
    let stories = Corpus::new(&logs).features;
    let each = Distance::all().map(|it| format!("{}: {:.3}\n", it.name(), it.between(&stories[0], &stories[1])));
    expect![[r#"
        Levenshtein on actions: 3.000
        Jaro-Winkler on actions: 0.072
        Jaccard on actions: 0.167
        Levenshtein on sub-scenes: 0.000
        Jaro-Winkler on sub-scenes: 0.000
        Jaccard on sub-scenes: 0.000
        tension curve: 3.000
        condensed tension curve: 0.000
        tension curve, warped in time: 20.000
    "#]]
    .assert_eq(&each.collect::<String>());
}

#[test]
fn nothing_of_an_ending_is_a_feature() {
    let ended = |letters, last| {
        let scenes = format!(r#"[{{"time": 0, "place": "hall"}}, {{"time": 3, "place": "{letters}"}}]"#);
        let curve = format!("[0, 0.2, 0.4, {last}, {last}]");
        log(
            letters,
            &format!(r#""ending_at": 2.5, "scenes": {scenes}, "tension": {curve}, "feelings": {{"a": {curve}}},"#),
        )
    };
    let logs = [ended("abcxx", 1), ended("abcyz", -1)];
    let corpus = Corpus::new(&logs);
    assert_eq!((&corpus.features[0], corpus.features[0].actions.len()), (&corpus.features[1], 3));
    assert!(Space::new(&corpus).points.iter().all(Vec::is_empty));
}

#[test]
fn sorts_of_story_are_found_and_counted() {
    let logs = three_sorts();
    let (corpus, truth) = (Corpus::new(&logs), Truth::by("ending", &logs));
    let clustering = Clustering::choosing(&Space::new(&corpus), Dice::new(0));
    assert_eq!((clustering.typical.len(), truth.precision(&clustering.clusters)), (3, 1.0));
    assert!((0.34..0.5).contains(&truth.chance(&clustering.clusters, Dice::new(0))));
    let trials = compare(&corpus, &truth, &[3], 10);
    assert!(trials.iter().filter(|it| it.method.ends_with("actions")).all(|it| it.precision > it.chance + 0.25));
}

#[test]
fn more_clusters_than_different_stories_leaves_none_empty() {
    for count in 0..4 {
        let logs = vec![log("abc", ""); count];
        let space = Space::new(&Corpus::new(&logs));
        assert_eq!(Clustering::new(&space, 5, Dice::new(0)).typical.len(), count.min(1));
        assert_eq!(Clustering::choosing(&space, Dice::new(0)).clusters, vec![0; count]);
    }
}

#[test]
fn expectations_are_read_and_held_to() {
    let stalled =
        br#"{"ending": "sad", "actions": [{"time": 0, "end": 1, "name": "a"}, {"time": 50, "end": 51, "name": "b"}]}"#;
    let logs = [log("xbabababab", r#""ending": "sad","#), log("ab", ""), Log::parse(stalled).unwrap()];
    let endings = ["sad", "glad"].map(|name| (name.to_owned(), String::new())).into();
    let tally = Tally::new(&logs, &Inventory { endings, ..Inventory::default() });
    assert_eq!(Vec::from_iter(tally.loops.keys().chain(tally.stalls.keys())), ["`a`, `b`", "after `a`"]);
    let verdict = |words: &str| match words.parse::<Expectation>() {
        Ok(expectation) => format!("{words}: {}\n", expectation.shortfall(&tally).unwrap_or("met".into())),
        Err(_) => format!("{words}: not understood\n"),
    };
    let all = [
        "Every ending in at least 2% of runs.",
        "ending sad in at least 2 runs",
        "ending said in at most 50% of stories",
        "action x in at most 30%",
        "no stalls",
        "loops in at most 34% of runs",
        "no unended stories",
        "every stall in at least 1 run",
        "every ending in about 2% of runs",
    ];
    expect![[r#"
        Every ending in at least 2% of runs.: glad is in 0 (0.0%)
        ending sad in at least 2 runs: met
        ending said in at most 50% of stories: these stories have no such ending
        action x in at most 30%: x is in 1 (33.3%)
        no stalls: a stall is in 1 (33.3%)
        loops in at most 34% of runs: met
        no unended stories: no ending is in 1 (33.3%)
        every stall in at least 1 run: not understood
        every ending in about 2% of runs: not understood
    "#]]
    .assert_eq(&all.map(verdict).concat());
}
