//! Goals, plans, interruptions, rules and proposals.

use expect_test::expect;

use crate::{check, drama, played};

#[test]
fn the_most_pressing_goal_of_a_set_goes_first() {
    check(
        r#"
        role.ada = { at = "park", goals = ["idle", "urgent", "chat"] }
        goal.idle = { priority = 10, steps = ["!yawn"] }
        goal.urgent = { priority = 50, steps = ["!shout", "wait 10", "!point"] }
        goal.chat = { priority = 5, conflicts = "talk", steps = ["!remark"] }"#,
        expect![[r#"
            ada: adopt idle, adopt urgent, adopt chat, start urgent, SHOUT, start chat, REMARK, succeed chat, POINT, succeed urgent, start idle, YAWN, succeed idle
        "#]],
    );
}

#[test]
fn all_of_a_goals_parts_must_succeed_or_any_one() {
    check(
        r#"
        role.ada = { at = "park", goals = ["dine"] }
        goal.dine = { all = ["get-food", "eat"] }
        goal.get-food = { any = ["cook", "buy", "beg"] }
        goal.cook = { steps = ["fry"] }
        goal.buy = { steps = ["!pay"] }
        goal.beg = { steps = ["!plead"] }
        goal.eat = { steps = ["!chew", "fry"], on-failure = 'me.adopt("beg")' }
        action.fry = { at = "cafe", script = "{me}: Sizzle." }"#,
        expect![[r#"
            ada: adopt dine, adopt get-food, adopt cook, fail cook, adopt buy, start buy, PAY, succeed buy, succeed get-food, adopt eat, start eat, CHEW, fail eat, fail dine, adopt beg, start beg, PLEAD, succeed beg
        "#]],
    );
}

#[test]
fn the_best_plan_that_fits_is_taken_and_the_next_when_it_fails() {
    check(
        r#"
        role.ada = { at = "park", goals = ["enter"] }
        action.unlock = { when = "false", script = "{me}: Click." }
        goal.enter.plan = [
          { rank = 1, steps = ["!climb"] },
          { rank = 3, when = "me.seated", steps = ["!wish"] },
          { rank = 2, steps = ["!knock", "unlock"], finish = ["!shrug"] },
        ]"#,
        expect![[r#"
            ada: adopt enter, start enter, KNOCK, SHRUG, start enter, CLIMB, succeed enter
        "#]],
    );
}

#[test]
fn a_plan_is_given_up_when_its_context_goes() {
    check(
        r#"
        role.ada = { at = "park", goals = ["linger"] }
        goal.linger.plan = [{ when = "time < 10", steps = ["!hum", "wait 30", "!sing"] }, { steps = ["!sigh"] }]"#,
        expect![[r#"
            ada: adopt linger, start linger, HUM, start linger, SIGH, succeed linger
        "#]],
    );
}

#[test]
fn an_interruption_has_its_transitions() {
    check(
        r#"
        role.ada = { at = "park", goals = ["recite"] }
        rule.ring = { for = "ada", when = "time > 4", once = true, then = 'me.adopt("answer")' }
        goal.answer = { priority = 50, steps = ["!telephone"] }
        goal.recite = { start = ["!bow"], steps = ["wait 6", "!rhyme"], freeze = ["!apologise"], resume = ["!recall"], finish = ["!curtsey"] }"#,
        expect![[r#"
            ada: adopt recite, start recite, BOW, react ring, adopt answer, freeze recite, APOLOGISE, start answer, TELEPHONE, succeed answer, resume recite, RECALL, RHYME, succeed recite, CURTSEY
        "#]],
    );
}

#[test]
fn partners_stop_together_and_find_each_other_again() {
    check(
        r#"
        role.ada = { at = "park" }
        rule.ask = { for = "ada", once = true, then = 'me.adopt("dance", ben); ben.adopt_in(3, "fetch")' }
        goal.dance = { joint = true, steps = ["!lead", "wait 4", "other: !twirl", "go cafe", "other: !bow"], resume = ["!beckon"] }
        goal.fetch = { priority = 50, steps = ["go cafe", "!order"] }"#,
        expect![[r#"
            ada: react ask, adopt dance, start dance, LEAD
            ben: adopt fetch
            ada: freeze dance
            ben: freeze dance, start fetch, go cafe, ORDER, succeed fetch
            ada: resume dance
            ben: resume dance, go park
            ada: BECKON
            ben: TWIRL
            ada: go cafe
            ben: go cafe, BOW
            ada: succeed dance
        "#]],
    );
}

#[test]
fn a_rule_can_be_switched_and_only_the_first_of_a_group_fires() {
    check(
        r#"
        role.ada = { at = "park", goals = ["tease"] }
        goal.tease = { steps = ["!poke", "poke", "poke"] }
        rule.snap = { on = "poke", group = "reply", off = true, once = true, do = ["!snap"] }
        rule.smile = { on = "poke", group = "reply", do = ["!smile"], then = 'me.switch_on("snap")' }"#,
        expect![[r#"
            ada: adopt tease, start tease, POKE
            ben: react smile, SMILE
            ada: POKE
            ben: react snap, SNAP
            ada: POKE
            ben: react smile
            ada: succeed tease
            ben: SMILE
        "#]],
    );
}

#[test]
fn a_goal_for_later_can_be_dropped_first() {
    check(
        r#"
        rule.plan = { for = "ada", once = true, then = 'me.adopt_in(10, "tea"); me.adopt_in(20, "bed")' }
        goal.tea = { steps = ["!pour"], on-success = 'me.drop("bed")' }
        goal.bed = { steps = ["!yawn"] }"#,
        expect![[r#"
            ada: react plan, adopt tea, start tea, POUR, succeed tea
        "#]],
    );
}

#[test]
fn a_proposal_is_refused_until_it_suits() {
    check(
        r#"
        role.ada = { at = "park", goals = ["woo"] }
        goal.woo = { priority = 5, steps = ["invite", "flatter", "wait 8", "invite"] }
        goal.outing = { joint = true, steps = ["go cafe"] }
        action.flatter = { felt = { desirable = 1, praise = 1 }, script = "{me}: Nice hat." }
        action.invite.script = "{me}: Coffee?"
        action.invite.proposal = { accept = "feeling(me, other) > 0.1", yes = "!agree", no = "!demur", goal = "outing" }"#,
        expect![[r#"
            ada: adopt woo, start woo, INVITE
            ben: refuse invite, DEMUR
            ada: FLATTER, INVITE
            ben: accept invite
            ada: succeed woo
            ben: AGREE
            ada: adopt outing, start outing, go cafe
            ben: go cafe
            ada: succeed outing
        "#]],
    );
}

#[test]
fn someone_is_followed_to_where_they_are_going() {
    check(
        r#"
        role.ada = { at = "park", goals = ["find"] }
        role.cora = { at = "cafe", goals = ["go-out"] }
        goal.go-out = { steps = ["wait 2", "go park"] }
        goal.find = { steps = ["go cora", "!greet > cora"] }"#,
        expect![[r#"
            ada: adopt find
            cora: adopt go-out
            ada: start find, go cafe
            cora: start go-out, go park, succeed go-out
            ada: go park, GREET, succeed find
        "#]],
    );
}

#[test]
fn a_sort_is_chosen_from_by_appeal_and_words_are_not_used_twice_while_others_are_fresh() {
    let drama = drama(
        r#"
        role.ada = { at = "park", goals = ["chat"] }
        goal.chat = { steps = ["talk", "talk", "talk"] }
        action.joke = { sorts = "talk", appeal = 1000000, script = ["{me}: One.", "{me}: Two.", "{me}: Three."] }
        action.moan = { sorts = "talk", script = "{me}: Alas." }
        action.boast = { sorts = "talk", appeal = 0, script = "{me}: Behold." }"#,
    );
    let performance = played(&drama).into_performance(&drama);
    let mut lines: Vec<_> = performance.scenes[0].lines.iter().map(|line| line.words[0].text.as_str()).collect();
    lines.sort();
    assert_eq!(lines, ["One.", "Three.", "Two."]);
}

#[test]
fn rules_that_undo_each_other_cannot_hang_a_story() {
    let drama = drama(
        r#"
        role.ada = { at = "park", goals = ["tick", "idle"] }
        goal.tick = { succeeds = "true", steps = ["wait 0"], on-success = 'me.adopt("tock"); me.adopt_in(0.001, "tick")' }
        goal.tock = { succeeds = "true", steps = ["wait 0"], on-success = 'me.adopt("tick"); ben.adopt("tick")' }
        goal.idle = { repeat = true, steps = ["wait 0"] }
        beat.again = { when = "true", rest = 0 }
        limit = 600"#,
    );
    let story = played(&drama);
    assert!(story.is_over() && story.chronicle().decisions.len() < 100_000);
    assert!(drama.remarks().iter().any(|it| it.message.starts_with("a story was stopped")));
}
