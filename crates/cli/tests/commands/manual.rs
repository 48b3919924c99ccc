//! Completions, manual pages and `--quiet`.

use crate::Desk;

#[test]
fn a_shell_and_man_are_told_of_every_command() {
    let desk = Desk::new();
    assert!(desk.run("completions bash").contains("--voice-folder"));
    desk.run("manual -o pages");
    let page = |name: &str| String::from_utf8(desk.read(&format!("pages/{name}.1"))).unwrap();
    assert!(page("footlights").contains("footlights\\-film(1)") && page("footlights-film").contains("\\-\\-fps"));
}

#[test]
fn quiet_leaves_only_results_warnings_and_errors() {
    let desk = Desk::new();
    let film = |script: &str, more: &str| {
        desk.attempt(&format!("film {script} --to 1 --size 32x18 --voices none -o a.mp4 {more}")).stderr
    };
    assert!(film("play.fountain", "").contains("a.mp4"));
    assert_eq!(film("play.fountain", "--quiet"), "");
    assert!(film("none.fountain", "-q").contains("none.fountain"));
    desk.write("odd.fountain", "INT. HALL - DAY\n\nADA\nHello.\n\nAda frobnicates the quux.\n");
    assert!(film("odd.fountain", "-q").contains("frobnicates"));
    assert_eq!(desk.run("-q read play.fountain"), desk.run("read play.fountain"));
}
