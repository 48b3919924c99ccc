//! One history for all of a project's documents, so that typing and dragging are undone in the order they were done.

use std::time::{Duration, Instant};

/// The label of the changes that run together into one, as long as they touch and come without a pause.
pub const TYPING: &str = "typing";
const PAUSE: Duration = Duration::from_millis(900);
const MOST_CHANGES: usize = 2000;
const MOST_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct History {
    done: Vec<Change>,
    /// The next to be redone is last.
    undone: Vec<Change>,
    typed_at: Option<Instant>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// At a byte of a document, some text gave way to some other.
#[derive(Debug, Clone)]
pub struct Change {
    pub label: String,
    pub document: String,
    at: usize,
    removed: String,
    added: String,
    /// It is undone and redone together with the one before.
    follows_on: bool,
}

impl History {
    pub fn record(&mut self, label: &str, document: &str, old: &str, new: &str) {
        let change = Change::between(label, document, old, new);
        let is_running = self.typed_at.is_some_and(|typed| typed.elapsed() < PAUSE) && label == TYPING;
        let change = match self.done.pop_if(|last| is_running && last.document == document && last.touches(&change)) {
            Some(last) => Change::between(label, document, &last.apply(old, Direction::Back).0, new),
            None => change,
        };
        self.typed_at = (label == TYPING && change.removed != change.added).then(Instant::now);
        self.done.extend((change.removed != change.added).then_some(change));
        self.undone.clear();

        let mut bytes = 0;
        let kept = self.done.iter().rev().take(MOST_CHANGES).take_while(|change| {
            bytes += change.removed.len() + change.added.len();
            bytes <= MOST_BYTES
        });
        self.done.drain(..self.done.len() - kept.count());
    }

    /// Makes one of the last two changes.
    pub fn join_last(&mut self) {
        self.done.last_mut().into_iter().for_each(|last| last.follows_on = true);
    }

    /// Whether only one of two changes that were joined has been undone or redone.
    pub fn is_half_way(&self) -> bool {
        self.done.last().zip(self.undone.last()).is_some_and(|(one, next)| next.follows_on && one.label == next.label)
    }

    pub fn next(&self, direction: Direction) -> Option<&Change> {
        match direction {
            Direction::Back => self.done.last(),
            Direction::Forward => self.undone.last(),
        }
    }

    /// Notes that the [next](Self::next) change has been applied.
    pub fn step(&mut self, direction: Direction) {
        self.typed_at = None;
        match direction {
            Direction::Back => self.undone.extend(self.done.pop()),
            Direction::Forward => self.done.extend(self.undone.pop()),
        }
    }

    pub fn forget(&mut self, document: &str) {
        self.typed_at = None;
        [&mut self.done, &mut self.undone].into_iter().for_each(|all| all.retain(|it| it.document != document));
    }
}

impl Change {
    fn between(label: &str, document: &str, old: &str, new: &str) -> Self {
        let at = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count());
        let (old, new) = (&old[at..], &new[at..]);
        let alike = old.bytes().rev().zip(new.bytes().rev()).take_while(|(old, new)| old == new).count();
        let alike = old.len() - old.ceil_char_boundary(old.len() - alike);
        let [removed, added] = [old, new].map(|text| text[..text.len() - alike].to_owned());
        Self { label: label.to_owned(), document: document.to_owned(), at, removed, added, follows_on: false }
    }

    /// The text with the change made or unmade, and the byte of that where it ends.
    pub fn apply(&self, text: &str, direction: Direction) -> (String, usize) {
        let (out, put) = match direction {
            Direction::Back => (&self.added, &self.removed),
            Direction::Forward => (&self.removed, &self.added),
        };
        ([&text[..self.at], put, &text[self.at + out.len()..]].concat(), self.at + put.len())
    }

    fn touches(&self, next: &Self) -> bool {
        // Where a letter is typed beside its like, there is no telling which of the two is new.
        const SLACK: usize = 2;
        next.at <= self.at + self.added.len() + SLACK && self.at <= next.at + next.removed.len() + SLACK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes each text from the last, and gives the texts that undoing goes back through.
    fn undone(texts: &[(&str, &str)]) -> Vec<String> {
        let mut history = History::default();
        texts.array_windows().for_each(|[(_, old), (label, new)]| history.record(label, "play", old, new));
        let (mut text, mut seen) = (texts[texts.len() - 1].1.to_owned(), Vec::new());
        while let Some(change) = history.next(Direction::Back) {
            text = change.apply(&text, Direction::Back).0;
            seen.push(text.clone());
            history.step(Direction::Back);
        }
        seen
    }

    #[test]
    fn a_run_of_typing_is_undone_at_once_and_a_correction_by_itself() {
        let texts = [("", "Ada."), (TYPING, "Ada s."), (TYPING, "Ada sits."), ("a drag", "Ada sits. DL")];
        assert_eq!(undone(&texts), ["Ada sits.", "Ada."]);
    }

    #[test]
    fn letters_that_share_bytes_are_not_split() {
        assert_eq!(undone(&[("", "é ü"), ("one", "è ü"), ("two", "è ż")]), ["è ü", "é ü"]);
    }
}
