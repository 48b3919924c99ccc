//! Everything that is said on standard error.

use std::io::Write;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use footlights::{Diagnostic, Document, Severity};

use crate::arguments::Input;

/// How many diagnostics are shown by the commands that have other work to do.
const FEW: usize = 3;

/// Colours are left out where they cannot be shown. If nobody is listening, the work goes on all the same.
pub fn say(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}

pub fn warn(message: &str) {
    show(Group::with_title(Level::WARNING.primary_title(message)), None);
}

pub fn error(message: &str, hint: Option<&str>) {
    show(Group::with_title(Level::ERROR.primary_title(message)), hint);
}

/// Shows a diagnostic with the words of `file` that it is about.
pub fn point(diagnostic: &Diagnostic, file: &Path) {
    let level = match diagnostic.severity {
        Severity::Note => Level::NOTE,
        Severity::Warning => Level::WARNING,
        _ => Level::ERROR,
    };
    let words = Snippet::source(&diagnostic.excerpt).line_start(diagnostic.line).path(file.to_string_lossy());
    let words = words.annotation(AnnotationKind::Primary.span(diagnostic.highlight.clone()));
    show(level.primary_title(&diagnostic.message).element(words), diagnostic.hint.as_deref());
}

pub fn all<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, input: &Input) {
    for diagnostic in diagnostics {
        let set_file = input.choices.set.as_ref().filter(|_| diagnostic.document == Document::SetFile);
        point(diagnostic, set_file.unwrap_or(&input.script));
        say("");
    }
}

/// Shows the first few, warnings before notes, and counts them all.
pub fn first_few(diagnostics: &[Diagnostic], input: &Input) {
    let mut gravest: Vec<&Diagnostic> = diagnostics.iter().collect();
    gravest.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity));
    all(gravest.into_iter().take(FEW), input);
    if diagnostics.len() > FEW {
        say(&format!("{} in all; `footlights check` shows every one.", tally(diagnostics)));
    }
}

/// "2 warnings and 1 note".
pub fn tally(diagnostics: &[Diagnostic]) -> String {
    let notes = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Note).count();
    match (diagnostics.len() - notes, notes) {
        (0, 0) => "nothing to mend".to_owned(),
        (0, notes) => count(notes, "note"),
        (warnings, 0) => count(warnings, "warning"),
        (warnings, notes) => format!("{} and {}", count(warnings, "warning"), count(notes, "note")),
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn show(group: Group, hint: Option<&str>) {
    let hint = hint.map(|hint| Group::with_title(Level::HELP.with_name("hint").primary_title(hint)));
    say(&Renderer::styled().render(&Vec::from_iter(std::iter::once(group).chain(hint))));
}
