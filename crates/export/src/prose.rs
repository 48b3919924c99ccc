//! A story as plain text, or as Markdown.

use std::io::{self, Write};

use footlights_english::{Gap, Strand, Told};

/// The letters in a line of plain text.
const MEASURE: usize = 78;

pub struct Story<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub told: &'a [Told],
}

/// Thoughts are between underscores, as typists mark italics.
pub fn text(story: &Story, mut out: impl Write) -> io::Result<()> {
    let centred = |words: &str| format!("{:^MEASURE$}", single_line(words)).trim_end().to_owned();
    let head = [story.title.map(str::to_uppercase), story.author.map(|author| format!("by {author}"))];
    let mut blocks: Vec<_> = head.iter().flatten().map(|words| centred(words)).collect();
    for (at, paragraph) in paragraphs(story.told).enumerate() {
        blocks.extend((at > 0 && paragraph[0].gap == Gap::Section).then(|| centred("* * *")));
        blocks.push(match paragraph[0].strand {
            Strand::Ending => centred(&paragraph[0].text.to_uppercase()),
            _ => wrapped(&joined(paragraph, "_", single_line)),
        });
    }
    writeln!(out, "{}", blocks.join("\n\n"))
}

pub fn markdown(story: &Story, mut out: impl Write) -> io::Result<()> {
    let title = story.title.map(|title| format!("# {}", escaped(title)));
    let mut blocks: Vec<_> = title.into_iter().chain(story.author.map(|it| format!("by {}", escaped(it)))).collect();
    for (at, paragraph) in paragraphs(story.told).enumerate() {
        blocks.extend((at > 0 && paragraph[0].gap == Gap::Section).then(|| "* * *".to_owned()));
        blocks.push(match paragraph[0].strand {
            Strand::Ending => format!("**{}**", escaped(&paragraph[0].text)),
            _ => joined(paragraph, "*", escaped),
        });
    }
    writeln!(out, "{}", blocks.join("\n\n"))
}

fn paragraphs(told: &[Told]) -> impl Iterator<Item = &[Told]> {
    told.chunk_by(|_, next| next.gap == Gap::Space)
}

/// Each run of thoughts has the mark for `italics` at either end.
fn joined(paragraph: &[Told], italics: &str, printed: fn(&str) -> String) -> String {
    let is_thought = |told: &Told| told.strand == Strand::Thought;
    let runs = paragraph.chunk_by(|one, next| is_thought(one) == is_thought(next)).map(|run| {
        let words = printed(&run.iter().map(|told| told.text.as_str()).collect::<Vec<_>>().join(" "));
        if is_thought(&run[0]) { format!("{italics}{words}{italics}") } else { words }
    });
    runs.collect::<Vec<_>>().join(" ")
}

/// With no control characters, by which a script's words could give orders to a terminal.
pub(crate) fn single_line(words: &str) -> String {
    let words = words.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn wrapped(paragraph: &str) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for word in paragraph.split(' ') {
        let length = word.chars().count();
        if column > 0 {
            let fits = column + 1 + length <= MEASURE;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text.push_str(word);
        column += length;
    }
    text
}

/// Words that no reader of Markdown takes for a link, a tag, a list or any other markup.
fn escaped(words: &str) -> String {
    let words = single_line(words);
    let figures = words.bytes().take_while(u8::is_ascii_digit).count();
    let mut text = String::new();
    for (at, letter) in words.char_indices() {
        let opens_a_block = at == figures && (if at == 0 { "-+=" } else { ".)" }).contains(letter);
        let makes_a_link =
            letter == ':' && words[at..].starts_with("://") || letter == '.' && words[..at].ends_with("www");
        text.extend(("\\`*_[]<>#|~&$@".contains(letter) || opens_a_block || makes_a_link).then_some('\\'));
        text.push(letter);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_writers_words_are_only_ever_words() {
        assert_eq!(escaped("1. <b>*[a](http://b)* &amp;\n# c"), r"1\. \<b\>\*\[a\](http\://b)\* \&amp; \# c");
        assert_eq!(escaped("- A well-made bed. 2. No."), r"\- A well-made bed. 2. No.");
    }

    #[test]
    fn a_line_is_broken_between_words() {
        let text = wrapped(&["word"; 20].join(" "));
        assert_eq!(text.lines().map(str::len).collect::<Vec<_>>(), [74, 24]);
    }
}
