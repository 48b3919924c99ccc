//! A comparison of two stagings, for people.

use std::fmt;

use footlights_measure::{Comparison, Likeness};
use footlights_page::clock;

use super::measures::{SPACING, spacing};
use super::table::{Table, figure};

pub struct Compared<'a>(pub &'a Comparison);

impl fmt::Display for Compared<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Comparison { by_time, by_speech, characters, staging, reference } = self.0;
        let mut likeness = Table::headed(&["", "same area %", "same gaze %", "apart m"]);
        likeness.0.push(row("All, stretched as a whole", by_time));
        likeness.0.extend(by_speech.iter().map(|by_speech| row("All, speech by speech", by_speech)));
        likeness.0.extend(characters.iter().map(|character| {
            let missing = if character.is_in_both { "" } else { " (only in the reference)" };
            row(&format!("  {}{missing}", character.name), &character.likeness)
        }));
        writeln!(out, "{likeness}")?;

        let mut pictures = Table::headed(&[&["", "length", "speeches"][..], &SPACING].concat());
        for (name, summary) in [("Staging", staging), ("Reference", reference)] {
            let head = [name.to_owned(), clock(summary.length), summary.speeches.to_string()];
            pictures.0.push(head.into_iter().chain(spacing(&summary.spacing)).collect());
        }
        write!(out, "{pictures}")?;
        if by_speech.is_none() {
            writeln!(out, "\nThey have different numbers of speeches, so they are not compared speech by speech.")?;
        }
        Ok(())
    }
}

fn row(label: &str, Likeness { position, gaze, distance }: &Likeness) -> Vec<String> {
    vec![label.to_owned(), figure(*position, 1), figure(*gaze, 1), figure(*distance, 2)]
}
