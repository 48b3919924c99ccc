//! Designs the pages: which panels go on each, in which tiers, and how large.
//!
//! Each panel has a size and a shape that it would like. Every page is filled to its foot, and the breaks between pages
//! are chosen for the whole comic at once, so that panels are as near their wishes as they can be.

use footlights_library::Library;
use footlights_library::comic::{Panel, Tier};
use footlights_world::Dice;
use glam::Vec2;

use crate::drawing::Rect;

/// Between panels, across and down. The wider gap is between tiers, so that the eye goes along them.
const GUTTER: Vec2 = Vec2::new(7.0, 9.0);
/// How far a slanted gutter leans, across for down.
const SLANT: f32 = 0.13;
/// What a page's tiers may ask for in all, as a share of its height, before they are stretched or squeezed to fit.
const FULLNESS: [f32; 2] = [0.7, 1.3];
const MOST_TIERS: usize = 5;

/// What the designer knows of a panel.
#[derive(Debug, Clone, Copy)]
pub(super) struct Wish<'a> {
    pub sort: &'a Panel,
    /// The paper that its balloons take, in square points, and the width that they need.
    pub words: f32,
    pub least_width: f32,
    pub opens_scene: bool,
    /// Settles the choice between tiers that would do equally well.
    pub dice: Dice,
}

/// The place of a panel on its page.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Frame {
    pub border: [Vec2; 4],
    /// The part that its subjects and its balloons may use: all of it, unless another is set into it.
    pub room: [Vec2; 4],
    pub is_inset: bool,
}

/// A tier with some panels in it.
struct Row<'a> {
    tier: &'a Tier,
    wishes: &'a [Wish<'a>],
    /// For each panel: its column, and its share of the tier's width and height.
    cells: Vec<(usize, Vec2)>,
    /// As it would like to be.
    height: f32,
    cost: f32,
}

struct Designer<'a> {
    body: Rect,
    /// The height that the title takes from the first page.
    title: f32,
    /// For each panel, the rows that could start with it.
    rows: Vec<Vec<Row<'a>>>,
    /// For each panel, the least cost of the rest of the comic if it starts a page, and which rows that page has.
    best: Vec<(f32, Vec<usize>)>,
}

/// The frames of each page, with one for each of `wishes` in order.
pub(super) fn design(wishes: &[Wish], body: Rect, title: f32, library: &Library) -> Vec<Vec<Frame>> {
    let rows = (0..wishes.len()).map(|start| Row::all(&wishes[start..], body.size(), library)).collect();
    let mut designer = Designer { body, title, rows, best: vec![(f32::INFINITY, Vec::new()); wishes.len() + 1] };
    designer.best[wishes.len()].0 = 0.0;
    for start in (0..wishes.len()).rev() {
        let mut best = (f32::INFINITY, Vec::new());
        designer.try_pages(start, start, &mut Vec::new(), &mut best);
        designer.best[start] = best;
    }
    let (mut pages, mut start) = (Vec::new(), 0);
    while start < wishes.len() {
        pages.push(designer.frames(start));
        start += pages[pages.len() - 1].len();
    }
    pages
}

impl<'a> Designer<'a> {
    fn room(&self, start: usize) -> Rect {
        Rect { min: self.body.min + Vec2::Y * if start == 0 { self.title } else { 0.0 }, ..self.body }
    }

    /// Tries every way to go on with a page that opens at `start`, and has `rows` as far as `next`.
    fn try_pages<'s>(
        &'s self,
        start: usize,
        next: usize,
        rows: &mut Vec<(usize, &'s Row<'a>)>,
        best: &mut (f32, Vec<usize>),
    ) {
        let room = self.room(start).size();
        for option in self.rows.get(next).into_iter().flatten().enumerate() {
            rows.push(option);
            let (end, asked) = (next + option.1.wishes.len(), rows.iter().map(|(_, row)| row.height).sum::<f32>());
            let fullness = asked / room.y;
            if rows.len() == 1 || fullness <= FULLNESS[1] && (fullness >= FULLNESS[0] || end == self.rows.len()) {
                let stretch = (room.y - GUTTER.y * (rows.len() - 1) as f32) / asked;
                let fit = rows
                    .iter()
                    .map(|(_, row)| row.cost + row.misfit(Vec2::new(room.x, row.height * stretch), self.body.size()));
                let cost = fit.sum::<f32>() + monotony(rows) + self.best[end].0;
                if cost < best.0 {
                    *best = (cost, rows.iter().map(|&(choice, _)| choice).collect());
                }
            }
            if fullness < FULLNESS[1] - 0.1 && rows.len() < MOST_TIERS {
                self.try_pages(start, end, rows, best);
            }
            rows.pop();
        }
    }

    fn frames(&self, start: usize) -> Vec<Frame> {
        let (room, mut next) = (self.room(start), start);
        let row = |&choice: &usize| {
            let row = &self.rows[next][choice];
            next += row.wishes.len();
            row
        };
        let rows: Vec<_> = self.best[start].1.iter().map(row).collect();
        let stretch =
            (room.size().y - GUTTER.y * (rows.len() - 1) as f32) / rows.iter().map(|row| row.height).sum::<f32>();
        let (mut frames, mut top) = (Vec::new(), room.min.y);
        for row in rows {
            frames.extend(row.frames(Rect::new(room.min.x, top, room.size().x, row.height * stretch)));
            top += row.height * stretch + GUTTER.y;
        }
        frames
    }
}

/// What counts against tiers that repeat, and against a scene that opens in the middle of a page.
fn monotony(rows: &[(usize, &Row)]) -> f32 {
    let cost = |pair: &[(usize, &Row)]| {
        let (above, below) = (pair[0].1, pair[1].1);
        let is_same = std::ptr::eq(above.tier, below.tier);
        let is_in_line = is_same && (above.cells[0].1.x - below.cells[0].1.x).abs() < 0.07;
        0.15 * f32::from(is_same) + 0.2 * f32::from(is_in_line) + 0.7 * f32::from(below.wishes[0].opens_scene)
    };
    // A scene should not open at the very foot of a page, and go on overleaf.
    let is_orphan =
        rows.len() > 1 && rows.last().is_some_and(|(_, row)| row.wishes.len() == 1 && row.wishes[0].opens_scene);
    rows.windows(2).map(cost).sum::<f32>() + 0.8 * f32::from(is_orphan)
}

impl Wish<'_> {
    fn area(&self, page: Vec2) -> f32 {
        let own = self.sort.area * page.element_product();
        own.max(own * 0.6 + self.words * 2.5).min(page.element_product())
    }

    /// How far a size is from what it would like.
    fn misfit(&self, size: Vec2, page: Vec2) -> f32 {
        /// The share of a panel that balloons can take and leave room for a picture.
        const WORDIEST: f32 = 0.36;
        let (area, aspect) = (size.element_product(), size.x / size.y);
        let growth = (area / self.area(page)).ln();
        let crowding = (self.words / area - WORDIEST).max(0.0) + (self.least_width * 1.1 / size.x - 1.0).max(0.0);
        let lowness = if self.words > 0.0 { (1.0 - size.y / 125.0).max(0.0) } else { 0.0 };
        // A large panel that is denied its size is a greater loss than a small one.
        growth * growth * if growth < 0.0 { 1.6 + self.sort.area * 8.0 } else { 1.3 }
            + (aspect / self.sort.aspect).ln().powi(2) * self.sort.firmness
            + crowding * 25.0
            + lowness * 8.0
    }
}

impl<'a> Row<'a> {
    /// The best few tiers for the first of `wishes` and those that follow. One of them has the first alone.
    fn all(wishes: &'a [Wish<'a>], page: Vec2, library: &'a Library) -> Vec<Self> {
        const KEPT: usize = 5;
        static ALONE: std::sync::LazyLock<Tier> =
            std::sync::LazyLock::new(|| Tier { columns: vec![1], inset: false, height: [0.1, 1.0], cost: 100.0 });
        let rows =
            library.tier.iter().filter_map(|(name, tier)| Self::new(name, tier, wishes.get(..tier.panels())?, page));
        let mut rows: Vec<_> = rows.map(|row| (row.cost + row.misfit(page.with_y(row.height), page), row)).collect();
        rows.sort_by(|one, other| {
            (one.0 / one.1.wishes.len() as f32).total_cmp(&(other.0 / other.1.wishes.len() as f32))
        });
        let kept = rows.into_iter().enumerate().filter(|(rank, (_, row))| *rank < KEPT || row.wishes.len() == 1);
        let mut rows: Vec<_> = kept.map(|(_, (_, row))| row).collect();
        // A user's library may have no tier of one panel.
        if rows.iter().all(|row| row.wishes.len() > 1) {
            rows.extend(Self::new("", &ALONE, &wishes[..1], page));
        }
        rows
    }

    fn new(name: &str, tier: &'a Tier, wishes: &'a [Wish<'a>], page: Vec2) -> Option<Self> {
        let (main, inset) = wishes.split_at(wishes.len() - usize::from(tier.inset));
        if wishes[1..].iter().any(|wish| wish.opens_scene) || inset.iter().any(|wish| !wish.sort.inset) {
            return None;
        }
        let (mut cells, mut rest, mut across) = (Vec::new(), main, 0.0);
        for (column, &count) in tier.columns.iter().enumerate() {
            let stack = rest.split_off(..count)?;
            let area: f32 = stack.iter().map(|wish| wish.area(page)).sum();
            let aspect = stack.iter().map(|wish| wish.sort.aspect.recip()).sum::<f32>().recip();
            let width = area.powf(0.7) * aspect.powf(0.35);
            cells.extend(stack.iter().map(|wish| (column, Vec2::new(width, wish.area(page) / area))));
            across += width;
        }
        cells.iter_mut().for_each(|(_, share)| share.x /= across);
        let height = wishes.iter().map(|wish| wish.area(page)).sum::<f32>() / page.x;
        let height = height.clamp(tier.height[0] * page.y, tier.height[1] * page.y);
        Some(Self { tier, wishes, cells, height, cost: tier.cost + wishes[0].dice.about(name).between(0.0, 0.3) })
    }

    fn inset_size(&self, size: Vec2) -> Option<Vec2> {
        let host = self.cells[self.cells.len() - 1].1 * size;
        self.tier.inset.then(|| Vec2::new((host.x * 0.28).min(host.y * 0.6), (host.y * 0.62).min(host.x * 0.36)))
    }

    fn misfit(&self, size: Vec2, page: Vec2) -> f32 {
        let inset = self.inset_size(size);
        let sizes = self.cells.iter().enumerate().map(|(at, (_, share))| {
            let taken = inset.filter(|_| at + 1 == self.cells.len()).map_or(0.0, |inset| inset.x);
            *share * size - Vec2::X * taken
        });
        sizes.chain(inset).zip(self.wishes).map(|(size, wish)| wish.misfit(size, page)).sum()
    }

    fn frames(&self, place: Rect) -> Vec<Frame> {
        let columns = &self.tier.columns;
        let width = place.size().x - GUTTER.x * (columns.len() - 1) as f32;
        let is_slanted =
            |column: usize| self.cells.iter().zip(self.wishes).any(|(it, wish)| it.0 == column && wish.sort.slanted);
        let lean = if self.wishes[0].dice.about("lean").chance(0.5) { SLANT } else { -SLANT };
        // Of the gutter to the left of a column. A slanted panel in the middle of a tier is a wedge.
        let slant = |column: usize| match (1..columns.len()).contains(&column)
            && (is_slanted(column - 1) || is_slanted(column))
        {
            true => (if column.is_multiple_of(2) { lean } else { -lean }) * (220.0 / place.size().y).min(1.0),
            false => 0.0,
        };
        let (mut frames, mut left) = (Vec::new(), place.min.x);
        for (column, stack) in self.cells.chunk_by(|one, next| one.0 == next.0).enumerate() {
            let right = left + stack[0].1.x * width;
            let corner = |x: f32, slant: f32, y: f32| Vec2::new(x + slant * (y - place.centre().y), y);
            let (height, mut top) = (place.size().y - GUTTER.x * (stack.len() - 1) as f32, place.min.y);
            for (_, share) in stack {
                let (bottom, near, far) = (top + share.y * height, slant(column), slant(column + 1));
                let border = [
                    corner(left, near, top),
                    corner(right, far, top),
                    corner(right, far, bottom),
                    corner(left, near, bottom),
                ];
                frames.push(Frame { border, room: border, is_inset: false });
                top = bottom + GUTTER.x;
            }
            left = right + GUTTER.x;
        }
        if let (Some(size), Some(host)) = (self.inset_size(place.size()), frames.last_mut()) {
            let corner = host.border[2] - size - 9.0;
            let border = Rect::new(corner.x, corner.y, size.x, size.y).corners();
            host.room[1..3].iter_mut().for_each(|point| point.x = corner.x - 3.0);
            frames.push(Frame { border, room: border, is_inset: true });
        }
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(520.0, 760.0) };

    fn pages(sorts: &[&str]) -> Vec<Vec<Frame>> {
        let library = Library::builtin();
        let wish = |(at, sort): (usize, &&str)| Wish {
            sort: &library.panel[*sort],
            words: if *sort == "talk" { 6000.0 } else { 0.0 },
            least_width: 0.0,
            opens_scene: at == 0,
            dice: Dice::new(at as u64),
        };
        design(&sorts.iter().enumerate().map(wish).collect::<Vec<_>>(), BODY, 0.0, library)
    }

    fn among_talk(sort: &str) -> Frame {
        let sorts = [&["talk"; 9][..], &[sort], &["talk"; 9]].concat();
        pages(&sorts).concat().swap_remove(9)
    }

    #[test]
    fn every_page_is_filled_however_many_panels_there_are() {
        for count in 0..30 {
            let pages = pages(&vec!["talk"; count]);
            assert_eq!(pages.concat().len(), count);
            for page in pages {
                let filled = Rect::bounding(page.iter().flat_map(|frame| frame.border));
                assert!(filled.min.abs_diff_eq(BODY.min, 0.01) && filled.max.abs_diff_eq(BODY.max, 0.01), "{count}");
                assert!(page.len() >= count.min(4), "{count}");
            }
        }
    }

    #[test]
    fn the_drama_shapes_the_panel() {
        let size = |sort: &str| Rect::bounding(among_talk(sort).border).size();
        assert_eq!(size("splash"), BODY.size());
        assert!(size("anger").x < size("anger").y * 0.75);
        assert!(size("glare").x > size("glare").y * 4.0);
        let [a, b, c, d] = among_talk("violence").border;
        assert!(a.x != d.x || b.x != c.x);
    }
}
