//! What an author is told, and at which words.

use expect_test::{Expect, expect};
use footlights_mind::{MAIN_FILE, Mistake, Page};
use footlights_world::Dice;

use crate::{pages, played, read};

#[track_caller]
fn check(text: &str, expected: Expect) {
    let pages = pages(&format!("{text}\nending.dusk = {{}}"));
    let mistakes = read(pages.clone()).map_or_else(
        |mistakes| mistakes,
        |drama| {
            played(&drama);
            drama.remarks()
        },
    );
    let line = |Mistake { page, start, end, gravity, message, hint }: Mistake| {
        let page = &pages[page];
        let hint = hint.filter(|hint| hint.starts_with("did")).map_or(String::new(), |hint| format!(" ({hint})"));
        format!("{gravity:?} at `{}`: {message}{hint}\n", &page.text[start..end])
    };
    expected.assert_eq(&mistakes.into_iter().map(line).collect::<String>());
}

#[test]
fn every_wrong_name_and_value_is_found_at_once() {
    check(
        r#"
        role.ada = { at = "prak", personality = { extraversion = 3 }, goal = [] }
        action.joke = { by = "benn", script = "{you}: Ha.", reach = "far" }
        goal.chat = { steps = ["jok", "go nowhere", "wait a bit"], repeat = "yes" }"#,
        expect![[r#"
            Error at `benn`: there is no role called `benn` (did you mean `ben`?)
            Error at `{you}`: there is no gap here called `you`
            Error at `"far"`: there is no choice of `reach` called `far` (did you mean `afar`?)
            Error at `jok`: there is no action, sort or beat called `jok` (did you mean `joke`?)
            Error at `nowhere`: there is no place called `nowhere`
            Error at `"wait a bit"`: this is not a step
            Error at `"yes"`: this must be true or false
            Error at `prak`: there is no place called `prak` (did you mean `park`?)
            Error at `3`: this must be a number from -1 to 1
            Error at `goal`: there is no key here called `goal` (did you mean `goals`?)
        "#]],
    );
}

#[test]
fn formulas_are_read_through() {
    check(
        r#"
        facts.trust = 0
        rule.a.when = "trsut > 0 && me.angre > 0 && feelings(me, ben) > 0"
        rule.b.when = 'me.place == "prak" || me.did("jok") > 0 || me.mood == "cross"'
        rule.c.when = 'trust = 1'
        rule.d.when = "trust >"
        rule.e.then = 'me.anger = 1; me.gait = "moonwalk"; me.adopt(); time = 0'"#,
        expect![[r#"
            Error at `trsut`: there is no role or fact called `trsut` (did you mean `trust`?)
            Error at `angre`: there is no property called `angre` (did you mean `anger`?)
            Error at `feelings`: there is no function called `feelings` (did you mean `feeling`?)
            Error at `prak`: there is no place called `prak` (did you mean `park`?)
            Error at `jok`: there is no action, sort or beat called `jok`
            Error at `cross`: there is no mood called `cross`
            Error at `trust`: only an effect can change anything
            Error at `trust >`: this is not Rhai: script is incomplete
            Error at `anger`: `anger` cannot be set
            Error at `moonwalk`: there is no gait called `moonwalk` (did you mean `walk`?)
            Error at `adopt`: `adopt` is given the wrong number of things
            Error at `time`: `time` cannot be set
        "#]],
    );
}

#[test]
fn a_formula_cannot_reach_outside_or_run_on() {
    check(
        r#"
        rule.a.then = 'eval("1")'
        rule.b.then = 'import "secrets" as s;'
        rule.c.when = "timestamp() > 0""#,
        expect![[r#"
            Error at `eval("1")`: this is not Rhai: reserved keyword 'eval' is disabled
            Error at `import "secrets" as s;`: this is not Rhai: 'import' is a reserved keyword
            Error at `timestamp`: there is no function called `timestamp`
        "#]],
    );
}

#[test]
fn a_formula_that_goes_wrong_counts_for_nothing() {
    check(
        r#"
        facts.trust = 0
        rule.a.then = "loop { trust += 1 }"
        rule.b.when = "trust + 1"
        rule.c.then = 'trust = "high"'
        rule.d.then = 'let s = "x"; loop { s += s }'
        rule.e.when = "1 / me.did(\"say\") > 0"
        rule.f = { when = "trust > 0", do = ["!gloat"] }"#,
        expect![[r#"
            Warning at `"loop { trust += 1 }"`: this formula went wrong, and counts for nothing: it takes over 10000 operations
            Warning at `"trust + 1"`: this should come to true or false, and is taken as false
            Warning at `'trust = "high"'`: this gives `trust` another sort of value, and is left undone
            Warning at `'let s = "x"; loop { s += s }'`: this formula went wrong, and counts for nothing: length of string too large
            Warning at `"1 / me.did(\"say\") > 0"`: this formula went wrong, and counts for nothing: division by zero: 1 / 0
        "#]],
    );
}

#[test]
fn what_can_never_happen_is_pointed_out() {
    check(
        r#"
        action.sulk = { script = "{me}: Humph." }
        action.mime = { label = "Mime", alone = true, script = "{me} waves at {other}." }
        goal.rest = { steps = ["wait 1"] }"#,
        expect![[r#"
            Warning at `sulk`: nothing leads to this action
            Warning at `mime`: nobody can play any passage of this action
            Warning at `rest`: nobody ever takes up this goal
        "#]],
    );
}

#[test]
fn a_goal_cannot_be_its_own_part() {
    check(
        r#"
        goal.egg = { all = ["hen"] }
        goal.hen = { steps = ["goal egg", "arrive"] }"#,
        expect![[r#"
            Error at `egg`: this goal is one of its own parts
            Error at `hen`: this goal is one of its own parts
            Error at `"arrive"`: `arrive` is not an action or a sort, so nobody can do it
        "#]],
    );
}

#[test]
fn directions_that_cannot_be_acted_are_shown_where_they_were_written() {
    check(
        r#"
        role.ada = { at = "park", goals = ["try"] }
        goal.try.steps = ["odd"]
        action.odd.script = "{me} frobnicates.\n{me} sits on the piano stool.\n{me} opens the wardrobe.""#,
        expect![[r#"
            Note at `frobnicates`: "frobnicates" is not a verb that can be acted
            Warning at `opens the wardrobe`: there is no wardrobe on the set, so this is shown as a caption
        "#]],
    );
}

#[test]
fn a_name_must_do_for_a_variable_and_for_a_script() {
    check(
        r#"
        role.old-tom = {}
        facts.if = 1
        facts.ben = 2"#,
        expect![[r#"
            Error at `old-tom`: `old-tom` cannot be a variable in a formula
            Error at `if`: `if` cannot be a variable in a formula
            Error at `ben`: `ben` cannot be a variable in a formula
        "#]],
    );
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let mistakes = read(vec![Page { name: MAIN_FILE.into(), text: "format = 2".into() }]).err().unwrap();
    assert_eq!(mistakes[0].message, "this drama is in format 2, which is for a newer Footlights");
}

#[test]
fn a_mangled_drama_is_refused_or_played_to_an_end() {
    let whole = include_str!("../../../footlights/src/drama/starter.toml").replace("limit = 75", "limit = 20");
    let (mut dice, mut playable) = (Dice::new(8), 0);
    for _ in 0..60 {
        let mut lines: Vec<_> = whole.lines().collect();
        for _ in 0..2 {
            let [one, other] = [(); 2].map(|()| dice.bits() as usize % lines.len());
            match dice.bits() % 3 {
                0 => lines[one] = "",
                1 => lines.swap(one, other),
                _ => lines[one] = lines[other],
            }
        }
        let text = lines.join("\n");
        match read(vec![Page { name: MAIN_FILE.into(), text: text.clone() }]) {
            Ok(drama) => playable += usize::from(!played(&drama).into_performance(&drama).scenes.is_empty()),
            Err(mistakes) => assert!(mistakes.iter().all(|it| text.get(it.start..it.end).is_some())),
        }
    }
    assert!(playable > 5, "{playable}");
}
