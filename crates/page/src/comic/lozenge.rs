//! Sets the words of a balloon: short lines at the top and the bottom and long ones between, or a block for a box.

use footlights_library::comic::{Balloon, Outline};
use glam::Vec2;

use super::ink::{CAPITAL, Words, measure};
use super::parcel::Parcel;
use crate::drawing::Type;
use crate::fonts::{Face, Fonts};

/// The power of the curve of a balloon, which is between an ellipse and a rectangle.
pub(super) const SQUARENESS: f32 = 2.5;
/// A word that is wider than this many ems is broken.
const WIDEST_WORD: f32 = 13.0;
/// The size of a speaker's name, against that of their words.
const NAME: f32 = 0.78;

/// Words in lines, about a centre at the origin.
#[derive(Debug, Clone)]
pub(super) struct Lozenge {
    pub name: Option<Words>,
    pub lines: Vec<Words>,
    /// Half the width and height of the curve or the box that holds them.
    pub half: Vec2,
    /// What counts against its proportions and its breaks.
    pub ugliness: f32,
}

/// What cannot be divided between lines.
struct Piece<'a> {
    text: &'a str,
    width: f32,
    /// The width of the space after it.
    space: f32,
}

struct Compositor<'a> {
    fonts: &'a Fonts,
    style: &'a Balloon,
    face: Face,
    size: f32,
    name: Option<&'a str>,
    pieces: Vec<Piece<'a>>,
}

/// The best few ways to set a parcel, the best first, with its letters `scale` times their usual size.
pub(super) fn settings(parcel: &Parcel, scale: f32, fonts: &Fonts) -> Vec<Lozenge> {
    const KEPT: usize = 5;
    let style = parcel.style;
    let text = if style.capitals { parcel.text.to_uppercase() } else { parcel.text.clone() };
    let text = format!("{}{text}{}", style.marks[0], style.marks[1]);
    let upright = if style.bold { Face::BoldHand } else { Face::Hand };
    let (face, size) = (if style.italic { Face::Italic } else { upright }, style.size * scale);
    let pieces = pieces(&text, Type { face, size, grey: 0 }, fonts);
    let compositor = Compositor { fonts, style, face, size, name: parcel.name.as_deref(), pieces };

    let length: f32 = compositor.pieces.iter().map(|piece| piece.width + piece.space).sum();
    let square = (length / compositor.leading()).sqrt();
    let most = (square.ceil() as usize + 1).min(compositor.pieces.len());
    let mut settings: Vec<_> =
        (((square / 4.0) as usize).max(1).min(most)..=most).map(|it| compositor.set(it)).collect();
    settings.sort_by(|one, other| one.ugliness.total_cmp(&other.ugliness));
    // The narrowest is kept whatever it looks like, for a narrow panel.
    let narrowest = settings.iter().map(|it| it.half.x).fold(f32::MAX, f32::min);
    let kept = settings.into_iter().enumerate().filter(|(rank, it)| *rank < KEPT || it.half.x == narrowest);
    kept.map(|(_, setting)| setting).collect()
}

/// A line may end at a space, after a dash, or within a word that is too long.
fn pieces<'a>(text: &'a str, style: Type, fonts: &Fonts) -> Vec<Piece<'a>> {
    let (space, mut pieces) = (fonts.measure(" ", style), Vec::new());
    let is_dash = |letter: char| ['-', '–', '—'].contains(&letter);
    for word in text.split_whitespace() {
        let joints = word.char_indices().filter(|&(at, letter)| {
            letter.is_alphabetic() && word[..at].ends_with(is_dash) && word[..at].chars().count() > 3
        });
        let mut start = 0;
        for end in joints.map(|(at, _)| at).chain([word.len()]) {
            let part = &word[std::mem::replace(&mut start, end)..end];
            let is_long = fonts.measure(part, style) > WIDEST_WORD * style.size;
            let parts = if is_long { fonts.break_word(part, style, style.size * 2.0) } else { vec![part] };
            pieces.extend(parts.into_iter().map(|text| Piece { text, width: fonts.measure(text, style), space: 0.0 }));
        }
        pieces.last_mut().into_iter().for_each(|last| last.space = space);
    }
    if pieces.is_empty() {
        pieces.push(Piece { text: "", width: 0.0, space });
    }
    pieces
}

impl Compositor<'_> {
    fn leading(&self) -> f32 {
        self.size * if self.style.capitals { 1.13 } else { 1.2 }
    }

    fn set(&self, count: usize) -> Lozenge {
        let (is_box, named) = (self.style.outline == Outline::Box, usize::from(self.name.is_some()));
        let (rows, capital) = (count + named, self.size * CAPITAL);
        let middle = |row: usize| (row as f32 - (rows - 1) as f32 / 2.0) * self.leading();
        let margin = self.size * if is_box { 0.62 } else { 0.72 };
        let reach = middle(rows - 1) + capital / 2.0;
        let height = if is_box { reach + margin } else { reach * 1.07 + self.size * 0.88 };
        // The share of the full width that the curve has at the outer edge of each row.
        let breadth = |row: usize| match is_box {
            true => 1.0,
            false => (1.0 - ((middle(row).abs() + capital / 2.0) / height).powf(SQUARENESS)).powf(SQUARENESS.recip()),
        };
        let lines = self.lines(&(named..rows).map(breadth).collect::<Vec<_>>());

        let name = self.name.map(|name| {
            let name = self.fonts.shorten(&name.to_uppercase(), Type::bold(self.size * NAME), WIDEST_WORD * self.size);
            (name, Face::BoldHand, self.size * NAME)
        });
        let texts: Vec<_> = name.into_iter().chain(lines.into_iter().map(|it| (it, self.face, self.size))).collect();
        let widths: Vec<_> = texts.iter().map(|(text, face, size)| measure(self.fonts, text, *face, *size)).collect();
        let needs = widths.iter().enumerate().map(|(row, width)| (width / 2.0 + margin) / breadth(row));
        let half = Vec2::new(needs.fold(self.size * 1.5, f32::max), height);

        let mut lines = texts.into_iter().zip(&widths).enumerate().map(|(row, ((text, face, size), width))| {
            let at = Vec2::new(if is_box { margin - half.x } else { -width / 2.0 }, middle(row) + capital / 2.0);
            Words::new(text, at, face, size, self.style.ink)
        });
        let filled = widths.iter().sum::<f32>() / (0..rows).map(|row| 2.0 * half.x * breadth(row)).sum::<f32>();
        let ideal = if is_box { 5.0 } else { 1.75 };
        let ugliness = (half.x / half.y / ideal).ln().powi(2) * if is_box { 0.6 } else { 1.6 } + (1.0 - filled) * 3.0;
        Lozenge { name: self.name.and_then(|_| lines.next()), lines: lines.collect(), half, ugliness }
    }

    /// A line for each of `breadths`, as nearly in proportion to them as the words allow.
    fn lines(&self, breadths: &[f32]) -> Vec<String> {
        let pieces = &self.pieces;
        let ends_sentence = |at: usize| pieces[at].text.ends_with(['.', '!', '?']);
        // For each count of lines and of pieces: the least cost, and where the last line starts.
        let mut best = vec![vec![(f32::INFINITY, 0); pieces.len() + 1]; breadths.len() + 1];
        best[0][0].0 = 0.0;
        for (row, breadth) in breadths.iter().enumerate() {
            for end in row + 1..=pieces.len() {
                let mut width = -pieces[end - 1].space;
                for start in (row..end).rev() {
                    width += pieces[start].width + pieces[start].space;
                    // The first word of a sentence should not be left at the end of a line.
                    let is_stranded =
                        end > start + 1 && end < pieces.len() && ends_sentence(end - 2) && !ends_sentence(end - 1);
                    let cost =
                        best[row][start].0 + breadth * (width / breadth).powi(3) * if is_stranded { 1.35 } else { 1.0 };
                    if cost < best[row + 1][end].0 {
                        best[row + 1][end] = (cost, start);
                    }
                }
            }
        }
        let (mut lines, mut end) = (Vec::new(), pieces.len());
        for row in best[1..].iter().rev() {
            let own = pieces[row[end].1..end].iter().flat_map(|it| [it.text, if it.space > 0.0 { " " } else { "" }]);
            lines.push(own.collect::<String>().trim_end().to_owned());
            end = row[end].1;
        }
        lines.reverse();
        lines
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use footlights_world::Time;

    use super::*;

    #[test]
    fn the_longest_lines_are_in_the_middle() {
        let (text, style) =
            ("I left the key on the table by the door, and now it is not there at all.", Balloon::default());
        let parcel = Parcel::caption(text.to_owned(), &style, Time::ZERO..Time::ZERO);
        let best = &settings(&parcel, 1.0, &Fonts::default())[0];
        let lines = best.lines.iter().map(|line| format!("|{:^26}|\n", line.text));
        expect![[r#"
            |    I LEFT THE KEY ON     |
            |     THE TABLE BY THE     |
            |   DOOR, AND NOW IT IS    |
            |    NOT THERE AT ALL.     |
        "#]]
        .assert_eq(&lines.collect::<String>());
    }
}
