//! People in numbers, what befalls them, and when.

use std::collections::BTreeMap;
use std::fmt::Write;

use expect_test::{Expect, expect};

use super::{list, read};

/// Who a script casts, what it says of the place, what it asks for, and what is left over.
fn summary(script: &str) -> String {
    let mut summary = String::new();
    for scene in read(script).scenes {
        let mut kinds: BTreeMap<_, usize> = BTreeMap::new();
        for portrait in scene.brief.company.iter().filter(|it| !it.phrases.is_empty()) {
            *kinds
                .entry((portrait.group.as_ref().unwrap_or(&portrait.name), portrait.phrases.join("; ")))
                .or_default() += 1;
        }
        kinds.iter().for_each(|((group, phrase), count)| writeln!(summary, "{group}: {count} x {phrase}").unwrap());
        let brief = &scene.brief;
        let things = brief.things.iter().map(|it| format!("{}{}", it.description.noun, it.purpose.map_or("", |_| "?")));
        let bustle = brief.bustle.iter().chain(&brief.passers_by).cloned();
        let place: Vec<_> = (!brief.setting.is_empty())
            .then(|| format!("{:?}", brief.setting))
            .into_iter()
            .chain(bustle)
            .chain(things)
            .collect();
        if !place.is_empty() {
            writeln!(summary, "set: {}", place.join(", ")).unwrap();
        }
        summary += &list(&scene.intents);
        let unread = scene.directions.iter().flat_map(|direction| &direction.unread);
        unread.for_each(|words| writeln!(summary, "UNREAD {words}").unwrap());
        scene.diagnostics.iter().chain(&scene.refusal).for_each(|it| writeln!(summary, "! {}", it.message).unwrap());
    }
    summary
}

fn check(script: &str, expected: Expect) {
    expected.assert_eq(&summary(script));
}

#[test]
fn a_group_is_found_again_by_its_name() {
    check(
        "Some children are skipping about in the park. A few old women are applauding Group 1.",
        expect![[r#"
        Group1: 8 x child
        Group2: 3 x old woman
        set: "park", park
        = Group1[8] play... In park
        = Group2[3] applaud... > Group1[8]
    "#]],
    );
}
#[test]
#[ignore]
fn probe() {
    for line in std::fs::read_to_string("/tmp/words-probe.txt").unwrap().lines() {
        println!("## {line}\n{}", summary(&line.replace('|', "\n\n").replace('^', "\n")).trim_end());
    }
}
