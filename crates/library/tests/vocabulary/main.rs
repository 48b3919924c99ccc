//! Keeps `docs/vocabulary.md` true to the library, and the vocabulary wide and free of contradictions.

mod page;
mod verbs;

use std::collections::BTreeMap;

use expect_test::expect_file;
use footlights_library::Library;
use footlights_library::words::Class;

/// `UPDATE_EXPECT=1` rewrites the page.
#[test]
fn the_page_is_up_to_date() {
    expect_file!["../../../../docs/vocabulary.md"].assert_eq(&page::write(Library::builtin()));
}

#[test]
fn over_600_verbs_ask_for_an_action() {
    let count = verbs::distinct(Library::builtin(), |_| true);
    assert!(count > 600, "{count}");
}

#[test]
fn over_800_nouns_name_a_thing_that_can_be_drawn() {
    let count = page::nouns_for_things(Library::builtin());
    assert!(count > 800, "{count}");
}

/// Only the first meaning would ever be read.
#[test]
fn no_manner_has_two_meanings() {
    let mut meanings = BTreeMap::new();
    for (name, group) in Library::builtin().words.iter().filter(|(_, group)| group.class == Class::Quality) {
        for word in group.list.iter() {
            assert_eq!(meanings.insert(word.replace('-', " "), name), None, "{word} is also in {name}");
        }
    }
}
