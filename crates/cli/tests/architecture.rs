//! The crates depend on each other as docs/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn each_crate_is_in_the_table_and_depends_only_on_those_above_it() {
    let (table, needs) = (table(), needs());
    assert_eq!(BTreeSet::from_iter(&table), needs.keys().collect(), "the table must list every crate");
    for (row, name) in table.iter().enumerate() {
        let below: Vec<_> = table[row..].iter().filter(|other| needs[name].contains(*other)).collect();
        assert!(below.is_empty(), "{name} depends on {below:?}, which the table has below it");
    }
}

#[test]
fn a_game_can_embed_stage_and_mind_without_renderer_voices_or_server() {
    let needs = needs();
    let (mut reached, mut unexplored) = (BTreeSet::new(), vec!["stage", "mind"]);
    while let Some(name) = unexplored.pop() {
        if reached.insert(name) {
            unexplored.extend(needs.get(name).into_iter().flatten().map(String::as_str));
        }
    }
    for heavy in ["render", "voice", "studio", "rten", "axum", "tokio"] {
        assert!(!reached.contains(heavy), "stage or mind has come to need {heavy}");
    }
}

/// The crates of the page's table, from the top.
fn table() -> Vec<String> {
    let page = std::fs::read_to_string(format!("{WORKSPACE}/docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `crates/`")).skip(2);
    rows.map_while(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0.to_owned())).collect()
}

/// What each of our crates depends on, leaving out what only its tests need. Ours are named as in the table.
fn needs() -> BTreeMap<String, BTreeSet<String>> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(WORKSPACE).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();

    let name = |entry: &Value| entry["name"].as_str().unwrap().trim_start_matches("footlights-").to_owned();
    let needs = |package: &Value| {
        package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev").map(name).collect()
    };
    metadata["packages"].as_array().unwrap().iter().map(|package| (name(package), needs(package))).collect()
}
