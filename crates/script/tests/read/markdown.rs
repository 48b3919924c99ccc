//! Scripts in Markdown.

use expect_test::expect;

use crate::{check, cue_lines};

pub const PLAY: &str = "\
---
layout: play
title: \"Low Tide\"
author: A. Writer
---

## Characters
- **Ada Finch**, a governess
- **Ben**, her uncle

## Act I
### Scene 1
*A net shed.*

<!-- Ben: cut this?
It drags. -->

**ADA:** *(sitting)* You are ~~very~~ late.[^1]

> Ben shuts the door.

**BEN**: Blame the [tide](tides.md) &amp; the wind\\.

[^1]: He always is.
";

#[test]
fn a_play() {
    check(
        PLAY,
        expect![[r#"
        Play
        title: Low Tide
        author: A. Writer
        ADA is Ada Finch, a governess
        BEN is Ben, her uncle
        11 == Act I, Scene 1
        setting: A net shed.
        ADA: <sitting> You are late.
        <Ben shuts the door.>
        BEN: Blame the tide & the wind.
    "#]],
    );
    assert_eq!(cue_lines(PLAY.as_bytes()), [18, 22]);
}

#[test]
fn headings_that_only_name_a_place_start_scenes() {
    check(
        "Low Tide\n========\n\n## The shed\n\n**Ada:** Late.\n\n## The quay\n\n**Ben:** Sorry.\n",
        expect![[r#"
        Play
        title: Low Tide
        4 == Scene 1. The shed
        ADA: Late.
        8 == Scene 2. The quay
        BEN: Sorry.
    "#]],
    );
}

#[test]
fn headings_as_cues() {
    check(
        "## INT. SHED - DAY\nAda waits.\n\n### ADA\nLate.\n\n### BEN\nSorry.\n\n### ADA\nSit.\n",
        expect![[r#"
        Screenplay
        1 == INT. SHED - DAY
        <Ada waits.>
        ADA: Late.
        BEN: Sorry.
        ADA: Sit.
    "#]],
    );
}

#[test]
fn a_table_of_lines() {
    check(
        "# Low Tide\n\n| Who | Line |\n| --- | --- |\n| Ada | Late. |\n| Ben | Sorry. |\n",
        expect![[r#"
        Play
        title: Low Tide
        1 ==
        ADA: Late.
        BEN: Sorry.
    "#]],
    );
}
