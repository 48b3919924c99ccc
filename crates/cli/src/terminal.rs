//! Everything that is said on standard error, and the lines of a conversation on standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use footlights::{Diagnostic, Document, Severity};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::arguments::Input;
use crate::failure::Failure;

/// How many diagnostics are shown by the commands that have other work to do.
const FEW: usize = 3;
/// Bytes. The rest of a longer line is passed over, and what is left is too long to be taken for anything.
const LONGEST_LINE: u64 = 1 << 16;

static IS_HUSHED: AtomicBool = AtomicBool::new(false);

/// None is the end of the input.
pub fn read_line() -> Result<Option<String>, Failure> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let unreadable = |error: io::Error| Failure::reading(Path::new("standard input"), error.into());
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').map_err(unreadable)?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

pub fn print(line: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| Failure::printing(error.into()))
}

/// From now on only warnings and errors are shown.
pub fn hush() {
    IS_HUSHED.store(true, Relaxed);
}

pub fn say(text: &str) {
    if !IS_HUSHED.load(Relaxed) {
        insist(text);
    }
}

/// It has no length yet, and clears itself away.
pub fn progress_bar(template: &str) -> ProgressBar {
    let target = if IS_HUSHED.load(Relaxed) { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::with_draw_target(None, target).with_finish(ProgressFinish::AndClear).with_style(style)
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
    each(diagnostics, &input.script, input.choices.set.as_deref());
}

pub fn each<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, script: &Path, set_file: Option<&Path>) {
    for diagnostic in diagnostics {
        let set_file = set_file.filter(|_| diagnostic.document == Document::SetFile);
        point(diagnostic, diagnostic.file.as_deref().or(set_file).unwrap_or(script));
        insist("");
    }
}

/// Shows the first few, warnings before notes, and counts them all.
pub fn first_few(diagnostics: &[Diagnostic], input: &Input) {
    first_few_of(diagnostics, &input.script, input.choices.set.as_deref());
}

pub fn first_few_of(diagnostics: &[Diagnostic], script: &Path, set_file: Option<&Path>) {
    let mut gravest: Vec<&Diagnostic> = diagnostics.iter().collect();
    gravest.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity));
    each(gravest.into_iter().take(FEW), script, set_file);
    if diagnostics.len() > FEW {
        insist(&format!("{} in all; `footlights check` shows every one.", tally(diagnostics)));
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

/// As it is to be typed in a command that is suggested.
pub fn typed(path: &Path) -> String {
    let path = path.to_string_lossy();
    let is_plain = |it: char| it.is_alphanumeric() || "._-/:".contains(it) || it == std::path::MAIN_SEPARATOR;
    match path.chars().all(is_plain) {
        true => path.into_owned(),
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}

fn show(group: Group, hint: Option<&str>) {
    let hint = hint.map(|hint| Group::with_title(Level::HELP.with_name("hint").primary_title(hint)));
    insist(&Renderer::styled().render(&Vec::from_iter(std::iter::once(group).chain(hint))));
}

/// Colours are left out where they cannot be shown. If nobody is listening, the work goes on all the same.
pub fn insist(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}
